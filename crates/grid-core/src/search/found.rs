use std::sync::OnceLock;

use super::Space;
use crate::{
    Grid, Size,
    spare::{self, List},
};

/// A settled state.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Node {
    pub(super) number: u32,
    /// The place of the node before this one, or `u32::MAX` at a start.
    pub(super) parent: u32,
}

/// Clears what `nodes` have left in an array of `marks` by number, and keeps it for the next search.
pub(super) fn forget<T: Copy + Default + 'static>(mut marks: Vec<T>, nodes: &List<Node>) {
    if nodes.len > marks.len() / 16 {
        marks.fill(T::default());
    } else {
        for node in nodes.items() {
            marks[node.number as usize] = T::default();
        }
    }
    spare::give(marks);
}

/// What a search found: its goal, and the cheapest way to each state that it settled.
///
/// A search that met no goal settled all that can be reached. One that stopped at a goal may not
/// have, and says `None` of a state rather than give a cost that could still have fallen.
#[derive(Clone, Debug)]
pub struct Found<S> {
    pub(super) space: S,
    /// In the order settled.
    nodes: List<Node>,
    /// The place of the goal's node, and its cost.
    goal: Option<(usize, usize)>,
    /// Each node's cost. After a breadth-first search they are counted when first wanted.
    node_costs: OnceLock<List<usize>>,
    /// The place of each number's node, and rubbish for numbers that have none.
    places: OnceLock<List<u32>>,
}

impl<S: Space> Found<S> {
    pub(super) fn new(
        space: S,
        nodes: List<Node>,
        node_costs: OnceLock<List<usize>>,
        goal: Option<(usize, usize)>,
    ) -> Self {
        Self { space, nodes, goal, node_costs, places: OnceLock::new() }
    }

    /// The goal at which the search stopped, if it met one.
    pub fn goal(&self) -> Option<S::State> {
        self.goal.map(|(place, _)| self.state_at(place))
    }

    /// The least cost of reaching a goal, if one can be reached.
    pub fn cost(&self) -> Option<usize> {
        self.goal.map(|(_, cost)| cost)
    }

    /// A cheapest route from a start to the goal, both included.
    pub fn route(&self) -> Option<Vec<S::State>> {
        self.goal.map(|(place, _)| self.trace(place))
    }

    /// The least cost of reaching `state`, if the search settled it.
    ///
    /// The first question about a state indexes those settled, and the rest take O(1) time.
    #[inline]
    pub fn cost_to(&self, state: S::State) -> Option<usize> {
        self.place_of(self.space.number(&state)?).map(|place| self.node_costs()[place])
    }

    /// A cheapest route from a start to `state`, both included, if the search settled it.
    pub fn route_to(&self, state: S::State) -> Option<Vec<S::State>> {
        self.place_of(self.space.number(&state)?).map(|place| self.trace(place))
    }

    /// Every settled state with its cost. The nearest come first, except after
    /// [`a_star`](super::a_star).
    pub fn reached(
        &self,
    ) -> impl DoubleEndedIterator<Item = (S::State, usize)> + ExactSizeIterator + '_ {
        self.node_costs().iter().enumerate().map(|(place, &cost)| (self.state_at(place), cost))
    }

    #[inline]
    pub(super) fn place_of(&self, number: usize) -> Option<usize> {
        let places = self.places.get_or_init(|| {
            let mut places = List::new();
            if places.array.len() < self.space.count() {
                places.array = vec![0; self.space.count()];
            }
            for (node, place) in self.nodes.items().iter().zip(0..) {
                places.array[node.number as usize] = place;
            }
            places
        });
        let place = *places.array.get(number)? as usize;
        (self.nodes.items().get(place)?.number as usize == number).then_some(place)
    }

    #[inline]
    fn node_costs(&self) -> &[usize] {
        let costs = self.node_costs.get_or_init(|| {
            let mut depths = List::new();
            for node in self.nodes.items() {
                let before = depths.items().get(node.parent as usize);
                depths.push_if(true, before.map_or(0, |depth| depth + 1));
            }
            depths
        });
        costs.items()
    }

    pub(super) fn state_at(&self, place: usize) -> S::State {
        self.space.state(self.nodes.items()[place].number)
    }

    fn trace(&self, mut place: usize) -> Vec<S::State> {
        let mut route = Vec::new();
        while let Some(node) = self.nodes.items().get(place) {
            route.push(self.space.state(node.number));
            place = node.parent as usize;
        }
        route.reverse();
        route
    }
}

impl Found<Size> {
    /// [`cost_to`](Self::cost_to) for every cell.
    pub fn costs(&self) -> Grid<Option<usize>> {
        let mut costs = Grid::filled(self.space, None);
        for (cell, cost) in self.reached() {
            costs[cell] = Some(cost);
        }
        costs
    }
}
