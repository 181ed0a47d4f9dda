//! What is shown without a verdict. As tests, these figures would raise alarms on honest votes.

mod texts;
pub(super) mod timeline;

use self::texts::UncountedMessages;
pub use self::texts::UncountedText;
use self::timeline::{Arrival, MessageCounts, Timeline};
pub use self::timeline::{Minute, Peak};
use super::standing::add_each;
use crate::app::recount::{Decided, Fate, Ledger, Rules, VoteLimit};

#[derive(Debug, Default)]
pub struct Facts {
    /// For each choice, its voters.
    pub support: Vec<Support>,
    /// The minutes in which a message of this poll came, in order.
    pub minutes: Vec<Minute>,
    pub peak: Option<Peak>,
    /// Whether the messages have dates, and none has a time of day.
    pub has_only_dates: bool,
    /// The ten texts that name no choice and had most senders.
    pub texts: Vec<UncountedText>,
    /// For each of the ledger's parts, what became of its messages.
    pub parts: Vec<PartFates>,
    /// For each of the ledger's inputs, how many distinct senders it has. All unusable senders count as one.
    pub senders: Vec<u64>,
    pub(super) timelines: Vec<Timeline>,
}

/// How many messages of one file, sheet or member of an archive met each fate, indexed by `fate as usize`.
pub type PartFates = [u64; Fate::ALL.len()];

/// The senders who voted for one choice. A sender who split their votes is a voter for each choice that got one.
#[derive(Clone, Copy, Debug, Default)]
pub struct Support {
    pub voters: u64,
    pub votes: u64,
    /// How many of them reached a cap that kept them from voting for it once more. Where the caps start afresh in
    /// each group, one group is enough.
    pub at_cap: u64,
}

impl Support {
    #[expect(clippy::cast_precision_loss, reason = "counts of messages are far below 2^53")]
    pub fn votes_per_voter(&self) -> f64 {
        self.votes as f64 / self.voters.max(1) as f64
    }
}

impl Facts {
    /// Gathers them all in one pass over the ledger.
    pub fn of(ledger: &Ledger, rules: &Rules) -> Self {
        let blank = || Self {
            support: vec![Support::default(); rules.choices.labels().len()],
            parts: vec![PartFates::default(); ledger.parts().len()],
            senders: vec![0; ledger.inputs().len()],
            ..Self::default()
        };
        let counts = MessageCounts::new(ledger);
        let start = || (blank(), UncountedMessages::default(), Vec::new());
        let shards = ledger.fold(rules, start, |(facts, uncounted, arrivals), messages| {
            facts.add_fates(messages, ledger);
            facts.add_support(messages, rules);
            uncounted.add_sender(messages);
            arrivals.extend(messages.iter().filter_map(|message| Arrival::of(message, ledger)));
            if arrivals.len() >= Arrival::BATCH {
                counts.add(arrivals);
            }
        });

        let mut facts = blank();
        let mut all_uncounted = UncountedMessages::default();
        for (shard, uncounted, mut arrivals) in shards {
            facts.add_shard(&shard);
            all_uncounted.merge(uncounted);
            counts.add(&mut arrivals);
        }
        let timelines = counts.into_timelines(ledger);
        Self {
            minutes: timeline::minutes(&timelines),
            peak: timeline::peak(&timelines),
            has_only_dates: !timelines.is_empty() && !timelines.iter().any(Timeline::has_clock),
            texts: all_uncounted.commonest(ledger),
            timelines,
            ..facts
        }
    }

    /// Adds one sender's messages to the parts and inputs that they came from.
    fn add_fates(&mut self, messages: &[Decided], ledger: &Ledger) {
        let mut inputs = Vec::new();
        for message in messages {
            self.parts[message.part][message.fate as usize] += 1;
            inputs.push(ledger.parts()[message.part].input);
        }
        inputs.sort_unstable();
        inputs.dedup();
        for input in inputs {
            self.senders[input] += 1;
        }
    }

    /// Adds one sender to the support of each choice that they voted for.
    fn add_support(&mut self, messages: &[Decided], rules: &Rules) {
        // A vote is its choice, and the group whose caps it counts against.
        let counted = messages.iter().filter(|message| message.fate == Fate::Counted);
        let mut votes: Vec<_> = counted.filter_map(|vote| Some((vote.choice?, vote.cap_group as usize))).collect();
        votes.sort_unstable();
        let mut votes_in_group = vec![0; votes.iter().map(|&(_, group)| group + 1).max().unwrap_or(0)];
        for &(_, group) in &votes {
            votes_in_group[group] += 1;
        }
        let reaches = |cap: VoteLimit, votes: usize| cap.get().is_some_and(|cap| votes >= cap.into());
        let is_capped = |same: &[(usize, usize)]| {
            reaches(rules.votes_per_sender, votes_in_group[same[0].1]) || reaches(rules.votes_per_choice, same.len())
        };
        for for_choice in votes.chunk_by(|one, next| one.0 == next.0) {
            let support = &mut self.support[for_choice[0].0];
            support.voters += 1;
            support.votes += for_choice.len() as u64;
            support.at_cap += u64::from(for_choice.chunk_by(PartialEq::eq).any(is_capped));
        }
    }

    /// Adds what another thread counted of other senders.
    fn add_shard(&mut self, shard: &Self) {
        for (support, more) in self.support.iter_mut().zip(&shard.support) {
            support.voters += more.voters;
            support.votes += more.votes;
            support.at_cap += more.at_cap;
        }
        for (part, more) in self.parts.iter_mut().zip(&shard.parts) {
            add_each(part, more);
        }
        add_each(&mut self.senders, &shard.senders);
    }
}
