//! Every setting, once: its key in a rules file is its flag on the command line.

use std::path::PathBuf;

use toml::Value;

use super::values::{self, Read, WindowSetting};
use crate::app::country::DefaultCountry;
use crate::app::input::Digest;
use crate::app::recount::cutoff::Cutoff;
use crate::app::recount::doubt::DoubtKind;
use crate::app::recount::layout::{Filter, Kind, Origin};
use crate::app::recount::places::Places;
use crate::app::recount::rules::{Dimension, VoteLimit};
use crate::app::recount::sender::SenderKind;
use crate::app::recount::vote::{Alias, Choices, Matching};
use crate::app::table::{Column, Pattern};
use crate::app::time::{Moment, TimeFormat, Zone};
use crate::diagnostic::Spot;
use crate::phone::Prefix;
use crate::poll::decide::Keep;

/// A flag without a value. Under another name than `Option`, clap leaves its absence to [`switch`].
type Switch = Option<bool>;

/// Declares a struct of settings. Each entry is
///
/// ```text
/// /// The help of the flag.
/// "key" field: Option<Type> = function that reads its TOML value, flag(clap's attributes);
/// ```
///
/// with `no_flag()` for a key that only a rules file has. A flag is in `--help` under its `help_heading`. The few
/// that most people need have none, and say `hide_short_help = false`, so that `-h` shows them too.
macro_rules! settings {
    (
        $(#[$about:meta])*
        $name:ident {
            $($(#[$doc:meta])* $key:literal $field:ident: $type:ty = $read:expr, $(flag($($flag:tt)*))? $(no_flag($($none:tt)*))?;)*
        }
        $($other_fields:tt)*
    ) => {
        $(#[$about])*
        #[derive(Clone, Debug, Default)]
        #[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
        pub struct $name {
            $(
                $(#[$doc])*
                $(#[cfg_attr(feature = "cli", arg(long = $key, hide_short_help = true, $($flag)*))])?
                $(#[cfg_attr(feature = "cli", arg(skip $($none)*))])?
                pub(crate) $field: $type,
            )*
            $($other_fields)*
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
                let mut taken = Vec::new();
                $(if other.$field.is_some() {
                    self.$field.clone_from(&other.$field);
                    taken.push($key);
                })*
                taken
            }
        }
    };
}

settings! {
    /// What a rules file or a command line says of a poll. What is not given is `None`.
    ///
    /// ```
    /// use tallygram::Source;
    /// use tallygram::diagnostic::Findings;
    /// use tallygram::poll::Settings;
    ///
    /// let text = "version = 1\nchoices = ['yes', 'no']\nmatch = 'tidy'\nalias = { yes = 'y' }\n";
    /// let settings = Settings::read(Source::new("rules.toml", text.as_bytes()), ".".as_ref())?;
    /// let plan = settings.resolve(&[], &mut Findings::default())?;
    /// assert_eq!(plan.rules.choices.vote("Y!"), Some(0));
    /// # Ok::<(), tallygram::Error>(())
    /// ```
    Settings {
        /// What the poll is called
        "title" title: Option<String> = values::text, no_flag();
        /// The result that was announced, as a review reads it
        "announced" announced: Option<String> = values::word, no_flag();

        /// The number of choices, or labels such as yes,no
        ///
        /// There can be up to 99. The contest has 4
        "choices" choices: Option<Choices> = values::choices, flag(value_name = "N|LABELS", hide_short_help = false);
        /// Other texts that vote for a choice; repeatable
        "alias" aliases: Option<Vec<Alias>> = values::aliases,
            flag(value_name = "LABEL=TEXT,TEXT", help_heading = TEXTS);
        /// A word that may stand before the answer, such as VOTE; repeatable
        "keyword" keywords: Option<Vec<String>> = values::words, flag(value_name = "WORD", help_heading = TEXTS);
        /// How closely a text must match a choice
        ///
        /// `tidy` forgives punctuation and keycaps, and `first-word` also words after the answer
        "match" matching: Option<Matching> = values::parsed,
            flag(value_name = "HOW", value_parser = one_of::<Matching>(Matching::ALL.iter().map(|way| way.name())), hide_short_help = false);

        /// How many valid messages of one sender count [default: 1]
        "votes-per-sender" votes_per_sender: Option<VoteLimit> = values::parsed,
            flag(value_name = "N|all", help_heading = COUNTING);
        /// How many of a sender's votes may be for one choice [default: all]
        "votes-per-choice" votes_per_choice: Option<VoteLimit> = values::parsed,
            flag(value_name = "N|all", help_heading = COUNTING);
        /// The limits on votes start afresh for each source, window, day, country, or value of a column; repeatable
        "cap-per" cap_per: Option<Vec<Dimension>> = values::all_parsed,
            flag(value_name = "DIMENSION", help_heading = COUNTING);
        /// Whether a sender's earliest or latest valid messages count [default: first]
        "keep" keep: Option<Keep> = values::parsed,
            flag(value_name = "WHICH", value_parser = one_of::<Keep>(["first", "last"]), help_heading = COUNTING);
        /// The first moment of voting
        "from" from: Option<Moment> = values::moment, flag(value_name = "TIME", hide_short_help = false);
        /// The first moment after voting
        "until" until: Option<Moment> = values::moment, flag(value_name = "TIME", hide_short_help = false);
        /// One of several stretches of time in which votes are taken; repeatable
        "window" windows: Option<Vec<WindowSetting>> = values::windows,
            flag(value_name = "[NAME=]FROM..UNTIL", help_heading = COUNTING);
        /// A list of senders who may not vote, one a line; or `none`
        "barred" barred: Option<PathBuf> = values::path, flag(value_name = "FILE", help_heading = COUNTING);
        /// A list of the only senders who may vote, one a line; or `none`
        "roll" roll: Option<PathBuf> = values::path, flag(value_name = "FILE", help_heading = COUNTING);
        /// The roll is a table, and this is its column of senders
        "roll-column" roll_column: Option<Column> = values::parsed,
            flag(value_name = "COLUMN", help_heading = COUNTING);
        /// Count a message once if two files without ids have it with the same time, sender and text; `=false` counts both
        "merge-overlap" merge_overlap: Option<bool> = values::switch,
            flag(value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true", help_heading = COUNTING);
        /// Set a message with an invalid sender aside, with a warning, instead of failing
        "skip-invalid" skip_invalid: Switch = values::switch,
            flag(action = SetTrue, value_parser = switch(), help_heading = COUNTING);

        /// Also give the result for each source, window, day, country, or value of a column; repeatable
        "by" by: Option<Vec<Dimension>> = values::all_parsed, flag(value_name = "DIMENSION", help_heading = RESULT);
        /// What the vote decides [default: top-1]
        "outcome" outcome: Option<Cutoff> = values::parsed, flag(value_name = "top-N|bottom-N", help_heading = RESULT);
        /// Rule that this doubt is harmless, so that it neither stops the count nor unsettles the result; repeatable
        "accept" accept: Option<Vec<DoubtKind>> = values::all_parsed,
            flag(value_name = "DOUBT", value_parser = one_of::<DoubtKind>(DoubtKind::NAMES.map(|(name, _)| name)), help_heading = RESULT);
    }
    /// The layout of files that have none of their own.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub(crate) layout: LayoutSettings,
    #[cfg_attr(feature = "cli", arg(skip))]
    pub(super) sources: Vec<SourceSettings>,
    /// The path and digest of the rules file.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub(crate) file: Option<(PathBuf, Digest)>,
    /// The folder of the rules file.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub(super) folder: PathBuf,
    #[cfg_attr(feature = "cli", arg(skip))]
    pub(crate) places: Places,
}

settings! {
    /// What a rules file or a command line says of some files' layout. What is not given is `None`.
    LayoutSettings {
        /// The kind of input [default: the first bytes decide]
        "input" kind: Option<Kind> = values::parsed,
            flag(value_name = "KIND", value_parser = one_of::<Kind>(Kind::NAMES.iter().map(|(name, _)| *name)), help_heading = FILES);
        /// The encoding of text that has no byte-order mark. Its flag is one that all subcommands share
        "encoding" encoding: Option<String> = values::encoding, no_flag();

        /// Read a log as a table whose lines look like this, such as '{time} {} from={sender} text={text}'
        "pattern" pattern: Option<Pattern> = values::parsed,
            flag(value_name = "PATTERN", allow_hyphen_values = true, help_heading = TABLES);
        /// A sheet of a workbook to read; repeatable [default: all that hold messages]
        "sheet" sheets: Option<Vec<String>> = values::words, flag(value_name = "NAME", help_heading = TABLES);
        /// The column of senders: a name, or a position from 1
        "phone-column" phone_column: Option<Column> = values::parsed,
            flag(visible_alias = SENDER_COLUMN, value_name = "COLUMN", help_heading = TABLES);
        /// The column of the messages' texts
        "content-column" content_column: Option<Column> = values::parsed,
            flag(value_name = "COLUMN", help_heading = TABLES);
        /// The column of times; repeatable, for times in several cells; or `none` to let the order of the rows stand
        "time-column" time_columns: Option<Vec<Column>> = values::time_columns,
            flag(value_name = "COLUMN", value_parser = column_or_none(), help_heading = TABLES);
        /// The column that says whether a message was received or sent, or `none`
        "direction-column" direction_column: Option<Column> = values::column_or_none,
            flag(value_name = "COLUMN", value_parser = column_or_none(), help_heading = TABLES);
        /// The column of the gateway's ids, by which a duplicate is known, or `none`
        "id-column" id_column: Option<Column> = values::column_or_none,
            flag(value_name = "COLUMN", value_parser = column_or_none(), help_heading = TABLES);
        /// Only rows with one of these values in this column count; repeatable
        "where" filters: Option<Vec<Filter>> = values::filters,
            flag(value_name = "COLUMN=VALUE,VALUE", help_heading = TABLES);
        /// dmy, mdy, or a strftime format such as '%d/%m/%y %H:%M'
        "time-format" time_format: Option<TimeFormat> = values::parsed,
            flag(value_name = "FORMAT", help_heading = TABLES);
        /// The zone of times without an offset
        ///
        /// Give a name such as Asia/Tehran, or an offset such as +03:30
        "time-zone" time_zone: Option<Zone> = values::parsed,
            flag(value_name = "ZONE", allow_hyphen_values = true, hide_short_help = false);

        /// Whether senders are phone numbers, or ids such as accounts and addresses; with `none`, each row is a voter
        "sender-kind" sender_kind: Option<SenderKind> = values::parsed,
            flag(value_name = "KIND", value_parser = one_of::<SenderKind>(["phone", "id", "none"]), help_heading = SENDERS);
        /// The country of numbers without `+`, such as GB
        ///
        /// A calling code such as 44 will do too. Give `none` if every number begins with its calling code
        "country" country: Option<DefaultCountry> = values::parsed, flag(value_name = "CODE", hide_short_help = false);
        /// The area code of numbers that have none [default: 21 in country 98, else none]
        "area" area: Option<Prefix> = values::parsed, flag(value_name = "CODE", help_heading = SENDERS);
        /// Accept numbers as people and gateways write them, even in a log: 00, tel:, dots, no `+`
        "loose" loose: Switch = values::switch, flag(action = SetTrue, value_parser = switch(), help_heading = SENDERS);
        /// Accept only what the contest promises: ASCII, no spaces, its limits
        "strict" strict: Switch = values::switch,
            flag(action = SetTrue, value_parser = switch(), conflicts_with_all = ["loose", "encoding"], help_heading = SENDERS);
    }
    /// The `[[source]]` that the files belong to, once they have been found.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub(crate) origin: Origin,
}

/// Another name for `phone-column`.
pub(super) const SENDER_COLUMN: &str = "sender-column";

/// One `[[source]]` of a rules file.
#[derive(Clone, Debug, Default)]
pub(super) struct SourceSettings {
    /// Paths or wildcards, and where they stand.
    pub files: Vec<(String, Spot)>,
    pub name: Option<String>,
    pub from: Option<Moment>,
    pub until: Option<Moment>,
    pub layout: LayoutSettings,
    pub places: Places,
}

impl SourceSettings {
    /// The keys that a source has beyond those of a layout.
    pub const KEYS: &[&str] = &["files", "name", "from", "until"];

    /// Sets any key but `files`; `None` if there is no such key.
    pub fn set(&mut self, key: &str, value: Value) -> Option<Read<()>> {
        Some(match key {
            "name" => values::word(value).map(|name| self.name = Some(name)),
            "from" => values::moment(value).map(|from| self.from = Some(from)),
            "until" => values::moment(value).map(|until| self.until = Some(until)),
            _ => return self.layout.set(key, value),
        })
    }
}

#[cfg(feature = "cli")]
use flags::{COUNTING, FILES, RESULT, SENDERS, SetTrue, TABLES, TEXTS, column_or_none, one_of, switch};

/// The headings of `--help`, and parsers for the values that clap cannot read by `FromStr` alone.
#[cfg(feature = "cli")]
mod flags {
    use std::str::FromStr;

    pub use clap::ArgAction::SetTrue;
    use clap::builder::{BoolValueParser, PossibleValuesParser, StringValueParser, TypedValueParser};

    use crate::app::error::Error;
    use crate::app::table::Column;

    pub const TEXTS: &str = "What a text means";
    pub const COUNTING: &str = "Which messages count";
    pub const RESULT: &str = "The result";
    pub const FILES: &str = "Reading files";
    pub const TABLES: &str = "Tables";
    pub const SENDERS: &str = "Senders";

    pub fn one_of<T>(names: impl IntoIterator<Item = &'static str>) -> impl TypedValueParser<Value = T>
    where
        T: FromStr<Err = Error> + Clone + Send + Sync + 'static,
    {
        PossibleValuesParser::new(names).try_map(|name| name.parse())
    }

    pub fn column_or_none() -> impl TypedValueParser<Value = Column> {
        StringValueParser::new().map(|text| Column::or_none(&text))
    }

    /// A flag that is not given is `None`, so that it leaves the rules file's key as it is.
    pub fn switch() -> impl TypedValueParser<Value = Option<bool>> {
        BoolValueParser::new().map(|is_given| is_given.then_some(true))
    }
}
