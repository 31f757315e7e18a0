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
        // Where an estimate leads, a step that keeps the priority is followed at once, straight
        // across open ground.
        let Some(mut batch) = queue.take(if is_led && is_level { 1 } else { BATCH }) else { break };
        for Entry { arrival, .. } in batch.by_ref() {
            if next.savings[arrival.node.number as usize] != arrival.saving() {
                continue;
            }
            let from = next.space.state(arrival.node.number);
            let place = nodes.len;
            nodes.push_if(true, arrival.node);
            costs.push_if(true, arrival.cost);
            if is_goal(from.clone()) {
                goal = Some((place, arrival.cost));
                break;
            }
            next.parent = place as u32;
            next.so_far = arrival.cost;
            steps(from, &mut next);
        }
        // Only a goal leaves any, and they are no longer in the queue to be cleared with it.
        batch.for_each(|left| next.savings[left.arrival.node.number as usize] = 0);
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
