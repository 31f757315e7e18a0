//! The flags that `test` and `stress` share, and the judge that they describe.

use std::{num::NonZeroU32, path::PathBuf, time::Duration};

use anyhow::Result;

use super::convention;
use crate::{Checker, Compare, Convention, Data, Judge, Limits, Tokens, Toolchain, files};

#[derive(clap::Args)]
pub(crate) struct JudgeFlags {
    /// The limit on processor time for each test [default: 2000]
    #[arg(long, value_name = "N")]
    time_limit_ms: Option<NonZeroU32>,
    /// The limit on resident memory, including the stack [default: 1024]
    #[arg(long, value_name = "N")]
    memory_limit_mb: Option<NonZeroU32>,
    /// Give the input as this file in the working folder, and not on standard input
    #[arg(long, value_name = "NAME", value_parser = file_name, conflicts_with = "interactor")]
    input_file: Option<String>,
    /// Judge this file in the working folder, and not standard output
    #[arg(long, value_name = "NAME", value_parser = file_name, conflicts_with = "interactor")]
    output_file: Option<String>,
    /// Compare tokens, and accept numbers within this absolute or relative error
    #[arg(long, value_name = "EPS", conflicts_with_all = ["tokens", "checker", "interactor"])]
    float: Option<f64>,
    /// Compare tokens, ignoring the whitespace between them [default: compare lines]
    #[arg(long, conflicts_with_all = ["checker", "interactor"])]
    tokens: bool,
    /// Let this program decide whether an output is right
    #[arg(long, value_name = "PROGRAM")]
    checker: Option<String>,
    /// Let this program read each input, and talk with the solution
    #[arg(long, value_name = "PROGRAM")]
    interactor: Option<String>,
    /// How the checker or interactor is called [default: found by trying it]
    #[arg(long, value_enum, value_name = "NAME")]
    convention: Option<Named>,
    /// The answer files are hints for the checker, and not correct outputs
    #[arg(long, requires = "checker")]
    answer_is_not_output: bool,
    #[command(flatten)]
    pub(crate) languages: Languages,
}

#[derive(clap::Args)]
pub(crate) struct Languages {
    /// A TOML file that adds languages, or changes the commands of the built-in ones
    #[arg(long, value_name = "FILE")]
    languages: Option<PathBuf>,
    /// Run programs without the sandbox, with all your permissions; use this only for code that you trust
    #[arg(long)]
    no_sandbox: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Named {
    Testlib,
    Kattis,
}

fn file_name(name: &str) -> Result<String, &'static str> {
    files::is_bare(name)
        .then(|| name.to_owned())
        .ok_or("give a file's name with no folder, such as sum.in")
}

impl Languages {
    pub(crate) fn toolchain(&self) -> Result<Toolchain> {
        let toolchain = Toolchain::new(self.languages.as_deref(), None)?;
        Ok(if self.no_sandbox { toolchain } else { toolchain.sandboxed() })
    }
}

/// An idle program is stopped after twice the time limit plus 1 s, or the limit plus 10 s if that is less.
pub(crate) fn limits(time: Duration, memory_mb: u64) -> Limits {
    let idle = (2 * time + Duration::from_secs(1)).min(time + Duration::from_secs(10));
    Limits::of_time(time).with_memory(memory_mb.saturating_mul(1 << 20)).with_idle(idle)
}

/// For the programs that are not under test.
pub(crate) const GENEROUS: Limits =
    Limits::of_time(Duration::from_secs(30)).with_idle(Duration::from_secs(10));

impl JudgeFlags {
    pub(crate) fn limits(&self) -> Limits {
        limits(
            self.time_limit().unwrap_or(Duration::from_secs(2)),
            self.memory_limit_mb().unwrap_or(1024),
        )
    }

    pub(crate) fn time_limit(&self) -> Option<Duration> {
        self.time_limit_ms.map(|time| Duration::from_millis(time.get().into()))
    }

    pub(crate) fn memory_limit_mb(&self) -> Option<u64> {
        self.memory_limit_mb.map(|memory| memory.get().into())
    }

    /// Whether a flag says how an output is compared.
    pub(crate) fn has_comparison(&self) -> bool {
        self.float.is_some() || self.tokens || self.checker.is_some()
    }

    /// Gives `judge` the named files that were asked for.
    pub(crate) fn name_files(&self, judge: &mut Judge) {
        judge.input_file = self.input_file.clone().or(judge.input_file.take());
        judge.output_file = self.output_file.clone().or(judge.output_file.take());
    }

    pub(crate) fn is_interactive(&self) -> bool {
        self.interactor.is_some()
    }

    /// A checker or interactor is tried on `input` and `answer`, to find its convention.
    pub(crate) fn judge(
        &self,
        toolchain: &Toolchain,
        input: &Data,
        answer: Option<&Data>,
    ) -> Result<Judge> {
        let nothing = Data::of("")?;
        let answer = answer.unwrap_or(&nothing);
        let helper = |role: &str, line: &str, output: &Data| {
            let program = toolchain.build(line, GENEROUS)?.ready(&format!("the {role} {line}"))?;
            let convention = match self.convention {
                Some(Named::Testlib) => Convention::Testlib,
                Some(Named::Kattis) => Convention::Kattis,
                None => convention::of(&program, line, [input, answer, output])?,
            };
            let mut checker = Checker::new(program, convention);
            checker.answer_is_output = !self.answer_is_not_output;
            anyhow::Ok(checker)
        };
        let compare = match (&self.checker, self.float) {
            (Some(line), _) => Compare::Checker(helper("checker", line, answer)?),
            (None, Some(tolerance)) => Compare::Tokens(Tokens::within(tolerance)?),
            (None, None) if self.tokens => Compare::Tokens(Tokens::default()),
            (None, None) => Compare::Lines,
        };
        let mut judge = Judge::new(self.limits(), compare);
        self.name_files(&mut judge);
        if let Some(line) = &self.interactor {
            judge.interactor = Some(helper("interactor", line, &nothing)?);
        }
        Ok(judge)
    }
}
