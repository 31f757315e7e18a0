//! The marks as a spreadsheet, which is updated and never replaced.
//!
//! A run changes a cell only if it is empty, or still holds what an earlier run wrote.

mod file;
pub(super) mod record;
mod rows;

use std::{collections::HashSet, path::Path};

use anyhow::{Result, bail, ensure};
use itertools::Itertools;

use self::{
    file::{Table, as_text, meaning, number, unguarded},
    record::{Fact, Record},
};
use super::{Identity, marks::Mark};
use crate::{
    Verdict,
    grade::{Grade, Status, Test},
    score, show,
};

const SOLUTION: &str = "solution";
const VERDICT: &str = "verdict";
const POINTS: &str = "points";
const RECORD: &str = "gridwork record";
const NOT_CHECKED: &str = "not checked";

pub(crate) struct Sheet<'a> {
    table: Table,
    task: Option<&'a str>,
    /// All the tasks that have columns in the sheet.
    tasks: Vec<String>,
    has_decimal_commas: bool,
}

impl<'a> Sheet<'a> {
    /// The sheet at `path`, or an empty one.
    ///
    /// # Errors
    /// If it cannot be read, or marks with and without tasks would be mixed.
    pub(crate) fn read(path: Option<&Path>, task: Option<&'a str>) -> Result<Self> {
        let table = Table::read(path)?;
        let mut sheet = Self { table, task, tasks: Vec::new(), has_decimal_commas: false };
        let name = path.map(show::path).unwrap_or_default();
        let tasks = sheet.find_tasks();
        ensure!(
            task.is_some() || tasks.is_empty(),
            "{name} has the marks of tasks ({}), so give --task, or another file",
            tasks.join(", ")
        );
        let has_points = |row| !sheet.cell(row, POINTS).trim().is_empty();
        ensure!(
            task.is_none()
                || !tasks.is_empty()
                || sheet.table.column(VERDICT).is_none()
                || !(0..sheet.table.rows.len()).any(has_points),
            "{name} has marks that belong to no task; to count them as one, rename its columns \
             `{VERDICT}` and `{POINTS}` to `NAME {VERDICT}` and `NAME {POINTS}` and add an empty \
             column `{POINTS}`, or else give another file"
        );
        if let Some(student) = sheet.misplaced_name() {
            bail!(
                "in {name}, the `{RECORD}` of {student:?} is in another row, as after sorting only \
                 some columns; put it back, or empty that column"
            );
        }
        let titles = tasks.iter().map(|task| format!("{task} {POINTS}")).chain([POINTS.to_owned()]);
        let columns = titles.filter_map(|title| sheet.table.column(&title)).collect_vec();
        sheet.has_decimal_commas = sheet.table.has_decimal_commas(&columns);
        Ok(sheet)
    }

    /// Whether it has marks for this run's task.
    pub(crate) fn has_task(&self) -> bool {
        self.table.column(&self.title(POINTS)).is_some()
    }

    pub(crate) fn len(&self) -> usize {
        self.table.rows.len()
    }

