//! The textbook solver, which the fast one is tested against.

use grid_core::{Cost, Offset, Point, Search, zero_one_bfs};

use crate::Field;

/// The fewest mines on any route from A to B, by 0-1 BFS.
///
/// # Complexity
/// O(cells) time, and 8 bytes a cell.
pub fn fewest_mines(field: &Field) -> usize {
    // Mines can be crossed, so B is always reached.
    search(field, |point| point == field.goal).distance(field.goal).unwrap_or_default()
}

pub(crate) fn search(field: &Field, is_goal: impl Fn(Point) -> bool) -> Search {
    let steps = |from: Point| {
        let around = field.size().neighbours(from, &Offset::ORTHOGONAL);
        around.map(|to| (to, Cost::from(field.is_mined(to))))
    };
    zero_one_bfs(field.size(), [field.start], steps, is_goal)
}
