//! Runs a program under limits, and leaves nothing of it behind.
//!
//! Its input and output are files rather than pipes. No thread has to drain them, and a grandchild
//! that keeps one open cannot hold up the run.

#[cfg(target_os = "linux")]
mod family;
#[cfg(not(target_os = "linux"))]
#[path = "no_family.rs"]
mod family;
mod limits;
#[cfg(any(not(unix), test))]
mod portable;
mod program;
#[cfg(unix)]
mod unix;
mod workplace;

use std::{
    io,
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    sync::{Mutex, MutexGuard, Once, PoisonError, mpsc},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};

#[cfg(not(unix))]
use self::portable as system;
#[cfg(unix)]
use self::unix as system;
pub(crate) use self::{family::kill_strays, program::words, workplace::Workplace};
pub use self::{
    limits::{End, Limits, Run, Usage},
    program::{Program, quote},
};
use crate::{Data, interrupt};

/// The programs now running, for Ctrl-C to stop.
static RUNNING: Mutex<Vec<u32>> = Mutex::new(Vec::new());

/// How often a program is looked at: soon at first, and then less often.
const SHORTEST_PAUSE: Duration = Duration::from_millis(10);
const LONGEST_PAUSE: Duration = Duration::from_millis(50);

impl Program {
    /// Runs it on `input` until it ends or passes a limit.
    ///
    /// # Errors
    /// If it cannot be started.
    pub fn run(&self, input: &Data, limits: Limits) -> Result<Run> {
        self.run_writing(input, limits, None)
    }

    /// The size of `file` counts as output too.
    pub(crate) fn run_writing(
        &self,
        input: &Data,
        limits: Limits,
        file: Option<&Path>,
    ) -> Result<Run> {
        let mut running = Running::start(self, input.open()?.into(), None, limits)?;
        running.output_file = file.map(Path::to_owned);
        loop {
            if let Some(run) = running.wait()? {
                return Ok(run);
            }
        }
    }
}

/// A program that has been started. Dropping it ends it.
pub(crate) struct Running {
    id: u32,
    started: Instant,
    ending: mpsc::Receiver<(io::Result<(End, Usage)>, Duration)>,
    family: family::Family,
    limits: Limits,
    stdout: Data,
    stderr: Data,
    output_file: Option<PathBuf>,
    _workplace: Workplace,
    /// The limit for which it was stopped.
    stopped: Option<End>,
    has_ended: bool,
}

impl Running {
    /// Its standard output goes to `pipe`, if that is given.
    pub(crate) fn start(
        program: &Program,
        stdin: Stdio,
        pipe: Option<Stdio>,
        limits: Limits,
    ) -> Result<Self> {
        let (stdout, stdout_file) = Data::create()?;
        let (stderr, stderr_file) = Data::create()?;
        let workplace = Workplace::of(program)?;
        let mut command = workplace.program.command();
        command.stdin(stdin).stdout(pipe.unwrap_or(stdout_file.into())).stderr(stderr_file);
        system::confine(&mut command, limits);

        let (child, started) =
            spawn(&mut command).with_context(|| format!("cannot start `{program}`"))?;
        let id = child.id();
        let (sender, ending) = mpsc::channel();
        thread::spawn(move || sender.send((system::wait(child), started.elapsed())));
        let family = family::Family::of(id, stderr.path());
        Ok(Self {
            id,
            started,
            ending,
            family,
            limits,
            stdout,
            stderr,
            output_file: None,
            _workplace: workplace,
            stopped: None,
            has_ended: false,
        })
    }

    /// Waits a moment for the end, and otherwise enforces the limits.
    pub(crate) fn wait(&mut self) -> Result<Option<Run>> {
        self.wait_for((self.started.elapsed() / 4).clamp(SHORTEST_PAUSE, LONGEST_PAUSE))
    }

    pub(crate) fn wait_for(&mut self, pause: Duration) -> Result<Option<Run>> {
        let ending = self.ending.recv_timeout(pause);
        self.has_ended = ending.is_ok();
        ensure!(!interrupt::is_requested(), "interrupted");
        let file = self.output_file.as_ref().and_then(|path| path.metadata().ok());
        let written = self.stdout.size() + self.stderr.size() + file.map_or(0, |about| about.len());
        let Ok((ended, wall)) = ending else {
            self.family.look();
            let is_late = self.started.elapsed() > self.limits.wall
                || cfg!(target_os = "linux") && self.idle() > self.limits.idle;
            let breach = self.limits.breach(self.family.usage(), written);
            if let Some(end) = self.stopped.or(breach).or(is_late.then_some(End::Waiting)) {
                self.stop(end);
            }
            return Ok(None);
        };
        self.family.kill();

        let (end, reported) = ended?;
        let mut proven = reported;
        // A new process inherits this one's memory, so a peak below that proves nothing.
        if reported.memory <= system::own_peak_memory() {
            proven.memory = 0;
        }
        let breach = self.limits.breach(proven.max(self.family.usage()), written);
        Ok(Some(Run {
            end: self.stopped.or(breach).unwrap_or(end),
            usage: reported.max(self.family.usage()),
            limits: self.limits,
            wall,
            stdout: self.stdout.clone(),
            stderr: self.stderr.clone(),
            hint: None,
        }))
    }

    /// Ends it. [`Self::wait`] then gives `end` as the cause.
    pub(crate) fn stop(&mut self, end: End) {
        self.stopped.get_or_insert(end);
        self.family.kill();
        system::kill(self.id);
    }

    /// How long it has done nothing. Where that cannot be seen, how long it has run.
    pub(crate) fn idle(&self) -> Duration {
        self.family.last_busy().unwrap_or(self.started).elapsed()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if !self.has_ended {
            self.stop(End::Waiting);
        }
        running().retain(|&other| other != self.id);
    }
}

fn spawn(command: &mut Command) -> io::Result<(Child, Instant)> {
    static ADOPTION: Once = Once::new();
    ADOPTION.call_once(family::adopt_orphans);
    // The lock is held while spawning, so that no program starts unseen by `kill_all`.
    let mut running = running();
    let started = Instant::now();
    let child = command.spawn()?;
    running.push(child.id());
    Ok((child, started))
}

/// Ends every program. No other can start while the result is held.
pub(crate) fn kill_all() -> impl Sized {
    let running = running();
    for &id in running.iter() {
        system::kill(id);
    }
    kill_strays();
    running
}

fn running() -> MutexGuard<'static, Vec<u32>> {
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}
