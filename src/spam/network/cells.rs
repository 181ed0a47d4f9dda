//! A line of an edge list as cells, whether spaces or a separator stand between them.

use std::sync::Arc;

use nom::combinator::iterator;

use super::grammar::spaced_edge;
use crate::diagnostic::Spot;
use crate::records::Row;
use crate::spam::grammar::as_number;
use crate::spam::grammar::{blanks, word};
use crate::text;

pub(super) trait Cells {
    /// A cell that is not there is empty.
    fn cell(&self, index: usize) -> &[u8];
    /// How many cells there are, up to the last that is not empty.
    fn width(&self) -> usize;
    /// Whether there are this many cells, but for empty ones at the end.
    fn fits(&self, width: usize) -> bool {
        self.width() == width
    }
    fn spot(&self, index: usize) -> Spot;
    fn whole(&self) -> Spot;
}

impl Cells for Row<'_> {
    fn cell(&self, index: usize) -> &[u8] {
        Row::cell(self, index)
    }

    fn width(&self) -> usize {
        self.filled()
    }

    fn fits(&self, width: usize) -> bool {
        (self.filled()..=self.len()).contains(&width)
    }

    fn spot(&self, index: usize) -> Spot {
        Row::spot(self, index)
    }

    fn whole(&self) -> Spot {
        Row::whole(self)
    }
}

/// A line that is split at white space.
pub(super) struct Spaced<'a> {
    file: &'a Arc<str>,
    line: u64,
    pub text: &'a [u8],
    first_two: [&'a [u8]; 2],
    further: &'a [u8],
}

impl<'a> Spaced<'a> {
    pub fn new(file: &'a Arc<str>, line: u64, text: &'a [u8]) -> Self {
        let (first_two, further) = match spaced_edge(text) {
            Ok((_, words)) => words,
            Err(_) => ([text::trim(text, text::is_blank), &[]], &[][..]),
        };
        Self { file, line, text, first_two, further }
    }

    /// The place of `part`, a slice of the line.
    pub fn locate(&self, part: &[u8]) -> Spot {
        Spot::new(self.file, self.line, self.text, text::span_of(self.text, part))
    }

    /// The first two words and what stands between them.
    pub fn pair(&self) -> &'a [u8] {
        text::trim(text::taken(self.text, self.further), text::is_blank)
    }

    /// The words after the second. networkx's `{…}` of attributes, which ends a line, holds none.
    fn further(&self) -> impl Iterator<Item = &'a [u8]> {
        words(self.further).take_while(|word| !word.starts_with(b"{"))
    }
}

impl Cells for Spaced<'_> {
    fn cell(&self, index: usize) -> &[u8] {
        self.first_two.get(index).copied().unwrap_or_else(|| self.further().nth(index - 2).unwrap_or_default())
    }

    fn width(&self) -> usize {
        let further = if self.further.is_empty() { 0 } else { self.further().count() };
        self.first_two.iter().filter(|word| !word.is_empty()).count() + further
    }

    fn spot(&self, index: usize) -> Spot {
        self.locate(self.cell(index))
    }

    fn whole(&self) -> Spot {
        self.locate(text::trim(self.text, text::is_blank))
    }
}

pub(super) fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    iterator(blanks(text).map_or(text, |(rest, _)| rest), word).map(|word| word.text())
}

pub(super) fn is_integer(cell: &[u8]) -> bool {
    as_number(cell).is_some()
}

/// Whether a cell is two whole numbers and no more, as in `1 2<TAB>0.5`.
pub(super) fn is_two_integers(cell: &[u8]) -> bool {
    words(cell).map(is_integer).eq([true, true])
}

/// Whether a cell reads as a weight, a sign, a time or a phone number, and not as a name.
pub(super) fn is_figure(cell: &[u8]) -> bool {
    let first = text::first_char(cell).map(text::to_ascii);
    first.is_some_and(|first| first.is_ascii_digit() || "+-.({".contains(first))
}

/// Whether a line holds nothing. A spreadsheet saves an empty row as separators alone.
pub(super) fn is_empty_row(line: &[u8]) -> bool {
    text::trim(line, |c| text::is_blank(c) || ",;\"".contains(c)).is_empty()
}
