//! How a package's groups give points: by the legacy format's default grader, or as since 2023-07.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow, bail, ensure};
use itertools::Itertools;
use serde::{Deserialize, de::IgnoredAny};

use super::{
    Kattis,
    yaml::{self, Words},
};
use crate::{
    grade::{Test, Weight},
    score::{Group, Part, Passes, Scoring, Total, UNBOUNDED, ValidatorScores},
    show,
};

const LEGACY_FILE: &str = "testdata.yaml";
const NEWER_FILE: &str = "test_group.yaml";

/// The keys of each of those files, and the keys that both may have.
const LEGACY_KEYS: &str = "on_reject grading grader_flags accept_score reject_score range scoring";
const NEWER_KEYS: &str = "max_score score_aggregation require_pass static_validation_score";
const COMMON_KEYS: &str = "args input_validator_args input_validator_flags output_validator_args \
    output_validator_flags static_validator_args input_visualizer_args output_visualizer_args \
    full_feedback";

/// A `testdata.yaml`. Whatever it does not set, it inherits.
#[derive(Clone, Default, Deserialize)]
struct Grader {
    on_reject: Option<Words>,
    grading: Option<Words>,
    grader_flags: Option<Words>,
    accept_score: Option<Words>,
    reject_score: Option<Words>,
    range: Option<Words>,
    /// Only some drafts had this.
    scoring: Option<IgnoredAny>,
}

/// A `test_group.yaml`.
#[derive(Default, Deserialize)]
struct Aggregation {
    max_score: Option<Words>,
    score_aggregation: Option<Words>,
    require_pass: Option<Words>,
    static_validation_score: Option<IgnoredAny>,
}

/// Tests with their indices.
type Members<'a> = [(usize, &'a Test)];

/// Warns of unknown keys, since a misspelt one would change the points.
pub(super) fn note_unknown_keys(package: &Kattis<'_>, tests: &[Test]) -> Result<()> {
    for (name, keys) in [(LEGACY_FILE, LEGACY_KEYS), (NEWER_FILE, NEWER_KEYS)] {
        for path in all_files(package, tests, name) {
            let settings: BTreeMap<String, IgnoredAny> = package.read(&path)?;
            yaml::note_unknown_keys(&path, settings.keys(), &format!("{keys} {COMMON_KEYS}"));
        }
    }
    Ok(())
}

pub(super) fn ignores_sample(package: &Kattis<'_>) -> Result<bool> {
    let top: Grader = package.read(&file(package, "", LEGACY_FILE))?;
    Ok(top.grader_flags.is_some_and(|flags| flags.has("ignore_sample")))
}

/// # Errors
/// With the reason why there are no points.
pub(super) fn scoring(package: &Kattis<'_>, tests: &[Test]) -> Result<Scoring> {
    let counted =
        tests.iter().enumerate().filter(|(_, test)| test.weight != Weight::None).collect_vec();
    let [legacy, newer] = [LEGACY_FILE, NEWER_FILE].map(|name| all_files(package, tests, name));
    // Drafts of 2023-07 kept the legacy files.
    if !package.settings.is_legacy && (!newer.is_empty() || legacy.is_empty()) {
        return Ok(Scoring::new(aggregated(package, "secret", tests)?));
    }
    if let (Some(path), []) = (newer.first(), &legacy[..]) {
        bail!("{} is not read in the legacy format; set problem_format_version", show::path(path));
    }

    let top = Grader::default().within(package, "")?;
    let mut scoring = Scoring::new(graded(package, "", &top, &counted)?);
    scoring.is_minimised = package.settings.is_minimised();
    let range = numbers(&top.range, "range")?;
    let end = if scoring.is_minimised { range.first() } else { range.last() };
    let is_fixed = !package.settings.is("score") && !scoring.is_minimised;
    scoring.best = end.copied().filter(|end| end.is_finite()).or(scoring.best.filter(|_| is_fixed));
    Ok(scoring)
}

fn file(package: &Kattis<'_>, group: &str, name: &str) -> PathBuf {
    package.root.join("data").join(group).join(name)
}

