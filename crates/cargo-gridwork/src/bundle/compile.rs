//! Compiles a finished bundle as the judge would.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use anyhow::{Result, bail, ensure};
use cargo_metadata::semver::Version;
use gridwork_judge::parallel;
use itertools::Itertools;

use super::{
    build::Build,
    draft::Draft,
    prune::Pruned,
    rustc::{Report, Rustc},
};
use crate::{problem::Problem, show, workspace::Workspace};

/// The first minor version that has edition 2024.
const FIRST_WITH_2024: u64 = 85;

/// The judge's compiler.
pub(super) struct Compiler {
    rustc: Rustc,
    pub(super) version: Version,
}

/// A bundle that compiles under an edition.
pub(super) struct Program {
    pub(super) edition: &'static str,
    /// Whether it was built, and not only checked.
    pub(super) is_built: bool,
    report: Report,
}

impl Program {
    pub(super) fn executable(&self) -> PathBuf {
        self.report.executable()
    }
}

impl Compiler {
    /// The compiler at `path`, or else the workspace's.
    pub(super) fn new(path: Option<&Path>) -> Result<Self> {
        let rustc = Rustc::new(path);
        Ok(Self { version: rustc.version()?, rustc })
    }

    /// Those that a bundle is made for, as far as it knows them.
    pub(super) fn editions(&self) -> &'static [&'static str] {
        if self.version.minor < FIRST_WITH_2024 { &["2021"] } else { &["2021", "2024"] }
    }

    /// Gives it the `outside` crates, which only the compiler that built them can read.
    pub(super) fn provide(
        &mut self,
        outside: &BTreeSet<String>,
        build: &Build,
        workspace: &Workspace,
        problem: &Problem,
    ) -> Result<()> {
        if outside.is_empty() || self.version == Rustc::new(None).version()? {
            self.rustc = self.rustc.with(build.libraries_called(outside));
            return Ok(());
        }
        let build = Build::by(&self.rustc.path, workspace, problem)?;
        let are_built = build.libraries_called(outside).count() == outside.len();
        ensure!(are_built, "Rust {} cannot build {}", self.version, outside.iter().join(" and "));
        self.rustc = self.rustc.with(build.libraries_called(outside));
        Ok(())
    }

    /// Compiles `code`, the print of `pruned`, under each edition that takes it. If `is_quick`, it is
    /// built under the first of them and only checked under the other.
    pub(super) fn build(
        &self,
        code: &str,
        pruned: &Pruned,
        is_quick: bool,
    ) -> Result<Vec<Program>> {
        let editions = self.editions();
        let mut programs = Vec::new();
        let mut refusal = None;
        let attempts = parallel::map(editions, |&edition| {
            self.attempt(code, edition, !is_quick || edition == editions[0])
        });
        for program in attempts {
            let mut program = program?;
            if programs.is_empty() && !program.is_built {
                program = self.attempt(code, program.edition, true)?;
            }
            let Some(error) = program.report.errors().next() else {
                programs.push(program);
                continue;
            };
            let mut reasons =
                Draft::new(&pruned.tree, &pruned.kept).complaints(&self.rustc, program.edition)?;
            if reasons.is_empty() {
                reasons = show::excerpt(error.rendered.as_ref().unwrap_or(&error.message), 20);
            }
            refusal = Some(format!(
                "Rust {} does not compile the bundle under edition {}:\n{reasons}",
                self.version, program.edition
            ));
        }
        match refusal {
            Some(refusal) if programs.is_empty() => bail!(refusal),
            Some(refusal) => show::note(format!("warning: {refusal}")),
            None => {}
        }
        Ok(programs)
    }

    fn attempt(&self, code: &str, edition: &'static str, is_built: bool) -> Result<Program> {
        let report = if is_built {
            self.rustc.build(code, edition)
        } else {
            self.rustc.check(code, edition)
        }?;
        Ok(Program { edition, is_built, report })
    }
}
