//! What stands above the first row of an edge list: comments, and what they declare.

use super::grammar::{Declaration, comment, declaration, is_empty_row, size_line};
use super::labels::Labels;
use super::other_formats::{not_edge_list, other_format};
use crate::app::findings::Findings;
use crate::app::input::Block;
use crate::app::table::separator_line;
use crate::diagnostic::{Code, Diagnostic, Spot, pluralize, quote};

#[derive(Default)]
pub(super) struct Preamble {
    pub undirected: bool,
    /// Whether it names a format in which the first two columns are certainly the edge.
    pub is_declared: bool,
    /// The one that a line `sep=` names.
    pub separator: Option<u8>,
    pub size: Option<DeclaredSize>,
    /// The last comment, without its sign.
    pub last_comment: Vec<u8>,
    awaited: Option<SizePlace>,
}

/// Where a declared format gives its size.
#[derive(Clone, Copy, PartialEq, Eq)]
enum SizePlace {
    /// Matrix Market has it on the first line that is no comment.
    Line,
    /// KONECT has it in the next comment, if anywhere.
    Comment,
}

impl Preamble {
    /// Takes `line` of `block`, if it belongs to the preamble.
    pub fn take(&mut self, line: &[u8], block: &Block) -> Result<bool, Diagnostic> {
        if let Ok((_, text)) = comment(line) {
            text.clone_into(&mut self.last_comment);
            if self.awaited.take_if(|place| *place == SizePlace::Comment).is_some()
                && let Ok((_, [edges, ..])) = size_line(text)
            {
                self.size = Some(DeclaredSize { edges: edges.size() as u64, rows: None, spot: block.spot(line) });
            } else if let Ok((_, declaration)) = declaration(&line.to_ascii_lowercase())
                && !self.is_declared
            {
                self.declare(declaration, line, block.spot(line))?;
            }
        } else if let Some(separator) = separator_line(line) {
            self.separator = Some(separator);
        } else if self.awaited == Some(SizePlace::Line)
            && let Ok((_, [rows, columns, entries])) = size_line(line)
        {
            let spot = block.spot(line);
            if rows != columns {
                return Err(bipartite(&format!("a matrix of {rows} rows and {columns} columns"), spot));
            }
            self.size = Some(DeclaredSize { edges: entries.size() as u64, rows: Some(rows.size()), spot });
            self.awaited = None;
        } else {
            return Ok(is_empty_row(line));
        }
        Ok(true)
    }

    fn declare(&mut self, declaration: Declaration, line: &[u8], spot: Spot) -> Result<(), Diagnostic> {
        match declaration {
            Declaration::Graph { undirected } => {
                self.undirected = undirected;
                let is_konect = line.trim_ascii().starts_with(b"%");
                self.awaited = if is_konect { Some(SizePlace::Comment) } else { None };
            }
            Declaration::SparseMatrix { undirected } => {
                self.undirected = undirected;
                self.awaited = Some(SizePlace::Line);
            }
            Declaration::Bipartite => return Err(bipartite("a KONECT network of the kind `bip`", spot)),
            Declaration::DenseMatrix => return Err(other_format(spot)),
            Declaration::Dynamic => {
                return Err(not_edge_list("a dynamic KONECT network, in which rows also remove edges", spot)
                    .with_help("keep the edges of one moment, and remove `dynamic` from this line"));
            }
        }
        self.is_declared = true;
        Ok(())
    }
}

fn bipartite(what: &str, spot: Spot) -> Diagnostic {
    Code::Bipartite
        .at(spot)
        .with_message(format!("this is bipartite: {what}"))
        .with_help("give the two sides different labels, such as `u1` and `v1`, and remove the lines above the edges")
}

/// Matrix Market's size line, or KONECT's.
pub(super) struct DeclaredSize {
    edges: u64,
    /// How many rows a matrix has; `None` for KONECT.
    rows: Option<usize>,
    spot: Spot,
}

impl DeclaredSize {
    /// Compares it with the `listed` edges between these `labels`.
    pub fn check(self, listed: u64, labels: &Labels, findings: &mut Findings) -> Result<(), Diagnostic> {
        let mismatch = format!("the size line declares {}, but the file has {listed}", pluralize(self.edges, "edge"));
        if listed < self.edges {
            return Err(self.fault(Code::CutShort, mismatch, "the file may be cut short"));
        }
        if listed > self.edges {
            let fault = self.fault(Code::CountMismatch, mismatch, "the size line counts the rows below it");
            // KONECT's size is only a comment, which whoever adds an edge may well leave as it is.
            if self.rows.is_some() {
                return Err(fault);
            }
            findings.warn_once(fault);
        }
        let Some(rows) = self.rows else { return Ok(()) };
        for label in labels.iter() {
            if !String::from_utf8_lossy(label).parse().is_ok_and(|index: usize| (1..=rows).contains(&index)) {
                let message =
                    format!("an entry has the index {}, outside this matrix of {rows} by {rows}", quote(label));
                return Err(self.fault(Code::PersonOutOfRange, message, "rows and columns are numbered from 1"));
            }
        }
        Ok(())
    }

    fn fault(&self, code: Code, message: String, note: &str) -> Diagnostic {
        code.at(self.spot.clone())
            .with_message(message)
            .with_note(note)
            .with_label("the declared size")
            .with_help("fetch the file again; or, if it was changed on purpose, correct this line")
    }
}
