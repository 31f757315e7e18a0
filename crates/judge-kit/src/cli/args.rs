use std::{
    fmt::Write,
    num::NonZeroUsize,
    path::{Path, PathBuf},
};

use clap::{ArgMatches, Args as _, Command, error::ContextKind};

use super::Cli;
use crate::Problem;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(subcommand)]
    pub(super) task: Option<Task>,
    #[command(flatten)]
    pub(super) solve: Solve,
}

#[derive(clap::Args, Default, PartialEq)]
pub(super) struct Solve {
    /// The input; standard input if left out or `-`
    pub(super) file: Option<PathBuf>,
    /// Use the plain reference solver instead of the fast one
    #[arg(long)]
    pub(super) reference: bool,
    /// The most threads to use [default: all cores, if the input is large]
    #[arg(long, value_name = "N")]
    pub(super) threads: Option<NonZeroUsize>,
}

#[derive(clap::Subcommand)]
pub(super) enum Task {
    /// Check that an input has exactly the statement's format and bounds
    Validate {
        /// The input; standard input if left out or `-`
        file: Option<PathBuf>,
    },
    /// Write a legal input, the same for the same seed
    Generate(Generate),
    /// Show why each answer is right
    Explain(Explain),
    /// Print what this binary offers, as JSON
    #[command(hide = true)]
    Describe,
    /// Print a generated input and the choices behind it, as JSON
    #[command(hide = true)]
    Trace {
        #[command(flatten)]
        generate: Generate,
        /// Take the choices from a JSON array on standard input
        #[arg(long)]
        replay: bool,
    },
}

#[derive(clap::Args)]
pub(super) struct Generate {
    /// The seed of the random choices
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub(super) seed: u64,
    #[arg(long, value_name = "N", default_value_t = 20)]
    pub(super) size: usize,
    /// The kind of case, from the list below [default: the first]
    #[arg(long, value_name = "NAME")]
    pub(super) shape: Option<String>,
    /// How many cases, even past the statement's limit [default: as many as fit, up to 100]
    #[arg(long, value_name = "N")]
    pub(super) cases: Option<NonZeroUsize>,
}

#[derive(clap::Args)]
pub(super) struct Explain {
    /// The input; standard input if left out or `-`
    pub(super) file: Option<PathBuf>,
    /// Only this case, counted from 1
    #[arg(long, value_name = "N")]
    pub(super) case: Option<NonZeroUsize>,
    /// The form of the explanation
    #[arg(long, value_enum, default_value_t = Format::Text)]
    pub(super) format: Format,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub(super) enum Format {
    /// For a terminal
    Text,
    /// One object a line, one line a case
    Json,
    /// A picture of one case
    Svg,
}

impl<P: Problem> Cli<P> {
    pub(super) fn matches(&self) -> Result<ArgMatches, clap::Error> {
        self.full_command().try_get_matches().map_err(|error| {
            // A mistyped command is taken for FILE. Without FILE, clap blames the right word.
            let command = self.full_command().mut_arg("file", |file| file.long("file").hide(true));
            let is_typo = |error: &clap::Error| {
                let word = error.get(ContextKind::InvalidSubcommand).map(ToString::to_string);
                error.get(ContextKind::SuggestedSubcommand).is_some()
                    && word.is_some_and(|word| !Path::new(&word).exists())
            };
            command.try_get_matches().err().filter(is_typo).unwrap_or(error)
        })
    }

    /// The whole command line, whose help shows only what this problem has.
    pub(super) fn full_command(&self) -> Command {
        let name = self.command.get_name();
        let example = |line: &str| format!("Example:\n  {name} {line}");
        let explain =
            if self.svg.is_some() { "--case 2 --format svg > case.svg" } else { "--case 2" };
        let explains = self.text.is_some() || self.json.is_some() || self.svg.is_some();
        Args::augment_args(self.command.clone())
            .override_usage(format!("{name} [OPTIONS] [FILE]\n       {name} <COMMAND> [OPTIONS]"))
            .after_help(format!(
                "Without a command, prints the judge's output for FILE.\n\n{}",
                example("input.txt")
            ))
            .mut_arg("reference", |argument| argument.hide(self.reference.is_none()))
            .mut_subcommand("validate", |task| task.after_help(example("validate input.txt")))
            .mut_subcommand("explain", |task| {
                task.hide(!explains).after_help(example(&format!("explain input.txt {explain}")))
            })
            .mut_subcommand("generate", |task| {
                let Some(generator) = &self.generator else { return task.hide(true) };
                let mut shapes = String::from("Shapes:\n");
                for shape in generator.shapes() {
                    let _ = writeln!(shapes, "  {:12} {}", shape.name(), shape.about());
                }
                let (unit, most) = (generator.unit(), generator.max_size());
                let size = format!(
                    "The size of a case, in {unit} (at most {most}), where the shape has one"
                );
                let line = format!("generate --seed 7 --size {most} > input.txt");
                task.mut_arg("size", |argument| argument.help(size))
                    .after_help(format!("{shapes}\n{}", example(&line)))
            })
    }
}
