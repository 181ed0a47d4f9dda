//! The rules that the grammar does not know: ranges, the contest's limits, and likely slips.
//!
//! Each is a function of the AST. A part that was built in code has no layout, so it cannot break one.
//!
//! ```
//! use tallygram::diagnostic::Code;
//! use tallygram::spam::{Options, grammar, validate};
//!
//! let text = "2\n3 0\n0\n0\nAnn\nBob\n0\n";
//! let faults = validate::contest(&grammar::parse(text)?, &Options::default());
//! assert_eq!((faults[0].code(), faults[0].span(text)), (Code::PersonOutOfRange, Some(2..3)));
//! # Ok::<(), grammar::SyntaxError>(())
//! ```

pub(crate) mod misalignment;
mod strict;

use super::ast::{Contest, End, Group, Number};
pub use super::fault::Fault;
use super::fault::SpamFault;
use super::grammar::as_number;
use super::graph::MAX_PEOPLE;
use super::options::Options;
use super::resolve::{self, Friend};

/// The errors and warnings of a whole file, group by group.
#[must_use]
pub fn contest<'a>(contest: &Contest<'a>, options: &Options) -> Vec<Fault<'a>> {
    let mut faults = Vec::from_iter(start(contest.gap, options));
    for (index, this) in contest.groups.iter().enumerate() {
        let next_count = contest.groups.get(index + 1).map(|next| next.count);
        faults.extend(group(this, options));
        faults.extend(misalignment::at_boundary(this, next_count.or(contest.end.as_ref().map(|end| end.zero))));
    }
    match (&contest.end, contest.groups.last()) {
        (Some(zero), _) => faults.extend(end(zero, options)),
        (None, Some(last)) => faults.push(missing_end(last, options)),
        (None, None) => faults.push(Fault::error(SpamFault::Empty, contest.gap)),
    }
    faults
}

/// The errors and warnings of one group.
#[must_use]
pub fn group<'a>(group: &Group<'a>, options: &Options) -> Vec<Fault<'a>> {
    group_in(b"", group, options)
}

/// The same, for a group that may have been parsed from `source` and not changed since.
pub(crate) fn group_in<'a>(source: &[u8], group: &Group<'a>, options: &Options) -> Vec<Fault<'a>> {
    let mut faults = Vec::new();
    if options.strict {
        strict::count_and_spelling(group, &mut faults);
    }
    numbers(group, options, &mut faults);
    if options.strict {
        strict::messages_and_words(group, &mut faults);
        strict::spacing(group, &mut faults);
    } else {
        // One look at the whole text, in place of one at each word, saves a tenth of a run on contest groups.
        if !group.span(source).is_some_and(|span| source[span].is_ascii()) {
            let not_text = group.words().filter(|word| resolve::text(word.text).is_none());
            faults.extend(not_text.map(|word| Fault::error(SpamFault::NotUtf8, word.text)));
        }
        faults.extend(misalignment::warning(group));
    }

    // Only a group that was built or changed in code can have these faults.
    let people = group.friend_lists.len();
    if people == 0 || people > MAX_PEOPLE as usize {
        faults.push(Fault::error(SpamFault::ImpossibleCount, group.count.word.text));
    }
    if group.names.len() != people {
        faults.push(Fault::error(SpamFault::WrongNumberOfNames, group.count.word.text));
    }
    faults
}

/// Friends and originators are people of the group, and thresholds are in order.
fn numbers<'a>(group: &Group<'a>, options: &Options, faults: &mut Vec<Fault<'a>>) {
    let people = group.friend_lists.len();
    let nobody = |&number: &Number<'a>| Fault::error(SpamFault::NoSuchPerson { number, people }, number.word.text);
    for (owner, list) in (0..).zip(&group.friend_lists) {
        for (number, friend) in resolve::friends(list, owner, people) {
            faults.push(match friend {
                Friend::New(_) => continue,
                Friend::Nobody => nobody(number),
                Friend::Owner => Fault::error_if(options.strict, SpamFault::OwnFriend, number.word.text),
                Friend::Repeated => Fault::error_if(options.strict, SpamFault::RepeatedFriend, number.word.text),
            });
        }
    }
    for message in &group.messages {
        if resolve::person(&message.originator, people).is_none() {
            faults.push(nobody(&message.originator));
        }
        if let Err(fault) = resolve::thresholds(&message.thresholds) {
            faults.push(fault);
        }
    }
}

/// A strict file begins with a word, so the `gap` before that word must be empty.
pub(crate) fn start<'a>(gap: &'a [u8], options: &Options) -> Option<Fault<'a>> {
    (options.strict && !gap.is_empty()).then(|| Fault::error(SpamFault::LeadingSpace, &gap[..0]))
}

/// Nothing follows the final `0`. By default further zeros pass, because the published sample has one.
pub(crate) fn end<'a>(end: &End<'a>, options: &Options) -> Vec<Fault<'a>> {
    if options.strict {
        return strict::end(end);
    }
    let extra = end.ignored.iter().find(|word| !as_number(word.text).is_some_and(|number| number.is_zero()));
    Vec::from_iter(extra.map(|word| Fault::warning(SpamFault::TextAfterEnd, word.text)))
}

/// The fault of a file that ends with its `last` group.
pub(crate) fn missing_end<'a>(last: &Group<'a>, options: &Options) -> Fault<'a> {
    Fault::error_if(options.strict, SpamFault::MissingEnd, last.names.last().unwrap_or(&last.count.word).end())
}

/// Validates by the default reading, and fails with the first error. Warnings are passed over: a
/// friend who is listed twice counts once, and nobody is their own friend.
impl<'a> TryFrom<&Group<'a>> for super::group::Group {
    type Error = Fault<'a>;

    fn try_from(tree: &Group<'a>) -> Result<Self, Fault<'a>> {
        match group(tree, &Options::default()).into_iter().find(Fault::is_error) {
            Some(error) => Err(error),
            None => Ok(resolve::group(tree, b"")),
        }
    }
}
