//! `cargo xtask rename`: gives a problem, and all that it owns, another name.

use std::{
    iter::zip,
    path::{Path, PathBuf},
};

use anyhow::{Result, ensure};
use itertools::Itertools;
use toml_edit::{DocumentMut, Item, TableLike};
use walkdir::WalkDir;

use super::{
    change::{self, Change},
    name::{self, Places},
};
use crate::{show, workspace::Workspace};

/// Rename a problem: its crate, binary, fixtures and snapshots
#[derive(clap::Args)]
#[command(
    allow_missing_positional = true,
    after_help = "Example:\n  cargo xtask rename task-2048 merging-tiles"
)]
pub struct Args {
    /// The problem [default: the one whose folder this is]
    old: Option<String>,
    /// Its new name
    new: String,
}

struct Names {
    old: String,
    new: String,
    version: String,
}

pub(crate) fn run(workspace: &Workspace, args: &Args) -> Result<()> {
    let problem = workspace.problem_or_here(args.old.as_deref())?;
    let package = workspace.members().iter().find(|member| member.name == problem.name);
    let version = package.map(|package| package.version.to_string()).unwrap_or_default();
    let names = Names { old: problem.name.clone(), new: args.new.clone(), version };
    let members = workspace.members().iter();
    let users =
        members.filter(|member| member.dependencies.iter().any(|used| used.name == names.old));
    let users = users.map(|member| &member.name).join(", ");
    ensure!(
        users.is_empty(),
        "{} is a dependency of {users}; remove that dependency first",
        names.old
    );

    let from = Places { code: problem.folder.clone(), ..Places::of(workspace, &names.old) };
    let to = Places::of(workspace, &names.new);
    // The crate's folder moves first and its name changes last. So a rename that was killed can be
    // recognised by that folder, and the same command finishes it.
    let is_resumed = from.code == to.code;
    let (moves, moved): (Vec<_>, Vec<_>) =
        zip(from.all(), to.all()).partition(|(from, to)| from != to && from.exists());
    let own = moved.iter().filter(|_| is_resumed).map(|&(_, to)| to).collect_vec();
    name::check(workspace, &args.new, &own)?;
    let edited = Change::make(workspace.root(), change::REFUSAL, |change| {
        for (from, to) in &moves {
            change.relocate(from, to)?;
        }
        for path in files(&to.snapshots)? {
            change.edit(&path, |text| Ok(names.in_snapshot(text)))?;
        }
        files(&to.code)?.iter().try_for_each(|path| names.in_crate(change, &to.code, path))?;
        change
            .edit(&workspace.root().join("Cargo.toml"), |text| names.in_workspace_manifest(text))?;
        change.edit(&to.code.join("Cargo.toml"), |text| names.in_manifest(text))
    })?;
    for (from, to) in moves {
        show::say(format!("{} -> {}", show::path(from.components().as_path()), show::path(to)));
    }
    for path in edited.iter().sorted().dedup() {
        show::say(format!("edited {}", show::path(path)));
    }
    Ok(())
}

impl Names {
    /// The names as Rust spells them.
    fn idents(&self) -> (String, String) {
        (self.old.replace('-', "_"), self.new.replace('-', "_"))
    }

    fn in_workspace_manifest(&self, text: &str) -> Result<String> {
        let mut manifest: DocumentMut = text.parse()?;
        let profiles = manifest.as_table_mut().get_mut("profile").and_then(Item::as_table_like_mut);
        for (_, profile) in profiles.into_iter().flat_map(TableLike::iter_mut) {
            let packages =
                profile.as_table_like_mut().and_then(|profile| profile.get_mut("package"));
            if let Some(packages) = packages.and_then(Item::as_table_like_mut)
                && let Some(settings) = packages.remove(&self.old)
            {
                packages.insert(&self.new, settings);
            }
        }
        Ok(manifest.to_string())
    }

    fn in_manifest(&self, text: &str) -> Result<String> {
        let mut manifest: DocumentMut = text.parse()?;
        let rename = |table: &mut toml_edit::Table, key: &str| {
            if table.get(key).and_then(Item::as_str) == Some(&self.old) {
                table[key] = toml_edit::value(&self.new);
            }
        };
        for (key, item) in manifest.iter_mut() {
            match item {
                Item::Table(package) if key == "package" => {
                    rename(package, "name");
                    rename(package, "default-run");
                }
                Item::ArrayOfTables(binaries) if key == "bin" => {
                    binaries.iter_mut().for_each(|binary| rename(binary, "name"));
                }
                _ => {}
            }
        }
        Ok(manifest
            .to_string()
            .replace(&format!("crates/{}/", self.old), &format!("crates/{}/", self.new)))
    }

