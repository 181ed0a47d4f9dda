//! The command at the foot of the report, and what its reader must do before it will run.

use super::privacy::Mentioned;
use crate::cli::review::command::Words;
use crate::cli::review::words::phrase::{amount, theirs};

#[derive(Default)]
pub struct Repeat {
    pub command: String,
    /// Each reason why it cannot be run as it is printed, with the remedy.
    pub obstacles: Vec<&'static str>,
}

impl Repeat {
    /// With no more than so many `files`.
    pub fn new(words: &Words, mentioned: &Mentioned, files: usize) -> Self {
        let typed = words.options.iter().chain(words.files.iter().take(files));
        let left_out = words.files.len().saturating_sub(files);
        let rest = (left_out > 0).then(|| format!("# and {}", amount(left_out as u64, "more file")));
        let is_unprintable = |word: &String| word.contains(char::REPLACEMENT_CHARACTER) || !theirs(word).contains(word);
        let obstacles = [
            (
                words.is_scattered,
                "Its paths are shortened, and start from different folders. Write each file's own path in place of \
                 its name; the fingerprints above tell which file is which.",
            ),
            (
                words.is_piped,
                "Some data came from standard input or a pipe. Supply the same bytes in the same way; their \
                 fingerprint is above.",
            ),
            (
                typed.clone().any(|word| mentioned.hide(word) != *word),
                "The last digits of a sender's number are masked. Write that name or value in full again.",
            ),
            (
                typed.clone().any(is_unprintable),
                "A name or value has characters that cannot be printed. Write it as it really is.",
            ),
            (left_out > 0, "It leaves out files. Add them, in the order of the review's JSON."),
        ];
        Self {
            command: typed.map(|word| theirs(&mentioned.hide(word))).chain(rest).collect::<Vec<_>>().join(" "),
            obstacles: obstacles.into_iter().filter_map(|(applies, obstacle)| applies.then_some(obstacle)).collect(),
        }
    }
}
