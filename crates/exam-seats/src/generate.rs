use judge_kit::prelude::*;

use crate::SIDE;

pub(crate) fn random(choices: &mut Choices) -> String {
    let (rows, columns) = (choices.length(&SIDE), choices.length(&SIDE));
    let percent = choices.one_of(&[30, 5, 15, 50, 80]);
    text(&choices.grid(rows, columns, |choices| choices.chance(percent)))
}

/// A room of full size, with this `percent` of its seats broken.
pub(crate) fn largest(choices: &mut Choices, percent: usize) -> String {
    let (rows, columns) = (choices.full_length(&SIDE), choices.full_length(&SIDE));
    text(&choices.grid(rows, columns, |choices| choices.chance(percent)))
}

fn text(is_broken: &Grid<bool>) -> String {
    let room = is_broken.map(|&broken| if broken { 'x' } else { '.' });
    format!("{} {}\n{room}", room.height(), room.width())
}
