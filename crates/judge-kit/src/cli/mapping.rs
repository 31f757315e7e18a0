//! Maps an input file into memory, and notices if the file changes.
//!
//! This needs `unsafe` code, but copying a file into fresh memory costs a page fault for
//! every 4 KB, which on a judge-sized input is a large part of the whole run.
//!
//! Another process may write to a mapped file, or truncate it. So [`check_unchanged`] is called before
//! answers are written, and the SIGBUS that truncation raises becomes the same error.
#![allow(unsafe_code)]

use std::{
    ffi::c_int,
    fs::File,
    io::{self, Seek},
    os::unix::fs::MetadataExt,
    ptr, slice,
    sync::OnceLock,
};

use rustix::{
    mm::{MapFlags, ProtFlags, mmap},
    process::Signal,
};

const CHANGED: &str = "the input file was changed while it was being read";

/// The one mapped file, and its [`version`] when it was mapped.
static MAPPED: OnceLock<(File, Version)> = OnceLock::new();

/// A file's length, and when it was last written.
type Version = (u64, i64, i64);

unsafe extern "C" {
    fn signal(number: c_int, handler: Option<extern "C" fn(c_int)>) -> usize;
    safe fn _exit(status: c_int) -> !;
}

/// The rest of `file`, or `None` if it cannot be mapped. A process maps one file, until it ends.
pub(super) fn map(mut file: &File) -> Option<&'static [u8]> {
    let start = usize::try_from(file.stream_position().ok()?).ok()?;
    let version = version(file)?;
    let length = usize::try_from(version.0).ok()?;
    MAPPED.set((file.try_clone().ok()?, version)).ok()?;
    let flags = MapFlags::SHARED | MapFlags::POPULATE;
    // SAFETY: the handler makes only async-signal-safe calls. The mapping is new, read-only and
    // never removed. Its bytes stay the same unless another process changes the file, which no
    // program can prevent; then the run ends with an error before another answer is written.
    let bytes = unsafe {
        signal(Signal::BUS.as_raw(), Some(on_bus_error));
        let address = mmap(ptr::null_mut(), length, ProtFlags::READ, flags, file, 0).ok()?;
        slice::from_raw_parts(address.cast::<u8>(), length)
    };
    bytes.get(start..)
}

pub(super) fn check_unchanged() -> io::Result<()> {
    if has_changed() { Err(io::Error::other(CHANGED)) } else { Ok(()) }
}

fn has_changed() -> bool {
    MAPPED.get().is_some_and(|(file, mapped)| version(file) != Some(*mapped))
}

fn version(file: &File) -> Option<Version> {
    file.metadata().ok().map(|metadata| (metadata.len(), metadata.mtime(), metadata.mtime_nsec()))
}

extern "C" fn on_bus_error(number: c_int) {
    if has_changed() {
        for part in ["error: ", CHANGED, "\n"] {
            let _ = rustix::io::write(rustix::stdio::stderr(), part.as_bytes());
        }
        _exit(1);
    }
    // SAFETY: a null handler is `SIG_DFL`. The fault happens again, and ends the process as usual.
    unsafe { signal(number, None) };
}

#[cfg(test)]
mod tests {
    use std::io::{Seek, SeekFrom, Write};

    #[test]
    fn a_mapping_holds_the_rest_of_the_file_and_notices_a_change() {
        let bytes: Vec<u8> = (0..10_000).map(|index| (index % 251) as u8).collect();
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(&bytes).unwrap();
        file.seek(SeekFrom::Start(4099)).unwrap();
        assert_eq!(super::map(&file), Some(&bytes[4099..]));
        assert!(super::check_unchanged().is_ok());
        file.write_all(&bytes).unwrap();
        assert!(super::check_unchanged().is_err());
    }
}
