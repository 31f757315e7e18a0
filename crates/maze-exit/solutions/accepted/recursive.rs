//! A textbook search, on a map with room for the maze on every side of the start.

const SIDE: usize = 203;
const WORDS: [&str; 4] = ["up", "right", "down", "left"];

fn explore(row: usize, column: usize, seen: &mut [[bool; SIDE]]) {
    seen[row][column] = true;
    let around = [(row - 1, column), (row, column + 1), (row + 1, column), (row, column - 1)];
    for (way, (row, column)) in around.into_iter().enumerate() {
        if !seen[row][column] && ask(WORDS[way]) == "ok" {
            explore(row, column, seen);
            ask(WORDS[(way + 2) % 4]);
        }
    }
}

fn main() {
    explore(SIDE / 2, SIDE / 2, &mut [[false; SIDE]; SIDE]);
    ask("no way out");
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
