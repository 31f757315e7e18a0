//! A task in the format of the Competitive Companion browser extension.

use std::{fs::File, io::Read, path::Path};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::Files;

/// The largest task that is read, from a file or from the extension.
pub(super) const MAX_BYTES: usize = 16 << 20;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Task {
    pub(super) name: String,
    pub(super) url: Option<String>,
    pub(super) time_limit: Option<f64>,
    pub(super) memory_limit: Option<f64>,
    pub(super) test_type: Option<TestType>,
    tests: Vec<Sample>,
    interactive: Option<bool>,
    input: Option<Channel>,
    output: Option<Channel>,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "camelCase")]
pub(super) enum TestType {
    Single,
    MultiNumber,
}

#[derive(Deserialize)]
struct Sample {
    input: String,
    output: String,
}

#[derive(Deserialize)]
struct Channel {
    r#type: String,
}

impl Task {
    pub(super) fn read(path: &Path) -> Result<Self> {
        let mut json = Vec::new();
        File::open(path)?.take(MAX_BYTES as u64 + 1).read_to_end(&mut json)?;
        ensure!(json.len() <= MAX_BYTES, "it is larger than {} MiB", MAX_BYTES >> 20);
        Self::parse(&json)?.supported()
    }

    pub(super) fn parse(json: &[u8]) -> Result<Self> {
        let json = json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(json);
        serde_json::from_slice(json).context("it is not a Competitive Companion task")
    }

    pub(super) fn supported(self) -> Result<Self> {
        ensure!(
            self.interactive != Some(true),
            "the task is interactive; only tasks that read all their input are supported"
        );
        for (channel, standard) in [(&self.input, "stdin"), (&self.output, "stdout")] {
            ensure!(
                channel.as_ref().is_none_or(|channel| channel.r#type == standard),
                "the task uses a file in place of {standard}; only standard input and output are supported"
            );
        }
        for (limit, field) in [(self.time_limit, "timeLimit"), (self.memory_limit, "memoryLimit")] {
            ensure!(
                limit.is_none_or(|limit| limit > 0.0 && limit <= 1e9),
                "its {field} is not between 0 and 1000000000"
            );
        }
        Ok(self)
    }

    pub(super) fn fixtures(&self) -> Files {
        let files = (1..).zip(&self.tests).flat_map(|(number, sample): (usize, &Sample)| {
            [("in", &sample.input), ("ans", &sample.output)].map(|(extension, text)| {
                (format!("sample-{number}.{extension}"), text.clone().into_bytes())
            })
        });
        files.collect()
    }
}
