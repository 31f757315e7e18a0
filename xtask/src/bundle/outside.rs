//! Finds crates from outside the workspace on the judge path.

use std::{collections::HashSet, path::Path};

use anyhow::{Result, ensure};
use itertools::Itertools;
use proc_macro2::{Ident, Spacing, TokenStream, TokenTree};
use quote::ToTokens;
use syn::Item;

use super::inline::Library;
use crate::{problem::Problem, show};

/// A path into an outside crate, as it stood before pruning.
pub(super) struct Mention {
    module: String,
    /// The crate and the name after it.
    start: [String; 2],
    place: String,
}

pub(super) fn mentions(
    item: &Item,
    libraries: &[Library],
    file: &Path,
    module: &str,
) -> Vec<Mention> {
    let is_outside =
        |(first, _): &(Ident, String)| libraries.iter().any(|library| *first == library.name);
    let mention = |(first, second): (Ident, String)| {
        let at = first.span().start();
        let place = format!("{}:{}:{}", show::path(file), at.line, at.column + 1);
        Mention { module: module.to_owned(), start: [first.to_string(), second], place }
    };
    path_starts(item.to_token_stream()).into_iter().filter(is_outside).map(mention).collect()
}

/// Fails if pruning has left any of `mentions` whose crate the judge lacks.
pub(super) fn check(file: &syn::File, mentions: &[Mention], problem: &Problem) -> Result<()> {
    let mut left = HashSet::new();
    collect(&file.items, "", &mut left);
    let barred = mentions.iter().filter(|Mention { module, start, .. }| {
        !is_offered(problem, &start[0]) && left.contains(&(format!("::{module}"), start.clone()))
    });
    let lines = barred
        .map(|mention| format!("  {}: `{}`", mention.place, mention.start[0]))
        .dedup()
        .join("\n");
    ensure!(
        lines.is_empty(),
        "the judge path uses crates from outside the workspace:\n{lines}\n\
         If the judge offers them, list them as `judge-crates` under [package.metadata.problem]."
    );
    Ok(())
}

pub(super) fn is_offered(problem: &Problem, name: &str) -> bool {
    problem.judge_crates.iter().any(|offered| offered.replace('-', "_") == name)
}

/// Whether the token at `index` is followed by `::`, and not preceded by it.
pub(super) fn starts_path(tokens: &[TokenTree], index: usize) -> bool {
    let is_separator = |pair: &[TokenTree]| {
        matches!(pair, [TokenTree::Punct(first), TokenTree::Punct(second), ..]
            if first.as_char() == ':' && first.spacing() == Spacing::Joint && second.as_char() == ':')
    };
    is_separator(&tokens[index + 1..]) && !is_separator(&tokens[index.saturating_sub(2)..index])
}

fn collect(items: &[Item], module: &str, found: &mut HashSet<(String, [String; 2])>) {
    for item in items {
        if let Item::Mod(syn::ItemMod { ident, content: Some((_, items)), .. }) = item {
            collect(items, &format!("{module}::{ident}"), found);
        } else {
            let starts = path_starts(item.to_token_stream()).into_iter();
            found.extend(
                starts.map(|(first, second)| (module.to_owned(), [first.to_string(), second])),
            );
        }
    }
}

/// The first two parts of every path.
fn path_starts(tokens: TokenStream) -> Vec<(Ident, String)> {
    let tokens = Vec::from_iter(tokens);
    let starts =
        tokens.iter().enumerate().flat_map(|(index, token)| match (token, tokens.get(index + 3)) {
            (TokenTree::Group(group), _) => path_starts(group.stream()),
            (TokenTree::Ident(first), Some(second)) if starts_path(&tokens, index) => {
                vec![(first.clone(), second.to_string())]
            }
            _ => Vec::new(),
        });
    starts.collect()
}
