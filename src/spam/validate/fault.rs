//! The rules that a tree can break, and the words for each.

use std::fmt;
use std::ops::Range;

use crate::diagnostic::{Code, Severity, quote};
use crate::spam::ast::{Number, Word, span};
use crate::spam::layout::Record;

/// A rule that an AST breaks, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fault<'a> {
    pub(crate) kind: Kind<'a>,
    severity: Severity,
    /// The text at fault.
    pub(crate) at: &'a [u8],
    /// How far the text must be read to see the fault. Faults are reported in this order.
    pub(crate) seen_at: &'a [u8],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind<'a> {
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
}

impl<'a> Fault<'a> {
    pub(crate) fn error(kind: Kind<'a>, at: &'a [u8]) -> Self {
        Self { kind, severity: Severity::Error, at, seen_at: at }
    }

    pub(crate) fn warning(kind: Kind<'a>, at: &'a [u8]) -> Self {
        Self { severity: Severity::Warning, ..Self::error(kind, at) }
    }

    /// An error if the `condition` holds, and otherwise a warning.
    pub(crate) fn error_if(condition: bool, kind: Kind<'a>, at: &'a [u8]) -> Self {
        if condition { Self::error(kind, at) } else { Self::warning(kind, at) }
    }

    /// The same fault, which can be seen only once `word` and its gap have been read.
    pub(crate) fn seen_after(self, word: &Word<'a>) -> Self {
        Self { seen_at: &word.gap()[word.gap().len()..], ..self }
    }

    pub(crate) fn is_error(&self) -> bool {
        self.severity == Severity::Error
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

impl Kind<'_> {
    fn code(self) -> Code {
        match self {
            Self::LastNameMayBeCut => Code::CutShort,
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
        }
    }
}

impl fmt::Display for Fault<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.kind {
            Kind::ImpossibleCount => "a case has too few or too many people",
            Kind::NoSuchPerson { number, people } => {
                return write!(f, "there is no person {} in a group of {people}", quote(number.to_string()));
            }
            Kind::Misaligned { record, ends_record } => match (record, ends_record) {
                (Record::Count, _) => "this is read as a count, though its line goes on",
                (Record::FriendList, false) => "this list of friends seems to lack its `0`",
                (Record::FriendList, true) => "this list of friends seems to end too early",
                (Record::Message, false) => "this line is read as a message, and has fewer than six words",
                (Record::Message, true) => "this message seems to have more than six words",
                (Record::Zero, _) => "this `0` ends the messages, but not its line",
                (Record::Name, _) => "this line is read as more than one name",
            },
            Kind::LastNameMayBeCut => {
                "the last line has no line end and the final `0` is missing, so the file may be cut short"
            }
            Kind::CountOutOfRange => "the contest allows 2 to 20 people",
            Kind::RepeatedMessage => "this message stands twice in its case",
            Kind::NumberNotPlain => "this number is not in plain digits",
            Kind::LineGoesOn => "the record ends here, but its line goes on",
            Kind::RecordGoesOn => "the line ends here, but its record goes on",
            Kind::ExtraSpace => "there is extra white space here",
            Kind::LeadingSpace => "this line is blank, or begins with white space",
            Kind::NoLastLineEnd => "the last line has no line end",
            _ => self.code().rule(),
        })
    }
}

impl std::error::Error for Fault<'_> {}
