//! A solution against a trusted one, on inputs that have no answer file.

use std::{
    fs::{self, File},
    io::Write,
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use crate::{Data, Fault, Judge, Limits, Program, Verdict, files, interrupt, show};

#[derive(Debug)]
pub struct Duel {
    pub judge: Judge,
    pub tested: Program,
    /// With an interactor there is none.
    pub trusted: Option<Program>,
}

#[derive(Debug)]
pub enum Trial {
    /// With the time that the tested program took by the clock.
    Agreed(Duration),
    Failed(Finding),
    /// The trusted program failed, so nothing is known.
    NoAnswer(Fault),
}

#[derive(Clone, Debug)]
pub struct Finding {
    pub input: Data,
    pub output: Data,
    pub answer: Option<Data>,
    pub fault: Fault,
}

/// `generator` with `seed` in place of `{seed}`, or else as its last argument.
pub fn seeded(generator: &Program, seed: u64) -> Program {
    generator.given("{seed}", &seed.to_string()).at_home()
}

impl Duel {
    pub fn fight(&self, input: &Data, tested: Limits, trusted: Limits) -> Result<Trial> {
        let mut answer = None;
        if let Some(program) = &self.trusted {
            let run = self.judge.with_limits(trusted).run(program, input)?;
            if let Some(fault) = Fault::of_end(&run)? {
                return Ok(Trial::NoAnswer(fault));
            }
            // Or else two programs that both ignore the output file would agree.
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
    /// Prints the fault, the input and both outputs, with the names of those who gave them.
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

/// Where a finding will be saved as a test. It is checked before the hunt, not after.
#[derive(Debug)]
pub struct Target {
    input: PathBuf,
}

impl Target {
    pub fn new(input: &Path) -> Result<Self> {
        let siblings = ["ans", "out", "args", "gen"];
        ensure!(
            !siblings.iter().any(|extension| files::has_extension(input, extension)),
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
