//! What a problem may be called.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::{show, workspace::Workspace};

/// The longest name that crates.io allows.
const LONGEST: usize = 64;

/// Names that the compiler, cargo's build folder, clippy or Windows keep for themselves.
const RESERVED: &str = "alloc core proc_macro std test build deps examples incremental clippy rustfmt \
    main aux con nul prn com1 com2 com3 com4 com5 com6 com7 com8 com9 \
    lpt1 lpt2 lpt3 lpt4 lpt5 lpt6 lpt7 lpt8 lpt9";

/// The maximum length of a name made from a title, so that it is easy to type.
const LONGEST_SUGGESTED: usize = 32;

/// The folders that a problem owns.
pub(super) struct Places {
    pub(super) code: PathBuf,
    pub(super) fixtures: PathBuf,
    pub(super) snapshots: PathBuf,
}

impl Places {
    pub(super) fn of(workspace: &Workspace, name: &str) -> Self {
        Self {
            code: workspace.crates().join(name),
            fixtures: workspace.fixtures().join(name),
            snapshots: workspace.snapshots().join(name),
        }
    }

    pub(super) fn all(&self) -> [&Path; 3] {
        [&self.code, &self.fixtures, &self.snapshots]
    }
}

/// Fails, with the reason and a suggested name, unless a problem can be called `name`. The folders
/// in `own` are allowed to exist already.
pub(super) fn check(workspace: &Workspace, name: &str, own: &[&Path]) -> Result<()> {
    let taken = dependencies(workspace)?;
    let Err(reason) = check_form(name).and_then(|()| check_free(workspace, &taken, name, own))
    else {
        return Ok(());
    };
    bail!("a problem cannot be called {name:?}: {reason}\nTry {}.", suggest(workspace, name)?)
}

/// A free name that is close to `title`, which may be in any writing system.
fn suggest(workspace: &Workspace, title: &str) -> Result<String> {
    let stem = stem(title);
    let taken = dependencies(workspace)?;
    let numbered = (2..).map(|number: usize| format!("{stem}-{number}"));
    let mut names = [stem.clone()].into_iter().chain(numbered);
    names
        .find(|name| check_free(workspace, &taken, name, &[]).is_ok())
        .context("every name is taken")
}

/// Like [`suggest`], for an imported task, with a note if it cannot have the name that its `title`
/// gives.
pub(super) fn for_task(workspace: &Workspace, title: &str) -> Result<String> {
    let (wanted, name) = (stem(title), suggest(workspace, title)?);
    if name != wanted {
        show::note(format!("note: {name}: the name {wanted} is taken"));
    }
    Ok(name)
}

/// The words of `title`, in `a-z` and `0-9`.
pub(super) fn words(title: &str) -> Vec<String> {
    let latin = deunicode::deunicode_with_tofu(title, " ").to_lowercase().replace('\'', "");
    let words = latin.split(|c: char| !c.is_ascii_alphanumeric());
    words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

fn stem(title: &str) -> String {
    let mut stem = String::new();
    for word in &words(title) {
        if stem.len() + word.len() > LONGEST_SUGGESTED && stem.len() > LONGEST_SUGGESTED / 2 {
            break;
        }
        stem.extend([word, "-"]);
    }
    let stem = stem[..stem.len().min(LONGEST_SUGGESTED)].trim_end_matches('-');
    if check_form(stem).is_ok() {
        stem.to_owned()
    } else {
        format!("task-{stem}").trim_end_matches('-').to_owned()
    }
}

/// Rust and crates.io both treat a hyphen and an underscore as equal.
fn canonical(name: &str) -> String {
    name.replace('-', "_").to_lowercase()
}

fn check_form(name: &str) -> Result<()> {
    ensure!(!name.contains(['/', '\\', '.']), "it must be a name, not a path");
    let is_word = |word: &str| {
        !word.is_empty() && word.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit())
    };
    ensure!(
        name.starts_with(|c: char| c.is_ascii_lowercase()) && name.split(['-', '_']).all(is_word),
        "a name starts with a letter, and has only a-z and 0-9, with single hyphens or underscores between"
    );
    ensure!(name.len() <= LONGEST, "a name has at most {LONGEST} characters");

    let ident = canonical(name);
    ensure!(syn::parse_str::<syn::Ident>(&ident).is_ok() && ident != "gen", "it is a Rust keyword");
    ensure!(
        RESERVED.split(' ').all(|reserved| reserved != ident),
        "it is reserved by Rust, cargo or Windows"
    );
    Ok(())
}

fn check_free(
    workspace: &Workspace,
    dependencies: &[String],
    name: &str,
    own: &[&Path],
) -> Result<()> {
    let ident = canonical(name);
    ensure!(
        workspace.members().iter().all(|member| canonical(&member.name) != ident),
        "the workspace has a crate of that name"
    );
    ensure!(
        dependencies.iter().all(|other| canonical(other) != ident),
        "it is the name of a dependency"
    );
    for path in Places::of(workspace, name).all() {
        let is_free = path.symlink_metadata().is_err() || own.contains(&path);
        ensure!(is_free, "{} exists", show::path(path));
    }
    Ok(())
}

/// The crates that the members use, directly or not.
fn dependencies(workspace: &Workspace) -> Result<Vec<String>> {
    let packages = workspace.locked()?;
    // An entry without a source is a member, perhaps one that has since been deleted.
    let locked = packages
        .iter()
        .filter(|package| package.contains_key("source"))
        .filter_map(|package| package.get("name")?.as_str());
    let declared = workspace.members().iter().flat_map(|member| &member.dependencies);
    Ok(locked
        .chain(declared.map(|dependency| dependency.name.as_str()))
        .map(str::to_owned)
        .collect())
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    #[test]
    fn any_title_gives_a_name() {
        let titles = [
            "A. Ann's Two Sum",
            "2048",
            "B - Задача о рюкзаке",
            "P1002 过河卒",
            "Loop",
            "???",
            "C. An Exceedingly Long Title That Goes On and On",
        ];
        insta::assert_snapshot!(titles.map(super::stem).iter().join("\n"), @r"
        a-anns-two-sum
        task-2048
        b-zadacha-o-riukzake
        p1002-guo-he-zu
        task-loop
        task
        c-an-exceedingly-long-title-that
        ");
    }
}
