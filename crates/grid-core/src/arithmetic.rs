//! Operators on points and offsets. None of them wraps.

use std::{
    fmt::Debug,
    ops::{Add, AddAssign, Mul, Neg, Sub},
};

use crate::{Offset, Point};

/// Refuses a sum, a product or the like. Its parts are pairs or numbers.
#[cold]
#[track_caller]
pub(crate) fn out_of_range(left: impl Debug, sign: &str, right: impl Debug) -> ! {
    panic!("{left:?} {sign} {right:?} is out of range")
}

/// Takes an [`Offset`] or a [`Direction`](crate::Direction).
///
/// # Panics
/// If a coordinate would be negative. [`Grid::step`](crate::Grid::step) gives `None` instead.
impl<O: Into<Offset>> Add<O> for Point {
    type Output = Self;

    #[track_caller]
    fn add(self, offset: O) -> Self {
        let Offset { rows, columns } = offset.into();
        match (self.row.checked_add_signed(rows), self.column.checked_add_signed(columns)) {
            (Some(row), Some(column)) => Self { row, column },
            _ => off_the_grid((self.row, self.column), (rows, columns)),
        }
    }
}

#[cold]
#[track_caller]
fn off_the_grid(from: (usize, usize), by: (isize, isize)) -> ! {
    panic!("{from:?} + {by:?} is out of range; `step` gives None at a grid's edge")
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
    #[track_caller]
    fn sub(self, from: Self) -> Offset {
        let gap = |to, from| isize::try_from(to as i128 - from as i128);
        match (gap(self.row, from.row), gap(self.column, from.column)) {
            (Ok(rows), Ok(columns)) => Offset { rows, columns },
            _ => out_of_range((self.row, self.column), "-", (from.row, from.column)),
        }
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
    #[track_caller]
    fn add(self, other: Self) -> Self {
        match (self.rows.checked_add(other.rows), self.columns.checked_add(other.columns)) {
            (Some(rows), Some(columns)) => Self { rows, columns },
            _ => out_of_range((self.rows, self.columns), "+", (other.rows, other.columns)),
        }
    }
}

impl Mul<isize> for Offset {
    type Output = Self;

    #[inline]
    #[track_caller]
    fn mul(self, times: isize) -> Self {
        match (self.rows.checked_mul(times), self.columns.checked_mul(times)) {
            (Some(rows), Some(columns)) => Self { rows, columns },
            _ => out_of_range((self.rows, self.columns), "*", times),
        }
    }
}

impl Neg for Offset {
    type Output = Self;

    #[inline]
    #[track_caller]
    fn neg(self) -> Self {
        self * -1
    }
}
