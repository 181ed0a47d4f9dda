//! A bar for each attribute of each message.

use std::io::{self, Write};

use crate::cli::console::Out;
use crate::cli::report::chart::bars;
use crate::cli::report::text::inert;
use crate::diagnostic::counted;
use crate::spam::Spread;

pub fn spread(out: &mut Out, group: u64, spread: &Spread<'_>) -> io::Result<()> {
    let people = spread.group.names.len();
    let before = |message| if group > 1 || message > 1 { "\n" } else { "" };
    if spread.group.messages.is_empty() {
        writeln!(out, "{}Group {group} has no messages", before(1))?;
    }
    for (message, summary) in (1..).zip(spread.summaries()) {
        let (origin, reached, mails) = (inert(summary.origin), summary.reached, counted(summary.mails, "mail"));
        writeln!(
            out,
            "{}Group {group}, message {message} from {origin}: reached {reached} of {people}, {mails}",
            before(message)
        )?;
        bars(out, &summary.attributes)?;
    }
    Ok(())
}
