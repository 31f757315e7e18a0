use judge_kit::prelude::*;

use crate::SIDE;

pub(crate) fn random(choices: &mut Choices) -> String {
    let side = choices.length(&SIDE);
    let percent = choices.one_of(&[10, 1, 5, 20, 50, 100]);
    text(&choices.grid(side, side, |choices| choices.chance(percent)))
}

/// The density at which openings are most ragged.
pub(crate) fn tangled(choices: &mut Choices) -> String {
    let side = choices.full_length(&SIDE);
    text(&choices.grid(side, side, |choices| choices.chance(10)))
}

pub(crate) fn empty(choices: &mut Choices) -> String {
    pattern(choices, |_| false)
}

/// The fewest mines that leave no blank, and so the most clicks.
pub(crate) fn lattice(choices: &mut Choices) -> String {
    pattern(choices, |cell| cell.row % 3 == 1 && cell.column % 3 == 1)
}

/// One opening that winds through the whole board.
pub(crate) fn snake(choices: &mut Choices) -> String {
    pattern(choices, |Point { row, column }| {
        let is_gap = if row % 8 == 2 { column >= SIDE.max() - 2 } else { column < 2 };
        row % 4 == 2 && !is_gap
    })
}

fn pattern(choices: &mut Choices, is_mine: fn(Point) -> bool) -> String {
    text(&Grid::from_fn(Size::square(choices.full_length(&SIDE).get()), is_mine))
}

fn text(mines: &Grid<bool>) -> String {
    format!("{}\n{}", mines.height(), mines.map(|&mine| if mine { '*' } else { '.' }))
}
