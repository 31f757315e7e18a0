//! The form of a program whose [`Problem`] is in a library.

use std::{any, fmt, process::ExitCode};

use clap::{Arg, ArgMatches, Command};

#[cfg(feature = "explain")]
use crate::render::{Json, Picture};
use crate::{
    Layout, Problem, Scanner, Talk,
    cli::{
        self, batch,
        form::{self, Explainer, Form, Format, Group, Judge, Package, Parser, Solver},
        threads,
    },
    generate::Generator,
};

/// A problem's binary. Each method attaches an optional part, which `--help` then shows.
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
///         .run()
/// }
/// ```
#[must_use]
pub struct Cli<P: Problem + 'static> {
    package: Package,
    flags: Option<(AddFlags, Configure<P>)>,
    reference: Option<Solve<P>>,
    generator: Option<Generator<P>>,
    checker: Option<Check<P>>,
    groups: Vec<(&'static str, Rule<P>)>,
    explanations: Vec<(Format, Explain<P>)>,
}

type AddFlags = fn(Command) -> Command;

/// Gives the problem that the flags ask for, and an expression that builds it.
type Configure<P> = fn(&ArgMatches) -> Result<(P, String), clap::Error>;
type Solve<P> = fn(&P, &<P as Problem>::Case) -> <P as Problem>::Answer;
type Rule<P> = fn(&<P as Problem>::Case) -> bool;
type Check<P> = fn(&P, &<P as Problem>::Case, &mut Talk<'_>, &mut Talk<'_>) -> Result<(), String>;

/// Explains a case. The last two arguments are its number and the terminal's width.
type Explain<P> = Box<dyn Fn(&P, &<P as Problem>::Case, usize, usize) -> String + Send + Sync>;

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
    pub fn new(name: &'static str, version: &'static str, description: &'static str) -> Self {
        Self {
            package: Package { name, version, description },
            flags: None,
            reference: None,
            generator: None,
            checker: None,
            groups: Vec::new(),
            explanations: Vec::new(),
        }
    }

    /// Adds the problem's own flags.
    pub fn flags<F: Flags<P>>(self) -> Self {
        let configure: Configure<P> =
            |matches| F::from_arg_matches(matches).map(|f| (f.problem(), f.expression()));
        let add_flags: AddFlags = |command| {
            let own = F::augment_args(Command::new("flags"));
            let global = |flag: &Arg| flag.clone().global(true).help_heading("Problem options");
            command.args(own.get_arguments().map(global)).groups(own.get_groups())
        };
        Self { flags: Some((add_flags, configure)), ..self }
    }

    /// Adds `--reference`: a second solver, usually by brute force.
    pub fn reference(self, solve: fn(&P, &P::Case) -> P::Answer) -> Self {
        Self { reference: Some(solve), ..self }
    }

    /// Adds `generate`.
    pub fn generator(self, generator: Generator<P>) -> Self {
        Self { generator: Some(generator), ..self }
    }

    /// Adds a checker, as [`Solution::checker`](crate::Solution::checker) does.
    pub fn checker(
        self,
        check: fn(&P, &P::Case, &mut Talk<'_>, &mut Talk<'_>) -> Result<(), String>,
    ) -> Self {
        Self { checker: Some(check), ..self }
    }

    /// Gives a group of tests a `rule`, as [`Solution::group`](crate::Solution::group) does.
    pub fn group(mut self, name: &'static str, rule: fn(&P::Case) -> bool) -> Self {
        self.groups.push((name, rule));
        self
    }

    /// Does what the process's arguments ask, and returns its exit status.
    #[must_use]
    pub fn run(self) -> ExitCode {
        let run = || {
            let expression = format!("{}::default()", any::type_name::<P>());
            cli::run(&Library { cli: &self, problem: P::default(), expression })
        };
        threads::with_deep_stack(&run).into()
    }
}

#[cfg(feature = "explain")]
impl<P: Problem> Cli<P> {
    /// Adds `explain`. The last argument of `write` is the terminal's width in characters. Any
    /// [`Ink`](crate::render::Ink) is removed where colour is not wanted.
    pub fn explain_text(self, write: fn(&P, &P::Case, usize) -> String) -> Self {
        self.explain(
            Format::Text,
            Box::new(move |problem, case, _, width| write(problem, case, width)),
        )
    }

