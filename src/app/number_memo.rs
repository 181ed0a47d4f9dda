//! Remembers phone numbers by all but their last six digits, since most numbers of an input begin alike.
//!
//! This is a cache, and no second parser. The grammar and the evaluator read each beginning once, and the evaluator says
//! whether it looked at the tail. If it did, the number is not remembered.

use std::mem;
use std::sync::{Mutex, PoisonError};

use foldhash::HashMap;

use crate::phone::digits::TAIL_LEN;
use crate::phone::{CompleteForm, Number, Parser};

/// The weight of the digit before the tail.
#[expect(clippy::cast_possible_truncation, reason = "the tail is short")]
const TAIL_WEIGHT: u64 = 10_u64.pow(TAIL_LEN as u32);

/// How many beginnings are remembered at most.
const MAX_LEN: usize = 1 << 15;

/// A memo switches itself off once it has so many more misses than hits.
const MAX_EXCESS_MISSES: i64 = 1 << 14;

/// The bytes of a text but for its last eight, with their count; and those eight, with zeros for the tail.
type Key = (u128, u64);

/// The memos of one parser. Each thread borrows one while it reads a chunk.
pub(crate) struct NumberMemos {
    phones: Parser,
    idle: Mutex<Vec<Memory>>,
}

#[derive(Default)]
struct Memory {
    /// The number that each key is.
    numbers: HashMap<Key, Number>,
    excess_misses: i64,
}

pub(crate) struct NumberMemo<'a> {
    owner: &'a NumberMemos,
    memory: Memory,
}

impl NumberMemos {
    pub fn new(phones: Parser) -> Self {
        Self { phones, idle: Mutex::default() }
    }

    pub fn borrow(&self) -> NumberMemo<'_> {
        let memory = self.idle.lock().unwrap_or_else(PoisonError::into_inner).pop().unwrap_or_default();
        NumberMemo { owner: self, memory }
    }
}

impl Drop for NumberMemo<'_> {
    fn drop(&mut self) {
        self.owner.idle.lock().unwrap_or_else(PoisonError::into_inner).push(mem::take(&mut self.memory));
    }
}

impl<'a> NumberMemo<'a> {
    pub fn phones(&self) -> &'a Parser {
        &self.owner.phones
    }

    /// What [`Parser::number`] gives.
    #[inline(always)] // Inlined so that the number stays in registers.
    pub fn number(&mut self, text: &[u8]) -> Option<Number> {
        let parts = if self.memory.excess_misses < MAX_EXCESS_MISSES { split(text) } else { None };
        let Some((key, tail)) = parts else { return self.phones().number(text) };
        let Some(&known) = self.memory.numbers.get(&key) else { return self.learn(text, key, tail) };
        self.memory.excess_misses -= 1;
        Some(with_form(known, known.complete.0 + tail))
    }

    #[cold]
    fn learn(&mut self, text: &[u8], key: Key, tail: u64) -> Option<Number> {
        self.memory.excess_misses += 1;
        let (number, is_tail_free) = self.phones().number_and_tail(text)?;
        if is_tail_free && self.memory.numbers.len() < MAX_LEN {
            self.memory.numbers.insert(key, with_form(number, number.complete.0 - tail));
        }
        Some(number)
    }
}

fn with_form(mut number: Number, form: u64) -> Number {
    number.complete = CompleteForm(form);
    number
}

