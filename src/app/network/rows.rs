//! The edges of one chunk of rows, before their labels are numbered. Any thread can read a chunk.

use super::grammar::{is_empty_row, is_two_integers, split_words, words};
use super::labels::{small_number, text};
use super::layout::Layout;
use super::other_formats::NAME_THE_ENDS;
use crate::app::chain_mail::names::canonical;
use crate::app::findings::Findings;
use crate::app::occurrences::Occurrences;
use crate::app::table::{Cells, Dialect, Header, Row, RowKind, is_figure};
use crate::diagnostic::Code;
use crate::spam::grammar::as_number;
use crate::spam::group::Words;
use crate::text::span_of;

/// Stands for the next of a chunk's labels that are not small numbers.
pub(super) const TEXT: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct EdgeChunk {
    /// Each label is a small number, or [`TEXT`].
    pub edges: Vec<[u32; 2]>,
    pub texts: Words,
    /// If there is a column of types, whether each edge is undirected, where it says either.
    pub undirected: Vec<Option<bool>>,
    /// The rows with cells that nothing accounts for.
    pub further_cells: Occurrences,
    pub findings: Findings,
}

pub(super) struct EdgeReader<'a> {
    header: &'a Header,
    layout: &'a Layout,
    /// Whether tabs separate the columns of a list that has no header.
    is_tabbed: bool,
    pub found: EdgeChunk,
}

impl<'a> EdgeReader<'a> {
    pub fn new(header: &'a Header, layout: &'a Layout, most_rows: usize) -> Self {
        let is_tabbed = header.separator() == Some(b'\t') && !header.is_written && layout.ends == [0, 1];
        let found = EdgeChunk { edges: Vec::with_capacity(most_rows), ..EdgeChunk::default() };
        Self { header, layout, is_tabbed, found }
    }

    /// `cells` is room to split the row again.
    #[inline]
    pub fn add_row(&mut self, row: &Row<'_>, cells: &mut Cells) {
        match self.header.dialect {
            Dialect::Parsed(_) => self.spaced(row),
            _ if self.is_tabbed => self.tabbed(row, cells),
            _ => self.delimited(row),
        }
    }

    #[inline]
    fn spaced(&mut self, row: &Row<'_>) {
        let texts = self.found.texts.ends.len();
        self.edge(row, self.layout.ends);
        if self.found.texts.ends.len() > texts && is_split_wrongly(row) {
            self.question_split(row);
        }
    }

    fn delimited(&mut self, row: &Row<'_>) {
        let width = if self.header.is_written { self.header.cells.len() } else { 2 };
        if let Some(&end) = self.layout.ends.iter().find(|&&end| row.is_stale(end)) {
            return self.found.findings.error(|| row.stale_fault(end));
        }
        self.edge(row, self.layout.ends);
        if let Some(fault) = row.rows_in_cell(width, self.layout.ends[0], |cell| !cell.is_empty())
            && !self.layout.is_given
        {
            let help = format!("{}; if it is one cell, {NAME_THE_ENDS}", fault.help().unwrap_or_default());
            self.found.findings.ask(fault.with_help(help));
        }
    }

    /// Without a header, collections mix tabs and spaces, and line columns up with several tabs.
    fn tabbed(&mut self, row: &Row<'_>, cells: &mut Cells) {
        let mut filled = (0..row.len()).filter(|&index| !row.is_blank(index));
        let Some(first) = filled.next() else { return };
        let ends = [first, filled.next().unwrap_or(row.len())];
        let [from, to] = ends.map(|end| row.cell(end));
        if !from.contains(&b' ') && !to.contains(&b' ') && !to.is_empty() {
            return if ends == [0, 1] { self.delimited(row) } else { self.edge(row, ends) };
        }
        let spaced = row.split_again(split_words, cells);
        let are_numbers = are_numbers(&spaced);
        let could_be_pair = words(if as_number(from).is_some() { to } else { from }).all(is_figure);
        if !(to.is_empty() || (are_numbers && could_be_pair)) {
            return self.edge(row, ends);
        }
        self.edge(&spaced, [0, 1]);
        let is_pair = is_two_integers(from) && !is_two_integers(to);
        if spaced.len() > 1 && !is_pair && !(are_numbers && (to.is_empty() || self.layout.is_declared)) {
            self.question_split(&spaced);
        }
    }

