//! What stands above the first row of an edge list: comments, and what they declare.

use super::cells::is_empty_row;
use super::grammar::{Declaration, comment, declaration, separator_line, size_line};
use super::other_formats::not_edge_list;
use super::promise::Promise;
use crate::diagnostic::{Code, Diagnostic, Spot};
use crate::error::ReadError;
use crate::input::{Block, Reader};

#[derive(Default)]
pub(super) struct Preamble {
    pub undirected: bool,
    /// Whether it names a format in which the first two columns are certainly the edge.
    pub is_declared: bool,
    /// The one that a line `sep=` names.
    pub separator: Option<u8>,
    pub promise: Option<Promise>,
    /// The last comment, without its sign.
    pub last_comment: Vec<u8>,
    awaited: Option<Size>,
}

/// Where a declared format gives its size.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Size {
    /// Matrix Market: the first line that is no comment.
    Line,
    /// KONECT: the next comment, if any.
    Comment,
}

impl Preamble {
    /// Reads up to the first row, and leaves that in `reader`.
    pub fn read(reader: &mut Reader<'_>) -> Result<Self, ReadError> {
        let mut preamble = Self::default();
        loop {
            let mut block = reader.next_block()?.ok_or_else(|| reader.empty())?;
            let mut length = 0;
            for line in block.lines() {
                if !preamble.take(line, &block)? {
                    break;
                }
                length += line.len() + 1;
            }
            if length < block.bytes.len() {
                block.advance(length);
                reader.put_back(block);
                return Ok(preamble);
            }
        }
    }

    /// Whether `line` belongs to the preamble.
    fn take(&mut self, line: &[u8], block: &Block) -> Result<bool, Diagnostic> {
        if let Ok((_, text)) = comment(line) {
            text.clone_into(&mut self.last_comment);
            if self.awaited.take_if(|size| *size == Size::Comment).is_some()
                && let Ok((_, [edges, ..])) = size_line(text)
            {
                self.promise = Some(Promise { edges: edges.size() as u64, rows: None, spot: block.spot(line) });
            } else if let Ok((_, declaration)) = declaration(&line.to_ascii_lowercase())
                && !self.is_declared
            {
                self.declare(declaration, block.spot(line))?;
                self.awaited = self.awaited.or(line.trim_ascii().starts_with(b"%").then_some(Size::Comment));
            }
        } else if let Ok((_, separator)) = separator_line(line) {
            self.separator = Some(separator);
        } else if let Some((_, [rows, columns, entries])) =
            size_line(line).ok().filter(|_| self.awaited == Some(Size::Line))
        {
            if rows != columns {
                return Err(bipartite(block.spot(line), &format!("a matrix of {rows} rows and {columns} columns")));
            }
            let promise = Promise { edges: entries.size() as u64, rows: Some(rows.size()), spot: block.spot(line) };
            (self.awaited, self.promise) = (None, Some(promise));
        } else {
            return Ok(is_empty_row(line));
        }
        Ok(true)
    }

    fn declare(&mut self, declaration: Declaration, spot: Spot) -> Result<(), Diagnostic> {
        (self.undirected, self.awaited) = match declaration {
            Declaration::Graph { undirected } => (undirected, None),
            Declaration::SparseMatrix { undirected } => (undirected, Some(Size::Line)),
            Declaration::Bipartite => return Err(bipartite(spot, "a KONECT network of the kind `bip`")),
            Declaration::DenseMatrix => return Err(not_edge_list(spot, "a dense Matrix Market matrix")),
            Declaration::Dynamic => {
                return Err(not_edge_list(spot, "a dynamic KONECT network, in which rows also remove edges")
                    .with_help("keep the edges of one moment, and remove `dynamic` from this line"));
            }
        };
        self.is_declared = true;
        Ok(())
    }
}

fn bipartite(spot: Spot, what: &str) -> Diagnostic {
    Diagnostic::new(Code::Bipartite, spot)
        .with_message(format!("this is bipartite: {what}"))
        .with_help("give the two sides different labels, such as `u1` and `v1`, and remove the lines above the edges")
}
