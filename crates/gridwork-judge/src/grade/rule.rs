//! The verdicts that a solution should get.

use std::collections::HashSet;

use itertools::Itertools;

use super::TestResult;
use crate::Verdict;

/// The four verdicts of the Kattis package format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
pub enum VerdictClass {
    /// Accepted.
    #[serde(rename = "AC")]
    Accepted,
    /// Wrong answer.
    #[serde(rename = "WA")]
    Wrong,
    /// Time limit exceeded.
    #[serde(rename = "TLE")]
    Slow,
    /// Run-time error.
    #[serde(rename = "RTE")]
    Crash,
}

impl VerdictClass {
    /// All four.
    pub const ALL: [Self; 4] = [Self::Accepted, Self::Wrong, Self::Slow, Self::Crash];

    fn holds(self, verdict: Verdict) -> bool {
        // The format has no verdict for too much output, and judges differ.
        match self {
            Self::Accepted => verdict == Verdict::Accepted,
            Self::Wrong => matches!(verdict, Verdict::WrongAnswer | Verdict::OutputLimit),
            Self::Slow => verdict == Verdict::TimeLimit,
            Self::Crash => {
                matches!(verdict, Verdict::Crash | Verdict::MemoryLimit | Verdict::OutputLimit)
            }
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Accepted => "accepted",
            Self::Wrong => "wrong answer",
            Self::Slow => "time limit",
            Self::Crash => "crash",
        }
    }
}

/// The verdicts that a solution may and must get on some tests.
#[derive(Clone, Debug)]
pub struct Rule {
    /// The names of the tests that it is about, if not all.
    pub tests: Option<HashSet<String>>,
    /// Each of them must get one of these.
    pub permitted: Vec<VerdictClass>,
    /// At least one must get one of these.
    pub required: Vec<VerdictClass>,
    /// The checker must say this about at least one.
    pub message: Option<String>,
}

impl Rule {
    /// A rule about all tests.
    pub fn new(permitted: &[VerdictClass], required: &[VerdictClass]) -> Self {
        Self {
            tests: None,
            permitted: permitted.to_vec(),
            required: required.to_vec(),
            message: None,
        }
    }

    /// The rule for a Kattis package's folder of this name. The legacy format also permits failures that are less serious than
    /// the required one.
    pub fn of_folder(name: &str, is_legacy: bool) -> Option<Self> {
        use VerdictClass::{Accepted, Crash, Slow, Wrong};
        Some(match name {
            "accepted" => Self::new(&[Accepted], &VerdictClass::ALL),
            "wrong_answer" => Self::new(&[Accepted, Wrong], &[Wrong]),
            "time_limit_exceeded" if is_legacy => Self::new(&[Accepted, Wrong, Slow], &[Slow]),
            "time_limit_exceeded" => Self::new(&[Accepted, Slow], &[Slow]),
            "run_time_error" if is_legacy => Self::new(&VerdictClass::ALL, &[Crash]),
            "run_time_error" => Self::new(&[Accepted, Crash], &[Crash]),
            "rejected" => Self::new(&VerdictClass::ALL, &[Wrong, Slow, Crash]),
            "brute_force" => Self::new(&[Accepted, Slow, Crash], &[Slow, Crash]),
            _ => return None,
        })
    }

    /// Whether the rule is about the test of this name.
    pub fn covers(&self, test: &str) -> bool {
        self.tests.as_ref().is_none_or(|names| names.contains(test))
    }

    pub(super) fn forbids(&self, test: &str, verdict: Verdict) -> bool {
        self.covers(test) && !self.permitted.iter().any(|class| class.holds(verdict))
    }

    pub(super) fn is_broken_by(&self, result: &TestResult) -> bool {
        result.verdict.is_some_and(|verdict| self.forbids(&result.name, verdict))
    }

    /// A message if `results` lack a verdict or a checker's message that is required.
    pub(super) fn lack<'a>(&self, results: impl Iterator<Item = &'a TestResult>) -> Option<String> {
        let results = results.filter(|result| self.covers(&result.name)).collect_vec();
        let mut verdicts = results.iter().filter_map(|result| result.verdict);
        let meets = |verdict| self.required.iter().any(|class| class.holds(verdict));
        if self.required.len() < VerdictClass::ALL.len() && !verdicts.any(meets) {
            let names = self.required.iter().map(|class| class.name()).join(" or ");
            let among = self.tests.as_ref().and_then(|names| names.iter().min());
            let among = among.map(|first| format!(" of those from {first}")).unwrap_or_default();
            return Some(format!("no test{among} gives it {names}"));
        }
        let message = self.message.as_ref()?;
        let is_said = results.iter().any(|result| result.message.contains(message));
        (!is_said).then(|| format!("the validator never says {message:?}"))
    }
}
