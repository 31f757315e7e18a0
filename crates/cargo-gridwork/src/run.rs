//! `run`: runs a problem once, and shows all that it prints.

use std::{
    fs::File,
    io::{self, IsTerminal},
    path::{self, Path},
    process::Stdio,
};

use anyhow::{Context, Result, bail};
use gridwork_judge::{Data, End, Usage, files};
use itertools::Itertools;

use crate::{fixture::Fixture, problem::Problem, show, subject::Subject, workspace::Workspace};

const END_OF_INPUT: &str = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };

/// Run a problem once, with overflow checks, and show all that it prints
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cargo xtask run pole-minowe\n  \
    cargo xtask run pole-minowe statement\n  cargo xtask run pole-minowe large.txt --release")]
pub struct Args {
    /// The problem [default: the one whose folder this is]
    problem: Option<String>,
    /// The input [default: standard input]
    #[arg(value_name = "FIXTURE|FILE")]
    input: Option<String>,
    /// Run it as a judge would, without overflow checks and debug assertions
    #[arg(long)]
    release: bool,
    /// Flags for the problem's binary, in place of the fixture's
    #[arg(last = true)]
    args: Vec<String>,
}

enum Input {
    Standard,
    File(Data),
    Fixture(Fixture),
}

pub(crate) fn run(workspace: &Workspace, args: &Args) -> Result<bool> {
    let (problem, input) = match (&args.problem, &args.input, workspace.here()) {
        (Some(word), None, Some(here)) if workspace.problem(word).is_err() => (here, Some(word)),
        (name, input, _) => (workspace.problem_or_here(name.as_deref())?, input.as_ref()),
    };
    let input = input.map_or(Ok(Input::Standard), |name| find(workspace, problem, name))?;
    let flags = match &input {
        Input::Fixture(fixture) if args.args.is_empty() => fixture.args()?,
        _ => args.args.clone(),
    };
    let binary = if args.release {
        workspace.build(problem)?
    } else {
        workspace.build_checked(&[problem], Stdio::inherit())?.remove(0)?
    };
    let subject = Subject::new(workspace, problem, &binary)?.with(&flags);
    let input = match input {
        Input::Standard => None,
        Input::File(data) => Some(data),
        Input::Fixture(fixture) => Some(fixture.input(&subject)?),
    };

    let (passed, usage) = match input {
        Some(input) if subject.description.interactive => with_interactor(&subject, &input)?,
        input => attached(&subject, input.as_ref())?,
    };
    show::note(summary(problem, usage, args.release));
    Ok(passed)
}

fn find(workspace: &Workspace, problem: &Problem, name: &str) -> Result<Input> {
    if name == "-" {
        return Ok(Input::Standard);
    }
    let path = Path::new(name);
    if path.is_file() && files::has_extension(path, "gen") {
        let folder = path::absolute(path)?.with_file_name("");
        let is_it = |fixture: &Fixture| Some(fixture.files.stem.as_os_str()) == path.file_stem();
        let fixture = Fixture::all(&[folder])?.into_iter().find(is_it);
        return fixture.map(Input::Fixture).with_context(|| format!("{name:?} is not a fixture"));
    }
    let mut fixtures = Fixture::of(workspace, problem)?;
    let named = |name: &str| fixtures.iter().position(|fixture| fixture.name() == name);
    let is_file = path.exists() && !path.is_dir();
    let stem = name.strip_suffix(".in").or(name.strip_suffix(".gen")).filter(|_| !is_file);
    match named(name).or_else(|| named(stem?)) {
        Some(index) => Ok(Input::Fixture(fixtures.swap_remove(index))),
        None if is_file => Data::at(path).map(Input::File),
        None => bail!(
            "{name:?} is neither a file nor a fixture of {}, which has:\n{}",
            problem.name,
            show::indented(&show::excerpt(&fixtures.iter().map(Fixture::name).join("\n"), 20))
        ),
    }
}

/// The program shares our standard output and error, so both appear at once and in the order
/// written.
fn attached(subject: &Subject<'_>, input: Option<&Data>) -> Result<(bool, Usage)> {
    let stdin = match input {
        Some(data) => File::open(data.path()).context("cannot read the input")?.into(),
        None => Stdio::inherit(),
    };
    if input.is_none() && io::stdin().is_terminal() {
        let what = if subject.description.interactive { "judge's part" } else { "input" };
        show::note(format!(
            "Type or paste the {what}, and end it with {END_OF_INPUT} on an empty line."
        ));
    }
    // No limit is enforced, but infinite recursion should not use up the machine's memory.
    let program = subject.binary.with_stack(subject.problem.limits().memory);
    let (end, usage) = program.run_attached(stdin)?;
    if end != End::Exit(0) {
        show::note(format!("ended with {end}"));
    }
    Ok((end == End::Exit(0), usage))
}

/// The input is the interactor's, and the interaction is shown once it has ended.
fn with_interactor(subject: &Subject<'_>, input: &Data) -> Result<(bool, Usage)> {
    show::keep_standard_error_whole();
    let outcome = subject.judge()?.test_once(&subject.binary.program, input, None)?;
    match &outcome.fault {
        Some(fault) => show::say(fault),
        None => {
            show::say(String::from_utf8_lossy(&outcome.run.stdout.read()?).trim_end());
            show::note(show::standard_error(&outcome.run.stderr, usize::MAX)?);
        }
    }
    Ok((outcome.fault.is_none(), outcome.run.usage))
}

fn summary(problem: &Problem, usage: Usage, is_release: bool) -> String {
    let limits = problem.limits();
    let figure = |used: String, limit: String, is_over: bool| {
        if is_over { format!("{used} (over the limit of {limit})") } else { used }
    };
    format!(
        "{}, {}{}",
        figure(show::time(usage.time), show::time(limits.time), usage.time > limits.time),
        figure(
            show::memory(usage.memory),
            show::memory(limits.memory),
            usage.memory > limits.memory
        ),
        if is_release { "" } else { ", with overflow checks; --release runs without" }
    )
}
