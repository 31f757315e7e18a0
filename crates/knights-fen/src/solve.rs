//! Rings round the goal, probes toward them, and the table as a last resort. The README says why.

use std::{
    collections::HashSet,
    fmt,
    hash::{BuildHasherDefault, Hasher},
    sync::{
        OnceLock,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

#[cfg(not(slim))]
use crate::index::Index;
use crate::{Board, probe::Probe, table::Table};

/// The most moves that any solvable board needs.
pub const MAX_DISTANCE: usize = 39;

/// The outermost ring that is ever built: 716,458 boards, and enough for either judge.
const MAX_RADIUS: usize = 15;

/// A board known to be further than this goes to the table: more rings would cost as much.
const DEEPEST_PROBE: usize = 24;

/// What the next ring costs for each board of this one, in steps of a probe.
const RING_PRICE: usize = 12;

pub(crate) type Ring = HashSet<Board, BuildHasherDefault<BoardHasher>>;

/// Finds how far boards are from the goal, and keeps its work for the next board.
///
/// It starts empty and costs nothing to make. Threads can share one.
pub struct Solver {
    max_moves: usize,
    rings: [OnceLock<Ring>; MAX_RADIUS + 1],
    /// The outermost ring that probes have paid for.
    radius: AtomicUsize,
    /// The probe steps taken since then.
    spent: AtomicUsize,
    /// Every board within the limit, once the rings have nearly reached it.
    #[cfg(not(slim))]
    index: OnceLock<Index>,
    table: OnceLock<Table>,
}

impl Solver {
    /// A solver that looks no further than `max_moves`. From [`MAX_DISTANCE`] up it finds every
    /// distance.
    pub const fn new(max_moves: usize) -> Self {
        #[allow(clippy::declare_interior_mutable_const)] // Each copy is meant to be a new cell.
        const UNBUILT: OnceLock<Ring> = OnceLock::new();
        Self {
            max_moves,
            rings: [UNBUILT; MAX_RADIUS + 1],
            radius: AtomicUsize::new(0),
            spent: AtomicUsize::new(0),
            #[cfg(not(slim))]
            index: OnceLock::new(),
            table: OnceLock::new(),
        }
    }

    /// The limit that this solver was made with.
    pub const fn max_moves(&self) -> usize {
        self.max_moves
    }

    /// The fewest moves from `board` to the goal, or `None` if there is no way within the limit.
    ///
    /// # Complexity
    /// A few lookups, once the boards before have paid for enough rings. The deepest boards cost
    /// one search of all boards, which a solver makes at most once and keeps in under 100 MB.
    #[inline]
    pub fn distance(&self, board: Board) -> Option<usize> {
        #[cfg(not(slim))]
        if let Some(index) = self.index.get() {
            return index.distance(board);
        }
        self.search(board)
    }

    fn search(&self, board: Board) -> Option<usize> {
        if !board.is_solvable() {
            return None;
        }
        let mut moves = board.least_moves();
        while moves <= self.max_moves {
            let radius = self.radius.load(Relaxed);
            let found = if moves <= radius {
                Some(self.ring(moves).contains(&board))
            } else if moves > DEEPEST_PROBE || self.table.get().is_some() {
                return self.table().distance(board);
            } else {
                self.probe(board, moves, radius)
            };
            match found {
                Some(true) => return Some(moves),
                Some(false) => moves += 2,
                #[cfg(not(slim))]
                None if Index::is_due(radius, self.max_moves) => {
                    return self
                        .index
                        .get_or_init(|| Index::search(self.max_moves))
                        .distance(board);
                }
                None => self.grow(radius),
            }
        }
        None
    }

    /// Whether `board` reaches the goal in `moves`, or `None` once growing is the better buy.
    fn probe(&self, board: Board, moves: usize, radius: usize) -> Option<bool> {
        let ring = self.ring(radius);
        let budget = (RING_PRICE * ring.len()).saturating_sub(self.spent.load(Relaxed));
        let mut probe = Probe { ring, radius, steps_left: budget };
        let found = probe.run(board, moves);
        self.spent.fetch_add(budget - probe.steps_left, Relaxed);
        found
    }

    fn grow(&self, radius: usize) {
        if radius == MAX_RADIUS {
            self.table();
        } else if self.radius.fetch_max(radius + 1, Relaxed) == radius {
            self.spent.store(0, Relaxed);
        }
    }

    fn table(&self) -> &Table {
        self.table.get_or_init(|| Table::search(self.max_moves.min(MAX_DISTANCE)))
    }

    /// The boards exactly `moves` from the goal.
    #[inline]
    fn ring(&self, moves: usize) -> &Ring {
        self.rings[moves].get_or_init(|| self.next_ring(moves))
    }

    /// A move always changes the distance by one, so only the ring two back holds repeats.
    fn next_ring(&self, moves: usize) -> Ring {
        let Some(inner) = moves.checked_sub(1).map(|moves| self.ring(moves)) else {
            return Ring::from_iter([Board::GOAL]);
        };
        let behind = moves.checked_sub(2).map(|moves| self.ring(moves));
        let mut ring = Ring::with_capacity_and_hasher(5 * inner.len() / 2, Default::default());
        for board in inner.iter().flat_map(|board| board.neighbours()) {
            if !behind.is_some_and(|behind| behind.contains(&board)) {
                ring.insert(board);
            }
        }
        ring
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("max_moves", &self.max_moves).finish_non_exhaustive()
    }
}

/// One multiplication. Only boards near the goal are ever stored, so input cannot flood a bucket.
#[derive(Default)]
pub(crate) struct BoardHasher(u64);

impl Hasher for BoardHasher {
    fn write(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.write_u32(byte.into());
        }
    }

    #[inline]
    fn write_u32(&mut self, board: u32) {
        self.0 = (self.0 ^ u64::from(board)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0 ^ (self.0 >> 32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shallow_boards_never_pay_for_the_table() {
        let solver = Solver::new(MAX_DISTANCE);
        assert_eq!(solver.distance("10110/01_11/10111/01001/00000".parse().unwrap()), Some(7));
        assert!(solver.table.get().is_none() && solver.rings[7].get().is_none());
    }
}
