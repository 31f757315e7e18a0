//! Settles what `#[cfg]` says about features and tests, and drops what a judge has no use for.
//! Conditions on the target are left for the judge's compiler.

use quote::ToTokens;
use syn::{
    Attribute, Meta, Token,
    parse::{ParseStream, Parser},
    parse_quote,
    punctuated::Punctuated,
    visit_mut::{self, VisitMut},
};

/// The features that are on in one crate.
pub(super) struct Features<'a>(pub(super) &'a [String]);

impl Features<'_> {
    /// Whether `node` can be part of the bundle.
    pub(super) fn keep(&self, node: &impl ToTokens) -> bool {
        let outer = |input: ParseStream<'_>| {
            let attributes = Attribute::parse_outer(input)?;
            input.parse::<proc_macro2::TokenStream>().map(|_| attributes)
        };
        let attributes = outer.parse2(node.to_token_stream()).unwrap_or_default();
        !attributes.iter().any(|attribute| {
            attribute.path().is_ident("test")
                || attribute.path().is_ident("cfg") && self.condition(attribute) == Some(false)
        })
    }

    /// The value of a `cfg` or `cfg_attr`'s condition, if the target has no say in it.
    fn condition(&self, attribute: &Attribute) -> Option<bool> {
        self.evaluate(operands(&attribute.meta).first()?)
    }

    fn evaluate(&self, condition: &Meta) -> Option<bool> {
        let values: Vec<Option<bool>> =
            operands(condition).iter().map(|operand| self.evaluate(operand)).collect();
        let decided_by = |decisive: bool| match values.contains(&Some(decisive)) {
            true => Some(decisive),
            false => (!values.contains(&None)).then_some(!decisive),
        };
        match (condition.path().get_ident()?.to_string().as_str(), condition) {
            ("test" | "doc" | "doctest", _) => Some(false),
            ("feature", Meta::NameValue(pair)) => {
                let name = pair.value.to_token_stream().to_string();
                Some(self.0.iter().any(|feature| feature == name.trim_matches('"')))
            }
            ("not", _) => values.first()?.map(|value| !value),
            ("any", _) => decided_by(true),
            ("all", _) => decided_by(false),
            _ => None,
        }
    }

    /// `condition` with each settled part spelt so that it needs no cargo.
    fn settle(&self, condition: &Meta) -> Meta {
        match (self.evaluate(condition), condition) {
            (Some(true), _) => parse_quote!(all()),
            (Some(false), _) => parse_quote!(any()),
            (None, Meta::List(list)) => {
                let (name, parts) =
                    (&list.path, operands(condition).into_iter().map(|part| self.settle(&part)));
                parse_quote!(#name(#(#parts),*))
            }
            (None, _) => condition.clone(),
        }
    }
}

impl VisitMut for Features<'_> {
    fn visit_attributes_mut(&mut self, attributes: &mut Vec<Attribute>) {
        attributes.retain_mut(|attribute| {
            let name = attribute.path().to_token_stream().to_string();
            match (name.as_str(), self.condition(attribute)) {
                ("doc" | "must_use" | "non_exhaustive", _)
                | ("cfg", Some(true))
                | ("cfg_attr", Some(false)) => false,
                // Within one crate the plain hint changes nothing.
                ("inline", _) => attribute.meta.require_list().is_ok(),
                ("cfg" | "cfg_attr", _) => {
                    let mut parts = operands(&attribute.meta);
                    parts
                        .iter_mut()
                        .take(1)
                        .for_each(|condition| *condition = self.settle(condition));
                    let name = attribute.path();
                    attribute.meta = parse_quote!(#name(#(#parts),*));
                    true
                }
                ("allow" | "expect", _) => {
                    let is_for_rustc =
                        |lint: &Meta| matches!(lint, Meta::Path(path) if path.segments.len() == 1);
                    operands(&attribute.meta).iter().any(is_for_rustc)
                }
                _ => true,
            }
        });
    }

    fn visit_visibility_mut(&mut self, visibility: &mut syn::Visibility) {
        if let syn::Visibility::Restricted(_) = visibility {
            *visibility = parse_quote!(pub);
        }
    }

    fn visit_macro_mut(&mut self, call: &mut syn::Macro) {
        if let (true, Ok(condition)) = (call.path.is_ident("cfg"), call.parse_body()) {
            call.tokens = self.settle(&condition).to_token_stream();
        }
    }

    fn visit_item_impl_mut(&mut self, block: &mut syn::ItemImpl) {
        block.items.retain(|item| self.keep(item));
        visit_mut::visit_item_impl_mut(self, block);
    }

    fn visit_block_mut(&mut self, block: &mut syn::Block) {
        block.stmts.retain(|statement| self.keep(statement));
        visit_mut::visit_block_mut(self, block);
    }
}

fn operands(meta: &Meta) -> Vec<Meta> {
    let list = meta
        .require_list()
        .and_then(|list| list.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated));
    list.map(Vec::from_iter).unwrap_or_default()
}
