//! A fixture's insta snapshot.
//!
//! insta reads the file, but the comparison is made here: its own forgives some whitespace, and
//! `INSTA_FORCE_PASS` or `INSTA_UPDATE` would turn a mismatch into a pass.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow, bail};
use insta::internals::SnapshotContents;

use crate::{
    disk,
    process::{self, Run},
    show,
};

const HEADER: &str = "---\nsource: xtask/src/verify/snapshot.rs\nexpression: run\n---\n";

pub(super) struct Snapshot {
    path: PathBuf,
    /// Where `cargo insta review` looks for a new version.
    pending: PathBuf,
}

impl Snapshot {
    pub(super) fn new(folder: &Path, name: &str) -> Self {
        Self {
            path: folder.join(format!("{name}.snap")),
            pending: folder.join(format!("{name}.snap.new")),
        }
    }

    /// A run as text from which every byte could be recovered, even after insta has trimmed it.
    pub(super) fn text_of(run: &Run) -> Result<String> {
        let (stdout, stderr) =
            (escape(&run.stdout_bytes()?), escape(&process::contents(&run.stderr)?));
        Ok(format!("{}\n--- stdout\n{stdout}--- stderr\n{stderr}--- end\n", run.end))
    }

    pub(super) fn read(&self) -> Result<Option<String>> {
        if !self.path.exists() {
            return Ok(None);
        }
        let name = show::path(&self.path);
        let snapshot = insta::Snapshot::from_file(&self.path)
            .map_err(|error| anyhow!("cannot read {name}: {error}"))?;
        match snapshot.contents() {
            SnapshotContents::Text(text) => Ok(Some(format!("{text}\n"))),
            _ => bail!("{name} is not a text snapshot"),
        }
    }

    pub(super) fn record(&self, text: &str) -> Result<()> {
        write(&self.path, text)
    }

    pub(super) fn propose(&self, text: &str) -> Result<()> {
        write(&self.pending, text)
    }

    /// Removes an earlier proposal, which no longer says what the binary prints.
    pub(super) fn withdraw(&self) -> Result<()> {
        match fs::remove_file(&self.pending) {
            Err(error) if error.kind() != io::ErrorKind::NotFound && self.pending.exists() => {
                Err(error).with_context(|| format!("cannot remove {}", show::path(&self.pending)))
            }
            _ => Ok(()),
        }
    }
}

fn write(path: &Path, text: &str) -> Result<()> {
    disk::write(path, [HEADER, text].concat())
        .with_context(|| format!("cannot write {}", show::path(path)))
}

fn escape(bytes: &[u8]) -> String {
    let mut text = String::new();
    for line in bytes.split_inclusive(|&byte| byte == b'\n') {
        let body = line.strip_suffix(b"\n").unwrap_or(line);
        if body.starts_with(b"---") {
            text.push('\\');
        }
        for chunk in body.utf8_chunks() {
            for character in chunk.valid().chars() {
                if character == '\\' || character.is_control() {
                    text.extend(character.escape_default());
                } else {
                    text.push(character);
                }
            }
            text += &chunk.invalid().escape_ascii().to_string();
        }
        if body.ends_with(b" ") {
            text.replace_range(text.len() - 1.., "\\x20");
        }
        text += if body.len() < line.len() { "\n" } else { "\n--- no final newline\n" };
    }
    text
}
