//! A contest file, one poll at a time: each is parsed to a tree, validated and evaluated as soon as it has come.
//!
//! A poll is all the messages up to the next count. Only then is its own count compared, so that the
//! error can name both numbers, and no part of a faulty poll is reported.

use std::cell::Cell;

use memchr::{memchr, memchr_iter, memrchr};

use super::chunk::{self, Notes};
use super::reader::{Context, CurrentInput, Messages, PollReader, ReadPoll, Report};
use super::reader::{check_without_columns, check_without_times};
use super::timeline::DateOrder;
use crate::app::error::{Error, ReadError};
use crate::app::findings::Findings;
use crate::app::input::{Block, Reader};
use crate::app::recount::evaluate;
use crate::app::recount::fault::{Misuse, PollFault};
use crate::app::recount::losses::Losses;
use crate::app::recount::message::Message;
use crate::app::recount::sender::{Sender, SenderKind};
use crate::app::recount::validate::{self, Unusable, ValidMessage, Violation};
use crate::diagnostic::{Severity, Spot};
use crate::phone::fault::AmbiguousCountries;
use crate::phone::{self, Reading};
use crate::poll::ast::{self, Count, Entry, Line, Log, MessageLine, Poll};
use crate::poll::grammar;
use crate::text;

/// An unfinished poll up to this size is parsed again as soon as more has come, since the writer of a pipe
/// may be waiting for its answer. A larger one waits until the buffer has doubled, to keep the work linear.
const MAX_PROMPT_LEN: usize = 1 << 20;

pub(super) fn read(
    reader: &mut Reader<'_>,
    input: CurrentInput<'_>,
    context: Context<'_>,
    findings: &mut Findings,
    report: &mut Report<'_>,
) -> Result<(), ReadError> {
    if input.layout.sender_kind == SenderKind::Id {
        return Err(Error::from(Misuse::IdsInContest).into());
    }
    check_without_columns(context.rules, input.layout, input.name)?;
    check_without_times(context.rules, input.layout, input.name)?;

    let block = Block { file: reader.file().clone(), first_line: 1, ..Block::default() };
    let mut buffer = Buffer { reader, block, start: 0, line: 1, failure: Cell::new(None), is_exhausted: false };
    let mut file =
        ContestFile { input, context, findings, notes: Notes::default(), ambiguous: AmbiguousCountries::default() };
    let result = file.read(&mut buffer, report);
    let ContestFile { notes, ambiguous, .. } = file;
    notes.warn(findings);
    for warning in [ambiguous.warning(), buffer.reader.mixed_line_ends()].into_iter().flatten() {
        findings.warn_once(warning);
    }
    result
}

/// The reader of one contest file.
struct ContestFile<'a> {
    input: CurrentInput<'a>,
    context: Context<'a>,
    findings: &'a mut Findings,
    notes: Notes,
    ambiguous: AmbiguousCountries,
}

