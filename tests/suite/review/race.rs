//! The race over time.

use std::collections::HashSet;
use std::num::NonZeroU32;

use jiff::Timestamp;
use proptest::collection::vec;
use proptest::sample::select;
use tallygram::Source;
use tallygram::diagnostic::Findings;
use tallygram::poll::{Ledger, Rules, Run};
use tallygram::review::facts::Race;

use crate::support::for_all;
use crate::support::votes::{BASE, START, Vote};

fn at(second: u64) -> Timestamp {
    Timestamp::from_second((START + second).cast_signed()).unwrap()
}

fn race(vote: &Vote, start: u64, seconds: u32, steps: u16) -> Race {
    let (rules, source) = (Rules::default(), Source::new("vote.csv", std::io::Cursor::new(vote.csv())));
    let ledger = Ledger::read(vec![source.into()], &rules, Run::default(), &mut Findings::default()).unwrap();
    Race::of(&ledger, &rules, at(start), NonZeroU32::new(seconds).unwrap(), steps)
}

#[test]
fn each_stage_has_the_counted_votes_that_came_before_it() {
    let messages = vec((0..30_u64, 0..12_u64, select(&["1", "2", "3", "4", "x"][..])), 1..30);
    for_all(100, &(messages, 0..10_u64, 1..6_u32, 0..8_u16), |(mut messages, start, seconds, steps)| {
        messages.sort_by_key(|&(second, sender, _)| (second, sender));
        let before = |end: u64| {
            let (mut senders, mut votes) = (HashSet::new(), vec![0; 4]);
            for &(second, sender, text) in &messages {
                if second < end && text != "x" && senders.insert(sender) {
                    votes[text.parse::<usize>().unwrap() - 1] += 1;
                }
            }
            (at(end), votes.into())
        };
        let expected: Vec<_> = (0..=steps).map(|step| before(start + u64::from(step) * u64::from(seconds))).collect();
        let vote = Vote(messages.iter().map(|&(second, sender, text)| (second, BASE + sender, text.into())).collect());
        assert_eq!(race(&vote, start, seconds, steps).stages, expected);
    });
}

#[test]
fn the_lead_is_taken_for_good_only_from_another_leader() {
    let cases = [
        (&["1", "2", "2"][..], Some(3)),
        (&["2", "1", "1", "2", "2", "2"], Some(5)),
        (&["2", "1", "2"], None),
        (&["2", "2", "1"], None),
        (&["1", "2"], None),
        (&["x"], None),
    ];
    for (texts, second) in cases {
        assert_eq!(race(&Vote::of(texts), 0, 1, 8).overtaken(), second.map(at), "{texts:?}");
    }
}
