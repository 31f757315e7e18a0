//! Many solutions on many tests.

#[cfg(feature = "report")]
mod flags;
pub mod junit;
mod line;
mod report;
mod rule;
mod schedule;

use std::{path::PathBuf, time::Duration};

use anyhow::Result;

#[cfg(feature = "report")]
pub use self::flags::Flags;
pub use self::{
    line::Line,
    report::{Grade, GroupPoints, Layout, Report, Standing},
    rule::{Class, Rule},
    schedule::grade,
};
use crate::{
    Build, Compare, Data, End, Fault, Judge, Limits, Outcome, Program, Score, Verdict,
    judge::overrun, location, show,
};

#[derive(Clone, Debug)]
pub struct Test {
    pub name: String,
    /// Its column in a table: by default, the folders in its name.
    pub group: String,
    pub weight: Weight,
    /// What to run, or why it cannot be used.
    pub case: Result<Case, String>,
}

/// What hangs on a test.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weight {
    /// Nothing: its verdict is only shown.
    None,
    /// Nothing more, once another test in its group has failed.
    Shared,
    /// Points of its own.
    Own,
}

#[derive(Clone, Debug)]
pub struct Case {
    pub judge: Judge,
    pub input: Data,
    pub answer: Option<Data>,
    /// What the solution is given on its command line.
    pub args: Vec<String>,
    /// A folder of files that the solution finds in its working folder.
    pub files: Option<PathBuf>,
    /// A checker that gives fewer points than this has not accepted the output.
    pub full_marks: Option<f64>,
}

#[derive(Clone, Debug)]
pub struct Solution {
    pub name: String,
    pub build: Build,
    pub rules: Vec<Rule>,
    /// Why meeting its rules is not enough to pass, if that is so.
    pub unchecked: Option<String>,
}

/// Which tests a solution is spared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// None.
    Everything,
    /// The rest of a group in which it has timed out three times.
    UntilHopeless,
    /// Those after a rule is broken. After a time-out that was required, slow ones are cut short.
    UntilBroken,
    /// Those after a rule is broken, or the verdict that was required is given, as on a judge.
    UntilSettled,
}

impl Case {
    pub fn new(judge: Judge, input: Data, answer: Option<Data>) -> Self {
        Self { judge, input, answer, args: Vec::new(), files: None, full_marks: None }
    }

    fn mark(&self, name: &str, program: &Program, is_hurried: bool) -> Result<Line> {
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
            // A checker's words are seldom enough, and there is no diff.
            let files = [Some(&self.input), Some(&outcome.run.stdout), self.answer.as_ref()];
            for (title, data) in ["input:", "output:", "answer:"].into_iter().zip(files) {
                let text = data.map(|data| show::ends(data, 5)).transpose()?.unwrap_or_default();
                let text = if text.is_empty() { "(nothing)" } else { &text };
                outcome.fault = outcome.fault.map(|fault| fault.with(title, text));
            }
        }
        Ok(Line {
            is_narrow: outcome.run.end == End::TimeLimit
                && outcome.run.usage.time < overrun(limits.time),
            shows_input,
            message: outcome.message,
            score: outcome.score,
            ..Line::of(name, &outcome.run, outcome.fault)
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

impl Test {
    pub fn new(name: &str, case: Result<Case>) -> Self {
        Self {
            name: name.to_owned(),
            group: line::group_of(name).to_owned(),
            weight: Weight::Shared,
            case: case.map_err(|error| format!("{error:#}")),
        }
    }

    fn mark(&self, program: &Program, is_hurried: bool) -> Line {
        let line = match &self.case {
            Ok(case) => case
                .mark(&self.name, program, is_hurried)
                .unwrap_or_else(|error| Line::refused(&self.name, error)),
            Err(flaw) => Line::refused(&self.name, flaw),
        };
        let detail = line.detail.as_deref().map(location::unaliased);
        Line { group: self.group.clone(), detail, ..line }
    }
}
