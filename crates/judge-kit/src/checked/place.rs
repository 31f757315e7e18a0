use std::fmt::{self, Display};

use super::{
    error::{Details, Location},
    text,
};
use crate::{ErrorKind, InputError, wording::escape};

/// How much of a line an error shows on each side of its place, in characters.
const CONTEXT: usize = 32;

/// A position in the input, from which errors are made.
///
/// It is only an offset. Lines and columns are counted when an error needs them, so reading good
/// input pays nothing for them.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub(crate) text: &'a [u8],
    pub(crate) offset: usize,
}

impl<'a> Place<'a> {
    /// An error here that reads "expected `expected`, found `found`".
    ///
    /// It takes time in proportion to the offset, so make one only to return it.
    #[cold]
    pub fn error(self, kind: ErrorKind, expected: impl Display, found: impl Display) -> InputError {
        self.error_of(kind, &expected, &found)
    }

    /// Not generic, so that it is compiled once and not with each solver.
    fn error_of(self, kind: ErrorKind, expected: &dyn Display, found: &dyn Display) -> InputError {
        let (before, after) = self.text.split_at(self.offset);
        let left = before.rsplit(|&byte| text::is_line_end(byte)).next().unwrap_or_default();
        let right = after.split(|&byte| text::is_line_end(byte)).next().unwrap_or_default();
        let head = text::characters(left).count().saturating_sub(CONTEXT);
        let head = text::characters(left).nth(head).map_or(0, |start| start.0);
        let tail = text::characters(right).nth(CONTEXT).map_or(right.len(), |end| end.0);
        let dots = |cut: bool| if cut { "..." } else { "" };
        let lead = format!("{}{}", dots(head > 0), escape(&left[head..]));
        let mut details = Details {
            kind,
            location: self.locate(),
            expected: expected.to_string(),
            found: found.to_string(),
            hint: None,
            excerpt: format!("{lead}{}{}", escape(&right[..tail]), dots(tail < right.len())),
            caret: lead.chars().count(),
        };
        // Binary data has line ends at random, so after a doubtful line this looks further.
        let nearby = if right.is_ascii() { right } else { after };
        if text::is_binary(&nearby[..nearby.len().min(2 * CONTEXT)]) {
            details.kind = ErrorKind::Binary;
            details.found = "binary data".to_owned();
            details.hint = Some("save the file as text, in UTF-8".to_owned());
        }
        InputError(Box::new(details))
    }

    /// An error here for a case that a checked constructor refused for this `reason`.
    pub fn refuse(self, reason: impl Display) -> InputError {
        self.error(ErrorKind::Rule, "a valid case", format_args!("that {reason}"))
    }

    /// The place of the word or number that is `index` words on from here.
    #[must_use]
    pub fn word(mut self, index: usize) -> Self {
        let is_gap = |character: char| text::is_separator(character) || character.is_whitespace();
        self.offset += text::span(&self.text[self.offset..], is_gap);
        for _ in 0..index {
            self.offset += text::span(&self.text[self.offset..], |character| !is_gap(character));
            self.offset += text::span(&self.text[self.offset..], is_gap);
        }
        self
    }

    /// How many words or numbers each line has from here on, leaving out empty lines.
    ///
    /// Numbers are read across line ends, so one too few shows only further down. This lets a parser
    /// find the line to blame.
    pub fn words_by_line(self) -> impl Iterator<Item = usize> + use<'a> {
        let words = |line: &[u8]| {
            let mut count = 0;
            let mut in_gap = true;
            for (_, character) in text::characters(line) {
                let is_gap = text::is_separator(character);
                count += usize::from(in_gap && !is_gap);
                in_gap = is_gap;
            }
            count
        };
        let lines = self.text[self.offset..].split(|&byte| text::is_line_end(byte));
        lines.map(words).filter(|&count| count > 0)
    }

    pub(crate) fn after(self, bytes: usize) -> Self {
        Self { offset: self.offset + bytes, ..self }
    }

    pub(crate) fn locate(self) -> Location {
        let before = &self.text[..self.offset];
        let line_ends = before.iter().filter(|&&byte| text::is_line_end(byte)).count();
        let doubled = before.windows(2).filter(|pair| pair == b"\r\n").count();
        let start =
            before.iter().rposition(|&byte| text::is_line_end(byte)).map_or(0, |end| end + 1);
        let column = text::characters(&before[start..]).count() + 1;
        Location { line: line_ends - doubled + 1, column, case: None }
    }
}

impl fmt::Debug for Place<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Place").field("offset", &self.offset).finish_non_exhaustive()
    }
}
