//! Reads a board whose empty square may be a space, and so may have been lost or be indentation.
//!
//! Each row is trimmed first. A row left with four squares had the empty one at an end, and its
//! indentation beside the other rows' says which.

use judge_kit::{ErrorKind, InputError, Place, Scanner};

use crate::{
    Board, Square,
    board::BLANKS,
    square::{SIDE, SQUARES},
};

const STRIPPED: &str = "a row has four squares, so its empty square is taken to be at the end";
const UNBALANCED: &str = "the board does not have 12 knights of each colour, so it is unsolvable";

#[inline]
pub(crate) fn board(input: &mut Scanner<'_>, blank: u8) -> Result<Board, InputError> {
    let start = input.here();
    let board = match input.take_if(|bytes| clean_board(bytes, blank)) {
        Some(board) => board,
        None => untidy_board(input, blank)?,
    };
    if !board.is_solvable() {
        if input.is_strict() {
            let found = format!("{} black", board.black().count_ones());
            return Err(start.error(ErrorKind::Rule, "12 knights of each colour", found));
        }
        input.warn(start.word(0), UNBALANCED);
    }
    Ok(board)
}

/// Five rows exactly as the judge writes them, read without a branch for each square.
#[inline]
fn clean_board(bytes: &[u8; SQUARES + SIDE], blank: u8) -> Option<Board> {
    // Multiplying gathers the lowest bits of five bytes into five bits in a row.
    let gather =
        |bits: u64| ((bits & 0x01_0101_0101).wrapping_mul(0x0102_0408_1000_0000) >> 56) as u32;
    let (mut black, mut others, mut ended) = (0, 0, true);
    for (row, line) in bytes.chunks_exact(SIDE + 1).enumerate() {
        let &[a, b, c, d, e, end] = line else { return None };
        let digits = u64::from_le_bytes([a, b, c, d, e, 0, 0, 0]) ^ 0x30_3030_3030;
        let above_one = ((digits >> 1 & 0x7f_7f7f_7f7f) + 0x7f_7f7f_7f7f) >> 7;
        black |= gather(digits) << (SIDE * row);
        others |= gather(above_one) << (SIDE * row);
        ended &= end == b'\n';
    }
    let empty = others.trailing_zeros() as usize;
    (ended && others.is_power_of_two() && bytes[empty + empty / SIDE] == blank)
        .then(|| Board::pack(black & !others, Square(empty as u8)))
}

struct Row<'a> {
    /// Where each square is, and its character.
    squares: Vec<(Place<'a>, char)>,
    indent: usize,
    /// Whether a space follows the last square.
    padded: bool,
    end: Place<'a>,
}

impl Row<'_> {
    fn length_error(&self) -> InputError {
        let place = self.squares.get(SIDE).map_or(self.end, |extra| extra.0);
        let found = if self.squares.len() > SIDE {
            "more".to_owned()
        } else {
            self.squares.len().to_string()
        };
        place.error(ErrorKind::RowLength, "5 squares in the row", found)
    }
}

fn untidy_board(input: &mut Scanner<'_>, blank: u8) -> Result<Board, InputError> {
    let mut rows = Vec::with_capacity(SIDE);
    for number in 1..=SIDE {
        rows.push(row(input, number, blank)?);
    }
    if rows.iter().any(|row| row.squares.len() < SIDE) {
        restore_blank(input, &mut rows)?;
    }
    let (mut black, mut empty) = (0, None);
    for (square, &(place, symbol)) in Square::all().zip(rows.iter().flat_map(|row| &row.squares)) {
        black |= u32::from(symbol == '1') << square.0;
        if BLANKS.contains(&symbol) && empty.replace(square).is_some() {
            return Err(place.error(ErrorKind::Rule, "one empty square", "a second"));
        }
    }
    let missing =
        || rows[0].squares[0].0.error(ErrorKind::Rule, "one empty square", "none on this board");
    Ok(Board::pack(black, empty.ok_or_else(missing)?))
}

/// A row of five squares, or unless strict, of four.
fn row<'a>(input: &mut Scanner<'a>, number: usize, blank: u8) -> Result<Row<'a>, InputError> {
    let (line, strict) = (input.line(format_args!("row {number} of 5"))?, input.is_strict());
    let is_margin = |&(_, symbol): &(Place<'_>, char)| !strict && matches!(symbol, ' ' | '\t');
    let indent = line.characters().take_while(is_margin).count();
    let mut rest = line.characters().skip(indent);
    let mut squares: Vec<_> = rest.by_ref().take(SIDE).collect();
    squares.extend(rest.find(|square| !is_margin(square)));
    let padded = squares.len() == SIDE;
    while squares.last().is_some_and(is_margin) {
        squares.pop();
    }
    let is_blank =
        |symbol: char| if strict { symbol == char::from(blank) } else { BLANKS.contains(&symbol) };
    if let Some((place, symbol)) =
        squares.iter().find(|&&(_, s)| !matches!(s, '0' | '1') && !is_blank(s))
    {
        let expected = format!("`0`, `1` or the empty square, `{}`", char::from(blank));
        return Err(place.error(
            ErrorKind::UnknownCharacter,
            expected,
            format!("`{}`", symbol.escape_debug()),
        ));
    }
    let row = Row { squares, indent, padded, end: line.end() };
    match row.squares.len() {
        SIDE => Ok(row),
        4 if !strict => Ok(row),
        _ => Err(row.length_error()),
    }
}

/// Puts the empty square back into the rows of four.
fn restore_blank(input: &mut Scanner<'_>, rows: &mut [Row<'_>]) -> Result<(), InputError> {
    let indents = || rows.iter().filter(|row| row.squares.len() == SIDE).map(|row| row.indent);
    let margin = indents().min().filter(|&least| Some(least) == indents().max());
    let has_blank =
        rows.iter().flat_map(|row| &row.squares).any(|square| BLANKS.contains(&square.1));
    let alone = !has_blank && indents().count() == SIDE - 1;
    for row in rows.iter_mut().filter(|row| row.squares.len() < SIDE) {
        if margin.is_some_and(|margin| row.indent == margin + 1) {
            row.squares.insert(0, (row.squares[0].0, ' '));
        } else if row.indent != 0 && Some(row.indent) != margin {
            let hint =
                "the uneven indentation hides which end is empty; write the empty square as `_`";
            return Err(row.length_error().with_hint(hint));
        } else if row.padded {
            row.squares.push((row.end, ' '));
        } else if alone {
            input.warn(row.end, STRIPPED);
            row.squares.push((row.end, ' '));
        } else {
            return Err(row.length_error());
        }
    }
    Ok(())
}
