//! The errors for senders that logs and tables share.

use crate::app::recount::sender::looks_like_id;
use crate::diagnostic::{Code, Diagnostic, Spot};

/// Adds a help to the error for a refused `sender`, if that looks like an id and nothing better is known.
pub(super) fn with_ids_help(error: Diagnostic, sender: &[u8]) -> Diagnostic {
    if error.help().is_none() && looks_like_id(sender) {
        error.with_help("if the senders are accounts or addresses, pass --sender-kind id")
    } else {
        error
    }
}

pub(super) fn date_as_sender(spot: Spot) -> Diagnostic {
    Code::OtherFormat
        .at(spot)
        .with_message("a date stands where the sender should")
        .with_label("a date")
        .with_note("a log's line is a phone number, a `:` and the content; a table's senders are numbers")
}
