//! `bundle`: a problem's judge path as one file for plain `rustc`.
//!
//! [`crates`] asks Cargo what goes in. [`load`] reads those files into a tree of units, each a piece
//! of the user's text as [`rewrite`] has edited it. [`prune`] decides which units stay, and states its
//! rule. [`print`](mod@print) writes them, and the file is then compiled and tried as a judge would.

mod build;
mod builtin;
mod cfg;
mod compact;
mod compile;
mod crates;
mod credit;
mod draft;
mod editions;
mod entry;
mod expansion;
mod gather;
mod generated;
mod heading;
mod idle;
mod load;
mod names;
mod omit;
mod packages;
mod print;
mod prune;
mod reach;
mod rewrite;
mod rustc;
mod source;
mod split;
mod tokens;
mod trial;
mod unit;
mod untidy;
mod variables;

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;

use self::{
    build::Build,
    compile::Compiler,
    entry::Entry,
    gather::{Gathered, gather},
    heading::Heading,
    print::{Spacing, print},
};
use crate::{
    binary::Binary, disk, fixture::Fixture, problem::Problem, show, subject::Subject,
    workspace::Workspace,
};

/// The smallest limit on a source that a well-known judge has.
const USUAL_LIMIT: usize = 50_000;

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
    let mut compiler = Compiler::new(args.rustc.as_deref())?;
    let build = Build::of(workspace, problem)?;
    let executable =
        build.binary(problem)?.executable.as_ref().context("cargo names no executable")?;
    let binary = Binary::new(executable.as_std_path()).with(&args.args);
    ensure!(
        binary.has_kit || args.args.is_empty(),
        "{} has no flags to fix in a bundle",
        problem.name
    );
    let subject = Subject::new(workspace, problem, &binary)?;
    let entry = Entry::of(&binary, &subject.description);

    let version = compiler.version.clone();
    let heading = |gathered: &Gathered, editions: &[&str]| {
        let (slim, outside) = (gathered.is_slim, &gathered.outside);
        Heading { problem, flags: &args.args, slim, version: &version, editions, outside }
            .to_string()
    };
    let (gathered, code) = fit(
        problem.source_limit_bytes,
        args.slim || problem.is_slim(),
        |is_slim| gather(workspace, problem, &build, &entry, is_slim),
        |gathered| heading(gathered, compiler.editions()).len(),
    )?;

    compiler.provide(&gathered.outside, &build, workspace, problem)?;
    let programs = compiler.build(&code, &gathered.pruned, gathered.is_slim)?;
    let fixtures = Fixture::of(workspace, problem)?;
    let mut findings = trial::Findings::default();
    let mut tested = Vec::new();
    for program in programs.iter().filter(|program| program.is_built) {
        findings = trial::test(&subject, &fixtures, &program.executable(), gathered.is_slim)
            .with_context(|| format!("the bundle fails under edition {}", program.edition))?;
        tested.push(program.edition);
    }
    if let Some(first) = findings.disputes.first().filter(|_| !args.force) {
        bail!(
            "the solution itself fails {first}\n\
             Its bundle answers just as it does; --force writes that all the same."
        );
    }
    for warning in &findings.warnings {
        show::note(format!("warning: {warning}"));
    }
    for dispute in &findings.disputes {
        show::note(format!("warning: the solution and its bundle both fail {dispute}"));
    }

    let editions = programs.iter().map(|program| program.edition).collect_vec();
    let inputs = show::counted(findings.inputs, "input");
    Ok(Bundle {
        text: heading(&gathered, &editions) + &code,
        tried: format!("right on {inputs} under {}", heading::editions(&tested)),
    })
}

/// The most readable code that stays within `limit`, together with its heading.
fn fit(
    limit: Option<usize>,
    is_slim: bool,
    gather: impl Fn(bool) -> Result<Gathered>,
    heading_bytes: impl Fn(&Gathered) -> usize,
) -> Result<(Gathered, String)> {
    let bytes = |gathered: &Gathered, spacing: Spacing| {
        heading_bytes(gathered) + print(&gathered.pruned, spacing).len()
    };
    let excess = |gathered: &Gathered, spacing: Spacing| {
        let bytes = bytes(gathered, spacing);
        let limit = limit.filter(|&limit| bytes > limit)?;
        Some(format!("{bytes} bytes, but source-limit-bytes is {limit}"))
    };

    let mut gathered = gather(is_slim)?;
    if !is_slim && let Some(excess) = excess(&gathered, Spacing::Kept) {
        match gather(true) {
            Ok(slim) => {
                show::note(format!("note: a full bundle has {excess}, so this one is slim"));
                gathered = slim;
            }
            Err(error) => show::note(format!("note: the bundle cannot be made slim: {error:#}")),
        }
    }
    for warning in gathered.warnings.iter().unique() {
        show::note(format!("warning: {warning}"));
    }
    let mut spacing = Spacing::Kept;
    if let Some(spaced) = excess(&gathered, spacing) {
        spacing = Spacing::Dropped;
        if let Some(excess) = excess(&gathered, spacing) {
            bail!("the bundle has {excess}");
        }
        show::note(format!("note: the bundle has {spaced}, so its libraries lose their spacing"));
    }
    if limit.is_none() && bytes(&gathered, spacing) > USUAL_LIMIT {
        show::note(format!(
            "warning: some judges take only {USUAL_LIMIT} bytes; set source-limit-bytes under \
             [package.metadata.problem], and the bundle is made to fit"
        ));
    }
    let code = print(&gathered.pruned, spacing);
    Ok((gathered, code))
}
