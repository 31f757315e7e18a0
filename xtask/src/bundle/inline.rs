//! Gathers the workspace crates that a problem uses into one syntax tree, each as a module.

use std::{fs, path::Path};

use anyhow::{Context, Result, anyhow, ensure};
use cargo_metadata::{Artifact, Package, camino::Utf8PathBuf};
use proc_macro2::{Group, TokenStream, TokenTree};
use quote::{format_ident, quote};
use syn::{Item, ItemMod, ItemUse, UseTree, ext::IdentExt, parse_quote, visit_mut::VisitMut};

use super::{
    cfg::Features,
    outside::{self, Mention},
};
use crate::{problem::Problem, show, workspace::Workspace};

pub(super) struct Sources {
    /// Every module, and a `main`.
    pub(super) file: syn::File,
    pub(super) outside: Vec<Library>,
    pub(super) mentions: Vec<Mention>,
}

/// A built crate from outside the workspace, under the name that the source uses.
pub(super) struct Library {
    pub(super) name: String,
    pub(super) path: Utf8PathBuf,
}

impl Sources {
    pub(super) fn load(
        workspace: &Workspace,
        problem: &Problem,
        built: &[Artifact],
        expression: &str,
    ) -> Result<Self> {
        let member = |artifact: &Artifact| {
            workspace.members().iter().find(|member| member.id == artifact.package_id)
        };
        let libraries = built.iter().filter(|artifact| artifact.target.is_lib());
        let mut members: Vec<(&Artifact, &Package)> =
            libraries.filter_map(|built| Some((built, member(built)?))).collect();
        members.sort_by_key(|(_, package)| (package.name != problem.name, &package.name));
        ensure!(
            members.first().is_some_and(|(_, package)| package.name == problem.name),
            "the library of {} does not build with default features off",
            problem.name
        );

        let outside: Vec<Library> =
            members.iter().flat_map(|(_, package)| outside_libraries(package, built)).collect();

        let problem: syn::Expr =
            syn::parse_str(expression).with_context(|| format!("cannot parse `{expression}`"))?;
        let mut file: syn::File = parse_quote! {
            fn main() -> std::process::ExitCode {
                judge_kit::judge(&#problem)
            }
        };
        let mut mentions = Vec::new();
        for &(artifact, package) in &members {
            let is_used =
                |other: &Package| package.dependencies.iter().any(|d| other.name == d.name);
            let used = members.iter().filter(|(_, other)| is_used(other));
            let siblings = used.map(|(artifact, _)| artifact.target.name.clone()).collect();
            let (name, features) = (&artifact.target.name, Features(&artifact.features));
            let mut loader =
                Loader { name, siblings, features, outside: &outside, mentions: &mut mentions };
            let (ident, root) = (format_ident!("{name}"), artifact.target.src_path.as_std_path());
            let mut module: ItemMod = parse_quote!(mod #ident;);
            loader.fill_from(&mut module, root, &root.with_file_name(""), name)?;
            loader.features.visit_item_mod_mut(&mut module);
            file.items.push(module.into());
        }
        Ok(Self { file, outside, mentions })
    }
}

fn outside_libraries(package: &Package, built: &[Artifact]) -> impl Iterator<Item = Library> {
    package.dependencies.iter().filter(|dependency| dependency.path.is_none()).filter_map(
        |dependency| {
            let name = dependency.name.replace('-', "_");
            let artifact = built.iter().find(|artifact| artifact.target.name == name)?;
            let path =
                artifact.filenames.iter().find(|path| path.extension() != Some("rmeta"))?.clone();
            Some(Library {
                name: dependency.rename.as_ref().map_or(name, |name| name.replace('-', "_")),
                path,
            })
        },
    )
}

/// Reads one crate's files.
struct Loader<'a> {
    name: &'a str,
    /// The members that this crate depends on. Any other name may be one of its own modules.
    siblings: Vec<String>,
    features: Features<'a>,
    outside: &'a [Library],
    mentions: &'a mut Vec<Mention>,
}

impl Loader<'_> {
    /// Gives `module` the contents of `file`. Its own modules' files are in `folder`.
    fn fill_from(
        &mut self,
        module: &mut ItemMod,
        file: &Path,
        folder: &Path,
        path: &str,
    ) -> Result<()> {
        let place = show::path(file);
        let text = fs::read_to_string(file).with_context(|| format!("cannot read {place}"))?;
        let tokens = text
            .trim_start_matches('\u{feff}')
            .parse()
            .map_err(|error| anyhow!("{place}: {error}"))?;
        let parsed: syn::File =
            syn::parse2(self.reroot(tokens)).with_context(|| format!("cannot parse {place}"))?;
        module.attrs.extend(parsed.attrs);
        (module.content, module.semi) = (Some((Default::default(), parsed.items)), None);
        self.expand(module, file, folder, path)
    }

