//! Rows below the header that are no messages: totals, and the beginning of another export.

use super::fault;
use super::find::is_whole_number;
use super::header::Header;
use super::known::{Names, Role};
use crate::diagnostic::{Code, Diagnostic};
use crate::poll::vote::fold;
use crate::records::{self, Row};
use crate::text;

/// The words of a total's first cell, without its digits and punctuation.
const TOTALS: &str = "total|totals|total messages|total votes|total rows|total records|total count|grand total|subtotal|\
    sum|count|row count|rows|row|records|messages|votes|rows selected|rows affected|end of report|\
    totale|totaal|totales|gesamt|summe|итого|جمع|جمع کل|مجموع";

/// How those of a footer begin.
const FOOTERS: &str = "total |rows in set|row in set|trailer|generated|exported|printed|report generated|end of ";

/// Whether a row is blank, a total, a title or the header. A header with other columns is an error.
pub(super) fn is_extra(row: &Row<'_>, header: &Header) -> Result<bool, Diagnostic> {
    // An object may hold its sender or text under a key that the first ones lack.
    let role_of = |key: usize| {
        let known = Names::new(&[String::from_utf8_lossy(row.cell(key)).into()]);
        [(Role::Sender, header.sender), (Role::Content, header.content)]
            .into_iter()
            .find(|&(role, own)| row.is_blank(own) && !known.known(role).is_empty())
            .map(|(role, _)| (role, key))
    };
    if let Some((role, key)) = row.unlisted().find_map(role_of) {
        return Err(fault::late_key(role, &String::from_utf8_lossy(row.cell(key)), row.spot(key)));
    }
    let cells = || (0..row.len()).map(|at| row.cell(at));
    let Some(first) = cells().position(|cell| !cell.is_empty()) else { return Ok(row.unlisted().next().is_none()) };
    let (sender, content) = (row.cell(header.sender), row.cell(header.content));
    if cells().any(is_whole_number) {
        return Ok(false);
    }
    // Files that were joined have a byte-order mark at each seam, even before a quote.
    let bare = |text| text::trim(text, |c| text::is_blank(c) || c == '"');
    let is_separator_line = bare(row.text).get(..4).is_some_and(|start| start.eq_ignore_ascii_case(b"sep="));
    let is_rule = row.text.len() > 4 && cells().all(|cell| cell.iter().all(|byte| b"-=+ ".contains(byte)));
    if is_separator_line || is_rule || header.titles.iter().any(|title| bare(title) == bare(row.text)) {
        return Ok(true);
    }

    let words = fold(&String::from_utf8_lossy(row.cell(first)));
    let words = words.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    // A firm may be called Total, and a voter may text it; but then there is a time, or a sender.
    let has_time = header.time.is_some_and(|(time, _)| time != first && row.cell(time).len() > 7);
    let is_total_column = first == header.sender || sender.is_empty() || content.is_empty();
    let is_footer = first == header.sender
        && (sender.starts_with(b"# ") || FOOTERS.split('|').any(|start| words.starts_with(start)));
    if !has_time && (is_footer || (is_total_column && TOTALS.split('|').any(|total| total == words))) {
        return Ok(true);
    }

    let names: Vec<String> = cells().map(|cell| String::from_utf8_lossy(bare(cell)).into()).collect();
    let own = |at: usize| Some(records::fold(&header.names[at])).filter(|name| !name.is_empty());
    let folded: Vec<_> = names.iter().map(|name| records::fold(name)).collect();
    let is_here = |at: usize| own(at).is_some_and(|name| folded.contains(&name));
    if is_here(header.sender) && is_here(header.content) {
        let is_same = (0..header.names.len().max(row.filled()))
            .all(|at| header.names.get(at).map(|name| records::fold(name)).as_ref() == folded.get(at));
        return if is_same { Ok(true) } else { Err(another_header(row, header)) };
    }
    let known = Names::new(&names);
    let [senders, contents] = [Role::Sender, Role::Content].map(|role| known.known(role));
    if senders.is_empty() || contents.is_empty() { Ok(false) } else { Err(another_header(row, header)) }
}

fn another_header(row: &Row<'_>, header: &Header) -> Diagnostic {
    Diagnostic::new(Code::RepeatedHeader, row.whole())
        .with_related(header.spot.clone(), "the first header")
        .with_help("give each export as a file of its own, and do not join them")
}
