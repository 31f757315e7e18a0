//! Writes a package as a folder or a zip. Only an unedited export is ever replaced.

use std::{
    fs::{self, File},
    io::{self, Cursor, Read, Write},
    path::{self, Path},
};

use anyhow::{Context, Result, ensure};
use gridwork_judge::{Data, files};
use walkdir::WalkDir;
use zip::{System, ZipArchive, ZipWriter, write::SimpleFileOptions};

use super::package::Files;
use crate::{disk, interrupt, show};

pub(super) const SETTINGS: &str = "problem.yaml";

/// The start of the first line of `problem.yaml`. The rest of that line is the package's checksum.
const SIGNATURE: &str = "# Exported by gridwork, with the checksum ";

pub(super) fn write(mut files: Files, path: &Path) -> Result<()> {
    let signature = signature(&files)?;
    files.entry(SETTINGS.to_owned()).or_default().splice(..0, signature.bytes());
    let cannot_write = || format!("cannot write {}", show::path(path));
    // This comes before the check, since `new/../old` leads to `old` only once `new` exists.
    fs::create_dir_all(path::absolute(path)?.with_file_name("")).with_context(cannot_write)?;
    // The old export may have been edited while the new one was checked.
    ensure_replaceable(path)?;
    let written = if is_zip(path) { write_zip(&files, path) } else { replace_folder(&files, path) };
    written.with_context(cannot_write)
}

pub(super) fn ensure_replaceable(path: &Path) -> Result<()> {
    let name = show::path(path);
    let is_empty = |mut entries: fs::ReadDir| !is_zip(path) && entries.next().is_none();
    let exists = path.try_exists().with_context(|| format!("cannot read {name}"))?;
    if !exists && !path.is_symlink() || path.read_dir().is_ok_and(is_empty) {
        return Ok(());
    }
    let read = if is_zip(path) { read_zip(path) } else { read_folder(path) };
    let mut files = read
        .ok()
        .with_context(|| format!("{name} exists and is not an export, so it is not replaced"))?;
    let settings = files.entry(SETTINGS.to_owned()).or_default();
    let end = settings.iter().position(|&byte| byte == b'\n').map_or(0, |end| end + 1);
    let stated: Vec<u8> = settings.drain(..end).collect();
    ensure!(
        stated == signature(&files)?.as_bytes(),
        "{name} has changed since it was exported, so it is not replaced"
    );
    Ok(())
}

fn is_zip(path: &Path) -> bool {
    files::has_extension(path, "zip")
}

fn is_script(name: &str) -> bool {
    name.ends_with("/build") || name.ends_with("/run")
}

fn signature(files: &Files) -> Result<String> {
    let mut list = String::new();
    for (name, bytes) in files {
        list += &format!("{name:?} {}\n", Data::of(bytes)?.digest()?);
    }
    Ok(format!("{SIGNATURE}{:016x}\n", Data::of(list)?.digest()? as u64))
}

/// Checked before anything else is read, since a folder that is not an export may be large.
fn ensure_signed(settings: impl Read) -> Result<()> {
    let start = io::read_to_string(settings.take(SIGNATURE.len() as u64))?;
    ensure!(start == SIGNATURE, "it has no signature");
    Ok(())
}

fn read_folder(folder: &Path) -> Result<Files> {
    ensure_signed(File::open(folder.join(SETTINGS))?)?;
    let mut files = Files::new();
    for entry in WalkDir::new(folder).min_depth(1) {
        let entry = entry?;
        let name = files::name(entry.path().strip_prefix(folder)?);
        if entry.file_type().is_file() {
            files.insert(name, fs::read(entry.path())?);
        } else if !entry.file_type().is_dir() || entry.path().read_dir()?.next().is_none() {
            files.insert(name, b"a link, a device or an empty folder, which no export has".into());
        }
    }
    Ok(files)
}

fn read_zip(path: &Path) -> Result<Files> {
    let mut zip = ZipArchive::new(File::open(path)?)?;
    ensure_signed(zip.by_name(SETTINGS)?)?;
    let mut files = Files::new();
    for index in 0..zip.len() {
        let mut entry = zip.by_index(index)?;
        let name = String::from_utf8_lossy(entry.name_raw()).into_owned();
        entry.read_to_end(files.entry(name).or_default())?;
    }
    Ok(files)
}

pub(super) fn write_folder<'a>(
    files: impl IntoIterator<Item = (&'a String, &'a Vec<u8>)>,
    folder: &Path,
) -> Result<()> {
    for (name, bytes) in files {
        let path = folder.join(name);
        fs::create_dir_all(path.with_file_name(""))?;
        fs::write(&path, bytes)?;
        #[cfg(unix)]
        if is_script(name) {
            fs::set_permissions(&path, std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
        }
    }
    Ok(())
}

fn replace_folder(files: &Files, folder: &Path) -> Result<()> {
    let folder = fs::canonicalize(folder).or_else(|_| path::absolute(folder))?;
    let _whole = interrupt::defer();
    let stage = tempfile::tempdir_in(folder.with_file_name(""))?;
    write_folder(files, &stage.path().join("new"))?;
    if folder.exists() {
        fs::rename(&folder, stage.path().join("old"))?;
    }
    Ok(fs::rename(stage.path().join("new"), folder)?)
}

/// The files are at the top, as DOMjudge wants them, and all have the same date.
fn write_zip(files: &Files, path: &Path) -> Result<()> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        let mode = if is_script(name) { 0o755 } else { 0o644 };
        zip.start_file(
            name,
            SimpleFileOptions::DEFAULT.system(System::Unix).unix_permissions(mode),
        )?;
        zip.write_all(bytes)?;
    }
    Ok(disk::write(path, zip.finish()?.into_inner())?)
}
