//! contest = { poll } end, where poll = count { message } and end = "0"
//!
//! A poll is all the messages up to the next count. Only then is its own count compared, so that
//! the error can name both numbers, and no part of a faulty poll is reported.

use std::io;

use super::ast::Line;
use super::count::{Batch, Dates, Urn};
use super::lines::Intake;
use super::tally::Rules;
use super::{Event, Options, fault, grammar};
use crate::diagnostic::{Code, Diagnostic, Findings, Spot};
use crate::error::Halt;
use crate::input::{Block, Reader};
use crate::phone::Reading;
use crate::{contest, text};

const MOST_MESSAGES: u64 = 10_000;

/// A poll that says it is larger than this is spread over shards.
const LARGE: u64 = 100_000;

pub(super) struct Contest<'a> {
    pub options: &'a Options,
    pub rules: &'a Rules,
    pub findings: &'a mut Findings,
    pub report: &'a mut dyn FnMut(Event<'_>) -> io::Result<()>,
}

/// The poll being read.
struct Poll<'a> {
    count: u64,
    count_spot: Spot,
    found: u64,
    /// The first message beyond the count.
    surplus: Option<Spot>,
    urn: Urn<'a>,
    batch: Batch,
}

enum State<'a> {
    Start,
    Inside(Box<Poll<'a>>),
    /// After the final `0`. If that came right after a count, it may be an empty list of friends.
    Ended {
        hollow: bool,
    },
}

impl<'a> Contest<'a> {
    fn strict(&self) -> bool {
        self.options.phones.reading() == Reading::Strict
    }

    pub fn contest(&mut self, reader: &mut Reader<'_>) -> Result<(), Halt> {
        let mut state = State::Start;
        // The end of the last line that is not blank, and whether its line end is missing.
        let mut last = None;
        while let Some(block) = reader.next_block()? {
            let (mut input, mut number) = (&block.bytes[..], block.first_line);
            let mut last_here = None;
            while let Ok((rest, (text, line))) = grammar::line(input) {
                let spot = || block.spot_on(number, text::trim(text, text::is_blank));
                match (&mut state, &line) {
                    (State::Start | State::Inside(_), Line::Blank) if self.strict() => {
                        self.findings.error(|| contest::layout(spot(), "this line is blank"));
                    }
                    (_, Line::Blank) if !self.strict() => {}
                    (State::Ended { hollow: true }, Line::Count(0)) => {}
                    (State::Ended { hollow: true }, Line::Other) => {
                        return Err(contest::other_format(spot(), "spam").into());
                    }
                    (State::Ended { .. }, _) => {
                        self.findings
                            .add(contest::severity(self.strict()), || Diagnostic::new(Code::TextAfterEnd, spot()));
                        return Ok(());
                    }
                    _ => {
                        state = self.step(state, &block, number, text, &line)?;
                        last_here = Some((number, &text[text.len()..], block.unterminated && rest.is_empty()));
                    }
                }
                (input, number) = (rest, number + 1);
            }
            last = last_here.map(|(number, end, cut)| (block.spot_on(number, end), cut)).or(last);
        }
        let (end, unterminated) = last.ok_or_else(|| reader.empty())?;
        self.end_of_input(state, end, unterminated)
    }

    /// Takes one line that is not blank.
    fn step(
        &mut self,
        state: State<'a>,
        block: &Block,
        number: u64,
        text: &[u8],
        line: &Line<'_>,
    ) -> Result<State<'a>, Halt> {
        let trimmed = || text::trim(text, text::is_blank);
        let spot = || block.spot_on(number, trimmed());
        let State::Inside(mut poll) = state else {
            return match *line {
                Line::Count(count) => self.poll(count, text, spot()),
                _ => Err(fault::expected_count(spot(), line, self.strict()).into()),
            };
        };
        match *line {
            Line::Other if poll.found == 0 && is_friend_list(text, poll.count) => {
                return Err(contest::other_format(spot(), "spam").into());
            }
            // Where a message is due, digits that look like a sender are one that lost its colon.
            Line::Count(count)
                if poll.found >= poll.count || count == 0 || (count < 1_000_000 && !trimmed().starts_with(b"0")) =>
            {
                let hollow = poll.found == 0 && count == 0;
                self.close(*poll, spot(), false)?;
                return if hollow { Ok(State::Ended { hollow }) } else { self.poll(count, text, spot()) };
            }
            Line::Other if poll.found == poll.count => return Err(fault::expected_count(spot(), line, true).into()),
            _ => {}
        }
        if poll.found == poll.count {
            poll.surplus = Some(spot());
        }
        poll.found += 1;
        Intake { phones: self.options.phones, options: self.options, block, findings: self.findings }.line(
            number,
            text,
            line,
            &mut poll.batch,
        );
        if poll.batch.is_full() {
            poll.urn.empty(&mut poll.batch)?;
        }
        Ok(State::Inside(poll))
    }

    /// Begins the poll that a count announces.
    fn poll(&mut self, count: u64, text: &[u8], count_spot: Spot) -> Result<State<'a>, Halt> {
        if count == u64::MAX {
            return Err(Diagnostic::new(Code::CountTooLarge, count_spot).into());
        }
        if self.strict() && !contest::is_canonical(text) {
            self.findings.error(|| contest::layout(count_spot.clone(), "a count is plain digits, alone on its line"));
        } else if self.strict() && count > MOST_MESSAGES {
            self.findings.error(|| contest::count_out_of_range(count_spot.clone(), "messages", 1, MOST_MESSAGES));
        }
        if count == 0 {
            return Ok(State::Ended { hollow: false });
        }
        let urn = Urn::new(self.options, self.rules, false, count > LARGE);
        Ok(State::Inside(Box::new(Poll { count, count_spot, found: 0, surplus: None, batch: urn.batch(), urn })))
    }

    /// Ends a poll at `next`, the next count or the end of the input, and reports it if all is well.
    fn close(&mut self, mut poll: Poll<'_>, next: Spot, at_end: bool) -> Result<(), Halt> {
        if poll.found != poll.count {
            self.findings
                .error(|| fault::count_mismatch(poll.count, poll.count_spot, poll.found, poll.surplus, next, at_end));
        } else if !self.findings.has_errors() {
            poll.urn.add([poll.batch])?;
            poll.urn.end_file(&next.file, Dates::default());
            poll.urn.close(self.report)?;
        }
        Ok(())
    }

    fn end_of_input(&mut self, state: State<'_>, end: Spot, unterminated: bool) -> Result<(), Halt> {
        match state {
            State::Inside(poll) if poll.found != poll.count => self.close(*poll, end, true)?,
            State::Inside(_) if unterminated => return Err(contest::maybe_cut_short(end).into()),
            State::Inside(poll) => {
                self.close(*poll, end.clone(), true)?;
                self.findings.add(contest::severity(self.strict()), || Diagnostic::new(Code::MissingEnd, end));
            }
            _ if unterminated && self.strict() => self.findings.error(|| contest::missing_line_end(end)),
            _ => {}
        }
        Ok(())
    }
}

/// Whether a line reads as a list of friends among `people`: small numbers, and then `0`.
fn is_friend_list(text: &[u8], people: u64) -> bool {
    let text = String::from_utf8_lossy(text);
    let numbers: Option<Vec<u64>> = text.split_whitespace().map(|word| word.parse().ok()).collect();
    numbers.is_some_and(|numbers| numbers.len() > 1 && numbers.contains(&0) && numbers[0] <= people)
}
