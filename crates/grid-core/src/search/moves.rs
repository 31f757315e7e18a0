use super::{Space, found::Node};
use crate::spare::{List, lengthen};

/// Takes the steps out of one state, where each has a cost of its own.
#[derive(Debug)]
pub struct Moves<'a, S> {
    pub(super) space: &'a mut S,
    /// For each number, the complement of its least cost yet, so that 0 means unreached.
    /// Were these `usize`, a spare list of costs could be taken for them.
    pub(super) savings: &'a mut Vec<u64>,
    /// The steps that beat `savings`.
    pub(super) arrivals: &'a mut List<Arrival>,
    /// The place of the node being left.
    pub(super) parent: u32,
    pub(super) so_far: usize,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Arrival {
    pub(super) node: Node,
    /// Of the whole route.
    pub(super) cost: usize,
}

/// The cost of a route with one more step.
#[inline(always)]
#[track_caller]
pub(super) fn add_step(so_far: usize, cost: usize) -> usize {
    assert!(cost < !so_far, "a route's cost overflows");
    so_far + cost
}

impl<S: Space> Moves<'_, S> {
    /// Adds a step to `state` that costs `cost`.
    ///
    /// # Panics
    /// If `state` is outside the space, or the whole route would cost `usize::MAX` or more.
    #[inline(always)]
    #[track_caller]
    pub fn push(&mut self, state: S::State, cost: usize) {
        self.push_if(true, state, cost);
    }

    /// [`push`](Self::push) if the step is `open`. Where that is hard to guess, as on a random map,
    /// this is faster than an `if`.
    ///
    /// # Panics
    /// As `push` does, open or not.
    #[inline(always)]
    #[track_caller]
    pub fn push_if(&mut self, open: bool, state: S::State, cost: usize) {
        let number = self.space.admit(state);
        if S::GROWS && number >= self.savings.len() {
            lengthen(self.savings, number);
        }
        let node = Node { number: number as u32, parent: self.parent };
        let arrival = Arrival { node, cost: add_step(self.so_far, cost) };
        self.arrivals.push_if(open & (!arrival.cost as u64 > self.savings[number]), arrival);
    }

    /// Adds each of `steps`, a state with its cost.
    #[inline(always)]
    pub fn extend(&mut self, steps: impl IntoIterator<Item = (S::State, usize)>) {
        for (state, cost) in steps {
            self.push(state, cost);
        }
    }

    /// The cost of reaching the state being left. A step's cost may depend on it, so long as
    /// leaving later never means arriving earlier.
    pub fn cost_so_far(&self) -> usize {
        self.so_far
    }
}
