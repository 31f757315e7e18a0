//! Grades as a table, JSON or JUnit XML.

use std::time::Duration;

use anstyle::AnsiColor;
use itertools::Itertools;
use serde::Serialize;

use super::{Solution, Test, TestResult, Weight, junit};
use crate::{
    Build, Fault, Verdict, location,
    show::{self, Cell},
};

const SKIPPED: &str = "not run to its end, after an earlier verdict";

/// The forms that a report has besides JSON.
pub trait Render {
    /// For a person. `is_verbose` adds every test.
    fn text(&self, is_verbose: bool) -> String;

    /// For JUnit.
    fn suites(&self) -> Vec<junit::Suite>;
}

/// Whether a solution got the verdicts that it should.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    /// It got them.
    Passed,
    /// It got others.
    Failed,
    /// This could not be found out.
    NotChecked,
}

/// How one solution did.
#[derive(Clone, Debug, Serialize)]
pub struct Grade {
    /// The solution's name.
    pub name: String,
    /// The file that a student's program starts from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// Whether it did as expected.
    pub status: Status,
    /// The verdict of its first failing test, or else accepted. A solution that was never built has none.
    pub verdict: Option<Verdict>,
    /// Why it has not passed.
    pub reason: Option<String>,
    /// The name of the first test that it failed.
    pub first_failure: Option<String>,
    /// None if the problem has no points, or they could not be determined.
    pub points: Option<f64>,
    /// The points of each group.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub groups: Vec<GroupPoints>,
    /// The time of its slowest run, in milliseconds.
    pub time_ms: f64,
    /// The most memory that a run used.
    pub memory_bytes: u64,
    /// Its result on each test.
    pub tests: Vec<TestResult>,
}

/// A solution's points in one group of tests.
#[derive(Clone, Debug, Serialize)]
pub struct GroupPoints {
    /// The group's name.
    pub name: String,
    /// The points.
    pub points: f64,
}

/// How all the solutions did.
#[derive(Debug, Serialize)]
pub struct Report {
    /// Whether something passed and nothing failed.
    pub passed: bool,
    /// How many passed.
    pub as_expected: usize,
    /// How many failed.
    pub failed: usize,
    /// How many could not be checked.
    pub not_checked: usize,
    /// Full marks, if they are known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub most_points: Option<f64>,
    /// What the reader should know about the files that were written.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// The grade of each.
    pub solutions: Vec<Grade>,
}

impl Grade {
    pub(super) fn new(solution: &Solution, tests: &[Test], marks: Vec<Option<TestResult>>) -> Self {
        let mut grade = Self {
            name: solution.name.clone(),
            file: None,
            status: Status::Passed,
            verdict: None,
            reason: None,
            first_failure: None,
            points: None,
            groups: Vec::new(),
            time_ms: 0.0,
            memory_bytes: 0,
            tests: Vec::new(),
        };
        match &solution.build {
            Build::Ready(_) => grade.enter(solution, tests, marks),
            Build::Failed(complaint) => {
                grade.verdict = Some(Verdict::CompileError);
                grade.fail(format!(
                    "compile error\n{}",
                    show::indented(&location::unaliased(complaint))
                ));
            }
            Build::Unavailable(reason) => grade.leave_unchecked(reason),
        }
        grade
    }

