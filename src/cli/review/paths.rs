//! Paths without the folders that only their owner needs to know.

use std::env;
use std::path::{self, Component, Path, PathBuf};

/// The folder of the rules file, if there is one, and the working folder.
pub struct Folders {
    rules: PathBuf,
    absolute: Vec<PathBuf>,
}

impl Folders {
    pub fn new(rules_file: Option<&Path>) -> Self {
        let base = rules_file.and_then(|file| Some(path::absolute(file).ok()?.parent()?.to_owned()));
        Self {
            rules: rules_file.and_then(Path::parent).map(Into::into).unwrap_or_default(),
            absolute: base.into_iter().chain(env::current_dir()).collect(),
        }
    }

    /// `path` without the folder of the rules file, which stands before all that the file names.
    pub fn given(&self, path: &Path) -> String {
        path.strip_prefix(&self.rules).unwrap_or(path).to_string_lossy().into()
    }

    /// The part of `path` below one of the folders, or else its last part alone.
    pub fn short(&self, path: &Path) -> String {
        let absolute = path::absolute(path).unwrap_or_else(|_| path.into());
        let is_below = |part: &&Path| !part.components().any(|step| step == Component::ParentDir);
        let below = self.absolute.iter().filter_map(|folder| absolute.strip_prefix(folder).ok()).find(is_below);
        below.map(Path::as_os_str).or(path.file_name()).unwrap_or_default().to_string_lossy().into()
    }
}
