//! What a judge would say about a run.

use std::{fmt, fs::File};

use anyhow::Result;
use serde::Serialize;

use crate::{
    problem::Problem,
    process::{End, Limits, Run},
    show,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Verdict {
    Accepted,
    WrongAnswer,
    SnapshotChanged,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    Crash,
    /// The check could not be made, which is never a pass.
    Refused,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Accepted => "accepted",
            Self::WrongAnswer => "wrong answer",
            Self::SnapshotChanged => "snapshot changed",
            Self::TimeLimit => "time limit",
            Self::MemoryLimit => "memory limit",
            Self::OutputLimit => "output limit",
            Self::Crash => "crash",
            Self::Refused => "refused",
        })
    }
}

/// A verdict other than accepted, and what led to it.
#[derive(Clone)]
pub(crate) struct Fault {
    pub(crate) verdict: Verdict,
    pub(crate) detail: String,
}

impl Fault {
    /// What is wrong with how `run` ended, if it was not with an exit status up to `worst`.
    pub(crate) fn of_end(run: &Run, limits: Limits, worst: i32) -> Result<Option<Self>> {
        let (verdict, detail) = match run.end {
            End::Exit(status) if (0..=worst).contains(&status) => return Ok(None),
            End::Exit(_) | End::Signal(_) => (
                Verdict::Crash,
                format!("ended with {}\n{}", run.end, show::excerpt(&run.stderr_text()?, 8)),
            ),
            End::TimeLimit if run.wall > limits.wall => {
                (Verdict::TimeLimit, format!("still not done after {:.1?}", limits.wall))
            }
            End::TimeLimit => {
                (Verdict::TimeLimit, format!("used over {:.1?} of processor time", limits.time))
            }
            End::MemoryLimit => {
                (Verdict::MemoryLimit, format!("used over {} MB", limits.memory >> 20))
            }
            End::OutputLimit => {
                (Verdict::OutputLimit, format!("wrote over {} MB", limits.output >> 20))
            }
        };
        Ok(Some(Self { verdict, detail }))
    }

    /// What is wrong with `run`, which should have succeeded and printed `answer`.
    pub(crate) fn of_answer(
        problem: &Problem,
        input: &File,
        run: &Run,
        limits: Limits,
        answer: &[u8],
    ) -> Result<Option<Self>> {
        if let Some(fault) = Self::of_end(run, limits, 0)? {
            return Ok(Some(fault));
        }
        let detail = problem.compare.fault(&problem.folder, input, &run.stdout_bytes()?, answer)?;
        Ok(detail.map(|detail| Self { verdict: Verdict::WrongAnswer, detail }))
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n{}", self.verdict, show::indented(&self.detail))
    }
}
