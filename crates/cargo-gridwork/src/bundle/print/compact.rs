//! Takes the comments and the spare white space out of code, for a judge with a tight limit.

use proc_macro2::{Delimiter, LineColumn, Spacing, Span, TokenStream, TokenTree};

use crate::bundle::tokens::opens_macro;

/// Pairs of marks that would be read as one.
const JOINING: &str = ":: -> => == != <= >= && || += -= *= /= %= ^= &= |= << >> .. .= // /* <-";

/// `code` with its names and its lines, and little else. Its brackets must match.
pub(super) fn compact(code: &str) -> String {
    let mut writer = Writer { text: String::new(), end: None };
    writer.write(code.parse().unwrap_or_default(), false);
    writer.text + "\n"
}

struct Writer {
    text: String,
    /// Where the last token ended in the code.
    end: Option<LineColumn>,
}

impl Writer {
    /// A macro keeps a space wherever it had any, since `stringify!` can tell.
    fn write(&mut self, tokens: TokenStream, is_in_macro: bool) {
        let tokens = Vec::from_iter(tokens);
        for (index, token) in tokens.iter().enumerate() {
            let before = &tokens[..index];
            let TokenTree::Group(group) = token else {
                let word = token.to_string();
                let is_apart = before.last().is_some_and(|last| needs_space(last, &word));
                self.push(&word, token.span(), is_in_macro || is_apart);
                continue;
            };
            let (open, close) = match group.delimiter() {
                Delimiter::Brace => ("{", "}"),
                Delimiter::Bracket => ("[", "]"),
                _ => ("(", ")"),
            };
            self.push(open, group.span_open(), is_in_macro);
            let is_in_macro = is_in_macro || opens_macro(before);
            self.write(group.stream(), is_in_macro);
            self.push(close, group.span_close(), is_in_macro);
        }
    }

    fn push(&mut self, word: &str, span: Span, keeps_space: bool) {
        match self.end.replace(span.end()) {
            Some(end) if end.line < span.start().line => self.text.push('\n'),
            Some(end) if keeps_space && end != span.start() => self.text.push(' '),
            _ => {}
        }
        self.text.push_str(word);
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
    fn tokens_stay_apart_and_so_do_lines_and_the_parts_of_a_macro() {
        let code = "fn f<'a>(a: &'a mut u8, b: ::c::D) -> (u8,) { // why

            let x = m![1  + 2,3]; if a < -1 && & &x / *y { return \"a  b\" } 1. ..2.; b 'c' }";
        insta::assert_snapshot!(compact(code), @r#"
        fn f<'a>(a:&'a mut u8,b: ::c::D)->(u8,){
        let x=m![1 + 2,3];if a< -1&& & &x/ *y{return "a  b"}1. ..2.;b 'c'}
        "#);
    }
}
