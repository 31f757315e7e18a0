//! Outside Linux a running program's descendants cannot be watched, and the user is told so.

use std::{path::Path, time::Instant};

use super::Usage;
use crate::show;

pub(super) struct Family;

impl Family {
    pub(super) fn of(_: u32, _: &Path) -> Self {
        Self
    }

    pub(super) fn usage(&self) -> Usage {
        Usage::default()
    }

    pub(super) fn last_busy(&self) -> Option<Instant> {
        None
    }

    pub(super) fn look(&mut self) {}

    pub(super) fn kill(&mut self) {}
}

pub(super) fn adopt_orphans() {
    show::note(if cfg!(unix) {
        "note: on this system memory is checked only when a program ends, and a process that \
         leaves its group is not stopped"
    } else {
        "note: on this system processor time and memory are not limited; only the wall-clock \
         backstop and the output limit apply"
    });
}

pub(crate) fn kill_strays() {}
