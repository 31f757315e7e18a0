//! Process groups and resource usage on Unix.
//!
//! This is the judge's only `unsafe` code on Unix. `std` reports no child's processor time or peak
//! memory, and has no safe way to set a limit between fork and exec.
#![allow(unsafe_code)]

use std::{
    fs, io,
    mem::MaybeUninit,
    os::unix::process::{CommandExt, ExitStatusExt},
    process::{Child, Command, ExitStatus},
    time::Duration,
};

use rustix::process::{Pid, Resource, Rlimit, Signal, getrlimit, kill_process_group, setrlimit};

use super::{End, Ending, Limits, Usage};

/// What a fork may touch of this process's code before it becomes the program.
const FORK_OVERHEAD: u64 = 2 << 20;

/// A process group, by the id of its head.
#[derive(Clone)]
pub(super) struct Group {
    pub(super) id: u32,
    /// The most memory that the head can have had while it was still a copy of this process.
    inherited: u64,
}

/// Starts `command` with a deep stack. With `limits` it gets a process group of its own, and the
/// kernel ends it if nobody else does.
pub(super) fn spawn(command: &mut Command, limits: Option<Limits>) -> io::Result<(Child, Group)> {
    let seconds = limits.map(|limits| limits.time.as_secs().saturating_add(2));
    let stack = limits.unwrap_or(Limits::of_time(Duration::ZERO)).wanted_stack();
    let stack = Rlimit { current: Some(stack.min(greatest_stack())), ..getrlimit(Resource::Stack) };
    let restrict = move || {
        // Each fails only if a tighter limit is in force already.
        if seconds.is_some() {
            let _ = setrlimit(Resource::Cpu, Rlimit { current: seconds, maximum: seconds });
            let _ = setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) });
        }
        let _ = setrlimit(Resource::Stack, stack);
        Ok(())
    };
    // SAFETY: `restrict` makes only system calls. It takes no lock and allocates nothing.
    unsafe { command.pre_exec(restrict) };
    if limits.is_some() {
        command.process_group(0);
    }
    let before = own_memory();
    let child = command.spawn()?;
    let group = Group { id: child.id(), inherited: before.max(own_memory()) + FORK_OVERHEAD };
    Ok((child, group))
}

/// Each thread of a C or C++ program reserves as much as the stack limit, so the limit must leave
/// room for several in the machine's memory and under any cap on address space.
pub(super) fn greatest_stack() -> u64 {
    // SAFETY: the call only reads a number.
    let pages = unsafe { libc::sysconf(libc::_SC_PHYS_PAGES) };
    let machine = (pages as u64).saturating_mul(rustix::param::page_size() as u64);
    let address_space = getrlimit(Resource::As).current.unwrap_or(u64::MAX);
    let allowed = getrlimit(Resource::Stack).maximum.unwrap_or(u64::MAX);
    allowed.min(machine / 2).min(address_space / 3)
}

/// Waits for `child`, then ends whatever is left in its group and adds the time of that.
pub(super) fn wait(child: Child, group: &Group) -> io::Result<Ending> {
    let id = child.id() as libc::pid_t;
    let (end, head) = reap(id)?;
    let mut usage = usage_of(&head);
    // A peak includes what was inherited, so a lower one is hidden. The pages touched tell of it.
    let is_hidden = usage.memory <= group.inherited;
    if is_hidden {
        usage.memory = usage.memory.min(head.ru_minflt as u64 * rustix::param::page_size() as u64);
    }
    group.kill();
    let mut orphans_peak = 0;
    while let Ok((_, orphan)) = reap(-id) {
        usage.time += usage_of(&orphan).time;
        orphans_peak = orphans_peak.max(usage_of(&orphan).memory);
    }
    let is_memory_exact = !is_hidden || orphans_peak >= usage.memory;
    usage.memory = usage.memory.max(orphans_peak);
    Ok(Ending { end, usage, is_memory_exact })
}

/// Waits for the child `id`, or for any in the group `-id`.
fn reap(id: libc::pid_t) -> io::Result<(End, libc::rusage)> {
    let mut status = 0;
    let mut usage = no_usage();
    // SAFETY: both pointers are to live values of the right type.
    while unsafe { libc::wait4(id, &mut status, 0, &mut usage) } < 0 {
        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
    let status = ExitStatus::from_raw(status);
    Ok((status.signal().map_or(End::Exit(status.code().unwrap_or(-1)), End::Signal), usage))
}

impl Group {
    pub(super) fn kill(&self) {
        if let Some(group) = Pid::from_raw(self.id as i32) {
            // The group may be gone already.
            let _ = kill_process_group(group, Signal::KILL);
        }
    }
}

/// The resident bytes that a fork would share: on Linux those with no file, and elsewhere at most
/// this process's peak.
fn own_memory() -> u64 {
    let sizes = fs::read_to_string("/proc/self/statm").unwrap_or_default();
    let pages: Vec<u64> = sizes.split(' ').map_while(|number| number.parse().ok()).collect();
    if let [_, resident, of_files, ..] = pages[..] {
        return resident.saturating_sub(of_files) * rustix::param::page_size() as u64;
    }
    let mut usage = no_usage();
    // SAFETY: the pointer is to a live value of the right type.
    unsafe { libc::getrusage(libc::RUSAGE_SELF, &mut usage) };
    usage_of(&usage).memory
}

fn no_usage() -> libc::rusage {
    // SAFETY: it holds only integers, for which zero is valid.
    unsafe { MaybeUninit::zeroed().assume_init() }
}

fn usage_of(usage: &libc::rusage) -> Usage {
    let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    let unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
    Usage {
        time: time(usage.ru_utime) + time(usage.ru_stime),
        memory: usage.ru_maxrss as u64 * unit,
    }
}
