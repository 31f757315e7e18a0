//! `cargo xtask new`: adds a problem's crate and fixtures.

mod listen;
mod name;
mod task;
mod template;

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};

use self::task::Task;
use crate::{disk, show, workspace::Workspace};

/// Add a problem: a crate that already works, and a folder of fixtures
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  cargo xtask new escape-room\n  cargo xtask new abc300-c --listen"
)]
pub(crate) struct Args {
    /// The name of the crate and its binary
    name: String,
    /// Take the title, limits and samples from a Competitive Companion task
    #[arg(long, value_name = "TASK.json", conflicts_with = "listen")]
    from: Option<PathBuf>,
    /// Wait on loopback for Competitive Companion to send one task [default port: 27121]
    #[arg(long, value_name = "PORT", num_args = 0..=1, default_missing_value = "27121")]
    listen: Option<u16>,
}

/// Files by their path inside one folder.
type Files = Vec<(String, Vec<u8>)>;

pub(crate) fn run(workspace: &Workspace, args: &Args) -> Result<()> {
    let name = &args.name;
    name::check(workspace, name).with_context(|| format!("a problem cannot be called {name:?}"))?;
    let task = match (&args.from, args.listen) {
        (Some(path), _) => {
            Some(Task::read(path).with_context(|| format!("cannot import {}", path.display()))?)
        }
        (_, Some(port)) => Some(listen::receive(port)?),
        _ => None,
    };
    let [crate_folder, fixtures] = name::folders(workspace, name);
    let folders = [
        (crate_folder.as_path(), template::crate_files(name, task.as_ref())?),
        (fixtures.as_path(), task.as_ref().map_or_else(template::example_fixture, Task::fixtures)),
    ];
    install(workspace, &folders)?;

    let (source, fixtures) = (show::path(&crate_folder.join("src")), show::path(&fixtures));
    let samples = match task {
        Some(_) => format!("The samples are in {fixtures}, and fail until the problem is solved."),
        None => format!("Replace the example in {fixtures} with the statement's samples."),
    };
    show::say(format!(
        "Created {name}, holding a small example. Next:\n\n\
         1. Write parse.rs and solve.rs in {source}, and set their types in lib.rs.\n\
         2. Rewrite reference.rs and generate.rs, or delete their lines in lib.rs and main.rs.\n\
         3. {samples}\n   cargo xtask verify {name}\n   cargo xtask stress {name}\n\
         4. Make the file to submit.\n   cargo xtask bundle {name}\n\n\
         docs/adding-a-problem.md goes through it all."
    ));
    Ok(())
}

/// Writes `folders` and updates the lock file, or else leaves everything as it was.
fn install(workspace: &Workspace, folders: &[(&Path, Files)]) -> Result<()> {
    // Files are staged and then moved, so that even an interruption leaves no half of a crate.
    let staging = tempfile::Builder::new().prefix(".new-").tempdir_in(workspace.root())?;
    let mut placed = Vec::new();
    let installed = folders.iter().enumerate().try_for_each(|(index, (folder, files))| {
        let staged = staging.path().join(index.to_string());
        stage(&staged, files)
            .and_then(|()| place(&staged, folder))
            .with_context(|| format!("cannot create {}", show::path(folder)))?;
        placed.push(folder);
        Ok(())
    });
    installed.and_then(|()| update_lock_file(workspace)).inspect_err(|_| {
        for folder in placed {
            if let Err(error) = fs::remove_dir_all(folder) {
                show::note(format!("warning: cannot remove {}: {error}", show::path(folder)));
            }
        }
    })
}

fn stage(folder: &Path, files: &Files) -> io::Result<()> {
    fs::create_dir(folder)?;
    files.iter().try_for_each(|(name, bytes)| disk::write(&folder.join(name), bytes))
}

/// Renaming fails if `folder` has appeared with anything in it, so nothing is overwritten.
fn place(staged: &Path, folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder.with_file_name(""))?;
    fs::rename(staged, folder)
}

/// The scaffold needs no crate that is not locked already, so this seldom needs the network.
fn update_lock_file(workspace: &Workspace) -> Result<()> {
    let update =
        |flags: &[&str]| workspace.cargo().args(["update", "--workspace"]).args(flags).output();
    let output = match update(&["--offline"])? {
        output if output.status.success() => output,
        _ => update(&[])?,
    };
    ensure!(
        output.status.success(),
        "cargo refuses the new crate:\n{}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(())
}
