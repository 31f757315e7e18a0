//! Prints what a bundle keeps: the problem's code as it was written, and libraries in few bytes.

use std::rc::Rc;

use itertools::Itertools;
use proc_macro2::TokenTree;

use super::{
    compact::compact,
    crates::Style,
    reach::Units,
    tokens,
    unit::{Id, Kind, Tree, import_tree},
};

pub(super) fn print(tree: &Tree, kept: &Units) -> String {
    let printer = Printer { tree, kept };
    // Fields and variants stay, though what used them may be gone.
    let mut text = format!("#![allow(unused)]\n{}", tree[Tree::ROOT].code.text);
    for (style, units) in &printer.children(Tree::ROOT).into_iter().chunk_by(|&id| tree[id].style) {
        let units: Vec<Id> = units.collect();
        end_line(&mut text);
        text += &match style {
            Style::AsWritten => printer.written(&units),
            Style::Trimmed => with_tabs(&printer.written(&units)),
            Style::Compact | Style::Minimal => format!("\n{}\n", printer.compact(&units)),
        };
    }
    text
}

struct Printer<'a> {
    tree: &'a Tree,
    kept: &'a Units,
}

impl Printer<'_> {
    fn children(&self, id: Id) -> Vec<Id> {
        self.tree[id].children.iter().copied().filter(|child| self.kept.contains(child)).collect()
    }

    fn written(&self, units: &[Id]) -> String {
        let mut text = String::new();
        let mut derived = Vec::new();
        let declaration =
            |&id: &Id| self.tree[id].import().map(|import| Rc::as_ptr(&import.declaration));
        for group in
            units.chunk_by(|a, b| declaration(a).is_some() && declaration(a) == declaration(b))
        {
            let unit = &self.tree[group[0]];
            if matches!(unit.kind, Kind::Derive { .. }) {
                derived.push(&*unit.name);
                continue;
            }
            match unit.import().map(|import| &import.declaration) {
                Some(whole) if whole.names == group.len() => text += &whole.text,
                Some(part) => text += &format!("{}use {};\n", part.prefix, self.imports(group)),
                None => {
                    let inside = self.written(&self.children(group[0]));
                    let inside = if unit.code.text.ends_with("{\n") {
                        inside.trim_start_matches('\n')
                    } else {
                        &inside
                    };
                    text.extend([&with_derived(&unit.code.text, &derived), inside, &unit.end]);
                    derived.clear();
                }
            }
            // What ends a file may be a comment, with no line end.
            if text.rsplit('\n').next().is_some_and(|line| line.contains("//")) {
                text.push('\n');
            }
        }
        text
    }

    /// An item to a line, after one `use` for each visibility.
    fn compact(&self, units: &[Id]) -> String {
        let prefix =
            |&id: &Id| self.tree[id].import().map(|import| compact(&import.declaration.prefix));
        let mut lines = Vec::new();
        for shared in units.iter().filter_map(prefix).unique() {
            let group: Vec<Id> =
                units.iter().copied().filter(|id| prefix(id).as_ref() == Some(&shared)).collect();
            lines.push(compact(&format!("{shared} use {};", self.imports(&group))));
        }
        for &id in units.iter().filter(|id| prefix(id).is_none()) {
            let unit = &self.tree[id];
            let mut line = compact(&format!("{}\n{}", unit.code.text, unit.end));
            if !unit.end.is_empty() {
                line.insert_str(line.len() - 1, &self.compact(&self.children(id)));
            }
            lines.push(line);
        }
        let mut text = String::new();
        for line in lines.iter().filter(|line| !line.is_empty()) {
            let is_derive = text.ends_with(")]");
            match line.strip_prefix("#[derive(") {
                Some(more) if is_derive => {
                    text.replace_range(text.len() - 2.., &format!(",{more}"))
                }
                _ if is_derive || text.is_empty() => text += line,
                _ => text.extend(["\n", line]),
            }
        }
        text
    }

    fn imports(&self, units: &[Id]) -> String {
        let imports = units.iter().filter_map(|&id| self.tree[id].import());
        import_tree(&imports.map(|import| &import.path[..]).collect_vec())
    }
}

/// `code` with a `derive` of these `traits` after the comments that it starts with.
fn with_derived(code: &str, traits: &[&str]) -> String {
    if traits.is_empty() {
        return code.to_owned();
    }
    let is_comment = |line: &&str| line.trim().is_empty() || line.trim().starts_with("//");
    let (comments, item) =
        code.split_at(code.split_inclusive('\n').take_while(is_comment).map(str::len).sum());
    format!("{comments}#[derive({})]\n{item}", traits.join(", "))
}

fn end_line(text: &mut String) {
    if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
}

/// Indents `code` with tabs, except inside literals.
fn with_tabs(code: &str) -> String {
    let mut literals = Vec::new();
    tokens::for_each(code.parse().unwrap_or_default(), &mut |_, token, _| {
        if let TokenTree::Literal(literal) = token {
            literals.push(literal.span().byte_range());
        }
    });
    let mut text = String::new();
    let mut offset = 0;
    for line in code.split_inclusive('\n') {
        let is_in_literal = literals.iter().any(|literal| literal.contains(&offset));
        let spaces = line.len() - line.trim_start_matches(' ').len();
        let levels = if is_in_literal { 0 } else { spaces / 4 };
        text.extend([&"\t".repeat(levels), &line[4 * levels..]]);
        offset += line.len();
    }
    text
}
