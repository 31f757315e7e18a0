//! Lets a new tile merge again, so that `2 2 4` becomes `8`.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = text.split_whitespace();
    for case in 1..=words.next().unwrap().parse().unwrap() {
        let n: usize = words.next().unwrap().parse().unwrap();
        let way = words.next().unwrap();
        let mut board: Vec<u32> = words.by_ref().take(n * n).map(|w| w.parse().unwrap()).collect();
        for line in 0..n {
            let cell = |from_wall: usize| match way {
                "left" => line * n + from_wall,
                "right" => line * n + n - 1 - from_wall,
                "up" => from_wall * n + line,
                _ => (n - 1 - from_wall) * n + line,
            };
            let mut tiles: Vec<u32> = Vec::new();
            for tile in (0..n).map(|at| board[cell(at)]).filter(|&tile| tile != 0) {
                match tiles.last_mut() {
                    Some(last) if *last == tile => *last += tile,
                    _ => tiles.push(tile),
                }
            }
            (0..n).for_each(|at| board[cell(at)] = tiles.get(at).copied().unwrap_or(0));
        }
        println!("Case #{case}:");
        for row in board.chunks(n) {
            println!("{}", row.iter().map(u32::to_string).collect::<Vec<_>>().join(" "));
        }
    }
}
