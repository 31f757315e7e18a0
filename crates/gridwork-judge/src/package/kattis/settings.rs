//! What `problem.yaml` says, and the files that contest systems add to it.

use std::{collections::BTreeMap, num::NonZeroU32, path::Path, time::Duration};

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use serde::Deserialize;
use serde_norway::Value;

use super::yaml::{self, Constants, Words};
use crate::{Data, Limits, cli::flags, package::timing::Timing, show, text};

pub(super) const INI: &str = "domjudge-problem.ini";

const INI_KEYS: &str = "timelimit special_compare special_run probid externalid short-name name \
    allow_submit allow_judge points color comment";

/// What Kattis gives a legacy package that names no limit.
const LEGACY_MEMORY_MB: u64 = 1024;
const LEGACY_OUTPUT_MB: u64 = 8;
const LEGACY_CODE_KB: u64 = 128;

/// The keys that do not affect any verdict here.
const OTHER_KEYS: &str = "name uuid version author credits source source_url license rights_owner \
    embargo_until embargo-until keywords allow_file_writing grading scoring libraries \
    compilation_time compilation_memory validation_memory validation_output validation_passes";

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a map of settings")]
pub(super) struct Settings {
    problem_format_version: Option<String>,
    #[serde(skip)]
    pub(super) is_legacy: bool,
    r#type: Words,
    validation: Words,
    languages: Words,
    pub(super) validator_flags: Words,
    pub(super) constants: Constants,
    limits: Option<Bounds>,
    #[serde(flatten)]
    other: BTreeMap<String, Value>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(expecting = "a map of limits")]
struct Bounds {
    time_limit: Option<Positive>,
    time_resolution: Option<Positive>,
    time_multiplier: Option<Positive>,
    time_safety_margin: Option<Positive>,
    time_multipliers: Option<Multipliers>,
    validation_time: Option<Positive>,
    memory: Option<NonZeroU32>,
    output: Option<NonZeroU32>,
    code: Option<NonZeroU32>,
    #[serde(flatten)]
    other: BTreeMap<String, Value>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Multipliers {
    ac_to_time_limit: Option<Positive>,
    time_limit_to_tle: Option<Positive>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "f64")]
struct Positive(f64);

impl TryFrom<f64> for Positive {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        let is_fit = (1e-3..=1e5).contains(&number);
        is_fit.then_some(Self(number)).ok_or(format!("{number} is not between 0.001 and 100000"))
    }
}

fn or(setting: Option<Positive>, default: f64) -> f64 {
    setting.map_or(default, |number| number.0)
}

