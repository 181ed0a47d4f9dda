//! Remembers times by their minute, since many rows share one, even where no two share a millisecond.
//!
//! This is a cache, and no second parser. It only guesses which digits of a text are its seconds. The guess is used for a
//! minute once the grammar has read two of its times, and they have differed by just as much as those digits say.

use super::resolve::Instant;
use crate::app::interner::Interner;

/// What a time means if the day stands first, and if the month does.
pub(crate) type Readings = [Option<Instant>; 2];

const SECOND: i64 = 1_000_000_000;

#[derive(Default)]
pub(crate) struct TimeMemo {
    /// Whether the user has given a format, under which digits and dots may mean anything.
    has_own_format: bool,
    minutes: Interner<Option<Minute>>,
    /// The number of the last text's minute, and the nanoseconds that the text is after it.
    last: (u32, i64),
    /// Room for a text with zeros for its seconds.
    key: Vec<u8>,
}

#[derive(Clone, Copy)]
struct Minute {
    start: Readings,
    /// How long after the start the one time is that has been read, or `None` once a second has confirmed the guess.
    only: Option<i64>,
}

impl TimeMemo {
    pub fn new(has_own_format: bool) -> Self {
        Self { has_own_format, ..Self::default() }
    }

    /// What `text` means, if that is known. If not, the caller reads it, and may then call [`TimeMemo::remember`].
    #[inline]
    pub fn get(&mut self, text: &[u8]) -> Option<Readings> {
        self.key.clear();
        self.key.extend_from_slice(text);
        let nanoseconds = take_seconds(&mut self.key, self.has_own_format);
        let (mut number, _) = self.last;
        if self.minutes.get(number) != Some(&self.key) {
            (number, _) = self.minutes.intern(&self.key, || None);
        }
        self.last = (number, nanoseconds);
        let minute = self.minutes.value(number).filter(|minute| minute.only.is_none_or(|only| only == nanoseconds))?;
        Some(minute.start.map(|start| start?.checked_add(nanoseconds)))
    }

    /// Says what the text means that was last asked for.
    pub fn remember(&mut self, readings: Readings) {
        let (number, nanoseconds) = self.last;
        let start = readings.map(|time| time?.checked_sub(nanoseconds));
        if start.map(|start| start.is_some()) != readings.map(|time| time.is_some()) {
            return;
        }
        let known = self.minutes.value_mut(number);
        let differs = |other: i64| other / SECOND != nanoseconds / SECOND;
        let is_confirmed = known.is_some_and(|known| known.start == start && known.only.is_some_and(differs));
        *known = Some(Minute { start, only: if is_confirmed { None } else { Some(nanoseconds) } });
    }
}

/// Replaces the digits that seem to be the seconds and their fraction with zeros, and gives their value in nanoseconds.
#[inline]
fn take_seconds(text: &mut [u8], has_own_format: bool) -> i64 {
    let Some(colon) = text.iter().position(|&byte| byte == b':') else {
        // Unix time in seconds or milliseconds.
        let is_unix = !has_own_format && matches!(text.len(), 10 | 13) && text.iter().all(u8::is_ascii_digit);
        return if is_unix { take_digits(&mut text[8..], 10 * SECOND) } else { 0 };
    };
    let [_, _, _, b':', tens @ b'0'..=b'5', ones @ b'0'..=b'9', rest @ ..] = &mut text[colon..] else { return 0 };
    let seconds = i64::from((*tens - b'0') * 10 + (*ones - b'0'));
    (*tens, *ones) = (b'0', b'0');
    match rest {
        [b'.' | b',', fraction @ ..] if !has_own_format => seconds * SECOND + take_digits(fraction, SECOND / 10),
        _ => seconds * SECOND,
    }
}

/// Replaces the digits with which `text` begins with zeros, and gives their value if the first has this `weight`.
#[inline]
fn take_digits(text: &mut [u8], mut weight: i64) -> i64 {
    let mut value = 0;
    for digit in text.iter_mut().take_while(|byte| byte.is_ascii_digit()) {
        value += weight * i64::from(*digit - b'0');
        weight /= 10;
        *digit = b'0';
    }
    value
}

#[cfg(test)]
mod tests {
    #![expect(clippy::unwrap_used, reason = "a test fails by panicking")]

    use proptest::prelude::Rng;
    use proptest::test_runner::{RngAlgorithm, TestRng};

    use super::*;
    use crate::app::time::{Resolver, TimeFormat, Zone};

    /// `#` is any digit and `^` one up to 6. Some of the forms have digits that only look like seconds.
    #[test]
    fn a_memo_gives_what_the_resolver_gives() {
        let forms = [
            ("2026-03-13T19:3#:^#Z", None),
            ("2026-03-13 19:30:^#.###", None),
            ("2026-03-13 19:30:^#,###########+03:30", None),
            ("2026-03-29 0^:59:^#", None),
            ("2026-10-25 01:00:^#.#", None),
            ("1#/0^/2026 7:30:^# PM", None),
            ("20260313T1930Z (12:34:^#)", None),
            ("17734308##", None),
            ("17734308#####", None),
            ("21459167#####", None),
            ("2262-04-11 23:47:^#Z", None),
            ("2026-03-13 19:30", None),
            ("2026-03 19:30:^#.1#", Some("%Y-%m %H:%M:%S.%d")),
            ("2026-03-13 30:30:1#", Some("%F %S:%M:%H")),
            ("26031319^#", Some("%y%m%d%H%M")),
        ];
        let zone: Zone = "Europe/London".parse().unwrap();
        let mut random = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
        for (form, format) in forms {
            let mut hits = 0;
            let format: Option<TimeFormat> = format.map(|format| format.parse().unwrap());
            let (resolver, mut memo) = (Resolver::new(format.as_ref(), Some(&zone)), TimeMemo::new(format.is_some()));
            for _ in 0..1000 {
                let mut digit = |limit| b'0' + u8::try_from(random.next_u32() % limit).unwrap();
                let text: Vec<_> = form
                    .bytes()
                    .map(|c| {
                        if c == b'#' {
                            digit(10)
                        } else if c == b'^' {
                            digit(7)
                        } else {
                            c
                        }
                    })
                    .collect();
                let time = resolver.read(&[&text]);
                match memo.get(&text) {
                    Some(remembered) => {
                        assert_eq!(remembered, time.readings.map(Result::ok), "{}", text.escape_ascii());
                        hits += 1;
                    }
                    None if time.fault().is_none() => memo.remember(time.readings.map(Result::ok)),
                    None => {}
                }
            }
            // A wrong guess is never confirmed, so only the count of hits shows it.
            let is_common =
                ["2026-03-13T", "2026-03-13 19:30:^#.", "17734308"].iter().any(|start| form.starts_with(start));
            assert!(!is_common || hits > 700, "{form}: {hits}");
        }
    }
}
