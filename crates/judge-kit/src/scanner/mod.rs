//! Each reading method first tries the one clean form, in a few instructions, and only then looks
//! at the input character by character.

mod lines;
mod numbers;
mod rows;

use std::fmt::{self, Display};

pub use lines::Line;
pub use rows::Row;

use crate::{ErrorKind, InputError, Place, Warning, error::Location, text};

/// Reads numbers, words, lines and grid rows from an input.
///
/// When solving, it reads files as people save them: any line ends, empty lines, indentation,
/// no-break spaces, and tabs, commas or semicolons between numbers. Under
/// [`validate`](crate::validate) the same calls accept only single spaces and `\n`, with each line
/// ending where the parser says it does.
///
/// ```
/// use judge_kit::{Bound, Scanner};
///
/// const SIDE: Bound<usize> = Bound::new("a side", 1, 100);
///
/// let mut input = Scanner::new(b"2, 3\r\n\r\n. # .\r\n# . .");
/// let (rows, columns) = (input.number(&SIDE)?, input.number(&SIDE)?);
/// assert_eq!(input.grid(rows, columns, b".#")?, [b".#.", b"#.."]);
/// # Ok::<(), judge_kit::InputError>(())
/// ```
#[derive(Clone)]
pub struct Scanner<'a> {
    text: &'a [u8],
    offset: usize,
    /// Where the number, word or line read last begins.
    last: usize,
    strict: bool,
    pub(crate) trailing_spaces: bool,
    pub(crate) case: Option<usize>,
    pub(crate) warnings: Vec<Warning>,
}

impl<'a> Scanner<'a> {
    /// A forgiving scanner over UTF-8 `text`. [`read`](crate::read) also takes UTF-16.
    pub fn new(text: &'a [u8]) -> Self {
        Self { strict: false, ..Self::strict(text::without_file_marks(text)) }
    }

    pub(crate) fn strict(text: &'a [u8]) -> Self {
        let (case, warnings) = (None, Vec::new());
        Self { text, offset: 0, last: 0, strict: true, trailing_spaces: false, case, warnings }
    }

    /// Whether only what the statement allows should be accepted.
    #[inline]
    pub fn is_strict(&self) -> bool {
        self.strict
    }

