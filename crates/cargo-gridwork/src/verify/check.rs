//! Runs one problem's fixtures on its own binary or on someone else's program.

use std::path::Path;

use anyhow::{Result, bail};
use gridwork_judge::{Data, End, Fault, Program, Run, Verdict, grade::TestResult, parallel};

use super::{
    groups, said,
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
    pub(super) fn ours(&self, fixtures: &[Fixture]) -> Result<Vec<TestResult>> {
        let mut results =
            parallel::map(fixtures, |fixture| or_refused(fixture, self.our_result(fixture)));
        self.find_causes(fixtures, &mut results)?;
        Ok(results)
    }

    /// Gives `solver` only what a judge could send.
    pub(super) fn theirs(&self, fixtures: &[Fixture], solver: &Program) -> Result<Vec<TestResult>> {
        let judge = self.subject.judge()?;
        let choices = select::choose(self.subject, fixtures, self.snapshots.is_none());
        let chosen: Vec<_> = fixtures.iter().zip(choices).collect();
        let result = |fixture: &Fixture, choice: &Result<Choice>| match choice {
            Ok(Choice::Send(sent)) => {
                let outcome = judge.test(solver, &sent.input, sent.answer.as_ref())?;
                let mut result = TestResult::judged(fixture.name(), outcome);
                result.command = command(self.subject, solver, &fixture.input(self.subject)?);
                if let (true, Some(detail)) = (sent.is_tidied, &mut result.detail) {
                    *detail += "\nthe input's line endings and encoding were normalised first";
                }
                Ok(result)
            }
            Ok(Choice::LeaveOut(reason)) => Ok(TestResult::skipped(fixture.name(), reason)),
            Err(error) => bail!("{error:#}"),
        };
        Ok(parallel::map(&chosen, |(fixture, choice)| or_refused(fixture, result(fixture, choice))))
    }

    /// The problem with the flags that the user gave, or else with the fixture's arguments.
    pub(super) fn subject_for(&self, fixture: &Fixture) -> Result<Subject<'_>> {
        let flags = &self.subject.binary.flags;
        Ok(self.subject.with(&if flags.is_empty() { fixture.args()? } else { flags.clone() }))
    }

    fn our_result(&self, fixture: &Fixture) -> Result<TestResult> {
        let binary = &self.subject.binary;
        if !binary.flags.is_empty()
            && let Some(reason) = select::other_variant(fixture, binary, self.snapshots.is_none())?
        {
            return Ok(TestResult::skipped(fixture.name(), &reason));
        }
        let subject = self.subject_for(fixture)?;
        let input = fixture.input(&subject)?;
        groups::validate(&subject, fixture, &input)?;
        let answer = fixture.answer(&subject)?;
        let is_judged = answer.is_some() || subject.description.interactive;
        let mut near_miss = None;
        let (run, mut fault) = if is_judged {
            let outcome = subject.test(&input, answer.as_ref())?;
            near_miss = outcome.near_miss;
            (outcome.run, outcome.fault)
        } else {
            unjudged(&subject, fixture, &input)?
        };

        let snapshot = self.snapshots.map(|folder| Snapshot::new(folder, fixture));
        snapshot.iter().try_for_each(Snapshot::withdraw)?;
        let has_snapshot =
            snapshot.as_ref().is_some_and(|snapshot| self.bless || snapshot.exists());
        let mut is_recorded = false;
        if fault.is_none() && (has_snapshot || !is_judged) {
            match &snapshot {
                Some(snapshot) if self.bless => is_recorded = snapshot.record(&run)?,
                Some(snapshot) => {
                    let may_differ = is_judged && subject.has_many_answers();
                    fault = self.against(snapshot, fixture, &run, may_differ)?;
                }
                None => fault = Some(unanswered(fixture, &run, "")?),
            }
        }

        Ok(TestResult {
            is_recorded,
            near_miss,
            // A warning that a snapshot records is expected.
            warnings: if has_snapshot { Vec::new() } else { said::warnings(&run)? },
            command: command(&subject, &subject.binary.program, &input),
            ..TestResult::of(fixture.name(), &run, fault)
        })
    }

    /// Compares `run` with its `snapshot`. If `may_differ`, standard output is not compared.
    fn against(
        &self,
        snapshot: &Snapshot,
        fixture: &Fixture,
        run: &Run,
        may_differ: bool,
    ) -> Result<Option<Fault>> {
        let actual = snapshot.text_of(run)?;
        let recorded = snapshot.read();
        if let Ok(Some(known)) = &recorded
            && (*known == actual || may_differ && snapshot::agree_but_for_output(known, &actual))
        {
            return Ok(None);
        }
        if self.can_review() {
            snapshot.propose(&actual)?;
        }
        let Some(recorded) = recorded? else {
            return unanswered(fixture, run, &format!(", or {}", self.acceptance())).map(Some);
        };
        let diff = show::diff(&recorded, &actual);
        let detail = format!("{diff}\nif the change is right, {}", self.acceptance());
        Ok(Some(Fault { verdict: Verdict::SnapshotChanged, detail }))
    }

    fn acceptance(&self) -> String {
        let bless = format!("accept the output with `{} verify --bless`", self.workspace.host);
        if self.can_review() { bless + " or `cargo insta review`" } else { bless }
    }

    /// cargo-insta looks only inside crates.
    fn can_review(&self) -> bool {
        self.workspace.snapshots().starts_with(self.workspace.root().join("xtask"))
    }
}

/// The shell command that repeats a run. An interactive run has none.
fn command(subject: &Subject<'_>, program: &Program, input: &Data) -> Option<String> {
    let input = show::quote(&show::path(input.path()));
    (!subject.description.interactive).then(|| format!("{program} < {input}"))
}

fn or_refused(fixture: &Fixture, result: Result<TestResult>) -> TestResult {
    result.unwrap_or_else(|error| TestResult::refused(fixture.name(), error))
}

/// Runs a fixture that has no answer. A snapshot may record an error for bad input or bad usage,
/// but never a crash, nor an error for a generated input.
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

/// The fault for a run that has no answer or snapshot to compare with. It shows what was printed.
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
