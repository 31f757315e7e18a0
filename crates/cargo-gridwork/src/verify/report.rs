//! What `verify` found: the test results, grouped by problem.

use std::fmt::Display;

use gridwork_judge::{
    Fault, Verdict,
    grade::{Render, TestResult, junit},
};
use itertools::Itertools;
use serde::{Serialize, Serializer};

use super::cause;
use crate::show;

#[derive(Serialize)]
pub(super) struct Report {
    pub(super) passed: bool,
    accepted: usize,
    failed: usize,
    problems: Vec<Suite>,
    /// Whether the fixtures that were left out are named even without `--verbose`.
    #[serde(skip)]
    lists_left_out: bool,
}

#[derive(Serialize)]
pub(super) struct Suite {
    name: String,
    left_out: usize,
    #[serde(serialize_with = "ran")]
    fixtures: Vec<TestResult>,
    #[serde(serialize_with = "skipped")]
    skipped: Vec<TestResult>,
}

fn ran<S: Serializer>(results: &[TestResult], json: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Ran<'a> {
        name: &'a str,
        verdict: Option<Verdict>,
        detail: &'a Option<String>,
        command: &'a Option<String>,
        time_ms: f64,
        memory_bytes: u64,
        blessed: bool,
        #[serde(skip_serializing_if = "<[_]>::is_empty")]
        warnings: &'a [String],
    }
    json.collect_seq(results.iter().map(|result| Ran {
        name: &result.name,
        verdict: result.verdict,
        detail: &result.detail,
        command: &result.command,
        time_ms: result.time_ms,
        memory_bytes: result.memory_bytes,
        blessed: result.is_recorded,
        warnings: &result.warnings,
    }))
}

fn skipped<S: Serializer>(results: &[TestResult], json: S) -> Result<S::Ok, S::Error> {
    let entry = |result: &TestResult| serde_json::json!({ "name": result.name, "reason": result.why_skipped });
    json.collect_seq(results.iter().map(entry))
}

impl Suite {
    pub(super) fn new(name: &str, mut results: Vec<TestResult>) -> Self {
        results.iter_mut().for_each(cause::explain_near_miss);
        let (mut fixtures, skipped): (Vec<_>, Vec<_>) =
            results.into_iter().partition(|result| result.verdict.is_some());
        if fixtures.is_empty() {
            let reason = match skipped.first() {
                None => "it has no fixtures".to_owned(),
                Some(TestResult { name, why_skipped, .. }) => format!(
                    "every fixture was left out, such as {name}: {}",
                    why_skipped.as_deref().unwrap_or_default()
                ),
            };
            fixtures.push(TestResult::refused("*", reason));
        }
        Self { name: name.to_owned(), left_out: skipped.len(), fixtures, skipped }
    }

    /// A problem none of whose fixtures could be run.
    pub(super) fn refused(name: &str, reason: impl Display) -> Self {
        Self::new(name, vec![TestResult::refused("*", reason)])
    }

    pub(super) fn not_compiled(name: &str, detail: String) -> Self {
        Self::new(
            name,
            vec![TestResult::without_run("*", Fault { verdict: Verdict::CompileError, detail })],
        )
    }

    fn accepted(&self) -> usize {
        self.fixtures.iter().filter(|result| result.is_accepted()).count()
    }

    fn listing(&self, is_verbose: bool, lists_left_out: bool) -> String {
        let prefix = format!("{}/", self.name);
        let mut text = String::new();
        if is_verbose {
            text += &(TestResult::table(&prefix, &self.fixtures) + "\n");
        }
        for result in self.skipped.iter().filter(|_| lists_left_out) {
            let reason = result.why_skipped.as_deref().unwrap_or_default();
            text += &format!("{prefix}{}: left out: {reason}\n", result.name);
        }
        if !text.is_empty() {
            text.push('\n');
        }
        for result in self.fixtures.iter().filter(|result| result.has_fault_or_warning()) {
            text += &format!("{prefix}{}\n\n", result.describe());
        }
        text
    }

    fn summary(&self, width: usize, lists_left_out: bool) -> String {
        let (accepted, total) = (self.accepted(), self.fixtures.len());
        let status = show::status(accepted == total);
        let mut line = format!("{status} {:width$}  {accepted} of {total} accepted", self.name);
        let recorded = self.fixtures.iter().filter(|result| result.is_recorded).count();
        if recorded > 0 {
            line += &format!(", {} recorded", show::counted(recorded, "snapshot"));
        }
        if self.left_out > 0 {
            line += &format!(", {} left out", self.left_out);
            if !lists_left_out {
                line += "; --verbose says why";
            }
        }
        line
    }
}

impl Report {
    pub(super) fn new(problems: Vec<Suite>, lists_left_out: bool) -> Self {
        let accepted = problems.iter().map(Suite::accepted).sum();
        let total: usize = problems.iter().map(|suite| suite.fixtures.len()).sum();
        let failed = total - accepted;
        Self { passed: failed == 0, accepted, failed, problems, lists_left_out }
    }
}

impl Render for Report {
    fn text(&self, is_verbose: bool) -> String {
        let lists_left_out = is_verbose || self.lists_left_out;
        let suites = self.problems.iter();
        let width = suites.clone().map(|suite| suite.name.len()).max().unwrap_or(0);
        let listings =
            suites.clone().map(|suite| suite.listing(is_verbose, lists_left_out)).join("");
        let summaries = suites.map(|suite| suite.summary(width, lists_left_out) + "\n").join("");
        format!("{listings}{summaries}{} accepted, {} failed", self.accepted, self.failed)
    }

    fn suites(&self) -> Vec<junit::Suite> {
        let suite = |suite: &Suite| {
            junit::Suite::of(&suite.name, suite.fixtures.iter().chain(&suite.skipped))
        };
        self.problems.iter().map(suite).collect()
    }
}
