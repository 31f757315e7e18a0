//! One picture for any grid.

mod svg;
mod text;

use std::fmt::Display;

use grid_core::{Grid, Point, Size};
use itertools::Itertools;

use super::Colour;

/// How many shades stand for a range of values.
const SHADES: u8 = 32;

/// A grid with named cells, regions, values and routes, which shows as [text](Self::text) and as a
/// [picture](Self::picture), each with a legend. A later layer covers an earlier one.
///
/// ```
/// use judge_kit::prelude::*;
///
/// let maze: Grid<u8> = "..#\n#..".parse()?;
/// let route = [(0, 0), (0, 1), (1, 1), (1, 2)].map(Point::from);
/// let sketch = Sketch::new("Out in 3 steps", maze.size())
///     .cells("wall", '#', Colour::INK, maze.find_all(b'#'))
///     .route("route", &route)
///     .pin('B', route[3]);
/// assert!(sketch.picture().to_string().contains("Out in 3 steps"));
/// # Ok::<(), GridError>(())
/// ```
///
/// # Panics
/// A point outside the grid may cause a panic, when it is given or when it is drawn.
#[derive(Clone, Debug)]
#[must_use]
pub struct Sketch {
    title: String,
    note: String,
    cells: Grid<Cell>,
    routes: Vec<Vec<Point>>,
    pins: Vec<Pin>,
    legend: Vec<Entry>,
}

#[derive(Clone, Copy, Debug)]
struct Cell {
    content: Content,
    fill: Colour,
}

#[derive(Clone, Copy, Debug)]
enum Content {
    Nothing,
    Symbol(char),
    Region(usize),
    Value(f64),
}

#[derive(Clone, Copy, Debug)]
struct Pin {
    letter: char,
    point: Point,
}

#[derive(Clone, Debug)]
struct Entry {
    sample: Sample,
    meaning: String,
}

#[derive(Clone, Copy, Debug)]
enum Sample {
    Cell(Cell),
    Regions,
    Values { least: f64, greatest: f64 },
    Route,
}

impl Sketch {
    /// An empty grid under a `title`, which should give the answer.
    pub fn new(title: impl Display, size: Size) -> Self {
        Self {
            title: title.to_string(),
            note: String::new(),
            cells: Grid::filled(size, Cell { content: Content::Nothing, fill: Colour::PAPER }),
            routes: Vec::new(),
            pins: Vec::new(),
            legend: Vec::new(),
        }
    }

    /// Adds a line under the title.
    pub fn note(self, note: impl Display) -> Self {
        Self { note: note.to_string(), ..self }
    }

    /// Gives `points` a symbol and a colour. In the picture a `#` is the colour alone.
    pub fn cells(
        mut self,
        meaning: &str,
        symbol: char,
        fill: Colour,
        points: impl IntoIterator<Item = Point>,
    ) -> Self {
        let cell = Cell { content: Content::Symbol(symbol), fill };
        for point in points {
            self.cells[point] = cell;
        }
        self.with_legend_entry(Sample::Cell(cell), meaning)
    }

    /// Tells regions apart by letter and colour. `region` gives the number of a cell's region.
    pub fn regions(mut self, meaning: &str, region: impl Fn(Point) -> Option<usize>) -> Self {
        for point in self.cells.size().points() {
            if let Some(number) = region(point) {
                self.cells[point] = Cell { content: Content::Region(number), fill: tint(number) };
            }
        }
        self.with_legend_entry(Sample::Regions, meaning)
    }

    /// Shades the cells that have a `value`, and writes it in them where there is room. The shades
    /// span the finite values, and an infinite one gets the nearest shade.
    pub fn values(mut self, meaning: &str, value: impl Fn(Point) -> Option<f64>) -> Self {
        let values = Grid::from_fn(self.cells.size(), value);
        let finite = values.iter().flatten().copied().filter(|value| value.is_finite());
        let range = finite.minmax().into_option();
        let (least, greatest) = range.unwrap_or_default();
        for (cell, &value) in self.cells.iter_mut().zip(&values) {
            if let Some(value) = value {
                let share = (value - least) / (greatest - least).max(f64::MIN_POSITIVE);
                let share = if share.is_nan() { 0.0 } else { share.clamp(0.0, 1.0) };
                *cell = Cell { content: Content::Value(value), fill: shade(share) };
            }
        }
        if range.is_none() {
            return self;
        }
        self.with_legend_entry(Sample::Values { least, greatest }, meaning)
    }

    /// Draws a line through `route`, over all cells.
    pub fn route(mut self, meaning: &str, route: &[Point]) -> Self {
        if route.len() < 2 {
            return self;
        }
        self.routes.push(route.to_vec());
        self.with_legend_entry(Sample::Route, meaning)
    }

    /// Puts `letter` at `point`, over everything, and large enough to find on any grid.
    pub fn pin(mut self, letter: char, point: Point) -> Self {
        self.pins.push(Pin { letter, point });
        self
    }

    fn with_legend_entry(mut self, sample: Sample, meaning: &str) -> Self {
        self.legend.push(Entry { sample, meaning: meaning.to_owned() });
        self
    }
}

/// The colour of a value that lies `share` of the way to the greatest.
fn shade(share: f64) -> Colour {
    let steps = f64::from(SHADES);
    Colour::PAPER.mix(Colour::BLUE, 0.08 + 0.55 * (share * steps).round() / steps)
}

/// The colour of a region. Consecutive numbers get very different colours.
fn tint(region: usize) -> Colour {
    let green = Colour::BLUE.mix(Colour::YELLOW, 0.45);
    let hues = [Colour::BLUE, Colour::ORANGE, green, Colour::YELLOW];
    let strength = [0.6, 0.35][region / hues.len() % 2];
    Colour::PAPER.mix(hues[region % hues.len()], strength)
}

/// At most two decimals, none for a whole number, and no sign on zero.
fn rounded(value: f64) -> String {
    match format!("{value:.2}").trim_end_matches('0').trim_end_matches('.') {
        "-0" => "0".to_owned(),
        digits => digits.to_owned(),
    }
}
