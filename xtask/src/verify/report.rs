//! What `verify` found, as text, JSON or JUnit XML.

use std::{fs, path::Path, time::Duration};

use anyhow::{Context, Error, Result};
use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};
use serde::Serialize;

use crate::{show, verdict::Verdict};

pub(super) const LEFT_OUT: &str =
    "a judge's fixture has an answer file, no arguments and a valid input";

#[derive(Serialize)]
pub(super) struct Report {
    pub(super) passed: bool,
    accepted: usize,
    failed: usize,
    problems: Vec<Suite>,
}

#[derive(Serialize)]
pub(super) struct Suite {
    pub(super) name: String,
    pub(super) left_out: usize,
    pub(super) fixtures: Vec<Outcome>,
}

#[derive(Serialize)]
pub(super) struct Outcome {
    pub(super) name: String,
    pub(super) verdict: Verdict,
    pub(super) detail: Option<String>,
    /// The command that repeats the run.
    pub(super) command: Option<String>,
    pub(super) time_ms: f64,
    pub(super) blessed: bool,
}

impl Outcome {
    pub(super) fn refused(name: &str, reason: &Error) -> Self {
        let (name, detail) = (name.to_owned(), Some(format!("{reason:#}")));
        Self {
            name,
            verdict: Verdict::Refused,
            detail,
            command: None,
            time_ms: 0.0,
            blessed: false,
        }
    }

    fn explanation(&self) -> String {
        let repeat = self.command.as_ref().map(|command| format!("\nrepeat with: {command}"));
        format!(
            "{}{}",
            self.detail.as_deref().unwrap_or_default().trim_end(),
            repeat.unwrap_or_default()
        )
    }
}

impl Suite {
    /// A problem none of whose fixtures could be run.
    pub(super) fn refused(name: &str, reason: &Error) -> Self {
        Self { name: name.to_owned(), left_out: 0, fixtures: vec![Outcome::refused("*", reason)] }
    }

    fn failures(&self) -> impl Iterator<Item = &Outcome> {
        self.fixtures.iter().filter(|outcome| outcome.verdict != Verdict::Accepted)
    }

    fn summary(&self, width: usize) -> String {
        let (total, failed) = (self.fixtures.len(), self.failures().count());
        let mut line = format!(
            "{} {:width$}  {} of {total} accepted",
            show::status(failed == 0),
            self.name,
            total - failed
        );
        let blessed = self.fixtures.iter().filter(|outcome| outcome.blessed).count();
        if blessed > 0 {
            line += &format!(", {} recorded", show::counted(blessed, "snapshot"));
        }
        if self.left_out > 0 {
            line += &format!(", {} left out ({LEFT_OUT})", self.left_out);
        }
        line
    }
}

impl Report {
    pub(super) fn new(problems: Vec<Suite>) -> Self {
        let failed = problems.iter().flat_map(Suite::failures).count();
        let total: usize = problems.iter().map(|suite| suite.fixtures.len()).sum();
        Self { passed: failed == 0, accepted: total - failed, failed, problems }
    }

    pub(super) fn text(&self) -> String {
        let mut text = String::new();
        for suite in &self.problems {
            for outcome in suite.failures() {
                let explanation = show::indented(&outcome.explanation());
                text += &format!(
                    "{}/{}: {}\n{explanation}\n\n",
                    suite.name, outcome.name, outcome.verdict
                );
            }
        }
        let width = self.problems.iter().map(|suite| suite.name.len()).max().unwrap_or(0);
        for suite in &self.problems {
            text += &format!("{}\n", suite.summary(width));
        }
        text + &format!("{} accepted, {} failed", self.accepted, self.failed)
    }

    pub(super) fn write_junit(&self, path: &Path) -> Result<()> {
        let mut report = quick_junit::Report::new("verify");
        for suite in &self.problems {
            let mut cases = TestSuite::new(&suite.name);
            cases.add_test_cases(suite.fixtures.iter().map(|outcome| {
                let mut status = TestCaseStatus::success();
                if outcome.verdict != Verdict::Accepted {
                    status = TestCaseStatus::non_success(NonSuccessKind::Failure);
                    status
                        .set_message(outcome.verdict.to_string())
                        .set_description(outcome.explanation());
                }
                let mut case = TestCase::new(&outcome.name, status);
                case.set_classname(&suite.name)
                    .set_time(Duration::from_secs_f64(outcome.time_ms / 1e3));
                case
            }));
            report.add_test_suite(cases);
        }
        fs::write(path, report.to_string()?)
            .with_context(|| format!("cannot write {}", path.display()))
    }
}
