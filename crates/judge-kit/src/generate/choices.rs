use std::{fmt, ops::RangeInclusive};

use grid_core::Grid;
#[cfg(feature = "cli")]
use gridwork_protocol::{ListItem, Pointer, Trace};

use crate::{Bound, Integer};

/// The random decisions behind a generated input.
///
/// Each decision is a number from 0 up, and shrinking lowers it, so let 0 mean the plainest
/// outcome. Make repeated parts with [`list`](Self::list): a shrinker can then take out one item,
/// or one column of a grid, and leave the rest as it was.
#[derive(Clone, Debug)]
pub struct Choices {
    /// SplitMix64, written out so that a seed means the same everywhere and for good.
    state: u64,
    size: usize,
    /// Whether every length is as great as the size allows.
    pub(crate) full: bool,
    /// Decisions to repeat in place of random ones.
    pub(crate) replay: Option<Vec<u64>>,
    #[cfg(feature = "cli")]
    pub(crate) trace: Option<Trace>,
    made: usize,
}

/// The length of one or more lists. It displays as its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Length {
    value: usize,
    decision: usize,
}

impl Length {
    /// The number of items.
    pub const fn get(self) -> usize {
        self.value
    }
}

impl fmt::Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value.fmt(f)
    }
}

impl Choices {
    /// The decisions for this `seed`, with lengths of at most `size` where their bounds allow.
    pub fn new(seed: u64, size: usize) -> Self {
        Self {
            state: seed,
            size,
            full: false,
            replay: None,
            #[cfg(feature = "cli")]
            trace: None,
            made: 0,
        }
    }

    /// A number in `range`, shrinking toward its start. An empty range gives its start.
    pub fn pick(&mut self, range: RangeInclusive<usize>) -> usize {
        range.start() + self.up_to(range.end().saturating_sub(*range.start()) as u64) as usize
    }

    /// One of `options`, shrinking toward the first.
    ///
    /// # Panics
    /// If there is none.
    pub fn one_of<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.pick(0..=options.len().saturating_sub(1))]
    }

    /// `true` with a chance of `percent` in 100, shrinking toward `false`.
    pub fn chance(&mut self, percent: usize) -> bool {
        let random = self.random(99) < percent as u64;
        self.decide(u64::from(random), 1) == 1
    }

    /// A number that the statement allows, shrinking toward the one nearest 0. Small numbers, and
    /// so ties, are common while the size is small.
    pub fn number<T: Integer>(&mut self, bound: &Bound<T>) -> T {
        let wide = |value: T| value.try_into().unwrap_or(i128::MAX);
        T::try_from(self.around_zero(wide(bound.min()), wide(bound.max()))).unwrap_or(bound.min())
    }

    /// Like [`number`](Self::number), for a real number with at most three decimals.
    pub fn float(&mut self, bound: &Bound<f64>) -> f64 {
        let min = (bound.min() * 1e3).ceil() as i128;
        let max = (bound.max() * 1e3).floor() as i128;
        (self.around_zero(min, max) as f64 / 1e3).max(bound.min()).min(bound.max())
    }

    /// Any length that the statement allows, up to the size. Under `generate --full` it is the
    /// greatest.
    pub fn length(&mut self, bound: &Bound<usize>) -> Length {
        if self.full {
            return self.full_length(bound);
        }
        let decision = self.made;
        Length { value: self.pick(bound.min()..=self.size.min(bound.max())), decision }
    }

    /// The length nearest the size that the statement allows. It still shrinks.
    pub fn full_length(&mut self, bound: &Bound<usize>) -> Length {
        self.exactly(bound.min(), self.size.min(bound.max()).max(bound.min()))
    }

    /// `length` items, each made by `item`.
    pub fn list<T>(&mut self, length: Length, mut item: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..length.value).map(|index| self.item(length, index, &mut item)).collect()
    }

    /// A grid with each cell made by `cell`. It shrinks by whole rows and columns.
    ///
    /// # Panics
    /// If it has more cells than a [`Grid`] holds.
    pub fn grid<T>(
        &mut self,
        rows: Length,
        columns: Length,
        mut cell: impl FnMut(&mut Self) -> T,
    ) -> Grid<T> {
        let cells = self.list(rows, |row| row.list(columns, &mut cell));
        Grid::from_rows(cells).expect("a generated grid is not too large")
    }

    /// An index below `length`, which follows its item when others are shrunk away.
    pub fn index(&mut self, length: Length) -> usize {
        #[cfg(feature = "cli")]
        if let Some(trace) = &mut self.trace {
            trace.pointers.push(Pointer { list: length.decision, choice: self.made });
        }
        self.pick(0..=length.value.saturating_sub(1))
    }

    pub(super) fn exactly(&mut self, min: usize, value: usize) -> Length {
        let decision = self.made;
        let most = (value - min) as u64;
        Length { value: min + self.decide(most, most) as usize, decision }
    }

    #[cfg_attr(not(feature = "cli"), allow(unused_variables))]
    pub(super) fn item<T>(
        &mut self,
        length: Length,
        index: usize,
        make: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let first = self.made;
        let item = make(self);
        #[cfg(feature = "cli")]
        if let Some(trace) = &mut self.trace {
            trace.items.push(ListItem { list: length.decision, index, choices: first..self.made });
        }
        item
    }

    fn around_zero(&mut self, min: i128, max: i128) -> i128 {
        let origin = 0.min(max).max(min);
        let below = origin > min && (origin == max || self.chance(50));
        let most =
            u64::try_from(origin.abs_diff(if below { min } else { max })).unwrap_or(u64::MAX);
        // An even draw would almost never give a tie or a bound, where most faults hide.
        let random = match self.random(7) {
            0 => most,
            1..=3 => self.random(most.min(self.size as u64)),
            _ => self.random(most),
        };
        origin + i128::from(self.decide(random, most)) * if below { -1 } else { 1 }
    }

    fn up_to(&mut self, most: u64) -> u64 {
        let random = self.random(most);
        self.decide(random, most)
    }

    fn decide(&mut self, random: u64, most: u64) -> u64 {
        let replayed =
            |replay: &Vec<u64>| replay.get(self.made).map_or(0, |&value| value.min(most));
        let value = self.replay.as_ref().map_or(random, replayed);
        #[cfg(feature = "cli")]
        if let Some(trace) = &mut self.trace {
            trace.choices.push(value);
        }
        self.made += 1;
        value
    }

    fn random(&mut self, most: u64) -> u64 {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.state ^ (self.state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((u128::from(mixed ^ (mixed >> 31)) * (u128::from(most) + 1)) >> 64) as u64
    }
}
