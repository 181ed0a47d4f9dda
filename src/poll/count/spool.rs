//! What must be kept of every message, kept out of memory.

use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};

use tempfile::SpooledTempFile;

use crate::poll::ast::Message;

/// How many bytes stay in memory, and how many are read back at once.
const IN_MEMORY: usize = 1 << 23;

/// Bytes that move, when they grow many, to a temporary file that has no name.
#[derive(Debug)]
pub(super) struct Spool(SpooledTempFile);

impl Default for Spool {
    fn default() -> Self {
        Self(SpooledTempFile::new(IN_MEMORY))
    }
}

/// Appends a row of texts, each after its length, for [`Spool::into_rows`].
pub(super) fn pack(packed: &mut Vec<u8>, texts: [&[u8]; 3]) {
    for text in texts {
        packed.extend_from_slice(&text.len().to_le_bytes());
        packed.extend_from_slice(text);
    }
}

impl Spool {
    pub fn write_rows(&mut self, packed: &[u8]) -> io::Result<()> {
        self.0.write_all(packed)
    }

    /// A function that reads the next row into its argument.
    pub fn into_rows(mut self) -> io::Result<impl FnMut(&mut [Vec<u8>; 3]) -> io::Result<()>> {
        self.0.rewind()?;
        let mut file = BufReader::new(self.0);
        Ok(move |row: &mut [Vec<u8>; 3]| {
            row.iter_mut().try_for_each(|text| {
                let mut length = [0; size_of::<usize>()];
                file.read_exact(&mut length)?;
                text.resize(usize::from_le_bytes(length), 0);
                file.read_exact(text)
            })
        })
    }

    pub fn write_messages(&mut self, messages: &[Message]) -> io::Result<()> {
        self.0.write_all(&messages.iter().flat_map(|message| message.0.to_le_bytes()).collect::<Vec<_>>())
    }

    /// Hands over all messages, a stretch at a time, last first.
    pub fn messages_backwards(mut self, mut take: impl FnMut(&[Message])) -> io::Result<()> {
        let mut end = self.0.stream_position()?;
        let mut bytes = Vec::new();
        while end > 0 {
            let start = self.0.seek(SeekFrom::Start(end.saturating_sub(IN_MEMORY as u64)))?;
            bytes.clear();
            (&mut self.0).take(end - start).read_to_end(&mut bytes)?;
            let words = bytes.as_chunks().0.iter().rev();
            take(&words.map(|&word| Message(u64::from_le_bytes(word))).collect::<Vec<_>>());
            end = start;
        }
        Ok(())
    }
}
