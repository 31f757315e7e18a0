//! From the bytes of a file to text that the scanner can read.
//!
//! Only UTF-16 is rewritten. The scanner deals with every other oddity where it meets one, so
//! clean input is never copied or read twice.

use std::{
    borrow::Cow,
    io::{self, Read},
};

use crate::{MAX_INPUT_BYTES, wording::escape};

const CTRL_Z: u8 = 0x1a;

/// Reads to the end, refusing as soon as there is too much.
pub(crate) fn read_limited(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(8 << 10);
    let mut source = source.take(MAX_INPUT_BYTES as u64);
    source.read_to_end(&mut bytes)?;
    if bytes.len() == MAX_INPUT_BYTES && source.into_inner().read(&mut [0])? > 0 {
        return Err(too_large());
    }
    Ok(bytes)
}

pub(crate) fn too_large() -> io::Error {
    io::Error::other(format!("the input is over the limit of {} MiB", MAX_INPUT_BYTES >> 20))
}

/// Turns UTF-16 with a byte-order mark into UTF-8, and leaves anything else alone.
pub(crate) fn to_utf8(bytes: &[u8]) -> Cow<'_, [u8]> {
    let unit = match bytes {
        [0xff, 0xfe, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] => u16::from_be_bytes,
        _ => return Cow::Borrowed(bytes),
    };
    let (pairs, odd_byte) = bytes.as_chunks();
    let mut text = String::with_capacity(pairs.len() + 2);
    let characters = char::decode_utf16(pairs.iter().map(|&pair| unit(pair)));
    text.extend(characters.map(|character| character.unwrap_or(char::REPLACEMENT_CHARACTER)));
    if !matches!(odd_byte, [] | [CTRL_Z | b'\n']) {
        text.push(char::REPLACEMENT_CHARACTER);
    }
    Cow::Owned(text.into_bytes())
}

/// Drops a byte-order mark and a final Ctrl-Z.
pub(crate) fn without_file_marks(text: &[u8]) -> &[u8] {
    let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
    text.trim_ascii_end().strip_suffix(&[CTRL_Z]).unwrap_or(text)
}

#[inline]
pub(crate) fn is_line_end(byte: u8) -> bool {
    byte == b'\n' || byte == b'\r'
}

/// Whether `character` may stand between numbers.
#[inline]
pub(crate) fn is_separator(character: char) -> bool {
    matches!(character, ' ' | '\t' | ',' | ';')
}

/// The first character and its length in bytes. A no-break space reads as a space, and a byte
/// that is not UTF-8 as the replacement character.
#[inline]
pub(crate) fn first_character(bytes: &[u8]) -> Option<(char, usize)> {
    match *bytes {
        [] => None,
        [byte @ 0..0x80, ..] => Some((char::from(byte), 1)),
        [0xc2, 0xa0, ..] => Some((' ', 2)),
        // The same space in the Windows code pages.
        [0xa0, ..] => Some((' ', 1)),
        _ => {
            let valid = bytes[..bytes.len().min(4)].utf8_chunks().next()?.valid();
            Some(
                valid
                    .chars()
                    .next()
                    .map_or((char::REPLACEMENT_CHARACTER, 1), |c| (c, c.len_utf8())),
            )
        }
    }
}

/// Each character, as [`first_character`] reads it, after its offset.
pub(crate) fn characters(bytes: &[u8]) -> impl Iterator<Item = (usize, char)> + use<'_> {
    let mut offset = 0;
    std::iter::from_fn(move || {
        let (character, length) = first_character(&bytes[offset..])?;
        offset += length;
        Some((offset - length, character))
    })
}

/// The length in bytes of the leading characters that are `wanted`.
pub(crate) fn span(bytes: &[u8], wanted: impl Fn(char) -> bool) -> usize {
    characters(bytes).find(|&(_, character)| !wanted(character)).map_or(bytes.len(), |end| end.0)
}

/// The start of `bytes`, escaped and in backticks.
pub(crate) fn quote(bytes: &[u8]) -> String {
    match characters(bytes).nth(24) {
        Some((end, _)) => format!("`{}...`", escape(&bytes[..end])),
        None => format!("`{}`", escape(bytes)),
    }
}

/// Whether `bytes` has a control character that no text file has.
pub(crate) fn is_binary(bytes: &[u8]) -> bool {
    bytes.iter().any(|byte| matches!(byte, 0..=8 | 0x0e..=0x19))
}
