//! Counts that stop for want of a setting or a ruling, and the ways on that they name.

use std::fs;

use super::Folder;
use super::votes::{json, votes};

/// A folder with these files, which are called `a`, `b` and so on. In a text, `§1` stands for `+12025550101`.
pub fn lettered(files: &[impl AsRef<[u8]>]) -> Folder {
    let folder = Folder::with(&[]);
    for (bytes, name) in files.iter().map(AsRef::as_ref).zip('a'..) {
        let bytes = str::from_utf8(bytes).map_or(bytes.into(), |text| text.replace('§', "+1202555010").into_bytes());
        fs::write(folder.path().join(name.to_string()), bytes).unwrap();
    }
    folder
}

/// The votes for each choice with spaces between them, or else all that the run printed.
pub fn counted(folder: &Folder, arguments: &str) -> String {
    let ran = folder.shell(&format!("tallygram poll --format json {arguments}"));
    if ran.status != 0 {
        return format!("{ran:?}");
    }
    votes(&json(&ran)).as_array().unwrap().iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}

/// A run of `poll` that stops.
pub struct Stop<'a, F> {
    pub files: &'a [F],
    pub arguments: &'a str,
    /// The only error, as `CODE FILE:LINE`.
    pub error: &'a str,
    /// The options that it names, each with the votes that it leads to. It suggests the first word for word.
    pub ways: &'a [(&'a str, &'a str)],
}

impl<F: AsRef<[u8]>> Stop<'_, F> {
    /// What is not as described.
    fn faults(&self) -> Vec<String> {
        let (folder, arguments) = (lettered(self.files), self.arguments);
        let [stop, on_two] =
            [1, 2].map(|threads| folder.shell(&format!("tallygram poll {arguments} --threads {threads}")));
        let (code, place) = self.error.split_once(' ').unwrap();
        let is_named = |option: &str| stop.err.contains(option.split([' ', '=']).next().unwrap());
        let (suggested, suggested_votes) = self.ways[0];
        let is_as_described = (stop.status, &*stop.out) == (1, "")
            && stop.summary().split(';').count() == 1
            && stop.err.starts_with(&format!("error[{code}]"))
            && stop.err.contains(&format!("--> {place}:"))
            && stop.err.contains(suggested)
            && self.ways.iter().all(|(option, _)| is_named(option));
        if !is_as_described || stop != on_two {
            return vec![format!("{arguments}: expected {}, and got:\n{}{}", self.error, stop.out, stop.err)];
        }

        // The line that it suggests for a rules file does what the option does.
        let line = stop.err.split_once("` in a rules file").and_then(|(before, _)| before.rsplit_once("(`"));
        fs::write(folder.path().join("rules"), format!("version = 1\n{}\n", line.unwrap_or_default().1)).unwrap();
        let mut faults = Vec::new();
        for (option, expected) in self.ways.iter().copied().chain([("--rules rules", suggested_votes)]) {
            let found = counted(&folder, &format!("{arguments} {option}"));
            if found != expected {
                faults
                    .push(format!("{arguments} {option}, after {}: expected {expected}, and got {found}", self.error));
            }
        }
        faults
    }
}

/// Checks each stop on one thread and on two, and follows each of its ways on.
#[track_caller]
pub fn assert_stops<F: AsRef<[u8]>>(stops: &[Stop<'_, F>]) {
    let faults: Vec<_> = stops.iter().flat_map(Stop::faults).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
