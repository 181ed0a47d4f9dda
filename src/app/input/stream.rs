//! An input that is open, and what it means when reading it fails.

use std::io::{self, Cursor, Read, Seek, Write};
use std::sync::Arc;
use std::{fmt, mem};

use tempfile::SpooledTempFile;

use crate::app::error::{Error, ReadError};
use crate::diagnostic::{Code, Spot};

/// How much of a copy stays in memory. More moves to a temporary file that has no name.
const MAX_SPOOL_IN_MEMORY: usize = 1 << 20;

pub(super) type Bytes<'a> = Box<dyn Read + Send + 'a>;

/// Named bytes whose beginning can be looked at without taking it.
pub(crate) struct Stream<'a> {
    pub name: Arc<str>,
    bytes: Bytes<'a>,
}

impl<'a> Stream<'a> {
    pub fn new(name: Arc<str>, bytes: impl Read + Send + 'a) -> Self {
        Self { name, bytes: Box::new(bytes) }
    }

    /// The first `most` bytes, or fewer once they are `enough`. They stay in the stream.
    pub fn peek(&mut self, most: usize, enough: impl Fn(&[u8]) -> bool) -> Result<Vec<u8>, ReadError> {
        let (mut head, mut filled) = (vec![0; most], 0);
        while filled < most && !enough(&head[..filled]) {
            match self.read_some(&mut head[filled..]).map_err(|error| read_failure(&self.name, 1, error))? {
                0 => {
                    // A terminal would wait for a second Ctrl-D.
                    self.bytes = Box::new(io::empty());
                    break;
                }
                count => filled += count,
            }
        }
        head.truncate(filled);
        let rest = mem::replace(&mut self.bytes, Box::new(io::empty()));
        self.bytes = Box::new(Cursor::new(head.clone()).chain(rest));
        Ok(head)
    }

    /// One read, tried again if a signal interrupts it.
    pub fn read_some(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            match self.bytes.read(buffer) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => return result,
            }
        }
    }

    /// A copy of all that is left, for a reader that must seek or wait.
    pub fn spool(&mut self) -> Result<SpooledTempFile, ReadError> {
        let (mut copy, mut buffer) = (SpooledTempFile::new(MAX_SPOOL_IN_MEMORY), vec![0; 1 << 16]);
        while let count @ 1.. = self.read_some(&mut buffer).map_err(|error| read_failure(&self.name, 1, error))? {
            copy.write_all(&buffer[..count]).map_err(Error::Spool)?;
        }
        copy.rewind().map_err(Error::Spool)?;
        Ok(copy)
    }
}

impl Read for Stream<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.bytes.read(buffer)
    }
}

/// A decompressor, whose complaints about its data are faults with this code.
pub(crate) struct Unpacked<R>(pub R, pub Code);

impl<R: Read> Read for Unpacked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        use io::ErrorKind::{InvalidData, InvalidInput, UnexpectedEof};
        self.0.read(buffer).map_err(|error| match error.kind() {
            InvalidData | InvalidInput | UnexpectedEof => io::Error::other(Damage(self.1, error)),
            _ => error,
        })
    }
}

#[derive(Debug)]
struct Damage(Code, io::Error);

impl fmt::Display for Damage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.1.fmt(f)
    }
}

impl std::error::Error for Damage {}

/// A read that failed on `line`: damaged data is invalid input, the rest is the system's fault.
pub(crate) fn read_failure(name: &Arc<str>, line: u64, error: io::Error) -> ReadError {
    match error.downcast::<Damage>() {
        Ok(Damage(Code::BrokenGzip, cause)) => Code::BrokenGzip
            .at(Spot::of_line(name, line))
            .with_note(cause.to_string())
            .with_help("get a new copy of the file; if it is only padded after its end, unpack it with `gzip -d`")
            .into(),
        Ok(Damage(code, cause)) => code.at(Spot::of_line(name, line)).with_note(cause.to_string()).into(),
        Err(error) => Error::Read(name.to_string(), error).into(),
    }
}
