//! Answers as judges want them written.

use std::fmt::Write;

use grid_core::Grid;

/// The words and decimals that a [`Solution`](crate::Solution) prints with.
#[derive(Debug)]
pub struct Style {
    pub(crate) decimals: usize,
    pub(crate) yes: &'static str,
    pub(crate) no: &'static str,
    pub(crate) none: &'static str,
}

impl Style {
    pub(crate) const USUAL: Self = Self { decimals: 10, yes: "YES", no: "NO", none: "-1" };
}

/// What a [`Solution`](crate::Solution) can give as its answer.
///
/// | Value | Prints as |
/// |---|---|
/// | an integer, a `char`, a string | itself |
/// | `f64` | ten [decimals](crate::Solution::decimals) |
/// | `bool` | [`YES` or `NO`](crate::Solution::yes_no) |
/// | `Option` | its value, or [`-1`](crate::Solution::none) |
/// | `Vec` | numbers on one line, `char`s as one word, and anything else an item a line |
/// | a tuple | its parts on one line, or each on its own if one is a list or a grid |
/// | `Grid` | a row a line; cells of `u8` are letters |
pub trait Print {
    /// What stands between two of these in a list.
    #[doc(hidden)]
    const GAP: &'static str = "\n";

    /// Whether it takes lines of its own in a tuple.
    #[doc(hidden)]
    const IS_LIST: bool = false;

    /// Appends the value, with no line end after it.
    fn print(&self, style: &Style, output: &mut String);

    /// Appends a row of a grid.
    #[doc(hidden)]
    fn print_row(row: &[Self], style: &Style, output: &mut String)
    where
        Self: Sized,
    {
        print_list(row, if Self::GAP.is_empty() { "" } else { " " }, style, output);
    }
}

/// `value` as a solution would print it. A generator writes its lists and grids with this.
///
/// ```
/// assert_eq!(judge_kit::printed(&(2, vec![(1, 5), (2, -5)])), "2\n1 5\n2 -5");
/// ```
pub fn printed(value: &impl Print) -> String {
    let mut output = String::new();
    value.print(&Style::USUAL, &mut output);
    output
}

fn print_list<T: Print>(items: &[T], gap: &str, style: &Style, output: &mut String) {
    for (index, item) in items.iter().enumerate() {
        *output += if index > 0 { gap } else { "" };
        item.print(style, output);
    }
}

macro_rules! displayed {
    ($gap:literal: $($value:ty),*) => {$(
        impl Print for $value {
            const GAP: &'static str = $gap;

            fn print(&self, _: &Style, output: &mut String) {
                let _ = write!(output, "{self}");
            }
        }
    )*};
}

displayed!(" ": u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);
displayed!("": char);
displayed!("\n": String, &str);

impl Print for u8 {
    const GAP: &'static str = " ";

    fn print(&self, style: &Style, output: &mut String) {
        u16::from(*self).print(style, output);
    }

    fn print_row(row: &[Self], _: &Style, output: &mut String) {
        output.extend(row.iter().map(|&letter| char::from(letter)));
    }
}

impl Print for f64 {
    const GAP: &'static str = " ";

    fn print(&self, style: &Style, output: &mut String) {
        // Adding zero turns -0, which an empty sum is, into 0.
        let _ = write!(output, "{:.*}", style.decimals, self + 0.0);
    }
}

impl Print for bool {
    fn print(&self, style: &Style, output: &mut String) {
        *output += if *self { style.yes } else { style.no };
    }
}

impl<T: Print> Print for Option<T> {
    const GAP: &'static str = T::GAP;

    fn print(&self, style: &Style, output: &mut String) {
        match self {
            Some(value) => value.print(style, output),
            None => *output += style.none,
        }
    }
}

impl<T: Print> Print for Vec<T> {
    const IS_LIST: bool = true;

    fn print(&self, style: &Style, output: &mut String) {
        print_list(self, T::GAP, style, output);
    }
}

impl<T: Print> Print for Grid<T> {
    const IS_LIST: bool = true;

    fn print(&self, style: &Style, output: &mut String) {
        for (index, row) in self.rows().enumerate() {
            *output += if index > 0 { "\n" } else { "" };
            T::print_row(row, style, output);
        }
    }
}

macro_rules! printed_tuples {
    ($($($part:ident $index:tt)*;)*) => {$(
        impl<A: Print, $($part: Print),*> Print for (A, $($part),*) {
            fn print(&self, style: &Style, output: &mut String) {
                let gap = if A::IS_LIST $(|| $part::IS_LIST)* { "\n" } else { " " };
                self.0.print(style, output);
                $(
                    *output += gap;
                    self.$index.print(style, output);
                )*
            }
        }
    )*};
}

printed_tuples!(B 1; B 1 C 2; B 1 C 2 D 3;);
