//! What the manifests say, also of packages outside the workspace.

use anyhow::{Context, Result};
use cargo_metadata::{Artifact, Dependency, MetadataCommand, Package};

use super::build::Build;
use crate::workspace::Workspace;

pub(super) const KIT: &str = "judge-kit";
/// These are always bundled, wherever they come from.
pub(super) const KITS: [&str; 2] = [KIT, "grid-core"];

/// The package that `built` was made from.
pub(super) fn of(workspace: &Workspace, built: &Artifact) -> Result<Package> {
    let is_it = |package: &&Package| package.manifest_path == built.manifest_path;
    if let Some(member) = workspace.members().iter().find(is_it) {
        return Ok(member.clone());
    }
    let unreadable = || format!("cannot read {}", built.manifest_path);
    let metadata = MetadataCommand::new().manifest_path(&built.manifest_path).no_deps().exec();
    let packages = metadata.with_context(unreadable)?.packages;
    let mut package = packages.iter().find(is_it).with_context(unreadable)?.clone();
    // Read from its own folder, any package would pass for a path.
    package.id = built.package_id.clone();
    Ok(package)
}

/// The judge-kit that the problem links. If it links none, the workspace's serves for its deep stack,
/// and is cut down to that one file.
pub(super) fn kit(workspace: &Workspace, build: &Build) -> Result<Option<Package>> {
    if let Some((_, built)) = build.libraries_called(&[KIT.replace('-', "_")].into()).next() {
        return of(workspace, built).map(Some);
    }
    let members = workspace.members();
    let mut kit = members.iter().find(|member| member.name == KIT).cloned();
    let mut used = members.iter().flat_map(|member| &member.dependencies);
    if kit.is_none() && used.any(|dependency| dependency.name == KIT) {
        let metadata = MetadataCommand::new().current_dir(workspace.root()).exec();
        let packages = metadata.context("cannot find judge-kit")?.packages;
        kit = packages.into_iter().find(|package| package.name == KIT);
    }
    for target in kit.iter_mut().flat_map(|kit| &mut kit.targets) {
        target.src_path.set_file_name("stack.rs");
    }
    Ok(kit)
}

/// What its manifest calls `dependency`.
pub(super) fn local_name(dependency: &Dependency) -> &String {
    dependency.rename.as_ref().unwrap_or(&dependency.name)
}

/// Whether `package` with these `features` has `dependency`. Another package may have had it built.
pub(super) fn is_enabled(dependency: &Dependency, package: &Package, features: &[String]) -> bool {
    let name = local_name(dependency);
    let mut implied = features.iter().filter_map(|feature| package.features.get(feature)).flatten();
    !dependency.optional
        || implied.any(|entry| entry.trim_start_matches("dep:").split('/').next() == Some(name))
}
