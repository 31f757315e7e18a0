//! Tries a compiled bundle beside the binary that it came from. Every run has an empty folder of its
//! own, since a solution may write files.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use gridwork_judge::{Data, End, Fault, Judge, Program, parallel};
use itertools::Itertools;

use super::untidy::FORMS;
use crate::{
    binary::{self, PATIENCE},
    fixture::{self, Fixture},
    show,
    subject::Subject,
    verify::select::{self, Choice},
};

/// What one fixture or shape has shown. Anything worse is an error.
enum Finding {
    /// It is for another variant, or it shows an error of the binary's.
    Nothing,
    /// It could not be tried, for this reason.
    Untried(String),
    /// The bundle is right on this many inputs.
    Right(usize),
    /// Only the binary's forgiving reader takes it.
    Unread,
    /// The bundle does what the binary does, but the fixture wants something else.
    Disputed(Fault),
}

#[derive(Default)]
pub(super) struct Findings {
    /// On how many inputs the bundle is right.
    pub(super) inputs: usize,
    pub(super) warnings: Vec<String>,
    /// Each fixture that the solution itself fails, with its fault.
    pub(super) disputes: Vec<String>,
}

struct Trial<'a> {
    subject: &'a Subject<'a>,
    judge: Judge,
    binary: Program,
    bundle: Program,
    is_slim: bool,
}

/// Runs the fixtures of the subject's variant, and an input of each shape. A slim bundle is held to
/// what a judge could send, in untidy forms too.
pub(super) fn test(
    subject: &Subject<'_>,
    fixtures: &[Fixture],
    bundle: &Path,
    is_slim: bool,
) -> Result<Findings> {
    let mut findings = Findings::default();
    if subject.description.interactive && !subject.description.interactor {
        findings
            .warnings
            .push("the bundle is untested, since the problem has no interactor".into());
        return Ok(findings);
    }
    let (binary, bundle) = (subject.binary.program.clone().apart(), Program::new(bundle).apart());
    let trial = Trial { subject, judge: subject.judge()?, binary, bundle, is_slim };

    let mut unread = Vec::new();
    let mut has_read_a_file = false;
    let found = parallel::map(fixtures, |fixture| trial.try_fixture(fixture));
    for (fixture, finding) in fixtures.iter().zip(found) {
        let name = fixture.name();
        match finding.with_context(|| format!("fixture {name}"))? {
            Finding::Nothing => continue,
            Finding::Untried(reason) => {
                findings.warnings.push(format!("fixture {name} is not tried: {reason}"));
                continue;
            }
            Finding::Unread => {
                unread.push(name);
                continue;
            }
            Finding::Right(inputs) => findings.inputs += inputs,
            Finding::Disputed(fault) => findings.disputes.push(format!("fixture {name}: {fault}")),
        }
        has_read_a_file |= !fixture.is_generated();
    }
    let shapes = subject.description.generator.iter().flat_map(|generator| &generator.shapes);
    for tried in parallel::map(&shapes.collect_vec(), |shape| {
        let input = subject.binary.generate(&[format!("--shape={shape}")])?;
        trial.try_generated(&input).with_context(|| format!("shape {shape}"))
    }) {
        tried?;
        findings.inputs += 1;
    }

    if !unread.is_empty() {
        let names = unread.join(", ");
        ensure!(has_read_a_file, "a slim bundle reads none of the fixtures: {names}\n{ADVICE}");
        findings.warnings.push(format!(
            "a slim bundle does not answer these fixtures, which `validate` refuses: {names}"
        ));
    }
    if findings.inputs == 0 && findings.disputes.is_empty() {
        ensure!(is_slim, "there is no fixture with an answer, and no generator, to test it with");
        findings.warnings.push(
            "the bundle is untested, with no valid fixture that has an answer, and no generator"
                .into(),
        );
    }
    Ok(findings)
}

const ADVICE: &str = "Only the binary repairs an input. If the judge's files look like this, make \
    `read` take them as they are.";

