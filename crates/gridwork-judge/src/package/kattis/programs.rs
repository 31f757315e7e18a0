//! A package's validators and submissions, built as the format says.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Result, ensure};
use itertools::Itertools;

use super::Kattis;
use crate::{
    Build, Checker, Convention, Data, Limits, Source, cli::flags, disk, files,
    package::Expectation, show,
};

impl Kattis<'_> {
    /// The custom output validators. If there are none, the default validator applies.
    pub(super) fn validators(&self) -> Result<Vec<Checker>> {
        let is_source = |file: &PathBuf| self.toolchain.language(file).is_some();
        let is_program = |path: &PathBuf| {
            is_scripted(path)
                || files::under(path).map_or(true, |files| files.iter().any(is_source))
        };
        let (mut paths, strays): (Vec<_>, Vec<_>) =
            self.inside(&self.root.join("output_validators"))?.into_iter().partition(is_program);
        let single = self.root.join("output_validator");
        let inside = self.inside(&single)?;
        match inside.iter().filter(|path| is_program(path)).exactly_one() {
            Ok(only) if only.is_dir() && !is_scripted(&single) => paths.push(only.clone()),
            _ if inside.is_empty() => ensure!(!single.exists(), "{} is empty", show::path(&single)),
            _ => paths.push(single),
        }
        for stray in &strays {
            let stray = show::path(stray);
            show::note(format!(
                "note: {stray} is not used as a validator, since it is in no known language"
            ));
        }
        let is_wanted = self.settings.is("custom") || self.settings.is("interactive");
        ensure!(
            !is_wanted || !paths.is_empty(),
            "problem.yaml calls for an output validator, and there is none"
        );
        if self.settings.is_legacy && !is_wanted && !paths.is_empty() {
            show::note(
                "warning: the output validator is not used, since problem.yaml lacks `validation: custom`",
            );
            paths.clear();
        }

        let validator = |path: &PathBuf| {
            // A stray file may be a header that the source beside it includes.
            let folder = self.staged(path, if path.is_file() { &strays } else { &[] })?;
            let name = format!("the validator {}", show::path(path));
            let program = if is_scripted(&folder) {
                self.toolchain.scripted(&folder)?.ready(&name)?
            } else {
                let build = self.toolchain.compile(&Source::isolated(&folder), flags::GENEROUS)?;
                build.ready(&name)?.inside(&folder)
            };
            let mut validator = Checker::new(program, Convention::Kattis);
            validator.limits.time = self.settings.validation_time();
            validator.gets_solution_files = !self.settings.is_legacy;
            Ok(validator)
        };
        paths.iter().map(validator).collect()
    }

    pub(super) fn solution(
        &self,
        given: &Source,
        own: Option<&Expectation>,
        limits: Limits,
    ) -> Result<Build> {
        let (toolchain, path) = (&self.toolchain, &given.path);
        let mut bytes = 0;
        // A student's folder may hold a report or a binary, which nobody would send to a judge.
        for file in files::under(path)? {
            if own.is_some() || toolchain.language(&file).is_some() {
                bytes += Data::at(&file)?.size();
            }
        }
        ensure!(path.is_file() || bytes > 0, "{} is an empty folder", show::path(path));
        let language = own.and_then(|own| own.language.as_deref()).or(toolchain.language(path));
        if let Some(objection) = language.and_then(|language| self.settings.objection_to(language))
        {
            return Ok(Build::Unavailable(objection));
        }
        let most = self.settings.code_limit_kb().filter(|_| language.is_some());
        if let Some(most) = most.filter(|most| bytes > most << 10) {
            return Ok(Build::Failed(format!("it is longer than the code limit of {most} KB")));
        }

        let included = language.into_iter().flat_map(|language| [language, "default"]);
        let included = included
            .map(|name| self.root.join("include").join(name))
            .find(|folder| folder.is_dir());
        if own.is_none() && included.is_none() {
            return toolchain.compile(given, limits);
        }
        let mut source = Source::isolated(self.staged(path, included.as_slice())?);
        source.language = language.map(str::to_owned);
        source.entry = own.and_then(|own| own.entry.clone());
        let is_driver = |file: &PathBuf| {
            file.file_stem()
                .is_some_and(|stem| stem == "__main__" || stem.eq_ignore_ascii_case("main"))
        };
        if source.entry.is_none() && !files::inside(&source.path)?.iter().any(is_driver) {
            let only = path.file_name().filter(|_| path.is_file());
            source.entry = only.map(|name| name.to_string_lossy().into()).or(given.entry.clone());
        }

        let mut build = toolchain.compile(&source, limits)?;
        if matches!(build, Build::Failed(_))
            && self.settings.is_legacy
            && may_be_python2(path, language)?
        {
            source.language = Some("python2".to_owned());
            build = match toolchain.compile(&source, limits)? {
                Build::Unavailable(reason) => {
                    Build::Unavailable(format!("it is not Python 3, and {reason}"))
                }
                build => build,
            };
        }
        Ok(build.map(|program| program.with_files(&source.path)))
    }

    /// A folder with a copy of `program` and its `companions`, and the constants filled in.
    fn staged(&self, program: &Path, companions: &[PathBuf]) -> Result<PathBuf> {
        let folder = self.stage.copy(program, companions)?;
        for file in files::under(&folder)? {
            if program.starts_with(&self.root) && self.ignores(&folder, &file) {
                fs::remove_file(file)?;
                continue;
            }
            let old = fs::read_to_string(&file).unwrap_or_default();
            let new = self.settings.constants.fill(&old);
            if new != old {
                disk::write(&file, new)?;
            }
        }
        Ok(folder)
    }
}

/// Whether `path` is a folder with a `build` or `run` script, or such a script.
fn is_scripted(path: &Path) -> bool {
    ["build", "run"]
        .iter()
        .any(|name| path.join(name).is_file() || path.is_file() && path.ends_with(name))
}

/// Whether the source has a `print` statement and no `#!` line for Python 3. The legacy format uses
/// `.py` for both versions.
fn may_be_python2(path: &Path, language: Option<&str>) -> Result<bool> {
    if language != Some("python3") || !path.is_file() {
        return Ok(false);
    }
    let source = String::from_utf8_lossy(&Data::at(path)?.read()?).into_owned();
    Ok(source.contains("print ")
        && !source.lines().next().is_some_and(|line| line.contains("python3")))
}
