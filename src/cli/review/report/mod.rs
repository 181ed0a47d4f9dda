//! The report: one page with inline style and SVG, no script, and no votes of a few voters, beyond what the verdict tells.
//!
//! The template escapes all that it is given. Every string from the user comes through a [`View`] for the public.

#![expect(clippy::cast_precision_loss, reason = "a position in a chart needs only three digits")]

mod charts;
mod command;
mod plot;
mod provenance;

use askama::Template;
use askama::filters::HtmlSafe;
use unicode_width::UnicodeWidthStr;

use self::charts::Chart;
use self::command::CommandLine;
use self::plot::TimeScale;
use self::provenance::Provenance;
use super::audience::{self, Audience};
use super::setup::Setup;
use super::words::phrase::{self, distinct};
use super::words::table::{Note, Table};
use super::words::view::View;
use super::words::{self, doubts, facts, groups, outcome, rules, signs};
use crate::app::findings::Findings;
use crate::app::review::Review;
use crate::app::review::public::Race;
use crate::app::review::signs::Sign;
use crate::cli::output;
use crate::diagnostic::{Code, Diagnostic};

pub const FILE: output::Kind = output::Kind {
    noun: "report",
    signature: b"<!DOCTYPE html>\n<!-- A report by tallygram review -->",
    private: false,
};

/// A page stays under this many bytes, so that it can be mailed.
const MAX_BYTES: usize = 500_000;
/// How many signs get a chart.
const MAX_SIGNS: usize = 24;
/// How many files or arguments a page lists at most. A cell in the table of groups is about as long as two of them.
const MAX_ITEMS: usize = 4000;
const TITLE_COLUMNS: usize = 300;

#[derive(Template)]
#[template(path = "page.html", config = "src/cli/review/report/askama.toml")]
struct ReportPage<'a> {
    view: &'a View<'a>,
    title: String,
    race: Option<Chart>,
    messages: Option<Chart>,
    sign_charts: Vec<(&'a Sign, Chart)>,
    groups: Option<Table>,
    /// Each kind of warning that reading the inputs gave.
    warnings: Vec<Code>,
    provenance: Provenance,
}

/// `options` are those of the subcommand, by which its own command line is read.
pub fn render(
    review: &Review<'_>,
    setup: &Setup,
    findings: &Findings,
    options: &clap::Command,
) -> askama::Result<String> {
    let mut view = View::new(review, setup, Audience::Public);
    let scale = TimeScale::of(&view);
    if let Some((scale, census)) = scale.as_ref().zip(view.census.as_ref()) {
        view.race = Race::of(review.ledger, review.rules, census, &charts::race_edges(&view, scale));
    }
    let view = &view;
    let command = CommandLine::as_typed(options, view);
    let mut page = ReportPage {
        view,
        title: setup
            .title
            .as_ref()
            .map_or("Review of a vote".into(), |title| view.audience.label(title, TITLE_COLUMNS)),
        race: scale.as_ref().and_then(|scale| charts::race(view, scale)),
        messages: scale.as_ref().and_then(|scale| charts::messages(view, scale)),
        sign_charts: review.signs.found.iter().take(MAX_SIGNS).map(|sign| (sign, charts::range(view, sign))).collect(),
        groups: None,
        warnings: distinct(findings.iter().map(Diagnostic::code)),
        provenance: Provenance::default(),
    };

    // The lists that have no bound of their own get the room that is left.
    let mut items = MAX_ITEMS;
    loop {
        page.groups = groups::table(view, items / (2 * view.labels.len() + 4));
        page.provenance = Provenance::new(view, &command, items);
        let html = page.render()?;
        if html.len() < MAX_BYTES || items == 0 {
            return Ok(html);
        }
        items = items * 3 / 4;
    }
}

/// A phrase in which each text of the user's has its own direction, and no line breaks within a flag.
#[derive(Template)]
#[template(path = "phrase.html", config = "src/cli/review/report/askama.toml")]
struct Isolated<'a>(&'a str);

impl HtmlSafe for Isolated<'_> {}

fn isolate_bidi(phrase: &str) -> Isolated<'_> {
    Isolated(phrase)
}

/// Whether a word is a flag such as `--choices`, and short enough to stay on one line of a phone.
fn is_flag(word: &str) -> bool {
    word.starts_with("--") && word.len() <= 24
}

/// The classes of a table that depend on its size. The style sheet says what they do.
fn size_classes(table: &Table) -> &'static str {
    const MAX_ROWS_UNBROKEN: usize = 15;
    match (fits_across(table), table.rows.len() <= MAX_ROWS_UNBROKEN) {
        (true, true) => "fits short",
        (true, false) => "fits long",
        (false, true) if table.columns.len() <= 8 => "short",
        (false, _) => "long",
    }
}

/// The race's table is laid out as a wide one, unless its columns fit side by side on a phone.
fn race_classes(race: &Chart) -> &'static str {
    const ROOM: usize = 24;
    let titles = race.figures.iter().flat_map(|table| &table.columns[1..]);
    let width: usize = titles.map(|column| audience::plain(&column.title).width().max(6)).sum();
    if width <= ROOM { "stages" } else { "wide stages" }
}

/// Whether the columns after the first fit side by side on A4 without a break in any word.
fn fits_across(table: &Table) -> bool {
    const MAX_WORD: usize = 14;
    const ROOM: usize = 70;
    let longest_word = |index: usize| {
        let cells = table.rows.iter().map(|row| &row.cells[index].text).chain([&table.columns[index].title]);
        cells.filter_map(|text| audience::plain(text).split(' ').map(UnicodeWidthStr::width).max()).max().unwrap_or(0)
    };
    let words: Vec<_> = (1..table.columns.len()).map(longest_word).collect();
    words.iter().all(|&word| word <= MAX_WORD) && words.iter().map(|word| word + 2).sum::<usize>() <= ROOM
}

fn has_marks(table: &Table) -> bool {
    table.rows.iter().any(|row| row.bar.as_ref().is_some_and(|bar| bar.mark.is_some()))
}
