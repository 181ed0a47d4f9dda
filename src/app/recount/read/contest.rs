//! A contest file, one poll at a time: each is parsed to a tree, validated and evaluated as soon as it has come.
//!
//! The parsers are those that [`grammar::contest`] is made of, and the later steps those of `poll::evaluate`. What
//! this file adds is the reading, and the words and places of the faults.

use memchr::memchr_iter;

use super::chunk;
use super::reader::{Context, CurrentInput, Messages, PollKind, PollReader, ReadPoll, Report};
use super::reader::{check_without_columns, check_without_times};
use super::senders::date_as_sender;
use super::timeline::DateOrder;
use crate::app::check;
use crate::app::check::explain::AmbiguousCountries;
use crate::app::error::{Error, ReadError};
use crate::app::findings::Findings;
use crate::app::input::Reader;
use crate::app::occurrences::Occurrences;
use crate::app::recount::losses::Losses;
use crate::app::recount::message::Message;
use crate::app::recount::sender::{Sender, SenderKind};
use crate::app::window::Window;
use crate::diagnostic::{Code, Diagnostic, Severity, Spot, pluralize};
use crate::phone::{self, Reading};
use crate::poll::ast::{Count, Entry, Line, MessageLine};
use crate::poll::validate::{self, Fault, MAX_MESSAGES, ReadMessage, Unusable};
use crate::poll::{evaluate, grammar};
use crate::text;

/// An unfinished poll up to this size is parsed again as soon as more has come.
const MAX_PROMPT_LEN: usize = 1 << 20;

pub(super) fn read(
    reader: &mut Reader<'_>,
    input: CurrentInput<'_>,
    context: Context<'_>,
    findings: &mut Findings,
    report: &mut Report<'_>,
) -> Result<(), ReadError> {
    if input.layout.sender_kind == SenderKind::Id {
        let why = "--sender-kind id needs a log or a table: a contest's senders are numbers";
        return Err(Error::Usage(why.into()).into());
    }
    check_without_columns(context.rules, input.layout, input.name)?;
    check_without_times(context.rules, input.layout, input.name)?;

    let mut window = Window::new(reader);
    let mut file = ContestFile {
        input,
        context,
        findings,
        set_aside: Occurrences::default(),
        ambiguous: AmbiguousCountries::default(),
    };
    let result = file.read(&mut window, report);
    let ContestFile { set_aside, ambiguous, .. } = file;
    let set_aside = set_aside.found().map(|(messages, first)| {
        let messages = pluralize(messages, "message");
        Code::SetAside.at(first).with_message(format!("set aside {messages} from a short code or an address"))
    });
    for warning in [set_aside, ambiguous.warning(), window.reader.mixed_line_ends()].into_iter().flatten() {
        findings.warn_once(warning);
    }
    result
}

struct ContestFile<'a> {
    input: CurrentInput<'a>,
    context: Context<'a>,
    findings: &'a mut Findings,
    set_aside: Occurrences,
    ambiguous: AmbiguousCountries,
}

