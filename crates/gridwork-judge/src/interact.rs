//! A solution and an interactor, talking through pipes.
//!
//! When one side fails, the other sees its input end and usually fails too. So the judge carries
//! every byte, and ends the interactor's input only once the solution has ended well. A rejection
//! then counts against a solution that crashed only if it was earned by what the solution said.
//! The solution's input ends as soon as the interactor closes its output.

use std::{
    io::{self, PipeReader, PipeWriter, Read, Write},
    process::Stdio,
    sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};
use itertools::Itertools;

use crate::{
    Checker, Convention, Data, End, Fault, Limits, Outcome, Program, Run,
    checker::Ruling,
    process::{self, Running},
    show,
};

/// A side that has done nothing for this long is waiting for input.
const SETTLED: Duration = Duration::from_millis(200);
const PAUSE: Duration = Duration::from_millis(10);

/// The lines of the dialogue that a failure shows, and the bytes kept to find them in.
const LINES: usize = 12;
const KEPT: usize = 32 << 10;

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
    let start = |program: &Program, limits: Limits, input: PipeReader, to: PipeWriter, mark: u8| {
        let (output, pipe) = io::pipe()?;
        // Waiting for the other side is no fault.
        let limits = limits.with_idle(Duration::MAX);
        let running = Running::start(program, input.into(), Some(Stdio::from(pipe)), limits)?;
        let carrying = carry(output, to, mark, dialogue.clone());
        anyhow::Ok(Side { running, ended: None, carrying })
    };
    // Keeps the interactor's input from ending, even when the solution's output has.
    let mut hold = Some(to_host.try_clone()?);
    let mut leftovers = Some(host_input.try_clone()?);
    let mut unheard = None;
    let mut host = start(&call.program, interactor.limits, host_input, to_solution, INTERACTOR)?;
    let mut solution = start(program, limits, solution_input, to_host, SOLUTION)?;

    let mut ruling = None;
    let mut run = loop {
        if solution.ended.is_none() {
            solution.ended = solution.running.wait_for(PAUSE)?;
        }
        if host.ended.is_none()
            && solution.ended.as_ref().is_some_and(|run| run.end == End::Exit(0))
        {
            // Rejecting silence looks like failing to start, unless it is seen to listen first.
            let is_clear =
                interactor.convention == Convention::Kattis || lock(&dialogue).solution_bytes > 0;
            hold.take_if(|_| is_clear || host.idle() > SETTLED);
        }
        if host.ended.is_none() {
            host.ended = host.running.wait_for(if solution.ended.is_some() {
                PAUSE
            } else {
                Duration::ZERO
            })?;
        }
        if let Some(run) = &host.ended {
            if let Some(pipe) = leftovers.take() {
                unheard = Some(drain(pipe));
                ruling = Some(interactor.ruling("interactor", &call, run));
            }
        }
        let is_accepted = matches!(ruling, Some(Ok(Ruling { objection: None, .. })));
        let (quiet, written) = lock(&dialogue).state();
        let host_idle = host.idle().min(quiet);
        match (&solution.ended, &host.ended) {
            (Some(run), Some(_)) => break run.clone(),
            (Some(run), None) if run.end != End::Exit(0) && host_idle > SETTLED => {
                break run.clone();
            }
            (Some(_), None) if host_idle > interactor.limits.idle => {
                host.running.stop(End::Waiting)
            }
            (None, Some(_)) if !is_accepted => solution.running.stop(End::Exit(0)),
            (None, _) if written > limits.output => solution.running.stop(End::OutputLimit),
            (None, _) if solution.idle().min(host_idle) > patience(limits) => {
                solution.running.stop(End::Deadlock);
            }
            _ => {}
        }
    };

    let was_left = hold.take().is_none();
    drop(leftovers);
    for side in [solution, host] {
        drop(side.running);
        let _ = side.carrying.recv_timeout(SETTLED);
    }
    let last_lines = lock(&dialogue).last_lines();
    run.stdout = Data::of(&last_lines)?;
    run.limits = limits;

    let ruling = ruling.transpose()?.unwrap_or_default();
    if interactor.is_in_doubt(&ruling) {
        let unheard = unheard.and_then(|count| count.recv_timeout(5 * SETTLED).ok());
        let (_, written) = lock(&dialogue).state();
        let heard_silence = was_left && written == 0;
        ensure!(
            heard_silence || unheard != Some(written),
            "the interactor `{}` failed before it read anything\n{}",
            interactor.program,
            ruling.message
        );
    }
    let mut outcome = match Fault::of_end(&run)? {
        Some(fault) if ruling.objection.is_none() => {
            Outcome { message: ruling.message, ..Outcome::failed(run, fault) }
        }
        _ => Outcome::ruled(run, ruling)?,
    };
    let title = "the dialogue's end (> from the solution, < from the interactor):";
    outcome.fault =
        outcome.fault.map(|fault| fault.with(title, &show::excerpt(&last_lines, LINES)));
    Ok(outcome)
}

/// How long both sides may do nothing. On some systems computing looks the same as that.
fn patience(limits: Limits) -> Duration {
    let unseen = if process::SEES_IDLENESS { Duration::ZERO } else { limits.time };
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
}

/// Reads what an interactor that has ended never did, and sends the count of those bytes.
fn drain(mut pipe: PipeReader) -> mpsc::Receiver<u64> {
    let (sender, count) = mpsc::channel();
    thread::spawn(move || io::copy(&mut pipe, &mut io::sink()).map(|bytes| sender.send(bytes)));
    count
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
