//! The loop behind Dijkstra's method and A*.

use std::fmt::Display;

use super::{Found, Moves, Space, found::forget, moves::Arrival, queue::Queue};
use crate::spare::{self, List};

/// How many states of equal priority are settled together. Taking each stage for all of them in
/// turn gives the processor loops whose branches it can guess.
const BATCH: usize = 64;

/// Settles states in the order of `priority`. One that is reached more cheaply later is settled again.
#[inline]
#[track_caller]
pub(super) fn by_priority<S: Space>(
    mut space: S,
    starts: impl IntoIterator<Item = (S::State, impl TryInto<usize> + Copy + Display)>,
    mut steps: impl FnMut(S::State, &mut Moves<S>),
    mut priority: impl FnMut(&S, Arrival) -> usize,
    is_led: bool,
    mut is_goal: impl FnMut(S::State) -> bool,
) -> Found<S> {
    let mut savings = spare::take_clear(space.count(), 0);
    let mut queue = Queue::new();
    let mut nodes = List::new();
    let mut costs = List::new();
    let mut next = Moves {
        space: &mut space,
        savings: &mut savings,
        arrivals: &mut List::new(),
        parent: u32::MAX,
        so_far: 0,
    };
    for (start, cost) in starts {
        next.push_any(start, cost);
    }
    let mut goal = None;
    loop {
        let mut most = BATCH;
        for &arrival in next.arrivals.items() {
            let record = &mut next.savings[arrival.node.number as usize];
            let saving = !arrival.cost as u64;
            if saving > *record {
                *record = saving;
                let rank = priority(next.space, arrival).max(queue.floor);
                // Where an estimate leads, a step that keeps the priority is followed at once,
                // straight across open ground.
                if is_led && rank == queue.floor {
                    most = 1;
                }
                queue.push_if(true, rank, arrival);
            }
        }
        next.arrivals.len = 0;
        let Some(batch) = queue.take(most) else { break };
        for (_, Arrival { node, cost }) in batch {
            let record = &mut next.savings[node.number as usize];
            if goal.is_some() {
                // The rest of the queue is only cleared away.
                *record = 0;
            } else if *record == !cost as u64 {
                let from = next.space.state(node.number);
                next.parent = nodes.len as u32;
                next.so_far = cost;
                if is_goal(from.clone()) {
                    goal = Some((nodes.len, cost));
                } else {
                    steps(from, &mut next);
                }
                nodes.push_if(true, node);
                costs.push_if(true, cost);
            }
        }
    }
    spare::give(queue.buckets);
    forget(savings, &nodes);
    Found::new(space, nodes, costs.into(), goal)
}
