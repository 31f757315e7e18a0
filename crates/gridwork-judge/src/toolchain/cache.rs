//! Builds, kept by the content that went into them.
//!
//! A key covers the commands and the sources. Only the compiler knows what else those include, so
//! its list of files is kept under the key, and their content completes the name of the build.

use std::{
    fs,
    hash::{Hash, Hasher},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use xxhash_rust::xxh3::Xxh3;

use crate::{Data, disk, interrupt, show};

/// Where a compiler lists, as for `make`, the files that it read. `rustc` picks this name itself.
pub(super) const DEPENDS: &str = "main.d";

pub(super) struct Entry<'a> {
    cache: &'a Path,
    /// What the compiler's paths are relative to.
    folder: &'a Path,
    key: u64,
}

impl<'a> Entry<'a> {
    pub(super) fn new(
        cache: &'a Path,
        folder: &'a Path,
        recipe: impl Hash,
        files: &[PathBuf],
    ) -> Result<Self> {
        let mut hash = Xxh3::new();
        recipe.hash(&mut hash);
        for file in files {
            (file, Data::at(&folder.join(file))?.digest()?).hash(&mut hash);
        }
        Ok(Self { cache, folder, key: hash.finish() })
    }

    /// The folder of the build, which `make` fills unless it is there. `make` may give a complaint.
    pub(super) fn get(
        &self,
        make: impl FnOnce(&Path) -> Result<Option<String>>,
    ) -> Result<Result<PathBuf, String>> {
        let list = self.cache.join(format!("{:016x}.d", self.key));
        let known = fs::read_to_string(&list).map(|depends| self.place(&depends));
        if let Some(place) = known.ok().filter(|place| place.is_dir()) {
            return Ok(Ok(place));
        }

        let unwritable = || format!("cannot write to the cache {}", show::path(self.cache));
        let _no_half_build = interrupt::defer();
        fs::create_dir_all(self.cache).with_context(unwritable)?;
        let staged = tempfile::tempdir_in(self.cache).with_context(unwritable)?;
        if let Some(complaint) = make(staged.path())? {
            return Ok(Err(complaint));
        }
        let depends = fs::read_to_string(staged.path().join(DEPENDS)).unwrap_or_default();
        let place = self.place(&depends);
        // Someone else may have finished the same build first.
        fs::rename(staged.path(), &place)
            .or_else(|error| if place.is_dir() { Ok(()) } else { Err(error) })
            .and_then(|()| disk::write(&list, depends))
            .with_context(unwritable)?;
        Ok(Ok(place))
    }

    fn place(&self, depends: &str) -> PathBuf {
        let mut hash = Xxh3::new();
        let rule = depends
            .replace("\\\n", " ")
            .replace("\\ ", "\0")
            .replace("\\#", "#")
            .replace("$$", "$");
        let needed = rule.lines().next().and_then(|line| line.split_once(": "));
        for file in needed.map_or("", |(_, files)| files).split_whitespace() {
            let data = Data::at(&self.folder.join(file.replace('\0', " ")));
            data.and_then(|data| data.digest()).ok().hash(&mut hash);
        }
        self.cache.join(format!("{:016x}-{:016x}", self.key, hash.finish()))
    }
}
