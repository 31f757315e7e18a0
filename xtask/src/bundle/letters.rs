//! Saves bytes by naming a function's variables with single letters.

use std::{collections::BTreeMap, ops::Range};

use itertools::Itertools;
use proc_macro2::{TokenStream, TokenTree};

use super::{
    source::edited,
    tokens::{self, before_colons, is_mark, is_word, starts_with_colons},
    variables::Variables,
};

/// If `code` is a function, the same with a letter for each variable that can take one.
pub(super) fn shorten(code: &str) -> String {
    let tokens: TokenStream = code.parse().unwrap_or_default();
    let mut uses = Uses { variables: Variables::of(&tokens), places: BTreeMap::new() };
    uses.walk(tokens);

    let mut letters =
        ('a'..='z').map(String::from).filter(|letter| !tokens::words(code).contains(&&**letter));
    let mut edits = Vec::new();
    for (name, places) in &uses.places {
        // Any other use, as in a format string or of a function, must keep matching.
        let places: Option<Vec<Range<usize>>> = places.iter().cloned().collect();
        if let Some(places) = places.filter(|_| !uses.variables.shorthands.contains(name))
            && let Some(letter) = letters.next()
        {
            edits.extend(places.into_iter().map(|place| (place, letter.clone())));
        }
    }
    edited(code, edits)
}

struct Uses {
    variables: Variables,
    /// For each name, where it is a variable, and `None` for each time that it may be something else.
    places: BTreeMap<String, Vec<Option<Range<usize>>>>,
}

impl Uses {
    fn walk(&mut self, tokens: TokenStream) {
        let tokens = Vec::from_iter(tokens);
        for (index, token) in tokens.iter().enumerate() {
            let (before, after) = (&tokens[..index], &tokens[index + 1..]);
            match token {
                TokenTree::Group(group) => self.walk(group.stream()),
                TokenTree::Literal(literal) => {
                    for word in tokens::placeholders(&literal.to_string()) {
                        self.places.entry(word.to_owned()).or_default().push(None);
                    }
                }
                TokenTree::Ident(name) => {
                    let is_variable = self.variables.contains(name);
                    let is_apart = tokens::ends_with_dot(before)
                        || before_colons(before).is_some()
                        || starts_with_colons(after)
                        || is_word(before.last(), "fn")
                        || (is_mark(after.first(), ':') && !is_variable);
                    if !is_apart {
                        let place = is_variable.then(|| name.span().byte_range());
                        self.places.entry(name.to_string()).or_default().push(place);
                    }
                }
                TokenTree::Punct(_) => {}
            }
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
        assert_snapshot!(super::shorten(code), @r#"fn size(c: u8, b: u8, shown: u8, row: u8) -> S { let span = span(c..c); S { size: c.size(), row, text: format!("{shown} {}", c + b + span) } }"#);
    }
}
