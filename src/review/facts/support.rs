//! How many senders stand behind each choice's votes.

use crate::poll::{Decided, Fate, Rules, VoteLimit};

/// The senders who voted for one choice. A sender who split their votes is a voter for each choice that got one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Support {
    /// How many they are.
    pub voters: u64,
    /// Their counted votes for it.
    pub votes: u64,
    /// How many of them could not have voted for it once more.
    pub at_cap: u64,
}

impl Support {
    /// The mean of their votes for it; 0 without voters.
    #[must_use]
    #[expect(clippy::cast_precision_loss, reason = "counts of messages are far below 2^53")]
    pub fn votes_per_voter(&self) -> f64 {
        self.votes as f64 / self.voters.max(1) as f64
    }
}

/// Every choice's support among the senders seen so far.
pub(super) struct Supporters {
    pub support: Vec<Support>,
    /// One sender's votes. It is kept only to be used again.
    votes: Vec<usize>,
}

impl Supporters {
    pub fn new(rules: &Rules) -> Self {
        Self { support: vec![Support::default(); rules.choices.labels().len()], votes: Vec::new() }
    }

    pub fn add(&mut self, messages: &[Decided], rules: &Rules) {
        let reaches = |cap: VoteLimit, votes: &[usize]| cap.get().is_some_and(|cap| votes.len() >= cap.into());
        self.votes.clear();
        self.votes
            .extend(messages.iter().filter(|message| message.fate == Fate::Counted).filter_map(|vote| vote.choice));
        self.votes.sort_unstable();
        for same in self.votes.chunk_by(PartialEq::eq) {
            let support = &mut self.support[same[0]];
            support.voters += 1;
            support.votes += same.len() as u64;
            support.at_cap +=
                u64::from(reaches(rules.votes_per_sender, &self.votes) || reaches(rules.votes_per_choice, same));
        }
    }

    pub fn merge(&mut self, other: &Self) {
        for (support, more) in self.support.iter_mut().zip(&other.support) {
            support.voters += more.voters;
            support.votes += more.votes;
            support.at_cap += more.at_cap;
        }
    }
}
