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
        // Five digits are more likely a short code, and ten that begin with 2 a phone number.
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

/// Whether a clock, a date or a long count of time stands anywhere in `text`.
fn holds_time(text: &str) -> bool {
    // Runs of digits, and the runs between them.
    let pieces: Vec<&[u8]> = text.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).collect();
    (0..pieces.len()).any(|at| {
        begins_clock(&pieces[at..]) || begins_date(&pieces[at..]) || is_long_count(pieces[at], pieces.len() == 1)
    })
}

/// `19:30`, `19h30` or `19.30.24`.
fn begins_clock(pieces: &[&[u8]]) -> bool {
    let is_sixtieth = |piece: &[u8]| piece.len() == 2 && is_below(piece, 60);
    match pieces {
        [hour, b":" | b"h", minute, after @ ..] => {
            let ends = after.first().is_none_or(|next| !next[0].is_ascii_lowercase() || next.starts_with(b"h"));
            is_below(hour, 25) && is_sixtieth(minute) && ends
        }
        [hour, b".", minute, b".", second, ..] => is_below(hour, 24) && is_sixtieth(minute) && is_sixtieth(second),
        _ => false,
    }
}

/// A year with two more numbers, or a day with a word and a year.
fn begins_date(pieces: &[&[u8]]) -> bool {
    let is_day = |piece| is_below(piece, 32);
    match *pieces {
        [year, _, month, _, day, ..] if is_year(year) && is_day(month) && is_day(day) => true,
        [first, _, second, _, year, ..] if is_day(first) && is_day(second) && is_year(year) => true,
        [day, word, year, ..] => is_day(day) && word.len() >= 5 && is_year(year),
        _ => false,
    }
}

/// Milli-, micro- or nanoseconds since 1970, or year to second with two digits each. Thirteen digits that are the
/// whole cell are more likely a phone number.
fn is_long_count(piece: &[u8], is_whole_cell: bool) -> bool {
    let is_recent = matches!(piece, [b'1', b'4'..=b'9', ..]);
    match piece.len() {
        16 | 19 => is_recent,
        13 => is_recent && !is_whole_cell,
        12 => is_whole_cell && piece.chunks(2).zip([38, 13, 32, 24, 60, 60]).all(|(part, limit)| is_below(part, limit)),
        _ => false,
    }
}

/// A recent year of the Solar Hijri, the Gregorian or the Buddhist calendar.
fn is_year(piece: &[u8]) -> bool {
    piece.len() == 4 && matches!(value(piece), Some(1390..1420 | 2001..2038 | 2544..2581))
}

/// Whether `piece` is one or two digits whose value is below `limit`.
fn is_below(piece: &[u8], limit: u64) -> bool {
    piece.len() <= 2 && value(piece).is_some_and(|value| value < limit)
}

fn value(piece: &[u8]) -> Option<u64> {
    str::from_utf8(piece).ok()?.parse().ok()
}
