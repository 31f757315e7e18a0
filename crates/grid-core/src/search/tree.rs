use std::{cell::RefCell, mem};

/// A state that a search has met, and the best way to it so far.
#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    pub(super) cost: usize,
    pub(super) number: u32,
    /// The place of the node before this one, or [`NO_PARENT`] at a start.
    pub(super) parent: u32,
}

pub(super) const NO_PARENT: u32 = u32::MAX;

/// What a search knows, by states' numbers. Its arrays outlive it, to serve the next.
#[derive(Clone, Debug, Default)]
pub(super) struct Tree {
    /// In the order met, which is also the queue of a breadth-first search.
    pub(super) nodes: Vec<Node>,
    /// For each number, `base` plus one more than its node's place. Earlier searches left marks of
    /// at most `base`, so nothing needs clearing.
    marks: Vec<u32>,
    base: u32,
}

const MOST_STATES: usize = 1 << 31;

impl Tree {
    /// An empty tree with marks for `count` states.
    #[track_caller]
    pub(super) fn new(count: usize) -> Self {
        assert!(count <= MOST_STATES, "too many states to number; use Hashed");
        let mut tree = with_spares(Vec::pop).flatten().unwrap_or_default();
        tree.base += tree.nodes.len() as u32;
        tree.nodes.clear();
        if tree.marks.len() < count.max(1) || tree.base as usize >= MOST_STATES {
            tree.marks = vec![0; count.max(1)];
            tree.base = 0;
        }
        tree
    }

    /// Where the node of the state with this `number` is, if it has one.
    #[inline]
    pub(super) fn place(&self, number: usize) -> Option<usize> {
        let mark = *self.marks.get(number)?;
        (mark > self.base).then(|| (mark - self.base - 1) as usize)
    }

    /// Adds the node of a state that has none.
    #[inline]
    pub(super) fn add(&mut self, node: Node) {
        let number = node.number as usize;
        if number >= self.marks.len() {
            self.marks.resize(number * 2, 0);
        }
        self.nodes.push(node);
        self.marks[number] = self.base + self.nodes.len() as u32;
    }

    /// Keeps `node` if it is the cheapest way yet to its state, and then gives its place.
    #[inline]
    pub(super) fn improve(&mut self, node: Node) -> Option<u32> {
        let Some(place) = self.place(node.number as usize) else {
            self.add(node);
            return Some(self.nodes.len() as u32 - 1);
        };
        if node.cost >= self.nodes[place].cost {
            return None;
        }
        self.nodes[place] = node;
        Some(place as u32)
    }
}

/// A tree that goes back to the thread's spares when it is dropped.
#[derive(Clone, Debug)]
pub(super) struct Lent(pub(super) Tree);

impl Drop for Lent {
    fn drop(&mut self) {
        with_spares(|spares| {
            spares.truncate(3);
            spares.push(mem::take(&mut self.0));
        });
    }
}

/// Gives `None` while the thread is ending.
fn with_spares<R>(action: impl FnOnce(&mut Vec<Tree>) -> R) -> Option<R> {
    thread_local!(static SPARES: RefCell<Vec<Tree>> = RefCell::default());
    SPARES.try_with(|spares| action(&mut spares.borrow_mut())).ok()
}
