//! Decides what a bundle holds. Only what provably cannot run is left out, in two steps.
//!
//! 1. **By name.** What [`Reach`] does not find from `main` is never named, so nothing resolves to it.
//! 2. **By instance.** The compiler lists every function that it generates for that program, with its
//!    type arguments. A function that is not on the list is left out, and so is a library's impl that
//!    has none on it, unless the rest needs them to compile. The result stands only if the compiler
//!    then generates exactly the same list, so no call can have fallen through to other code.
//!    Otherwise the bundle is what step 1 left.
//!
//! The same list is what allows [`flatten`] to make judge-kit and grid-core shorter.
//!
//! Step 2 never takes an impl of a trait from a program's own source, nor what code for another target could reach.

use anyhow::{Result, ensure};
use itertools::Itertools;

use super::{
    crates::Style,
    draft::{Analysis, Draft},
    flatten,
    idle::{Idle, is_const},
    letters::Letters,
    names::Mention,
    reach::{Reach, Units},
    rustc::Rustc,
    unit::{Id, Kind, Tree},
};

/// The most times that the compiler is asked in one step.
const ATTEMPTS: usize = 12;

/// The code of a bundle.
pub(super) struct Pruned {
    pub(super) tree: Tree,
    pub(super) kept: Units,
}

/// The first of `editions` under which it compiles is used.
pub(super) fn prune(tree: &Tree, rustc: &Rustc, editions: [&str; 2]) -> Result<Pruned> {
    let main = tree[Tree::ROOT].children.iter().filter(|&&id| tree[id].name == "main");
    let mut pruner = Pruner {
        tree,
        reach: &Reach::new(tree),
        rustc,
        edition: editions[0],
        roots: main.copied().collect(),
        is_minimal: false,
    };
    let mut named = pruner.try_without(Units::new())?;
    if !named.analysis.errors.is_empty() {
        let refusal =
            named.analysis.errors.iter().map(ToString::to_string).unique().take(10).join("\n");
        pruner.edition = editions[1];
        named = pruner.try_without(Units::new())?;
        ensure!(named.analysis.errors.is_empty(), "this cannot be bundled:\n{refusal}");
    }
    let by_name = pruner.kept(&named.needless());
    let has_minimal = by_name.iter().any(|&id| tree[id].style == Style::Minimal);
    for is_minimal in [has_minimal, false].into_iter().dedup() {
        pruner.is_minimal = is_minimal;
        if let Some(pruned) = pruner.by_instance(&named, &by_name)? {
            return Ok(pruned);
        }
    }
    Ok(Pruned { tree: tree.clone(), kept: by_name })
}

struct Pruner<'a> {
    tree: &'a Tree,
    reach: &'a Reach<'a>,
    rustc: &'a Rustc,
    edition: &'a str,
    roots: Units,
    /// Whether drafts are [made short](flatten).
    is_minimal: bool,
}

/// What the compiler says of the bundle without some units.
struct Trial {
    barred: Units,
    analysis: Analysis,
}

impl Trial {
    fn needless(&self) -> Units {
        &self.barred | &self.analysis.unused_imports
    }
}

impl Pruner<'_> {
    /// The second step, which gives nothing if it cannot be proved.
    fn by_instance(&mut self, named: &Trial, by_name: &Units) -> Result<Option<Pruned>> {
        let instances = &named.analysis.instances;
        let idle = Idle::new(self.tree, self.reach, instances);
        let mut barred = named.needless();
        barred.extend(by_name.iter().filter(|&&id| idle.contains(id)));
        // A method of a `dyn` trait is generated even if nothing names it.
        self.roots.extend(instances.iter().filter_map(|instance| instance.unit));
        barred = &barred - &self.run_while_compiling(&barred);
        for _ in 0..ATTEMPTS {
            let trial = self.try_without(barred)?;
            if trial.analysis.errors.is_empty() {
                return Ok((trial.analysis.instances == *instances)
                    .then(|| self.without(&trial.needless()).0));
            }
            let errors = trial.analysis.errors.iter();
            let missed: Units =
                errors.flat_map(|error| idle.missed(error, &trial.barred)).collect();
            if missed.is_empty() {
                break;
            }
            barred = &trial.barred - &missed;
        }
        Ok(None)
    }

    fn without(&self, barred: &Units) -> (Pruned, Letters) {
        let mut pruned = Pruned { tree: self.tree.clone(), kept: self.kept(barred) };
        let mut letters = Letters::new(&pruned.tree, &pruned.kept);
        if self.is_minimal {
            flatten::minimise(&mut pruned.tree, &pruned.kept, &mut letters);
        }
        (pruned, letters)
    }

    /// What the roots reach without `barred`, though code for another target may pass through those.
    fn kept(&self, barred: &Units) -> Units {
        let kept = self.reach.from(&self.roots, barred);
        let elsewhere: Units =
            kept.iter().copied().filter(|&id| self.tree.is_for_elsewhere(id)).collect();
        if elsewhere.is_empty() {
            return kept;
        }
        let pinned = self.reach.from(&elsewhere, &Units::new());
        self.reach.from(&self.roots, &(barred - &pinned))
    }

    /// The `const fn`s that kept constants may call. Such a call leaves no instance.
    fn run_while_compiling(&self, barred: &Units) -> Units {
        let const_fns: Units =
            barred.iter().copied().filter(|&id| is_const(&self.tree[id])).collect();
        let kept = self.kept(&(barred - &const_fns));
        let is_constant = |id: &Id| matches!(self.tree[*id].kind, Kind::Value | Kind::Constant);
        let mut callers: Vec<Id> = kept.iter().copied().filter(is_constant).collect();
        let mut called = Units::new();
        while let Some(caller) = callers.pop() {
            for &id in kept.intersection(&const_fns) {
                let call = Mention::Member(self.tree[id].name.clone());
                if self.tree[caller].mentions().contains(&call) && called.insert(id) {
                    callers.push(id);
                }
            }
        }
        called
    }

    /// Asks the compiler about what is kept, after barring the imports of things that are gone.
    fn try_without(&self, mut barred: Units) -> Result<Trial> {
        loop {
            let (Pruned { tree, kept }, letters) = self.without(&barred);
            let analysis = Draft::new(&tree, &kept).analyse(self.rustc, self.edition, &letters)?;
            if analysis.broken_imports.is_subset(&barred) {
                return Ok(Trial { barred, analysis });
            }
            barred.extend(analysis.broken_imports);
        }
    }
}