    fn expand(
        &mut self,
        module: &mut ItemMod,
        file: &Path,
        folder: &Path,
        path: &str,
    ) -> Result<()> {
        let Some((_, items)) = &mut module.content else { return Ok(()) };
        items.retain(|item| self.features.keep(item));
        *items = items.drain(..).flat_map(one_name_each).collect();
        for item in items {
            let Item::Mod(inner) = item else {
                self.mentions.extend(outside::mentions(item, self.outside, file, path));
                continue;
            };
            // `main` names the problem by the path of its definition, which may be private.
            inner.vis = parse_quote!(pub);
            let (folder, path) =
                (folder.join(inner.ident.unraw().to_string()), format!("{path}::{}", inner.ident));
            ensure!(
                !inner.attrs.iter().any(|a| a.path().is_ident("path")),
                "{path} has a #[path], which cannot be bundled"
            );
            match (&inner.content, folder.with_extension("rs")) {
                (Some(_), _) => self.expand(inner, file, &folder, &path)?,
                (None, flat) if flat.exists() => self.fill_from(inner, &flat, &folder, &path)?,
                (None, _) => self.fill_from(inner, &folder.join("mod.rs"), &folder, &path)?,
            }
        }
        Ok(())
    }

    /// Makes paths start from the bundle's root. Working on tokens reaches into macro calls too.
    fn reroot(&self, tokens: TokenStream) -> TokenStream {
        let (tokens, own) = (Vec::from_iter(tokens), format_ident!("{}", self.name));
        let rerooted = tokens.iter().enumerate().map(|(index, token)| match token {
            TokenTree::Group(group) => {
                let mut inner = Group::new(group.delimiter(), self.reroot(group.stream()));
                inner.set_span(group.span());
                quote!(#inner)
            }
            TokenTree::Ident(name) if outside::starts_path(&tokens, index) => {
                match name.to_string() {
                    word if word == "crate" => quote!(#name::#own),
                    word if self.siblings.contains(&word) => quote!(crate::#name),
                    _ => quote!(#name),
                }
            }
            _ => quote!(#token),
        });
        rerooted.collect()
    }
}

/// Splits a `use` into one for each name, so that each can be pruned alone.
fn one_name_each(item: Item) -> Vec<Item> {
    let Item::Use(import) = item else { return vec![item] };
    leaves(&import.tree).into_iter().map(|tree| ItemUse { tree, ..import.clone() }.into()).collect()
}

fn leaves(tree: &UseTree) -> Vec<UseTree> {
    match tree {
        UseTree::Group(group) => group.items.iter().flat_map(leaves).collect(),
        UseTree::Path(path) => {
            let parent = &path.ident;
            let under_parent = |leaf: UseTree| match leaf {
                UseTree::Name(name) if name.ident == "self" => parse_quote!(#parent),
                UseTree::Rename(syn::UseRename { ident, rename, .. }) if ident == "self" => {
                    parse_quote!(#parent as #rename)
                }
                _ => parse_quote!(#parent::#leaf),
            };
            leaves(&path.tree).into_iter().map(under_parent).collect()
        }
        _ => vec![tree.clone()],
    }
}
