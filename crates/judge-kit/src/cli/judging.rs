//! `check` and `interact`: a problem's checker or interactor as a program of its own.

use std::path::Path;

use super::{failure::Failure, form::Form, source::Source};
use crate::program::jury::{Jury, Rejection};

pub(super) fn check(
    form: &dyn Form,
    input: Option<&Path>,
    output: Option<&Path>,
    answer: Option<&Path>,
) -> Result<(), Failure> {
    let (output, answer) = (open(output)?, open(answer)?);
    judge(form, false, input, |jury| jury.check(output.bytes(), answer.bytes()))
}

pub(super) fn interact(form: &dyn Form, input: Option<&Path>) -> Result<(), Failure> {
    judge(form, true, input, |jury| jury.interact())
}

fn judge(
    form: &dyn Form,
    is_interactive: bool,
    input: Option<&Path>,
    decide: impl FnOnce(Jury<'_, '_>) -> Result<(), Rejection>,
) -> Result<(), Failure> {
    let Some(judge) = form.judge().filter(|_| form.is_interactive() == is_interactive) else {
        let missing = if is_interactive { "interactor" } else { "checker" };
        return Err(Failure::Judging(format!("error: this problem has no {missing}")));
    };
    let input = open(input)?;
    let jury = Jury { input: input.bytes(), layout: form.layout(), style: form.style(), judge };
    decide(jury).map_err(|rejection| match rejection {
        Rejection::Wrong(reason) => Failure::Input(reason),
        Rejection::BadAnswer(reason) => Failure::Judging(reason),
        Rejection::BadInput(error) => own_fault(input.blame(&error)),
    })
}

fn open(path: Option<&Path>) -> Result<Source, Failure> {
    Source::open(path).map_err(own_fault)
}

/// A file that cannot be read is a judge error, and not a wrong answer.
fn own_fault(failure: Failure) -> Failure {
    match failure {
        Failure::Input(message) => Failure::Judging(message),
        other => other,
    }
}
