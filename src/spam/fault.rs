//! The faults of chain-mail input, and all their wording.

use std::fmt;
use std::ops::Range;

use super::ast::{Number, Word, span};
use super::graph::MAX_PEOPLE;
use super::layout::Record;
use super::syntax_error::{Expected, SyntaxError};
use crate::diagnostic::{Code, Diagnostic, Severity, Spot, quote};

/// A rule that an AST breaks, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fault<'a> {
    pub(crate) kind: SpamFault<'a>,
    severity: Severity,
    /// The text at fault.
    pub(crate) at: &'a [u8],
    /// How far the text must be read to see the fault. Faults are reported in this order.
    pub(crate) seen_at: &'a [u8],
}

/// What is wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SpamFault<'a> {
    // The text does not fit the grammar.
    ExpectedCount(SyntaxError<'a>),
    ExpectedNumber(SyntaxError<'a>),
    EndsInGroup(SyntaxError<'a>),
    TooManyPeople,
    PollInput,

    // The tree has no meaning, or a doubtful one.
    Empty,
    ImpossibleCount,
    WrongNumberOfNames,
    NoSuchPerson { number: Number<'a>, people: usize },
    OwnFriend,
    RepeatedFriend,
    ThresholdTooLarge,
    ThresholdOrder(i64, i64),
    NotUtf8,
    MissingEnd,
    TextAfterEnd,

    // The lines suggest a word too many or too few.
    Misaligned { record: Record, ends_record: bool },
    NamesShareLine,
    NumberForName,
    LastNameMayBeCut,

    // The strict reading.
    CountOutOfRange,
    TooManyMessages,
    RepeatedMessage,
    FriendlessOriginator,
    InvalidWord,
    NumberNotPlain,
    LineGoesOn,
    RecordGoesOn,
    ExtraSpace,
    LeadingSpace,
    NoLastLineEnd,

    // A name that was asked for.
    UnknownPerson { name: &'a str, nearest: Option<&'a str> },
}

impl<'a> Fault<'a> {
    pub(crate) fn error(kind: SpamFault<'a>, at: &'a [u8]) -> Self {
        Self { kind, severity: Severity::Error, at, seen_at: at }
    }

    pub(crate) fn warning(kind: SpamFault<'a>, at: &'a [u8]) -> Self {
        Self { severity: Severity::Warning, ..Self::error(kind, at) }
    }

    /// An error if the `condition` holds, and otherwise a warning.
    pub(crate) fn error_if(condition: bool, kind: SpamFault<'a>, at: &'a [u8]) -> Self {
        if condition { Self::error(kind, at) } else { Self::warning(kind, at) }
    }

    /// The same fault, which can be seen only once `word` and its gap have been read.
    pub(crate) fn seen_after(self, word: &Word<'a>) -> Self {
        Self { seen_at: &word.gap()[word.gap().len()..], ..self }
    }

    pub(crate) fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// Whether parsing ran out of text, so that more text may mend it.
    pub(crate) fn is_end_of_text(&self) -> bool {
        matches!(self.kind, SpamFault::EndsInGroup(_))
    }

    /// The kind of fault.
    #[must_use]
    pub fn code(&self) -> Code {
        self.kind.code()
    }

    /// Whether it makes the input invalid.
    #[must_use]
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// Its bytes in `source`, if the part at fault was parsed from there.
    #[must_use]
    pub fn span(&self, source: impl AsRef<[u8]>) -> Option<Range<usize>> {
        span(self.at, source.as_ref())
    }
}

impl fmt::Display for Fault<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.kind.message().as_deref().unwrap_or(self.code().rule()))
    }
}

impl std::error::Error for Fault<'_> {}

