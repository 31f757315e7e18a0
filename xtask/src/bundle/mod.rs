//! `cargo xtask bundle`: a problem's judge path as one file for plain `rustc`.
//!
//! [`crates`] asks Cargo what goes in. [`load`] reads those files into a tree of units, each a piece
//! of the user's text as [`rewrite`] has edited it. [`prune`] decides which units stay, and states its
//! rule. [`print`](mod@print) writes them, and the file is then compiled and tried as a judge would.

mod build;
mod builtin;
mod cfg;
mod compact;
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

use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::{Artifact, Edition, semver::Version};
use gridwork_judge::parallel;
use itertools::Itertools;

use self::{
    build::Build,
    crates::{Crates, Link},
    draft::Draft,
    entry::Entry,
    heading::Heading,
    prune::Pruned,
    reach::Units,
    rustc::{Report, Rustc},
    source::Note,
    unit::Tree,
};
use crate::{binary::Binary, disk, show, workspace::Workspace};

/// Write a problem's solver as one Rust file for a judge, then compile and test that file
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cargo xtask bundle pole-minowe --slim\n  \
    cargo xtask bundle knights-fen --output main.rs -- --judge scoi")]
pub(crate) struct Args {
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
    let own_rustc = Rustc::new(None);
    let judges_rustc = Rustc::new(args.rustc.as_deref());
    let version = judges_rustc.version()?;

    let mut build = Build::of(workspace, problem)?;
    let built = build.binary(problem)?;
    let executable = built.executable.as_ref().context("cargo names no executable")?;
    let binary = Binary::new(executable.as_std_path());
    let description = binary.with(&args.args).describe()?;
    let entry = match description.expression.as_str() {
        "" if binary.has_kit => Entry::Short,
        "" => Entry::OwnMain,
        expression => Entry::Library(expression),
    };
    let is_program = !matches!(entry, Entry::Library(_));
    ensure!(
        !is_program || args.args.is_empty(),
        "{} has no flags to fix in a bundle",
        problem.name
    );

    let crates = Crates::of(workspace, problem, &build, is_program, slim)?;
    let mut tree = load::load(&crates, workspace.root(), &own_rustc.options()?)?;
    entry::install(&mut tree, &entry, &crates.kit)?;
    let links = crates.all.iter().flat_map(|known| known.links.values());
    let outside = links
        .filter_map(|link| if let Link::Outside(name) = link { Some(name.as_str()) } else { None });
    let rustc = own_rustc.with(libraries(&build, &outside.collect()));
    let editions =
        if built.target.edition < Edition::E2024 { ["2021", "2024"] } else { ["2024", "2021"] };
    let Pruned { tree, kept } = prune::prune(&tree, &rustc, editions)?;
    let outside = outside_crates(&tree, &kept, &crates)?;
    let code = print::print(&tree, &kept);

    if args.rustc.is_some() && !outside.is_empty() && version != own_rustc.version()? {
        build = Build::by(&judges_rustc.path, workspace, problem)?;
        let is_built = libraries(&build, &outside).count() == outside.len();
        ensure!(is_built, "Rust {version} cannot build {}", outside.iter().join(" and "));
    }
    let rustc = judges_rustc.with(libraries(&build, &outside));
    let programs = compile(&code, &Draft::new(&tree, &kept), &rustc, &version)?;
    let test = if slim { trial::test_slim } else { trial::test };
    let mut inputs = 0;
    for (edition, program) in &programs {
        inputs = test(workspace, problem, &args.args, &program.executable(), &binary, &description)
            .with_context(|| format!("the bundle fails under edition {edition}"))?;
    }

    let editions = programs.iter().map(|(edition, _)| *edition).collect_vec();
    let heading = Heading {
        problem,
        flags: &args.args,
        slim,
        version: &version,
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
        heading.editions(),
    ));
    Ok(())
}

fn libraries<'a>(build: &'a Build, names: &BTreeSet<&str>) -> impl Iterator<Item = &'a Artifact> {
    let named =
        build.libraries().filter(|library| names.contains(&*library.target.name.replace('-', "_")));
    named.unique_by(|library| &library.target.name)
}

/// The outside crates that the kept code uses, if the judge offers them all. Shows its warnings too.
fn outside_crates<'a>(tree: &'a Tree, kept: &Units, crates: &Crates) -> Result<BTreeSet<&'a str>> {
    let mut used = BTreeSet::new();
    let mut barred = Vec::new();
    for note in kept.iter().flat_map(|&id| &tree[id].code.notes) {
        match note {
            Note::Outside { name, .. } if crates.offered.contains(name) => {
                used.insert(name.as_str());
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
    Ok(used)
}

/// Builds `code` under each edition that the compiler has and the code allows, all at once.
fn compile(
    code: &str,
    draft: &Draft<'_>,
    rustc: &Rustc,
    version: &Version,
) -> Result<Vec<(&'static str, Report)>> {
    let editions: &[&str] = if version.minor < 85 { &["2021"] } else { &["2021", "2024"] };
    let reports = parallel::map(editions, |edition| rustc.build(code, edition));
    let mut programs = Vec::new();
    let mut refusals = Vec::new();
    for (&edition, report) in editions.iter().zip(reports) {
        let report = report?;
        let Some(error) = report.errors().next() else {
            programs.push((edition, report));
            continue;
        };
        let mut reasons = draft.complaints(rustc, edition)?;
        if reasons.is_empty() {
            reasons = show::excerpt(error.rendered.as_ref().unwrap_or(&error.message), 20);
        }
        refusals.push(format!(
            "Rust {version} does not compile the bundle under edition {edition}:\n{reasons}"
        ));
    }
    match refusals.pop() {
        Some(refusal) if programs.is_empty() => bail!(refusal),
        Some(refusal) => show::note(format!("warning: {refusal}")),
        None => {}
    }
    Ok(programs)
}