impl ContestFile<'_> {
    fn read(&mut self, buffer: &mut Buffer<'_, '_>, report: &mut Report<'_>) -> Result<(), ReadError> {
        self.skip_to_first_count(buffer)?;
        let mut is_after_empty_poll = false;
        // Each poll leaves the buffer at the next count, so a whole line is there.
        while grammar::end(buffer.text()).is_err() {
            self.await_messages(buffer)?;
            let (length, found) = loop {
                let poll = RecoveredPoll::parse(buffer.text()).ok_or_else(|| buffer.expected_count(false))?;
                if !poll.rest.is_empty() || buffer.is_exhausted {
                    self.answer(&poll, buffer, report)?;
                    break (buffer.text().len() - poll.rest.len(), poll.found);
                }
                buffer.read_more();
            };
            is_after_empty_poll = found == 0;
            buffer.consume(length);
            if buffer.text().is_empty() {
                return Ok(());
            }
        }
        self.read_end(buffer, is_after_empty_poll)
    }

    /// Validates and evaluates one poll, and reports it unless this or an earlier one has an error.
    fn answer(
        &mut self,
        poll: &RecoveredPoll<'_>,
        buffer: &Buffer<'_, '_>,
        report: &mut Report<'_>,
    ) -> Result<(), ReadError> {
        let messages = self.validate(poll, buffer);
        let missing_end = self.check_extent(poll, &messages, buffer)?;
        if !self.findings.has_errors() {
            let read = if self.context.retention.messages {
                self.store(&messages, buffer)?
            } else {
                let outcome = evaluate::outcome(&messages, self.context.rules);
                ReadPoll {
                    messages: Messages::Counted(outcome),
                    losses: Losses::default(),
                    unread: Vec::new(),
                    is_contest: true,
                }
            };
            report(read, self.findings)?;
        }
        if let Some(end) = missing_end {
            self.findings.add(self.severity(), || PollFault::MissingEnd.at(end));
        }
        Ok(())
    }

    /// The poll's messages, those without a colon included. What is wrong with them goes to the findings.
    fn validate<'t>(&mut self, poll: &RecoveredPoll<'t>, buffer: &Buffer<'_, '_>) -> Vec<ValidMessage<'t>> {
        let mut messages = self.validate_log(&poll.tree.log, buffer);
        for (stray, log) in &poll.strays {
            chunk::invalid_sender(self.context.rules, self.findings, || PollFault::MissingColon.at(buffer.spot(stray)));
            let written = MessageLine { sender: text::trim(stray, char::is_whitespace), content: b"" };
            messages.push(ValidMessage { written, sender: None });
            messages.extend(self.validate_log(log, buffer));
        }
        messages
    }

    fn validate_log<'t>(&mut self, log: &Log<'t>, buffer: &Buffer<'_, '_>) -> Vec<ValidMessage<'t>> {
        let (rules, phones) = (self.context.rules, &self.input.layout.phones);
        let locate = |part: &[u8]| buffer.spot(part);
        if self.is_strict() {
            log.messages().for_each(|message| self.ambiguous.check(phones, message.sender, locate));
        }
        validate::log(log, phones, |violation| match violation {
            Violation::Strict(fault, text) => self.findings.error(|| fault.at(locate(text))),
            Violation::Sender(_, Unusable::NoSubscriber, sender) => self.notes.set_aside(b"", || locate(sender)),
            Violation::Sender(_, Unusable::Date, sender) => {
                chunk::invalid_sender(rules, self.findings, || PollFault::DateAsSender.at(locate(sender)));
            }
            Violation::Sender(_, Unusable::InvalidNumber, sender) => {
                chunk::invalid_sender(rules, self.findings, || phone::fault::invalid(phones, sender, locate));
            }
        })
    }

    /// Checks that the poll ends where its count says. If the input ends there too, it gives that place.
    fn check_extent(
        &mut self,
        poll: &RecoveredPoll<'_>,
        messages: &[ValidMessage<'_>],
        buffer: &Buffer<'_, '_>,
    ) -> Result<Option<Spot>, ReadError> {
        let (count, found) = (poll.tree.count.value, poll.found);
        let next_count = match grammar::line(poll.rest) {
            Ok((_, Line::Count(next))) => Some(next.text),
            Ok(_) if found == count => {
                return Err(PollFault::ExpectedCount { looks_like_log: false }.at(buffer.line_spot(poll.rest)).into());
            }
            Ok(_) => return Err(PollFault::SpamInput.at(buffer.line_spot(poll.rest)).into()),
            Err(_) => buffer.failure.take().map_or(Ok(None), Err)?,
        };
        let last_line = || buffer.line_of(messages.last().map_or(poll.tree.count.text, |last| last.written.sender));
        let end = || buffer.spot(&last_line()[last_line().len()..]);
        if found != count {
            let surplus = usize::try_from(count).ok().and_then(|count| messages.get(count));
            let other = surplus.map(|message| message.written.sender).or(next_count);
            let other = other.map_or_else(end, |part| buffer.line_spot(part));
            let fault = PollFault::CountMismatch { count, found, other, is_at_end: next_count.is_none() };
            self.findings.error(|| fault.at(buffer.line_spot(poll.tree.count.text)));
            return Ok(None);
        }
        match next_count {
            Some(_) => Ok(None),
            None if buffer.lacks_line_end(last_line()) => Err(PollFault::CutShort.at(end()).into()),
            None => Ok(Some(end())),
        }
    }

    /// Stores the messages, for an audit, for groups or for a ledger.
    fn store(&mut self, messages: &[ValidMessage<'_>], buffer: &Buffer<'_, '_>) -> Result<ReadPoll, Error> {
        let mut poll = PollReader::new(self.context, true);
        let chunks = poll.begin_part(self.input, &buffer.block.file, false)?;
        let (mut line, mut counted_to) = (buffer.line, buffer.start);
        for some in messages.chunks(1 << 15) {
            let mut chunk = chunks.chunk(some.len());
            for &ValidMessage { written: MessageLine { sender: written, content }, sender } in some {
                let start = ast::span(&buffer.block.bytes, written).start;
                line += count_lines(&buffer.block.bytes[counted_to..start]);
                counted_to = start;
                let message = Message::of_line(line, written, sender.map(Sender::Number), content);
                chunk.push(&message, || buffer.block.spot_on(line, content));
            }
            poll.add(chunk, self.findings)?;
        }
        poll.end_part(DateOrder::default());
        poll.finish(true)
    }

    fn skip_to_first_count(&mut self, buffer: &mut Buffer<'_, '_>) -> Result<(), ReadError> {
        loop {
            match buffer.next_line()? {
                None => return Err(buffer.reader.empty().into()),
                Some(Line::Count(_)) => return Ok(()),
                Some(Line::Entry(Entry::Message(_))) => return Err(buffer.expected_count(!self.is_strict())),
                Some(Line::Other(_)) => return Err(buffer.expected_count(false)),
                Some(Line::Entry(Entry::Blank(_))) if self.is_strict() => {
                    self.findings.error(|| PollFault::BlankLine.at(buffer.line_spot(buffer.text())));
                }
                Some(Line::Entry(Entry::Blank(_))) => {}
            }
            buffer.consume_line();
        }
    }

    /// Checks the count at hand, and reads as many lines as it announces, so that a poll is mostly parsed once.
    fn await_messages(&mut self, buffer: &mut Buffer<'_, '_>) -> Result<(), ReadError> {
        let count = self.check_count(buffer)?;
        while buffer.lines() < count.saturating_add(2) && !buffer.is_exhausted {
            buffer.read_block();
        }
        Ok(())
    }

    fn check_count(&mut self, buffer: &Buffer<'_, '_>) -> Result<u64, ReadError> {
        let (_, count) = grammar::count(buffer.text()).map_err(|_| buffer.expected_count(false))?;
        if count.value == u64::MAX {
            return Err(PollFault::CountTooLarge.at(buffer.line_spot(count.text)).into());
        }
        if self.is_strict()
            && let Err(fault) = validate::strict_count(count)
        {
            self.findings.error(|| fault.at(buffer.line_spot(count.text)));
        }
        Ok(count.value)
    }

    /// Reads the final `0`, and as much of the rest as it takes to tell whether anything follows.
    ///
    /// A `0` right after a count may be an empty list of friends. Then the next other line shows whether
    /// this is input for `spam`.
    fn read_end(&mut self, buffer: &mut Buffer<'_, '_>, may_be_spam: bool) -> Result<(), ReadError> {
        self.check_count(buffer)?;
        let zero = buffer.line_of(buffer.text());
        if self.is_strict() && buffer.lacks_line_end(zero) {
            self.findings.error(|| PollFault::MissingLineEnd.at(buffer.spot(&zero[zero.len()..])));
        }
        loop {
            buffer.consume_line();
            match buffer.next_line()? {
                None => return Ok(()),
                Some(Line::Entry(Entry::Blank(_))) if !self.is_strict() => {}
                Some(Line::Count(Count { value: 0, .. })) if may_be_spam => {}
                Some(Line::Other(_)) if may_be_spam => {
                    return Err(PollFault::SpamInput.at(buffer.line_spot(buffer.text())).into());
                }
                Some(_) => {
                    self.findings.add(self.severity(), || PollFault::TextAfterEnd.at(buffer.line_spot(buffer.text())));
                    return Ok(());
                }
            }
        }
    }

    fn is_strict(&self) -> bool {
        self.input.layout.phones.reading() == Reading::Strict
    }

    /// What the contest forbids but people do is an error only under `--strict`.
    fn severity(&self) -> Severity {
        if self.is_strict() { Severity::Error } else { Severity::Warning }
    }
}

/// A poll's tree, and what follows each line that has no colon. The grammar stops at such a line, but
/// the faults after it should be found too, and `--skip-invalid` sets it aside.
struct RecoveredPoll<'t> {
    tree: Poll<'t>,
    strays: Vec<(&'t [u8], Log<'t>)>,
    /// How many lines are messages, or stand where one is due.
    found: u64,
    rest: &'t [u8],
}

