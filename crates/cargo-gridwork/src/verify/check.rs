//! One problem's fixtures, put to its own binary or to someone else's program.

use std::path::Path;

use anyhow::{Result, bail};
use gridwork_judge::{Data, End, Fault, Program, Run, Verdict, grade::Line, parallel};

use super::{
    select::{self, Choice},
    snapshot::{self, Snapshot},
};
use crate::{fixture::Fixture, show, subject::Subject, workspace::Workspace};

pub(super) struct Check<'a> {
    pub(super) workspace: &'a Workspace,
    pub(super) subject: &'a Subject<'a>,
    /// The problem's snapshot folder, or `None` for fixtures from outside the workspace.
    pub(super) snapshots: Option<&'a Path>,
    pub(super) bless: bool,
}

impl Check<'_> {
    pub(super) fn ours(&self, fixtures: &[Fixture]) -> Vec<Line> {
        parallel::map(fixtures, |fixture| or_refused(fixture, self.our_line(fixture)))
    }

    /// Gives `solver` only what a judge could send.
    pub(super) fn theirs(&self, fixtures: &[Fixture], solver: &Program) -> Result<Vec<Line>> {
        let judge = self.subject.judge()?;
        let choices = select::choose(self.subject, fixtures, self.snapshots.is_none());
        let chosen: Vec<_> = fixtures.iter().zip(choices).collect();
        let line = |fixture: &Fixture, choice: &Result<Choice>| match choice {
            Ok(Choice::Send(sent)) => {
                let outcome = judge.test(solver, &sent.input, sent.answer.as_ref())?;
                let mut line = Line::of(fixture.name(), &outcome.run, outcome.fault);
                line.command = self.command(solver, &fixture.input(self.subject)?);
                if let (true, Some(detail)) = (sent.is_tidied, &mut line.detail) {
                    *detail += "\nthe input's line ends and encoding were tidied first";
                }
                Ok(Some(line))
            }
            Ok(Choice::LeaveOut(reason)) => Ok(Some(Line::skipped(fixture.name(), reason))),
            Ok(Choice::Twin(_)) => Ok(None),
            Err(error) => bail!("{error:#}"),
        };
        let mut lines = parallel::map(&chosen, |(fixture, choice)| {
            line(fixture, choice).transpose().map(|line| or_refused(fixture, line))
        });
        for (index, (fixture, choice)) in chosen.iter().enumerate() {
            if let Ok(Choice::Twin(twin)) = choice {
                let name = fixture.name().to_owned();
                lines[index] = lines[*twin].clone().map(|line| Line { name, ..line });
            }
        }
        Ok(lines.into_iter().flatten().collect())
    }

    fn our_line(&self, fixture: &Fixture) -> Result<Line> {
        let mut args = fixture.args()?;
        let flags = &self.subject.binary.flags;
        if !flags.is_empty() {
            if let Some(reason) = select::other_variant(fixture, flags, self.snapshots.is_none())? {
                return Ok(Line::skipped(fixture.name(), &reason));
            }
            args.clone_from(flags);
        }
        let subject = self.subject.with(&args);
        let input = fixture.input(&subject)?;
        let answer = fixture.answer(&subject)?;
        let is_judged = answer.is_some() || subject.description.interactive;
        if !is_judged && self.snapshots.is_none() {
            bail!("{}", nothing_to_compare(fixture));
        }

        let (run, mut fault) = if is_judged {
            let outcome = subject.test(&input, answer.as_ref())?;
            (outcome.run, outcome.fault)
        } else {
            unjudged(&subject, fixture, &input)?
        };
        let mut blessed = false;
        if let Some(folder) = self.snapshots {
            let snapshot = Snapshot::new(folder, fixture);
            snapshot.withdraw()?;
            if fault.is_none() && (self.bless || snapshot.exists() || !is_judged) {
                let actual = snapshot.text_of(&run)?;
                let recorded = snapshot.read();
                let known = recorded.as_ref().ok().and_then(Option::as_deref);
                let is_other_answer = is_judged
                    && subject.has_many_answers()
                    && known.is_some_and(|known| snapshot::agree_but_for_output(known, &actual));
                if known != Some(&actual) && self.bless {
                    snapshot.record(&actual)?;
                    blessed = true;
                } else if known != Some(&actual) && !is_other_answer {
                    snapshot.propose(&actual)?;
                    fault = Some(mismatch(self.workspace, recorded?, &actual, fixture));
                }
            }
        }
        let mut line = Line::of(fixture.name(), &run, fault);
        line.is_recorded = blessed;
        line.command =
            Check { subject: &subject, ..*self }.command(&subject.binary.program, &input);
        Ok(line)
    }

    /// The command that repeats a run, where a shell can.
    fn command(&self, program: &Program, input: &Data) -> Option<String> {
        let input = show::quote(&show::path(input.path()));
        (!self.subject.description.interactive).then(|| format!("{program} < {input}"))
    }
}

fn or_refused(fixture: &Fixture, line: Result<Line>) -> Line {
    line.unwrap_or_else(|error| Line::refused(fixture.name(), error))
}

/// Runs a fixture that has no answer. A snapshot may record a refusal of bad input or bad usage, but
/// never a crash, nor a refusal of what the generator made.
fn unjudged(
    subject: &Subject<'_>,
    fixture: &Fixture,
    input: &Data,
) -> Result<(Run, Option<Fault>)> {
    let run = subject.binary.program.run(input, subject.problem.limits())?;
    let is_refusal = matches!(run.end, End::Exit(1 | 2)) && !fixture.is_generated();
    let fault = if is_refusal { None } else { Fault::of_end(&run)? };
    Ok((run, fault))
}

fn nothing_to_compare(fixture: &Fixture) -> String {
    let cause = if fixture.is_generated() { ", as there is no reference" } else { "" };
    format!("nothing to compare with{cause}: add {}.ans", fixture.name())
}

fn mismatch(
    workspace: &Workspace,
    recorded: Option<String>,
    actual: &str,
    fixture: &Fixture,
) -> Fault {
    let mut accept = format!("accept the output with `{} verify --bless`", workspace.host);
    // cargo-insta looks only inside crates.
    if workspace.snapshots().starts_with(workspace.root().join("xtask")) {
        accept += " or `cargo insta review`";
    }
    match recorded {
        Some(recorded) => Fault {
            verdict: Verdict::SnapshotChanged,
            detail: format!("{}\nif the change is right, {accept}", show::diff(&recorded, actual)),
        },
        None => Fault {
            verdict: Verdict::Refused,
            detail: format!("{}, or {accept}", nothing_to_compare(fixture)),
        },
    }
}
