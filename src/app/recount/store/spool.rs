//! Temporary storage for what is kept of every message, but is only read back in order.

use std::io::{self, Read, Seek, SeekFrom, Write};
use std::sync::{Mutex, PoisonError};

use tempfile::SpooledTempFile;

use super::part::NO_TIME;
use crate::app::recount::message::Message;
use crate::app::recount::sender::Sender;
use crate::app::time::Instant;
use crate::phone::CompleteForm;

/// How many bytes stay in memory.
const IN_MEMORY: usize = 1 << 23;

/// Pages of bytes that move, when they grow many, to a temporary file that has no name.
#[derive(Debug)]
pub(super) struct Spool {
    file: Mutex<SpooledTempFile>,
    /// Each page's first message, and where the page ends.
    pages: Vec<(u32, u64)>,
}

impl Default for Spool {
    fn default() -> Self {
        Self { file: Mutex::new(SpooledTempFile::new(IN_MEMORY)), pages: Vec::new() }
    }
}

impl Spool {
    /// Adds a page that begins with message `first`. No page may have been read yet.
    pub fn write(&mut self, first: u32, page: &[u8]) -> io::Result<()> {
        self.pages.push((first, self.start_of(self.pages.len()) + page.len() as u64));
        self.file.get_mut().unwrap_or_else(PoisonError::into_inner).write_all(page)
    }

    /// Each page with its first message.
    pub fn pages(&self) -> impl Iterator<Item = io::Result<(u32, Vec<u8>)>> {
        self.pages.iter().enumerate().map(|(number, &(first, end))| {
            let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
            let length = end - file.seek(SeekFrom::Start(self.start_of(number)))?;
            let mut page = vec![0; length.try_into().map_err(io::Error::other)?];
            file.read_exact(&mut page)?;
            Ok((first, page))
        })
    }

    fn start_of(&self, page: usize) -> u64 {
        page.checked_sub(1).map_or(0, |before| self.pages[before].1)
    }
}

/// What an audit shows of a message, beyond its fate.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spooled<'a> {
    pub written_sender: &'a [u8],
    pub sender: Option<Sender<'a>>,
    pub content: &'a [u8],
    pub time: Option<Instant>,
    /// The time's text if it means no instant or two, and otherwise empty.
    pub written_time: &'a [u8],
}

impl<'a> Spooled<'a> {
    /// These stand in place of a complete form. An id follows as a text of its own.
    const NO_SENDER: u64 = 0;
    const ID: u64 = u64::MAX;

    /// Appends `message` to a page.
    #[inline]
    pub(super) fn pack(message: &Message<'_>, page: &mut Vec<u8>) {
        let text = |page: &mut Vec<u8>, text: &[u8]| {
            // No row is longer than 1 MiB, so three bytes hold any length.
            page.extend_from_slice(&text.len().to_le_bytes()[..3]);
            page.extend_from_slice(text);
        };
        match message.sender {
            None => page.extend_from_slice(&Self::NO_SENDER.to_le_bytes()),
            Some(Sender::Number(number)) => page.extend_from_slice(&u64::from(number).to_le_bytes()),
            Some(Sender::Id(id)) => {
                page.extend_from_slice(&Self::ID.to_le_bytes());
                text(page, id);
            }
        }
        let instant = message.time.and_then(|time| time.instant());
        let unclear = message.time.filter(|time| instant.is_none() || time.alternative().is_some());
        page.extend_from_slice(&instant.unwrap_or(NO_TIME).to_le_bytes());
        text(page, message.written_sender);
        text(page, message.content);
        text(page, unclear.map_or(b"", |time| time.written));
    }

    /// Takes the next message off a page.
    #[inline]
    pub fn unpack(page: &mut &'a [u8]) -> Option<Self> {
        let word = |page: &mut &[u8]| page.split_off(..8)?.first_chunk().copied();
        let text = |page: &mut &'a [u8]| {
            let &[low, middle, high] = page.split_off(..3)? else { return None };
            page.split_off(..u32::from_le_bytes([low, middle, high, 0]) as usize)
        };
        let sender = match u64::from_le_bytes(word(page)?) {
            Self::NO_SENDER => None,
            Self::ID => Some(Sender::Id(text(page)?)),
            number => Some(Sender::Number(CompleteForm(number))),
        };
        let time = Some(Instant::from_le_bytes(word(page)?)).filter(|&time| time != NO_TIME);
        Some(Self { sender, time, written_sender: text(page)?, content: text(page)?, written_time: text(page)? })
    }
}
