//! `bundle`: a problem's judge path as one file for plain `rustc`.
//!
//! 1. [`gather`] finds the code.
//!    - [`crates`] asks Cargo what goes in.
//!    - [`load`] reads those files into a [`tree`] of units, each a piece of its [`source`], edited so
//!      that it needs no Cargo. [`entry`] gives the tree its `main`.
//!    - [`prune`] decides which units stay, and states its rule.
//! 2. [`fit`] has them [`print`](mod@print)ed within the judge's limit on size.
//! 3. [`compile`] builds that text with the judge's [`rustc`].
//! 4. [`trial`] runs it beside the problem's binary.
//! 5. Only then is it written, under a [`heading`] that says what it was tried with.

mod compile;
mod crates;
mod editions;
mod entry;
mod fit;
mod gather;
mod heading;
mod load;
mod print;
mod prune;
mod rustc;
mod source;
mod tokens;
mod tree;
mod trial;

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use self::{
    compile::Compiler,
    crates::Build,
    entry::Entry,
    gather::{Gathered, Gatherer},
    heading::Heading,
};
use crate::{
    binary::Binary, disk, fixture::Fixture, problem::Problem, show, subject::Subject,
    workspace::Workspace,
};

/// Write a problem's solver as one Rust file for a judge, then compile and test that file
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cargo xtask bundle pole-minowe --slim\n  \
    cargo xtask bundle knights-fen --output main.rs -- --judge scoi")]
pub struct Args {
    /// The problem [default: the one whose folder this is]
    problem: Option<String>,
    /// Where to write it, or - to print it; only another bundle is replaced
    /// [default: target/bundle/PROBLEM.rs]
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Hold only plain reading, for a small file that Rust 1.75 compiles [default for short problems]
    #[arg(long)]
    slim: bool,
    /// Write it though a fixture disagrees, if it answers as the binary does
    #[arg(long)]
    force: bool,
    /// Compile and test the file with this compiler, such as the judge's version
    #[arg(long, value_name = "PATH")]
    rustc: Option<PathBuf>,
    /// The problem's own flags, which are fixed in the bundle
    #[arg(last = true)]
    args: Vec<String>,
}

struct Bundle {
    text: String,
    /// What it has been tried on.
    tried: String,
}

pub(crate) fn run(workspace: &Workspace, args: &Args) -> Result<()> {
    let problem = workspace.problem_or_here(args.problem.as_deref())?;
    let default_path = workspace.target().join("bundle").join(format!("{}.rs", problem.name));
    let path = Some(args.output.as_ref().unwrap_or(&default_path)).filter(|&path| path != "-");
    if let Some(path) = path {
        disk::ensure_replaceable(path, "a bundle", heading::is_bundle)?;
    }
    let Bundle { text, tried } = make(workspace, problem, args).inspect_err(|_| {
        path.into_iter().chain([&default_path]).dedup().for_each(|path| warn_if_stale(path));
    })?;

    let (ok, bytes) = (show::status(true), text.len());
    if let Some(path) = path {
        disk::write(path, text).with_context(|| format!("cannot write {}", path.display()))?;
        show::say(format!("{ok} {}: {bytes} bytes, {tried}", show::path(path)));
    } else {
        let mut stdout = io::stdout();
        let printed = stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush());
        printed.context("cannot print the bundle")?;
        show::note(format!("{ok} {bytes} bytes, {tried}"));
    }
    Ok(())
}

fn warn_if_stale(path: &Path) {
    if path.metadata().is_ok_and(|file| file.len() > 0) {
        let path = show::path(path);
        show::note(format!("warning: {path} is left from an earlier run, and is out of date"));
    }
}

fn make(workspace: &Workspace, problem: &Problem, args: &Args) -> Result<Bundle> {
    let compiler = Compiler::new(args.rustc.as_deref())?;
    let build = Build::of(workspace, problem)?;
    let subject = subject(workspace, problem, &build, &args.args)?;
    let heading = |gathered: &Gathered, editions: &[&str]| {
        let (slim, outside, version) = (gathered.is_slim, &gathered.outside, &compiler.version);
        Heading { problem, flags: &args.args, slim, version, editions, outside }.to_string()
    };

    let gatherer = Gatherer { workspace, problem, build: &build, entry: Entry::of(&subject) };
    let is_slim = args.slim || problem.is_slim();
    let (gathered, code) = fit::fit(&gatherer, is_slim, problem.source_limit_bytes, |gathered| {
        heading(gathered, compiler.editions()).len()
    })?;
    let compiled = compiler.with(&gathered.outside, &gatherer)?.build(&code, &gathered)?;
    let fixtures = Fixture::of(workspace, problem)?;
    let tried = trial::run(&subject, &fixtures, &compiled.programs, gathered.is_slim, args.force)?;
    Ok(Bundle { text: heading(&gathered, &compiled.editions) + &code, tried })
}

/// The problem's binary in `build`, with the `flags` that the bundle fixes.
fn subject<'a>(
    workspace: &Workspace,
    problem: &'a Problem,
    build: &Build,
    flags: &[String],
) -> Result<Subject<'a>> {
    let path = build.binary(problem)?.executable.as_ref().context("cargo names no executable")?;
    let binary = Binary::new(path.as_std_path()).with(flags);
    ensure!(binary.has_kit || flags.is_empty(), "{} has no flags to fix in a bundle", problem.name);
    Subject::new(workspace, problem, &binary)
}
