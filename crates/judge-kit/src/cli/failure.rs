use std::io::{self, Write};

use clap::{Command, error::ErrorKind};

use crate::input::checked::output_failed;

/// Why a command stopped early.
pub(super) enum Failure {
    /// Bad arguments, or a request for `--help`.
    Clap(clap::Error),
    /// Arguments that parse, but ask for what cannot be done.
    Usage(String),
    /// The input is bad, unreadable or rejected. This holds the complete message.
    Input(String),
    /// Why a checker or an interactor could not judge.
    Judging(String),
    Output(io::Error),
    /// The solver panicked. This holds the case's number, if the input may have several cases.
    Panic(Option<usize>),
}

impl From<clap::Error> for Failure {
    fn from(error: clap::Error) -> Self {
        Self::Clap(error)
    }
}

impl Failure {
    pub(super) fn usage(message: impl Into<String>) -> Self {
        Self::Usage(message.into())
    }

    pub(super) fn report(self, command: &mut Command) -> u8 {
        match self {
            Self::Clap(error) => match error.print() {
                Err(failed) if !error.use_stderr() => output_failed(failed),
                _ if error.use_stderr() => 2,
                _ => 0,
            },
            Self::Usage(message) => {
                Self::Clap(command.error(ErrorKind::InvalidValue, message)).report(command)
            }
            Self::Input(message) => {
                tell(&message);
                1
            }
            Self::Judging(message) => {
                tell(&message);
                3
            }
            Self::Output(error) => output_failed(error),
            Self::Panic(case) => {
                if let Some(case) = case {
                    tell(&format!("error: the panic was in case {case}"));
                }
                101
            }
        }
    }
}

/// Writes a line to standard error. Unlike `eprintln!`, it cannot panic.
pub(super) fn tell(message: &str) {
    let _ = writeln!(io::stderr(), "{message}");
}

pub(super) fn print(text: &str) -> Result<(), Failure> {
    crate::input::files::to_stdout(text).map_err(Failure::Output)
}
