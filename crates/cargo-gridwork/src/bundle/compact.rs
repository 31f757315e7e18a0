//! Prints code with no more white space than it needs.

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};

use super::tokens::{is_mark, is_word};

/// Pairs of marks that would be read as one.
const JOINING: &str = ":: -> => == != <= >= && || += -= *= /= %= ^= &= |= << >> .. .= // /* <-";

/// `code` on one line, without comments. Its brackets must match.
pub(super) fn compact(code: &str) -> String {
    let mut text = String::new();
    write(code.parse().unwrap_or_default(), false, &mut text);
    text
}

fn write(tokens: TokenStream, is_in_macro: bool, text: &mut String) {
    let tokens = Vec::from_iter(tokens);
    for (index, token) in tokens.iter().enumerate() {
        let before = &tokens[..index];
        let TokenTree::Group(group) = token else {
            let word = token.to_string();
            if before.last().is_some_and(|last| needs_space(last, &word)) {
                text.push(' ');
            }
            text.push_str(&word);
            continue;
        };
        let is_in_macro = is_in_macro
            || is_mark(before.last(), '!')
            || is_word(before.iter().nth_back(2), "macro_rules");
        let (open, close) = match group.delimiter() {
            Delimiter::Brace => ('{', '}'),
            Delimiter::Bracket => ('[', ']'),
            _ => ('(', ')'),
        };
        text.push(open);
        write(group.stream(), is_in_macro, text);
        // A last comma matters in `(a,)`, and to a macro.
        if !is_in_macro && close != ')' && text.ends_with(',') {
            text.pop();
        }
        text.push(close);
    }
}

fn needs_space(last: &TokenTree, next: &str) -> bool {
    let starts_word = next.starts_with(|c: char| c.is_alphanumeric() || "_'\"#".contains(c));
    match last {
        TokenTree::Ident(_) => starts_word,
        TokenTree::Literal(literal) => {
            starts_word || (next == "." && literal.to_string().ends_with('.'))
        }
        TokenTree::Punct(mark) => {
            let joins = |pair: &str| pair.starts_with(mark.as_char()) && pair[1..] == *next;
            mark.spacing() == Spacing::Alone && JOINING.split(' ').any(joins)
        }
        TokenTree::Group(_) => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tokens_stay_apart_and_nothing_else_does() {
        let code = "fn f<'a>(a: &'a mut u8, b: ::c::D) -> (u8,) { // why
            let S { x, } = m![1, 2,]; if a < -1 && & &x / *y { return \"a  b\" } 1. ..2.; b 'c' }";
        insta::assert_snapshot!(compact(code), @r#"fn f<'a>(a:&'a mut u8,b: ::c::D)->(u8,){let S{x}=m![1,2,];if a< -1&& & &x/ *y{return "a  b"}1. ..2.;b 'c'}"#);
    }
}
