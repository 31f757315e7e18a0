//! A depth-first search that never comes back to a board, even by a shorter way.

use std::collections::HashSet;

const GOAL: &[u8] = b"111110111100 110000100000";
const JUMPS: [(i32, i32); 8] =
    [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)];

fn jumps(square: usize) -> impl Iterator<Item = usize> {
    let (row, column) = (square as i32 / 5, square as i32 % 5);
    let all = JUMPS.into_iter().map(move |(down, right)| (row + down, column + right));
    all.filter(|(r, c)| (0..5).contains(r) && (0..5).contains(c)).map(|(r, c)| (5 * r + c) as usize)
}

fn search(board: &mut [u8], empty: usize, moves: usize, seen: &mut HashSet<Vec<u8>>) -> usize {
    if board == GOAL {
        return moves;
    }
    if moves == 10 || !seen.insert(board.to_vec()) {
        return 11;
    }
    let mut best = 11;
    for from in jumps(empty) {
        board.swap(empty, from);
        best = best.min(search(board, from, moves + 1, seen));
        board.swap(empty, from);
    }
    best
}

fn fewest_moves(board: &mut [u8], empty: usize) -> Option<usize> {
    Some(search(board, empty, 0, &mut HashSet::new())).filter(|&moves| moves <= 10)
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
