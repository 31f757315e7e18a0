//! Counts cells from 1 in arrays of 301, which leaves no border after a side of 300.

const MOST: usize = 301;

fn around(r: usize, c: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..9).map(move |step| (r + step / 3 - 1, c + step % 3 - 1))
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = text.split_whitespace();
    for case in 1..=words.next().unwrap().parse().unwrap() {
        let n: usize = words.next().unwrap().parse().unwrap();
        let mut board = vec![[b' '; MOST]; MOST];
        for row in &mut board[1..=n] {
            row[1..=n].copy_from_slice(words.next().unwrap().as_bytes());
        }
        let mines = board.clone();
        let is_blank = |&(r, c): &(usize, usize)| around(r, c).all(|(y, x)| mines[y][x] != b'*');
        let cells = (0..n * n).map(|cell| (cell / n + 1, cell % n + 1));
        let mut clicks = 0;
        for (r, c) in cells.clone().filter(is_blank).chain(cells) {
            clicks += usize::from(board[r][c] == b'.');
            let mut stack = vec![(r, c)];
            while let Some((r, c)) = stack.pop() {
                if std::mem::take(&mut board[r][c]) == b'.' && is_blank(&(r, c)) {
                    stack.extend(around(r, c));
                }
            }
        }
        println!("Case #{case}: {clicks}");
    }
}
