//! Finds the true distance first, and only then compares it with the limit.

const GOAL: &[u8] = b"111110111100 110000100000";
const JUMPS: [(i32, i32); 8] =
    [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)];

fn jumps(square: usize) -> impl Iterator<Item = usize> {
    let (row, column) = (square as i32 / 5, square as i32 % 5);
    let all = JUMPS.into_iter().map(move |(down, right)| (row + down, column + right));
    all.filter(|(r, c)| (0..5).contains(r) && (0..5).contains(c)).map(|(r, c)| (5 * r + c) as usize)
}

fn reaches(board: &mut [u8], empty: usize, moves: usize) -> bool {
    let misplaced = (0..25).filter(|&at| at != empty && board[at] != GOAL[at]).count();
    if misplaced == 0 || misplaced > moves {
        return misplaced == 0;
    }
    for from in jumps(empty) {
        board.swap(empty, from);
        let found = reaches(board, from, moves - 1);
        board.swap(empty, from);
        if found {
            return true;
        }
    }
    false
}

fn fewest_moves(board: &mut [u8], empty: usize) -> Option<usize> {
    (0..40).find(|&moves| reaches(board, empty, moves)).filter(|&moves| moves <= 10)
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut lines = text.lines();
    for _ in 0..lines.next().unwrap().parse().unwrap() {
        let mut board: Vec<u8> = lines.by_ref().take(5).flat_map(str::bytes).collect();
        let empty = board.iter().position(|&square| square == b' ').unwrap();
        match fewest_moves(&mut board, empty) {
            Some(moves) => println!("Solvable in {moves} move(s)."),
            None => println!("Unsolvable in less than 11 move(s)."),
        }
    }
}
