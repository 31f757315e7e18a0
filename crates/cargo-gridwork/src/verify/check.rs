//! One problem's fixtures, put to its own binary or to someone else's program.

use std::path::Path;

use anyhow::{Result, bail};
use gridwork_judge::{Data, End, Fault, Program, Run, Verdict, grade::Line, parallel};

use super::{
    cause,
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
    /// Whether the binary has overflow checks and debug assertions.
    pub(super) is_checked: bool,
}

impl Check<'_> {
    pub(super) fn ours(&self, fixtures: &[Fixture]) -> Result<Vec<Line>> {
        let mut lines =
            parallel::map(fixtures, |fixture| or_refused(fixture, self.our_line(fixture)));
        self.find_causes(fixtures, &mut lines)?;
        Ok(lines)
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

    /// The problem under the user's flags, or else the fixture's.
    pub(super) fn subject_for(&self, fixture: &Fixture) -> Result<Subject<'_>> {
        let flags = &self.subject.binary.flags;
        Ok(self.subject.with(&if flags.is_empty() { fixture.args()? } else { flags.clone() }))
    }

    fn our_line(&self, fixture: &Fixture) -> Result<Line> {
        let flags = &self.subject.binary.flags;
        if !flags.is_empty() {
            if let Some(reason) = select::other_variant(fixture, flags, self.snapshots.is_none())? {
                return Ok(Line::skipped(fixture.name(), &reason));
            }
        }
        let subject = self.subject_for(fixture)?;
        let input = fixture.input(&subject)?;
        let answer = fixture.answer(&subject)?;
        let is_judged = answer.is_some() || subject.description.interactive;
        let (run, mut fault) = if is_judged {
            let outcome = subject.test(&input, answer.as_ref())?;
            (outcome.run, outcome.fault)
        } else {
            unjudged(&subject, fixture, &input)?
        };

        let mut blessed = false;
        let mut has_snapshot = false;
        if let Some(folder) = self.snapshots {
            let snapshot = Snapshot::new(folder, fixture);
            snapshot.withdraw()?;
            has_snapshot = self.bless || snapshot.exists();
            if fault.is_none() && (has_snapshot || !is_judged) {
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
                    if self.can_review() {
                        snapshot.propose(&actual)?;
                    }
                    fault = Some(match recorded? {
                        Some(recorded) => self.mismatch(&recorded, &actual),
                        None => unanswered(fixture, &run, &format!(", or {}", self.acceptance()))?,
                    });
                }
            }
        } else if !is_judged && fault.is_none() {
            fault = Some(unanswered(fixture, &run, "")?);
        }

        let mut line = Line::of(fixture.name(), &run, fault);
        line.is_recorded = blessed;
        // A warning that a snapshot records is expected.
        if !has_snapshot {
            line.warnings = cause::warnings(&run)?;
        }
        line.command =
            Check { subject: &subject, ..*self }.command(&subject.binary.program, &input);
        Ok(line)
    }

    fn mismatch(&self, recorded: &str, actual: &str) -> Fault {
        let diff = show::diff(recorded, actual);
        let detail = format!("{diff}\nif the change is right, {}", self.acceptance());
        Fault { verdict: Verdict::SnapshotChanged, detail }
    }

    fn acceptance(&self) -> String {
        let bless = format!("accept the output with `{} verify --bless`", self.workspace.host);
        if self.can_review() { bless + " or `cargo insta review`" } else { bless }
    }

    /// cargo-insta looks only inside crates.
    fn can_review(&self) -> bool {
        self.workspace.snapshots().starts_with(self.workspace.root().join("xtask"))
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

/// Refuses a run that nothing can judge, and shows what it printed.
fn unanswered(fixture: &Fixture, run: &Run, alternative: &str) -> Result<Fault> {
    let cause = if fixture.is_generated() { ", as there is no reference" } else { "" };
    let mut detail =
        format!("nothing to compare with{cause}: add {}.ans{alternative}", fixture.name());
    detail += &match show::ends(&run.stdout, 10)? {
        output if output.is_empty() => "\nit printed nothing".to_owned(),
        output => format!("\nit printed:\n{output}"),
    };
    if run.stderr.size() > 0 {
        detail += &format!("\nstandard error:\n{}", show::standard_error(&run.stderr, 5)?);
    }
    Ok(Fault { verdict: Verdict::Refused, detail })
}
