//! Which columns of a table are the two ends of its edges, and whether it is an edge list at all.

use super::fault::NetworkFault;
use super::grammar::{self, comment, is_two_integers, split_words, words};
use super::preamble::Preamble;
use crate::app::findings::Findings;
use crate::app::table::{Column, Delimited, Dialect, Head, Header, Keys, Row, TableFault, Wanted, fold, is_figure};
use crate::diagnostic::Diagnostic;
use crate::spam::grammar::as_number;
use crate::spam::options::Options;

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

/// What people draw between the two ends of an edge.
pub(super) const ARROWS: [&str; 22] = [
    "->", "-->", "=>", "==>", ">", "→", "⇒", "<-", "<--", "<=", "<", "←", "<->", "<-->", "<=>", "↔", "-", "--", "–",
    "—", ":", "|",
];

/// How the rows of one table are read as edges.
pub(super) struct Layout {
    /// The columns of an edge's source and target.
    pub ends: [usize; 2],
    /// Whether a header, a declared format or an option says which they are.
    pub is_named: bool,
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
            comment(line).is_ok_and(|(_, text)| crate::spam::grammar::gap(text).is_ok() || !text.contains(&separator))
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
    let among = |name: &str| Column::Named(name.into()).among(names);
    let known = KNOWN.iter().map(|pair| pair.map(among)).find(|ends| ends.iter().all(|end| !end.is_empty()));
    let columns = [&options.source_column, &options.target_column];
    let by_name = || columns.iter().filter(|column| matches!(column, Column::Named(_)));
    if (known.is_none() && by_name().count() == 0) || by_name().any(|column| column.among(names).is_empty()) {
        return None;
    }
    let alone = |end: usize| KNOWN.iter().map(|pair| among(pair[end])).find(|found| !found.is_empty());
    Some([0, 1].map(|end| match columns[end] {
        Column::Detect => known.as_ref().map(|known| known[end].clone()).or_else(|| alone(end)).unwrap_or(vec![end]),
        Column::At(position) => vec![position.get() - 1],
        column => column.among(names),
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
        let refuse = |fault: NetworkFault<'_>| Err(fault.at(header.spot.clone()));
        refuse_other_format(header)?;
        if let Some(row) = header.titles().find(|row| row.filled() > 1) {
            return Err(TableFault::RowAboveHeader { header: &header.spot }.at(row.whole()));
        }

        let by_header = named_ends(&header.cells, options).filter(|_| header.is_named);
        if by_header.is_none() && columns.iter().any(|column| matches!(column, Column::Named(_))) {
            return refuse(NetworkFault::MissingEnds(columns));
        }
        let by_comment = commented_ends(header, preamble, options).filter(|_| by_header.is_none());
        let has_names = by_header.is_some() || by_comment.is_some();
        let position = |end: usize| if let Column::At(at) = columns[end] { at.get() - 1 } else { end + skipped };
        let ends = by_header.or(by_comment).unwrap_or([0, 1].map(|end| vec![position(end)]));
        let ends = match ends.each_ref().map(Vec::as_slice) {
            [&[source], &[target]] if source != target => [source, target],
            [[_], [_]] => return refuse(NetworkFault::SameColumn),
            _ => return refuse(NetworkFault::AmbiguousEnd),
        };
        if !has_names && columns == [&Column::Detect; 2] {
            refuse_arrows(header)?;
        }
        if !has_names && !is_certain {
            refuse_other_table(header)?;
            if !header.is_written && may_be_header(header) {
                findings.warn_once(NetworkFault::MaybeHeader.at(header.spot.clone()));
            }
        }
        let has_types = header.is_named && !options.directed && !options.undirected;
        let is_uv = header.is_written && header.cells.first().is_some_and(|name| name.eq_ignore_ascii_case("u"));
        Ok(Self {
            ends,
            is_named: has_names || is_certain,
            known_width: if has_names || is_uv {
                Some(header.cells.len())
            } else {
                (!is_certain).then_some(2 + skipped)
            },
            type_column: Column::Named("type".into()).among(&header.cells).pop().filter(|_| has_types),
            is_declared: preamble.is_declared,
        })
    }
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

/// Refuses GML, Graphviz, Pajek and their like, whose lines would pass for edges.
fn refuse_other_format(header: &Header) -> Result<(), Diagnostic> {
    // DIMACS's comments begin with `c`.
    let rows = header.sample_rows().skip_while(|row| words(row.text).next() == Some(b"c"));
    let text: Vec<u8> =
        rows.clone().flat_map(|row| row.text.iter().chain(b"\n")).take(1024).map(u8::to_ascii_lowercase).collect();
    match rows.clone().next() {
        Some(row) if !header.is_keyed() && grammar::other_format(&text).is_ok() => {
            Err(NetworkFault::OtherFormat.at(row.whole()))
        }
        _ => Ok(()),
    }
}

/// Refuses edges that are drawn as `1 -> 2`. Between separators, a dash here and there is only a missing value.
fn refuse_arrows(header: &Header) -> Result<(), Diagnostic> {
    let is_drawn = |row: &Row<'_>| row.filled() > 2 && ARROWS.iter().any(|arrow| arrow.as_bytes() == row.cell(1));
    match header.sample_rows().find(is_drawn) {
        Some(row) if matches!(header.dialect, Dialect::Parsed(_)) || header.sample_rows().all(|row| is_drawn(&row)) => {
            Err(NetworkFault::Arrow(row.cell(1)).at(row.whole()))
        }
        _ => Ok(()),
    }
}

/// Refuses Gephi's table of nodes, and an adjacency matrix with or without labels around it.
fn refuse_other_table(header: &Header) -> Result<(), Diagnostic> {
    let rows: Vec<Vec<&[u8]>> = header.sample_rows().map(|row| row.cells().take(row.filled()).collect()).collect();
    // Of a large matrix the sample holds only the first rows.
    let is_square = |rows: usize, size: usize| rows == size || (header.is_sampled() && (1..size).contains(&rows));
    let fault = match &header.cells[..] {
        [id, label, ..]
            if ["id", "node", "nodeid"].contains(&&*fold(id)) && ["label", "name"].contains(&&*fold(label)) =>
        {
            NetworkFault::NodeTable
        }
        _ if is_labelled_matrix(&rows, is_square) || is_plain_matrix(&rows, is_square) => NetworkFault::Matrix,
        _ => return Ok(()),
    };
    Err(fault.at(header.spot.clone()))
}

fn is_labelled_matrix(rows: &[Vec<&[u8]>], is_square: impl Fn(usize, usize) -> bool) -> bool {
    let [first, below @ ..] = rows else { return false };
    let size = below.first().map_or(0, |row| row.len() - 1);
    let labels = match &first[..] {
        labels if labels.len() == size => labels,
        [corner, labels @ ..] if labels.len() == size && !is_figure(corner) => labels,
        _ => return false,
    };
    let fits = |(row, label): (&Vec<&[u8]>, &&[u8])| {
        row.len() == size + 1 && row[0] == *label && row[1..].iter().all(|cell| is_figure(cell))
    };
    size >= 2 && is_square(below.len(), size) && below.iter().zip(labels).all(fits)
}

/// A few weighted edges can be square too, so a small matrix must show another sign.
fn is_plain_matrix(rows: &[Vec<&[u8]>], is_square: impl Fn(usize, usize) -> bool) -> bool {
    let size = rows.first().map_or(0, Vec::len);
    let value = |cell: &[u8]| str::from_utf8(cell).ok()?.parse::<f64>().ok();
    size >= 3
        && is_square(rows.len(), size)
        && rows.iter().all(|row| row.len() == size && row.iter().all(|cell| is_figure(cell)))
        && (size > 4
            || rows.iter().enumerate().all(|(index, row)| value(row[index]) == Some(0.0))
            || rows.iter().flatten().all(|cell| matches!(cell, [b'0' | b'1']))
            || rows.iter().all(|row| row[0].contains(&b'.') && value(row[0]).is_some()))
}
