//! The race: the count as it would have been had voting closed at the end of each stretch of time.
//!
//! A reader can subtract the groups from the race, as one window from the count at a minute before its end. So two
//! stretches stay apart only if no row of the table of groups has votes on both sides, or if some one row passes the
//! rule in both. Then every sum and difference of stretches and rows is either of nobody, or takes in a whole set that
//! passes. Without groups, the poll is one row, and this only says that each stretch passes.

use std::collections::VecDeque;
use std::ops::Range;

use foldhash::HashMap;
use jiff::Timestamp;

use super::census::Census;
use super::crowd::{Crowd, Person, Pool, pool};
use crate::app::recount::{Decided, Effect, Fate, Keep, Ledger, Rules, RunningBallot};
use crate::app::review::standing::{Standing, add_each};

/// Fewer stretches than this make no race.
const MIN_STRETCHES: usize = 3;

pub struct Race {
    /// In order of time. No vote came between two of them.
    pub stretches: Vec<Stretch>,
    /// Whether any of them is several steps, which were pooled.
    pub is_pooled: bool,
}

pub struct Stretch {
    pub times: Range<Timestamp>,
    /// The count at its end.
    pub standing: Standing,
}

/// What happened between two neighbouring edges.
#[derive(Clone)]
struct Step {
    /// The votes for each choice that were cast, and those that a later vote replaced.
    cast: Vec<u64>,
    replaced: Vec<u64>,
    /// For each row of the table of groups whose votes changed, the voters who changed the count.
    voters: Vec<Option<Crowd>>,
}

impl Race {
    /// The race in steps between these `edges`, which are in order and enclose every vote. `None` if it would have too
    /// few stretches.
    pub fn of(ledger: &Ledger, rules: &Rules, census: &Census, edges: &[Timestamp]) -> Option<Self> {
        let steps = steps(ledger, rules, census, edges);
        let mut race = Self { stretches: Vec::new(), is_pooled: false };
        let mut standing = Standing::empty(rules);
        for Pool { members, .. } in stretches(&steps) {
            for step in members.iter().map(|&step| &steps[step]) {
                for (choice, votes) in standing.votes.iter_mut().enumerate() {
                    *votes = *votes + step.cast[choice] - step.replaced[choice];
                }
            }
            let times = edges[*members.first()?]..edges[members.last()? + 1];
            race.stretches.push(Stretch { times, standing: standing.clone() });
            race.is_pooled |= members.len() > 1;
        }
        (race.stretches.len() >= MIN_STRETCHES).then_some(race)
    }

    /// The first stretch from whose end on the winner always leads, if another choice led at the end of an earlier one.
    pub fn overtaking(&self) -> Option<&Stretch> {
        let leaders: Vec<_> = self.stretches.iter().map(|stretch| stretch.standing.winner()).collect();
        let winner = (*leaders.last()?)?;
        if leaders.iter().flatten().all(|&leader| leader == winner) {
            return None;
        }
        self.stretches.get(leaders.iter().rposition(|&leader| leader != Some(winner))? + 1)
    }

    /// The stretch in which `time` lies, or the pause between two stretches.
    pub fn around(&self, time: Timestamp) -> Option<Range<Timestamp>> {
        let edges: Vec<_> =
            self.stretches.iter().flat_map(|stretch| [stretch.times.start, stretch.times.end]).collect();
        edges.windows(2).map(|pair| pair[0]..pair[1]).find(|times| times.contains(&time))
    }
}