    fn enter(&mut self, solution: &Solution, tests: &[Test], marks: Vec<Option<TestResult>>) {
        let is_unexpected = |result: &TestResult| {
            result.verdict == Some(Verdict::Refused)
                || solution.rules.iter().any(|rule| rule.is_broken_by(result))
        };
        for (test, mark) in tests.iter().zip(marks) {
            let skipped = || TestResult {
                group: test.group.clone(),
                ..TestResult::skipped(&test.name, SKIPPED)
            };
            let result = mark.unwrap_or_else(skipped);
            self.time_ms = self.time_ms.max(result.time_ms);
            self.memory_bytes = self.memory_bytes.max(result.memory_bytes);
            let is_expected = test.weight == Weight::None || !is_unexpected(&result);
            self.tests.push(TestResult { is_expected, ..result });
        }
        let counted = self.tests.iter().zip(tests).filter(|(_, test)| test.weight != Weight::None);
        let counted = counted.map(|(result, _)| result);
        self.verdict = verdict_of(counted.clone());
        self.first_failure = counted
            .clone()
            .find(|result| result.fault().is_some())
            .map(|result| result.name.clone());

        let broken = self.tests.iter().find(|result| !result.is_expected).map(TestResult::describe);
        let lack = || solution.rules.iter().find_map(|rule| rule.lack(counted.clone()));
        if let Some(reason) = broken.or_else(lack) {
            self.fail(reason);
        } else if let Some(reason) = &solution.unchecked {
            self.leave_unchecked(reason);
        }
    }

    /// Marks the solution as failed.
    pub fn fail(&mut self, reason: String) {
        self.status = Status::Failed;
        self.reason = Some(reason);
    }

    /// Marks the solution as not checked.
    pub fn leave_unchecked(&mut self, reason: &str) {
        self.status = Status::NotChecked;
        self.reason = Some(reason.to_owned());
    }

    /// The verdict of its first failing test in `group`, or else accepted.
    pub fn verdict_of(&self, group: &str) -> Option<Verdict> {
        verdict_of(self.tests.iter().filter(|result| result.group == group))
    }

    /// Its points in `group`.
    pub fn points_of(&self, group: &str) -> Option<f64> {
        self.groups.iter().find(|own| own.name == group).map(|own| own.points)
    }

    fn row(&self, groups: &[&str], has_files: bool, has_points: bool) -> Vec<Cell> {
        let status = match self.status {
            Status::NotChecked => show::paint(AnsiColor::Yellow, "?"),
            status => show::status(status == Status::Passed),
        };
        let mut row = vec![status, self.name.clone()];
        if has_files {
            row.push(self.file.clone().unwrap_or("-".to_owned()));
        }
        if has_points {
            row.push(self.points.map_or("-".to_owned(), |points| points.to_string()));
        }
        if self.tests.is_empty() {
            row.push(self.verdict.map_or("not checked".to_owned(), |verdict| verdict.to_string()));
            return row.into_iter().map(Cell::Text).collect();
        }
        for group in groups {
            let results = self.tests.iter().filter(|result| result.group == *group);
            let accepted = results.clone().filter(|result| result.is_accepted());
            row.push(match self.verdict_of(group) {
                // A count would make the skipped tests look like failures.
                Some(verdict)
                    if verdict != Verdict::Accepted
                        && results.clone().any(|result| result.verdict.is_none()) =>
                {
                    verdict.to_string()
                }
                Some(verdict) => format!("{verdict} {}/{}", accepted.count(), results.count()),
                None => "-".to_owned(),
            });
        }
        let mut row = row.into_iter().map(Cell::Text).collect_vec();
        row.push(Cell::Measure(show::time(Duration::from_secs_f64(self.time_ms / 1e3))));
        row.push(Cell::Measure(show::memory(self.memory_bytes)));
        row.extend(self.first_failure.iter().map(Cell::text));
        row
    }

    /// A line for each way in which its failures were nearly right.
    fn near_misses(&self) -> impl Iterator<Item = String> {
        let failures = self.tests.iter().filter(|result| !result.is_expected);
        let failed = show::counted(failures.clone().count(), "failed test");
        let kinds = failures.filter_map(|result| Some(result.near_miss?.to_string()));
        kinds.sorted().dedup_with_count().map(move |(count, kind)| {
            format!("near miss: {}: {kind}, in {count} of {failed}", self.name)
        })
    }

