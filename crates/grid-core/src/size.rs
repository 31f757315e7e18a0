use std::{fmt, iter, str};

use crate::{GridError, Offset, Point, error::MOST_CELLS};

/// The rows and columns of a rectangle, known not to overflow when multiplied.
///
/// ```
/// use grid_core::{Offset, Point, Size};
///
/// let board = Size::of(8, 8);
/// assert_eq!(board.neighbours(Point::new(0, 0), &Offset::KNIGHT).count(), 2);
/// assert!(Size::new(usize::MAX, 2).is_err());
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Size {
    rows: usize,
    columns: usize,
}

impl Size {
    /// The most cells in a grid. Searches keep cell numbers and distances in 32 bits.
    pub const MAX_CELLS: usize = MOST_CELLS;

    /// A rectangle of `rows` by `columns`. Either may be 0.
    ///
    /// # Errors
    /// [`GridError::TooLarge`] if a side or the area is above [`Size::MAX_CELLS`].
    pub const fn new(rows: usize, columns: usize) -> Result<Self, GridError> {
        let most = Self::MAX_CELLS;
        if rows <= most && columns <= most && rows.saturating_mul(columns) <= most {
            Ok(Self { rows, columns })
        } else {
            Err(GridError::TooLarge)
        }
    }

    /// [`new`](Self::new) for sides that are known to be small enough.
    ///
    /// # Panics
    /// If a side or the area is above [`Size::MAX_CELLS`].
    #[inline]
    #[track_caller]
    pub fn of(rows: usize, columns: usize) -> Self {
        match Self::new(rows, columns) {
            Ok(size) => size,
            _ => panic!("{rows}×{columns} is too large for a grid"),
        }
    }

    /// A square, for constants too.
    ///
    /// # Panics
    /// If its area is above [`Size::MAX_CELLS`].
    #[track_caller]
    pub const fn square(side: usize) -> Self {
        if side.saturating_mul(side) > Self::MAX_CELLS {
            refuse_side(side);
        }
        Self { rows: side, columns: side }
    }

    /// The bottom right cell.
    ///
    /// # Panics
    /// If there is no cell.
    #[inline]
    #[track_caller]
    pub const fn last(self) -> Point {
        assert!(self.rows > 0, "a grid of 0 rows has no last cell");
        assert!(self.columns > 0, "a grid of 0 columns has no last cell");
        Point::new(self.rows - 1, self.columns - 1)
    }

    /// The height.
    #[inline]
    pub const fn rows(self) -> usize {
        self.rows
    }

    /// The width.
    #[inline]
    pub const fn columns(self) -> usize {
        self.columns
    }

    /// The number of cells.
    #[inline]
    pub const fn area(self) -> usize {
        self.rows * self.columns
    }

    /// Whether `point` is inside on both axes.
    #[inline]
    pub const fn contains(self, point: Point) -> bool {
        point.row < self.rows && point.column < self.columns
    }

    /// The place of `point` in reading order, or `None` outside.
    #[inline]
    pub const fn index_of(self, point: Point) -> Option<usize> {
        if self.contains(point) { Some(point.row * self.columns + point.column) } else { None }
    }

    /// The cell at `index` in reading order, or `None` past the end.
    #[inline]
    pub const fn point_at(self, index: usize) -> Option<Point> {
        if index < self.area() {
            Some(Point::new(index / self.columns, index % self.columns))
        } else {
            None
        }
    }

    /// Where `offset` leads from `point`, or `None` if that is outside.
    #[inline]
    pub const fn step(self, point: Point, offset: Offset) -> Option<Point> {
        let row = point.row.wrapping_add_signed(offset.rows);
        let next = Point::new(row, point.column.wrapping_add_signed(offset.columns));
        // A sum that wraps below 0 lands outside. Only one that wraps past the top can land inside.
        let row_wraps = point.row > isize::MAX as usize && offset.rows >= 0;
        let column_wraps = point.column > isize::MAX as usize && offset.columns >= 0;
        if self.contains(next) && !row_wraps && !column_wraps { Some(next) } else { None }
    }

    /// [`step`](Self::step) for a [`Direction`](crate::Direction) as well as an [`Offset`].
    #[inline]
    pub fn neighbour(self, point: Point, way: impl Into<Offset>) -> Option<Point> {
        self.step(point, way.into())
    }

    /// Where `offset` leads from `point` when each edge is joined to the opposite one.
    ///
    /// # Panics
    /// If `point` is outside.
    #[inline]
    #[track_caller]
    pub fn wrapping_step(self, point: Point, offset: impl Into<Offset>) -> Point {
        self.index_inside(point);
        let offset = offset.into();
        let wrap = |at: usize, by: isize, side| (at + by.rem_euclid(side as isize) as usize) % side;
        let row = wrap(point.row, offset.rows, self.rows);
        Point::new(row, wrap(point.column, offset.columns, self.columns))
    }

    /// The cells that repeating `offset` leads to from `point`, which is left out, up to the edge.
    /// A zero offset leads to none.
    #[inline]
    pub fn ray(self, point: Point, offset: Offset) -> impl Iterator<Item = Point> {
        let first = self.step(point, offset).filter(|&first| first != point);
        // From a cell inside, a sum that wraps lands outside, so this one test is enough.
        let onward = move |at: &Point| {
            let row = at.row.wrapping_add_signed(offset.rows);
            Some(Point::new(row, at.column.wrapping_add_signed(offset.columns)))
        };
        iter::successors(first, onward).take_while(move |&at| self.contains(at)).fuse()
    }

    /// The cells inside that `offsets` lead to from `point`, in the order of `offsets`.
    #[inline]
    pub fn neighbours(self, point: Point, offsets: &[Offset]) -> impl Iterator<Item = Point> + '_ {
        offsets.iter().filter_map(move |&offset| self.step(point, offset))
    }

    /// Every cell, in reading order.
    #[inline]
    pub fn points(self) -> impl Iterator<Item = Point> + Clone {
        let rows = if self.columns == 0 { 0 } else { self.rows };
        (0..rows).flat_map(move |row| (0..self.columns).map(move |column| Point::new(row, column)))
    }

    /// [`Size::index_of`] for callers that document a panic.
    #[inline]
    #[track_caller]
    pub(crate) fn index_inside(self, point: Point) -> usize {
        let Some(index) = self.index_of(point) else {
            refuse(point.row, point.column, self.rows, self.columns)
        };
        index
    }

    /// The size with rows and columns exchanged.
    pub(crate) fn transposed(self) -> Self {
        Self { rows: self.columns, columns: self.rows }
    }
}

// Out of line, or every loop that indexes a grid would keep the message's parts in memory.
#[cold]
#[track_caller]
fn refuse(row: usize, column: usize, rows: usize, columns: usize) -> ! {
    panic!("({row}, {column}) is outside a {rows}×{columns} grid")
}

// A `const fn` cannot format a number, so the digits are written by hand.
#[track_caller]
const fn refuse_side(mut side: usize) {
    let mut text = *b"____________________ is too long for a square's side";
    let mut start = 20;
    while side > 0 {
        start -= 1;
        text[start] = b'0' + (side % 10) as u8;
        side /= 10;
    }
    if let Ok(text) = str::from_utf8(text.split_at(start).1) {
        panic!("{}", text);
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}×{}", self.rows, self.columns)
    }
}
