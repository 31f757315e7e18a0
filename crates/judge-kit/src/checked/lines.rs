use std::fmt::Display;

use super::text;
use crate::{Parsed, Place, Scanner};

/// A line as it stands in the input, spaces and all, without its line end.
#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    bytes: &'a [u8],
    start: Place<'a>,
    strict: bool,
}

impl<'a> Line<'a> {
    /// The line's bytes.
    pub fn bytes(&self) -> &'a [u8] {
        self.bytes
    }

    /// Each character after its place. Unless strict, a no-break space reads as a space. A byte that
    /// is not UTF-8 reads as U+FFFD.
    pub fn characters(&self) -> impl Iterator<Item = (Place<'a>, char)> + use<'a> {
        let Self { bytes, start, strict } = *self;
        text::characters(bytes).map(move |(offset, character)| {
            let no_break = character == ' ' && bytes[offset] != b' ';
            (start.after(offset), if strict && no_break { '\u{a0}' } else { character })
        })
    }

    /// The place just past the last character.
    pub fn end(&self) -> Place<'a> {
        self.start.after(self.bytes.len())
    }
}

impl<'a> Scanner<'a> {
    /// Reads the next line. Unless strict, lines with nothing but spaces or separators are skipped.
    /// `name` follows "expected" in messages.
    ///
    /// # Errors
    /// If the line before has more on it, or no line is left.
    pub fn line(&mut self, name: impl Display) -> Parsed<Line<'a>> {
        self.line_after(&name, &text::is_separator)
    }

    /// Reads the next line that has more than filler.
    pub(super) fn line_after(
        &mut self,
        name: &dyn Display,
        is_filler: &dyn Fn(char) -> bool,
    ) -> Parsed<Line<'a>> {
        self.finish_line()?;
        self.manner().skip_to_line(self, is_filler);
        let length = self.rest().iter().take_while(|&&byte| !text::is_line_end(byte)).count();
        if length == 0 {
            return Err(self.unexpected(name));
        }
        let line = Line { start: self.here(), bytes: self.take(length), strict: self.is_strict() };
        self.end_line()?;
        Ok(line)
    }
}
