//! From messages to the text of a poll.

use crate::poll::ast::{Count, Entry, Log, MessageLine, Poll};

/// Prints the tree of the poll that has these messages.
pub(super) fn poll<'a>(messages: impl IntoIterator<Item = MessageLine<'a>>) -> String {
    let entries: Vec<_> = messages.into_iter().map(Entry::Message).collect();
    let text = entries.len().to_string();
    let count = Count { text: text.as_bytes(), value: entries.len() as u64, has_line_end: true };
    Poll { count, log: Log { entries } }.to_string()
}
