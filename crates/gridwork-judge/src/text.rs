//! Reading text files that may have a byte-order mark, UTF-16 or Windows line ends.

use anyhow::Result;
use encoding_rs::Encoding;

use crate::Data;

const CTRL_Z: u8 = 0x1a;
/// The last byte of a no-break space in UTF-8.
const NO_BREAK_SPACE: u8 = 0xa0;

/// `data` as UTF-8 with no byte-order mark, final Ctrl-Z or no-break space. It is the same file if
/// it has none of these. Text in another encoding keeps its bytes, since A0 may be a letter there.
pub(crate) fn decoded(data: &Data) -> Result<Data> {
    let mut is_plain = Encoding::for_bom(&data.part(0, 3)?).is_none();
    data.scan(|chunk| is_plain &= !chunk.contains(&NO_BREAK_SPACE) && !chunk.contains(&CTRL_Z))?;
    if is_plain { Ok(data.clone()) } else { rewritten(data, decode) }
}

/// `data` decoded, with a line feed at the end of every line. If nothing changes, it is the same file.
///
/// # Errors
/// If it cannot be read, or a temporary file cannot be written.
pub fn tidied(data: &Data) -> Result<Data> {
    let data = decoded(data)?;
    let mut has_return = false;
    let mut last = None;
    data.scan(|chunk| {
        has_return |= chunk.contains(&b'\r');
        last = chunk.last().copied();
    })?;
    if !has_return && last.is_none_or(|byte| byte == b'\n') {
        return Ok(data);
    }
    rewritten(&data, with_line_feeds)
}

/// The words of a file that holds one line of arguments, quoted as for a POSIX shell.
///
/// # Errors
/// If it cannot be read, or a temporary file cannot be written.
pub fn arguments(data: &Data) -> Result<Option<Vec<String>>> {
    let text = String::from_utf8(tidied(data)?.read()?).ok();
    let line = text.as_deref().map(str::trim).filter(|line| !line.contains('\n'));
    Ok(line.and_then(shlex::split))
}

/// The text of `data`, [tidied]. Bytes that are not UTF-8 become U+FFFD.
///
/// # Errors
/// If it cannot be read, or a temporary file cannot be written.
pub fn read(data: &Data) -> Result<String> {
    Ok(String::from_utf8_lossy(&tidied(data)?.read()?).into_owned())
}

/// The identifiers and numbers in `code`.
pub(crate) fn words(code: &str) -> impl Iterator<Item = &str> {
    let is_gap = |character: char| !character.is_alphanumeric() && character != '_';
    code.split(is_gap).filter(|word| !word.is_empty())
}

fn rewritten(data: &Data, rewrite: fn(&[u8]) -> Vec<u8>) -> Result<Data> {
    let old = data.read()?;
    let is_binary = Encoding::for_bom(&old).is_none() && old.contains(&0);
    let new = rewrite(&old);
    if is_binary || new == old { Ok(data.clone()) } else { Data::of(new) }
}

fn decode(bytes: &[u8]) -> Vec<u8> {
    let mut bytes = bytes;
    let unicode;
    if let Some(rest) = bytes.strip_prefix("\u{feff}".as_bytes()) {
        bytes = rest;
    } else if let Some((encoding, _)) = Encoding::for_bom(bytes) {
        // DOS tools and `echo` add a lone byte, even to UTF-16.
        if let (1, [whole @ .., CTRL_Z | b'\n']) = (bytes.len() % 2, bytes) {
            bytes = whole;
        }
        unicode = encoding.decode_with_bom_removal(bytes).0;
        bytes = unicode.as_bytes();
    }
    let bytes = bytes.trim_ascii_end().strip_suffix(&[CTRL_Z]).unwrap_or(bytes);
    match str::from_utf8(bytes) {
        Ok(text) => text.replace('\u{a0}', " ").into_bytes(),
        Err(_) => bytes.to_vec(),
    }
}

fn with_line_feeds(bytes: &[u8]) -> Vec<u8> {
    let mut text = Vec::with_capacity(bytes.len() + 1);
    for line in bytes.split_inclusive(|&byte| byte == b'\n') {
        let mut line = line.strip_suffix(b"\n").unwrap_or(line);
        while let Some(shorter) = line.strip_suffix(b"\r") {
            line = shorter;
        }
        text.extend(line.iter().map(|&byte| if byte == b'\r' { b'\n' } else { byte }));
        text.push(b'\n');
    }
    text
}
