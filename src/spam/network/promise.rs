//! What a file says of its own size, held against what was read.

use super::labels::Labels;
use crate::diagnostic::{Code, Diagnostic, Findings, Spot, counted, quote};

/// Matrix Market's size line, or KONECT's.
pub(super) struct Promise {
    pub edges: u64,
    /// How many rows a matrix has; `None` for KONECT.
    pub rows: Option<usize>,
    pub spot: Spot,
}

impl Promise {
    /// Compares it with the `listed` edges between these `labels`.
    pub fn check(&self, listed: u64, labels: &Labels, findings: &mut Findings) -> Result<(), Diagnostic> {
        let fault = |code, message: String| {
            Diagnostic::new(code, self.spot.clone())
                .with_message(message)
                .with_label(if self.rows.is_some() { "rows, columns and entries" } else { "edges, then nodes" })
                .with_help("fetch the file again; or, if it was changed on purpose, correct this line")
        };
        let counts = format!("the size line promises {}, but the file has {listed}", counted(self.edges, "edge"));
        if listed < self.edges {
            return Err(fault(Code::CutShort, counts).with_note("the file may be cut short"));
        }
        if listed > self.edges {
            let surplus = fault(Code::CountMismatch, counts).with_note("the size line counts the rows below it");
            // KONECT's is only a comment, which whoever adds an edge may well leave as it is.
            if self.rows.is_some() {
                return Err(surplus);
            }
            findings.warn_once(surplus);
        }
        let Some(rows) = self.rows else { return Ok(()) };
        let is_outside = |label: &&str| !label.parse().is_ok_and(|index: usize| (1..=rows).contains(&index));
        labels.names.iter().find(is_outside).map_or(Ok(()), |label| {
            let message = format!("an entry has the index {}, outside this matrix of {rows} by {rows}", quote(label));
            Err(fault(Code::PersonOutOfRange, message).with_note("rows and columns are numbered from 1"))
        })
    }
}
