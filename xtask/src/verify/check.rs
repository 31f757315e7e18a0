use std::path::PathBuf;

use anyhow::{Result, bail};

use super::{report::Outcome, snapshot::Snapshot};
use crate::{
    fixture::Fixture,
    problem::Problem,
    process::{self, Program},
    show,
    verdict::{Fault, Verdict},
};

/// How one problem's fixtures are judged.
pub(super) struct Check<'a> {
    pub(super) problem: &'a Problem,
    pub(super) program: &'a Program,
    /// The problem's snapshot folder, or `None` to use answer files alone.
    pub(super) snapshots: Option<PathBuf>,
    pub(super) bless: bool,
}

impl Check<'_> {
    pub(super) fn run(&self, fixture: &Fixture) -> Outcome {
        self.judge(fixture).unwrap_or_else(|error| Outcome::refused(&fixture.name, &error))
    }

    fn judge(&self, fixture: &Fixture) -> Result<Outcome> {
        let (input, answer, limits) = (fixture.open()?, fixture.answer()?, self.problem.limits());
        let snapshot = self.snapshots.as_ref().map(|folder| Snapshot::new(folder, &fixture.name));
        if answer.is_none() && snapshot.is_none() {
            bail!("nothing to compare with: add {}.ans", fixture.name);
        }
        let program = self.program.with(fixture.args()?);
        let run = program.run(&input, limits)?;
        let mut fault = match &answer {
            Some(answer) => Fault::of_answer(self.problem, &input, &run, limits, answer)?,
            // A snapshot may record a refusal of bad input or bad usage, but never a crash.
            None => Fault::of_end(&run, limits, 2)?,
        };
        let mut blessed = false;
        if let Some(snapshot) = snapshot {
            snapshot.withdraw()?;
            let matters = self.bless || fixture.snapshot.is_some() || answer.is_none();
            if fault.is_none() && matters {
                let actual = Snapshot::text_of(&run)?;
                match snapshot.read() {
                    Ok(Some(recorded)) if recorded == actual => {}
                    _ if self.bless => blessed = snapshot.record(&actual).map(|()| true)?,
                    recorded => {
                        snapshot.propose(&actual)?;
                        fault = Some(mismatch(recorded?, &actual, &fixture.name));
                    }
                }
            }
        }
        let path = fixture.input.as_deref().map(show::path).unwrap_or_default();
        Ok(Outcome {
            name: fixture.name.clone(),
            verdict: fault.as_ref().map_or(Verdict::Accepted, |fault| fault.verdict),
            detail: fault.map(|fault| fault.detail),
            command: Some(format!("{program} < {}", process::quote(&path))),
            time_ms: run.usage.time.as_secs_f64() * 1e3,
            blessed,
        })
    }
}

fn mismatch(recorded: Option<String>, actual: &str, name: &str) -> Fault {
    let accept = "accept the output with `cargo xtask verify --bless` or `cargo insta review`";
    match recorded {
        Some(recorded) => Fault {
            verdict: Verdict::SnapshotChanged,
            detail: format!("{}\nif the change is right, {accept}", show::diff(&recorded, actual)),
        },
        None => Fault {
            verdict: Verdict::Refused,
            detail: format!("nothing to compare with: add {name}.ans, or {accept}"),
        },
    }
}
