//! A review as one audience may see it.

use std::ops::Range;

use super::clock::Clock;
use super::phrase::listed;
use crate::app::recount::SenderKind;
use crate::app::recount::texts::MIN_PEOPLE;
use crate::app::review::Review;
use crate::app::review::public::{Census, Race, Withheld};
use crate::cli::review::audience::{Audience, disambiguate, plain};
use crate::cli::review::setup::{Condition, Role, Setup};

/// How many columns of a label, alias or value a sentence has room for.
pub const NAME_COLUMNS: usize = 40;
/// The same for a label in the table of the result, and for a file's name.
pub const LONG_COLUMNS: usize = 160;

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
    /// For the public, which sources and groups may be shown.
    pub census: Option<Census>,
    /// For the public, the race, if there is one. No count is placed in time more exactly than by its stretches.
    pub race: Option<Race>,
    /// What the audience is not told of other counts.
    pub withheld: Withheld,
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
            let labels = review.rules.choices.labels().iter().map(|label| as_label(audience.label(label, columns)));
            disambiguate(labels.collect(), "choice")
        };
        let census = (audience == Audience::Public).then(|| Census::of(review.ledger, review.rules));
        let withheld = census.as_ref().map(|census| Withheld::of(review, census)).unwrap_or_default();
        let mut view = Self {
            review,
            setup,
            audience,
            census,
            race: None,
            withheld,
            clock: Clock::new(review.rules.zone().clone(), &review.facts),
            labels: labels(NAME_COLUMNS),
            long_labels: labels(LONG_COLUMNS),
            files: Vec::new(),
            parts: Vec::new(),
        };
        let files = setup.files.iter().enumerate().map(|(index, file)| {
            let name = audience.show(audience.visible_path(&file.path), LONG_COLUMNS);
            if view.names_file(index) { name } else { format!("file\u{A0}{}", index + 1) }
        });
        view.files = disambiguate(files.collect(), "file");
        let parts = review.ledger.parts().iter().enumerate().map(|(index, part)| {
            let name = audience.show(&view.table_name(part.input, &part.name), LONG_COLUMNS);
            if view.names_parts([index]) { name } else { format!("source\u{A0}{}", index + 1) }
        });
        view.parts = disambiguate(parts.collect(), "source");
        view
    }

    /// Whether the audience may see a name or a value that only the senders in these parts of the ledger have.
    pub fn names_parts(&self, parts: impl IntoIterator<Item = usize>) -> bool {
        self.census.as_ref().is_none_or(|census| census.has_many_senders(parts))
    }

    /// The indices of the ledger's parts that came from this `input`.
    pub fn parts_of(&self, input: usize) -> Range<usize> {
        let first_part = |input: usize| self.review.ledger.parts().partition_point(|part| part.input < input);
        first_part(input)..first_part(input + 1)
    }

    /// Whether the audience may see the name of the file with this index in the setup.
    pub fn names_file(&self, index: usize) -> bool {
        self.setup.files[index].role != Role::Input || self.names_parts(self.parts_of(index))
    }

    /// Whether the public may see the values of a condition. All who pass it have its value if there is only one. Of
    /// several values, the ledger does not know who has which, so any of them might be one person's.
    pub fn names_values(&self, condition: &Condition) -> bool {
        let parts = condition.inputs.iter().flat_map(|&input| self.parts_of(input));
        condition.values.len() == 1 && self.names_parts(parts)
    }

    /// Whether the audience may see a text that so many senders sent. Rows without senders may all be one person's.
    pub fn may_quote(&self, senders: u64) -> bool {
        let has_senders = self.review.ledger.parts().iter().all(|part| part.sender_kind != SenderKind::None);
        self.audience == Audience::Private || (has_senders && senders >= MIN_PEOPLE as u64)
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

    /// A short text of the user's in quotation marks.
    pub fn quote(&self, text: &str) -> String {
        format!("“{}”", self.audience.show(text, NAME_COLUMNS))
    }

    /// The same for a label, an alias or a keyword.
    pub fn quote_label(&self, text: &str) -> String {
        format!("“{}”", self.audience.label(text, NAME_COLUMNS))
    }
}

/// A label that is a number would be taken for a figure, so it gets a word before it.
fn as_label(shown: String) -> String {
    if plain(&shown).chars().all(char::is_numeric) { format!("Choice\u{A0}{shown}") } else { shown }
}
