//! What [`peek!`](crate::peek!) calls.
//!
//! This uses autoref specialisation: of the three methods called `peek_text`, the compiler picks the
//! first that applies to the value's type.
#![allow(missing_docs, missing_debug_implementations)]

mod maps;

use std::{
    any,
    cell::Cell,
    fmt::Debug,
    io::{self, Write},
    sync::atomic::{AtomicBool, Ordering},
};

pub use maps::Map;

thread_local!(static CASE: Cell<usize> = const { Cell::new(0) });

static NAMES_CASES: AtomicBool = AtomicBool::new(false);

/// Notes which case this thread works on, or 0 if that is not known.
#[inline]
pub(crate) fn set_case(number: usize) {
    CASE.set(number);
}

pub(crate) fn case() -> usize {
    CASE.get()
}

/// Records whether the input may have several cases.
pub(crate) fn name_cases(is_wanted: bool) {
    NAMES_CASES.store(is_wanted, Ordering::Relaxed);
}

/// Writes each value after its name, in a single write, so that the output of threads is not
/// interleaved.
pub fn show(file: &str, line: u32, values: &[(&str, String)]) {
    let mut text = format!("[{file}:{line}");
    if NAMES_CASES.load(Ordering::Relaxed) && case() > 0 {
        text += &format!(", case {}", case());
    }
    text += "]";
    for (index, (name, value)) in values.iter().enumerate() {
        let gap = match index {
            0 => " ",
            _ if text.ends_with('\n') => "",
            _ => ", ",
        };
        text += gap;
        // A literal is its own name.
        text += &match value {
            _ if value.ends_with('\n') => format!("{name} =\n{value}"),
            _ if value == name => value.clone(),
            _ => format!("{name} = {value}"),
        };
    }
    if !text.ends_with('\n') {
        text.push('\n');
    }
    let _ = io::stderr().write_all(text.as_bytes());
}

pub struct Value<'a, T: ?Sized>(pub &'a T);

pub trait AsMap {
    fn peek_text(&self) -> String;
}

impl<T: Map + ?Sized> AsMap for &&Value<'_, T> {
    fn peek_text(&self) -> String {
        self.0.map_text()
    }
}

pub trait AsDebug {
    fn peek_text(&self) -> String;
}

impl<T: Debug + ?Sized> AsDebug for &Value<'_, T> {
    fn peek_text(&self) -> String {
        format!("{:?}", self.0)
    }
}

pub trait AsName {
    fn peek_text(&self) -> String;
}

impl<T: ?Sized> AsName for Value<'_, T> {
    fn peek_text(&self) -> String {
        format!("(a {}; derive `Debug` to see it)", any::type_name::<T>())
    }
}
