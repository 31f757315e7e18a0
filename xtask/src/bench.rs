//! `cargo xtask bench`: times whole processes on generated inputs.

use std::{
    fs::File,
    time::{Duration, Instant},
};

use anyhow::{Context, Result};
use itertools::Itertools;

use crate::{
    binary::{Binary, Generator, PATIENCE},
    problem::{Problem, Workload},
    process::{self, End, Program, Run},
    show,
    verdict::Fault,
    workspace::Workspace,
};

/// Each program runs this often, unless a workload has used up its time first.
const ROUNDS: usize = 15;
const TIME_EACH: Duration = Duration::from_secs(4);

/// Time the solvers on generated inputs, beside their reference or another program
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  cargo xtask bench\n  cargo xtask bench pole-minowe --vs ./mine"
)]
pub(crate) struct Args {
    /// Only this problem
    problem: Option<String>,
    /// Compare with this command, on the workloads that need no flags
    #[arg(long, value_name = "CMD", requires = "problem")]
    vs: Option<String>,
}

/// One workload's input, and how our program and its rival did on it.
struct Race<'a> {
    problem: &'a Problem,
    name: String,
    input: File,
    sides: Vec<Side>,
}

struct Side {
    /// The first run, or the one that failed.
    run: Run,
    walls: Vec<Duration>,
    memory: u64,
}

pub(crate) fn run(workspace: &Workspace, args: &Args) -> Result<bool> {
    let rival = args.vs.as_deref().map(Program::parse).transpose()?;
    let problems = workspace.problems(args.problem.as_deref())?;
    let (mut plans, mut passed) = (Vec::new(), true);
    for (&problem, binary) in problems.iter().zip(workspace.build_all(&problems)?) {
        let binary = binary?;
        let description = binary.describe()?;
        let Some(generator) = &description.generator else {
            show::say(format!(
                "{} {} has no generator, so it cannot be timed",
                show::status(false),
                problem.name
            ));
            passed = false;
            continue;
        };
        if rival.is_none() && !description.reference {
            show::say(format!(
                "{} has no reference solver, so its answers are not checked",
                problem.name
            ));
        }
        for workload in
            workloads(problem, generator).filter(|w| rival.is_none() || w.args.is_empty())
        {
            let binary = binary.with(&words(&workload.args)?);
            let other = rival.clone().or(description.reference.then(|| binary.reference()));
            plans.push((problem, workload, binary, other));
        }
    }

    let (bar, mut races) = (show::progress(plans.len() as u64), Vec::new());
    for (problem, workload, binary, other) in bar.wrap_iter(plans.into_iter()) {
        bar.set_message(format!("{} {}", problem.name, workload.name));
        races.push(race(problem, workload, &binary, other)?);
    }
    bar.finish_and_clear();

    // Outputs are read only now. A child inherits this process's memory into its peak.
    for (name, races) in &races.iter().chunk_by(|race| &race.problem.name) {
        let other = if rival.is_some() { "--vs" } else { "reference" };
        show::say(format!(
            "\n{name:24} {:>9} {:>10} {:>9} {other:>12} {:>9} {:>7}",
            "input", "time", "memory", "memory", "ratio"
        ));
        for race in races {
            passed &= report(race)?;
        }
    }
    Ok(passed)
}

fn workloads(problem: &Problem, generator: &Generator) -> impl Iterator<Item = Workload> {
    let shapes = generator.shapes.iter().map(|shape| Workload {
        name: shape.clone(),
        generate: format!("--shape {} --size {}", process::quote(shape), generator.max_size),
        args: String::new(),
    });
    shapes.chain(problem.workloads.iter().cloned())
}

fn words(line: &str) -> Result<Vec<String>> {
    shlex::split(line).with_context(|| format!("unclosed quote in the workload's {line:?}"))
}

/// The programs take turns, so that a busy spell slows both.
fn race<'a>(
    problem: &'a Problem,
    workload: Workload,
    binary: &Binary,
    other: Option<Program>,
) -> Result<Race<'a>> {
    let input = binary.generate(&words(&workload.generate)?)?;
    let programs: Vec<Program> = [binary.program.clone()].into_iter().chain(other).collect();
    let (mut sides, started) = (Vec::<Side>::new(), Instant::now());
    for _ in 0..ROUNDS {
        for (index, program) in programs.iter().enumerate() {
            let run = program.run(&input, PATIENCE)?;
            match sides.get_mut(index) {
                None => sides.push(Side { walls: vec![run.wall], memory: run.usage.memory, run }),
                Some(side) if run.end != End::Exit(0) => side.run = run,
                Some(side) => {
                    side.walls.push(run.wall);
                    side.memory = side.memory.max(run.usage.memory);
                }
            }
        }
        if started.elapsed() > TIME_EACH || sides.iter().any(|side| side.run.end != End::Exit(0)) {
            break;
        }
    }
    Ok(Race { problem, name: workload.name, input, sides })
}

/// Prints a race's line, and says whether the answers agree.
fn report(race: &Race<'_>) -> Result<bool> {
    let (ours, other) = (&race.sides[0], race.sides.get(1));
    let fault = match (Fault::of_end(&ours.run, PATIENCE, 0)?, other) {
        (None, Some(other)) => Fault::of_answer(
            race.problem,
            &race.input,
            &other.run,
            PATIENCE,
            &ours.run.stdout_bytes()?,
        )?
        .map(|fault| ("the other program", fault)),
        (fault, _) => fault.map(|fault| ("our solver", fault)),
    };
    if let Some((who, fault)) = fault {
        show::say(format!("  {:22} {} {who}: {fault}", race.name, show::status(false)));
        return Ok(false);
    }
    let median = |side: &Side| {
        side.walls.iter().sorted().nth(side.walls.len() / 2).map_or(0.0, Duration::as_secs_f64)
    };
    let megabytes = |bytes: u64| format!("{:.1} MB", bytes as f64 / 1e6);
    let figures =
        |side: &Side| format!("{:>7.1} ms {:>9}", median(side) * 1e3, megabytes(side.memory));
    let against =
        other.map(|other| format!("   {} {:>6.1}x", figures(other), median(other) / median(ours)));
    let size = format!("{} kB", race.input.metadata()?.len().div_ceil(1000));
    show::say(format!(
        "  {:22} {size:>9} {}{}",
        race.name,
        figures(ours),
        against.unwrap_or_default()
    ));
    Ok(true)
}
