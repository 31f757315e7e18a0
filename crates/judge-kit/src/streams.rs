//! Where a bundle's input comes from, and where its output goes.

use std::io::{self, Read, Write};

/// These are closures so that a bundle which names no file holds no code that opens one.
pub(crate) struct Streams {
    pub(crate) open: Box<Open>,
    pub(crate) write: Box<Deliver>,
}

type Open = dyn Fn() -> Box<dyn Read> + Sync;
type Deliver = dyn Fn(&str) -> io::Result<()> + Sync;

impl Streams {
    pub(crate) fn standard() -> Self {
        Self { open: Box::new(|| Box::new(io::stdin())), write: Box::new(to_stdout) }
    }

    /// The named files, where "" is the standard stream. Without the input file, as when the
    /// program is being tested, both streams are standard.
    pub(crate) fn named(input: &'static str, output: &'static str) -> Self {
        let open = move || -> Box<dyn Read> {
            match std::fs::File::open(input) {
                Ok(file) => Box::new(file),
                Err(_) => Box::new(io::stdin()),
            }
        };
        let write = move |text: &str| {
            let has_input = std::path::Path::new(input).exists();
            if !output.is_empty() && (has_input || input.is_empty()) {
                std::fs::write(output, text)?;
            }
            if output.is_empty() || !has_input { to_stdout(text) } else { Ok(()) }
        };
        Self { open: Box::new(open), write: Box::new(write) }
    }
}

pub(crate) fn to_stdout(text: &str) -> io::Result<()> {
    io::stdout().write_all(text.as_bytes())?;
    io::stdout().flush()
}
