//! What the command line needs from a program. Every form of program implements [`Form`].

use clap::{ArgMatches, Command};

use super::batch::BatchSolver;
pub(crate) use crate::program::jury::{Group, Judge, Parser};
use crate::{Layout, Parsed, Printer, Scanner, Style, Talk, generate::Choices};

/// A program with its types erased. A part that it lacks is `None`, and `--help` does not show it.
pub(crate) trait Form {
    fn package(&self) -> Package;

    fn layout(&self) -> Layout;

    fn style(&self) -> Style {
        Style::default()
    }

    fn solver(&self) -> Solver<'_>;

    fn reference(&self) -> Option<Solver<'_>>;

    /// Reads a case without solving it. It is `None` if one function both reads and solves.
    fn parser(&self) -> Option<Parser<'_, ()>>;

    fn generator(&self) -> Option<Generator<'_>>;

    /// The checker, or for an interactive program the interactor.
    fn judge(&self) -> Option<Parser<'_, Judge<'_>>> {
        None
    }

    fn groups(&self) -> Vec<Group<'_>> {
        Vec::new()
    }

    fn explainer(&self, _format: Format) -> Option<Parser<'_, Explainer<'_>>> {
        None
    }

    /// Adds the program's own flags, which every subcommand takes.
    fn add_flags(&self, command: Command) -> Command {
        command
    }

    /// The program, configured by its own flags.
    fn with_flags(&self, _matches: &ArgMatches) -> Option<Result<Box<dyn Form + '_>, clap::Error>> {
        None
    }

    /// Rust code that builds a library's problem, for the `main` of its bundle.
    fn expression(&self) -> &str {
        ""
    }

    fn is_interactive(&self) -> bool {
        matches!(self.solver(), Solver::Interactive(_))
    }
}

/// What `--help` and `--version` say of the program's crate.
#[derive(Clone, Copy, Default)]
pub(crate) struct Package {
    pub(crate) name: &'static str,
    pub(crate) version: &'static str,
    pub(crate) description: &'static str,
}

pub(crate) enum Solver<'a> {
    /// Answers each case before the next is read, as a bundle does.
    InOrder(AnswerCase<'a>),
    /// May answer several cases at once.
    Parallel(Box<dyn BatchSolver + 'a>),
    Interactive(&'a dyn Fn(&mut Talk<'_>) -> Result<(), String>),
}

/// Reads the case with this number, and prints its heading and its answer.
pub(crate) type AnswerCase<'a> =
    Box<dyn FnMut(usize, &mut Scanner<'_>, &mut Printer) -> Parsed<()> + 'a>;

/// Explains one case. It takes the case's number, and the terminal's width in characters.
pub(crate) type Explainer<'a> = Box<dyn FnOnce(usize, usize) -> String + 'a>;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Format {
    Text,
    Json,
    Svg,
}

/// What `generate` can make.
pub(crate) struct Generator<'a> {
    pub(crate) max_size: usize,
    /// The unit of a size, such as "rows".
    pub(crate) unit: &'static str,
    /// There is at least one, and the first is the default.
    pub(crate) shapes: Vec<Shape<'a>>,
}

pub(crate) struct Shape<'a> {
    pub(crate) name: &'static str,
    pub(crate) about: &'static str,
    pub(crate) write_case: Box<dyn Fn(&mut Choices) -> String + 'a>,
}
