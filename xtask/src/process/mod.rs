//! Runs a program under limits, and leaves nothing of it behind.
//!
//! Its input and output are unnamed files rather than pipes. No thread has to drain them, and a
//! grandchild that keeps one open cannot hold up the run.

#[cfg(target_os = "linux")]
mod family;
#[cfg(not(target_os = "linux"))]
#[path = "no_family.rs"]
mod family;
#[cfg(any(not(unix), test))]
mod portable;
mod program;
#[cfg(unix)]
mod unix;

use std::{
    fmt,
    fs::File,
    io::{self, Read, Seek, Write},
    process::{Child, Command},
    sync::{Mutex, MutexGuard, Once, PoisonError, mpsc},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result};

#[cfg(not(unix))]
use self::portable as system;
#[cfg(unix)]
use self::unix as system;
pub(crate) use self::{
    family::kill_strays,
    program::{Program, quote},
};

/// The programs now running, for Ctrl-C to stop.
static RUNNING: Mutex<Vec<u32>> = Mutex::new(Vec::new());

#[derive(Clone, Copy)]
pub(crate) struct Limits {
    /// Processor time, which a busy machine does not stretch.
    pub(crate) time: Duration,
    /// The backstop for a program that waits rather than computes.
    pub(crate) wall: Duration,
    /// Resident bytes. Address space is not counted, since a JVM reserves far more than it uses.
    pub(crate) memory: u64,
    pub(crate) output: u64,
}

impl Limits {
    pub(crate) const fn of_time(time: Duration) -> Self {
        let wall = time.saturating_mul(10).saturating_add(Duration::from_secs(10));
        Self { time, wall, memory: u64::MAX, output: 64 << 20 }
    }

    fn breach(self, usage: Usage, wall: Duration, output: u64) -> Option<End> {
        if output > self.output {
            Some(End::OutputLimit)
        } else if usage.memory > self.memory {
            Some(End::MemoryLimit)
        } else {
            (usage.time > self.time || wall > self.wall).then_some(End::TimeLimit)
        }
    }
}

/// What a program has used. Whatever the system does not tell is zero.
#[derive(Clone, Copy, Default)]
pub(crate) struct Usage {
    pub(crate) time: Duration,
    pub(crate) memory: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    Exit(i32),
    Signal(i32),
    TimeLimit,
    MemoryLimit,
    OutputLimit,
}

impl fmt::Display for End {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exit(status) => write!(f, "exit status {status}"),
            Self::Signal(signal) => write!(f, "signal {signal}"),
            Self::TimeLimit => f.write_str("the time limit"),
            Self::MemoryLimit => f.write_str("the memory limit"),
            Self::OutputLimit => f.write_str("the output limit"),
        }
    }
}

pub(crate) struct Run {
    pub(crate) end: End,
    pub(crate) usage: Usage,
    pub(crate) wall: Duration,
    pub(crate) stdout: File,
    pub(crate) stderr: File,
}

impl Run {
    pub(crate) fn stdout_bytes(&self) -> io::Result<Vec<u8>> {
        contents(&self.stdout)
    }

    pub(crate) fn stderr_text(&self) -> io::Result<String> {
        Ok(String::from_utf8_lossy(&contents(&self.stderr)?).into_owned())
    }
}

impl Program {
    pub(crate) fn run(&self, mut input: &File, limits: Limits) -> Result<Run> {
        let (stdout, stderr) = (tempfile::tempfile()?, tempfile::tempfile()?);
        let written = || io::Result::Ok(stdout.metadata()?.len() + stderr.metadata()?.len());
        input.rewind()?;
        let mut command = self.command();
        command.stdin(input.try_clone()?).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
        system::confine(&mut command, limits);

        let (child, started) =
            start(&mut command).with_context(|| format!("cannot start `{self}`"))?;
        let (id, (sender, receiver)) = (child.id(), mpsc::channel());
        thread::spawn(move || sender.send((system::wait(child), started.elapsed())));
        let (mut family, mut stopped) = (family::Family::of(id), None);
        let pause = (limits.time / 20).clamp(Duration::from_millis(10), Duration::from_secs(1));
        let (ended, wall) = loop {
            if let Ok(ended) = receiver.recv_timeout(pause) {
                break ended;
            }
            let usage = family.usage();
            stopped = stopped.or(limits.breach(usage, started.elapsed(), written().unwrap_or(0)));
            if stopped.is_some() {
                family.kill();
                system::kill(id);
            }
        };
        family.kill();
        running().retain(|&other| other != id);

        let (end, usage) = ended?;
        // A new process inherits this one's peak, so a figure below that proves nothing.
        let memory = if usage.memory > system::own_peak_memory() { usage.memory } else { 0 };
        let breach = limits.breach(Usage { memory, ..usage }, Duration::ZERO, written()?);
        Ok(Run { end: stopped.or(breach).unwrap_or(end), usage, wall, stdout, stderr })
    }
}

fn start(command: &mut Command) -> io::Result<(Child, Instant)> {
    static GUARD: Once = Once::new();
    GUARD.call_once(family::adopt_orphans);
    // The lock is held while spawning, so that no program starts unseen by `interrupted`.
    let (mut running, started) = (running(), Instant::now());
    let child = command.spawn()?;
    running.push(child.id());
    Ok((child, started))
}

pub(crate) fn interrupted() {
    let running = running();
    running.iter().for_each(|&id| system::kill(id));
    kill_strays();
    std::process::exit(130);
}

fn running() -> MutexGuard<'static, Vec<u32>> {
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// An unnamed file that holds `bytes`.
pub(crate) fn file_of(bytes: &[u8]) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    file.write_all(bytes)?;
    Ok(file)
}

pub(crate) fn contents(mut file: &File) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    Ok(bytes)
}