impl Settings {
    /// The settings of the package at `root`. One with only DOMjudge's file is a legacy package.
    pub(super) fn read(root: &Path) -> Result<Self> {
        let file = root.join("problem.yaml");
        let settings: Self = yaml::read(&file, &Constants::default())?;

        let path = show::path(&file);
        let is_legacy = match settings.problem_format_version.as_deref().unwrap_or("legacy") {
            "legacy" | "legacy-icpc" => true,
            "2023-07" | "2023-07-draft" | "2025-09" | "2025-09-draft" | "draft" => false,
            other => {
                bail!("{path} has the format version {other:?}, not legacy, 2023-07 or 2025-09")
            }
        };
        let kinds =
            "pass-fail scoring score interactive multi-pass multipass submit-answer default custom";
        for kind in settings.r#type.0.iter().chain(&settings.validation.0) {
            ensure!(
                kinds.split(' ').any(|known| known == kind),
                "{path} has an unknown type or validation, {kind:?}"
            );
        }
        let limits = settings.limits.iter().flat_map(|limits| limits.other.keys());
        yaml::note_unknown_keys(&file, settings.other.keys().chain(limits), OTHER_KEYS);
        let keys = ini_settings(root)?.into_iter().map(|(key, _)| key).collect_vec();
        yaml::note_unknown_keys(&root.join(INI), keys.iter(), INI_KEYS);
        Ok(Self { is_legacy, ..settings })
    }

    pub(super) fn is(&self, kind: &str) -> bool {
        self.r#type.has(kind) || self.validation.has(kind)
    }

    /// The value of `key` under `grading`, which some drafts call `scoring`.
    pub(super) fn grading(&self, key: &str) -> Option<Words> {
        let mut sections = ["grading", "scoring"].into_iter().filter_map(|key| self.other.get(key));
        sections.find_map(|section| section.get(key))?.clone().try_into().ok()
    }

    pub(super) fn is_minimised(&self) -> bool {
        self.grading("objective").is_some_and(|objective| objective.has("min"))
    }

    /// Why a solution in `language` is not allowed, if it is not.
    pub(super) fn objection_to(&self, language: &str) -> Option<String> {
        // These codes are a language with one more library.
        let is_named = |code: &String| {
            code.strip_prefix(language)
                .is_some_and(|rest| ["", "gmp", "algs4", "numpy"].contains(&rest))
        };
        let Words(codes) = &self.languages;
        let is_allowed =
            codes.is_empty() || self.languages.has("all") || codes.iter().any(is_named);
        (!is_allowed).then(|| {
            format!("it is in {language}, and the package takes only {}", codes.join(", "))
        })
    }

    fn bounds(&self) -> Bounds {
        self.limits.clone().unwrap_or_default()
    }

    fn or_legacy(&self, stated: Option<NonZeroU32>, default: u64) -> Option<u64> {
        stated.map(|limit| limit.get().into()).or(self.is_legacy.then_some(default))
    }

    pub(super) fn limits(&self, time: Duration) -> Limits {
        let bounds = self.bounds();
        let limits =
            flags::limits(time, self.or_legacy(bounds.memory, LEGACY_MEMORY_MB).unwrap_or(2048));
        let output = self.or_legacy(bounds.output, LEGACY_OUTPUT_MB);
        output.map_or(limits, |megabytes| limits.with_output(megabytes << 20))
    }

    pub(super) fn code_limit_kb(&self) -> Option<u64> {
        self.or_legacy(self.bounds().code, LEGACY_CODE_KB)
    }

    pub(super) fn validation_time(&self) -> Duration {
        Duration::from_secs_f64(or(self.bounds().validation_time, 60.0))
    }

    pub(super) fn timing(&self, root: &Path) -> Result<Timing> {
        let bounds = self.bounds();
        let added = if bounds.time_limit.is_none() { added_time_limit(root)? } else { None };
        let multipliers = bounds.time_multipliers.unwrap_or_default();
        let (headroom, margin) = if self.is_legacy { (5.0, 2.0) } else { (2.0, 1.5) };
        Ok(Timing {
            stated: bounds.time_limit.or(added).map(|seconds| Duration::from_secs_f64(seconds.0)),
            headroom: or(multipliers.ac_to_time_limit.or(bounds.time_multiplier), headroom),
            margin: or(multipliers.time_limit_to_tle.or(bounds.time_safety_margin), margin),
            step: or(bounds.time_resolution, 1.0),
            // The format's margins do not apply to a limit from `.timelimit` or DOMjudge's file.
            is_binding: !self.is_legacy && added.is_none(),
        })
    }
}

fn added_time_limit(root: &Path) -> Result<Option<Positive>> {
    let own_file = root.join(".timelimit");
    let (path, seconds) = if own_file.exists() {
        let text = text::read(&Data::at(&own_file)?)?;
        (own_file, text.split_whitespace().next().map(str::to_owned))
    } else {
        (root.join(INI), ini(root, "timelimit")?)
    };
    let parse = |seconds: String| {
        let number = seconds.parse::<f64>().ok().and_then(|number| number.try_into().ok());
        let path = show::path(&path);
        number.with_context(|| {
            format!("the time limit in {path} is {seconds:?}, which is not a number of seconds")
        })
    };
    seconds.map(parse).transpose()
}

/// The value of `key` in DOMjudge's file, if both are there.
pub(super) fn ini(root: &Path, key: &str) -> Result<Option<String>> {
    // As in DOMjudge, the last counts.
    Ok(ini_settings(root)?.into_iter().rfind(|(own, _)| own == key).map(|(_, value)| value))
}

/// The keys of DOMjudge's file in lower case, with their values. A line with no value counts as a key.
fn ini_settings(root: &Path) -> Result<Vec<(String, String)>> {
    let path = root.join(INI);
    if path.symlink_metadata().is_err() {
        return Ok(Vec::new());
    }
    let text = text::read(&Data::at(&path)?)?;
    let lines = text.lines().filter_map(|line| line.split(';').next()).map(str::trim);
    let setting = |line: &str| {
        let (key, value) = line.split_once(['=', ':']).unwrap_or((line, ""));
        (key.trim().to_lowercase(), value.trim().trim_matches(['\'', '"']).to_owned())
    };
    Ok(lines
        .filter(|line| !line.is_empty() && !line.starts_with(['#', '[']))
        .map(setting)
        .collect())
}
