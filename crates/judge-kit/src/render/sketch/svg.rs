use std::collections::HashMap;

use grid_core::{Grid, Point};
use itertools::Itertools;

use super::{Cell, Content, Entry, Sample, Sketch, rounded, shade, tint};
use crate::render::{Colour, Frame, Mark, Picture, mark::SAMPLE};

impl Sketch {
    /// The sketch as an SVG.
    pub fn picture(&self) -> Picture {
        let frame = Frame::new(self.cells.size(), 760, 48);
        let (scale, detailed) = (frame.scale(), frame.is_detailed());
        let centre = |point: Point| frame.centre(point);
        let mut picture = frame.picture(&self.title, &self.note);

        let mut on_route = Grid::filled(self.cells.size(), false);
        self.routes.iter().flatten().for_each(|&point| on_route[point] = true);
        if detailed {
            let squares =
                self.cells.cells().map(|(point, cell)| square(centre(point), scale, cell.fill));
            picture.draw(Mark::group(squares).stroke(Colour::RULE, 0.5));
        } else {
            picture.draw(frame.fit(self.bitmap(&on_route)));
        }
        picture.draw(frame.outline().stroke(Colour::GREY, 1.0));
        for route in self.routes.iter().filter(|route| route.len() <= Frame::LONGEST_LINE) {
            let line = Mark::line(route.iter().copied().map(centre));
            picture.draw(line.stroke(Colour::ORANGE, f64::max(scale / 7.0, 2.0)));
        }
        for (point, cell) in self.cells.cells().filter(|_| detailed) {
            let Some(label) = label(centre(point), scale, *cell) else { continue };
            if on_route[point] {
                let disc = Mark::circle(centre(point), 0.37 * scale).fill(Colour::PAPER);
                picture.draw(disc.stroke(Colour::ORANGE, scale / 16.0));
                picture.draw(label.fill(Colour::INK));
            } else {
                picture.draw(label);
            }
        }
        for pin in &self.pins {
            frame.pin(&mut picture, pin.letter, pin.point, 0.36);
        }
        for entry in &self.legend {
            add_key(&mut picture, entry);
        }
        picture
    }

    fn bitmap(&self, on_route: &Grid<bool>) -> Mark {
        let colour = |(point, cell): (Point, &Cell)| {
            if on_route[point] { Colour::ORANGE } else { cell.fill }
        };
        let colours = || self.cells.cells().map(colour);
        // A palette holds 256 colours. Shades and tints take 41, so it almost never overflows.
        let palette = colours().dedup().unique().take(256).collect_vec();
        let indices: HashMap<Colour, u8> = palette.iter().copied().zip(0..=u8::MAX).collect();
        let pixels =
            colours().map(|colour| indices.get(&colour).copied().unwrap_or(0)).collect_vec();
        Mark::bitmap(self.cells.size().columns(), &pixels, &palette)
            .set("style", "image-rendering:pixelated")
    }
}

fn square((x, y): (f64, f64), side: f64, fill: Colour) -> Mark {
    Mark::rect((x - side / 2.0, y - side / 2.0), side, side).fill(fill)
}

/// What is written in a cell, if it can be read at this size.
fn label(centre: (f64, f64), side: f64, cell: Cell) -> Option<Mark> {
    let (words, share) = match cell.content {
        Content::Symbol(symbol) if symbol != '#' => (symbol.to_string(), 0.65),
        Content::Value(value) => (rounded(value), 0.42),
        _ => return None,
    };
    let height = side * f64::min(share, 1.5 / words.chars().count() as f64);
    let ink = if cell.fill.is_dark() { Colour::PAPER } else { Colour::INK };
    (height >= 8.0).then(|| Mark::text(centre, height, words).fill(ink))
}

fn add_key(picture: &mut Picture, entry: &Entry) {
    let middle = (SAMPLE / 2.0, SAMPLE / 2.0);
    let stripes = |colours: [Colour; 4]| {
        let stripe = |(index, colour): (usize, Colour)| {
            Mark::rect((4.0 * index as f64, 0.0), 4.0, SAMPLE).fill(colour)
        };
        Mark::group(colours.into_iter().enumerate().map(stripe))
    };
    let mut meaning = entry.meaning.clone();
    let sample = match entry.sample {
        Sample::Cell(cell) => {
            let swatch = Mark::swatch(cell.fill).stroke(Colour::RULE, 1.0);
            Mark::group([swatch].into_iter().chain(label(middle, SAMPLE, cell)))
        }
        Sample::Regions => stripes([0, 1, 2, 3].map(tint)),
        Sample::Route => Mark::line([(1.0, 8.0), (15.0, 8.0)]).stroke(Colour::ORANGE, 4.0),
        Sample::Values { least, greatest } => {
            meaning += &format!(", {} to {}", rounded(least), rounded(greatest));
            stripes([0.0, 0.33, 0.67, 1.0].map(shade))
        }
    };
    picture.key(sample, meaning);
}
