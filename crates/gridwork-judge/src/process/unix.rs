//! Process groups and resource usage on Unix.
//!
//! This is the only `unsafe` code in the judge. `std` reports no child's processor time or peak
//! memory, and has no safe way to set a limit between fork and exec.
#![allow(unsafe_code)]

use std::{
    io,
    mem::MaybeUninit,
    os::unix::process::{CommandExt, ExitStatusExt},
    process::{Child, Command, ExitStatus},
    time::Duration,
};

use rustix::process::{Pid, Resource, Rlimit, Signal, getrlimit, kill_process_group, setrlimit};

use super::{End, Limits, Usage};

/// Gives the program its stack and a process group of its own, and lets the kernel end it if nobody
/// else does.
pub(super) fn confine(command: &mut Command, limits: Limits) {
    let seconds = Some(limits.time.as_secs().saturating_add(2));
    let stack = Rlimit { current: Some(limits.stack()), ..getrlimit(Resource::Stack) };
    let restrict = move || {
        // Each fails only if a tighter limit is in force already.
        let _ = setrlimit(Resource::Cpu, Rlimit { current: seconds, maximum: seconds });
        let _ = setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) });
        let _ = setrlimit(Resource::Stack, stack);
        Ok(())
    };
    // SAFETY: `restrict` makes three system calls. It takes no lock and allocates nothing.
    unsafe { command.process_group(0).pre_exec(restrict) };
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
pub(super) fn wait(child: Child) -> io::Result<(End, Usage)> {
    let id = child.id() as libc::pid_t;
    let (end, mut usage) = reap(id)?;
    kill(child.id());
    while let Ok((_, orphan)) = reap(-id) {
        usage.time += orphan.time;
        usage.memory = usage.memory.max(orphan.memory);
    }
    Ok((end, usage))
}

/// Waits for the child `id`, or for any in the group `-id`.
fn reap(id: libc::pid_t) -> io::Result<(End, Usage)> {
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
    let end = status.signal().map_or(End::Exit(status.code().unwrap_or(-1)), End::Signal);
    let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    Ok((end, Usage { time: time(usage.ru_utime) + time(usage.ru_stime), memory: peak(&usage) }))
}

pub(super) fn kill(id: u32) {
    if let Some(group) = Pid::from_raw(id as i32) {
        // The group may be gone already.
        let _ = kill_process_group(group, Signal::KILL);
    }
}

pub(super) fn own_peak_memory() -> u64 {
    let mut usage = no_usage();
    // SAFETY: the pointer is to a live value of the right type.
    unsafe { libc::getrusage(libc::RUSAGE_SELF, &mut usage) };
    peak(&usage)
}

fn no_usage() -> libc::rusage {
    // SAFETY: it holds only integers, for which zero is valid.
    unsafe { MaybeUninit::zeroed().assume_init() }
}

fn peak(usage: &libc::rusage) -> u64 {
    usage.ru_maxrss as u64 * if cfg!(target_vendor = "apple") { 1 } else { 1024 }
}

#[cfg(test)]
mod tests {
    use super::{super::portable, *};

    #[test]
    fn exit_statuses_agree_with_the_safe_version() {
        for status in [0, 1, 101] {
            let start = |confine: fn(&mut Command, Limits)| {
                let mut command = Command::new("sh");
                confine(
                    command.args(["-c", &format!("exit {status}")]),
                    Limits::of_time(Duration::from_secs(9)),
                );
                command.spawn().unwrap()
            };
            let (end, usage) = wait(start(confine)).unwrap();
            assert_eq!(
                (end, portable::wait(start(portable::confine)).unwrap().0),
                (End::Exit(status), end)
            );
            assert!(usage.memory > 0);
        }
    }
}
