//! A bar for each attribute of each message.

use std::io::{self, Write};

use tallygram::diagnostic::counted;
use tallygram::spam::{Group, Spread};

use crate::cli::console::Out;
use crate::cli::report::chart::bars;
use crate::cli::report::text::inert;

pub fn spread(out: &mut Out, number: u64, group: &Group) -> io::Result<()> {
    let people = group.people().len();
    let before = |message| if number > 1 || message > 1 { "\n" } else { "" };
    if group.messages().len() == 0 {
        writeln!(out, "{}Group {number} has no messages", before(1))?;
    }
    for (message, summary) in (1..).zip(Spread::new(group).summaries()) {
        let (origin, reached, mails) = (inert(summary.origin), summary.reached, counted(summary.mails, "mail"));
        writeln!(
            out,
            "{}Group {number}, message {message} from {origin}: reached {reached} of {people}, {mails}",
            before(message)
        )?;
        bars(out, &summary.attributes)?;
    }
    Ok(())
}
