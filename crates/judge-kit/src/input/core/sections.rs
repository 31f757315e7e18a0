//! Parts of an input whose lengths are not stated: they end at an empty line, or with the input.

use grid_core::Grid;

use super::{Line, Readable, Scanner, grids::DIGITS, is_filler};
use crate::{ErrorKind, InputError, Parsed, Place, input::text};

impl Scanner<'_> {
    /// Reads one or more items, each with `item`, up to an empty line or the end of the input.
    /// Below a line with a number, a spreadsheet's empty row such as `;;` is an empty line too.
    ///
    /// ```
    /// use judge_kit::Scanner;
    ///
    /// let mut input = Scanner::new(b"47|53\n97|13\n\n1\n2\n\n3\n");
    /// let rules: Vec<[u32; 2]> = input.section(Scanner::integer_array)?;
    /// assert_eq!(rules, [[47, 53], [97, 13]]);
    /// let groups: Vec<Vec<u32>> = input.until_end(|input| input.section(Scanner::read))?;
    /// assert_eq!(groups, [vec![1, 2], vec![3]]);
    /// # Ok::<(), judge_kit::InputError>(())
    /// ```
    ///
    /// # Errors
    /// The first of `item`'s.
    pub fn section<T>(&mut self, item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        self.section_of(Commas::Separate, item)
    }

    /// Reads items, each with `item`, until the input [ends](Self::at_end).
    ///
    /// # Errors
    /// The first of `item`'s.
    pub fn until_end<T>(&mut self, mut item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = Vec::new();
        while !self.at_end() {
            items.push(self.read_item(&mut item)?);
        }
        Ok(items)
    }

    /// A [`section`](Self::section) of [`letters`](Self::letters), as wide as its first row.
    ///
    /// # Errors
    /// If there is no row, one has another length, or a space may be meant as a cell.
    pub fn letters_section(&mut self) -> Parsed<Grid<u8>> {
        self.grid_section(&[], Self::letters)
    }

    /// A [`section`](Self::section) of [`digits`](Self::digits), as wide as its first row.
    ///
    /// # Errors
    /// If there is no row, or one has another length, another character or other spacing.
    pub fn digits_section<T: From<u8>>(&mut self) -> Parsed<Grid<T>> {
        self.grid_section(DIGITS, Self::digits)
    }

    /// A [`section`](Self::section) that is a [`table`](Self::table), as wide as its first row.
    ///
    /// # Errors
    /// As [`read`](Self::read), and if a row has another length, an empty cell or two kinds of
    /// separator.
    pub fn table_section<T: Readable>(&mut self) -> Parsed<Grid<T>> {
        let mut first = None;
        let rows = self.section(|input| {
            let start = input.here();
            let mut row = vec![input.read()?];
            while !input.at_line_end() {
                row.push(input.read_item(Self::read)?);
            }
            let (first_row, columns) = *first.get_or_insert((input.last(), row.len()));
            check_empty_cells(first_row, input.last(), b'\t')?;
            Self::check_table_row(first_row, input.last())?;
            if row.len() != columns {
                let expected = format!("as many values as in the first row, {columns}");
                return Err(start.error(ErrorKind::RowLength, expected, row.len()));
            }
            Ok(row)
        })?;
        Grid::from_rows(rows).map_err(|reason| self.last().refuse(reason))
    }

    fn section_of<T>(
        &mut self,
        commas: Commas,
        mut item: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        self.open_section()?;
        let mut items = Vec::new();
        loop {
            items.push(self.read_item(&mut item)?);
            if self.close_section(commas)? {
                return Ok(items);
            }
        }
    }

    /// Measures the lines ahead, and then reads them with `grid`.
    fn grid_section<T>(
        &mut self,
        symbols: &[u8],
        grid: fn(&mut Self, usize, usize) -> Parsed<Grid<T>>,
    ) -> Parsed<Grid<T>> {
        let commas = if symbols.is_empty() { Commas::AreCells } else { Commas::Separate };
        self.finish_line()?;
        self.open_section()?;
        let lines = self.clone().section_of(commas, |input| input.line("a row"))?;
        let grid = grid(self, lines.len(), count_columns(&lines, symbols)?)?;
        if self.close_section(commas)? { Ok(grid) } else { Err(self.unexpected(&"an empty line")) }
    }

    /// Moves past the empty lines before a section. Under `validate` there may be one.
    fn open_section(&mut self) -> Parsed<()> {
        if self.at_line_end() {
            self.finish_line()?;
            let follows_text = !matches!(self.text[..self.offset], [] | [.., b'\n', b'\n']);
            self.offset += usize::from(follows_text && self.rest().starts_with(b"\n"));
            self.skip_empty_lines();
        }
        Ok(())
    }

    /// Whether a section ends here. If more text follows, the empty line is consumed.
    fn close_section(&mut self, commas: Commas) -> Parsed<bool> {
        if self.at_line_end() {
            self.finish_line()?;
        }
        if !self.at_line_end() {
            let may_be_empty = self.at_line_start() && matches!(commas, Commas::Separate);
            return Ok(may_be_empty && self.skip_empty_spreadsheet_rows());
        }
        if !self.at_end() {
            self.end_line()?;
        }
        Ok(true)
    }

    /// Moves past lines such as `;;` below a line with a number, and says whether there were any.
    fn skip_empty_spreadsheet_rows(&mut self) -> bool {
        let rest = self.rest();
        let empty = text::span(rest, |c| text::is_separator(c) || c.is_ascii_whitespace());
        let last_end = rest[..empty].iter().rposition(|&byte| text::is_line_end(byte));
        let length = if empty == rest.len() { empty } else { last_end.map_or(0, |end| end + 1) };
        let skips =
            length > 0 && !self.is_strict() && self.last().line().iter().any(u8::is_ascii_digit);
        if skips {
            self.offset += length;
        }
        skips
    }

    /// Reads an item of a list. One that consumes no input is an error, since it would loop forever.
    fn read_item<T>(&mut self, item: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.check_item_start()?;
        let start = self.offset;
        self.item_start = start;
        let item = item(self)?;
        if self.offset == start {
            return Err(self.unexpected(&"an item that takes some of the input"));
        }
        Ok(item)
    }
}

