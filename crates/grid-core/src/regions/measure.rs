//! What can be told of each region. Lists are indexed by label.

use super::Regions;
use crate::{Grid, Offset, Point, Rect};

impl Regions {
    /// The region of every cell, or [`Regions::NONE`]. Takes O(cells) time.
    pub fn labels(&self) -> Grid<u32> {
        let mut grid = Grid::filled(self.members.size(), 0);
        let mut word = 0;
        for row in 0..grid.size().rows() {
            for cells in grid.row_mut(row).chunks_mut(64) {
                self.paint(word, cells);
                word += 1;
            }
        }
        grid
    }

    /// The number of cells in each region. Takes O(cells / 64 + runs) time.
    pub fn sizes(&self) -> Vec<usize> {
        let mut sizes = vec![0; self.count];
        for (label, [first, last]) in self.spans() {
            sizes[label] += last.column - first.column + 1;
        }
        sizes
    }

    /// The smallest rectangle round each region. Takes O(cells / 64 + runs) time.
    pub fn bounds(&self) -> Vec<Rect> {
        let mut bounds = Vec::with_capacity(self.count);
        for (label, [first, last]) in self.spans() {
            if label == bounds.len() {
                bounds.push(Rect::spanning(first, last));
            }
            let old = bounds[label];
            let left = old.columns().start.min(first.column);
            let right = old.columns().end.max(last.column + 1);
            bounds[label] = Rect::new(old.rows().start..last.row + 1, left..right);
        }
        bounds
    }

    /// The number of cell sides on each region's border, round its holes too. Takes O(cells) time.
    pub fn perimeters(&self) -> Vec<usize> {
        let mut perimeters = vec![0; self.count];
        for (label, [first, last]) in self.spans() {
            // A run has two ends, and a top and a bottom for each cell that no cell above covers.
            let above = |column| Point::new(first.row.wrapping_sub(1), column);
            let columns = first.column..=last.column;
            let bare = columns.filter(|&column| self.label(above(column)) != Some(label));
            perimeters[label] += 2 + 2 * bare.count();
        }
        perimeters
    }

    /// The label of each run, with its first and last cell.
    fn spans(&self) -> impl Iterator<Item = (usize, [Point; 2])> + '_ {
        let continued = self.members.difference(&self.runs.starts).shifted(Offset::new(0, -1));
        let ends: Vec<Point> = self.members.difference(&continued).points().collect();
        let spans = self.runs.starts.points().zip(ends).map(<[Point; 2]>::from);
        self.labels.iter().map(|&label| label as usize).zip(spans)
    }

    /// Labels the cells of one word.
    #[inline]
    fn paint(&self, word: usize, cells: &mut [u32]) {
        let mut members = self.members.words[word];
        let mut starts = self.runs.starts.words[word];
        let mut run = self.runs.before[word] as usize;
        if members == 0 {
            return cells.fill(Self::NONE);
        }
        for cell in cells {
            run += (starts & 1) as usize;
            *cell = self.labels[run.max(1) - 1] | (members as u32 & 1).wrapping_sub(1);
            starts >>= 1;
            members >>= 1;
        }
    }
}
