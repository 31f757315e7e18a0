//! Grades as a table, JSON or JUnit XML.

use std::{path::Path, time::Duration};

use anstyle::AnsiColor;
use anyhow::Result;
use itertools::Itertools;
use serde::Serialize;

use super::{Mark, Solution, Test};
use crate::{Build, Fault, Verdict, junit, show};

const SPARED: &str = "not run to its end, after an earlier verdict";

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
    pub time_ms: f64,
    pub memory_bytes: u64,
    pub tests: Vec<Line>,
}

/// How it did on one test.
#[derive(Debug, Serialize)]
pub struct Line {
    pub name: String,
    pub group: String,
    /// A test that it was spared has none.
    pub verdict: Option<Verdict>,
    pub detail: Option<String>,
    pub time_ms: f64,
    pub memory_bytes: u64,
    #[serde(skip)]
    pub is_narrow: bool,
    /// Whether its verdict is against a rule.
    #[serde(skip)]
    is_unexpected: bool,
}

#[derive(Debug, Serialize)]
pub struct Report {
    /// Whether something passed and nothing failed.
    pub passed: bool,
    pub as_expected: usize,
    pub failed: usize,
    pub not_checked: usize,
    pub solutions: Vec<Grade>,
}

impl Grade {
    pub(super) fn new(solution: &Solution, tests: &[Test], marks: Vec<Option<Mark>>) -> Self {
        let mut grade = Self {
            name: solution.name.clone(),
            status: Standing::Passed,
            verdict: None,
            reason: None,
            first_failure: None,
            time_ms: 0.0,
            memory_bytes: 0,
            tests: Vec::new(),
        };
        match &solution.build {
            Build::Ready(_) => grade.enter(solution, tests, &marks),
            Build::Failed(complaint) => {
                grade.verdict = Some(Verdict::CompileError);
                grade.fail(format!("compile error\n{}", show::indented(complaint)));
            }
            Build::Unavailable(reason) => grade.leave_unchecked(reason),
        }
        grade
    }

    fn enter(&mut self, solution: &Solution, tests: &[Test], marks: &[Option<Mark>]) {
        for (test, mark) in tests.iter().zip(marks) {
            let usage = mark.as_ref().map(|mark| mark.usage).unwrap_or_default();
            let verdict = mark.as_ref().map(|mark| mark.verdict);
            let is_unexpected = verdict.is_some_and(|verdict| {
                verdict == Verdict::Refused
                    || solution.rules.iter().any(|rule| rule.forbids(test, verdict))
            });
            self.time_ms = self.time_ms.max(usage.time.as_secs_f64() * 1e3);
            self.memory_bytes = self.memory_bytes.max(usage.memory);
            self.tests.push(Line {
                name: test.name.clone(),
                group: test.group().to_owned(),
                verdict,
                detail: mark.as_ref().and_then(|mark| mark.detail.clone()),
                time_ms: usage.time.as_secs_f64() * 1e3,
                memory_bytes: usage.memory,
                is_narrow: mark.as_ref().is_some_and(|mark| mark.is_narrow),
                is_unexpected,
            });
        }
        self.verdict = verdict_of(self.tests.iter());
        self.first_failure =
            self.tests.iter().find(|line| line.fault().is_some()).map(|line| line.name.clone());

        let marked =
            tests.iter().zip(marks).filter_map(|(test, mark)| Some((test, mark.as_ref()?)));
        let unexpected = self.tests.iter().filter(|line| line.is_unexpected);
        let broken = unexpected.filter_map(Line::complaint).next();
        if let Some(reason) =
            broken.or_else(|| solution.rules.iter().find_map(|rule| rule.lack(marked.clone())))
        {
            self.fail(reason);
        } else if let Some(reason) = &solution.unchecked {
            self.leave_unchecked(reason);
        }
    }

    pub fn fail(&mut self, reason: String) {
        self.status = Standing::Failed;
        self.reason = Some(reason);
    }

    fn leave_unchecked(&mut self, reason: &str) {
        self.status = Standing::NotChecked;
        self.reason = Some(reason.to_owned());
    }

