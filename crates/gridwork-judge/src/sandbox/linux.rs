//! The sandbox on Linux. It needs no privileges, and a namespace only for a private `/dev/shm`.
//!
//! Landlock confines files and signals. Seccomp filters cover what Landlock does not: sockets, and
//! a file's mode and owner. A resource limit bounds the number of processes.

use std::{collections::BTreeMap, env, fs, io, path::Path, sync::LazyLock, thread};

use anyhow::Result;
use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreated,
    RulesetCreatedAttr, Scope, path_beneath_rules,
};
use rustix::{
    mount::{MountFlags, MountPropagationFlags, mount, mount_change},
    process::{Resource, Rlimit, Uid, getegid, geteuid, getpid, setrlimit},
    thread::{
        self as credentials, CapabilitiesSecureBits, CapabilitySet, CapabilitySets, UnshareFlags,
    },
};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

use super::{MOST_TASKS, Sandbox};
use crate::{parallel, process::contention};

/// The newest version of Landlock whose rights are used. An older kernel enforces those that it has.
const LANDLOCK: ABI = ABI::V9;

const DEVICES: [&str; 5] = ["/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom"];

const SHARED_MEMORY: &str = "/dev/shm";

/// Root's programs run as this number plus their process id. Systems leave this range unused.
const FIRST_SPARE_USER: u32 = 0x7000_0000;

static KERNEL: LazyLock<Kernel> = LazyLock::new(Kernel::detect);

/// What the running kernel can enforce.
struct Kernel {
    confines_files: bool,
    confines_signals: bool,
    filters: Option<Filters>,
}

struct Filters {
    denying: BpfProgram,
    ignoring: BpfProgram,
}

/// All that is prepared before a fork, since the child must not allocate.
pub(crate) struct Restrictions {
    ruleset: Option<RulesetCreated>,
    /// For a program that needs a `/dev/shm`: the maps that keep its user and group ids.
    id_maps: Option<[String; 2]>,
    may_change_user: bool,
    /// The user's other processes count towards the kernel's limit too.
    other_tasks: u64,
    /// Its own limit, plus a margin for programs that start on the other cores.
    own_tasks: u64,
}

impl Restrictions {
    pub(crate) fn of(sandbox: &Sandbox) -> Result<Self> {
        static CORES: LazyLock<u64> = LazyLock::new(|| parallel::cores() as u64);
        // A new mount would cover the files that the judge itself keeps there.
        let is_in_use =
            sandbox.reads.iter().chain(&sandbox.writes).any(|path| path.starts_with(SHARED_MEMORY));
        let id_maps = || [geteuid().as_raw(), getegid().as_raw()].map(|id| format!("{id} {id} 1"));
        Ok(Self {
            ruleset: KERNEL.confines_files.then(|| ruleset(sandbox)).transpose()?,
            id_maps: (sandbox.uses_semaphores && !is_in_use).then(id_maps),
            may_change_user: !sandbox.is_compiler,
            other_tasks: contention::tasks_on_machine(),
            own_tasks: MOST_TASKS + 32 * *CORES,
        })
    }

    /// Confines the calling process permanently. It makes only system calls.
    pub(crate) fn apply(&mut self) -> io::Result<()> {
        let is_mounted =
            self.id_maps.as_ref().is_some_and(|maps| mount_shared_memory(maps).is_ok());
        let is_alone = self.may_change_user && geteuid().is_root() && become_spare_user().is_ok();
        drop_capabilities()?;
        let tasks = Some(self.own_tasks + if is_alone { 0 } else { self.other_tasks });
        // This fails only if a tighter limit is in force already.
        let _ = setrlimit(Resource::Nproc, Rlimit { current: tasks, maximum: tasks });

        credentials::set_no_new_privs(true)?;
        if let Some(ruleset) = self.ruleset.take() {
            let all = AccessFs::from_all(LANDLOCK);
            ruleset
                .add_rules(path_beneath_rules(is_mounted.then_some(SHARED_MEMORY), all))
                .and_then(RulesetCreated::restrict_self)
                .map_err(|_| io::Error::last_os_error())?;
        }
        for filter in KERNEL.filters.iter().flat_map(|all| [&all.denying, &all.ignoring]) {
            seccompiler::apply_filter(filter).map_err(|_| io::Error::last_os_error())?;
        }
        Ok(())
    }
}

