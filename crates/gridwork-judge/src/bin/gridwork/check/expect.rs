//! What is expected of a submission, by its folder and by `submissions.yaml`.

use std::{
    collections::{BTreeMap, HashSet},
    path::Path,
};

use anyhow::{Context, Result, ensure};
use globset::GlobBuilder;
use gridwork_judge::grade::{Class, Rule, Test};
use serde::{Deserialize, de::IgnoredAny};

use super::{package::Package, yaml};

/// The entries of `submissions.yaml`, by glob.
pub(super) type Table = BTreeMap<String, Option<Entry>>;

#[derive(Clone, Default, Deserialize)]
pub(super) struct Entry {
    language: Option<String>,
    entrypoint: Option<String>,
    permitted: Option<Vec<Class>>,
    required: Option<Vec<Class>>,
    message: Option<String>,
    score: Option<IgnoredAny>,
    use_for_time_limit: Option<Timing>,
    #[serde(rename = "authors")]
    _authors: Option<IgnoredAny>,
    #[serde(rename = "model_solution")]
    _model_solution: Option<IgnoredAny>,
    /// The same keys for some of the tests.
    #[serde(flatten)]
    groups: Table,
}

#[derive(Clone, Deserialize)]
#[serde(untagged, expecting = "expected true, false, lower or upper")]
enum Timing {
    Used(bool),
    Bound(Bound),
}

#[derive(Clone, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Bound {
    Lower,
    Upper,
}

#[derive(Default)]
pub(super) struct Expectation {
    pub(super) rules: Vec<Rule>,
    pub(super) language: Option<String>,
    pub(super) entry: Option<String>,
    pub(super) has_score: bool,
    /// The tests whose times the time limit must leave room for.
    pub(super) lower_bound: HashSet<String>,
    /// Whether it must be well over the time limit.
    pub(super) is_upper_bound: bool,
}

pub(super) fn table(package: &Package) -> Result<Table> {
    yaml::read(&package.root.join("submissions/submissions.yaml"), &package.settings.constants)
}

impl Expectation {
    /// For the submission called `name`, such as `accepted/a.py`.
    pub(super) fn of(package: &Package, table: &Table, name: &str, tests: &[Test]) -> Result<Self> {
        let folder = name.split('/').next().unwrap_or(name);
        let usual = Rule::of_folder(folder, package.is_legacy);
        let mut expectation = Self::default();
        // An entry named as the folder replaces what it sets. Every other adds to it.
        let own = table.get(folder).cloned().flatten().unwrap_or_default();
        expectation.add(&own, usual, None, tests)?;
        for (glob, entry) in table.iter().filter(|(glob, _)| *glob != folder) {
            if let (true, Some(entry)) = (matcher(glob)?(name), entry) {
                expectation.add(entry, None, None, tests)?;
            }
        }
        if package.is_legacy && folder != "accepted" {
            expectation.lower_bound.clear();
        }
        Ok(expectation)
    }

    fn add(
        &mut self,
        entry: &Entry,
        usual: Option<Rule>,
        names: Option<HashSet<String>>,
        tests: &[Test],
    ) -> Result<()> {
        self.language = entry.language.clone().or(self.language.take());
        self.entry = entry.entrypoint.clone().or(self.entry.take());
        self.has_score |= entry.score.is_some();

        let mut rule = usual.unwrap_or_else(|| Rule::new(&Class::ALL, &Class::ALL));
        rule.permitted = entry.permitted.clone().unwrap_or(rule.permitted);
        rule.required = entry.required.clone().unwrap_or(rule.required);
        rule.message.clone_from(&entry.message);
        rule.tests = names;
        match entry.use_for_time_limit {
            Some(Timing::Bound(Bound::Lower)) => {
                rule.permitted.retain(|&class| class != Class::Slow)
            }
            Some(Timing::Bound(Bound::Upper)) => rule.required = vec![Class::Slow],
            Some(Timing::Used(_)) | None => {}
        }
        if !matches!(entry.use_for_time_limit, Some(Timing::Used(false))) {
            self.is_upper_bound |= rule.required == [Class::Slow];
            if !rule.permitted.contains(&Class::Slow) {
                let covered = tests.iter().filter(|test| rule.covers(&test.name));
                self.lower_bound.extend(covered.map(|test| test.name.clone()));
            }
        }
        if rule.permitted != Class::ALL || rule.required != Class::ALL || rule.message.is_some() {
            self.rules.push(rule);
        }

        for (glob, group) in &entry.groups {
            let matches = matcher(glob)?;
            let names: HashSet<String> =
                tests.iter().map(|test| test.name.clone()).filter(|name| matches(name)).collect();
            ensure!(
                !names.is_empty() || glob == "sample",
                "{glob:?} is no key, and matches no test case"
            );
            let mut group = group.clone().unwrap_or_default();
            group.use_for_time_limit =
                group.use_for_time_limit.or(entry.use_for_time_limit.clone());
            self.add(&group, None, Some(names), tests)?;
        }
        Ok(())
    }
}

/// Tells whether a path, or a folder that it is in, matches `glob`.
pub(super) fn matcher(glob: &str) -> Result<impl Fn(&str) -> bool + use<>> {
    let built = GlobBuilder::new(glob.trim_end_matches('/'))
        .literal_separator(true)
        .empty_alternates(true)
        .build();
    let matcher = built.with_context(|| format!("bad pattern {glob:?}"))?.compile_matcher();
    Ok(move |name: &str| Path::new(name).ancestors().any(|path| matcher.is_match(path)))
}
