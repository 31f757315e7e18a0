//! The workspace as cargo sees it.

use std::{
    collections::HashMap,
    env, error, fmt, fs,
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
};

use anyhow::{Context, Error, Result, anyhow, ensure};
use cargo_metadata::{Dependency, DependencyKind, Message, Metadata, MetadataCommand, Package};
use itertools::Itertools;
use toml_edit::{ArrayOfTables, DocumentMut};

use crate::{binary::Binary, compatibility, problem::Problem, show};

/// The folder of the crate that a new problem is a copy of.
pub(crate) const TEMPLATE: &str = "template";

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

/// The problem of this name does not compile. Cargo has shown the errors.
#[derive(Debug)]
pub(crate) struct CompileError(String);

impl fmt::Display for CompileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} does not compile; the compiler's errors are above", self.0)
    }
}

impl error::Error for CompileError {}

/// A Cargo workspace and its problems.
pub struct Workspace {
    pub(crate) host: Host,
    metadata: Metadata,
    pub(crate) problems: Vec<Problem>,
}

impl Workspace {
    /// The workspace that contains the current folder.
    pub(crate) fn find(host: Host) -> Result<Self> {
        ensure!(
            is_in_one(),
            "this folder is not in a Cargo workspace; `cargo gridwork init DIR` makes one"
        );
        let metadata = MetadataCommand::new().no_deps().exec().map_err(unreadable)?;
        if let Some(format) = metadata.workspace_metadata["gridwork"].get("format") {
            compatibility::check_format(format.as_i64())?;
        }
        let mut workspace = Self { host, metadata, problems: Vec::new() };
        let template = workspace.template().map(|folder| folder.join("Cargo.toml"));
        workspace.problems = workspace
            .members()
            .iter()
            .filter(|member| template.as_deref() != Some(member.manifest_path.as_std_path()))
            .sorted_by_key(|member| &member.name)
            .filter_map(|member| Problem::of(member).transpose())
            .try_collect()?;
        Ok(workspace)
    }

    /// The crate that a new problem is a copy of, in a personal repository.
    pub(crate) fn template(&self) -> Option<PathBuf> {
        self.is_personal().then(|| self.root().join(TEMPLATE))
    }

    pub fn root(&self) -> &Path {
        self.metadata.workspace_root.as_std_path()
    }

    pub fn target(&self) -> &Path {
        self.metadata.target_directory.as_std_path()
    }

    /// Where cargo keeps a build's intermediate files.
    pub(crate) fn build_folder(&self) -> &Path {
        self.metadata.build_directory.as_ref().map_or(self.target(), |folder| folder.as_std_path())
    }

    /// Where new problems go.
    pub(crate) fn crates(&self) -> PathBuf {
        self.root().join("crates")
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

    /// Whether `init` has made it a repository of someone's own solutions.
    pub(crate) fn is_personal(&self) -> bool {
        self.metadata.workspace_metadata.get("gridwork").is_some()
    }

    /// The name and folder of each of `problems`, and then of their direct and indirect path
    /// dependencies.
    pub(crate) fn local_crates(&self, problems: &[&Problem]) -> Vec<(String, PathBuf)> {
        let own = problems.iter().map(|problem| (problem.name.clone(), problem.folder.clone()));
        let mut crates = own.collect_vec();
        let mut outside = Vec::new();
        let mut next = 0;
        while let Some((name, folder)) = crates.get(next) {
            let manifest = folder.join("Cargo.toml");
            let is_it = |package: &&Package| package.manifest_path == manifest;
            // A library that is kept elsewhere may itself be made of several crates.
            if !compatibility::is_ours(name)
                && !self.members().iter().chain(&outside).any(|package| is_it(&package))
            {
                outside.extend(metadata_in(folder).into_iter().flat_map(|found| found.packages));
            }
            let package = self.members().iter().chain(&outside).find(is_it);
            let dependencies = package.iter().flat_map(|package| &package.dependencies);
            for dependency in dependencies.filter(|used| used.kind != DependencyKind::Development) {
                let found =
                    dependency.path.clone().map(|path| (dependency.name.clone(), path.into()));
                crates.extend(found.filter(|found| !crates.contains(found)));
            }
            next += 1;
        }
        crates
    }

    /// The entries of the lock file, if there is one.
    pub(crate) fn locked(&self) -> Result<ArrayOfTables> {
        let text = fs::read_to_string(self.root().join("Cargo.lock")).unwrap_or_default();
        let mut lock: DocumentMut = text.parse().context("cannot parse Cargo.lock")?;
        let packages = lock.remove("package").and_then(|list| list.into_array_of_tables().ok());
        Ok(packages.unwrap_or_default())
    }

    pub fn cargo(&self) -> Command {
        cargo_in(self.root())
    }

    /// Builds in release, continues after errors, and returns all of `cargo`'s messages.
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
        // Unlike `output`, this leaves standard error where the caller has put it.
        let started = cargo.args(args).stdout(Stdio::piped()).spawn();
        let output = started.and_then(Child::wait_with_output).context("cannot run cargo")?;
        Ok(Message::parse_stream(&output.stdout[..]).flatten().collect())
    }

