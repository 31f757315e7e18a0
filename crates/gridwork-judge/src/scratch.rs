//! Temporary folders.

use std::{
    fs,
    path::Path,
    sync::{Arc, Mutex, PoisonError, Weak},
};

use anyhow::{Context, Result};
use tempfile::TempDir;

/// The one folder that holds every temporary file, so that Ctrl-C can remove them all.
static ROOT: Mutex<Weak<TempDir>> = Mutex::new(Weak::new());

/// A temporary folder, which is removed when its last clone is dropped.
#[derive(Clone, Debug)]
pub struct Scratch {
    folder: Arc<TempDir>,
    _root: Arc<TempDir>,
}

impl Scratch {
    /// A new, empty one.
    ///
    /// # Errors
    /// If it cannot be made.
    pub fn new() -> Result<Self> {
        let root = Self::root()?.folder;
        let folder = tempfile::tempdir_in(root.path()).context("cannot make a temporary folder")?;
        Ok(Self { folder: Arc::new(folder), _root: root })
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    pub(crate) fn root() -> Result<Self> {
        let mut shared = ROOT.lock().unwrap_or_else(PoisonError::into_inner);
        let root = match shared.upgrade() {
            Some(root) => root,
            None => Arc::new(
                TempDir::with_prefix("gridwork-").context("cannot make a temporary folder")?,
            ),
        };
        *shared = Arc::downgrade(&root);
        Ok(Self { folder: root.clone(), _root: root })
    }

    /// For an exit that runs no destructors.
    pub(crate) fn remove_all() {
        if let Some(root) = ROOT.lock().unwrap_or_else(PoisonError::into_inner).upgrade() {
            // Moving it first keeps other threads from adding to it.
            let moved = root.path().with_extension("old");
            let _ = fs::rename(root.path(), &moved).and_then(|()| fs::remove_dir_all(moved));
        }
    }
}
