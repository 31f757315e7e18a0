use super::{
    Found, Space,
    found::UNSETTLED,
    queue::{Entry, Queue},
    tree::{NO_PARENT, Node, Tree},
};
use crate::{Cost, ZeroOneDeque};

/// Takes the steps out of one state, where each has a cost of its own.
#[derive(Debug)]
pub struct Moves<T> {
    /// Each state pushed, with the whole cost of arriving there.
    pub(super) arrivals: Vec<(T, usize)>,
    pub(super) so_far: usize,
}

impl<T> Moves<T> {
    /// Free moves to `starts`.
    pub(super) fn new(starts: impl IntoIterator<Item = T>) -> Self {
        Self { arrivals: starts.into_iter().map(|start| (start, 0)).collect(), so_far: 0 }
    }

    /// Adds a step to `state` that costs `cost`.
    ///
    /// # Panics
    /// If the whole route would cost `usize::MAX` or more.
    #[inline]
    #[track_caller]
    pub fn push(&mut self, state: T, cost: usize) {
        assert!(cost < UNSETTLED - self.so_far, "a route's cost overflows");
        self.arrivals.push((state, self.so_far + cost));
    }

    /// Adds each of `steps`, a state with its cost.
    #[inline]
    pub fn extend(&mut self, steps: impl IntoIterator<Item = (T, usize)>) {
        steps.into_iter().for_each(|(state, cost)| self.push(state, cost));
    }

    /// The cost of reaching the state being left. A step's cost may depend on it, so long as
    /// leaving later never means arriving earlier.
    pub fn cost_so_far(&self) -> usize {
        self.so_far
    }
}

/// Finds the least cost from any of `starts` to a goal, by Dijkstra's method.
///
/// ```
/// use grid_core::prelude::*;
///
/// // A step takes a second, and a room may not be entered before the time written in it.
/// let opens = Grid::from_rows([[0, 4, 1], [9, 2, 0]])?;
/// let found = search::dijkstra(
///     opens.size(),
///     [Point::new(0, 0)],
///     |from, next| {
///         for to in opens.neighbours(from) {
///             let wait = usize::saturating_sub(opens[to], next.cost_so_far());
///             next.push(to, wait + 1);
///         }
///     },
///     |room| room == opens.size().last(),
/// );
/// assert_eq!(found.cost(), Some(7));
/// # Ok::<(), GridError>(())
/// ```
///
/// # Panics
/// As [`bfs`](super::bfs()) does, or if a cost overflows.
///
/// # Complexity
/// O((states reached + their steps) × log₆₄ of the greatest cost) time, from a radix queue. Memory
/// is that of `bfs`, and the queue.
pub fn dijkstra<S: Space>(
    space: S,
    starts: impl IntoIterator<Item = S::State>,
    steps: impl FnMut(S::State, &mut Moves<S::State>),
    is_goal: impl FnMut(S::State) -> bool,
) -> Found<S> {
    a_star(space, starts, steps, |_| 0, is_goal)
}

/// [`dijkstra`], led by an `estimate` of the cost from a state to the nearest goal.
///
/// The estimate must never be too high. If it can also fall by more than a step costs, the goal's
/// cost and route are still the best, but states may be left more than once, and those off the
/// route may be given too high a cost.
///
/// ```
/// use grid_core::prelude::*;
///
/// // The least risky way across, where every cell's risk is at least 1.
/// let risk: Grid<u8> = "116\n138\n213".parse()?;
/// let exit = risk.size().last();
/// let found = search::a_star(
///     risk.size(),
///     [Point::new(0, 0)],
///     |from, next| {
///         for to in risk.neighbours(from) {
///             next.push(to, usize::from(risk[to] - b'0'));
///         }
///     },
///     |cell| cell.manhattan(exit),
///     |cell| cell == exit,
/// );
/// assert_eq!(found.cost(), Some(7));
/// # Ok::<(), GridError>(())
/// ```
///
/// # Panics
/// As `dijkstra` does.
///
/// # Complexity
/// That of `dijkstra`, on fewer states.
pub fn a_star<S: Space>(
    mut space: S,
    starts: impl IntoIterator<Item = S::State>,
    mut steps: impl FnMut(S::State, &mut Moves<S::State>),
    mut estimate: impl FnMut(S::State) -> usize,
    mut is_goal: impl FnMut(S::State) -> bool,
) -> Found<S> {
    let mut tree = Tree::new(space.count());
    let mut queue = Queue::default();
    let mut next = Moves::new(starts);
    let mut parent = NO_PARENT;
    loop {
        for (state, cost) in next.arrivals.drain(..) {
            let number = space.admit(state.clone()) as u32;
            if let Some(place) = tree.improve(Node { cost, number, parent }) {
                queue.push(Entry { priority: cost.saturating_add(estimate(state)), cost, place });
            }
        }
        let Some(entry) = queue.pop() else { return Found::new(space, tree, None) };
        let node = tree.nodes[entry.place as usize];
        if node.cost < entry.cost {
            continue;
        }
        let from = space.state(node.number);
        if is_goal(from.clone()) {
            for waiting in queue.waiting() {
                let node = &mut tree.nodes[waiting.place as usize];
                if node.cost == waiting.cost {
                    node.cost = UNSETTLED;
                }
            }
            return Found::new(space, tree, Some(entry.place as usize));
        }
        parent = entry.place;
        next.so_far = node.cost;
        steps(from, &mut next);
    }
}

/// [`dijkstra`] for steps that cost 0 or 1, with a deque for its queue.
///
/// ```
/// use grid_core::prelude::*;
///
/// // How few arrows must be turned so that they lead from corner to corner?
/// let arrows: Grid<u8> = ">>v\n<<<\n>>>".parse()?;
/// let found = search::zero_one_bfs(
///     arrows.size(),
///     [Point::new(0, 0)],
///     |from, next| {
///         for way in Direction::ALL {
///             if let Some(to) = arrows.step(from, way) {
///                 next.push(to, usize::from(Direction::try_from(arrows[from]) != Ok(way)));
///             }
///         }
///     },
///     |cell| cell == arrows.size().last(),
/// );
/// assert_eq!(found.cost(), Some(1));
/// # Ok::<(), GridError>(())
/// ```
///
/// # Panics
/// As [`bfs`](super::bfs()) does, or if a step costs more than 1.
///
/// # Complexity
/// That of `bfs`, and the queue.
pub fn zero_one_bfs<S: Space>(
    mut space: S,
    starts: impl IntoIterator<Item = S::State>,
    mut steps: impl FnMut(S::State, &mut Moves<S::State>),
    mut is_goal: impl FnMut(S::State) -> bool,
) -> Found<S> {
    let mut tree = Tree::new(space.count());
    let mut queue = ZeroOneDeque::new();
    let mut next = Moves::new(starts);
    let mut parent = NO_PARENT;
    loop {
        for (state, cost) in next.arrivals.drain(..) {
            assert!(cost - next.so_far <= 1, "a step costs more than 1; use dijkstra");
            let number = space.admit(state) as u32;
            if let Some(place) = tree.improve(Node { cost, number, parent }) {
                queue.push(place, Cost::from(cost > next.so_far));
            }
        }
        let Some((place, cost)) = queue.pop() else { return Found::new(space, tree, None) };
        let node = tree.nodes[place as usize];
        if node.cost < cost {
            continue;
        }
        let from = space.state(node.number);
        if is_goal(from.clone()) {
            return Found::new(space, tree, Some(place as usize));
        }
        parent = place;
        next.so_far = cost;
        steps(from, &mut next);
    }
}