    /// Enters `marks` and saves the sheet. Rows that this run has added, which are those after the
    /// first `old_rows`, are sorted as `students` is. Returns remarks on the cells that were kept.
    pub(super) fn update(
        mut self,
        path: &Path,
        students: &[Identity],
        marks: &[Mark<'_>],
        tests: &[Test],
        old_rows: usize,
    ) -> Result<Vec<String>> {
        let before = self.table.clone();
        let groups = self.add_columns(marks, tests);
        self.tasks = self.find_tasks();
        let total = fact(POINTS, "");
        for row in 0..self.len() {
            // A correct sum is kept up to date, even if someone has deleted the record.
            let cell = self.cell(row, POINTS);
            let is_correct = self.sum(row).is_some_and(|sum| number(cell) == Some(sum));
            if is_correct && self.record(row).agrees(&total).is_none() {
                self.remember(row, fact(POINTS, cell));
            }
        }
        let mut rows = self.rows_of(students);
        let mut remarks = Vec::new();
        for mark in marks {
            let row = *rows[mark.index].get_or_insert_with(|| {
                self.table.rows.push(vec![String::new(); self.table.titles.len()]);
                self.len() - 1
            });
            self.enter_name(row, &students[mark.index], &mark.grade.name);
            let mut kept = self.enter_marks(row, mark, &groups);
            kept.extend(self.enter_total(row));
            if !kept.is_empty() {
                let (sheet, name) = (show::path(path), &mark.grade.name);
                remarks.push(format!("kept in {sheet}: {name}: {}", kept.join("; ")));
            }
        }
        // Someone may have changed a task's points in any row.
        for row in 0..self.len() {
            if self.record(row).agrees(&total).is_some() {
                self.enter_total(row);
            }
        }
        let not_summed = self.not_summed().into_iter();
        remarks.extend(not_summed.map(|what| format!("no sum in {}: {what}", show::path(path))));
        let new_rows = self.table.rows.split_off(old_rows.min(self.len()));
        let student_of = |row| rows.iter().position(|&own| own == Some(row)).unwrap_or(usize::MAX);
        let ordered =
            (self.len()..).zip(new_rows).sorted_by_cached_key(|&(row, _)| student_of(row));
        self.table.rows.extend(ordered.map(|(_, cells)| cells));
        if self.table != before {
            self.table.write(path)?;
        }
        Ok(remarks)
    }

    /// A task has the columns `NAME verdict` and `NAME points`. If someone has deleted one of them,
    /// the records still show that it is a task.
    fn find_tasks(&self) -> Vec<String> {
        let exists = |title: &str| {
            self.table.column(title).is_some()
                || (0..self.len()).any(|row| self.record(row).agrees(&fact(title, "")).is_some())
        };
        let task = |title: &String| {
            let title = meaning(title);
            let (task, _) =
                title.rsplit_once(' ').filter(|(_, end)| [VERDICT, POINTS].contains(end))?;
            [VERDICT, POINTS]
                .iter()
                .all(|what| exists(&format!("{task} {what}")))
                .then(|| task.to_owned())
        };
        self.table.titles.iter().filter_map(task).unique().collect()
    }

    /// The title of this run's column for `what`.
    fn title(&self, what: &str) -> String {
        self.task.map_or(what.to_owned(), |task| format!("{task} {what}"))
    }

    /// Adds the missing columns, and returns each group of tests with its column's title.
    fn add_columns<'g>(&mut self, marks: &[Mark<'g>], tests: &'g [Test]) -> Vec<(&'g str, String)> {
        let mut titles = vec![SOLUTION.to_owned()];
        titles.extend(self.task.map(|_| POINTS.to_owned()));
        titles.extend([VERDICT, POINTS].map(|what| self.title(what)));
        let mut used: HashSet<_> =
            titles.iter().map(|title| meaning(title)).chain([RECORD.into()]).collect();
        let scored = marks.iter().flat_map(|mark| &mark.grade.groups).map(|group| &*group.name);
        let mut groups = Vec::new();
        for group in tests.iter().map(|test| &*test.group).chain(scored).unique() {
            let mut title = self.title(show::group(group));
            while !used.insert(meaning(&title)) {
                title += " group";
            }
            titles.push(title.clone());
            groups.push((group, title));
        }
        for title in titles.iter().map(String::as_str).chain([RECORD]) {
            if self.table.column(title).is_none() {
                // The record stays the last column, unless someone has added one after it.
                let end = self.table.titles.len();
                let at = self.table.column(RECORD).filter(|&at| at + 1 == end).unwrap_or(end);
                self.table.titles.insert(at, as_text(title));
                self.table.rows.iter_mut().for_each(|row| row.insert(at, String::new()));
            }
        }
        groups
    }

    fn cell(&self, row: usize, title: &str) -> &str {
        self.table.column(title).map_or("", |column| &self.table.rows[row][column])
    }

    fn set(&mut self, row: usize, title: &str, text: String) {
        if let Some(column) = self.table.column(title) {
            self.table.rows[row][column] = text;
        }
    }

    fn record(&self, row: usize) -> Record {
        Record::parse(self.cell(row, RECORD))
    }

    fn remember(&mut self, row: usize, fact: Fact) {
        let mut record = self.record(row);
        record.set(fact);
        self.set(row, RECORD, record.to_string());
    }

    fn enter_name(&mut self, row: usize, student: &Identity, name: &str) {
        let old = unguarded(self.cell(row, SOLUTION));
        if old.is_empty()
            || student.entries.iter().any(|entry| unguarded(entry) == old && *entry != student.name)
        {
            self.set(row, SOLUTION, as_text(name));
        }
        let facts = student.facts(self.task);
        facts.id.into_iter().chain([facts.name]).for_each(|fact| self.remember(row, fact));
    }

    /// Returns a remark for each cell that was kept although today's result differs.
    fn enter_marks(
        &mut self,
        row: usize,
        mark: &Mark<'_>,
        groups: &[(&str, String)],
    ) -> Vec<String> {
        let (grade, titles) = (mark.grade, [VERDICT, POINTS].map(|what| self.title(what)));
        if !mark.is_judged && titles.iter().any(|title| is_mark(self.cell(row, title))) {
            return vec![format!("the earlier marks (today: {})", verdict(grade))];
        }
        // A run without the flags for points must not erase them.
        let had_points = is_mark(self.cell(row, &titles[1])) && self.is_unedited(row, &titles[1]);
        if had_points && grade.verdict.is_some() && grade.points.is_none() {
            return vec![format!("the earlier marks (today: {}, with no points)", verdict(grade))];
        }
        let cells = titles.into_iter().zip([verdict(grade), self.written(grade.points)]);
        let of_groups = groups.iter().map(|(group, title)| {
            // A spreadsheet would take a count such as 3/5 for a date.
            let text = match (grade.points_of(group), grade.verdict_of(group)) {
                (None, Some(verdict)) => verdict.to_string(),
                (points, _) => self.written(points),
            };
            (title.clone(), text)
        });
        let cells = cells.chain(of_groups).collect_vec();
        cells.into_iter().filter_map(|(title, today)| self.enter(row, &title, today)).collect()
    }

    fn points_titles(&self) -> impl Iterator<Item = String> {
        self.tasks.iter().map(|task| format!("{task} {POINTS}"))
    }

    /// The sum of the tasks' points in the row, whoever wrote them. There is none if a task's column
    /// is missing or its cell is not a number, since a partial sum would look like the whole.
    fn sum(&self, row: usize) -> Option<f64> {
        let mut points = Vec::new();
        for title in self.points_titles() {
            self.table.column(&title)?;
            points.extend(self.points(row, &title).ok()?);
        }
        points.into_iter().sum1().map(score::rounded)
    }

    /// The number in a cell of points, if it is not empty, or else what is wrong with it.
    fn points(&self, row: usize, title: &str) -> Result<Option<f64>, &'static str> {
        match self.cell(row, title).trim() {
            "" => Ok(None),
            cell if self.table.may_be_thousands(cell) && !self.is_unedited(row, title) => {
                Err("could be thousands or a fraction; remove the separator, or add a final 0")
            }
            cell => number(cell).map(Some).ok_or("is not a number"),
        }
    }

    /// Whether the cell holds what a run wrote there.
    fn is_unedited(&self, row: usize, title: &str) -> bool {
        self.record(row).agrees(&fact(title, self.cell(row, title))) == Some(true)
    }

    fn enter_total(&mut self, row: usize) -> Option<String> {
        self.task.and_then(|_| self.enter(row, POINTS, self.written(self.sum(row))))
    }

    /// A remark for each column of points that is missing, and each cell in one that is not a number.
    fn not_summed(&self) -> Vec<String> {
        let mut remarks = Vec::new();
        for title in self.points_titles() {
            if self.table.column(&title).is_none() {
                remarks.push(format!("the column `{title}` is missing"));
            }
            for row in (0..self.len()).filter(|&row| !self.cell(row, RECORD).is_empty()) {
                if let Err(flaw) = self.points(row, &title) {
                    let name = show::escape(self.cell(row, SOLUTION).as_bytes());
                    let cell = self.cell(row, &title).trim();
                    remarks.push(format!("{name}: {title} is {cell:?}, which {flaw}"));
                }
            }
        }
        remarks
    }

    /// Writes `today` unless a person has changed the cell. Returns a remark if their value differs.
    fn enter(&mut self, row: usize, title: &str, today: String) -> Option<String> {
        let cell = self.cell(row, title);
        let is_same = meaning(cell) == meaning(&today);
        // Without a record, the cell counts as the judge's only if it has today's value or no mark.
        let is_own =
            self.record(row).agrees(&fact(title, cell)).unwrap_or(is_same || !is_mark(cell));
        if !is_own && !cell.trim().is_empty() {
            let today = if today.is_empty() { "none" } else { &today };
            return (!is_same)
                .then(|| format!("{title} is {} (today: {today})", show::escape(cell.as_bytes())));
        }
        self.remember(row, fact(title, &today));
        if !is_same {
            self.set(row, title, today);
        }
        None
    }

    fn written(&self, points: Option<f64>) -> String {
        let text = points.map(|points| points.to_string()).unwrap_or_default();
        if self.has_decimal_commas { text.replace('.', ",") } else { text }
    }
}

/// What the record holds for a cell with `text` in the column `title`.
fn fact(title: &str, text: &str) -> Fact {
    Fact::new(&meaning(title), &meaning(text))
}

fn is_mark(cell: &str) -> bool {
    !["", NOT_CHECKED, &Verdict::Refused.to_string()].contains(&cell.trim())
}

pub(super) fn verdict(grade: &Grade) -> String {
    let verdict = grade.verdict.filter(|_| grade.status != Status::NotChecked);
    verdict.map_or(NOT_CHECKED.to_owned(), |verdict| verdict.to_string())
}

/// Warns if LibreOffice or Excel has the sheet at `path` open, as its lock file shows.
pub(crate) fn warn_if_open(path: &Path) {
    let name = path.file_name().unwrap_or_default().display();
    if [format!(".~lock.{name}#"), format!("~${name}")]
        .iter()
        .any(|lock| path.with_file_name(lock).exists())
    {
        show::note(format!(
            "warning: {} is open in a spreadsheet; reload it there before you save, or today's \
             marks are lost",
            show::path(path)
        ));
    }
}
