//! The command line that every problem shares.
//!
//! ```text
//! <problem> [FILE] [--reference] [--threads N]
//! <problem> validate [FILE]
//! <problem> generate [--seed N] [--size N] [--shape NAME] [--cases N]
//! <problem> explain [FILE] [--case N] [--format text|json|svg]
//! ```
//!
//! The exit status is 0 when done, 1 for bad input or failed I/O, and 2 for bad usage. Only results
//! go to standard output.

mod args;
mod explain;
mod failure;
mod generate;
mod mapping;
mod solve;
mod source;
mod worker;

use std::{
    any, env, fmt,
    io::{self, Write},
    process::ExitCode,
};

use clap::{ArgMatches, Command, FromArgMatches};

use self::{
    args::{Args, Task},
    failure::Failure,
    source::Source,
};
use crate::{
    Problem,
    generate::Generator,
    protocol,
    render::{Json, Picture, counted},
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
    command: Command,
    configure: Configure<P>,
    reference: Option<Solver<P>>,
    generator: Option<Generator<P>>,
    text: Option<Writer<P>>,
    json: Option<fn(&P, &P::Case) -> Json>,
    svg: Option<fn(&P, &P::Case) -> Picture>,
}

/// Gives the problem that the flags ask for, and an expression that builds it.
type Configure<P> = fn(&ArgMatches) -> Result<(P, String), clap::Error>;
type Solver<P> = fn(&P, &<P as Problem>::Case) -> <P as Problem>::Answer;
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
        Self {
            command: Command::new(name).version(version).about(about),
            configure: |_| Ok((P::default(), format!("{}::default()", any::type_name::<P>()))),
            reference: None,
            generator: None,
            text: None,
            json: None,
            svg: None,
        }
    }

    /// Adds the problem's own flags.
    pub fn flags<F: Flags<P>>(self) -> Self {
        let own = F::augment_args(Command::new("flags"));
        let global = own
            .get_arguments()
            .map(|argument| argument.clone().global(true).help_heading("Problem options"));
        Self {
            command: self.command.args(global).groups(own.get_groups()),
            configure: |matches| {
                F::from_arg_matches(matches).map(|f| (f.problem(), f.expression()))
            },
            ..self
        }
    }

    /// Adds `--reference`: a second, plainer way to the same answers.
    pub fn reference(self, solve: fn(&P, &P::Case) -> P::Answer) -> Self {
        Self { reference: Some(solve), ..self }
    }

    /// Adds `generate`.
    pub fn generator(self, generator: Generator<P>) -> Self {
        Self { generator: Some(generator), ..self }
    }

    /// Adds `explain`. The last argument of `write` is the terminal's width in characters. Any
    /// [`Ink`](crate::render::Ink) is removed where colour is not wanted.
    pub fn explain_text(self, write: fn(&P, &P::Case, usize) -> String) -> Self {
        Self { text: Some(write), ..self }
    }

    /// Adds `explain --format json`.
    pub fn explain_json(self, write: fn(&P, &P::Case) -> Json) -> Self {
        Self { json: Some(write), ..self }
    }

    /// Adds `explain --format svg`.
    pub fn explain_svg(self, draw: fn(&P, &P::Case) -> Picture) -> Self {
        Self { svg: Some(draw), ..self }
    }

    /// Does what the process's arguments ask, and returns its exit status.
    #[must_use]
    pub fn run(self) -> ExitCode {
        // A judge passes no arguments, and building their parser would be a tenth of a short run.
        let done = match env::args_os().len() {
            1 => self.solve(&P::default(), &args::Solve::default()),
            _ => self.dispatch(),
        };
        done.map_or_else(|failure| failure.report(&mut self.full_command()), |()| ExitCode::SUCCESS)
    }

    fn dispatch(&self) -> Result<(), Failure> {
        let matches = &self.matches().map_err(Failure::Clap)?;
        let (problem, expression) = (self.configure)(matches).map_err(Failure::Clap)?;
        let Args { task, solve } = Args::from_arg_matches(matches).map_err(Failure::Clap)?;
        match task {
            None => self.solve(&problem, &solve),
            Some(_) if solve != args::Solve::default() => Err(Failure::usage(
                "FILE goes after the subcommand, and --reference and --threads are only for solving",
            )),
            Some(Task::Validate { file }) => {
                let source = Source::open(file.as_deref())?;
                let cases =
                    crate::validate(&problem, source.bytes()).map_err(|e| source.blame(&e))?;
                print(&format!("valid: {}\n", counted(cases, "case")))
            }
            Some(Task::Generate(args)) => self.generate(&problem, &args),
            Some(Task::Explain(args)) => self.explain(&problem, &args),
            Some(Task::Trace { generate, replay }) => self.trace(&problem, &generate, replay),
            Some(Task::Describe) => print(&self.describe(&problem, &expression)),
        }
    }

    /// What this binary offers, for the tasks that drive it.
    fn describe(&self, problem: &P, expression: &str) -> String {
        let generator = self.generator.as_ref().map(|generator| protocol::Shapes {
            shapes: generator.shapes().iter().map(|shape| shape.name().to_owned()).collect(),
            max_size: generator.max_size() as u64,
        });
        let count = problem.layout().count;
        let description = serde_json::json!(protocol::Description {
            mark: protocol::MARK.to_owned(),
            expression: expression.to_owned(),
            reference: self.reference.is_some(),
            explanation: self.text.is_some(),
            generator,
            cases: [count.min() as u64, count.max() as u64],
            ..Default::default()
        });
        format!("{description}\n")
    }
}

impl<P: Problem> fmt::Debug for Cli<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cli").field("name", &self.command.get_name()).finish_non_exhaustive()
    }
}

fn print(text: &str) -> Result<(), Failure> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()).map_err(Failure::Output)
}
