use std::fmt::{self, Display};

use crate::{
    ErrorKind, InputError,
    error::{Details, Location},
    text,
};

/// How much of a line an error shows on each side of its place, in bytes.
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

impl Place<'_> {
    /// An error here that reads "expected `expected`, found `found`".
    ///
    /// It takes time in proportion to the offset, so make one only to return it.
    #[cold]
    pub fn error(self, kind: ErrorKind, expected: impl Display, found: impl Display) -> InputError {
        let (before, after) = self.text.split_at(self.offset);
        let left = before.rsplit(|&byte| text::is_line_end(byte)).next().unwrap_or_default();
        let right = after.split(|&byte| text::is_line_end(byte)).next().unwrap_or_default();
        let head = left.len().saturating_sub(CONTEXT);
        let tail = text::characters(right).nth(CONTEXT).map_or(right.len(), |end| end.0);
        let dots = |cut: bool| if cut { "..." } else { "" };
        let lead = format!("{}{}", dots(head > 0), text::escape(&left[head..]));
        let mut details = Details {
            kind,
            location: self.locate(),
            expected: expected.to_string(),
            found: found.to_string(),
            hint: None,
            excerpt: format!("{lead}{}{}", text::escape(&right[..tail]), dots(tail < right.len())),
            caret: lead.chars().count(),
        };
        // Binary data has line ends at random, so this looks past the next one.
        if text::is_binary(&after[..after.len().min(2 * CONTEXT)]) {
            (details.kind, details.found) = (ErrorKind::Binary, "binary data".to_owned());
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

    /// An error for the next line with anything on it, if that does not have `count` numbers.
    ///
    /// Numbers are read across line ends, so one too few shows only further down. When reading
    /// fails, this finds the cause. `name` says what the numbers are, as in "moves".
    pub fn miscount(self, count: usize, name: impl Display) -> Option<InputError> {
        let first = self.word(0);
        let line = first.text[first.offset..].split(|&byte| text::is_line_end(byte)).next()?;
        let line: String = text::characters(line).map(|(_, character)| character).collect();
        let found = line.split(text::is_separator).filter(|word| !word.is_empty()).count();
        (found != count && found > 0).then(|| {
            first.error(
                ErrorKind::RowLength,
                format!("{count} {name}"),
                format!("{found} on this line"),
            )
        })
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
