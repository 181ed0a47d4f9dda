//! From a poll's tree to its percentages.

use std::collections::HashMap;
use std::fmt;

use super::ast::{Line, Poll};
use super::decide::{Ballot, Criteria, Eligibility, Facts, Keep};
use super::outcome::{Choice, Outcome};
use super::rules::Ruleset;
use super::validate::{self, Fault, ReadMessage, Unusable};
use crate::phone::{self, CompleteForm};

/// The result of one poll of a contest file.
///
/// ```
/// use tallygram::poll::{self, Criteria, grammar};
///
/// let (_, tree) = grammar::poll(b"3\n6616:1\n(21)6616:2\n7070:3\n")?;
/// let outcome = poll::evaluate(&tree, &Default::default(), &Criteria::default())?;
/// assert_eq!(outcome.percentages().collect::<Vec<_>>(), [50, 0, 50, 0]);
/// assert_eq!(outcome.participants(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If its count is wrong; if a sender is no valid number, unless the rules skip such messages; or if the rules have
/// dimensions.
pub fn evaluate(poll: &Poll<'_>, phones: &phone::Parser, rules: &impl Ruleset) -> Result<Outcome, InvalidPoll> {
    let criteria = rules.caps().ok_or(InvalidPoll::Dimensions)?;
    let phones = phones.with_mobile_senders(true);

    let mut faults = Vec::new();
    let lines = poll.log.entries.iter().copied().map(Line::Entry);
    let messages = validate::messages(lines, &phones, rules, |fault, text| faults.push((fault, text)));
    validate::count(poll.count, messages.len()).map_err(|_| InvalidPoll::Count(messages.len()))?;
    match faults.into_iter().find_map(|(fault, text)| InvalidPoll::of_sender(fault, text, &phones)) {
        Some(error) if !criteria.skip_invalid => Err(error),
        _ => Ok(tally(messages, criteria, rules)),
    }
}

/// The result of validated messages, which are in the order of their arrival.
pub(crate) fn tally(mut messages: Vec<ReadMessage<'_>>, criteria: Criteria, rules: &impl Ruleset) -> Outcome {
    if criteria.keep == Keep::Last {
        messages.reverse();
    }
    let mut outcome = Outcome::empty(criteria.choices);
    let mut participants = HashMap::<_, Ballot>::new();
    for ReadMessage { written, sender } in messages {
        let choice = rules.vote(written.content).filter(|&index| index < criteria.choices.into()).and_then(Choice::at);
        let ballot = participants.entry(sender).or_default();
        let fate = ballot.cast(criteria, Facts::plain(eligibility(sender, rules), choice));
        outcome.record(fate, choice);
        // A sender who may not vote has no message that takes part, so no earlier one is undone here.
        if !fate.takes_part() {
            participants.remove(&sender);
        }
    }
    outcome.participants = participants.len() as u64;
    outcome
}

#[inline]
pub(crate) fn eligibility(sender: Option<CompleteForm>, rules: &impl Ruleset) -> Eligibility {
    match sender {
        None => Eligibility::Invalid,
        Some(number) => Eligibility::by_lists(rules.is_barred(number), rules.is_on_roll(number)),
    }
}

/// Why a tree has no result.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InvalidPoll {
    /// The count is not the number of messages, which is given.
    Count(usize),
    /// The sender of the message with this index is no valid number.
    Sender(usize, phone::Error),
    /// The message with this index begins with a date, where its sender should be.
    Date(usize),
    /// The rules group messages by a dimension, which only `count` and a ledger can do.
    Dimensions,
}

impl InvalidPoll {
    /// The error for a fault of the sender `text`, if it is one that prevents a result.
    fn of_sender(fault: Fault, text: &[u8], phones: &phone::Parser) -> Option<Self> {
        match fault {
            Fault::Sender(index, Unusable::InvalidNumber) => Some(Self::Sender(index, phones.parse(text).err()?)),
            Fault::Sender(index, Unusable::Date) => Some(Self::Date(index)),
            _ => None,
        }
    }
}

impl fmt::Display for InvalidPoll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Count(found) => write!(f, "the count should be {found}, which is the number of messages"),
            Self::Sender(index, error) => write!(f, "the sender of message {}: {error}", index + 1),
            Self::Date(index) => write!(f, "the sender of message {}: this is a date", index + 1),
            Self::Dimensions => f.write_str("a tree's messages have no dimensions to be grouped by"),
        }
    }
}

impl std::error::Error for InvalidPoll {}
