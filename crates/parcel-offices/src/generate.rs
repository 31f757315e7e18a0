use judge_kit::prelude::*;

use crate::SIDE;

pub(crate) fn random(choices: &mut Choices) -> String {
    let rows = choices.length(&SIDE);
    let columns = choices.length(&SIDE);
    let percent = choices.one_of(&[0, 1, 5, 20, 60]);
    let mut offices = choices.grid(rows, columns, |choices| choices.chance(percent));
    offices[(choices.index(rows), choices.index(columns))] = true;
    text(&offices)
}

/// Long delivery times, which the new office changes most.
pub(crate) fn few(choices: &mut Choices) -> String {
    let rows = choices.full_length(&SIDE);
    let columns = choices.full_length(&SIDE);
    let mut offices = choices.grid(rows, columns, |_| false);
    for _ in 0..choices.pick(1..=8) {
        offices[(choices.index(rows), choices.index(columns))] = true;
    }
    text(&offices)
}

/// The longest delivery time.
pub(crate) fn corner(choices: &mut Choices) -> String {
    pattern(choices, |cell| cell == Point::new(0, 0))
}

pub(crate) fn all(choices: &mut Choices) -> String {
    pattern(choices, |_| true)
}

fn pattern(choices: &mut Choices, is_office: fn(Point) -> bool) -> String {
    text(&Grid::from_fn(Size::square(choices.full_length(&SIDE).get()), is_office))
}

fn text(offices: &Grid<bool>) -> String {
    let size = offices.size();
    format!("{} {}\n{}", size.rows(), size.columns(), offices.map(|&office| u8::from(office)))
}
