//! Reads the crates' files into one tree, with each library as a module.

mod builtin;
mod cfg;
mod imports;
mod omit;
mod rewrite;
mod split;

use std::{
    collections::{BTreeSet, HashMap, HashSet},
    mem,
    ops::Range,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow};
use itertools::Itertools;
use proc_macro2::{Delimiter, Group, TokenTree};
use quote::{ToTokens, quote};
use syn::{Item, ItemExternCrate, ItemMod, Visibility, ext::IdentExt};

use self::{cfg::Condition, rewrite::Rewriter, split::Splitter};
use super::{
    crates::{Crates, Link},
    source::{Excerpt, Note, Source, extent},
    tokens::{self, is_word},
    tree::{Id, Kind, Tree, Unit},
};

/// `root` is the workspace's folder, and `host` holds the `cfg` options of the compiler here.
pub(super) fn load(crates: &Crates, root: &Path, host: &HashSet<String>) -> Result<Tree> {
    let mut tree = Tree::new();
    let mut macros = HashSet::new();
    let mut exports = HashMap::new();
    let caller = crates.all.last().context("there is no crate")?;
    for own in &crates.all {
        let rewriter = Rewriter {
            own,
            caller,
            root,
            host,
            links: own.links.clone(),
            path: Vec::new(),
            siblings: HashSet::new(),
            macros: &mut macros,
            exports: BTreeSet::new(),
            renamed: HashMap::new(),
        };
        let exported = Loader { tree: &mut tree, rewriter, exports: &exports }.load_crate()?;
        exports.extend(own.module.clone().map(|module| (module, exported)));
    }
    Ok(tree)
}

struct Loader<'a> {
    tree: &'a mut Tree,
    rewriter: Rewriter<'a>,
    /// The macros of the crates loaded before, by their modules.
    exports: &'a HashMap<String, BTreeSet<String>>,
}

/// Where the files of a module's own modules are.
#[derive(Clone)]
struct Folders {
    plain: PathBuf,
    /// For those with a `#[path]`.
    explicit: PathBuf,
}

