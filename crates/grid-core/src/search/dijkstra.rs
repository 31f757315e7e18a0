use std::{fmt::Display, mem};

use super::{
    Found, Moves, Space,
    moves::{MAX_DIRECT, SETTLED, UNSCORED, listing, score},
    pool::Buffer,
    queue::Queue,
    tables::StateTable,
};

/// Listed steps are queued once there are this many, so a dense graph's edges are never all stored.
const MAX_LISTED: usize = 4096;

/// Finds the least cost from any of `starts` to a goal, by Dijkstra's algorithm.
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
/// O(states reached + their steps) time, from a bucket queue. A step that costs 1,024 or more goes
/// through a radix heap. Memory is 4 bytes for each state of the space (12 once a route's cost needs
/// more than 32 bits) and 16 for each state reached, plus the queue.
#[inline]
#[track_caller]
pub fn dijkstra<S: Space>(
    space: S,
    starts: impl IntoIterator<Item = S::State>,
    steps: impl FnMut(S::State, &mut Moves<S>),
    is_goal: impl FnMut(S::State) -> bool,
) -> Found<S> {
    dijkstra_from(space, starts.into_iter().map(|start| (start, 0_usize)), steps, is_goal)
}

/// [`dijkstra`] where each start has an initial cost, in any type of integer.
///
/// ```
/// use grid_core::prelude::*;
///
/// // How much rain stays on an island? Water stands as high as the lowest way out to the sea.
/// let land: Grid<u16> = Grid::from_rows([[5, 5, 5, 5], [5, 1, 2, 4], [5, 5, 5, 5]])?;
/// let levels = search::dijkstra_from(
///     land.size(),
///     land.border().map(|cell| (cell, land[cell])),
///     |from, next| land.neighbours(from).for_each(|to| next.push_max(to, land[to])),
///     |_| false,
/// );
/// let depths = levels.reached().map(|(cell, level)| level - usize::from(land[cell]));
/// assert_eq!(depths.sum::<usize>(), 5);
/// # Ok::<(), GridError>(())
/// ```
///
/// # Panics
/// As `dijkstra` does, or if a start's cost is negative.
///
/// # Complexity
/// That of `dijkstra`.
#[inline]
#[track_caller]
pub fn dijkstra_from<S: Space>(
    mut space: S,
    starts: impl IntoIterator<Item = (S::State, impl TryInto<usize> + Copy + Display)>,
    mut steps: impl FnMut(S::State, &mut Moves<S>),
    mut is_goal: impl FnMut(S::State) -> bool,
) -> Found<S> {
    let (mut scores, mut queue) = (StateTable::<u32>::new(space.count()), Queue::new());
    let (mut nodes, mut costs, mut listed) = (Buffer::new(), Buffer::new(), Buffer::new());
    // The complement of each cost that is too large for `scores`. Most searches never need it.
    let mut large: Option<StateTable<usize>> = None;
    for (start, cost) in starts {
        listing(&mut space, &mut listed).push_any(start, cost);
    }
    let goal = 'search: loop {
        for &(node, cost) in listed.items() {
            let is_better = if cost < UNSCORED {
                scores.improve::<S>(node, score(cost))
            } else {
                let large = large.get_or_insert_with(|| StateTable::new(space.count()));
                *scores.entry::<S>(node) == 0 && large.improve::<S>(node, !cost)
            };
            if is_better {
                queue.push(cost, node);
            }
        }
        listed.len = 0;
        let Some(cost) = queue.advance() else { break None };
        let scored = if cost < UNSCORED - MAX_DIRECT { scores.entries.len() } else { 0 };
        while let Some(node) = queue.bucket().pop() {
            if mem::replace(&mut scores.entries[node.number()], SETTLED) != SETTLED {
                let (from, index) = (node.state(&space), nodes.len);
                nodes.push(node);
                costs.push(cost);
                if is_goal(from.clone()) {
                    break 'search Some((index, cost));
                }
                let mut next = listing(&mut space, &mut listed);
                next.queue.direct = Some((&mut scores.entries[..scored], &mut queue));
                next.queue.best = large.as_ref().map_or(&[], |large| &large.entries);
                (next.queue.parent, next.so_far) = (index as u32, cost);
                steps(from, &mut next);
                if listed.len >= MAX_LISTED {
                    break;
                }
            }
        }
    };
    queue.finish(|node| {
        scores.clear(node);
        large.iter_mut().for_each(|large| large.clear(node));
    });
    scores.finish(nodes.items());
    large.into_iter().for_each(|large| large.finish(nodes.items()));
    Found::new(space, nodes, Some(costs), goal)
}
