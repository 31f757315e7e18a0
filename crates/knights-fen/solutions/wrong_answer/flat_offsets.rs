//! Jumps by offsets in the flat array, which wrap round the edge.

const GOAL: &[u8] = b"111110111100 110000100000";
const JUMPS: [isize; 8] = [-11, -9, -7, -3, 3, 7, 9, 11];

fn jumps(square: usize) -> impl Iterator<Item = usize> {
    JUMPS.into_iter().filter_map(move |jump| square.checked_add_signed(jump)).filter(|&to| to < 25)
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
    (0..=10).find(|&moves| reaches(board, empty, moves))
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
