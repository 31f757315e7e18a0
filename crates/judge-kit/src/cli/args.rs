//! The arguments and `--help`. They use clap's builder, since its derive macros would take longer to
//! compile than all the rest of a solution.

use std::{
    num::NonZeroUsize,
    path::{Path, PathBuf},
};

use clap::{
    Arg, ArgAction, ArgMatches, Command, ValueEnum, builder::PossibleValue, error::ContextKind,
    value_parser,
};

use super::form::{Form, Format, Generator, Package};

/// The default size of a generated case.
pub(super) const USUAL_SIZE: usize = 20;

pub(super) fn parse(form: &dyn Form) -> Result<ArgMatches, clap::Error> {
    command(form).try_get_matches().map_err(|error| {
        // A mistyped command is parsed as FILE. Parsing again without FILE makes clap's error name
        // the right word.
        let command = command(form).mut_arg("file", |file| file.long("file").hide(true));
        let is_typo = |error: &clap::Error| {
            let word = error.get(ContextKind::InvalidSubcommand).map(ToString::to_string);
            error.get(ContextKind::SuggestedSubcommand).is_some()
                && word.is_some_and(|word| !Path::new(&word).exists())
        };
        command.try_get_matches().err().filter(is_typo).unwrap_or(error)
    })
}

/// The path that the argument `name` gives.
pub(super) fn path<'a>(matches: &'a ArgMatches, name: &str) -> Option<&'a Path> {
    matches.get_one(name).map(PathBuf::as_path)
}

/// The whole command line. Its help hides the commands and flags that this program lacks.
pub(super) fn command(form: &dyn Form) -> Command {
    let Package { name, version, description } = form.package();
    let command = form.add_flags(Command::new(name).version(version).about(description));
    let without_command = if form.is_interactive() {
        "Without a command, talks with the judge on standard input and output.".to_owned()
    } else {
        let example = example(name, "input.txt");
        format!("Without a command, prints the answers for FILE.\n\n{example}")
    };
    let reference = switch("reference", "Use the reference solver instead of the main one");
    let threads = "The maximum number of threads for parallel work [default: one per core]";
    command
        .override_usage(format!("{name} [OPTIONS] [FILE]\n       {name} <COMMAND> [OPTIONS]"))
        .after_help(without_command)
        .args([file(), reference.hide(form.reference().is_none()), count("threads", threads)])
        .subcommands([validate(form), generate(name, form.generator()), explain(form)])
        .subcommands(for_tools().map(|command| command.hide(true)))
}

fn validate(form: &dyn Form) -> Command {
    let groups: Vec<_> = form.groups().iter().map(|group| group.name).collect();
    let group = option("group", "NAME", "Also check the rule of this group of tests");
    Command::new("validate")
        .about("Check that an input has exactly the statement's format and bounds")
        .args([file(), group.hide(groups.is_empty()).value_parser(groups)])
        .after_help(example(form.package().name, "validate input.txt"))
}

fn generate(name: &str, generator: Option<Generator<'_>>) -> Command {
    let command = Command::new("generate")
        .about("Write a random valid input; the same seed gives the same input")
        .args(generate_options());
    let Some(Generator { max_size, unit, shapes }) = generator else { return command.hide(true) };
    let size = format!(
        "The size of a case, in {unit}, up to {max_size}; a shape may ignore it [default: \
         {USUAL_SIZE}, or {max_size} with --full]"
    );
    let lines = shapes.iter().map(|shape| format!("  {:12} {}", shape.name, shape.about));
    let list: String = lines.map(|line| line.trim_end().to_owned() + "\n").collect();
    let example = example(name, &format!("generate --seed 7 --size {max_size} > input.txt"));
    command.mut_arg("size", |arg| arg.help(size)).after_help(format!("Shapes:\n{list}\n{example}"))
}

fn generate_options() -> [Arg; 5] {
    let seed = option("seed", "N", "The seed of the random choices");
    let cases = "The number of cases, which may exceed the statement's limit [default: that \
                 limit, but at most 100 cases and 8 MB]";
    [
        seed.value_parser(value_parser!(u64)).default_value("1"),
        option("size", "N", "The size of a case").value_parser(value_parser!(usize)),
        option("shape", "NAME", "The kind of case, from the list below [default: the first]"),
        count("cases", cases),
        switch("full", "Make every length as large as the size allows"),
    ]
}

fn explain(form: &dyn Form) -> Command {
    let has = |format: &Format| form.explainer(*format).is_some();
    let picture = if has(&Format::Svg) { " --format svg > case.svg" } else { "" };
    let format = option("format", "FORMAT", "The format of the explanation");
    Command::new("explain")
        .about("Show why each answer is right")
        .args([file(), count("case", "Only this case, counted from 1")])
        .arg(format.value_parser(value_parser!(Format)).default_value("text"))
        .hide(!Format::value_variants().iter().any(has))
        .after_help(example(form.package().name, &format!("explain input.txt --case 2{picture}")))
}

/// The commands that [`gridwork_protocol`] describes.
fn for_tools() -> [Command; 4] {
    let required = |name, shown| positional(name, shown).required(true);
    [
        Command::new("describe").about("Print what this binary offers, as JSON"),
        Command::new("trace")
            .about("Print a generated input and the choices behind it, as JSON")
            .args(generate_options())
            .arg(switch("replay", "Take the choices from a JSON array on standard input")),
        Command::new("check")
            .about("Run the checker, with testlib's arguments and exit statuses")
            .args([
                required("input", "INPUT"),
                required("output", "OUTPUT"),
                required("answer", "ANSWER"),
            ]),
        Command::new("interact")
            .about(
                "Play the judge's side on standard input and output, as testlib's interactors do",
            )
            .args([required("input", "INPUT"), positional("unused", "UNUSED").num_args(1..)]),
    ]
}

fn example(name: &str, arguments: &str) -> String {
    format!("Example:\n  {name} {arguments}")
}

fn file() -> Arg {
    positional("file", "FILE").help("The input; standard input if left out or `-`")
}

fn positional(name: &'static str, shown: &'static str) -> Arg {
    Arg::new(name).value_name(shown).value_parser(value_parser!(PathBuf))
}

fn option(name: &'static str, value: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).value_name(value).help(help)
}

fn count(name: &'static str, help: &'static str) -> Arg {
    let parse = |text: &str| text.parse::<NonZeroUsize>().or(Err("expected an integer from 1 up"));
    option(name, "N", help).value_parser(parse)
}

fn switch(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).action(ArgAction::SetTrue).help(help)
}

impl ValueEnum for Format {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Text, Self::Json, Self::Svg]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(match self {
            Self::Text => PossibleValue::new("text").help("For a terminal"),
            Self::Json => {
                PossibleValue::new("json").help("One JSON object for each case, on its own line")
            }
            Self::Svg => PossibleValue::new("svg").help("A picture of one case"),
        })
    }
}
