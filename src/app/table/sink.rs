//! The channel through which a decoder hands its tables to their reader.
//!
//! The crates that read archives, workbooks and JSON lend their data only while they are being called. So they run on
//! a thread of their own, and the reader gets plain iterators.

use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

use super::chunks::{Head, Table};
use super::paging::Page;
use super::rows::Chunk;
use crate::app::error::{Error, ReadError};
use crate::diagnostic::Diagnostic;

/// How many chunks a decoder may be ahead of the reader.
const CHUNKS_AHEAD: usize = 2;

/// What a decoder finds in an input.
pub(super) enum Event {
    /// A table, with a channel for its further chunks. The reader drops that to skip them.
    Table(Head, Receiver<Result<Chunk, ReadError>>),
    /// A part that is no table, for this reason.
    NoTable(Diagnostic),
    Workbook,
    Page(Page),
    /// So many messages were not read, for this reason.
    Unread(Diagnostic, u64),
    /// Nothing more can be read.
    Failure(ReadError),
}

/// The decoder's end. Each method fails once the reader has stopped, which ends the decoder.
pub(super) struct Sink(SyncSender<Event>);

impl Sink {
    pub fn new() -> (Self, Receiver<Event>) {
        let (sender, receiver) = sync_channel(0);
        (Self(sender), receiver)
    }

    pub fn send(&self, event: Event) -> Result<(), ReadError> {
        self.0.send(event).map_err(|_| Error::Invalid.into())
    }

    pub fn send_table(&self, table: Table<'_>) -> Result<(), ReadError> {
        let (sender, receiver) = sync_channel(CHUNKS_AHEAD);
        self.send(Event::Table(table.head, receiver))?;
        for chunk in table.rest {
            let is_last = chunk.is_err();
            if sender.send(chunk).is_err() || is_last {
                break;
            }
        }
        Ok(())
    }
}
