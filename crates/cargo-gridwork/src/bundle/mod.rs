//! `bundle`: a problem's solution as one file for plain `rustc`.
//!
//! [`settings`] says what the judge takes.
//!
//! 1. [`gather`] finds the code.
//!    - [`crates`] asks Cargo what goes in.
//!    - [`load`] reads those files into a [`tree`] of units, each a piece of its [`source`], edited so
//!      that it needs no Cargo. [`entry`] gives the tree its `main`, and [`editions`] adapts it.
//!      [`flush`] keeps `println!` in order with the buffered answers.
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
mod flush;
mod gather;
mod heading;
mod load;
#[cfg(feature = "export")]
pub(crate) mod package;
mod print;
mod prune;
mod rustc;
mod settings;
mod source;
mod tokens;
mod tree;
mod trial;

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use clap::builder::PossibleValuesParser;
use itertools::Itertools;

use self::{
    compile::Compiler,
    crates::Build,
    entry::Entry,
    gather::Gatherer,
    heading::Heading,
    prune::Pruning,
    settings::{JUDGES, Settings},
};
use crate::{
    binary::Binary, disk, fixture::Fixture, problem::Problem, show, subject::Subject,
    workspace::Workspace,
};

/// Write a problem's solver as one Rust file for a judge, then compile and test that file
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cargo xtask bundle pole-minowe --for kattis\n  \
    cargo xtask bundle knights-fen --output main.rs -- --judge scoi")]
pub struct Args {
    /// The problem [default: the one whose folder this is]
    problem: Option<String>,
    /// Where to write it, or - to print it; only another bundle is replaced
    /// [default: target/bundle/PROBLEM.rs]
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    options: Options,
}

#[derive(clap::Args, Default)]
pub(crate) struct Options {
    /// The judge to submit to [default: the key `judge`, or else the judge at the problem's `url`]
    #[arg(long = "for", value_name = "JUDGE")]
    #[arg(value_parser = PossibleValuesParser::new(JUDGES.keys().map(String::as_str)))]
    pub(crate) judge: Option<String>,
    /// Leave out input repair, for a small file that Rust 1.75 compiles [default for short problems]
    #[arg(long)]
    pub(crate) slim: bool,
    /// Write it even if it fails a fixture, provided that the binary fails in the same way
    #[arg(long)]
    pub(crate) force: bool,
    /// Compile and test the file with this compiler, such as the judge's version
    #[arg(long, value_name = "PATH")]
    pub(crate) rustc: Option<PathBuf>,
    /// The problem's own flags, which are fixed in the bundle
    #[arg(last = true)]
    pub(crate) args: Vec<String>,
}

pub(crate) struct Bundle {
    pub(crate) text: String,
    /// What it has been tried on.
    pub(crate) tried: String,
    /// Notes on how the judge may differ from the trial.
    doubts: Vec<String>,
}

pub(crate) fn run(workspace: &Workspace, args: &Args) -> Result<()> {
    let problem = workspace.problem_or_here(args.problem.as_deref())?;
    let default_path = workspace.target().join("bundle").join(format!("{}.rs", problem.name));
    let path = Some(args.output.as_ref().unwrap_or(&default_path)).filter(|&path| path != "-");
    if let Some(path) = path {
        disk::ensure_replaceable(path, "a bundle", heading::is_bundle)?;
    }
    let Bundle { text, tried, doubts } =
        make(workspace, problem, &args.options).inspect_err(|_| {
            path.into_iter().chain([&default_path]).dedup().for_each(|path| warn_if_stale(path));
        })?;

    doubts.into_iter().for_each(show::note);
    let (ok, bytes) = (show::status(true), text.len());
    if let Some(path) = path {
        keep_edits(path)?;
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

/// Copies the bundle at `path` to a new name beside it, if someone may have edited it.
fn keep_edits(path: &Path) -> Result<()> {
    let old = if path.is_file() { fs::read(path)? } else { Vec::new() };
    if old.is_empty() || heading::is_unedited(&String::from_utf8_lossy(&old))? {
        return Ok(());
    }
    let mut copies = (1..).map(|number| path.with_extension(format!("edited-{number}")));
    let copy = copies.find(|copy| !copy.exists()).context("no name is free")?;
    let (name, copy_name) = (show::path(path), show::path(&copy));
    disk::write(&copy, old).with_context(|| format!("cannot write {copy_name}"))?;
    show::note(format!("warning: {name} may have been edited, so its text is kept in {copy_name}"));
    Ok(())
}

/// The bundle of a problem's solution, compiled and tried. Warnings go to standard error.
pub(crate) fn make(workspace: &Workspace, problem: &Problem, options: &Options) -> Result<Bundle> {
    let compiler = Compiler::new(options.rustc.as_deref())?;
    let version = &compiler.version;
    let settings = &Settings::new(problem, options.judge.as_deref(), version)?;
    let build = &Build::of(workspace, problem)?;
    let subject = subject(workspace, problem, build, &options.args)?;
    let heading = Heading { settings, flags: &options.args, version };
    let attempt = |pruning| {
        let gatherer = Gatherer { workspace, settings, build, entry: Entry::of(&subject), pruning };
        let (gathered, code) = fit::fit(&gatherer, options.slim || settings.is_slim(), &heading)?;
        anyhow::Ok((compiler.build(&code, &gathered, &gatherer)?, gathered, code))
    };

    let (mut compiled, mut gathered, mut code) = attempt(Pruning::ByInstance)?;
    if let Some(refusal) = compiled.refusal.take_if(|_| compiled.editions.is_empty()) {
        let larger = attempt(Pruning::ByName).ok();
        let Some(larger) = larger.filter(|(compiled, ..)| !compiled.editions.is_empty()) else {
            bail!(refusal);
        };
        (compiled, gathered, code) = larger;
    }
    gathered.remarks.iter().unique().for_each(show::note);
    for warning in compiled.warnings.iter().unique().chain(&compiled.refusal) {
        show::note(format!("warning: {warning}"));
    }
    let fixtures = Fixture::of(workspace, problem)?;
    let tried =
        trial::run(&subject, &fixtures, &compiled.programs, gathered.is_slim, options.force)?;
    let doubts = settings.doubts(version, &gathered.outside);
    let text = heading.above(&code, gathered.is_slim, &compiled.editions, &gathered.outside)?;
    Ok(Bundle { text, tried, doubts })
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
