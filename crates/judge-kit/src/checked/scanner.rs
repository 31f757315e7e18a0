//! Words, line ends and warnings, in either manner.

use std::fmt::{self, Display};

use super::{Manner, error::Location, forgiving::Forgiving, strict::Strict, text};
use crate::{ErrorKind, InputError, Parsed, Place, Scanner, Warning};

/// How a scanner reads, and what it has had to assume.
#[derive(Clone, Default)]
pub(crate) struct Mode {
    strict: bool,
    pub(super) trailing_spaces: bool,
    pub(super) case: Option<usize>,
    warnings: Vec<Warning>,
}

impl<'a> Scanner<'a> {
    /// A forgiving scanner over UTF-8 `text`. [`read`](crate::read) also takes UTF-16.
    pub fn new(text: &'a [u8]) -> Self {
        Self { text: text::without_file_marks(text), offset: 0, last: 0, mode: Mode::default() }
    }

    pub(super) fn strict(text: &'a [u8]) -> Self {
        Self { text, offset: 0, last: 0, mode: Mode { strict: true, ..Mode::default() } }
    }

    /// Whether only what the statement allows should be accepted.
    #[inline]
    pub fn is_strict(&self) -> bool {
        self.mode.strict
    }

    /// Notes that something was assumed at `place`, unless `message` has been given before.
    pub fn warn(&mut self, place: Place<'_>, message: &'static str) {
        if self.warnings().iter().all(|warning| warning.message != message) {
            let location = Location { case: self.mode.case, ..place.locate() };
            self.mode.warnings.push(Warning { location, message });
        }
    }

    /// What has been assumed so far.
    pub fn warnings(&self) -> &[Warning] {
        &self.mode.warnings
    }

    /// Reads a run of characters up to a space or the end of the line. `name` follows "expected"
    /// in messages.
    ///
    /// # Errors
    /// If the input has ended, or the word is not UTF-8 text.
    pub fn word(&mut self, name: &str) -> Parsed<&'a str> {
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

    pub(crate) fn end_untidy_line(&mut self) -> Parsed<()> {
        self.manner().end_line(self)
    }

    pub(super) fn manner(&self) -> &'static dyn Manner {
        if self.is_strict() { &Strict } else { &Forgiving }
    }

    /// Skips to the next run of characters without a gap, and takes it.
    pub(super) fn token(
        &mut self,
        expected: &dyn Display,
        is_gap: fn(char) -> bool,
    ) -> Parsed<&'a [u8]> {
        self.manner().skip_to_word(self, expected, is_gap)?;
        match text::span(self.rest(), |c| !is_gap(c) && c != '\n' && c != '\r') {
            0 => Err(self.unexpected(expected)),
            length => Ok(self.take(length)),
        }
    }

    /// An error for whatever stands here in place of `expected`.
    pub(super) fn unexpected(&self, expected: &dyn Display) -> InputError {
        let here = self.here();
        let found = match self.rest() {
            [] => return here.error(ErrorKind::UnexpectedEnd, expected, "the end of the input"),
            [b'\n', ..] if self.at_line_start() => "an empty line".to_owned(),
            [b'\n', ..] => "the end of the line".to_owned(),
            [b'\r', ..] => "a carriage return".to_owned(),
            [b' ', ..] => "a space".to_owned(),
            rest => text::quote(rest.split(|byte| b" \r\n".contains(byte)).next().unwrap_or(rest)),
        };
        here.error(ErrorKind::Format, expected, found)
    }
}

impl fmt::Debug for Scanner<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scanner").field("offset", &self.offset).finish_non_exhaustive()
    }
}
