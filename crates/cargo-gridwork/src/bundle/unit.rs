//! A bundle as a tree of the pieces that can be kept or left out.

use std::{cell::OnceCell, collections::HashMap, ops::Index, rc::Rc};

use itertools::Itertools;

use super::{
    crates::Style,
    names::{self, Mention},
    source::{Excerpt, Note},
};

pub(super) type Id = usize;

/// The first unit is the bundle's root, and a unit comes after its parent.
pub(super) struct Tree {
    pub(super) units: Vec<Unit>,
    /// The comment above the module of each library.
    pub(super) credits: HashMap<Id, String>,
    /// For each library's module, those of the libraries that it is built from, and its own.
    pub(super) linked: HashMap<Id, Vec<Id>>,
}

pub(super) struct Unit {
    pub(super) kind: Kind,
    /// The name that it defines, or that of an impl's trait, or of a called macro.
    pub(super) name: String,
    /// All its code, or what stands before its children.
    pub(super) code: Excerpt,
    /// What stands after its children.
    pub(super) end: String,
    pub(super) style: Style,
    /// Whether it is a module whose children come from a file of their own.
    pub(super) is_file: bool,
    /// The module outside which it cannot be named.
    pub(super) scope: Id,
    pub(super) parent: Id,
    pub(super) children: Vec<Id>,
    mentions: OnceCell<Vec<Mention>>,
}

#[derive(Clone, PartialEq)]
pub(super) enum Kind {
    Module,
    Import(Import),
    Function,
    /// A constant or a static.
    Value,
    /// A struct, an enum or a union.
    Type,
    /// Another name for a type.
    Alias,
    Trait,
    Macro,
    /// `paths` are those of the trait and the types in its heading.
    Impl {
        paths: Vec<Vec<String>>,
    },
    /// One trait in the `derive` of the type that follows it.
    Derive {
        of: String,
    },
    /// A function in a trait or an impl.
    Method,
    /// A constant in a trait or an impl.
    Constant,
    /// A call of a macro, which may define anything.
    Expansion,
    /// Anything else, which stays as long as what holds it.
    Fixed,
}

/// One name of a `use`.
#[derive(Clone, PartialEq)]
pub(super) struct Import {
    /// The last part may be `*`, `self` or `name as other`. A leading `::` is an empty part.
    pub(super) path: Vec<String>,
    pub(super) declaration: Rc<Declaration>,
}

/// A whole `use`.
#[derive(PartialEq)]
pub(super) struct Declaration {
    pub(super) text: String,
    /// The comments, attributes and visibility before the word `use`.
    pub(super) prefix: String,
    pub(super) is_private: bool,
    pub(super) names: usize,
}

impl Kind {
    /// Whether it gives a name to something in a module.
    pub(super) fn is_definition(&self) -> bool {
        use Kind::{Alias, Function, Macro, Module, Trait, Type, Value};
        matches!(self, Alias | Function | Macro | Module | Trait | Type | Value)
    }
}

impl Import {
    /// The name that it brings into scope.
    pub(super) fn binding(&self) -> &str {
        let alias = self.path.last().and_then(|last| last.split_once(" as "));
        alias.map_or(self.target(), |(_, alias)| alias)
    }
    /// The name of what it imports, before any `as`.
    pub(super) fn target(&self) -> &str {
        let mut parts = self.path.iter().rev().filter_map(|part| part.split(' ').next());
        parts.find(|&part| part != "self").unwrap_or_default()
    }

    /// A `use` of this name alone.
    pub(super) fn statement(&self) -> String {
        format!("{}use {};\n", self.declaration.prefix, import_tree(&[&self.path]))
    }

    /// Whether its path starts in the bundle.
    pub(super) fn is_local(&self) -> bool {
        ["crate", "self", "super"].contains(&self.path[0].as_str())
    }
}

impl Unit {
    pub(super) fn new(kind: Kind, name: impl ToString, code: Excerpt, style: Style) -> Self {
        Self {
            kind,
            name: name.to_string().trim_start_matches("r#").to_owned(),
            code,
            end: String::new(),
            style,
            is_file: false,
            scope: Tree::ROOT,
            parent: Tree::ROOT,
            children: Vec::new(),
            mentions: OnceCell::new(),
        }
    }

    /// The names in its own code, without its children's.
    pub(super) fn mentions(&self) -> &[Mention] {
        self.mentions.get_or_init(|| names::mentions(&format!("{}\n{}", self.code.text, self.end)))
    }

    pub(super) fn import(&self) -> Option<&Import> {
        if let Kind::Import(import) = &self.kind { Some(import) } else { None }
    }

    pub(super) fn is_trait_impl(&self) -> bool {
        matches!(self.kind, Kind::Impl { .. }) && !self.name.is_empty()
    }
}

impl Tree {
    pub(super) const ROOT: Id = 0;

    pub(super) fn add(&mut self, parent: Id, unit: Unit) -> Id {
        let id = self.units.len();
        self.units.push(Unit { parent, ..unit });
        self.units[parent].children.push(id);
        id
    }

    pub(super) fn ids(&self) -> std::ops::Range<Id> {
        0..self.units.len()
    }

    /// `id` and the units that hold it, without the root.
    pub(super) fn ancestry(&self, id: Id) -> impl Iterator<Item = Id> {
        std::iter::successors(Some(id), |&id| Some(self[id].parent))
            .take_while(|&id| id != Self::ROOT)
    }

    pub(super) fn children(&self, id: Id) -> impl Iterator<Item = &Unit> {
        self[id].children.iter().map(|&child| &self[child])
    }

    /// Whether some of its code is compiled only for another target.
    pub(super) fn is_for_elsewhere(&self, id: Id) -> bool {
        let mut notes = self.ancestry(id).flat_map(|id| &self[id].code.notes);
        notes.any(|note| matches!(note, Note::Elsewhere))
    }
}

impl Index<Id> for Tree {
    type Output = Unit;

    fn index(&self, id: Id) -> &Unit {
        &self.units[id]
    }
}

/// `paths` as they stand after `use`, with what they share written once.
pub(super) fn import_tree(paths: &[&[String]]) -> String {
    let mut branches = Vec::new();
    for first in paths.iter().map(|path| &path[0]).unique() {
        let rests = paths.iter().filter(|path| path[0] == *first).map(|path| &path[1..]);
        let (ended, longer): (Vec<_>, Vec<_>) = rests.partition(|rest| rest.is_empty());
        if !ended.is_empty() {
            branches.push(first.clone());
        }
        match longer[..] {
            [] => {}
            [[last]] if last.split(' ').next() == Some("self") => {
                branches.push(format!("{first}::{{{last}}}"))
            }
            _ => branches.push(format!("{first}::{}", import_tree(&longer))),
        }
    }
    if branches.len() == 1 { branches.remove(0) } else { format!("{{{}}}", branches.join(", ")) }
}
