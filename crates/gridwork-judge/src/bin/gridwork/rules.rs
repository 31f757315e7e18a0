//! The flags that `test` and `stress` share, and the judge that they describe.

use std::{
    fs,
    num::NonZeroU32,
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::Result;
use gridwork_judge::{
    Checker, Compare, Convention, Data, Judge, Limits, Program, Tokens, Toolchain,
};

#[derive(clap::Args)]
pub(crate) struct Rules {
    /// Processor time for each test [default: 2000]
    #[arg(long, value_name = "N")]
    time_limit_ms: Option<NonZeroU32>,
    /// Resident memory, the stack included [default: 1024]
    #[arg(long, value_name = "N")]
    memory_limit_mb: Option<NonZeroU32>,
    /// Give the input as this file in the working folder, and not on standard input
    #[arg(long, value_name = "NAME", value_parser = file_name, conflicts_with = "interactor")]
    input_file: Option<String>,
    /// Judge this file in the working folder, and not standard output
    #[arg(long, value_name = "NAME", value_parser = file_name, conflicts_with = "interactor")]
    output_file: Option<String>,
    /// Compare words, and allow numbers this absolute or relative error
    #[arg(long, value_name = "EPS", conflicts_with_all = ["tokens", "checker", "interactor"])]
    float: Option<f64>,
    /// Compare words, however they are spaced [default: compare lines]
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
    /// The answer files only help the checker, so do not expect it to accept them as outputs
    #[arg(long, requires = "checker")]
    answer_is_not_output: bool,
    #[command(flatten)]
    pub(crate) languages: Languages,
}

#[derive(clap::Args)]
pub(crate) struct Languages {
    /// A TOML file of more languages, or of other flags for the usual ones
    #[arg(long, value_name = "FILE")]
    languages: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Named {
    Testlib,
    Kattis,
}

fn file_name(name: &str) -> Result<String, &'static str> {
    let is_plain = Path::new(name).file_name().is_some_and(|own| own == name);
    is_plain.then(|| name.to_owned()).ok_or("give a file's name with no folder, such as sum.in")
}

impl Languages {
    pub(crate) fn toolchain(&self) -> Result<Toolchain> {
        Toolchain::new(self.languages.as_deref(), None)
    }
}

/// A program that sleeps is stopped after twice its time, and a second.
pub(crate) fn limits(time: Duration, memory_mb: u64) -> Limits {
    let idle = (2 * time + Duration::from_secs(1)).min(time + Duration::from_secs(10));
    Limits::of_time(time).with_memory(memory_mb.saturating_mul(1 << 20)).with_idle(idle)
}

/// For the programs that are not under test.
pub(crate) const GENEROUS: Limits =
    Limits::of_time(Duration::from_secs(30)).with_idle(Duration::from_secs(10));

impl Rules {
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

    /// Whether any flag says what is right.
    pub(crate) fn has_comparison(&self) -> bool {
        self.float.is_some() || self.tokens || self.checker.is_some() || self.is_interactive()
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
            let convention = self.convention(&program, line, [input, answer, output])?;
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

    fn convention(
        &self,
        program: &Program,
        line: &str,
        [input, answer, output]: [&Data; 3],
    ) -> Result<Convention> {
        let is_kattis = match self.convention {
            Some(named) => matches!(named, Named::Kattis),
            None if Checker::answers_as_kattis(program, input, answer, output)? => true,
            None if !names_kattis_statuses(line) => false,
            // It may be a validator that crashed on the trial, as on an empty output.
            None => {
                let zeros = &Data::of("0\n".repeat(1000))?;
                Checker::answers_as_kattis(program, input, answer, zeros)?
                    || !(Checker::answers_as_testlib(program, input, answer, output)?
                        || Checker::answers_as_testlib(program, input, answer, zeros)?)
            }
        };
        Ok(if is_kattis { Convention::Kattis } else { Convention::Testlib })
    }
}

/// Whether a source in `line` has both 42 and 43 outside its comments.
fn names_kattis_statuses(line: &str) -> bool {
    let words = shlex::split(line).unwrap_or_default().into_iter().chain([line.to_owned()]);
    words.filter_map(|word| fs::read_to_string(word).ok()).any(|source| {
        let has = |number: &str| {
            let mut code =
                source.lines().flat_map(|line| line.split("//").next()?.split("# ").next());
            code.any(|line| line.split(|c: char| !c.is_alphanumeric()).any(|word| word == number))
        };
        has("42") && has("43") && !source.contains("testlib")
    })
}
