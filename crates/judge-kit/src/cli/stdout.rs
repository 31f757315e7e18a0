//! Standard output while a problem is being solved.
//!
//! Answers are buffered, so text from `println!` would come before them. From the first answer on,
//! the answers go to a duplicate of the file descriptor, and any other write to standard output is an
//! error.

use std::io::{self, Write};

use super::{exit, source};
pub(super) use redirect::{claim, release};

/// Where the answers go. Its first write or flush [claims](claim) standard output.
pub(super) struct Answers;

impl Write for Answers {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        source::check_unchanged()?;
        redirect::write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        exit::note_buffering();
        claim();
        redirect::check()
    }
}

#[cfg(unix)]
mod redirect {
    use std::{
        fs::File,
        io::{self, PipeReader, Write},
        os::fd::AsFd,
        sync::OnceLock,
    };

    use rustix::{
        io::{ioctl_fionbio, ioctl_fionread},
        stdio::dup2_stdout,
    };

    struct Redirect {
        real: File,
        /// Receives what the solution writes to standard output by itself.
        stray: PipeReader,
    }

    static REDIRECT: OnceLock<Option<Redirect>> = OnceLock::new();

    /// Reserves standard output for the answers from now on.
    pub(in crate::cli) fn claim() {
        let redirect = || -> io::Result<Redirect> {
            io::stdout().flush()?;
            let real = io::stdout().as_fd().try_clone_to_owned()?.into();
            let (stray, writer) = io::pipe()?;
            // Nobody empties the pipe, so a write must fail when it is full, and not wait.
            ioctl_fionbio(&writer, true)?;
            dup2_stdout(&writer)?;
            Ok(Redirect { real, stray })
        };
        REDIRECT.get_or_init(|| redirect().ok());
    }

    /// Gives standard output back, after the last answer.
    pub(in crate::cli) fn release() {
        if let Some(Some(redirect)) = REDIRECT.get() {
            let _ = dup2_stdout(&redirect.real);
        }
    }

    pub(super) fn write(bytes: &[u8]) -> io::Result<usize> {
        claim();
        check()?;
        match REDIRECT.get() {
            Some(Some(redirect)) => (&redirect.real).write(bytes),
            _ => io::stdout().write(bytes),
        }
    }

    pub(super) fn check() -> io::Result<()> {
        let flushed = io::stdout().flush();
        match REDIRECT.get() {
            Some(Some(redirect)) if ioctl_fionread(&redirect.stray)? > 0 => Err(io::Error::other(
                "the solution uses `print!` or `println!` after its first answer, which would put \
                 them out of order\nhint: print with `output.line`, and debug with `eprintln!` or `peek!`",
            )),
            _ => flushed,
        }
    }
}

#[cfg(not(unix))]
mod redirect {
    use std::io::{self, Write};

    pub(in crate::cli) fn claim() {}

    pub(in crate::cli) fn release() {}

    pub(super) fn write(bytes: &[u8]) -> io::Result<usize> {
        io::stdout().write(bytes)
    }

    pub(super) fn check() -> io::Result<()> {
        io::stdout().flush()
    }
}