impl ContestFile<'_> {
    fn read(&mut self, window: &mut Window<'_, '_>, report: &mut Report<'_>) -> Result<(), ReadError> {
        self.skip_to_first_count(window)?;
        let mut is_after_empty_poll = false;
        // Each poll leaves the window at the next count, so a whole line is there.
        while grammar::end(window.text()).is_err() {
            // With as many lines as the count announces, a poll is mostly parsed once.
            let count = self.check_count(window)?;
            while window.line_count() < count.saturating_add(2) && !window.has_ended() {
                window.read_block();
            }
            let (length, found) = loop {
                let poll = RecoveredPoll::parse(window.text()).ok_or_else(|| expected_count(window, window.text()))?;
                if !poll.rest.is_empty() || window.has_ended() {
                    self.answer(&poll, window, report)?;
                    break (window.text().len() - poll.rest.len(), poll.found);
                }
                window.grow(MAX_PROMPT_LEN);
            };
            is_after_empty_poll = found == 0;
            window.consume(length);
            if window.text().is_empty() {
                return Ok(());
            }
        }
        self.read_end(window, is_after_empty_poll)
    }

    /// Validates and evaluates one poll, and reports it unless this or an earlier one has an error.
    fn answer(
        &mut self,
        poll: &RecoveredPoll<'_>,
        window: &Window<'_, '_>,
        report: &mut Report<'_>,
    ) -> Result<(), ReadError> {
        let (rules, phones) = (self.context.rules, &self.input.layout.phones);
        let lines = poll.lines.iter().copied();
        let messages = validate::messages(lines, phones, rules, |fault, text| self.report(fault, text, window));
        if self.is_strict() {
            for message in messages.iter().filter(|message| message.sender.is_some()) {
                self.ambiguous.check(phones, message.written.sender, |part| window.spot(part));
            }
        }
        let missing_end = self.check_extent(poll, &messages, window)?;
        if !self.findings.has_errors() {
            let read = if self.context.retention.messages {
                self.store(&messages, window)?
            } else {
                let messages = Messages::Counted(evaluate::tally(messages, rules.criteria(), rules));
                ReadPoll { messages, losses: Losses::default(), kind: PollKind::ContestFile }
            };
            report(read, self.findings)?;
        }
        if let Some(end) = missing_end {
            self.findings.add(self.severity(), || Code::MissingEnd.at(end));
        }
        Ok(())
    }

    /// Adds a fault that the validator found in `text` to the findings.
    fn report(&mut self, fault: Fault, text: &[u8], window: &Window<'_, '_>) {
        let explain = || explain(fault, text, &self.input.layout.phones, window);
        match fault {
            Fault::Sender(_, Unusable::NoSubscriber) => self.set_aside.add(|| window.spot(text)),
            Fault::Sender(..) => chunk::invalid_sender(self.context.rules, self.findings, explain),
            _ => self.findings.error(explain),
        }
    }

    /// Checks that the poll ends where its count says. If the input ends there too, it gives that place.
    fn check_extent(
        &mut self,
        poll: &RecoveredPoll<'_>,
        messages: &[ReadMessage<'_>],
        window: &Window<'_, '_>,
    ) -> Result<Option<Spot>, ReadError> {
        let is_count_true = validate::count(poll.count, messages.len()).is_ok();
        let next_count = match grammar::line(poll.rest) {
            Ok((_, Line::Count(next))) => Some(next.text),
            Ok(_) if is_count_true => return Err(expected_count(window, poll.rest).into()),
            Ok(_) => return Err(spam_input(window, poll.rest).into()),
            Err(_) => window.take_failure().map(|()| None)?,
        };
        let last_line = window.line_of(messages.last().map_or(poll.count.text, |last| last.written.sender));
        let end = || window.spot(&last_line[last_line.len()..]);
        if !is_count_true {
            let count = poll.count.value;
            let surplus = usize::try_from(count).ok().and_then(|count| messages.get(count));
            let (other, label) = match (surplus, next_count) {
                (Some(message), _) => {
                    (line_spot(window, message.written.sender), format!("this is message {}", count + 1))
                }
                (None, Some(next)) => (line_spot(window, next), "the poll ends at this count".into()),
                (None, None) => (end(), "the input ends here".into()),
            };
            let message = format!("the count is {count}, but the poll has {}", pluralize(messages.len(), "message"));
            let fault = Code::CountMismatch.at(line_spot(window, poll.count.text));
            self.findings.error(|| fault.with_message(message).with_related(other, label));
            return Ok(None);
        }
        match next_count {
            Some(_) => Ok(None),
            None if lacks_line_end(window, last_line) => Err(Code::CutShort
                .at(end())
                .with_message(
                    "the last line has no line end and the final `0` is missing, so the file may be cut short",
                )
                .with_help("if the file is whole, end it with a line `0`")
                .into()),
            None => Ok(Some(end())),
        }
    }

    /// Stores the messages, for an audit, for groups or for a ledger.
    fn store(&mut self, messages: &[ReadMessage<'_>], window: &Window<'_, '_>) -> Result<ReadPoll, Error> {
        let mut poll = PollReader::new(self.context);
        let chunks = poll.begin_part(self.input, window.reader.file(), false)?;
        let (mut line, mut counted_to) = (window.line(), 0);
        for some in messages.chunks(1 << 15) {
            let mut chunk = chunks.chunk(some.len());
            for &ReadMessage { written: MessageLine { sender: written, content }, sender } in some {
                let start = text::span_of(window.text(), written).start;
                line += memchr_iter(b'\n', &window.text()[counted_to..start]).count() as u64;
                counted_to = start;
                let message = Message::of_line(line, written, sender.map(Sender::Number), content);
                let spot = || Spot::of_line(window.reader.file(), line);
                chunk.push(&message, spot, spot);
            }
            poll.add(chunk, self.findings)?;
        }
        poll.end_part(DateOrder::default());
        Ok(poll.finish())
    }

    fn skip_to_first_count(&mut self, window: &mut Window<'_, '_>) -> Result<(), ReadError> {
        loop {
            match next_line(window)? {
                None => return Err(window.reader.empty().into()),
                Some(Line::Count(_)) => return Ok(()),
                Some(Line::Entry(Entry::Blank(_))) if self.is_strict() => {
                    self.report(Fault::BlankLine, window.line_of(window.text()), window);
                }
                Some(Line::Entry(Entry::Blank(_))) => {}
                Some(Line::Entry(Entry::Message(_))) if !self.is_strict() => {
                    let fault = expected_count(window, window.text());
                    return Err(fault.with_help("messages without a count are a log: pass --input log").into());
                }
                Some(_) => return Err(expected_count(window, window.text()).into()),
            }
            consume_line(window);
        }
    }

    /// Checks the count with which the window begins, and gives its value.
    fn check_count(&mut self, window: &Window<'_, '_>) -> Result<u64, ReadError> {
        let (_, count) = grammar::count(window.text()).map_err(|_| expected_count(window, window.text()))?;
        if count.value == u64::MAX {
            return Err(Code::CountTooLarge.at(line_spot(window, count.text)).into());
        }
        if self.is_strict()
            && let Err(fault) = validate::strict_count(count)
        {
            self.report(fault, text::trim(count.text, text::is_blank), window);
        }
        Ok(count.value)
    }

    /// Reads the final `0`, and as much of the rest as it takes to tell whether anything follows.
    ///
    /// A `0` right after a count may be an empty list of friends. Then the next other line shows whether
    /// this is input for `spam`.
    fn read_end(&mut self, window: &mut Window<'_, '_>, may_be_spam: bool) -> Result<(), ReadError> {
        self.check_count(window)?;
        let zero = window.line_of(window.text());
        if self.is_strict() && lacks_line_end(window, zero) {
            let end = window.spot(&zero[zero.len()..]);
            self.findings.error(|| Code::NotPlainText.at(end).with_message("the last line has no line end"));
        }
        loop {
            consume_line(window);
            match next_line(window)? {
                None => return Ok(()),
                Some(Line::Entry(Entry::Blank(_))) if !self.is_strict() => {}
                Some(Line::Count(Count { value: 0, .. })) if may_be_spam => {}
                Some(Line::Other(_)) if may_be_spam => return Err(spam_input(window, window.text()).into()),
                Some(_) => {
                    self.findings.add(self.severity(), || Code::TextAfterEnd.at(line_spot(window, window.text())));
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

/// The lines of a poll. The grammar stops at a line without a colon, but the faults after it should be found too, and
/// `--skip-invalid` sets it aside.
struct RecoveredPoll<'t> {
    count: Count<'t>,
    lines: Vec<Line<'t>>,
    /// How many lines are messages, or stand where one is due.
    found: u64,
    rest: &'t [u8],
}

impl<'t> RecoveredPoll<'t> {
    fn parse(text: &'t [u8]) -> Option<Self> {
        let (rest, tree) = grammar::poll(text).ok()?;
        let mut poll = Self { count: tree.count, lines: Vec::new(), found: 0, rest };
        let mut log = tree.log;
        loop {
            poll.found += log.messages().count() as u64;
            poll.lines.extend(log.entries.into_iter().map(Line::Entry));
            let Some((rest, stray)) = grammar::line(poll.rest).ok().filter(|&(_, line)| poll.is_stray(line)) else {
                return Some(poll);
            };
            poll.found += 1;
            poll.lines.push(stray);
            (poll.rest, log) = grammar::log(rest).ok()?;
        }
    }

    /// Whether `line` is likelier a message that lost its colon than the end of the poll.
    fn is_stray(&self, line: Line<'t>) -> bool {
        let count = self.count.value;
        match line {
            Line::Count(next) => self.found < count && is_like_sender(next),
            Line::Other(text) if self.found == 0 && is_friend_list(text, count) => false,
            Line::Other(_) => self.found != count,
            Line::Entry(_) => false,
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

/// The words for a fault that the validator found in `text`.
fn explain(fault: Fault, text: &[u8], phones: &phone::Parser, window: &Window<'_, '_>) -> Diagnostic {
    let spot = window.spot(text);
    match fault {
        Fault::Sender(_, Unusable::MissingColon) => Code::MissingColon.at(spot),
        Fault::Sender(_, Unusable::Date) => date_as_sender(spot),
        Fault::Sender(..) => check::explain::invalid(phones, text, |part| window.spot(part)),
        Fault::CountMismatch => Code::CountMismatch.at(spot),
        Fault::BlankLine => Code::Layout.at(spot).with_message("this line is blank"),
        Fault::CountNotPlain => Code::Layout.at(spot).with_message("a count is plain digits, alone on its line"),
        Fault::CountOutOfRange => {
            Code::CountOutOfRange.at(spot).with_message(format!("the contest allows 1 to {MAX_MESSAGES} messages"))
        }
        Fault::ContentCharacter => Code::ContentCharacter.at(spot),
        Fault::ContentTooLong => Code::ContentTooLong.at(spot),
    }
}

fn expected_count(window: &Window<'_, '_>, line: &[u8]) -> Diagnostic {
    Code::ExpectedCount.at(line_spot(window, line))
}

fn spam_input(window: &Window<'_, '_>, line: &[u8]) -> Diagnostic {
    Code::OtherFormat.at(line_spot(window, line)).with_message("this looks like input for `tallygram spam`")
}

fn next_line<'w>(window: &'w mut Window<'_, '_>) -> Result<Option<Line<'w>>, ReadError> {
    while window.text().is_empty() && !window.has_ended() {
        window.read_block();
    }
    match grammar::line(window.text()) {
        Ok((_, line)) => Ok(Some(line)),
        Err(_) => window.take_failure().map(|()| None),
    }
}

fn consume_line(window: &mut Window<'_, '_>) {
    window.consume(window.line_of(window.text()).len() + 1);
}

/// Whether `line` is the last of the input, and had no line end there.
fn lacks_line_end(window: &Window<'_, '_>, line: &[u8]) -> bool {
    window.is_unterminated() && text::span_of(window.text(), line).end + 1 == window.text().len()
}

/// The place of the whole line in which `part` begins, without the blanks at its ends.
fn line_spot(window: &Window<'_, '_>, part: &[u8]) -> Spot {
    window.spot(text::trim(window.line_of(part), text::is_blank))
}
