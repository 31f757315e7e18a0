//! Kattis's problem package format, which DOMjudge and BAPCtools use too.

mod data;
mod expect;
mod groups;
mod programs;
mod settings;
mod yaml;

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use serde::de::DeserializeOwned;

use self::settings::Settings;
use super::{Expectation, Package, Replaced, Submission, TestSet, timing::Timing};
use crate::{
    Build, Data, Limits, Source, Toolchain, cli::flags::Languages, files, grade::Weight, pattern,
    show, stage::Stage,
};

pub(super) struct Kattis<'a> {
    root: PathBuf,
    settings: Settings,
    timing: Timing,
    toolchain: Toolchain,
    /// Where programs are copied, to be built and run away from the package.
    stage: &'a Stage,
}

impl<'a> Kattis<'a> {
    pub(super) fn has_settings(folder: &Path) -> bool {
        ["problem.yaml", settings::INI]
            .iter()
            .any(|name| folder.join(name).symlink_metadata().is_ok())
    }

    pub(super) fn open(root: PathBuf, languages: &Languages, stage: &'a Stage) -> Result<Self> {
        ensure!(
            Self::has_settings(&root),
            "{} is not a problem package: it has no problem.yaml, {} or problem.xml",
            show::path(&root),
            settings::INI
        );
        let settings = Settings::read(&root)?;
        let timing = settings.timing(&root)?;
        let toolchain = languages.toolchain()?.preferring_pypy().without_online_judge();
        Ok(Self { root, settings, timing, toolchain, stage })
    }

    /// The file of settings at `path`, with the constants filled in.
    fn read<T: DeserializeOwned + Default>(&self, path: &Path) -> Result<T> {
        yaml::read(path, &self.settings.constants)
    }

    fn has(&self, paths: &[&str]) -> bool {
        paths.iter().any(|path| self.root.join(path).exists())
    }

    /// Whether the format ignores `path`, which is in `folder`, because of its name. If so, it warns.
    fn ignores(&self, folder: &Path, path: &Path) -> bool {
        let is_allowed = |name: &[u8]| {
            !name.starts_with(b"-")
                && name.iter().all(|byte| byte.is_ascii_alphanumeric() || b"_.-".contains(byte))
        };
        let mut names = path.strip_prefix(folder).unwrap_or(path).iter();
        // DOMjudge's own layout has no such rule.
        let is_ignored =
            !names.all(|name| is_allowed(name.as_encoded_bytes())) && self.has(&["problem.yaml"]);
        if is_ignored {
            show::note(format!(
                "warning: {} is left out: the format takes only names of a-z, A-Z, 0-9, _, . and -, \
                 which do not start with -",
                show::path(path)
            ));
        }
        is_ignored
    }

    /// What is directly in the package's `folder`, and not ignored.
    fn inside(&self, folder: &Path) -> Result<Vec<PathBuf>> {
        let mut paths = files::inside(folder)?;
        paths.retain(|path| !self.ignores(folder, path));
        Ok(paths)
    }

    /// What is in the folders of `submissions/`.
    fn submission_paths(&self) -> Result<Vec<PathBuf>> {
        let root = self.root.join("submissions");
        let mut paths = Vec::new();
        for entry in self.inside(&root)? {
            if entry.is_dir() {
                paths.extend(self.inside(&entry)?);
            } else if !entry.exists() || self.toolchain.language(&entry).is_some() {
                Data::at(&entry)?;
                if expect::annotation(&entry)?.is_some() {
                    paths.push(entry);
                } else {
                    let name = show::path(&entry);
                    show::note(format!(
                        "warning: {name} is left out, since it is in no verdict's folder"
                    ));
                }
            }
        }
        ensure!(
            paths.iter().any(|path| path.starts_with(root.join("accepted"))),
            "there is no submission in {}",
            show::path(&root.join("accepted"))
        );
        Ok(paths)
    }
}

