//! `cargo xtask bundle`: a problem's judge path as one file for plain `rustc`.

mod cfg;
mod inline;
mod outside;
mod print;
mod prune;
mod rustc;
mod trial;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use self::{inline::Sources, rustc::Rustc};
use crate::{disk, problem::Problem, show, workspace::Workspace};

/// Write a problem's solver as one Rust file for a judge, then compile and test that file
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  cargo xtask bundle knights-fen --output main.rs -- --judge scoi"
)]
pub(crate) struct Args {
    /// The problem
    problem: String,
    /// Where to write it [default: target/bundle/PROBLEM.rs]
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The problem's own flags, which are fixed in the bundle
    #[arg(last = true)]
    args: Vec<String>,
}

pub(crate) fn run(workspace: &Workspace, args: &Args) -> Result<()> {
    let problem = workspace.problem(&args.problem)?;
    let binary = workspace.build(problem)?.with(&args.args);
    let description = binary.describe()?;

    // Cargo says which crates and features are left once the command line is off.
    let built = workspace.compile([
        "--quiet",
        "--lib",
        "--no-default-features",
        "--package",
        &problem.name,
    ])?;
    let sources = Sources::load(workspace, problem, &built, &description.expression)?;
    let file = prune::prune(sources.file, &Rustc::new(&sources.outside, |_| true))?;
    outside::check(&file, &sources.mentions, problem)?;
    let source = format!("{}\n{}", heading(problem, &args.args), print::print(&file.items));

    let scratch = tempfile::tempdir()?;
    let rustc = Rustc::new(&sources.outside, |name| outside::is_offered(problem, name));
    let mut inputs = 0;
    for edition in ["2021", "2024"] {
        let program = rustc.compile(&source, edition, scratch.path())?;
        inputs = trial::test(workspace, problem, &args.args, &program, &binary, &description)
            .context("the bundle fails")?;
    }
    let limit = problem.source_limit_bytes.unwrap_or(usize::MAX);
    ensure!(
        source.len() <= limit,
        "the bundle has {} bytes, but source-limit-bytes is {limit}",
        source.len()
    );

    let path = args
        .output
        .clone()
        .unwrap_or_else(|| workspace.target().join(format!("bundle/{}.rs", problem.name)));
    disk::write(&path, &source).with_context(|| format!("cannot write {}", path.display()))?;
    let (bytes, inputs) = (source.len(), show::counted(inputs, "input"));
    show::say(format!(
        "{} {}: {bytes} bytes, right on {inputs} under editions 2021 and 2024",
        show::status(true),
        show::path(&path)
    ));
    Ok(())
}

fn heading(problem: &Problem, flags: &[String]) -> String {
    let title = [&problem.name].into_iter().chain(flags).cloned().collect::<Vec<_>>().join(" ");
    let lines = [title].into_iter().chain(problem.url.clone()).filter(|line| !line.is_empty());
    lines.map(|line| format!("// {}\n", line.escape_debug())).collect()
}
