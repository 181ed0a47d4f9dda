//! What is shown without a verdict. As tests, these figures would raise alarms on honest votes.

mod race;
mod texts;
pub(super) mod timeline;

pub use self::race::Race;
use self::texts::UncountedMessages;
pub use self::texts::UncountedText;
use self::timeline::{Arrival, MessageCounts, Timeline};
pub use self::timeline::{Minute, Peak};
use super::standing::add_each;
use crate::app::recount::{Decided, Fate, Ledger, Rules, VoteLimit};

#[derive(Debug)]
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
    /// How many messages name a choice and have no usable sender.
    pub(super) unusable_votes: u64,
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
        let start = || Shard::new(ledger, rules);
        let counts = MessageCounts::new(ledger);
        let shards = ledger.fold(rules, start, |shard, messages| {
            shard.add_sender(messages, ledger, rules);
            if shard.arrivals.len() >= Arrival::BATCH {
                counts.add(&mut shard.arrivals);
            }
        });
        let Shard { support, parts, senders, unusable_votes, uncounted, mut arrivals, .. } =
            shards.into_iter().fold(start(), Shard::merged);
        counts.add(&mut arrivals);
        let timelines = counts.into_timelines(ledger);
        Self {
            support,
            minutes: timeline::minutes(&timelines),
            peak: timeline::peak(&timelines),
            has_only_dates: !timelines.is_empty() && !timelines.iter().any(Timeline::has_clock),
            texts: uncounted.commonest(ledger),
            parts,
            senders,
            unusable_votes,
            timelines,
        }
    }
}

/// The facts about the senders that one thread has seen.
struct Shard {
    support: Vec<Support>,
    parts: Vec<PartFates>,
    senders: Vec<u64>,
    unusable_votes: u64,
    uncounted: UncountedMessages,
    arrivals: Vec<Arrival>,
    /// Buffers that are used again for each sender. A vote is its choice, and the group whose caps it counts against.
    votes: Vec<(usize, usize)>,
    votes_in_group: Vec<usize>,
    inputs: Vec<usize>,
}

impl Shard {
    fn new(ledger: &Ledger, rules: &Rules) -> Self {
        Self {
            support: vec![Support::default(); rules.choices.labels().len()],
            parts: vec![PartFates::default(); ledger.parts().len()],
            senders: vec![0; ledger.inputs().len()],
            unusable_votes: 0,
            uncounted: UncountedMessages::default(),
            arrivals: Vec::new(),
            votes: Vec::new(),
            votes_in_group: Vec::new(),
            inputs: Vec::new(),
        }
    }

    fn add_sender(&mut self, messages: &[Decided], ledger: &Ledger, rules: &Rules) {
        self.add_support(messages, rules);
        self.uncounted.add_sender(messages);
        self.inputs.clear();
        for message in messages {
            let part = &ledger.parts()[message.part];
            self.parts[message.part][message.fate as usize] += 1;
            self.unusable_votes += u64::from(message.fate == Fate::InvalidSender && message.choice.is_some());
            self.arrivals.extend(Arrival::of(message, part.source()));
            self.inputs.push(part.input());
        }
        self.inputs.sort_unstable();
        self.inputs.dedup();
        for &input in &self.inputs {
            self.senders[input] += 1;
        }
    }

    fn add_support(&mut self, messages: &[Decided], rules: &Rules) {
        let reaches = |cap: VoteLimit, votes: usize| cap.get().is_some_and(|cap| votes >= cap.into());
        let counted = messages.iter().filter(|message| message.fate == Fate::Counted);
        self.votes.clear();
        self.votes.extend(counted.filter_map(|vote| Some((vote.choice?, vote.cap_group as usize))));
        self.votes.sort_unstable();
        self.votes_in_group.clear();
        for &(_, group) in &self.votes {
            self.votes_in_group.resize(self.votes_in_group.len().max(group + 1), 0);
            self.votes_in_group[group] += 1;
        }
        let is_capped = |same: &[(usize, usize)]| {
            reaches(rules.votes_per_sender, self.votes_in_group[same[0].1])
                || reaches(rules.votes_per_choice, same.len())
        };
        for for_choice in self.votes.chunk_by(|one, next| one.0 == next.0) {
            let support = &mut self.support[for_choice[0].0];
            support.voters += 1;
            support.votes += for_choice.len() as u64;
            support.at_cap += u64::from(for_choice.chunk_by(PartialEq::eq).any(is_capped));
        }
    }

    fn merged(mut self, other: Self) -> Self {
        for (support, more) in self.support.iter_mut().zip(other.support) {
            support.voters += more.voters;
            support.votes += more.votes;
            support.at_cap += more.at_cap;
        }
        for (part, more) in self.parts.iter_mut().zip(other.parts) {
            add_each(part, &more);
        }
        add_each(&mut self.senders, &other.senders);
        self.unusable_votes += other.unusable_votes;
        self.uncounted.merge(other.uncounted);
        self.arrivals.extend(other.arrivals);
        self
    }
}
