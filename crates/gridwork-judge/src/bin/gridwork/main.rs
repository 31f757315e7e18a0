//! The `gridwork` command.

mod archive;
mod check;
mod convention;
mod glob;
mod package;
mod rules;
mod scoring;
mod stage;
mod stress;
mod test;

use std::process::ExitCode;

use clap::Parser;
use gridwork_judge::show;

/// Judge programs in any language as an online judge would
///
/// This is not a sandbox: a program under test can do whatever you can.
/// The exit status is 0 if all is as expected, 1 if not, and 2 if judging could not start.
#[derive(Parser)]
#[command(name = "gridwork", version, verbatim_doc_comment)]
enum Task {
    Test(test::Args),
    Stress(stress::Args),
    Check(check::Args),
}

fn main() -> ExitCode {
    let task = Task::parse();
    let done = gridwork_judge::supervise(|| match task {
        Task::Test(args) => test::run(&args),
        Task::Stress(args) => stress::run(&args),
        Task::Check(args) => check::run(&args),
    });
    match done {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            show::note(format!("error: {error:#}"));
            ExitCode::from(2)
        }
    }
}
