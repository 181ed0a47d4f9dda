//! Which columns of a table are the two ends of its edges.

use super::grammar::{comment, is_two_integers, split_words, words};
use super::other_formats::{NAME_THE_ENDS, refuse_arrows, refuse_other_format, refuse_other_table};
use super::preamble::Preamble;
use crate::app::chain_mail::Options;
use crate::app::findings::Findings;
use crate::app::table::{Column, Delimited, Dialect, Head, Header, Keys, Row, Wanted, fold, is_figure};
use crate::diagnostic::{Code, Diagnostic, join_list, quote};
use crate::spam::grammar::{as_number, gap};

/// The names of the two ends that are known in any position. The first pair that is there counts.
const KNOWN: [[&str; 2]; 9] = [
    ["source", "target"],
    ["from", "to"],
    ["source", "destination"],
    ["src", "dst"],
    ["sender", "receiver"],
    ["sender", "recipient"],
    ["fromnodeid", "tonodeid"],
    ["node1", "node2"],
    ["person", "friend"],
];

/// Words that name a column more often than a person.
const ROLES: &str = "person friend user member name id node vertex v col column ego alter follower followee followed \
    following contact parent child manager employee caller callee sender receiver recipient origin destination actor";

/// How the rows of one table are read as edges.
pub(super) struct Layout {
    /// The columns of an edge's source and target.
    pub ends: [usize; 2],
    /// Whether a header, a declared format or an option says which they are.
    pub is_named: bool,
    /// Whether the options name them, so that nothing about the columns is questioned.
    pub is_given: bool,
    /// How many cells of a row are accounted for, unless all are.
    pub known_width: Option<usize>,
    /// Gephi's column that says of each edge whether it is directed, unless an option does.
    pub type_column: Option<usize>,
    /// Whether the file names its format, whose labels hold no spaces.
    pub is_declared: bool,
}

/// The header of an edge list, or its first edge. White space separates the columns only if nothing else does.
pub(super) fn find_header(head: &mut Head, preamble: &Preamble, options: &Options) -> Header {
    let is_header = |names: &[String]| named_ends(names, options).is_some();
    let columns = [&options.source_column, &options.target_column];
    let wanted = Wanted { columns: &columns, is_header: &is_header, keys: Keys::Labels };
    let delimited =
        |separator| Dialect::Delimited(Delimited { separator, is_comment: Some(|line, _| comment(line).is_ok()) });
    let separators = match (preamble.separator, &head.dialects[..]) {
        (Some(separator), _) | (None, &[Dialect::Delimited(Delimited { separator, .. })]) => vec![separator],
        (None, [_]) => return Header::find(head, wanted),
        (None, _) => Delimited::SEPARATORS.into(),
    };
    head.dialects = separators.into_iter().map(delimited).collect();
    let mut header = Header::find(head, wanted);
    if head.dialects.len() > 1 {
        let quoted = Header::in_dialect(head, delimited(b' '), wanted);
        let spaced =
            if is_quoted(&quoted) { quoted } else { Header::in_dialect(head, Dialect::Parsed(split_words), wanted) };
        if spaced.is_named && !(header.is_named && header.spot.line() <= spaced.spot.line()) {
            header = spaced;
        } else if !header.is_named {
            // A bar may well be part of a label.
            head.dialects.pop();
            let common = Header::find(head, wanted);
            if common.first_row().is_some_and(|row| is_delimited(&row, common.separator())) {
                header = common;
            } else if spaced.cells.len() > 1 || header.cells.len() < 2 {
                header = spaced;
            }
        }
    }
    let first_two = header.cells.iter().filter(|name| !name.is_empty()).take(2).map(|name| fold(name));
    header.is_written |= first_two.eq(["u", "v"]) || has_row_numbers(&header);
    if let (true, Dialect::Delimited(delimited @ Delimited { separator: b'\t' | b'!'.., .. })) =
        (header.is_written, &mut header.dialect)
    {
        // Under a header, `#vote,bob` is an edge.
        delimited.is_comment = Some(|line, separator| {
            comment(line).is_ok_and(|(_, text)| gap(text).is_ok() || !text.contains(&separator))
        });
    }
    header
}

