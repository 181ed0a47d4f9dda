//! Signs that the cells after an edge are not just its weight or its kind, and are wrongly left unread.

use super::cells::{Cells, is_figure, is_integer};
use crate::diagnostic::{Code, Diagnostic, Spot, counted};

/// What the rows of some part of an edge list show.
#[derive(Default)]
pub(super) struct Oddities {
    /// The least and the most cells in a row.
    widths: Option<(usize, usize)>,
    /// The first further cell that could be a person.
    person: Option<Spot>,
    /// The first word that is dropped from a line split at spaces, and how many lines have one.
    word: Option<Spot>,
    lines_with_words: u64,
}

impl Oddities {
    /// Looks at a `row`, of which the first `known` cells are accounted for.
    pub fn note(&mut self, row: &impl Cells, known: usize, is_spaced: bool) {
        let width = row.width();
        self.widen(width.max(known), width.max(known));
        if width <= known {
            return;
        }
        let further = row.cell(known);
        let is_word = !further.is_empty() && !is_figure(further);
        if is_word && is_spaced {
            self.word.get_or_insert_with(|| row.spot(known));
            self.lines_with_words += 1;
        } else if self.person.is_none() && (is_word || [row.cell(0), row.cell(1), further].into_iter().all(is_integer))
        {
            self.person = Some(row.spot(known));
        }
    }

    pub fn widen(&mut self, least: usize, most: usize) {
        self.widths = Some(self.widths.map_or((least, most), |widths| (widths.0.min(least), widths.1.max(most))));
    }

    /// Adds those of the next part.
    pub fn absorb(&mut self, later: Self) {
        if let Some((least, most)) = later.widths {
            self.widen(least, most);
        }
        self.person = self.person.take().or(later.person);
        self.word = self.word.take().or(later.word);
        self.lines_with_words += later.lines_with_words;
    }

    pub fn warnings(self) -> impl Iterator<Item = Diagnostic> {
        let is_uneven = self.widths.is_some_and(|(least, most)| least < most);
        let adjacency = self.person.filter(|_| is_uneven).map(|spot| {
            Diagnostic::new(Code::AdjacencyList, spot)
                .with_message(
                    "the rows differ in width, as those of an adjacency list do, but each is read as one edge",
                )
                .with_help("write one edge a row, and put a label that holds the separator in quotes")
        });
        let words = self.word.map(|spot| {
            let lines = counted(self.lines_with_words, "line");
            Diagnostic::new(Code::DroppedWords, spot).with_message(format!("words are dropped from {lines} split at spaces")).with_help(
                "separate labels that have spaces with tabs or commas, and write an adjacency list as one edge a line; \
                 if the two labels are right, pass --source-column 1 --target-column 2",
            )
        });
        adjacency.into_iter().chain(words)
    }
}
