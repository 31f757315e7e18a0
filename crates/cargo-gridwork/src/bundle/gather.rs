//! From a built problem to the code that its bundle holds.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use cargo_metadata::Edition;
use itertools::Itertools;

use super::{
    build::Build,
    crates::{Crates, Request},
    editions,
    entry::{self, Entry},
    load,
    prune::{self, Pruned},
    rustc::Rustc,
    source::Note,
};
use crate::{problem::Problem, workspace::Workspace};

pub(super) struct Gathered {
    pub(super) pruned: Pruned,
    pub(super) is_slim: bool,
    /// The crates that it takes from the judge.
    pub(super) outside: BTreeSet<String>,
    pub(super) warnings: Vec<String>,
}

/// A registry's crates stay outside at first, as most serve only tools such as the reference. Those
/// that the kept code still names are then brought in, and all is pruned again.
pub(super) fn gather(
    workspace: &Workspace,
    problem: &Problem,
    build: &Build,
    entry: &Entry<'_>,
    is_slim: bool,
) -> Result<Gathered> {
    let host = Rustc::new(None).options()?;
    let is_older = build.binary(problem)?.target.edition < Edition::E2024;
    let editions = if is_older { ["2021", "2024"] } else { ["2024", "2021"] };
    let is_program = !matches!(entry, Entry::Library(_));
    let mut request = Request { is_program, is_slim, carried: BTreeSet::new() };
    loop {
        let crates = Crates::of(workspace, problem, build, &request)?;
        let mut tree = load::load(&crates, workspace.root(), &host)?;
        let mut warnings =
            Vec::from_iter(entry::install(&mut tree, entry, &crates, problem.stack_mb())?);
        let rustc = Rustc::new(None).with(build.libraries_called(&crates.outside()));
        let pruned = prune::prune(tree, &rustc, editions)?;

        let mut outside = BTreeSet::new();
        let mut missing = BTreeSet::new();
        let mut barred = Vec::new();
        for note in pruned.units().flat_map(|unit| &unit.code.notes) {
            match note {
                Note::Outside { name, .. } if crates.offered.contains(name) => {
                    outside.insert(name.clone());
                }
                Note::Outside { name, .. } if crates.portable.contains(name) => {
                    missing.insert(name.clone());
                }
                Note::Outside { name, place } => barred.push(format!("  {place}: `{name}`")),
                Note::Warning(warning) => warnings.push(warning.clone()),
                Note::Elsewhere => {}
            }
        }
        ensure!(
            barred.is_empty(),
            "the judge path uses crates from outside the workspace:\n{}\n\
             If the judge offers them, list them as `judge-crates` under [package.metadata.problem].\n\
             A procedural macro or a native library cannot be bundled.",
            barred.iter().unique().join("\n")
        );
        if missing.is_subset(&request.carried) {
            warnings.extend(pruned.doubt.map(|doubt| {
                format!("{doubt}, so the bundle keeps all that is named, and is larger")
            }));
            warnings.extend(editions::warnings(&crates, &pruned)?);
            return Ok(Gathered { pruned, is_slim, outside, warnings });
        }
        request.carried.extend(missing);
    }
}
