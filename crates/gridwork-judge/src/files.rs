//! Finding tests and programs in folders.

use std::{
    cmp::Ordering,
    collections::BTreeMap,
    ffi::OsStr,
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};
use itertools::Itertools;
use walkdir::WalkDir;

use crate::{
    Data,
    show::{self, escape},
};

/// Files whose names differ only in the extension.
#[derive(Clone, Debug)]
pub struct FileGroup {
    /// The path from the folder that was searched, without an extension.
    pub stem: PathBuf,
    /// The stem as text that is safe to print.
    pub name: String,
    /// The files.
    pub paths: Vec<PathBuf>,
}

impl FileGroup {
    /// Finds the files in `folders`, at any depth, that have one of `extensions`, and groups them in
    /// natural order. A missing folder has none.
    ///
    /// # Errors
    /// If a folder cannot be read.
    pub fn find(folders: &[PathBuf], extensions: &[&str]) -> Result<Vec<Self>> {
        let mut found: BTreeMap<PathBuf, Vec<PathBuf>> = BTreeMap::new();
        for folder in folders.iter().filter(|folder| folder.symlink_metadata().is_ok()) {
            for path in walk(folder, |path| !has_extension(path, "files"))? {
                if has_any_extension(&path, extensions) {
                    found
                        .entry(path.strip_prefix(folder)?.with_extension(""))
                        .or_default()
                        .push(path);
                }
            }
        }
        let named = found.into_iter().map(|(stem, paths)| Self { name: name(&stem), stem, paths });
        Ok(named.sorted_by(|a, b| natural(&a.stem, &b.stem)).collect())
    }

    /// Whether one of the files has this extension, in any letter case.
    pub fn has(&self, extension: &str) -> bool {
        self.paths.iter().any(|path| has_extension(path, extension))
    }

    /// The one file with this extension, in any letter case.
    ///
    /// # Errors
    /// If there are two, or it cannot be read.
    pub fn file(&self, extension: &str) -> Result<Option<Data>> {
        match self.paths.iter().filter(|path| has_extension(path, extension)).collect_vec()[..] {
            [] => Ok(None),
            [path] => Data::at(path).map(Some),
            [first, second, ..] => {
                bail!(
                    "{} and {} have the same name; keep one",
                    show::path(first),
                    show::path(second)
                )
            }
        }
    }

    /// The `.in` file.
    ///
    /// # Errors
    /// If there is not exactly one, or it cannot be read.
    pub fn input(&self) -> Result<Data> {
        self.file("in")?.with_context(|| {
            format!("{} has no input, {}.in", show::path(&self.paths[0]), self.name)
        })
    }
}

/// Every file under `path`, in natural order, except hidden ones and what editors and build
/// tools leave.
///
/// # Errors
/// If a folder cannot be read, or a link leads to a folder that it is in.
pub fn under(path: &Path) -> Result<Vec<PathBuf>> {
    walk(path, |_| true)
}

/// Like [`under`], but only the direct entries of `folder`. A missing folder has none.
///
/// # Errors
/// If the folder cannot be read.
pub fn inside(folder: &Path) -> Result<Vec<PathBuf>> {
    if folder.symlink_metadata().is_err() {
        return Ok(Vec::new());
    }
    let listing =
        folder.read_dir().with_context(|| format!("cannot read {}", show::path(folder)))?;
    let mut paths: Vec<PathBuf> = listing.map_ok(|entry| entry.path()).try_collect()?;
    paths.retain(|path| !is_clutter(path.file_name().unwrap_or_default()));
    paths.sort_by(|a, b| natural(a, b));
    Ok(paths)
}

