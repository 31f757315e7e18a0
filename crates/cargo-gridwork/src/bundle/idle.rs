//! Guesses, from the functions that the compiler generates, which units a bundle can do without.

use std::collections::HashSet;

use itertools::Itertools;
use proc_macro2::{TokenStream, TokenTree};

use super::{
    compact::compact,
    crates::Style,
    draft::{Complaint, Instance},
    names::Mention,
    reach::{Reach, Units},
    tokens,
    unit::{Id, Kind, Tree, Unit},
};

/// Traits that act without any call of theirs.
const SILENT: [&str; 4] = ["Copy", "Send", "Sync", "Unpin"];
const OTHER_ITEMS: [&str; 11] =
    ["!", "const", "enum", "fn", "mod", "static", "struct", "trait", "type", "union", "use"];

pub(super) struct Idle<'a> {
    tree: &'a Tree,
    reach: &'a Reach<'a>,
    /// The generated functions whose source is in the bundle: each name, and what holds it.
    generated: Vec<(&'a str, Id)>,
    /// The words in every `const fn`, and in the heading of its impl.
    near_const_fns: HashSet<&'a str>,
}

impl<'a> Idle<'a> {
    pub(super) fn new(tree: &'a Tree, reach: &'a Reach<'a>, instances: &'a [Instance]) -> Self {
        let generated = instances
            .iter()
            .filter_map(|instance| tokens::words(&instance.name).next().zip(instance.unit));
        let const_fns = tree.units.iter().filter(|unit| is_const(unit));
        let texts = const_fns.flat_map(|unit| [&*unit.code.text, &tree[unit.parent].code.text]);
        Self {
            tree,
            reach,
            generated: generated.collect(),
            near_const_fns: texts.flat_map(tokens::words).collect(),
        }
    }

    /// Whether the unit is of a kind that does nothing unless generated, and was not.
    pub(super) fn contains(&self, id: Id) -> bool {
        let unit = &self.tree[id];
        let block = &self.tree[unit.parent];
        let has_run = |id: &Id| self.generated.iter().any(|(_, holder)| holder == id);
        let is_library = unit.style != Style::AsWritten;
        let is_idle = match unit.kind {
            // A call for a constant's value leaves no instance, and could fall through to a `use ..::*`.
            Kind::Function if is_const(unit) => false,
            Kind::Method if self.reach.is_in_own_trait(unit) => {
                // It may be defined in any impl of the trait, also in one that a macro has written.
                let could_be_it = |&(name, holder): &(&str, Id)| {
                    let holder = &self.tree[holder];
                    let is_related = if holder.name == name {
                        self.tree[holder.parent].name == block.name
                    } else {
                        holder.mentions().contains(&Mention::Item(block.name.clone()))
                    };
                    name == unit.name && is_related
                };
                is_library && !self.generated.iter().any(could_be_it)
            }
            Kind::Function | Kind::Method => !block.is_trait_impl() && !has_run(&id),
            Kind::Impl { .. } if unit.is_trait_impl() && is_library => {
                let has_methods = self.tree.children(id).any(|member| member.kind == Kind::Method);
                (has_methods || unit.name == "Error")
                    && !self.is_silent(&unit.name)
                    && !unit.children.iter().any(has_run)
            }
            Kind::Derive { ref of } => {
                let derived =
                    block.children.iter().filter(|&&other| self.tree[other].kind == unit.kind);
                let mut reasons = derived
                    .filter(|&&other| other == id || needs(&self.tree[other].name, &unit.name));
                let is_marked = unit.name == "Default"
                    && self
                        .reach
                        .defined(of)
                        .iter()
                        .any(|&id| self.tree[id].code.text.contains("#[default]"));
                !is_marked
                    && !reasons.any(|other| has_run(other) || self.tree[*other].name == "Copy")
            }
            Kind::Expansion if is_library => {
                let rules = self.reach.defined(&unit.name);
                self.writes_only_impls(unit) && !rules.iter().chain([&id]).any(has_run)
            }
            _ => false,
        };
        is_idle && !self.tree.is_for_elsewhere(id)
    }

