use std::{fs::File, time::Duration};

use anyhow::Result;

use crate::{
    problem::Problem,
    process::{self, Limits, Program},
    verdict::Fault,
};

/// A solver under test, and one whose answers are trusted.
pub(super) struct Duel<'a> {
    problem: &'a Problem,
    tested: Program,
    trusted: Program,
    /// The longest that the tested solver has taken to be right.
    pub(super) slowest: Duration,
}

pub(super) enum Trial {
    Agreed,
    Failed(Finding),
    /// The trusted solver failed, so nothing is known.
    NoAnswer(Fault),
}

#[derive(Clone)]
pub(super) struct Finding {
    pub(super) input: String,
    pub(super) output: Vec<u8>,
    pub(super) answer: Vec<u8>,
    pub(super) fault: Fault,
}

impl<'a> Duel<'a> {
    pub(super) fn new(problem: &'a Problem, tested: Program, trusted: Program) -> Self {
        Self { problem, tested, trusted, slowest: Duration::ZERO }
    }

    /// Runs both on `input`. The tested solver gets at most `hurry`, if that is given.
    pub(super) fn fight(&mut self, input: &File, hurry: Option<Duration>) -> Result<Trial> {
        // The hunt is for wrong answers and hangs, so a slow language gets more than a judge gives.
        let (judge, megabytes) = (self.problem.limits(), input.metadata()?.len() as f64 / 1e6);
        let time = judge.time + Duration::from_secs_f64(4.0 + 10.0 * megabytes);
        let limits = |time: Duration| Limits { time, wall: 2 * time, ..judge };

        let trusted_limits = Limits { memory: u64::MAX, ..Limits::of_time(time) };
        let trusted = self.trusted.run(input, trusted_limits)?;
        if let Some(fault) = Fault::of_end(&trusted, trusted_limits, 0)? {
            return Ok(Trial::NoAnswer(fault));
        }
        let (answer, limits) = (trusted.stdout_bytes()?, limits(hurry.unwrap_or(time).min(time)));
        let tested = self.tested.run(input, limits)?;
        let Some(fault) = Fault::of_answer(self.problem, input, &tested, limits, &answer)? else {
            self.slowest = self.slowest.max(tested.wall);
            return Ok(Trial::Agreed);
        };
        let input = String::from_utf8_lossy(&process::contents(input)?).into_owned();
        Ok(Trial::Failed(Finding { input, output: tested.stdout_bytes()?, answer, fault }))
    }
}
