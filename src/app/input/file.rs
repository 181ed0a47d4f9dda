//! A regular file that must stay as it is while it is read.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::time::SystemTime;

/// A file whose last read fails if its size or modification time has changed since it was opened. A log that is
/// still being written would otherwise give a count that nobody can repeat.
pub(crate) struct UnchangedFile {
    file: File,
    opened: Option<Version>,
}

/// A regular file's size and modification time.
type Version = (u64, Option<SystemTime>);

impl UnchangedFile {
    pub fn open(path: &Path) -> io::Result<Self> {
        let file = File::open(path)?;
        Ok(Self { opened: version(&file)?, file })
    }
}

fn version(file: &File) -> io::Result<Option<Version>> {
    let metadata = file.metadata()?;
    Ok(if metadata.is_file() { Some((metadata.len(), metadata.modified().ok())) } else { None })
}

impl Read for UnchangedFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.file.read(buffer)?;
        if count == 0 && version(&self.file)? != self.opened {
            return Err(io::Error::other("it changed while it was being read; make a copy of it, and read that"));
        }
        Ok(count)
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn a_file_that_grows_or_is_touched_while_it_is_read_is_an_error() -> io::Result<()> {
        let changes: [fn(&mut File) -> io::Result<()>; 3] =
            [|_| Ok(()), |file| file.write_all(b"662:1\n"), |file| file.set_modified(SystemTime::UNIX_EPOCH)];
        for (index, change) in changes.into_iter().enumerate() {
            let mut log = tempfile::NamedTempFile::new()?;
            log.write_all(b"661:1\n")?;
            let mut reader = UnchangedFile::open(log.path())?;
            change(log.as_file_mut())?;
            assert_eq!(reader.read_to_end(&mut Vec::new()).is_ok(), index == 0);
        }
        Ok(())
    }
}
