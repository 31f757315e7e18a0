//! Saves the bytes that modules cost: all the items of a library move into its top module, which
//! makes its paths, imports and visibilities needless.
//!
//! That can change what a name means, so it stands only if the compiler shows that it has not.

use std::{collections::HashSet, ops::Range, rc::Rc};

use itertools::Itertools;
use proc_macro2::{TokenStream, TokenTree};

use super::{
    crates::Style,
    letters::{self, Letters, Names},
    names::Mention,
    reach::Units,
    source::{Excerpt, edited},
    tokens::{self, before_colons, is_mark, is_word, starts_with_colons},
    unit::{Declaration, Id, Import, Kind, Tree, Unit},
};

/// Makes the [`Style::Minimal`] libraries short.
pub(super) fn minimise(tree: &mut Tree, kept: &Units, letters: &mut Letters) {
    let whole = tree.clone();
    let minimal =
        kept.iter().copied().filter(|&id| whole[id].style == Style::Minimal).collect_vec();
    for &id in &minimal {
        if matches!(whole[id].kind, Kind::Function | Kind::Method) {
            tree.units[id].code.text = letters::variables(&whole[id].code.text);
        }
    }
    let tops = minimal
        .into_iter()
        .filter(|&id| whole[id].kind == Kind::Module && whole[id].parent == Tree::ROOT);
    for top in tops {
        Library::new(&whole, kept, top).flatten(tree, letters);
    }
}

struct Library<'a> {
    tree: &'a Tree,
    top: Id,
    /// Its kept units, without the top module.
    units: Vec<Id>,
    modules: Vec<&'a Unit>,
    /// What other crates mention, and macros, which may be called there.
    wanted: HashSet<&'a Mention>,
}

impl<'a> Library<'a> {
    fn new(tree: &'a Tree, kept: &Units, top: Id) -> Self {
        let is_inside = |id: &Id| tree.ancestry(*id).last() == Some(top);
        let units: Vec<Id> =
            kept.iter().copied().filter(|id| is_inside(id) && *id != top).collect();
        let modules = units.iter().map(|&id| &tree[id]).filter(|unit| unit.kind == Kind::Module);
        let outside = kept.iter().filter(|id| !is_inside(id) || tree[**id].kind == Kind::Macro);
        let wanted = outside.flat_map(|&id| tree[id].mentions()).collect();
        Self { tree, top, modules: modules.collect(), units, wanted }
    }

    /// Does nothing if a module has a `cfg`, or two items have one name.
    fn flatten(&self, short: &mut Tree, letters: &mut Letters) {
        let is_item = |id: &&Id| self.tree[self.tree[**id].parent].kind == Kind::Module;
        let (imports, mut items): (Vec<Id>, Vec<Id>) =
            self.units.iter().filter(is_item).partition(|&&id| self.tree[id].import().is_some());
        items.retain(|&id| self.tree[id].kind != Kind::Module);
        let imports = imports.into_iter().filter_map(|id| Some((id, self.import(id)?)));
        let imports = imports.sorted_by_key(|(_, import)| import.declaration.is_private);
        let imports = imports.unique_by(|(_, import)| import.path.clone()).collect_vec();

        let defined =
            items.iter().map(|&id| &self.tree[id]).filter(|unit| unit.kind.is_definition());
        let imported = imports.iter().map(|(_, import)| import.binding());
        let names =
            defined.filter(|unit| unit.kind != Kind::Macro).map(|unit| &*unit.name).chain(imported);
        let has_cfg = self.modules.iter().any(|module| module.code.text.contains("cfg("));
        if has_cfg || !names.filter(|name| !["*", "_"].contains(name)).all_unique() {
            return;
        }

        for &id in &self.units {
            let code = &short[id].code.text;
            short.units[id].code.text = self.without_paths(id, code);
        }
        let is_code =
            |&id: &Id| self.tree[id].import().is_none() && self.tree[id].kind != Kind::Module;
        let code = self.units.iter().copied().filter(is_code).collect_vec();
        let alias = letters.shorten(short, &code, self.private_items());
        short.units[self.top].children = imports.iter().map(|(id, _)| *id).chain(items).collect();
        for (id, import) in imports {
            short.units[id].code.text = import.statement();
            short.units[id].kind = Kind::Import(import);
        }
        short.units[self.top].code.text =
            format!("pub mod {} {{\n{alias}", self.tree[self.top].name);
        for &id in self.units.iter().filter(|&&id| self.is_exposed(&self.tree[id])) {
            let alias =
                format!("pub use crate::{} as {};\n", self.tree[self.top].name, self.tree[id].name);
            short.units[id] = Unit::new(Kind::Fixed, "", Excerpt::of(alias), Style::Minimal);
            short.units[self.top].children.push(id);
        }
    }

