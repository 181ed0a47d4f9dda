//! All that the text, the JSON and the report are made from.

use tallygram::diagnostic::Code;
use tallygram::poll::{Ledger, Rules};
use tallygram::review::Review;

use super::words::clock::Clock;
use super::words::phrase::{listed, theirs_within};

pub struct Case {
    pub review: Review,
    pub ledger: Ledger,
    pub rules: Rules,
    pub title: Option<String>,
    pub clock: Clock,
    /// The inputs, then the rules file and the barred list.
    pub files: Vec<File>,
    /// The name of each of the ledger's parts.
    pub parts: Vec<String>,
    /// In sentences, which rows of the inputs were left out.
    pub conditions: Vec<String>,
    /// Each kind of warning that reading the inputs gave.
    pub warnings: Vec<Code>,
}

pub struct File {
    /// Its path as the command or the rules file gives it.
    pub path: String,
    /// For the report: its path below the rules file's folder or the working folder, or else only its name.
    pub name: String,
    pub size: u64,
    pub sha256: String,
    pub role: Role,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// It holds so many messages.
    Input(u64),
    Rules,
    Barred,
}

impl Case {
    /// A choice in the table of the result.
    pub fn label(&self, choice: usize) -> String {
        self.called(choice, 120)
    }

    /// A choice in a chart, or above a column. Long labels that begin alike keep their ends.
    pub fn short_name(&self, choice: usize) -> String {
        let (labels, short) = (self.rules.choices.labels(), self.called(choice, 12));
        if (0..labels.len()).all(|other| other == choice || self.called(other, 12) != short) {
            return short;
        }
        let end = labels[choice].char_indices().nth_back(4).map_or(0, |(at, _)| at);
        self.called(choice, 6) + &theirs_within(&labels[choice][end..], 8)
    }

    /// A choice in a sentence. A label such as `no` is quoted, or it would be read as one of the sentence's words.
    pub fn name(&self, choice: usize) -> String {
        let name = self.called(choice, 40);
        if self.rules.choices.labels()[choice].starts_with(char::is_lowercase) { format!("“{name}”") } else { name }
    }

    pub fn names(&self, choices: &[usize]) -> String {
        listed(choices.iter().map(|&choice| self.name(choice)), "and")
    }

    /// A label that is a number would be taken for a figure.
    fn called(&self, choice: usize, columns: usize) -> String {
        let label = &self.rules.choices.labels()[choice];
        let word = if label.chars().all(char::is_numeric) { "Choice\u{A0}" } else { "" };
        format!("{word}{}", theirs_within(label, columns))
    }
}
