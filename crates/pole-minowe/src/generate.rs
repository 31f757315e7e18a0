use grid_core::{Direction, Grid, Offset, Point, Size};
use judge_kit::{
    Bound,
    generate::{Choices, Generator, Length, Shape},
};

use crate::{
    PoleMinowe,
    parse::{COLUMNS, ROWS},
};

/// Legal inputs in named shapes. The size is a field's side.
pub const GENERATOR: Generator<PoleMinowe> = Generator::new(
    ROWS.max(),
    "cells along a side",
    &[
        Shape::new("random", "any density of mines, with A and B anywhere", |_, choices| {
            anywhere(square(choices), choices)
        }),
        Shape::new("oblong", "the same, in any proportions up to the size", |_, choices| {
            anywhere([choices.length(&ROWS), choices.length(&COLUMNS)], choices)
        }),
        Shape::new("sparse", "20% mines, corner to corner like all below", |_, c| scatter(20, c)),
        Shape::new("critical", "41% mines: clear paths only just join up", |_, c| scatter(41, c)),
        Shape::new("half", "50% mines", |_, choices| scatter(50, choices)),
        Shape::new("dense", "70% mines", |_, choices| scatter(70, choices)),
        Shape::new("solid", "nothing but mines: the most layers", |_, c| scatter(100, c)),
        Shape::new("checker", "mines on every other cell", |_, choices| {
            pattern(choices, |point, _| (point.row + point.column) % 2 == 1)
        }),
        Shape::new("snake", "one long corridor that keeps turning back", |_, choices| {
            pattern(choices, |point, size| {
                let gap = if point.column % 4 == 1 { size.rows() - 1 } else { 0 };
                point.column % 2 == 1 && point.row != gap
            })
        }),
        Shape::new("maze", "a maze with one way between any two cells", |_, choices| maze(choices)),
        Shape::new("clear", "no mines: the most equal routes", |_, choices| scatter(0, choices)),
        Shape::new("spiral", "one corridor from a corner to the middle", |_, c| spiral(c)),
        Shape::new("detour", "A and B close together, and a long wall between", |_, c| detour(c)),
        Shape::new("wide", "two rows, with 70% mines", |_, choices| {
            let sides = [choices.full_length(&THIN), choices.full_length(&COLUMNS)];
            corner_to_corner(&mines(sides, 70, choices))
        }),
        Shape::new("tall", "two columns, with 70% mines", |_, choices| {
            let sides = [choices.full_length(&ROWS), choices.full_length(&THIN)];
            corner_to_corner(&mines(sides, 70, choices))
        }),
    ],
);

const THIN: Bound<usize> = Bound::new("the short side", 2, 2);

fn square(choices: &mut Choices) -> [Length; 2] {
    [choices.full_length(&ROWS), choices.full_length(&COLUMNS)]
}

fn size([rows, columns]: [Length; 2]) -> Size {
    Size::of(rows.get(), columns.get())
}

fn mines(sides: [Length; 2], percent: usize, choices: &mut Choices) -> Grid<bool> {
    let rows = choices.list(sides[0], |row| row.list(sides[1], |cell| cell.chance(percent)));
    Grid::from_vec(size(sides), rows.concat()).expect("the lists have the field's sides")
}

fn anywhere(sides: [Length; 2], choices: &mut Choices) -> String {
    let mut end = || Point::new(choices.index(sides[0]), choices.index(sides[1]));
    let start = end();
    let mut goal = end();
    if goal == start {
        goal.column = (goal.column + 1) % sides[1].get();
    }
    let percent = choices.pick(0..=100);
    text(&mines(sides, percent, choices), start, goal)
}

fn scatter(percent: usize, choices: &mut Choices) -> String {
    corner_to_corner(&mines(square(choices), percent, choices))
}

fn pattern(choices: &mut Choices, is_mined: fn(Point, Size) -> bool) -> String {
    let size = size(square(choices));
    corner_to_corner(&Grid::from_fn(size, |point| is_mined(point, size)))
}

/// Digs depth first between the cells whose coordinates are both even.
fn maze(choices: &mut Choices) -> String {
    let leaps = Offset::ORTHOGONAL.map(|step| step * 2);
    let mut mines = Grid::filled(size(square(choices)), true);
    let mut trail = vec![Point::default()];
    while let Some(&here) = trail.last() {
        mines[here] = false;
        let fresh: Vec<Point> =
            mines.size().neighbours(here, &leaps).filter(|&to| mines[to]).collect();
        if fresh.is_empty() {
            trail.pop();
        } else {
            let next = choices.one_of(&fresh);
            let door = Point::new((here.row + next.row) / 2, (here.column + next.column) / 2);
            mines[door] = false;
            trail.push(next);
        }
    }
    corner_to_corner(&mines)
}

/// Digs two cells at a time, and turns right wherever it cannot go on.
fn spiral(choices: &mut Choices) -> String {
    let size = size(square(choices));
    let mut mines = Grid::filled(size, true);
    let mut here = Point::default();
    let mut heading = Direction::East;
    mines[here] = false;
    loop {
        let is_open =
            |way: &Direction| mines.step(here, way.offset() * 2).is_some_and(|to| mines[to]);
        let Some(way) = [heading, heading.turn_right()].into_iter().find(is_open) else { break };
        heading = way;
        for cell in size.ray(here, heading.offset()).take(2) {
            mines[cell] = false;
            here = cell;
        }
    }
    // The smallest field has no room to dig.
    text(&mines, Point::default(), if size.rows() > 2 { here } else { size.last() })
}

/// The only gap in the wall is at the far side of the field, which may be any of the four.
fn detour(choices: &mut Choices) -> String {
    let size = size(square(choices));
    let wall = size.columns() / 2;
    let is_mined = |point: Point| point.column == wall && point.row < size.rows() - 1;
    let mut cells = Grid::from_fn(size, |point| if is_mined(point) { 'x' } else { '.' });
    cells[(0, wall - 1)] = 'A';
    cells[(0, (wall + 1).min(size.columns() - 1))] = 'B';
    for _ in 0..choices.pick(0..=3) {
        cells = cells.rotate_right();
    }
    format!("{} {}\n{cells}", size.rows(), size.columns())
}

fn corner_to_corner(mines: &Grid<bool>) -> String {
    text(mines, Point::default(), mines.size().last())
}

fn text(mines: &Grid<bool>, start: Point, goal: Point) -> String {
    let mut cells = mines.map(|&mined| if mined { 'x' } else { '.' });
    cells[start] = 'A';
    cells[goal] = 'B';
    format!("{} {}\n{cells}", mines.height(), mines.width())
}
