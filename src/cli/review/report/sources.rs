//! What the report says of each file.

use tallygram::poll::Fate;
use tallygram::review::Share;
use tallygram::review::facts::PartFates;

use super::privacy::Mentioned;
use crate::cli::review::case::{Case, Role};
use crate::cli::review::words::facts::fate;
use crate::cli::review::words::phrase::{amount, figure, theirs_within};
use crate::cli::review::words::table::{Cell, Column, Note, Row, Table};

/// How many columns of a name are shown.
const WIDTH: usize = 200;

pub struct File<'a> {
    pub name: String,
    pub about: String,
    pub sha256: &'a str,
}

/// The first so many `inputs`, and the files with the rules.
pub fn files<'a>(case: &'a Case, mentioned: &Mentioned, inputs: usize) -> Vec<File<'a>> {
    let shown =
        case.files.iter().enumerate().filter(|(place, file)| *place < inputs || !matches!(file.role, Role::Input(_)));
    let files = shown.map(|(_, file)| {
        let holds = match file.role {
            Role::Input(messages) => amount(messages, "message"),
            Role::Rules => "the rules".into(),
            Role::Barred => "the barred numbers".into(),
        };
        let name = theirs_within(&mentioned.hide(&file.name), WIDTH);
        File { name, about: format!("{holds}, {}", amount(file.size, "byte")), sha256: &file.sha256 }
    });
    files.collect()
}

/// The fates of each source, if there are several. Past fifty, the rest share a row.
pub fn fates(case: &Case, mentioned: &Mentioned) -> Option<Table> {
    const MOST: usize = 50;
    let parts = &case.review.facts.parts;
    let (named, rest) = parts.split_at(if parts.len() > MOST { MOST - 1 } else { parts.len() });
    let titles = case.parts.iter().map(|name| theirs_within(&mentioned.hide(name), WIDTH));
    let mut rows: Vec<_> = titles.zip(named).map(|(name, part)| row(name, &[*part])).collect();
    rows.extend((!rest.is_empty()).then(|| row(amount(rest.len() as u64, "other source"), rest)));
    let columns = vec![Column::words("Source"), Column::figures("Messages"), Column::figures("Counted")];
    (rows.len() > 1).then_some(Table { columns, rows })
}

fn row(name: String, parts: &[PartFates]) -> Row {
    let messages = |met: Fate| parts.iter().map(|part| part.messages(met)).sum::<u64>();
    let total = parts.iter().map(PartFates::total).sum();
    let lost = Fate::TRIED.iter().rev().filter(|&&met| met != Fate::Counted && messages(met) > 0);
    let lost: Vec<_> = lost.map(|&met| format!("{}\u{A0}{}", figure(messages(met)), fate(met).0)).collect();
    let counted = Cell {
        text: figure(messages(Fate::Counted)),
        note: Some(Note::Plain(Share::of(messages(Fate::Counted), total).to_string())),
    };
    Row::of([
        Cell { text: name, note: (!lost.is_empty()).then(|| Note::Plain(lost.join(", "))) },
        figure(total).into(),
        counted,
    ])
}
