//! A solution and an interactor, talking through pipes.
//!
//! When one side fails, the other sees its input end and usually fails too. So the judge carries
//! every byte, and holds a pipe open until it knows whose fault came first: a rejection counts
//! against a solution that crashed only if the interactor reached it without being left in silence.

use std::{
    io::{self, PipeReader, PipeWriter, Read, Write},
    process::Stdio,
    sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Result, bail};
use itertools::Itertools;

use crate::{
    Checker, Convention, Data, End, Fault, Limits, Outcome, Program, Run, process::Running, show,
};

/// A side that has done nothing for this long is waiting for input.
const SETTLED: Duration = Duration::from_millis(200);
const PAUSE: Duration = Duration::from_millis(10);

/// The lines of the dialogue that a failure shows, and the bytes kept to find them in.
const LINES: usize = 12;
const KEPT: usize = 32 << 10;

/// What an interpreter says when it, and not the interactor, chose to exit with 1 or 2.
const BROKEN: [&str; 6] = [
    "Traceback (most recent call last)",
    "SyntaxError",
    "can't open file",
    "Exception in thread",
    "Could not find or load main class",
    "\nNode.js v",
];

const SOLUTION: u8 = b'>';
const INTERACTOR: u8 = b'<';

struct Dialogue {
    /// The last lines, each after the mark of its speaker.
    text: Vec<u8>,
    speaker: u8,
    last_word: Instant,
    solution_bytes: u64,
}

struct Side {
    running: Running,
    ended: Option<Run>,
    /// Keeps its input from ending, even when the other side's output has.
    hold: Option<PipeWriter>,
    /// Closed when all its output has been carried.
    carrying: mpsc::Receiver<()>,
}

/// Runs both. A testlib interactor may leave a `report` for a checker.
pub(crate) fn interact(
    program: &Program,
    limits: Limits,
    interactor: &Checker,
    [input, report, answer]: [&Data; 3],
) -> Result<Outcome> {
    let call = interactor.call(input, report, answer)?;
    let dialogue =
        Dialogue { text: Vec::new(), speaker: 0, last_word: Instant::now(), solution_bytes: 0 };
    let dialogue = Arc::new(Mutex::new(dialogue));
    let (solution_input, to_solution) = io::pipe()?;
    let (host_input, to_host) = io::pipe()?;
    let start = |program: &Program,
                 limits: Limits,
                 input: PipeReader,
                 hold: &PipeWriter,
                 to: &PipeWriter,
                 mark: u8| {
        let (output, pipe) = io::pipe()?;
        // Waiting for the other side is no fault.
        let limits = limits.with_idle(Duration::MAX);
        let running = Running::start(program, input.into(), Some(Stdio::from(pipe)), limits)?;
        let carrying = carry(output, to.try_clone()?, mark, dialogue.clone());
        anyhow::Ok(Side { running, ended: None, hold: Some(hold.try_clone()?), carrying })
    };
    let mut host =
        start(&call.program, interactor.limits, host_input, &to_host, &to_solution, INTERACTOR)?;
    let mut solution = start(program, limits, solution_input, &to_solution, &to_host, SOLUTION)?;
    drop((to_solution, to_host));

    let accepts = |run: &Run| {
        interactor.ruling("", &call, run).is_ok_and(|ruling| ruling.objection.is_none())
    };
    let (mut run, host_run) = loop {
        if solution.ended.is_none() {
            solution.ended = solution.running.wait_for(PAUSE)?;
        }
        if solution.ended.as_ref().is_some_and(|run| run.end == End::Exit(0)) {
            host.hold = None;
        }
        if host.ended.is_none() {
            host.ended = host.running.wait_for(if solution.ended.is_some() {
                PAUSE
            } else {
                Duration::ZERO
            })?;
        }
        let (quiet, written) = lock(&dialogue).state();
        let host_waits = host.idle().min(quiet) > SETTLED;
        match (&solution.ended, &host.ended) {
            (Some(run), Some(host_run)) => break (run.clone(), Some(host_run.clone())),
            (Some(run), None) if run.end != End::Exit(0) && host_waits => {
                break (run.clone(), None);
            }
            (Some(_), None) if host.idle().min(quiet) > interactor.limits.idle => {
                host.running.stop(End::Waiting)
            }
            (Some(_), None) => {}
            (None, Some(host_run)) if !accepts(host_run) => solution.running.stop(End::Exit(0)),
            (None, _) if written > limits.output => solution.running.stop(End::OutputLimit),
            (None, _) if solution.idle().min(host.idle()).min(quiet) > patience(limits) => {
                solution.running.stop(End::Deadlock);
            }
            (None, Some(_)) => solution.hold = None,
            // It may have closed its output and gone on.
            (None, None) if host_waits && solution.is_silent() => host.hold = None,
            (None, None) => {}
        }
    };

    let was_left = host.hold.is_none();
    for side in [solution, host] {
        drop(side.running);
        let _ = side.carrying.recv_timeout(SETTLED);
    }
    let last_lines = lock(&dialogue).last_lines();
    run.stdout = Data::of(&last_lines)?;
    run.limits = limits;

    let mut fault = Fault::of_end(&run)?;
    let mut message = String::new();
    if let Some(host_run) = host_run.filter(|_| fault.is_none() || !was_left) {
        let ruling = interactor.ruling("interactor", &call, &host_run)?;
        if let Some(objection) = ruling.objection {
            let is_broken = BROKEN.iter().any(|words| ruling.message.contains(words));
            let lacked_input = was_left && ruling.message.contains("EOFError");
            if interactor.convention == Convention::Testlib && is_broken && !lacked_input {
                bail!("the interactor `{}` crashed\n{}", interactor.program, ruling.message);
            }
            fault = Some(Fault::wrong_answer(objection, &run)?);
        }
        message = ruling.message;
    }
    let title = "the dialogue's end (> from the solution, < from the interactor):";
    let fault = fault.map(|fault| fault.with(title, &show::excerpt(&last_lines, LINES)));
    Ok(Outcome { run, fault, message })
}

