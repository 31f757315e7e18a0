use std::{borrow::Cow, ops::Deref};

use super::Scanner;
use crate::{ErrorKind, InputError, Place, text};

/// A row of a grid. It derefs to its cells, each one of the symbols asked for.
#[derive(Clone, Debug)]
pub struct Row<'a> {
    cells: Cow<'a, [u8]>,
    start: Place<'a>,
    symbols: &'a [u8],
}

impl<'a> Row<'a> {
    /// Where the cell in `column` stands in the input. Takes O(`column`) time.
    pub fn place(&self, column: usize) -> Place<'a> {
        let characters = text::characters(&self.start.text[self.start.offset..]);
        let mut cells = characters.filter(|&(_, c)| !is_filler(c, self.symbols));
        self.start.after(cells.nth(column).map_or(0, |(offset, _)| offset))
    }
}

impl Deref for Row<'_> {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.cells
    }
}

impl<'a> Scanner<'a> {
    /// Reads `rows` lines of `columns` cells, each cell one of the ASCII `symbols`.
    ///
    /// Unless strict, spaces or separators may stand between cells, and a letter in the wrong case
    /// reads as the symbol it resembles.
    ///
    /// # Errors
    /// If a row is missing, too short or too long, or has another character.
    pub fn grid<const N: usize>(
        &mut self,
        rows: usize,
        columns: usize,
        symbols: &'a [u8; N],
    ) -> Result<Vec<Vec<u8>>, InputError> {
        self.rows(rows, columns, symbols).map(|row| Ok(row?.cells.into_owned())).collect()
    }

    /// [`grid`](Self::grid) a row at a time, without copying clean rows. It ends after an error.
    #[inline]
    pub fn rows<const N: usize>(
        &mut self,
        rows: usize,
        columns: usize,
        symbols: &'a [u8; N],
    ) -> impl Iterator<Item = Result<Row<'a>, InputError>> + use<'a, '_, N> {
        let mut failed = false;
        (0..rows).map_while(move |index| {
            let row = (!failed).then(|| self.row(index, rows, columns, symbols))?;
            failed = row.is_err();
            Some(row)
        })
    }

    #[inline]
    fn row<const N: usize>(
        &mut self,
        index: usize,
        rows: usize,
        columns: usize,
        symbols: &'a [u8; N],
    ) -> Result<Row<'a>, InputError> {
        self.finish_line()?;
        let is_symbol = |cell: u8| symbols.iter().fold(false, |known, &s| known | (cell == s));
        match self.rest().split_at_checked(columns) {
            Some((cells, [b'\n' | b'\r', ..])) if all(cells, is_symbol) => {
                let row = Row { start: self.here(), cells: self.take(columns).into(), symbols };
                self.end_line().map(|()| row)
            }
            _ => self.untidy_row(index, rows, columns, symbols),
        }
    }

    fn untidy_row(
        &mut self,
        index: usize,
        rows: usize,
        columns: usize,
        symbols: &'a [u8],
    ) -> Result<Row<'a>, InputError> {
        let name = format!("row {} of {rows}", index + 1);
        let line = self.line_after(&name, |character| is_filler(character, symbols))?;
        let symbol = |character: char| {
            let byte = u8::try_from(character).ok()?;
            let alike = || symbols.iter().find(|s| !self.strict && s.eq_ignore_ascii_case(&byte));
            symbols.iter().find(|&&symbol| symbol == byte).or_else(alike)
        };
        let mut cells = Vec::new();
        for (place, character) in line.characters() {
            let past_the_end = cells.len() >= columns && character == ' ';
            if !self.strict && (past_the_end || is_filler(character, symbols)) {
                continue;
            }
            cells.push(*symbol(character).ok_or_else(|| {
                let expected = format!("one of {} in {name}", text::quote(symbols));
                let found = text::quote(character.to_string().as_bytes());
                place.error(ErrorKind::UnknownCharacter, expected, found)
            })?);
        }
        let row = Row { cells: cells.into(), start: self.last(), symbols };
        if row.len() == columns {
            return Ok(row);
        }
        let place = if row.len() < columns { line.end() } else { row.place(columns) };
        let error =
            place.error(ErrorKind::RowLength, format!("{columns} cells in {name}"), row.len());
        Err(match index == 0 && row.len() == rows {
            true => error.with_hint("the numbers of rows and columns look swapped"),
            false => error,
        })
    }
}

fn is_filler(character: char, symbols: &[u8]) -> bool {
    text::is_separator(character) && !symbols.contains(&(character as u8))
}

/// `Iterator::all` without its early exit, so that the compiler turns it into vector code.
#[inline]
fn all(cells: &[u8], wanted: impl Fn(u8) -> bool) -> bool {
    cells.iter().fold(0, |unwanted, &cell| unwanted | u8::from(!wanted(cell))) == 0
}
