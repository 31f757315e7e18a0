mod flood;
mod measure;
mod runs;

use crate::{Connectivity, Grid, Mask, Offset, Point};
use runs::Runs;

/// The connected regions of a [`Mask`], or of the equal values in a [`Grid`].
///
/// They are numbered from 0, in the reading order of their first cells.
///
/// ```
/// use grid_core::prelude::*;
///
/// // How many rooms are there, and how large?
/// let plan: Grid<u8> = "..#.\n.##.\n#.#.".parse()?;
/// let rooms = plan.mask(|&cell| cell == b'.').regions(Connectivity::Four);
/// assert_eq!(rooms.count(), 3);
/// assert_eq!(rooms.sizes(), [3, 3, 1]);
/// assert_eq!(rooms.label(Point::new(2, 3)), Some(1));
/// # Ok::<(), GridError>(())
/// ```
///
/// # Complexity
/// Word operations find the runs of joined cells in each row and the places where two runs meet,
/// and a union-find joins those. So the time is that of a few mask operations, plus at worst
/// O(runs × log runs) and in practice O(runs). Labels and measures cost nothing until asked for.
#[derive(Clone, Debug)]
pub struct Regions {
    members: Mask,
    runs: Runs,
    /// The region of each run.
    labels: Vec<u32>,
    count: usize,
}

impl Mask {
    /// The connected parts of the set.
    pub fn regions(&self, connectivity: Connectivity) -> Regions {
        Regions::new(self.clone(), connectivity, |step| self.shifted(step).intersection(self))
    }
}

impl<T: PartialEq> Grid<T> {
    /// The connected patches of equal values. Every cell is in one.
    ///
    /// ```
    /// # use grid_core::prelude::*;
    /// // A plot's fence costs its area times its perimeter.
    /// let plots = "AAB\nACB".parse::<Grid<u8>>()?.regions(Connectivity::Four);
    /// let prices = plots.sizes().into_iter().zip(plots.perimeters()).map(|(a, p)| a * p);
    /// assert_eq!(prices.sum::<usize>(), 3 * 8 + 2 * 6 + 4);
    /// # Ok::<(), GridError>(())
    /// ```
    pub fn regions(&self, connectivity: Connectivity) -> Regions {
        let all = Mask::new(self.size()).complement();
        let cells = self.as_slice();
        Regions::new(all.clone(), connectivity, |step| {
            let back = (step.rows * self.size().columns() as isize + step.columns).max(0) as usize;
            let equal = Mask::packed(self.size(), |range| {
                range.map(move |index| index >= back && cells[index] == cells[index - back])
            });
            equal.intersection(&all.shifted(step))
        })
    }
}

impl Regions {
    /// The label of a cell that is in no region.
    pub const NONE: u32 = u32::MAX;

    /// `joined(step)` gives the cells that are joined to the one from which `step` leads to them.
    fn new(members: Mask, connectivity: Connectivity, joined: impl Fn(Offset) -> Mask) -> Self {
        let left = joined(Offset::new(0, 1));
        let up = joined(Offset::new(1, 0));
        let runs = Runs::new(members.difference(&left));
        let mut forest = runs.forest();
        // Two runs are linked only at the first place where they meet.
        forest.link(&up.difference(&up.shifted(Offset::new(0, 1)).intersection(&left)), 0);
        if connectivity == Connectivity::Eight {
            let right = left.shifted(Offset::new(0, -1));
            forest.link(&joined(Offset::new(1, 1)).difference(&up.union(&left)), -1);
            forest.link(&joined(Offset::new(1, -1)).difference(&up.union(&right)), 1);
        }
        let (labels, count) = forest.into_labels();
        Self { members, runs, labels, count }
    }

    /// The number of regions.
    pub fn count(&self) -> usize {
        self.count
    }

    /// The region of `point`, if it is in one. Takes O(1) time.
    #[inline]
    pub fn label(&self, point: Point) -> Option<usize> {
        self.members.contains(point).then(|| {
            let run = self.runs.at(self.members.word_of(point) * 64 + point.column % 64);
            self.labels[run as usize] as usize
        })
    }
}
