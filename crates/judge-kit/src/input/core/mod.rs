//! The one core of all reading.
//!
//! Each call reads what a judge writes, with any spacing and line ends. What it cannot read it
//! hands to a `fallback_` method of the layer that was compiled in.

mod blocks;
mod grids;
mod integers;
mod lines;
pub(super) mod numbers;
mod one_based;
mod rows;
pub(super) mod sections;
mod values;
mod words;
mod wrappers;

use std::fmt;

pub(super) use self::rows::{is_filler, is_symbol};
pub use self::{
    lines::Line,
    one_based::OneBased,
    rows::Row,
    values::Readable,
    wrappers::{Bytes, Chars, Directions, Text, Usize1},
};
use crate::{Parsed, Place, input::text};

/// Reads numbers, words, lines and grids from an input.
///
/// When solving, it reads files as people save them: any line ends, empty lines, indentation,
/// no-break spaces, and tabs, commas or semicolons between numbers. Under
/// [`validate`](crate::validate) the same calls accept only single spaces and `\n`. In a slim bundle
/// they take any spacing, and repair nothing.
///
/// ```
/// use judge_kit::{Bound, Scanner};
///
/// const SIDE: Bound<usize> = Bound::new("a side", 1, 100);
///
/// let mut input = Scanner::new(b"2, 3\r\n\r\n. # .\r\n# . .");
/// let rows = input.number(&SIDE)?;
/// let columns = input.number(&SIDE)?;
/// assert_eq!(input.letters_of(rows, columns, b".#")?.to_text(), ".#.\n#..\n");
/// # Ok::<(), judge_kit::InputError>(())
/// ```
#[derive(Clone)]
pub struct Scanner<'a> {
    pub(crate) text: &'a [u8],
    pub(crate) offset: usize,
    /// Where the number, word or line read last begins.
    pub(crate) last: usize,
    /// Where the current case, or item of a list, begins.
    pub(super) item_start: usize,
    #[cfg(not(slim))]
    pub(crate) mode: crate::input::errors::Mode,
}

impl<'a> Scanner<'a> {
    /// A forgiving scanner over UTF-8 `text`. [`read`](crate::read) also takes UTF-16.
    pub fn new(text: &'a [u8]) -> Self {
        Self {
            text: text::without_file_marks(text),
            offset: 0,
            last: 0,
            item_start: 0,
            #[cfg(not(slim))]
            mode: Default::default(),
        }
    }

    /// Where the number, word, line or row read last begins.
    #[inline]
    pub fn last(&self) -> Place<'a> {
        Place { text: self.text, offset: self.last }
    }

    /// The current position.
    #[inline]
    pub fn here(&self) -> Place<'a> {
        Place { text: self.text, offset: self.offset }
    }

    /// Runs `rule` only under [`validate`](crate::validate). Use it for a guarantee in the statement
    /// that the solver does not rely on.
    ///
    /// # Errors
    /// The rule's.
    #[inline]
    pub fn when_validating(&self, rule: impl FnOnce() -> Parsed<()>) -> Parsed<()> {
        if self.is_strict() { rule() } else { Ok(()) }
    }

    /// Passes the next `N` bytes to `accept`, a parser's own fast path, and consumes them on `Some`.
    ///
    /// This holds under [`validate`](crate::validate) too, so `accept` must take only valid text.
    #[inline]
    pub fn take_if<const N: usize, T>(
        &mut self,
        accept: impl FnOnce(&[u8; N]) -> Option<T>,
    ) -> Option<T> {
        let value = accept(self.rest().get(..N)?.try_into().ok()?)?;
        self.take(N);
        Some(value)
    }

    /// Moves to the start of the next line.
    ///
    /// Call it wherever the statement ends a line of bounded numbers or words. It is not needed
    /// before a line, a grid or a table, or at the end of a case. Do not call it after those three,
    /// which end their own lines.
    ///
    /// # Errors
    /// If this line has more on it.
    #[inline]
    pub fn end_line(&mut self) -> Parsed<()> {
        if self.rest().first() == Some(&b'\n') {
            self.offset += 1;
            return Ok(());
        }
        self.end_other_line()
    }

    fn end_other_line(&mut self) -> Parsed<()> {
        if !self.is_strict() {
            while matches!(self.rest(), [b' ' | b'\t' | b'\x0c', ..]) {
                self.offset += 1;
            }
            if text::ends_line(self.rest()) {
                self.offset += match self.rest() {
                    [b'\r', b'\n', ..] => 2,
                    rest => rest.len().min(1),
                };
                return Ok(());
            }
        }
        self.fallback_line_end()
    }

    /// Ends the line if some of it has been read.
    #[inline]
    pub(super) fn finish_line(&mut self) -> Parsed<()> {
        if self.at_line_start() { Ok(()) } else { self.end_line() }
    }

    #[inline]
    pub(super) fn at_line_start(&self) -> bool {
        matches!(self.text[..self.offset], [] | [.., b'\n' | b'\r'])
    }

    /// Where the next word starts.
    #[inline]
    pub(super) fn word_start(&self) -> usize {
        let mut start = self.offset;
        while self.text.get(start).is_some_and(u8::is_ascii_whitespace) {
            start += 1;
        }
        start
    }

    /// Moves past these bytes if they are a whole word, and says whether it did. Under `validate` it
    /// never does, so that the fallback checks every word.
    #[inline]
    pub(super) fn take_word(&mut self, start: usize, end: usize) -> bool {
        if self.is_strict() || !self.text.get(end).unwrap_or(&b' ').is_ascii_whitespace() {
            return false;
        }
        (self.last, self.offset) = (start, end);
        true
    }

    #[inline]
    pub(crate) fn rest(&self) -> &'a [u8] {
        &self.text[self.offset..]
    }

    #[inline]
    pub(super) fn take(&mut self, length: usize) -> &'a [u8] {
        self.last = self.offset;
        self.offset += length;
        &self.text[self.last..self.offset]
    }
}

impl fmt::Debug for Scanner<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scanner").field("offset", &self.offset).finish_non_exhaustive()
    }
}
