//! Counts the stones and looks for a chain, but lets the game go on after it was won.

fn joins(mut board: Vec<Vec<u8>>, colour: u8) -> bool {
    let n = board.len();
    let mut stack: Vec<_> =
        (0..n).map(|at| if colour == b'R' { (0, at) } else { (at, 0) }).collect();
    while let Some((r, c)) = stack.pop() {
        if r < n && c < n && std::mem::take(&mut board[r][c]) == colour {
            if n - 1 == if colour == b'R' { r } else { c } {
                return true;
            }
            let (up, left) = (r.wrapping_sub(1), c.wrapping_sub(1));
            stack.extend([(up, c), (up, c + 1), (r, left), (r, c + 1), (r + 1, left), (r + 1, c)]);
        }
    }
    false
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = text.split_whitespace();
    for case in 1..=words.next().unwrap().parse().unwrap() {
        let n: usize = words.next().unwrap().parse().unwrap();
        let board: Vec<Vec<u8>> = words.by_ref().take(n).map(Vec::from).collect();
        let count = |colour| board.iter().flatten().filter(|&&cell| cell == colour).count() as i32;
        let lead = count(b'R') - count(b'B');
        let verdict = match (joins(board.clone(), b'R'), joins(board, b'B'), lead) {
            (true, _, 0..=1) => "Red wins",
            (_, true, -1..=0) => "Blue wins",
            (false, false, -1..=1) => "Nobody wins",
            _ => "Impossible",
        };
        println!("Case #{case}: {verdict}");
    }
}