    /// Adds `explain --format json`.
    pub fn explain_json(self, write: fn(&P, &P::Case) -> Json) -> Self {
        self.explain(
            Format::Json,
            Box::new(move |problem, case, number, _| write(problem, case).line(number)),
        )
    }

    /// Adds `explain --format svg`.
    pub fn explain_svg(self, draw: fn(&P, &P::Case) -> Picture) -> Self {
        self.explain(
            Format::Svg,
            Box::new(move |problem, case, _, _| draw(problem, case).to_string()),
        )
    }

    fn explain(mut self, format: Format, explain: Explain<P>) -> Self {
        self.explanations.push((format, explain));
        self
    }
}

impl<P: Problem> fmt::Debug for Cli<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cli").field("name", &self.package.name).finish_non_exhaustive()
    }
}

/// A problem, configured by its flags, together with its optional parts.
struct Library<'a, P: Problem + 'static> {
    cli: &'a Cli<P>,
    problem: P,
    expression: String,
}

impl<P: Problem + Sync> Library<'_, P> {
    fn solver_of(
        &self,
        solve: impl Fn(&P, &P::Case) -> P::Answer + Copy + Sync + 'static,
    ) -> Solver<'_> {
        let problem = &self.problem;
        let answer = move |number, case: P::Case, output: &mut String| {
            problem.print(number, &solve(problem, &case), output);
        };
        let read = |input: &mut Scanner<'_>| problem.parse(input);
        Solver::Parallel(batch::solver(
            |_, rest| problem.may_start_case(rest),
            read,
            move || answer,
        ))
    }
}

impl<P: Problem + Sync> Form for Library<'_, P> {
    fn package(&self) -> Package {
        self.cli.package
    }

    fn layout(&self) -> Layout {
        self.problem.layout()
    }

    fn solver(&self) -> Solver<'_> {
        self.solver_of(P::solve)
    }

    fn reference(&self) -> Option<Solver<'_>> {
        self.cli.reference.map(|solve| self.solver_of(solve))
    }

    fn parser(&self) -> Option<Parser<'_, ()>> {
        Some(Box::new(|input| self.problem.parse(input).map(drop)))
    }

    fn generator(&self) -> Option<form::Generator<'_>> {
        let generator = self.cli.generator.as_ref()?;
        let shapes = generator.shapes().iter().map(|shape| form::Shape {
            name: shape.name(),
            about: shape.about(),
            write_case: Box::new(|choices| (shape.case)(&self.problem, choices)),
        });
        let (max_size, unit) = (generator.max_size(), generator.unit());
        Some(form::Generator { max_size, unit, shapes: shapes.collect() })
    }

    fn judge(&self) -> Option<Parser<'_, Judge<'_>>> {
        let check = self.cli.checker?;
        Some(Box::new(move |input| {
            let case = self.problem.parse(input)?;
            Ok(Box::new(move |output, answer| check(&self.problem, &case, output, answer)))
        }))
    }

    fn groups(&self) -> Vec<Group<'_>> {
        let groups = self.cli.groups.iter().map(|&(name, rule)| Group {
            name,
            rule: Box::new(move |input| Ok(rule(&self.problem.parse(input)?))),
        });
        groups.collect()
    }

    fn explainer(&self, format: Format) -> Option<Parser<'_, Explainer<'_>>> {
        let (_, explain) = self.cli.explanations.iter().rfind(|(offered, _)| *offered == format)?;
        Some(Box::new(move |input| {
            let case = self.problem.parse(input)?;
            Ok(Box::new(move |number, width| explain(&self.problem, &case, number, width)))
        }))
    }

    fn add_flags(&self, command: Command) -> Command {
        let Some((add_flags, _)) = self.cli.flags else { return command };
        add_flags(command)
    }

    fn with_flags(&self, matches: &ArgMatches) -> Option<Result<Box<dyn Form + '_>, clap::Error>> {
        let (_, configure) = self.cli.flags?;
        let configured = |(problem, expression)| Library { cli: self.cli, problem, expression };
        Some(configure(matches).map(|parts| Box::new(configured(parts)) as _))
    }

    fn expression(&self) -> &str {
        &self.expression
    }
}
