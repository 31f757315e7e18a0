use std::{fmt, ops::RangeInclusive};

use grid_core::Grid;
#[cfg(feature = "commands")]
use gridwork_protocol::{ListItem, Pointer, Span, Trace};

use crate::{Bound, Integer, Print, Style};

/// The random decisions behind a generated input.
///
/// Each decision is a number from 0 up, and shrinking lowers it, so let 0 mean the simplest
/// outcome. Make repeated parts with [`list`](Self::list): a shrinker can then take out one item,
/// or one column of a grid, and leave the rest as it was.
#[derive(Clone, Debug)]
pub struct Choices {
    /// SplitMix64, written out so that a seed gives the same input on every platform and release.
    state: u64,
    size: usize,
    /// Whether every length is as large as the size allows.
    pub(crate) full: bool,
    /// Decisions to repeat in place of random ones.
    pub(crate) replay: Option<Vec<u64>>,
    #[cfg(feature = "commands")]
    pub(crate) trace: Option<Trace>,
    made: usize,
}

/// The length of one or more lists. It displays and prints as its number.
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

impl Print for Length {
    const GAP: &'static str = usize::GAP;

    fn print(&self, style: &Style, output: &mut String) {
        self.value.print(style, output);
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
            #[cfg(feature = "commands")]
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

    /// A number that the statement allows, shrinking toward the one nearest 0. It favours the ends
    /// of the range, and small numbers while the size is small. [`pick`](Self::pick) is uniform.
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

    /// A random length that the statement allows, up to the generator's size. With
    /// `generate --full` it is the greatest such length.
    pub fn length(&mut self, bound: &Bound<usize>) -> Length {
        if self.full {
            return self.full_length(bound);
        }
        let decision = self.made;
        Length { value: self.pick(bound.min()..=self.size.min(bound.max())), decision }
    }

    /// The generator's size, clamped to `bound`. It is not random, but it can still shrink.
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

    /// An index below `length`, which still points to the same item when shrinking removes others.
    pub fn index(&mut self, length: Length) -> usize {
        self.mark_index(length);
        self.pick(0..=length.value.saturating_sub(1))
    }

    /// Puts `items` in a random order, in which every order is equally likely. It shrinks toward
    /// the order that they had.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            items.swap(last, last - self.pick(0..=last));
        }
    }

    /// The `length` numbers from `first` up, in a random order. It shrinks toward sorted order.
    pub fn permutation(&mut self, length: Length, first: usize) -> Vec<usize> {
        let mut numbers: Vec<usize> = (first..first + length.value).collect();
        for last in 0..length.value {
            numbers.swap(last, last - self.item(length, last, |choices| choices.pick(0..=last)));
        }
        numbers
    }

    /// The edges of a tree whose `vertices` are numbered from `first`. The numbers, the order of
    /// the edges and the order of each edge's ends are random.
    ///
    /// A random tree is shallow and has small degrees, so this also makes paths, deep trees and
    /// stars, each kind equally often.
    pub fn tree(&mut self, vertices: Length, first: usize) -> Vec<(usize, usize)> {
        let numbers = self.permutation(vertices, first);
        let shape = self.random(3);
        let mut edges = Vec::new();
        for child in 1..vertices.value {
            let edge = self.item(vertices, child, |choices| {
                let previous = child as u64 - 1;
                let parent = match shape {
                    0 => choices.random(previous),
                    1 => previous,
                    2 => previous - choices.random(previous.min(3)),
                    _ => 0,
                };
                choices.mark_index(vertices);
                let (parent, child) =
                    (numbers[choices.decide(parent, previous) as usize], numbers[child]);
                if choices.chance(50) { (child, parent) } else { (parent, child) }
            });
            edges.push(edge);
        }
        // Shuffles the edges. The permutation has one number too many, so its 0 is dropped.
        let order = self.permutation(vertices, 0);
        order.iter().filter_map(|place| Some(edges[place.checked_sub(1)?])).collect()
    }

    /// Tells the shrinker that the next decision is an index into the lists of this `length`.
    #[cfg_attr(not(feature = "commands"), allow(unused_variables))]
    fn mark_index(&mut self, length: Length) {
        #[cfg(feature = "commands")]
        if let Some(trace) = &mut self.trace {
            trace.pointers.push(Pointer { list: length.decision, choice: self.made });
        }
    }

    pub(super) fn exactly(&mut self, min: usize, value: usize) -> Length {
        let decision = self.made;
        let most = (value - min) as u64;
        Length { value: min + self.decide(most, most) as usize, decision }
    }

    #[cfg_attr(not(feature = "commands"), allow(unused_variables))]
    pub(super) fn item<T>(
        &mut self,
        length: Length,
        index: usize,
        make: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let first = self.made;
        let item = make(self);
        #[cfg(feature = "commands")]
        if let Some(trace) = &mut self.trace {
            let choices = Span { start: first, end: self.made };
            trace.items.push(ListItem { list: length.decision, index, choices });
        }
        item
    }

    fn around_zero(&mut self, min: i128, max: i128) -> i128 {
        let origin = 0.min(max).max(min);
        let below = origin > min && (origin == max || self.chance(50));
        let most =
            u64::try_from(origin.abs_diff(if below { min } else { max })).unwrap_or(u64::MAX);
        // A uniform distribution would almost never give equal or extreme values, which reveal most
        // bugs.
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
        #[cfg(feature = "commands")]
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

#[cfg(test)]
mod tests {
    use std::collections::{BTreeSet, HashMap};

    use super::*;

    const VERTICES: Bound<usize> = Bound::new("the number of vertices", 0, 100);

    #[test]
    fn every_order_is_about_equally_likely() {
        let mut counts = [HashMap::new(), HashMap::new()];
        for seed in 0..6000 {
            let mut choices = Choices::new(seed, 3);
            let length = choices.full_length(&VERTICES);
            let mut shuffled = vec![1, 2, 3];
            choices.shuffle(&mut shuffled);
            *counts[0].entry(shuffled).or_insert(0) += 1;
            *counts[1].entry(choices.permutation(length, 1)).or_insert(0) += 1;
        }
        for counts in counts {
            assert_eq!(counts.len(), 6);
            assert!(counts.contains_key(&vec![3, 1, 2]));
            assert!(counts.values().all(|count| (880..1120).contains(count)), "{counts:?}");
        }
    }

    #[test]
    fn any_choices_give_a_tree_and_paths_and_stars_occur() {
        let mut greatest_degrees = BTreeSet::new();
        for seed in 0..200 {
            let mut choices = Choices::new(seed, seed as usize % 13);
            if seed % 3 == 0 {
                choices.replay = Some((0..40).map(|_| choices.random(12)).collect());
            }
            let vertices = choices.full_length(&VERTICES);
            let edges = choices.tree(vertices, 1);
            assert_eq!(edges.len(), vertices.get().saturating_sub(1));
            let mut component: Vec<usize> = (0..vertices.get()).collect();
            for &(from, to) in &edges {
                let (kept, joined) = (component[from - 1], component[to - 1]);
                assert_ne!(kept, joined, "{edges:?} has a cycle");
                component.iter_mut().filter(|own| **own == joined).for_each(|own| *own = kept);
            }
            if vertices.get() == 12 {
                let degree = |v| edges.iter().filter(|&&(from, to)| from == v || to == v).count();
                greatest_degrees.extend((1..=12).map(degree).max());
            }
        }
        assert!(greatest_degrees.contains(&2) && greatest_degrees.contains(&11));
    }
}
