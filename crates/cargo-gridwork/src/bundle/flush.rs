//! Makes a solution flush its buffered answers before it calls `print!`, `println!`,
//! `io::stdout` or `process::exit`, and before it starts a thread, which might call them.
//!
//! Otherwise the printed text would come before earlier answers, and an exit could lose them. The
//! binary can detect the first at run time, but a bundle has only `std`, and the fixtures may never
//! reach such a call.

use std::{collections::HashSet, ops::Range};

use itertools::Itertools;
use proc_macro2::{Delimiter, TokenTree};
use syn::{Expr, parse::Parser, punctuated::Punctuated, token::Comma};

use super::{
    source::extent,
    tokens::{self, before_colons, ends_with_dot, is_ident, is_punct},
    tree::Tree,
};

/// `kit` is the module of judge-kit. A program with a `main` of its own has no buffered answers.
pub(super) fn insert(tree: &mut Tree, kit: &str, is_library: bool) {
    let ids = Vec::from_iter(tree.ids().filter(|&id| {
        let module = tree.outermost(id);
        tree.libraries.get(&module).is_none_or(|library| !library.is_published)
            && tree[module].name != kit
    }));
    let names = Names::of(ids.iter().map(|&id| tree[id].code.text.as_str()));
    if !is_library && !names.called_macros.contains("solution") {
        return;
    }
    for id in ids {
        let code = &mut tree[id].code.text;
        *code = names.flushing(code, &format!("crate::{kit}::Printer"));
    }
}

/// What a program's code says about the names that it calls.
#[derive(Default)]
struct Names {
    called_macros: HashSet<String>,
    defined_macros: HashSet<String>,
    /// Whether a bare `exit` may be the one in `std::process`.
    has_process: bool,
    /// Whether `spawn` may start a thread.
    has_thread: bool,
}

impl Names {
    fn of<'a>(code: impl Iterator<Item = &'a str>) -> Self {
        let mut names = Self::default();
        let may_matter =
            |code: &&str| ["!", "process", "thread"].iter().any(|text| code.contains(text));
        for code in code.filter(may_matter) {
            names.has_thread |= tokens::words(code).any(|word| word == "thread");
            names.has_process |= tokens::words(code).any(|word| word == "process");
            tokens::for_each(code.parse().unwrap_or_default(), &mut |before, name, after| {
                if is_ident(before.iter().nth_back(1), "macro_rules") {
                    names.defined_macros.insert(name.to_string());
                } else if is_punct(after.first(), '!') {
                    names.called_macros.insert(name.to_string());
                }
            });
        }
        names
    }

    /// `code`, with each such call in a block that starts by flushing the `printer`.
    fn flushing(&self, code: &str, printer: &str) -> String {
        let mut insertions = Vec::new();
        if ["print", "stdout", "exit", "spawn"].iter().any(|name| code.contains(name)) {
            tokens::for_each(code.parse().unwrap_or_default(), &mut |before, name, after| {
                if let Some(call) = self.call(before, name, after) {
                    let flush = match name.to_string().as_str() {
                        "exit" => "flush_before_exit",
                        "stdout" | "spawn" => "flush_lines",
                        _ => "flush_current",
                    };
                    insertions.push((call.start, format!("{{ {printer}::{flush}(); ")));
                    insertions.push((call.end, " }".to_owned()));
                }
            });
        }
        insertions.sort();
        let mut code = code.to_owned();
        for (offset, text) in insertions.iter().rev() {
            code.insert_str(*offset, text);
        }
        code
    }

    /// The bytes of the call that has this `name`, with its path, if it needs a flush.
    fn call(
        &self,
        before: &[TokenTree],
        name: &TokenTree,
        after: &[TokenTree],
    ) -> Option<Range<usize>> {
        let word = name.to_string();
        let (path, arguments) = match (word.as_str(), after) {
            ("print" | "println", [bang, TokenTree::Group(arguments), ..])
                if is_punct(Some(bang), '!') && !self.defined_macros.contains(&word) =>
            {
                (&["std"][..], arguments)
            }
            ("stdout", [TokenTree::Group(arguments), ..])
                if arguments.delimiter() == Delimiter::Parenthesis
                    && arguments.stream().is_empty() =>
            {
                (&["std", "io"][..], arguments)
            }
            ("exit", [TokenTree::Group(arguments), ..])
                if self.has_process && arguments.delimiter() == Delimiter::Parenthesis =>
            {
                (&["std", "process"][..], arguments)
            }
            // As a method it has a receiver, so only its argument goes into the block.
            ("spawn", [TokenTree::Group(arguments), ..])
                if self.has_thread
                    && !is_ident(before.last(), "fn")
                    && arguments.delimiter() == Delimiter::Parenthesis =>
            {
                let work = Punctuated::<Expr, Comma>::parse_terminated.parse2(arguments.stream());
                return work.ok()?.iter().exactly_one().ok().map(extent);
            }
            _ => return None,
        };
        let mut outside = before;
        for module in path.iter().rev() {
            match before_colons(outside) {
                Some([earlier @ .., last]) if is_ident(Some(last), module) => outside = earlier,
                Some(_) => return None,
                None => break,
            }
        }
        let outside = before_colons(outside).unwrap_or(outside);
        let last = outside.last();
        let is_other = ends_with_dot(outside) || is_punct(last, '$') || is_ident(last, "fn");
        let start = before.get(outside.len()).unwrap_or(name).span().byte_range().start;
        (!is_other).then(|| start..arguments.span().byte_range().end)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn flushing(code: &str) -> String {
        Names::of([code].into_iter())
            .flushing(code, "P")
            .replace("P::flush_current()", "F")
            .replace("P::flush_lines()", "L")
            .replace("P::flush_before_exit()", "E")
    }

    #[test]
    fn a_call_is_found_under_any_path() {
        for (code, changed) in [
            ("println!(\"ż\"); print!(\"a\")", "{ F; println!(\"ż\") }; { F; print!(\"a\") }"),
            ("_ => ::std::println![],", "_ => { F; ::std::println![] },"),
            ("return std::process::exit(0)", "return { E; std::process::exit(0) }"),
            ("process::exit({ print!(); 1 })", "{ E; process::exit({ { F; print!() }; 1 }) }"),
            ("io::stdout().write(b)", "{ L; io::stdout() }.write(b)"),
            ("use std::process::*; exit(0)", "use std::process::*; { E; exit(0) }"),
            (
                "thread::Builder::new().spawn(move || f(1, 2),)",
                "thread::Builder::new().spawn({ L; move || f(1, 2) },)",
            ),
        ] {
            assert_eq!(flushing(code), changed);
        }
    }

    #[test]
    fn other_uses_of_those_names_stay() {
        for code in [
            "exit(cell); eprintln!(); print(x); if print != (1) {} \"println!()\"",
            "use std::process::exit; fn exit() {} maze.exit(1); Maze::exit(1); $exit(1); exit[0]",
            "use std::thread; command.spawn(); spawn(a, b); fn spawn(&mut self) {} fn spawn(a: A) {}",
            "use std::io::stdout; child.stdout(); stdout(pipe); fn stdout() {}",
            "macro_rules! println { () => { writeln!(output) } } println!(); other::print!()",
        ] {
            assert_eq!(flushing(code), code);
        }
    }
}
