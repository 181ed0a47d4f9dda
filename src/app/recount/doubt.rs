//! Messages that may have been lost to a mistake in the rules or the files, and whether they could change the outcome.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use jiff::Timestamp;
use serde::Serialize;

use super::places::setting;
use crate::app::error::Error;
use crate::diagnostic::{Code, Diagnostic, Spot, join_list, pluralize, quote};

/// What may have lost some messages: parsed from its name, such as `unmatched-text`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum DoubtKind {
    /// A part of an input that may hold votes was not read. Unless it is accepted, this stops a count.
    UnreadInput,
    /// Five or more messages all have one id. Unless it is accepted, this stops a count.
    OneSender,
    /// Nothing counts in a whole file or sheet.
    SilentSource,
    /// A source has no message for a time in which many were to be expected. Only a review looks for this.
    Gap,
    /// Texts name no choice.
    UnmatchedText,
    /// Messages name a choice, and have no usable sender.
    UnusableSenders,
    /// Messages name a choice, and their senders are not on the roll.
    NotOnRoll,
}

impl DoubtKind {
    /// The names, in the order of the variants.
    pub(crate) const NAMES: [(&str, Self); 7] = [
        ("unread-input", Self::UnreadInput),
        ("one-sender", Self::OneSender),
        ("silent-source", Self::SilentSource),
        ("gap", Self::Gap),
        ("unmatched-text", Self::UnmatchedText),
        ("unusable-senders", Self::UnusableSenders),
        ("not-on-roll", Self::NotOnRoll),
    ];

    /// The error `why`, whose help also says how to accept this doubt.
    pub(crate) fn with_ruling(self, why: Diagnostic) -> Diagnostic {
        let remedy = why.help().map(|help| format!("{help}; or, ")).unwrap_or_default();
        why.with_help(format!("{remedy}to count as things stand, pass {}", setting("accept", self)))
    }

    /// What to check before it is accepted.
    pub(crate) fn advice(self) -> &'static str {
        match self {
            Self::UnreadInput => "the parts that were not read",
            Self::OneSender => "--sender-kind",
            Self::SilentSource => "the window, --time-zone and the columns",
            Self::Gap => "that no file or page of the export is missing, and when voting was open",
            Self::UnmatchedText => "--choices, --match, --alias and --keyword",
            Self::UnusableSenders => "--country, --phone-column and --sender-kind",
            Self::NotOnRoll => "the roll and --country",
        }
    }
}

impl FromStr for DoubtKind {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let found = Self::NAMES.into_iter().find(|&(name, _)| name == text).map(|(_, kind)| kind);
        let names = || Self::NAMES.map(|(name, _)| name.to_owned());
        found.ok_or_else(|| Error::Usage(format!("give {}", join_list(names(), "or", usize::MAX))))
    }
}

impl fmt::Display for DoubtKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Self::NAMES[*self as usize].0)
    }
}

/// Some messages that may have been lost. No message is in two doubts, and a doubt never changes the count.
#[derive(Clone, Debug)]
pub(crate) struct Doubt {
    pub kind: DoubtKind,
    /// How many they are, if that can be known.
    pub messages: Option<u64>,
    /// The first of them.
    pub spot: Option<Spot>,
    /// The commonest of their texts, if they name no choice.
    pub texts: Vec<String>,
    /// The tables that they are in, each with the index of its input, if the doubt is about whole tables.
    pub tables: Vec<(usize, Arc<str>)>,
    /// The first and last time of a silent source, which reveal a wrong zone or calendar; or the ends of a gap.
    pub times: Option<[Timestamp; 2]>,
}

impl Doubt {
    pub fn new(kind: DoubtKind, messages: Option<u64>, spot: Option<Spot>) -> Self {
        Self { kind, messages, spot, texts: Vec::new(), tables: Vec::new(), times: None }
    }
}

/// All doubts about one outcome.
#[derive(Clone, Debug, Default)]
pub(crate) struct Doubts {
    /// They are in the order of their kinds.
    pub list: Vec<Doubt>,
    pub accepted: Vec<DoubtKind>,
    /// How many votes could change the outcome, or that of a group.
    pub margin: u64,
}

