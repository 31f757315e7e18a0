use std::{
    io::{self, Write},
    process::ExitCode,
};

use clap::{Command, error::ErrorKind};

use crate::run::output_failed;

/// Why a command stopped early.
pub(super) enum Failure {
    /// Bad arguments, or a call for help.
    Clap(clap::Error),
    /// Arguments that parse, but ask for what cannot be done.
    Usage(String),
    /// Bad or unreadable input, as a whole message.
    Input(String),
    Output(io::Error),
}

impl Failure {
    pub(super) fn usage(message: impl Into<String>) -> Self {
        Self::Usage(message.into())
    }

    pub(super) fn report(self, command: &mut Command) -> ExitCode {
        match self {
            Self::Clap(error) => match error.print() {
                Err(failed) if !error.use_stderr() => output_failed(failed),
                _ => ExitCode::from(if error.use_stderr() { 2 } else { 0 }),
            },
            Self::Usage(message) => {
                Self::Clap(command.error(ErrorKind::InvalidValue, message)).report(command)
            }
            Self::Input(message) => {
                tell(&message);
                ExitCode::FAILURE
            }
            Self::Output(error) => output_failed(error),
        }
    }
}

/// Writes a line to standard error. Unlike `eprintln!`, it cannot panic.
pub(super) fn tell(message: &str) {
    let _ = writeln!(io::stderr(), "{message}");
}