    fn in_crate(&self, change: &mut Change<'_>, folder: &Path, path: &Path) -> Result<()> {
        let (old, new) = self.idents();
        let file_name = path.file_name().unwrap_or_default().to_string_lossy();
        let source = folder.join("src");
        // Inside the library, a module that has the same name as the crate is not renamed.
        let has_namesake = source.join(&old).exists() || source.join(format!("{old}.rs")).exists();
        let is_in_library = path.starts_with(&source) && file_name != "main.rs";
        let names_library = source.join("lib.rs").exists() && !(has_namesake && is_in_library);
        match path.extension().and_then(|extension| extension.to_str()) {
            Some("rs") if names_library => {
                change.edit(path, |text| Ok(self.in_text(&self.in_paths(text))))?
            }
            Some("rs") => change.edit(path, |text| Ok(self.in_text(text)))?,
            Some("md") => change.edit(path, |text| Ok(self.in_prose(&self.in_paths(text))))?,
            Some("snap") => change.edit(path, |text| Ok(self.in_snapshot(text)))?,
            _ => {}
        }
        // insta names a unit test's snapshot after the crate.
        match file_name.strip_prefix(&format!("{old}__")) {
            Some(rest) => change.relocate(path, &path.with_file_name(format!("{new}__{rest}"))),
            None => Ok(()),
        }
    }

    /// Renames the library where a path starts with it.
    fn in_paths(&self, text: &str) -> String {
        let (old, new) = self.idents();
        replace_word(text, &old, &new, |before, after| {
            !before.ends_with("::") && (after.starts_with("::") || before.ends_with("use "))
        })
    }

    /// Renames the binary and the folders. Text such as `a-b` may also be an expression or an
    /// answer, so it is replaced only where the context shows that it is the name.
    fn in_text(&self, text: &str) -> String {
        let text =
            text.replace(&format!("BIN_EXE_{}\"", self.old), &format!("BIN_EXE_{}\"", self.new));
        self.beside(
            &text,
            &["Usage: ", "crates/", "fixtures/", "snapshots/", " -p ", "--package "],
            &[" --help", " <COMMAND>", " [OPTIONS]"],
        )
    }

    /// Like [`Self::in_text`], and also in what `--version` prints.
    fn in_snapshot(&self, text: &str) -> String {
        self.beside(&self.in_text(text), &[], &[&format!(" {}\n", self.version)])
    }

    /// Like [`Self::in_text`], and also in headings and commands.
    fn in_prose(&self, text: &str) -> String {
        self.beside(
            &self.in_text(text),
            &["# ", "install ", "release/", "verify ", "run ", "stress ", "bundle ", "bench "],
            &[" explain", " generate", " validate", " --"],
        )
    }

    /// Replaces the name where it follows one of `starts` or precedes one of `ends`.
    fn beside(&self, text: &str, starts: &[&str], ends: &[&str]) -> String {
        replace_word(text, &self.old, &self.new, |before, after| {
            starts.iter().any(|start| before.ends_with(start))
                || ends.iter().any(|end| after.starts_with(end))
        })
    }
}

/// Replaces `old` where it is a whole word, and `is_meant` holds for the text before and after it.
fn replace_word(text: &str, old: &str, new: &str, is_meant: impl Fn(&str, &str) -> bool) -> String {
    let is_letter = |c: char| c.is_alphanumeric() || c == '_' || (c == '-' && !old.contains('_'));
    let mut replaced = String::new();
    let mut copied = 0;
    for (start, _) in text.match_indices(old) {
        let (before, after) = (&text[..start], &text[start + old.len()..]);
        if !before.ends_with(is_letter) && !after.starts_with(is_letter) && is_meant(before, after)
        {
            replaced.extend([&text[copied..start], new]);
            copied = start + old.len();
        }
    }
    replaced + &text[copied..]
}

fn files(folder: &Path) -> Result<Vec<PathBuf>> {
    if !folder.exists() {
        return Ok(Vec::new());
    }
    let entries = WalkDir::new(folder).into_iter().filter_ok(|entry| entry.file_type().is_file());
    Ok(entries.map_ok(walkdir::DirEntry::into_path).try_collect()?)
}
