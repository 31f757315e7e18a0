//! Takes over where the core cannot read. Numbers and rows have files of their own.

use std::fmt::Display;

use super::Rules;
use crate::{
    ErrorKind, InputError, Parsed, Place, Scanner, Warning,
    input::{
        errors::{
            Mode,
            wording::{is_binary, quote},
        },
        forgiving::{Forgiving, separators},
        strict::Strict,
        text,
    },
};

impl<'a> Scanner<'a> {
    pub(super) fn strict(text: &'a [u8]) -> Self {
        Self {
            text,
            mode: Mode { strict: true, no_repairs: true, ..Mode::default() },
            ..Self::new(b"")
        }
    }

    /// A scanner for what a program has written: any spacing, but no title and no separators.
    pub(crate) fn without_repairs(text: &'a [u8]) -> Self {
        Self { text, mode: Mode { no_repairs: true, ..Mode::default() }, ..Self::new(b"") }
    }

    /// Whether only what the statement allows should be accepted.
    #[inline]
    pub fn is_strict(&self) -> bool {
        self.mode.strict
    }

    /// Notes that something was assumed at `place`, unless `message` has been given before.
    pub fn warn(&mut self, place: Place<'_>, message: &'static str) {
        if self.mode.warnings.iter().all(|warning| warning.message != message) {
            let mut location = place.locate();
            location.case = self.mode.case;
            self.mode.warnings.push(Warning { location, message });
        }
    }

    /// What has been assumed so far.
    pub fn warnings(&self) -> &[Warning] {
        &self.mode.warnings
    }

    /// Lets the next word stand on the next line, even under `validate`.
    #[inline]
    pub(crate) fn allow_line_break(&mut self) {
        if self.is_strict() && self.rest().starts_with(b"\n") && !self.at_line_start() {
            self.offset += 1;
        }
    }

    pub(crate) fn fallback_word(&mut self, name: &str) -> Parsed<&'a str> {
        let word = self.token(&name, text::is_blank)?;
        let text = std::str::from_utf8(word).ok().filter(|_| !is_binary(word));
        text.ok_or_else(|| self.last().error(ErrorKind::Binary, name, "bytes that are not UTF-8"))
    }

    pub(crate) fn fallback_line_end(&mut self) -> Parsed<()> {
        self.rules().end_line(self)
    }

    /// Refuses a row of a table with no stated size if its values could be in the wrong columns.
    pub(crate) fn check_table_row(first_row: Place<'_>, row: Place<'_>) -> Parsed<()> {
        separators::check_table_row(first_row, row)
    }

    /// Refuses to start an item inside what may be one number, where no count says how many follow.
    #[inline]
    pub(crate) fn check_item_start(&mut self) -> Parsed<()> {
        if matches!(self.rest(), [b',' | 0xc2, ..]) && !self.mode.has_plain_separators {
            self.mode.has_plain_separators = separators::check_thousands(self.here())?;
        }
        Ok(())
    }

    pub(super) fn rules(&self) -> &'static dyn Rules {
        if self.is_strict() { &Strict } else { &Forgiving }
    }

    /// Skips to the next run of characters without a gap, and takes it.
    pub(super) fn token(
        &mut self,
        expected: &dyn Display,
        is_gap: fn(char) -> bool,
    ) -> Parsed<&'a [u8]> {
        self.rules().skip_to_word(self, expected, is_gap)?;
        match text::span(self.rest(), |c| !is_gap(c) && c != '\n' && c != '\r') {
            0 => Err(self.unexpected(expected)),
            length => Ok(self.take(length)),
        }
    }

    /// An error for whatever stands here in place of `expected`.
    pub(crate) fn unexpected(&self, expected: &dyn Display) -> InputError {
        let here = self.here();
        let found = match self.rest() {
            [] => return here.error(ErrorKind::UnexpectedEnd, expected, "the end of the input"),
            [b'\n', ..] if self.at_line_start() => "an empty line".to_owned(),
            [b'\n', ..] => "the end of the line".to_owned(),
            [b'\r', ..] => "a carriage return".to_owned(),
            [b' ', ..] => "a space".to_owned(),
            rest => quote(rest.split(|byte| b" \r\n".contains(byte)).next().unwrap_or(rest)),
        };
        here.error(ErrorKind::Format, expected, found)
    }
}
