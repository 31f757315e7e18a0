//! `cargo xtask verify`: runs every fixture and compares the output.

mod check;
mod report;
mod snapshot;

use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use rayon::prelude::*;

use self::{
    check::Check,
    report::{Outcome, Report, Suite},
};
use crate::{
    binary::Binary,
    fixture::{self, Fixture},
    process::Program,
    show,
    workspace::Workspace,
};

/// Build the solvers, run every fixture and compare the output
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  cargo xtask verify\n  cargo xtask verify knights-fen --solver 'python3 mine.py'"
)]
pub(crate) struct Args {
    /// Only this problem
    problem: Option<String>,
    /// Run DIR/PROBLEM/*.in against their answer files instead
    #[arg(long, value_name = "DIR")]
    fixtures: Option<PathBuf>,
    /// Run this command in place of the problem's binary, on the fixtures that a judge could send
    #[arg(long, value_name = "CMD", requires = "problem")]
    solver: Option<String>,
    /// Record missing and changed snapshots, unless an answer file contradicts the output
    #[arg(long, conflicts_with_all = ["fixtures", "solver"])]
    bless: bool,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    /// Also write the report to FILE as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
}

pub(crate) fn run(workspace: &Workspace, args: &Args) -> Result<bool> {
    let solver = args.solver.as_deref().map(Program::parse).transpose()?;
    let mut problems = workspace.problems(args.problem.as_deref())?;
    let mut roots = vec![workspace.fixtures(), workspace.snapshots()];
    if let Some(folder) = &args.fixtures {
        ensure!(folder.is_dir(), "{} is not a folder", folder.display());
        problems.retain(|problem| args.problem.is_some() || folder.join(&problem.name).is_dir());
        ensure!(!problems.is_empty(), "{} has no folder named after a problem", folder.display());
        roots = vec![folder.clone()];
    }

    let mut suites = Vec::new();
    for (problem, binary) in problems.iter().zip(workspace.build_all(&problems)?) {
        let snapshots = (args.fixtures.is_none() && solver.is_none())
            .then(|| workspace.snapshots().join(&problem.name));
        let suite = binary.and_then(|binary| {
            let program = solver.as_ref().unwrap_or(&binary.program);
            let check = Check { problem, program, snapshots, bless: args.bless };
            let fixtures = Fixture::all(roots.iter().map(|root| root.join(&problem.name)))?;
            run_suite(fixtures, solver.as_ref().map(|_| &binary), &check)
        });
        suites.push(suite.unwrap_or_else(|error| Suite::refused(&problem.name, &error)));
    }
    if args.problem.is_none() {
        for folder in unclaimed(workspace, &roots)? {
            let name = folder.file_name().unwrap_or_default().to_string_lossy();
            let reason = anyhow!("{} belongs to no problem", show::path(&folder));
            match args.fixtures {
                // Someone's own collection may well hold problems that the workspace lacks.
                Some(_) => show::note(format!("warning: {reason}, so it is left out")),
                None => suites.push(Suite::refused(&name, &reason)),
            }
        }
    }

    let report = Report::new(suites);
    show::say(if args.json { serde_json::to_string(&report)? } else { report.text() });
    args.junit.iter().try_for_each(|path| report.write_junit(path))?;
    Ok(report.passed)
}

/// With a `validator`, only the fixtures that a judge could send are run.
fn run_suite(
    fixtures: Vec<Fixture>,
    validator: Option<&Binary>,
    check: &Check<'_>,
) -> Result<Suite> {
    ensure!(!fixtures.is_empty(), "it has no fixtures");
    let run = |fixture: &Fixture| match validator
        .map_or(Ok(true), |binary| is_judge_like(fixture, binary))
    {
        Ok(wanted) => wanted.then(|| check.run(fixture)),
        Err(error) => Some(Outcome::refused(&fixture.name, &error)),
    };
    let outcomes: Vec<Outcome> = fixtures.par_iter().filter_map(run).collect();
    let left_out = fixtures.len() - outcomes.len();
    ensure!(!outcomes.is_empty(), "all {left_out} fixtures were left out; {}", report::LEFT_OUT);
    Ok(Suite { name: check.problem.name.clone(), left_out, fixtures: outcomes })
}

fn is_judge_like(fixture: &Fixture, binary: &Binary) -> Result<bool> {
    Ok(fixture.has_answer()
        && fixture.args()?.is_empty()
        && binary.objection(&fixture.open()?)?.is_none())
}

/// Folders of fixtures that no problem would run, such as those of a renamed one.
fn unclaimed(workspace: &Workspace, roots: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut folders = Vec::new();
    for root in roots {
        folders.extend(fixture::entries(root)?.into_iter().filter(|folder| {
            let name = folder.file_name().unwrap_or_default().to_string_lossy();
            fixture::holds_fixtures(folder) && workspace.problem(&name).is_err()
        }));
    }
    Ok(folders)
}
