//! A running program and its descendants, as their job shows them.

use std::{
    collections::HashMap,
    path::Path,
    time::{Duration, Instant},
};

use super::{Group, Usage, WORK};

pub(super) struct Family {
    job: Group,
    /// The time of every thread ever seen, for where the job keeps no account.
    threads: HashMap<(u32, u64), Duration>,
    usage: Usage,
    last_busy: Option<Instant>,
    time_when_busy: Duration,
}

impl Family {
    pub(super) fn of(job: &Group, _: &Path) -> Self {
        Self {
            job: job.clone(),
            threads: HashMap::new(),
            usage: Usage::default(),
            last_busy: None,
            time_when_busy: Duration::ZERO,
        }
    }

    /// The most that the members have been seen to use, together.
    pub(super) fn usage(&self) -> Usage {
        self.usage
    }

    pub(super) fn last_busy(&self) -> Option<Instant> {
        self.last_busy
    }

    pub(super) fn look(&mut self) {
        let mut time = self.job.time();
        if time.is_zero() {
            for (thread, time) in self.job.thread_times() {
                // One that has just ended may show nothing.
                let known = self.threads.entry(thread).or_default();
                *known = time.max(*known);
            }
            time = self.threads.values().sum();
        }
        self.usage = self.usage.max(Usage { time, memory: self.job.memory() });
        if self.usage.time >= self.time_when_busy + WORK {
            self.last_busy = Some(Instant::now());
            self.time_when_busy = self.usage.time;
        }
    }

    /// No member can leave the job, which is ended as a whole.
    pub(super) fn kill(&mut self) {}
}

pub(super) fn adopt_orphans() {}

pub(crate) fn kill_strays() {}