/// The key of a text, and the value of its tail, if it ends in six ASCII digits with at most two separators among them.
#[inline(always)] // Inlined so that the key stays in registers.
fn split(text: &[u8]) -> Option<(Key, u64)> {
    let (start, end) = text.split_last_chunk::<8>().filter(|(start, _)| start.len() < size_of::<u128>())?;
    let (mut tail, mut weight, mut end_key) = (0, 1, u64::from_be_bytes(*end));
    for (place, &byte) in end.iter().rev().enumerate() {
        match byte {
            _ if weight == TAIL_WEIGHT => break,
            b'0'..=b'9' => {
                let digit = u64::from(byte - b'0');
                (tail, weight, end_key) = (tail + weight * digit, 10 * weight, end_key - (digit << (8 * place)));
            }
            b'-' | b' ' | b'.' => {}
            _ => return None,
        }
    }
    // Whole words are read from the text, and what they hold beyond `start` is shifted out.
    let word_at = |at: usize, len: usize| {
        let word = text.get(at..).and_then(<[u8]>::first_chunk).map_or(0, |bytes| u64::from_be_bytes(*bytes));
        if len == 0 { 0 } else { u128::from(word >> (8 * (8 - len))) }
    };
    let first_len = start.len().min(8);
    let start_key = (start.len() as u128) << 120 | word_at(8, start.len() - first_len) << 64 | word_at(0, first_len);
    (weight == TAIL_WEIGHT).then_some(((start_key, end_key), tail))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::Rng;
    use proptest::test_runner::{RngAlgorithm, TestRng};

    use super::*;
    use crate::phone::Reading;

    #[test]
    fn texts_that_differ_before_their_tails_have_different_keys() {
        let mut keys = Vec::new();
        for (length, byte) in (8..=30).flat_map(|length| [0, b'0', 0xFF].map(|byte| (length, byte))) {
            for place in 0..length - TAIL_LEN {
                let mut text = [vec![byte; length - TAIL_LEN], b"123456".to_vec()].concat();
                text[place] ^= 0x10;
                assert_eq!(split(&text).map(|(_, tail)| tail), (length < 24).then_some(123_456));
                keys.extend(split(&text).map(|(key, _)| key));
            }
        }
        let count = keys.len();
        keys.sort_unstable();
        keys.dedup();
        assert_eq!(keys.len(), count);
    }

    /// Each text is tried with several tails in one memo, in every calling code's plan and every reading.
    #[test]
    fn a_memo_gives_what_the_parser_gives() {
        const STARTS: [&str; 16] =
            ["", "", "0", "+", "+C", "+C", "+C 0", "00C", "C", "(0", "+C(", "011C", "8", "+52 1", "+54", "tel:+55"];
        const ENDS: [&str; 8] = ["", "", "", "", "", ".0", " x123456", "-"];
        let mut random = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
        let mut below = |limit: usize| random.next_u32() as usize % limit;
        let mut hits = 0;
        for country in (1..1000).filter_map(|code: u16| code.to_string().parse().ok()) {
            let is_assigned = CompleteForm(u64::from(u16::from(country)) * 1000).calling_code() == Some(country);
            for reading in
                [Reading::Strict, Reading::Default, Reading::Loose, Reading::Loose].iter().filter(|_| is_assigned)
            {
                let phones = Parser::default().with_country(country).with_reading(*reading).with_extensions(true);
                let phones = phones.with_mobile_senders(below(2) == 0).with_always_international(below(4) == 0);
                let phones = [phones, phones, phones.with_area(country), phones.without_country()][below(4)];
                let memos = NumberMemos::new(phones);
                let mut memo = memos.borrow();
                for _ in 0..40 {
                    let start = STARTS[below(STARTS.len())].replace('C', &country.to_string());
                    let mut shape = "D".repeat(below(8)) + &"T".repeat(TAIL_LEN);
                    shape.insert_str(below(shape.len()), ["", "", "-", " ", "."][below(5)]);
                    shape.insert_str(below(3), if start.contains('(') { ")" } else { "" });
                    let mut digit = || ["0", "0", "1", "5", "9", "2", "3", "7"][below(8)];
                    let head: String =
                        shape.chars().map(|c| if c == 'D' { digit().into() } else { c.to_string() }).collect();
                    let end = ENDS[below(ENDS.len())];
                    for _ in 0..6 {
                        let mut digit = || ["0", "0", "1", "5", "8"][below(5)];
                        let whole: String =
                            head.chars().map(|c| if c == 'T' { digit().into() } else { c.to_string() }).collect();
                        let text = format!("{start}{whole}{end}");
                        let before = memo.memory.excess_misses;
                        let (remembered, parsed) = (memo.number(text.as_bytes()), phones.number(text.as_bytes()));
                        assert_eq!(format!("{remembered:?}"), format!("{parsed:?}"), "{text} under {phones:?}");
                        hits += u32::from(memo.memory.excess_misses < before);
                    }
                }
            }
        }
        assert!(hits > 10_000, "{hits}");
    }

    #[test]
    fn a_memo_that_mostly_misses_switches_itself_off() {
        let memos = NumberMemos::new(Parser::default().without_country());
        let mut memo = memos.borrow();
        for head in 100_000..100_000 + 2 * MAX_EXCESS_MISSES {
            assert!(memo.number(format!("+49{head}000000").as_bytes()).is_some());
        }
        assert_eq!(i64::try_from(memo.memory.numbers.len()), Ok(MAX_EXCESS_MISSES));
    }
}
