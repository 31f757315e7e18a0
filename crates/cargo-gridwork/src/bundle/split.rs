//! Splits an item, other than a module, into units.

use std::{ops::Range, rc::Rc};

use anyhow::{Context, Result};
use proc_macro2::Ident;
use quote::ToTokens;
use syn::{
    Attribute, ImplItem, Item, TraitItem, UseTree, Visibility,
    visit::{self, Visit},
};

use super::{
    crates::{Crate, Style},
    omit,
    rewrite::REMARKS,
    source::{Excerpt, Note, Source, extent},
    tokens,
    unit::{Declaration, Id, Import, Kind, Tree, Unit},
};

/// With these and the remarks, an item does nothing until it is named. With any other, such as
/// `global_allocator`, it may.
const PASSIVE: &str =
    "allow cfg cfg_attr cold deny derive forbid inline macro_export repr target_feature";

const DERIVED: [&str; 9] =
    ["Clone", "Copy", "Debug", "Default", "Eq", "Hash", "Ord", "PartialEq", "PartialOrd"];

pub(super) struct Splitter<'a> {
    pub(super) tree: &'a mut Tree,
    pub(super) source: &'a mut Source,
    pub(super) owner: &'a Crate,
}

impl Splitter<'_> {
    /// Adds `item`, which with its comments covers `range`.
    pub(super) fn add(&mut self, parent: Id, item: &Item, range: Range<usize>) -> Result<()> {
        let (kind, name, attributes) = match item {
            Item::Use(_) => return self.add_imports(parent, &self.source.excerpt(range)),
            Item::Impl(block) => {
                let name = block.trait_.as_ref().map(|(path, _)| last_name(path));
                let kind = Kind::Impl { paths: heading_paths(block) };
                let members = block.items.iter().map(|member| (member, impl_member(member)));
                let opening = opening_end(&block.brace_token, &block.attrs);
                self.add_block(parent, kind, name.unwrap_or_default(), range, opening, members);
                return Ok(());
            }
            Item::Trait(block) => {
                let members = block.items.iter().map(|member| (member, trait_member(member)));
                let opening = opening_end(&block.brace_token, &block.attrs);
                self.add_block(
                    parent,
                    Kind::Trait,
                    block.ident.to_string(),
                    range,
                    opening,
                    members,
                );
                return Ok(());
            }
            Item::Fn(item) => (Kind::Function, item.sig.ident.to_string(), &item.attrs[..]),
            Item::Const(item) => (Kind::Value, item.ident.to_string(), &item.attrs[..]),
            Item::Static(item) => (Kind::Value, item.ident.to_string(), &item.attrs[..]),
            Item::Struct(item) => (Kind::Type, item.ident.to_string(), &item.attrs[..]),
            Item::Enum(item) => (Kind::Type, item.ident.to_string(), &item.attrs[..]),
            Item::Union(item) => (Kind::Type, item.ident.to_string(), &item.attrs[..]),
            Item::Type(item) => (Kind::Alias, item.ident.to_string(), &item.attrs[..]),
            Item::Macro(item) if item.ident.is_some() => {
                // Its name in the bundle, which may be new.
                let text = self.source.excerpt(extent(&item.ident)).text;
                (Kind::Macro, text, &item.attrs[..])
            }
            Item::Macro(item) => {
                let path = self.source.excerpt(extent(&item.mac.path)).text;
                let name = tokens::words(&path).last().unwrap_or_default().to_owned();
                (Kind::Expansion, name, &item.attrs[..])
            }
            _ => (Kind::Fixed, String::new(), &[][..]),
        };
        let is_passive = name != "_" && attributes.iter().all(is_passive);
        let kind = if is_passive { kind } else { Kind::Fixed };
        if kind == Kind::Type && self.owner.style != Style::AsWritten {
            self.add_derives(parent, &name, attributes);
        }
        let mut unit = Unit::new(kind, name, self.source.excerpt(range), self.owner.style);
        unit.scope = self.scope(parent, item);
        self.tree.add(parent, unit);
        Ok(())
    }

    /// The module outside which `item`, which is in `module`, cannot be named.
    fn scope(&self, module: Id, item: &Item) -> Id {
        let visibility = match item {
            Item::Fn(item) => &item.vis,
            Item::Const(item) => &item.vis,
            Item::Static(item) => &item.vis,
            Item::Struct(item) => &item.vis,
            Item::Enum(item) => &item.vis,
            _ => return Tree::ROOT,
        };
        match visibility {
            Visibility::Inherited => module,
            Visibility::Restricted(scope) if scope.path.is_ident("super") => {
                self.tree[module].parent
            }
            Visibility::Restricted(_) if self.owner.module.is_some() => {
                self.tree.ancestry(module).last().unwrap_or(module)
            }
            _ => Tree::ROOT,
        }
    }

    /// Takes each derived standard trait off the type called `of`, into a unit of its own.
    fn add_derives(&mut self, parent: Id, of: &str, attributes: &[Attribute]) {
        for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident("derive")) {
            let text = attribute.meta.to_token_stream().to_string();
            let traits: Vec<&str> = tokens::words(&text).skip(1).collect();
            if traits.iter().all(|name| DERIVED.contains(name)) {
                self.source.cut(extent(attribute));
                for name in traits {
                    let kind = Kind::Derive { of: of.trim_start_matches("r#").to_owned() };
                    let code = Excerpt::of(format!("#[derive({name})]\n"));
                    self.tree.add(parent, Unit::new(kind, name, code, self.owner.style));
                }
            }
        }
    }

    /// Adds a unit for each name in `code`, which is one `use`.
    pub(super) fn add_imports(&mut self, parent: Id, code: &Excerpt) -> Result<()> {
        let import: syn::ItemUse = syn::parse_str(&code.text)
            .with_context(|| format!("cannot bundle `{}`", code.text.trim()))?;
        let mut paths = Vec::new();
        let start = Vec::from_iter(import.leading_colon.map(|_| String::new()));
        flatten(&import.tree, start, &mut paths);
        let declaration = Rc::new(Declaration {
            text: code.text.clone(),
            prefix: code.text[..import.use_token.span.byte_range().start].to_owned(),
            is_private: matches!(import.vis, Visibility::Inherited),
            names: paths.len(),
        });
        for path in paths {
            let import = Import { path, declaration: declaration.clone() };
            let name = import.binding().to_owned();
            if parent == Tree::ROOT && import.path == [name.clone()] {
                // The root has a crate's name in scope without this.
                continue;
            }
            let mut own = code.clone();
            own.text = import.statement();
            let root = import
                .path
                .iter()
                .find(|part| !part.is_empty())
                .and_then(|part| tokens::words(part).next());
            own.notes.retain(
                |note| !matches!(note, Note::Outside { name, .. } if Some(name.as_str()) != root),
            );
            let mut unit = Unit::new(Kind::Import(import), name, own, self.owner.style);
            if declaration.is_private {
                unit.scope = parent;
            }
            self.tree.add(parent, unit);
        }
        Ok(())
    }

    fn add_block<'a, Member: ToTokens + 'a>(
        &mut self,
        parent: Id,
        kind: Kind,
        name: String,
        range: Range<usize>,
        opening: usize,
        members: impl Iterator<Item = (&'a Member, (Kind, Option<&'a Ident>))>,
    ) {
        let style = self.owner.style;
        let mut start = self.source.past_comment(opening);
        let block = self
            .tree
            .add(parent, Unit::new(kind, name, self.source.excerpt(range.start..start), style));
        for (member, (kind, name)) in members {
            let tokens = member.to_token_stream();
            let end = self.source.past_comment(extent(&tokens).end);
            if !omit::is_off(&tokens, self.owner) {
                let name = name.map(Ident::to_string).unwrap_or_default();
                self.tree.add(block, Unit::new(kind, name, self.source.excerpt(start..end), style));
            }
            start = end;
        }
        self.tree.units[block].end = self.source.excerpt(start..range.end).text;
    }
}

