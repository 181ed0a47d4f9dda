//! Bar charts for a person to read.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::text::inert;
use crate::cli::console::Out;
use crate::diagnostic::counted;
use crate::poll::{Choices, Fate, Outcome};
use crate::spam::Spread;

/// How many characters a bar of 100% has.
const WIDTH: usize = 40;
const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];

pub fn poll(out: &mut Out, number: u64, choices: &Choices, outcome: &Outcome) -> io::Result<()> {
    let (votes, participants) =
        (counted(outcome.messages(Fate::Counted), "vote"), counted(outcome.participants(), "participant"));
    writeln!(out, "{}Poll {number}: {votes}, {participants}", if number > 1 { "\n" } else { "" })?;
    bars(out, &choices.labels().iter().map(String::as_str).zip(outcome.votes().iter().copied()).collect::<Vec<_>>())?;
    writeln!(out, "\nWhere the {} went", counted(outcome.total(), "message"))?;
    bars(out, &Fate::ALL.iter().rev().map(|&fate| (fate.name(), outcome.messages(fate))).collect::<Vec<_>>())
}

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

/// A line for each label: its count, its share of all counts, and a bar of that share.
fn bars(out: &mut Out, counts: &[(&str, u64)]) -> io::Result<()> {
    let total: u64 = counts.iter().map(|(_, count)| count).sum();
    let widest = counts.iter().map(|(label, _)| inert(label).width()).max().unwrap_or(0);
    let digits = total.to_string().len();
    for &(label, count) in counts {
        let share =
            |whole: usize| usize::try_from((count * whole as u64).checked_div(total).unwrap_or(0)).unwrap_or(whole);
        // Even one vote in a million shows.
        let eighths = share(8 * WIDTH).max(usize::from(count > 0));
        let (label, bar) = (inert(label), "█".repeat(eighths / 8) + EIGHTHS[eighths % 8]);
        let line =
            format!("  {label}{}  {count:digits$}  {:3}%  {bar}", " ".repeat(widest - label.width()), share(100));
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}
