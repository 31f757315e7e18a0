//! Commas and semicolons between numbers, and where they could mean something else: a decimal
//! comma, a thousands separator, or an empty cell.

use crate::{
    ErrorKind, InputError, Parsed, Place,
    input::{
        core::sections::{check_empty_cells, empty_cell},
        text,
    },
};

/// Checks the separators round the `number` that follows the `gap`.
pub(crate) fn check_number(gap: Place<'_>, number: Place<'_>) -> Parsed<()> {
    let (before, rest) = number.text.split_at(number.offset);
    let between = &before[gap.offset..];
    let is_inside_line = gap.offset > 0 && !before[gap.offset - 1..].iter().any(ends_line);
    if is_inside_line && between.iter().filter(|byte| b",;".contains(byte)).count() > 1 {
        return Err(empty_cell(gap));
    }
    if !is_inside_line && lacks_first_cell(gap, number) {
        return Err(empty_cell(number));
    }
    let is_padded_group = rest.starts_with(b"0") && digit_count(rest) == 3;
    if is_padded_group && is_thousands_separator(gap).is_some() {
        return Err(thousands_separator(gap));
    }
    match number_with_commas(number) {
        Some(word) if shares_line(before, &rest[word.len()..]) => Err(ambiguous(number, word)),
        _ => Ok(()),
    }
}

/// Refuses a separator at `place` if it, and every other between two digits in the input, could be a
/// thousands separator. Says whether it found one that could not.
pub(crate) fn check_thousands(place: Place<'_>) -> Parsed<bool> {
    let Some(may_be_one) = is_thousands_separator(place) else { return Ok(false) };
    let mut all = (0..place.text.len()).map(|offset| Place { offset, ..place });
    if may_be_one && all.all(|other| is_thousands_separator(other) != Some(false)) {
        return Err(thousands_separator(place));
    }
    Ok(true)
}

/// Whether a comma or a no-break space at `place` could be a thousands separator, or `None` if there
/// is no such character between two digits.
fn is_thousands_separator(place: Place<'_>) -> Option<bool> {
    let (before, rest) = place.text.split_at(place.offset);
    let after = rest.strip_prefix(b",").or(rest.strip_prefix("\u{a0}".as_bytes()))?;
    let digits_before = before.iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
    let digits_after = digit_count(after);
    let follows_point = before[..before.len() - digits_before].ends_with(b".");
    let may_be_one = digits_before <= 3 && digits_after == 3 && !follows_point;
    (digits_before > 0 && digits_after > 0).then_some(may_be_one)
}

/// Whether `number` is the first on a line that starts with a separator, below a line that does not.
fn lacks_first_cell(gap: Place<'_>, number: Place<'_>) -> bool {
    let is_text = |byte: &u8| !byte.is_ascii_whitespace();
    let starts_empty =
        |line: &[u8]| matches!(line.iter().copied().find(is_text), Some(b',' | b';'));
    let above = gap.text[..gap.offset].iter().rposition(is_text);
    matches!(gap.text[..number.offset].iter().copied().rfind(is_text), Some(b',' | b';'))
        && starts_empty(number.line())
        && above.is_some_and(|offset| !starts_empty(Place { offset, ..gap }.line()))
}

/// Refuses a real `number` such as `3,14`, which may be one number or two.
pub(crate) fn refuse_decimal_comma(number: Place<'_>) -> Parsed<()> {
    match number_with_commas(number) {
        Some(word) if word.split(|&byte| byte == b',').count() == 2 => Err(ambiguous(number, word)),
        _ => Ok(()),
    }
}

/// Refuses text after the last case if it shows that commas were inside numbers. `end` is where
/// reading has stopped.
pub(crate) fn check_remainder(end: Place<'_>) -> Parsed<()> {
    let (before, rest) = end.text.split_at(end.offset);
    if matches!((before, rest), ([.., b'0'..=b'9'], [b',', b'0'..=b'9', ..])) {
        let length = before.iter().rev().take_while(|byte| b"0123456789,+-".contains(byte)).count();
        let start = Place { offset: end.offset - length, ..end };
        if let Some(word) = number_with_commas(start) {
            return Err(ambiguous(start, word));
        }
    }
    let next = end.word(0);
    number_with_commas(next).map_or(Ok(()), |word| {
        if has_thousands(word) { Err(ambiguous(next, word)) } else { Ok(()) }
    })
}

