//! `cargo gridwork init`: makes a repository for one's own solutions, or adds what one lacks.

mod origin;

use std::{
    env, fs,
    path::{self, Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use toml_edit::{Array, DocumentMut, InlineTable, Item, Table, TableLike, value};

use self::origin::Origin;
use crate::{
    compatibility::{self, FORMAT, LIBRARIES},
    new::{change::Change, template},
    show,
    workspace::{self, TEMPLATE},
};

const MANIFEST: &str = include_str!("../../template/own/Cargo.toml.in");

/// Cargo refuses `crates/*` while it matches nothing, so the library lives there.
const LIBRARY: &str = "crates/library";

const FILES: [(&str, &str); 7] = [
    (".gitattributes", "# Line ends are part of a test.\nfixtures/** -text\n*.snap -text\n"),
    (".gitignore", "target/\n"),
    ("README.md", include_str!("../../template/own/README.md")),
    ("crates/library/Cargo.toml", include_str!("../../template/own/library.toml.in")),
    (
        "crates/library/src/lib.rs",
        "//! Your own code, for every problem. A bundle takes what its problem uses.\n",
    ),
    ("template/Cargo.toml", include_str!("../../template/own/template.toml.in")),
    ("template/main.rs", template::SHORT_MAIN),
];

/// Make a repository for your own solutions, or add what a workspace lacks
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cargo gridwork init my-solutions")]
pub(crate) struct Args {
    /// The folder [default: the workspace that contains the current folder, or else the current
    /// folder]
    dir: Option<PathBuf>,
    /// Take grid-core and judge-kit from this clone, this git URL[#COMMIT] or `crates.io` [default:
    /// where this tool came from]
    #[arg(long, value_name = "PATH|URL")]
    from: Option<String>,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let root = root(args)?;
    let path = root.join("Cargo.toml");
    let unreadable = || format!("cannot read {}", show::path(&path));
    let old =
        path.exists().then(|| fs::read_to_string(&path)).transpose().with_context(unreadable)?;
    let mut manifest: DocumentMut =
        old.as_deref().unwrap_or(MANIFEST).parse().with_context(unreadable)?;
    let untouched = manifest.to_string();
    complete(&mut manifest)?;
    let origin = add_libraries(&mut manifest, args, &root)?;

    let refusal = match &origin {
        Some(origin) => {
            format!("cargo cannot set up the workspace with the libraries from {origin}")
        }
        None => "cargo refuses the workspace".to_owned(),
    };
    let is_readable = |folder: &&Path| {
        folder.join("Cargo.toml").is_file() && workspace::metadata_in(folder).is_some()
    };
    let outer = root.ancestors().skip(1).find(is_readable);
    let written = Change::make(&root, &refusal, |change| {
        change.add(&path, &manifest.to_string())?;
        if manifest.to_string() != untouched {
            change.edit(&path, |_| Ok(manifest.to_string()))?;
        }
        // The user may have moved the library.
        let library = manifest["workspace"]["dependencies"]["library"].get("path");
        let is_in_place = library.and_then(Item::as_str) == Some(LIBRARY);
        let mut files = FILES.iter().filter(|(name, _)| is_in_place || !name.starts_with(LIBRARY));
        files.try_for_each(|(name, text)| change.add(&root.join(name), text))?;
        if let Some(outer) = outer.filter(|outer| !is_readable(outer)) {
            bail!(
                "{} belongs to the workspace in {}, and cannot be one itself; \
                 name no folder, or one outside it",
                show::path(&root),
                outer.display()
            );
        }
        Ok(())
    })?;

    if written.is_empty() {
        show::say(format!("{} is already set up.", show::path(&root)));
        return Ok(());
    }
    for file in written {
        let verb = if file == path && old.is_some() { "added to" } else { "made" };
        show::say(format!("{verb} {}", show::path(&file)));
    }
    if let Some(origin) = origin {
        show::say(format!("\ngrid-core and judge-kit come from {origin}."));
    }
    let enter = args
        .dir
        .as_ref()
        .filter(|dir| *dir != Path::new("."))
        .map(|dir| format!("  cd {}\n", show::quote(&dir.to_string_lossy())));
    show::say(format!(
        "\nNext, add a problem by name, or from Competitive Companion:\n\
         {}  cargo gridwork new a-sum\n  cargo gridwork new --listen",
        enter.unwrap_or_default()
    ));
    Ok(())
}

fn root(args: &Args) -> Result<PathBuf> {
    let root = match &args.dir {
        Some(dir) => path::absolute(dir)?,
        None if workspace::is_in_one() => workspace::root().context("cannot read the workspace")?,
        None => env::current_dir()?,
    };
    ensure!(root.is_dir() || !root.exists(), "{} is not a folder", show::path(&root));
    Ok(root)
}

/// Adds the settings and members that `manifest` lacks.
fn complete(manifest: &mut DocumentMut) -> Result<()> {
    let mut wanted: DocumentMut = MANIFEST.parse()?;
    // A workspace that names no resolver uses a default one, and setting another would change its
    // builds.
    table(&mut wanted["workspace"], "workspace")?.remove("resolver");
    wanted["workspace"]["metadata"]["gridwork"]["format"] = value(FORMAT);
    let library = InlineTable::from_iter([("path", LIBRARY)]);
    wanted["workspace"]["dependencies"]["library"] = value(library);
    fill(manifest.as_item_mut(), wanted.as_table());

    let metadata = table(&mut manifest["workspace"], "workspace")?.get("metadata");
    let format = metadata.and_then(|metadata| metadata.get("gridwork")?.get("format"));
    compatibility::check_format(format.and_then(Item::as_integer))?;
    include(manifest, "members", "crates/*")?;
    include(manifest, "members", TEMPLATE)
}

fn fill(own: &mut Item, wanted: &Table) {
    let is_inline = own.is_inline_table();
    let Some(own) = own.as_table_like_mut() else { return };
    for (name, item) in wanted {
        match (own.get_mut(name), item.as_table()) {
            (None, _) => {
                let mut item = at_the_end(item.clone());
                if is_inline {
                    item = item.into_value().map_or_else(|none| none, Item::Value);
                }
                // The key carries the comment above it.
                let key = wanted.key(name).filter(|_| !is_inline).cloned();
                own.entry_format(&key.unwrap_or_else(|| name.into())).or_insert(item);
            }
            (Some(own), Some(wanted)) => fill(own, wanted),
            (Some(_), None) => {}
        }
    }
}

/// Moves a table to the end. Otherwise it would keep the position that it had in the manifest that
/// it was copied from.
fn at_the_end(mut item: Item) -> Item {
    if let Some(table) = item.as_table_mut() {
        table.set_position(Some(isize::MAX));
        table.iter_mut().for_each(|(_, inner)| *inner = at_the_end(inner.clone()));
    }
    item
}

/// Adds the libraries that `manifest` lacks as dependencies, and returns where they come from.
fn add_libraries(manifest: &mut DocumentMut, args: &Args, root: &Path) -> Result<Option<Origin>> {
    let dependencies = table(&mut manifest["workspace"]["dependencies"], "workspace.dependencies")?;
    let (named, missing): (Vec<_>, Vec<_>) =
        LIBRARIES.into_iter().partition(|(name, _)| dependencies.contains_key(name));
    for (name, _) in named.iter().filter(|_| args.from.is_some()) {
        show::note(format!(
            "warning: the workspace names {name} already, so --from does not apply to it"
        ));
    }
    if missing.is_empty() {
        return Ok(None);
    }
    let origin = args.from.as_deref().map_or_else(Origin::of_tool, Origin::named)?.seen_from(root);
    for (name, version) in missing {
        dependencies.insert(name, value(origin.dependency(name, version)));
    }
    // Cargo would treat the crates of a checkout inside the workspace as members.
    if let Some(inner) = origin.inner_folder() {
        include(manifest, "exclude", &inner)?;
    }
    Ok(Some(origin))
}

fn table<'a>(item: &'a mut Item, name: &str) -> Result<&'a mut dyn TableLike> {
    item.as_table_like_mut().with_context(|| format!("{name} in Cargo.toml is not a table"))
}

/// Puts `folder` in one of the workspace's lists.
fn include(manifest: &mut DocumentMut, list: &str, folder: &str) -> Result<()> {
    let folders = manifest["workspace"][list].or_insert(value(Array::new())).as_array_mut();
    let folders =
        folders.with_context(|| format!("workspace.{list} in Cargo.toml is not a list"))?;
    if !folders.iter().any(|other| other.as_str() == Some(folder)) {
        folders.push(folder);
    }
    Ok(())
}
