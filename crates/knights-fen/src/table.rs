//! A breadth-first search of all boards that moves 64 of them at a time, in two bits a board.
//!
//! **A move swaps two bits.** Give each square but the centre a bit for its knight's colour, and
//! let the empty square's bit hold the colour of the knight in the centre. A jump to or from the
//! centre then changes no bit, and any other jump swaps the bits of its two squares:
//!
//! ```text
//!              from  to            from  to
//! board          1    _     ->       _    1       with c in the centre
//! bits           1    c              c    1
//! ```
//!
//! Twelve of the 24 bits are set, so the last corner's follows from the rest and is dropped. The
//! boards with one empty square are then a set of 23-bit numbers: a bit array of 1 MB, on which a
//! swap is the same mask and shift for every word.
//!
//! Every jump joins a light square to a dark one. The 12 dark bits number a block, and the 11 light
//! bits a place in it, so a swap only ever mixes two blocks.
//!
//! **Two bits give the distance.** One says that a board was reached, and one holds bit 1 of its
//! distance. The empty square's colour gives bit 0. Neighbours are one nearer or one further, which
//! differ modulo 4, so the distance is the length of the walk downhill.

use std::{array, mem};

use crate::{Board, Square, square::SQUARES};

const LIGHT_BITS: usize = 11;
const BLOCKS: usize = 1 << 12;
const BLOCK_WORDS: usize = (1 << LIGHT_BITS) / 64;

/// A set of boards that have the same empty square.
type Boards = Vec<u64>;

pub(crate) struct Table {
    reached: [Boards; SQUARES],
    second_bit: [Boards; SQUARES],
}

impl Table {
    /// Reaches every board within `depth` moves of the goal.
    pub(crate) fn search(depth: usize) -> Self {
        let mut table = Self::with_goal();
        (1..=depth).for_each(|moves| table.reach(moves));
        table
    }

    pub(crate) fn distance(&self, mut board: Board) -> Option<usize> {
        let (mut residue, mut moves) = (self.residue(board)?, 0);
        while board != Board::GOAL {
            residue = (residue + 3) % 4;
            board = board.neighbours().find(|&next| self.residue(next) == Some(residue))?;
            moves += 1;
        }
        Some(moves)
    }

    fn with_goal() -> Self {
        let empty = || array::from_fn(|_| vec![0; BLOCKS * BLOCK_WORDS]);
        let (mut table, goal) =
            (Self { reached: empty(), second_bit: empty() }, number(Board::GOAL));
        table.reached[Square::CENTRE.index()][goal / 64] = 1 << (goal % 64);
        table
    }

    /// Adds the boards that are `moves` away, given all the nearer ones.
    fn reach(&mut self, moves: usize) {
        for empty in Square::all().filter(|square| square.colour() == moves % 2) {
            let mut reached = mem::take(&mut self.reached[empty.index()]);
            let second_bit = &mut self.second_bit[empty.index()];
            // Toggling before and after leaves the bit set on just the new boards.
            let mut toggle = |reached: &Boards| {
                if moves & 2 != 0 {
                    second_bit.iter_mut().zip(reached).for_each(|(bit, word)| *bit ^= word);
                }
            };
            toggle(&reached);
            for &other in empty.jumps() {
                add_jump(&mut reached, &self.reached[other.index()], [empty, other]);
            }
            toggle(&reached);
            self.reached[empty.index()] = reached;
        }
    }

    /// The board's distance modulo 4, if it was reached.
    fn residue(&self, board: Board) -> Option<usize> {
        let (empty, number) = (board.empty(), number(board));
        let bit =
            |sets: &[Boards]| (sets[empty.index()][number / 64] >> (number % 64) & 1) as usize;
        (bit(&self.reached) == 1).then(|| 2 * bit(&self.second_bit) + empty.colour())
    }
}

/// Adds to `target` every board of `source` after the jump between two `squares`.
fn add_jump(target: &mut Boards, source: &Boards, mut squares: [Square; 2]) {
    if squares.contains(&Square::CENTRE) {
        return target.iter_mut().zip(source).for_each(|(word, moved)| *word |= moved);
    }
    squares.sort_by_key(|square| square.colour());
    let [light, dark] = squares.map(bit_of);
    // Flipping the light bit moves a board by some words or some bits; the dropped one, by neither.
    let (words, bits) = ((1 << light) / 64, (1 << light) % 64);
    let light_is_set = places_with(light);
    let source = |index: usize| &source[index * BLOCK_WORDS..][..BLOCK_WORDS];
    for (index, block) in target.chunks_exact_mut(BLOCK_WORDS).enumerate() {
        let dark_is_set = index >> dark & 1 == 1;
        let inverted = light == LIGHT_BITS && index.count_ones() % 2 == 1;
        let flip = if dark_is_set == inverted { u64::MAX } else { 0 };
        let (up, down) = if dark_is_set { (0, bits) } else { (bits, 0) };
        let (same, other) = (source(index), source(index ^ 1 << dark));
        let other: [u64; BLOCK_WORDS] = array::from_fn(|word| other[(word ^ words) % BLOCK_WORDS]);
        for word in 0..BLOCK_WORDS {
            // Where the two bits are equal, swapping them changes nothing.
            let equal = light_is_set[word] ^ flip;
            block[word] |= same[word] & equal | (other[word] << up >> down) & !equal;
        }
    }
}

/// The places in a block at which a `light` bit is set. The dropped bit makes the total even, so
/// for it this holds in blocks with an even number of dark bits, and the inverse in the others.
fn places_with(light: usize) -> [u64; BLOCK_WORDS] {
    let is_set = |place: usize| match light {
        LIGHT_BITS => place.count_ones() as u64 % 2,
        _ => (place >> light & 1) as u64,
    };
    array::from_fn(|word| (0..64).map(|bit| is_set(64 * word + bit) << bit).sum())
}

/// A square's bit among those of its colour.
fn bit_of(square: Square) -> usize {
    square.index() / 2 - usize::from(square.colour() == 0 && square > Square::CENTRE)
}

/// A board's 23-bit number.
fn number(board: Board) -> usize {
    let stored = Square::all().take(SQUARES - 1).filter(|&square| square != Square::CENTRE);
    stored.fold(0, |number, square| {
        let holder = if square == board.empty() { Square::CENTRE } else { square };
        number
            | usize::from(board.is_black(holder)) << (square.colour() * LIGHT_BITS + bit_of(square))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The boards at each distance, as counted by a plain search with a queue.
    const LAYERS: [u32; 40] = [
        1, 8, 14, 38, 148, 368, 1001, 2440, 6468, 14116, 32825, 64782, 137262, 240404, 455522,
        716458, 1224370, 1720894, 2645274, 3327210, 4594399, 5148132, 6372557, 6345924, 6997217,
        6160052, 6002337, 4635014, 3942462, 2634392, 1921476, 1086234, 658300, 300838, 144842,
        49078, 17065, 3428, 488, 62,
    ];

    #[test]
    fn all_forty_layers_have_their_known_sizes() {
        let (mut table, mut total) = (Table::with_goal(), 0);
        for (moves, boards) in LAYERS.into_iter().enumerate() {
            total += boards;
            let reached: u32 = table.reached.iter().flatten().map(|word| word.count_ones()).sum();
            assert_eq!(reached, total, "within {moves} moves");
            table.reach(moves + 1);
        }
        assert_eq!((total, LAYERS.len()), (67_603_900, crate::MAX_DISTANCE + 1));
    }
}
