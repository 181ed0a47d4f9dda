//! Every combination of rules, against a model that compares each message with every other.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use proptest::prelude::*;
use tallygram::Source;
use tallygram::diagnostic::{Code, Findings};
use tallygram::jiff::Timestamp;
use tallygram::phone::Parser;
use tallygram::poll::{
    self, Column, DoubtKind, Fate, Input, Keep, Layout, Ledger, Matching, Outcome, Rules, Run, SenderKind, SenderList,
    Window, Zone,
};

use crate::support::for_all;

/// Each text, and its choice under each way of matching.
const TEXTS: [(&str, [Option<usize>; 3]); 6] = [
    ("yes", [Some(0); 3]),
    ("VOTE y", [Some(0); 3]),
    ("no", [Some(1); 3]),
    ("No!", [None, Some(1), Some(1)]),
    ("yes please", [None, None, Some(0)]),
    ("maybe", [None; 3]),
];

/// Two spellings of each sender, as numbers and as ids. Sender 0 is unusable, and id 2 is written like number 2.
const NUMBERS: [[&str; 2]; 4] = [["Bank"; 2], ["661", "+98 21 661"], ["662", "021-662"], ["+447700900123"; 2]];
const IDS: [[&str; 2]; 4] = [["null"; 2], ["ann@example.org", "Ann@Example.ORG"], ["662", " 662"], ["u-3"; 2]];

/// Each cell of the column `round`, and its value.
const ROUNDS: [(&str, Option<&str>); 4] = [("a", Some("a")), ("A", Some("a")), ("b", Some("b")), ("", None)];

const DIMENSIONS: [&str; 5] = ["source", "window", "day", "country", "round"];

/// The first and the last file belong to one source.
const SOURCES: [&str; 3] = ["north", "south", "north"];

/// Messages come in the six seconds from 19:59:57 UTC. Midnight in the poll's zone falls after the third.
fn time(second: u8) -> Timestamp {
    Timestamp::from_second(1_773_431_997 + i64::from(second)).unwrap()
}

const WINDOWS: [(&str, std::ops::Range<u8>); 2] = [("early", 0..2), ("late", 3..6)];

#[derive(Clone, Copy, Debug)]
struct Message {
    file: usize,
    sender: usize,
    text: usize,
    second: u8,
    /// 0 is none.
    id: usize,
    round: usize,
    received: bool,
    paid: bool,
}

#[derive(Clone, Copy, Debug)]
#[expect(clippy::struct_excessive_bools, reason = "each is a rule that is on or off")]
struct Setup {
    matching: usize,
    /// For each sender and for each choice; 0 is no cap.
    caps: [usize; 2],
    last: bool,
    timed: bool,
    from_until: bool,
    windows: bool,
    /// Whether the second file's source takes votes only in the seconds 1 to 3.
    narrowed: bool,
    filter: bool,
    /// Sender 1 may be barred, and sender 3 may be missing from a roll.
    barred: bool,
    roll: bool,
    /// Whether overlaps are merged, if that is stated.
    merge: Option<bool>,
    /// For each file: whether messages have ids, and whether senders are ids.
    message_ids: [bool; 3],
    sender_ids: [bool; 3],
    by: [bool; 5],
    cap_per: [bool; 5],
}

struct Model<'a> {
    all: &'a [Message],
    setup: Setup,
}

