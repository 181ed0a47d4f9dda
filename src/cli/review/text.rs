//! The review for a terminal: the verdict first, and one sentence to a line.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::audience::{Audience, plain};
use super::setup::Setup;
use super::words::phrase::figure;
use super::words::table::{Note, Table};
use super::words::view::View;
use super::words::{self, announced, doubts, facts, groups, outcome, signs};
use crate::app::review::Review;
use crate::diagnostic::pluralize;

pub fn write(out: &mut impl Write, review: &Review<'_>, setup: &Setup) -> io::Result<()> {
    let view = &View::new(review, setup, Audience::Private);
    let mut page = TextPage::default();
    verdict(&mut page, view);

    page.section("Result");
    page.table(&outcome::table(view));
    page.lines("", announced::spans(view));

    if let Some(groups) = groups::table(view, usize::MAX) {
        page.section("The result in each group");
        page.table(&groups);
    }

    let doubts = doubts::minor(view);
    if !doubts.is_empty() {
        page.section("Smaller doubts");
        page.line(doubts::INTRODUCTION);
        page.lines("  ", doubts);
    }

    page.section("Where the messages went");
    page.line(facts::messages(view));
    page.table(&facts::fates(view));
    if let Some(choices) = facts::fates_by_choice(view) {
        page.line("");
        page.table(&choices);
    }

    page.section("Variants of the rules");
    page.line(outcome::VARIANTS_INTRODUCTION);
    page.table(&outcome::variants_table(view));

    page.section("Signs of coordination");
    coordination(&mut page, view);
    other_facts(&mut page, view);

    page.section("Inputs, with their SHA-256");
    for file in &setup.files {
        page.line(format!("  {}  {}", file.digest, view.audience.show(&file.path, usize::MAX)));
    }
    page.0.iter().try_for_each(|line| writeln!(out, "{}", plain(line).trim_end()))
}

fn verdict(page: &mut TextPage, view: &View<'_>) {
    if let Some(title) = &view.setup.title {
        page.line(view.audience.label(title, usize::MAX));
        page.line("");
    }
    page.line(outcome::headline(view) + ".");
    page.lines("", outcome::summary(view));
    for answer in words::answers(view) {
        page.line("");
        page.line(answer.gist);
        page.lines("  ", answer.details);
    }
}

fn coordination(page: &mut TextPage, view: &View<'_>) {
    const MAX_SIGNS: usize = 20;
    page.lines("", signs::introduction(view));
    let Some(table) = signs::table(view) else { return };
    let found = &view.review.signs.found;
    for sign in found.iter().take(MAX_SIGNS) {
        page.line("");
        page.line(format!("  {}.", signs::heading(view, sign)));
        page.lines("    ", signs::particulars(view, sign));
    }
    if found.len() > MAX_SIGNS {
        let rest = pluralize(figure(found.len() - MAX_SIGNS), "smaller sign");
        page.line("");
        page.line(format!("  That leaves out {rest}; --format json lists them all."));
    }
    page.line("");
    page.table(&table);
    page.line("");
    page.lines("", signs::caution(view));
}

fn other_facts(page: &mut TextPage, view: &View<'_>) {
    let mut facts = TextPage::default();
    if let Some(support) = facts::support(view) {
        facts.table(&support);
    }
    facts.lines("", facts::busiest_minute(view));
    if let Some(texts) = facts::texts(view) {
        facts.line("These are the commonest texts that name no choice.");
        facts.table(&texts);
    }
    if !facts.0.is_empty() {
        page.section("Facts");
        page.line(facts::INTRODUCTION);
        page.lines("", facts.0);
    }
}

/// The lines so far.
#[derive(Default)]
struct TextPage(Vec<String>);

impl TextPage {
    fn section(&mut self, title: &str) {
        self.0.extend([String::new(), title.into(), "-".repeat(title.len())]);
    }

    fn line(&mut self, line: impl Into<String>) {
        self.0.push(line.into());
    }

    fn lines(&mut self, indent: &str, lines: impl IntoIterator<Item = String>) {
        self.0.extend(lines.into_iter().map(|line| format!("{indent}{line}")));
    }

    /// The notes of each column stand in a column of their own. Those of the first column are long, so they go last.
    fn table(&mut self, table: &Table) {
        let mut lines = vec![String::new(); table.rows.len() + 1];
        let notes = |index: usize| {
            table.rows.iter().map(move |row| match &row.cells[index].note {
                Some(Note::Alert(text)) => format!("* {text}"),
                Some(Note::Plain(text) | Note::Flags(text)) => text.clone(),
                None => String::new(),
            })
        };
        for (index, column) in table.columns.iter().enumerate() {
            let cells = table.rows.iter().map(|row| row.cells[index].text.clone());
            add_column(&mut lines, &column.title, cells, column.is_figure);
            if index > 0 {
                add_column(&mut lines, "", notes(index), false);
            }
        }
        add_column(&mut lines, "", notes(0), false);
        self.0.extend(lines);
        self.lines("", table.notes.iter().cloned());
    }
}

/// Adds a column to the right of `lines`, unless it is empty. Figures are aligned to the right.
fn add_column(lines: &mut [String], title: &str, cells: impl Iterator<Item = String>, is_figure: bool) {
    let cells: Vec<_> = [plain(title)].into_iter().chain(cells.map(|cell| plain(&cell))).collect();
    let widest = cells.iter().map(|cell| cell.width()).max().unwrap_or(0);
    if widest == 0 {
        return;
    }
    for (line, cell) in lines.iter_mut().zip(&cells) {
        let padding = " ".repeat(widest - cell.width());
        line.extend(if is_figure { ["  ", &padding, cell] } else { ["  ", cell, &padding] });
    }
}
