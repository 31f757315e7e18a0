//! Clicks in reading order, and so pays for rim cells that an opening would have shown.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = text.split_whitespace();
    for case in 1..=words.next().unwrap().parse().unwrap() {
        let n: usize = words.next().unwrap().parse().unwrap();
        let mut board: Vec<Vec<u8>> = words.by_ref().take(n).map(Vec::from).collect();
        let near = |at: usize| at.saturating_sub(1)..n.min(at + 2);
        let around = |r, c| near(r).flat_map(move |y| near(c).map(move |x| (y, x)));
        let mut clicks = 0;
        for cell in 0..n * n {
            clicks += usize::from(board[cell / n][cell % n] == b'.');
            let mut stack = vec![(cell / n, cell % n)];
            while let Some((r, c)) = stack.pop() {
                if board[r][c] == b'.' {
                    board[r][c] = b' ';
                    if around(r, c).all(|(y, x)| board[y][x] != b'*') {
                        stack.extend(around(r, c));
                    }
                }
            }
        }
        println!("Case #{case}: {clicks}");
    }
}
