//! A message as every reader gives it, whatever the format of its input.

use super::sender::Sender;
use crate::app::time::Instant;
use crate::poll::decide::Status;

/// A message with its line, and its texts as they were written.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Message<'a> {
    pub line: u64,
    pub status: Status,
    pub written_sender: &'a [u8],
    /// `None` if what was written is no usable sender.
    pub sender: Option<Sender<'a>>,
    pub content: &'a [u8],
    pub time: Option<Time<'a>>,
    /// The gateway's id for the message, or empty.
    pub id: &'a [u8],
}

impl<'a> Message<'a> {
    /// A line of a log or contest file.
    #[inline]
    pub fn of_line(line: u64, written_sender: &'a [u8], sender: Option<Sender<'a>>, content: &'a [u8]) -> Self {
        Self { line, status: Status::Received, written_sender, sender, content, time: None, id: b"" }
    }
}

/// The time of a message in a table.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Time<'a> {
    pub written: &'a [u8],
    /// The two instants that the text may mean, which are nearly always the same. The table's reader
    /// learns which is meant only from the whole table.
    pub readings: [Option<Instant>; 2],
}

impl Time<'_> {
    /// The instant to store, until the table's reader corrects it.
    #[inline]
    pub fn instant(&self) -> Option<Instant> {
        self.readings[0].or(self.readings[1])
    }

    /// The other instant that the text may mean.
    #[inline]
    pub fn alternative(&self) -> Option<Instant> {
        self.readings[1].filter(|&second| self.instant() != Some(second))
    }
}
