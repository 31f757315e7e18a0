//! Rows of letters in any form, and the ends of rows of numbers.

use super::{Cell, forgiving::is_filler, text};
use crate::{ErrorKind, InputError, Parsed, Place, Row, Scanner, wording::counted};

impl<'a> Row<'a> {
    /// Where the cell in `column` stands in the input. Takes O(`column`) time.
    pub fn place(&self, column: usize) -> Place<'a> {
        let characters = text::characters(&self.start.text[self.start.offset..]);
        let mut cells = characters.filter(|&(_, c)| !is_filler(c, self.symbols));
        self.start.after(cells.nth(column).map_or(0, |(offset, _)| offset))
    }
}

impl<'a> Scanner<'a> {
    /// Ends the row of a table that began at `start`. A short row has by now taken values from the
    /// next line, so the blame goes to its own.
    #[inline]
    pub(crate) fn end_row(&mut self, start: Place<'_>, index: usize, columns: usize) -> Parsed<()> {
        self.end_line().map_err(|error| blame_row(error, start, index, columns))
    }

    pub(crate) fn untidy_row(
        &mut self,
        index: usize,
        rows: usize,
        columns: usize,
        symbols: &'a [u8],
    ) -> Parsed<Row<'a>> {
        let name = format!("row {} of {rows}", index + 1);
        let line = self.line_after(&name, &|character| is_filler(character, symbols))?;
        let mut cells = Vec::new();
        for (place, character) in line.characters() {
            match self.manner().cell(character, symbols, cells.len() >= columns) {
                Cell::Symbol(symbol) => cells.push(symbol),
                Cell::Filler => {}
                Cell::Unknown => {
                    let expected = match symbols {
                        [] => format!("a visible ASCII character in {name}"),
                        _ => format!("one of {} in {name}", text::quote(symbols)),
                    };
                    let found = text::quote(character.to_string().as_bytes());
                    return Err(place.error(ErrorKind::UnknownCharacter, expected, found));
                }
            }
        }
        let row = Row { cells: cells.into(), start: self.last(), symbols };
        if row.len() == columns {
            return Ok(row);
        }
        let place = if row.len() < columns { line.end() } else { row.place(columns) };
        let error =
            place.error(ErrorKind::RowLength, format!("{columns} cells in {name}"), row.len());
        if index == 0 && row.len() == rows {
            return Err(error.with_hint("the numbers of rows and columns look swapped"));
        }
        Err(error)
    }
}

#[cold]
fn blame_row(error: InputError, start: Place<'_>, index: usize, columns: usize) -> InputError {
    match start.words_by_line().next() {
        Some(found) if found != columns => {
            let expected = format!("{} in row {}", counted(columns, "value"), index + 1);
            start.word(0).error(ErrorKind::RowLength, expected, found)
        }
        _ => error,
    }
}
