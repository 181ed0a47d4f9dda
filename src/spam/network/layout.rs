//! How the rows of an edge list are to be read, decided once from its first lines.

use super::header::{self, FirstRow};
use super::other_formats::{by_first_words, dimacs, drawn_edge, is_matrix, is_node_table, not_edge_list};
use super::preamble::Preamble;
use super::sample::{FIRST_ROWS, Sample, Separator, lines};
use crate::diagnostic::{Code, Diagnostic, Findings, Spot, quote};
use crate::input::Block;
use crate::records::Column;
use crate::spam::options::Options;

const NAME_THEM: &str = "name the two ends with --source-column and --target-column";
const FIRST_TWO_TAKEN: &str = "this header is not known, and its first two columns are taken as source and target";

pub(super) struct Layout {
    pub separator: Separator,
    /// The columns of an edge's source and target.
    pub ends: [usize; 2],
    pub header: Option<Vec<String>>,
    /// Gephi's column that says of each edge whether it is directed, unless an option does.
    pub type_column: Option<usize>,
    /// Whether the other columns are known to hold no people.
    pub is_certain: bool,
    /// Whether the file names its format, whose labels hold no spaces.
    pub is_declared: bool,
    /// The header, or else the first edge.
    pub first: Spot,
}

impl Layout {
    /// The layout of the edge list that goes on with `head` after its `preamble`.
    pub fn new(
        head: &Block,
        preamble: &Preamble,
        options: &Options,
        findings: &mut Findings,
    ) -> Result<Self, Diagnostic> {
        let columns = [&options.source_column, &options.target_column];
        let is_told = columns != [&Column::Detect; 2];
        let first = head.spot(lines(head).next().unwrap_or_default().trim_ascii());
        if let Some(format) = by_first_words(&head.bytes) {
            return Err(not_edge_list(first, format));
        }
        if let Some(fault) = dimacs(head) {
            return Err(fault);
        }
        if let Some(layout) = Self::with_row_numbers(head, &first, options, findings)? {
            return Ok(layout);
        }
        if let Some(layout) = Self::under_known_header(head, preamble, options)? {
            return Ok(layout);
        }
        if let Some(Column::Named(name)) = columns.into_iter().find(|column| matches!(column, Column::Named(_))) {
            return Err(missing_column(first, name, columns));
        }

        let separator = preamble.separator.map_or_else(|| Separator::of_rows(head), Separator::Byte);
        let (sample, is_certain) = (Sample::new(head, separator), is_told || preamble.is_declared);
        if !is_certain && is_matrix(&sample) {
            let help = "export it as an edge list; or, if it is one, pass --source-column 1 --target-column 2";
            return Err(not_edge_list(first, "an adjacency matrix").with_help(help));
        }
        if !is_certain && is_node_table(&sample) {
            let help = "give the table of edges; or, if this is one, name its two ends with --source-column and --target-column";
            return Err(not_edge_list(first, "a table of nodes").with_help(help));
        }
        let position = |end: usize| if let Column::At(at) = columns[end] { at.get() - 1 } else { end };
        let ends = commented_ends(preamble, &sample, options).unwrap_or([0, 1].map(|end| vec![position(end)]));
        let ends = one_each(&ends, &first)?;

        if let Some(fault) = drawn_edge(head, &sample).filter(|_| !is_told && ends == [0, 1]) {
            return Err(fault);
        }

        let first_row = header::first_row(&sample, ends);
        let header = sample.rows.first().filter(|_| first_row == FirstRow::Header).cloned();
        let is_guess = |names: &Vec<String>| !names[0].eq_ignore_ascii_case("u") && names.len() > 2;
        if !is_certain && (first_row == FirstRow::Doubtful || header.as_ref().is_some_and(is_guess)) {
            let message = match header {
                Some(_) => FIRST_TWO_TAKEN,
                None => "this row is read as an edge in its first two columns, but could be a header",
            };
            findings.warn_once(
                Diagnostic::new(Code::UnknownHeader, first.clone()).with_message(message).with_help(NAME_THEM),
            );
        }
        Ok(Self { separator, ends, header, type_column: None, is_certain, is_declared: preamble.is_declared, first })
    }

