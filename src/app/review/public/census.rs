//! Which sources have enough senders to be named, and which groups have enough voters to be shown.

use super::crowd::{Crowd, Person, Pool, pool};
use crate::app::recount::{Decided, Fate, Group, Ledger, Rules};

/// How many groups are shown by themselves at most. The smaller ones are pooled.
const MAX_SHOWN: usize = 200;

pub struct Census {
    /// The groups that are shown by themselves, as indices in the ledger's groups, in order.
    pub shown: Vec<usize>,
    /// The other groups that have a vote. They are shown as one.
    pub pooled: Vec<usize>,
    /// The most messages that one sender sent.
    pub(super) most_messages: usize,
    /// For each of the ledger's parts, the senders of its rows that were received and passed the filters.
    senders: Vec<Crowd>,
    /// The group of each message, by the message's index. It is empty if the poll has no groups.
    group_of: Vec<u16>,
}

impl Census {
    pub fn of(ledger: &Ledger, rules: &Rules) -> Self {
        let groups = ledger.outcome().groups();
        let group_of = ledger.group_of_each_message(rules);
        let nobody = || [ledger.parts().len(), groups.len()].map(|length| vec![Crowd::default(); length]);
        let shards = ledger.fold(
            rules,
            || (nobody(), 0),
            |([senders, voters], most), messages| {
                *most = messages.len().max(*most);
                let person = Person::of(messages);
                for message in messages {
                    if !matches!(message.fate, Fate::NotReceived | Fate::Filtered) {
                        senders[message.part].add(person);
                    }
                    if let Some(&group) = group_of.get(message.index as usize).filter(|_| message.fate == Fate::Counted)
                    {
                        voters[usize::from(group)].add(person);
                    }
                }
            },
        );
        let mut all = nobody();
        for (shard, _) in &shards {
            for (crowd, more) in all.iter_mut().flatten().zip(shard.iter().flatten()) {
                crowd.join(more);
            }
        }
        let [senders, voters] = all;
        let (shown, pooled) = shown_and_pooled(groups, voters);
        let most_messages = shards.iter().map(|&(_, most)| most).max().unwrap_or(0);
        Self { shown, pooled, most_messages, senders, group_of }
    }

    /// Whether these parts of the ledger have enough senders for a name or a value of theirs to be shown.
    pub fn has_many_senders(&self, parts: impl IntoIterator<Item = usize>) -> bool {
        let mut senders = Crowd::default();
        for part in parts {
            senders.join(&self.senders[part]);
        }
        senders.is_many()
    }

    /// The row of the table of groups that a message belongs to. That of the pooled groups comes after the shown ones.
    pub(super) fn row_of(&self, message: &Decided) -> usize {
        let group = self.group_of.get(message.index as usize);
        group.and_then(|&group| self.shown.binary_search(&group.into()).ok()).unwrap_or(self.shown.len())
    }
}

/// The groups that fail become one, which takes in the next smallest until it passes.
fn shown_and_pooled(groups: &[Group], voters: Vec<Crowd>) -> (Vec<usize>, Vec<usize>) {
    let with_votes = voters.into_iter().enumerate().filter(|(_, crowd)| !crowd.is_empty());
    let mut alone: Vec<_> =
        with_votes.map(|(group, crowd)| Pool { members: vec![group], crowds: vec![crowd] }).collect();
    alone.sort_by_key(|group| (group.passes(), groups[group.members[0]].outcome.participants()));
    let failing = alone.partition_point(|group| !group.passes());
    let (small, large) = alone.split_at(failing.max(alone.len().saturating_sub(MAX_SHOWN)));

    let others = small.iter().cloned().reduce(|mut others, group| {
        others.join(&group);
        others
    });
    let mut pools = pool(others.into_iter().chain(large.iter().cloned())).into_iter().map(|pool| pool.members);
    let pooled = if small.is_empty() { Vec::new() } else { pools.next().unwrap_or_default() };
    let mut shown: Vec<_> = pools.flatten().collect();
    shown.sort_unstable();
    (shown, pooled)
}
