//! Edits a crate's code so that it means the same as a module of a bundle, with no Cargo.

mod attributes;
mod calls;

use std::{
    collections::{BTreeSet, HashMap, HashSet},
    ops::Range,
    path::Path,
};

use proc_macro2::{Delimiter, Group, Ident, TokenStream, TokenTree};

use super::builtin::Site;
use crate::bundle::{
    crates::{Crate, Link},
    source::{Note, Source},
    tokens::{self, before_colons, is_mark, is_word, starts_with_colons},
};

/// Attributes that change nothing in what a program does.
pub(super) const REMARKS: &str =
    "doc must_use non_exhaustive deprecated track_caller rustfmt diagnostic clippy expect warn";
/// A path after one of these starts at a crate.
const BEFORE_A_PATH: &str = "use return in as for impl dyn mut let if else match while where const";

pub(super) struct Rewriter<'a> {
    pub(super) own: &'a Crate,
    /// The problem's crate, in which the code of an exported macro is taken to run.
    pub(super) caller: &'a Crate,
    pub(super) root: &'a Path,
    /// The `cfg` options of the compiler here.
    pub(super) host: &'a HashSet<String>,
    pub(super) links: HashMap<String, Link>,
    /// The modules from the crate's root to the code in hand.
    pub(super) path: Vec<String>,
    /// The modules declared beside the code in hand, which hide crates of their names.
    pub(super) siblings: HashSet<String>,
    /// The macros that any crate has defined so far, which hide the compiler's own.
    pub(super) macros: &'a mut HashSet<String>,
    /// The macros that this crate exports.
    pub(super) exports: BTreeSet<String>,
    /// The names in the bundle's root of exported macros that this crate calls without a path.
    pub(super) renamed: HashMap<String, String>,
}

/// What some tokens stand inside.
#[derive(Clone, Copy, Default)]
struct Within {
    /// The rules of a macro, or a module in a function: code whose module is not known.
    unknown_module: bool,
    exported_macro: bool,
    /// The braces of `use path::{..}`.
    import_list: bool,
}