/// What commas and semicolons mean in a section.
#[derive(Clone, Copy)]
enum Commas {
    Separate,
    AreCells,
}

/// The width of a grid with no stated size. Its cells must stand in evenly spaced columns, so that
/// `10 11` is not four digits. With no `symbols` they must touch, since a space may be a cell.
fn count_columns(lines: &[Line<'_>], symbols: &[u8]) -> Parsed<usize> {
    let is_cell = |character| !is_filler(character, symbols);
    let first = lines[0].characters().enumerate().filter(|(_, found)| is_cell(found.1));
    let first: Vec<usize> = first.map(|(position, _)| position).collect();
    let Some(&indent) = first.first() else {
        return Err(lines[0].end().error(ErrorKind::RowLength, "a row of cells", "none"));
    };
    let (step, expected) = match first[..] {
        _ if symbols.is_empty() => (1, "letters with no space before or between them"),
        [left, right, ..] => (right - left, "single digits in evenly spaced columns"),
        _ => (1, "single digits in one column"),
    };
    for line in lines {
        let cells = line.characters().enumerate().filter(|(_, found)| is_cell(found.1));
        for (column, (position, (place, _))) in cells.enumerate() {
            if position != indent + column * step {
                let hint = "if a space is a cell, call `letters_of`; for values, `table_section`";
                return Err(place
                    .wrong(ErrorKind::Format, &expected, line.bytes())
                    .with_hint(hint));
            }
        }
    }
    Ok(first.len())
}

/// Refuses a `row` whose empty cells are not those of the `first_row`, since its values
/// would change columns.
pub(crate) fn check_empty_cells(first_row: Place<'_>, row: Place<'_>, separator: u8) -> Parsed<()> {
    let filled = |line: &[u8]| -> Vec<bool> {
        let cells = line.split(|&byte| byte == separator);
        cells.map(|cell| text::span(cell, text::is_blank) < cell.len()).collect()
    };
    let (first, this) = (filled(first_row.line()), filled(row.line()));
    // Tabs that only align columns differ in number from row to row.
    let are_cells = if separator == b'\t' { first.len() == this.len() } else { first.len() > 1 };
    if are_cells && first.iter().zip(&this).any(|(above, here)| above != here) {
        return Err(empty_cell(row));
    }
    Ok(())
}

pub(crate) fn empty_cell(place: Place<'_>) -> InputError {
    place.error(ErrorKind::Format, "a value in every cell", "an empty cell")
}
