//! Command lines, and how each system's shell quotes them.

use std::{
    ffi::{OsStr, OsString},
    fmt,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use crate::show;

/// A command line. It displays as a shell would take it.
#[derive(Clone, Debug)]
pub struct Program {
    start: Start,
    args: Vec<OsString>,
    folder: Option<PathBuf>,
}

#[derive(Clone, Debug)]
enum Start {
    Path(PathBuf),
    /// A line for the system's shell. Arguments are quoted and added to its end.
    Shell(String),
}

impl Program {
    /// The executable at `path`, or of that name on the search path.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { start: Start::Path(path.into()), args: Vec::new(), folder: None }
    }

    /// A user's command. As in `make`, only one that needs a shell pays for starting it.
    ///
    /// # Errors
    /// If `line` is empty or leaves a quote open.
    pub fn parse(line: &str) -> Result<Self> {
        ensure!(!line.trim().is_empty(), "the command is empty");
        if cfg!(windows) || needs_shell(line) {
            return Ok(Self { start: Start::Shell(line.to_owned()), ..Self::new("") });
        }
        let words = shlex::split(line).with_context(|| format!("unclosed quote in {line:?}"))?;
        let (path, args) = words.split_first().context("the command is empty")?;
        Ok(Self::new(path).with(args))
    }

    /// The same command with more arguments.
    pub fn with(&self, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        let mut program = self.clone();
        program.args.extend(args.into_iter().map(|argument| argument.as_ref().to_owned()));
        program
    }

    /// The same command, run in `folder`.
    pub fn inside(self, folder: &Path) -> Self {
        Self { folder: Some(folder.to_owned()), ..self }
    }

    pub(crate) fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    pub(super) fn command(&self) -> Command {
        let mut command;
        match &self.start {
            Start::Path(path) => {
                command = Command::new(path);
                command.args(&self.args);
            }
            Start::Shell(line) => command = shell(&self.after(line)),
        }
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        command
    }

    /// `start` and then the arguments, quoted.
    fn after(&self, start: &str) -> String {
        let args = self.args.iter().map(|argument| quote(&argument.to_string_lossy()));
        [start.to_owned()].into_iter().chain(args).join(" ")
    }
}

impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.start {
            Start::Path(path) => f.write_str(&self.after(&quote(&show::path(path)))),
            Start::Shell(line) if cfg!(windows) => f.write_str(&self.after(line)),
            Start::Shell(line) => write!(f, "sh -c {}", quote(&self.after(line))),
        }
    }
}

fn needs_shell(line: &str) -> bool {
    line.contains(|character: char| "|&;<>()$`*?[~=\n".contains(character))
}

/// The words of a command that needs no shell.
pub(crate) fn words(line: &str) -> Option<Vec<String>> {
    if needs_shell(line) {
        return None;
    }
    shlex::split(&if cfg!(windows) { line.replace('\\', "/") } else { line.to_owned() })
}

#[cfg(not(windows))]
fn shell(line: &str) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", line]);
    command
}

#[cfg(windows)]
fn shell(line: &str) -> Command {
    use std::os::windows::process::CommandExt;

    let mut command = Command::new("cmd");
    command.raw_arg(cmd_arguments(line));
    command
}

/// With `/S`, `cmd` drops the outer quotes and takes the rest as typed. It knows no `\"`.
#[cfg(any(windows, test))]
fn cmd_arguments(line: &str) -> String {
    format!("/D /S /C \"{line}\"")
}

/// `word` as one word for this system's shell.
pub fn quote(word: &str) -> String {
    if cfg!(windows) {
        return quote_for_cmd(word);
    }
    shlex::try_quote(word).map_or_else(|_| format!("{word:?}"), Into::into)
}

/// `word` as it must be typed to pass through `cmd`, and then a program's own splitting, unchanged.
fn quote_for_cmd(word: &str) -> String {
    let is_plain = |character: char| character.is_alphanumeric() || r"\/:._-+".contains(character);
    if !word.is_empty() && word.chars().all(is_plain) {
        return word.to_owned();
    }
    let mut quoted = String::from('"');
    let mut backslashes = 0;
    for character in word.chars() {
        // Backslashes are doubled before a quote, and only there.
        if matches!(character, '"' | '%') {
            quoted += &"\\".repeat(backslashes);
        }
        match character {
            '"' => quoted += "\"\"",
            // Quotes do not stop `%NAME%` from being expanded, but a caret outside them does.
            '%' => quoted += "\"^%\"",
            _ => quoted.push(character),
        }
        backslashes = if character == '\\' { backslashes + 1 } else { 0 };
    }
    quoted + &"\\".repeat(backslashes) + "\""
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_gets_its_own_quoting() {
        let words = [r"C:\t\1.in", r"C:\My Tests\", "a&b", "it's", r#"say "hi""#, "%TMP%", ""];
        let line = format!(r#""C:\Program Files\py.exe" {}"#, words.map(quote_for_cmd).join(" "));
        insta::assert_snapshot!(cmd_arguments(&line), @r#"/D /S /C ""C:\Program Files\py.exe" C:\t\1.in "C:\My Tests\\" "a&b" "it's" "say ""hi""" ""^%"TMP"^%"" """"#);
    }

    #[test]
    #[cfg(unix)]
    fn arguments_stay_text_after_a_shell_command() {
        let program = Program::parse("true && printf '%s|'").unwrap().with(["a b", "$HOME", "'"]);
        assert_eq!(program.command().output().unwrap().stdout, b"a b|$HOME|'|");
    }
}