impl Rewriter<'_> {
    /// Learns the macros that a file defines, since a call may come before its definition.
    pub(super) fn survey(&mut self, tokens: TokenStream) {
        tokens::for_each(tokens, &mut |before, token, after| {
            let [_, TokenTree::Ident(name), ..] = after else { return };
            if !is_word(Some(token), "macro_rules") {
                return;
            }
            self.macros.insert(name.to_string());
            if let Some(module) = &self.own.module
                && is_exported(before)
            {
                // Every exported macro lands in the bundle's root, where names could clash.
                self.exports.insert(name.to_string());
                self.renamed.insert(name.to_string(), format!("{module}_{name}"));
            }
        });
    }

    pub(super) fn rewrite(&self, source: &mut Source, tokens: TokenStream) {
        self.walk(source, tokens, Within::default());
    }

    pub(super) fn site<'a>(&'a self, file: &'a Path, context: &'a Crate) -> Site<'a> {
        let module_path = [std::slice::from_ref(&self.own.name), &self.path].concat().join("::");
        Site { env: &context.env, file, root: self.root, module_path }
    }

    fn context(&self, within: Within) -> &Crate {
        if within.exported_macro { self.caller } else { self.own }
    }

    fn walk(&self, source: &mut Source, tokens: TokenStream, within: Within) {
        use TokenTree::{Group, Ident, Punct};
        let tokens = Vec::from_iter(tokens);
        let mut index = 0;
        while index < tokens.len() {
            let (before, rest) = tokens.split_at(index);
            index += match rest {
                [Punct(hash), Group(body), ..] | [Punct(hash), Punct(_), Group(body), ..]
                    if hash.as_char() == '#' && body.delimiter() == Delimiter::Bracket =>
                {
                    self.attribute(source, hash.span().byte_range().start, body, within);
                    if is_mark(rest.get(1), '!') { 3 } else { 2 }
                }
                [Ident(word), Group(scope), ..] if word == "pub" && is_only(scope, "crate") => {
                    let range = word.span().byte_range().start..scope.span().byte_range().end;
                    self.visibility(source, range, within);
                    2
                }
                [Ident(word), Punct(_), Ident(name), Group(rules), ..] if word == "macro_rules" => {
                    let exported_macro = is_exported(before);
                    if exported_macro && let Some(renamed) = self.renamed.get(&name.to_string()) {
                        source.replace(name.span().byte_range(), renamed);
                    }
                    let within = Within { unknown_module: true, exported_macro, ..within };
                    self.walk(source, rules.stream(), within);
                    4
                }
                [Ident(name), Punct(bang), Group(args), ..] if bang.as_char() == '!' => {
                    self.call(source, before, name, args, within);
                    3
                }
                [Ident(name), after @ ..] => {
                    self.path_start(source, before, name, after, within);
                    1
                }
                [Group(group), ..] => {
                    let is_module = is_word(before.iter().nth_back(1), "mod");
                    let within = Within {
                        unknown_module: within.unknown_module || is_module,
                        import_list: before_colons(before).is_some(),
                        ..within
                    };
                    self.walk(source, group.stream(), within);
                    1
                }
                _ => 1,
            };
        }
    }

    /// Left as it is, `pub(crate)` would let the other crates call private methods by mistake.
    fn visibility(&self, source: &mut Source, range: Range<usize>, within: Within) {
        let Some(module) = &self.context(within).module else { return };
        match self.path.len() {
            0 if !within.unknown_module => source.cut(range),
            1 if !within.unknown_module => source.replace(range, "pub(super)"),
            _ => source.replace(range, format!("pub(in crate::{module})")),
        }
    }

    /// Makes a path that starts at a crate start at that crate's module.
    fn path_start(
        &self,
        source: &mut Source,
        before: &[TokenTree],
        name: &Ident,
        after: &[TokenTree],
        within: Within,
    ) {
        let word = name.to_string();
        let mut range = name.span().byte_range();
        if word == "crate" {
            let owner = if is_mark(before.last(), '$') { self.own } else { self.context(within) };
            match &owner.module {
                Some(_) if is_word(before.last(), "extern") => {}
                Some(module) => source.replace(range, format!("crate::{module}")),
                None => {}
            }
            return;
        }
        let Some(link) = self.links.get(&word) else { return };
        let is_path = starts_with_colons(after) && !is_mark(after.get(2), '<');
        let is_hidden = match before_colons(before) {
            Some([.., last]) if ends_a_path(last) => true,
            Some(earlier) => {
                range.start = before[earlier.len()].span().byte_range().start;
                false
            }
            None => within.import_list || self.siblings.contains(&word),
        };
        if is_hidden || is_mark(before.last(), '$') || !(is_path || is_word(before.last(), "use")) {
            return;
        }
        let is_at_root =
            self.own.module.is_none() && self.path.is_empty() && !within.unknown_module;
        match link {
            Link::Bundled(module) if is_at_root => source.replace(range, module),
            Link::Bundled(module) => source.replace(range, format!("crate::{module}")),
            Link::Outside(real) => {
                let place = source.place(range.start);
                source.note(range.start, Note::Outside { name: real.clone(), place });
                if *real != word {
                    source.replace(range, format!("::{real}"));
                }
            }
        }
    }
}

fn is_only(group: &Group, word: &str) -> bool {
    let mut tokens = group.stream().into_iter();
    is_word(tokens.next().as_ref(), word) && tokens.next().is_none()
}

/// Whether the attributes that `before` ends with export a macro.
fn is_exported(before: &[TokenTree]) -> bool {
    let mut attributes = before.rchunks_exact(2).take_while(|pair| is_mark(pair.first(), '#'));
    attributes.any(|pair| pair[1].to_string().starts_with("[macro_export"))
}

/// Whether a `::` after `token` goes on with a path, and does not start one.
fn ends_a_path(token: &TokenTree) -> bool {
    matches!(token, TokenTree::Ident(word) if BEFORE_A_PATH.split(' ').all(|keyword| word != keyword))
}
