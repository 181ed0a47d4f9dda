//! A review as one audience may see it.

use super::clock::Clock;
use super::phrase::listed;
use crate::app::review::Review;
use crate::app::review::facts::UncountedText;
use crate::cli::review::audience::{Audience, disambiguate, plain};
use crate::cli::review::setup::Setup;

/// How many columns of a label, alias or value a sentence has room for.
pub const NAME_COLUMNS: usize = 40;
/// The same for a label in the table of the result, and for a file's name.
pub const LONG_COLUMNS: usize = 160;

/// The votes of fewer people than this could show the public how one of them voted.
pub const MIN_PUBLIC_PEOPLE: u64 = UncountedText::PUBLIC_FROM;

/// Labels that would be read as words of the sentence, as in "I has the most votes".
const FUNCTION_WORDS: [&str; 18] = [
    "All", "Both", "Everyone", "He", "It", "Me", "Neither", "No", "No one", "Nobody", "None", "Other", "She", "They",
    "Us", "We", "Yes", "You",
];

/// A review, with the names that its audience sees for the choices, files and parts.
pub struct View<'a> {
    pub review: &'a Review<'a>,
    pub setup: &'a Setup,
    pub audience: Audience,
    pub clock: Clock,
    /// The choices in a column's title or a chart's legend.
    pub labels: Vec<String>,
    /// The choices in the table of the result.
    pub long_labels: Vec<String>,
    pub files: Vec<String>,
    pub parts: Vec<String>,
}

impl<'a> View<'a> {
    pub fn new(review: &'a Review<'a>, setup: &'a Setup, audience: Audience) -> Self {
        let labels = |columns| {
            let labels = review.rules.choices.labels().iter().map(|label| as_label(audience.show(label, columns)));
            disambiguate(labels.collect(), "choice")
        };
        let files = setup.files.iter().map(|file| audience.show(audience.visible_path(&file.path), LONG_COLUMNS));
        let mut view = Self {
            review,
            setup,
            audience,
            clock: Clock::new(review.rules.time_zone.clone(), &review.facts),
            labels: labels(NAME_COLUMNS),
            long_labels: labels(LONG_COLUMNS),
            files: disambiguate(files.collect(), "file"),
            parts: Vec::new(),
        };
        let parts = review.ledger.parts().iter().map(|part| view.table_name(part.input, &*part.name));
        view.parts = disambiguate(parts.map(|name| audience.show(&name, LONG_COLUMNS)).collect(), "source");
        view
    }

    /// The visible path of an `input`, and then the sheet or member that the ledger's `name` ends with. It is not redacted.
    pub fn table_name(&self, input: usize, name: &str) -> String {
        let (path, member) = self.review.split_table_name(input, name);
        format!("{}{member}", self.audience.visible_path(path))
    }

    /// A choice in a sentence. A label such as `no` or `I` is quoted, or it would be read as part of the sentence.
    pub fn name(&self, choice: usize) -> String {
        let label = &self.labels[choice];
        let text = plain(label);
        let is_word =
            text.starts_with(char::is_lowercase) || text.chars().count() == 1 || FUNCTION_WORDS.contains(&&*text);
        if is_word { format!("“{label}”") } else { label.clone() }
    }

    pub fn names(&self, choices: &[usize]) -> String {
        listed(choices.iter().map(|&choice| self.name(choice)), "and")
    }

    /// Whether the barred list is so short that the public must not see what its senders voted for.
    pub fn hides_barred_votes(&self) -> bool {
        self.audience == Audience::Public && (1..MIN_PUBLIC_PEOPLE).contains(&(self.review.rules.barred.len() as u64))
    }

    /// A short text of the user's in quotation marks.
    pub fn quote(&self, text: &str) -> String {
        format!("“{}”", self.audience.show(text, NAME_COLUMNS))
    }
}

/// A label that is a number would be taken for a figure, so it gets a word before it.
fn as_label(shown: String) -> String {
    if plain(&shown).chars().all(char::is_numeric) { format!("Choice\u{A0}{shown}") } else { shown }
}
