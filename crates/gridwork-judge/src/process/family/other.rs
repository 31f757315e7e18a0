//! On macOS and other Unix a running program's descendants cannot be watched, and the user is told so.

use std::path::Path;

use super::{Group, Record};
use crate::show;

pub(super) struct Family;

impl Family {
    pub(super) fn of(_: &Group, _: &Path) -> Self {
        Self
    }

    pub(super) fn look(&mut self, _: &mut Record) {}

    pub(super) fn kill(&mut self) {}
}

pub(super) fn adopt_orphans() {
    show::note(
        "note: on this system memory is checked only when a program ends, and a process that \
         leaves its group is not stopped",
    );
}

pub(crate) fn kill_strays() {}
