//! A running program and its descendants, as Linux shows them in `/proc`.

use std::{collections::HashSet, thread, time::Duration};

use procfs::process::Stat;
use rustix::process::{self as system, Pid, Signal};

use super::Usage;

pub(super) struct Family {
    head: i32,
    /// The members last seen, by id and start time. One stays a member if its parent dies.
    known: HashSet<(i32, u64)>,
}

impl Family {
    pub(super) fn of(head: u32) -> Self {
        Self { head: head as i32, known: HashSet::new() }
    }

    /// What the members use now, together.
    pub(super) fn usage(&mut self) -> Usage {
        let members =
            with_descendants(|stat| stat.pgrp == self.head || self.known.contains(&identity(stat)));
        self.known = members.iter().map(identity).collect();
        let ticks =
            members.iter().map(|stat| stat.utime + stat.stime + (stat.cutime + stat.cstime) as u64);
        Usage {
            time: Duration::from_millis(ticks.sum::<u64>() * 1000 / procfs::ticks_per_second()),
            memory: members.iter().map(|stat| stat.rss).sum::<u64>() * procfs::page_size(),
        }
    }

    /// Ends every member that has been seen, even outside the process group.
    pub(super) fn kill(&mut self) {
        if !self.known.is_empty() {
            with_descendants(|stat| self.known.contains(&identity(stat))).iter().for_each(kill);
        }
    }
}

/// Makes orphans children of this process, where [`kill_strays`] finds them.
pub(super) fn adopt_orphans() {
    // If the kernel refuses, process groups still cover all but deliberate daemons.
    let _ = system::set_child_subreaper(Some(system::getpid()));
}

/// Ends everything that this process started and that is still running.
pub(crate) fn kill_strays() {
    let own = std::process::id() as i32;
    // A stray may fork as it is killed, so look again, but not for ever.
    for _ in 0..100 {
        let strays = with_descendants(|stat| stat.ppid == own);
        if strays.iter().all(|stat| stat.state == 'Z') {
            return;
        }
        strays.iter().for_each(kill);
        thread::sleep(Duration::from_millis(5));
    }
}

fn with_descendants(is_root: impl Fn(&Stat) -> bool) -> Vec<Stat> {
    let all = procfs::process::all_processes().into_iter().flatten();
    let (mut found, mut rest): (Vec<Stat>, Vec<Stat>) =
        all.filter_map(|process| process.ok()?.stat().ok()).partition(is_root);
    let mut next = 0;
    while let Some(parent) = found.get(next).map(|stat| stat.pid) {
        found.extend(rest.extract_if(.., |stat| stat.ppid == parent));
        next += 1;
    }
    found
}

fn identity(stat: &Stat) -> (i32, u64) {
    (stat.pid, stat.starttime)
}

fn kill(stat: &Stat) {
    if let Some(id) = Pid::from_raw(stat.pid) {
        // It may be gone already.
        let _ = system::kill_process(id, Signal::KILL);
    }
}
