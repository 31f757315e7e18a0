//! `cargo xtask verify`: runs every fixture and compares the output.

mod cause;
mod check;
pub(crate) mod groups;
mod report;
mod said;
pub(crate) mod select;
mod snapshot;
pub(crate) mod solutions;
mod watch;

use std::{path::PathBuf, process::Stdio};

use anyhow::{Result, ensure};
use gridwork_judge::{Build, files, grade::ReportFlags};

use self::{
    check::Check,
    report::{Report, Suite},
};
use crate::{
    binary::Binary,
    choice::{BadUsage, Chosen},
    fixture::{self, Fixture},
    problem::Problem,
    show, solver,
    subject::Subject,
    workspace::{CompileError, Workspace},
};

/// Build the solvers, run every fixture and compare the output
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cargo xtask verify\n  \
    cargo xtask verify pole-minowe --watch\n  \
    cargo xtask verify knights-fen --solver mine.cpp -- --judge scoi")]
pub struct Args {
    /// Only these problems or contests; `*` and `?` are wildcards [default: the problem whose
    /// folder this is, or all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Take the inputs and answers from DIR/PROBLEM instead of fixtures/PROBLEM
    #[arg(long, value_name = "DIR")]
    fixtures: Option<PathBuf>,
    /// Test this command or source file instead of the problem's solution, on the valid fixtures
    /// that have an answer
    #[arg(long, value_name = "CMD|SOURCE")]
    solver: Option<String>,
    /// Check that each program in a problem's solutions/ gets the verdict that its folder is named
    /// after
    #[arg(long, conflicts_with = "solver")]
    solutions: bool,
    /// Record missing and changed snapshots, unless an answer file contradicts the output
    #[arg(long, conflicts_with_all = ["fixtures", "solver", "solutions", "watch"])]
    bless: bool,
    /// Run every fixture with overflow checks and debug assertions, and not only after a wrong answer
    #[arg(long, conflicts_with_all = ["solver", "solutions"])]
    checked: bool,
    /// Run again whenever a source or a fixture changes
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    report: ReportFlags,
    /// Flags for the problem's binary; only the fixtures whose .args file has them are run
    #[arg(last = true)]
    args: Vec<String>,
}

impl Args {
    fn choice<'a>(&self, workspace: &'a Workspace) -> Result<Chosen<'a>> {
        let choice = workspace.choose(&self.problems)?;
        let is_one = !choice.is_everything && choice.problems.len() == 1;
        ensure!(
            is_one || self.solver.is_none() && self.args.is_empty(),
            BadUsage("--solver and a problem's own flags need one PROBLEM")
        );
        Ok(choice)
    }
}

pub(crate) fn run(workspace: &Workspace, args: &Args) -> Result<bool> {
    args.report.prepare()?;
    // A mistyped name is an error at once, even with `--watch`.
    args.choice(workspace)?;
    if args.watch { watch::run(workspace, args) } else { once(workspace, args) }
}

fn once(workspace: &Workspace, args: &Args) -> Result<bool> {
    let Chosen { mut problems, is_everything } = args.choice(workspace)?;
    if problems.is_empty() {
        show::note(format!("note: there is no problem yet; `{} new` adds one", workspace.host));
    }
    let mut roots = vec![workspace.fixtures(), workspace.snapshots()];
    if let Some(folder) = &args.fixtures {
        ensure!(folder.is_dir(), "{} is not a folder", show::path(folder));
        problems.retain(|problem| !is_everything || folder.join(&problem.name).is_dir());
        ensure!(!problems.is_empty(), "{} has no folder named after a problem", show::path(folder));
        roots = vec![folder.clone()];
    }
    if args.solutions {
        return solutions::run(workspace, args, &problems);
    }

    let binaries = if args.checked {
        workspace.build_checked(&problems, Stdio::inherit())?
    } else {
        workspace.build_all(&problems)?
    };
    let mut suites = Vec::new();
    for (problem, binary) in problems.iter().zip(binaries) {
        let suite = binary.and_then(|binary| suite(workspace, args, problem, &binary, &roots));
        suites.push(suite.unwrap_or_else(|error| {
            if error.is::<CompileError>() {
                Suite::not_compiled(&problem.name, error.to_string())
            } else {
                Suite::refused(&problem.name, error)
            }
        }));
    }
    if is_everything {
        for folder in unclaimed(workspace, &roots)? {
            let name = folder.file_name().unwrap_or_default().to_string_lossy();
            let reason = format!("{} belongs to no problem", show::path(&folder));
            match args.fixtures {
                // Someone's own collection may well hold problems that the workspace lacks.
                Some(_) => show::note(format!("warning: {reason}, so it is left out")),
                None => suites.push(Suite::refused(&name, reason)),
            }
        }
    }

    let report = Report::new(suites, args.fixtures.is_some());
    args.report.publish("verify", &report)?;
    Ok(report.passed)
}

fn suite(
    workspace: &Workspace,
    args: &Args,
    problem: &Problem,
    binary: &Binary,
    roots: &[PathBuf],
) -> Result<Suite> {
    let subject = Subject::new(workspace, problem, &binary.with(&args.args))?;
    // Without its interactor no fixture can be run, so report that once and not for each fixture.
    subject.judge()?;
    let folders: Vec<PathBuf> = roots.iter().map(|root| root.join(&problem.name)).collect();
    let fixtures = Fixture::all(&folders)?;
    if args.fixtures.is_none() {
        groups::ensure_consistent(&subject, &fixtures)?;
    }
    let snapshots = workspace.snapshots().join(&problem.name);
    let snapshots = args.fixtures.is_none().then_some(snapshots.as_path());
    let check = Check {
        workspace,
        subject: &subject,
        snapshots,
        bless: args.bless,
        is_checked: args.checked,
    };

    let Some(line) = &args.solver else {
        return Ok(Suite::new(&problem.name, check.ours(&fixtures)?));
    };
    Ok(match solver::build(workspace, line, problem.limits())? {
        Build::Failed(detail) => Suite::not_compiled(&problem.name, detail),
        build => Suite::new(&problem.name, check.theirs(&fixtures, &build.ready(line)?)?),
    })
}

/// Folders of fixtures that no problem would run, such as those of a renamed one.
fn unclaimed(workspace: &Workspace, roots: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut folders = Vec::new();
    for root in roots {
        for folder in files::inside(root)? {
            let name = folder.file_name().unwrap_or_default().to_string_lossy();
            if workspace.problem(&name).is_err() && fixture::holds_fixtures(&folder) {
                folders.push(folder);
            }
        }
    }
    Ok(folders)
}
