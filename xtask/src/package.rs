//! `cargo xtask package`: tries crates as someone who downloads them would get them.

use std::{
    fs::File,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};
use cargo_metadata::Package;
use flate2::read::GzDecoder;
use itertools::Itertools;

use crate::{fixture, show, workspace::Workspace};

/// Package crates, then test and install them from their archives; nothing is uploaded
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cargo xtask package knights-fen")]
pub(crate) struct Args {
    /// Only this crate, with the siblings it needs
    #[arg(value_name = "CRATE")]
    name: Option<String>,
}

pub(crate) fn run(workspace: &Workspace, args: &Args) -> Result<()> {
    let is_public = |package: &&Package| {
        package.publish.as_ref().is_none_or(|registries| !registries.is_empty())
    };
    let public: Vec<&Package> = workspace.members().iter().filter(is_public).collect();
    let mut crates = Vec::new();
    for package in
        public.iter().filter(|package| args.name.as_ref().is_none_or(|name| package.name == name))
    {
        add_with_siblings(workspace, package, &mut crates);
    }
    let names = public.iter().map(|package| &package.name).join(", ");
    ensure!(!crates.is_empty(), "no crate to publish has that name; there are {names}");

    // All of it is new each time. An archive's files have a fixed date, so cargo would take a build
    // of an older archive for current.
    let scratch = tempfile::Builder::new().prefix("gridwork-package-").tempdir()?;
    let site = Site { workspace, root: scratch.path() };
    site.unpack(&crates)?;
    for package in &crates {
        site.try_out(package)
            .with_context(|| format!("the archive of {} does not work", package.name))?;
    }
    for package in &crates {
        show::say(format!("{} {} {}", show::status(true), package.name, package.version));
    }
    show::say(
        "\nNothing was uploaded. To publish, run these in order, skipping any version that is out:",
    );
    crates.iter().for_each(|package| show::say(format!("cargo publish -p {}", package.name)));
    Ok(())
}

/// Appends `package` after the members it depends on.
fn add_with_siblings<'a>(
    workspace: &'a Workspace,
    package: &'a Package,
    order: &mut Vec<&'a Package>,
) {
    if order.iter().any(|known| known.id == package.id) {
        return;
    }
    // Holding its place while its siblings are added ends a cycle of dev-dependencies.
    let place = order.len();
    order.push(package);
    for sibling in workspace.members() {
        if package
            .dependencies
            .iter()
            .any(|dependency| dependency.path.is_some() && sibling.name == dependency.name)
        {
            add_with_siblings(workspace, sibling, order);
        }
    }
    order[place..].rotate_left(1);
}

/// A folder outside the checkout, where nothing that an archive lacks can be found.
struct Site<'a> {
    workspace: &'a Workspace,
    root: &'a Path,
}

impl Site<'_> {
    fn unpack(&self, crates: &[&Package]) -> Result<()> {
        let mut cargo = self.workspace.cargo();
        cargo
            .args(["package", "--allow-dirty", "--no-verify", "--target-dir"])
            .arg(self.root.join("archives"));
        succeed(cargo.args(crates.iter().flat_map(|package| ["--package", &package.name])))?;
        for package in crates {
            let archive = self
                .root
                .join(format!("archives/package/{}-{}.crate", package.name, package.version));
            tar::Archive::new(GzDecoder::new(File::open(archive)?)).unpack(self.root)?;
        }
        Ok(())
    }

    fn try_out(&self, package: &Package) -> Result<()> {
        for file in ["README.md", "LICENSE-APACHE", "LICENSE-MIT"] {
            ensure!(self.folder(package).join(file).is_file(), "it has no {file}");
        }
        succeed(self.cargo(package, "test").args(["--release", "--quiet"]))?;
        let Ok(problem) = self.workspace.problem(&package.name) else { return Ok(()) };
        succeed(
            self.cargo(package, "install")
                .args(["--quiet", "--path", ".", "--root"])
                .arg(self.root),
        )?;
        fixture::try_installed(self.workspace, problem, &self.root.join("bin").join(&problem.name))
    }

    /// A cargo command in the unpacked `package`, which finds its siblings unpacked beside it.
    fn cargo(&self, package: &Package, task: &str) -> Command {
        let (mut cargo, mut needed) = (self.workspace.cargo(), Vec::new());
        cargo
            .arg(task)
            .current_dir(self.folder(package))
            .env("CARGO_TARGET_DIR", self.root.join("target"));
        add_with_siblings(self.workspace, package, &mut needed);
        for sibling in needed.iter().filter(|sibling| sibling.id != package.id) {
            let path = toml_edit::Value::from(self.folder(sibling).to_string_lossy().as_ref());
            cargo.arg("--config").arg(format!("patch.crates-io.{}.path={path}", sibling.name));
        }
        cargo
    }

    fn folder(&self, package: &Package) -> PathBuf {
        self.root.join(format!("{}-{}", package.name, package.version))
    }
}

/// Runs `cargo` with all its output on standard error, which keeps standard output for results.
fn succeed(cargo: &mut Command) -> Result<()> {
    let status = cargo.stdout(std::io::stderr()).status().context("cannot run cargo")?;
    ensure!(
        status.success(),
        "`cargo {}` failed",
        cargo.get_args().next().unwrap_or_default().display()
    );
    Ok(())
}
