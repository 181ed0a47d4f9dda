//! The first rows of an edge list, and what separates their cells.

use std::sync::Arc;

use super::cells::{is_empty_row, is_two_integers, words};
use super::grammar::comment;
use crate::input::Block;
use crate::records::Splitter;

/// Within how many bytes the rows of a sample begin.
pub(super) const HEAD: usize = 1 << 16;

/// How many rows decide between two separators, and may stand above a header.
pub(super) const FIRST_ROWS: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Separator {
    /// Any white space.
    Space,
    Byte(u8),
}

/// The first rows that are neither blank nor comments, without the empty cells at their ends.
pub(super) struct Sample {
    pub separator: Separator,
    pub rows: Vec<Vec<String>>,
    /// Whether the input has no other rows.
    pub is_whole: bool,
}

/// The lines of `head` that a sample is taken from.
pub(super) fn lines(head: &Block) -> impl Iterator<Item = &[u8]> {
    head.beginning(HEAD).split(|&byte| byte == b'\n').filter(|line| !is_empty_row(line) && comment(line).is_err())
}

impl Sample {
    pub fn new(head: &Block, separator: Separator) -> Self {
        let rows = lines(head).map(|line| separator.split(line)).collect();
        Self { separator, rows, is_whole: head.bytes.len() < HEAD }
    }
}

impl Separator {
    /// Those that the rows of `head` could have.
    pub fn all(head: &Block) -> [Self; 4] {
        [Self::Byte(b','), Self::Byte(b';'), Self::Byte(b'\t'), Self::of_spaced_rows(head)]
    }

    /// White space; or one space, where that stands between cells in quotes as R writes them: `"a" "b"`.
    fn of_spaced_rows(head: &Block) -> Self {
        let has_quotes = |line| Self::Space.split(line).iter().take(2).any(|word| word.starts_with('"'));
        let fits = |line: &[u8]| {
            let cells = Self::Byte(b' ').split(line);
            cells.len() > 1 && !cells.iter().any(String::is_empty) && !line.contains(&b'\t')
        };
        let is_quoted = head.beginning(HEAD).contains(&b'"') && lines(head).any(has_quotes) && lines(head).all(fits);
        if is_quoted { Self::Byte(b' ') } else { Self::Space }
    }

    /// The separator of rows that have no header to show it: the first in the first row. Of several,
    /// one that the next rows lack is passed over, and so is the comma of `Lee, Ann;Bob`.
    pub fn of_rows(head: &Block) -> Self {
        let first = lines(head).next().unwrap_or_default().trim_ascii();
        // A comma among networkx's `{…}` attributes separates no columns.
        let first = first.split(|&byte| byte == b'{').next().filter(|edge| words(edge).count() > 1).unwrap_or(first);
        let mut found = Vec::new();
        for (at, &byte) in first.iter().enumerate().filter(|(_, byte)| b",;\t".contains(byte)) {
            if found.iter().all(|&(_, other)| other != byte) {
                found.push((at, byte));
            }
        }
        found.retain(|&(_, byte)| Self::Byte(byte).split(first).len() > 1 || first.ends_with(&[byte]));
        let is_everywhere = |byte| lines(head).take(FIRST_ROWS).all(|line| Self::Byte(byte).split(line).len() > 1);
        found.sort_by_cached_key(|&(_, byte)| !is_everywhere(byte));
        let is_in_name = |comma: usize, next: usize| {
            first.get(comma + 1..next).is_some_and(|between| between.starts_with(b" ") && !between.contains(&b','))
        };
        let (at, byte) = match found[..] {
            [] => return Self::of_spaced_rows(head),
            [(comma, b','), (next, byte), ..] if is_in_name(comma, next) && is_everywhere(byte) => (next, byte),
            [chosen, ..] => chosen,
        };
        let second_cell = first[at + 1..].split(|&other| other == byte).next().unwrap_or_default();
        let is_weighted_pair = byte == b';' && is_two_integers(&first[..at]) && words(second_cell).count() == 1;
        if is_weighted_pair { Self::Space } else { Self::Byte(byte) }
    }

    pub fn split(self, line: &[u8]) -> Vec<String> {
        let Self::Byte(byte) = self else {
            let words = words(line).enumerate().take_while(|&(at, word)| at < 2 || !word.starts_with(b"{"));
            return words.map(|(_, word)| String::from_utf8_lossy(word).into()).collect();
        };
        let (mut splitter, file, line) = (Splitter::new(byte), Arc::default(), [line, b"\n"].concat());
        // A row whose quotes go on over the line's end has at least its cells so far.
        let closed = [&line[..line.len() - 1], b"\"\n"].concat();
        let mut cells = |line: &[u8]| splitter.row(&file, 1, line).map(|row| row.names()[..row.filled()].to_vec());
        cells(&line).or_else(|| cells(&closed)).unwrap_or_default()
    }
}
