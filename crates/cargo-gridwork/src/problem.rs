//! A problem, as its manifest describes it.

use std::{collections::BTreeMap, num::NonZeroU32, path::PathBuf, time::Duration};

use anyhow::{Context, Result, anyhow};
use cargo_metadata::Package;
use gridwork_judge::Limits;
use serde::{Deserialize, de::value::MapDeserializer};
use serde_json::Value;

use crate::{compatibility::UPDATE_THE_TOOL, show};

/// A workspace member with `[package.metadata.problem]`.
#[derive(Clone, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct Problem {
    #[serde(skip)]
    pub name: String,
    #[serde(skip)]
    pub(crate) folder: PathBuf,
    pub(crate) url: Option<String>,
    /// The name of a judge in the bundler's table. Without it, `url` determines the judge.
    pub(crate) judge: Option<String>,
    /// A name that it shares with the other problems of its contest.
    pub(crate) contest: Option<String>,
    time_limit_ms: NonZeroU32,
    memory_limit_mb: NonZeroU32,
    pub(crate) source_limit_bytes: Option<usize>,
    pub(crate) stack_mb: Option<u32>,
    #[serde(default)]
    pub(crate) compare: Compare,
    /// The outside crates that the judge offers, which a bundle may use.
    pub(crate) judge_crates: Option<Vec<String>>,
    pub(crate) bundle: Option<BundleKind>,
    /// The points of each folder of fixtures that is a subtask.
    #[serde(default)]
    pub(crate) groups: BTreeMap<String, NonZeroU32>,
    /// What `bench` times besides each shape at full size.
    #[serde(default)]
    pub workloads: Vec<Workload>,
}

/// How output must match an answer, unless the binary has a checker of its own.
#[derive(Clone, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Compare {
    #[default]
    Lines,
    Tokens,
    /// Tokens, with numbers allowed this absolute or relative error.
    Float(f64),
    /// A command or a source file in the crate's folder, which follows testlib's conventions for
    /// checkers.
    Checker(String),
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub(crate) enum BundleKind {
    Full,
    Slim,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Workload {
    pub name: String,
    /// The arguments of `generate`.
    pub generate: String,
    /// The problem's own flags, for both generating and solving.
    #[serde(default)]
    pub args: String,
}

impl Problem {
    pub(crate) fn of(package: &Package) -> Result<Option<Self>> {
        let Some(table) = package.metadata.get("problem") else { return Ok(None) };
        let problem = Self::read(table).with_context(|| {
            let manifest = show::path(package.manifest_path.as_std_path());
            format!("bad [package.metadata.problem] in {manifest}")
        })?;
        let folder = package.manifest_path.with_file_name("").into();
        Ok(Some(Self { name: package.name.to_string(), folder, ..problem }))
    }

    /// serde's error names a key that is missing or unknown, but not one whose value is bad, so
    /// this adds that key.
    fn read(table: &Value) -> Result<Self> {
        let mut key = "";
        let entries = table.as_object().context("it is not a table")?.iter();
        let entries = entries.map(|(key, value)| (key.as_str(), value));
        let read = Self::deserialize(MapDeserializer::new(entries.inspect(|entry| key = entry.0)));
        read.map_err(|error| {
            let mut cause = error.to_string();
            if cause.starts_with("unknown") {
                cause += &format!(
                    "\nIf it is not a typo, it comes from a later version: {UPDATE_THE_TOOL}."
                );
            } else if !cause.starts_with("missing") {
                cause += &format!(", in `{key}`");
            }
            anyhow!(cause)
        })
    }

    /// This problem without its original judge's crates and source limit, since an exported package
    /// is for another judge.
    #[cfg(feature = "export")]
    pub(crate) fn without_judge(&self) -> Self {
        let (judge_crates, source_limit_bytes) = (Some(Vec::new()), Some(usize::MAX));
        Self { judge: None, url: None, judge_crates, source_limit_bytes, ..self.clone() }
    }

    /// Whether its manifest asks for a slim bundle.
    pub(crate) fn is_slim(&self) -> bool {
        self.bundle == Some(BundleKind::Slim)
    }

    pub fn limits(&self) -> Limits {
        let time = Duration::from_millis(self.time_limit_ms.get().into());
        Limits::of_time(time).with_memory(u64::from(self.memory_limit_mb.get()) << 20)
    }
}
