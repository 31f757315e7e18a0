//! Buffered output.

use std::{
    cell::RefCell,
    fmt::{self, Write as _},
    io::Write,
    ops::Range,
    rc::Rc,
};
#[cfg(not(slim))]
use std::{io, mem};

#[cfg(not(slim))]
use crate::{Parsed, Scanner};
use crate::{Print, Style, output::lists::start_line};

const BUFFER_BYTES: usize = 64 << 10;

thread_local!(static CURRENT: RefCell<Option<Printer>> = const { RefCell::new(None) });

/// The output of a solution that [writes as it goes](crate::solution!). It is buffered, and what
/// it holds is written after an error, a panic or `process::exit` too.
///
/// `write!` and `writeln!` work on it, and return no `Result`: a failed write ends the run later.
pub struct Printer {
    style: Style,
    buffer: Rc<RefCell<Buffer>>,
}

struct Buffer {
    text: String,
    /// Where the last heading is in `text`.
    heading: Range<usize>,
    sink: Box<dyn Write>,
    /// A slim bundle panics instead.
    #[cfg(not(slim))]
    written: io::Result<()>,
    /// How many more writes are flushed immediately.
    #[cfg(feature = "commands")]
    unbuffered_writes: usize,
}

impl Printer {
    /// `process::exit` drops no local variable, but it drops thread-local ones. So a second printer
    /// with the same buffer is kept in `CURRENT`, and writes the answers then.
    pub(crate) fn new(sink: Box<dyn Write>, style: Style) -> Self {
        let buffer = Rc::new(RefCell::new(Buffer {
            text: String::new(),
            heading: 0..0,
            sink,
            #[cfg(not(slim))]
            written: Ok(()),
            #[cfg(feature = "commands")]
            unbuffered_writes: 0,
        }));
        CURRENT.set(Some(Self { style: Style::default(), buffer: Rc::clone(&buffer) }));
        Self { style, buffer }
    }

    /// Writes this thread's buffered answers. The bundler puts a call before each `print!` and
    /// `println!`.
    #[doc(hidden)]
    pub fn flush_current() {
        Self::with_current(Buffer::flush);
    }

    /// The same before `io::stdout()` or a new thread, which may write nothing. So what the rest of
    /// the answer depends on stays: an unfinished line, and a heading with no answer yet.
    #[doc(hidden)]
    pub fn flush_lines() {
        Self::with_current(|buffer| {
            let Range { start, end } = buffer.heading;
            let answers =
                if buffer.text.len() == end { &buffer.text[..start] } else { &buffer.text };
            let lines = answers.rfind('\n').map_or(0, |last| last + 1);
            let rest = buffer.text.split_off(lines);
            buffer.flush();
            buffer.text = rest;
            buffer.heading = start.saturating_sub(lines)..end.saturating_sub(lines);
        });
    }

    /// The same for `process::exit`, which may come in a case that has a heading and no answer.
    #[doc(hidden)]
    pub fn flush_before_exit() {
        Self::with_current(Buffer::remove_bare_heading);
        Self::flush_current();
    }

    fn with_current(work: fn(&mut Buffer)) {
        let _ = CURRENT.try_with(|current| {
            // The buffer is borrowed if the call is inside a `Print` or a `Display` impl.
            let current = current.borrow();
            let mut buffer = current.as_ref()?.buffer.try_borrow_mut().ok()?;
            (!buffer.text.is_empty()).then(|| work(&mut buffer))
        });
    }

    /// Prints `value` as an answer is printed, and ends the line.
    #[inline]
    pub fn line(&mut self, value: impl Print) {
        self.write_with(|text, style| {
            value.print(style, text);
            text.push('\n');
        });
    }

    /// Prints `items` as a `Vec` of them is printed: numbers on one line, for example.
    pub fn list(&mut self, items: impl IntoIterator<Item = impl Print>) {
        self.line(items.into_iter().collect::<Vec<_>>());
    }

    /// Prints each of `items` on a line of its own. With no items it prints nothing.
    pub fn lines<T: Print>(&mut self, items: impl IntoIterator<Item = T>) {
        for item in items {
            if T::IS_ROW {
                start_line(&mut self.buffer.borrow_mut().text);
            }
            self.line(item);
        }
    }

