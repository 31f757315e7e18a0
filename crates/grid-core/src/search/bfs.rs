use super::{
    Found, Space,
    tree::{NO_PARENT, Node, Tree},
};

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
/// O(states reached + their steps) time. Memory is 4 bytes for each state of the space and 16 for
/// each one reached.
pub fn bfs<S: Space>(
    space: S,
    starts: impl IntoIterator<Item = S::State>,
    mut steps: impl FnMut(S::State, &mut Steps<S>),
    mut is_goal: impl FnMut(S::State) -> bool,
) -> Found<S> {
    let mut next = Steps::new(space, starts);
    let mut place = 0;
    while let Some(from) = next.leave(place) {
        if is_goal(from.clone()) {
            return Found::new(next.space, next.tree, Some(place));
        }
        steps(from, &mut next);
        place += 1;
    }
    Found::new(next.space, next.tree, None)
}

/// Takes the steps out of one state, where each costs 1.
#[derive(Debug)]
pub struct Steps<S> {
    pub(super) space: S,
    pub(super) tree: Tree,
    /// The place of the node being left.
    parent: u32,
    /// The cost of the states being pushed.
    arrival: usize,
}

impl<S: Space> Steps<S> {
    pub(super) fn new(space: S, starts: impl IntoIterator<Item = S::State>) -> Self {
        let tree = Tree::new(space.count());
        let mut next = Self { space, tree, parent: NO_PARENT, arrival: 0 };
        next.extend(starts);
        next
    }

    /// Makes ready for the steps out of the node at `place`, and gives its state.
    #[inline]
    pub(super) fn leave(&mut self, place: usize) -> Option<S::State> {
        let node = self.tree.nodes.get(place)?;
        self.parent = place as u32;
        self.arrival = node.cost + 1;
        Some(self.space.state(node.number))
    }

    /// Adds a step to `state`.
    #[inline]
    pub fn push(&mut self, state: S::State) {
        let number = self.space.admit(state);
        if self.tree.place(number).is_none() {
            self.tree.add(Node { cost: self.arrival, number: number as u32, parent: self.parent });
        }
    }

    /// Adds a step to each of `states`.
    #[inline]
    pub fn extend(&mut self, states: impl IntoIterator<Item = S::State>) {
        states.into_iter().for_each(|state| self.push(state));
    }

    /// The number of steps that led to the state being left.
    pub fn cost_so_far(&self) -> usize {
        self.arrival - 1
    }
}
