//! Searches over cells alone, whose closures return their steps.

use std::{iter, mem, thread::LocalKey};

use crate::{
    Cost, Point, Size, ZeroOneDeque,
    spare::{self, Shelf},
};

/// Finds the least total cost from any of `starts` to each cell, when steps cost 0 or 1.
///
/// `steps` gives the cells one step from a cell, each with its cost; those outside `size` are
/// ignored. Cells are settled nearest first, and the search ends at the first that `is_goal`.
/// Pass `|_| false` to search everything. [`search::zero_one_bfs`](crate::search::zero_one_bfs)
/// does the same for any state.
///
/// # Panics
/// If a start is outside `size`.
///
/// # Complexity
/// O(cells reached + their steps) time, and about 12 bytes a cell beside the queue.
#[track_caller]
pub fn zero_one_bfs<I: IntoIterator<Item = (Point, Cost)>>(
    size: Size,
    starts: impl IntoIterator<Item = Point>,
    mut steps: impl FnMut(Point) -> I,
    mut is_goal: impl FnMut(Point) -> bool,
) -> Search {
    let visits = spare::take_clear(visit_shelf(), size.area(), UNREACHED);
    let horizon = UNREACHED.distance - 1;
    let mut search = Search { size, visits, touched: Vec::new(), goal: None, horizon };
    let mut queue = ZeroOneDeque::new();
    for start in starts {
        if search.improve(size.index_inside(start), Visit { distance: 0, ..UNREACHED }) {
            queue.push(start, Cost::Zero);
        }
    }
    while let Some((point, distance)) = queue.pop() {
        let index = size.index_inside(point);
        let distance = distance as u32;
        if search.visits[index].distance < distance {
            continue;
        }
        if is_goal(point) {
            search.goal = Some(point);
            search.horizon = distance;
            break;
        }
        for (next, cost) in steps(point) {
            let Some(next_index) = size.index_of(next) else { continue };
            let visit = Visit { distance: distance + cost as u32, parent: index as u32 };
            if search.improve(next_index, visit) {
                queue.push(next, cost);
            }
        }
    }
    search
}

/// Finds the fewest steps from any of `starts` to each cell.
///
/// This is [`zero_one_bfs`] with every step costing one. [`search::bfs`](crate::search::bfs())
/// takes any state, and is faster.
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
/// O(cells reached + their steps) time, and about 12 bytes a cell beside the queue.
#[track_caller]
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
    size: Size,
    visits: Vec<Visit>,
    /// The indices of the visits that were written.
    touched: Vec<u32>,
    goal: Option<Point>,
    /// Distances above this might have fallen had the search gone on, so they are not told.
    horizon: u32,
}

#[derive(Clone, Copy, Debug)]
struct Visit {
    distance: u32,
    /// The index of the cell before this one. A start's is past the end.
    parent: u32,
}

const UNREACHED: Visit = Visit { distance: u32::MAX, parent: u32::MAX };

fn visit_shelf() -> &'static LocalKey<Shelf<Visit>> {
    thread_local!(static VISITS: Shelf<Visit> = Shelf::default());
    &VISITS
}

impl Search {
    /// The goal at which the search stopped, if it met one.
    pub fn goal(&self) -> Option<Point> {
        self.goal
    }

    /// The exact distance to `point`, or `None` if it is outside, cannot be reached, or was not
    /// settled before the search stopped.
    #[inline]
    pub fn distance(&self, point: Point) -> Option<usize> {
        let distance = self.visits[self.size.index_of(point)?].distance;
        (distance <= self.horizon).then_some(distance as usize)
    }

    /// A cheapest route from a start to `point`, both included, if `point` has a
    /// [distance](Self::distance). Takes time in proportion to its length.
    pub fn route_to(&self, point: Point) -> Option<Vec<Point>> {
        self.distance(point)?;
        let before = |&point: &Point| {
            self.size.point_at(self.visits[self.size.index_inside(point)].parent as usize)
        };
        let mut route: Vec<Point> = iter::successors(Some(point), before).collect();
        route.reverse();
        Some(route)
    }

    /// Keeps `visit` if it is the cell's nearest yet, and says whether it was.
    #[inline]
    fn improve(&mut self, index: usize, visit: Visit) -> bool {
        let is_nearer = visit.distance < self.visits[index].distance;
        if is_nearer {
            self.visits[index] = visit;
            self.touched.push(index as u32);
        }
        is_nearer
    }
}

impl Drop for Search {
    fn drop(&mut self) {
        for &index in &self.touched {
            self.visits[index as usize] = UNREACHED;
        }
        spare::give(visit_shelf(), mem::take(&mut self.visits));
    }
}
