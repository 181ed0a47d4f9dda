//! A case as one audience may see it.

use crate::app::review::Review;
use crate::app::review::facts::UncountedText;

use super::clock::Clock;
use super::phrase::listed;
use crate::cli::review::case::Case;
use crate::cli::review::user_text::{Audience, UserText, disambiguate, plain};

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

/// A case, with the names that its audience sees for the choices, files and parts.
pub struct View<'a> {
    pub case: &'a Case,
    pub review: &'a Review,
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
    pub fn new(case: &'a Case, audience: Audience) -> Self {
        let labels = |columns| {
            let labels = case.choices.iter().map(|choice| as_label(choice.label.show(audience, columns)));
            disambiguate(labels.collect(), "choice")
        };
        let files = case.files.iter().map(|file| file.path.show(audience, LONG_COLUMNS));
        let parts = case.parts.iter().map(|name| name.show(audience, LONG_COLUMNS));
        Self {
            case,
            review: &case.review,
            audience,
            clock: Clock::new(case.rules.time_zone.clone(), &case.review.facts),
            labels: labels(NAME_COLUMNS),
            long_labels: labels(LONG_COLUMNS),
            files: disambiguate(files.collect(), "file"),
            parts: disambiguate(parts.collect(), "source"),
        }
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
        self.audience == Audience::Public && (1..MIN_PUBLIC_PEOPLE).contains(&(self.case.rules.barred.len() as u64))
    }

    /// A short text of the user's in quotation marks.
    pub fn quote(&self, text: &UserText) -> String {
        format!("“{}”", text.show(self.audience, NAME_COLUMNS))
    }
}

/// A label that is a number would be taken for a figure, so it gets a word before it.
fn as_label(shown: String) -> String {
    if plain(&shown).chars().all(char::is_numeric) { format!("Choice\u{A0}{shown}") } else { shown }
}
