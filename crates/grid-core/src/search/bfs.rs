use std::sync::OnceLock;

use super::{
    Found, Space,
    found::{Node, forget},
};
use crate::spare::{self, List};

/// Finds the fewest steps from any of `starts` to a goal, by breadth-first search.
///
/// ```
/// use grid_core::prelude::*;
///
/// // The way through a labyrinth, as letters.
/// let map: Grid<u8> = "A.#B\n#...".parse()?;
/// let found = search::bfs(
///     map.size(),
///     map.find(b'A'),
///     |from, next| next.extend(map.neighbours(from).filter(|&to| map[to] != b'#')),
///     |cell| map[cell] == b'B',
/// );
/// assert_eq!(found.cost(), Some(5));
/// assert_eq!(Direction::letters(&found.route().ok_or("no way")?), "RDRRU");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Panics
/// If a start or a step is outside `space`, or that has more than 2³¹ states.
///
/// # Complexity
/// O(states reached + their steps) time. Memory is a byte for each state of the space and 8 bytes
/// for each one reached.
#[inline]
#[track_caller]
pub fn bfs<S: Space>(
    mut space: S,
    starts: impl IntoIterator<Item = S::State>,
    mut steps: impl FnMut(S::State, &mut Steps<S>),
    mut is_goal: impl FnMut(S::State) -> bool,
) -> Found<S> {
    let mut wave = Wave::new(&mut space, starts);
    let mut goal = None;
    let mut place = 0;
    let mut depth = 0;
    // The place of the first node that is deeper.
    let mut deeper = wave.nodes.len;
    while place < wave.nodes.len {
        let from = space.state(wave.nodes.array[place].number);
        if is_goal(from.clone()) {
            goal = Some((place, depth));
            break;
        }
        steps(from, &mut Steps { space: &mut space, wave: &mut wave, parent: place as u32, depth });
        place += 1;
        if place == deeper {
            space.flush(&mut wave);
            depth += 1;
            deeper = wave.nodes.len;
        }
    }
    Found::new(space, wave.finish(), OnceLock::new(), goal)
}

/// The states that a breadth-first search has met.
#[derive(Debug)]
pub struct Wave {
    /// In the order met, which makes them the queue too.
    pub(super) nodes: List<Node>,
    /// By number.
    pub(super) is_met: Vec<bool>,
}

impl Wave {
    #[inline(always)]
    #[track_caller]
    pub(super) fn new<S: Space>(space: &mut S, starts: impl IntoIterator<Item = S::State>) -> Self {
        let mut wave = Self { nodes: List::new(), is_met: spare::take_clear(space.count(), false) };
        for start in starts {
            space.offer(start, u32::MAX, &mut wave);
        }
        space.flush(&mut wave);
        wave
    }

    #[inline(always)]
    pub(super) fn meet(&mut self, number: usize, parent: u32) {
        if !self.is_met[number] {
            self.is_met[number] = true;
            self.nodes.push_if(true, Node { number: number as u32, parent });
        }
    }

    /// Takes the steps out of the layer that begins at the place `front`, and says where the next
    /// begins.
    pub(super) fn advance<S: Space>(
        &mut self,
        space: &mut S,
        front: usize,
        depth: usize,
        steps: &mut impl FnMut(S::State, &mut Steps<S>),
    ) -> usize {
        let end = self.nodes.len;
        for place in front..end {
            let from = space.state(self.nodes.array[place].number);
            steps(from, &mut Steps { space, wave: self, parent: place as u32, depth });
        }
        space.flush(self);
        end
    }

    pub(super) fn finish(self) -> List<Node> {
        forget(self.is_met, &self.nodes);
        self.nodes
    }
}

/// Takes the steps out of one state, where each costs 1.
#[derive(Debug)]
pub struct Steps<'a, S> {
    pub(super) space: &'a mut S,
    pub(super) wave: &'a mut Wave,
    /// The place of the node being left.
    pub(super) parent: u32,
    pub(super) depth: usize,
}

impl<S: Space> Steps<'_, S> {
    /// Adds a step to `state`.
    ///
    /// # Panics
    /// If `state` is outside the space.
    #[inline(always)]
    #[track_caller]
    pub fn push(&mut self, state: S::State) {
        self.space.offer(state, self.parent, self.wave);
    }

    /// Adds a step to `state` if it is `open`. Where that is hard to guess, as on a random map,
    /// this is faster than an `if`. The state must be in the space either way.
    #[inline(always)]
    #[track_caller]
    pub fn push_if(&mut self, open: bool, state: S::State) {
        if !S::GROWS {
            let number = self.space.admit(state);
            let is_new = open & !self.wave.is_met[number];
            self.wave.is_met[number] |= open;
            self.wave.nodes.push_if(is_new, Node { number: number as u32, parent: self.parent });
        } else if open {
            self.push(state);
        }
    }

    /// Adds a step to each of `states`.
    #[inline(always)]
    #[track_caller]
    pub fn extend(&mut self, states: impl IntoIterator<Item = S::State>) {
        for state in states {
            self.push(state);
        }
    }

    /// The number of steps that led to the state being left.
    pub fn cost_so_far(&self) -> usize {
        self.depth
    }
}
