//! Saves bytes by giving variables and private things names of a letter or two.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap, HashSet},
    ops::Range,
};

use itertools::Itertools;
use proc_macro2::{Delimiter, TokenStream, TokenTree};

use super::{
    reach::Units,
    source::edited,
    tokens::{self, before_colons, is_mark, is_word, starts_with_colons},
    unit::{Id, Kind, Tree},
    variables::Variables,
};

pub(super) type Names = BTreeSet<String>;

/// If `code` is a function, the same with a letter for each variable that can take one.
pub(super) fn variables(code: &str) -> String {
    let tokens: TokenStream = code.parse().unwrap_or_default();
    let variables = Variables::of(&tokens);
    // For each name, where it is a variable, and `None` for each time that it may be something else.
    let mut uses: BTreeMap<String, Vec<Option<Range<usize>>>> = BTreeMap::new();
    tokens::for_each(tokens, &mut |before, token, after| match token {
        TokenTree::Ident(name) => {
            let is_variable = variables.contains(name);
            let is_apart = tokens::ends_with_dot(before)
                || before_colons(before).is_some()
                || starts_with_colons(after)
                || is_word(before.last(), "fn")
                || (is_mark(after.first(), ':') && !is_variable);
            if !is_apart {
                uses.entry(name.to_string())
                    .or_default()
                    .push(is_variable.then(|| name.span().byte_range()));
            }
        }
        _ => {
            for word in tokens::placeholders(&token.to_string()) {
                uses.entry(word.to_owned()).or_default().push(None);
            }
        }
    });

    let mut letters =
        ('a'..='z').map(String::from).filter(|letter| !tokens::words(code).contains(&&**letter));
    let mut edits = Vec::new();
    for (name, places) in &uses {
        // Any other use, as in a format string or of a function, must keep matching.
        let places: Option<Vec<Range<usize>>> = places.iter().cloned().collect();
        if let Some(places) = places.filter(|_| !variables.shorthands.contains(name))
            && let Some(letter) = letters.next()
        {
            edits.extend(places.into_iter().map(|place| (place, letter.clone())));
        }
    }
    edited(code, edits)
}

/// The short names given to what is private, which nothing else in the bundle has.
pub(super) struct Letters {
    taken: HashSet<String>,
    /// What each stands for.
    long: HashMap<String, String>,
}

impl Letters {
    pub(super) fn new(tree: &Tree, kept: &Units) -> Self {
        let words = kept.iter().flat_map(|&id| tokens::words(&tree[id].code.text));
        Self { taken: words.map(str::to_owned).collect(), long: HashMap::new() }
    }

    /// What the compiler's `text` would be with the long names.
    pub(super) fn spell_out(&self, text: &str) -> String {
        let mut spelt = String::new();
        for piece in text.split_inclusive(|c: char| !c.is_alphanumeric() && c != '_') {
            let word = tokens::words(piece).next().unwrap_or_default();
            spelt += self.long.get(word).map_or(word, String::as_str);
            spelt += &piece[word.len()..];
        }
        spelt
    }

    /// Renames the private fields in `units`, which are one module, and its private `items`, along
    /// with all that shares their names. Gives the line that defines its short name for `usize`.
    pub(super) fn shorten(&mut self, tree: &mut Tree, units: &[Id], items: Names) -> String {
        let mut fields = Names::new();
        // These are the fields of the standard ranges.
        let mut fixed = Names::from(["start".to_owned(), "end".to_owned()]);
        let mut places: BTreeMap<String, Vec<(Id, Range<usize>)>> = BTreeMap::new();
        for &id in units {
            let unit = &tree[id];
            let is_struct =
                unit.kind == Kind::Type && tokens::words(&unit.code.text).contains(&"struct");
            let code = format!("{}\n{}", unit.code.text, unit.end);
            tokens::for_each(code.parse().unwrap_or_default(), &mut |before, token, after| {
                let word = token.to_string();
                let is_field = unit.kind == Kind::Type && is_mark(after.first(), ':');
                let is_open_field = is_field && (!is_struct || is_word(before.last(), "pub"));
                if let TokenTree::Literal(_) = token {
                    fixed.extend(tokens::placeholders(&word).map(str::to_owned));
                } else if is_open_field || (is_item(before, after) && !items.contains(&word)) {
                    fixed.insert(word.clone());
                } else if is_field && word.len() > 2 && word.starts_with(char::is_lowercase) {
                    fields.insert(word.clone());
                }
                // A macro may be called where the module's names are not in scope.
                if word != "usize" || unit.kind != Kind::Macro {
                    places.entry(word).or_default().push((id, token.span().byte_range()));
                }
            });
        }

        let usize = self.fresh(('A'..='Z').rev().map(String::from));
        let mut names = Vec::from_iter(usize.clone().map(|short| ("usize", short)));
        let private = &(&fields | &items) - &fixed;
        for long in &private {
            let firsts = if long.starts_with(char::is_uppercase) { 'P'..='Z' } else { 'p'..='z' };
            let is_constant = *long == long.to_uppercase();
            let seconds = if is_constant { 'A'..='Z' } else { 'a'..='z' };
            let pairs = firsts.cartesian_product(seconds);
            if let Some(short) = self.fresh(pairs.map(|(first, second)| format!("{first}{second}")))
            {
                self.long.insert(short.clone(), long.clone());
                names.push((long, short));
            }
        }
        let mut edits: BTreeMap<Id, Vec<(Range<usize>, String)>> = BTreeMap::new();
        for (long, short) in names {
            for (id, place) in places.remove(long).unwrap_or_default() {
                edits.entry(id).or_default().push((place, short.clone()));
            }
        }
        for (id, edits) in edits {
            tree.units[id].code.text = edited(&tree[id].code.text, edits);
        }
        usize.map(|short| format!("type {short} = usize;\n")).unwrap_or_default()
    }

    fn fresh(&mut self, mut names: impl Iterator<Item = String>) -> Option<String> {
        names.find(|name| self.taken.insert(name.clone()))
    }
}

/// Whether the name between these tokens is a function's, a macro's or part of a path.
fn is_item(before: &[TokenTree], after: &[TokenTree]) -> bool {
    match after {
        [TokenTree::Group(group), ..] if group.delimiter() == Delimiter::Parenthesis => true,
        [mark, TokenTree::Group(_), ..] if is_mark(Some(mark), '!') => true,
        _ => {
            before_colons(before).is_some()
                || starts_with_colons(after)
                || is_word(before.last(), "fn")
        }
    }
}

#[cfg(test)]
mod tests {
    use insta::assert_snapshot;

    #[test]
    fn only_plain_variables_are_renamed() {
        let code = "fn size(size: u8, a: u8, shown: u8, row: u8) -> S { let span = span(size..size); \
                    S { size: size.size(), row, text: format!(\"{shown} {}\", size + a + span) } }";
        assert_snapshot!(super::variables(code), @r#"fn size(c: u8, b: u8, shown: u8, row: u8) -> S { let span = span(c..c); S { size: c.size(), row, text: format!("{shown} {}", c + b + span) } }"#);
    }
}
