use super::{
    Space,
    found::{NO_PARENT, Node},
    next::{Next, StepQueue, add_step},
    pool::Buffer,
    queue::{BUCKETS, Queue},
};

/// The `next` of [`dijkstra`](super::dijkstra()) and the searches like it. [`Next`] lists its
/// methods.
pub type Moves<'a, S> = Next<Arrivals<'a, S>>;

/// Where the steps of Dijkstra's algorithm and A* go.
#[derive(Debug)]
pub struct Arrivals<'a, S> {
    pub(super) space: &'a mut S,
    /// Dijkstra's algorithm puts a step straight into its queue, if it beats these scores.
    pub(super) direct: Option<(&'a mut [u32], &'a mut Queue<Node>)>,
    /// Any other step goes into `listed`, unless this table (the complements of the best
    /// costs) shows that it is no improvement.
    pub(super) best: &'a [usize],
    pub(super) listed: &'a mut Buffer<Arrival>,
    /// The index of the node whose steps are being added.
    pub(super) parent: u32,
}

/// A node, and the cost of its whole route.
pub(super) type Arrival = (Node, usize);

/// A `next` for the starts, which lists every step.
#[inline(always)]
pub(super) fn listing<'a, S>(space: &'a mut S, listed: &'a mut Buffer<Arrival>) -> Moves<'a, S> {
    Next {
        queue: Arrivals { space, direct: None, best: &[], listed, parent: NO_PARENT },
        so_far: 0,
    }
}

/// The score of a state that Dijkstra's algorithm has settled.
pub(super) const SETTLED: u32 = u32::MAX;
/// The least cost that has no score. Its state keeps the score 0, like one that was never reached.
pub(super) const UNSCORED: usize = SETTLED as usize - 1;
/// A step that costs less is scored at once. This is a constant, so that the compiler can drop the test
/// where costs come from a narrow type.
pub(super) const MAX_DIRECT: usize = 1 << 30;

/// Encodes a cost below [`UNSCORED`] in 32 bits. A greater score is better, so 0 means unreached.
#[inline(always)]
pub(super) fn score(cost: usize) -> u32 {
    (UNSCORED - cost) as u32
}

impl<S: Space> StepQueue for Arrivals<'_, S> {
    type State = S::State;

    #[inline(always)]
    fn add(&mut self, open: bool, state: S::State, so_far: usize, cost: usize) {
        let number = self.space.register(state);
        let node = Node::new(number, self.parent);
        match &mut self.direct {
            Some((scores, queue)) if cost < MAX_DIRECT && number < scores.len() => {
                if open & (score(so_far + cost) > scores[number]) {
                    scores[number] = score(so_far + cost);
                    if cost < BUCKETS {
                        queue.push_near(so_far + cost, node);
                    } else {
                        queue.push_far(so_far + cost, node);
                    }
                }
            }
            _ => {
                let total = add_step(so_far, cost);
                let is_better = total < !self.best.get(number).unwrap_or(&0);
                self.listed.push_if(open & is_better, (node, total));
            }
        }
    }
}