impl Loader<'_> {
    /// Gives the macros that the crate exports.
    fn load_crate(mut self) -> Result<BTreeSet<String>> {
        let own = self.rewriter.own;
        let mut id = Tree::ROOT;
        if let Some(module) = &own.module {
            let code = Excerpt::of(format!("\npub mod {module} {{\n"));
            id = self.tree.add(id, Unit::new(Kind::Module, module, code, own.style));
            self.tree.credits.insert(id, own.credit.clone());
            self.link(id);
            self.close_file(id);
        }
        self.load_file(id, &own.file, &own.file.with_file_name(""))?;
        for name in &self.rewriter.exports {
            let code =
                Excerpt::of(format!("pub use crate::{} as {name};\n", self.rewriter.renamed[name]));
            imports::add(self.tree, id, &code, own.style)?;
        }
        Ok(self.rewriter.exports)
    }

    /// Notes what `library` is built from, all of which has been loaded.
    fn link(&mut self, library: Id) {
        let is_direct = |id: Id| {
            let mut links = self.rewriter.own.links.values();
            links.any(|link| matches!(link, Link::Bundled(module) if *module == self.tree[id].name))
        };
        let direct = self.tree.linked.iter().filter(|&(&id, _)| is_direct(id));
        let linked = direct.flat_map(|(_, all)| all).copied().chain([library]).unique().collect();
        self.tree.linked.insert(library, linked);
    }

    /// Gives a module whose code is a whole file the brace that the file lacks.
    fn close_file(&mut self, module: Id) {
        let unit = &mut self.tree[module];
        unit.end = "}\n".to_owned();
        unit.is_file = true;
    }

    fn load_file(&mut self, module: Id, path: &Path, folder: &Path) -> Result<()> {
        let folders = Folders { plain: folder.to_owned(), explicit: path.with_file_name("") };
        self.include(module, path, &folders)
    }

    /// Adds the items of a file to `module`.
    fn include(&mut self, module: Id, path: &Path, folders: &Folders) -> Result<()> {
        let mut source = Source::read(path)?;
        let tokens = source.tokens()?;
        if source.text.contains("macro_rules") {
            self.rewriter.survey(tokens.clone());
        }
        let file: syn::File = syn::parse2(tokens).map_err(|error| {
            anyhow!("{}: {error}", source.place(error.span().byte_range().start))
        })?;
        let attributes = &file.attrs;
        let attributes = quote!(#(#attributes)*);
        if omit::is_off(&attributes, self.rewriter.own) {
            return Ok(());
        }
        let mut start = 0;
        if !file.attrs.is_empty() {
            start = source.past_comment(extent(&attributes).end);
            self.rewriter.rewrite(&mut source, attributes);
            let heading = source.excerpt(0..start);
            self.tree[module].code.text += &heading.text;
            self.tree[module].code.notes.extend(heading.notes);
        }
        let end = self.add_items(module, &mut source, &file.items, start, folders)?;
        let comments = source.excerpt(end..source.text.len());
        if !comments.text.trim().is_empty() {
            self.tree.add(module, Unit::new(Kind::Fixed, "", comments, self.rewriter.own.style));
        }
        Ok(())
    }

    /// Adds `items`, the first of which starts at `start`, and gives where the last ends.
    fn add_items(
        &mut self,
        module: Id,
        source: &mut Source,
        items: &[Item],
        mut start: usize,
        folders: &Folders,
    ) -> Result<usize> {
        let owner = self.rewriter.own;
        let modules = items.iter().filter_map(|item| match item {
            Item::Mod(inner) => Some(inner.ident.to_string()),
            _ => None,
        });
        let outer_siblings = mem::replace(&mut self.rewriter.siblings, modules.collect());
        for item in items {
            let tokens = item.to_token_stream();
            let range = start..source.past_comment(extent(&tokens).end);
            start = range.end;
            match item {
                _ if omit::is_off(&tokens, owner) => {}
                Item::Mod(inner) => self.add_module(module, source, inner, range, folders)?,
                Item::ExternCrate(link) => self.add_extern_crate(module, source, link, range)?,
                Item::Macro(call) if call.mac.path.is_ident("include") => {
                    let args = Group::new(Delimiter::None, call.mac.tokens.clone());
                    let path = self.rewriter.site(&source.path, owner).path(&args);
                    let place = source.place(extent(&call.mac).start);
                    let path =
                        path.with_context(|| format!("{place}: `include!` cannot be bundled"))?;
                    self.load_file(module, &path, &path.with_file_name(""))?;
                }
                _ => {
                    omit::inside(item, &tokens, source, owner);
                    self.rewriter.rewrite(source, tokens);
                    Splitter { tree: self.tree, source, owner }.add(module, item, range)?;
                }
            }
        }
        self.rewriter.siblings = outer_siblings;
        Ok(start)
    }

    fn add_module(
        &mut self,
        parent: Id,
        source: &mut Source,
        module: &ItemMod,
        range: Range<usize>,
        folders: &Folders,
    ) -> Result<()> {
        let ItemMod { attrs, vis, ident, .. } = module;
        let name = ident.unraw().to_string();
        self.rewriter.rewrite(source, quote!(#(#attrs)* #vis));
        let explicit = attrs.iter().find_map(|attribute| {
            let path = self.path_in(attribute.meta.to_token_stream().into_iter().collect())?;
            source.cut(extent(attribute));
            Some(folders.explicit.join(path))
        });
        let opening = match &module.content {
            Some((brace, _)) => source.past_comment(split::opening_end(brace, attrs)),
            None => range.end,
        };
        if let Some(semicolon) = &module.semi {
            source.replace(extent(semicolon), " {");
        }
        let mut code = source.excerpt(range.start..opening);
        if module.semi.is_some() && !code.text.ends_with('\n') {
            code.text.push('\n');
        }
        let mut unit = Unit::new(Kind::Module, &name, code, self.rewriter.own.style);
        if matches!(vis, Visibility::Inherited) {
            unit.scope = parent;
        }
        let id = self.tree.add(parent, unit);

        self.rewriter.path.push(ident.to_string());
        let folder = folders.plain.join(&name);
        if let Some((_, items)) = &module.content {
            let folder = explicit.unwrap_or(folder);
            let folders = Folders { plain: folder.clone(), explicit: folder };
            let end = self.add_items(id, source, items, opening, &folders)?;
            self.tree[id].end = source.excerpt(end..range.end).text;
        } else {
            self.close_file(id);
            let flat = folders.plain.join(format!("{name}.rs"));
            let (file, folder) = match explicit {
                Some(file) => (file.clone(), file.with_file_name("")),
                None if flat.exists() => (flat, folder),
                None => (folder.join("mod.rs"), folder),
            };
            let place = source.place(ident.span().byte_range().start);
            self.load_file(id, &file, &folder)
                .with_context(|| format!("{place}: in this module"))?;
        }
        self.rewriter.path.pop();
        Ok(())
    }

    /// The value of `path = ".."`, also inside a `cfg_attr` that holds here.
    fn path_in(&self, attribute: Vec<TokenTree>) -> Option<String> {
        match &attribute[..] {
            [name, _, value] if is_word(Some(name), "path") => {
                Some(syn::parse2::<syn::LitStr>(value.to_token_stream()).ok()?.value())
            }
            [name, TokenTree::Group(list)] if is_word(Some(name), "cfg_attr") => {
                let mut operands = tokens::operands(list.stream()).into_iter();
                let condition =
                    Condition::of(&operands.next()?, &|option| self.rewriter.own.option(option));
                operands
                    .find_map(|inner| self.path_in(inner))
                    .filter(|_| condition == Condition::Known(true))
            }
            _ => None,
        }
    }

    /// Only in the bundle's root does `extern crate` make a name known everywhere.
    fn add_extern_crate(
        &mut self,
        module: Id,
        source: &mut Source,
        item: &ItemExternCrate,
        range: Range<usize>,
    ) -> Result<()> {
        let owner = self.rewriter.own;
        let name = item.ident.to_string();
        let alias = item.rename.as_ref().map_or(&item.ident, |(_, alias)| alias).to_string();
        let has_macros = item.attrs.iter().any(|attribute| attribute.path().is_ident("macro_use"));
        let link = match (&owner.module, self.rewriter.links.get(&name)) {
            (Some(own), _) if name == "self" => Some(Link::Bundled(own.clone())),
            (_, link) => link.cloned(),
        };
        let attributes = &item.attrs;
        self.rewriter.rewrite(source, quote!(#(#attributes)*));
        let path = if let Some(Link::Bundled(target)) = &link {
            for name in self.exports.get(target).into_iter().flatten().filter(|_| has_macros) {
                self.rewriter.renamed.insert(name.clone(), format!("{target}_{name}"));
            }
            format!("crate::{target}")
        } else {
            if let Some(Link::Outside(real)) = &link {
                let start = item.ident.span().byte_range().start;
                source
                    .note(start, Note::Outside { name: real.clone(), place: source.place(start) });
                source.replace(extent(&item.ident), real);
            }
            let code = source.excerpt(range);
            let is_same = |unit: &Unit| unit.kind == Kind::Fixed && unit.name == alias;
            if !self.tree.children(Tree::ROOT).any(is_same) {
                self.tree.add(Tree::ROOT, Unit::new(Kind::Fixed, &alias, code, owner.style));
            }
            format!("crate::{alias}")
        };
        self.rewriter.links.extend(link.map(|link| (alias.clone(), link)));
        if module == Tree::ROOT && path == format!("crate::{alias}") {
            return Ok(());
        }
        let code = Excerpt::of(format!("{} use {path} as {alias};\n", item.vis.to_token_stream()));
        imports::add(self.tree, module, &code, owner.style)
    }
}
