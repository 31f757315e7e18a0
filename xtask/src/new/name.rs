use std::{fs, path::PathBuf};

use anyhow::{Context, Result, ensure};
use toml_edit::DocumentMut;

use crate::{show, workspace::Workspace};

/// The most that crates.io allows.
const LONGEST: usize = 64;

/// Names that the compiler, cargo's build folder, clippy or Windows keep for themselves.
const RESERVED: &str = "alloc core proc_macro std test build deps examples incremental clippy rustfmt \
    main aux con nul prn com1 com2 com3 com4 com5 com6 com7 com8 com9 \
    lpt1 lpt2 lpt3 lpt4 lpt5 lpt6 lpt7 lpt8 lpt9";

/// The problem's crate and its fixtures.
pub(super) fn folders(workspace: &Workspace, name: &str) -> [PathBuf; 2] {
    [workspace.root().join("crates").join(name), workspace.fixtures().join(name)]
}

pub(super) fn check(workspace: &Workspace, name: &str) -> Result<()> {
    ensure!(!name.contains(['/', '\\', '.']), "it is a path, and only a name is wanted");
    let is_word = |word: &str| {
        !word.is_empty() && word.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit())
    };
    ensure!(
        name.starts_with(|c: char| c.is_ascii_lowercase()) && name.split(['-', '_']).all(is_word),
        "a name starts with a letter, and has only a-z and 0-9, with single hyphens or underscores between"
    );
    ensure!(name.len() <= LONGEST, "a name has at most {LONGEST} characters");

    // Rust and crates.io both take a hyphen and an underscore for the same.
    let canonical = |name: &str| name.replace('-', "_").to_lowercase();
    let ident = canonical(name);
    ensure!(syn::parse_str::<syn::Ident>(&ident).is_ok() && ident != "gen", "it is a Rust keyword");
    ensure!(
        RESERVED.split(' ').all(|reserved| reserved != ident),
        "it is reserved by Rust, cargo or Windows"
    );
    ensure!(
        workspace.members().iter().all(|member| canonical(&member.name) != ident),
        "the workspace has a crate of that name"
    );
    ensure!(
        dependencies(workspace)?.iter().all(|other| canonical(other) != ident),
        "it is the name of a dependency"
    );
    for path in folders(workspace, name).into_iter().chain([workspace.snapshots().join(name)]) {
        ensure!(path.symlink_metadata().is_err(), "{} exists", show::path(&path));
    }
    Ok(())
}

/// The crates that the members use, directly or not.
fn dependencies(workspace: &Workspace) -> Result<Vec<String>> {
    let text = fs::read_to_string(workspace.root().join("Cargo.lock")).unwrap_or_default();
    let lock: DocumentMut = text.parse().context("cannot parse Cargo.lock")?;
    let packages = lock
        .get("package")
        .and_then(|packages| packages.as_array_of_tables())
        .into_iter()
        .flatten();
    // An entry without a source is a member, perhaps one that has since been deleted.
    let locked = packages
        .filter(|package| package.contains_key("source"))
        .filter_map(|package| package.get("name")?.as_str());
    let declared = workspace.members().iter().flat_map(|member| &member.dependencies);
    Ok(locked
        .chain(declared.map(|dependency| dependency.name.as_str()))
        .map(str::to_owned)
        .collect())
}
