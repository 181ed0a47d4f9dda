//! From the paths on a command line to sources.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use super::console::Console;
use super::options::Files;
use crate::app::error::Error;
use crate::app::input::{Source, UnchangedFile};
use crate::diagnostic::escape;

pub(crate) struct Inputs {
    pub sources: Vec<Source<'static>>,
    /// Whether some input is a pipe or terminal, whose writer may be waiting for each result.
    pub interactive: bool,
}

pub(crate) fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// `paths`, or standard input if there are none.
pub(crate) fn or_stdin(paths: &[PathBuf]) -> Vec<PathBuf> {
    if paths.is_empty() { vec!["-".into()] } else { paths.to_vec() }
}

/// A path as messages show it.
pub(crate) fn shown(path: &Path) -> String {
    escape(path.as_os_str().as_encoded_bytes())
}

/// Checks every path before any is read, so that a mistyped one costs no time.
pub(crate) fn open(paths: &[PathBuf], files: &Files, console: &mut Console, quiet: bool) -> Result<Inputs, Error> {
    if paths.iter().filter(|path| is_stdin(path)).count() > 1 {
        return Err(Error::Usage("standard input can be read only once".into()));
    }
    let (mut sources, mut size, mut is_terminal) = (Vec::new(), Some(0), false);
    for path in paths {
        let source = if is_stdin(path) {
            (size, is_terminal) = (None, io::stdin().is_terminal());
            Source::new("<stdin>", console.progress.bar.wrap_read(io::stdin()))
        } else {
            let unreadable = |error| Error::Read(shown(path), error);
            let metadata = fs::metadata(path).map_err(unreadable)?;
            if metadata.is_dir() {
                let help = "it is a folder; name its files, or let `tallygram inspect` draft a rules file for a poll's";
                return Err(unreadable(io::Error::new(io::ErrorKind::IsADirectory, help)));
            }
            size = size.filter(|_| metadata.is_file()).map(|size| size + metadata.len());
            let (name, path, bar) = (shown(path), path.clone(), console.progress.bar.clone());
            if metadata.is_file() {
                Source::opened_by(&name, move || Ok(bar.wrap_read(UnchangedFile::open(&path)?)))
            } else {
                Source::new(&name, bar.wrap_read(LazyPipe { path, file: None }))
            }
        };
        sources.push(match &files.encoding {
            Some(label) => source.with_encoding(label)?,
            None => source,
        });
    }
    if !quiet && is_terminal {
        console.tell("reading from the terminal; end the input with Ctrl-D, or name a file\n");
    } else if !quiet {
        console.progress.start(size);
    }
    Ok(Inputs { sources, interactive: size.is_none() })
}

/// A named pipe, which is opened on first use, since that waits for its writer.
struct LazyPipe {
    path: PathBuf,
    file: Option<File>,
}

impl Read for LazyPipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match &mut self.file {
            Some(file) => file.read(buffer),
            None => self.file.insert(File::open(&self.path)?).read(buffer),
        }
    }
}
