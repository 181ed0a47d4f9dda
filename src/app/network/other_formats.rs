//! Refuses files about networks that are no edge lists, though their lines would pass for edges.

use super::grammar::{self, words};
use crate::app::table::{Dialect, Header, Row, fold, is_figure};
use crate::diagnostic::{Code, Diagnostic, Spot, quote};

pub(super) const NAME_THE_ENDS: &str = "name the two ends with --source-column and --target-column";

/// What people draw between the two ends of an edge.
pub(super) const ARROWS: [&str; 22] = [
    "->", "-->", "=>", "==>", ">", "→", "⇒", "<-", "<--", "<=", "<", "←", "<->", "<-->", "<=>", "↔", "-", "--", "–",
    "—", ":", "|",
];

pub(super) fn not_edge_list(what: &str, spot: Spot) -> Diagnostic {
    Code::NotEdgeList.at(spot).with_message(format!("this is {what}, not an edge list"))
}

pub(super) fn other_format(spot: Spot) -> Diagnostic {
    not_edge_list("another format of networks", spot)
        .with_help("export the network as an edge list, or as a table with the columns `source` and `target`")
}

/// Refuses GML, Graphviz, Pajek and their like.
pub(super) fn refuse_other_format(header: &Header) -> Result<(), Diagnostic> {
    // DIMACS's comments begin with `c`.
    let rows = header.sample_rows().skip_while(|row| words(row.text).next() == Some(b"c"));
    let text: Vec<u8> =
        rows.clone().flat_map(|row| row.text.iter().chain(b"\n")).take(1024).map(u8::to_ascii_lowercase).collect();
    match rows.clone().next() {
        Some(row) if !header.is_keyed() && grammar::other_format(&text).is_ok() => Err(other_format(row.whole())),
        _ => Ok(()),
    }
}

/// Refuses edges that are drawn as `1 -> 2`. Between separators, a dash here and there is only a missing value.
pub(super) fn refuse_arrows(header: &Header) -> Result<(), Diagnostic> {
    let is_drawn = |row: &Row<'_>| row.filled() > 2 && ARROWS.iter().any(|arrow| arrow.as_bytes() == row.cell(1));
    match header.sample_rows().find(is_drawn) {
        Some(row) if matches!(header.dialect, Dialect::Parsed(_)) || header.sample_rows().all(|row| is_drawn(&row)) => {
            let sign = quote(row.cell(1));
            Err(Code::NotEdgeList
                .at(row.whole())
                .with_message(format!("{sign} stands between the two ends of this edge, and would be read as a person"))
                .with_label("three columns")
                .with_help(
                    "if every row is so and leads from left to right, pass --source-column 1 --target-column 3; \
                     if the edges go both ways, pass --undirected too",
                ))
        }
        _ => Ok(()),
    }
}

/// Refuses Gephi's table of nodes, and an adjacency matrix with or without labels around it.
pub(super) fn refuse_other_table(header: &Header) -> Result<(), Diagnostic> {
    let rows: Vec<Vec<&[u8]>> = header.sample_rows().map(|row| row.cells().take(row.filled()).collect()).collect();
    // Of a large matrix the sample holds only the first rows.
    let is_square = |rows: usize, size: usize| rows == size || (header.is_sampled() && (1..size).contains(&rows));
    if let [id, label, ..] = &header.cells[..]
        && ["id", "node", "nodeid"].contains(&&*fold(id))
        && ["label", "name"].contains(&&*fold(label))
    {
        return Err(not_edge_list("a table of nodes", header.spot.clone())
            .with_help(format!("give the table of edges; or, if this is one, {NAME_THE_ENDS}")));
    }
    if is_labelled_matrix(&rows, is_square) || is_plain_matrix(&rows, is_square) {
        return Err(not_edge_list("an adjacency matrix", header.spot.clone())
            .with_help("export it as an edge list; or, if it is one, pass --source-column 1 --target-column 2"));
    }
    Ok(())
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
