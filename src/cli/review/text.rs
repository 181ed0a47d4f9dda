//! The review for a terminal: the verdict first, a sentence to a line.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::case::Case;
use super::words::phrase::{amount, figure, theirs, unmarked};
use super::words::table::{Note, Table};
use super::words::{announced, facts, readings, result, signs};

pub fn write(out: &mut impl Write, case: &Case) -> io::Result<()> {
    let mut page = Page(Vec::new());
    verdict(&mut page, case);

    page.section("Result");
    page.table(&result::table(case));
    page.lines("", announced::spans(case));

    page.section("Where the messages went");
    page.lines("", [facts::messages(case)]);
    page.table(&facts::fates(case));

    page.section("Other readings of the rules");
    page.lines("", [readings::INTRODUCTION.into()]);
    page.table(&readings::table(case));

    page.section("Signs of coordination");
    coordination(&mut page, case);

    page.section("Facts");
    page.lines("", [facts::INTRODUCTION.into()]);
    page.table(&facts::support(case));
    page.lines("", facts::traffic(case));
    if let Some(texts) = facts::texts(case, 1) {
        page.lines("", [format!("These are the commonest texts that name no choice. {}", facts::masking(&texts))]);
        page.table(&texts);
    }

    page.section("Inputs, with their SHA-256");
    for file in &case.files {
        page.lines("  ", [format!("{}  {}", file.sha256, theirs(&file.path))]);
    }
    page.0.iter().try_for_each(|line| writeln!(out, "{}", unmarked(line).trim_end()))
}

fn verdict(page: &mut Page, case: &Case) {
    page.lines("", case.title.iter().flat_map(|title| [theirs(title), String::new()]));
    page.lines("", [result::headline(case) + ".", result::summary(case)]);
    for answer in announced::answer(case).into_iter().chain([readings::answer(case), signs::answer(case)]) {
        page.lines("", [String::new(), answer.gist]);
        page.lines("  ", answer.details);
    }
}

fn coordination(page: &mut Page, case: &Case) {
    const MOST: usize = 20;
    page.lines("", signs::introduction(case));
    let Some(table) = signs::table(case) else { return };
    let found = &case.review.signs.found;
    for sign in found.iter().take(MOST) {
        page.lines("  ", [String::new(), signs::heading(case, sign) + "."]);
        page.lines(
            "    ",
            signs::particulars(case, sign, |range| format!("between +{} and +{}", range.first, range.last)),
        );
    }
    if found.len() > MOST {
        let (rest, all) = (amount((found.len() - MOST) as u64, "smaller sign"), figure(found.len() as u64));
        page.lines("  ", [String::new(), format!("That leaves out {rest}; --format json lists all {all}.")]);
    }
    page.lines("", [String::new()]);
    page.table(&table);
    page.lines("", [String::new()].into_iter().chain(signs::caution(case)));
}

/// The lines so far.
struct Page(Vec<String>);

impl Page {
    fn section(&mut self, title: &str) {
        self.0.extend([String::new(), title.into(), "-".repeat(title.len())]);
    }

    fn lines(&mut self, indent: &str, lines: impl IntoIterator<Item = String>) {
        self.0.extend(lines.into_iter().map(|line| format!("{indent}{line}")));
    }

    /// Notes stand in a column of their own. Those of the first column are long, and go last.
    fn table(&mut self, table: &Table) {
        let mut lines = vec![String::new(); table.rows.len() + 1];
        let mut add = |cells: Vec<String>, is_figure: bool| {
            let cells: Vec<_> = cells.iter().map(|cell| unmarked(cell)).collect();
            let widest = cells.iter().map(|cell| cell.width()).max().unwrap_or(0);
            for (line, cell) in lines.iter_mut().zip(&cells).filter(|_| widest > 0) {
                let padding = " ".repeat(widest - cell.width());
                line.extend(if is_figure { ["  ", &padding, cell] } else { ["  ", cell, &padding] });
            }
        };
        let notes = |place: usize| {
            let note = |note: &Note| match note {
                Note::Alert(text) => format!("* {text}"),
                Note::Plain(text) | Note::Flags(text) => text.clone(),
            };
            let notes = table.rows.iter().map(|row| row.cells[place].note.as_ref().map(note).unwrap_or_default());
            [String::new()].into_iter().chain(notes).collect()
        };
        for (place, column) in table.columns.iter().enumerate() {
            let texts = table.rows.iter().map(|row| row.cells[place].text.clone());
            add([column.title.clone()].into_iter().chain(texts).collect(), column.is_figure);
            if place > 0 {
                add(notes(place), false);
            }
        }
        add(notes(0), false);
        self.0.extend(lines);
    }
}
