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
//! bits a place in it, so a swap only ever mixes two blocks. Those that did not grow in the
//! last layer are passed over.
//!
//! **Two bits give the distance.** One says that a board was reached, and one holds bit 1 of its
//! distance. The empty square's colour gives bit 0. Neighbours are one nearer or one further, which
//! differ modulo 4, so the distance is the length of the walk downhill.

use std::array;

use crate::{Board, Square, square::SQUARES};

const LIGHT_BITS: usize = 11;
const BLOCKS: usize = 1 << 12;
const WORDS: usize = (1 << LIGHT_BITS) / 64;

/// The blocks that a thread takes at a time.
const JOB: usize = 64;

/// A bit for each setting of the light squares.
type Places = [u64; WORDS];

/// The boards with one setting of the dark squares, and the empty square on one colour.
#[derive(Clone, Default)]
struct Block {
    /// By half the empty square's index. There are none until a board is reached.
    sets: Vec<Set>,
    /// A bit for each set that gained a board in its last turn.
    grown: u32,
}

#[derive(Clone, Copy, Default)]
struct Set {
    reached: Places,
    second_bit: Places,
}

pub(crate) struct Table {
    /// By the colour of the empty square.
    blocks: [Vec<Block>; 2],
    /// For each light bit, the places where it is clear and where it is set.
    places: [[Places; 2]; LIGHT_BITS + 1],
}

impl Table {
    /// Reaches every board within `depth` moves of the goal.
    pub(crate) fn search(depth: usize) -> Self {
        let mut table = Self::with_goal();
        for moves in 1..=depth {
            table.reach(moves);
        }
        table
    }

    pub(crate) fn distance(&self, mut board: Board) -> Option<usize> {
        let mut residue = self.residue(board)?;
        let mut moves = 0;
        while board != Board::GOAL {
            residue = (residue + 3) % 4;
            board = board.neighbours().find(|&next| self.residue(next) == Some(residue))?;
            moves += 1;
        }
        Some(moves)
    }

    fn with_goal() -> Self {
        let mut blocks = array::from_fn(|_| vec![Block::default(); BLOCKS]);
        let (block, place) = locate(Board::GOAL);
        let mut goal = [0; WORDS];
        goal[place / 64] = 1 << (place % 64);
        blocks[0][block].add(Square::CENTRE, &goal, 0);
        Self { blocks, places: array::from_fn(places_by_value) }
    }

    /// Adds the boards that are `moves` away, given all the nearer ones.
    fn reach(&mut self, moves: usize) {
        let mut targets = std::mem::take(&mut self.blocks[moves % 2]);
        judge_kit::in_parallel(targets.chunks_mut(JOB).enumerate(), |(job, blocks)| {
            for (index, block) in (job * JOB..).zip(blocks) {
                block.grown = 0;
                for empty in Square::all().skip(moves % 2).step_by(2) {
                    let mut found = None;
                    for &from in empty.jumps() {
                        self.jump(index, empty, from, &mut found);
                    }
                    if let Some(found) = &found {
                        block.add(empty, found, moves);
                    }
                }
            }
        });
        self.blocks[moves % 2] = targets;
    }

    /// Finds the boards of block `index` that are reached if the empty square goes `from` `to`.
    fn jump(&self, index: usize, to: Square, from: Square, found: &mut Option<Places>) {
        let source = |index: usize| self.blocks[from.colour()][index].if_grown(from);
        if to == Square::CENTRE || from == Square::CENTRE {
            if let Some(same) = source(index) {
                merge(found.get_or_insert([0; WORDS]), same, &[u64::MAX; WORDS], |word| word);
            }
            return;
        }
        let [light, dark] = if to.colour() == 0 { [to, from] } else { [from, to] }.map(bit_of);
        let dark_value = (index >> dark) & 1;
        let inverted = if light == LIGHT_BITS { index.count_ones() as usize % 2 } else { 0 };
        // Where the two bits are equal, swapping them changes nothing.
        if let Some(same) = source(index) {
            let equal = &self.places[light][dark_value ^ inverted];
            merge(found.get_or_insert([0; WORDS]), same, equal, |word| word);
        }
        // Elsewhere both flip. The light bit moves a board by some words or some bits, and the
        // dropped one by neither.
        if let Some(other) = source(index ^ (1 << dark)) {
            let found = found.get_or_insert([0; WORDS]);
            let unequal = &self.places[light][1 ^ dark_value ^ inverted];
            let words = (1 << light) / 64 % WORDS;
            let bits = (1 << light) % 64;
            if dark_value == 1 {
                merge(found, &other[words..], unequal, |word| word >> bits);
            } else {
                merge(&mut found[words..], other, &unequal[words..], |word| word << bits);
            }
        }
    }