impl Package for Kattis<'_> {
    fn toolchain(&self) -> &Toolchain {
        &self.toolchain
    }

    fn timing(&self) -> &Timing {
        &self.timing
    }

    fn limits(&self, time: Duration) -> Limits {
        self.settings.limits(time)
    }

    fn test_set(&self, limits: Limits, replaced: Replaced) -> Result<TestSet> {
        let is_replaced =
            replaced.interactor || replaced.comparison && !self.settings.is("interactive");
        let validators = (!is_replaced).then(|| self.validators()).transpose()?;
        let mut test_set = TestSet::of(data::tests(self, validators.as_deref(), limits)?);
        groups::note_unknown_keys(self, &test_set.tests)?;
        test_set.stops_at_failure = self.settings.is_legacy;
        let mut kinds = ["multi-pass", "multipass", "submit-answer"].into_iter();
        test_set.obstacle = kinds
            .find(|kind| self.settings.is(kind))
            .map(|kind| format!("{kind} problems are not run"));
        if groups::ignores_sample(self)? {
            let samples = test_set.tests.iter_mut().filter(|test| test.name.starts_with("sample/"));
            samples.for_each(|test| test.weight = Weight::None);
        }
        if self.settings.is("scoring") || self.settings.is("score") {
            match groups::scoring(self, &test_set.tests) {
                Ok(mut scoring) => {
                    scoring.checks_scores = !is_replaced;
                    test_set.scoring = Some(scoring);
                }
                Err(reason) => {
                    show::note(format!("warning: there are no points: {reason:#}"));
                    test_set.unread.push("scores");
                }
            }
        }
        // DOMjudge names programs that are on its server. `compare` and `run` are its usual ones.
        let specials = [
            ("special_run", "run", "--interactor", replaced.interactor),
            ("special_compare", "compare", "--float or --checker", is_replaced),
        ];
        for (key, usual, flags, is_replaced) in specials {
            let name = settings::ini(&self.root, key)?.unwrap_or_default();
            if !is_replaced && !self.has(&["problem.yaml"]) && !["", usual].contains(&&*name) {
                test_set.obstacle.get_or_insert(format!(
                    "{key} is {name:?}, which is not in the package; `test` takes {flags} in its place"
                ));
            }
        }
        Ok(test_set)
    }

    fn submissions(&self, test_set: &TestSet) -> Result<Vec<Submission>> {
        let root = self.root.join("submissions");
        let paths = self.submission_paths()?;
        let name = |path: &PathBuf| files::name(path.strip_prefix(&root).unwrap_or(path));
        let bad_table = || format!("bad {}", show::path(&root.join("submissions.yaml")));
        let table: expect::Table = self.read(&root.join("submissions.yaml"))?;
        for glob in table.keys() {
            let matches = pattern::matcher(glob).with_context(bad_table)?;
            if !paths.iter().any(|path| matches(&name(path))) {
                show::note(format!("warning: {glob:?} in submissions.yaml matches no submission"));
            }
        }
        let submission = |path: PathBuf| {
            let (name, annotation) = (name(&path), expect::annotation(&path)?);
            let expectation = expect::of(self, &table, &name, annotation, &test_set.tests)
                .with_context(bad_table)?;
            Ok(Submission { name, path, expectation })
        };
        paths.into_iter().map(submission).collect()
    }

    fn build(
        &self,
        source: &Source,
        expectation: Option<&Expectation>,
        limits: Limits,
    ) -> Result<Build> {
        self.solution(source, expectation, limits)
    }

    fn parts_not_run(&self) -> Vec<&'static str> {
        let parts: [(_, &[_]); 3] = [
            ("input validators", &["input_validators", "input_format_validators"]),
            ("the static validator", &["static_validator"]),
            (
                "the validators' own tests",
                &["data/invalid_input", "data/invalid_output", "data/valid_output"],
            ),
        ];
        parts.into_iter().filter_map(|(part, paths)| self.has(paths).then_some(part)).collect()
    }
}
