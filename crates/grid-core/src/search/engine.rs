//! The loop behind Dijkstra's method and A*.

use super::{
    Found, Moves, Space,
    moves::Arrival,
    queue::{Entry, Queue},
};
use crate::spare::{self, List};

/// How many entries of equal priority are settled together. Taking each stage for all of them in
/// turn gives the processor loops whose branches it can guess.
const BATCH: usize = 64;

/// Settles states in the order of `priority`. One that is reached more cheaply later is settled again.
#[inline]
pub(super) fn by_priority<S: Space>(
    mut space: S,
    starts: impl IntoIterator<Item = S::State>,
    mut steps: impl FnMut(S::State, &mut Moves<S>),
    mut priority: impl FnMut(&S, Arrival) -> usize,
    is_led: bool,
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
            let record = &mut next.savings[arrival.node.number as usize];
            if arrival.saving() <= *record {
                continue;
            }
            *record = arrival.saving();
            let priority = priority(next.space, arrival).max(queue.floor);
            is_level |= priority == queue.floor;
            queue.push(Entry { priority, arrival });
        }
        next.arrivals.len = 0;
        let first = nodes.len;
        // Where an estimate leads, a step that keeps the priority is followed at once, straight
        // across open ground.
        let is_taken = queue.take(if is_led && is_level { 1 } else { BATCH }, |arrival| {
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
        queue.finish(|_| {});
    } else {
        queue.finish(|arrival| savings[arrival.node.number as usize] = 0);
        nodes.items().iter().for_each(|node| savings[node.number as usize] = 0);
    }
    spare::give(savings);
    let mut found = Found::new(space, nodes, goal);
    found.node_costs = costs.into();
    found
}