    /// The names that only private items have. A function's must be of several words, as one word
    /// is often a method of `std` too.
    fn private_items(&self) -> Names {
        let mut private = Names::new();
        let mut open = Names::new();
        for unit in self.units.iter().map(|&id| &self.tree[id]) {
            let is_plain = match unit.kind {
                Kind::Function | Kind::Method => unit.name.contains('_'),
                Kind::Value | Kind::Constant | Kind::Type | Kind::Alias => true,
                Kind::Import(_) | Kind::Module | Kind::Macro | Kind::Trait => false,
                _ => continue,
            };
            let holder = &self.tree[unit.parent];
            let is_public = holder.kind == Kind::Trait
                || holder.is_trait_impl()
                || unit.code.text.lines().any(|line| line.trim_start().starts_with("pub "));
            if is_plain && !is_public {
                private.insert(unit.name.clone());
            } else if !unit.import().is_some_and(Import::is_local) {
                open.insert(unit.name.clone());
            }
        }
        &private - &open
    }

    /// Whether a module is named from outside, and so needs another name for the top one.
    fn is_exposed(&self, module: &Unit) -> bool {
        module.kind == Kind::Module
            && module.code.text.contains("pub mod")
            && self.wanted.contains(&Mention::Item(module.name.clone()))
    }

    /// What is left of an import, if anything.
    fn import(&self, id: Id) -> Option<Import> {
        let unit = &self.tree[id];
        let old = unit.import()?;
        let mut path = old.path.clone();
        path.retain(|part| part != "self");
        let words: Vec<&str> = path[..path.len() - 1].iter().map(String::as_str).collect();
        let local = self.local_steps(&words);
        if path.len() == local + 1 && old.binding() == old.target() && (local > 0 || old.is_local())
        {
            return None;
        }
        path.drain(..local);
        // A private import of another library's item would hide a public glob of it.
        let is_public = old.declaration.prefix.trim_end().ends_with("pub") || path[0] == "crate";
        // Two traits may have one name, if it is only their methods that are wanted.
        let name = Mention::Item(unit.name.clone());
        let mut code =
            self.units.iter().map(|&id| &self.tree[id]).filter(|unit| unit.import().is_none());
        if !is_public
            && old.binding() == old.target()
            && unit.name != "*"
            && code.all(|unit| !unit.mentions().contains(&name))
            && unit.name.starts_with(char::is_uppercase)
            && !old.is_local()
        {
            *path.last_mut()? += " as _";
        }
        let prefix = if is_public { "pub " } else { "" };
        let declaration = Declaration {
            text: String::new(),
            prefix: prefix.to_owned(),
            is_private: !is_public,
            names: 0,
        };
        Some(Import { path, declaration: Rc::new(declaration) })
    }

    /// How many of the first `steps` of a path only lead to a module of this library.
    fn local_steps(&self, steps: &[&str]) -> usize {
        let start = if steps.starts_with(&["crate", &self.tree[self.top].name]) { 2 } else { 0 };
        let is_local = |step: &&&str| {
            ["self", "super"].contains(step)
                || self.modules.iter().any(|module| module.name == **step)
        };
        start + steps[start..].iter().take_while(is_local).count()
    }

    fn without_paths(&self, id: Id, code: &str) -> String {
        let unit = &self.tree[id];
        let tokens: TokenStream = format!("{code}\n{}", unit.end).parse().unwrap_or_default();
        let mut cuts = Vec::new();
        let mention = match unit.kind {
            Kind::Function => Some(Mention::Item(unit.name.clone())),
            Kind::Method | Kind::Constant => Some(Mention::Member(unit.name.clone())),
            _ => None,
        };
        let is_private = mention.is_some_and(|mention| !self.wanted.contains(&mention));
        self.find_cuts(tokens, is_private, &mut cuts);
        edited(code, cuts.into_iter().map(|cut| (cut, String::new())))
    }

    fn find_cuts(&self, tokens: TokenStream, is_private: bool, cuts: &mut Vec<Range<usize>>) {
        let tokens = Vec::from_iter(tokens);
        for (index, token) in tokens.iter().enumerate() {
            let (before, rest) = tokens.split_at(index);
            let start = token.span().byte_range().start;
            match rest {
                [TokenTree::Group(group), ..] => self.find_cuts(group.stream(), false, cuts),
                [_, TokenTree::Group(scope), ..] if is_word(Some(token), "pub") => {
                    let first = scope.stream().into_iter().next();
                    if is_word(first.as_ref(), "in") || scope.stream().to_string() == "super" {
                        cuts.push(start..scope.span().byte_range().end);
                    }
                }
                _ if is_private && is_word(Some(token), "pub") => {
                    cuts.push(token.span().byte_range())
                }
                _ if before_colons(before).is_some()
                    || is_mark(before.last(), '$')
                    || tokens::ends_with_dot(before) => {}
                _ => {
                    let steps =
                        rest.chunks_exact(3).take_while(|step| starts_with_colons(&step[1..]));
                    let steps = steps.map(|step| step[0].to_string()).collect_vec();
                    let local = self.local_steps(&steps.iter().map(String::as_str).collect_vec());
                    if local > 0 && matches!(rest.get(3 * local), Some(TokenTree::Ident(_))) {
                        cuts.push(start..rest[3 * local].span().byte_range().start);
                    }
                }
            }
        }
    }
}
