//! Plain `rustc`, as a judge runs it.

use std::{
    collections::HashSet,
    env,
    fmt::Display,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};
use cargo_metadata::{
    Artifact,
    diagnostic::{Diagnostic, DiagnosticLevel},
    semver::Version,
};
use gridwork_judge::disk::Scratch;

use super::crates::Crate;
use crate::show;

/// What the compiler is told that a bundle is called.
pub(super) const FILE: &str = "bundle.rs";

#[derive(Clone)]
pub(super) struct Rustc {
    pub(super) path: PathBuf,
    flags: Vec<String>,
}

/// The outcome of one run of the compiler.
pub(super) struct Report {
    pub(super) diagnostics: Vec<Diagnostic>,
    folder: Scratch,
}

impl Rustc {
    /// The compiler at `path`, or else the workspace's.
    pub(super) fn new(path: Option<&Path>) -> Self {
        let own = || env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()).into();
        Self { path: path.map_or_else(own, Path::to_owned), flags: Vec::new() }
    }

    /// The same compiler, with `libraries` at hand under these names.
    pub(super) fn with<'a>(
        &self,
        libraries: impl IntoIterator<Item = (impl Display, &'a Artifact)>,
    ) -> Self {
        let mut flags = Vec::new();
        for (name, library) in libraries {
            let file = library.filenames.iter().find(|file| file.extension() != Some("rmeta"));
            if let Some(file) = file {
                flags.push(format!("--extern={name}={file}"));
                flags.push(format!("-Ldependency={}", file.with_file_name("")));
                // Cargo moves a member's library out of the folder that holds its dependencies.
                flags.push(format!("-Ldependency={}", file.with_file_name("deps")));
            }
        }
        Self { path: self.path.clone(), flags }
    }

    pub(super) fn version(&self) -> Result<Version> {
        let text = self.ask("--version")?;
        let version = text
            .strip_prefix("rustc ")
            .and_then(|rest| rest.split_whitespace().next()?.parse().ok());
        version.with_context(|| format!("{} is not rustc", self.path.display()))
    }

    /// The `cfg` options that it sets by itself.
    pub(super) fn options(&self) -> Result<HashSet<String>> {
        Ok(self.ask("--print=cfg")?.lines().map(str::to_owned).collect())
    }

    pub(super) fn check(&self, source: &str, edition: &str) -> Result<Report> {
        self.run(source, edition, &["--emit=metadata"])
    }

    /// Generates unoptimised code, for [`Report::llvm`].
    pub(super) fn generate(&self, source: &str, edition: &str) -> Result<Report> {
        let code = ["--emit=llvm-ir", "-Cdebuginfo=line-tables-only", "-Cno-prepopulate-passes"];
        let lints = ["--cap-lints=allow", "--force-warn=unused_imports"];
        self.run(source, edition, &[&code[..], &lints].concat())
    }

    /// Builds [`Report::executable`].
    pub(super) fn build(&self, source: &str, edition: &str) -> Result<Report> {
        self.run(source, edition, &["-O"])
    }

    /// What `lints` say of a crate where it stands, under its own edition.
    pub(super) fn lint(
        &self,
        known: &Crate,
        lints: impl IntoIterator<Item = &'static str>,
    ) -> Result<Report> {
        let mut rustc = self.command();
        rustc.arg(&known.file).envs(&known.env).args(["--edition", known.edition.as_str()]);
        rustc.args(["--crate-type=lib", "--crate-name", &known.name]);
        rustc.args(["--emit=metadata", "--cap-lints=allow"]);
        rustc.args(known.options.iter().map(|option| format!("--cfg={option}")));
        rustc.args(lints.into_iter().map(|lint| format!("--force-warn={lint}")));
        self.report(rustc, Scratch::new()?)
    }

    fn run(&self, source: &str, edition: &str, flags: &[&str]) -> Result<Report> {
        let folder = Scratch::new()?;
        fs::write(folder.path().join(FILE), source)?;
        let mut rustc = self.command();
        rustc.arg(folder.path().join(FILE)).args(["--edition", edition]).args(flags);
        self.report(rustc, folder)
    }

    fn report(&self, mut rustc: Command, folder: Scratch) -> Result<Report> {
        rustc.arg("--out-dir").arg(folder.path()).arg("--error-format=json").args(&self.flags);
        let output = rustc.output().with_context(|| self.cannot_run())?;
        let messages = String::from_utf8_lossy(&output.stderr);
        let diagnostics = messages.lines().filter_map(|line| serde_json::from_str(line).ok());
        let report = Report { diagnostics: diagnostics.collect(), folder };
        let is_explained = output.status.success() || report.errors().next().is_some();
        ensure!(is_explained, "rustc failed:\n{}", show::excerpt(&messages, 20));
        Ok(report)
    }

    fn ask(&self, flag: &str) -> Result<String> {
        let output = self.command().arg(flag).output().with_context(|| self.cannot_run())?;
        Ok(String::from_utf8_lossy(&output.stdout).into_owned())
    }

    /// A judge has none of the variables that Cargo has set for this task.
    fn command(&self) -> Command {
        let mut rustc = Command::new(&self.path);
        for (name, _) in env::vars_os() {
            if name.to_string_lossy().starts_with("CARGO") && name != "CARGO_HOME" {
                rustc.env_remove(name);
            }
        }
        rustc
    }

    fn cannot_run(&self) -> String {
        format!("cannot run {}", self.path.display())
    }
}

impl Report {
    pub(super) fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics.iter().filter(|diagnostic| {
            matches!(diagnostic.level, DiagnosticLevel::Error | DiagnosticLevel::Ice)
                && !diagnostic.message.starts_with("aborting due to")
        })
    }

    pub(super) fn executable(&self) -> PathBuf {
        self.folder.path().join(FILE).with_extension(env::consts::EXE_EXTENSION)
    }

    pub(super) fn llvm(&self) -> String {
        fs::read_to_string(self.folder.path().join(FILE).with_extension("ll")).unwrap_or_default()
    }
}
