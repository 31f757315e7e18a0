//! Runs a checker, an interactor or a group's rule. The command line and an exported package
//! share this code.

use std::io;

use crate::{
    ErrorKind, InputError, Layout, Parsed, Scanner, Style, Talk,
    input::{
        checked::{Reader, file},
        text,
    },
};

/// Reads one case. `T` is often a closure that owns the case, which hides the case's type.
pub(crate) type Parser<'a, T> = Box<dyn Fn(&mut Scanner<'_>) -> Parsed<T> + 'a>;

/// Judges one case. It takes the solver's output, and the answer file, which for an interactor is
/// empty.
pub(crate) type Judge<'a> =
    Box<dyn FnOnce(&mut Talk<'_>, &mut Talk<'_>) -> Result<(), String> + 'a>;

/// A group of tests that has a rule.
pub(crate) struct Group<'a> {
    pub(crate) name: &'static str,
    /// Says whether a case follows the rule.
    pub(crate) rule: Parser<'a, bool>,
}

impl Group<'_> {
    /// Reads one case, which must follow the rule.
    pub(crate) fn validate(&self, input: &mut Scanner<'_>) -> Parsed<()> {
        let start = input.here();
        if (self.rule)(input)? {
            return Ok(());
        }
        let expected = format!("a case that follows the rule of the group `{}`", self.name);
        Err(start.error(ErrorKind::Rule, expected, "one that breaks it"))
    }
}

/// Why an output is not accepted.
pub(crate) enum Rejection {
    Wrong(String),
    /// The answer file is at fault, and not the solver.
    BadAnswer(String),
    BadInput(InputError),
}

/// One test, and the checker or interactor for its cases.
pub(crate) struct Jury<'i, 'a> {
    pub(crate) input: &'i [u8],
    pub(crate) layout: Layout,
    pub(crate) style: Style,
    pub(crate) judge: Parser<'a, Judge<'a>>,
}

impl Jury<'_, '_> {
    pub(crate) fn check(&self, output: &[u8], answer: &[u8]) -> Result<(), Rejection> {
        let answer = file::to_utf8(answer);
        let mut output = Talk::new("the output", output);
        let mut answer = Talk::new("the answer file", text::without_file_marks(&answer));
        self.judge_cases(&mut output, &mut answer)?;
        if !output.has_ended() {
            return Err(Rejection::Wrong(
                "the output has extra text after the last answer".to_owned(),
            ));
        }
        Ok(())
    }

    /// Talks with a solver on the standard streams.
    pub(crate) fn interact(&self) -> Result<(), Rejection> {
        let mut solver = Talk::new("the solver's side", io::stdin().lock());
        self.judge_cases(&mut solver, &mut Talk::new("no answer", io::empty()))
    }

    fn judge_cases(&self, output: &mut Talk<'_>, answer: &mut Talk<'_>) -> Result<(), Rejection> {
        let input = file::to_utf8(self.input);
        let mut reader =
            Reader::new(self.layout, Scanner::new(&input)).map_err(Rejection::BadInput)?;
        while let Some(judge) = reader.next(&self.judge).map_err(Rejection::BadInput)? {
            let mut heading = String::new();
            self.style.print_heading(reader.cases, &mut heading);
            let headings =
                answer.take_heading(&heading).and_then(|()| output.take_heading(&heading));
            if let Err(mut reason) = headings.and_then(|()| judge(output, answer)) {
                let rejection = if answer.is_to_blame(&reason) {
                    Rejection::BadAnswer
                } else {
                    Rejection::Wrong
                };
                if reader.announced > 1 {
                    reason = format!("case {}: {reason}", reader.cases);
                }
                return Err(rejection(reason));
            }
        }
        Ok(())
    }
}
