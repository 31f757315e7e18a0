//! Judging many solutions on many tests, and reporting the results.
//!
//! Give [`grade()`] the [`Solution`]s and the [`Test`]s, and put its [`Grade`]s in a [`Report`].

#[cfg(feature = "report")]
mod flags;
pub mod junit;
mod report;
mod result;
mod rule;
mod schedule;

use std::{path::PathBuf, sync::Arc, time::Duration};

use anyhow::Result;

#[cfg(feature = "report")]
pub use self::flags::ReportFlags;
pub use self::{
    report::{Grade, GroupPoints, Render, Report, Status},
    result::TestResult,
    rule::{Rule, VerdictClass},
    schedule::{grade, grade_each},
};
use crate::{
    Build, Compare, Data, End, Fault, Judge, Limits, Outcome, Program, Score, Verdict,
    judge::overrun, location, show,
};

/// A test, with its name and its group.
#[derive(Clone, Debug)]
pub struct Test {
    /// Its name in reports.
    pub name: String,
    /// Its column in a table: by default, the folders in its name.
    pub group: String,
    /// How it affects the score.
    pub weight: Weight,
    /// What to run, or why it cannot be used.
    pub case: Result<Case, String>,
}

/// How a test affects the score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weight {
    /// It has no effect, and its verdict is only shown.
    None,
    /// It counts only with its whole group, so it changes nothing once another test there has failed.
    Shared,
    /// It has points of its own.
    Own,
}

/// All that is needed to run a solution on one test.
#[derive(Clone, Debug)]
pub struct Case {
    /// The limits, and how the output is compared. Tests share it where they can, since starting a
    /// program takes longer the more memory this process holds.
    pub judge: Arc<Judge>,
    /// What the solution reads.
    pub input: Data,
    /// The expected output. An interactive test may have none.
    pub answer: Option<Data>,
    /// What the solution is given on its command line.
    pub args: Vec<String>,
    /// A folder of files that the solution finds in its working folder.
    pub files: Option<PathBuf>,
    /// A checker that gives fewer points than this has not accepted the output.
    pub full_marks: Option<f64>,
}

/// A program to grade, and the verdicts that it should get.
#[derive(Clone, Debug)]
pub struct Solution {
    /// Its name in reports.
    pub name: String,
    /// The program, or why there is none.
    pub build: Build,
    /// The verdicts that it should get.
    pub rules: Vec<Rule>,
    /// If set, a solution that meets its rules is reported as not checked, with this reason.
    pub unchecked: Option<String>,
}

/// When the rest of a solution's tests are skipped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EarlyExit {
    /// Every test is run.
    Never,
    /// The rest of a group is skipped after three time-outs in it.
    AfterThreeTimeouts,
    /// The rest is skipped once a rule is broken. After a required time-out, later tests get a shorter limit.
    WhenRuleBroken,
    /// The rest is skipped once a rule is broken or the required verdict is given, as on a judge.
    WhenSettled,
}

impl Case {
    /// A case with no arguments and no other files.
    pub fn new(judge: impl Into<Arc<Judge>>, input: Data, answer: Option<Data>) -> Self {
        Self { judge: judge.into(), input, answer, args: Vec::new(), files: None, full_marks: None }
    }

    fn mark(&self, name: &str, program: &Program, is_hurried: bool) -> Result<TestResult> {
        let mut program = program.with(&self.args);
        if let Some(files) = &self.files {
            program = program.with_files(files);
        }
        let limits = self.judge.limits;
        let mut outcome = if is_hurried {
            let time = (limits.time / 10).max(Duration::from_millis(100)).min(limits.time);
            let judge = self.judge.with_limits(Limits { time, idle: time, ..limits });
            judge.test_once(&program, &self.input, self.answer.as_ref())?
        } else {
            self.judge.test(&program, &self.input, self.answer.as_ref())?
        };
        self.hold_to_full_marks(&mut outcome);
        let has_checker = matches!(self.judge.compare, Compare::Checker(_) | Compare::All(_));
        let shows_input = has_checker
            && self.judge.interactor.is_none()
            && outcome.verdict() == Verdict::WrongAnswer;
        if shows_input {
            // A checker's message is seldom enough, and there is no diff.
            let files = [Some(&self.input), Some(&outcome.run.stdout), self.answer.as_ref()];
            for (title, data) in ["input:", "output:", "answer:"].into_iter().zip(files) {
                let text = data.map(|data| show::ends(data, 5)).transpose()?.unwrap_or_default();
                let text = if text.is_empty() { "(nothing)" } else { &text };
                outcome.fault = outcome.fault.map(|fault| fault.with(title, text));
            }
        }
        Ok(TestResult {
            is_narrow_timeout: outcome.run.end == End::TimeLimit
                && outcome.run.usage.time < overrun(limits.time),
            shows_input,
            ..TestResult::judged(name, outcome)
        })
    }

    fn hold_to_full_marks(&self, outcome: &mut Outcome) {
        let (Some(Score::Points(points)), Some(full)) = (outcome.score, self.full_marks) else {
            return;
        };
        outcome.score = Some(Score::Share(points / full));
        if outcome.fault.is_none() && points < full - 1e-9 {
            let message = show::excerpt(&outcome.message, 12);
            let detail = format!("the checker gives {points} of {full} points\n{message}");
            outcome.fault = Some(Fault { verdict: Verdict::WrongAnswer, detail });
        }
    }
}

/// Applies `change` to the judge of each of `tests`. Adjacent tests that shared a judge still do.
pub fn change_judges(tests: &mut [Test], change: impl Fn(&mut Judge)) {
    let mut last: Option<[Arc<Judge>; 2]> = None;
    for case in tests.iter_mut().flat_map(|test| &mut test.case) {
        last.take_if(|[old, _]| !Arc::ptr_eq(old, &case.judge));
        let [_, new] = last.get_or_insert_with(|| {
            let mut new = Judge::clone(&case.judge);
            change(&mut new);
            [case.judge.clone(), new.into()]
        });
        case.judge = new.clone();
    }
}

impl Test {
    /// A test in the group that the folders in its `name` give.
    pub fn new(name: &str, case: Result<Case>) -> Self {
        Self {
            name: name.to_owned(),
            group: result::group_of(name).to_owned(),
            weight: Weight::Shared,
            case: case.map_err(|error| format!("{error:#}")),
        }
    }

    fn mark(&self, program: &Program, is_hurried: bool) -> TestResult {
        let result = match &self.case {
            Ok(case) => case
                .mark(&self.name, program, is_hurried)
                .unwrap_or_else(|error| TestResult::refused(&self.name, error)),
            Err(flaw) => TestResult::refused(&self.name, flaw),
        };
        let detail = result.detail.as_deref().map(location::unaliased);
        TestResult { group: self.group.clone(), detail, ..result }
    }
}
