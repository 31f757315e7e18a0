//! Searches over cells alone, whose closures return their steps.

use crate::{
    Cost, Point, Size,
    search::{self, Found, Moves},
};

/// Finds the least total cost from any of `starts` to each cell, when steps cost 0 or 1.
///
/// `steps` gives the cells one step from a cell, each with its cost; those outside `size` are
/// ignored. Cells are settled nearest first, and the search ends at the first that `is_goal`.
/// Pass `|_| false` to search everything. [`search::zero_one_bfs`] does the same for any state.
///
/// # Panics
/// If a start is outside `size`.
///
/// # Complexity
/// That of [`search::zero_one_bfs`].
pub fn zero_one_bfs<I: IntoIterator<Item = (Point, Cost)>>(
    size: Size,
    starts: impl IntoIterator<Item = Point>,
    mut steps: impl FnMut(Point) -> I,
    is_goal: impl FnMut(Point) -> bool,
) -> Search {
    let starts = starts.into_iter().inspect(|&start| {
        size.index_inside(start);
    });
    let steps_inside = |from: Point, next: &mut Moves<Point>| {
        for (to, cost) in steps(from) {
            if size.contains(to) {
                next.push(to, cost as usize);
            }
        }
    };
    Search { found: search::zero_one_bfs(size, starts, steps_inside, is_goal) }
}

/// Finds the fewest steps from any of `starts` to each cell.
///
/// This is [`zero_one_bfs`] with every step costing one. [`search::bfs`] takes any state, and is
/// faster.
///
/// ```
/// use grid_core::{Offset, Point, Size, bfs};
///
/// // How many jumps does a knight need from corner to corner?
/// let (board, corner) = (Size::square(8), Point::new(7, 7));
/// let jumps = |from| board.neighbours(from, &Offset::KNIGHT);
/// let search = bfs(board, [Point::new(0, 0)], jumps, |square| square == corner);
/// assert_eq!(search.distance(corner), Some(6));
/// ```
///
/// # Panics
/// If a start is outside `size`.
///
/// # Complexity
/// That of [`search::zero_one_bfs`].
pub fn bfs<I: IntoIterator<Item = Point>>(
    size: Size,
    starts: impl IntoIterator<Item = Point>,
    mut steps: impl FnMut(Point) -> I,
    is_goal: impl FnMut(Point) -> bool,
) -> Search {
    zero_one_bfs(size, starts, |from| steps(from).into_iter().map(|to| (to, Cost::One)), is_goal)
}

/// What [`bfs`] or [`zero_one_bfs`] found.
#[derive(Clone, Debug)]
pub struct Search {
    found: Found<Size>,
}

impl Search {
    /// The goal at which the search stopped, if it met one.
    pub fn goal(&self) -> Option<Point> {
        self.found.goal()
    }

    /// The exact distance to `point`, or `None` if it is outside, cannot be reached, or was not
    /// settled before the search stopped.
    #[inline]
    pub fn distance(&self, point: Point) -> Option<usize> {
        self.found.cost_to(point)
    }

    /// A cheapest route from a start to `point`, both included, if `point` has a
    /// [distance](Self::distance). Takes time in proportion to its length.
    pub fn route_to(&self, point: Point) -> Option<Vec<Point>> {
        self.found.route_to(point)
    }
}