impl Model<'_> {
    fn sender(&self, at: usize) -> (bool, usize) {
        (self.setup.sender_ids[self.all[at].file], self.all[at].sender)
    }

    fn choice(&self, at: usize) -> Option<usize> {
        TEXTS[self.all[at].text].1[self.setup.matching]
    }

    fn passes(&self, at: usize) -> bool {
        self.all[at].received && (self.all[at].paid || !self.setup.filter)
    }

    fn group(&self, at: usize, dimensions: [bool; 5]) -> Vec<Option<&'static str>> {
        let Message { file, second, round, .. } = self.all[at];
        let values = [
            Some(SOURCES[file]),
            WINDOWS.iter().find(|(_, seconds)| seconds.contains(&second)).map(|(name, _)| *name),
            Some(if second < 3 { "2026-03-13" } else { "2026-03-14" }),
            [None, Some("98"), Some("98"), Some("44")][self.all[at].sender].filter(|_| !self.sender(at).0),
            ROUNDS[round].1,
        ];
        values.into_iter().zip(dimensions).filter(|&(_, is_used)| is_used).map(|(value, _)| value).collect()
    }

    fn order(&self) -> Vec<usize> {
        let mut order: Vec<_> = (0..self.all.len()).collect();
        order.sort_by_key(|&at| if self.setup.timed { self.all[at].second } else { 0 });
        order
    }

    /// The message that each one copies, with overlaps merged or not.
    fn originals(&self, merge: bool) -> Vec<Option<usize>> {
        let (all, order) = (self.all, self.order());
        let id = |at: usize| Some(all[at].id).filter(|&id| id > 0 && self.setup.message_ids[all[at].file]);
        let mut originals = vec![None; all.len()];
        // What each message stands for as the k-th for later files, if it takes such a place.
        let mut places = vec![None; all.len()];
        for (step, &at) in order.iter().enumerate().filter(|&(_, &at)| self.passes(at)) {
            let is_own = |other: &usize| self.passes(*other) && self.sender(*other) == self.sender(at);
            let before = || order[..step].iter().copied().filter(is_own);
            let alike =
                || before().filter(|&other| (all[other].second, all[other].text) == (all[at].second, all[at].text));
            let k = alike().filter(|&other| all[other].file == all[at].file).count();
            let kth = alike().filter(|&other| all[other].file < all[at].file).filter_map(|other| places[other]).nth(k);
            let by_id = before().find(|&other| id(at).is_some() && id(other) == id(at));
            let by_overlap = kth.filter(|&other| id(other).is_none() || id(at).is_none());
            originals[at] = by_id.or(by_overlap.filter(|_| merge));
            places[at] = if kth.is_none() { by_id.or(Some(at)) } else { by_id.or(by_overlap).is_none().then_some(at) };
        }
        originals
    }

    fn fates(&self) -> Vec<Fate> {
        let (all, setup, originals) = (self.all, self.setup, self.originals(self.setup.merge == Some(true)));
        let mut order = self.order();
        if setup.last {
            order.reverse();
        }
        let mut fates = vec![None; all.len()];
        for at in order {
            let Message { file, sender, second, received, .. } = all[at];
            let counted =
                || (0..all.len()).filter(|&other| fates[other] == Some(Fate::Counted) && self.shares_caps(other, at));
            let used = [counted().count(), counted().filter(|&other| self.choice(other) == self.choice(at)).count()];
            let is_outside = (setup.from_until && !(1..5).contains(&second))
                || (setup.windows && second == 2)
                || (setup.narrowed && file == 1 && !(1..4).contains(&second));
            let tried = [
                (!received, Fate::NotReceived),
                (!self.passes(at), Fate::Filtered),
                (originals[at].is_some(), Fate::Duplicate),
                (is_outside, Fate::OutsideWindow),
                (sender == 0, Fate::InvalidSender),
                (setup.barred && sender == 1, Fate::Barred),
                (setup.roll && sender == 3, Fate::NotOnRoll),
                (self.choice(at).is_none(), Fate::InvalidContent),
                (used.iter().zip(setup.caps).any(|(&used, cap)| cap > 0 && used >= cap), Fate::Repeat),
                (true, Fate::Counted),
            ];
            fates[at] = tried.into_iter().find(|(applies, _)| *applies).map(|(_, fate)| fate);
        }
        fates.into_iter().flatten().collect()
    }

    fn shares_caps(&self, one: usize, other: usize) -> bool {
        self.sender(one) == self.sender(other)
            && self.group(one, self.setup.cap_per) == self.group(other, self.setup.cap_per)
    }

    /// How many votes each choice has in each group that has any.
    fn votes(&self) -> BTreeMap<(Vec<Option<&'static str>>, Option<usize>), usize> {
        let mut votes = BTreeMap::new();
        for (at, _) in self.fates().into_iter().enumerate().filter(|&(_, fate)| fate == Fate::Counted) {
            *votes.entry((self.group(at, self.setup.by), self.choice(at))).or_default() += 1;
        }
        votes
    }

    /// Checks that `outcome` is that of the `members`.
    fn assert_outcome(&self, outcome: &Outcome, fates: &[Fate], members: &[usize]) {
        let with = |fate| members.iter().copied().filter(move |&at| fates[at] == fate);
        let naming = |choice, fate| with(fate).filter(|&at| self.choice(at) == Some(choice)).count() as u64;
        let senders: BTreeSet<_> = [Fate::InvalidContent, Fate::Repeat, Fate::Counted]
            .into_iter()
            .flat_map(with)
            .map(|at| self.sender(at))
            .collect();
        assert_eq!(outcome.votes(), [0, 1].map(|choice| naming(choice, Fate::Counted)));
        assert_eq!((outcome.participants(), outcome.total()), (senders.len() as u64, members.len() as u64));
        for &fate in Fate::ALL {
            assert_eq!(outcome.messages(fate), with(fate).count() as u64, "{fate:?}");
            assert_eq!(
                [0, 1].map(|choice| outcome.messages_for(choice, fate)),
                [0, 1].map(|choice| naming(choice, fate))
            );
        }
    }

    /// Checks that each message is in its own group and no other, so that the groups add up to the whole.
    fn assert_groups(&self, outcome: &Outcome, fates: &[Fate]) {
        let mut expected = BTreeMap::<_, Vec<_>>::new();
        for at in (0..self.all.len()).filter(|_| self.setup.by.contains(&true)) {
            let key: Vec<_> = self.group(at, self.setup.by).into_iter().map(|value| value.map(String::from)).collect();
            expected.entry(key).or_default().push(at);
        }
        for group in outcome.groups() {
            let key: Vec<_> = group.key.iter().map(|value| value.as_deref().map(str::to_lowercase)).collect();
            self.assert_outcome(&group.outcome, fates, &expected.remove(&key).unwrap());
        }
        assert!(expected.is_empty(), "{expected:?}");
    }

    fn rules(&self) -> Rules {
        let setup = self.setup;
        let mut rules = Rules::default();
        let choices = "yes,no".parse::<poll::Choices>().unwrap().with_alias("yes", ["y"]).unwrap();
        rules.choices = choices.with_keyword("vote").unwrap().with_matching(Matching::ALL[setup.matching]).unwrap();
        [rules.votes_per_sender, rules.votes_per_choice] =
            setup.caps.map(|cap| ["all", "1", "2", "3"][cap].parse().unwrap());
        rules.keep = if setup.last { Keep::Last } else { Keep::First };
        rules.merge_overlap = setup.merge;
        rules.accept.push(DoubtKind::OneSender);
        [rules.from, rules.until] = [1, 5].map(|second| setup.from_until.then(|| time(second)));
        let windows = WINDOWS.map(|(name, seconds)| Window {
            name: name.into(),
            from: time(seconds.start),
            until: time(seconds.end),
        });
        rules.windows = windows.into_iter().filter(|_| setup.windows).collect();
        rules.time_zone = Some("+04:00".parse::<Zone>().unwrap().into());
        let list = |senders: &[usize]| {
            let numbers = senders.iter().map(|&sender| Parser::default().parse(NUMBERS[sender][0]).unwrap().complete());
            numbers.collect::<SenderList>().with_ids(senders.iter().map(|&sender| IDS[sender][1]))
        };
        rules.barred = list(if setup.barred { &[1] } else { &[] });
        rules.roll = setup.roll.then(|| list(&[1, 2]));
        [rules.by, rules.cap_per] = [setup.by, setup.cap_per].map(|used| {
            DIMENSIONS.iter().zip(used).filter(|&(_, is_used)| is_used).map(|(name, _)| name.parse().unwrap()).collect()
        });
        rules
    }

    fn inputs(&self) -> Vec<Input<'static>> {
        (0..3).map(|file| self.input(file)).collect()
    }

    fn input(&self, file: usize) -> Input<'static> {
        let setup = self.setup;
        let id_column = if setup.message_ids[file] { "sid" } else { "x" };
        let mut text =
            format!("sender,text,direction,paid,round,{id_column},{}\n", if setup.timed { "time" } else { "y" });
        for (at, message) in self.all.iter().enumerate().filter(|(_, message)| message.file == file) {
            let cells = [
                if setup.sender_ids[file] { IDS } else { NUMBERS }[message.sender][at % 2],
                TEXTS[message.text].0,
                if message.received { "in" } else { "out" },
                &message.paid.to_string(),
                ROUNDS[message.round].0,
                ["null", "a", "b", "c"][message.id],
                &if setup.timed { time(message.second).to_string() } else { "-".into() },
            ];
            writeln!(text, "{}", cells.join(",")).unwrap();
        }
        let mut layout = Layout::default();
        layout.phones = layout.phones.with_country("98".parse().unwrap());
        // The ids and times are random, and would be questioned if their columns were only found.
        layout.columns.id = if setup.message_ids[file] { "sid".parse().unwrap() } else { Column::Absent };
        layout.columns.time = if setup.timed { "time".parse().unwrap() } else { Column::Absent };
        layout.filters.extend(setup.filter.then(|| "Paid=TRUE".parse().unwrap()));
        layout.sender_kind = if setup.sender_ids[file] { SenderKind::Id } else { SenderKind::Phone };
        layout.origin.name = Some(SOURCES[file].into());
        [layout.origin.from, layout.origin.until] =
            [1, 4].map(|second| (setup.narrowed && file == 1).then(|| time(second)));
        Input::new(Source::new(&file.to_string(), std::io::Cursor::new(text)), layout)
    }

    fn index_of(&self, (file, line): (&str, u64)) -> usize {
        self.all.partition_point(|one| one.file < file.parse().unwrap()) + usize::try_from(line).unwrap() - 2
    }

    fn assert_audit(&self, audit: &poll::Audit<'_>, fates: &[Fate]) {
        let originals = self.originals(self.setup.merge == Some(true));
        let mut found = Vec::new();
        let checked = audit.for_each(|record| {
            let at = self.index_of((record.file, record.line));
            assert_eq!(record.copy_of.map(|place| self.index_of(place)), originals[at]);
            assert_eq!(record.counted_instead.is_some(), record.fate == Fate::Repeat);
            if let Some(other) = record.counted_instead.map(|place| self.index_of(place)) {
                let votes =
                    (0..fates.len()).filter(|&other| fates[other] == Fate::Counted && self.shares_caps(other, at));
                assert!(fates[other] == Fate::Counted && self.shares_caps(other, at));
                let for_choice = votes.clone().filter(|&vote| self.choice(vote) == self.choice(at)).count();
                if for_choice > 0 && for_choice == self.setup.caps[1] {
                    assert_eq!(self.choice(other), self.choice(at));
                } else {
                    assert_eq!(votes.count(), self.setup.caps[0]);
                }
            }
            found.push(record.fate);
            Ok(())
        });
        assert!(checked.is_ok());
        assert_eq!(found, fates);
    }
}

