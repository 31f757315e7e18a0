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
    // Multiplying gathers the lowest bits of five bytes into five bits in a row.
    let gather =
        |bits: u64| ((bits & 0x01_0101_0101).wrapping_mul(0x0102_0408_1000_0000) >> 56) as u32;
    let mut black = 0;
    let mut others = 0;
    for (row, line) in bytes.chunks_exact(SIDE + 1).enumerate() {
        let &[a, b, c, d, e, b'\n'] = line else { return None };
        let digits = u64::from_le_bytes([a, b, c, d, e, 0, 0, 0]) ^ 0x30_3030_3030;
        let above_one = (((digits >> 1) & 0x7f_7f7f_7f7f) + 0x7f_7f7f_7f7f) >> 7;
        black |= gather(digits) << (SIDE * row);
        others |= gather(above_one) << (SIDE * row);
    }
    let empty = others.trailing_zeros() as usize;
    (others.is_power_of_two() && bytes[empty + empty / SIDE] == blank)
        .then(|| Board::pack(black & !others, Square(empty as u8)))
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
