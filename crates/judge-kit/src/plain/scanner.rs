use std::{fmt::Display, str::FromStr};

use crate::{Bound, Integer, Parsed, Place, Readable, Row, Scanner, scanner::is_symbol};

impl<'a> Scanner<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self { text, offset: 0, last: 0 }
    }

    pub fn is_strict(&self) -> bool {
        false
    }

    pub fn warn(&mut self, _: Place<'_>, _: &str) {}

    pub fn word(&mut self, name: &str) -> Parsed<&'a str> {
        let word = std::str::from_utf8(self.token()).ok().filter(|word| !word.is_empty());
        word.ok_or_else(|| self.last().refuse(format_args!("expected {name}")))
    }

    pub fn float(&mut self, _: &Bound<f64>) -> Parsed<f64> {
        self.parsed()
    }

    pub fn at_line_end(&self) -> bool {
        self.rest().iter().take_while(|&&byte| byte != b'\n').all(u8::is_ascii_whitespace)
    }

    pub fn line(&mut self, name: impl Display) -> Parsed<Line<'a>> {
        self.finish_line()?;
        while self.at_line_end() {
            if self.rest().is_empty() {
                return Err(self.here().refuse(format_args!("expected {name}")));
            }
            self.offset += self.span(|byte| byte != b'\n');
            self.end_line()?;
        }
        let bytes = self.take(self.span(|byte| byte != b'\n' && byte != b'\r'));
        let line = Line { bytes, start: self.last() };
        self.end_line()?;
        Ok(line)
    }

    /// The number of cases, with its line end, so that a case starts where it does in a judge's file.
    pub(super) fn count(&mut self) -> Parsed<usize> {
        let count = self.parsed()?;
        self.end_untidy_line().map(|()| count)
    }

    pub(crate) fn end_untidy_line(&mut self) -> Parsed<()> {
        self.offset += self.span(|byte| b" \t\r".contains(&byte));
        self.offset += usize::from(self.rest().starts_with(b"\n"));
        Ok(())
    }

    pub(crate) fn untidy_number<T: Integer>(&mut self, bound: &Bound<T>) -> Parsed<T> {
        let value = T::try_from(self.parsed::<i128>()?).ok();
        let allowed = value.filter(|&value| bound.allows(value, false));
        allowed.ok_or_else(|| self.last().refuse("a number is out of range"))
    }

    pub(crate) fn untidy_row(
        &mut self,
        _: usize,
        _: usize,
        columns: usize,
        symbols: &'a [u8],
    ) -> Parsed<Row<'a>> {
        let start = self.here();
        let mut cells = Vec::new();
        while cells.len() < columns {
            match self.rest().first() {
                Some(&cell) if is_symbol(cell, symbols) => cells.push(cell),
                Some(gap) if gap.is_ascii_whitespace() => {}
                _ => return Err(self.here().refuse("expected a cell")),
            }
            self.offset += 1;
        }
        self.end_line()?;
        Ok(Row { cells: cells.into(), start, symbols })
    }

    /// The next word, which is empty at the end of the input.
    pub(super) fn token(&mut self) -> &'a [u8] {
        self.offset += self.span(|byte| byte <= b' ');
        self.take(self.span(|byte| byte > b' '))
    }

    fn parsed<T: FromStr>(&mut self) -> Parsed<T> {
        let value = std::str::from_utf8(self.token()).ok().filter(|word| !word.is_empty());
        value
            .and_then(|word| word.parse().ok())
            .ok_or_else(|| self.last().refuse("expected a value"))
    }

    pub(super) fn span(&self, wanted: impl Fn(u8) -> bool) -> usize {
        self.rest().iter().take_while(|&&byte| wanted(byte)).count()
    }
}

macro_rules! readable {
    ($($value:ty)*) => {$(
        impl Readable for $value {
            fn read_from(input: &mut Scanner<'_>) -> Parsed<Self> {
                input.parsed()
            }
        }
    )*};
}

readable!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize f64 char String);

impl<'a> Row<'a> {
    pub fn place(&self, _: usize) -> Place<'a> {
        self.start
    }
}

#[derive(Clone, Copy)]
pub struct Line<'a> {
    bytes: &'a [u8],
    start: Place<'a>,
}

impl<'a> Line<'a> {
    pub fn bytes(&self) -> &'a [u8] {
        self.bytes
    }

    pub fn characters(self) -> impl Iterator<Item = (Place<'a>, char)> {
        let text = std::str::from_utf8(self.bytes).unwrap_or("\u{fffd}");
        text.chars().map(move |character| (self.start, character))
    }

    pub fn end(&self) -> Place<'a> {
        self.start
    }
}
