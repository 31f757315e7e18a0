use std::fmt;

use bitvec::vec::BitVec;

use crate::{Point, Size};

/// A set of cells in a rectangle, at one bit a cell.
///
/// ```
/// use grid_core::{BitGrid, Point, Size};
///
/// let centre = Point::new(1, 1);
/// let mut near = BitGrid::from_fn(Size::square(3), |point| point.manhattan(centre) <= 1);
/// near.remove(centre);
/// assert_eq!(near.to_string(), ".#.\n#.#\n.#.\n");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct BitGrid {
    size: Size,
    bits: BitVec,
}

impl BitGrid {
    /// The empty set.
    pub fn new(size: Size) -> Self {
        Self { size, bits: BitVec::repeat(false, size.area()) }
    }

    /// The set of the points that are `wanted`.
    pub fn from_fn(size: Size, wanted: impl FnMut(Point) -> bool) -> Self {
        Self { size, bits: size.points().map(wanted).collect() }
    }

    /// The rows and columns.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Whether `point` is in the set. No point outside the rectangle is.
    pub fn contains(&self, point: Point) -> bool {
        self.size.index_of(point).is_some_and(|index| self.bits[index])
    }

    /// Adds `point`, and says whether it is new.
    ///
    /// # Panics
    /// If `point` is outside on either axis.
    #[track_caller]
    pub fn insert(&mut self, point: Point) -> bool {
        !self.bits.replace(self.size.index_inside(point), true)
    }

    /// Takes `point` out, and says whether it was there.
    pub fn remove(&mut self, point: Point) -> bool {
        self.size.index_of(point).is_some_and(|index| self.bits.replace(index, false))
    }

    /// The number of points in the set. Takes O(area / 64) time.
    pub fn count(&self) -> usize {
        self.bits.count_ones()
    }

    /// The points in the set, in reading order.
    pub fn points(&self) -> impl Iterator<Item = Point> + '_ {
        self.bits.iter_ones().filter_map(|index| self.size.point_at(index))
    }
}

/// # Panics
/// If a point is outside on either axis.
impl Extend<Point> for BitGrid {
    fn extend<I: IntoIterator<Item = Point>>(&mut self, points: I) {
        for point in points {
            self.insert(point);
        }
    }
}

/// Writes a line for each row, with `#` for a point in the set and `.` for the rest.
impl fmt::Display for BitGrid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in self.bits.chunks(self.size.columns().max(1)) {
            let line: String = row.iter().map(|bit| if *bit { '#' } else { '.' }).collect();
            writeln!(f, "{line}")?;
        }
        Ok(())
    }
}
