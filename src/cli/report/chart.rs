//! Bar charts for a person to read.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use crate::cli::console::Out;
use crate::diagnostic::escape_controls;

/// How many characters a bar of 100% has.
const WIDTH: usize = 40;
const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];

/// A line for each label: its count, its share of all counts, and a bar of that share.
pub(crate) fn bars(out: &mut Out, counts: &[(&str, u64)]) -> io::Result<()> {
    let total: u64 = counts.iter().map(|(_, count)| count).sum();
    let widest = counts.iter().map(|(label, _)| escape_controls(label).width()).max().unwrap_or(0);
    let digits = total.to_string().len();
    for &(label, count) in counts {
        let share =
            |whole: usize| usize::try_from((count * whole as u64).checked_div(total).unwrap_or(0)).unwrap_or(whole);
        // Even one vote in a million shows.
        let eighths = share(8 * WIDTH).max(usize::from(count > 0));
        let (label, bar) = (escape_controls(label), "█".repeat(eighths / 8) + EIGHTHS[eighths % 8]);
        let line =
            format!("  {label}{}  {count:digits$}  {:3}%  {bar}", " ".repeat(widest - label.width()), share(100));
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}
