//! What stands above the first row of an edge list: comments, and what they declare.

use super::fault::NetworkFault;
use super::grammar::{Declaration, comment, declaration, is_empty_row, size_line};
use super::labels::Labels;
use crate::app::findings::Findings;
use crate::app::input::Block;
use crate::app::table::separator_line;
use crate::diagnostic::{Diagnostic, Spot};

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
                self.declare(declaration, line).map_err(|fault| fault.at(block.spot(line)))?;
            }
        } else if let Some(separator) = separator_line(line) {
            self.separator = Some(separator);
        } else if self.awaited == Some(SizePlace::Line)
            && let Ok((_, [rows, columns, entries])) = size_line(line)
        {
            let spot = block.spot(line);
            if rows != columns {
                return Err(NetworkFault::Bipartite(&format!("a matrix of {rows} rows and {columns} columns")).at(spot));
            }
            self.size = Some(DeclaredSize { edges: entries.size() as u64, rows: Some(rows.size()), spot });
            self.awaited = None;
        } else {
            return Ok(is_empty_row(line));
        }
        Ok(true)
    }

    fn declare(&mut self, declaration: Declaration, line: &[u8]) -> Result<(), NetworkFault<'static>> {
        match declaration {
            Declaration::Graph { undirected } => {
                self.undirected = undirected;
                self.awaited = line.trim_ascii().starts_with(b"%").then_some(SizePlace::Comment);
            }
            Declaration::SparseMatrix { undirected } => {
                self.undirected = undirected;
                self.awaited = Some(SizePlace::Line);
            }
            Declaration::Bipartite => return Err(NetworkFault::Bipartite("a KONECT network of the kind `bip`")),
            Declaration::DenseMatrix => return Err(NetworkFault::OtherFormat),
            Declaration::Dynamic => return Err(NetworkFault::DynamicNetwork),
        }
        self.is_declared = true;
        Ok(())
    }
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
        if listed != self.edges {
            let fault = NetworkFault::WrongEdgeCount { declared: self.edges, listed }.at(self.spot.clone());
            // KONECT's size is only a comment, which whoever adds an edge may well leave as it is.
            if listed < self.edges || self.rows.is_some() {
                return Err(fault);
            }
            findings.warn_once(fault);
        }
        let Some(rows) = self.rows else { return Ok(()) };
        let is_outside = |label: &&str| !label.parse().is_ok_and(|index: usize| (1..=rows).contains(&index));
        match labels.names.iter().find(is_outside) {
            Some(label) => Err(NetworkFault::OutsideMatrix { label, rows }.at(self.spot)),
            None => Ok(()),
        }
    }
}
