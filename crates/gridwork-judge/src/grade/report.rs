//! Grades as a table, JSON or JUnit XML.

use std::time::Duration;

use anstyle::AnsiColor;
use itertools::Itertools;
use serde::Serialize;

use super::{Line, Solution, Test, Weight, junit};
use crate::{Build, Fault, Verdict, location, show};

const SPARED: &str = "not run to its end, after an earlier verdict";

/// The forms of a report beside its JSON.
pub trait Layout {
    /// For a person. `is_verbose` adds every test.
    fn text(&self, is_verbose: bool) -> String;

    /// For JUnit.
    fn suites(&self) -> Vec<junit::Suite>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Standing {
    Passed,
    Failed,
    NotChecked,
}

/// How one solution did.
#[derive(Debug, Serialize)]
pub struct Grade {
    pub name: String,
    pub status: Standing,
    /// That of its first failing test. A solution that was never built has none.
    pub verdict: Option<Verdict>,
    /// Why it has not passed.
    pub reason: Option<String>,
    pub first_failure: Option<String>,
    /// None if the problem has no points, or they could not be told.
    pub points: Option<f64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub groups: Vec<GroupPoints>,
    pub time_ms: f64,
    pub memory_bytes: u64,
    pub tests: Vec<Line>,
}

#[derive(Debug, Serialize)]
pub struct GroupPoints {
    pub name: String,
    pub points: f64,
}

#[derive(Debug, Serialize)]
pub struct Report {
    /// Whether something passed and nothing failed.
    pub passed: bool,
    pub as_expected: usize,
    pub failed: usize,
    pub not_checked: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub most_points: Option<f64>,
    pub solutions: Vec<Grade>,
}

impl Grade {
    pub(super) fn new(solution: &Solution, tests: &[Test], marks: Vec<Option<Line>>) -> Self {
        let mut grade = Self {
            name: solution.name.clone(),
            status: Standing::Passed,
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

    fn enter(&mut self, solution: &Solution, tests: &[Test], marks: Vec<Option<Line>>) {
        let is_unexpected = |line: &Line| {
            line.verdict == Some(Verdict::Refused)
                || solution.rules.iter().any(|rule| rule.is_broken_by(line))
        };
        for (test, mark) in tests.iter().zip(marks) {
            let spared = || Line { group: test.group.clone(), ..Line::skipped(&test.name, SPARED) };
            let line = mark.unwrap_or_else(spared);
            self.time_ms = self.time_ms.max(line.time_ms);
            self.memory_bytes = self.memory_bytes.max(line.memory_bytes);
            let is_excused = test.weight == Weight::None || !is_unexpected(&line);
            self.tests.push(Line { is_excused, ..line });
        }
        let counted = self.tests.iter().zip(tests).filter(|(_, test)| test.weight != Weight::None);
        let counted = counted.map(|(line, _)| line);
        self.verdict = verdict_of(counted.clone());
        self.first_failure =
            counted.clone().find(|line| line.fault().is_some()).map(|line| line.name.clone());

        let broken = self.tests.iter().find(|line| !line.is_excused).map(Line::account);
        let lack = || solution.rules.iter().find_map(|rule| rule.lack(counted.clone()));
        if let Some(reason) = broken.or_else(lack) {
            self.fail(reason);
        } else if let Some(reason) = &solution.unchecked {
            self.leave_unchecked(reason);
        }
    }

    pub fn fail(&mut self, reason: String) {
        self.status = Standing::Failed;
        self.reason = Some(reason);
    }

    pub fn leave_unchecked(&mut self, reason: &str) {
        self.status = Standing::NotChecked;
        self.reason = Some(reason.to_owned());
    }

    pub fn verdict_of(&self, group: &str) -> Option<Verdict> {
        verdict_of(self.tests.iter().filter(|line| line.group == group))
    }

    pub fn points_of(&self, group: &str) -> Option<f64> {
        self.groups.iter().find(|own| own.name == group).map(|own| own.points)
    }

    fn row(&self, groups: &[&str], has_points: bool) -> Vec<String> {
        let status = match self.status {
            Standing::NotChecked => show::paint(AnsiColor::Yellow, "?"),
            status => show::status(status == Standing::Passed),
        };
        let mut row = vec![status, self.name.clone()];
        if has_points {
            row.push(self.points.map_or("-".to_owned(), |points| points.to_string()));
        }
        if self.tests.is_empty() {
            row.push(self.verdict.map_or("not checked".to_owned(), |verdict| verdict.to_string()));
            return row;
        }
        for group in groups {
            let lines = self.tests.iter().filter(|line| line.group == *group);
            let accepted = lines.clone().filter(|line| line.is_accepted());
            row.push(match self.verdict_of(group) {
                // A count would blame it for the tests that it was spared.
                Some(verdict)
                    if verdict != Verdict::Accepted
                        && lines.clone().any(|line| line.verdict.is_none()) =>
                {
                    verdict.to_string()
                }
                Some(verdict) => format!("{verdict} {}/{}", accepted.count(), lines.count()),
                None => "-".to_owned(),
            });
        }
        row.push(show::time(Duration::from_secs_f64(self.time_ms / 1e3)));
        row.push(show::memory(self.memory_bytes));
        row.extend(self.first_failure.clone());
        row
    }

    fn suite(&self) -> junit::Suite {
        // What no single test shows goes in a case of its own.
        let is_shown = self.tests.iter().any(|line| !line.is_excused && line.fault().is_some());
        let whole = self.reason.clone().filter(|_| !is_shown).map(|reason| match self.status {
            Standing::Failed => {
                let verdict = self.verdict.unwrap_or(Verdict::Refused);
                Line::unrun("*", Fault { verdict, detail: reason })
            }
            _ => Line::skipped("*", &reason),
        });
        junit::Suite::of(&self.name, self.tests.iter().chain(&whole))
    }
}

/// The first verdict other than accepted, or else that, unless none of `lines` was run.
fn verdict_of<'a>(lines: impl Iterator<Item = &'a Line>) -> Option<Verdict> {
    lines.filter_map(|line| line.verdict).find_or_first(|&verdict| verdict != Verdict::Accepted)
}

impl Report {
    pub fn new(solutions: Vec<Grade>) -> Self {
        let count =
            |status: Standing| solutions.iter().filter(|grade| grade.status == status).count();
        let as_expected = count(Standing::Passed);
        let failed = count(Standing::Failed);
        let not_checked = count(Standing::NotChecked);
        Self {
            passed: failed == 0 && as_expected > 0,
            as_expected,
            failed,
            not_checked,
            most_points: None,
            solutions,
        }
    }
}

impl Layout for Report {
    /// Why each solution has not passed, and then the table.
    fn text(&self, is_verbose: bool) -> String {
        let mut parts = Vec::new();
        for grade in &self.solutions {
            if is_verbose && !grade.tests.is_empty() {
                let table = Line::table("", &grade.tests);
                parts.push(format!("{}\n{}", grade.name, show::indented(&table)));
            }
            if let (Standing::Failed, Some(reason)) = (grade.status, &grade.reason) {
                parts.push(format!("{}: {}", grade.name, reason.trim_end()));
            }
        }
        // A broken test is named even if it is nobody's first failure.
        let lines = self.solutions.iter().flat_map(|grade| &grade.tests);
        for line in lines.clone().filter(|line| line.verdict == Some(Verdict::Refused)) {
            let detail = show::indented(line.detail.as_deref().unwrap_or_default());
            if !parts.iter().any(|part| part.ends_with(detail.trim_end())) {
                parts.push(line.account());
            }
        }

        let groups = lines.map(|line| line.group.as_str()).unique().collect_vec();
        let has_points = self.solutions.iter().any(|grade| grade.points.is_some());
        let mut header = vec![String::new(), "solution".to_owned()];
        if has_points {
            header
                .push(self.most_points.map_or("points".into(), |most| format!("points of {most}")));
        }
        let titles = groups.iter().map(|group| show::group(group));
        header.extend(titles.chain(["slowest", "memory", "first failure"]).map(str::to_owned));
        let mut rows = Vec::from_iter((!groups.is_empty()).then_some(header));
        rows.extend(self.solutions.iter().map(|grade| grade.row(&groups, has_points)));
        let mut ending = vec![show::table(&rows)];
        for grade in self.solutions.iter().filter(|grade| grade.status == Standing::NotChecked) {
            ending.push(format!(
                "not checked: {}: {}",
                grade.name,
                grade.reason.as_deref().unwrap_or_default()
            ));
        }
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
