use std::{
    num::NonZeroUsize,
    path::{Path, PathBuf},
};

use clap::{ArgMatches, Args as _, Command, error::ContextKind};
use itertools::Itertools;

use super::{Menu, Program};

/// The size of a generated case, unless one is asked for.
pub(super) const USUAL_SIZE: usize = 20;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(subcommand)]
    pub(super) action: Option<Action>,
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
    /// The most threads to use [default: all cores, if the work repays it]
    #[arg(long, value_name = "N")]
    pub(super) threads: Option<NonZeroUsize>,
}

#[derive(clap::Subcommand)]
pub(super) enum Action {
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
    /// Run the checker, as testlib's are run
    #[command(hide = true)]
    Check { input: PathBuf, output: PathBuf, answer: PathBuf },
    /// Play the judge's side on standard input and output, as testlib's interactors do
    #[command(hide = true)]
    Interact { input: PathBuf, unused: Vec<PathBuf> },
}

#[derive(clap::Args)]
pub(super) struct Generate {
    /// The seed of the random choices
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub(super) seed: u64,
    #[arg(long, value_name = "N")]
    pub(super) size: Option<usize>,
    /// The kind of case, from the list below [default: the first]
    #[arg(long, value_name = "NAME")]
    pub(super) shape: Option<String>,
    /// How many cases, even past the statement's limit [default: all it allows, up to 100 and 8 MiB]
    #[arg(long, value_name = "N")]
    pub(super) cases: Option<NonZeroUsize>,
    /// Make every length as great as the size allows
    #[arg(long)]
    pub(super) full: bool,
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
pub(crate) enum Format {
    /// For a terminal
    Text,
    /// One object a line, one line a case
    Json,
    /// A picture of one case
    Svg,
}

impl Program {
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
        let name = self.name;
        let example = |line: &str| format!("Example:\n  {name} {line}");
        let draws = self.formats.contains(&Format::Svg);
        let explain = if draws { "--case 2 --format svg > case.svg" } else { "--case 2" };
        let usual = if self.is_interactive() {
            "Without a command, talks with the judge on standard input and output.".to_owned()
        } else {
            format!(
                "Without a command, prints the judge's output for FILE.\n\n{}",
                example("input.txt")
            )
        };
        Args::augment_args(self.own_command())
            .override_usage(format!("{name} [OPTIONS] [FILE]\n       {name} <COMMAND> [OPTIONS]"))
            .after_help(usual)
            .mut_arg("reference", |argument| argument.hide(!self.reference))
            .mut_subcommand("validate", |task| task.after_help(example("validate input.txt")))
            .mut_subcommand("explain", |task| {
                task.hide(self.formats.is_empty())
                    .after_help(example(&format!("explain input.txt {explain}")))
            })
            .mut_subcommand("generate", |task| {
                let Menu { max_size, unit, shapes, .. } = &self.menu;
                let size = format!(
                    "The size of a case, in {unit} (at most {max_size}), where the shape has one \
                     [default: {USUAL_SIZE}, or with --full the most]"
                );
                let list = shapes
                    .iter()
                    .map(|(name, about)| format!("  {name:12} {about}").trim_end().to_owned())
                    .join("\n");
                let line = format!("generate --seed 7 --size {max_size} > input.txt");
                task.hide(shapes.is_empty())
                    .mut_arg("size", |argument| argument.help(size))
                    .after_help(format!("Shapes:\n{list}\n\n{}", example(&line)))
            })
    }

    /// The problem's name and its own flags, which every subcommand takes.
    fn own_command(&self) -> Command {
        let mut command = Command::new(self.name).version(self.version).about(self.about);
        for add_flags in &self.flags {
            let own = add_flags(Command::new("flags"));
            let global = own
                .get_arguments()
                .map(|argument| argument.clone().global(true).help_heading("Problem options"));
            command = command.args(global).groups(own.get_groups());
        }
        command
    }
}
