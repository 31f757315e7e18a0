//! From a program and a test to a verdict.

use std::time::Duration;

use anyhow::{Context, Result};

use crate::{
    Checker, Compare, Data, End, Fault, Limits, Outcome, Program, Run,
    checker::Ruling,
    interact,
    process::{Workplace, contention},
    text,
};

/// A run is repeated if it takes more than this share of the time limit, but ends before the [`overrun`].
const NEAR: f64 = 0.9;

/// The time at which a run is really stopped.
pub(crate) fn overrun(limit: Duration) -> Duration {
    limit.saturating_add(limit / 2)
}

/// The rules of one problem.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Judge {
    /// What a solution may use.
    pub limits: Limits,
    /// What makes an output right. After an interactor, only a checker is used, on what the
    /// interactor wrote to its output file.
    pub compare: Compare,
    /// The program that a solution interacts with. It reads the input, and the solution does not.
    pub interactor: Option<Checker>,
    /// The file in its working folder where a solution finds the input. Standard input is then
    /// empty. Neither file is used with an interactor.
    pub input_file: Option<String>,
    /// The file in its working folder that is judged in place of standard output.
    pub output_file: Option<String>,
}

impl Judge {
    /// A judge with no interactor.
    pub fn new(limits: Limits, compare: Compare) -> Self {
        Self { limits, compare, interactor: None, input_file: None, output_file: None }
    }

    /// The same judge with other limits.
    pub fn with_limits(&self, limits: Limits) -> Self {
        Self { limits, ..self.clone() }
    }

    /// Judges `program` on one test. Any number of threads may call this at once.
    ///
    /// A run that ends near the time limit is repeated while the other threads wait, and the faster
    /// run counts. A failed run is also repeated if another may have filled the disk or written the
    /// same file.
    ///
    /// # Errors
    /// As for [`Self::test_once`].
    pub fn test(&self, program: &Program, input: &Data, answer: Option<&Data>) -> Result<Outcome> {
        let time = self.limits.time;
        let mut lenient = self.clone();
        lenient.limits.time = overrun(time);

        let test = || lenient.test_once(program, input, answer);
        let mut outcome = contention::beside_others(test, |outcome| {
            outcome.fault.is_some() && matches!(outcome.run.end, End::Exit(_) | End::Signal(_))
        })?;
        if outcome.run.usage.time.div_duration_f64(time) > NEAR && outcome.run.end == End::Exit(0) {
            let again = contention::alone(test)?;
            if again.run.usage.time < outcome.run.usage.time {
                outcome = again;
            }
        }

        outcome.run.limits = self.limits;
        // A run that was stopped by the clock keeps that cause, since its processor time is incomplete.
        if outcome.run.usage.time > time && outcome.run.end != End::Waiting {
            outcome.run.end = End::TimeLimit;
            outcome.fault = Fault::of_end(&outcome.run)?;
            outcome.score = None;
            outcome.near_miss = None;
        }
        Ok(outcome)
    }

    /// Judges a single run. Only an interactor can do without an `answer`.
    ///
    /// # Errors
    /// If no verdict can be given: a program cannot be started, a file cannot be read, the disk is
    /// full, or the checker or interactor itself fails.
    pub fn test_once(
        &self,
        program: &Program,
        input: &Data,
        answer: Option<&Data>,
    ) -> Result<Outcome> {
        self.for_solution(program).run_and_assess(program, input, answer)
    }

    /// The same judge, whose checkers get the files of `solution` if they ask for them.
    fn for_solution(&self, solution: &Program) -> Self {
        let mut judge = self.clone();
        let checkers = judge.compare.checkers().into_iter().chain(&mut judge.interactor);
        for checker in checkers.filter(|checker| checker.gets_solution_files) {
            if let Some(built) = &solution.built {
                checker.program = checker.program.over_files(&built.source);
            }
        }
        judge
    }

    fn run_and_assess(
        &self,
        program: &Program,
        input: &Data,
        answer: Option<&Data>,
    ) -> Result<Outcome> {
        let Some(interactor) = &self.interactor else {
            let answer = answer.context("there is no answer to compare with")?;
            return self.assess(self.run(program, input)?, input, answer);
        };
        let report = Data::of("")?;
        let has_answer = answer.is_some();
        let answer = answer.map_or_else(|| Data::of(""), text::decoded)?;
        let outcome =
            interact::interact(program, self.limits, interactor, [input, &report, &answer])?;
        let (None, Compare::Checker(checker)) = (&outcome.fault, &self.compare) else {
            return Ok(outcome);
        };
        let mut checker = checker.clone();
        checker.answer_is_output &= has_answer;
        let ruling = checker.check(input, &report, &answer)?;
        let score = ruling.score.or(outcome.score);
        Outcome::ruled(outcome.run, Ruling { score, message: outcome.message, ..ruling })
    }

    /// Runs `program` with this judge's limits and named files, and gives no verdict.
    ///
    /// # Errors
    /// If it cannot be started, or a file's name has a folder in it.
    pub fn run(&self, program: &Program, input: &Data) -> Result<Run> {
        let named_input = self.input_file.as_deref().map(|name| (name, input));
        let place = Workplace::with_files(program, named_input, self.output_file.as_deref())?;
        let stdin = if named_input.is_some() { &Data::of("")? } else { input };
        let mut run = place.run(stdin, self.limits)?;

        let is_silent = run.stdout.size() == 0;
        match &self.output_file {
            Some(name) => match place.take_output()? {
                Some(file) => run.stdout = file,
                None => {
                    let other = if is_silent {
                        place.new_file(&run)
                    } else {
                        Some("standard output".into())
                    };
                    let other = other.map(|other| format!(", but to {other}")).unwrap_or_default();
                    run.hint = Some(format!("it did not write to {name}{other}"));
                    run.stdout = Data::of("")?;
                }
            },
            None if is_silent => {
                run.hint = place.new_file(&run).map(|name| {
                    format!(
                        "it printed nothing, but wrote {name}; if the problem names its files, \
                         give `gridwork` --input-file and --output-file"
                    )
                });
            }
            None => {}
        }
        Ok(run)
    }

    /// Judges a `run` that has been made already, on `input`.
    ///
    /// # Errors
    /// If a file cannot be read, or the checker itself fails.
    pub fn assess(&self, run: Run, input: &Data, answer: &Data) -> Result<Outcome> {
        let mut outcome = match Fault::of_end(&run)? {
            Some(fault) => Outcome::failed(run, fault)?,
            None => {
                let ruling = self.compare.rule(input, &run.stdout, answer)?;
                Outcome::ruled(run, ruling)?
            }
        };
        if outcome.fault.is_some() {
            outcome.near_miss = self.compare.near_miss(&outcome.run, input, answer)?;
        }
        if let (Some(fault), Some(hint)) = (&mut outcome.fault, &outcome.run.hint) {
            fault.detail = format!("{}\nhint: {hint}", fault.detail.trim_end());
        }
        Ok(outcome)
    }
}
