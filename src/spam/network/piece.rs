//! The edges of one chunk of rows, before their labels are numbered. Any thread can read one.

use std::sync::Arc;

use super::cells::{Cells, Spaced, is_empty_row, is_figure, is_integer, is_two_integers, words};
use super::grammar::comment;
use super::labels::{small_number, text};
use super::layout::Layout;
use super::oddities::Oddities;
use super::sample::Separator;
use crate::diagnostic::{Code, Diagnostic, Findings, Severity, counted};
use crate::records::{Row, Rows};
use crate::spam::grammar::gap;
use crate::spam::group::Words;
use crate::spam::names::canonical;

/// Stands for the next of a piece's labels that are not small numbers.
pub(super) const TEXT: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct Piece {
    /// Each label is a small number, or [`TEXT`].
    pub edges: Vec<[u32; 2]>,
    pub texts: Words,
    /// If there is a column of types, whether each edge is undirected, where it says either.
    pub undirected: Vec<Option<bool>>,
    pub oddities: Oddities,
    pub findings: Findings,
}

impl Piece {
    pub fn read(rows: &mut Rows<'_>, layout: &Layout, file: &Arc<str>) -> Self {
        let mut piece = Self { edges: Vec::with_capacity(rows.most()), ..Self::default() };
        match layout.separator {
            Separator::Space => {
                while let Some((line, text)) = rows.line_if(|_| true) {
                    let row = Spaced::new(file, line, text);
                    if !matches!(row.cell(0), [b'#' | b'%', ..]) {
                        piece.spaced(&row, layout);
                    }
                }
            }
            Separator::Byte(b' ') => loop {
                while rows.line_if(|line| comment(line).is_ok()).is_some() {}
                let Some(row) = rows.next() else { break };
                piece.edge(&row, layout.ends, layout, true);
            },
            Separator::Byte(separator) => loop {
                while rows.line_if(|line| is_comment(line, separator, layout.header.is_some())).is_some() {}
                let Some(row) = rows.next() else { break };
                if separator == b'\t' && layout.header.is_none() && layout.ends == [0, 1] {
                    piece.tabbed(&row, layout, file);
                } else {
                    piece.separated(&row, layout);
                }
            },
        }
        piece
    }

    fn spaced(&mut self, row: &Spaced<'_>, layout: &Layout) {
        let texts = self.texts.len();
        self.edge(row, layout.ends, layout, true);
        if self.texts.len() > texts && is_split_wrongly(row) {
            self.warn_of_mixed(row);
        }
    }

    fn separated(&mut self, row: &Row<'_>, layout: &Layout) {
        let width = layout.header.as_ref().map_or(2, Vec::len);
        self.edge(row, layout.ends, layout, false);
        if let Some(warning) = row.holds_rows(width, layout.ends[0], |cell| !cell.is_empty()) {
            let help = "if these lines are edges, remove the stray quotes".to_owned();
            self.findings.add(Severity::Warning, || warning.with_optional_help(help));
        }
    }

    /// Without a header, collections mix tabs and spaces, and line columns up with several tabs.
    fn tabbed(&mut self, row: &Row<'_>, layout: &Layout, file: &Arc<str>) {
        let mut filled = (0..row.len()).filter(|&at| !row.cell(at).is_empty());
        let ends = [filled.next().unwrap_or(0), filled.next().unwrap_or(row.len())];
        let [from, to] = ends.map(|end| row.cell(end));
        if !from.contains(&b' ') && !to.contains(&b' ') && !to.is_empty() {
            return if ends == [0, 1] { self.separated(row, layout) } else { self.edge(row, ends, layout, false) };
        }
        let spaced = Spaced::new(file, row.line, row.text);
        let is_pair = is_two_integers(from) && !is_two_integers(to);
        let are_numbers = is_integer(spaced.cell(0)) && is_integer(spaced.cell(1));
        let could_be_pair = words(if is_integer(from) { to } else { from }).all(is_figure);
        if !(to.is_empty() || (are_numbers && could_be_pair)) {
            return self.edge(row, ends, layout, false);
        }
        self.edge(&spaced, [0, 1], layout, true);
        if spaced.width() > 1 && !is_pair && !(are_numbers && (to.is_empty() || layout.is_declared)) {
            self.warn_of_mixed(&spaced);
        }
    }

