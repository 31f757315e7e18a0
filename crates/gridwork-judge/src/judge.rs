//! From a program and a test to a verdict.

use std::sync::{PoisonError, RwLock};

use anyhow::{Context, Result};

use crate::{Checker, Compare, Data, End, Fault, Limits, Program, Run, Verdict, interact, text};

/// A run is near the time limit if it ends between these shares of it.
const NEAR: f64 = 0.9;
pub(crate) const OVERRUN: f64 = 1.5;

/// Tests share the machine, but one that is repeated has it alone.
static MACHINE: RwLock<()> = RwLock::new(());

/// The rules of one problem.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Judge {
    /// What a solution may use.
    pub limits: Limits,
    /// What makes an output right. After an interactor, only a checker has a say, on what the
    /// interactor wrote to its output file.
    pub compare: Compare,
    /// The program that a solution talks with, which is given the input in its place.
    pub interactor: Option<Checker>,
}

/// A run, and what the judge made of it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// The solution's run.
    pub run: Run,
    /// What is wrong with it, if anything.
    pub fault: Option<Fault>,
    /// What a checker or an interactor had to say.
    pub message: String,
}

impl Outcome {
    /// The fault's verdict, or accepted.
    pub fn verdict(&self) -> Verdict {
        self.fault.as_ref().map_or(Verdict::Accepted, |fault| fault.verdict)
    }
}

impl Judge {
    /// A judge with no interactor.
    pub fn new(limits: Limits, compare: Compare) -> Self {
        Self { limits, compare, interactor: None }
    }

    /// The same judge with other limits.
    pub fn with_limits(&self, limits: Limits) -> Self {
        Self { limits, ..self.clone() }
    }

    /// Judges `program` on one test. Any number of threads may do so at once: a run that ends near
    /// the time limit is repeated while they wait, and the quicker of the two counts.
    ///
    /// # Errors
    /// As for [`Self::test_once`].
    pub fn test(&self, program: &Program, input: &Data, answer: Option<&Data>) -> Result<Outcome> {
        let time = self.limits.time;
        let mut lenient = self.clone();
        lenient.limits.time = time.mul_f64(OVERRUN);

        let shared = MACHINE.read().unwrap_or_else(PoisonError::into_inner);
        let mut outcome = lenient.test_once(program, input, answer)?;
        drop(shared);
        if outcome.run.usage.time > time.mul_f64(NEAR) && matches!(outcome.run.end, End::Exit(0)) {
            let _alone = MACHINE.write().unwrap_or_else(PoisonError::into_inner);
            let again = lenient.test_once(program, input, answer)?;
            if again.run.usage.time < outcome.run.usage.time {
                outcome = again;
            }
        }

        outcome.run.limits = self.limits;
        if outcome.run.usage.time > time {
            outcome.run.end = End::TimeLimit;
            outcome.fault = Fault::of_end(&outcome.run)?;
        }
        Ok(outcome)
    }

    /// Judges a single run. Only an interactor can do without an `answer`.
    ///
    /// # Errors
    /// If no verdict can be given: a program cannot be started, a file cannot be read, or the
    /// checker or interactor itself fails.
    pub fn test_once(
        &self,
        program: &Program,
        input: &Data,
        answer: Option<&Data>,
    ) -> Result<Outcome> {
        let Some(interactor) = &self.interactor else {
            let answer = answer.context("there is no answer to compare with")?;
            return self.assess(program.run(input, self.limits)?, input, answer);
        };
        let report = Data::of("")?;
        let answer = answer.map_or_else(|| Data::of(""), text::decoded)?;
        let mut outcome =
            interact::interact(program, self.limits, interactor, [input, &report, &answer])?;
        if let (None, Compare::Checker(checker)) = (&outcome.fault, &self.compare) {
            if let Some(objection) = checker.check(input, &report, &answer)?.objection {
                outcome.fault = Some(Fault::wrong_answer(objection, &outcome.run)?);
            }
        }
        Ok(outcome)
    }

    /// Judges a `run` that has been made already, on `input`.
    ///
    /// # Errors
    /// If a file cannot be read, or the checker itself fails.
    pub fn assess(&self, run: Run, input: &Data, answer: &Data) -> Result<Outcome> {
        if let Some(fault) = Fault::of_end(&run)? {
            return Ok(Outcome { run, fault: Some(fault), message: String::new() });
        }
        let ruling = self.compare.rule(input, &run.stdout, answer)?;
        let fault =
            ruling.objection.map(|objection| Fault::wrong_answer(objection, &run)).transpose()?;
        Ok(Outcome { run, fault, message: ruling.message })
    }
}
