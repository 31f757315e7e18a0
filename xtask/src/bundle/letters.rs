//! Saves bytes by giving variables and private fields names of a letter or two.

use std::{
    collections::{BTreeMap, BTreeSet, HashSet},
    ops::Range,
};

use itertools::Itertools;
use proc_macro2::{Delimiter, TokenStream, TokenTree};

use super::{
    source::edited,
    tokens::{self, before_colons, is_mark, is_word, starts_with_colons},
    unit::{Id, Kind, Tree},
    variables::Variables,
};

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

/// Renames the private fields in `units`, which are one module, along with all that shares their names.
pub(super) fn fields(tree: &mut Tree, units: &[Id]) {
    let mut private = BTreeSet::new();
    // These are the fields of the standard ranges.
    let mut fixed = HashSet::from(["start".to_owned(), "end".to_owned()]);
    let mut places: BTreeMap<String, Vec<(Id, Range<usize>)>> = BTreeMap::new();
    for &id in units {
        let unit = &tree[id];
        let is_struct =
            unit.kind == Kind::Type && tokens::words(&unit.code.text).contains(&"struct");
        let code = format!("{}\n{}", unit.code.text, unit.end);
        tokens::for_each(code.parse().unwrap_or_default(), &mut |before, token, after| {
            let word = token.to_string();
            let is_called = matches!(after.first(), Some(TokenTree::Group(group)) if group.delimiter() == Delimiter::Parenthesis);
            let is_macro =
                is_mark(after.first(), '!') && matches!(after.get(1), Some(TokenTree::Group(_)));
            let is_field = unit.kind == Kind::Type && is_mark(after.first(), ':');
            let is_in_path = before_colons(before).is_some() || starts_with_colons(after);
            if let TokenTree::Literal(_) = token {
                fixed.extend(tokens::placeholders(&word).map(str::to_owned));
            } else if is_called
                || is_macro
                || is_in_path
                || is_word(before.last(), "fn")
                || (is_field && (!is_struct || is_word(before.last(), "pub")))
            {
                fixed.insert(word.clone());
            } else if is_field && word.len() > 2 && word.starts_with(char::is_lowercase) {
                private.insert(word.clone());
            }
            places.entry(word).or_default().push((id, token.span().byte_range()));
        });
    }

    let names =
        ('p'..='z').cartesian_product('a'..='z').map(|(first, second)| format!("{first}{second}"));
    let free = names.filter(|name| !places.contains_key(name));
    let mut edits: BTreeMap<Id, Vec<(Range<usize>, String)>> = BTreeMap::new();
    for (old, new) in private.iter().filter(|&name| !fixed.contains(name)).zip(free) {
        for (id, place) in &places[old] {
            edits.entry(*id).or_default().push((place.clone(), new.clone()));
        }
    }
    for (id, edits) in edits {
        tree.units[id].code.text = edited(&tree[id].code.text, edits);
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
