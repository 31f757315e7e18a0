//! The command line that every problem shares.
//!
//! ```text
//! <problem> [FILE] [--reference] [--threads N]
//! <problem> validate [FILE]
//! <problem> generate [--seed N] [--size N] [--shape NAME] [--cases N] [--full]
//! <problem> explain [FILE] [--case N] [--format text|json|svg]
//! ```
//!
//! The exit status is 0 when done, 1 for bad input or failed I/O, and 2 for bad usage. Only results
//! go to standard output.

mod args;
mod explain;
mod failure;
mod generate;
mod intake;
mod judging;
mod mapping;
mod outlet;
mod program;
mod shared;
mod solve;
mod source;
mod task;
pub(crate) mod threads;

use std::{
    any, fmt,
    process::{self, ExitCode},
};

use clap::ArgMatches;

pub(crate) use self::program::{Program, Sharing, Solver};
use self::{args::Format, program::Menu, task::Configured};
use crate::{
    Problem, Talk,
    generate::Generator,
    render::{Json, Picture},
};

/// A problem's binary. The optional parts attach one by one, and `--help` shows those it has.
///
/// ```no_run
/// # use judge_kit::{InputError, Problem, Scanner};
/// # #[derive(Default)]
/// # struct Echo;
/// # impl Problem for Echo {
/// #     type Case = String;
/// #     type Answer = String;
/// #     fn parse(&self, input: &mut Scanner<'_>) -> Result<String, InputError> {
/// #         input.word("a word").map(str::to_owned)
/// #     }
/// #     fn solve(&self, word: &String) -> String { word.clone() }
/// # }
/// use judge_kit::cli::Cli;
///
/// fn main() -> std::process::ExitCode {
///     Cli::<Echo>::new("echo", "1.0.0", "Repeats each word")
///         .reference(|_, word| word.chars().collect())
///         .explain_text(|_, word, _| format!("The input says {word}.\n"))
///         .run()
/// }
/// ```
#[must_use]
pub struct Cli<P: Problem + 'static> {
    program: Program,
    configure: Option<Configure<P>>,
    reference: Option<Solve<P>>,
    generator: Option<Generator<P>>,
    checker: Option<Checker<P>>,
    text: Option<Writer<P>>,
    json: Option<fn(&P, &P::Case) -> Json>,
    svg: Option<fn(&P, &P::Case) -> Picture>,
}

/// Gives the problem that the flags ask for, and an expression that builds it.
type Configure<P> = fn(&ArgMatches) -> Result<(P, String), clap::Error>;
type Solve<P> = fn(&P, &<P as Problem>::Case) -> <P as Problem>::Answer;
type Checker<P> = fn(&P, &<P as Problem>::Case, &mut Talk<'_>, &mut Talk<'_>) -> Result<(), String>;
type Writer<P> = fn(&P, &<P as Problem>::Case, usize) -> String;

/// A problem's own flags, which every subcommand takes.
///
/// None may be required: a run with no arguments, as on a judge, solves `P::default()`.
///
/// ```
/// use judge_kit::cli::Flags;
///
/// #[derive(Default)]
/// pub struct Maze {
///     pub diagonals: bool,
/// }
///
/// #[derive(clap::Args)]
/// struct Rules {
///     /// Allow diagonal steps
///     #[arg(long)]
///     diagonals: bool,
/// }
///
/// impl Flags<Maze> for Rules {
///     fn problem(&self) -> Maze {
///         Maze { diagonals: self.diagonals }
///     }
///
///     fn expression(&self) -> String {
///         format!("maze::Maze {{ diagonals: {} }}", self.diagonals)
///     }
/// }
/// ```
pub trait Flags<P>: clap::Args {
    /// The problem that these flags ask for. With none given, that is its default.
    fn problem(&self) -> P;

    /// A Rust expression, with full paths, that builds the same problem. A bundle has no command
    /// line, so its `main` holds this.
    fn expression(&self) -> String;
}

