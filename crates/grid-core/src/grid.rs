use std::{
    fmt,
    ops::{Index, IndexMut},
    slice,
    str::FromStr,
    vec,
};

use crate::{GridError, Point, Size};

/// A value for each cell of a rectangle, stored in reading order.
///
/// Indexing checks both axes, so a column past the end never lands in the next row.
///
/// ```
/// use grid_core::{Grid, Point};
///
/// let mut grid: Grid<char> = "ab\ncd".parse()?;
/// grid[Point::new(1, 0)] = '#';
/// assert_eq!(grid.get(Point::new(0, 2)), None);
/// assert_eq!(grid.to_string(), "ab\n#d\n");
/// # Ok::<(), grid_core::GridError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    size: Size,
    cells: Vec<T>,
}

impl<T> Grid<T> {
    /// A grid with `value` in every cell.
    pub fn filled(size: Size, value: T) -> Self
    where
        T: Clone,
    {
        Self { size, cells: vec![value; size.area()] }
    }

    /// A grid with `value(point)` in each cell, called in reading order.
    pub fn from_fn(size: Size, value: impl FnMut(Point) -> T) -> Self {
        let mut cells = Vec::with_capacity(size.area());
        cells.extend(size.points().map(value));
        Self { size, cells }
    }

    /// A grid of `cells`, given in reading order.
    ///
    /// # Errors
    /// [`GridError::CellCount`] unless they fill `size` exactly.
    pub fn from_vec(size: Size, cells: Vec<T>) -> Result<Self, GridError> {
        if cells.len() != size.area() {
            return Err(GridError::CellCount { expected: size.area(), found: cells.len() });
        }
        Ok(Self { size, cells })
    }

    /// A grid of `rows`, from the top.
    ///
    /// # Errors
    /// [`GridError::RaggedRow`] if their lengths differ, or [`GridError::TooLarge`].
    pub fn from_rows(
        rows: impl IntoIterator<Item = impl IntoIterator<Item = T>>,
    ) -> Result<Self, GridError> {
        let (mut cells, mut size) = (Vec::new(), Size::default());
        for (row, values) in rows.into_iter().enumerate() {
            cells.extend(values);
            let found = cells.len() - size.area();
            if row > 0 && found != size.columns() {
                return Err(GridError::RaggedRow { row, expected: size.columns(), found });
            }
            size = Size::new(row + 1, found)?;
        }
        Ok(Self { size, cells })
    }

    /// The rows and columns.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The value at `point`, or `None` outside.
    pub fn get(&self, point: Point) -> Option<&T> {
        self.cells.get(self.size.index_of(point)?)
    }

    /// The value at `point`, or `None` outside.
    pub fn get_mut(&mut self, point: Point) -> Option<&mut T> {
        self.cells.get_mut(self.size.index_of(point)?)
    }

    /// The values in reading order.
    pub fn iter(&self) -> slice::Iter<'_, T> {
        self.cells.iter()
    }

    /// The values in reading order.
    pub fn iter_mut(&mut self) -> slice::IterMut<'_, T> {
        self.cells.iter_mut()
    }

    /// Each point with its value, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = (Point, &T)> {
        self.size.points().zip(&self.cells)
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl DoubleEndedIterator<Item = &[T]> + ExactSizeIterator {
        let columns = self.size.columns();
        (0..self.size.rows()).map(move |row| &self.cells[row * columns..][..columns])
    }

    /// The first point in reading order whose value is `wanted`.
    pub fn position(&self, wanted: impl FnMut(&T) -> bool) -> Option<Point> {
        self.size.point_at(self.cells.iter().position(wanted)?)
    }

    /// A grid of the same size with `change` applied to each value.
    pub fn map<U>(&self, change: impl FnMut(&T) -> U) -> Grid<U> {
        Grid { size: self.size, cells: self.cells.iter().map(change).collect() }
    }
}

impl<T> Default for Grid<T> {
    fn default() -> Self {
        Self { size: Size::default(), cells: Vec::new() }
    }
}

impl<T> Index<Point> for Grid<T> {
    type Output = T;

    /// # Panics
    /// If `point` is outside on either axis.
    #[track_caller]
    fn index(&self, point: Point) -> &T {
        &self.cells[self.size.index_inside(point)]
    }
}

impl<T> IndexMut<Point> for Grid<T> {
    #[track_caller]
    fn index_mut(&mut self, point: Point) -> &mut T {
        &mut self.cells[self.size.index_inside(point)]
    }
}

impl<T> IntoIterator for Grid<T> {
    type Item = T;
    type IntoIter = vec::IntoIter<T>;

    fn into_iter(self) -> Self::IntoIter {
        self.cells.into_iter()
    }
}

impl<'a, T> IntoIterator for &'a Grid<T> {
    type Item = &'a T;
    type IntoIter = slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<'a, T> IntoIterator for &'a mut Grid<T> {
    type Item = &'a mut T;
    type IntoIter = slice::IterMut<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter_mut()
    }
}

/// Reads a row from each line and a cell from each character.
impl FromStr for Grid<char> {
    type Err = GridError;

    fn from_str(text: &str) -> Result<Self, GridError> {
        Self::from_rows(text.lines().map(str::chars))
    }
}

/// Writes a line for each row. A width, as in `{:3}`, applies to each cell.
impl<T: fmt::Display> fmt::Display for Grid<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rows().try_for_each(|row| {
            row.iter().try_for_each(|cell| cell.fmt(f))?;
            writeln!(f)
        })
    }
}
