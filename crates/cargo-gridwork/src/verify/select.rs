//! Which fixtures a judge could send to someone else's program.

use std::{collections::HashMap, iter::zip};

use anyhow::Result;
use gridwork_judge::{Data, parallel, text};

use super::groups;
use crate::{
    binary::Binary,
    fixture::{self, Fixture},
    subject::Subject,
};

pub(crate) enum Choice {
    Send(Sent),
    LeaveOut(String),
}

pub(crate) struct Sent {
    pub(crate) input: Data,
    pub(crate) answer: Option<Data>,
    /// Whether the input's line endings or encoding had to be normalised.
    pub(crate) is_tidied: bool,
}

/// Why `fixture` is left out, if its arguments are not the flags that `binary` was given. A fixture
/// from outside the workspace that has no arguments fits any flags.
pub(super) fn other_variant(
    fixture: &Fixture,
    binary: &Binary,
    is_outside: bool,
) -> Result<Option<String>> {
    let args = fixture.args()?;
    let fits = |binary: &Binary| fixture::are_alike(&args, &binary.flags);
    Ok(if fits(binary) || fits(&binary.variant()) || args.is_empty() && is_outside {
        None
    } else if args.is_empty() {
        Some(format!("it is not for `{}`", binary.flags.join(" ")))
    } else {
        Some(format!("it needs the arguments `{}`", args.join(" ")))
    })
}

/// Decides whether to send each of `fixtures` or to leave it out.
pub(crate) fn choose(
    subject: &Subject<'_>,
    fixtures: &[Fixture],
    is_outside: bool,
) -> Vec<Result<Choice>> {
    let mut choices = parallel::map(fixtures, |fixture| {
        if let Some(reason) = other_variant(fixture, &subject.binary, is_outside)? {
            return Ok(Choice::LeaveOut(reason));
        }
        let input = fixture.input(subject)?;
        groups::validate(subject, fixture, &input)?;
        match fixture.answer(subject)? {
            None if subject.description.interactive => legal(subject, input, None),
            None if fixture.is_generated() => {
                Ok(Choice::LeaveOut("there is no reference to give its answer".into()))
            }
            None => Ok(Choice::LeaveOut("it has no answer file".into())),
            answer => legal(subject, input, answer),
        }
    });
    if choices.iter().any(|choice| matches!(choice, Ok(Choice::Send(sent)) if sent.is_tidied)) {
        leave_out_copies(subject, &mut choices, fixtures);
    }
    choices
}

/// `input` as a judge would send it, if it is valid once its line endings and encoding are normalised.
pub(crate) fn legal(subject: &Subject<'_>, input: Data, answer: Option<Data>) -> Result<Choice> {
    let objection =
        |input: &Data| if subject.validates() { subject.binary.objection(input) } else { Ok(None) };
    let tidy = text::tidied(&input)?;
    let is_tidied = tidy.path() != input.path();
    if is_tidied && subject.binary.has_kit && objection(&input)?.is_none() {
        return Ok(Choice::Send(Sent { input, answer, is_tidied: false }));
    }
    Ok(match objection(&tidy)? {
        None => Choice::Send(Sent { input: tidy, answer, is_tidied }),
        Some(objection) => {
            let cause = objection.lines().next().unwrap_or("it is invalid");
            Choice::LeaveOut(format!(
                "`validate` refuses it: {}",
                cause.trim_start_matches("error: ")
            ))
        }
    })
}

/// Leaves out each fixture that differs from another only in line endings or encoding. Each group
/// keeps its own copy, since its points depend on it.
fn leave_out_copies(subject: &Subject<'_>, choices: &mut [Result<Choice>], fixtures: &[Fixture]) {
    let key = |fixture, choice: &Result<Choice>, is_tidied: bool| match choice {
        Ok(Choice::Send(sent)) if sent.is_tidied == is_tidied => {
            Some((groups::of(subject.problem, Fixture::name(fixture)), content(sent).ok()?))
        }
        _ => None,
    };
    let originals: HashMap<_, _> = zip(fixtures, &*choices)
        .rev()
        .filter_map(|(fixture, choice)| Some((key(fixture, choice, false)?, fixture.name())))
        .collect();
    for (fixture, choice) in zip(fixtures, choices) {
        if let Some(original) = key(fixture, choice, true).and_then(|key| originals.get(&key)) {
            *choice = Ok(Choice::LeaveOut(format!(
                "it differs from {original} only in line endings or encoding"
            )));
        }
    }
}

fn content(sent: &Sent) -> Result<(u128, Option<u128>)> {
    let answer = sent.answer.as_ref().map(|answer| text::tidied(answer)?.digest());
    Ok((sent.input.digest()?, answer.transpose()?))
}
