//! Removes the code that `main` does not reach.
//!
//! Only the compiler knows what a name or a method call refers to, so it is asked: whatever it calls
//! dead is cut, and a cut stands only if the rest still compiles. It never calls a trait's `impl`
//! dead, so each of those is cut on trial.

use std::collections::HashMap;

use anyhow::{Result, bail};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};
use itertools::Itertools;
use proc_macro2::{LineColumn, Span};
use quote::quote;
use rayon::prelude::*;
use syn::{ImplItem, Item, TraitItem, parse_quote, spanned::Spanned};

use super::rustc::Rustc;
use crate::show;

const UNUSED: [&str; 3] = ["dead_code", "unused_imports", "unused_macros"];

pub(super) fn prune(file: syn::File, rustc: &Rustc) -> Result<syn::File> {
    let mut draft = Draft::checked(prettyplease::unparse(&file), rustc)?;
    if !draft.errors().is_empty() {
        let errors = draft
            .diagnostics
            .iter()
            .filter(|d| is_error(d))
            .filter_map(|d| d.rendered.as_ref())
            .join("");
        bail!("the gathered source does not compile:\n{}", show::excerpt(&errors, 40));
    }
    let mut reasons = Reasons::new();
    loop {
        let (mut dead, before) = (draft.unused(), draft.source.clone());
        dead.extend(unnamed_types(&before));
        let spots =
            if dead.is_empty() { draft.needless_impls(rustc, &mut reasons)? } else { dead.clone() };
        draft = draft.cut_what_it_can(&spots, rustc)?;
        if draft.source == before && !dead.is_empty() {
            // What is left is a field, a variant, or an item that a signature still names.
            draft =
                Draft::checked(edit(&draft.source, |items| allow_unused(items, &dead))?, rustc)?;
        }
        if draft.source == before {
            return Ok(syn::parse_file(&draft.source)?);
        }
    }
}

/// Source text, with what the compiler says of it.
struct Draft {
    source: String,
    diagnostics: Vec<Diagnostic>,
}

impl Draft {
    fn checked(source: String, rustc: &Rustc) -> Result<Self> {
        Ok(Self { diagnostics: rustc.check(&source)?, source })
    }

    fn errors(&self) -> Vec<LineColumn> {
        self.spots(is_error)
    }

    fn unused(&self) -> Vec<LineColumn> {
        self.spots(|diagnostic| {
            diagnostic.code.as_ref().is_some_and(|code| UNUSED.contains(&&*code.code))
        })
    }

    fn spots(&self, wanted: impl Fn(&Diagnostic) -> bool) -> Vec<LineColumn> {
        let spans =
            self.diagnostics.iter().filter(|d| wanted(d)).flat_map(|diagnostic| &diagnostic.spans);
        let primary = spans.filter(|span| span.is_primary);
        primary
            .map(|span| LineColumn { line: span.line_start, column: span.column_start - 1 })
            .collect()
    }

    /// The draft without the items named at `spots`, or the imports and impls that this strands.
    /// `None` if that changes nothing or breaks anything else.
    fn cut(&self, spots: &[LineColumn], rustc: &Rustc) -> Result<Option<Self>> {
        let mut source = edit(&self.source, |items| remove(items, spots, false))?;
        let mut previous = self.source.clone();
        while source != previous {
            let draft = Self::checked(source, rustc)?;
            if !draft.diagnostics.iter().any(is_error) {
                return Ok(Some(draft));
            }
            source = edit(&draft.source, |items| remove(items, &draft.errors(), true))?;
            previous = draft.source;
        }
        Ok(None)
    }

    /// Cuts all `spots` if it can, or else the first half, quarter or smaller part that it can.
    fn cut_what_it_can(self, spots: &[LineColumn], rustc: &Rustc) -> Result<Self> {
        let mut parts = vec![spots];
        while let Some(part) = parts.pop() {
            if let Some(draft) = self.cut(part, rustc)? {
                return Ok(draft);
            }
            if part.len() > 1 {
                parts.extend(<[_; 2]>::from(part.split_at(part.len() / 2)));
            }
        }
        Ok(self)
    }

    fn needless_impls(&self, rustc: &Rustc, reasons: &mut Reasons) -> Result<Vec<LineColumn>> {
        let mut impls = Vec::new();
        trait_impls(&syn::parse_file(&self.source)?.items, &mut impls);
        impls.retain(|(heading, _)| {
            reasons.get(heading).is_none_or(|line| !self.source.contains(line))
        });
        let trial = |&(_, spot): &(String, LineColumn)| {
            let draft =
                Self::checked(edit(&self.source, |items| remove(items, &[spot], false))?, rustc)?;
            let line = |error: &LineColumn| {
                draft.source.lines().nth(error.line - 1).unwrap_or("").to_owned()
            };
            Ok(draft.errors().first().map(line))
        };
        let needs: Vec<Option<String>> = impls.par_iter().map(trial).collect::<Result<_>>()?;
        let mut needless = Vec::new();
        for ((heading, spot), need) in impls.into_iter().zip(needs) {
            match need {
                Some(line) => drop(reasons.insert(heading, line)),
                None => needless.push(spot),
            }
        }
        Ok(needless)
    }
}