    /// The board's distance modulo 4, if it was reached.
    fn residue(&self, board: Board) -> Option<usize> {
        let empty = board.empty();
        let (block, place) = locate(board);
        let set = self.blocks[empty.colour()][block].sets.get(empty.index() / 2)?;
        let bit = |places: &Places| (places[place / 64] >> (place % 64)) as usize & 1;
        (bit(&set.reached) == 1).then(|| 2 * bit(&set.second_bit) + empty.colour())
    }
}

impl Block {
    /// The boards reached with this `empty` square, unless none of them is new.
    fn if_grown(&self, empty: Square) -> Option<&Places> {
        let set = empty.index() / 2;
        ((self.grown >> set) & 1 == 1).then(|| &self.sets[set].reached)
    }

    fn add(&mut self, empty: Square, found: &Places, moves: usize) {
        self.sets.resize_with(SQUARES / 2 + 1 - empty.colour(), Set::default);
        let set = &mut self.sets[empty.index() / 2];
        let fresh: Places = array::from_fn(|word| found[word] & !set.reached[word]);
        if fresh != [0; WORDS] {
            self.grown |= 1 << (empty.index() / 2);
            merge(&mut set.reached, &fresh, &fresh, |word| word);
            if moves & 2 != 0 {
                merge(&mut set.second_bit, &fresh, &fresh, |word| word);
            }
        }
    }
}

/// Adds the words of `source`, shifted and masked, to `target`. This compiles to vector code.
#[inline(always)]
fn merge(target: &mut [u64], source: &[u64], mask: &[u64], shift: impl Fn(u64) -> u64) {
    for ((target, &source), mask) in target.iter_mut().zip(source).zip(mask) {
        *target |= shift(source) & mask;
    }
}

/// The places at which a `light` bit is clear, and those at which it is set. The dropped bit makes
/// the total even, so for it the two change roles in blocks with an odd number of dark bits.
fn places_by_value(light: usize) -> [Places; 2] {
    let mut places = [[0; WORDS]; 2];
    for place in 0..1usize << LIGHT_BITS {
        let value = if light == LIGHT_BITS { place.count_ones() as usize } else { place >> light };
        places[value % 2][place / 64] |= 1 << (place % 64);
    }
    places
}

/// A square's bit among those of its colour.
fn bit_of(square: Square) -> usize {
    square.index() / 2 - usize::from(square.colour() == 0 && square > Square::CENTRE)
}

/// A board's block, and its place there.
fn locate(board: Board) -> (usize, usize) {
    let mut by_colour = [0; 2];
    for square in Square::all().take(SQUARES - 1).filter(|&square| square != Square::CENTRE) {
        let holder = if square == board.empty() { Square::CENTRE } else { square };
        by_colour[square.colour()] |= usize::from(board.is_black(holder)) << bit_of(square);
    }
    (by_colour[1], by_colour[0])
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
        let mut table = Table::with_goal();
        let mut total = 0;
        for (moves, boards) in LAYERS.into_iter().enumerate() {
            total += boards;
            let sets = table.blocks.iter().flatten().flat_map(|block| &block.sets);
            let reached: u32 = sets.flat_map(|set| set.reached).map(u64::count_ones).sum();
            assert_eq!(reached, total, "within {moves} moves");
            table.reach(moves + 1);
        }
        assert_eq!((total, LAYERS.len()), (67_603_900, crate::MAX_DISTANCE + 1));
    }
}
