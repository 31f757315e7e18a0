#[cfg(not(slim))]
mod repair;

use judge_kit::{Parsed, Scanner};
#[cfg(not(slim))]
use repair::untidy_board;

use crate::{
    Board, Square,
    square::{SIDE, SQUARES},
};

/// The length of a board as the judge writes it.
pub(crate) const BOARD_BYTES: usize = SQUARES + SIDE;

#[inline]
pub(crate) fn board(input: &mut Scanner<'_>, blank: u8) -> Parsed<Board> {
    #[cfg(not(slim))]
    let start = input.here();
    let board = match input.take_if(|bytes| clean_board(bytes, blank)) {
        Some(board) => board,
        None => untidy_board(input, blank)?,
    };
    #[cfg(not(slim))]
    if !board.is_solvable() {
        repair::note_unbalanced(input, start, board)?;
    }
    Ok(board)
}

/// Five rows exactly as the judge writes them, read without a branch for each square.
#[inline]
fn clean_board(bytes: &[u8; BOARD_BYTES], blank: u8) -> Option<Board> {
    // The lowest bit of each square's byte, and a row of zeros with its line end.
    const COLOURS: u64 = 0x01_0101_0101;
    const WHITES: u64 = u64::from_le_bytes(*b"00000\n\0\0");
    let (mut black, mut strays, mut odd_rows) = (0, 0, 0_u32);
    for (row, line) in bytes.chunks_exact(SIDE + 1).enumerate() {
        let mut word = [0; 8];
        word[..=SIDE].copy_from_slice(line);
        let digits = u64::from_le_bytes(word) ^ WHITES;
        // Multiplying gathers those five bits into a run.
        black |= ((digits & COLOURS).wrapping_mul(0x0102_0408_1000_0000) >> 56) << (SIDE * row);
        strays |= digits & !COLOURS;
        odd_rows |= u32::from(digits & !COLOURS != 0) << row;
    }
    // Only the empty square may be other than a digit.
    let (row, column) = (odd_rows.trailing_zeros() as usize, strays.trailing_zeros() as usize / 8);
    let is_alone = odd_rows.is_power_of_two() && column < SIDE && strays >> (8 * column) < 256;
    (is_alone && bytes[row * (SIDE + 1) + column] == blank)
        .then(|| Board::pack(black as u32, Square((row * SIDE + column) as u8)))
}

/// Rows with any line ends, whose trailing spaces may have been stripped or added to.
#[cfg(slim)]
fn untidy_board(input: &mut Scanner<'_>, blank: u8) -> Parsed<Board> {
    let mut text = String::new();
    for _ in 0..SIDE {
        text += &format!(
            "{:SIDE$}\n",
            String::from_utf8_lossy(input.line("a row")?.bytes()).trim_end()
        );
    }
    let board = text.as_bytes().try_into().ok().and_then(|bytes| clean_board(bytes, blank));
    board.ok_or_else(|| input.last().refuse("expected a board"))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The same, a byte at a time.
    fn plain_board(bytes: &[u8; BOARD_BYTES], blank: u8) -> Option<Board> {
        let mut squares = Vec::new();
        for line in bytes.chunks(SIDE + 1) {
            squares.extend(line.strip_suffix(b"\n")?);
        }
        let empty = squares.iter().position(|&byte: &u8| byte == blank)?;
        squares[empty] = b'0';
        let black = squares.iter().rev().try_fold(0, |black, &byte| {
            char::from(byte).to_digit(2).map(|colour| 2 * black + colour)
        })?;
        Some(Board::pack(black, Square(empty as u8)))
    }

    #[test]
    fn every_change_of_one_byte_is_read_as_a_plain_loop_reads_it() {
        for (blank, empty) in (0..BOARD_BYTES).flat_map(|empty| [(b' ', empty), (b'*', empty)]) {
            for (place, byte) in (0..BOARD_BYTES).flat_map(|at| (0..=255).map(move |b| (at, b))) {
                let mut bytes = *b"10110\n01011\n10111\n01001\n00000\n";
                bytes[empty] = blank;
                bytes[place] = byte;
                assert_eq!(clean_board(&bytes, blank), plain_board(&bytes, blank), "{bytes:?}");
            }
        }
    }
}