    /// Builds the binaries of `problems`. One that fails does not stop the others.
    pub fn build_all(&self, problems: &[&Problem]) -> Result<Vec<Result<Binary>>> {
        self.binaries(self.cargo(), problems)
    }

    pub(crate) fn binaries(
        &self,
        cargo: Command,
        problems: &[&Problem],
    ) -> Result<Vec<Result<Binary>>> {
        if problems.is_empty() {
            return Ok(Vec::new());
        }
        let packages = problems.iter().flat_map(|problem| ["--package", &problem.name]);
        let executable = |message| match message {
            Message::CompilerArtifact(built) => Some((built.target.name, built.executable?)),
            _ => None,
        };
        let messages = self.messages(cargo, packages)?;
        // Cargo does not get this far if it cannot resolve or download a dependency.
        let has_errors =
            matches!(messages.last(), Some(Message::BuildFinished(build)) if !build.success);
        let paths: HashMap<_, _> = messages.into_iter().filter_map(executable).collect();
        let binary = |Problem { name, .. }: &Problem| match paths.get(name) {
            Some(path) => Ok(Binary::new(path.as_std_path())),
            None if has_errors => Err(CompileError(name.clone()).into()),
            None => Err(anyhow!("no binary called {name} was built")),
        };
        Ok(problems.iter().copied().map(binary).collect())
    }

    pub(crate) fn build(&self, problem: &Problem) -> Result<Binary> {
        self.build_all(&[problem])?.remove(0)
    }
}

/// The workspace that contains `folder`, if cargo can read it.
pub(crate) fn metadata_in(folder: &Path) -> Option<Metadata> {
    MetadataCommand::new().current_dir(folder).no_deps().exec().ok()
}

/// The root of the workspace that contains the current folder, even if one of its members is
/// broken.
pub(crate) fn root() -> Result<PathBuf> {
    let mut cargo = cargo_in(Path::new("."));
    let output =
        cargo.args(["locate-project", "--workspace", "--message-format=plain"]).output()?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr).trim_end());
    let mut root = PathBuf::from(String::from_utf8(output.stdout)?.trim_end());
    root.pop();
    Ok(root)
}

/// Cargo cannot read a personal repository whose template is missing, so that case gets its own
/// message.
fn unreadable(error: cargo_metadata::Error) -> Error {
    match root().map(|root| root.join(TEMPLATE).join("Cargo.toml")) {
        Ok(path) if !path.exists() && error.to_string().contains(&*path.to_string_lossy()) => {
            anyhow!(missing_template(&path))
        }
        _ => Error::new(error).context("cannot read the workspace"),
    }
}

/// The error message when `path`, a file of a personal repository's template, is not there.
pub(crate) fn missing_template(path: &Path) -> String {
    format!("the template {} is missing; `cargo gridwork init` puts it back", show::path(path))
}

/// Whether cargo would find a manifest from the current folder.
pub(crate) fn is_in_one() -> bool {
    let here = env::current_dir().unwrap_or_default();
    here.ancestors().any(|folder| folder.join("Cargo.toml").is_file())
}

pub(crate) fn cargo_in(folder: &Path) -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    cargo.current_dir(folder);
    cargo
}

/// Whether it is neither a `path` nor a `git` dependency.
pub fn is_from_registry(dependency: &Dependency) -> bool {
    dependency.source.as_ref().is_some_and(|source| !source.repr.starts_with("git+"))
}
