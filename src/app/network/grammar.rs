//! The lines of edge lists and message lists: `grammar-notes/edge-list.md` and `message-list.md`.
//!
//! Each parser is given one line, without its end. Rows of separated cells are split by the table layer.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_until};
use nom::combinator::{eof, iterator, not, opt, recognize, rest, value, verify};
use nom::multi::{fold_many_m_n, many0_count};
use nom::sequence::{delimited, preceded, terminated};

use crate::app::table::Cells;
use crate::spam::ast::{Number, Word};
use crate::spam::grammar::{Parsed, as_number, blanks, gap, integer, word};
use crate::text;

/// Makes a row's cells of the words of a line. A comment has none, and neither has networkx's `{…}` of attributes.
pub(super) fn split_words(line: &[u8], cells: &mut Cells) {
    match spaced_edge(line) {
        Ok((_, ([[b'#' | b'%', ..], _], _))) => {}
        Ok((_, ([from, to], further))) => {
            cells.push(line, from);
            cells.push(line, to);
            if !further.is_empty() {
                words(further).take_while(|word| !word.starts_with(b"{")).for_each(|word| cells.push(line, word));
            }
        }
        Err(_) if comment(line).is_ok() || is_empty_row(line) => {}
        Err(_) => cells.push(line, text::trim(line, text::is_blank)),
    }
}

pub(super) fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    iterator(blanks(text).map_or(text, |(rest, _)| rest), word).map(|word| word.text())
}

/// Whether a cell is two whole numbers and no more, as the first of `1 2<TAB>0.5` is.
pub(super) fn is_two_integers(cell: &[u8]) -> bool {
    words(cell).map(|word| as_number(word).is_some()).eq([true, true])
}

/// Whether a line holds nothing. A spreadsheet saves an empty row as separators alone.
pub(super) fn is_empty_row(line: &[u8]) -> bool {
    text::trim(line, |c| text::is_blank(c) || ",;\"".contains(c)).is_empty()
}

/// spaced-edge = blanks word word { word }
///
/// The further words are left as text, since they are seldom needed.
fn spaced_edge(line: &[u8]) -> Parsed<'_, ([&[u8]; 2], &[u8])> {
    let (line, _) = blanks(line)?;
    let (line, from) = word(line)?;
    let (line, to) = word(line)?;
    rest.map(|further| ([from.text(), to.text()], further)).parse(line)
}

/// comment = blanks ( "#" | "%" ) { ANY }
///
/// Gives what follows the sign.
pub(super) fn comment(line: &[u8]) -> Parsed<'_, &[u8]> {
    preceded((blanks, alt((tag("#"), tag("%")))), rest).parse(line)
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

/// Recognises the beginning, in lower case, of a format whose lines would otherwise pass for edges: graphs in XML,
/// JSON, Pajek, GDF, GML, Graphviz, UCINET or DIMACS.
pub(super) fn other_format(text: &[u8]) -> Parsed<'_, &[u8]> {
    let one_of = |names: &'static str| {
        verify(word, move |word: &Word<'_>| names.split(' ').any(|name| name.as_bytes() == word.text()))
    };
    let opens_brace = |word: &Word<'_>| word.text().ends_with(b"{");
    let markup = alt((tag("<?xml"), tag("<!"), tag("<graphml"), tag("<gexf"), tag("{\""), tag("[{"), tag("[[")));
    let keywords = recognize(one_of("{ [ *vertices *network *arcs *edges graph[ graph{ digraph{")).or(tag("nodedef>"));
    let gml = (opt((one_of("creator version"), take_until("graph"))), keyword("graph"), keyword("["));
    let before_brace = fold_many_m_n(0, 2, verify(word, move |word| !opens_brace(word)), || (), |(), _| ());
    let graphviz = (one_of("strict digraph graph"), before_brace, verify(word, opens_brace));
    let ucinet = (one_of("dl dl,"), tag("n"), blanks, tag("="));
    let dimacs = (keyword("p"), one_of("edge edges col sp max min asn tw"), integer, integer);
    let formats = (markup, keywords, recognize(gml), recognize(graphviz), recognize(ucinet), recognize(dimacs));
    preceded(blanks, alt(formats)).parse(text)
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
