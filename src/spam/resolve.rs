//! From a group as it was written to the group that it stands for.

use super::ast;
use super::graph::Graph;
use super::group::Group;
use super::options::Options;
use super::validate::meaning::{Friend, friends, person, thresholds};
use super::validate::{self, Fault};
use super::words::Words;
use crate::diagnostic::Severity;

/// Validates by the default reading, and fails with the first error. Warnings are passed over: a
/// friend who is listed twice counts once, and nobody is their own friend.
impl<'a> TryFrom<&ast::Group<'a>> for Group {
    type Error = Fault<'a>;

    fn try_from(group: &ast::Group<'a>) -> Result<Self, Fault<'a>> {
        let faults = validate::group(group, &Options::default());
        faults
            .into_iter()
            .find(|fault| fault.severity() == Severity::Error)
            .map_or_else(|| Ok(resolve(group, b"")), Err)
    }
}

/// The meaning of a `group` in which validation found no error. `source` may be the text it was parsed from.
pub(super) fn resolve(group: &ast::Group<'_>, source: &[u8]) -> Group {
    let people = group.friend_lists.len();
    let lists = (0..).zip(&group.friend_lists).map(|(owner, list)| {
        friends(list, owner, people).filter_map(|(_, friend)| match friend {
            Friend::New(friend) => Some(friend),
            Friend::Repeated | Friend::Owner | Friend::Nobody => None,
        })
    });
    let messages = group.messages.iter().map(|message| {
        (person(&message.originator, people).unwrap_or_default(), thresholds(&message.thresholds).unwrap_or_default())
    });
    let attributes = group.messages.iter().flat_map(|message| &message.attributes);
    Group {
        names: words(group.names.iter(), source),
        friends: Graph::from_lists(lists, group.friend_lists.iter().map(|list| list.friends.len()).sum()),
        messages: messages.collect(),
        attributes: words(attributes, source),
    }
}

/// The texts of `words`. Where they stand in `source`, that stretch is copied whole: a copy of each
/// word by itself costs a twentieth of a run on contest groups.
fn words<'w>(words: impl DoubleEndedIterator<Item = &'w ast::Word<'w>> + Clone, source: &[u8]) -> Words {
    let in_place = || {
        let stretch =
            source.get(words.clone().next()?.span(source)?.start..words.clone().next_back()?.span(source)?.end)?;
        let mut spans = Vec::with_capacity(words.size_hint().0);
        words.clone().try_for_each(|word| word.span(stretch).map(|span| spans.push(span)))?;
        Some(Words::within(str::from_utf8(stretch).ok()?, spans))
    };
    in_place().unwrap_or_else(|| {
        let mut copies = Words::default();
        words.for_each(|word| copies.push(&String::from_utf8_lossy(word.text())));
        copies
    })
}