    /// The layout of a table whose rows R has numbered.
    fn with_row_numbers(
        head: &Block,
        first: &Spot,
        options: &Options,
        findings: &mut Findings,
    ) -> Result<Option<Self>, Diagnostic> {
        if !lines(head).take(2).all(|line| line.starts_with(b"\"")) {
            return Ok(None);
        }
        let separator = Separator::of_rows(head);
        let Some(names) = header::with_row_numbers(&Sample::new(head, separator)) else { return Ok(None) };
        let known = header::ends(&names, options);
        let columns = [&options.source_column, &options.target_column];
        if known.is_none() && columns.iter().any(|column| matches!(column, Column::Named(_))) {
            return Ok(None);
        }
        if known.is_none() && names.len() > 3 && columns == [&Column::Detect; 2] {
            let warning = Diagnostic::new(Code::UnknownHeader, first.clone()).with_message(FIRST_TWO_TAKEN);
            findings.warn_once(warning.with_help(NAME_THEM));
        }
        let position = |end: usize| if let Column::At(at) = columns[end] { at.get() - 1 } else { end + 1 };
        let ends = known.unwrap_or([0, 1].map(|end| vec![position(end)]));
        Ok(Some(Self::under(names, separator, one_each(&ends, first)?, first.clone(), options)))
    }

    /// The layout below a header with these `names`.
    fn under(names: Vec<String>, separator: Separator, ends: [usize; 2], first: Spot, options: &Options) -> Self {
        let is_overruled = options.directed || options.undirected;
        let type_column = Column::Named("type".into()).among(&names).pop().filter(|_| !is_overruled);
        Self { separator, ends, header: Some(names), type_column, is_certain: false, is_declared: false, first }
    }

    /// The layout, if one of the first rows names the ends. Only a title may stand above it.
    fn under_known_header(head: &Block, preamble: &Preamble, options: &Options) -> Result<Option<Self>, Diagnostic> {
        let is_allowed =
            |separator: &&Separator| preamble.separator.is_none_or(|byte| **separator == Separator::Byte(byte));
        let separators = Separator::all(head);
        let found = lines(head).take(FIRST_ROWS).enumerate().find_map(|(above, line)| {
            separators.iter().filter(is_allowed).find_map(|&separator| {
                let names = Some(separator.split(line)).filter(|names| names.len() > 1)?;
                Some((above, line, separator, header::ends(&names, options)?, names))
            })
        });
        let Some((above, line, separator, ends, names)) = found else { return Ok(None) };
        let first = head.spot(line.trim_ascii());
        if let Some(row) = lines(head).take(above).find(|row| separator.split(row).len() > 1) {
            return Err(Diagnostic::new(Code::RowAboveHeader, head.spot(row))
                .with_message("this row stands above the header")
                .with_note("edges stand below the header")
                .with_label("a title, or an edge?")
                .with_related(first, "the header")
                .with_help("begin a title with `# `, or move the header to the top"));
        }
        Ok(Some(Self::under(names, separator, one_each(&ends, &first)?, first, options)))
    }

    /// The line on which the edges begin.
    pub fn first_line(&self) -> u64 {
        self.first.line() + u64::from(self.header.is_some())
    }
}

/// The ends by a header that is written as a comment, as `# id,source,target`.
fn commented_ends(preamble: &Preamble, sample: &Sample, options: &Options) -> Option<[Vec<usize>; 2]> {
    let names = sample.separator.split(preamble.last_comment.trim_ascii());
    // Split at spaces, a sentence could hold `from` and `to`.
    let is_header =
        sample.separator != Separator::Space || names.iter().any(|name| name.eq_ignore_ascii_case("source"));
    header::ends(&names, options).filter(|_| is_header && sample.rows.first().map(Vec::len) == Some(names.len()))
}

fn one_each(ends: &[Vec<usize>; 2], header: &Spot) -> Result<[usize; 2], Diagnostic> {
    let (code, message) = match ends.each_ref().map(Vec::as_slice) {
        [&[source], &[target]] if source != target => return Ok([source, target]),
        [[_], [_]] => (Code::EdgeColumns, "source and target are the same column"),
        _ => (Code::AmbiguousColumn, "two columns have the name of one end of the edges"),
    };
    Err(Diagnostic::new(code, header.clone()).with_message(message).with_help(NAME_THEM))
}

fn missing_column(first: Spot, name: &str, columns: [&Column; 2]) -> Diagnostic {
    let message = match columns {
        [Column::Named(source), Column::Named(target)] => format!("both {} and {}", quote(source), quote(target)),
        _ => quote(name),
    };
    Diagnostic::new(Code::MissingColumn, first)
        .with_message(format!("no header has {message} among its columns"))
        .with_note("an edge list needs a column of sources and a column of targets")
        .with_label("the first row")
        .with_help("give the names as the header has them, or positions from 1")
}
