//! What a program under test may read, write and do.
//!
//! [`Toolchain::sandboxed`](crate::Toolchain::sandboxed) turns the sandbox on. On Linux the kernel
//! enforces it. Elsewhere a program only gets copies of its files and a clean environment, and the
//! user is told so.

#[cfg_attr(
    all(
        feature = "sandbox",
        target_os = "linux",
        target_pointer_width = "64",
        target_endian = "little"
    ),
    path = "linux.rs"
)]
mod kernel;
mod paths;

use std::{
    env,
    path::{Path, PathBuf},
    process::Command,
    sync::Once,
};

use itertools::Itertools;

pub(crate) use self::kernel::Restrictions;
pub use self::paths::hide;
use crate::show;

/// The most processes and threads that a program may have at one time.
pub(crate) const MOST_TASKS: u64 = 500;

/// What a user can do when the sandbox may be why a program fails.
pub(crate) const WAY_OUT: &str = "if you trust the program, give --no-sandbox";

/// The variables that list a toolchain's folders, or those of the user's libraries.
const FOLDER_VARIABLES: &str = "CPATH C_INCLUDE_PATH CPLUS_INCLUDE_PATH LIBRARY_PATH \
    LD_LIBRARY_PATH DYLD_LIBRARY_PATH SDKROOT INCLUDE LIB RUSTUP_HOME CARGO_HOME GOROOT GOPATH \
    GOMODCACHE JAVA_HOME CLASSPATH NODE_PATH PYTHONHOME PYTHONPATH PYTHONUSERBASE PYENV_ROOT \
    VIRTUAL_ENV CONDA_PREFIX";

/// The other variables that toolchains need. Those from `SYSTEMROOT` on are for Windows.
const OTHER_VARIABLES: &str = "PATH HOME RUSTUP_TOOLCHAIN GOFLAGS PYENV_VERSION PYTHONHASHSEED \
    ASAN_OPTIONS UBSAN_OPTIONS RUST_BACKTRACE DEVELOPER_DIR \
    SYSTEMROOT SYSTEMDRIVE WINDIR COMSPEC PATHEXT USERPROFILE APPDATA LOCALAPPDATA PROGRAMDATA \
    PROGRAMFILES PROGRAMFILES(X86)";

/// What a program may do besides using its working folder and its standard streams.
#[derive(Clone, Debug, Default)]
#[cfg_attr(not(all(feature = "sandbox", target_os = "linux")), allow(dead_code))]
pub(crate) struct Sandbox {
    /// Whether it may read only `reads` and `writes`. If not, it may read whatever the user can.
    pub(crate) is_isolated: bool,
    pub(crate) reads: Vec<PathBuf>,
    pub(crate) writes: Vec<PathBuf>,
    /// A compiler works in the folder of the sources, and its files must belong to the user.
    pub(crate) is_compiler: bool,
    /// Whether it needs a `/dev/shm`, where POSIX semaphores are kept.
    pub(crate) uses_semaphores: bool,
}

impl Sandbox {
    /// For a program that may read whatever the user can.
    pub(crate) fn new() -> Self {
        static NOTE: Once = Once::new();
        NOTE.call_once(|| {
            let gaps = kernel::gaps();
            if !gaps.is_empty() {
                let gaps = gaps.iter().join(", or ");
                show::note(format!("note: on this system a program is not stopped from {gaps}"));
            }
        });
        Self::default()
    }

    /// For a program that may read only the system, `libraries`, and the toolchains that `tools`
    /// belong to. It is not given the `cache`, which holds other people's builds.
    pub(crate) fn isolated(tools: &[PathBuf], libraries: &[PathBuf], cache: &Path) -> Self {
        Self { is_isolated: true, reads: paths::readable(tools, libraries, cache), ..Self::new() }
    }

    /// Keeps only the entries of `/etc` that the C library reads. For root each entry is a rule of
    /// its own, and all of them would double the time of a native program's short run.
    pub(crate) fn trim_for_native_program(&mut self) {
        const NEEDED: [&str; 6] =
            ["", "ld.so.cache", "localtime", "nsswitch.conf", "passwd", "group"];
        let is_needed = |entry: &Path| NEEDED.map(Path::new).contains(&entry);
        self.reads.retain(|path| path.strip_prefix("/etc").map_or(true, is_needed));
    }

    /// The last line of `stderr` that reports a denial which may have hindered an honest program.
    /// There is none if an isolated program has tried to open [what is hidden](hide).
    pub(crate) fn hindrance<'a>(&self, stderr: &'a str) -> Option<&'a str> {
        let mut denials = stderr.lines().filter(|line| mentions_denial(line));
        let is_cheating = self.is_isolated && denials.clone().any(paths::mentions_hidden);
        denials.next_back().filter(|_| protects_files() && !is_cheating)
    }

    /// Replaces the environment of `command`, which could hold secrets or change a number's format.
    pub(crate) fn set_environment(command: &mut Command) {
        let names = FOLDER_VARIABLES.split_whitespace().chain(OTHER_VARIABLES.split_whitespace());
        command.env_clear().envs(names.filter_map(|name| Some((name, env::var_os(name)?))));
        let locale = if cfg!(target_vendor = "apple") { "en_US.UTF-8" } else { "C.UTF-8" };
        // Libraries that find no name here look up the user id, which may have no account.
        command.env("LC_ALL", locale).env("USER", "gridwork");
    }
}

/// Whether the kernel keeps a program from the user's files. If not, it must get copies.
pub(crate) fn protects_files() -> bool {
    kernel::protects_files()
}

/// Whether `message` reports an error of the kind that the sandbox causes.
pub(crate) fn mentions_denial(message: &str) -> bool {
    let message = message.to_lowercase();
    ["permission denied", "operation not permitted", "accessdeniedexception"]
        .iter()
        .any(|words| message.contains(words))
}
