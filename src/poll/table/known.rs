//! What real exports call their columns (`exports.tsv`) and their directions.

use std::sync::LazyLock;

use super::columns::Role;
use crate::text;

/// A row of `exports.tsv`.
#[derive(Debug)]
pub(super) struct Export {
    /// Whether it is one product's layout, and not just more names.
    pub is_product: bool,
    /// The folded name for each role; empty where there is none.
    names: [String; 4],
    /// Whether its senders begin with a calling code though they have no `+`.
    pub always_international: bool,
}

pub(super) static EXPORTS: LazyLock<Vec<Export>> = LazyLock::new(|| {
    let rows = include_str!("exports.tsv").lines().filter(|row| !row.starts_with('#')).skip(1);
    let export = |row: &str| {
        let cell = |index| row.split('\t').nth(index).unwrap_or("");
        let names = [1, 2, 3, 4].map(|index| fold(cell(index).as_bytes()));
        Export { is_product: !cell(0).is_empty(), names, always_international: cell(5) == "international" }
    };
    rows.map(export).collect()
});

impl Export {
    pub fn name(&self, role: Role) -> Option<&str> {
        Some(&*self.names[role as usize]).filter(|name| !name.is_empty())
    }
}

/// Whether some export has this folded name for `role`.
pub(super) fn is_name_for(role: Role, name: &str) -> bool {
    EXPORTS.iter().any(|export| export.name(role) == Some(name))
}

/// A header's cell without case, spaces and underscores.
pub(super) fn fold(name: &[u8]) -> String {
    let name = String::from_utf8_lossy(name);
    let letters = name.chars().filter(|&c| !text::is_blank(c) && c != '_');
    letters.flat_map(char::to_lowercase).map(text::to_persian).collect()
}

/// Whether a direction means received; `None` if the cell is no direction.
pub(super) fn is_received(cell: &[u8]) -> Option<bool> {
    let is_any = |words: &[&str]| words.iter().any(|word| cell.eq_ignore_ascii_case(word.as_bytes()));
    let outbound = cell.get(..9).is_some_and(|start| start.eq_ignore_ascii_case(b"outbound-"));
    let sent = outbound || is_any(&["outbound", "outgoing", "out", "sent", "notification"]);
    if sent { Some(false) } else { is_any(&["inbound", "incoming", "in", "received"]).then_some(true) }
}
