//! The workspace as cargo sees it.

use std::{
    collections::HashMap,
    env, fmt,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use anyhow::{Context, Result, bail};
use cargo_metadata::{Artifact, Dependency, Message, Metadata, MetadataCommand, Package};
use itertools::Itertools;

use crate::{binary::Binary, problem::Problem};

/// The command through which the tasks are run.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Host {
    /// `cargo gridwork`.
    Gridwork,
    /// `cargo xtask`, which keeps snapshots in `xtask/snapshots`.
    Xtask,
}

impl fmt::Display for Host {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Gridwork => "cargo gridwork",
            Self::Xtask => "cargo xtask",
        })
    }
}

/// A Cargo workspace and its problems.
pub struct Workspace {
    pub(crate) host: Host,
    metadata: Metadata,
    problems: Vec<Problem>,
}

impl Workspace {
    /// The workspace round the current folder.
    pub(crate) fn find(host: Host) -> Result<Self> {
        let metadata =
            MetadataCommand::new().no_deps().exec().context("cannot read the workspace")?;
        let members = metadata.packages.iter().sorted_by_key(|package| &package.name);
        let problems =
            members.filter_map(|package| Problem::of(package).transpose()).try_collect()?;
        Ok(Self { host, metadata, problems })
    }

    pub fn root(&self) -> &Path {
        self.metadata.workspace_root.as_std_path()
    }

    pub fn target(&self) -> &Path {
        self.metadata.target_directory.as_std_path()
    }

    pub(crate) fn fixtures(&self) -> PathBuf {
        self.root().join("fixtures")
    }

    pub(crate) fn snapshots(&self) -> PathBuf {
        let of_xtask = self.root().join("xtask").join("snapshots");
        if self.host == Host::Xtask || of_xtask.is_dir() {
            of_xtask
        } else {
            self.root().join("snapshots")
        }
    }

    pub fn members(&self) -> &[Package] {
        &self.metadata.packages
    }

    pub fn problem(&self, name: &str) -> Result<&Problem> {
        self.problems.iter().find(|problem| problem.name == name).with_context(|| {
            let names = self.problems.iter().map(|problem| &problem.name).join(", ");
            format!("no problem is called {name:?}; there are {names}")
        })
    }

    /// The problem with this `name`, or else the one in whose folder the user is.
    pub(crate) fn problem_or_here(&self, name: Option<&str>) -> Result<&Problem> {
        match name {
            Some(name) => self.problem(name),
            None => self.here().context("name a problem, or run this inside a problem's folder"),
        }
    }

    /// The problem whose crate, fixtures or snapshots hold the current folder.
    fn here(&self) -> Option<&Problem> {
        let here = env::current_dir().ok()?;
        let [fixtures, snapshots] = [self.fixtures(), self.snapshots()];
        self.problems.iter().find(|Problem { name, folder, .. }| {
            [folder, &fixtures.join(name), &snapshots.join(name)]
                .iter()
                .any(|own| here.starts_with(own))
        })
    }

    /// The problem with this `name`, or all of them.
    pub fn problems(&self, name: Option<&str>) -> Result<Vec<&Problem>> {
        match name {
            Some(name) => Ok(vec![self.problem(name)?]),
            None if self.problems.is_empty() => bail!("the workspace has no problems"),
            None => Ok(self.problems.iter().collect()),
        }
    }

    pub fn cargo(&self) -> Command {
        let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
        cargo.current_dir(self.root());
        cargo
    }

    /// Builds in release, going on after errors, and gives whatever was built.
    pub(crate) fn compile<'a>(
        &self,
        args: impl IntoIterator<Item = &'a str>,
    ) -> Result<Vec<Artifact>> {
        let artifacts =
            self.messages(self.cargo(), args)?.into_iter().filter_map(|message| match message {
                Message::CompilerArtifact(artifact) => Some(artifact),
                _ => None,
            });
        Ok(artifacts.collect())
    }

    /// All that `cargo` reports of such a build.
    pub(crate) fn messages<'a>(
        &self,
        mut cargo: Command,
        args: impl IntoIterator<Item = &'a str>,
    ) -> Result<Vec<Message>> {
        cargo.args([
            "build",
            "--release",
            "--keep-going",
            "--message-format=json-render-diagnostics",
        ]);
        let output =
            cargo.args(args).stderr(Stdio::inherit()).output().context("cannot run cargo")?;
        Ok(Message::parse_stream(&output.stdout[..]).flatten().collect())
    }

    /// Builds the binaries of `problems`. One that fails does not stop the others.
    pub fn build_all(&self, problems: &[&Problem]) -> Result<Vec<Result<Binary>>> {
        let packages = problems.iter().flat_map(|problem| ["--package", &problem.name]);
        let built = self.compile(packages)?.into_iter();
        let paths: HashMap<_, _> =
            built.filter_map(|built| Some((built.target.name, built.executable?))).collect();
        let binary = |Problem { name, .. }: &Problem| {
            let path =
                paths.get(name).with_context(|| format!("no binary called {name} was built"))?;
            Ok(Binary::new(path.as_std_path()))
        };
        Ok(problems.iter().copied().map(binary).collect())
    }

    pub(crate) fn build(&self, problem: &Problem) -> Result<Binary> {
        self.build_all(&[problem])?.remove(0)
    }
}

/// Whether it is neither a `path` nor a `git` dependency.
pub fn is_from_registry(dependency: &Dependency) -> bool {
    dependency.source.as_ref().is_some_and(|source| !source.repr.starts_with("git+"))
}
