//! Stress testing: comparing a solution with a trusted one, on inputs that have no answer file.

use std::{
    fs::{self, File},
    io::Write,
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use crate::{Data, Fault, Judge, Limits, Program, Verdict, files, interrupt, show};

/// Two programs that should agree on every input.
#[derive(Debug)]
pub struct StressTest {
    /// How their outputs are compared.
    pub judge: Judge,
    /// The program under test.
    pub tested: Program,
    /// The program that gives the answers. With an interactor there is none.
    pub trusted: Option<Program>,
}

/// The result of one input.
#[derive(Debug)]
pub enum Trial {
    /// The tested program was right, and took this wall-clock time.
    Agreed(Duration),
    /// The tested program failed.
    Failed(Finding),
    /// The trusted program failed, so nothing is known.
    NoAnswer(Fault),
}

/// An input on which the tested program fails.
#[derive(Clone, Debug)]
pub struct Finding {
    /// The input.
    pub input: Data,
    /// What the tested program printed.
    pub output: Data,
    /// What the trusted program printed.
    pub answer: Option<Data>,
    /// What is wrong.
    pub fault: Fault,
}

/// `generator` with `seed` in place of `{seed}`, or else as its last argument.
pub fn seeded(generator: &Program, seed: u64) -> Program {
    generator.given("{seed}", &seed.to_string()).in_current_folder()
}

impl StressTest {
    /// Runs both programs on `input`, each under its own limits.
    ///
    /// # Errors
    /// As for [`Judge::test_once`].
    pub fn try_input(&self, input: &Data, tested: Limits, trusted: Limits) -> Result<Trial> {
        let mut answer = None;
        if let Some(program) = &self.trusted {
            let run = self.judge.with_limits(trusted).run(program, input)?;
            if let Some(fault) = Fault::of_end(&run)? {
                return Ok(Trial::NoAnswer(fault));
            }
            // Otherwise two programs that both ignore the output file would agree.
            if let Some(detail) = run.hint.filter(|_| self.judge.output_file.is_some()) {
                return Ok(Trial::NoAnswer(Fault { verdict: Verdict::Refused, detail }));
            }
            answer = Some(run.stdout);
        }
        let outcome =
            self.judge.with_limits(tested).test_once(&self.tested, input, answer.as_ref())?;
        let Some(fault) = outcome.fault else { return Ok(Trial::Agreed(outcome.run.wall)) };
        Ok(Trial::Failed(Finding {
            input: input.clone(),
            output: outcome.run.stdout,
            answer,
            fault,
        }))
    }
}

impl Finding {
    /// Prints the fault, the input and both outputs. `tested` and `trusted` name the two programs.
    ///
    /// # Errors
    /// If a file cannot be read.
    pub fn show(&self, tested: &str, trusted: &str) -> Result<()> {
        let section = |title: &str, data: &Data| {
            show::say(format!("\n{title}\n{}", show::ends(data, 30)?));
            anyhow::Ok(())
        };
        show::say(format!("{} {tested}: {}", show::status(false), self.fault));
        section("input:", &self.input)?;
        if let Some(answer) = &self.answer {
            section(&format!("{tested} printed:"), &self.output)?;
            section(&format!("{trusted} printed:"), answer)?;
        }
        Ok(())
    }
}

/// Where a failing input will be saved as a test. It is checked before the search, not after.
#[derive(Debug)]
pub struct Target {
    input: PathBuf,
}

impl Target {
    /// The test whose input file will be `input`.
    ///
    /// # Errors
    /// If a file of that test exists, or `input` has the extension of an answer.
    pub fn new(input: &Path) -> Result<Self> {
        let siblings = ["ans", "out", "args", "gen"];
        ensure!(
            !files::has_any_extension(input, &siblings),
            "--save names the input, so end it in .in"
        );
        let siblings = siblings.map(|extension| input.with_extension(extension));
        for path in [input].into_iter().chain(siblings.iter().map(PathBuf::as_path)) {
            ensure!(
                path.symlink_metadata().is_err(),
                "{} exists, and is never overwritten",
                path.display()
            );
        }
        Ok(Self { input: input.to_owned() })
    }

    /// Writes the input and its answer, and an `.args` file if there are `flags`.
    ///
    /// # Errors
    /// If a file cannot be written.
    pub fn write(&self, finding: &Finding, flags: &[String]) -> Result<()> {
        let mut files = vec![(self.input.clone(), finding.input.read()?)];
        if let Some(answer) = &finding.answer {
            files.push((self.input.with_extension("ans"), answer.read()?));
        }
        if !flags.is_empty() {
            let line = shlex::try_join(flags.iter().map(String::as_str))? + "\n";
            files.push((self.input.with_extension("args"), line.into_bytes()));
        }
        let _whole = interrupt::defer();
        for (path, bytes) in &files {
            fs::create_dir_all(path.with_file_name(""))
                .and_then(|()| File::create_new(path)?.write_all(bytes))
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
        show::say(format!("saved {}", files.iter().map(|(path, _)| path.display()).join(" and ")));
        Ok(())
    }
}
