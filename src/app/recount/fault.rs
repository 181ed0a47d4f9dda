//! What can be wrong with a poll's inputs or rules, and the words for it.

use std::collections::BTreeMap;
use std::fmt;

use jiff::Timestamp;

use super::cutoff::Cutoff;
use super::sender::looks_like_id;
use super::vote::Matching;
use crate::app::error::Error;
use crate::diagnostic::{Code, Diagnostic, Spot, pluralize, quote};

/// A fault of an input, or a reason for a warning.
#[derive(Clone, Debug)]
pub(crate) enum PollFault {
    // Contest files
    ExpectedCount { looks_like_log: bool },
    CountTooLarge,
    CountMismatch { count: u64, found: u64, other: Spot, is_at_end: bool },
    MissingEnd,
    CutShort,
    TextAfterEnd,
    SpamInput,

    // The contest's limits, under `--strict`
    BlankLine,
    CountNotPlain,
    CountOutOfRange { max: u64 },
    ContentCharacter,
    ContentTooLong,
    MissingLineEnd,

    // One message or entry
    NeitherLogNorTable,
    MissingColon,
    DateAsSender,
    EmptyList,
    RowInList,
    ListInOtherCountry,
    IdNotUtf8,
    DestroyedId,
    TotalOrEntry,

    // A whole poll; the place is that of the first example
    SetAside { messages: u64, look_like_ids: bool },
    BlankIds { messages: u64 },
    ImpossibleLength { messages: u64 },
    NotUtf8 { texts: u64 },
    AssumedUtc,
    AssumedCountry { completed: u64, abroad: u64, at_home: u64 },
    ManyUnmatched { unmatched: u64, texts: u64, is_whole_poll: bool, commonest: Vec<Vec<u8>>, matching: Matching },
    MaterialText { text: Vec<u8>, senders: u64, margin: u64, matching: Matching },
    SilentSources { sources: u64, files: usize, messages: u64, times: Option<[Timestamp; 2]> },
    Suspect { kind: Suspicion, messages: u64, original: Spot },
    ShadowedColumn { key: &'static str, word: String },
}

/// Why two records may be one message, or one id two messages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Suspicion {
    /// They are alike in two files, and both counted.
    CountedTwice,
    /// The same, although overlaps are merged, because their ids differ.
    KeptApart,
    /// They have one id and sender, but different texts.
    DifferentTexts,
}

