//! Reads a file of any size in little memory, and knows where it is.

use std::{
    fs::File,
    io::{self, BufRead, BufReader},
};

use anyhow::Result;

use crate::Data;

#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    pub(super) offset: u64,
    /// How many lines come before it.
    pub(super) line: usize,
}

pub(super) struct Cursor {
    reader: BufReader<File>,
    pub(super) place: Place,
}

impl Cursor {
    pub(super) fn new(data: &Data) -> Result<Self> {
        Ok(Self { reader: data.reader()?, place: Place::default() })
    }

    pub(super) fn peek(&mut self) -> io::Result<Option<u8>> {
        Ok(self.reader.fill_buf()?.first().copied())
    }

    /// Passes the bytes that are `wanted`, showing them to `keep`.
    pub(super) fn take(
        &mut self,
        wanted: impl Fn(u8) -> bool,
        mut keep: impl FnMut(&[u8]),
    ) -> io::Result<()> {
        loop {
            let chunk = self.reader.fill_buf()?;
            let length = chunk.iter().take_while(|&&byte| wanted(byte)).count();
            let is_done = length < chunk.len() || chunk.is_empty();
            keep(&chunk[..length]);
            self.advance(length);
            if is_done {
                return Ok(());
            }
        }
    }

    pub(super) fn skip(&mut self, wanted: impl Fn(u8) -> bool) -> io::Result<()> {
        self.take(wanted, |_| {})
    }

    /// Passes one line end of any style, and says whether there was one.
    pub(super) fn skip_line_end(&mut self) -> io::Result<bool> {
        let before = self.place.offset;
        for byte in [b'\r', b'\n'] {
            if self.peek()? == Some(byte) {
                self.advance(1);
            }
        }
        Ok(self.place.offset > before)
    }

    /// The quick way through long texts: passes as much of this and of `other` as `alike` finds to
    /// agree in their buffers.
    pub(super) fn skip_alike(
        &mut self,
        other: &mut Self,
        alike: impl Fn(&[u8], &[u8]) -> (usize, usize),
    ) -> io::Result<()> {
        loop {
            let (ours, theirs) = alike(self.reader.fill_buf()?, other.reader.fill_buf()?);
            if ours + theirs == 0 {
                return Ok(());
            }
            self.advance(ours);
            other.advance(theirs);
        }
    }

    fn advance(&mut self, length: usize) {
        for &byte in &self.reader.buffer()[..length] {
            self.place.line += usize::from(byte == b'\n');
        }
        self.place.offset += length as u64;
        self.reader.consume(length);
    }
}