fn setups() -> impl Strategy<Value = Setup> {
    let some = |share| [(); 5].map(|()| prop::bool::weighted(share));
    let files = (any::<[bool; 3]>(), [(); 3].map(|()| prop::bool::weighted(0.3)));
    (0..3_usize, [0..4_usize, 0..3], any::<[bool; 9]>(), prop::bool::weighted(0.8), files, [some(0.3), some(0.2)])
        .prop_map(|(matching, caps, switches, timed, (message_ids, sender_ids), dimensions)| {
            let [last, filter, barred, roll, states_merge, needing_times @ ..] = switches;
            let [from_until, windows, narrowed, merge] = needing_times.map(|is_on| is_on && timed);
            let [by, cap_per] = dimensions
                .map(|[source, window, day, country, round]| [source, window && windows, day && timed, country, round]);
            Setup {
                matching,
                caps,
                last,
                timed,
                from_until,
                windows,
                narrowed,
                filter,
                barred,
                roll,
                merge: (merge || states_merge).then_some(merge),
                message_ids,
                sender_ids,
                by,
                cap_per,
            }
        })
}

/// Messages in the order of their files and times, half of them with a second record in some file.
fn messages() -> impl Strategy<Value = Vec<Message>> {
    let likely = || prop::bool::weighted(0.9);
    let cells = (0..3_usize, 0..4_usize, 0..TEXTS.len(), 0..6_u8, 0..4_usize, 0..ROUNDS.len(), likely(), likely());
    prop::collection::vec((cells, any::<bool>()), 1..40).prop_map(|planted| {
        let first = Message { file: 0, sender: 2, text: 0, second: 0, id: 0, round: 0, received: true, paid: true };
        let mut all = vec![first];
        for ((file, sender, text, second, id, round, received, paid), again) in planted {
            let message = Message { file, sender, text, second, id, round, received, paid };
            all.push(message);
            all.extend(again.then_some(Message { file: (file + text) % 3, ..message }));
        }
        all.sort_by_key(|message| (message.file, message.second));
        all
    })
}

