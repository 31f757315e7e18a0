//! A CSV file of marks, as this program or a spreadsheet saved it.

use std::{fs, path::Path};

use anyhow::{Context, Result, bail, ensure};
use encoding_rs::{Encoding, UTF_8};
use itertools::Itertools;

use super::{POINTS, SOLUTION};
use crate::{disk, show};

/// Without it, Excel reads the file in the system's legacy code page.
const BYTE_ORDER_MARK: &str = "\u{feff}";

#[derive(Clone, PartialEq)]
pub(super) struct Table {
    /// The rows above the titles.
    preamble: Vec<Vec<String>>,
    pub(super) titles: Vec<String>,
    /// Each is as long as `titles`.
    pub(super) rows: Vec<Vec<String>>,
    delimiter: u8,
}

impl Table {
    /// The table at `path`. It has no columns if the file is missing or empty, or is a device.
    pub(super) fn read(path: Option<&Path>) -> Result<Self> {
        let empty =
            Self { preamble: Vec::new(), titles: Vec::new(), rows: Vec::new(), delimiter: b',' };
        let Some(path) = path else { return Ok(empty) };
        let name = show::path(path);
        ensure!(!path.is_dir(), "{name} is a folder");
        if !path.is_file() {
            return Ok(empty);
        }
        let bytes = fs::read(path).with_context(|| format!("cannot read {name}"))?;
        let encoding = Encoding::for_bom(&bytes).map_or(UTF_8, |(encoding, _)| encoding);
        let (text, is_malformed) = encoding.decode_with_bom_removal(&bytes);
        if text.trim().is_empty() {
            return Ok(empty);
        }
        let mut tables = b",;\t|".iter().filter_map(|&delimiter| Self::parse(&text, delimiter));
        let Some(table) = tables.next() else {
            bail!(
                "{name} exists and is not a sheet of marks, so it is left alone: a sheet is a CSV \
                 file with the columns `{SOLUTION}` and `{POINTS}`"
            );
        };
        ensure!(
            !is_malformed,
            "{name} is not in UTF-8, so it is left alone; save it again as \"CSV UTF-8\""
        );
        // An unclosed quote would turn all later rows into one cell.
        ensure!(
            text.matches('"').count() % 2 == 0,
            "{name} has a \" that is not closed, so it is left alone"
        );
        Ok(table)
    }

    fn parse(text: &str, delimiter: u8) -> Option<Self> {
        let mut reader = csv::ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .delimiter(delimiter)
            .from_reader(text.as_bytes());
        let mut preamble: Vec<Vec<String>> = reader.deserialize().try_collect().ok()?;
        let has = |row: &[String], title| row.iter().any(|cell| meaning(cell) == title);
        let header = preamble.iter().position(|row| has(row, SOLUTION) && has(row, POINTS))?;
        let mut rows = preamble.split_off(header);
        let width = rows.iter().map(Vec::len).max()?;
        rows.iter_mut().for_each(|row| row.resize(width, String::new()));
        Some(Self { preamble, titles: rows.remove(0), rows, delimiter })
    }

    /// Replaces the file in one step.
    pub(super) fn write(&self, path: &Path) -> Result<()> {
        let mut writer = csv::WriterBuilder::new()
            .flexible(true)
            .delimiter(self.delimiter)
            .terminator(csv::Terminator::CRLF)
            .from_writer(Vec::from(BYTE_ORDER_MARK));
        for row in self.preamble.iter().chain([&self.titles]).chain(&self.rows) {
            writer.write_record(row)?;
        }
        disk::write(path, writer.into_inner()?)
            .with_context(|| format!("cannot write {}", path.display()))
    }

    pub(super) fn column(&self, title: &str) -> Option<usize> {
        let title = meaning(title);
        self.titles.iter().position(|own| meaning(own) == title)
    }

    /// Whether `cell` may have a thousands separator, as `1,250` may in a file with decimal points.
    pub(super) fn may_be_thousands(&self, cell: &str) -> bool {
        let separator = if self.delimiter == b';' { '.' } else { ',' };
        cell.trim().split_once(separator).is_some_and(|(thousands, rest)| {
            matches!(thousands.parse(), Ok(1..=999_u16)) && rest.len() == 3
        })
    }

    /// Whether the numbers in `columns` are written as `1,5`. If all are integers, a file
    /// delimited by semicolons is assumed to use decimal commas.
    pub(super) fn has_decimal_commas(&self, columns: &[usize]) -> bool {
        let cells = self.rows.iter().flat_map(|row| columns.iter().map(|&column| &row[column]));
        let mut fractions =
            cells.filter(|cell| cell.contains(['.', ',']) && number(cell).is_some());
        fractions.next().map_or(self.delimiter == b';', |cell| cell.contains(','))
    }
}

/// The number in `cell`, with a decimal point or comma.
pub(super) fn number(cell: &str) -> Option<f64> {
    cell.trim().replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}

/// `name` as a cell. Even in quotes, a spreadsheet runs `=1+1`, takes `2-3` for a date, and
/// shortens `007` and `1.10`.
pub(super) fn as_text(name: &str) -> String {
    const SIGNS: [char; 4] = ['=', '+', '-', '@'];
    const MARKS: [char; 8] = ['-', '/', '.', ',', ':', '%', 'e', 'E'];
    let is_figure = name.starts_with(|letter: char| letter.is_ascii_digit())
        && name.chars().all(|letter| letter.is_ascii_digit() || MARKS.contains(&letter));
    let is_altered =
        name.contains(MARKS) || name.len() > 15 || name.len() > 2 && name.starts_with('0');
    let guard = |part: &str| {
        if part.trim_start().starts_with(SIGNS) { format!("'{part}") } else { part.to_owned() }
    };
    if is_figure && is_altered {
        return format!("'{name}");
    }
    // Where commas are decimal points, cells end at semicolons.
    name.split(';').map(guard).join(";")
}

/// `cell` without what [`as_text`] adds.
pub(super) fn unguarded(cell: &str) -> String {
    cell.split(';').map(|part| part.trim().trim_start_matches('\'').trim()).join(";")
}

/// `cell` in a normal form, which does not change when a spreadsheet saves it again.
pub(super) fn meaning(cell: &str) -> String {
    let text = unguarded(cell);
    number(&text).map_or_else(|| text.to_lowercase(), |number| number.to_string())
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_names_that_a_spreadsheet_would_change_are_guarded() {
        let names = ["=1+1", " @a", "a;-b", "2-3", "007", "20260001", "01", "ann-2", "é=1"];
        let cells = ["'=1+1", "' @a", "a;'-b", "'2-3", "'007", "20260001", "01", "ann-2", "é=1"];
        assert_eq!(names.map(super::as_text), cells);
        assert_eq!(names.map(super::unguarded), cells.map(super::unguarded));
        for figure in ["1.10", "12E3", "3,50", "1:2", "5%"] {
            assert_eq!(super::as_text(figure), format!("'{figure}"));
        }
    }
}