/// For each impl that a trial has kept, a line that needs it. While that line stays, so does the impl.
type Reasons = HashMap<String, String>;

fn is_error(diagnostic: &Diagnostic) -> bool {
    matches!(diagnostic.level, DiagnosticLevel::Error | DiagnosticLevel::Ice)
}

fn edit(source: &str, change: impl FnOnce(&mut Vec<Item>)) -> Result<String> {
    let mut file = syn::parse_file(source)?;
    change(&mut file.items);
    Ok(prettyplease::unparse(&file))
}

/// Removes the items whose name or heading holds one of `spots`, and whatever that leaves empty.
/// With `stranded`, the spots are errors, and only imports and impls may go.
fn remove(items: &mut Vec<Item>, spots: &[LineColumn], stranded: bool) {
    let named = |name: &syn::Ident| !stranded && holds(name.span(), spots);
    items.retain_mut(|item| match item {
        Item::Mod(module) => module.content.as_mut().is_none_or(|(_, items)| {
            remove(items, spots, stranded);
            !items.is_empty()
        }),
        Item::Impl(block) => {
            let heading = block.impl_token.span.start()..block.brace_token.span.open().start();
            block.items.retain(|item| match item {
                // This is where a method is reported once its trait has lost it.
                ImplItem::Fn(function) if stranded => !spots.contains(&function.sig.span().start()),
                ImplItem::Fn(function) => !named(&function.sig.ident),
                ImplItem::Const(constant) => !named(&constant.ident),
                _ => true,
            });
            !spots.iter().any(|spot| heading.contains(spot))
                && (block.trait_.is_some() || !block.items.is_empty())
        }
        Item::Trait(definition) => {
            definition.items.retain(
                |item| !matches!(item, TraitItem::Fn(function) if named(&function.sig.ident)),
            );
            !named(&definition.ident)
        }
        Item::Use(import) => !holds(import.span(), spots),
        Item::Const(syn::ItemConst { ident, .. })
        | Item::Enum(syn::ItemEnum { ident, .. })
        | Item::Fn(syn::ItemFn { sig: syn::Signature { ident, .. }, .. })
        | Item::Macro(syn::ItemMacro { ident: Some(ident), .. })
        | Item::Static(syn::ItemStatic { ident, .. })
        | Item::Struct(syn::ItemStruct { ident, .. })
        | Item::Type(syn::ItemType { ident, .. }) => !named(ident),
        _ => true,
    });
}

/// The types whose name stands only once. Older compilers take a derived trait for a use.
fn unnamed_types(source: &str) -> Vec<LineColumn> {
    let uses = source.split(|c: char| !c.is_alphanumeric() && c != '_').counts();
    let mut spots = Vec::new();
    let mut items = syn::parse_file(source).map_or(Vec::new(), |file| file.items);
    while let Some(item) = items.pop() {
        match item {
            Item::Mod(module) => {
                items.extend(module.content.into_iter().flat_map(|(_, items)| items))
            }
            Item::Enum(syn::ItemEnum { ident, .. })
            | Item::Struct(syn::ItemStruct { ident, .. })
                if uses.get(&*ident.to_string()) == Some(&1) =>
            {
                spots.push(ident.span().start())
            }
            _ => {}
        }
    }
    spots
}

fn allow_unused(items: &mut [Item], spots: &[LineColumn]) {
    for item in items {
        match item {
            Item::Mod(module) => {
                module.content.iter_mut().for_each(|(_, items)| allow_unused(items, spots))
            }
            _ if holds(item.span(), spots)
                && !matches!(item, Item::Macro(syn::ItemMacro { ident: None, .. })) =>
            {
                *item = parse_quote!(#[allow(unused)] #item);
            }
            _ => {}
        }
    }
}

/// Each trait's impl, and where it starts. `Drop` is left out, since it is used without being named.
fn trait_impls(items: &[Item], found: &mut Vec<(String, LineColumn)>) {
    // Code for another target compiles here with or without its impls, so a trial proves nothing.
    let is_certain =
        |attributes: &[syn::Attribute]| !attributes.iter().any(|a| a.path().is_ident("cfg"));
    for item in items {
        match item {
            Item::Mod(syn::ItemMod { content: Some((_, items)), attrs, .. })
                if is_certain(attrs) =>
            {
                trait_impls(items, found)
            }
            Item::Impl(syn::ItemImpl {
                trait_: Some((_, path, _)),
                impl_token,
                self_ty,
                attrs,
                ..
            }) if is_certain(attrs)
                && path.segments.last().is_some_and(|last| last.ident != "Drop") =>
            {
                found.push((quote!(#path for #self_ty).to_string(), impl_token.span.start()))
            }
            _ => {}
        }
    }
}

fn holds(span: Span, spots: &[LineColumn]) -> bool {
    spots.iter().any(|spot| (span.start()..span.end()).contains(spot))
}
