//! The records of one group.

use std::collections::HashSet;

use super::slips::Record;
use super::tokens::{Mark, Tokens};
use super::{Contest, fault};
use crate::contest;
use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::error::Halt;
use crate::spam::ast::{Message, Person};
use crate::spam::fault::{text, thresholds};
use crate::spam::grammar;

const PEOPLE: std::ops::RangeInclusive<u32> = 2..=20;
const MOST_MESSAGES: usize = 100;
const LONGEST_WORD: usize = 20;

impl Contest<'_, '_> {
    /// group = count { friend-list } { message } "0" { name }
    pub(super) fn group(&mut self, people: u32) -> Result<(), Halt> {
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
        let thresholds = thresholds([first.0, second.0], spots, self.slips.findings(self.findings));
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
            words.push(self.tokens.ascii_word().unwrap_or_else(|| text(word, || self.tokens.spot(), findings)));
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
    pub(super) fn advance(&mut self) -> Result<bool, Halt> {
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
    pub(super) fn check_number(&mut self) {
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
    pub(super) fn complain(&mut self, severity: Severity, explain: impl FnOnce(&Tokens<'_>) -> Diagnostic) {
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
