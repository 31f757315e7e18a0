//! Maps an input file into memory.
//!
//! This is the crate's only `unsafe` code. Copying a file into fresh memory costs a page fault for
//! every 4 KiB, which on a judge-sized input is a large part of the whole run.
#![allow(unsafe_code)]

use std::{fs::File, io::Seek};

use memmap2::{Mmap, MmapOptions};

/// The rest of `file`, or `None` if it is a pipe or otherwise cannot be mapped.
pub(super) fn map(mut file: &File) -> Option<Mmap> {
    let offset = file.stream_position().ok()?;
    // SAFETY: the mapping is read-only, and is sound while no other process changes the file. A
    // solver cannot enforce that; like other tools that map their input, it relies on it.
    unsafe { MmapOptions::new().offset(offset).populate().map(file) }.ok()
}

#[cfg(test)]
mod tests {
    use std::io::{Read, Seek, SeekFrom, Write};

    #[test]
    fn a_mapping_holds_what_reading_gives() {
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(&(0..10_000).map(|index| (index % 251) as u8).collect::<Vec<_>>()).unwrap();
        for offset in [0, 3, 4096, 9_999] {
            file.seek(SeekFrom::Start(offset)).unwrap();
            let mapped = super::map(&file).unwrap();
            let mut read = Vec::new();
            file.read_to_end(&mut read).unwrap();
            assert_eq!(*mapped, *read);
        }
    }
}