    #[inline(always)]
    fn edge(&mut self, row: &Row<'_>, ends: [usize; 2]) {
        let numbers = [small_number(row.cell(ends[0])), small_number(row.cell(ends[1]))];
        if numbers.contains(&None) && !self.add_texts(row, ends) {
            return;
        }
        self.found.edges.push(numbers.map(|number| number.unwrap_or(TEXT)));
        let (last_end, width) = (ends[0].max(ends[1]), self.header.cells.len());
        // A cell too many or too few before the ends would shift them. A sheet stores no blank cells at a row's end.
        if last_end > 1
            && self.header.is_written
            && !matches!(self.header.dialect, Dialect::Sheet)
            && !(row.filled()..=row.len()).contains(&width)
        {
            self.found.findings.error(|| self.header.width_fault(row.filled(), row.whole()));
        }
        if let Some(column) = self.layout.type_column {
            let kinds = [("directed", false), ("undirected", true), ("mutual", true)];
            let kind = kinds.iter().find(|(name, _)| row.cell(column).eq_ignore_ascii_case(name.as_bytes()));
            self.found.undirected.push(kind.map(|&(_, undirected)| undirected));
        }
        if let Some(known) = self.layout.known_width.map(|known| known.max(last_end + 1))
            && row.len() > known
            && !row.cells().skip(known).all(|cell| cell.is_empty() || is_weight(cell))
        {
            self.found.further_cells.add(|| row.spot(known));
        }
    }

    /// Takes the labels that are not small numbers, unless the row is no edge. No row that has both ends is taken for
    /// a title or a total, since a person may be called Sum.
    fn add_texts(&mut self, row: &Row<'_>, ends: [usize; 2]) -> bool {
        if ends.iter().any(|&end| row.is_blank(end)) {
            if !row.cells().all(is_empty_row)
                && matches!(self.header.row_kind(row, &ends), RowKind::Data | RowKind::OtherHeader)
            {
                self.found.findings.error(|| Code::IncompleteEdge.at(row.whole()));
            }
            return false;
        }
        if let Some(mark) = self.header.recurrence(row, &ends) {
            let name = |end: usize| self.header.cells.get(end).map_or("", String::as_str);
            if mark == RowKind::Header
                || ends.iter().all(|&end| row.cell(end).eq_ignore_ascii_case(name(end).as_bytes()))
            {
                return false;
            }
            // Single letters could as well be people.
            if ends.iter().all(|&end| name(end).len() > 1) {
                self.found.findings.error(|| self.header.other_header_fault(row));
                return false;
            }
        }
        for end in ends.into_iter().filter(|&end| small_number(row.cell(end)).is_none()) {
            check_label(row, end, &mut self.found.findings);
            self.found.texts.push(&canonical(text(row.cell(end), || row.spot(end), &mut self.found.findings)));
        }
        true
    }

    fn question_split(&mut self, row: &Row<'_>) {
        if self.layout.is_given || self.found.findings.has_asked(Code::MixedSeparators) {
            return;
        }
        let mut question = Code::MixedSeparators.at(row.locate(0, pair(row)));
        if pair(row).contains(&b'"') && !row.text.iter().any(|byte| b",;\t".contains(byte)) {
            question = question
                .with_message("this edge is split at white space, and its quotes are kept in the labels")
                .with_note("quotes are read only where the first rows have some, and one space between all cells");
        }
        let help =
            format!("for labels with spaces, separate the columns with commas; if this is right, {NAME_THE_ENDS}");
        self.found.findings.ask(question.with_help(help));
    }
}

/// Refuses a cell that cannot be one person's whole label.
fn check_label(row: &Row<'_>, column: usize, findings: &mut Findings) {
    if row.cell(column).contains(&b'\n') {
        findings.error(|| Code::BrokenQuote.at(row.spot(column)).with_message("this label goes on over a line end"));
    }
    if row.is_nested(column) {
        findings.error(|| {
            Code::NotEdgeList
                .at(row.spot(column))
                .with_message("this end of an edge is an array or an object, not one label")
                .with_help("write one object for each edge, or name a nested key such as `target.id`")
        });
    }
    if row.is_rounded(column) {
        findings.error(|| {
            Code::DestroyedNumber
                .at(row.spot(column))
                .with_message("a spreadsheet has kept only 15 digits of this label")
                .with_note("two people could have become one")
                .with_help("go back to the original export, or format the column as text before you fill it")
        });
    }
}

/// The first two words of a line that was split at spaces, and what stands between them.
fn pair<'a>(row: &Row<'a>) -> &'a [u8] {
    let [first, second] = [0, 1].map(|index| span_of(row.text, row.untrimmed(index)));
    &row.text[first.start..second.end.max(first.end)]
}

/// A fraction is nobody's label. It may have a decimal comma.
fn is_weight(cell: &[u8]) -> bool {
    cell.iter().any(|byte| b".,eE".contains(byte))
        && is_figure(cell)
        && String::from_utf8_lossy(cell).replace(',', ".").parse::<f64>().is_ok()
}

fn are_numbers(row: &Row<'_>) -> bool {
    as_number(row.cell(0)).is_some() && as_number(row.cell(1)).is_some()
}

/// Whether the first two words of a line are hardly what was meant: `Mary Ann<TAB>Bob`.
fn is_split_wrongly(row: &Row<'_>) -> bool {
    let line = row.text.trim_ascii();
    let mut cells = line.split(|&byte| byte == b'\t').take(2);
    let has_spaced_cell = line.contains(&b'\t') && cells.any(|cell| cell.trim_ascii().contains(&b' '));
    (has_spaced_cell && !are_numbers(row)) || pair(row).iter().any(|byte| b",;\"".contains(byte))
}
