//! Finds the files below the paths that `inspect` is given.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::app::recount::settings::file_identity;
use crate::cli::inputs;

/// Why a name in a folder was not opened.
pub(crate) enum NotOpened {
    Hidden,
    NotRegular,
    NotUnicode,
    NamedTwice,
    Unreadable(io::Error),
}

/// The files below some paths, in the order of their names.
#[derive(Default)]
pub(crate) struct FoundFiles {
    pub files: Vec<PathBuf>,
    pub others: Vec<(PathBuf, NotOpened)>,
    identities: HashSet<Result<u64, PathBuf>>,
}

impl FoundFiles {
    /// A link to a folder is followed only if the user names it, so that a circle of links cannot trap the search.
    pub fn add(&mut self, path: &Path, is_named: bool) {
        let reason = if !is_named && path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b".")) {
            NotOpened::Hidden
        } else if path.is_dir() && (is_named || !path.is_symlink()) {
            match sorted_entries(path) {
                Ok(paths) => return paths.iter().for_each(|path| self.add(path, false)),
                Err(cause) => NotOpened::Unreadable(cause),
            }
        } else if !path.is_file() || inputs::is_stdin(path) {
            NotOpened::NotRegular
        } else if path.to_str().is_none() {
            NotOpened::NotUnicode
        } else if self.identities.insert(file_identity(path)) {
            return self.files.push(path.into());
        } else {
            NotOpened::NamedTwice
        };
        self.others.push((path.into(), reason));
    }
}

fn sorted_entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}
