//! Compiles a finished bundle as the judge would.

use std::{collections::BTreeSet, path::Path};

use anyhow::{Result, bail, ensure};
use cargo_metadata::{diagnostic::Diagnostic, semver::Version};
use gridwork_judge::parallel;
use itertools::Itertools;

use super::{
    crates::Build,
    gather::{Gathered, Gatherer},
    rustc::{Report, Rustc},
};
use crate::show;

/// The first minor version that has edition 2024.
const FIRST_WITH_2024: u64 = 85;

/// The judge's compiler.
pub(super) struct Compiler {
    rustc: Rustc,
    pub(super) version: Version,
}

#[derive(Default)]
pub(super) struct Compiled {
    /// Those under which the bundle compiles.
    pub(super) editions: Vec<&'static str>,
    /// Each of them under which it was built, and not only checked, with the result.
    pub(super) programs: Vec<(&'static str, Report)>,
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

    /// The same with the `outside` crates, which only the compiler that built them can read.
    pub(super) fn with(&self, outside: &BTreeSet<String>, gatherer: &Gatherer<'_>) -> Result<Self> {
        let version = self.version.clone();
        let build = if outside.is_empty() || version == Rustc::new(None).version()? {
            gatherer.build
        } else {
            &Build::by(&self.rustc.path, gatherer.workspace, gatherer.problem)?
        };
        let are_built = build.libraries_called(outside).count() == outside.len();
        ensure!(are_built, "Rust {version} cannot build {}", outside.iter().join(" and "));
        Ok(Self { rustc: self.rustc.with(build.libraries_called(outside)), version })
    }

    /// Compiles `code`, the print of `gathered`, under each edition that takes it. A slim bundle is
    /// built under the first of them, and only checked under the other.
    pub(super) fn build(&self, code: &str, gathered: &Gathered) -> Result<Compiled> {
        let (editions, is_slim) = (self.editions(), gathered.is_slim);
        let is_built = |edition: &str| !is_slim || edition == editions[0];
        let reports = parallel::map(editions, |edition| {
            let run = if is_built(edition) { Rustc::build } else { Rustc::check };
            run(&self.rustc, code, edition)
        });

        let mut compiled = Compiled::default();
        let mut refusal = None;
        for (&edition, report) in editions.iter().zip(reports) {
            let is_needed = !is_built(edition) && compiled.programs.is_empty();
            let report = if is_needed { self.rustc.build(code, edition) } else { report }?;
            if let Some(error) = report.errors().next() {
                refusal = Some(self.refusal(gathered, edition, error)?);
                continue;
            }
            compiled.editions.push(edition);
            if is_built(edition) || is_needed {
                compiled.programs.push((edition, report));
            }
        }
        match refusal {
            Some(refusal) if compiled.editions.is_empty() => bail!(refusal),
            Some(refusal) => show::note(format!("warning: {refusal}")),
            None => {}
        }
        Ok(compiled)
    }

    /// It names the user's files where it can, and otherwise quotes `error`.
    fn refusal(&self, gathered: &Gathered, edition: &str, error: &Diagnostic) -> Result<String> {
        let mut reasons = gathered.pruned.complaints(&self.rustc, edition)?;
        if reasons.is_empty() {
            reasons = show::excerpt(error.rendered.as_ref().unwrap_or(&error.message), 20);
        }
        let version = &self.version;
        Ok(format!(
            "Rust {version} does not compile the bundle under edition {edition}:\n{reasons}"
        ))
    }
}
