//! contest = { group } "0", read word by word: `grammar-notes/spam-contest.md`.

use std::collections::HashSet;
use std::{io, mem};

use super::ast::{Group, MOST_PEOPLE, Message, Person};
use super::slips::{Record, Slips};
use super::tokens::{Mark, Tokens};
use super::{Options, fault, grammar};
use crate::diagnostic::{Code, Diagnostic, Findings, Severity};
use crate::error::Halt;
use crate::input::{Reader, Unit};
use crate::{Error, Source, contest};

const PEOPLE: std::ops::RangeInclusive<u32> = 2..=20;
const MOST_MESSAGES: usize = 100;
const LONGEST_WORD: usize = 20;

/// Reads contest files, and gives each group to `report` as soon as it is known to be whole.
///
/// After an error nothing more is reported, but reading goes on to find further faults. Errors and
/// warnings are added to `findings`.
///
/// # Errors
///
/// [`Error::Invalid`] if `findings` has errors, and any failure to read or of `report`.
pub fn read_groups(
    sources: Vec<Source<'_>>,
    options: &Options,
    findings: &mut Findings,
    mut report: impl FnMut(&Group) -> io::Result<()>,
) -> Result<(), Error> {
    for source in sources {
        let read = Reader::open(source, Unit::Word, options.strict).and_then(|reader| {
            let (tokens, strict) = (Tokens::new(reader), options.strict);
            Contest { tokens, strict, findings, slips: Slips::default(), group: Group::default(), people: 0 }
                .contest(&mut report)
        });
        findings.settle(read)?;
    }
    findings.verdict()
}

struct Contest<'a, 'f> {
    tokens: Tokens<'a>,
    strict: bool,
    findings: &'f mut Findings,
    slips: Slips,
    group: Group,
    /// The current group's count.
    people: u32,
}

impl Contest<'_, '_> {
    fn contest(&mut self, report: &mut dyn FnMut(&Group) -> io::Result<()>) -> Result<(), Halt> {
        let mut count = Some(self.count()?.ok_or_else(|| self.tokens.reader.empty())?);
        while let Some(people @ 1..) = count {
            let read = self.group(people).and_then(|()| self.next_count());
            let slips = mem::take(&mut self.slips);
            count = match read {
                Ok(count) => count,
                Err(Halt::Fault(fault)) => return Err(slips.blame(fault, &self.tokens.mark(), self.findings).into()),
                Err(error) => return Err(error),
            };
            slips.close(self.findings, self.strict);
            if !self.findings.has_errors() {
                report(&self.group).map_err(Error::Report)?;
            }
        }
        if count.is_none() {
            self.complain(contest::severity(self.strict), |tokens| {
                Diagnostic::new(Code::MissingEnd, tokens.mark().end())
            });
            return Ok(());
        }
        self.end()
    }

    /// count = natural
    fn count(&mut self) -> Result<Option<u32>, Halt> {
        if !self.advance()? {
            return Ok(None);
        }
        match grammar::integer(self.tokens.word()) {
            Some(count) if count > MOST_PEOPLE.into() => Err(fault::too_many_people(self.tokens.spot()).into()),
            Some(count @ 0..) => Ok(count.try_into().ok()),
            _ => Err(fault::expected_count(&self.tokens.mark()).into()),
        }
    }

    /// The count after a group, which also shows whether the group's last name was one.
    fn next_count(&mut self) -> Result<Option<u32>, Halt> {
        let (last_name, name_ends_line) = (self.tokens.mark(), self.tokens.gap.ends_line);
        let is_number = |name: &[u8]| grammar::integer(name).is_some();
        let doubtful = is_number(last_name.text())
            && (last_name.text() == b"0" || !self.group.names.iter().all(|name| is_number(name.as_bytes())));
        let count = self.count()?;
        if doubtful && !(name_ends_line && self.tokens.gap.ends_line && count.is_some() && last_name.text() != b"0") {
            return Err(Diagnostic::new(Code::MissingName, last_name.spot()).into());
        }
        if doubtful {
            self.complain(Severity::Warning, |_| Diagnostic::new(Code::MissingName, last_name.spot()));
        }
        if count.is_none() && last_name.is_unterminated() {
            return Err(contest::maybe_cut_short(last_name.end()).into());
        }
        Ok(count)
    }

