//! Writing files.

use std::{fs, io, path::Path};

/// Like [`fs::write`], but makes the file's folder if it is missing.
pub(crate) fn write(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    fs::create_dir_all(path.with_file_name(""))?;
    fs::write(path, contents)
}
