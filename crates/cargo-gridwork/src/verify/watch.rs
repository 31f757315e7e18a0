//! `verify --watch`. Looking at the dates of a few hundred files takes a millisecond or two, and
//! works on every file system.

use std::{
    mem,
    path::PathBuf,
    thread,
    time::{Duration, SystemTime},
};

use anyhow::{Error, Result};
use gridwork_judge::files;
use itertools::Itertools;
use walkdir::WalkDir;

use super::Args;
use crate::{show, workspace::Workspace};

const PAUSE: Duration = Duration::from_millis(50);

#[derive(PartialEq)]
struct Stamp {
    path: PathBuf,
    modified: Option<SystemTime>,
    size: u64,
}

/// Verifies now and after every change, until Ctrl-C.
pub(super) fn run(workspace: &Workspace, args: &Args) -> Result<bool> {
    let mut roots = watched(workspace, args);
    let mut before = stamps(&roots);
    let mut reread: Option<Result<Workspace>> = None;
    loop {
        match reread.as_ref().map_or(Ok(workspace), Result::as_ref) {
            Ok(workspace) => {
                super::once(workspace, args).map_or_else(|error| complain(&error), drop)
            }
            Err(error) => complain(error),
        }
        show::note("\nwatching for changes; Ctrl-C stops");
        while stamps(&roots) == before {
            thread::sleep(PAUSE);
        }
        // An editor may save in several steps.
        thread::sleep(PAUSE / 2);
        let old = mem::replace(&mut before, stamps(&roots));
        // Reading the workspace takes longer with each problem, so a mere edit does without.
        if !is_mere_edit(&old, &before) || matches!(reread, Some(Err(_))) {
            if let Ok(workspace) = reread.insert(Workspace::find(workspace.host)) {
                roots = watched(workspace, args);
                before = stamps(&roots);
            }
        }
    }
}

fn complain(error: &Error) {
    show::note(format!("error: {error:#}"));
}

/// Whether there are the same files, and no manifest among them has changed.
fn is_mere_edit(old: &[Stamp], new: &[Stamp]) -> bool {
    let is_edit = |(old, new): (&Stamp, &Stamp)| {
        old.path == new.path && (old == new || !old.path.ends_with("Cargo.toml"))
    };
    old.len() == new.len() && old.iter().zip(new).all(is_edit)
}

fn watched(workspace: &Workspace, args: &Args) -> Vec<PathBuf> {
    let mut roots = vec![workspace.root().join("Cargo.toml")];
    let data =
        [args.fixtures.clone().unwrap_or_else(|| workspace.fixtures()), workspace.snapshots()];
    let problems = match args.choice(workspace) {
        Ok(choice) if !choice.is_everything => {
            let own = choice.problems.iter().cartesian_product(&data);
            roots.extend(own.map(|(problem, root)| root.join(&problem.name)));
            choice.problems
        }
        // A new problem shows by its fixtures.
        _ => {
            roots.extend(data);
            workspace.problems.iter().collect()
        }
    };
    roots.extend(workspace.local_crates(&problems).into_iter().map(|(_, folder)| folder));
    if let Some(line) = &args.solver {
        let words = shlex::split(line).unwrap_or_default().into_iter().chain([line.clone()]);
        roots.extend(words.map(PathBuf::from).filter(|path| !path.is_dir()));
    }
    roots
}

fn stamps(roots: &[PathBuf]) -> Vec<Stamp> {
    let mut stamps = Vec::new();
    for root in roots {
        let entries = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
        let entries = entries.filter_entry(|entry| {
            let is_ours =
                entry.file_name() == "target" || files::has_extension(entry.path(), "new");
            entry.depth() == 0 || !(is_ours || files::is_clutter(entry.file_name()))
        });
        for entry in entries.flatten() {
            if let Some(about) = entry.metadata().ok().filter(|about| about.is_file()) {
                stamps.push(Stamp {
                    path: entry.into_path(),
                    modified: about.modified().ok(),
                    size: about.len(),
                });
            }
        }
    }
    stamps
}