/// The files called `name` in the folders that `tests` are in.
fn all_files(package: &Kattis<'_>, tests: &[Test], name: &str) -> Vec<PathBuf> {
    let folders = tests.iter().flat_map(|test| Path::new(&test.group).ancestors()).unique();
    let paths = folders.map(|folder| package.root.join("data").join(folder).join(name));
    paths.filter(|path| path.exists()).collect()
}

fn number(words: &Option<Words>, key: &str) -> Result<Option<f64>> {
    let number = numbers(words, key)?.into_iter().at_most_one();
    number.map_err(|mut all| anyhow!("{key} is \"{}\", which is several numbers", all.join(" ")))
}

fn numbers(words: &Option<Words>, key: &str) -> Result<Vec<f64>> {
    let number = |word: &String| {
        // YAML's own spelling of infinity starts with a dot.
        let number =
            word.replace(".inf", "inf").parse().ok().filter(|number: &f64| !number.is_nan());
        number.with_context(|| format!("{key} is {word:?}, which is not a number"))
    };
    words.iter().flat_map(|words| &words.0).map(number).collect()
}

/// `members` by the folder directly inside `group` that they are in, if any.
fn by_folder<'a>(
    group: &str,
    members: &'a Members<'a>,
) -> impl Iterator<Item = (Option<&'a str>, &'a Members<'a>)> {
    let start = if group.is_empty() { 0 } else { group.len() + 1 };
    let folder =
        move |test: &'a Test| test.name[start..].find('/').map(|end| &test.name[..start + end]);
    members
        .chunk_by(move |a, b| folder(a.1) == folder(b.1))
        .map(move |chunk| (folder(chunk[0].1), chunk))
}

impl Grader {
    fn within(&self, package: &Kattis<'_>, group: &str) -> Result<Self> {
        let path = file(package, group, LEGACY_FILE);
        let (own, outer): (Self, _) = (package.read(&path)?, self.clone());
        let path = show::path(&path);
        ensure!(own.scoring.is_none(), "a draft's `scoring` in {path} is not read");
        match own.grading.as_ref().map(Words::line).as_deref() {
            None | Some("default") => {}
            Some("custom") => bail!("the custom grader that {path} calls for is not read"),
            Some(other) => bail!("{path} has the grading {other:?}, not default or custom"),
        }
        match own.on_reject.as_ref().map(Words::line).as_deref() {
            None | Some("break" | "continue") => {}
            Some(other) => bail!("{path} has the on_reject {other:?}, not break or continue"),
        }
        // Older packages set these in problem.yaml, and problemtools lets that file win.
        let old = |key| package.settings.grading(key);
        let old_on_reject = old("on_reject").and_then(|words| match words.line().as_str() {
            "first_error" => Some(Words(vec!["break".to_owned()])),
            "grade" => Some(Words(vec!["continue".to_owned()])),
            _ => None,
        });
        Ok(Self {
            on_reject: old_on_reject.or(own.on_reject).or(outer.on_reject),
            grader_flags: own.grader_flags.or(outer.grader_flags),
            accept_score: old("accept_score").or(own.accept_score).or(outer.accept_score),
            reject_score: old("reject_score").or(own.reject_score).or(outer.reject_score),
            range: old("range").or(own.range).or(outer.range),
            ..Self::default()
        })
    }
}

