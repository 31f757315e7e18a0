//! New grids with the same values in other places. Each takes O(cells) time.

use crate::{Grid, Rect, Size};

impl<T: Clone> Grid<T> {
    /// The grid with its rows as columns.
    #[must_use]
    pub fn transpose(&self) -> Self {
        Self::from_fn(self.size.transposed(), |point| self[(point.column, point.row)].clone())
    }

    /// The grid after a quarter turn clockwise.
    ///
    /// ```
    /// # use grid_core::prelude::*;
    /// let tile: Grid<u8> = "abc\ndef".parse()?;
    /// assert_eq!(tile.rotate_right().to_text(), "da\neb\nfc\n");
    /// # Ok::<(), GridError>(())
    /// ```
    #[must_use]
    pub fn rotate_right(&self) -> Self {
        self.transpose().mirrored()
    }

    /// The grid after a quarter turn anticlockwise.
    #[must_use]
    pub fn rotate_left(&self) -> Self {
        self.flip_left_right().transpose()
    }

    /// The grid with each row reversed.
    #[must_use]
    pub fn flip_left_right(&self) -> Self {
        self.clone().mirrored()
    }

    /// The grid with its rows in reverse order.
    #[must_use]
    pub fn flip_up_down(&self) -> Self {
        Self { size: self.size, cells: self.rows().rev().flatten().cloned().collect() }
    }

    /// A copy of the cells in `rect`.
    ///
    /// # Panics
    /// If `rect` reaches outside.
    #[must_use]
    #[track_caller]
    pub fn sub_grid(&self, rect: Rect) -> Self {
        let size = rect.size_inside(self.size);
        let rows = rect.rows().map(|row| &self.row(row)[rect.columns()]);
        Self { size, cells: rows.flatten().cloned().collect() }
    }

    /// The grid inside a border of `value` that is `width` cells wide.
    ///
    /// # Panics
    /// If that has more than [`Size::MAX_CELLS`].
    #[must_use]
    #[track_caller]
    pub fn padded(&self, width: usize, value: T) -> Self {
        let widen = |side: usize| side.saturating_add(width.saturating_mul(2));
        let Ok(size) = Size::new(widen(self.size.rows()), widen(self.size.columns())) else {
            panic!("a border of {width} is too wide for a {} grid", self.size)
        };
        let mut padded = Self::filled(size, value);
        for (row, cells) in self.rows().enumerate() {
            padded.row_mut(row + width)[width..][..cells.len()].clone_from_slice(cells);
        }
        padded
    }

    fn mirrored(mut self) -> Self {
        for row in 0..self.size.rows() {
            self.row_mut(row).reverse();
        }
        self
    }
}
