//! Checks that this tool and a repository, which are updated separately, are compatible.

use std::fs;

use anyhow::{Context, Result, ensure};
use cargo_metadata::semver::{Version, VersionReq};
use toml_edit::{DocumentMut, Item};

use crate::{show, workspace::Workspace};

/// The version of the repository layout that `init` makes. Increase it when an older tool would
/// misread the new layout.
pub(crate) const FORMAT: i64 = 1;

/// The libraries, and the minimum version of each that the tasks support.
pub(crate) const LIBRARIES: [(&str, &str); 2] = [("grid-core", "0.2.0"), ("judge-kit", "0.2.0")];

pub(crate) const UPDATE_THE_TOOL: &str = "update cargo-gridwork with `cargo install`";

/// Whether it is a crate that comes with gridwork, and so not the user's own.
pub(crate) fn is_ours(name: &str) -> bool {
    name == "gridwork-protocol" || LIBRARIES.iter().any(|(ours, _)| *ours == name)
}

/// Fails unless this tool can read a repository of this `format`. `None` means that it is not a
/// number.
pub(crate) fn check_format(format: Option<i64>) -> Result<()> {
    let format =
        format.context("the format under [workspace.metadata.gridwork] is not a number")?;
    ensure!(
        format <= FORMAT,
        "this repository has format {format}, and this tool knows only {FORMAT}; {UPDATE_THE_TOOL}"
    );
    Ok(())
}

/// Says what to update, if the libraries and this tool come from incompatible releases. Most tasks
/// still work in that case, so this is only a warning.
pub(crate) fn warn_of_versions(workspace: &Workspace) -> Result<()> {
    for (name, wanted) in LIBRARIES {
        let Some((version, how_to_update)) = in_use(workspace, name) else { continue };
        if !VersionReq::parse(wanted)?.matches(&version) {
            let is_older = version < Version::parse(wanted)?;
            let remedy = if is_older { &how_to_update } else { UPDATE_THE_TOOL };
            show::note(format!(
                "warning: this repository has {name} {version}, and this tool is made for \
                 {wanted}; {remedy}"
            ));
        }
    }
    Ok(())
}

/// The version of the library `name`, and how to get a later one.
fn in_use(workspace: &Workspace, name: &str) -> Option<(Version, String)> {
    let mut dependencies = workspace.members().iter().flat_map(|member| &member.dependencies);
    // After `git pull` in a clone, the lock file has the old version until the next build.
    if let Some(folder) = &dependencies.find(|used| used.name == name)?.path {
        let manifest: DocumentMut =
            fs::read_to_string(folder.join("Cargo.toml")).ok()?.parse().ok()?;
        let version = manifest.get("package")?.get("version")?.as_str()?.parse().ok()?;
        return Some((version, format!("update the clone that holds {folder}")));
    }
    let locked = workspace.locked().ok()?;
    let entry =
        locked.iter().find(|entry| entry.get("name").and_then(Item::as_str) == Some(name))?;
    let version = entry.get("version")?.as_str()?.parse().ok()?;
    Some((version, "change its `rev` or `version` in Cargo.toml, and run `cargo update`".into()))
}