    fn edge(&mut self, row: &impl Cells, ends: [usize; 2], layout: &Layout, is_spaced: bool) {
        let labels = [row.cell(ends[0]), row.cell(ends[1])];
        let numbers = [small_number(labels[0]), small_number(labels[1])];
        if numbers.contains(&None) && !self.add_texts(row, ends, layout) {
            return;
        }
        // A cell too many or too few before the ends would shift them.
        if let Some(names) = layout.header.as_ref().filter(|names| ends[0].max(ends[1]) > 1 && !row.fits(names.len())) {
            self.findings.error(|| wrong_width(row, names.len(), layout));
        }
        self.edges.push(numbers.map(|number| number.unwrap_or(TEXT)));
        if let Some(column) = layout.type_column {
            let kinds = [("directed", false), ("undirected", true), ("mutual", true)];
            let kind = kinds.iter().find(|(name, _)| row.cell(column).eq_ignore_ascii_case(name.as_bytes()));
            self.undirected.push(kind.map(|&(_, undirected)| undirected));
        }
        if !layout.is_certain {
            self.oddities.note(row, layout.header.as_ref().map_or(ends[0].max(ends[1]) + 1, Vec::len), is_spaced);
        }
    }

    /// Takes the labels that are not small numbers, unless the row is no edge.
    fn add_texts(&mut self, row: &impl Cells, ends: [usize; 2], layout: &Layout) -> bool {
        if ends.iter().any(|&end| row.cell(end).is_empty()) {
            if !(0..row.width()).all(|at| is_empty_row(row.cell(at))) {
                self.oddities.widen(1, 1);
                self.findings.error(|| Diagnostic::new(Code::IncompleteEdge, row.whole()));
            }
            return false;
        }
        if layout.header.as_ref().is_some_and(|names| self.is_header_again(row, names, layout)) {
            return false;
        }
        for end in ends.into_iter().filter(|&end| small_number(row.cell(end)).is_none()) {
            if row.cell(end).contains(&b'\n') {
                let message = "this label goes on over a line end";
                self.findings.error(|| Diagnostic::new(Code::BrokenQuote, row.spot(end)).with_message(message));
            }
            self.texts.push(&canonical(text(row.cell(end), || row.spot(end), &mut self.findings)));
        }
        true
    }

    /// Joined files have a header at each seam. With the ends in other columns, that is an error.
    fn is_header_again(&mut self, row: &impl Cells, names: &[String], layout: &Layout) -> bool {
        let ends = layout.ends.map(|end| names.get(end).map_or(&[][..], String::as_bytes));
        let is_at = |at: usize, name: &[u8]| row.cell(at).eq_ignore_ascii_case(name);
        if is_at(layout.ends[0], ends[0]) && is_at(layout.ends[1], ends[1]) {
            return true;
        }
        // Single letters could as well be people.
        let has = |name: &&[u8]| name.len() > 1 && (0..row.width().min(2 * names.len())).any(|at| is_at(at, name));
        let is_other = ends.iter().all(has);
        if is_other {
            let fault =
                || Diagnostic::new(Code::RepeatedHeader, row.whole()).with_related(layout.first.clone(), "the header");
            self.findings.error(fault);
        }
        is_other
    }

    fn warn_of_mixed(&mut self, row: &Spaced<'_>) {
        self.findings.add(Severity::Warning, || {
            let warning = Diagnostic::new(Code::MixedSeparators, row.locate(row.pair()))
                .with_help("for labels with spaces, separate the columns with commas");
            if !row.pair().contains(&b'"') || row.text.iter().any(|byte| b",;\t".contains(byte)) {
                return warning;
            }
            warning
                .with_message("this edge is split at white space, and its quotes are kept in the labels")
                .with_note("quotes are read only where the first rows have some, and one space between all cells")
        });
    }
}

fn wrong_width(row: &impl Cells, width: usize, layout: &Layout) -> Diagnostic {
    Diagnostic::new(Code::RowWidth, row.whole())
        .with_message(format!("this row has {}, but the header has {width}", counted(row.width() as u64, "cell")))
        .with_related(layout.first.clone(), "the header")
        .with_help("name every column in the header, and put a cell that holds the separator in quotes")
}

/// Under a header, `#vote,bob` is an edge.
fn is_comment(line: &[u8], separator: u8, has_header: bool) -> bool {
    comment(line).is_ok_and(|(_, text)| !has_header || gap(text).is_ok() || !text.contains(&separator))
}

/// Whether the first two words of a line are hardly what was meant: `Mary Ann<TAB>Bob`.
fn is_split_wrongly(row: &Spaced<'_>) -> bool {
    let line = row.text.trim_ascii();
    let mut cells = line.split(|&byte| byte == b'\t').take(2);
    let has_spaced_cell = line.contains(&b'\t') && cells.any(|cell| cell.trim_ascii().contains(&b' '));
    let are_numbers = || is_integer(row.cell(0)) && is_integer(row.cell(1));
    (has_spaced_cell && !are_numbers()) || row.pair().iter().any(|byte| b",;\"".contains(byte))
}