    /// group = count { friend-list } { message } "0" { name }
    fn group(&mut self, people: u32) -> Result<(), Halt> {
        self.people = people;
        self.group.clear();
        self.check_number();
        self.check_layout(Record::Count, true);
        if self.strict && !PEOPLE.contains(&people) {
            self.complain(Severity::Error, |tokens| {
                contest::count_out_of_range(tokens.spot(), "people", (*PEOPLE.start()).into(), (*PEOPLE.end()).into())
            });
        }
        let count = self.tokens.mark();
        let with_count = |halt| match halt {
            Halt::Fault(fault) => Halt::Fault(fault::in_group(fault, &count, people)),
            error @ Halt::Error(_) => error,
        };
        (0..people).try_for_each(|person| self.friend_list(person)).map_err(with_count)?;
        while self.message().map_err(with_count)? {}
        for _ in 0..people {
            self.word(Record::Name, true).map_err(with_count)?;
        }
        Ok(())
    }

    /// friend-list = { friend } "0"
    fn friend_list(&mut self, person: Person) -> Result<(), Halt> {
        let mut listed = Listed::default();
        loop {
            let number = self.number(Record::FriendList, "a friend or `0`")?;
            let friend = (number != 0).then(|| self.person(number)).flatten();
            let warning = contest::severity(self.strict);
            match friend {
                Some(friend) if friend == person => {
                    self.complain(warning, |tokens| Diagnostic::new(Code::OwnFriend, tokens.spot()));
                }
                Some(friend) if listed.insert(friend) => self.group.friends.push_friend(friend),
                Some(_) => self.complain(warning, |tokens| Diagnostic::new(Code::RepeatedFriend, tokens.spot())),
                None => {}
            }
            self.check_layout(Record::FriendList, number == 0);
            if number == 0 {
                self.group.friends.end_list();
                return Ok(());
            }
        }
    }

    /// message = originator threshold threshold word word word. `false` for the `0` after the last.
    fn message(&mut self) -> Result<bool, Halt> {
        let number = self.number(Record::EndOfMessages, "an originator or `0`")?;
        if number == 0 {
            self.check_layout(Record::EndOfMessages, true);
            return Ok(false);
        }
        let origin = self.person(number);
        if self.strict && origin.is_some_and(|origin| self.group.friends.of(origin).is_empty()) {
            self.complain(Severity::Error, |tokens| Diagnostic::new(Code::FriendlessOriginator, tokens.spot()));
        }
        if self.strict && self.group.messages.len() == MOST_MESSAGES {
            self.complain(Severity::Error, |tokens| Diagnostic::new(Code::TooManyMessages, tokens.spot()));
        }
        self.check_layout(Record::Message, false);

        let (first, second) = (self.threshold()?, self.threshold()?);
        let spots = |which: usize| [&first.1, &second.1][which].spot();
        let thresholds = fault::thresholds([first.0, second.0], spots, self.slips.findings(self.findings));
        self.group.messages.push(Message { origin: origin.unwrap_or(0), thresholds });
        for ends in [false, false, true] {
            self.word(Record::Message, ends)?;
        }
        Ok(true)
    }

    /// threshold = integer
    #[inline(always)]
    fn threshold(&mut self) -> Result<(i128, Mark), Halt> {
        let number = self.number(Record::Message, "a threshold")?;
        self.check_layout(Record::Message, false);
        Ok((number, self.tokens.mark()))
    }

    /// end = "0" { "0" }
    fn end(&mut self) -> Result<(), Halt> {
        let (zero, gap) = (self.tokens.mark(), self.tokens.gap);
        let gap_spot = (self.strict && !(gap.is_plain && gap.ends_line)).then(|| self.tokens.gap_spot());
        self.check_number();
        while self.advance()? {
            if self.strict || grammar::integer(self.tokens.word()) != Some(0) {
                self.complain(contest::severity(self.strict), |tokens| {
                    Diagnostic::new(Code::TextAfterEnd, tokens.spot())
                });
                return Ok(());
            }
        }
        match gap_spot {
            Some(spot) => self.findings.error(|| Diagnostic::new(Code::TextAfterEnd, spot)),
            None if self.strict && zero.is_unterminated() => {
                self.findings.error(|| contest::missing_line_end(zero.end()));
            }
            None => {}
        }
        Ok(())
    }

