//! Counts that might have been, and differ from the true one by so few voters that they would show how those voted.

use std::cell::LazyCell;

use super::census::Census;
use super::crowd::{Crowd, Person};
use crate::app::recount::texts::MIN_PEOPLE;
use crate::app::recount::{Decided, Fate};
use crate::app::review::announced::Comparison;
use crate::app::review::answers::Review;
use crate::app::review::variants::Change;

#[derive(Default)]
pub struct Withheld {
    /// The variants in which fewer than five voters could change the outcome. Whether they do plays no part here,
    /// or the silence would tell it.
    pub variants: Vec<Change>,
    /// Whether to be silent about other closing times. The voters between the true one and that which gives the
    /// announced figures must pass the rule. If none gives them, saying so would tell what a late voter did not choose.
    pub closing: bool,
}

impl Withheld {
    pub fn of(review: &Review<'_>, census: &Census) -> Self {
        let count = LazyCell::new(|| Count::of(review));
        let margin = review.decision.margin.max(1);
        let mut variants = Vec::new();
        // Each message moves the margin by one at most, so a clear result needs no further counts.
        if census.most_messages as u64 * (MIN_PEOPLE as u64 - 1) >= margin {
            for variant in &review.variants {
                let (voters, messages) = count.difference(review, variant.change);
                if !voters.is_many() && messages >= margin {
                    variants.push(variant.change);
                }
            }
        }
        let held = review.announced.as_ref().and_then(Comparison::held_at);
        Self {
            variants,
            closing: !held.is_some_and(|time| count.difference(review, Change::CloseLater(time)).0.passes()),
        }
    }
}

/// The true count, message by message.
struct Count {
    /// Whether each message counts, by its index.
    is_vote: Vec<bool>,
}

impl Count {
    fn of(review: &Review<'_>) -> Self {
        let shards = review.ledger.fold(review.rules, Vec::new, |votes, messages| {
            votes.extend(messages.iter().filter(|message| message.fate == Fate::Counted).map(|vote| vote.index));
        });
        let votes = || shards.iter().flatten().map(|&index| index as usize);
        let mut is_vote = vec![false; votes().max().map_or(0, |last| last + 1)];
        for index in votes() {
            is_vote[index] = true;
        }
        Self { is_vote }
    }

    /// The senders of the messages that count only with the `change` or only without it, and how many those messages are.
    fn difference(&self, review: &Review<'_>, change: Change) -> (Crowd, u64) {
        let mut all = <(Crowd, u64)>::default();
        let Some(rules) = change.applied(review.rules) else { return all };
        let differs = |message: &&Decided| {
            (message.fate == Fate::Counted) != (self.is_vote.get(message.index as usize) == Some(&true))
        };
        let shards = review.ledger.fold(&rules, <(Crowd, u64)>::default, |(senders, differing), messages| {
            if let count @ 1.. = messages.iter().filter(differs).count() as u64 {
                senders.add(Person::choosing(messages, differs));
                *differing += count;
            }
        });
        for (senders, differing) in shards {
            all.0.join(&senders);
            all.1 += differing;
        }
        all
    }
}
