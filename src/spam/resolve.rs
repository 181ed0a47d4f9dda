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
        faults.into_iter().find(|fault| fault.severity() == Severity::Error).map_or_else(|| Ok(resolve(group)), Err)
    }
}

/// The meaning of a `group` in which validation found no error.
pub(super) fn resolve(group: &ast::Group<'_>) -> Group {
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
        names: Words::from_checked(group.names.iter().map(ast::Word::text)),
        friends: Graph::from_lists(lists),
        messages: messages.collect(),
        attributes: Words::from_checked(attributes.map(ast::Word::text)),
    }
}