/// Gives the calling process a small, empty `/dev/shm`, since the real one holds other programs'
/// files. It fails where namespaces are not allowed.
fn mount_shared_memory([user_map, group_map]: &[String; 2]) -> io::Result<()> {
    #[allow(deprecated, reason = "it is unsound only for the table of open files")]
    let unshare = credentials::unshare;
    if !geteuid().is_root() {
        unshare(UnshareFlags::NEWUSER)?;
        fs::write("/proc/self/setgroups", "deny")?;
        fs::write("/proc/self/uid_map", user_map)?;
        fs::write("/proc/self/gid_map", group_map)?;
    }
    unshare(UnshareFlags::NEWNS)?;
    // Otherwise the new mount would appear outside the namespace too.
    mount_change(c"/", MountPropagationFlags::PRIVATE | MountPropagationFlags::REC)?;
    Ok(mount(c"tmpfs", SHARED_MEMORY, c"tmpfs", MountFlags::empty(), c"size=64m,nr_inodes=16k")?)
}

/// The limit on processes does not apply to root, so root's program gets an unused user id.
fn become_spare_user() -> io::Result<()> {
    let user = Uid::from_raw(FIRST_SPARE_USER + getpid().as_raw_pid() as u32);
    credentials::set_capabilities_secure_bits(CapabilitiesSecureBits::NO_SETUID_FIXUP)?;
    Ok(credentials::set_thread_res_uid(user, user, user)?)
}

/// Root keeps only its access to files, which it needs for a toolchain in its home folder. Landlock
/// still decides which files.
fn drop_capabilities() -> io::Result<()> {
    let kept = credentials::capabilities(None)?.permitted & CapabilitySet::DAC_OVERRIDE;
    let sets = CapabilitySets { effective: kept, permitted: kept, inheritable: kept };
    credentials::set_capabilities(None, sets)?;
    if !kept.is_empty() {
        credentials::configure_capability_in_ambient_set(kept, true)?;
    }
    Ok(())
}

fn ruleset(sandbox: &Sandbox) -> Result<RulesetCreated> {
    let (read, all) = (AccessFs::from_read(LANDLOCK), AccessFs::from_all(LANDLOCK));
    let everything = (!sandbox.is_isolated).then_some(Path::new("/"));
    let of_files = AccessFs::ReadFile | AccessFs::WriteFile | AccessFs::Truncate;
    Ok(Ruleset::default()
        .handle_access(all)?
        .scope(Scope::from_all(LANDLOCK))?
        .create()?
        .add_rules(path_beneath_rules(everything, read))?
        .add_rules(path_beneath_rules(&sandbox.reads, read))?
        .add_rules(path_beneath_rules(&sandbox.writes, all))?
        .add_rules(path_beneath_rules(DEVICES, of_files))?)
}

impl Kernel {
    fn detect() -> Self {
        let strict = || Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
        let confines = |access: AccessFs| strict().handle_access(access).is_ok();
        let confines_signals = strict().scope(Scope::Signal).is_ok();
        let filters = Filters::new(&confines, confines_signals).ok();
        // A filter applies only to the thread that installs it.
        let works = |filters: &Filters| {
            let install = || seccompiler::apply_filter(&filters.denying).is_ok();
            thread::scope(|scope| scope.spawn(install).join().unwrap_or(false))
        };
        Self {
            confines_files: confines(AccessFs::WriteFile),
            confines_signals,
            filters: filters.filter(works),
        }
    }
}

/// The rules for each system call. One with no rules always matches.
type Calls = BTreeMap<i64, Vec<SeccompRule>>;

