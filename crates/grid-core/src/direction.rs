use crate::Offset;

/// A heading along a row or a column.
///
/// ```
/// use grid_core::{Direction, Offset};
///
/// assert_eq!(Direction::North.turn_right(), Direction::East);
/// assert_eq!(Direction::North.offset(), Offset::new(-1, 0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    /// Up, toward row 0.
    North,
    /// Right.
    East,
    /// Down.
    South,
    /// Left, toward column 0.
    West,
}

impl Direction {
    /// All four, clockwise from north.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// One step this way.
    pub const fn offset(self) -> Offset {
        Offset::ORTHOGONAL[self as usize]
    }

    /// A quarter turn clockwise.
    #[must_use]
    pub const fn turn_right(self) -> Self {
        Self::ALL[(self as usize + 1) % 4]
    }

    /// A half turn.
    #[must_use]
    pub const fn reverse(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }

    /// A quarter turn anticlockwise.
    #[must_use]
    pub const fn turn_left(self) -> Self {
        Self::ALL[(self as usize + 3) % 4]
    }
}

impl From<Direction> for Offset {
    fn from(direction: Direction) -> Self {
        direction.offset()
    }
}
