//! `verify --watch`. Looking at the dates of a few hundred files takes a millisecond or two, and
//! works on every file system.

use std::{
    path::PathBuf,
    thread,
    time::{Duration, SystemTime},
};

use anyhow::Result;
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
    // A mistyped name is an error, not something to wait out.
    workspace.problems(args.problem.as_deref())?;
    let mut roots = watched(workspace, args);
    loop {
        // A manifest may have changed too.
        let workspace = Workspace::find(workspace.host);
        if let Ok(workspace) = &workspace {
            roots = watched(workspace, args);
        }
        let before = stamps(&roots);
        if let Err(error) = workspace.and_then(|workspace| super::once(&workspace, args)) {
            show::note(format!("error: {error:#}"));
        }
        show::note("\nwatching for changes; Ctrl-C stops");
        while stamps(&roots) == before {
            thread::sleep(PAUSE);
        }
        // An editor may save in several steps.
        thread::sleep(PAUSE / 2);
    }
}

fn watched(workspace: &Workspace, args: &Args) -> Vec<PathBuf> {
    let own = |root: PathBuf| root.join(args.problem.as_deref().unwrap_or_default());
    let mut roots = vec![
        workspace.root().join("Cargo.toml"),
        own(args.fixtures.clone().unwrap_or_else(|| workspace.fixtures())),
        own(workspace.snapshots()),
    ];
    // The problems, and then whatever they depend on by path.
    let problems = workspace.problems(args.problem.as_deref()).unwrap_or_default();
    let mut crates = problems.iter().map(|problem| problem.folder.clone()).collect_vec();
    while let Some(folder) = crates.pop() {
        if !roots.contains(&folder) {
            let member = workspace
                .members()
                .iter()
                .find(|member| member.manifest_path == folder.join("Cargo.toml"));
            let dependencies = member.iter().flat_map(|member| &member.dependencies);
            crates.extend(
                dependencies.filter_map(|dependency| Some(dependency.path.clone()?.into())),
            );
            roots.push(folder);
        }
    }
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
