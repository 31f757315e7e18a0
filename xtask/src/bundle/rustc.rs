use std::{
    env, fs,
    path::{Path, PathBuf},
    process::{Command, Output},
};

use anyhow::{Context, Result, ensure};
use cargo_metadata::diagnostic::Diagnostic;

use super::inline::Library;
use crate::show;

/// Plain `rustc`, with some outside crates at hand.
pub(super) struct Rustc {
    flags: Vec<String>,
}

impl Rustc {
    pub(super) fn new(libraries: &[Library], is_wanted: impl Fn(&str) -> bool) -> Self {
        let flags = libraries.iter().filter(|library| is_wanted(&library.name)).flat_map(
            |Library { name, path }| {
                [
                    format!("--extern={name}={path}"),
                    format!("-Ldependency={}", path.with_file_name("")),
                ]
            },
        );
        Self { flags: flags.collect() }
    }

    /// The errors and warnings in `source`.
    pub(super) fn check(&self, source: &str) -> Result<Vec<Diagnostic>> {
        let scratch = tempfile::tempdir()?;
        let output = self.run(
            source,
            scratch.path(),
            &["--edition=2024", "--emit=metadata", "--error-format=json"],
        )?;
        let messages = String::from_utf8_lossy(&output.stderr);
        let diagnostics: Vec<Diagnostic> =
            messages.lines().filter_map(|line| serde_json::from_str(line).ok()).collect();
        ensure!(output.status.success() || !diagnostics.is_empty(), "rustc failed:\n{messages}");
        Ok(diagnostics)
    }

    /// Builds `source` in `folder` as a judge would, and gives the executable.
    pub(super) fn compile(&self, source: &str, edition: &str, folder: &Path) -> Result<PathBuf> {
        let output = self.run(source, folder, &["-O", "-Dwarnings", "--edition", edition])?;
        let messages = show::excerpt(&String::from_utf8_lossy(&output.stderr), 40);
        ensure!(
            output.status.success(),
            "the bundle does not compile cleanly under edition {edition}:\n{messages}"
        );
        Ok(folder.join("bundle").with_extension(env::consts::EXE_EXTENSION))
    }

    fn run(&self, source: &str, folder: &Path, flags: &[&str]) -> Result<Output> {
        fs::write(folder.join("bundle.rs"), source)?;
        let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()));
        rustc
            .arg(folder.join("bundle.rs"))
            .arg("--out-dir")
            .arg(folder)
            .args(flags)
            .args(&self.flags);
        rustc.output().context("cannot run rustc")
    }
}