impl PollFault {
    /// This fault at `spot`, in words.
    #[expect(clippy::too_many_lines, reason = "it is a table with one arm for each fault")]
    pub fn at(self, spot: Spot) -> Diagnostic {
        let new = |code| Diagnostic::new(code, spot);
        match self {
            Self::ExpectedCount { looks_like_log } => new(Code::ExpectedCount).with_optional_help(
                looks_like_log.then(|| "messages without a count are a log: pass --input log".to_owned()),
            ),
            Self::CountTooLarge => new(Code::CountTooLarge),
            Self::CountMismatch { count, found, other, is_at_end } => {
                let label = match (found > count, is_at_end) {
                    (true, _) => format!("this is message {}", count + 1),
                    (_, true) => "the input ends here".to_owned(),
                    _ => "the poll ends at this count".to_owned(),
                };
                new(Code::CountMismatch)
                    .with_message(format!("the count is {count}, but the poll has {}", pluralize(found, "message")))
                    .with_related(other, label)
            }
            Self::MissingEnd => new(Code::MissingEnd),
            Self::CutShort => new(Code::CutShort)
                .with_message(
                    "the last line has no line end and the final `0` is missing, so the file may be cut short",
                )
                .with_help("if the file is whole, end it with a line `0`"),
            Self::TextAfterEnd => new(Code::TextAfterEnd),
            Self::SpamInput => new(Code::OtherFormat).with_message("this looks like input for `tallygram spam`"),

            Self::BlankLine => new(Code::Layout).with_message("this line is blank"),
            Self::CountNotPlain => new(Code::Layout).with_message("a count is plain digits, alone on its line"),
            Self::CountOutOfRange { max } => {
                new(Code::CountOutOfRange).with_message(format!("the contest allows 1 to {max} messages"))
            }
            Self::ContentCharacter => new(Code::ContentCharacter),
            Self::ContentTooLong => new(Code::ContentTooLong),
            Self::MissingLineEnd => new(Code::NotPlainText).with_message("the last line has no line end"),

            Self::NeitherLogNorTable => new(Code::OtherFormat)
                .with_message("this text is neither a log of `phone:content` lines nor a table")
                .with_label("no such line")
                .with_note("a pattern makes a table of any log; for a table without a header, `tallygram inspect` suggests the columns")
                .with_help("pass --pattern with the form of a line, such as '{time} from={sender} text={text}'"),
            Self::MissingColon => new(Code::MissingColon),
            Self::DateAsSender => new(Code::OtherFormat)
                .with_message("a date stands where the sender should")
                .with_label("a date")
                .with_note("a log's line is a phone number, a `:` and the content; a table's senders are numbers"),
            Self::EmptyList => new(Code::EmptyInput).with_message("this list is empty, so it names nobody"),
            Self::DestroyedId => new(Code::DestroyedNumber)
                .with_message("a spreadsheet has lost the last digits of this entry")
                .with_help("export the list again, and import this column as text"),
            Self::TotalOrEntry => new(Code::PassedOver)
                .with_message("this row is taken for a total, and is not on the list")
                .with_help("if it is an id, give the list with one sender a line, and without --roll-column"),
            Self::RowInList => new(Code::OtherFormat)
                .with_message("this line is a row of a table, not one sender")
                .with_label("several cells, or quotes")
                .with_note("as an id, the whole line would match nobody")
                .with_help("write one sender a line; or, for a roll, pass --roll-column"),
            Self::ListInOtherCountry => new(Code::AssumedCountry)
                .with_message("no sender is on this list, whose numbers were taken as Iranian")
                .with_help("pass --country, even if it is IR"),
            Self::IdNotUtf8 => new(Code::NotUtf8).with_help("save the list as UTF-8"),

            Self::SetAside { messages, look_like_ids } => new(Code::SetAside)
                .with_message(format!(
                    "set aside {} whose sender is a name, an address, a short code or empty",
                    pluralize(messages, "message")
                ))
                .with_optional_help(look_like_ids.then(|| IDS_HELP.to_owned())),
            Self::BlankIds { messages } => new(Code::SetAside)
                .with_message(format!("set aside {} whose sender has no usable id", pluralize(messages, "message")))
                .with_note("a blank, a null and a number whose last digits a spreadsheet has lost identify nobody"),
            Self::ImpossibleLength { messages } => new(Code::ImpossibleLength)
                .with_message(format!(
                    "{} came from a number of a length that no phone has",
                    pluralize(messages, "message")
                ))
                .with_label("the first of them")
                .with_help(
                    "each counts as a sender of its own; `tallygram check --possible --column` lists them, \
                     and --barred leaves them out",
                ),
            Self::NotUtf8 { texts } => new(Code::NotUtf8)
                .with_message(format!(
                    "{} {} not UTF-8, and no vote",
                    pluralize(texts, "text"),
                    if texts == 1 { "is" } else { "are" }
                ))
                .with_help("pass --encoding with the file's own, such as windows-1252 or windows-1256"),
            Self::AssumedUtc => new(Code::AssumedUtc).with_help("pass --time-zone, even if it is UTC"),
            Self::AssumedCountry { completed, abroad, at_home } => new(Code::AssumedCountry)
                .with_message(format!(
                    "{} without a country got Iran's, but {abroad} of the {} that state one state another",
                    pluralize(completed, "number"),
                    abroad + at_home
                ))
                .with_help("pass --country with the poll's country, such as --country US, even if it is IR"),
            Self::ManyUnmatched { unmatched, texts, is_whole_poll, commonest, matching } => {
                let (within, among) =
                    if is_whole_poll { ("", "") } else { (" in this file and others like it", " in the whole poll") };
                let verb = if unmatched == 1 { "matches" } else { "match" };
                let commonest: Vec<_> = commonest.iter().map(|text| shown(text)).collect();
                new(Code::LostReplies)
                    .with_message(format!("{unmatched} of {texts} texts{within} {verb} no choice"))
                    .with_note(format!("the commonest{among}: {}", commonest.join(", ")))
                    .with_help(matching_help(matching))
            }
            Self::MaterialText { text, senders, margin, matching } => new(Code::LostReplies)
                .with_message(format!("{} sent {}, which matches no choice", pluralize(senders, "sender"), shown(&text)))
                .with_note(format!("that could change the outcome, whose margin is {}", pluralize(margin, "vote")))
                .with_help(matching_help(matching)),
            Self::SilentSources { sources, files, messages, times } => {
                let place = if files == 1 { "this file".to_owned() } else { format!("these {files} files") };
                let others = match sources - 1 {
                    0 => String::new(),
                    others => format!(", nor of those in {}", pluralize(others, "other source")),
                };
                let fault = new(Code::SilentSource).with_message(format!(
                    "no vote can come of the {} in {place}{others}",
                    pluralize(messages, "message")
                ));
                match times {
                    Some([first, last]) => fault
                        .with_note(format!("its times run from {first} to {last}"))
                        .with_help("check the window, --time-zone, the columns and --choices"),
                    None => fault.with_help("check --choices, and how the senders are read"),
                }
            }
            Self::Suspect { kind, messages, original } => {
                const ALIKE: &str = "with the time, sender and text of one in an earlier file counted again";
                let (code, what, help) = match kind {
                    Suspicion::CountedTwice => (
                        Code::Overlap,
                        ALIKE,
                        "if the files overlap, pass --merge-overlap; if they have ids, pass --id-column",
                    ),
                    Suspicion::KeptApart => (
                        Code::DoubtfulIds,
                        ALIKE,
                        "their ids differ; to merge them all the same, pass --id-column none",
                    ),
                    Suspicion::DifferentTexts => (
                        Code::DoubtfulIds,
                        "with the id and sender of an earlier one, but another text, did not count",
                        "if the ids begin anew in each file, pass --id-column none",
                    ),
                };
                new(code)
                    .with_message(format!("{} {what}", pluralize(messages, "message")))
                    .with_related(original, "the earlier one")
                    .with_help(help)
            }
            Self::ShadowedColumn { key, word } => new(Code::ShadowedColumn)
                .with_message(format!("--{key} {word} does not mean this table's column of that name"))
                .with_help(format!("for the column, pass --{key} column:{word}")),
        }
    }
}

