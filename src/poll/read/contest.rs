//! A contest file, a line at a time, so that a poll may be of any size and is answered as it comes.
//!
//! A poll is all the messages up to the next count. Only then is its own count compared, so that the
//! error can name both numbers, and no part of a faulty poll is reported.

use std::mem;

use nom::Parser;
use nom::combinator::consumed;

use super::chunk::ReadChunk;
use super::lines::LineReader;
use super::reader::{PollReader, Report};
use crate::diagnostic::{Code, Diagnostic, Findings, Spot};
use crate::error::ReadError;
use crate::input::{Block, Reader};
use crate::parallel::Threads;
use crate::phone::{self, Reading};
use crate::poll::ast::{Count, Entry, Line};
use crate::poll::rules::Rules;
use crate::poll::store::{Dates, Keeping};
use crate::poll::{grammar, validate};
use crate::{contest, text};

/// A poll that says it is larger than this is spread over shards.
const LARGE: u64 = 100_000;

/// The reader of one contest file.
pub(super) struct ContestReader<'a, 'r> {
    pub rules: &'a Rules,
    pub threads: &'a Threads,
    pub keeping: Keeping,
    pub phones: phone::Parser,
    pub input: usize,
    pub findings: &'a mut Findings,
    pub report: &'a mut Report<'r>,
}

/// Where in the file the reader is.
enum Place<'a> {
    BeforePolls,
    InPoll(Box<OpenPoll<'a>>),
    /// After the final `0`. If that came right after a count, it may be an empty list of friends.
    AfterEnd {
        hollow: bool,
    },
}

struct OpenPoll<'a> {
    count: u64,
    count_spot: Spot,
    found: u64,
    /// The first message beyond the count.
    surplus: Option<Spot>,
    poll: PollReader<'a>,
    chunk: ReadChunk<'a>,
}

/// A line, and where it stands.
#[derive(Clone, Copy)]
struct Located<'a> {
    line: Line<'a>,
    text: &'a [u8],
    number: u64,
    block: &'a Block,
}

impl Located<'_> {
    fn spot(&self) -> Spot {
        self.block.spot_on(self.number, text::trim(self.text, text::is_blank))
    }
}

