//! Whether a cell that nobody asked to read is a time, in any spelling.

use jiff::civil::Time;

use super::ast::{Date, Stamp, Year};
use super::grammar;

/// What a cell looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Likeness {
    /// A date that can be read, with a time of day.
    DateAndTime,
    /// A date that can be read, alone or with midnight.
    Date,
    /// A time of day that can be read.
    Clock,
    /// Digits that could be a time, or a text with a date or a clock in it.
    Perhaps,
    Other,
}

pub(crate) fn likeness(cell: &[u8]) -> Likeness {
    let Some(text) = grammar::plain(cell) else { return Likeness::Other };
    let is_digits = text.bytes().all(|byte| byte.is_ascii_digit());
    match grammar::whole(grammar::stamp, cell) {
        // Five digits are likelier a short code, and ten that begin with 2 a phone number.
        Some(_) if is_digits && text.len() == 5 => Likeness::Other,
        Some(Stamp::Exact(time)) if !(1_000_000_000..2_000_000_000).contains(&time.as_second()) => Likeness::Other,
        Some(Stamp::Exact(_)) if !is_digits || text.len() < 15 => Likeness::DateAndTime,
        Some(_) if is_digits => Likeness::Perhaps,
        _ if text.contains(':') && grammar::whole(grammar::time_of_day, cell).is_some() => Likeness::Clock,
        Some(Stamp::Civil { date, clock, .. }) if is_plausible(date) => {
            if clock.unwrap_or_default().time == Time::MIN {
                Likeness::Date
            } else {
                Likeness::DateAndTime
            }
        }
        _ if holds_time(&text) => Likeness::Perhaps,
        _ => Likeness::Other,
    }
}

fn is_plausible(date: Date) -> bool {
    !matches!(date.year, Year::Full(..1300 | 2262..))
        && date.readings.iter().any(|&(month, day)| month <= 12 && day <= 31)
}

/// Whether there is a clock such as `19:30` or `19h30`, a year with two more numbers, a day with a word
/// and a year, or a long count of time.
fn holds_time(text: &str) -> bool {
    let pieces: Vec<&[u8]> = text.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).collect();
    let number = |piece: &[u8]| str::from_utf8(piece).ok()?.parse::<u64>().ok().filter(|_| piece[0] != b'+');
    let below = |piece: &[u8], limit| piece.len() <= 2 && number(piece).is_some_and(|number| number < limit);
    let is_year =
        |piece: &[u8]| piece.len() == 4 && matches!(number(piece), Some(1390..1420 | 2001..2038 | 2544..2581));
    let is_clock = |at: usize| match pieces[at..] {
        [hour, b":" | b"h", minute, ref after @ ..] => {
            let ends = after.first().is_none_or(|next| !next[0].is_ascii_lowercase() || next.starts_with(b"h"));
            below(hour, 25) && minute.len() == 2 && below(minute, 60) && ends
        }
        [hour, b".", minute, b".", second, ..] => {
            below(hour, 24) && [minute, second].iter().all(|part| part.len() == 2 && below(part, 60))
        }
        _ => false,
    };
    let is_date = |at: usize| match pieces[at..] {
        [a, _, b, _, c, ..] if below(b, 32) && (is_year(a) && below(c, 32) || is_year(c) && below(a, 32)) => true,
        [day, month, year, ..] => below(day, 32) && month.len() >= 5 && is_year(year),
        _ => false,
    };
    // Milli-, micro- or nanoseconds since 1970, or year to second with two digits each.
    let is_count = |piece: &&[u8]| match piece.len() {
        13 | 16 | 19 => {
            matches!(piece, [b'1', b'4'..=b'9', ..])
                && number(piece).is_some()
                && (piece.len() > 13 || pieces.len() > 1)
        }
        12 => {
            pieces.len() == 1 && piece.chunks(2).zip([38, 13, 32, 24, 60, 60]).all(|(part, limit)| below(part, limit))
        }
        _ => false,
    };
    (0..pieces.len()).any(|at| is_clock(at) || is_date(at)) || pieces.iter().any(is_count)
}
