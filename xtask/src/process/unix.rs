//! Process groups and resource usage on Unix.
//!
//! This is the only `unsafe` code in the tasks. `std` reports no child's processor time or peak
//! memory, and has no safe way to set a limit between fork and exec.
#![allow(unsafe_code)]

use std::{
    io,
    mem::MaybeUninit,
    os::unix::process::{CommandExt, ExitStatusExt},
    process::{Child, Command, ExitStatus},
    time::Duration,
};

use rustix::process::{Pid, Resource, Rlimit, Signal, kill_process_group, setrlimit};

use super::{End, Limits, Usage};

/// Gives the program a process group of its own, and lets the kernel end it if nobody else does.
pub(super) fn confine(command: &mut Command, limits: Limits) {
    let seconds = Some(limits.time.as_secs() + 2);
    let restrict = move || {
        // Either fails only if a tighter limit is in force already.
        let _ = setrlimit(Resource::Cpu, Rlimit { current: seconds, maximum: seconds });
        let _ = setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) });
        Ok(())
    };
    // SAFETY: `restrict` makes two system calls. It takes no lock and allocates nothing.
    unsafe { command.process_group(0).pre_exec(restrict) };
}

/// Waits for `child`, then ends whatever is left in its group.
pub(super) fn wait(child: Child) -> io::Result<(End, Usage)> {
    let (mut status, mut usage) = (0, no_usage());
    // SAFETY: both pointers are to live values of the right type.
    while unsafe { libc::wait4(child.id() as libc::pid_t, &mut status, 0, &mut usage) } < 0 {
        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
    kill(child.id());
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
