//! Marking a class: who handed in what, which program to run, the sheet, and the feedback.

pub(crate) mod feedback;
pub(crate) mod marks;
mod outline;
mod platform;
pub(crate) mod program;
pub(crate) mod sheet;

use std::{
    iter,
    path::{Path, PathBuf},
};

use anyhow::{Result, bail, ensure};
use itertools::Itertools;

use crate::{archive, cli::places::ReservedPaths, files, show, stage::Stage};

/// The student that a row of the sheet belongs to.
#[derive(Clone, Default)]
pub(crate) struct Identity {
    pub(crate) name: String,
    /// What the platform calls the student.
    id: Option<String>,
    /// Whether the student gets a different `id` in each assignment.
    id_changes: bool,
    /// The names of the student's entries in the download. Version 0.1 named a row after such an entry.
    entries: Vec<String>,
}

/// What one student handed in.
pub(crate) struct HandIn {
    pub(crate) student: Identity,
    /// The folder that messages show the files in.
    home: PathBuf,
    /// The files, or why they cannot be read.
    files: Result<Vec<File>, String>,
}

#[derive(Clone)]
struct File {
    /// The path that the student gave it.
    name: PathBuf,
    path: PathBuf,
}

/// A file or folder that is directly in the class's folder.
struct Entry {
    path: PathBuf,
    name: String,
    files: Result<Vec<File>, String>,
}

impl Identity {
    pub(crate) fn named(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }
}

/// All the work in the folder or zip `class`, except the paths that are `reserved`.
pub(crate) fn hand_ins(
    class: &Path,
    task: Option<&str>,
    reserved: &ReservedPaths,
    stage: &Stage,
) -> Result<Vec<HandIn>> {
    let top = archive::whole_folder(class, archive::TESTS_MB, stage)?;
    let levels = iter::once(top.clone()).chain(archive::lone_folders(&top)).collect_vec();
    let teams = levels.iter().map(|level| level.join(platform::TEAMS_FOLDER));
    let mut download = None;
    for folder in levels.iter().cloned().chain(teams) {
        let entries = entries(&folder, reserved)?;
        if platform::is_download(&entries) {
            download = Some((folder, entries));
            break;
        }
    }
    // Zipping a folder puts everything one level down.
    let usual = levels.get(1).filter(|_| !class.is_dir()).unwrap_or(&top);
    let (folder, entries) = match download {
        Some(download) => download,
        None => (usual.clone(), entries(usual, reserved)?),
    };
    note_leftovers(&folder)?;
    ensure!(!entries.is_empty(), "there is no student's work in {}", show::path(&folder));
    Ok(platform::hand_ins(&folder, entries, task))
}

fn entries(folder: &Path, reserved: &ReservedPaths) -> Result<Vec<Entry>> {
    let entry = |path: PathBuf| Entry {
        name: files::name(path.file_name().unwrap_or_default().as_ref()),
        files: list(&path).map_err(|error| format!("{error:#}")),
        path,
    };
    Ok(files::inside(folder)?.into_iter().filter(|path| !reserved.has(path)).map(entry).collect())
}

fn note_leftovers(folder: &Path) -> Result<()> {
    for entry in folder.read_dir()? {
        let name = entry?.file_name();
        let is_systems = name.as_encoded_bytes().starts_with(b".") || name == "__MACOSX";
        if files::is_clutter(&name) && !is_systems {
            let path = show::path(&folder.join(name));
            show::note(format!(
                "note: {path} is left out, since it is named like a backup or a temporary file"
            ));
        }
    }
    Ok(())
}

/// The file `place`, or all that is in that folder.
fn list(place: &Path) -> Result<Vec<File>> {
    let found = files::under(place)?;
    if let (true, Some(entry)) = (found.is_empty(), place.read_dir().into_iter().flatten().next()) {
        let name = files::name(entry?.file_name().as_ref());
        bail!("it has only empty folders, hidden files or temporary files, such as {name}");
    }
    let home = if place.is_dir() { place } else { place.parent().unwrap_or(place) };
    let real_place = place.canonicalize()?;
    let file = |path: PathBuf| {
        let name = path.strip_prefix(home)?.to_owned();
        // It could lead to an answer, or to a classmate's work.
        let is_inside = path.canonicalize().is_ok_and(|real| real.starts_with(&real_place));
        ensure!(is_inside, "{} is a link to something outside the hand-in", files::name(&name));
        Ok(File { name, path })
    };
    found.into_iter().map(file).collect()
}

impl Entry {
    /// The hand-in of an entry that no platform has named.
    fn into_hand_in(self) -> HandIn {
        let is_folder = self.path.is_dir() || files::has_extension(&self.path, "zip");
        let home = if is_folder { self.path } else { self.path.with_file_name("") };
        HandIn { student: Identity::named(&self.name), home, files: self.files }
    }
}
