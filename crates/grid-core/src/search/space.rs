use std::any::type_name;

use super::bfs::Wave;
use crate::{Direction, Point, Size};

/// A set of states with a number for each, so that a search can keep them in flat arrays.
///
/// The [module's table](super) lists those that come ready made. Implement it for a state with a
/// numbering of its own, such as a permutation's rank.
pub trait Space {
    /// What is searched.
    type State: Clone;

    /// Whether `admit` can raise the count.
    #[doc(hidden)]
    const GROWS: bool = false;

    /// How many states there are. A search takes at most 2³¹.
    fn count(&self) -> usize;

    /// The number of `state`, below [`count`](Self::count), or `None` if it is not in the space.
    fn number(&self, state: &Self::State) -> Option<usize>;

    /// The state with this `number`.
    fn state(&self, number: u32) -> Self::State;

    /// Why a state has no number.
    #[doc(hidden)]
    fn why_outside(&self, _: &Self::State) -> String {
        format!("`{}` has no number for it", type_name::<Self>())
    }

    /// The number of a state that a search has met, which must be in the space.
    #[doc(hidden)]
    #[inline]
    #[track_caller]
    fn admit(&mut self, state: Self::State) -> usize {
        let Some(number) = self.number(&state) else { refuse_state(self, state) };
        number
    }

    /// Hands a step of a breadth-first search to `wave`, at once or by the next `flush`.
    #[doc(hidden)]
    #[inline(always)]
    #[track_caller]
    fn offer(&mut self, state: Self::State, parent: u32, wave: &mut Wave) {
        wave.meet(self.admit(state), parent);
    }

    #[doc(hidden)]
    fn flush(&mut self, _: &mut Wave) {}
}

#[cold]
#[inline(never)]
#[track_caller]
fn refuse_state<S: Space + ?Sized>(space: &S, state: S::State) -> ! {
    panic!("a state is outside its space: {}", space.why_outside(&state))
}

/// The cells of a grid.
impl Space for Size {
    type State = Point;

    fn count(&self) -> usize {
        self.area()
    }

    #[inline]
    fn number(&self, point: &Point) -> Option<usize> {
        self.index_of(*point)
    }

    #[inline]
    fn state(&self, number: u32) -> Point {
        let columns = self.columns() as u32;
        Point::new((number / columns) as usize, (number % columns) as usize)
    }

    fn why_outside(&self, point: &Point) -> String {
        format!("{point} is not in a {self} grid")
    }
}

/// The numbers below this one.
impl Space for usize {
    type State = usize;

    fn count(&self) -> usize {
        *self
    }

    #[inline]
    fn number(&self, state: &usize) -> Option<usize> {
        (state < self).then_some(*state)
    }

    fn state(&self, number: u32) -> usize {
        number as usize
    }

    fn why_outside(&self, state: &usize) -> String {
        format!("{state} is not in 0..{self}")
    }
}

/// The [`Space`] of the four [`Direction`]s.
#[derive(Clone, Copy, Debug)]
pub struct Headings;

impl Space for Headings {
    type State = Direction;

    fn count(&self) -> usize {
        4
    }

    #[inline]
    fn number(&self, heading: &Direction) -> Option<usize> {
        Some(*heading as usize)
    }

    #[inline]
    fn state(&self, number: u32) -> Direction {
        Direction::ALL[number as usize]
    }
}

/// Every pair of states.
impl<A: Space, B: Space> Space for (A, B) {
    type State = (A::State, B::State);

    fn count(&self) -> usize {
        self.0.count().saturating_mul(self.1.count())
    }

    #[inline]
    fn number(&self, (a, b): &Self::State) -> Option<usize> {
        Some(self.0.number(a)? * self.1.count() + self.1.number(b)?)
    }

    #[inline]
    fn state(&self, number: u32) -> Self::State {
        let count = self.1.count() as u32;
        (self.0.state(number / count), self.1.state(number % count))
    }

    fn why_outside(&self, (a, b): &Self::State) -> String {
        if self.0.number(a).is_none() { self.0.why_outside(a) } else { self.1.why_outside(b) }
    }
}

/// Every triple of states.
impl<A: Space + Copy, B: Space + Copy, C: Space + Copy> Space for (A, B, C) {
    type State = (A::State, B::State, C::State);

    fn count(&self) -> usize {
        ((self.0, self.1), self.2).count()
    }

    #[inline]
    fn number(&self, state: &Self::State) -> Option<usize> {
        let (a, b, c) = state.clone();
        ((self.0, self.1), self.2).number(&((a, b), c))
    }

    #[inline]
    fn state(&self, number: u32) -> Self::State {
        let ((a, b), c) = ((self.0, self.1), self.2).state(number);
        (a, b, c)
    }

    fn why_outside(&self, state: &Self::State) -> String {
        let (a, b, c) = state.clone();
        ((self.0, self.1), self.2).why_outside(&((a, b), c))
    }
}
