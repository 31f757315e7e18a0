use super::{
    Space,
    tree::{Lent, Node, Tree},
};
use crate::{Grid, Size};

/// What a search found: its goal, and the cheapest way to each state that it settled.
///
/// A search that met no goal settled all that can be reached. One that stopped at a goal may not
/// have, and says `None` of a state rather than give a cost that could still have fallen.
#[derive(Clone, Debug)]
pub struct Found<S> {
    space: S,
    tree: Lent,
    /// The place of the goal's node.
    goal: Option<usize>,
    /// Costs above this are not settled.
    horizon: usize,
}

/// The cost of a node that is not settled. No route may cost as much.
pub(super) const UNSETTLED: usize = usize::MAX;

impl<S: Space> Found<S> {
    pub(super) fn new(space: S, tree: Tree, goal: Option<usize>) -> Self {
        let horizon = goal.map_or(UNSETTLED - 1, |goal| tree.nodes[goal].cost);
        Self { space, tree: Lent(tree), goal, horizon }
    }

    /// The goal at which the search stopped, if it met one.
    pub fn goal(&self) -> Option<S::State> {
        Some(self.state_at(self.goal?))
    }

    /// The least cost of reaching a goal, if one can be reached.
    pub fn cost(&self) -> Option<usize> {
        self.goal.and(Some(self.horizon))
    }

    /// A cheapest route from a start to the goal, both included.
    pub fn route(&self) -> Option<Vec<S::State>> {
        Some(self.trace(self.goal?))
    }

    /// The least cost of reaching `state`, if the search settled it. Takes O(1) time.
    #[inline]
    pub fn cost_to(&self, state: S::State) -> Option<usize> {
        Some(self.tree.0.nodes[self.settled(&state)?].cost)
    }

    /// A cheapest route from a start to `state`, both included, if the search settled it.
    pub fn route_to(&self, state: S::State) -> Option<Vec<S::State>> {
        Some(self.trace(self.settled(&state)?))
    }

    /// Every settled state with its cost, in the order first met: nearest first after a
    /// [`bfs`](super::bfs()).
    pub fn reached(&self) -> impl DoubleEndedIterator<Item = (S::State, usize)> + '_ {
        let settled = self.tree.0.nodes.iter().filter(|node| node.cost <= self.horizon);
        settled.map(|node| (self.space.state(node.number), node.cost))
    }

    #[inline]
    pub(super) fn settled(&self, state: &S::State) -> Option<usize> {
        let place = self.tree.0.place(self.space.number(state)?)?;
        (self.tree.0.nodes[place].cost <= self.horizon).then_some(place)
    }

    pub(super) fn nodes(&self) -> &[Node] {
        &self.tree.0.nodes
    }

    pub(super) fn state_at(&self, place: usize) -> S::State {
        self.space.state(self.nodes()[place].number)
    }

    fn trace(&self, mut place: usize) -> Vec<S::State> {
        let mut route = Vec::new();
        while let Some(node) = self.tree.0.nodes.get(place) {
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
        Grid::from_fn(self.space, |point| self.cost_to(point))
    }
}