impl<'a> ContestReader<'a, '_> {
    pub fn read(&mut self, reader: &mut Reader<'_>) -> Result<(), ReadError> {
        let mut place = Place::BeforePolls;
        // The end of the last line that is not blank, and whether its line end is missing.
        let mut last = None;
        while let Some(block) = reader.next_block()? {
            let (mut input, mut number, mut last_here) = (&block.bytes[..], block.first_line, None);
            while let Ok((rest, (whole, line))) = consumed(grammar::line).parse(input) {
                let here = Located { line, text: &whole[..whole.len() - 1], number, block: &block };
                match (&place, line) {
                    (_, Line::Entry(Entry::Blank(_))) if !self.is_strict() => {}
                    (Place::AfterEnd { hollow: true }, Line::Count(Count { value: 0, .. })) => {}
                    (Place::AfterEnd { hollow: true }, Line::Other(_)) => {
                        return Err(contest::other_format(here.spot(), "spam").into());
                    }
                    (Place::AfterEnd { .. }, _) => {
                        self.findings.add(contest::severity(self.is_strict()), || {
                            Diagnostic::new(Code::TextAfterEnd, here.spot())
                        });
                        return Ok(());
                    }
                    (_, Line::Entry(Entry::Blank(_))) => {
                        self.findings.error(|| contest::layout(here.spot(), "this line is blank"));
                    }
                    _ => {
                        place = self.step(place, here)?;
                        last_here =
                            Some((number, &here.text[here.text.len()..], block.unterminated && rest.is_empty()));
                    }
                }
                (input, number) = (rest, number + 1);
            }
            last = last_here.map(|(number, end, cut)| (block.spot_on(number, end), cut)).or(last);
        }
        let (end, unterminated) = last.ok_or_else(|| reader.empty())?;
        self.end_of_input(place, end, unterminated)
    }

    fn is_strict(&self) -> bool {
        self.phones.reading() == Reading::Strict
    }

    /// Takes one line that is not blank.
    fn step(&mut self, place: Place<'a>, here: Located<'_>) -> Result<Place<'a>, ReadError> {
        match (place, here.line) {
            (Place::InPoll(open), Line::Other(text)) if open.found == 0 && is_friend_list(text, open.count) => {
                Err(contest::other_format(here.spot(), "spam").into())
            }
            (Place::InPoll(open), Line::Count(count)) if open.found >= open.count || !is_like_sender(count) => {
                let hollow = open.found == 0 && count.value == 0;
                self.close(*open, here.spot(), false)?;
                if hollow { Ok(Place::AfterEnd { hollow }) } else { self.open(count, here.spot()) }
            }
            (Place::InPoll(open), Line::Other(_)) if open.found == open.count => {
                Err(Diagnostic::new(Code::ExpectedCount, here.spot()).into())
            }
            (Place::InPoll(mut open), _) => self.message(&mut open, here).map(|()| Place::InPoll(open)),
            (_, Line::Count(count)) => self.open(count, here.spot()),
            (_, line) => {
                let is_log = matches!(line, Line::Entry(_)) && !self.is_strict();
                let help = is_log.then(|| "messages without a count are a log: pass --input log".to_owned());
                Err(Diagnostic::new(Code::ExpectedCount, here.spot()).with_optional_help(help).into())
            }
        }
    }

    /// Begins the poll that a count announces.
    fn open(&mut self, count: Count<'_>, count_spot: Spot) -> Result<Place<'a>, ReadError> {
        if count.value == u64::MAX {
            return Err(Diagnostic::new(Code::CountTooLarge, count_spot).into());
        }
        if let Some(fault) = validate::count(count, &count_spot).filter(|_| self.is_strict()) {
            self.findings.error(|| fault);
        }
        if count.value == 0 {
            return Ok(Place::AfterEnd { hollow: false });
        }
        let poll = PollReader::new(self.rules, self.threads, self.keeping, count.value > LARGE);
        let chunk = ReadChunk::new(self.rules, poll.counter.batch());
        Ok(Place::InPoll(Box::new(OpenPoll { count: count.value, count_spot, found: 0, surplus: None, poll, chunk })))
    }

    fn message(&mut self, open: &mut OpenPoll<'a>, here: Located<'_>) -> Result<(), ReadError> {
        if open.found == open.count {
            open.surplus = Some(here.spot());
        }
        open.found += 1;
        let lines = LineReader { block: here.block, phones: &self.phones };
        match here.line {
            Line::Entry(Entry::Message(message)) => lines.message(here.number, message, &mut open.chunk),
            _ => lines.other(here.number, here.text, &mut open.chunk),
        }
        self.findings.take_from(&mut open.chunk.findings);
        if let (true, Line::Entry(Entry::Message(message))) = (self.is_strict(), here.line) {
            let faults = validate::message(message, &self.phones, |part| here.block.spot_on(here.number, part));
            faults.for_each(|fault| self.findings.add(fault.severity(), || fault));
        }
        if open.chunk.batch.is_full() { self.hand_in(open) } else { Ok(()) }
    }

    fn hand_in(&mut self, open: &mut OpenPoll<'a>) -> Result<(), ReadError> {
        let chunk = mem::replace(&mut open.chunk, ReadChunk::new(self.rules, open.poll.counter.batch()));
        open.poll.notes.set_aside.merge(chunk.notes.set_aside);
        Ok(open.poll.counter.add(chunk.batch)?)
    }

    /// Ends a poll at `next`, the next count or the end of the input, and reports it if all is well.
    fn close(&mut self, mut open: OpenPoll<'a>, next: Spot, at_end: bool) -> Result<(), ReadError> {
        if open.found != open.count {
            let other = open.surplus.unwrap_or(next);
            self.findings.error(|| validate::count_mismatch(open.count, open.count_spot, open.found, other, at_end));
            return Ok(());
        }
        self.hand_in(&mut open)?;
        open.poll.counter.end_part(&next.file, self.input, Dates::default());
        open.poll.finish(self.findings, self.report)
    }

    fn end_of_input(&mut self, place: Place<'a>, end: Spot, unterminated: bool) -> Result<(), ReadError> {
        match place {
            Place::InPoll(open) if open.found != open.count => self.close(*open, end, true)?,
            Place::InPoll(_) if unterminated => return Err(contest::maybe_cut_short(end).into()),
            Place::InPoll(open) => {
                self.close(*open, end.clone(), true)?;
                self.findings.add(contest::severity(self.is_strict()), || Diagnostic::new(Code::MissingEnd, end));
            }
            _ if unterminated && self.is_strict() => self.findings.error(|| contest::missing_line_end(end)),
            _ => {}
        }
        Ok(())
    }
}

/// Where a message is due, digits that look like a sender are one that lost its colon.
fn is_like_sender(count: Count<'_>) -> bool {
    count.value >= 1_000_000 || (count.value > 0 && text::trim(count.text, text::is_blank).starts_with(b"0"))
}

/// Whether a line reads as a list of friends among `people`: small numbers, and then `0`.
fn is_friend_list(text: &[u8], people: u64) -> bool {
    let text = String::from_utf8_lossy(text);
    let numbers: Option<Vec<u64>> = text.split_whitespace().map(|word| word.parse().ok()).collect();
    numbers.is_some_and(|numbers| numbers.len() > 1 && numbers.contains(&0) && numbers[0] <= people)
}