    fn row(&self, groups: &[&str]) -> Vec<String> {
        let status = match self.status {
            Standing::NotChecked => show::paint(AnsiColor::Yellow, "?"),
            status => show::status(status == Standing::Passed),
        };
        let mut row = vec![status, self.name.clone()];
        if self.tests.is_empty() {
            row.push(self.verdict.map_or("not checked".to_owned(), |verdict| verdict.to_string()));
            return row;
        }
        for group in groups {
            let lines = self.tests.iter().filter(|line| line.group == *group);
            let accepted = lines.clone().filter(|line| line.verdict == Some(Verdict::Accepted));
            row.push(match verdict_of(lines.clone()) {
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
        row.push(show::time(duration(self.time_ms)));
        row.push(show::memory(self.memory_bytes));
        row.extend(self.first_failure.clone());
        row
    }

    fn suite(&self) -> junit::Suite {
        let mut cases = Vec::new();
        for line in &self.tests {
            let status = match line.fault() {
                Some(fault) if line.is_unexpected => junit::Status::Failed(fault),
                _ if line.verdict.is_none() => junit::Status::Skipped(SPARED.to_owned()),
                _ => junit::Status::Passed,
            };
            cases.push(junit::Case {
                name: line.name.clone(),
                time: duration(line.time_ms),
                status,
            });
        }
        // What no single test shows goes in a case of its own.
        if let Some(reason) = self.reason.clone() {
            let verdict = self.verdict.unwrap_or(Verdict::Refused);
            let status = match self.status {
                Standing::Failed => junit::Status::Failed(Fault { verdict, detail: reason }),
                _ => junit::Status::Skipped(reason),
            };
            if !cases.iter().any(|case| matches!(case.status, junit::Status::Failed(_))) {
                cases.push(junit::Case { name: "*".to_owned(), time: Duration::ZERO, status });
            }
        }
        junit::Suite { name: self.name.clone(), cases }
    }
}

impl Line {
    fn fault(&self) -> Option<Fault> {
        let verdict = self.verdict.filter(|&verdict| verdict != Verdict::Accepted)?;
        Some(Fault { verdict, detail: self.detail.clone().unwrap_or_default() })
    }

    fn complaint(&self) -> Option<String> {
        let said = self
            .fault()
            .map(|fault| fault.to_string())
            .or(self.verdict.map(|verdict| verdict.to_string()));
        Some(format!("{}: {}", self.name, said?))
    }
}

/// The first verdict other than accepted, or else that, unless none of `lines` was run.
fn verdict_of<'a>(lines: impl Iterator<Item = &'a Line>) -> Option<Verdict> {
    lines.filter_map(|line| line.verdict).find_or_first(|&verdict| verdict != Verdict::Accepted)
}

fn duration(milliseconds: f64) -> Duration {
    Duration::from_secs_f64(milliseconds / 1e3)
}

impl Report {
    pub fn new(solutions: Vec<Grade>) -> Self {
        let count =
            |status: Standing| solutions.iter().filter(|grade| grade.status == status).count();
        let as_expected = count(Standing::Passed);
        let failed = count(Standing::Failed);
        let not_checked = count(Standing::NotChecked);
        Self { passed: failed == 0 && as_expected > 0, as_expected, failed, not_checked, solutions }
    }

    /// Why each solution has not passed, and then the table. `is_verbose` adds every test.
    pub fn text(&self, is_verbose: bool) -> String {
        let mut parts = Vec::new();
        for grade in &self.solutions {
            if is_verbose && !grade.tests.is_empty() {
                let row = |line: &Line| {
                    let verdict =
                        line.verdict.map_or("spared".to_owned(), |verdict| verdict.to_string());
                    vec![
                        line.name.clone(),
                        verdict,
                        show::time(duration(line.time_ms)),
                        show::memory(line.memory_bytes),
                    ]
                };
                let table = show::table(&grade.tests.iter().map(row).collect_vec());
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
                parts.extend(line.complaint());
            }
        }

        let groups = lines.map(|line| line.group.as_str()).unique().collect_vec();
        let titles = groups.iter().map(|&group| if group.is_empty() { "tests" } else { group });
        let header = ["", "solution"].into_iter().chain(titles).chain([
            "slowest",
            "memory",
            "first failure",
        ]);
        let mut rows = vec![header.map(str::to_owned).collect_vec()];
        rows.extend(self.solutions.iter().map(|grade| grade.row(&groups)));
        if groups.is_empty() {
            rows.remove(0);
        }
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

    pub fn write_junit(&self, path: &Path, title: &str) -> Result<()> {
        junit::write(path, title, &self.solutions.iter().map(Grade::suite).collect_vec())
    }
}
