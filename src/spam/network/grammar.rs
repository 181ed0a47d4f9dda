//! The lines of edge lists and message lists: `grammar-notes/edge-list.md` and `message-list.md`.
//!
//! Each parser is given one line, without its end. Rows of separated cells are split by `records`.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::combinator::{eof, not, opt, recognize, rest, value};
use nom::multi::many0_count;
use nom::sequence::{delimited, preceded, terminated};

use crate::spam::ast::{Number, Word};
use crate::spam::grammar::{Parsed, blanks, gap, integer, word};

/// spaced-edge = blanks word word { word }
///
/// The further words are left as text, since they are seldom needed.
pub(super) fn spaced_edge(line: &[u8]) -> Parsed<'_, ([&[u8]; 2], &[u8])> {
    preceded(blanks, (word, word, rest)).map(|(from, to, further)| ([from.text(), to.text()], further)).parse(line)
}

/// comment = blanks ( "#" | "%" ) { ANY }
///
/// Gives what follows the sign.
pub(super) fn comment(line: &[u8]) -> Parsed<'_, &[u8]> {
    preceded((blanks, alt((tag("#"), tag("%")))), rest).parse(line)
}

/// separator-line = "sep=" ( "," | ";" ) { ANY }
pub(super) fn separator_line(line: &[u8]) -> Parsed<'_, u8> {
    delimited(tag("sep="), alt((value(b',', tag(",")), value(b';', tag(";")))), rest).parse(line)
}

/// What a comment above the edges says of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Declaration {
    Graph {
        undirected: bool,
    },
    Bipartite,
    /// Edges come and go.
    Dynamic,
    SparseMatrix {
        undirected: bool,
    },
    DenseMatrix,
}

/// declaration = blanks ( banner | konect | snap )
///
/// The line must be in lower case.
pub(super) fn declaration(line: &[u8]) -> Parsed<'_, Declaration> {
    preceded(blanks, alt((banner, konect, snap))).parse(line)
}

/// konect = "%" blanks ( "bip" gap | ( "sym" | "asym" ) gap [ "dynamic" gap ] ) { word }
fn konect(line: &[u8]) -> Parsed<'_, Declaration> {
    let direction = alt((value(true, keyword("sym")), value(false, keyword("asym"))));
    let graph = (direction, opt(value(Declaration::Dynamic, keyword("dynamic"))))
        .map(|(undirected, dynamic)| dynamic.unwrap_or(Declaration::Graph { undirected }));
    delimited((tag("%"), blanks), alt((value(Declaration::Bipartite, keyword("bip")), graph)), rest).parse(line)
}

/// snap = "#" blanks "undirected" gap "graph" { ANY }
fn snap(line: &[u8]) -> Parsed<'_, Declaration> {
    value(Declaration::Graph { undirected: true }, (tag("#"), blanks, keyword("undirected"), tag("graph"), rest))
        .parse(line)
}

/// banner = "%" [ "%" ] "matrixmarket" gap "matrix" gap ( "array" gap | "coordinate" gap word [ symmetry ] ) { word }
fn banner(line: &[u8]) -> Parsed<'_, Declaration> {
    let dense = value(Declaration::DenseMatrix, keyword("array"));
    let sparse = preceded((keyword("coordinate"), word), opt(symmetry))
        .map(|symmetry| Declaration::SparseMatrix { undirected: symmetry.is_some() });
    delimited((tag("%"), opt(tag("%")), keyword("matrixmarket"), keyword("matrix")), alt((dense, sparse)), rest)
        .parse(line)
}

/// symmetry = ( "symmetric" | "skew-symmetric" | "hermitian" ) gap
fn symmetry(input: &[u8]) -> Parsed<'_, &[u8]> {
    alt((keyword("symmetric"), keyword("skew-symmetric"), keyword("hermitian"))).parse(input)
}

/// size-line = blanks integer integer integer
///
/// A sparse matrix's rows, columns and entries.
pub(super) fn size_line(line: &[u8]) -> Parsed<'_, [Number<'_>; 3]> {
    delimited(blanks, (integer, integer, integer), eof).map(Into::into).parse(line)
}

/// A line of a message list.
#[derive(Clone, Copy, Debug)]
pub(super) struct MessageLine<'a> {
    /// With the white space after it.
    pub originator: &'a [u8],
    pub thresholds: [Word<'a>; 2],
    pub attributes: [Word<'a>; 3],
}

/// message-line = blanks originator last-five
pub(super) fn message_line(line: &[u8]) -> Parsed<'_, MessageLine<'_>> {
    preceded(blanks, (originator, last_five))
        .map(|(originator, [t1, t2, a1, a2, a3])| MessageLine {
            originator,
            thresholds: [t1, t2],
            attributes: [a1, a2, a3],
        })
        .parse(line)
}

/// originator = word { word }
fn originator(input: &[u8]) -> Parsed<'_, &[u8]> {
    recognize((word, many0_count(preceded(not(last_five), word)))).parse(input)
}

/// last-five = word word word word word
fn last_five(input: &[u8]) -> Parsed<'_, [Word<'_>; 5]> {
    terminated((word, word, word, word, word), eof).map(Into::into).parse(input)
}

/// This very word.
fn keyword<'a>(text: &'static str) -> impl FnMut(&'a [u8]) -> Parsed<'a, &'a [u8]> {
    move |input| terminated(tag(text), gap).parse(input)
}
