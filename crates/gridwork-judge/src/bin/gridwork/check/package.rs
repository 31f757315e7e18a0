//! What `problem.yaml` says, and the programs that it calls for.

use std::{
    collections::BTreeMap,
    fs,
    num::NonZeroU32,
    path::{self, Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, Result, bail, ensure};
use gridwork_judge::{
    Checker, Convention, Data, Limits, Source, Toolchain,
    disk::{self, Scratch},
    files, show, text,
};
use serde::Deserialize;
use serde_norway::Value;

use super::yaml::{self, Constants, Words};
use crate::rules;

/// The keys that have no bearing on a verdict here.
const OTHER_KEYS: &str = "name uuid version author credits source source_url license rights_owner \
    embargo_until embargo-until keywords languages allow_file_writing grading scoring libraries \
    compilation_time compilation_memory validation_memory validation_output validation_passes";

pub(super) struct Package {
    pub(super) root: PathBuf,
    pub(super) settings: Settings,
    pub(super) is_legacy: bool,
    /// Where programs are copied, to be built and run away from the package.
    stage: Scratch,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a map of settings")]
pub(super) struct Settings {
    problem_format_version: Option<String>,
    r#type: Words,
    validation: Words,
    pub(super) validator_flags: Words,
    pub(super) constants: Constants,
    limits: Option<Bounds>,
    #[serde(flatten)]
    other: BTreeMap<String, Value>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(expecting = "a map of limits")]
pub(super) struct Bounds {
    time_limit: Option<Positive>,
    time_resolution: Option<Positive>,
    time_multiplier: Option<Positive>,
    time_safety_margin: Option<Positive>,
    time_multipliers: Option<Multipliers>,
    validation_time: Option<Positive>,
    memory: Option<NonZeroU32>,
    output: Option<NonZeroU32>,
    pub(super) code: Option<NonZeroU32>,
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

impl Package {
    pub(super) fn open(folder: &Path) -> Result<Self> {
        ensure!(
            !folder.is_file(),
            "{} is a file; give the package's folder, unpacked",
            folder.display()
        );
        ensure!(folder.is_dir(), "there is no folder {}", folder.display());
        let root = path::absolute(folder)?;
        let path = root.join("problem.yaml");
        Data::at(&path)
            .with_context(|| format!("{} is not a problem package", folder.display()))?;
        let settings: Settings = yaml::read(&path, &Constants::default())?;

        let path = show::path(&path);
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
        for key in settings.other.keys().chain(limits) {
            if !OTHER_KEYS.split(' ').any(|known| known == key) {
                show::note(format!("warning: {path} has an unknown key, {key:?}"));
            }
        }
        Ok(Self { root, settings, is_legacy, stage: Scratch::new()? })
    }

    pub(super) fn is(&self, kind: &str) -> bool {
        self.settings.r#type.has(kind) || self.settings.validation.has(kind)
    }

    pub(super) fn bounds(&self) -> Bounds {
        self.settings.limits.clone().unwrap_or_default()
    }

    pub(super) fn limits(&self, time: Duration) -> Limits {
        let bounds = self.bounds();
        let limits = rules::limits(time, bounds.memory.map_or(2048, NonZeroU32::get).into());
        bounds
            .output
            .map_or(limits, |megabytes| limits.with_output(u64::from(megabytes.get()) << 20))
    }

    /// The time limit in `problem.yaml`, or in the files that contest systems add to a package.
    pub(super) fn given_time_limit(&self) -> Result<Option<Duration>> {
        let mut seconds = self.bounds().time_limit;
        for (name, key) in [(".timelimit", ""), ("domjudge-problem.ini", "timelimit")] {
            let path = self.root.join(name);
            if seconds.is_some() || !path.exists() {
                continue;
            }
            if let Some(value) =
                text::read(&Data::at(&path)?)?.lines().find_map(|line| line.strip_prefix(key))
            {
                let number = value.trim_matches([' ', '=', '\'', '"']).parse::<f64>().ok();
                let number = number.and_then(|number| number.try_into().ok());
                seconds = Some(number.with_context(|| {
                    format!("{} gives no number of seconds", show::path(&path))
                })?);
            }
        }
        Ok(seconds.map(|seconds| Duration::from_secs_f64(seconds.0)))
    }

    /// The least time limit that leaves the `slowest` run that must pass its margin.
    pub(super) fn derived_time_limit(&self, slowest: Duration) -> Duration {
        let bounds = self.bounds();
        let multiplier =
            bounds.time_multipliers.unwrap_or_default().ac_to_time_limit.or(bounds.time_multiplier);
        let least = slowest.as_secs_f64() * or(multiplier, if self.is_legacy { 5.0 } else { 2.0 });
        let step = or(bounds.time_resolution, 1.0);
        Duration::from_secs_f64((least / step).ceil().max(1.0) * step)
    }

    /// How many times the limit a submission that must be too slow should take.
    pub(super) fn margin(&self) -> f64 {
        let bounds = self.bounds();
        let margin = bounds
            .time_multipliers
            .unwrap_or_default()
            .time_limit_to_tle
            .or(bounds.time_safety_margin);
        or(margin, if self.is_legacy { 2.0 } else { 1.5 })
    }

    /// The custom output validators, built. With none, the default one is meant.
    pub(super) fn validators(&self, toolchain: &Toolchain) -> Result<Vec<Checker>> {
        let single = self.root.join("output_validator");
        let mut paths = files::inside(&self.root.join("output_validators"))?;
        match &files::inside(&single)?[..] {
            [] => ensure!(!single.exists(), "{} is empty", show::path(&single)),
            [only] if only.is_dir() => paths.push(only.clone()),
            _ => paths.push(single),
        }
        paths.retain(|path| {
            !path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("readme"))
        });
        let is_wanted = self.is("custom") || self.is("interactive");
        ensure!(
            !is_wanted || !paths.is_empty(),
            "problem.yaml calls for an output validator, and there is none"
        );
        if self.is_legacy && !is_wanted && !paths.is_empty() {
            show::note(
                "warning: the output validator is not used, since problem.yaml lacks `validation: custom`",
            );
            paths.clear();
        }

        let mut validators = Vec::new();
        for path in paths {
            let folder = self.stage(&path, None)?;
            let name = format!("the validator {}", show::path(&path));
            let program = if folder.join("build").is_file() || folder.join("run").is_file() {
                toolchain.scripted(&folder)?.ready(&name)?
            } else {
                toolchain
                    .compile(&Source::at(&folder), rules::GENEROUS)?
                    .ready(&name)?
                    .inside(&folder)
            };
            let mut validator = Checker::new(program, Convention::Kattis);
            validator.limits.time =
                Duration::from_secs_f64(or(self.bounds().validation_time, 60.0));
            validators.push(validator);
        }
        Ok(validators)
    }

    /// A folder with a copy of `program`, the files `included` with it, and its constants filled in.
    pub(super) fn stage(&self, program: &Path, included: Option<&Path>) -> Result<PathBuf> {
        let folder = self.stage.path().join(program.strip_prefix(&self.root)?);
        fs::create_dir_all(&folder)?;
        for from in [program].into_iter().chain(included) {
            disk::copy_into(from, &folder)?;
        }
        for file in files::under(&folder)? {
            let old = fs::read_to_string(&file).unwrap_or_default();
            let new = self.settings.constants.fill(&old);
            if new != old {
                disk::write(&file, new)?;
            }
        }
        Ok(folder)
    }
}
