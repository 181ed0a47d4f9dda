//! What must be kept of every message, kept out of memory.

use std::io::{self, Read, Seek, SeekFrom, Write};
use std::sync::{Mutex, PoisonError};

use tempfile::SpooledTempFile;

use super::packed::NO_TIME;
use crate::phone::CompleteForm;
use crate::poll::message::Message;
use crate::time::Instant;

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
    pub fn pages(&self) -> impl DoubleEndedIterator<Item = io::Result<(u32, Vec<u8>)>> {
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
pub(in crate::poll) struct Spooled<'a> {
    pub sender: &'a [u8],
    pub number: Option<CompleteForm>,
    pub content: &'a [u8],
    pub readings: [Option<Instant>; 2],
    /// The time's text, unless that is one instant however it is read.
    pub time: &'a [u8],
}

impl<'a> Spooled<'a> {
    /// Appends `message` to a page.
    #[inline]
    pub(super) fn pack(message: &Message<'_>, page: &mut Vec<u8>) {
        let (readings, time) = message.time.map_or(([None; 2], &b""[..]), |time| (time.readings, time.written));
        let is_plain = readings[0].is_some() && readings[0] == readings[1];
        page.extend_from_slice(&message.number.map_or(0, u64::from).to_le_bytes());
        page.extend_from_slice(&readings[0].unwrap_or(NO_TIME).to_le_bytes());
        for text in [message.sender, message.content, if is_plain { b"" } else { time }] {
            // No row is longer than 1 MiB.
            page.extend_from_slice(&text.len().to_le_bytes()[..3]);
            page.extend_from_slice(text);
        }
        if !is_plain && !time.is_empty() {
            page.extend_from_slice(&readings[1].unwrap_or(NO_TIME).to_le_bytes());
        }
    }

    /// Takes the next message off a page.
    #[inline]
    pub fn unpack(page: &mut &'a [u8]) -> Option<Self> {
        let word = |page: &mut &[u8]| page.split_off(..8)?.first_chunk().copied();
        let instant = |page: &mut &[u8]| {
            word(page).map(|word| Some(Instant::from_le_bytes(word)).filter(|&time| time != NO_TIME))
        };
        let text = |page: &mut &'a [u8]| {
            let &[low, middle, high] = page.split_off(..3)? else { return None };
            page.split_off(..u32::from_le_bytes([low, middle, high, 0]) as usize)
        };
        let number = Some(u64::from_le_bytes(word(page)?)).filter(|&number| number != 0).map(CompleteForm);
        let (day_first, sender, content, time) = (instant(page)?, text(page)?, text(page)?, text(page)?);
        let month_first = if time.is_empty() { day_first } else { instant(page)? };
        Some(Self { sender, number, content, readings: [day_first, month_first], time })
    }
}
