//! Where a bundle's input comes from, and where its output goes.

use std::{
    fs::File,
    io::{self, Read, Write},
    path::Path,
};

/// The files that a judge names, where "" is the standard stream. Without the input file, as when
/// the program is being tested, both streams are standard.
#[derive(Clone, Copy)]
pub(crate) struct Files {
    pub(crate) input: &'static str,
    pub(crate) output: &'static str,
}

impl Files {
    pub(crate) const NONE: Self = Self { input: "", output: "" };

    pub(crate) fn open(self) -> Box<dyn Read> {
        match self.has_input().then(|| File::open(self.input)) {
            Some(Ok(file)) => Box::new(file),
            _ => Box::new(io::stdin()),
        }
    }

    /// Where only the output is named, nothing tells a judge from a test, so both get the answers.
    pub(crate) fn create(self) -> io::Result<Vec<Box<dyn Write>>> {
        let mut sinks: Vec<Box<dyn Write>> = Vec::new();
        if !self.output.is_empty() && (self.has_input() || self.input.is_empty()) {
            sinks.push(Box::new(File::create(self.output)?));
        }
        if self.output.is_empty() || !self.has_input() {
            sinks.push(Box::new(io::stdout()));
        }
        Ok(sinks)
    }

    fn has_input(self) -> bool {
        !self.input.is_empty() && Path::new(self.input).exists()
    }
}

pub(crate) fn to_stdout(text: &str) -> io::Result<()> {
    io::stdout().write_all(text.as_bytes())?;
    io::stdout().flush()
}