/// Where the opening `brace` of a block ends, or the inner attributes that follow it.
pub(super) fn opening_end(brace: &syn::token::Brace, attributes: &[Attribute]) -> usize {
    let last = attributes.last().map_or(0, |attribute| extent(attribute).end);
    brace.span.open().byte_range().end.max(last)
}

fn is_passive(attribute: &Attribute) -> bool {
    let name = &attribute.path().segments[0].ident;
    PASSIVE.split(' ').chain(REMARKS.split(' ')).any(|passive| name == passive)
}

fn impl_member(member: &ImplItem) -> (Kind, Option<&Ident>) {
    match member {
        ImplItem::Fn(function) => (Kind::Method, Some(&function.sig.ident)),
        ImplItem::Const(constant) => (Kind::Constant, Some(&constant.ident)),
        _ => (Kind::Fixed, None),
    }
}

fn trait_member(member: &TraitItem) -> (Kind, Option<&Ident>) {
    match member {
        TraitItem::Fn(function) => (Kind::Method, Some(&function.sig.ident)),
        TraitItem::Const(constant) => (Kind::Constant, Some(&constant.ident)),
        TraitItem::Macro(_) => (Kind::Expansion, None),
        _ => (Kind::Fixed, None),
    }
}

fn last_name(path: &syn::Path) -> String {
    path.segments.last().map(|last| last.ident.to_string()).unwrap_or_default()
}

/// The paths that name the trait and the types of an impl, the trait's first.
fn heading_paths(block: &syn::ItemImpl) -> Vec<Vec<String>> {
    struct Paths(Vec<Vec<String>>);
    impl Visit<'_> for Paths {
        fn visit_path(&mut self, path: &syn::Path) {
            self.0.push(path.segments.iter().map(|part| part.ident.to_string()).collect());
            visit::visit_path(self, path);
        }

        /// `<T as Trait>::Name` and `[u8; size_of::<T>()]` can have values where `T` has none.
        fn visit_qself(&mut self, _: &syn::QSelf) {}
        fn visit_expr(&mut self, _: &syn::Expr) {}
    }
    let mut paths = Paths(Vec::new());
    block.trait_.iter().for_each(|(path, _)| paths.visit_path(path));
    paths.visit_type(&block.self_ty);
    paths.0.retain(|path| block.generics.type_params().all(|parameter| parameter.ident != path[0]));
    paths.0
}

fn flatten(tree: &UseTree, mut path: Vec<String>, paths: &mut Vec<Vec<String>>) {
    match tree {
        UseTree::Group(group) => {
            group.items.iter().for_each(|tree| flatten(tree, path.clone(), paths));
        }
        UseTree::Path(step) => {
            path.push(step.ident.to_string());
            flatten(&step.tree, path, paths);
        }
        last => {
            path.push(last.to_token_stream().to_string());
            paths.push(path);
        }
    }
}
