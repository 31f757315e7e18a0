//! Atomic writes, copies and temporary folders.

use std::{
    fs,
    io::{self, Read},
    path::Path,
};

use anyhow::{Context, Result, ensure};

pub use crate::scratch::Scratch;
use crate::{Data, files, interrupt, show};

/// Replaces the file at `path` in one step, and makes its folder if that is missing.
///
/// # Errors
/// If it cannot be written. The old file is then unchanged.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    replace(path, &mut contents.as_ref())
}

/// Like [`write()`], but copies a file without holding it in memory.
///
/// # Errors
/// As for [`write()`].
pub fn copy(from: &Data, path: &Path) -> io::Result<()> {
    replace(path, &mut fs::File::open(from.path())?)
}

fn replace(path: &Path, contents: &mut dyn Read) -> io::Result<()> {
    let path = &fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A device or a pipe is written to, not replaced.
        return io::copy(contents, &mut fs::File::create(path)?).map(drop);
    }
    let _whole = interrupt::defer();
    let folder = std::path::absolute(path)?.with_file_name("");
    fs::create_dir_all(&folder)?;
    let mut staged = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    io::copy(contents, &mut staged)?;
    if let Some(old) = old {
        staged.as_file().set_permissions(old.permissions())?;
    }
    staged.persist(path)?;
    Ok(())
}

/// Fails if `path` is a folder, or a non-empty file whose text `is_own` rejects. `kind` names the
/// expected content in the message.
///
/// # Errors
/// Also if the file cannot be read.
pub fn ensure_replaceable(path: &Path, kind: &str, is_own: impl Fn(&str) -> bool) -> Result<()> {
    let name = show::path(path);
    ensure!(!path.is_dir(), "{name} is a folder");
    if path.is_file() {
        let old = fs::read(path).with_context(|| format!("cannot read {name}"))?;
        ensure!(
            old.is_empty() || is_own(&String::from_utf8_lossy(&old)),
            "{name} exists and is not {kind}, so it is not replaced"
        );
    }
    Ok(())
}

/// Copies the file `from`, or all that is in that folder, into the folder `to`.
///
/// # Errors
/// If a file cannot be read or written.
pub fn copy_into(from: &Path, to: &Path) -> Result<()> {
    let base = if from.is_dir() { from } else { from.parent().unwrap_or(from) };
    for file in files::under(from)? {
        let copy = to.join(file.strip_prefix(base)?);
        fs::create_dir_all(copy.with_file_name(""))?;
        // The old one may be read-only.
        let _ = fs::remove_file(&copy);
        fs::copy(Data::at(&file)?.path(), &copy)
            .with_context(|| format!("cannot copy {}", show::path(&file)))?;
    }
    Ok(())
}
