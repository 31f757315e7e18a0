//! Joins blanks only edge to edge, so two that touch at a corner cost two clicks.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = text.split_whitespace();
    for case in 1..=words.next().unwrap().parse().unwrap() {
        let n: usize = words.next().unwrap().parse().unwrap();
        let board: Vec<&[u8]> = words.by_ref().take(n).map(str::as_bytes).collect();
        let near = |at: usize| at.saturating_sub(1)..n.min(at + 2);
        let around = |r, c| near(r).flat_map(move |y| near(c).map(move |x| (y, x)));
        let is_blank = |r, c| around(r, c).all(|(y, x)| board[y][x] == b'.');
        let mut is_opened = vec![vec![false; n]; n];
        let mut clicks = 0;
        for (r, c) in (0..n * n).map(|cell| (cell / n, cell % n)) {
            let is_single = board[r][c] == b'.' && !around(r, c).any(|(y, x)| is_blank(y, x));
            clicks += usize::from(is_single || (is_blank(r, c) && !is_opened[r][c]));
            let mut stack = vec![(r, c)];
            while let Some((r, c)) = stack.pop() {
                if !is_opened[r][c] && is_blank(r, c) {
                    is_opened[r][c] = true;
                    stack.extend(around(r, c).filter(|&(y, x)| y == r || x == c));
                }
            }
        }
        println!("Case #{case}: {clicks}");
    }
}
