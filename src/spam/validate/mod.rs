//! The rules that the grammar does not know: ranges, the contest's promises, and likely slips.
//!
//! Each is a function of the AST. A part that was built in code has no layout, and so none to break.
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

pub(super) mod fault;
pub(super) mod meaning;
pub(super) mod promises;
pub(super) mod slips;

use self::fault::Detail;
pub use self::fault::Fault;
use super::ast::{Contest, End, Group};
use super::grammar::token::whole;
use super::graph::MOST_PEOPLE;
use super::options::Options;
use crate::diagnostic::Code;

/// The errors and warnings of a whole file, group by group.
#[must_use]
pub fn contest<'a>(contest: &Contest<'a>, options: &Options) -> Vec<Fault<'a>> {
    let mut faults = Vec::from_iter(promises::start(contest.gap).filter(|_| options.strict));
    let counts = contest.groups.iter().map(|group| group.count).chain(contest.end.iter().map(|end| end.zero));
    for (this, next) in contest.groups.iter().zip(counts.skip(1).map(|count| Some(count.word)).chain([None])) {
        faults.extend(group(this, options));
        faults.extend(slips::last_name(this, next));
    }
    match (&contest.end, contest.groups.last()) {
        (Some(zero), _) => faults.extend(end(zero, options.strict)),
        (None, Some(last)) => faults.push(missing_end(last, options.strict)),
        (None, None) => faults.push(Fault::error(Code::EmptyInput, contest.gap)),
    }
    faults
}

/// The errors and warnings of one group.
#[must_use]
pub fn group<'a>(group: &Group<'a>, options: &Options) -> Vec<Fault<'a>> {
    let (people, count) = (group.friend_lists.len(), group.count.word.text);
    let mut faults = records(group, people, options.strict);
    if people == 0 || people > MOST_PEOPLE as usize {
        faults.push(
            Fault::error(Code::CountOutOfRange, count).with(Detail::Message("a group has too few or too many people")),
        );
    }
    if group.names.len() != people {
        faults.push(Fault::error(Code::MissingName, count));
    }
    if !options.strict {
        faults.extend(meaning::words(group));
        faults.extend(slips::warning(group));
    }
    faults
}

/// The faults in the records of a group of `people`, whether or not they are all there.
/// Only the strict reading has a rule for words here: it is narrower than [`meaning::words`].
pub(super) fn records<'a>(group: &Group<'a>, people: usize, strict: bool) -> Vec<Fault<'a>> {
    let mut faults = Vec::new();
    if strict {
        faults.extend(promises::size(group, people));
        faults.extend(group.fields().filter_map(promises::spelling));
    }
    meaning::numbers(group, people, strict, &mut faults);
    if strict {
        promises::limits(group, people, &mut faults);
        faults.extend(group.fields().filter_map(promises::spacing));
    }
    faults
}

/// Nothing follows the final `0`, though by default further zeros pass: the published sample has one.
pub(super) fn end<'a>(end: &End<'a>, strict: bool) -> Vec<Fault<'a>> {
    let mut faults = Vec::from_iter(end.fields().next().and_then(promises::spelling).filter(|_| strict));
    let zero = end.zero.word;
    let text =
        end.ignored.iter().map(|word| word.text).find(|word| strict || !whole(word).is_some_and(|n| n.is_zero()));
    if let Some(extra) = text.or(promises::beyond_line_end(&zero).filter(|_| strict)) {
        faults.push(Fault::forbidden(strict, Code::TextAfterEnd, extra));
    } else if strict && zero.ends_input() {
        faults
            .push(Fault::error(Code::NotPlainText, zero.end()).with(Detail::Message("the last line has no line end")));
    }
    faults
}

/// The fault of a file that ends with its `last` group.
pub(super) fn missing_end<'a>(last: &Group<'a>, strict: bool) -> Fault<'a> {
    Fault::forbidden(strict, Code::MissingEnd, last.names.last().unwrap_or(&last.count.word).end())
}