impl Trial<'_> {
    fn try_fixture(&self, fixture: &Fixture) -> Result<Finding> {
        let subject = self.subject;
        if !fixture::are_alike(&fixture.args()?, &subject.binary.flags) {
            return Ok(Finding::Nothing);
        }
        let input = fixture.input(subject)?;
        if fixture.is_generated() {
            return self.try_generated(&input).map(|()| Finding::Right(1));
        }
        let mut answer = fixture.answer(subject)?;
        if answer.is_none() && !subject.description.interactive {
            let run = self.binary.run(&input, self.judge.limits)?;
            match run.end {
                End::Exit(0) => answer = Some(run.stdout),
                end if is_sample(fixture.name()) => {
                    let said = show::ends(&run.stderr, 10)?;
                    bail!("the solution itself ends with {end} on this sample\n{said}")
                }
                End::Exit(1) => return Ok(Finding::Nothing),
                end => return Ok(Finding::Untried(format!("the solution ends with {end} on it"))),
            }
        }
        if !self.is_slim {
            return self.try_input(&input, answer.as_ref());
        }
        match select::legal(subject, input.clone(), answer.clone())? {
            Choice::Send(sent) => match self.try_input(&sent.input, sent.answer.as_ref())? {
                Finding::Right(one) => {
                    Ok(Finding::Right(one + self.try_untidy(&sent.input, sent.answer.as_ref())?))
                }
                other => Ok(other),
            },
            _ if subject.description.interactive => Ok(Finding::Nothing),
            _ => self.try_invalid(fixture, &input, answer.as_ref()),
        }
    }

    fn try_input(&self, input: &Data, answer: Option<&Data>) -> Result<Finding> {
        self.compare(input, answer)?.or_else(|fault| bail!("{fault}"))
    }

    /// A slim bundle need not read what no judge sends. But a sample is what the judge sends.
    fn try_invalid(
        &self,
        fixture: &Fixture,
        input: &Data,
        answer: Option<&Data>,
    ) -> Result<Finding> {
        match self.compare(input, answer)? {
            Ok(finding) => Ok(finding),
            Err(fault) if is_sample(fixture.name()) => {
                let objection = self.subject.binary.objection(input)?.unwrap_or_default();
                let cause = objection.trim_start_matches("error: ");
                bail!(
                    "a slim bundle cannot read this sample: {fault}\n`validate` says: {cause}\n{ADVICE}"
                )
            }
            Err(_) => Ok(Finding::Unread),
        }
    }

    /// Gives the bundle's fault if the binary does not share it.
    fn compare(&self, input: &Data, answer: Option<&Data>) -> Result<Result<Finding, Fault>> {
        let ours = self.judge.test(&self.bundle, input, answer)?;
        let verdict = ours.verdict();
        let Some(fault) = ours.fault else { return Ok(Ok(Finding::Right(1))) };
        let theirs = self.judge.test(&self.binary, input, answer)?;
        let is_same = theirs.verdict() == verdict
            && (theirs.run.end != End::Exit(0)
                || theirs.run.stdout.digest()? == ours.run.stdout.digest()?);
        Ok(match theirs.fault {
            Some(shared) if is_same => Ok(Finding::Disputed(shared)),
            _ => Err(fault),
        })
    }

    /// Counts the untidy forms of a valid input on which the bundle is right.
    fn try_untidy(&self, input: &Data, answer: Option<&Data>) -> Result<usize> {
        // A `main` of the user's own reads as it likes, and an interactive one never sees the input.
        let reads_with_kit = self.subject.binary.has_kit && !self.subject.description.interactive;
        let Some(answer) = answer.filter(|_| reads_with_kit) else { return Ok(0) };
        let text = String::from_utf8(input.read()?).unwrap_or_default();
        let mut count = 0;
        for form in FORMS {
            let untidy = (form.make)(&text);
            if untidy == text {
                continue;
            }
            let untidy = Data::of(untidy)?;
            let fault = |program: &Program| {
                let run = program.run(&untidy, self.judge.limits)?;
                anyhow::Ok(self.judge.assess(run, input, answer)?.fault)
            };
            match fault(&self.bundle)? {
                None => count += 1,
                // If the binary differs too, the form has changed what the input means.
                Some(_) if fault(&self.binary)?.is_some() => {}
                Some(fault) => bail!("with {}: {fault}", form.name),
            }
        }
        Ok(count)
    }

    /// The binary gives the answer, since the bundle must do what its crate does.
    fn try_generated(&self, input: &Data) -> Result<()> {
        let mut answer = None;
        if !self.subject.description.interactive {
            answer = Some(binary::call(&self.binary, input)?);
        }
        match self.judge.with_limits(PATIENCE).test(&self.bundle, input, answer.as_ref())?.fault {
            Some(fault) => bail!("{fault}"),
            None => Ok(()),
        }
    }
}

fn is_sample(name: &str) -> bool {
    name.starts_with("sample") || ["example", "statement"].contains(&name)
}