impl<'t> RecoveredPoll<'t> {
    fn parse(text: &'t [u8]) -> Option<Self> {
        let (rest, tree) = grammar::poll(text).ok()?;
        let mut poll = Self { found: tree.messages().count() as u64, tree, strays: Vec::new(), rest };
        while let Ok((rest, line)) = grammar::line(poll.rest)
            && let Some(stray) = poll.as_stray(line)
            && let Ok((rest, log)) = grammar::log(rest)
        {
            poll.found += 1 + log.messages().count() as u64;
            poll.strays.push((stray, log));
            poll.rest = rest;
        }
        Some(poll)
    }

    /// The text of `line`, if it is likelier a message that lost its colon than the end of the poll.
    fn as_stray(&self, line: Line<'t>) -> Option<&'t [u8]> {
        let count = self.tree.count.value;
        match line {
            Line::Count(next) if self.found < count && is_like_sender(next) => Some(next.text),
            Line::Other(text) if self.found == 0 && is_friend_list(text, count) => None,
            Line::Other(text) if self.found != count => Some(text),
            _ => None,
        }
    }
}

fn is_like_sender(count: Count<'_>) -> bool {
    count.value >= 1_000_000 || (count.value > 0 && text::trim(count.text, text::is_blank).starts_with(b"0"))
}

/// Whether a line reads as a list of friends among `people`: small numbers, and then `0`.
fn is_friend_list(text: &[u8], people: u64) -> bool {
    let text = String::from_utf8_lossy(text);
    let numbers: Option<Vec<u64>> = text.split_whitespace().map(|word| word.parse().ok()).collect();
    numbers.is_some_and(|numbers| numbers.len() > 1 && numbers.contains(&0) && numbers[0] <= people)
}

/// The whole lines that have been read and not yet consumed.
struct Buffer<'r, 'a> {
    reader: &'r mut Reader<'a>,
    block: Block,
    /// Where the text begins in the block, and on which line.
    start: usize,
    line: u64,
    is_exhausted: bool,
    /// Why no more can be read, unless the input has simply ended. The polls before that place still stand.
    failure: Cell<Option<ReadError>>,
}

impl Buffer<'_, '_> {
    fn text(&self) -> &[u8] {
        &self.block.bytes[self.start..]
    }