    /// The barred units that `error` asks for.
    pub(super) fn missed(&self, error: &Complaint, barred: &Units) -> Vec<Id> {
        for text in [&error.message, &error.detail] {
            let words: HashSet<&str> = tokens::words(text).collect();
            let named = barred.iter().copied().filter(|&id| self.is_named(&self.tree[id], &words));
            let best = named.max_set_by_key(|&id| self.has_type_in(&self.tree[id], &words));
            if !best.is_empty() {
                let comes_along = |other: &Unit| {
                    best.iter().map(|&id| &self.tree[id]).any(|unit| {
                        matches!(unit.kind, Kind::Derive { .. })
                            && unit.kind == other.kind
                            && needs(&unit.name, &other.name)
                    })
                };
                return barred
                    .iter()
                    .copied()
                    .filter(|id| best.contains(id) || comes_along(&self.tree[*id]))
                    .collect();
            }
        }
        // The message does not say, so whatever that code could mean comes back.
        let reached = self.reach.from(&error.unit.into_iter().collect(), &Units::new());
        Vec::from_iter(barred & &reached)
    }

    fn is_named(&self, unit: &Unit, words: &HashSet<&str>) -> bool {
        if unit.kind != Kind::Expansion {
            return words.contains(&*unit.name);
        }
        let is_trait = |word: &String| word.len() > 1 && word.starts_with(char::is_uppercase);
        self.outer_words(unit).iter().any(|word| is_trait(word) && words.contains(&**word))
    }

    /// Whether `words` have all the heading of the impl that `unit` is or is in.
    fn has_type_in(&self, unit: &Unit, words: &HashSet<&str>) -> bool {
        let is_member = unit.kind == Kind::Method;
        match if is_member { &self.tree[unit.parent].kind } else { &unit.kind } {
            Kind::Impl { paths } if !(is_member && self.reach.is_in_own_trait(unit)) => {
                paths.iter().filter_map(|path| path.last()).all(|name| words.contains(&**name))
            }
            Kind::Derive { of } => words.contains(&**of),
            _ => true,
        }
    }

    /// Whether `name` is a trait whose impls can matter though none of their functions is generated.
    /// A `const fn` with one as a bound may read its constants while compiling.
    fn is_silent(&self, name: &str) -> bool {
        let is_trait = self.reach.defined(name).iter().any(|&id| self.tree[id].kind == Kind::Trait);
        SILENT.contains(&name) || (is_trait && self.near_const_fns.contains(name))
    }

    fn writes_only_impls(&self, call: &Unit) -> bool {
        let words = self.outer_words(call);
        words.contains("impl")
            && words.iter().all(|word| !OTHER_ITEMS.contains(&&**word) && !self.is_silent(word))
    }

    /// What a macro's call writes outside any item's body: its arguments, and such words of its rules.
    fn outer_words(&self, call: &Unit) -> HashSet<String> {
        let mut words: HashSet<String> =
            tokens::words(&compact(&call.code.text)).map(str::to_owned).collect();
        for &rules in self.reach.defined(&call.name) {
            add_outer_words(self.tree[rules].code.text.parse().unwrap_or_default(), 2, &mut words);
        }
        words
    }
}

/// Whether a type that has the derived trait `one` must have `other`, or nearly always does.
fn needs(one: &str, other: &str) -> bool {
    match one {
        "Copy" => other == "Clone",
        "Eq" | "PartialEq" => ["Eq", "PartialEq"].contains(&other),
        "Ord" | "PartialOrd" => ["Eq", "Ord", "PartialEq", "PartialOrd"].contains(&other),
        _ => false,
    }
}

pub(super) fn is_const(function: &Unit) -> bool {
    matches!(function.kind, Kind::Function | Kind::Method)
        && tokens::words(&function.code.text)
            .take_while(|&word| word != "fn")
            .any(|word| word == "const")
}

/// Adds what the rules of a macro write outside any item's body, which is `depth` groups down.
fn add_outer_words(tokens: TokenStream, depth: usize, words: &mut HashSet<String>) {
    let tokens = Vec::from_iter(tokens);
    for (index, token) in tokens.iter().enumerate() {
        let follows =
            |marks: &str| marks.chars().any(|mark| tokens::is_mark(tokens[..index].last(), mark));
        match token {
            TokenTree::Group(group) if depth == 2 => add_outer_words(group.stream(), 1, words),
            TokenTree::Group(group) if (depth == 1 && follows(">")) || follows("$") => {
                add_outer_words(group.stream(), 0, words);
            }
            // A constant parameter and `'static` are not items.
            _ if depth == 0 && !follows("<,'") => words.extend([token.to_string()]),
            _ => {}
        }
    }
}
