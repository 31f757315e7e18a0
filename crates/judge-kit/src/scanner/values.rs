//! Whole values in one call: tuples, lists and grids.

use grid_core::Grid;

use super::Scanner;
use crate::Parsed;

/// What [`Scanner::read`] can read: an integer, a real number, a word as a `String`, a word of one
/// `char`, or a tuple or an array of those.
pub trait Readable: Sized {
    /// Reads one.
    ///
    /// # Errors
    /// If the input holds something else.
    fn read_from(input: &mut Scanner<'_>) -> Parsed<Self>;
}

macro_rules! readable_tuples {
    ($($($part:ident)*;)*) => {$(
        impl<$($part: Readable),*> Readable for ($($part,)*) {
            fn read_from(input: &mut Scanner<'_>) -> Parsed<Self> {
                Ok(($($part::read_from(input)?,)*))
            }
        }
    )*};
}

readable_tuples!(A B; A B C; A B C D; A B C D E; A B C D E F;);

impl<T: Readable, const N: usize> Readable for [T; N] {
    fn read_from(input: &mut Scanner<'_>) -> Parsed<Self> {
        input.list(N)?.try_into().map_err(|_| unreachable!())
    }
}

impl Scanner<'_> {
    /// Reads a value of the type wanted. It knows no bounds or lines, so under
    /// [`validate`](crate::validate) a space or a line end may stand before each word.
    ///
    /// ```
    /// let mut input = judge_kit::Scanner::new(b"2 north\n1.5 -2\n");
    /// let (count, name): (usize, String) = input.read()?;
    /// assert_eq!(name, "north");
    /// assert_eq!(input.list::<f64>(count)?, [1.5, -2.0]);
    /// # Ok::<(), judge_kit::InputError>(())
    /// ```
    ///
    /// # Errors
    /// If a word is missing, or is not of its type.
    pub fn read<T: Readable>(&mut self) -> Parsed<T> {
        T::read_from(self)
    }

    /// Reads `count` values.
    ///
    /// # Errors
    /// As [`read`](Self::read). Memory follows what is read, not `count`.
    pub fn list<T: Readable>(&mut self, count: usize) -> Parsed<Vec<T>> {
        let mut values = Vec::new();
        for _ in 0..count {
            values.push(T::read_from(self)?);
        }
        Ok(values)
    }

    /// Reads `rows` lines of `columns` visible ASCII characters.
    ///
    /// # Errors
    /// If a row is missing, too short or too long.
    pub fn letters(&mut self, rows: usize, columns: usize) -> Parsed<Grid<u8>> {
        self.letters_of(rows, columns, &[])
    }
}