/// The help wherever senders that are refused or set aside look like ids.
pub(crate) const IDS_HELP: &str = "if the senders are accounts or addresses, pass --sender-kind id";

/// Adds a help to the error for a refused `sender`, if that looks like an id and nothing better is known.
pub(crate) fn with_ids_help(error: Diagnostic, sender: &[u8]) -> Diagnostic {
    if error.help().is_none() && looks_like_id(sender) { error.with_help(IDS_HELP) } else { error }
}

/// Words the error for ambiguous dates for a ledger, which needs the times themselves and not only the result.
pub(crate) fn needing_times(error: Diagnostic) -> Diagnostic {
    error.with_message("day and month could be swapped, and the times of this poll depend on which is which")
}

/// Turns the error for an unusable sender into the warning that `--skip-invalid` gives in its place.
pub(crate) fn skipped(error: Diagnostic) -> Diagnostic {
    error.with_note("this message is set aside as `invalid-sender`")
}

fn matching_help(matching: Matching) -> String {
    let wider = match matching {
        Matching::Exact => "--match tidy, --match first-word, ",
        Matching::Tidy => "--match first-word, ",
        Matching::FirstWord => "",
    };
    format!("if they are votes, check --choices, or pass {wider}--alias or --keyword")
}

fn shown(text: &[u8]) -> String {
    if text.is_empty() { "an empty text".into() } else { quote(text) }
}

/// Rules that contradict each other, or do not fit the inputs.
#[derive(Clone, Debug)]
pub(crate) enum Misuse {
    OutcomeOutOfRange {
        cutoff: Cutoff,
        choices: usize,
    },
    EmptyWindow(String),
    RepeatedWindow(String),
    OverlappingWindows(String, String),
    NoWindows {
        key: &'static str,
    },
    /// The option `rule` needs times, which `input` lacks.
    NeedsTimes {
        rule: String,
        input: String,
    },
    NeedsTable {
        rule: String,
        input: String,
    },
    /// A table has this many columns that fit the dimension, where it needs one.
    UnfitColumn {
        rule: String,
        input: String,
        fitting: usize,
        columns: Vec<String>,
    },
    TooManyGroups {
        max: usize,
    },
    TooManyMessages,
    MixedTimes,
    MixedKinds,
    StrictWithOthers,
    PatternWithInput,
    IdsInContest,
    SheetWithoutWorkbook(String),
    SeveralPolls,
    NoPoll,
}

