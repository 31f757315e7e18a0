//! The textbook solvers, which the fast one is tested against.
//!
//! They share nothing with it but the [`Board`] that they are asked about, which they copy square
//! by square. The goal, the jumps and the bound are worked out here again, from the statement.

use std::{mem, sync::OnceLock};

use crate::{Board, Knight, Square};

const GOAL: Squares = *b"111110111100_110000100000";

/// Past this, IDA* is slower than searching every board.
const DEEPEST_IDA: usize = 16;

type Squares = [u8; 25];

/// The fewest moves from `board` to the goal, or `None` if there is no way within `max_moves`.
///
/// # Complexity
/// Up to 16 moves this is IDA*, which takes exponential time and no memory. The first board beyond
/// that costs a search of all boards, which takes several seconds and is kept for the process.
pub fn distance(board: Board, max_moves: usize) -> Option<usize> {
    static EVERY_BOARD: OnceLock<Distances> = OnceLock::new();
    let mut squares = [b'_'; 25];
    for (symbol, square) in squares.iter_mut().zip(Square::all()) {
        if let Some(knight) = board.knight(square) {
            *symbol = if knight == Knight::Black { b'1' } else { b'0' };
        }
    }
    if squares.iter().filter(|&&symbol| symbol == b'1').count() != 12 {
        return None;
    }
    let empty = squares.iter().position(|&symbol| symbol == b'_')?;
    let wrong = (0..25).filter(|&at| at != empty && squares[at] != GOAL[at]).count();
    // Each jump changes the colour of the empty square, which is the parity of its index.
    for moves in (wrong..=max_moves.min(DEEPEST_IDA)).filter(|moves| moves % 2 == empty % 2) {
        if reaches(&mut squares, empty, empty, wrong, moves) {
            return Some(moves);
        }
    }
    if max_moves <= DEEPEST_IDA {
        return None;
    }
    let moves = EVERY_BOARD.get_or_init(Distances::search).of(&squares, empty);
    (moves <= max_moves).then_some(moves)
}

/// For each square, those that are two rows and one column away, or the other way round.
fn jumps() -> &'static [Vec<usize>; 25] {
    static JUMPS: OnceLock<[Vec<usize>; 25]> = OnceLock::new();
    let is_jump = |a: usize, b: usize| (a / 5).abs_diff(b / 5) * (a % 5).abs_diff(b % 5) == 2;
    JUMPS.get_or_init(|| std::array::from_fn(|a| (0..25).filter(|&b| is_jump(a, b)).collect()))
}

/// Whether `moves` are enough. Each puts at most one of the `wrong` knights right.
fn reaches(squares: &mut Squares, empty: usize, last: usize, wrong: usize, moves: usize) -> bool {
    if wrong == 0 {
        return true;
    }
    for &from in &jumps()[empty] {
        let knight = squares[from];
        let wrong = wrong + usize::from(knight != GOAL[empty]) - usize::from(knight != GOAL[from]);
        if from != last && wrong < moves {
            squares.swap(from, empty);
            let found = reaches(squares, from, empty, wrong, moves - 1);
            squares.swap(from, empty);
            if found {
                return true;
            }
        }
    }
    false
}

/// A byte for each solvable board.
///
/// A board is its empty square and its 24 knights in reading order, a bit each. Those words, which
/// have 12 bits set, are numbered by high half and then by low half.
struct Distances {
    moves: Vec<u8>,
    before_high: Vec<usize>,
    low_rank: Vec<usize>,
    words: usize,
}

impl Distances {
    const HALF: usize = 12;
    const UNSEEN: u8 = u8::MAX;

    fn unseen() -> Self {
        let mut with_ones = [0; Self::HALF + 1];
        let mut low_rank = Vec::new();
        for low in 0..1usize << Self::HALF {
            low_rank.push(with_ones[low.count_ones() as usize]);
            with_ones[low.count_ones() as usize] += 1;
        }
        let mut words = 0;
        let mut before_high = Vec::new();
        for high in 0..1usize << Self::HALF {
            before_high.push(words);
            words += with_ones[Self::HALF - high.count_ones() as usize];
        }
        Self { moves: vec![Self::UNSEEN; 25 * words], before_high, low_rank, words }
    }

    /// Breadth first. A layer has a list for each empty square, which keeps lookups close together.
    fn search() -> Self {
        let mut all = Self::unseen();
        let mut layer: [Vec<u32>; 25] = Default::default();
        layer[12].push(knights(&GOAL));
        let goal = all.index(knights(&GOAL), 12);
        all.moves[goal] = 0;
        let mut moves = 0;
        while layer.iter().any(|boards| !boards.is_empty()) {
            moves += 1;
            for (empty, boards) in mem::take(&mut layer).iter().enumerate() {
                for &from in &jumps()[empty] {
                    for &word in boards {
                        let next = after_jump(word, from, empty);
                        let index = all.index(next, from);
                        if all.moves[index] == Self::UNSEEN {
                            all.moves[index] = moves;
                            layer[from].push(next);
                        }
                    }
                }
            }
        }
        all
    }

    fn of(&self, squares: &Squares, empty: usize) -> usize {
        self.moves[self.index(knights(squares), empty)].into()
    }

    fn index(&self, word: u32, empty: usize) -> usize {
        let high = word as usize >> Self::HALF;
        let low = word as usize % (1 << Self::HALF);
        empty * self.words + self.before_high[high] + self.low_rank[low]
    }
}

fn knights(squares: &Squares) -> u32 {
    let knights = squares.iter().filter(|&&symbol| symbol != b'_');
    knights.rfold(0, |word, &symbol| 2 * word + u32::from(symbol == b'1'))
}

/// Takes the knight on `from` out of `word`, and puts it back in at the place of the square `to`.
fn after_jump(word: u32, from: usize, to: usize) -> u32 {
    let old = from - usize::from(to < from);
    let new = to - usize::from(from < to);
    let knight = (word >> old) & 1;
    let others = (word % (1 << old)) | (word >> (old + 1) << old);
    (others % (1 << new)) | (knight << new) | (others >> new << (new + 1))
}
