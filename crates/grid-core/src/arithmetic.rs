//! Operators on points and offsets. None of them wraps.

use std::ops::{Add, AddAssign, Mul, Neg, Sub};

use crate::{Offset, Point};

#[inline]
#[track_caller]
fn in_range<T>(coordinate: Option<T>) -> T {
    coordinate.expect("a coordinate is out of range; `step` gives None at a grid's edge")
}

/// Takes an [`Offset`] or a [`Direction`](crate::Direction).
///
/// # Panics
/// If a coordinate would be negative. [`Grid::step`](crate::Grid::step) gives `None` instead.
impl<O: Into<Offset>> Add<O> for Point {
    type Output = Self;

    #[track_caller]
    fn add(self, offset: O) -> Self {
        let offset = offset.into();
        let row = in_range(self.row.checked_add_signed(offset.rows));
        Self::new(row, in_range(self.column.checked_add_signed(offset.columns)))
    }
}

impl<O: Into<Offset>> AddAssign<O> for Point {
    #[track_caller]
    fn add_assign(&mut self, offset: O) {
        *self = *self + offset;
    }
}

/// The step that leads from the right-hand point to the left-hand one.
impl Sub for Point {
    type Output = Offset;

    #[inline]
    fn sub(self, from: Self) -> Offset {
        let gap = |to, from| in_range(isize::try_from(to as i128 - from as i128).ok());
        Offset::new(gap(self.row, from.row), gap(self.column, from.column))
    }
}

impl Sub<Offset> for Point {
    type Output = Self;

    #[inline]
    #[track_caller]
    fn sub(self, offset: Offset) -> Self {
        self + -offset
    }
}

impl Add for Offset {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        let rows = in_range(self.rows.checked_add(other.rows));
        Self::new(rows, in_range(self.columns.checked_add(other.columns)))
    }
}

impl Mul<isize> for Offset {
    type Output = Self;

    #[inline]
    fn mul(self, times: isize) -> Self {
        Self::new(in_range(self.rows.checked_mul(times)), in_range(self.columns.checked_mul(times)))
    }
}

impl Neg for Offset {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        self * -1
    }
}
