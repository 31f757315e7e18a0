//! A task in the format of the Competitive Companion browser extension.

use std::{fs::File, io::Read, path::Path};

use anyhow::{Context, Result, ensure};
use gridwork_judge::{Data, text};
use serde::Deserialize;

use super::name;
use crate::show;

/// The largest task that is read, from a file or from the extension.
pub(super) const MAX_BYTES: usize = 16 << 20;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Task {
    pub(super) name: String,
    /// Like "Codeforces - Round 900 (Div. 3)", or only the judge.
    group: Option<String>,
    pub(super) url: Option<String>,
    time_limit: Option<f64>,
    memory_limit: Option<f64>,
    test_type: Option<String>,
    tests: Option<Vec<Sample>>,
    interactive: Option<bool>,
    input: Option<Channel>,
    output: Option<Channel>,
    pub(super) batch: Option<Batch>,
}

#[derive(Deserialize)]
pub(super) struct Sample {
    pub(super) input: String,
    pub(super) output: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Channel {
    r#type: String,
    file_name: Option<String>,
}

/// The tasks that one click sends.
#[derive(Clone, Deserialize, PartialEq)]
pub(super) struct Batch {
    id: String,
    pub(super) size: usize,
}

/// A limit by its key in the manifest. If a limit is unknown, the extension sends 0 or omits it.
pub(super) struct Limit {
    pub(super) key: &'static str,
    pub(super) value: Option<f64>,
}

/// The text of a task or a template. Another encoding would reach the new files garbled.
pub(super) fn text_of(file: &Data) -> Result<String> {
    String::from_utf8(text::tidied(file)?.read()?).context("it is not in UTF-8; save it as UTF-8")
}

impl Task {
    pub(super) fn read(path: &Path) -> Result<Self> {
        let mut json = Vec::new();
        File::open(path)?.take(MAX_BYTES as u64 + 1).read_to_end(&mut json)?;
        ensure!(json.len() <= MAX_BYTES, "it is larger than {} MB", MAX_BYTES >> 20);
        Self::parse(&json)
    }

    pub(super) fn parse(json: &[u8]) -> Result<Self> {
        let json = text_of(&Data::of(json)?)?;
        let task: Self =
            serde_json::from_str(&json).context("it is not a Competitive Companion task")?;
        for (limit, field) in [(task.time_limit, "timeLimit"), (task.memory_limit, "memoryLimit")] {
            ensure!(
                limit.is_none_or(|limit| (0.0..=1e9).contains(&limit)),
                "its {field} is not between 0 and 1000000000"
            );
        }
        Ok(task)
    }

    /// Its name, safe to print.
    pub(super) fn title(&self) -> String {
        show::excerpt(&self.name.replace('\n', " "), 1)
    }

    /// A name for its contest that is easy to type.
    pub(super) fn contest(&self) -> Option<String> {
        let group = self.group.as_deref()?;
        let (judge, contest) = group.split_once(" - ").unwrap_or(("", group));
        let named = if contest.contains(judge) { contest } else { group };
        Some(name::words(named).join("-")).filter(|name| !name.is_empty())
    }

    pub(super) fn limits(&self) -> [Limit; 2] {
        let limit =
            |key, value: Option<f64>| Limit { key, value: value.filter(|&value| value > 0.0) };
        [limit("time-limit-ms", self.time_limit), limit("memory-limit-mb", self.memory_limit)]
    }

    pub(super) fn samples(&self) -> &[Sample] {
        self.tests.as_deref().unwrap_or_default()
    }

    /// Whether its input starts with the number of cases.
    pub(super) fn is_counted(&self) -> bool {
        self.test_type.as_deref() == Some("multiNumber")
    }

    pub(super) fn is_interactive(&self) -> bool {
        self.interactive == Some(true)
    }

    /// The names of its input and output files, if it has either. "" is the standard stream.
    pub(super) fn files(&self) -> Option<[&str; 2]> {
        let names = [&self.input, &self.output].map(|channel| {
            let file = channel.as_ref().filter(|channel| channel.r#type == "file");
            file.and_then(|file| file.file_name.as_deref()).unwrap_or_default()
        });
        (names != ["", ""]).then_some(names)
    }

    /// Notes for the user about how it was imported.
    pub(super) fn remarks(&self) -> Vec<String> {
        let mut remarks = Vec::new();
        for limit in self.limits().iter().filter(|limit| limit.value.is_none()) {
            remarks.push(format!(
                "the task does not give {}, so the manifest has the default",
                limit.key
            ));
        }
        if self.samples().is_empty() {
            remarks
                .push("the task has no samples; add NAME.in and NAME.ans to its fixtures".into());
        }
        if self.is_interactive() {
            remarks.push(
                "the task is interactive; to test it, add an interactor and inputs for that".into(),
            );
        }
        if self.input.as_ref().is_some_and(|input| input.r#type == "regex") {
            remarks
                .push("the task names its input file by a pattern; standard input is read".into());
        }
        remarks
    }
}