fn graded(
    package: &Kattis<'_>,
    name: &str,
    grader: &Grader,
    members: &Members<'_>,
) -> Result<Group> {
    let score = |words, key, default| {
        let number = number(words, key).with_context(|| format!("in data/{name}"))?;
        anyhow::Ok(number.unwrap_or(default))
    };
    let worth = score(&grader.accept_score, "accept_score", 1.0)?;
    let range = numbers(&grader.range, "range").unwrap_or_default();
    let has_tests = by_folder(name, members).any(|(folder, _)| folder.is_none());
    let is_used = has_tests && grader.accept_score.is_some() && !package.settings.is("score");
    if let Some(most) = range.last().filter(|&&most| is_used && worth > most) {
        show::note(format!(
            "warning: data/{name}: accept_score is {worth}, but range ends at {most}"
        ));
    }
    let mut parts = Vec::new();
    for (folder, members) in by_folder(name, members) {
        match folder {
            Some(inner) => parts.push(Part::Group(graded(
                package,
                inner,
                &grader.within(package, inner)?,
                members,
            )?)),
            None => parts.extend(members.iter().map(|&(index, _)| Part::Test { index, worth })),
        }
    }

    let flags = grader.grader_flags.clone().unwrap_or_default();
    let (mut total, mut passes) = (Total::Sum, Passes::All);
    for flag in &flags.0 {
        match flag.as_str() {
            "sum" => total = Total::Sum,
            "avg" => total = Total::Mean,
            "min" => total = Total::Least,
            "max" => total = Total::Most,
            "worst_error" | "first_error" | "no_errors" => passes = Passes::All,
            "always_accept" => passes = Passes::Always,
            "ignore_sample" | "accept_if_any_accepted" => {}
            _ => {
                show::note(format!("warning: data/{name}: the default grader has no flag {flag:?}"))
            }
        }
    }
    let mut group = Group::new(name, total, parts);
    let takes_any = passes == Passes::All && flags.has("accept_if_any_accepted");
    group.passes = if takes_any { Passes::Any } else { passes };
    group.stops = !grader.on_reject.as_ref().is_some_and(|words| words.has("continue"));
    group.on_failure = score(&grader.reject_score, "reject_score", 0.0)?;
    if let [low, high] = range[..] {
        group.range = low..=high;
    }
    if package.settings.is("score") {
        group.validator_scores = ValidatorScores::Required;
    }
    Ok(group)
}

fn aggregated(package: &Kattis<'_>, name: &str, tests: &[Test]) -> Result<Group> {
    let path = file(package, name, NEWER_FILE);
    let own: Aggregation = package.read(&path)?;
    let path = show::path(&path);
    ensure!(
        own.static_validation_score.is_none(),
        "the static validator's points in {path} are not read"
    );
    let under = |group: &str| {
        let members = tests.iter().enumerate();
        members.filter(|(_, test)| Path::new(&test.name).starts_with(group)).collect_vec()
    };

    let is_top = name == "secret";
    let most = match &own.max_score {
        Some(words) if words.has("unbounded") => UNBOUNDED,
        words => {
            let number = number(words, "max_score").with_context(|| format!("bad {path}"))?;
            number.unwrap_or(if is_top { 100.0 } else { UNBOUNDED })
        }
    };
    ensure!(most >= 0.0, "{path} has a max_score below 0");
    let members = under(name);
    let kind = own.score_aggregation.as_ref().map(Words::line);
    let (total, worth) = match kind.as_deref().unwrap_or(if is_top { "sum" } else { "pass-fail" }) {
        "sum" => (Total::Sum, most / members.len() as f64),
        "min" => (Total::Least, most),
        "pass-fail" if most.is_finite() => (Total::Whole(most), most),
        "pass-fail" => bail!("{path} needs a max_score"),
        other => bail!("{path} has the score_aggregation {other:?}, not pass-fail, sum or min"),
    };
    let mut parts = Vec::new();
    for (folder, members) in by_folder(name, &members) {
        match folder.filter(|inner| is_top && file(package, inner, NEWER_FILE).exists()) {
            Some(inner) => parts.push(Part::Group(aggregated(package, inner, tests)?)),
            None => parts.extend(members.iter().map(|&(index, _)| Part::Test { index, worth })),
        }
    }
    let is_mixed = !parts.iter().map(std::mem::discriminant).all_equal();
    ensure!(
        !is_mixed,
        "data/secret has tests outside its groups; each folder needs a test_group.yaml"
    );

    let mut group = Group::new(name, total, parts);
    group.range = 0.0..=most;
    group.validator_scores = match total {
        Total::Whole(_) => ValidatorScores::Forbidden,
        _ => ValidatorScores::UpToWorth,
    };
    // `require_pass` is transitive, since a group that is not run has not passed.
    let mut required = vec![name.to_owned()];
    let mut next = 0;
    while let Some(name) = required.get(next) {
        let more: Aggregation = package.read(&file(package, name, NEWER_FILE))?;
        required =
            required.into_iter().chain(more.require_pass.unwrap_or_default().0).unique().collect();
        next += 1;
    }
    for name in &required[1..] {
        let members = under(name);
        ensure!(
            !members.is_empty() || name == "sample",
            "{path} requires {name:?}, which is not a group"
        );
        group.needs.extend(members.iter().map(|(index, _)| index));
    }
    Ok(group)
}
