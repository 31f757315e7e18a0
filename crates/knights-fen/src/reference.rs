//! The textbook solvers, which the fast one is tested against.

use std::{collections::VecDeque, sync::OnceLock};

use crate::{Board, square::SQUARES};

/// Past this, IDA* is slower than searching every board.
const DEEPEST_IDA: usize = 16;

static EVERY_BOARD: OnceLock<Distances> = OnceLock::new();

/// The fewest moves from `board` to the goal, or `None` if there is no way within `max_moves`.
///
/// # Complexity
/// Up to 16 moves this is IDA*, which takes exponential time and no memory. The first board beyond
/// that costs a search of all boards, which takes several seconds and is kept for the process.
pub fn distance(board: Board, max_moves: usize) -> Option<usize> {
    if !board.is_solvable() {
        return None;
    }
    let mut limits = (board.least_moves()..=max_moves.min(DEEPEST_IDA)).step_by(2);
    let near = limits.find(|&moves| reaches(board, board, moves));
    let far = || {
        let all = || EVERY_BOARD.get_or_init(Distances::search);
        (max_moves > DEEPEST_IDA).then(|| usize::from(all().moves[all().rank(board)]))
    };
    near.or_else(far).filter(|&moves| moves <= max_moves)
}

fn reaches(board: Board, previous: Board, moves: usize) -> bool {
    let promising = |&next: &Board| next != previous && next.misplaced() < moves;
    board == Board::GOAL
        || board.neighbours().filter(promising).any(|next| reaches(next, board, moves - 1))
}

/// A byte for each solvable board.
struct Distances {
    moves: Vec<u8>,
    /// The masks with 12 bits set are numbered by high half, then by low half.
    before_high: Vec<usize>,
    low_rank: Vec<usize>,
}

impl Distances {
    const HALF: usize = 12;

    fn search() -> Self {
        let mut with_ones = [0; Self::HALF + 1];
        let low_rank = (0..1usize << Self::HALF).map(|low| {
            with_ones[low.count_ones() as usize] += 1;
            with_ones[low.count_ones() as usize] - 1
        });
        let (low_rank, mut masks) = (low_rank.collect(), 0);
        let before_high = (0..1usize << Self::HALF).map(|high| {
            let lows = with_ones[Self::HALF - high.count_ones() as usize];
            masks += lows;
            masks - lows
        });
        let before_high = before_high.collect();
        let mut all = Self { moves: vec![u8::MAX; masks * SQUARES], before_high, low_rank };

        let goal = all.rank(Board::GOAL);
        all.moves[goal] = 0;
        let mut queue = VecDeque::from([Board::GOAL]);
        while let Some(board) = queue.pop_front() {
            let moves = all.moves[all.rank(board)] + 1;
            for next in board.neighbours() {
                let rank = all.rank(next);
                if all.moves[rank] == u8::MAX {
                    all.moves[rank] = moves;
                    queue.push_back(next);
                }
            }
        }
        all
    }

    fn rank(&self, board: Board) -> usize {
        let (black, empty) = (board.black() as usize, board.empty().index());
        let knights = black & ((1 << empty) - 1) | black >> (empty + 1) << empty;
        let mask =
            self.before_high[knights >> Self::HALF] + self.low_rank[knights % (1 << Self::HALF)];
        mask * SQUARES + empty
    }
}
