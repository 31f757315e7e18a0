//! What the judge itself costs: `cargo bench -p gridwork-judge [-- PACKAGE...]`.
//!
//! Each Kattis package that is named is also timed beside BAPCtools' `bt run`, which must be on the
//! search path.

use std::{
    env, fs,
    path::Path,
    process::Command,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use gridwork_judge::disk;

const TESTS: u32 = 1000;
const ECHO: &str =
    "fn main() { std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap(); }";

fn main() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let folder = folder.path();
    fs::write(folder.join("echo.rs"), ECHO)?;
    for test in 0..TESTS {
        for extension in ["in", "ans"] {
            disk::write(&folder.join(format!("tiny/{test}.{extension}")), format!("{test}\n"))?;
        }
    }
    let time = median(gridwork(folder).args(["test", "echo.rs", "--tests", "tiny"]), Some(0))?;
    println!("a tiny test: {:.2?}", time / TESTS);

    // Only the last line differs, so all of it must be read.
    let lines = "1\n".repeat(30_000_000);
    disk::write(&folder.join("large/a.in"), format!("{lines}2\n"))?;
    disk::write(&folder.join("large/a.ans"), format!("{lines}3\n"))?;
    for flags in [&[][..], &["--tokens"]] {
        let time = median(
            gridwork(folder).args(["test", "echo.rs", "--tests", "large"]).args(flags),
            Some(1),
        )?;
        println!("60 MB of wrong output {flags:?}: {time:.2?}");
    }

    for package in env::args().skip(1).filter(|argument| !argument.starts_with('-')) {
        let ours = median(gridwork(Path::new(&package)).args(["check", "."]), None)?;
        let mut bt = Command::new("bt");
        let theirs =
            median(bt.args(["run", "--no-generate", "--no-bar"]).current_dir(&package), None)?;
        let ratio = theirs.as_secs_f64() / ours.as_secs_f64();
        println!("{package}: gridwork check {ours:.2?}, bt run {theirs:.2?}, {ratio:.1}x");
    }
    Ok(())
}

fn gridwork(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridwork"));
    command.current_dir(folder);
    command
}

/// Of three runs by the clock, after one that fills the caches.
fn median(command: &mut Command, status: Option<i32>) -> Result<Duration> {
    let mut times = Vec::new();
    for _ in 0..4 {
        let started = Instant::now();
        let output = command.output().with_context(|| format!("cannot run {command:?}"))?;
        times.push(started.elapsed());
        ensure!(status.is_none() || output.status.code() == status, "{command:?} gave {output:?}");
    }
    times[1..].sort();
    Ok(times[2])
}
