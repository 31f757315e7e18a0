//! Decides what a bundle holds. Only what provably cannot run is left out, in two steps.
//!
//! 1. **By name.** What [`Reach`] does not find from `main` is never named, so nothing resolves to it.
//! 2. **By instance.** The compiler lists every function that it generates for that program, with its
//!    type arguments. A function that is not on the list is left out, and so is a library's impl that
//!    has none on it, unless the rest needs them to compile. The result stands only if the compiler
//!    then generates exactly the same list, so no call can have fallen through to other code.
//!    Otherwise the bundle is what step 1 left.
//!
//! A library's call of a macro goes in step 2 if none of its functions is on the list, and it writes
//! only impls or stands in a module of which nothing else is kept.
//!
//! Step 2 never takes an impl of a trait from a program's own source, nor what code for another target
//! could reach.

mod draft;
mod expansion;
mod idle;
mod llvm;
mod reach;

use anyhow::{Result, ensure};

use self::{
    draft::{Analysis, Draft},
    expansion::Expansions,
    idle::{Idle, is_const},
    reach::Reach,
};
use super::{
    crates::Style,
    rustc::Rustc,
    source::Note,
    tree::{Id, Kind, Mention, Tree, Unit, Units},
};

/// The most times that the compiler is asked in one step.
const ATTEMPTS: usize = 16;

/// The code of a bundle.
pub(super) struct Pruned {
    pub(super) tree: Tree,
    pub(super) kept: Units,
}

impl Pruned {
    pub(super) fn units(&self) -> impl Iterator<Item = &Unit> {
        self.kept.iter().map(|&id| &self.tree[id])
    }

    pub(super) fn notes(&self) -> impl Iterator<Item = &Note> {
        self.units().flat_map(|unit| &unit.code.notes)
    }

    pub(super) fn children(&self, id: Id) -> Vec<Id> {
        self.tree[id].children.iter().copied().filter(|child| self.kept.contains(child)).collect()
    }

    /// Why `rustc` refuses this code, in terms of the user's files.
    pub(super) fn complaints(&self, rustc: &Rustc, edition: &str) -> Result<String> {
        Draft::new(&self.tree, &self.kept).complaints(rustc, edition)
    }
}

/// The first of `editions` under which it compiles is used.
pub(super) fn prune(
    tree: Tree,
    rustc: &Rustc,
    editions: [&str; 2],
    warnings: &mut Vec<String>,
) -> Result<Pruned> {
    let main = tree[Tree::ROOT].children.iter().filter(|&&id| tree[id].name == "main");
    let reach = &Reach::new(&tree);
    let mut pruner = Pruner {
        tree: &tree,
        reach,
        expansions: &Expansions::new(&tree, reach),
        rustc,
        edition: editions[0],
        roots: main.copied().collect(),
    };
    let mut named = pruner.try_without(Units::new())?;
    if !named.analysis.errors.is_empty() {
        let refusal = draft::listed(&named.analysis.errors);
        pruner.edition = editions[1];
        named = pruner.try_without(Units::new())?;
        ensure!(named.analysis.errors.is_empty(), "this cannot be bundled:\n{refusal}");
    }
    let mut kept = pruner.kept(&named.needless());
    let doubt = |why| format!("{why}, so the bundle keeps all that is named, and is larger");
    // Two lists that could not be read would be equal, and prove nothing.
    let mut holders = named.analysis.instances.iter().filter_map(|instance| instance.unit);
    if !holders.any(|unit| pruner.roots.contains(&unit)) {
        warnings.push(doubt("this compiler's list of functions cannot be read"));
    } else if let Some(fewer) = pruner.by_instance(&named, &kept)? {
        kept = fewer;
    } else {
        warnings.push(doubt("leaving out the functions that never run would change the program"));
    }
    let kept = reach.without_hollow_libraries(kept);
    Ok(Pruned { tree, kept })
}

struct Pruner<'a> {
    tree: &'a Tree,
    reach: &'a Reach<'a>,
    expansions: &'a Expansions<'a>,
    rustc: &'a Rustc,
    edition: &'a str,
    roots: Units,
}

/// What the compiler says of the bundle without some units.
struct Attempt {
    barred: Units,
    kept: Units,
    analysis: Analysis,
}

impl Attempt {
    fn needless(&self) -> Units {
        &self.barred | &self.analysis.unused_imports
    }
}

impl Pruner<'_> {
    /// The second step, which gives nothing if it cannot be proved.
    fn by_instance(&mut self, named: &Attempt, by_name: &Units) -> Result<Option<Units>> {
        let instances = &named.analysis.instances;
        let idle = Idle::new(self.tree, self.reach, self.expansions, instances);
        let mut barred = named.needless();
        barred.extend(by_name.iter().filter(|&&id| idle.contains(id)));
        // A method of a `dyn` trait is generated even if nothing names it.
        self.roots.extend(instances.iter().filter_map(|instance| instance.unit));
        barred = &barred - &self.run_while_compiling(&barred);
        for _ in 0..ATTEMPTS {
            let attempt = self.try_without(barred)?;
            if attempt.analysis.errors.is_empty() {
                let is_proved = attempt.analysis.instances == *instances;
                return Ok(is_proved.then(|| self.kept(&attempt.needless())));
            }
            let absent = &attempt.barred - &attempt.kept;
            let errors = attempt.analysis.errors.iter();
            let missed: Units =
                errors.flat_map(|error| idle.missed(error, &absent, &attempt.kept)).collect();
            if missed.is_empty() {
                break;
            }
            barred = &attempt.barred - &missed;
        }
        Ok(None)
    }

    /// What the roots reach without `barred`, though code for another target may pass through those.
    fn kept(&self, barred: &Units) -> Units {
        let is_elsewhere = |id: Id| self.tree.is_for_elsewhere(id);
        let kept = self.expansions.reach(&self.roots, barred.clone(), is_elsewhere);
        let elsewhere: Units = kept.iter().copied().filter(|&id| is_elsewhere(id)).collect();
        if elsewhere.is_empty() {
            return kept;
        }
        // A library can name only its own code, and that of the libraries that it is built from.
        let mut unseen = Units::new();
        if elsewhere.iter().all(|&id| self.tree[id].style == Style::Borrowed) {
            let library = |id: Id| self.tree.outermost(id);
            let linked = elsewhere.iter().filter_map(|&id| self.tree.linked.get(&library(id)));
            let seen: Units = linked.flatten().copied().collect();
            unseen.extend(self.tree.ids().filter(|&id| !seen.contains(&library(id))));
        }
        unseen.extend(self.expansions.all.keys().filter(|call| barred.contains(call)));
        let pinned = self.expansions.reach(&elsewhere, unseen, |_| true);
        self.expansions.reach(&self.roots, barred - &pinned, is_elsewhere)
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
    fn try_without(&self, mut barred: Units) -> Result<Attempt> {
        loop {
            let kept = self.kept(&barred);
            let analysis = Draft::new(self.tree, &kept).analyse(self.rustc, self.edition)?;
            if analysis.broken_imports.is_subset(&barred) {
                return Ok(Attempt { barred, kept, analysis });
            }
            barred.extend(analysis.broken_imports);
        }
    }
}
