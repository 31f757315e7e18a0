//! `cargo xtask stress`: searches for an input on which two solvers disagree.

mod hunt;
mod shrink;
mod solvers;

use std::{num::NonZeroU32, path::PathBuf};

use anyhow::{Context, Result};
use gridwork_judge::stress::Target;

use self::solvers::Solvers;
use crate::{interrupt, show, solver, subject::Subject, workspace::Workspace};

/// Run generated inputs through two solvers, and shrink the first on which they disagree
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cargo xtask stress pole-minowe\n  \
    cargo xtask stress knights-fen --solver mine.cpp --save bug.in -- --judge scoi")]
pub struct Args {
    /// The problem [default: the one whose folder this is]
    problem: Option<String>,
    /// Test this command or source file against the problem's solver, instead of testing that
    /// solver against its brute-force reference
    #[arg(long, value_name = "CMD|SOURCE")]
    solver: Option<String>,
    /// The seed from which all inputs are generated
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How many inputs to try; most hold several of the problem's cases
    #[arg(long, value_name = "N", default_value = "300")]
    cases: NonZeroU32,
    /// Write the shrunk input to FILE, with its answer file beside it
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Flags for the problem's binary
    #[arg(last = true)]
    args: Vec<String>,
}

pub(crate) fn run(workspace: &Workspace, args: &Args) -> Result<bool> {
    let problem = workspace.problem_or_here(args.problem.as_deref())?;
    let build = |line: &str| solver::build(workspace, line, problem.limits())?.ready(line);
    let solver = args.solver.as_deref().map(build).transpose()?;
    let target = args.save.as_deref().map(Target::new).transpose()?;
    let subject = Subject::new(workspace, problem, &workspace.build(problem)?.with(&args.args))?;
    let generator = subject.description.generator.as_ref();
    let generator = generator.with_context(|| {
        format!(
            "{} has no generator; {}docs/adding-a-problem.md shows how to add one",
            problem.name,
            if workspace.is_personal() { "gridwork's " } else { "" }
        )
    })?;
    let mut solvers = Solvers::new(&subject, solver)?;

    let Some((recipe, finding)) = hunt::hunt(args, &subject, generator, &mut solvers)? else {
        let count = args.cases.get() as usize;
        show::say(format!(
            "{} {} and {} agree on {} in {}",
            show::status(true),
            solvers.tested_name,
            solvers.trusted_name,
            show::counted(count, "input"),
            show::counted(generator.shapes.len().min(count), "shape"),
        ));
        show::say(format!("replay with: {}", replay(workspace, &problem.name, args)));
        return Ok(true);
    };

    // From here Ctrl-C ends only the shrinking.
    let _finding_is_kept = interrupt::defer();
    let finding = shrink::shrink(&subject.binary, &recipe, &mut solvers, finding)?;
    finding.show(solvers.tested_name, solvers.trusted_name)?;
    if !subject.description.explanation {
        show::say(format!("\n{} has no explanation to show", problem.name));
    } else if !interrupt::is_requested() {
        match subject.binary.explain(&finding.input) {
            Ok(explanation) => {
                show::say(format!("\nour explanation:\n{}", show::ends(&explanation, 30)?))
            }
            Err(error) => show::note(format!("\nwarning: {error:#}")),
        }
    }
    show::say(format!("\nreplay with: {}", replay(workspace, &problem.name, args)));
    if let Some(target) = target {
        target.write(&finding, &args.args)?;
    }
    Ok(false)
}

fn replay(workspace: &Workspace, problem: &str, args: &Args) -> String {
    let mut line = format!("{} stress {problem}", workspace.host);
    if let Some(solver) = &args.solver {
        line += &format!(" --solver {}", show::quote(solver));
    }
    line += &format!(" --seed {} --cases {}", args.seed, args.cases);
    if !args.args.is_empty() {
        line += " --";
    }
    for flag in &args.args {
        line += &format!(" {}", show::quote(flag));
    }
    line
}
