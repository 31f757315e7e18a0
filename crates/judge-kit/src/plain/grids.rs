use grid_core::{Grid, Size};

use crate::{Bound, Integer, Parsed, Readable, Scanner};

impl Scanner<'_> {
    pub fn letters_of<const N: usize>(
        &mut self,
        rows: usize,
        columns: usize,
        symbols: &[u8; N],
    ) -> Parsed<Grid<u8>> {
        self.grid_of(rows, columns, |input| {
            input.offset += input.span(|byte| byte <= b' ' && !symbols.contains(&byte));
            let cell = input.rest().first().filter(|cell| N == 0 || symbols.contains(cell));
            cell.map(|_| input.take(1)[0]).ok_or_else(|| input.last().refuse("expected a cell"))
        })
    }

    pub fn table<T: Readable>(&mut self, rows: usize, columns: usize) -> Parsed<Grid<T>> {
        self.grid_of(rows, columns, T::read_from)
    }

    pub fn table_of<T: Integer>(
        &mut self,
        rows: usize,
        columns: usize,
        bound: &Bound<T>,
    ) -> Parsed<Grid<T>> {
        self.grid_of(rows, columns, |input| input.number(bound))
    }

    fn grid_of<T>(
        &mut self,
        rows: usize,
        columns: usize,
        cell: impl Fn(&mut Scanner<'_>) -> Parsed<T>,
    ) -> Parsed<Grid<T>> {
        // At the start of a row, a space may be a cell.
        if !matches!(self.text[..self.offset], [] | [.., b'\n']) {
            self.end_untidy_line()?;
        }
        let mut cells = Vec::new();
        for _ in 0..rows {
            for _ in 0..columns {
                cells.push(cell(self)?);
            }
            self.end_untidy_line()?;
        }
        let grid = Size::new(rows, columns).and_then(|size| Grid::from_vec(size, cells));
        grid.map_err(|_| self.last().refuse("too many cells"))
    }
}
