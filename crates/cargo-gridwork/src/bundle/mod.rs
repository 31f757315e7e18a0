//! `cargo xtask bundle`: a problem's judge path as one file for plain `rustc`.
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
mod draft;
mod entry;
mod flatten;
mod generated;
mod heading;
mod idle;
mod letters;
mod load;
mod names;
mod omit;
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
mod variables;

use std::{collections::BTreeSet, path::PathBuf};

use anyhow::{Context, Result, ensure};
use cargo_metadata::Edition;
use itertools::Itertools;

use self::{
    build::Build, compile::Compiler, crates::Crates, entry::Entry, heading::Heading, prune::Pruned,
    rustc::Rustc, source::Note,
};
use crate::{binary::Binary, disk, problem::Problem, show, workspace::Workspace};

/// Write a problem's solver as one Rust file for a judge, then compile and test that file
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cargo xtask bundle pole-minowe --slim\n  \
    cargo xtask bundle knights-fen --output main.rs -- --judge scoi")]
pub struct Args {
    /// The problem
    problem: String,
    /// Where to write it; only another bundle is replaced [default: target/bundle/PROBLEM.rs]
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Hold only plain reading, for a small file that Rust 1.75 compiles [default for short problems]
    #[arg(long)]
    slim: bool,
    /// Compile and test the file with this compiler, such as the judge's version
    #[arg(long, value_name = "PATH")]
    rustc: Option<PathBuf>,
    /// The problem's own flags, which are fixed in the bundle
    #[arg(last = true)]
    args: Vec<String>,
}

pub(crate) fn run(workspace: &Workspace, args: &Args) -> Result<()> {
    let problem = workspace.problem(&args.problem)?;
    let slim = args.slim || problem.is_slim();
    let default_path = workspace.target().join(format!("bundle/{}.rs", problem.name));
    let path = args.output.as_ref().unwrap_or(&default_path);
    disk::ensure_replaceable(path, "a bundle", heading::is_bundle)?;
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
    let description = binary.describe()?;
    let entry = Entry::of(&binary, &description);
    let (pruned, outside) = gather(workspace, problem, &build, &entry, slim)?;

    compiler.provide(&outside, &build, workspace, problem)?;
    let code = print::print(&pruned.tree, &pruned.kept);
    let programs = compiler.build(&code, &pruned, slim)?;
    let mut tested = Vec::new();
    let mut inputs = 0;
    for program in programs.iter().filter(|program| program.is_built) {
        inputs = trial::test(workspace, problem, &program.executable(), &binary, slim)
            .with_context(|| format!("the bundle fails under edition {}", program.edition))?;
        tested.push(program.edition);
    }

    let editions = programs.iter().map(|program| program.edition).collect_vec();
    let heading = Heading {
        problem,
        flags: &args.args,
        slim,
        version: &compiler.version,
        editions: &editions,
        outside: &outside,
    };
    let text = format!("{heading}{code}");
    let bytes = text.len();
    if let Some(limit) = problem.source_limit_bytes {
        let hint = if slim { "" } else { "; --slim makes it smaller" };
        ensure!(
            bytes <= limit,
            "the bundle has {bytes} bytes, but source-limit-bytes is {limit}{hint}"
        );
    }
    disk::write(path, text).with_context(|| format!("cannot write {}", path.display()))?;
    show::say(format!(
        "{} {}: {bytes} bytes, right on {} under {}",
        show::status(true),
        show::path(path),
        show::counted(inputs, "input"),
        heading::editions(&tested),
    ));
    Ok(())
}

/// The bundle's code, and the outside crates that it uses.
fn gather(
    workspace: &Workspace,
    problem: &Problem,
    build: &Build,
    entry: &Entry<'_>,
    slim: bool,
) -> Result<(Pruned, BTreeSet<String>)> {
    let is_program = !matches!(entry, Entry::Library(_));
    let crates = Crates::of(workspace, problem, build, is_program, slim)?;
    let rustc = Rustc::new(None).with(build.libraries_called(&crates.outside()));
    let mut tree = load::load(&crates, workspace.root(), &rustc.options()?)?;
    entry::install(&mut tree, entry, &crates.kit)?;
    let is_older = build.binary(problem)?.target.edition < Edition::E2024;
    let pruned =
        prune::prune(&tree, &rustc, if is_older { ["2021", "2024"] } else { ["2024", "2021"] })?;

    let mut used = BTreeSet::new();
    let mut barred = Vec::new();
    for note in pruned.kept.iter().flat_map(|&id| &pruned.tree[id].code.notes) {
        match note {
            Note::Outside { name, .. } if crates.offered.contains(name) => {
                _ = used.insert(name.clone())
            }
            Note::Outside { name, place } => barred.push(format!("  {place}: `{name}`")),
            Note::Warning(warning) => show::note(format!("warning: {warning}")),
            Note::Elsewhere => {}
        }
    }
    ensure!(
        barred.is_empty(),
        "the judge path uses crates from outside the workspace:\n{}\n\
         If the judge offers them, list them as `judge-crates` under [package.metadata.problem].",
        barred.iter().unique().join("\n")
    );
    Ok((pruned, used))
}