#[test]
fn every_combination_of_rules_agrees_with_the_model() {
    let asked = std::cell::Cell::new(0);
    for_all(400, &(messages(), setups()), |(all, setup)| {
        let model = Model { all: &all, setup };
        let (fates, rules) = (model.fates(), model.rules());
        let everything: Vec<_> = (0..all.len()).collect();
        let merged = Model { all: &all, setup: Setup { merge: Some(setup.timed), ..setup } };
        let must_ask = setup.merge.is_none() && merged.votes() != model.votes();
        asked.set(asked.get() + usize::from(must_ask));
        for has_audit in [true, false] {
            let (mut run, mut findings, mut polls) = (Run::default(), Findings::default(), 0);
            run.audit = has_audit;
            let counted = poll::count(model.inputs(), &rules, run, &mut findings, |outcome, audit| {
                model.assert_outcome(outcome, &fates, &everything);
                model.assert_groups(outcome, &fates);
                assert_eq!(audit.map(|audit| model.assert_audit(audit, &fates)).is_some(), has_audit);
                polls += 1;
                Ok(())
            });
            assert!(counted.is_err() == must_ask && polls == u8::from(!must_ask), "{counted:?} {findings:?}");
            assert_eq!(findings.iter().any(|finding| finding.code() == Code::Overlap), must_ask);
        }

        // The ledger is read under other rules than it is counted by, except that they name the column.
        let mut others = Rules::default();
        others.choices = "yes,maybe".parse::<poll::Choices>().unwrap().with_matching(Matching::Exact).unwrap();
        (others.merge_overlap, others.accept) = (Some(false), vec![DoubtKind::OneSender]);
        others.by.push("round".parse().unwrap());
        let ledger = Ledger::read(model.inputs(), &others, Run::default(), &mut Findings::default()).unwrap();
        model.assert_outcome(&ledger.tally(&rules), &fates, &everything);
    });
    assert!(asked.get() >= 10, "{asked:?}");
}
