use judge_kit::prelude::*;

use crate::SIDE;

/// A map of one row needs room for both ends.
const WIDTH: Bound<usize> = Bound::new("a width", 2, SIDE.max());

pub(crate) fn random(choices: &mut Choices) -> String {
    let rows = choices.length(&SIDE);
    let columns = choices.length(&WIDTH);
    let [a, mut b] = [(); 2].map(|()| Point::new(choices.index(rows), choices.index(columns)));
    if a == b {
        b.column = (b.column + 1) % columns.get();
    }
    let walls = choices.pick(0..=40);
    text(choices.grid(rows, columns, |choices| choices.chance(walls)), a, b)
}

/// The most cells to visit, and the most routes.
pub(crate) fn open(choices: &mut Choices) -> String {
    pattern(choices, |_, _| false)
}

/// The longest route.
pub(crate) fn snake(choices: &mut Choices) -> String {
    pattern(choices, |cell, last| {
        let gap = if cell.row % 4 == 1 { last.column } else { 0 };
        cell.row % 2 == 1 && cell.column != gap && cell.row < last.row
    })
}

/// Every cell is visited before the answer is `NO`.
pub(crate) fn sealed(choices: &mut Choices) -> String {
    pattern(choices, |cell, last| cell.manhattan(last) == 1)
}

/// A map from corner to corner.
fn pattern(choices: &mut Choices, is_wall: fn(Point, Point) -> bool) -> String {
    let rows = choices.full_length(&SIDE).get();
    let columns = choices.full_length(&WIDTH).get();
    let size = Size::of(rows, columns);
    let last = size.last();
    text(Grid::from_fn(size, |cell| is_wall(cell, last)), Point::default(), last)
}

fn text(walls: Grid<bool>, a: Point, b: Point) -> String {
    let mut map = walls.map(|&wall| if wall { '#' } else { '.' });
    map[a] = 'A';
    map[b] = 'B';
    format!("{} {}\n{map}", map.height(), map.width())
}