/// Whether one space stands between all cells and some are in quotes, as R writes them: `"a" "b"`.
fn is_quoted(header: &Header) -> bool {
    let has_quotes = |row: Row<'_>| words(row.text).take(2).any(|word| word.starts_with(b"\""));
    let fits = |row: Row<'_>| {
        row.filled() > 1 && !row.cells().take(row.filled()).any(<[u8]>::is_empty) && !row.text.contains(&b'\t')
    };
    // In a sample, a line whose quote is never closed is one cell.
    let is_unclosed = |row: Row<'_>| row.len() == 1 && has_quotes(row);
    header.sample_rows().any(has_quotes) && header.sample_rows().all(|row| fits(row) || is_unclosed(row))
}

/// Whether `separator` really divides the first row: it is no indentation, no part of networkx's `{…}` of attributes,
/// and does not follow both ends, as in `1 2;0.5`.
fn is_delimited(row: &Row<'_>, separator: Option<u8>) -> bool {
    let has_attributes = words(row.cell(0)).skip(2).any(|word| word.starts_with(b"{"));
    let is_weighted_pair = is_two_integers(row.cell(0)) && words(row.cell(1)).count() == 1;
    match separator {
        _ if row.len() < 2 || has_attributes => false,
        Some(b'\t') => row.cells().filter(|cell| !cell.is_empty()).count() > 1,
        Some(b';') => !is_weighted_pair,
        _ => true,
    }
}

/// Whether each row has a number before its cells, for which the header has no name. R writes a table so, in quotes.
fn has_row_numbers(header: &Header) -> bool {
    let is_numbered = |row: Row<'_>| row.filled() == header.cells.len() + 1 && as_number(row.cell(0)).is_some();
    let are_names = header.cells.len() > 1 && !header.cells.iter().any(|name| is_figure(name.as_bytes()));
    let are_quoted = header.sample_rows().take(2).filter(|row| row.text.starts_with(b"\"")).count() == 2;
    are_names && are_quoted && header.sample_rows().skip(1).all(is_numbered)
}

/// The columns that each end's name fits, if the row with these `names` is a known or a named header.
fn named_ends(names: &[String], options: &Options) -> Option<[Vec<usize>; 2]> {
    let columns_named = |name: &str| Column::Named(name.into()).find_in(names);
    let known = KNOWN.iter().map(|pair| pair.map(columns_named)).find(|ends| ends.iter().all(|end| !end.is_empty()));
    let columns = [&options.source_column, &options.target_column];
    let by_name = || columns.iter().filter(|column| matches!(column, Column::Named(_)));
    if (known.is_none() && by_name().count() == 0) || by_name().any(|column| column.find_in(names).is_empty()) {
        return None;
    }
    let alone = |end: usize| KNOWN.iter().map(|pair| columns_named(pair[end])).find(|found| !found.is_empty());
    Some([0, 1].map(|end| match columns[end] {
        Column::Detect => known.as_ref().map(|known| known[end].clone()).or_else(|| alone(end)).unwrap_or(vec![end]),
        Column::At(position) => vec![position.get() - 1],
        column => column.find_in(names),
    }))
}

