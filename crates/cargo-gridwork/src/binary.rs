//! Calls a problem's binary through the command line that judge-kit gives it.

use std::{
    fs,
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, Result, bail};
use gridwork_judge::{Data, End, Limits, Program, Run};
use memchr::memmem;
use serde::de::IgnoredAny;

pub use crate::protocol::{Description, Shapes};
use crate::{
    protocol::{DeJson, EXITED, MARK, STACK_VARIABLE},
    show,
};

/// Generous limits, whose only purpose is to stop a program that hangs.
pub const PATIENCE: Limits = Limits::of_time(Duration::from_secs(120)).with_output(1 << 30);

#[derive(Clone)]
pub struct Binary {
    pub(crate) path: PathBuf,
    /// The problem's own flags, which `program` is given.
    pub(crate) flags: Vec<String>,
    pub program: Program,
    /// Whether it has judge-kit's command line, rather than a `main` of its own.
    pub(crate) has_kit: bool,
}

impl Binary {
    pub(crate) fn new(path: &Path) -> Self {
        let has_kit = memmem::find(&fs::read(path).unwrap_or_default(), MARK.as_bytes()).is_some();
        Self { path: path.to_owned(), flags: Vec::new(), program: Program::new(path), has_kit }
    }

    /// The same binary with these `flags` in place of any that it had.
    pub(crate) fn with(&self, flags: &[String]) -> Self {
        let program = Program::new(&self.path).with(flags);
        Self { flags: flags.to_vec(), program, ..self.clone() }
    }

    /// The same binary without `--threads` and `--reference`, which its subcommands do not accept.
    pub(crate) fn variant(&self) -> Self {
        let mut kept = Vec::new();
        let mut flags = self.flags.iter();
        while let Some(flag) = flags.next() {
            if flag == "--threads" {
                flags.next();
            } else if flag != "--reference" && !flag.starts_with("--threads=") {
                kept.push(flag.clone());
            }
        }
        self.with(&kept)
    }

    pub fn reference(&self) -> Program {
        self.variant().program.with(["--reference"])
    }

    /// With a stack of only `bytes`, if it has judge-kit's command line.
    pub(crate) fn with_stack(&self, bytes: u64) -> Program {
        self.program.clone().env(STACK_VARIABLE, (bytes >> 20).max(1).to_string())
    }

    /// What the binary supports. A program with its own `main` has no `describe`, so it is not run.
    pub(crate) fn describe(&self) -> Result<Description> {
        if self.has_kit {
            self.json(&["describe".to_owned()], b"")
        } else {
            Ok(Description::default())
        }
    }

    /// Why `validate` refuses `input`, if it does.
    pub fn objection(&self, input: &Data) -> Result<Option<String>> {
        self.objection_in(None, input)
    }

    /// Like [`Self::objection`], but also enforces the constraints of the subtask `group`.
    pub(crate) fn objection_in(&self, group: Option<&str>, input: &Data) -> Result<Option<String>> {
        let group = group.map(|name| format!("--group={name}"));
        let validate = self.variant().program.with(["validate"]).with(group);
        let run = validate.run(input, PATIENCE)?;
        if run.end == End::Exit(1) {
            return show::ends(&run.stderr, 10).map(Some);
        }
        // A solution may exit early on a legal input, so that is no reason to refuse the input.
        if run.end != End::Exit(0) && show::ends(&run.stderr, 10)?.contains(EXITED) {
            return Ok(None);
        }
        output(&validate, run).map(|_| None)
    }

    pub fn generate(&self, args: &[String]) -> Result<Data> {
        call(&self.variant().program.with(["generate"]).with(args), &Data::of("")?)
    }

    pub(crate) fn explain(&self, input: &Data) -> Result<Data> {
        call(&self.variant().program.with(["explain"]), input)
    }

    pub(crate) fn json<T: DeJson>(&self, args: &[String], input: &[u8]) -> Result<T> {
        let program = self.variant().program.with(args);
        let said = call(&program, &Data::of(input)?)?;
        let json = String::from_utf8_lossy(&said.read()?).into_owned();
        let failure = || format!("`{program}` does not answer as judge-kit's command line does");
        // `DeJson` never returns if the text ends inside an unknown field.
        serde_json::from_str::<IgnoredAny>(&json).with_context(failure)?;
        T::deserialize_json(&json).with_context(failure)
    }
}

/// What `program` prints, which must succeed.
pub(crate) fn call(program: &Program, input: &Data) -> Result<Data> {
    output(program, program.run(input, PATIENCE)?)
}

fn output(program: &Program, run: Run) -> Result<Data> {
    if run.end != End::Exit(0) {
        bail!("`{program}` ended with {}\n{}", run.end, show::ends(&run.stderr, 10)?);
    }
    Ok(run.stdout)
}
