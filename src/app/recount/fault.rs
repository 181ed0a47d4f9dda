//! What may be wrong with a whole poll, and the words for it.

use jiff::Timestamp;

use super::sender::looks_like_id;
use super::vote::Matching;
use crate::diagnostic::{Code, Diagnostic, Spot, pluralize, quote};

/// A fault of an input, or a reason for a warning.
#[derive(Clone, Debug)]
pub(crate) enum PollFault {
    ListInOtherCountry,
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
    pub fn at(self, spot: Spot) -> Diagnostic {
        let new = |code| Diagnostic::new(code, spot);
        match self {
            Self::ListInOtherCountry => new(Code::AssumedCountry)
                .with_message("no sender is on this list, whose numbers were taken as Iranian")
                .with_help("pass --country, even if it is IR"),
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
                .with_message(format!(
                    "{} sent {}, which matches no choice",
                    pluralize(senders, "sender"),
                    shown(&text)
                ))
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

pub(crate) fn date_as_sender(spot: Spot) -> Diagnostic {
    Code::OtherFormat
        .at(spot)
        .with_message("a date stands where the sender should")
        .with_label("a date")
        .with_note("a log's line is a phone number, a `:` and the content; a table's senders are numbers")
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
