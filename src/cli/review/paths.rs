//! Paths without the folders that only their owner needs to know.

use std::collections::{BTreeMap, BTreeSet};
use std::env;
use std::path::{self, Component, Path, PathBuf};

use crate::cli::inputs::is_stdin;

/// What the files of one review are called. Different files have different names.
pub struct Names {
    /// What [`Self::given`] leaves out.
    prefix: PathBuf,
    /// For each file, how many of the last steps of its [`located`] path are shown.
    depths: BTreeMap<PathBuf, usize>,
}

impl Names {
    /// `paths` are all the files that are read, the rules file among them.
    pub fn new(rules_file: Option<&Path>, paths: &[PathBuf]) -> Self {
        let paths: BTreeSet<_> = paths.iter().map(PathBuf::as_path).filter(|path| !is_stdin(path)).collect();
        let base = rules_file.and_then(|file| Some(absolute(file).parent()?.to_owned()));
        let mut folders: Vec<_> = base.into_iter().chain(env::current_dir()).collect();
        // Names that all start from one folder make a command that can be run there.
        folders.sort_by_cached_key(|folder| paths.iter().any(|path| depth_below(folder, path).is_none()));
        let depth = |path| folders.iter().find_map(|folder| depth_below(folder, path)).unwrap_or(1);
        let mut depths = paths.iter().map(|path| (located(path), depth(path))).collect();
        while deepen_namesakes(&mut depths) {}

        let prefix = rules_file.and_then(Path::parent).unwrap_or(Path::new(""));
        let given: BTreeSet<_> = paths.iter().map(|path| path.strip_prefix(prefix).unwrap_or(path)).collect();
        Self { prefix: if given.len() == paths.len() { prefix.into() } else { PathBuf::new() }, depths }
    }

    /// `path` without the folder of the rules file, which stands before all that the file names.
    pub fn given(&self, path: &Path) -> String {
        path.strip_prefix(&self.prefix).unwrap_or(path).to_string_lossy().into()
    }

    /// The part of `path` below the folder of the rules file or the working folder, or else its last step; and as
    /// many steps more as tell it from the other files.
    pub fn short(&self, path: &Path) -> String {
        let path = located(path);
        split(&path, self.depths.get(&path).copied().unwrap_or(1)).1.to_string_lossy().into()
    }

    /// The folder from which [`Self::short`] leads to `path`, if that is one of the files.
    pub fn start(&self, path: &Path) -> Option<PathBuf> {
        let path = located(path);
        let (folder, _) = split(&path, *self.depths.get(&path)?);
        Some(folder.canonicalize().unwrap_or_else(|_| folder.into()))
    }
}

fn absolute(path: &Path) -> PathBuf {
    path::absolute(path).unwrap_or_else(|_| path.into())
}

/// An absolute path without `..`. Other links stay, since their names are the ones that the user knows.
fn located(path: &Path) -> PathBuf {
    absolute(path).components().fold(PathBuf::new(), |folder, step| {
        let path = folder.join(step);
        if step == Component::ParentDir { path.canonicalize().unwrap_or(path) } else { path }
    })
}

fn depth_below(folder: &Path, path: &Path) -> Option<usize> {
    let path = absolute(path);
    let mut steps = path.strip_prefix(folder).ok()?.components();
    let depth = steps.clone().count();
    steps.all(|step| step != Component::ParentDir).then_some(depth)
}

/// What stands before the last `depth` steps of `path`, and those steps.
fn split(path: &Path, depth: usize) -> (&Path, &Path) {
    let folder = path.ancestors().nth(depth).unwrap_or(Path::new(""));
    (folder, path.strip_prefix(folder).unwrap_or(path))
}

/// Shows one more step of each file that shares its name, and tells if there was any. Whole paths differ, so this ends.
fn deepen_namesakes(depths: &mut BTreeMap<PathBuf, usize>) -> bool {
    let mut named = BTreeMap::<_, Vec<_>>::new();
    for (path, depth) in depths {
        named.entry(split(path, *depth).1).or_default().push(depth);
    }
    named.retain(|_, namesakes| namesakes.len() > 1);
    named.values_mut().flatten().for_each(|depth| **depth += 1);
    !named.is_empty()
}