/// Like [`under`], but skips each folder for which `may_enter` is false.
///
/// # Errors
/// As for [`under`].
pub fn walk(root: &Path, may_enter: impl Fn(&Path) -> bool) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    let entries = WalkDir::new(root).follow_links(true).into_iter().filter_entry(|entry| {
        let is_barred =
            entry.file_type().is_dir() && (!may_enter(entry.path()) || is_generated(entry.path()));
        entry.depth() == 0 || !(is_clutter(entry.file_name()) || is_barred)
    });
    for entry in entries {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) => paths.push(entry.into_path()),
            Err(error) => {
                let path = error.path().unwrap_or(root);
                if is_clutter(path.file_name().unwrap_or_default()) {
                    continue;
                }
                let Some(cause) = error.io_error() else {
                    bail!("{} is a link to a folder that it is in", show::path(path));
                };
                if path.is_dir() {
                    bail!("cannot read {}: {cause}", show::path(path));
                }
                // A dangling link is reported where it is used, unless it may have led to a folder.
                if path.extension().is_none() {
                    Data::at(path)?;
                }
                paths.push(path.to_owned());
            }
        }
    }
    paths.sort_by(|a, b| natural(a, b));
    Ok(paths)
}

/// Whether `folder` is CMake's or npm's, a Python environment, or a cache such as Cargo's `target`.
fn is_generated(folder: &Path) -> bool {
    ["CMakeFiles", "node_modules"].iter().any(|name| folder.ends_with(name))
        || ["pyvenv.cfg", "CACHEDIR.TAG"].iter().any(|mark| folder.join(mark).exists())
}

/// Whether a file of this name is hidden, or was left by an editor or by the system.
pub fn is_clutter(name: &OsStr) -> bool {
    // WSL puts a `Zone.Identifier` beside each file that was downloaded.
    const ENDINGS: [&str; 5] = ["~", ".bak", ".orig", ".swp", "zone.identifier"];
    let name = name.to_string_lossy().to_lowercase();
    name.starts_with('.')
        || name.starts_with("~$")
        || name.starts_with('#') && name.ends_with('#')
        || ENDINGS.iter().any(|end| name.ends_with(end))
        || ["__macosx", "__pycache__", "thumbs.db", "desktop.ini"].contains(&&*name)
}

/// Whether the file at `path` contains any of `words`.
pub(crate) fn mentions(path: &Path, words: &[impl AsRef<str>]) -> bool {
    let bytes = fs::read(path).unwrap_or_default();
    let text = String::from_utf8_lossy(&bytes);
    words.iter().any(|word| text.contains(word.as_ref()))
}

/// Whether `name` is a plain file name, with no folder in it.
pub fn is_bare(name: &str) -> bool {
    Path::new(name).file_name().is_some_and(|own| own == name)
}

/// Whether `path` has this extension, in any letter case.
pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// Whether `path` has one of these extensions, in any letter case.
pub(crate) fn has_any_extension(path: &Path, extensions: &[&str]) -> bool {
    extensions.iter().any(|extension| has_extension(path, extension))
}

/// A relative `path` as text that is safe to print. Different paths give different texts.
pub fn name(path: &Path) -> String {
    let is_odd =
        |character: char| character.is_control() || "\\\u{fffe}\u{ffff}".contains(character);
    let part = |part: &OsStr| match part.to_str() {
        Some(text) if !text.contains(is_odd) => text.to_owned(),
        _ => part.as_encoded_bytes().split(|&byte| byte == b'\\').map(escape).join("\\\\"),
    };
    path.iter().map(part).join("/")
}

/// The [`name`]s of the first ten `paths`, relative to `folder`, as one line.
pub fn some_of(folder: &Path, paths: &[PathBuf]) -> String {
    const MOST: usize = 10;
    let names = paths.iter().take(MOST).map(|path| name(path.strip_prefix(folder).unwrap_or(path)));
    let rest = (paths.len() > MOST).then(|| format!("and {} more", paths.len() - MOST));
    names.chain(rest).join(", ")
}

/// Compares paths in natural order, where `2` comes before `10`.
pub fn natural(a: &Path, b: &Path) -> Ordering {
    let orders = a.iter().zip(b).map(|(a, b)| {
        natord::compare(&a.to_string_lossy(), &b.to_string_lossy()).then_with(|| a.cmp(b))
    });
    orders.fold(Ordering::Equal, Ordering::then).then_with(|| a.cmp(b))
}
