//! Many solutions on many tests.

#[cfg(feature = "report")]
mod flags;
mod line;
mod report;
mod rule;
mod schedule;

use std::time::Duration;

use anyhow::Result;

#[cfg(feature = "report")]
pub use self::flags::Flags;
pub use self::{
    line::Line,
    report::{Grade, Layout, Report, Standing},
    rule::{Class, Rule},
    schedule::grade,
};
use crate::{Build, Data, End, Judge, Limits, Program, disk};

#[derive(Clone, Debug)]
pub struct Test {
    /// Its path without an extension. The folders in that are its group.
    pub name: String,
    /// What to run, or why it cannot be used.
    pub case: Result<Case, String>,
}

#[derive(Clone, Debug)]
pub struct Case {
    pub judge: Judge,
    pub input: Data,
    pub answer: Option<Data>,
    /// What the solution is given on its command line.
    pub args: Vec<String>,
    /// A folder of files that the solution finds in its working folder.
    pub files: Option<std::path::PathBuf>,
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
        Self { judge, input, answer, args: Vec::new(), files: None }
    }

    fn mark(&self, name: &str, program: &Program, is_hurried: bool) -> Result<Line> {
        let mut program = program.with(&self.args);
        let folder;
        if let Some(files) = &self.files {
            folder = disk::Scratch::new()?;
            for from in program.folder().into_iter().chain([files.as_path()]) {
                disk::copy_into(from, folder.path())?;
            }
            program = program.inside(folder.path());
        }
        let limits = self.judge.limits;
        let outcome = if is_hurried {
            let time = (limits.time / 10).max(Duration::from_millis(100)).min(limits.time);
            let judge = self.judge.with_limits(Limits { time, idle: time, ..limits });
            judge.test_once(&program, &self.input, self.answer.as_ref())?
        } else {
            self.judge.test(&program, &self.input, self.answer.as_ref())?
        };
        Ok(Line {
            is_narrow: outcome.run.end == End::TimeLimit
                && outcome.run.usage.time < limits.time.mul_f64(crate::judge::OVERRUN),
            message: outcome.message,
            ..Line::of(name, &outcome.run, outcome.fault)
        })
    }
}

impl Test {
    pub fn new(name: &str, case: Result<Case>) -> Self {
        Self { name: name.to_owned(), case: case.map_err(|error| format!("{error:#}")) }
    }

    pub fn group(&self) -> &str {
        group_of(&self.name)
    }

    fn mark(&self, program: &Program, is_hurried: bool) -> Line {
        match &self.case {
            Ok(case) => case
                .mark(&self.name, program, is_hurried)
                .unwrap_or_else(|error| Line::refused(&self.name, error)),
            Err(flaw) => Line::refused(&self.name, flaw),
        }
    }
}

fn group_of(name: &str) -> &str {
    name.rsplit_once('/').map_or("", |(group, _)| group)
}