impl Layout {
    /// The layout of the table under `header`, which is numbered anew if its rows are.
    pub fn new(
        header: &mut Header,
        preamble: &Preamble,
        options: &Options,
        findings: &mut Findings,
    ) -> Result<Self, Diagnostic> {
        let columns = [&options.source_column, &options.target_column];
        let is_certain = columns != [&Column::Detect; 2] || preamble.is_declared;
        let skipped = usize::from(has_row_numbers(header));
        header.cells.splice(..0, vec![String::new(); skipped]);
        let unclear = |code: Code, message| code.at(header.spot.clone()).with_message(message).with_help(NAME_THE_ENDS);
        refuse_other_format(header)?;
        if let Some(row) = header.titles().find(|row| row.filled() > 1) {
            return Err(header.row_above_fault(row.whole()));
        }

        let by_header = named_ends(&header.cells, options).filter(|_| header.is_named);
        if by_header.is_none() && columns.iter().any(|column| matches!(column, Column::Named(_))) {
            return Err(missing_ends(header, columns));
        }
        let by_comment = commented_ends(header, preamble, options).filter(|_| by_header.is_none());
        let has_names = by_header.is_some() || by_comment.is_some();
        let position = |end: usize| if let Column::At(at) = columns[end] { at.get() - 1 } else { end + skipped };
        let ends = by_header.or(by_comment).unwrap_or([0, 1].map(|end| vec![position(end)]));
        let ends = match ends.each_ref().map(Vec::as_slice) {
            [&[source], &[target]] if source != target => [source, target],
            [[_], [_]] => return Err(unclear(Code::EdgeColumns, "source and target are the same column")),
            _ => return Err(unclear(Code::AmbiguousColumn, "two columns have the name of one end of the edges")),
        };
        if !has_names && columns == [&Column::Detect; 2] {
            refuse_arrows(header)?;
        }
        if !has_names && !is_certain {
            refuse_other_table(header)?;
            if !header.is_written && may_be_header(header) {
                findings.ask(unclear(Code::UnknownHeader, "this row is read as an edge, but could be a header"));
            }
        }
        let has_types = header.is_named && !options.directed && !options.undirected;
        let is_uv = header.is_written && header.cells.first().is_some_and(|name| name.eq_ignore_ascii_case("u"));
        let known_width = match (has_names || is_uv, is_certain) {
            (true, _) => Some(header.cells.len()),
            (false, false) => Some(2 + skipped),
            (false, true) => None,
        };
        Ok(Self {
            ends,
            is_named: has_names || is_certain,
            is_given: columns != [&Column::Detect; 2],
            known_width: known_width.filter(|_| columns == [&Column::Detect; 2]),
            type_column: Column::Named("type".into()).find_in(&header.cells).pop().filter(|_| has_types),
            is_declared: preamble.is_declared,
        })
    }
}

fn missing_ends(header: &Header, columns: [&Column; 2]) -> Diagnostic {
    let names = columns.iter().filter_map(|end| if let Column::Named(name) = end { Some(quote(name)) } else { None });
    Code::MissingColumn
        .at(header.spot.clone())
        .with_message(format!("no header has {} among its columns", join_list(names, "and", 2)))
        .with_note("an edge list needs a column of sources and a column of targets")
        .with_label("the first row")
        .with_help("give the names as the header has them, or positions from 1")
}

/// The ends by a header that is written as a comment, such as `# id,source,target`.
fn commented_ends(header: &Header, preamble: &Preamble, options: &Options) -> Option<[Vec<usize>; 2]> {
    let text = String::from_utf8_lossy(&preamble.last_comment);
    let names: Vec<String> = match header.separator() {
        Some(separator) => {
            text.trim().split(char::from(separator)).map(|name| name.trim_matches([' ', '"']).into()).collect()
        }
        None => text.split_whitespace().map(String::from).collect(),
    };
    // Split at spaces, a sentence could hold `from` and `to`.
    let is_header = header.separator().is_some() || names.iter().any(|name| name.eq_ignore_ascii_case("source"));
    named_ends(&names, options)
        .filter(|_| is_header && header.first_row().is_some_and(|row| row.filled() == names.len()))
}

/// Whether the first edge joins two words that usually name columns, and that no later row has.
fn may_be_header(header: &Header) -> bool {
    let is_role = |cell: &[u8]| {
        let name = fold(&String::from_utf8_lossy(cell));
        let mut endings = ROLES.split(' ').filter_map(|role| name.strip_prefix(role));
        endings.any(|ending| ["", "s", "id", "name", "a", "b", "1", "2", "id1", "id2", "1id", "2id"].contains(&ending))
    };
    let is_end = |cell: &[u8]| KNOWN[..2].as_flattened().contains(&&*fold(&String::from_utf8_lossy(cell)));
    let Some(first) = header.first_row().filter(|row| row.filled() == 2) else { return false };
    let below = header.sample_rows().filter(|row| row.text != first.text);
    let mut labels = below.flat_map(|row| [row.cell(0), row.cell(1)]).peekable();
    let are_roles = first.cells().take(2).all(is_role) && !labels.clone().any(is_role);
    let names_one_end =
        first.cells().any(is_end) && !labels.clone().any(|label| first.cells().any(|name| name == label));
    labels.peek().is_some() && (are_roles || names_one_end)
}
