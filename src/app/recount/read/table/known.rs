//! What real exports call their columns (`exports.tsv`).

use std::collections::BTreeSet;
use std::sync::LazyLock;

use crate::app::recount::layout::Columns;
use crate::app::table::{self, Column};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Sender,
    Content,
    Time,
    Direction,
    Id,
}

impl Role {
    pub const ALL: [Self; 5] = [Self::Sender, Self::Content, Self::Time, Self::Direction, Self::Id];

    pub fn noun(self) -> &'static str {
        ["sender", "content", "time", "direction", "id"][self as usize]
    }

    pub fn flag(self) -> &'static str {
        ["--phone-column", "--content-column", "--time-column", "--direction-column", "--id-column"][self as usize]
    }

    /// What the user says of its column.
    pub fn given_in(self, columns: &Columns) -> &Column {
        [&columns.sender, &columns.content, &columns.time, &columns.direction, &columns.id][self as usize]
    }
}

/// A row of `exports.tsv`.
#[derive(Debug)]
pub(super) struct Export {
    rank: u8,
    /// Whether it is one product's layout, and not just more names.
    is_product: bool,
    /// The folded name for each role; empty where there is none.
    names: [String; 5],
    traits: &'static str,
}

static EXPORTS: LazyLock<Vec<Export>> = LazyLock::new(|| {
    let export = |row: &'static str| {
        let cell = |index| row.split('\t').nth(index).unwrap_or("");
        let rank = if cell(0) == "1" { 1 } else { 2 };
        Export {
            rank,
            is_product: !cell(1).is_empty(),
            names: [2, 3, 4, 5, 6].map(|index| fold(cell(index), rank)),
            traits: cell(7),
        }
    };
    include_str!("exports.tsv").lines().filter(|row| !row.starts_with('#')).skip(1).map(export).collect()
});

/// A name as those of this rank are compared with it: the second also ignores punctuation.
fn fold(name: &str, rank: u8) -> String {
    let mut folded = table::fold(name);
    folded.retain(|c| rank == 1 || !c.is_ascii_punctuation());
    folded
}

/// A row's cells, as the names of either rank are compared with them.
pub(super) struct Names([Vec<String>; 2]);

impl Names {
    pub fn new(names: &[String]) -> Self {
        Self([1, 2].map(|rank| names.iter().map(|name| fold(name, rank)).collect()))
    }

    /// The columns that have a name of this rank for `role`. A product's name for its ids may be a mere
    /// `id`, and is not taken elsewhere.
    pub fn of_rank(&self, role: Role, rank: u8) -> Vec<usize> {
        let exports =
            || EXPORTS.iter().filter(|export| export.rank == rank && !(role == Role::Id && export.is_product));
        let names = self.0[usize::from(rank - 1)].iter().enumerate();
        names.filter(|(_, name)| exports().any(|export| export.name(role) == Some(name))).map(|(at, _)| at).collect()
    }

    /// The columns that have any known name for `role`.
    pub fn known(&self, role: Role) -> Vec<usize> {
        let all: BTreeSet<_> = [1, 2].into_iter().flat_map(|rank| self.of_rank(role, rank)).collect();
        all.into_iter().collect()
    }

    /// The columns that have `export`'s name for `role`.
    pub fn in_export(&self, export: &Export, role: Role) -> Vec<usize> {
        let names = self.0[usize::from(export.rank - 1)].iter().enumerate();
        names.filter(|(_, name)| export.name(role) == Some(name)).map(|(at, _)| at).collect()
    }

    /// The product that has the most columns and all of them here, unless another has as many.
    pub fn export(&self) -> Option<&'static Export> {
        let rank = if self.of_rank(Role::Sender, 1).is_empty() { 2 } else { 1 };
        let columns = |export: &'static Export| {
            let needed = export.traits("needs").map(table::fold);
            Role::ALL[..4].iter().filter_map(|&role| export.name(role).map(String::from)).chain(needed)
        };
        let mut fitting: Vec<_> = EXPORTS.iter().filter(|export| export.is_product && export.rank == rank).collect();
        fitting.retain(|export| columns(export).all(|name| self.0[usize::from(rank - 1)].contains(&name)));
        let most = fitting.iter().map(|export| columns(export).count()).max()?;
        fitting.retain(|export| columns(export).count() == most);
        fitting.pop().filter(|_| fitting.is_empty())
    }
}

impl Export {
    fn name(&self, role: Role) -> Option<&str> {
        Some(&*self.names[role as usize]).filter(|name| !name.is_empty())
    }

    /// What follows `word` in each of its traits that begins with it.
    pub fn traits(&self, word: &'static str) -> impl Iterator<Item = &'static str> + use<> {
        self.traits.split("; ").filter_map(move |one| one.strip_prefix(word)).map(str::trim)
    }
}

/// Whether Android's `type` means received: 1 is received; sent, draft, outbox, failed and queued follow.
pub(super) fn is_received_type(cell: &[u8]) -> Option<bool> {
    matches!(cell, [b'1'..=b'6']).then_some(cell == b"1")
}

/// The words in the name of a column, a sheet or a member.
pub(super) fn words(name: &str) -> impl Iterator<Item = &str> {
    name.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty())
}