    fn lines(&self) -> u64 {
        self.block.first_line + self.block.lines as u64 - self.line
    }

    fn consume(&mut self, length: usize) {
        self.line += count_lines(&self.text()[..length]);
        self.start += length;
    }

    fn consume_line(&mut self) {
        self.consume(self.line_of(self.text()).len() + 1);
    }

    fn next_line(&mut self) -> Result<Option<Line<'_>>, ReadError> {
        while self.text().is_empty() && !self.is_exhausted {
            self.read_block();
        }
        match grammar::line(self.text()) {
            Ok((_, line)) => Ok(Some(line)),
            Err(_) => self.failure.take().map_or(Ok(None), Err),
        }
    }

    fn read_more(&mut self) {
        let length = self.text().len();
        self.read_block();
        while length > MAX_PROMPT_LEN && self.text().len() < 2 * length && !self.is_exhausted {
            self.read_block();
        }
    }

    fn read_block(&mut self) {
        self.block.advance(std::mem::take(&mut self.start));
        match self.reader.next_block() {
            Ok(Some(next)) if self.block.bytes.is_empty() => {
                self.line = next.first_line;
                self.block = next;
            }
            Ok(Some(next)) => self.block.append(&next),
            ended => {
                self.is_exhausted = true;
                self.failure.set(ended.err());
            }
        }
    }

    /// The line in which `part` begins, without its line end.
    fn line_of(&self, part: &[u8]) -> &[u8] {
        let (before, after) = self.block.bytes.split_at(ast::span(&self.block.bytes, part).start);
        let start = memrchr(b'\n', before).map_or(0, |end| end + 1);
        &self.block.bytes[start..before.len() + memchr(b'\n', after).unwrap_or(after.len())]
    }

    /// Whether `line` is the last of the input, and had no line end there.
    fn lacks_line_end(&self, line: &[u8]) -> bool {
        self.block.unterminated && ast::span(&self.block.bytes, line).end + 1 == self.block.bytes.len()
    }

    fn spot(&self, part: &[u8]) -> Spot {
        self.block.spot(part)
    }

    /// The place of the whole line in which `part` begins, without the blanks at its ends.
    fn line_spot(&self, part: &[u8]) -> Spot {
        self.spot(text::trim(self.line_of(part), text::is_blank))
    }

    fn expected_count(&self, looks_like_log: bool) -> ReadError {
        PollFault::ExpectedCount { looks_like_log }.at(self.line_spot(self.text())).into()
    }
}

fn count_lines(text: &[u8]) -> u64 {
    memchr_iter(b'\n', text).count() as u64
}