    #[inline(always)]
    fn number(&mut self, record: Record, expected: &'static str) -> Result<i128, Halt> {
        self.expect(expected)?;
        let number = grammar::integer(self.tokens.word())
            .ok_or_else(|| fault::expected_number(&self.tokens.mark(), record, expected))?;
        self.check_number();
        Ok(number)
    }

    /// A name, or an attribute of a message.
    #[inline(always)]
    fn word(&mut self, record: Record, ends: bool) -> Result<(), Halt> {
        self.expect(if record == Record::Name { "a name" } else { "an attribute" })?;
        let (word, findings) = (self.tokens.word(), self.slips.findings(self.findings));
        if self.strict && (word.len() > LONGEST_WORD || !word.iter().all(u8::is_ascii_alphabetic)) {
            findings.error(|| Diagnostic::new(Code::InvalidWord, self.tokens.spot()));
        } else {
            let words = if record == Record::Name { &mut self.group.names } else { &mut self.group.attributes };
            words.push(self.tokens.ascii_word().unwrap_or_else(|| fault::text(word, || self.tokens.spot(), findings)));
        }
        self.check_layout(record, ends);
        Ok(())
    }

    /// The person whom the current word names.
    #[inline(always)]
    fn person(&mut self, number: i128) -> Option<Person> {
        let people = self.people;
        let person = Person::try_from(number - 1).ok().filter(|&person| person < people);
        if person.is_none() {
            self.complain(Severity::Error, |tokens| fault::out_of_range(&tokens.mark(), people));
        }
        person
    }

    #[inline(always)]
    fn expect(&mut self, expected: &'static str) -> Result<(), Halt> {
        if self.advance()? { Ok(()) } else { Err(fault::cut_short(self.tokens.mark().end(), expected).into()) }
    }

    #[inline(always)]
    fn advance(&mut self) -> Result<bool, Halt> {
        let more = self.tokens.advance()?;
        if self.strict
            && let Some(space) = self.tokens.loose_space.take()
        {
            self.complain(Severity::Error, |_| {
                contest::layout(space.spot(), "this line is blank, or begins with white space")
            });
        }
        Ok(more)
    }

    #[inline(always)]
    fn check_number(&mut self) {
        if self.strict && !contest::is_canonical(self.tokens.word()) {
            self.complain(Severity::Error, |tokens| {
                contest::layout(tokens.spot(), "this number is not in plain digits")
            });
        }
    }

    /// Compares what follows the current word with whether it `ends` its record.
    #[inline(always)]
    fn check_layout(&mut self, record: Record, ends: bool) {
        let gap = self.tokens.gap;
        if self.strict && (gap.ends_line != ends || !gap.is_plain) {
            self.complain(Severity::Error, |tokens| fault::gap(tokens, ends));
        }
        if gap.ends_line != ends {
            self.slips.note(self.tokens.mark(), record, ends);
        }
    }

    #[cold]
    fn complain(&mut self, severity: Severity, explain: impl FnOnce(&Tokens<'_>) -> Diagnostic) {
        self.slips.findings(self.findings).add(severity, || explain(&self.tokens));
    }
}

/// The friends in one list so far. Nothing here is sized by the group's count.
#[derive(Default)]
struct Listed {
    first_64: u64,
    others: Option<HashSet<Person>>,
}

impl Listed {
    #[inline(always)]
    fn insert(&mut self, friend: Person) -> bool {
        let Some(bit) = 1_u64.checked_shl(friend) else { return self.others.get_or_insert_default().insert(friend) };
        let is_new = self.first_64 & bit == 0;
        self.first_64 |= bit;
        is_new
    }
}
