//! The options that say what one poll is, which `review` takes too.

use std::convert::Infallible;
use std::path::PathBuf;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use tallygram::Error;
use tallygram::poll::{
    Alias, Choices, Column, Cutoff, Filter, Keep, Kind, Matching, Moment, Settings, TimeFormat, VoteLimit, Zone,
};

use crate::cli::options::{Files, Phones};

#[derive(Debug, Args)]
pub struct PollOptions {
    /// Contest files, or the logs and tables of one poll; none or `-` is standard input
    #[arg(value_name = "FILE")]
    pub paths: Vec<PathBuf>,

    /// A TOML file whose keys are these flags, with a layout for each source; a flag given here wins
    #[arg(long, value_name = "FILE")]
    pub rules: Option<PathBuf>,

    /// The kind of input [default: the first bytes decide]
    #[arg(long, value_name = "KIND", value_parser = one_of::<Kind>(Kind::NAMES.iter().map(|(name, _)| *name)))]
    input: Option<Kind>,

    /// Write a CSV row with the fate of every message. It ties people to their votes: keep it private
    #[arg(long, value_name = "FILE")]
    pub audit: Option<PathBuf>,

    /// Set a message with an invalid sender aside, with a warning, instead of failing
    #[arg(long)]
    skip_invalid: bool,

    #[command(flatten)]
    texts: Texts,

    #[command(flatten)]
    counting: Counting,

    #[command(flatten)]
    tables: Tables,

    #[command(flatten)]
    phones: Phones,

    #[command(flatten)]
    pub files: Files,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "What a text means")]
struct Texts {
    /// How many choices there are (1 to 99), or their labels, such as yes,no [default: 4]
    #[arg(long, value_name = "N|LABELS")]
    choices: Option<Choices>,

    /// Other texts that vote for a choice; repeatable
    #[arg(long, value_name = "LABEL=TEXT,TEXT")]
    alias: Vec<Alias>,

    /// A word that may stand before the answer, such as VOTE; repeatable
    #[arg(long, value_name = "WORD")]
    keyword: Vec<String>,

    /// `tidy` forgives punctuation and keycaps, `first-word` also words after the answer [default: exact]
    #[arg(long = "match", value_name = "HOW", value_parser = one_of::<Matching>(Matching::ALL.iter().map(|way| way.name())))]
    matching: Option<Matching>,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Which messages count")]
struct Counting {
    /// How many valid messages of one sender count [default: 1]
    #[arg(long, value_name = "N|all")]
    votes_per_sender: Option<VoteLimit>,

    /// How many of them may be for one choice [default: all]
    #[arg(long, value_name = "N|all")]
    votes_per_choice: Option<VoteLimit>,

    /// Whether a sender's earliest or latest valid messages count [default: first]
    #[arg(long, value_name = "WHICH", value_parser = one_of::<Keep>(["first", "last"]))]
    keep: Option<Keep>,

    /// The first moment of the voting window
    #[arg(long, value_name = "TIME")]
    from: Option<Moment>,

    /// The first moment after the voting window
    #[arg(long, value_name = "TIME")]
    until: Option<Moment>,

    /// Only rows with one of these values in this column; repeatable
    #[arg(long = "where", value_name = "COLUMN=VALUE,VALUE")]
    filters: Vec<Filter>,

    /// A list of senders who may not vote, one number a line; or `none`
    #[arg(long, value_name = "FILE")]
    barred: Option<PathBuf>,

    /// Without ids: take messages with one time, sender and text in two files for one
    #[arg(long)]
    merge_overlap: bool,

    /// What the vote decides [default: top-1]
    #[arg(long, value_name = "top-N|bottom-N")]
    outcome: Option<Cutoff>,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Tables")]
struct Tables {
    /// The one sheet of a workbook to read [default: all that hold messages]
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,

    /// The column of senders: a name, or a position from 1
    #[arg(long, value_name = "COLUMN")]
    phone_column: Option<Column>,

    /// The column of contents
    #[arg(long, value_name = "COLUMN")]
    content_column: Option<Column>,

    /// The column of times; twice for date and clock; or `none` to let the order of the rows stand
    #[arg(long, value_name = "COLUMN", value_parser = column_or_none)]
    time_column: Vec<Column>,

    /// The column that says whether a message was received or sent, or `none`
    #[arg(long, value_name = "COLUMN", value_parser = column_or_none)]
    direction_column: Option<Column>,

    /// The column of the gateway's ids, by which a duplicate is known, or `none`
    #[arg(long, value_name = "COLUMN", value_parser = column_or_none)]
    id_column: Option<Column>,

    /// dmy, mdy, or a strftime pattern such as '%d/%m/%y %H:%M'
    #[arg(long, value_name = "FORMAT")]
    time_format: Option<TimeFormat>,

    /// The zone of times without an offset, such as Asia/Tehran or +03:30 [default: UTC]
    #[arg(long, value_name = "ZONE", allow_hyphen_values = true)]
    time_zone: Option<Zone>,
}

/// A parser for one of the library's enums, which know nothing of clap.
fn one_of<T>(names: impl IntoIterator<Item = &'static str>) -> impl TypedValueParser<Value = T>
where
    T: std::str::FromStr<Err = Error> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| name.parse())
}

#[expect(clippy::unnecessary_wraps, reason = "clap wants a parser that can fail")]
fn column_or_none(text: &str) -> Result<Column, Infallible> {
    Ok(Column::or_none(text))
}

impl PollOptions {
    /// What the flags say.
    pub fn flags(&self) -> Settings {
        fn given<T: Clone>(values: &[T]) -> Option<Vec<T>> {
            (!values.is_empty()).then(|| values.to_vec())
        }
        let Self { texts, counting, tables, phones, .. } = self;
        let mut flags = Settings::default();
        (flags.choices, flags.matching) = (texts.choices.clone(), texts.matching);
        (flags.aliases, flags.keywords) = (given(&texts.alias), given(&texts.keyword));
        (flags.votes_per_sender, flags.votes_per_choice) = (counting.votes_per_sender, counting.votes_per_choice);
        (flags.from, flags.until) = (counting.from.clone(), counting.until.clone());
        (flags.keep, flags.barred) = (counting.keep, counting.barred.clone());
        (flags.merge_overlap, flags.skip_invalid) =
            (counting.merge_overlap.then_some(true), self.skip_invalid.then_some(true));
        flags.outcome = counting.outcome;

        let layout = &mut flags.layout;
        (layout.kind, layout.sheet, layout.encoding) = (self.input, tables.sheet.clone(), self.files.encoding.clone());
        (layout.phone_column, layout.content_column) = (tables.phone_column.clone(), tables.content_column.clone());
        (layout.direction_column, layout.id_column) = (tables.direction_column.clone(), tables.id_column.clone());
        (layout.time_columns, layout.filters) = (given(&tables.time_column), given(&counting.filters));
        (layout.time_format, layout.time_zone) = (tables.time_format.clone(), tables.time_zone.clone());
        (layout.country, layout.area) = (phones.country, phones.area);
        (layout.loose, layout.strict) = (phones.loose.then_some(true), phones.strict.then_some(true));
        flags
    }
}
