//! What the command line adds to a [`Solution`].

use std::{borrow::Borrow, process};

use super::{
    args::Format,
    program::Program,
    task::{Explained, Typed},
};
use crate::{Layout, Parsed, Print, Scanner, Solution, Talk, generate::Choices, render::Sketch};

/// What both short forms have, whatever their types.
#[derive(Default)]
pub(super) struct Short {
    pub(super) program: Program,
    shapes: Vec<fn(&mut Choices) -> String>,
}

impl Short {
    pub(super) fn name(&mut self, name: &'static str, version: &'static str, about: &'static str) {
        self.program.name = name;
        self.program.version = version;
        self.program.about = about;
    }

    pub(super) fn generator(&mut self, max_size: usize, case: fn(&mut Choices) -> String) {
        self.program.menu.max_size = max_size;
        self.shape("random", case);
    }

    pub(super) fn shape(&mut self, name: &'static str, case: fn(&mut Choices) -> String) {
        self.program.menu.unit = "items of its longest list";
        self.program.menu.shapes.push((name, ""));
        self.shapes.push(case);
    }

    pub(super) fn write_case(&self, shape: usize, choices: &mut Choices) -> Option<String> {
        let mut case = self.shapes.get(shape)?(choices);
        if !case.ends_with('\n') {
            case.push('\n');
        }
        Some(case)
    }
}

/// The optional parts. Each is boxed as it is attached, so one that is absent is never compiled.
pub(crate) struct Tools<C, A> {
    short: Short,
    reads_in_parallel: bool,
    reference: Option<Box<Reference<C, A>>>,
    checker: Option<Box<Checker<C>>>,
    explain: Option<Box<Explainer<C>>>,
}

type Reference<C, A> = dyn Fn(&C) -> A + Sync;
type Checker<C> = dyn Fn(&C, &mut Talk<'_>, &mut Talk<'_>) -> Result<(), String> + Sync;
type Explainer<C> = dyn Fn(&C, Format, usize) -> Explained + Sync;

impl<C, A> Tools<C, A> {
    pub(crate) fn new() -> Self {
        Self {
            short: Short::default(),
            reads_in_parallel: false,
            reference: None,
            checker: None,
            explain: None,
        }
    }
}

/// A function that takes a case may take it in a borrowed form `B`, such as a slice for a `Vec`.
impl<C: 'static, A: Print + 'static> Solution<C, A> {
    #[doc(hidden)]
    pub fn named(mut self, name: &'static str, version: &'static str, about: &'static str) -> Self {
        self.tools.short.name(name, version, about);
        self
    }

    /// Adds `--reference`: a second way to the same answers, too plain to be wrong.
    pub fn reference<B: ?Sized + 'static>(mut self, solve: fn(&B) -> A) -> Self
    where
        C: Borrow<B>,
    {
        self.tools.short.program.reference = true;
        self.tools.reference = Some(Box::new(move |case| solve(case.borrow())));
        self
    }

    /// Adds `generate`, with `case` to write one legal case as the shape "random". `max_size` is
    /// the greatest [length](Choices::length) that the statement allows.
    pub fn generator(mut self, max_size: usize, case: fn(&mut Choices) -> String) -> Self {
        self.tools.short.generator(max_size, case);
        self
    }

    /// Adds another shape to the [`generator`](Self::generator).
    pub fn shape(mut self, name: &'static str, case: fn(&mut Choices) -> String) -> Self {
        self.tools.short.shape(name, case);
        self
    }

    /// Adds a checker, for a problem with many right answers.
    ///
    /// For each case, `check` takes that case's part of the output to be judged and of a right
    /// answer, in that order and after any [heading](Self::heading). Its error says what is wrong.
    /// One that starts with "the answer file" blames that instead of the output.
    pub fn checker<B: ?Sized + 'static>(
        mut self,
        check: fn(&B, &mut Talk<'_>, &mut Talk<'_>) -> Result<(), String>,
    ) -> Self
    where
        C: Borrow<B>,
    {
        self.tools.short.program.checker = true;
        self.tools.checker =
            Some(Box::new(move |case, output, answer| check(case.borrow(), output, answer)));
        self
    }

    /// Adds `explain`, as text and as SVG.
    pub fn explain<B: ?Sized + 'static>(mut self, sketch: fn(&B) -> Sketch) -> Self
    where
        C: Borrow<B>,
    {
        self.tools.short.program.formats = vec![Format::Text, Format::Svg];
        self.tools.explain = Some(Box::new(move |case, format, width| match format {
            Format::Svg => Explained::Svg(sketch(case.borrow()).picture().to_string()),
            _ => Explained::Text(sketch(case.borrow()).text(width)),
        }));
        self
    }

    /// Reads a large input on all threads, where otherwise only solving is shared.
    ///
    /// A line that looks like the first case's first line is taken for the start of a case, and
    /// read ahead of time. A wrong guess is dropped, so it is safe if `read` never panics on any text.
    pub fn read_in_parallel(mut self) -> Self {
        self.tools.reads_in_parallel = true;
        self
    }

    /// Does what the process's arguments ask, with a [deep stack](crate::with_deep_stack), and ends
    /// the process.
    pub fn run(self) {
        process::exit(self.tools.short.program.run(&|_| Ok(Box::new(&self))).into());
    }
}

impl<C, A: Print> Typed for &Solution<C, A> {
    type Case = C;

    fn layout(&self) -> Layout {
        self.layout
    }

    fn heading(&self) -> &str {
        self.heading
    }

    fn may_start_case(&self, first: &[u8], rest: &[u8]) -> bool {
        self.tools.reads_in_parallel
            && header_words(rest).is_some_and(|words| Some(words) == header_words(first))
    }

    fn write_case(&self, shape: usize, choices: &mut Choices) -> Option<String> {
        self.tools.short.write_case(shape, choices)
    }

    fn parse(&self, input: &mut Scanner<'_>) -> Parsed<C> {
        (self.read)(input)
    }

    fn answer(&self, case: &mut C, number: usize, reference: bool, output: &mut String) {
        let answer = match &self.tools.reference {
            Some(solve) if reference => solve(case),
            _ => (self.solve)(case),
        };
        self.print(number, &answer, output);
    }

    fn explain(&self, case: &C, format: Format, width: usize) -> Option<Explained> {
        Some(self.tools.explain.as_ref()?(case, format, width))
    }

    fn judge(
        &self,
        case: &C,
        output: &mut Talk<'_>,
        answer: &mut Talk<'_>,
    ) -> Option<Result<(), String>> {
        Some(self.tools.checker.as_ref()?(case, output, answer))
    }
}

/// How many words the first line of `text` has, if it is short and starts with a digit.
fn header_words(text: &[u8]) -> Option<usize> {
    let line = &text[..memchr::memchr(b'\n', &text[..text.len().min(40)])?];
    let words = line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
    line.first()?.is_ascii_digit().then(|| words.count())
}
