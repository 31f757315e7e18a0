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
    prune::{self, Outcome, Pruned, Pruning},
    rustc::Rustc,
    settings::Settings,
    source::Note,
    tree::Tree,
};
use crate::workspace::Workspace;

#[derive(Clone, Copy)]
pub(super) struct Gatherer<'a> {
    pub(super) workspace: &'a Workspace,
    pub(super) settings: &'a Settings<'a>,
    pub(super) build: &'a Build,
    pub(super) entry: Entry<'a>,
    pub(super) pruning: Pruning,
}

pub(super) struct Gathered {
    pub(super) pruned: Pruned,
    pub(super) is_slim: bool,
    /// The crates that it takes from the judge.
    pub(super) outside: BTreeSet<String>,
    /// Warnings and notes, to be shown if this bundle is the one that is used.
    pub(super) remarks: Vec<String>,
}

impl Gatherer<'_> {
    /// A registry's crates are left out at first, since most are used only by tools such as the
    /// reference. Those that the kept code still names are then added, and pruning is repeated.
    pub(super) fn gather(&self, is_slim: bool) -> Result<Gathered> {
        let is_program = !matches!(self.entry, Entry::Library(_));
        let mut request = Request { is_program, is_slim, included: BTreeSet::new() };
        loop {
            let crates = Crates::of(self.workspace, self.settings, self.build, &request)?;
            let pruned = match self.prune(&crates)? {
                Outcome::Pruned(pruned) => pruned,
                Outcome::Needs(names) => {
                    request.included.extend(names);
                    continue;
                }
            };
            let outside = pruned.notes().filter_map(Note::outside_crate).collect_vec();
            let refused = outside.iter().filter(|(name, _)| !crates.offered.contains(*name));
            let refused =
                refused.map(|(name, place)| format!("  {place}: `{name}`")).unique().join("\n");
            ensure!(
                refused.is_empty(),
                "a procedural macro or a native library cannot be bundled, and the solution uses:\n\
                 {refused}\n\
                 If the judge offers these crates, list them as `judge-crates` under [package.metadata.problem]."
            );
            let outside = outside.into_iter().map(|(name, _)| name.clone()).collect();
            let warnings = pruned.notes().filter_map(|note| match note {
                Note::Warning(warning) => Some(warning),
                _ => None,
            });
            let remarks = warnings.chain(&pruned.warning).map(|text| format!("warning: {text}"));
            return Ok(Gathered { remarks: remarks.collect(), pruned, is_slim, outside });
        }
    }

    fn prune(&self, crates: &Crates) -> Result<Outcome> {
        let rustc = Rustc::new(None).with(self.build.libraries_called(&crates.outside()));
        let oldest = self.settings.oldest_edition();
        let mut tree = load::load(crates, self.workspace.root(), &rustc.options()?, oldest)?;
        hide_local_paths(&mut tree, crates);
        entry::install(&mut tree, self.entry, crates, self.settings.stack())?;
        editions::add_implicit_names(&mut tree, crates, oldest)?;
        let own = self.build.binary(self.settings.problem)?.target.edition;
        let preferred = self.settings.editions.iter().sorted_by_key(|&&edition| edition != own);
        // Code that is left out in the end may need a later edition than the judge's.
        let editions =
            preferred.chain(&[Edition::E2021, Edition::E2024]).copied().unique().collect_vec();
        prune::prune(tree, &rustc, &editions, self.pruning, &crates.includable)
    }
}

/// A build script may write its folders into the files that it generates. They become ".", as
/// `env!("CARGO_MANIFEST_DIR")` does, so the trial also fails if the program needs them.
fn hide_local_paths(tree: &mut Tree, crates: &Crates) {
    for known in crates.all.iter().filter(|known| known.paths.contains_key("OUT_DIR")) {
        for folder in ["OUT_DIR", "CARGO_MANIFEST_DIR"].map(|name| &known.paths[name]) {
            let in_literal = folder.escape_debug().to_string();
            for unit in &mut tree.units {
                unit.code.text = unit.code.text.replace(folder, ".").replace(&in_literal, ".");
            }
        }
    }
}