impl Filters {
    fn new(confines: &dyn Fn(AccessFs) -> bool, confines_signals: bool) -> Result<Self> {
        use libc::*;

        // io_uring can open sockets, and the others make or read things that outlive a program.
        let mut denied = always(&[SYS_socket, SYS_io_uring_setup, SYS_keyctl, SYS_add_key]);
        denied.extend(always(&[SYS_shmget, SYS_msgget, SYS_semget]));
        if confines(AccessFs::ResolveUnix) {
            denied.insert(SYS_socket, vec![argument(0, SeccompCmpOp::Ne, AF_UNIX)?]);
        }
        if !confines(AccessFs::Truncate) {
            // `O_TRUNC` empties a file even if it is not opened for writing, which is all that this
            // Landlock checks. A filter cannot read the flags of `openat2`.
            denied.extend(always(&[SYS_truncate, SYS_openat2]));
            denied.insert(SYS_openat, truncates_without_writing(2)?);
            #[cfg(target_arch = "x86_64")]
            denied.insert(SYS_open, truncates_without_writing(1)?);
        }
        if !confines_signals {
            // Without Landlock's help, only the judge and `kill(-1)` can be protected.
            let targets =
                [-1, std::process::id().cast_signed(), -rustix::process::getpgrp().as_raw_pid()];
            let rules = targets.into_iter().map(|id| argument(0, SeccompCmpOp::Eq, id));
            denied.insert(SYS_kill, rules.collect::<Result<_>>()?);
        }

        // These succeed and do nothing, since `daemon` and the copying of a file must not fail.
        // The first two would let a process leave the group by which it is counted and ended.
        let mut ignored = always(&[SYS_setsid, SYS_setpgid]);
        const FCHMODAT2: i64 = 452;
        ignored.extend(always(&[SYS_fchmod, SYS_fchmodat, FCHMODAT2, SYS_fchown, SYS_fchownat]));
        ignored.extend(always(&[SYS_utimensat, SYS_setxattr, SYS_lsetxattr, SYS_fsetxattr]));
        #[cfg(target_arch = "x86_64")]
        ignored.extend(always(&[SYS_chmod, SYS_chown, SYS_lchown, SYS_utime, SYS_utimes]));
        Ok(Self { denying: filter(denied, EACCES)?, ignoring: filter(ignored, 0)? })
    }
}

fn always(calls: &[i64]) -> Calls {
    calls.iter().map(|&call| (call, Vec::new())).collect()
}

fn argument(index: u8, operator: SeccompCmpOp, value: i32) -> Result<SeccompRule> {
    let value = value.cast_unsigned().into();
    let condition = SeccompCondition::new(index, SeccompCmpArgLen::Dword, operator, value)?;
    Ok(SeccompRule::new(vec![condition])?)
}

/// The rules for an `open` whose flags are the argument at `index`.
fn truncates_without_writing(index: u8) -> Result<Vec<SeccompRule>> {
    const NO_ACCESS: i32 = libc::O_WRONLY | libc::O_RDWR;
    let mask = SeccompCmpOp::MaskedEq((NO_ACCESS | libc::O_TRUNC) as u64);
    let rule = |mode| argument(index, mask.clone(), mode | libc::O_TRUNC);
    Ok(vec![rule(libc::O_RDONLY)?, rule(NO_ACCESS)?])
}

/// The `calls` return `errno` at once. All others are allowed.
fn filter(calls: Calls, errno: i32) -> Result<BpfProgram> {
    let (action, arch) = (SeccompAction::Errno(errno as u32), env::consts::ARCH.try_into()?);
    Ok(SeccompFilter::new(calls, SeccompAction::Allow, action, arch)?.try_into()?)
}

pub(super) fn protects_files() -> bool {
    KERNEL.confines_files
}

/// What this kernel cannot stop a program from doing.
pub(super) fn gaps() -> Vec<&'static str> {
    let all = [
        (KERNEL.confines_files, "reading and changing your files"),
        (KERNEL.filters.is_some(), "using the network"),
        (KERNEL.confines_signals, "ending your other programs"),
    ];
    all.into_iter().filter_map(|(is_enforced, gap)| (!is_enforced).then_some(gap)).collect()
}

#[cfg(test)]
mod tests {
    use rustix::fs::{Mode, OFlags, open};

    use super::*;

    #[test]
    fn on_an_old_kernel_opening_a_file_to_read_cannot_empty_it() {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, "kept").unwrap();
        let filters = Filters::new(&|_| false, true).unwrap();
        let test = move || {
            seccompiler::apply_filter(&filters.denying).unwrap();
            assert!(open(file.path(), OFlags::RDONLY | OFlags::TRUNC, Mode::empty()).is_err());
            assert_eq!(fs::read(&file).unwrap(), b"kept");
            fs::write(&file, "new").unwrap();
        };
        thread::spawn(test).join().unwrap();
    }
}
