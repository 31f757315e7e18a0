//! Formats a bundle compactly, since judges limit its bytes.
//!
//! It indents with tabs, and leaves a module's items at the margin as if they were in a file of
//! their own. Four spaces for every level would make it over half as large again.

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::{Item, ItemMod, ItemUse, UseTree, parse_quote};

pub(super) fn print(items: &[Item]) -> String {
    let printed = merge_imports(items).into_iter().map(|item| match item {
        Item::Mod(ItemMod { attrs, vis, ident, content: Some((_, items)), .. }) => {
            let attrs = attrs.iter().map(|attribute| &attribute.meta);
            let heading = layout(parse_quote!(#(#[#attrs])* #vis mod #ident;));
            format!(
                "\n{} {{\n{}}} // {ident}\n",
                heading.trim_end_matches([';', '\n']),
                print(&items)
            )
        }
        item => layout(item),
    });
    printed.collect()
}

fn layout(item: Item) -> String {
    let is_rigid = has_multiline_literal(item.to_token_stream());
    let text =
        prettyplease::unparse(&syn::File { shebang: None, attrs: Vec::new(), items: vec![item] });
    let tabbed = |line: &str| {
        let levels = (line.len() - line.trim_start_matches(' ').len()) / 4;
        format!("{}{}\n", "\t".repeat(levels), &line[4 * levels..])
    };
    if is_rigid { text } else { text.lines().map(tabbed).collect() }
}

/// Changing the indentation would change such a literal's value.
fn has_multiline_literal(tokens: TokenStream) -> bool {
    tokens.into_iter().any(|token| match token {
        TokenTree::Group(group) => has_multiline_literal(group.stream()),
        TokenTree::Literal(literal) => literal.to_string().contains('\n'),
        _ => false,
    })
}

/// Joins again the neighbouring imports that were split for pruning.
fn merge_imports(items: &[Item]) -> Vec<Item> {
    let mut merged = Vec::new();
    for item in items {
        match (merged.last_mut(), item) {
            (Some(Item::Use(a)), Item::Use(b))
                if a.attrs.is_empty() && b.attrs.is_empty() && heading(a) == heading(b) =>
            {
                a.tree = merge(a.tree.clone(), b.tree.clone());
            }
            _ => merged.push(item.clone()),
        }
    }
    merged
}

fn heading(import: &ItemUse) -> String {
    let root = if let UseTree::Path(path) = &import.tree {
        path.ident.to_string()
    } else {
        import.tree.to_token_stream().to_string()
    };
    format!("{} {} {root}", import.vis.to_token_stream(), import.leading_colon.is_some())
}

fn merge(first: UseTree, second: UseTree) -> UseTree {
    match (first, second) {
        (UseTree::Path(a), UseTree::Path(b)) if a.ident == b.ident => {
            let (parent, inner) = (a.ident, merge(*a.tree, *b.tree));
            parse_quote!(#parent::#inner)
        }
        (UseTree::Group(mut group), second) => {
            match (group.items.last_mut(), &second) {
                (Some(UseTree::Path(last)), UseTree::Path(next)) if last.ident == next.ident => {
                    *last.tree = merge((*last.tree).clone(), (*next.tree).clone());
                }
                _ => group.items.push(second),
            }
            group.into()
        }
        (first, second) => parse_quote!({ #first, #second }),
    }
}