fn steps(ledger: &Ledger, rules: &Rules, census: &Census, edges: &[Timestamp]) -> Vec<Step> {
    let no_votes = Standing::empty(rules).votes;
    let blank = Step { cast: no_votes.clone(), replaced: no_votes, voters: vec![None; census.shown.len() + 1] };
    let blank = vec![blank; edges.len().saturating_sub(1)];
    let start = || (blank.clone(), RunningBallot::new(rules));
    let shards = ledger.fold(rules, start, |(steps, ballot), messages| {
        let person = Person::of(messages);
        // The rows of the sender's votes that stand, oldest first, for each cap and choice.
        let mut standing = HashMap::<_, VecDeque<_>>::default();
        ballot.clear();
        for vote in messages.iter().filter(|message| ever_counted(message, rules)) {
            let (Some(choice), Some(step)) = (vote.choice, step_of(vote, edges, steps)) else { continue };
            let row = census.row_of(vote);
            let mut replaced = None;
            if rules.keep == Keep::Last {
                standing.entry((vote.cap_group, choice)).or_default().push_back(row);
                if let Effect::Replaces(earlier) = ballot.add(choice, vote.cap_group) {
                    let its_row = standing.get_mut(&(vote.cap_group, earlier)).and_then(VecDeque::pop_front);
                    replaced = its_row.map(|its_row| (earlier, its_row));
                }
            }
            let person = if vote.fate == Fate::Counted { person } else { person.formerly(choice) };
            step.add(person, (choice, row), replaced);
        }
    });
    let mut all = blank;
    for (steps, _) in shards {
        for (step, more) in all.iter_mut().zip(&steps) {
            step.join(more);
        }
    }
    all
}

/// Whether a message was a vote when it came, even if a later one took its place.
fn ever_counted(message: &Decided, rules: &Rules) -> bool {
    message.fate == Fate::Counted || (message.fate == Fate::Repeat && rules.keep == Keep::Last)
}

fn step_of<'a>(vote: &Decided, edges: &[Timestamp], steps: &'a mut [Step]) -> Option<&'a mut Step> {
    let time = vote.time?;
    steps.get_mut(edges.partition_point(|&edge| edge <= time).checked_sub(1)?)
}

impl Step {
    /// Adds a vote, and takes away the one that it replaces. Each is its choice and its row.
    fn add(&mut self, person: Person, vote: (usize, usize), replaced: Option<(usize, usize)>) {
        if replaced == Some(vote) {
            return;
        }
        self.cast[vote.0] += 1;
        if let Some((choice, _)) = replaced {
            self.replaced[choice] += 1;
        }
        for (_, row) in replaced.into_iter().chain([vote]) {
            let voters = self.voters[row].get_or_insert_default();
            // Someone who only sends the same choice again leaves the count as it was, and so hides nobody.
            if replaced.is_none_or(|(choice, _)| choice != vote.0) {
                voters.add(person);
            }
        }
    }

    fn join(&mut self, other: &Self) {
        add_each(&mut self.cast, &other.cast);
        add_each(&mut self.replaced, &other.replaced);
        for (voters, more) in self.voters.iter_mut().zip(&other.voters) {
            if let Some(more) = more {
                voters.get_or_insert_default().join(more);
            }
        }
    }
}

/// The steps in which something happened, pooled as the top of this file says.
fn stretches(steps: &[Step]) -> Vec<Pool> {
    let has_votes = |steps: &[Step], row: usize| steps.iter().any(|step| step.voters[row].is_some());
    let splits_a_row = |step: usize| {
        let (before, after) = steps.split_at(step);
        (0..steps[step].voters.len()).any(|row| has_votes(before, row) && has_votes(after, row))
    };
    let mut alone = Vec::new();
    for (index, step) in steps.iter().enumerate().filter(|(_, step)| step.voters.iter().any(Option::is_some)) {
        let crowds = step.voters.iter().cloned().map(Option::unwrap_or_default).collect();
        alone.push(Pool { members: vec![index], crowds });
    }

    let mut stretches = Vec::new();
    for period in alone.chunk_by(|_, next| splits_a_row(next.members[0])) {
        let mut pools = pool(period.iter().cloned());
        pools.dedup_by(|next, kept| {
            let stay_apart = kept.crowds.iter().zip(&next.crowds).any(|(one, other)| one.passes() && other.passes());
            if !stay_apart {
                kept.join(next);
            }
            !stay_apart
        });
        stretches.extend(pools);
    }
    stretches
}