/// How long both sides may do nothing. Outside Linux, computing looks the same as that.
fn patience(limits: Limits) -> Duration {
    let unseen = if cfg!(target_os = "linux") { Duration::ZERO } else { limits.time };
    limits
        .time
        .saturating_mul(2)
        .clamp(Duration::from_secs(2), Duration::from_secs(4))
        .min(limits.idle)
        + unseen
}

impl Side {
    fn idle(&self) -> Duration {
        if self.ended.is_some() { Duration::MAX } else { self.running.idle() }
    }

    fn is_silent(&self) -> bool {
        self.carrying.try_recv() == Err(mpsc::TryRecvError::Disconnected)
    }
}

fn carry(
    mut from: PipeReader,
    mut to: PipeWriter,
    speaker: u8,
    dialogue: Arc<Mutex<Dialogue>>,
) -> mpsc::Receiver<()> {
    let (alive, carrying) = mpsc::channel();
    thread::spawn(move || {
        let _alive = alive;
        let mut buffer = [0; 16 << 10];
        while let Ok(length @ 1..) = from.read(&mut buffer) {
            lock(&dialogue).add(speaker, &buffer[..length]);
            // The listener may have gone, which must not kill the speaker with a broken pipe.
            let _ = to.write_all(&buffer[..length]);
        }
    });
    carrying
}

impl Dialogue {
    fn add(&mut self, speaker: u8, bytes: &[u8]) {
        for line in bytes.split_inclusive(|&byte| byte == b'\n') {
            let is_open = self.text.last().is_some_and(|&byte| byte != b'\n');
            if is_open && speaker != self.speaker {
                self.text.push(b'\n');
            }
            if !is_open || speaker != self.speaker {
                self.text.extend([speaker, b' ']);
            }
            self.text.extend(line);
            self.speaker = speaker;
        }
        if self.text.len() > 2 * KEPT {
            self.text.drain(..self.text.len() - KEPT);
        }
        if speaker == SOLUTION {
            self.solution_bytes += bytes.len() as u64;
        }
        self.last_word = Instant::now();
    }

    /// How long nobody has spoken, and how much the solution has written.
    fn state(&self) -> (Duration, u64) {
        (self.last_word.elapsed(), self.solution_bytes)
    }

    fn last_lines(&self) -> String {
        String::from_utf8_lossy(&self.text)
            .lines()
            .tail(LINES)
            .map(|line| format!("{line}\n"))
            .join("")
    }
}

fn lock(dialogue: &Mutex<Dialogue>) -> MutexGuard<'_, Dialogue> {
    dialogue.lock().unwrap_or_else(PoisonError::into_inner)
}
