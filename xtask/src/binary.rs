//! The command line that judge-kit gives every problem, seen from outside.

use std::{fs::File, path::Path, time::Duration};

use anyhow::{Context, Result, bail};
pub(crate) use judge_kit::protocol::{Description, Shapes as Generator};
use serde::de::DeserializeOwned;

use crate::process::{self, End, Limits, Program, Run};

/// Limits that are only there to end a hang.
pub(crate) const PATIENCE: Limits =
    Limits { output: 1 << 30, ..Limits::of_time(Duration::from_secs(120)) };

pub(crate) struct Binary {
    pub(crate) program: Program,
    /// Whether it has judge-kit's command line, rather than a `main` of its own.
    pub(crate) has_kit: bool,
}

impl Binary {
    pub(crate) fn new(path: &Path) -> Self {
        let bytes = std::fs::read(path).unwrap_or_default();
        let has_kit = memchr::memmem::find(&bytes, judge_kit::protocol::MARK.as_bytes()).is_some();
        Self { program: Program::new(path), has_kit }
    }

    /// The same binary with some of the problem's own flags.
    pub(crate) fn with(&self, flags: &[String]) -> Self {
        Self { program: self.program.with(flags), ..*self }
    }

    pub(crate) fn reference(&self) -> Program {
        self.program.with(["--reference"])
    }

    pub(crate) fn describe(&self) -> Result<Description> {
        if !self.has_kit {
            return Ok(Description::default());
        }
        self.json(&["describe".to_owned()], b"")
    }

    /// Why `validate` refuses `input`, if it does.
    pub(crate) fn objection(&self, input: &File) -> Result<Option<String>> {
        let validate = self.program.with(["validate"]);
        let run = validate.run(input, PATIENCE)?;
        if run.end == End::Exit(1) {
            Ok(Some(run.stderr_text()?))
        } else {
            succeeded(&validate, run).map(|_| None)
        }
    }

    pub(crate) fn generate(&self, args: &[String]) -> Result<File> {
        Ok(self.call(&[&["generate".to_owned()], args].concat(), b"")?.stdout)
    }

    pub(crate) fn explain(&self, input: &[u8]) -> Result<String> {
        Ok(String::from_utf8_lossy(&self.call(&["explain".to_owned()], input)?.stdout_bytes()?)
            .into())
    }

    pub(crate) fn json<T: DeserializeOwned>(&self, args: &[String], input: &[u8]) -> Result<T> {
        serde_json::from_slice(&self.call(args, input)?.stdout_bytes()?).with_context(|| {
            format!(
                "`{}` does not answer as judge-kit's command line does",
                self.program.with(args)
            )
        })
    }

    fn call(&self, args: &[String], input: &[u8]) -> Result<Run> {
        let program = self.program.with(args);
        succeeded(&program, program.run(&process::file_of(input)?, PATIENCE)?)
    }
}

fn succeeded(program: &Program, run: Run) -> Result<Run> {
    if run.end != End::Exit(0) {
        bail!("`{program}` ended with {}\n{}", run.end, run.stderr_text()?.trim_end());
    }
    Ok(run)
}
