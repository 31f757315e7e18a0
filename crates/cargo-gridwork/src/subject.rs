//! A problem that has been built, and how its outputs are judged.

use std::{fs, path::PathBuf};

use anyhow::{Context, Result, bail};
use gridwork_judge::{
    Checker, Compare, Convention, Data, Judge, Outcome, Program, Tokens, Verdict, files,
};

use crate::{
    binary::{self, Binary, Description},
    disk,
    problem::{self, Problem},
    show, solver,
    workspace::Workspace,
};

#[derive(Clone)]
pub struct Subject<'a> {
    pub problem: &'a Problem,
    pub binary: Binary,
    pub description: Description,
    /// What the manifest asks for.
    compare: Compare,
    /// The cache of generated inputs and their answers, with a folder for each build of the binary.
    generated: PathBuf,
}

impl<'a> Subject<'a> {
    pub fn new(workspace: &Workspace, problem: &'a Problem, binary: &Binary) -> Result<Self> {
        let compare = match &problem.compare {
            problem::Compare::Lines => Compare::Lines,
            problem::Compare::Tokens => Compare::Tokens(Tokens::default()),
            problem::Compare::Float(tolerance) => Compare::Tokens(Tokens::within(*tolerance)?),
            problem::Compare::Checker(line) => {
                Compare::Checker(solver::checker(workspace, problem, line)?)
            }
        };
        Ok(Self {
            problem,
            binary: binary.clone(),
            description: binary.describe()?,
            compare,
            generated: workspace.target().join("generated").join(&problem.name),
        })
    }

    /// This subject with a fixture's `args`. If those name a subcommand such as `validate`, and not
    /// a variant of the problem, no checker or interactor is used.
    pub fn with(&self, args: &[String]) -> Self {
        let mut subject = Self { binary: self.binary.with(args), ..self.clone() };
        if args != self.binary.flags && (self.description.checker || self.description.interactive) {
            subject.description = subject.binary.describe().unwrap_or_default();
        }
        subject
    }

    pub fn judge(&self) -> Result<Judge> {
        let own = |command: &str| {
            Checker::new(self.binary.variant().program.with([command]), Convention::Testlib)
        };
        let mut judge = Judge::new(self.problem.limits(), self.compare.clone());
        if self.description.interactor {
            judge.interactor = Some(own("interact"));
        } else if self.description.interactive {
            bail!(
                "{} is interactive, and has no interactor to play the judge's part; \
                 add `.interactor(read, host)` in its main",
                self.problem.name
            );
        } else if self.description.checker {
            judge.compare = Compare::Checker(own("check"));
        }
        Ok(judge)
    }

    /// Whether outputs that differ may both be right.
    pub(crate) fn has_many_answers(&self) -> bool {
        self.description.checker
            || self.description.interactive
            || matches!(self.compare, Compare::Checker(_))
    }

    /// Whether its binary has `validate`.
    pub(crate) fn validates(&self) -> bool {
        self.binary.has_kit || !self.problem.is_slim()
    }

    /// The binary with `--threads 1`, as on a judge, unless it has one thread anyway or was given a
    /// number. Threads can exceed a limit, since their memory and time are added together.
    pub(crate) fn on_one_thread(&self) -> Option<Program> {
        let has_threads = self.binary.has_kit && !self.description.one_thread;
        let is_given = self.binary.flags.iter().any(|flag| flag.starts_with("--threads"));
        (has_threads && !is_given).then(|| self.binary.program.with(["--threads", "1"]))
    }

    /// Judges the binary itself.
    pub(crate) fn test(&self, input: &Data, answer: Option<&Data>) -> Result<Outcome> {
        let judge = self.judge()?;
        let outcome = judge.test(&self.binary.program, input, answer)?;
        if let Some(program) =
            self.on_one_thread().filter(|_| may_be_due_to_threads(outcome.verdict()))
        {
            let alone = judge.test(&program, input, answer)?;
            if alone.fault.is_none() {
                return Ok(alone);
            }
        }
        Ok(outcome)
    }

    /// The input that `generate` makes from `recipe`.
    pub(crate) fn generate(&self, recipe: &[String]) -> Result<Data> {
        if !self.binary.has_kit {
            bail!("{} has a main of its own, and so no generator", self.problem.name);
        }
        self.cached(recipe, "in", || self.binary.generate(recipe))
    }

    /// The reference's answer to that input, if there is a reference.
    pub(crate) fn generated_answer(&self, recipe: &[String]) -> Result<Option<Data>> {
        if !self.description.reference || self.description.interactive {
            return Ok(None);
        }
        let solve = || binary::call(&self.binary.reference(), &self.generate(recipe)?);
        let answer = self.cached(recipe, "ans", solve);
        answer
            .map(Some)
            .context("the reference gives no answer; if it is too slow, add an .ans file")
    }

    /// Keyed by the binary's content, since any edit may have changed the generator or the reference.
    fn cached(
        &self,
        recipe: &[String],
        extension: &str,
        make: impl Fn() -> Result<Data>,
    ) -> Result<Data> {
        let folder =
            self.generated.join(format!("{:032x}", Data::at(&self.binary.path)?.digest()?));
        let key = Data::of(format!("{:?} {recipe:?}", self.binary.variant().flags))?.digest()?;
        let path = folder.join(format!("{:016x}.{extension}", key as u64));
        if !path.exists() {
            for stale in files::inside(&self.generated)?.iter().filter(|&other| *other != folder) {
                // Another thread may be removing it too.
                let _ = fs::remove_dir_all(stale);
            }
            disk::copy(&make()?, &path)
                .with_context(|| format!("cannot write {}", show::path(&path)))?;
        }
        Data::at(&path)
    }
}

pub(crate) fn may_be_due_to_threads(verdict: Verdict) -> bool {
    matches!(verdict, Verdict::TimeLimit | Verdict::MemoryLimit)
}
