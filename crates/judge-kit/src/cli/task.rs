//! Hides a problem's types from the command line, which is then compiled once and not once a
//! problem. Only the few lines here are compiled again after each edit to a solver.

use super::args::Format;
use crate::{Layout, Parsed, Scanner, Talk, checked::Reader, generate::Choices, render::Json};

/// A problem with its types. A part that it lacks gives `None`.
pub(super) trait Typed: Sync {
    type Case;

    fn layout(&self) -> Layout;

    fn expression(&self) -> &str {
        ""
    }

    /// What stands before each answer, with `{}` for its number.
    fn heading(&self) -> &str {
        ""
    }

    /// Whether a case may start with `rest`, where the first starts with `first`.
    fn may_start_case(&self, _first: &[u8], _rest: &[u8]) -> bool {
        false
    }

    fn write_case(&self, shape: usize, choices: &mut Choices) -> Option<String>;

    fn parse(&self, input: &mut Scanner<'_>) -> Parsed<Self::Case>;

    /// Appends the output for a case. An interactive problem has none.
    fn answer(&self, _: &mut Self::Case, _number: usize, _reference: bool, _: &mut String) {}

    fn explain(&self, _: &Self::Case, _: Format, _width: usize) -> Option<Explained> {
        None
    }

    /// Runs the checker, or the interactor, whose `answer` is empty.
    fn judge(
        &self,
        case: &Self::Case,
        output: &mut Talk<'_>,
        answer: &mut Talk<'_>,
    ) -> Option<Result<(), String>>;
}

pub(crate) enum Explained {
    Text(String),
    Json(Json),
    Svg(String),
}

/// [`Typed`] without its types.
pub(super) trait Task: Sync {
    fn layout(&self) -> Layout;
    fn expression(&self) -> &str;
    fn heading(&self) -> &str;
    fn may_start_case(&self, first: &[u8], rest: &[u8]) -> bool;
    fn write_case(&self, shape: usize, choices: &mut Choices) -> Option<String>;
    fn batch(&self) -> Box<dyn Batch + '_>;
}

/// Cases that one thread has read and not yet used. Each use takes them.
pub(super) trait Batch {
    /// Adds the next case, and says whether there was one.
    fn read(&mut self, reader: &mut Reader<'_>) -> Parsed<bool>;
    fn clear(&mut self);
    fn answer_all(&mut self, first_number: usize, reference: bool, output: &mut String);
    fn explain_last(&mut self, format: Format, width: usize) -> Option<Explained>;
    fn judge_last(
        &mut self,
        output: &mut Talk<'_>,
        answer: &mut Talk<'_>,
    ) -> Option<Result<(), String>>;
}

impl<T: Typed> Task for T {
    fn layout(&self) -> Layout {
        Typed::layout(self)
    }

    fn expression(&self) -> &str {
        Typed::expression(self)
    }

    fn heading(&self) -> &str {
        Typed::heading(self)
    }

    fn may_start_case(&self, first: &[u8], rest: &[u8]) -> bool {
        Typed::may_start_case(self, first, rest)
    }

    fn write_case(&self, shape: usize, choices: &mut Choices) -> Option<String> {
        Typed::write_case(self, shape, choices)
    }

    fn batch(&self) -> Box<dyn Batch + '_> {
        Box::new(Held { task: self, cases: Vec::new() })
    }
}

struct Held<'a, T: Typed> {
    task: &'a T,
    cases: Vec<T::Case>,
}

impl<T: Typed> Batch for Held<'_, T> {
    fn read(&mut self, reader: &mut Reader<'_>) -> Parsed<bool> {
        let Some(case) = reader.next(|input| self.task.parse(input))? else { return Ok(false) };
        self.cases.push(case);
        Ok(true)
    }

    fn clear(&mut self) {
        self.cases.clear();
    }

    fn answer_all(&mut self, first_number: usize, reference: bool, output: &mut String) {
        for (index, case) in self.cases.iter_mut().enumerate() {
            self.task.answer(case, first_number + index, reference, output);
        }
        self.clear();
    }

    fn explain_last(&mut self, format: Format, width: usize) -> Option<Explained> {
        self.task.explain(&self.cases.pop()?, format, width)
    }

    fn judge_last(
        &mut self,
        output: &mut Talk<'_>,
        answer: &mut Talk<'_>,
    ) -> Option<Result<(), String>> {
        self.task.judge(&self.cases.pop()?, output, answer)
    }
}
