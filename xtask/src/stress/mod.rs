//! `cargo xtask stress`: hunts for an input on which two solvers disagree.

mod duel;
mod save;
mod shrink;

use std::{num::NonZeroU32, path::PathBuf};

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;

use self::duel::{Duel, Finding, Trial};
use crate::{
    binary::{Binary, Description, Generator},
    process::{self, Program},
    show,
    verdict::Verdict,
    workspace::Workspace,
};

/// Run generated inputs through two solvers, and shrink the first on which they disagree
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cargo xtask stress pole-minowe\n  \
    cargo xtask stress knights-fen --solver ./mine --save bug.in -- --judge scoi")]
pub(crate) struct Args {
    /// The problem
    problem: String,
    /// Test this command against our solver, in place of our solver against the reference
    #[arg(long, value_name = "CMD")]
    solver: Option<String>,
    /// The seed from which every input follows
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How many inputs to try; most hold several of the problem's cases
    #[arg(long, value_name = "N", default_value = "300")]
    cases: NonZeroU32,
    /// Write the shrunk input to FILE, with its answer file beside it
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// The problem's own flags
    #[arg(last = true)]
    args: Vec<String>,
}

pub(crate) fn run(workspace: &Workspace, args: &Args) -> Result<bool> {
    let problem = workspace.problem(&args.problem)?;
    let solver = args.solver.as_deref().map(Program::parse).transpose()?;
    let target = args.save.as_deref().map(save::Target::new).transpose()?;
    let binary = workspace.build(problem)?.with(&args.args);
    let description = binary.describe()?;
    let generator = description
        .generator
        .as_ref()
        .with_context(|| format!("{} has no generator", problem.name))?;
    ensure!(
        solver.is_some() || description.reference,
        "{} has no reference solver; give another with --solver",
        problem.name
    );
    let (names, tested, trusted) = match solver {
        Some(solver) => (["your solver", "ours"], solver, binary.program.clone()),
        None => (["the solver", "the reference"], binary.program.clone(), binary.reference()),
    };
    let mut duel = Duel::new(problem, tested, trusted);

    let Some((recipe, finding)) = hunt(args, &binary, &description, generator, &mut duel)? else {
        let count = args.cases.get() as usize;
        let (inputs, shapes) = (
            show::counted(count, "input"),
            show::counted(generator.shapes.len().min(count), "shape"),
        );
        show::say(format!(
            "{} {} and {} agree on {inputs} in {shapes}",
            show::status(true),
            names[0],
            names[1]
        ));
        show::say(format!("replay with: {}", replay(args)));
        return Ok(true);
    };
    let finding = shrink::shrink(&binary, &recipe, &mut duel, finding)?;
    show::say(format!("{} {}: {}", show::status(false), names[0], finding.fault));
    let section =
        |title: &str, text: &str| show::say(format!("\n{title}\n{}", show::excerpt(text, 60)));
    section("input:", &finding.input);
    section(&format!("{} printed:", names[0]), &String::from_utf8_lossy(&finding.output));
    section(&format!("{} printed:", names[1]), &String::from_utf8_lossy(&finding.answer));
    match description.explanation.then(|| binary.explain(finding.input.as_bytes())) {
        Some(Ok(explanation)) => section("our explanation:", &explanation),
        Some(Err(error)) => show::note(format!("\nwarning: {error:#}")),
        None => show::say(format!("\n{} has no explanation to show", problem.name)),
    }
    show::say(format!("\nreplay with: {}", replay(args)));
    target.map_or(Ok(()), |target| target.write(&finding, &args.args))?;
    Ok(false)
}

/// The first failing input, with the arguments of `generate` that made it.
fn hunt(
    args: &Args,
    binary: &Binary,
    description: &Description,
    generator: &Generator,
    duel: &mut Duel<'_>,
) -> Result<Option<(Vec<String>, Finding)>> {
    let (inputs, shapes) = (u64::from(args.cases.get()), generator.shapes.len() as u64);
    let (bar, mut ceiling, mut round) = (show::progress(inputs), generator.max_size, 0);
    while round < inputs {
        // Each lap tries every shape. Most laps are small, and the last is at full size.
        let lap = round / shapes + 1;
        let grown =
            (generator.max_size as f64).powf((lap as f64 / inputs.div_ceil(shapes) as f64).powi(2));
        let size = (grown.round() as u64).max(lap + 1).min(ceiling);
        let cases = (1000 / size.max(1))
            .min(100)
            .clamp(description.cases[0].max(1), description.cases[1].max(1));
        let (shape, seed) =
            (&generator.shapes[(round % shapes) as usize], args.seed.rotate_left(32) ^ round);
        bar.set_position(round);
        bar.set_message(format!("{shape}, size {size}"));

        let recipe = vec![
            format!("--shape={shape}"),
            format!("--size={size}"),
            format!("--cases={cases}"),
            format!("--seed={seed}"),
        ];
        let input = binary.generate(&recipe)?;
        if let Some(objection) = binary.objection(&input)? {
            bail!(
                "`{} generate {}` is not valid input:\n{}",
                binary.program,
                recipe.join(" "),
                objection.trim_end()
            );
        }
        match duel.fight(&input, None)? {
            Trial::Agreed => round += 1,
            Trial::Failed(finding) => return Ok(Some((recipe, finding))),
            // A plain reference may well be too slow for large cases. That is no finding.
            Trial::NoAnswer(fault) if fault.verdict == Verdict::TimeLimit && size > 1 => {
                ceiling = size / 2;
                bar.suspend(|| {
                    show::say(format!(
                        "the trusted solver is too slow at size {size}; going on up to {ceiling}"
                    ))
                });
            }
            Trial::NoAnswer(fault) => {
                bail!(
                    "the trusted solver fails on `{} generate {}`: {fault}",
                    binary.program,
                    recipe.join(" ")
                )
            }
        }
    }
    Ok(None)
}

fn replay(args: &Args) -> String {
    let solver =
        args.solver.iter().map(|solver| format!(" --solver {}", process::quote(solver))).join("");
    let flags = args.args.iter().map(|flag| format!(" {}", process::quote(flag))).join("");
    let dashes = if flags.is_empty() { "" } else { " --" };
    format!(
        "cargo xtask stress {}{solver} --seed {} --cases {}{dashes}{flags}",
        args.problem, args.seed, args.cases
    )
}
