use super::{
    Found, Moves, Space,
    moves::Arrival,
    queue::{Entry, Queue},
};
use crate::spare::{self, List};

/// How many entries of equal priority are settled together. Taking each stage for all of them in
/// turn gives the processor loops whose branches it can guess.
const BATCH: usize = 64;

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
/// is 8 bytes for each state of the space and 16 for each one reached, beside the queue.
#[inline]
pub fn dijkstra<S: Space>(
    space: S,
    starts: impl IntoIterator<Item = S::State>,
    steps: impl FnMut(S::State, &mut Moves<S>),
    is_goal: impl FnMut(S::State) -> bool,
) -> Found<S> {
    best_first(space, starts, steps, |_, arrival| arrival.cost, is_goal)
}

/// [`dijkstra`], led by an `estimate` of the cost from a state to the nearest goal.
///
/// The estimate must never be too high. If it can also fall by more than a step costs, the goal's
/// cost and route are still the best, but a state may be settled more than once, and those off
/// the route may be given too high a cost.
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
#[inline]
pub fn a_star<S: Space>(
    space: S,
    starts: impl IntoIterator<Item = S::State>,
    steps: impl FnMut(S::State, &mut Moves<S>),
    mut estimate: impl FnMut(S::State) -> usize,
    is_goal: impl FnMut(S::State) -> bool,
) -> Found<S> {
    let priority = |space: &S, arrival: Arrival| {
        arrival.cost.saturating_add(estimate(space.state(arrival.node.number)))
    };
    best_first(space, starts, steps, priority, is_goal)
}

/// [`dijkstra`] for steps that cost 0 or 1, which it checks.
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
/// O(states reached + their steps) time, as the queue has only two buckets in use. Memory is
/// that of `dijkstra`.
#[inline]
pub fn zero_one_bfs<S: Space>(
    space: S,
    starts: impl IntoIterator<Item = S::State>,
    mut steps: impl FnMut(S::State, &mut Moves<S>),
    is_goal: impl FnMut(S::State) -> bool,
) -> Found<S> {
    let checked_steps = |from, next: &mut Moves<S>| {
        let earlier = next.arrivals.len;
        steps(from, next);
        for arrival in &next.arrivals.items()[earlier..] {
            assert!(arrival.cost - next.so_far <= 1, "a step costs more than 1; use dijkstra");
        }
    };
    dijkstra(space, starts, checked_steps, is_goal)
}

#[inline]
fn best_first<S: Space>(
    mut space: S,
    starts: impl IntoIterator<Item = S::State>,
    mut steps: impl FnMut(S::State, &mut Moves<S>),
    mut priority: impl FnMut(&S, Arrival) -> usize,
    mut is_goal: impl FnMut(S::State) -> bool,
) -> Found<S> {
    let mut savings = spare::take_clear(space.count(), 0);
    let mut arrivals = List::new();
    let mut queue = Queue::new();
    let mut nodes = List::new();
    let mut costs = List::new();
    let mut next = Moves::new(&mut space, &mut savings, &mut arrivals);
    for start in starts {
        next.push(start, 0);
    }
    let mut goal = None;
    while goal.is_none() {
        let mut is_level = false;
        for &arrival in next.arrivals.items() {
            let priority = priority(next.space, arrival).max(queue.floor);
            is_level |= priority == queue.floor;
            queue.push(Entry { priority, arrival });
        }
        next.arrivals.len = 0;
        let first = nodes.len;
        // A step that keeps the priority is followed at once, straight across open ground.
        let is_taken = queue.take(if is_level { 1 } else { BATCH }, |arrival| {
            let is_best = next.savings[arrival.node.number as usize] == arrival.saving();
            nodes.push_if(is_best, arrival.node);
            costs.push_if(is_best, arrival.cost);
        });
        if !is_taken {
            break;
        }
        for place in first..nodes.len {
            let from = next.space.state(nodes.array[place].number);
            next.parent = place as u32;
            next.so_far = costs.array[place];
            if is_goal(from.clone()) {
                goal = Some((place, next.so_far));
                break;
            }
            steps(from, &mut next);
        }
    }
    if nodes.len > savings.len() / 8 {
        savings.fill(0);
    } else {
        let unsettled = arrivals.items().iter().chain(queue.waiting()).map(|arrival| &arrival.node);
        unsettled.chain(nodes.items()).for_each(|node| savings[node.number as usize] = 0);
    }
    spare::give(savings);
    let mut found = Found::new(space, nodes, goal);
    found.node_costs = costs.into();
    found
}
