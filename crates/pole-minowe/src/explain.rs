use grid_core::{Offset, Point, Search, bfs};

use crate::{Field, reference};

/// The shortest of a field's routes with fewest mines.
#[derive(Clone, Debug)]
pub struct Route {
    cells: Vec<Point>,
    mines: Vec<Point>,
    from_start: Search,
}

impl Route {
    /// Finds the route in O(cells) time, with 16 bytes a cell.
    ///
    /// ```
    /// use pole_minowe::{Point, PoleMinowe, Route};
    ///
    /// let route = Route::of(&judge_kit::read(&PoleMinowe, b"1\n2 3\nAxB\nxx.\n")?.cases[0]);
    /// assert_eq!((route.cells().len(), route.mines()), (3, &[Point::new(0, 1)][..]));
    /// # Ok::<(), judge_kit::InputError>(())
    /// ```
    pub fn of(field: &Field) -> Self {
        let from_start = reference::search(field, |_| false);
        let mines_to = |point: Point| from_start.distance(point).unwrap_or_default();
        let thrifty_steps = |from: Point| {
            let around = field.size().neighbours(from, &Offset::ORTHOGONAL);
            around
                .filter(move |&to| mines_to(to) == mines_to(from) + usize::from(field.is_mined(to)))
        };
        let search = bfs(field.size(), [field.start], thrifty_steps, |point| point == field.goal);
        let cells = search.route_to(field.goal).unwrap_or_default();
        let mines = cells.iter().copied().filter(|&point| field.is_mined(point)).collect();
        Self { cells, mines, from_start }
    }

    /// The cells from A to B, both included.
    pub fn cells(&self) -> &[Point] {
        &self.cells
    }

    /// The mines on the route, in the order they are met. Their number is the answer.
    pub fn mines(&self) -> &[Point] {
        &self.mines
    }

    /// The fewest mines from A to any `point`, its own included, or `None` outside the field.
    pub fn mines_to(&self, point: Point) -> Option<usize> {
        self.from_start.distance(point)
    }
}
