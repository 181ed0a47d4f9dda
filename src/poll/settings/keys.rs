//! The one vocabulary of the rules file and the command line.

use std::collections::BTreeMap;
use std::path::PathBuf;

use toml::Value;

use super::values::{self, Read};
use crate::diagnostic::Spot;
use crate::phone::{Country, Prefix};
use crate::poll::cutoff::Cutoff;
use crate::poll::layout::{Filter, Kind};
use crate::poll::rules::{Keep, VoteLimit};
use crate::poll::vote::{Alias, Choices, Matching};
use crate::records::Column;
use crate::time::{Moment, TimeFormat, Zone};

/// A struct with an optional field for each key, and the function that reads the key's value.
macro_rules! settings {
    ($(#[$about:meta])* $name:ident { $($(#[$doc:meta])* $key:literal $field:ident: $type:ty = $read:expr,)* } $($others:tt)*) => {
        $(#[$about])*
        #[derive(Clone, Debug, Default)]
        #[non_exhaustive]
        pub struct $name {
            $($(#[$doc])* #[doc = concat!("\n\nThe key and flag `", $key, "`.")] pub $field: Option<$type>,)*
            $($others)*
        }

        impl $name {
            pub(super) const KEYS: &[&str] = &[$($key),*];

            /// Sets one key; `None` if there is no such key.
            pub(super) fn set(&mut self, key: &str, value: Value) -> Option<Read<()>> {
                match key {
                    $($key => Some($read(value).map(|value| self.$field = Some(value))),)*
                    _ => None,
                }
            }

            /// Takes each key that `other` has from there, and tells which those are.
            pub(super) fn take_from(&mut self, other: &Self) -> Vec<&'static str> {
                let taken = [$(other.$field.clone().map(|value| (self.$field = Some(value), $key).1)),*];
                taken.into_iter().flatten().collect()
            }
        }
    };
}

settings! {
    /// What a rules file or a command line says of a poll. What is not given is `None`.
    ///
    /// ```
    /// use tallygram::Source;
    /// use tallygram::poll::Settings;
    ///
    /// let text = "version = 1\nchoices = ['yes', 'no']\nmatch = 'tidy'\nalias = { yes = 'y' }\n";
    /// let settings = Settings::read(Source::new("rules.toml", text.as_bytes()), ".".as_ref())?;
    /// assert_eq!(settings.rules()?.choices.vote("Y!"), Some(0));
    /// # Ok::<(), tallygram::Error>(())
    /// ```
    Settings {
        /// What the poll is called.
        "title" title: String = values::text,
        /// The result that was announced, as a review reads it.
        "announced" announced: String = values::word,
        /// The choices, without their aliases and keywords.
        "choices" choices: Choices = values::choices,
        /// Other texts for the choices.
        "alias" aliases: Vec<Alias> = values::aliases,
        /// Words that may stand before the answer.
        "keyword" keywords: Vec<String> = values::words,
        /// How closely a text must match.
        "match" matching: Matching = values::parsed,
        /// How many valid messages of one sender count.
        "votes-per-sender" votes_per_sender: VoteLimit = values::parsed,
        /// How many of them may be for one choice.
        "votes-per-choice" votes_per_choice: VoteLimit = values::parsed,
        /// Which of them count.
        "keep" keep: Keep = values::parsed,
        /// The first moment of the voting window.
        "from" from: Moment = values::moment,
        /// The first moment after the voting window.
        "until" until: Moment = values::moment,
        /// The list of barred senders, or `none`.
        "barred" barred: PathBuf = values::path,
        /// Whether messages that stand in two files without ids are one.
        "merge-overlap" merge_overlap: bool = values::switch,
        /// What the vote decides.
        "outcome" outcome: Cutoff = values::parsed,
        /// Whether an invalid sender is no error.
        "skip-invalid" skip_invalid: bool = values::switch,
    }
    /// The layout of files that have none of their own.
    pub layout: LayoutSettings,
    pub(super) sources: Vec<SourceSettings>,
    /// The folder of the rules file, and the place of each key that it gave.
    pub(super) folder: PathBuf,
    pub(super) places: BTreeMap<String, Spot>,
}

settings! {
    /// What a rules file or a command line says of some files' layout. What is not given is `None`.
    LayoutSettings {
        /// The kind of input.
        "input" kind: Kind = values::parsed,
        /// The one sheet of a workbook to read.
        "sheet" sheet: String = values::word,
        /// The encoding of text that has no byte-order mark.
        "encoding" encoding: String = values::encoding,
        /// The column of senders.
        "phone-column" phone_column: Column = values::parsed,
        /// The column of contents.
        "content-column" content_column: Column = values::parsed,
        /// The column of times; or that of dates, and that of clocks.
        "time-column" time_columns: Vec<Column> = values::time_columns,
        /// The column that says whether a message was received.
        "direction-column" direction_column: Column = values::column_or_none,
        /// The column of the gateway's ids.
        "id-column" id_column: Column = values::column_or_none,
        /// What a row must hold for its message to count.
        "where" filters: Vec<Filter> = values::filters,
        /// How to read times that do not speak for themselves.
        "time-format" time_format: TimeFormat = values::parsed,
        /// The zone of times without an offset.
        "time-zone" time_zone: Zone = values::parsed,
        /// The country of numbers that have none.
        "country" country: Country = values::parsed,
        /// The area of numbers that have none.
        "area" area: Prefix = values::parsed,
        /// Whether numbers are read loosely, even in a log.
        "loose" loose: bool = values::switch,
        /// Whether the contest's promises are enforced.
        "strict" strict: bool = values::switch,
    }
}

/// One `[[source]]` of a rules file.
#[derive(Clone, Debug)]
pub(super) struct SourceSettings {
    /// Paths or patterns, and where they stand.
    pub files: Vec<(String, Spot)>,
    pub layout: LayoutSettings,
}