impl<P: Problem + Default + Sync> Cli<P> {
    /// A binary that solves and validates `P::default()`.
    pub fn new(name: &'static str, version: &'static str, about: &'static str) -> Self {
        let mut program = Program::new();
        program.name(name, version, about);
        program.sharing = Sharing::Solving;
        Self::of(program)
    }

    /// Adds the problem's own flags.
    pub fn flags<F: Flags<P>>(mut self) -> Self {
        self.program.flags.push(F::augment_args);
        self.configure =
            Some(|matches| F::from_arg_matches(matches).map(|f| (f.problem(), f.expression())));
        self
    }

    /// Does what the process's arguments ask, and returns its exit status.
    #[must_use]
    pub fn run(self) -> ExitCode {
        let status = self.program.run(&|matches, go_on| {
            let (problem, expression) = match (self.configure, matches) {
                (Some(configure), Some(matches)) => configure(matches)?,
                _ => (P::default(), format!("{}::default()", any::type_name::<P>())),
            };
            go_on(&Configured { cli: &self, problem: &problem }, &expression)
        });
        status.into()
    }
}

impl<P: Problem + Sync> Cli<P> {
    pub(crate) fn of(program: Program) -> Self {
        Self {
            program,
            configure: None,
            reference: None,
            generator: None,
            checker: None,
            text: None,
            json: None,
            svg: None,
        }
    }

    /// Adds `--reference`: a second, plainer way to the same answers.
    pub fn reference(mut self, solve: fn(&P, &P::Case) -> P::Answer) -> Self {
        self.program.reference = true;
        Self { reference: Some(solve), ..self }
    }

    /// Adds `generate`.
    pub fn generator(mut self, generator: Generator<P>) -> Self {
        let shapes = generator.shapes().iter().map(|shape| (shape.name(), shape.about())).collect();
        self.program.menu = Menu {
            max_size: generator.max_size(),
            unit: generator.unit(),
            shapes,
            ..Menu::default()
        };
        Self { generator: Some(generator), ..self }
    }

    /// Adds a checker, as [`Solution::checker`](crate::Solution::checker) does.
    pub fn checker(
        mut self,
        check: fn(&P, &P::Case, &mut Talk<'_>, &mut Talk<'_>) -> Result<(), String>,
    ) -> Self {
        self.program.checker = true;
        Self { checker: Some(check), ..self }
    }

    /// Adds the judge's side of a dialogue, which is a checker that has no answer to go by.
    pub(crate) fn interactor(mut self, host: Checker<P>) -> Self {
        self.program.interactor = true;
        Self { checker: Some(host), ..self }
    }

    /// Adds `explain`. The last argument of `write` is the terminal's width in characters. Any
    /// [`Ink`](crate::render::Ink) is removed where colour is not wanted.
    pub fn explain_text(mut self, write: fn(&P, &P::Case, usize) -> String) -> Self {
        self.program.formats.push(Format::Text);
        Self { text: Some(write), ..self }
    }

    /// Adds `explain --format json`.
    pub fn explain_json(mut self, write: fn(&P, &P::Case) -> Json) -> Self {
        self.program.formats.push(Format::Json);
        Self { json: Some(write), ..self }
    }

    /// Adds `explain --format svg`.
    pub fn explain_svg(mut self, draw: fn(&P, &P::Case) -> Picture) -> Self {
        self.program.formats.push(Format::Svg);
        Self { svg: Some(draw), ..self }
    }

    /// Runs with a `problem` that has no flags, and ends the process.
    pub(crate) fn exit_after(self, problem: &P) {
        let status = self.program.run(&|_, go_on| go_on(&Configured { cli: &self, problem }, ""));
        process::exit(status.into());
    }
}

impl<P: Problem> fmt::Debug for Cli<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cli").field("name", &self.program.name).finish_non_exhaustive()
    }
}
