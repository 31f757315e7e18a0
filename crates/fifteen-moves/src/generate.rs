//! Boards that the judge could send. The size is the number of moves made from the goal.

use itertools::Itertools;
use judge_kit::{generate::Length, prelude::*};

use crate::board::{BLANK, Board, CELLS, LETTERS, SIDE, home};

pub(crate) const MOVES: Bound<usize> = Bound::new("the moves in a scramble", 0, 45);

/// A scramble of any length. One in five has two tiles swapped as well, which makes it unsolvable.
pub(crate) fn random(choices: &mut Choices) -> String {
    let length = choices.length(&MOVES);
    let board = scramble(length, |_| 0, choices);
    text(if choices.chance(20) { swap_two_tiles(board, choices) } else { board })
}

/// A scramble of full length. Some of these are the slowest boards for a simple search.
pub(crate) fn long(choices: &mut Choices) -> String {
    text(scramble(choices.full_length(&MOVES), |_| 0, choices))
}

/// A scramble that takes tiles further from home whenever it can, for the longest answers.
pub(crate) fn far(choices: &mut Choices) -> String {
    text(scramble(choices.full_length(&MOVES), steps_from_home, choices))
}

/// Any of the boards that cannot be solved.
pub(crate) fn unsolvable(choices: &mut Choices) -> String {
    let mut board = Board::GOAL;
    for cell in 0..CELLS {
        board.0.swap(cell, choices.pick(cell..=CELLS - 1));
    }
    text(if board.is_solvable() { swap_two_tiles(board, choices) } else { board })
}

/// Walks from the goal without turning back, each time to one of the boards that `score` best.
fn scramble(length: Length, score: fn(&Board) -> usize, choices: &mut Choices) -> Board {
    let mut board = Board::GOAL;
    let mut previous = board;
    choices.list(length, |choices| {
        let onward = LETTERS.into_iter().filter_map(|letter| board.after(letter));
        let best = onward.filter(|&next| next != previous).max_set_by_key(score);
        previous = board;
        board = choices.one_of(&best);
    });
    board
}

fn steps_from_home(board: &Board) -> usize {
    let point = |cell: usize| Point::new(cell / SIDE, cell % SIDE);
    let tiles = board.0.iter().enumerate().filter(|&(_, &tile)| tile != BLANK);
    tiles.map(|(cell, &tile)| point(cell).manhattan(point(home(tile)))).sum()
}

fn swap_two_tiles(mut board: Board, choices: &mut Choices) -> Board {
    let mut cells = board.0.iter().positions(|&tile| tile != BLANK).collect_vec();
    let first = cells.remove(choices.pick(0..=cells.len() - 1));
    board.0.swap(first, choices.one_of(&cells));
    board
}

fn text(board: Board) -> String {
    board.0.chunks(SIDE).map(|row| row.iter().join(" ")).join("\n")
}