impl Doubts {
    pub fn add(&mut self, more: impl IntoIterator<Item = Doubt>) {
        self.list.extend(more.into_iter().filter(|doubt| doubt.messages != Some(0)));
        self.list.sort_by_key(|doubt| doubt.kind);
    }

    /// The doubts of each kind.
    pub fn by_kind(&self) -> impl Iterator<Item = &[Doubt]> {
        self.list.chunk_by(|one, next| one.kind == next.kind)
    }

    pub fn is_accepted(&self, doubt: &Doubt) -> bool {
        self.accepted.contains(&doubt.kind)
    }

    /// How many messages are in the doubts that have not been accepted.
    pub fn open_messages(&self) -> u64 {
        self.list.iter().filter(|doubt| !self.is_accepted(doubt)).filter_map(|doubt| doubt.messages).sum()
    }

    /// Whether those messages together are too few to change the outcome.
    pub fn are_immaterial(&self) -> bool {
        self.open_messages() < self.margin.max(1)
    }

    /// The one warning of a count that is not settled.
    pub fn warning(&self) -> Option<Diagnostic> {
        let open: Vec<_> = self.by_kind().filter(|doubts| !self.is_accepted(&doubts[0])).collect();
        let first = open.iter().find_map(|doubts| doubts[0].spot.clone()).filter(|_| !self.are_immaterial())?;
        let (lost, margin) = (pluralize(self.open_messages(), "message"), pluralize(self.margin, "vote"));
        let advice: Vec<_> = open.iter().map(|doubts| doubts[0].kind.advice()).collect();
        let rulings: Vec<_> = open.iter().map(|doubts| format!("--accept {}", doubts[0].kind)).collect();
        let warning = Code::Unsettled
            .at(first)
            .with_message(format!("the result is not settled: {lost} may have been lost, and the margin is {margin}"))
            .with_note(open.iter().map(|doubts| describe(doubts)).collect::<Vec<_>>().join("; "))
            .with_help(format!("check {}; if all is right, pass {}", advice.join("; "), rulings.join(" ")));
        Some(warning)
    }

    /// The doubts as JSON has them. `name` gives what a table of an input is called there.
    pub fn fields(&self, name: impl Fn(usize, &str) -> String) -> Vec<DoubtFields> {
        let is_material = !self.are_immaterial();
        let fields = |doubt: &Doubt| {
            let files: Vec<_> = doubt.tables.iter().map(|(input, table)| name(*input, table)).collect();
            DoubtFields {
                doubt: doubt.kind.to_string(),
                messages: doubt.messages,
                material: is_material && !self.is_accepted(doubt),
                text: doubt.texts.first().cloned(),
                file: files.first().cloned(),
                files,
                from: doubt.times.map(|[from, _]| from.to_string()),
                until: doubt.times.map(|[_, until]| until.to_string()),
                accepted: self.is_accepted(doubt),
            }
        };
        self.list.iter().map(fields).collect()
    }
}

/// The doubts of one kind, in the words of a warning.
fn describe(doubts: &[Doubt]) -> String {
    let Doubt { kind, texts, times, .. } = &doubts[0];
    let tables = doubts.iter().flat_map(|doubt| &doubt.tables).map(|(_, table)| table.to_string());
    let what = match kind {
        DoubtKind::UnmatchedText if texts.is_empty() => "whose text names no choice".into(),
        DoubtKind::UnmatchedText => {
            let shown = texts.iter().map(|text| if text.is_empty() { "an empty one".into() } else { quote(text) });
            format!("whose text names no choice, such as {}", join_list(shown, "and", usize::MAX))
        }
        DoubtKind::UnusableSenders => "with a vote but no usable sender".into(),
        DoubtKind::NotOnRoll => "with a vote from a sender who is not on the roll".into(),
        _ => {
            let when = times.map(|[first, last]| format!(" (dated {first} to {last})")).unwrap_or_default();
            format!("in {}, where nothing counts{when}", join_list(tables, "and", 5))
        }
    };
    let messages: u64 = doubts.iter().filter_map(|doubt| doubt.messages).sum();
    format!("{} {what}", pluralize(messages, "message"))
}

/// A doubt has only the optional fields that apply to its kind.
#[derive(Serialize)]
pub(crate) struct DoubtFields {
    doubt: String,
    messages: Option<u64>,
    material: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    files: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    from: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    until: Option<String>,
    accepted: bool,
}
