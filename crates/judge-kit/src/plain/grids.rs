use grid_core::{Grid, Size};

use crate::{Parsed, Scanner};

impl Scanner<'_> {
    pub fn letters_of<const N: usize>(
        &mut self,
        rows: usize,
        columns: usize,
        symbols: &[u8; N],
    ) -> Parsed<Grid<u8>> {
        self.cells(rows, columns, |input, _, cells| {
            for _ in 0..columns {
                input.offset += input.span(|byte| byte <= b' ' && !symbols.contains(&byte));
                let cell = input.rest().first().filter(|cell| N == 0 || symbols.contains(cell));
                cells.push(*cell.ok_or_else(|| input.last().refuse("expected a cell"))?);
                input.take(1);
            }
            input.end_untidy_line()
        })
    }

    pub(crate) fn cells<T>(
        &mut self,
        rows: usize,
        columns: usize,
        append_row: impl Fn(&mut Self, usize, &mut Vec<T>) -> Parsed<()>,
    ) -> Parsed<Grid<T>> {
        // At the start of a row, a space may be a cell.
        if self.text[..self.offset].last().is_some_and(|&byte| byte != b'\n') {
            self.end_untidy_line()?;
        }
        let mut cells = Vec::new();
        for index in 0..rows {
            append_row(self, index, &mut cells)?;
        }
        let grid = Size::new(rows, columns).and_then(|size| Grid::from_vec(size, cells));
        grid.map_err(|_| self.last().refuse("too many cells"))
    }
}
