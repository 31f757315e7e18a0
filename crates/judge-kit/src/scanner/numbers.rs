use std::fmt::{self, Display};

use super::Scanner;
use crate::{Bound, ErrorKind, InputError, Integer, text};

/// How many lines of title may stand above the first number.
const TITLE_LINES: usize = 8;

impl<'a> Scanner<'a> {
    /// Reads an integer. A title above an input's first number is skipped, with a warning.
    ///
    /// # Errors
    /// If the next word is missing, is not an integer, or is outside `bound`.
    #[inline]
    pub fn number<T: Integer>(&mut self, bound: &Bound<T>) -> Result<T, InputError> {
        match self.clean_number(bound) {
            Some(value) => Ok(value),
            None => self.untidy_number(bound),
        }
    }

    /// Reads `count` integers, from one line or, unless strict, from several.
    ///
    /// # Errors
    /// As [`number`](Self::number). Memory follows what is read, not `count`.
    #[inline]
    pub fn numbers<T: Integer>(
        &mut self,
        count: usize,
        bound: &Bound<T>,
    ) -> Result<Vec<T>, InputError> {
        match self.clean_digits(count, bound) {
            Some(values) => Ok(values),
            None => (0..count).map(|_| self.number(bound)).collect(),
        }
    }

    /// Reads a real number, written with a decimal point.
    ///
    /// # Errors
    /// If the next word is missing, is not a number, or is outside `bound`.
    pub fn float(&mut self, bound: &Bound<f64>) -> Result<f64, InputError> {
        let expected = Described(bound, self.strict);
        let word = self.number_word(&expected)?;
        let plain = |word: &&str| !self.strict || word.chars().all(|c| "-.0123456789".contains(c));
        let kind = match str::from_utf8(word).ok().filter(plain).and_then(|word| word.parse().ok())
        {
            Some(value) if bound.allows(value, self.strict) => return Ok(value),
            Some(_) => ErrorKind::OutOfRange,
            None => ErrorKind::NotANumber,
        };
        Err(self.last().error(kind, expected, text::quote(word)))
    }

    /// Digits, after at most one space and before a space or a line end.
    #[inline]
    fn clean_number<T: Integer>(&mut self, bound: &Bound<T>) -> Option<T> {
        let start = self.offset + usize::from(*self.text.get(self.offset)? == b' ');
        let word = u64::from_le_bytes(*self.text.get(start..)?.first_chunk()?);
        // Eight bytes at once, so that the number's length is never a branch to guess.
        let digits = word ^ u64::from_le_bytes([b'0'; 8]);
        let others = (digits | digits.wrapping_add(0x7676_7676_7676_7676)) & 0x8080_8080_8080_8080;
        let length = others.trailing_zeros() / 8;
        if self.strict
            || length % 8 == 0
            || !matches!((word >> (8 * length)) as u8, b' ' | b'\n' | b'\r')
        {
            return None;
        }
        let digits = digits << (64 - 8 * length);
        let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
        let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
        let value = T::try_from(fours.wrapping_mul(10_000 << 32 | 1) >> 32).ok()?;
        bound.allows(value, false).then(|| {
            (self.last, self.offset) = (start, start + length as usize);
            value
        })
    }

    /// One-digit numbers with single spaces between, checked without a branch for each.
    #[inline]
    fn clean_digits<T: Integer>(&mut self, count: usize, bound: &Bound<T>) -> Option<Vec<T>> {
        let (pairs, _) = self.rest().get(..count.checked_mul(2)?)?.as_chunks::<2>();
        let (&[last, end], others) = pairs.split_last()?;
        let digit =
            |pair: &[u8; 2]| u16::from_le_bytes(*pair).wrapping_sub(u16::from_le_bytes(*b"0 "));
        let greatest = others.iter().map(digit).fold(digit(&[last, b' ']), u16::max);
        let allowed =
            |digit: u16| T::try_from(u64::from(digit)).is_ok_and(|v| bound.allows(v, false));
        if self.strict
            || greatest > 9
            || !allowed(0)
            || !allowed(greatest)
            || !b" \n\r".contains(&end)
        {
            return None;
        }
        (self.last, self.offset) = (self.offset + 2 * count - 2, self.offset + 2 * count - 1);
        let value = |pair: &[u8; 2]| T::try_from(u64::from(u16::from_le_bytes(*pair) & 15));
        Some(pairs.iter().map(|pair| value(pair).unwrap_or(bound.min())).collect())
    }

    fn untidy_number<T: Integer>(&mut self, bound: &Bound<T>) -> Result<T, InputError> {
        let expected = Described(bound, self.strict);
        let word = self.number_word(&expected)?;
        let digits = word.strip_prefix(b"-").or(word.strip_prefix(b"+")).unwrap_or(word);
        let wide = str::from_utf8(word).ok().and_then(|word| word.parse::<i128>().ok());
        let value = wide.and_then(|wide| T::try_from(wide).ok());
        let kind = match value {
            Some(value) if self.strict && value.to_string().as_bytes() != word => ErrorKind::Format,
            Some(value) if bound.allows(value, self.strict) => return Ok(value),
            _ if !digits.is_empty() && digits.iter().all(u8::is_ascii_digit) => {
                ErrorKind::OutOfRange
            }
            _ => ErrorKind::NotANumber,
        };
        let error = self.last().error(kind, expected, text::quote(word));
        Err(match kind {
            ErrorKind::Format => error.with_hint("write it without a plus sign or leading zeros"),
            ErrorKind::OutOfRange if value.is_none() && word[0] != b'-' => {
                error.with_hint("it is too large")
            }
            _ => error,
        })
    }

    fn number_word(&mut self, expected: &dyn Display) -> Result<&'a [u8], InputError> {
        if self.offset == 0 && !self.strict {
            self.skip_title();
        }
        self.token(expected, text::is_separator)
    }

    /// Skips lines of text, but only if a line that starts with a number follows them.
    fn skip_title(&mut self) {
        let mut ahead = self.clone();
        for skipped in 0..=TITLE_LINES {
            let Ok(line) = ahead.line("a title") else { return };
            let start = text::span(line.bytes(), |c| text::is_separator(c) || "+-.".contains(c));
            if line.bytes().get(start).is_some_and(u8::is_ascii_digit) {
                if skipped > 0 && !self.starts_like_data() {
                    self.warn(self.here().word(0), "skipped a title above the first number");
                    self.offset = ahead.last;
                }
                return;
            }
            if text::is_binary(line.bytes()) {
                return;
            }
        }
    }

    /// Whether the first line is like the second but for its first word, which is then mistyped.
    fn starts_like_data(&self) -> bool {
        let mut lines = self.here().words_by_line();
        let (first, second_word) = (lines.next(), self.here().word(1).offset);
        first > Some(1) && first == lines.next() && b"-0123456789".contains(&self.text[second_word])
    }
}

/// A bound's description, put into words only if an error shows it.
struct Described<'a, T>(&'a Bound<T>, bool);

impl<T: Copy + PartialOrd + Display> Display for Described<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.describe(self.1))
    }
}
