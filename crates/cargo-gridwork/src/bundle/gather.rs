//! From a built problem to the code that its bundle holds.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use cargo_metadata::Edition;
use itertools::Itertools;

use super::{
    crates::{Build, Crates, Request},
    editions,
    entry::{self, Entry},
    load,
    prune::{self, Pruned},
    rustc::Rustc,
    source::Note,
};
use crate::{problem::Problem, workspace::Workspace};

pub(super) struct Gatherer<'a> {
    pub(super) workspace: &'a Workspace,
    pub(super) problem: &'a Problem,
    pub(super) build: &'a Build,
    pub(super) entry: Entry<'a>,
}

pub(super) struct Gathered {
    pub(super) pruned: Pruned,
    pub(super) is_slim: bool,
    /// The crates that it takes from the judge.
    pub(super) outside: BTreeSet<String>,
    pub(super) warnings: Vec<String>,
}

impl Gatherer<'_> {
    /// A registry's crates stay outside at first, as most serve only tools such as the reference.
    /// Those that the kept code still names are then brought in, and all is pruned again.
    pub(super) fn gather(&self, is_slim: bool) -> Result<Gathered> {
        let is_program = !matches!(self.entry, Entry::Library(_));
        let mut request = Request { is_program, is_slim, carried: BTreeSet::new() };
        loop {
            let crates = Crates::of(self.workspace, self.problem, self.build, &request)?;
            let mut warnings = Vec::new();
            let pruned = self.prune(&crates, &mut warnings)?;
            let named = outside_crates(&pruned, &crates)?;
            let (outside, missing): (BTreeSet<_>, BTreeSet<_>) =
                named.into_iter().partition(|name| crates.offered.contains(name));
            if missing.is_subset(&request.carried) {
                for note in pruned.notes() {
                    if let Note::Warning(warning) = note {
                        warnings.push(warning.clone());
                    }
                }
                warnings.extend(editions::warnings(&crates, &pruned)?);
                return Ok(Gathered { pruned, is_slim, outside, warnings });
            }
            request.carried.extend(missing);
        }
    }

    fn prune(&self, crates: &Crates, warnings: &mut Vec<String>) -> Result<Pruned> {
        let rustc = Rustc::new(None).with(self.build.libraries_called(&crates.outside()));
        let mut tree = load::load(crates, self.workspace.root(), &rustc.options()?)?;
        let stack_mb = self.problem.stack_mb();
        entry::install(&mut tree, &self.entry, crates, stack_mb)?;
        if crates.kit.is_none() && stack_mb > 0 {
            warnings.push(
                "the workspace has no judge-kit, so the bundle keeps the main thread's stack"
                    .into(),
            );
        }
        let is_older = self.build.binary(self.problem)?.target.edition < Edition::E2024;
        let editions = if is_older { ["2021", "2024"] } else { ["2024", "2021"] };
        prune::prune(tree, &rustc, editions, warnings)
    }
}

/// The crates outside the bundle that `pruned` names. Each must be the judge's, or fit to be carried.
fn outside_crates(pruned: &Pruned, crates: &Crates) -> Result<BTreeSet<String>> {
    let mut named = BTreeSet::new();
    let mut barred = Vec::new();
    for note in pruned.notes() {
        let Note::Outside { name, place } = note else { continue };
        named.insert(name.clone());
        if !crates.offered.contains(name) && !crates.portable.contains(name) {
            barred.push(format!("  {place}: `{name}`"));
        }
    }
    ensure!(
        barred.is_empty(),
        "the judge path uses crates from outside the workspace:\n{}\n\
         If the judge offers them, list them as `judge-crates` under [package.metadata.problem].\n\
         A procedural macro or a native library cannot be bundled.",
        barred.iter().unique().join("\n")
    );
    Ok(named)
}
