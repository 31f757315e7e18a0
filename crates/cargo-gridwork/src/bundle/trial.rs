//! Tries a compiled bundle beside the crate that it came from.

use std::{
    collections::BTreeSet,
    path::Path,
    sync::{Mutex, PoisonError},
    time::{Duration, Instant},
};

use anyhow::{Context, Result, bail, ensure};
use gridwork_judge::{Data, Judge, Program, parallel};
use itertools::Itertools;

use crate::{
    binary::{self, Binary, PATIENCE},
    fixture::{self, Fixture},
    problem::Problem,
    show,
    subject::Subject,
    verify::select::{self, Choice},
    workspace::Workspace,
};

/// No `.gen` fixture is begun after this long.
const GENERATING: Duration = Duration::from_millis(700);

/// A way in which a judge's files may be untidy.
struct Form {
    name: &'static str,
    make: fn(&str) -> String,
}

const UNTIDY: [Form; 3] = [
    Form { name: "CRLF", make: |text| text.replace('\n', "\r\n") },
    Form { name: "no final newline", make: without_final_newline },
    Form { name: "extra spacing", make: spaced_out },
];

struct Trial<'a> {
    subject: Subject<'a>,
    judge: Judge,
    bundle: Program,
    is_slim: bool,
    started: Instant,
    /// The fixtures that only the forgiving binary answers.
    unread: Mutex<BTreeSet<String>>,
}

/// Runs the fixtures of `binary`'s variant, and an input of each shape beside it, and counts them.
/// A slim bundle is held to what a judge could send, in untidy forms too.
pub(super) fn test(
    workspace: &Workspace,
    problem: &Problem,
    bundle: &Path,
    binary: &Binary,
    is_slim: bool,
) -> Result<usize> {
    let subject = Subject::new(workspace, problem, binary)?;
    if subject.description.interactive && !subject.description.interactor {
        show::note("warning: the bundle is untested, since the problem has no interactor");
        return Ok(0);
    }
    let trial = Trial {
        judge: subject.judge()?,
        subject,
        bundle: Program::new(bundle),
        is_slim,
        started: Instant::now(),
        unread: Mutex::default(),
    };
    let inputs = trial.run(workspace)?;
    let unread = trial.unread.into_inner().unwrap_or_else(PoisonError::into_inner);
    if !unread.is_empty() {
        show::note(format!(
            "warning: a slim bundle does not answer these fixtures, which `validate` refuses: {}",
            unread.iter().join(", ")
        ));
    }
    if inputs == 0 {
        ensure!(
            is_slim,
            "there is no fixture with an answer file, and no generator, to test it with"
        );
        show::note(
            "warning: the bundle is untested, with no valid fixture that has an answer, and no generator",
        );
    }
    Ok(inputs)
}

impl Trial<'_> {
    fn run(&self, workspace: &Workspace) -> Result<usize> {
        let mut fixtures = Fixture::of(workspace, self.subject.problem)?;
        fixtures.sort_by_key(Fixture::is_generated);
        let shapes =
            self.subject.description.generator.iter().flat_map(|generator| &generator.shapes);
        let mut counts = parallel::map(&fixtures, |fixture| {
            self.try_fixture(fixture).with_context(|| format!("fixture {}", fixture.name()))
        });
        counts.extend(parallel::map(&shapes.collect_vec(), |shape| {
            self.try_generated(&[format!("--shape={shape}")])
                .with_context(|| format!("shape {shape}"))
        }));
        counts.into_iter().sum()
    }

    fn try_fixture(&self, fixture: &Fixture) -> Result<usize> {
        let subject = &self.subject;
        if !fixture::are_alike(&fixture.args()?, &subject.binary.flags) {
            return Ok(0);
        }
        if let Some(recipe) = fixture.recipe()? {
            return if self.started.elapsed() < GENERATING {
                self.try_generated(&recipe)
            } else {
                Ok(0)
            };
        }
        if !fixture.has_answer_file() && !subject.description.interactive {
            return Ok(0);
        }
        let input = fixture.input(subject)?;
        let answer = fixture.answer(subject)?;
        if !self.is_slim {
            return demand(&self.judge, &self.bundle, &input, answer.as_ref());
        }

        let Choice::Send(sent) = select::legal(subject, input.clone(), answer.clone())? else {
            return self.try_invalid(fixture, &input, answer.as_ref());
        };
        let mut count = demand(&self.judge, &self.bundle, &sent.input, sent.answer.as_ref())?;
        // A `main` of the user's own reads as it likes, and an interactive one never sees the input.
        if let (true, false, Some(answer)) =
            (subject.binary.has_kit, subject.description.interactive, &sent.answer)
        {
            let text = String::from_utf8(sent.input.read()?).unwrap_or_default();
            for form in UNTIDY.iter().filter(|form| (form.make)(&text) != text) {
                let untidy = Data::of((form.make)(&text))?;
                let fault = |program: &Program| {
                    let run = program.run(&untidy, self.judge.limits)?;
                    anyhow::Ok(self.judge.assess(run, &sent.input, answer)?.fault)
                };
                // If the binary differs too, the form has changed what the input means.
                match fault(&self.bundle)? {
                    Some(_) if fault(&subject.binary.program)?.is_some() => continue,
                    Some(fault) => bail!("with {}: {fault}", form.name),
                    None => {}
                }
                count += 1;
            }
        }
        Ok(count)
    }

    /// A slim bundle need not read what no judge sends, but the solver must still be right on it.
    fn try_invalid(&self, fixture: &Fixture, input: &Data, answer: Option<&Data>) -> Result<usize> {
        if self.subject.description.interactive {
            return Ok(0);
        }
        if self.judge.test(&self.bundle, input, answer)?.fault.is_none() {
            return Ok(1);
        }
        demand(&self.judge, &self.subject.binary.program, input, answer)?;
        self.unread
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .insert(fixture.name().to_string());
        Ok(0)
    }

    /// The binary gives the answer, since the bundle must do what its crate does.
    fn try_generated(&self, recipe: &[String]) -> Result<usize> {
        let binary = &self.subject.binary;
        let input = binary.generate(recipe)?;
        let mut answer = None;
        if !self.subject.description.interactive {
            answer = Some(binary::call(&binary.program, &input)?);
        }
        demand(&self.judge.with_limits(PATIENCE), &self.bundle, &input, answer.as_ref())
    }
}

/// Fails unless `bundle` is right, and counts that as one input.
fn demand(judge: &Judge, bundle: &Program, input: &Data, answer: Option<&Data>) -> Result<usize> {
    match judge.test(bundle, input, answer)?.fault {
        Some(fault) => bail!("{fault}"),
        None => Ok(1),
    }
}

/// An empty last line would be lost with its newline, so that one stays.
fn without_final_newline(text: &str) -> String {
    text.strip_suffix('\n').filter(|rest| !rest.ends_with('\n')).unwrap_or(text).to_owned()
}

/// Only lines of several numbers are changed, since a space may be a cell or part of a name.
fn spaced_out(text: &str) -> String {
    let mut spaced = String::new();
    for line in text.lines() {
        if line.contains(' ') && line.split(' ').all(|word| word.parse::<f64>().is_ok()) {
            spaced += &line.replace(' ', "  \t");
            spaced.push(' ');
        } else {
            spaced += line;
        }
        spaced.push('\n');
    }
    spaced
}
