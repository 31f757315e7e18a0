//! A cell in one byte: Y in the high four bits and X in the low four, both counted from 1.
//!
//! A move is then one addition, a row of a table by cell is one vector, and a step off the map lands
//! on a spare cell rather than in the next row.

use grid_core::{Direction, Point, Size};

/// The map on which the users walk.
pub const MAP: Size = Size::square(10);

/// The cells in a row, with the spare ones.
pub(crate) const STRIDE: usize = 16;

/// What each of the statement's move codes does.
pub(crate) const MOVES: [Option<Direction>; 5] = [
    None,
    Some(Direction::North),
    Some(Direction::East),
    Some(Direction::South),
    Some(Direction::West),
];

/// What each move code adds to a cell. Any byte is an index, so a lookup needs no check.
static STEPS: [u8; 256] = {
    let (mut steps, mut code) = ([0; 256], 0);
    while code < MOVES.len() {
        if let Some(direction) = MOVES[code] {
            let offset = direction.offset();
            steps[code] = (offset.rows * STRIDE as isize + offset.columns) as u8;
        }
        code += 1;
    }
    steps
};

pub(crate) const fn at(point: Point) -> u8 {
    ((point.row + 1) * STRIDE + point.column + 1) as u8
}

pub(crate) fn point(cell: u8) -> Point {
    Point::new(usize::from(cell) / STRIDE - 1, usize::from(cell) % STRIDE - 1)
}

/// Replaces each move code with the cell it leads to, or gives the first second off the map.
pub(crate) fn walk(start: Point, moves: &mut [u8]) -> Result<(), usize> {
    let mut cell = at(start);
    for step in moves.iter_mut() {
        cell = cell.wrapping_add(STEPS[usize::from(*step)]);
        *step = cell;
    }
    let is_off = |axis: u8| axis.wrapping_sub(1) >= MAP.rows() as u8;
    let is_outside = |&cell: &u8| is_off(cell >> 4) | is_off(cell & 15);
    // The fold has no early exit, so the usual case is vector code.
    if !moves.iter().fold(false, |any, cell| any | is_outside(cell)) {
        return Ok(());
    }
    Err(moves.iter().take_while(|cell| !is_outside(cell)).count() + 1)
}
