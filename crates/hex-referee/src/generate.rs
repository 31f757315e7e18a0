use judge_kit::prelude::*;

use crate::{BLUE, RED, SIDE, reference::chain};

pub(crate) fn random(choices: &mut Choices) -> String {
    let side = choices.length(&SIDE);
    text(&choices.grid(side, side, |choices| choices.one_of(b".RBRB")))
}

/// A game at random, stopped at its winning move, just before it, or up to five moves too late.
pub(crate) fn ending(choices: &mut Choices) -> String {
    let size = Size::square(choices.length(&SIDE).get());
    let mut cells: Vec<Point> = size.points().collect();
    let order: Vec<Point> =
        (0..size.area()).map(|_| cells.swap_remove(choices.pick(0..=cells.len() - 1))).collect();
    let turns = choices.one_of(&[b"RB", b"BR"]);
    let after = |moves: usize| {
        let mut board = Grid::filled(size, b'.');
        for (&cell, &colour) in order.iter().zip(turns.iter().cycle()).take(moves) {
            board[cell] = colour;
        }
        board
    };
    let is_open = |board| turns.iter().all(|&colour| chain(&board, colour, None).is_none());
    let winning = Vec::from_iter(0..size.area()).partition_point(|&moves| is_open(after(moves)));
    text(&after(winning.saturating_add_signed(choices.one_of(&[0, -1, 1, 2, 5]))))
}

/// One red chain that winds through the whole board, between rows of blue.
pub(crate) fn snake(choices: &mut Choices) -> String {
    let side = choices.full_length(&SIDE).get();
    let is_red = |cell: Point| cell.row % 2 != 1 || cell.column == [side - 1, 0][cell.row / 2 % 2];
    let mut board = Grid::from_fn(Size::square(side), |cell| if is_red(cell) { RED } else { BLUE });
    // Red gives up the end of its first row, which it does not need, to make the turns even.
    let lead = board.find_all(RED).count() - board.find_all(BLUE).count();
    board.row_mut(0)[..(lead / 2).min(side - 1)].fill(BLUE);
    text(&board)
}

fn text(board: &Grid<u8>) -> String {
    format!("{}\n{}", board.height(), board.to_text())
}
