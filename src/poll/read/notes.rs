//! The warnings that are about a whole poll.

use crate::diagnostic::Occurrences;
use crate::diagnostic::{Code, Diagnostic, counted};
use crate::poll::rules::Zones;

/// What may call for a warning once the whole poll is read.
#[derive(Debug, Default)]
pub(super) struct Notes {
    /// Received messages from a valid number, and from what is no subscriber.
    pub numbers: u64,
    pub set_aside: Occurrences,
    /// The error for a table whose senders are all names, in case no other input has a number.
    pub names_only: Option<Diagnostic>,
    /// A table's senders whose country has no number of that length.
    pub impossible: Occurrences,
    pub not_utf8: Occurrences,
    pub zones: Zones,
    /// Where no country was named: numbers that got the default one, and that state it or another.
    pub completed: Occurrences,
    pub at_home: u64,
    pub abroad: u64,
}

impl Notes {
    pub fn append(&mut self, later: Self) {
        self.numbers += later.numbers;
        self.set_aside.merge(later.set_aside);
        self.impossible.merge(later.impossible);
        self.not_utf8.merge(later.not_utf8);
        self.zones.assumed = self.zones.assumed.take().or(later.zones.assumed);
        self.zones.any_known |= later.zones.any_known;
        self.completed.merge(later.completed);
        self.at_home += later.at_home;
        self.abroad += later.abroad;
    }

    pub fn all_names(&self) -> Option<Diagnostic> {
        self.names_only.clone().filter(|_| self.numbers == 0)
    }

    pub fn warnings(self) -> impl Iterator<Item = Diagnostic> {
        let set_aside = self.set_aside.first.map(|first| {
            let messages = counted(self.set_aside.count, "message");
            Diagnostic::new(Code::SetAside, first)
                .with_message(format!("set aside {messages} whose sender is a name, an address, a short code or empty"))
        });
        let assumed_utc = (self.zones.assumed.filter(|_| self.zones.any_known))
            .map(|first| Diagnostic::new(Code::AssumedUtc, first).with_help("pass --time-zone, even if it is UTC"));
        let not_utf8 = self.not_utf8.first.map(|first| {
            Diagnostic::new(Code::NotUtf8, first)
                .with_message(format!(
                    "{} not UTF-8, and no vote",
                    if self.not_utf8.count == 1 {
                        "1 text is".into()
                    } else {
                        format!("{} texts are", self.not_utf8.count)
                    }
                ))
                .with_help("pass --encoding with the file's own, such as windows-1252 or windows-1256")
        });
        let assumed_country = self.completed.first.filter(|_| self.abroad > self.at_home).map(|first| {
            let (completed, stated) = (counted(self.completed.count, "number"), self.abroad + self.at_home);
            Diagnostic::new(Code::AssumedCountry, first)
                .with_message(format!(
                    "{completed} without a country got Iran's, but {} of the {stated} that state one state another",
                    self.abroad
                ))
                .with_help("pass --country with the poll's country, such as --country US, even if it is IR")
        });
        // Where many are, they are no slips, but a poll of local or made-up numbers.
        let impossible = self.impossible.first.filter(|_| self.impossible.count * 4 <= self.numbers).map(|first| {
            Diagnostic::new(Code::ImpossibleLength, first)
                .with_message(format!("{} came from a number of a length that no phone has", counted(self.impossible.count, "message")))
                .with_label("the first of them")
                .with_help("each counts as a sender of its own; `tallygram check --possible --column` lists them, and --barred leaves them out")
        });
        [set_aside, impossible, assumed_utc, not_utf8, assumed_country].into_iter().flatten()
    }
}