    fn suite(&self) -> junit::Suite {
        // A failure that belongs to no single test gets its own test case.
        let is_shown =
            self.tests.iter().any(|result| !result.is_expected && result.fault().is_some());
        let whole = self.reason.clone().filter(|_| !is_shown).map(|reason| match self.status {
            Status::Failed => {
                let verdict = self.verdict.unwrap_or(Verdict::Refused);
                TestResult::without_run("*", Fault { verdict, detail: reason })
            }
            _ => TestResult::skipped("*", &reason),
        });
        junit::Suite::of(&self.name, self.tests.iter().chain(&whole))
    }
}

/// The first failing verdict, or else accepted. `None` if none of `results` was run.
fn verdict_of<'a>(results: impl Iterator<Item = &'a TestResult>) -> Option<Verdict> {
    results
        .filter_map(|result| result.verdict)
        .find_or_first(|&verdict| verdict != Verdict::Accepted)
}

impl Report {
    /// A report with the totals of `solutions`.
    pub fn new(solutions: Vec<Grade>) -> Self {
        let count =
            |status: Status| solutions.iter().filter(|grade| grade.status == status).count();
        let as_expected = count(Status::Passed);
        let failed = count(Status::Failed);
        let not_checked = count(Status::NotChecked);
        Self {
            passed: failed == 0 && as_expected > 0,
            as_expected,
            failed,
            not_checked,
            most_points: None,
            notes: Vec::new(),
            solutions,
        }
    }
}

impl Render for Report {
    /// Why each solution has not passed, and then the table.
    fn text(&self, is_verbose: bool) -> String {
        let mut parts = Vec::new();
        for grade in &self.solutions {
            if is_verbose && !grade.tests.is_empty() {
                let table = TestResult::table("", &grade.tests);
                parts.push(format!("{}\n{}", grade.name, show::indented(&table)));
            }
            if let (Status::Failed, Some(reason)) = (grade.status, &grade.reason) {
                parts.push(format!("{}: {}", grade.name, reason.trim_end()));
            }
        }
        // A broken test is named even if it is nobody's first failure.
        let results = self.solutions.iter().flat_map(|grade| &grade.tests);
        for result in results.clone().filter(|result| result.verdict == Some(Verdict::Refused)) {
            let detail = show::indented(result.detail.as_deref().unwrap_or_default());
            if !parts.iter().any(|part| part.ends_with(detail.trim_end())) {
                parts.push(result.describe());
            }
        }

        let groups = results.map(|result| result.group.as_str()).unique().collect_vec();
        let has_points = self.solutions.iter().any(|grade| grade.points.is_some());
        let has_files = (self.solutions.iter())
            .any(|grade| grade.file.as_ref().is_some_and(|file| *file != grade.name));
        let mut header = vec![String::new(), "solution".to_owned()];
        header.extend(has_files.then(|| "file".to_owned()));
        if has_points {
            header
                .push(self.most_points.map_or("points".into(), |most| format!("points of {most}")));
        }
        let titles = groups.iter().map(|group| show::group(group));
        header.extend(titles.chain(["slowest", "memory", "first failure"]).map(str::to_owned));
        let header = header.into_iter().map(Cell::Text).collect();
        let mut rows = Vec::from_iter((!groups.is_empty()).then_some(header));
        rows.extend(self.solutions.iter().map(|grade| grade.row(&groups, has_files, has_points)));
        let mut ending = vec![show::table(&rows)];
        ending.extend(self.solutions.iter().flat_map(Grade::near_misses));
        for grade in self.solutions.iter().filter(|grade| grade.status == Status::NotChecked) {
            ending.push(format!(
                "not checked: {}: {}",
                grade.name,
                grade.reason.as_deref().unwrap_or_default()
            ));
        }
        ending.extend(self.notes.iter().cloned());
        let unchecked = if self.not_checked > 0 {
            format!(", {} not checked", self.not_checked)
        } else {
            String::new()
        };
        ending.push(format!("{} as expected, {} failed{unchecked}", self.as_expected, self.failed));
        parts.push(ending.join("\n"));
        parts.join("\n\n")
    }

    fn suites(&self) -> Vec<junit::Suite> {
        self.solutions.iter().map(Grade::suite).collect()
    }
}
