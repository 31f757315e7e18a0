//! What is expected of a submission, by its folder, its own text and `submissions.yaml`.

use std::{
    collections::{BTreeMap, HashSet},
    path::Path,
};

use anyhow::{Result, ensure};
use serde::{Deserialize, de::IgnoredAny};

use super::Kattis;
use crate::{
    Data, files,
    grade::{Rule, Test, VerdictClass},
    package::{Expectation, ExpectedScore},
    pattern::matcher,
    text,
};

const ANNOTATION: &str = "@EXPECTED_RESULTS@:";

/// The entries of `submissions.yaml`, by glob.
pub(super) type Table = BTreeMap<String, Option<Entry>>;

#[derive(Clone, Default, Deserialize)]
pub(super) struct Entry {
    language: Option<String>,
    entrypoint: Option<String>,
    permitted: Option<Vec<VerdictClass>>,
    required: Option<Vec<VerdictClass>>,
    message: Option<String>,
    score: Option<Score>,
    use_for_time_limit: Option<Use>,
    #[serde(rename = "authors")]
    _authors: Option<IgnoredAny>,
    #[serde(rename = "model_solution")]
    _model_solution: Option<IgnoredAny>,
    /// The same keys for some of the tests.
    #[serde(flatten)]
    groups: Table,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(untagged, expecting = "expected a score, or a list of the least and the most")]
enum Score {
    Exactly(f64),
    Between(f64, f64),
}

/// Whether a submission is used to derive the time limit, and for which bound.
#[derive(Clone, Copy, Deserialize)]
#[serde(untagged, expecting = "expected true, false, lower or upper")]
enum Use {
    Allowed(bool),
    Bound(Bound),
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Bound {
    Lower,
    Upper,
}

/// For the submission called `name`, such as `accepted/a.py`.
pub(super) fn of(
    package: &Kattis<'_>,
    table: &Table,
    name: &str,
    annotation: Option<String>,
    tests: &[Test],
) -> Result<Expectation> {
    let folder = name.split('/').next().unwrap_or(name);
    let mut usual = Rule::of_folder(folder, package.settings.is_legacy);
    let mut expectation = Expectation::default();
    match annotation.as_deref().map(annotated) {
        Some(Ok(rule)) => usual = Some(rule),
        Some(Err(reason)) => expectation.why_not_run = Some(reason),
        None => {}
    }
    // An entry with the folder's name overrides the folder's rule. Other entries add rules.
    let own = table.get(folder).cloned().flatten().unwrap_or_default();
    expectation.add(&own, usual, None, tests)?;
    for (glob, entry) in table.iter().filter(|(glob, _)| *glob != folder) {
        if let (true, Some(entry)) = (matcher(glob)?(name), entry) {
            expectation.add(entry, None, None, tests)?;
        }
    }
    if folder == "partially_accepted"
        && expectation.rules.is_empty()
        && expectation.scores.is_empty()
    {
        expectation.scores.push(ExpectedScore::Partial);
    }
    if package.settings.is_legacy && folder != "accepted" {
        expectation.lower_bound.clear();
    }
    Ok(expectation)
}

/// The verdicts after DOMjudge's `@EXPECTED_RESULTS@:`, if a file of `submission` has that line.
pub(super) fn annotation(submission: &Path) -> Result<Option<String>> {
    for file in files::under(submission)? {
        let source = text::read(&Data::at(&file)?)?.to_uppercase();
        if let Some((_, rest)) = source.split_once(ANNOTATION) {
            return Ok(Some(rest.lines().next().unwrap_or_default().to_owned()));
        }
    }
    Ok(None)
}

/// The rule that a submission ends with one of the verdicts in `list`.
fn annotated(list: &str) -> Result<Rule, String> {
    let class = |word: &str| {
        // The end of a comment may follow.
        let word = word.trim_matches(|character: char| !character.is_alphabetic());
        Ok(match word.replace('_', "-").as_str() {
            "CORRECT" | "ACCEPTED" | "AC" => VerdictClass::Accepted,
            "WRONG-ANSWER" | "WA" | "NO-OUTPUT" | "OUTPUT-LIMIT" => VerdictClass::Wrong,
            "TIMELIMIT" | "TIME-LIMIT-EXCEEDED" | "TLE" => VerdictClass::Slow,
            "RUN-ERROR" | "RUN-TIME-ERROR" | "RUNTIME-ERROR" | "RTE" | "MEMORY-LIMIT" => {
                VerdictClass::Crash
            }
            _ => {
                return Err(format!(
                    "its {ANNOTATION} names {word:?}, which is not a verdict of a run"
                ));
            }
        })
    };
    let named: Vec<VerdictClass> = list.split(',').map(class).collect::<Result<_, _>>()?;
    let mut permitted = VerdictClass::ALL.to_vec();
    permitted.retain(|class| named.contains(class) || *class == VerdictClass::Accepted);
    let required =
        if named.contains(&VerdictClass::Accepted) { &VerdictClass::ALL } else { &permitted[1..] };
    Ok(Rule::new(&permitted, required))
}

impl Expectation {
    fn add(
        &mut self,
        entry: &Entry,
        usual: Option<Rule>,
        among: Option<(&str, HashSet<String>)>,
        tests: &[Test],
    ) -> Result<()> {
        self.language = entry.language.clone().or(self.language.take());
        self.entry = entry.entrypoint.clone().or(self.entry.take());
        let (glob, names) = among.unzip();
        self.scores.extend(entry.score.map(|score| {
            let (Score::Exactly(low @ high) | Score::Between(low, high)) = score;
            ExpectedScore::Between { low, high, groups: glob.map(str::to_owned) }
        }));

        let mut rule = usual.unwrap_or_else(|| Rule::new(&VerdictClass::ALL, &VerdictClass::ALL));
        rule.permitted = entry.permitted.clone().unwrap_or(rule.permitted);
        rule.required = entry.required.clone().unwrap_or(rule.required);
        rule.message.clone_from(&entry.message);
        rule.tests = names;
        match entry.use_for_time_limit {
            Some(Use::Bound(Bound::Lower)) => {
                rule.permitted.retain(|&class| class != VerdictClass::Slow)
            }
            Some(Use::Bound(Bound::Upper)) => rule.required = vec![VerdictClass::Slow],
            Some(Use::Allowed(_)) | None => {}
        }
        if !matches!(entry.use_for_time_limit, Some(Use::Allowed(false))) {
            self.is_upper_bound |= rule.required == [VerdictClass::Slow];
            if !rule.permitted.contains(&VerdictClass::Slow) {
                let covered = tests.iter().filter(|test| rule.covers(&test.name));
                self.lower_bound.extend(covered.map(|test| test.name.clone()));
            }
        }
        if rule.permitted != VerdictClass::ALL
            || rule.required != VerdictClass::ALL
            || rule.message.is_some()
        {
            self.rules.push(rule);
        }

        for (glob, group) in &entry.groups {
            let matches = matcher(glob)?;
            let names: HashSet<String> =
                tests.iter().map(|test| test.name.clone()).filter(|name| matches(name)).collect();
            ensure!(
                !names.is_empty() || glob == "sample",
                "{glob:?} is not a known key, and matches no test case"
            );
            let mut group = group.clone().unwrap_or_default();
            group.use_for_time_limit = group.use_for_time_limit.or(entry.use_for_time_limit);
            self.add(&group, None, Some((glob, names)), tests)?;
        }
        Ok(())
    }
}