/// Refuses a `row` of numbers that has two kinds of separator, or whose empty cells are not those
/// of the `first_row`. Each place is anywhere in its row.
pub(crate) fn check_table_row(first_row: Place<'_>, row: Place<'_>) -> Parsed<()> {
    let line = row.line();
    let Some(&separator) = b";,\t".iter().find(|&byte| line.contains(byte)) else { return Ok(()) };
    let is_numeric = |c: char| text::is_separator(c) || "0123456789+-.eE".contains(c);
    if text::span(line, is_numeric) < line.len() || !line.iter().any(u8::is_ascii_digit) {
        return Ok(());
    }
    let has_two_numbers = |cell: &[u8]| Place { text: cell, offset: 0 }.word(1).offset < cell.len();
    // Tabs and spaces mix freely, unless a space may be a thousands separator.
    let has_group =
        |cell: &[u8]| digit_count(&cell[Place { text: cell, offset: 0 }.word(1).offset..]) == 3;
    let is_mixed =
        |cell: &[u8]| if separator == b'\t' { has_group(cell) } else { has_two_numbers(cell) };
    if line.split(|&byte| byte == separator).any(is_mixed) {
        return Err(row.error(ErrorKind::Format, "one kind of separator in a row", "two kinds"));
    }
    // The core has already checked the cells between tabs.
    if separator == b'\t' { Ok(()) } else { check_empty_cells(first_row, row, separator) }
}

/// The text from `start` on, if it could be a single number with commas in it.
fn number_with_commas(start: Place<'_>) -> Option<&[u8]> {
    let (before, rest) = start.text.split_at(start.offset);
    // Only the first of a run is looked at, so a long line is scanned once.
    if matches!(before, [.., b'0'..=b'9' | b'.', b',']) {
        return None;
    }
    let length = rest.iter().take_while(|byte| b"0123456789,+-.eE".contains(byte)).count();
    let word = &rest[..=rest[..length].iter().rposition(|&byte| byte != b',')?];
    let unsigned = word.strip_prefix(b"-").unwrap_or(word);
    let fraction = unsigned[digit_count(unsigned)..].strip_prefix(b",")?;
    let is_decimal = digit_count(fraction) > 0 && !fraction.iter().any(|byte| b",.".contains(byte));
    (is_decimal || has_thousands(word)).then_some(word)
}

/// Whether `word` is grouped as `-12,345,678.9` is.
fn has_thousands(word: &[u8]) -> bool {
    let unsigned = word.strip_prefix(b"-").unwrap_or(word);
    let whole = unsigned.split(|&byte| byte == b'.').next().unwrap_or_default();
    let mut groups = whole.split(|&byte| byte == b',');
    !unsigned[whole.len()..].contains(&b',')
        && groups.next().is_some_and(|first| first.len() <= 3)
        && groups.all(|group| group.len() == 3 && digit_count(group) == 3)
}

/// Whether another number is next to the word between `before` and `after`, on the same line.
fn shares_line(before: &[u8], after: &[u8]) -> bool {
    let previous = before.iter().rev().find(|byte| !b" \t,;\xc2\xa0".contains(byte));
    let next = after.get(text::span(after, text::is_separator));
    previous.is_some_and(u8::is_ascii_digit) || next.is_some_and(|b| b"0123456789+-".contains(b))
}

fn ends_line(&byte: &u8) -> bool {
    text::is_line_end(byte)
}

fn digit_count(text: &[u8]) -> usize {
    text.iter().take_while(|byte| byte.is_ascii_digit()).count()
}

fn thousands_separator(place: Place<'_>) -> InputError {
    let error = place.error(ErrorKind::Format, "a separator", "what may be a thousands separator");
    error.with_hint("write numbers without thousands separators, and a space between two numbers")
}

fn ambiguous(start: Place<'_>, word: &[u8]) -> InputError {
    start.wrong(ErrorKind::Format, &"a number with no comma inside it", word).with_hint(
        "write decimals with a point and no thousands separators; put a space after a comma \
         that separates numbers",
    )
}
