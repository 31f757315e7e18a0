use grid_core::{Point, Size};

use super::{Colour, Mark, Picture};

/// A grid with at most this many rows and columns gets an SVG shape for each cell. A larger one is
/// drawn as a bitmap.
const DETAILED_SIDE: usize = 48;

/// The longer side of a bitmap, in pixels.
const BITMAP_SIDE: f64 = 1000.0;

/// Space around the grid for a pin on its edge, in pixels.
const MARGIN: f64 = 12.0;

/// Where a grid lies in its [`Picture`], for a drawing that a [`Sketch`](super::Sketch) cannot make.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    size: Size,
    scale: f64,
}

impl Frame {
    /// The longest route, in cells, that is drawn as a line. A longer one fills the grid, so its
    /// line would only hide the bitmap.
    pub const LONGEST_LINE: usize = 30_000;

    /// Fits a grid of `size`. A [detailed](Self::is_detailed) grid is at most `widest` pixels wide
    /// and high, and each of its cells at most `widest_cell`.
    pub fn new(size: Size, widest: usize, widest_cell: usize) -> Self {
        let side = size.rows().max(size.columns()).max(1);
        let bitmap = Self { size, scale: BITMAP_SIDE / side as f64 };
        let detailed = Self { size, scale: (widest / side).min(widest_cell) as f64 };
        if detailed.is_detailed() { detailed } else { bitmap }
    }

    /// Whether the cells are few enough to have a shape each. If not, draw a [`Mark::bitmap`].
    pub fn is_detailed(self) -> bool {
        self.size.rows().max(self.size.columns()) <= DETAILED_SIDE || self.size.area() == 0
    }

    /// The side of a cell, in pixels.
    pub fn scale(self) -> f64 {
        self.scale
    }

    /// An empty picture with room for the grid.
    pub fn picture(self, title: impl Into<String>, subtitle: impl Into<String>) -> Picture {
        let (width, height) = self.extent();
        Picture::new(title, subtitle, (width + 2.0 * MARGIN, height + 2.0 * MARGIN))
    }

    /// Lays `mark`, in which a cell has side 1, over the grid.
    pub fn fit(self, mark: Mark) -> Mark {
        mark.placed((MARGIN, MARGIN), self.scale)
    }

    /// Draws `letter` on a disc at `point`. The `radius` is in cells, with a minimum of 10 pixels.
    pub fn pin(self, picture: &mut Picture, letter: char, point: Point, radius: f64) {
        let (at, radius) = (self.centre(point), f64::max(radius * self.scale, 10.0));
        picture.draw(Mark::circle(at, radius).fill(Colour::ORANGE).stroke(Colour::PAPER, 1.5));
        picture.draw(Mark::text(at, 1.2 * radius, letter).fill(Colour::PAPER).bold());
    }

    pub(super) fn centre(self, point: Point) -> (f64, f64) {
        let middle = |line: usize| MARGIN + (line as f64 + 0.5) * self.scale;
        (middle(point.column), middle(point.row))
    }

    pub(super) fn outline(self) -> Mark {
        let (width, height) = self.extent();
        Mark::rect((MARGIN, MARGIN), width, height)
    }

    fn extent(self) -> (f64, f64) {
        (self.size.columns() as f64 * self.scale, self.size.rows() as f64 * self.scale)
    }
}
