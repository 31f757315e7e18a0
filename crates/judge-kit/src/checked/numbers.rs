//! Numbers in any form, and the values that have no bounds.

use std::fmt::{self, Display};

use super::text;
use crate::{Bound, ErrorKind, Integer, Parsed, Readable, Scanner};

impl<'a> Scanner<'a> {
    /// Reads a real number, written with a decimal point.
    ///
    /// # Errors
    /// If the next word is missing, is not a number, or is outside `bound`.
    pub fn float(&mut self, bound: &Bound<f64>) -> Parsed<f64> {
        let strict = self.is_strict();
        let expected = Described { bound, strict };
        let word = self.number_word(&expected)?;
        let is_plain = |word: &&str| !strict || word.chars().all(|c| "-.0123456789".contains(c));
        let value = str::from_utf8(word).ok().filter(is_plain).and_then(|word| word.parse().ok());
        let kind = match value {
            Some(value) if bound.allows(value, strict) => return Ok(value),
            Some(_) => ErrorKind::OutOfRange,
            None => ErrorKind::NotANumber,
        };
        Err(self.last().error(kind, expected, text::quote(word)))
    }

    pub(crate) fn untidy_number<T: Integer>(&mut self, bound: &Bound<T>) -> Parsed<T> {
        let strict = self.is_strict();
        let expected = Described { bound, strict };
        let wide = self.wide_number(&expected)?;
        match wide.and_then(|wide| T::try_from(wide).ok()) {
            Some(value) if bound.allows(value, strict) => Ok(value),
            value => self.out_of_range(&expected, value.is_none()),
        }
    }

    /// Any integer, or `None` for one beyond 128 bits.
    fn wide_number(&mut self, expected: &dyn Display) -> Parsed<Option<i128>> {
        let word = self.number_word(expected)?;
        let digits = word.strip_prefix(b"-").or(word.strip_prefix(b"+")).unwrap_or(word);
        let error = |kind: ErrorKind| self.last().error(kind, expected, text::quote(word));
        if digits.is_empty() || !digits.iter().all(u8::is_ascii_digit) {
            return Err(error(ErrorKind::NotANumber));
        }
        if self.is_strict() && (word[0] == b'+' || digits[0] == b'0' && word.len() > 1) {
            return Err(
                error(ErrorKind::Format).with_hint("write it without a plus sign or leading zeros")
            );
        }
        Ok(str::from_utf8(word).ok().and_then(|word| word.parse().ok()))
    }

    #[cold]
    fn out_of_range<T>(&self, expected: &dyn Display, overflows: bool) -> Parsed<T> {
        let word = &self.text[self.last..self.offset];
        let error = self.last().error(ErrorKind::OutOfRange, expected, text::quote(word));
        Err(if overflows && word[0] != b'-' { error.with_hint("it is too large") } else { error })
    }

    fn number_word(&mut self, expected: &dyn Display) -> Parsed<&'a [u8]> {
        if self.offset == 0 {
            self.manner().skip_title(self);
        }
        self.token(expected, text::is_separator)
    }

    /// Lets the next word stand on the next line, even under `validate`.
    fn allow_line_break(&mut self) -> &mut Self {
        if self.rest().starts_with(b"\n") && !self.at_line_start() {
            self.offset += 1;
        }
        self
    }
}

macro_rules! readable_integers {
    ($($integer:ty)*) => {$(
        impl Readable for $integer {
            fn read_from(input: &mut Scanner<'_>) -> Parsed<Self> {
                input.allow_line_break().number(&Bound::new("an integer", Self::MIN, Self::MAX))
            }
        }
    )*};
}

readable_integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

impl Readable for f64 {
    fn read_from(input: &mut Scanner<'_>) -> Parsed<Self> {
        input.allow_line_break().float(&Bound::new("a number", Self::NEG_INFINITY, Self::INFINITY))
    }
}

impl Readable for String {
    fn read_from(input: &mut Scanner<'_>) -> Parsed<Self> {
        input.allow_line_break().word("a word").map(str::to_owned)
    }
}

impl Readable for char {
    fn read_from(input: &mut Scanner<'_>) -> Parsed<Self> {
        let expected = "one character";
        let word = input.allow_line_break().word(expected)?;
        let found = || text::quote(word.as_bytes());
        word.parse().map_err(|_| input.last().error(ErrorKind::Format, expected, found()))
    }
}

/// A bound's description, put into words only if an error shows it.
struct Described<'a, T> {
    bound: &'a Bound<T>,
    strict: bool,
}

impl<T: Copy + PartialOrd + Display> Display for Described<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.bound.describe(self.strict))
    }
}
