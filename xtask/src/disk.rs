//! Writing files without losing any.

use std::{
    fs,
    io::{self, Write},
    path::Path,
};

use anyhow::{Context, Result, ensure};

use crate::{interrupt, show};

/// Replaces the file at `path` in one step, and makes its folder if that is missing.
pub(crate) fn write(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    let path = &fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A device or a pipe is written to, not replaced.
        return fs::write(path, contents);
    }
    let _whole = interrupt::defer();
    let folder = std::path::absolute(path)?.with_file_name("");
    fs::create_dir_all(&folder)?;
    let mut staged = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    staged.write_all(contents.as_ref())?;
    if let Some(old) = old {
        staged.as_file().set_permissions(old.permissions())?;
    }
    staged.persist(path)?;
    Ok(())
}

/// Fails if `path` is a folder, or a file with something in it that `is_own` does not take for `kind`.
pub(crate) fn ensure_replaceable(
    path: &Path,
    kind: &str,
    is_own: impl Fn(&str) -> bool,
) -> Result<()> {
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
