use std::fmt::Display;

use crate::ErrorKind;

#[derive(Debug)]
pub struct InputError(pub(super) String);

impl InputError {
    pub fn with_hint(self, _: impl Display) -> Self {
        self
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Place<'a> {
    pub(crate) text: &'a [u8],
    pub(crate) offset: usize,
}

impl Place<'_> {
    pub fn error(self, _: ErrorKind, expected: impl Display, found: impl Display) -> InputError {
        self.refuse(format_args!("expected {expected}, found {found}"))
    }

    pub fn refuse(self, reason: impl Display) -> InputError {
        let line = self.text[..self.offset].split(|&byte| byte == b'\n').count();
        InputError(format!("line {line}: {reason}"))
    }

    pub fn word(self, _: usize) -> Self {
        self
    }
}
