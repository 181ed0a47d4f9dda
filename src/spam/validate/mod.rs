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

pub(crate) mod fault;
pub(crate) mod slips;
pub(crate) mod strict;

pub use self::fault::Fault;
use self::fault::Kind;
use super::ast::{self, Contest, End, Number};
use super::grammar::as_number;
use super::graph::{Graph, Index, MAX_PEOPLE};
use super::group::{Group, Words};

/// Which rules apply. Start from [`Options::default`].
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Whether a file must keep to the contest's limits and layout.
    pub strict: bool,
}

impl From<&Self> for Options {
    fn from(options: &Self) -> Self {
        *options
    }
}

/// The errors and warnings of a whole file, group by group.
#[must_use]
pub fn contest<'a>(contest: &Contest<'a>, options: impl Into<Options>) -> Vec<Fault<'a>> {
    let Options { strict } = options.into();
    let Contest { gap, groups, end: final_zero } = contest;
    let mut faults = Vec::from_iter(start(gap, groups.is_empty() && final_zero.is_none(), strict));
    for (index, tree) in groups.iter().enumerate() {
        let next = match groups.get(index + 1) {
            Some(next) => Some(next.count),
            None => final_zero.as_ref().map(|end| end.zero),
        };
        faults.extend(group(tree, strict).1);
        faults.extend(slips::at_boundary(tree, next));
        if next.is_none() {
            faults.push(missing_end(tree, strict));
        }
    }
    if let Some(final_zero) = final_zero {
        faults.extend(end(final_zero, strict));
    }
    faults
}

/// Validates by the default reading, and fails with the first error. Warnings are passed over: a
/// friend who is listed twice counts once, and nobody is their own friend.
impl<'a> TryFrom<&ast::Group<'a>> for Group {
    type Error = Fault<'a>;

    fn try_from(tree: &ast::Group<'a>) -> Result<Self, Fault<'a>> {
        let (group, faults) = group(tree, false);
        faults.into_iter().find(Fault::is_error).map_or(Ok(group), Err)
    }
}

/// A file has a word, and in a strict file no `gap` stands before it.
pub(crate) fn start(gap: &[u8], is_empty: bool, strict: bool) -> Option<Fault<'_>> {
    if is_empty {
        Some(Fault::error(Kind::Empty, &gap[..0]))
    } else if strict && !gap.is_empty() {
        Some(Fault::error(Kind::LeadingSpace, &gap[..0]))
    } else {
        None
    }
}

/// What a group means, and its faults. If one of those is an error, the meaning must not be used.
pub(crate) fn group<'a>(tree: &ast::Group<'a>, strict: bool) -> (Group, Vec<Fault<'a>>) {
    let mut faults = Vec::new();
    if strict {
        strict::count_and_spelling(tree, &mut faults);
    }
    let friends = friends(tree, strict, &mut faults);
    let messages = messages(tree, &mut faults);
    if strict {
        strict::messages(tree, &friends, &mut faults);
        strict::words(tree, &mut faults);
        strict::spacing(tree, &mut faults);
    } else {
        let not_ascii = tree.words().filter(|word| !word.text.is_ascii());
        faults.extend(not_ascii.filter_map(|word| text(word.text).err()));
        faults.extend(slips::warning(tree));
    }

    // Only a group that was built or changed in code can have these faults.
    let people = tree.friend_lists.len();
    if people == 0 || people > MAX_PEOPLE as usize {
        faults.push(Fault::error(Kind::ImpossibleCount, tree.count.word.text));
    }
    if tree.names.len() != people {
        faults.push(Fault::error(Kind::WrongNumberOfNames, tree.count.word.text));
    }

    let names = Words::new(tree.names.iter().map(|name| name.text));
    let attributes = Words::new(tree.attributes().map(|attribute| attribute.text));
    (Group { names, friends, messages, attributes }, faults)
}

/// Each friend is another person of the group, and is listed once. Any other is left out of the graph.
fn friends<'a>(tree: &ast::Group<'a>, strict: bool, faults: &mut Vec<Fault<'a>>) -> Graph {
    let mut graph = Graph::default();
    let mut last_listed_by = vec![None; tree.friend_lists.len()];
    let mut friends = Vec::new();
    for (owner, list) in (0..).zip(&tree.friend_lists) {
        for number in &list.friends {
            match tree.person(number) {
                None => faults.push(no_such_person(tree, number)),
                Some(friend) if friend == owner => {
                    faults.push(Fault::error_if(strict, Kind::OwnFriend, number.word.text));
                }
                Some(friend) if last_listed_by[friend as usize] == Some(owner) => {
                    faults.push(Fault::error_if(strict, Kind::RepeatedFriend, number.word.text));
                }
                Some(friend) => {
                    last_listed_by[friend as usize] = Some(owner);
                    friends.push(friend);
                }
            }
        }
        graph.push(friends.drain(..));
    }
    graph
}

/// Each message starts at a person of the group, and has valid thresholds.
fn messages<'a>(tree: &ast::Group<'a>, faults: &mut Vec<Fault<'a>>) -> Vec<(Index, [i64; 2])> {
    let mut messages = Vec::with_capacity(tree.messages.len());
    for message in &tree.messages {
        let origin = tree.person(&message.originator);
        if origin.is_none() {
            faults.push(no_such_person(tree, &message.originator));
        }
        match thresholds(&message.thresholds) {
            Ok(thresholds) => messages.push((origin.unwrap_or_default(), thresholds)),
            Err(fault) => faults.push(fault),
        }
    }
    messages
}

fn no_such_person<'a>(tree: &ast::Group<'a>, &number: &Number<'a>) -> Fault<'a> {
    Fault::error(Kind::NoSuchPerson { number, people: tree.friend_lists.len() }, number.word.text)
}

/// `T1` and `T2` fit in 64 bits, and are in order.
pub(crate) fn thresholds<'a>([t1, t2]: &[Number<'a>; 2]) -> Result<[i64; 2], Fault<'a>> {
    let fault = match (t1.value, t2.value) {
        (Some(first), Some(second)) if first <= second => return Ok([first, second]),
        (Some(first), Some(second)) => Fault::error(Kind::ThresholdOrder(first, second), t1.word.text),
        (None, _) => Fault::error(Kind::ThresholdTooLarge, t1.word.text),
        (_, None) => Fault::error(Kind::ThresholdTooLarge, t2.word.text),
    };
    Err(fault.seen_after(&t2.word))
}

/// A word is UTF-8. U+FFFD is refused like broken UTF-8, because two damaged names could become one.
pub(crate) fn text(word: &[u8]) -> Result<&str, Fault<'_>> {
    match str::from_utf8(word) {
        Ok(text) if !text.contains(char::REPLACEMENT_CHARACTER) => Ok(text),
        _ => Err(Fault::error(Kind::NotUtf8, word)),
    }
}

/// Nothing follows the final `0`. By default further zeros pass, because the published sample has one.
pub(crate) fn end<'a>(end: &End<'a>, strict: bool) -> Vec<Fault<'a>> {
    if strict {
        return strict::end(end);
    }
    let extra = end.ignored.iter().find(|word| !as_number(word.text).is_some_and(|number| number.is_zero()));
    Vec::from_iter(extra.map(|word| Fault::warning(Kind::TextAfterEnd, word.text)))
}

/// The fault of a file that ends with its `last` group.
pub(crate) fn missing_end<'a>(last: &ast::Group<'a>, strict: bool) -> Fault<'a> {
    Fault::error_if(strict, Kind::MissingEnd, last.names.last().unwrap_or(&last.count.word).end())
}
