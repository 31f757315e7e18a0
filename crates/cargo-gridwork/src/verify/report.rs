//! What `verify` found, as text, JSON or JUnit XML.

use std::{path::Path, time::Duration};

use anyhow::{Error, Result};
use gridwork_judge::{Fault, Run, Verdict, junit};
use itertools::{Either, Itertools};
use serde::Serialize;

use crate::show;

const LEFT_OUT: &str = "a judge's fixture has an answer file, no arguments and a valid input";

#[derive(Serialize)]
pub(super) struct Report {
    pub(super) passed: bool,
    accepted: usize,
    failed: usize,
    problems: Vec<Suite>,
}

#[derive(Serialize)]
pub(super) struct Suite {
    name: String,
    left_out: usize,
    fixtures: Vec<Outcome>,
    skipped: Vec<Skipped>,
}

pub(super) enum Entry {
    Ran(Outcome),
    LeftOut(Skipped),
}

#[derive(Clone, Serialize)]
pub(super) struct Outcome {
    pub(super) name: String,
    pub(super) verdict: Verdict,
    pub(super) detail: Option<String>,
    /// The command that repeats the run.
    pub(super) command: Option<String>,
    pub(super) time_ms: f64,
    pub(super) memory_bytes: u64,
    pub(super) blessed: bool,
}

#[derive(Serialize)]
pub(super) struct Skipped {
    name: String,
    reason: String,
}

/// What the text shows besides failures and totals.
#[derive(Clone, Copy)]
pub(super) struct Detail {
    pub(super) every_fixture: bool,
    pub(super) left_out: bool,
}

impl Entry {
    pub(super) fn left_out(name: &str, reason: &str) -> Self {
        Self::LeftOut(Skipped { name: name.to_owned(), reason: reason.to_owned() })
    }

    pub(super) fn or_refused(name: &str, entry: Result<Self>) -> Self {
        entry.unwrap_or_else(|error| Self::Ran(Outcome::unrun(name, refusal(&error))))
    }
}

pub(super) fn refusal(reason: &Error) -> Fault {
    Fault { verdict: Verdict::Refused, detail: format!("{reason:#}") }
}

impl Outcome {
    pub(super) fn new(name: &str, run: &Run, fault: Option<Fault>) -> Self {
        Self {
            name: name.to_owned(),
            verdict: fault.as_ref().map_or(Verdict::Accepted, |fault| fault.verdict),
            detail: fault.map(|fault| fault.detail),
            command: None,
            time_ms: run.usage.time.as_secs_f64() * 1e3,
            memory_bytes: run.usage.memory,
            blessed: false,
        }
    }

    fn unrun(name: &str, fault: Fault) -> Self {
        Self {
            name: name.to_owned(),
            verdict: fault.verdict,
            detail: Some(fault.detail),
            command: None,
            time_ms: 0.0,
            memory_bytes: 0,
            blessed: false,
        }
    }

    fn time(&self) -> Duration {
        Duration::from_secs_f64(self.time_ms / 1e3)
    }

    fn fault(&self) -> Option<Fault> {
        let mut detail = self.detail.as_ref()?.trim_end().to_owned();
        if let Some(command) = &self.command {
            detail += &format!("\nrepeat with: {command}");
        }
        Some(Fault { verdict: self.verdict, detail })
    }
}

impl Suite {
    pub(super) fn new(name: &str, entries: Vec<Entry>) -> Self {
        let (mut fixtures, skipped): (Vec<_>, Vec<_>) =
            entries.into_iter().partition_map(|entry| match entry {
                Entry::Ran(outcome) => Either::Left(outcome),
                Entry::LeftOut(skipped) => Either::Right(skipped),
            });
        if fixtures.is_empty() {
            let detail = match skipped.len() {
                0 => "it has no fixtures".to_owned(),
                count => format!("all {count} fixtures were left out; {LEFT_OUT}"),
            };
            fixtures.push(Outcome::unrun("*", Fault { verdict: Verdict::Refused, detail }));
        }
        Self { name: name.to_owned(), left_out: skipped.len(), fixtures, skipped }
    }

    /// A problem none of whose fixtures could be run.
    pub(super) fn unrun(name: &str, fault: Fault) -> Self {
        Self::new(name, vec![Entry::Ran(Outcome::unrun("*", fault))])
    }

    fn failed(&self) -> usize {
        self.fixtures.iter().filter(|outcome| outcome.verdict != Verdict::Accepted).count()
    }

    fn listing(&self, detail: Detail) -> String {
        let mut text = String::new();
        if detail.every_fixture {
            let row = |outcome: &Outcome| {
                let name = format!("{}/{}", self.name, outcome.name);
                vec![
                    name,
                    outcome.verdict.to_string(),
                    show::time(outcome.time()),
                    show::memory(outcome.memory_bytes),
                ]
            };
            text += &(show::table(&self.fixtures.iter().map(row).collect_vec()) + "\n");
        }
        if detail.left_out {
            for Skipped { name, reason } in &self.skipped {
                text += &format!("{}/{name}: left out: {reason}\n", self.name);
            }
        }
        if !text.is_empty() {
            text.push('\n');
        }
        for outcome in &self.fixtures {
            if let Some(fault) = outcome.fault() {
                text += &format!("{}/{}: {fault}\n\n", self.name, outcome.name);
            }
        }
        text
    }

    fn summary(&self, width: usize, detail: Detail) -> String {
        let total = self.fixtures.len();
        let accepted = total - self.failed();
        let status = show::status(accepted == total);
        let mut line = format!("{status} {:width$}  {accepted} of {total} accepted", self.name);
        let blessed = self.fixtures.iter().filter(|outcome| outcome.blessed).count();
        if blessed > 0 {
            line += &format!(", {} recorded", show::counted(blessed, "snapshot"));
        }
        if self.left_out > 0 {
            line += &format!(", {} left out ({LEFT_OUT})", self.left_out);
            if !detail.left_out {
                line += "; --verbose lists them";
            }
        }
        line
    }

    fn junit(&self) -> junit::Suite {
        let ran = self.fixtures.iter().map(|outcome| junit::Case {
            name: outcome.name.clone(),
            time: outcome.time(),
            status: outcome.fault().map_or(junit::Status::Passed, junit::Status::Failed),
        });
        let skipped = self.skipped.iter().map(|skipped| junit::Case {
            name: skipped.name.clone(),
            time: Duration::ZERO,
            status: junit::Status::Skipped(skipped.reason.clone()),
        });
        junit::Suite { name: self.name.clone(), cases: ran.chain(skipped).collect() }
    }
}

impl Report {
    pub(super) fn new(problems: Vec<Suite>) -> Self {
        let failed = problems.iter().map(Suite::failed).sum();
        let total: usize = problems.iter().map(|suite| suite.fixtures.len()).sum();
        Self { passed: failed == 0, accepted: total - failed, failed, problems }
    }

    pub(super) fn text(&self, detail: Detail) -> String {
        let mut text: String = self.problems.iter().map(|suite| suite.listing(detail)).collect();
        let width = self.problems.iter().map(|suite| suite.name.len()).max().unwrap_or(0);
        for suite in &self.problems {
            text += &format!("{}\n", suite.summary(width, detail));
        }
        text + &format!("{} accepted, {} failed", self.accepted, self.failed)
    }

    pub(super) fn write_junit(&self, path: &Path) -> Result<()> {
        junit::write(path, "verify", &self.problems.iter().map(Suite::junit).collect_vec())
    }
}
