//! Counts the lines that a streaming parser takes, and stops it before one item fills the memory.

use std::cell::{Cell, RefCell};
use std::io::{self, BufRead, BufReader, Read};
use std::sync::Arc;

use memchr::memchr_iter;

use crate::app::error::ReadError;
use crate::app::input::{Stream, read_failure};
use crate::diagnostic::{Code, Diagnostic, Spot};

/// The state of a reader that has been handed to a parser.
pub(super) struct Meter {
    pub file: Arc<str>,
    line: Cell<u64>,
    /// The longest item, and how much of that the present one has left.
    limit: usize,
    left: Cell<usize>,
    /// A failure to read, which the parser would wrap in an error of its own.
    failure: RefCell<Option<io::Error>>,
}

impl Meter {
    pub fn new(file: &Arc<str>, limit: usize) -> Self {
        Self { file: Arc::clone(file), line: Cell::new(1), limit, left: Cell::new(limit), failure: RefCell::default() }
    }

    pub fn watch<'a>(&'a self, text: Stream<'a>) -> Metered<'a> {
        Metered { text: BufReader::with_capacity(1 << 16, text), meter: self }
    }

    /// The line of the next byte.
    fn line(&self) -> u64 {
        self.line.get()
    }

    /// The line on which `item` began, if it has just been taken. The next item has the whole limit.
    pub fn end_item(&self, item: &[u8]) -> u64 {
        self.left.set(self.limit);
        self.line().saturating_sub(memchr_iter(b'\n', item).count() as u64)
    }

    /// The place of the next byte.
    pub fn spot(&self) -> Spot {
        Spot::of_line(&self.file, self.line())
    }

    /// Why the parser stopped: because the reader failed or reached the limit, or else for `fault`.
    pub fn failure_or(&self, fault: Diagnostic) -> ReadError {
        if let Some(error) = self.failure.take() {
            return read_failure(&self.file, self.line(), error);
        }
        if self.left.get() == 0 {
            let message = format!("this value goes on for more than {} MiB", self.limit >> 20);
            return Code::TooLarge.at(self.spot()).with_message(message).into();
        }
        fault.into()
    }
}

pub(super) struct Metered<'a> {
    text: BufReader<Stream<'a>>,
    meter: &'a Meter,
}

impl BufRead for Metered<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.meter.left.get() == 0 {
            return Err(io::ErrorKind::OutOfMemory.into());
        }
        self.text.fill_buf().map_err(|error| {
            let kind = error.kind();
            if kind != io::ErrorKind::Interrupted {
                self.meter.failure.replace(Some(error));
            }
            kind.into()
        })
    }

    fn consume(&mut self, count: usize) {
        let breaks: u64 = self.text.buffer()[..count].iter().map(|&byte| u64::from(byte == b'\n')).sum();
        self.meter.line.set(self.meter.line() + breaks);
        self.meter.left.set(self.meter.left.get().saturating_sub(count));
        self.text.consume(count);
    }
}

impl Read for Metered<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(buffer)?;
        self.consume(count);
        Ok(count)
    }
}