    /// What `write!` and `writeln!` call.
    pub fn write_fmt(&mut self, arguments: fmt::Arguments<'_>) {
        self.write_with(|text, _| _ = text.write_fmt(arguments));
    }

    /// Starts the answer to the case with this `number`.
    pub(crate) fn heading(&mut self, number: usize) {
        let buffer = &mut *self.buffer.borrow_mut();
        let start = buffer.text.len();
        self.style.print_heading(number, &mut buffer.text);
        buffer.heading = start..buffer.text.len();
    }

    /// Only whole lines are flushed, since a grid checks the buffer for an unfinished line.
    #[inline]
    pub(crate) fn write_with(&mut self, write: impl FnOnce(&mut String, &Style)) {
        let buffer = &mut *self.buffer.borrow_mut();
        write(&mut buffer.text, &self.style);
        if buffer.text.len() > BUFFER_BYTES && buffer.text.ends_with('\n') {
            buffer.flush();
        }
        #[cfg(feature = "commands")]
        if buffer.unbuffered_writes > 0 {
            buffer.flush_early();
        }
    }

    /// Writes what is left, and closes the output.
    #[cfg(not(slim))]
    pub(crate) fn finish(&mut self) -> io::Result<()> {
        let buffer = &mut *self.buffer.borrow_mut();
        buffer.flush();
        buffer.sink = Box::new(io::sink());
        mem::replace(&mut buffer.written, Ok(()))
    }

    /// Lets `solve` answer the case with this `number`. If it fails before it has written anything,
    /// the heading is removed, since there may be no such case.
    #[cfg(not(slim))]
    #[inline]
    pub(crate) fn answer_case(
        &mut self,
        number: usize,
        solve: impl FnOnce(&mut Scanner<'_>, &mut Self) -> Parsed<()>,
        input: &mut Scanner<'_>,
    ) -> Parsed<()> {
        if self.style.heading.is_empty() {
            return solve(input, self);
        }
        if number == 1 {
            self.buffer.borrow_mut().flush_sink();
        }
        self.heading(number);
        let solved = solve(input, self);
        if solved.is_err() {
            self.buffer.borrow_mut().remove_bare_heading();
        }
        solved
    }

    /// Flushes each of the next `writes` immediately.
    #[cfg(feature = "commands")]
    pub(crate) fn unbuffer(&mut self, writes: usize) {
        self.buffer.borrow_mut().unbuffered_writes = writes;
    }

    #[cfg(feature = "commands")]
    pub(crate) fn has_failed(&self) -> bool {
        self.buffer.borrow().written.is_err()
    }
}

impl Buffer {
    fn flush(&mut self) {
        let written = self.sink.write_all(self.text.as_bytes()).and(self.sink.flush());
        self.text.clear();
        self.heading = 0..0;
        #[cfg(slim)]
        written.expect("cannot write the output");
        #[cfg(not(slim))]
        if written.is_err() {
            self.written = written;
        }
    }

    fn remove_bare_heading(&mut self) {
        if self.text.len() == self.heading.end {
            self.text.truncate(self.heading.start);
        }
    }

    /// Tells the sink that the answers have begun, and keeps the text.
    #[cfg(not(slim))]
    fn flush_sink(&mut self) {
        let text = mem::take(&mut self.text);
        self.flush();
        self.text = text;
    }

    /// An unfinished line stays in the buffer.
    #[cfg(feature = "commands")]
    fn flush_early(&mut self) {
        self.unbuffered_writes -= 1;
        if self.text.ends_with('\n') { self.flush() } else { self.flush_sink() }
    }
}

impl Drop for Printer {
    fn drop(&mut self) {
        #[cfg(slim)]
        self.buffer.borrow_mut().flush();
        #[cfg(not(slim))]
        self.buffer.borrow_mut().remove_bare_heading();
        // The process is ending already, so only an abort can change its exit status.
        #[cfg(not(slim))]
        if let Some(error) = self.finish().err().filter(|e| e.kind() != io::ErrorKind::BrokenPipe) {
            let _ = writeln!(io::stderr(), "error: cannot write the output: {error}");
            std::process::abort();
        }
    }
}

impl fmt::Debug for Printer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Printer").field("style", &self.style).finish_non_exhaustive()
    }
}
