use judge_kit::prelude::*;

use crate::{MOST_BOXES, SIDE};

pub(crate) fn random(choices: &mut Choices) -> String {
    let rows = choices.length(&SIDE);
    let columns = choices.length(&SIDE);
    let percent = choices.one_of(&[0, 5, 15]);
    let walls = choices.grid(rows, columns, |choices| choices.chance(percent));
    let count = choices.pick(1..=MOST_BOXES);
    let seeds = [(); 2].map(|()| Point::new(choices.index(rows), choices.index(columns)));
    text(choices, &walls, count, seeds)
}

/// All five boxes, with their goals near the far corner, and this `percent` of walls.
pub(crate) fn far_apart(choices: &mut Choices, percent: usize) -> String {
    let rows = choices.full_length(&SIDE);
    let columns = choices.full_length(&SIDE);
    let walls = choices.grid(rows, columns, |choices| choices.chance(percent));
    let exit = walls.size().last();
    let seeds = [1, 5].map(|fifths| Point::new(exit.row * fifths / 5, exit.column * fifths / 5));
    text(choices, &walls, MOST_BOXES, seeds)
}

/// Grows the boxes from one seed and the goals from the other, over any walls in their way.
fn text(choices: &mut Choices, walls: &Grid<bool>, count: usize, seeds: [Point; 2]) -> String {
    let size = walls.size();
    let [boxes, goals] = seeds.map(|seed| {
        let mut cells = Mask::from_points(size, [seed]);
        for _ in 1..count.min(size.area()) {
            let rim = cells.grown(Connectivity::Four).difference(&cells);
            cells.insert(choices.one_of(&rim.points().collect::<Vec<_>>()));
        }
        cells
    });
    let board = Grid::from_fn(size, |cell| match (boxes.contains(cell), goals.contains(cell)) {
        (true, true) => 'w',
        (true, false) => 'o',
        (false, true) => 'x',
        (false, false) if walls[cell] => '#',
        (false, false) => '.',
    });
    format!("{} {}\n{board}", size.rows(), size.columns())
}
