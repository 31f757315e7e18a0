//! The marks as a spreadsheet.

use std::path::Path;

use anyhow::{Context, Result};
use gridwork_judge::{
    disk,
    grade::{Grade, Report, Standing, Test},
    show,
};
use itertools::Itertools;

/// Without it, Excel takes the file for one in the system's old code page.
const BYTE_ORDER_MARK: &str = "\u{feff}";
const COLUMNS: [&str; 3] = ["solution", "verdict", "points"];

pub(super) fn ensure_replaceable(path: &Path) -> Result<()> {
    disk::ensure_replaceable(path, "a sheet of marks", |old| {
        old.trim_start_matches(BYTE_ORDER_MARK).starts_with(&COLUMNS.join(","))
    })
}

pub(super) fn write(path: &Path, report: &Report, tests: &[Test]) -> Result<()> {
    let scored = report.solutions.iter().flat_map(|grade| &grade.groups).map(|group| &*group.name);
    let groups = tests.iter().map(|test| &*test.group).chain(scored).unique().collect_vec();
    let titles = groups.iter().map(|&group| as_text(show::group(group)));

    let mut sheet = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .from_writer(Vec::from(BYTE_ORDER_MARK));
    sheet.write_record(COLUMNS.map(String::from).into_iter().chain(titles))?;
    for grade in &report.solutions {
        let points = grade.points.map(|points| points.to_string()).unwrap_or_default();
        let cells = groups.iter().map(|group| cell(grade, group));
        sheet.write_record(
            [as_text(&grade.name), verdict(grade), points].into_iter().chain(cells),
        )?;
    }
    disk::write(path, sheet.into_inner()?)
        .with_context(|| format!("cannot write {}", path.display()))
}

pub(super) fn verdict(grade: &Grade) -> String {
    let verdict = grade.verdict.filter(|_| grade.status != Standing::NotChecked);
    verdict.map_or("not checked".to_owned(), |verdict| verdict.to_string())
}

/// A group's points, or else its verdict. A spreadsheet would take a count such as 3/5 for a date.
fn cell(grade: &Grade, group: &str) -> String {
    let points = grade.points_of(group).map(|points| points.to_string());
    points.or(grade.verdict_of(group).map(|verdict| verdict.to_string())).unwrap_or_default()
}

/// A spreadsheet runs a cell that starts like a formula, even if it is quoted.
fn as_text(name: &str) -> String {
    let is_formula = name.trim_start().starts_with(['=', '+', '-', '@']);
    // Where commas are decimal points, cells end at semicolons.
    let name = ['=', '+', '-', '@'].iter().fold(name.to_owned(), |name, sign| {
        name.replace(&format!(";{sign}"), &format!(";'{sign}"))
    });
    if is_formula { format!("'{name}") } else { name }
}
