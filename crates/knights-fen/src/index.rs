//! Every board within a small limit, in one table.
//!
//! Which ring holds a board is a branch that is often guessed wrong. A long input repays one lookup
//! in its place; a judge's never does, so a slim bundle goes without.

use std::{
    collections::{HashMap, hash_map::Entry},
    hash::BuildHasherDefault,
    mem,
};

use crate::{Board, solve::BoardHasher};

/// The greatest limit whose boards are few enough to stay in the cache.
const GREATEST_LIMIT: usize = 11;

/// The last rings cost the most, and the index takes the place of this many.
const RINGS_REPLACED: usize = 3;

pub(crate) struct Index(HashMap<Board, u8, BuildHasherDefault<BoardHasher>>);

impl Index {
    /// Whether it is a better buy than the ring after this `radius`.
    pub(crate) fn is_due(radius: usize, max_moves: usize) -> bool {
        max_moves <= GREATEST_LIMIT && radius + RINGS_REPLACED >= max_moves
    }

    pub(crate) fn search(max_moves: usize) -> Self {
        // The boards roughly double with each move.
        let mut moves_of = HashMap::with_capacity_and_hasher(60 << max_moves, Default::default());
        moves_of.insert(Board::GOAL, 0);
        let mut layer = vec![Board::GOAL];
        for moves in 1..=max_moves as u8 {
            for board in mem::take(&mut layer) {
                for next in board.neighbours() {
                    if let Entry::Vacant(entry) = moves_of.entry(next) {
                        entry.insert(moves);
                        layer.push(next);
                    }
                }
            }
        }
        Self(moves_of)
    }

    #[inline]
    pub(crate) fn distance(&self, board: Board) -> Option<usize> {
        self.0.get(&board).map(|&moves| moves.into())
    }
}