impl fmt::Display for Misuse {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OutcomeOutOfRange { cutoff, choices } => write!(
                f,
                "--outcome {cutoff} needs more than {}, and the poll has {choices}",
                pluralize(cutoff.count() as u64, "choice")
            ),
            Self::EmptyWindow(name) => write!(f, "--window {} must begin before it ends", quote(name)),
            Self::RepeatedWindow(name) => write!(f, "--window {} is given twice; name each differently", quote(name)),
            Self::OverlappingWindows(one, next) => {
                write!(f, "--window {} begins before {} ends; windows may not overlap", quote(next), quote(one))
            }
            Self::NoWindows { key } => {
                write!(f, "--{key} window needs --window; for a column of that name, pass --{key} column:window")
            }
            Self::NeedsTimes { rule, input } => write!(f, "{rule} needs times, and {input} has no time column"),
            Self::NeedsTable { rule, input } => write!(f, "{rule} needs a table, and {input} has no columns"),
            Self::UnfitColumn { rule, input, fitting, columns } => {
                let found = if *fitting == 0 { "no such column" } else { "several such columns" };
                let columns: Vec<_> = columns.iter().take(40).map(quote).collect();
                write!(f, "{rule}: {input} has {found}; its columns are {}", columns.join(", "))
            }
            Self::TooManyGroups { max } => write!(f, "--by gives more than {max} groups; choose coarser dimensions"),
            Self::TooManyMessages => write!(f, "a poll that is held in memory can have at most {} messages", u32::MAX),
            Self::MixedTimes => f.write_str(
                "files with times cannot be mixed with files without; pass --time-column none to count in the order given",
            ),
            Self::MixedKinds => {
                f.write_str("contest files cannot be mixed with logs or tables: a contest file is several polls")
            }
            Self::StrictWithOthers => {
                f.write_str("--strict validates contest files: it takes no other --input, and skips nothing")
            }
            Self::PatternWithInput => f.write_str("--pattern says how the lines are read, so --input cannot"),
            Self::IdsInContest => f.write_str("--sender-kind id needs a log or a table: a contest's senders are numbers"),
            Self::SheetWithoutWorkbook(sheet) => {
                write!(f, "--sheet {} needs a workbook, and no input is one", quote(sheet))
            }
            Self::NoPoll => f.write_str("the rules file names no poll: give it a `[[source]]` with `files`"),
            Self::SeveralPolls => f.write_str("these contest files hold several polls, and only one can be taken"),
        }
    }
}

impl From<Misuse> for Error {
    fn from(misuse: Misuse) -> Self {
        Self::Usage(misuse.to_string())
    }
}

/// Where a rules file gives each key. An entry of a table, such as one window, is `key.name`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Places(pub BTreeMap<String, Spot>);

impl Places {
    /// The place of one entry of a key's table, or else that of the key.
    pub fn of_entry(&self, key: &str, name: &str) -> Option<&Spot> {
        self.0.get(&format!("{key}.{name}")).or_else(|| self.0.get(key))
    }

    /// The error for a key's value.
    pub fn blame(&self, key: &str, why: impl fmt::Display) -> Error {
        invalid_rule(self.0.get(key), why)
    }

    /// The error for one entry of a key's table.
    pub fn blame_entry(&self, key: &str, name: &str, why: impl fmt::Display) -> Error {
        invalid_rule(self.of_entry(key, name), why)
    }
}

/// The error for a setting that cannot be obeyed. It shows the setting's place if a rules file gave it.
pub(crate) fn invalid_rule(place: Option<&Spot>, why: impl fmt::Display) -> Error {
    match place {
        Some(spot) => Error::Rules(Code::InvalidRules.at(spot.clone()).with_message(why.to_string())),
        None => Error::Usage(why.to_string()),
    }
}