    /// Where the number, word, line or row read last begins.
    #[inline]
    pub fn last(&self) -> Place<'a> {
        Place { text: self.text, offset: self.last }
    }

    /// Where reading goes on.
    #[inline]
    pub fn here(&self) -> Place<'a> {
        Place { text: self.text, offset: self.offset }
    }

    /// Notes that something was assumed at `place`, unless `message` has been given before.
    pub fn warn(&mut self, place: Place<'_>, message: &'static str) {
        if self.warnings.iter().all(|warning| warning.message != message) {
            let location = Location { case: self.case, ..place.locate() };
            self.warnings.push(Warning { location, message });
        }
    }

    /// What has been assumed so far.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// Offers the next `N` bytes to a parser's own fast path, and consumes them if it accepts.
    ///
    /// This holds under [`validate`](crate::validate) too, so `accept` must take only valid text.
    #[inline]
    pub fn take_if<const N: usize, T>(
        &mut self,
        accept: impl FnOnce(&[u8; N]) -> Option<T>,
    ) -> Option<T> {
        let value = accept(self.rest().first_chunk()?)?;
        self.take(N);
        Some(value)
    }

    /// Reads a run of characters up to a space or the end of the line. `name` follows "expected"
    /// in messages.
    ///
    /// # Errors
    /// If the input has ended, or the word is not UTF-8 text.
    pub fn word(&mut self, name: &str) -> Result<&'a str, InputError> {
        let word = self.token(&name, |character| matches!(character, ' ' | '\t'))?;
        let text = str::from_utf8(word).ok().filter(|_| !text::is_binary(word));
        text.ok_or_else(|| self.last().error(ErrorKind::Binary, name, "bytes that are not UTF-8"))
    }

    /// Whether only spaces and separators are left on this line.
    #[inline]
    pub fn at_line_end(&self) -> bool {
        let ends = |rest: &[u8]| rest.first().is_none_or(|&byte| text::is_line_end(byte));
        ends(self.rest()) || ends(&self.rest()[text::span(self.rest(), text::is_separator)..])
    }

    /// Moves to the start of the next line.
    ///
    /// Call it wherever the statement ends a line of numbers or words. It is not needed before a
    /// [`line`](Self::line) or a [`grid`](Self::grid), or at the end of a case. Do not call it after
    /// those two, which end their own lines.
    ///
    /// # Errors
    /// If this line has more on it.
    #[inline]
    pub fn end_line(&mut self) -> Result<(), InputError> {
        if self.rest().first() == Some(&b'\n') {
            self.offset += 1;
            return Ok(());
        }
        self.end_untidy_line()
    }

    fn end_untidy_line(&mut self) -> Result<(), InputError> {
        self.offset += match self.strict {
            false => text::span(self.rest(), text::is_separator),
            true if self.trailing_spaces => self.rest().iter().take_while(|&&b| b == b' ').count(),
            true => 0,
        };
        self.offset += match (self.rest(), self.strict) {
            ([b'\r', b'\n', ..], false) => 2,
            ([b'\r', ..], false) | ([b'\n', ..], _) => 1,
            ([], false) => 0,
            _ => return Err(self.unexpected(&"the end of the line")),
        };
        Ok(())
    }

    /// Ends the line if some of it has been read.
    #[inline]
    pub(crate) fn finish_line(&mut self) -> Result<(), InputError> {
        if self.at_line_start() { Ok(()) } else { self.end_line() }
    }

    /// The place of the next thing that is not empty space, if there is one.
    pub(crate) fn remainder(&self) -> Option<Place<'a>> {
        let next = if self.strict { self.here() } else { self.here().word(0) };
        (next.offset < self.text.len()).then_some(next)
    }

    /// Takes the next line if it has exactly the words of `line`, and says whether it did.
    pub(crate) fn take_words(&mut self, line: &str) -> Result<bool, InputError> {
        let start = self.offset;
        let is_next = |word: &str| {
            self.remainder().is_some() && self.token(&"", text::is_separator) == Ok(word.as_bytes())
        };
        let taken = line.split(' ').all(is_next) && self.at_line_end();
        if taken {
            self.end_line()?
        } else {
            self.offset = start
        }
        Ok(taken)
    }

    /// An error for whatever stands here in place of `expected`.
    pub(crate) fn unexpected(&self, expected: &dyn Display) -> InputError {
        let found = match self.rest() {
            [] => {
                return self.here().error(
                    ErrorKind::UnexpectedEnd,
                    expected,
                    "the end of the input",
                );
            }
            [b'\n', ..] if self.at_line_start() => "an empty line".to_owned(),
            [b'\n', ..] => "the end of the line".to_owned(),
            [b'\r', ..] => "a carriage return".to_owned(),
            [b' ', ..] => "a space".to_owned(),
            rest => text::quote(rest.split(|byte| b" \r\n".contains(byte)).next().unwrap_or(rest)),
        };
        self.here().error(ErrorKind::Format, expected, found)
    }

    /// Skips to the next run of characters without a `gap`, and takes it.
    fn token(
        &mut self,
        expected: &dyn Display,
        gap: fn(char) -> bool,
    ) -> Result<&'a [u8], InputError> {
        let ends = |character: char| gap(character) || matches!(character, '\n' | '\r');
        if !self.strict {
            self.offset += text::span(self.rest(), ends);
        } else if !self.at_line_start() {
            if self.rest().first() != Some(&b' ') {
                return Err(self.unexpected(&format_args!("a space and {expected}")));
            }
            self.offset += 1;
        }
        match text::span(self.rest(), |character| !ends(character)) {
            0 => Err(self.unexpected(expected)),
            length => Ok(self.take(length)),
        }
    }

    #[inline]
    fn at_line_start(&self) -> bool {
        self.text[..self.offset].last().is_none_or(|&byte| text::is_line_end(byte))
    }

    #[inline]
    fn rest(&self) -> &'a [u8] {
        &self.text[self.offset..]
    }

    #[inline]
    fn take(&mut self, length: usize) -> &'a [u8] {
        (self.last, self.offset) = (self.offset, self.offset + length);
        &self.text[self.last..self.offset]
    }
}

impl fmt::Debug for Scanner<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scanner").field("offset", &self.offset).finish_non_exhaustive()
    }
}
