//! A `use`, taken apart into its names and put together again.

use std::sync::Arc;

use itertools::Itertools;

/// One name of a `use`.
#[derive(Clone, PartialEq)]
pub(crate) struct Import {
    /// The last part may be `*`, `self` or `name as other`. A leading `::` is an empty part.
    pub(crate) path: Vec<String>,
    pub(crate) declaration: Arc<Declaration>,
}

/// A whole `use`.
#[derive(PartialEq)]
pub(crate) struct Declaration {
    pub(crate) text: String,
    /// The comments, attributes and visibility before the word `use`.
    pub(crate) prefix: String,
    pub(crate) is_private: bool,
    pub(crate) names: usize,
}

impl Import {
    /// The name that it brings into scope.
    pub(crate) fn binding(&self) -> &str {
        let alias = self.path.last().and_then(|last| last.split_once(" as "));
        alias.map_or(self.target(), |(_, alias)| alias)
    }

    /// The name of what it imports, before any `as`.
    pub(crate) fn target(&self) -> &str {
        let mut parts = self.path.iter().rev().filter_map(|part| part.split(' ').next());
        parts.find(|&part| part != "self").unwrap_or_default()
    }

    /// A `use` of this name alone.
    pub(crate) fn statement(&self) -> String {
        format!("{}use {};\n", self.declaration.prefix, import_tree(&[&self.path]))
    }

    /// Whether its path starts in the bundle.
    pub(crate) fn is_local(&self) -> bool {
        ["crate", "self", "super"].contains(&self.path[0].as_str())
    }
}

/// `paths` as they stand after `use`, with what they share written once.
pub(crate) fn import_tree(paths: &[&[String]]) -> String {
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
