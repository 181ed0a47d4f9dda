//! Which sheets of a workbook count only if they are named.

use super::guards::is_called_sent;
use crate::app::recount::places::setting;
use crate::app::table::{Dialect, Header};
use crate::diagnostic::{Code, Diagnostic, Spot};

/// The sheets or members of one input that have messages.
#[derive(Default)]
pub(super) struct Sheets {
    /// The names of the first one's columns.
    columns: Option<Vec<String>>,
    /// The first sheet that may not count, and why.
    doubtful: Option<(Spot, &'static str)>,
    /// The name of the longest other one, with the rows in its sample.
    likeliest: Option<(usize, String)>,
}

impl Sheets {
    /// Without senders, nothing tells a summary of the votes from more votes, except that its columns differ.
    pub fn reject_other_columns(&mut self, header: &Header, is_hidden: bool) -> Result<(), Diagnostic> {
        let is_alike = self.columns.as_ref().is_none_or(|columns| *columns == header.names());
        if is_alike || part_name(header).is_empty() || header.profile(None).rows.is_empty() {
            return Ok(());
        }
        self.add(header, is_hidden);
        let why = "this table has other columns than an earlier one, so one of them may be a summary";
        let question = self.ask(header.spot.clone(), why);
        let unpack = "unpack the archive, and name the files that count";
        Err(if matches!(header.dialect, Dialect::Sheet) { question } else { question.with_help(unpack) })
    }

    pub fn add(&mut self, header: &Header, is_hidden: bool) {
        self.columns.get_or_insert_with(|| header.names());
        let (name, rows) = (part_name(header), header.sample_rows().count());
        let is_copy = name.starts_with("Copy of ") || matches!(name.as_bytes(), [.., b' ', b'(', b'2'..=b'9', b')']);
        let why = match header.dialect {
            Dialect::Sheet if is_hidden => "this sheet is hidden",
            Dialect::Sheet if is_called_sent(name) => "by its name, this sheet has the messages that were sent",
            Dialect::Sheet if is_copy => "by its name, this sheet is a copy of another",
            _ => {
                self.likeliest = self.likeliest.take().filter(|(most, _)| *most >= rows).or(Some((rows, name.into())));
                return;
            }
        };
        self.doubtful.get_or_insert((header.spot.clone(), why));
    }

    pub fn question(&self) -> Option<Diagnostic> {
        self.doubtful.clone().map(|(spot, why)| self.ask(spot, why))
    }

    fn ask(&self, spot: Spot, why: &str) -> Diagnostic {
        let example = setting("sheet", self.likeliest.as_ref().map_or("NAME", |(_, name)| name));
        let help = format!("name each sheet that counts, as in {example}");
        Code::DoubtfulSheet.at(spot).with_message(why).with_help(help)
    }
}

/// The name of a table's sheet or member; empty if it is a whole file.
fn part_name(header: &Header) -> &str {
    header.table.rsplit_once('#').map_or("", |(_, part)| part)
}
