//! Keeps a hand on the wall, which goes round an island for ever.

fn main() {
    let mut way = 0;
    loop {
        let moved = ask(["up", "right", "down", "left"][way]) == "ok";
        way = (way + if moved { 1 } else { 3 }) % 4;
    }
}

/// Says `words` and gives the reply, unless that ends the game.
fn ask(words: &str) -> String {
    println!("{words}");
    let reply = std::io::stdin().lines().next().unwrap().unwrap();
    if reply == "solved" || reply == "wrong" {
        std::process::exit(0);
    }
    reply
}
