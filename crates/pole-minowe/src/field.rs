use std::{error::Error, fmt};

use grid_core::{Grid, Point, Size, TileGrid};

/// A minefield with its two ends, A and B, which are distinct clear cells.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Field {
    pub(crate) mines: TileGrid,
    pub(crate) start: Point,
    pub(crate) goal: Point,
}

impl Field {
    /// The field with a mine wherever `mines` is `true`, A at `start` and B at `goal`.
    ///
    /// ```
    /// use pole_minowe::{Field, Grid, Point, fewest_mines};
    ///
    /// let mines = Grid::from_rows([[false, true, false]])?;
    /// let field = Field::new(&mines, Point::new(0, 0), Point::new(0, 2))?;
    /// assert_eq!(fewest_mines(&field), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If an end is outside or mined, or both are the same cell.
    #[allow(clippy::missing_panics_doc)] // A grid's rows always fit together.
    pub fn new(mines: &Grid<bool>, start: Point, goal: Point) -> Result<Self, FieldError> {
        for end in [start, goal] {
            if *mines.get(end).ok_or(FieldError::EndOutside(end))? {
                return Err(FieldError::EndMined(end));
            }
        }
        if start == goal {
            return Err(FieldError::SameEnds);
        }
        let mut tiles = TileGrid::new();
        for row in mines.rows() {
            tiles.push_row(row, |&mined| mined).expect("a grid's rows fit together");
        }
        Ok(Self { mines: tiles, start, goal })
    }

    /// The rows and columns.
    pub fn size(&self) -> Size {
        self.mines.size()
    }

    /// Where A is.
    pub fn start(&self) -> Point {
        self.start
    }

    /// Where B is.
    pub fn goal(&self) -> Point {
        self.goal
    }

    /// Whether `point` has a mine. No point outside the field does.
    #[inline]
    pub fn is_mined(&self, point: Point) -> bool {
        self.mines.is_marked(point)
    }
}

/// Why [`Field::new`] refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FieldError {
    /// This end is not in the field.
    EndOutside(Point),
    /// This end has a mine.
    EndMined(Point),
    /// A and B are the same cell.
    SameEnds,
}

impl fmt::Display for FieldError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::EndOutside(end) => write!(f, "the end at {end} is outside the field"),
            Self::EndMined(end) => write!(f, "the end at {end} is mined"),
            Self::SameEnds => f.write_str("A and B are the same cell"),
        }
    }
}

impl Error for FieldError {}