impl SpamFault<'_> {
    fn code(self) -> Code {
        match self {
            Self::ExpectedCount(_) => Code::ExpectedCount,
            Self::ExpectedNumber(_) => Code::ExpectedNumber,
            Self::EndsInGroup(_) | Self::LastNameMayBeCut => Code::CutShort,
            Self::TooManyPeople => Code::CountTooLarge,
            Self::PollInput => Code::OtherFormat,
            Self::Empty => Code::EmptyInput,
            Self::ImpossibleCount | Self::CountOutOfRange => Code::CountOutOfRange,
            Self::WrongNumberOfNames | Self::NumberForName => Code::MissingName,
            Self::NoSuchPerson { .. } => Code::PersonOutOfRange,
            Self::OwnFriend => Code::OwnFriend,
            Self::RepeatedFriend => Code::RepeatedFriend,
            Self::ThresholdTooLarge => Code::ThresholdTooLarge,
            Self::ThresholdOrder(..) => Code::ThresholdOrder,
            Self::NotUtf8 => Code::NotUtf8,
            Self::MissingEnd => Code::MissingEnd,
            Self::TextAfterEnd => Code::TextAfterEnd,
            Self::Misaligned { .. } => Code::LikelySlip,
            Self::NamesShareLine => Code::NamesShareLine,
            Self::TooManyMessages => Code::TooManyMessages,
            Self::RepeatedMessage => Code::RepeatedMessage,
            Self::FriendlessOriginator => Code::FriendlessOriginator,
            Self::InvalidWord => Code::InvalidWord,
            Self::NumberNotPlain | Self::LineGoesOn | Self::RecordGoesOn | Self::ExtraSpace | Self::LeadingSpace => {
                Code::Layout
            }
            Self::NoLastLineEnd => Code::NotPlainText,
            Self::UnknownPerson { .. } => Code::UnknownPerson,
        }
    }

    /// The headline, where there is more to say than the rule of the code.
    fn message(self) -> Option<String> {
        Some(match self {
            Self::ExpectedCount(error) | Self::ExpectedNumber(error) | Self::EndsInGroup(error) => error.to_string(),
            Self::PollInput => "this looks like input for `tallygram poll`".into(),
            Self::ImpossibleCount => "a group has too few or too many people".into(),
            Self::NoSuchPerson { number, people } => {
                format!("there is no person {} in a group of {people}", quote(number.to_string()))
            }
            Self::Misaligned { record, ends_record } => misalignment(record, ends_record).0.into(),
            Self::LastNameMayBeCut => {
                "the last line has no line end and the final `0` is missing, so the file may be cut short".into()
            }
            Self::CountOutOfRange => "the contest allows 2 to 20 people".into(),
            Self::RepeatedMessage => "this message stands twice in its group".into(),
            Self::NumberNotPlain => "this number is not in plain digits".into(),
            Self::LineGoesOn => "the record ends here, but its line goes on".into(),
            Self::RecordGoesOn => "the line ends here, but its record goes on".into(),
            Self::ExtraSpace => "there is extra white space here".into(),
            Self::LeadingSpace => "this line is blank, or begins with white space".into(),
            Self::NoLastLineEnd => "the last line has no line end".into(),
            Self::UnknownPerson { name, .. } => format!("nobody is called {}", quote(name)),
            _ => return None,
        })
    }

    /// The fault in words, at `spot`.
    pub fn diagnostic(self, spot: Spot) -> Diagnostic {
        let plain = Diagnostic::new(self.code(), spot);
        let diagnostic = match self.message() {
            Some(message) => plain.with_message(message),
            None => plain,
        };
        match self {
            Self::ExpectedNumber(error) => diagnostic.with_help(match error.expected() {
                Expected::Friend => "if this line is a message, a list of friends is missing or the count is too large",
                Expected::Originator => "if this is a name, a line `0` must end the messages before it",
                _ => "a message is `P T1 T2 A1 A2 A3`",
            }),
            Self::TooManyPeople => diagnostic.with_note(format!("a group can have at most {MAX_PEOPLE} people")),
            Self::ThresholdOrder(first, second) => diagnostic.with_label(format!("{first} is greater than {second}")),
            Self::NotUtf8 => diagnostic.with_help("name the file's encoding, such as --encoding windows-1256"),
            Self::Misaligned { record, ends_record } => diagnostic.with_label(misalignment(record, ends_record).1),
            Self::LastNameMayBeCut => diagnostic.with_help("if the file is whole, end it with a line `0`"),
            Self::UnknownPerson { nearest: Some(nearest), .. } => {
                diagnostic.with_help(format!("the nearest label is {}", quote(nearest)))
            }
            _ => diagnostic,
        }
    }
}

/// The headline and the label for a word at which the lines stop matching the records.
fn misalignment(record: Record, ends_record: bool) -> (&'static str, &'static str) {
    match (record, ends_record) {
        (Record::FriendList, false) => ("this list of friends seems to lack its `0`", "expected `0` after this"),
        (Record::FriendList, true) => ("this list of friends seems to end too early", "this `0` ends it"),
        (Record::Message, false) => (
            "this line is read as a message, and has fewer than six words",
            "is a word missing, or is the count too small?",
        ),
        (Record::Message, true) => ("this message seems to have more than six words", "the sixth word"),
        (Record::Name, _) => ("this line is read as more than one name", "a name cannot have a space in it"),
        (Record::Count, _) => ("this is read as a count, though its line goes on", "is the count missing?"),
        (Record::Zero, _) => ("this `0` ends the messages, but not its line", "the end of the messages"),
    }
}

/// Adds to the diagnostic of a `cause` the later error that it led to.
pub(crate) fn with_effect(cause: Diagnostic, effect: &Fault<'_>, spot: Spot) -> Diagnostic {
    cause.with_related(spot, format!("and so: {effect}"))
}

/// Adds to the diagnostic of a syntax error the count of its group, which may be what is wrong.
pub(crate) fn with_count(error: Diagnostic, people: usize, spot: Spot) -> Diagnostic {
    error.with_related(spot, format!("a group of {people} begins here"))
}

pub(crate) fn with_edge_list_help(diagnostic: Diagnostic) -> Diagnostic {
    diagnostic.with_help("if this file is an edge list, pass it with --graph")
}
