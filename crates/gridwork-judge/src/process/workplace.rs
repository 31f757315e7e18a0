//! The folder that one run works in.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};

use super::{Program, Run, program::Folder};
use crate::{Data, disk, files, scratch::Scratch};

/// A program with its folder made ready. A folder of its own is removed when this is dropped.
pub(crate) struct Workplace {
    pub(crate) program: Program,
    own: Option<Scratch>,
    /// What was put into that.
    provided: Vec<PathBuf>,
}

impl Workplace {
    pub(crate) fn of(program: &Program) -> Result<Self> {
        let Folder::Own(contents) = &program.folder else {
            return Ok(Self { program: program.clone(), own: None, provided: Vec::new() });
        };
        let own = Scratch::new()?;
        let mut provided = Vec::new();
        for from in contents {
            disk::copy_into(from, own.path())?;
            provided = files::inside(own.path())?;
        }
        Ok(Self { program: program.clone().inside(own.path()), own: Some(own), provided })
    }

    /// Runs that use the files `names` cannot share a folder, so even a command gets its own. The
    /// rest of its usual folder stays within its reach.
    pub(crate) fn with_names(program: &Program, names: &[&str]) -> Result<Self> {
        for name in names {
            ensure!(
                files::is_bare(name),
                "{name:?} is not the name of a file in the working folder"
            );
        }
        let mut place = Self::of(program)?;
        if place.own.is_none() && !names.is_empty() {
            let home = std::path::absolute(place.folder())?;
            let own = place.own.insert(Scratch::new()?).path();
            link_all(&home, own).context("cannot make a working folder")?;
            place.program = program.anchored(&home, names).inside(own);
            place.provided = files::inside(own)?;
        }
        for name in names {
            // Most often there is none. A link must not lead the run to the user's own file.
            let _ = fs::remove_file(place.folder().join(name));
        }
        Ok(place)
    }

    pub(crate) fn folder(&self) -> &Path {
        self.program.folder().unwrap_or(Path::new("."))
    }

    pub(crate) fn provide(&mut self, name: &str, data: &Data) -> Result<()> {
        let path = self.folder().join(name);
        fs::copy(data.path(), &path).with_context(|| format!("cannot write {name}"))?;
        self.provided.push(path);
        Ok(())
    }

    /// The file `name`, if the run has made it.
    pub(crate) fn take(&self, name: &str) -> Result<Option<Data>> {
        let path = self.folder().join(name);
        if !path.symlink_metadata().is_ok_and(|about| about.is_file()) {
            return Ok(None);
        }
        let (data, _) = Data::create()?;
        fs::rename(path, data.path()).with_context(|| format!("cannot read {name}"))?;
        Ok(Some(data))
    }

    /// The name of a file that was written here by a `run` that printed nothing.
    pub(crate) fn new_file(&self, run: &Run) -> Option<String> {
        let modified = |path: &Path| path.metadata().and_then(|about| about.modified()).ok();
        // An empty output is as old as the run.
        let started = modified(run.stdout.path());
        let is_new = |path: &PathBuf| match self.own {
            Some(_) => !self.provided.contains(path),
            None => modified(path) > started,
        };
        let all = files::inside(self.folder()).ok()?;
        let new = all.into_iter().find(|path| path.is_file() && is_new(path))?;
        Some(files::name(new.file_name()?.as_ref()))
    }
}

#[cfg(unix)]
fn link_all(from: &Path, to: &Path) -> std::io::Result<()> {
    for entry in from.read_dir()? {
        let entry = entry?;
        std::os::unix::fs::symlink(entry.path(), to.join(entry.file_name()))?;
    }
    Ok(())
}

/// Links need a privilege here, so a command reaches only the files that it names.
#[cfg(not(unix))]
fn link_all(_: &Path, _: &Path) -> std::io::Result<()> {
    Ok(())
}
