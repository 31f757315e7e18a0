use std::{
    ffi::{OsStr, OsString},
    fmt,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result};
use itertools::Itertools;

use crate::show;

/// A command line. It displays as a shell would take it.
#[derive(Clone)]
pub(crate) struct Program {
    path: PathBuf,
    args: Vec<OsString>,
    folder: Option<PathBuf>,
}

impl Program {
    pub(crate) fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), args: Vec::new(), folder: None }
    }

    /// A user's command. As in `make`, only one that needs a shell pays for starting it.
    pub(crate) fn parse(line: &str) -> Result<Self> {
        if cfg!(windows) {
            return Ok(Self::new("cmd").with(["/C", line]));
        }
        if line.contains(|character: char| "|&;<>()$`*?[~=\n".contains(character)) {
            return Ok(Self::new("sh").with(["-c", line]));
        }
        let words = shlex::split(line).with_context(|| format!("unclosed quote in {line:?}"))?;
        let (path, args) = words.split_first().context("the command is empty")?;
        Ok(Self::new(path).with(args))
    }

    pub(crate) fn with(&self, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        let mut program = self.clone();
        program.args.extend(args.into_iter().map(|argument| argument.as_ref().to_owned()));
        program
    }

    pub(crate) fn inside(self, folder: &Path) -> Self {
        Self { folder: Some(folder.to_owned()), ..self }
    }

    pub(super) fn command(&self) -> Command {
        let mut command = Command::new(&self.path);
        command.args(&self.args);
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        command
    }
}

impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let args = self.args.iter().map(|argument| quote(&argument.to_string_lossy()));
        [quote(&show::path(&self.path))].into_iter().chain(args).format(" ").fmt(f)
    }
}

/// `word` as one word for a shell.
pub(crate) fn quote(word: &str) -> String {
    shlex::try_quote(word).map_or_else(|_| format!("{word:?}"), Into::into)
}
