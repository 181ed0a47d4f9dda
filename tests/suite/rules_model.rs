//! Every combination of rules, against a model that compares each message with every other.

use std::collections::BTreeSet;

use proptest::prelude::*;
use tallygram::Source;
use tallygram::diagnostic::{Code, Findings};
use tallygram::phone::Parser;
use tallygram::poll::{self, Fate, Input, Keep, Layout, Ledger, Matching, Rules, Run};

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

/// Sender 0 is a name, and sender 1 may be barred. Id 0 is none.
#[derive(Clone, Copy, Debug)]
struct Message {
    file: usize,
    sender: u8,
    text: usize,
    second: u8,
    id: u8,
    received: bool,
    paid: bool,
}

#[derive(Clone, Copy, Debug)]
#[expect(clippy::struct_excessive_bools, reason = "each is a rule that is on or off")]
struct Setup {
    matching: usize,
    /// 0 is no cap.
    caps: [usize; 2],
    last: bool,
    timed: bool,
    window: bool,
    filter: bool,
    barred: bool,
    merge: bool,
    ids: [bool; 3],
}

/// Each message's fate, and the message that it copies.
fn model(all: &[Message], setup: Setup) -> Vec<(Fate, Option<usize>)> {
    let passes = |at: usize| all[at].received && (all[at].paid || !setup.filter);
    let id = |at: usize| Some(all[at].id).filter(|&id| id > 0 && setup.ids[all[at].file]);
    let mut order: Vec<_> = (0..all.len()).collect();
    order.sort_by_key(|&at| if setup.timed { all[at].second } else { 0 });
    let mut copied = vec![None; all.len()];
    for (place, &at) in order.iter().enumerate().filter(|&(_, &at)| passes(at)) {
        let before =
            || order[..place].iter().copied().filter(|&other| passes(other) && all[other].sender == all[at].sender);
        let alike = || before().filter(|&other| (all[other].second, all[other].text) == (all[at].second, all[at].text));
        let k = alike().filter(|&other| all[other].file == all[at].file).count();
        let kth = alike().filter(|&other| all[other].file < all[at].file && copied[other].is_none()).nth(k);
        let overlap = kth.filter(|&other| setup.merge && (id(other).is_none() || id(at).is_none()));
        copied[at] = before().find(|&other| id(at).is_some() && id(other) == id(at)).or(overlap);
    }
    if setup.last {
        order.reverse();
    }
    let choice = |at: usize| TEXTS[all[at].text].1[setup.matching];
    let mut fates = vec![None; all.len()];
    for at in order {
        let counted = || {
            (0..all.len()).filter(|&other| fates[other] == Some(Fate::Counted) && all[other].sender == all[at].sender)
        };
        let used = [counted().count(), counted().filter(|&other| choice(other) == choice(at)).count()];
        let tried = [
            !all[at].received,
            !passes(at),
            copied[at].is_some(),
            setup.window && !(1..4).contains(&all[at].second),
            all[at].sender == 0,
            setup.barred && all[at].sender == 1,
            choice(at).is_none(),
            used.iter().zip(setup.caps).any(|(&used, cap)| cap > 0 && used >= cap),
            true,
        ];
        fates[at] = Fate::TRIED.iter().zip(tried).find(|(_, applies)| *applies).map(|(&fate, _)| fate);
    }
    fates.into_iter().flatten().zip(copied).collect()
}

fn rules(setup: Setup) -> Rules {
    let mut rules = Rules::default();
    let choices = "yes,no".parse::<poll::Choices>().unwrap().with_alias(&"yes=y".parse().unwrap()).unwrap();
    rules.choices = choices.with_keyword("vote").unwrap().with_matching(Matching::ALL[setup.matching]).unwrap();
    [rules.votes_per_sender, rules.votes_per_choice] =
        setup.caps.map(|cap| ["all", "1", "2", "3"][cap].parse().unwrap());
    (rules.keep, rules.merge_overlap) = (if setup.last { Keep::Last } else { Keep::First }, setup.merge);
    [rules.from, rules.until] =
        [1, 4].map(|second| setup.window.then(|| format!("2026-03-13T19:00:0{second}Z").parse().unwrap()));
    rules.barred = setup.barred.then(|| Parser::default().parse("661").unwrap().complete()).into_iter().collect();
    rules
}

fn inputs(all: &[Message], setup: Setup) -> Vec<Input<'static>> {
    let input = |file: usize| {
        let mut text = format!(
            "phone,text,direction,paid,{},{}\n",
            if setup.ids[file] { "sid" } else { "x" },
            if setup.timed { "time" } else { "y" }
        );
        for (at, Message { sender, text: said, second, id, received, paid, .. }) in
            all.iter().enumerate().filter(|(_, one)| one.file == file)
        {
            let sender = if *sender == 0 { "Bank".into() } else { format!("{}66{sender}", ["", "+98 21 "][at % 2]) };
            let (id, time) = (
                ["null", "a", "b", "c"][usize::from(*id)],
                if setup.timed { format!("2026-03-13T19:00:0{second}Z") } else { "-".into() },
            );
            text += &[&*sender, TEXTS[*said].0, if *received { "in" } else { "out" }, &paid.to_string(), id, &time]
                .join(",");
            text += "\n";
        }
        let mut layout = Layout::default();
        layout.filters.extend(setup.filter.then(|| "Paid=TRUE".parse().unwrap()));
        Input::new(Source::new(&file.to_string(), std::io::Cursor::new(text)), layout)
    };
    (0..3).map(input).collect()
}

#[test]
fn every_combination_of_rules_agrees_with_the_model() {
    let likely = || prop::bool::weighted(0.9);
    let message = (0..3_usize, 0..4_u8, 0..TEXTS.len(), 0..5_u8, 0..4_u8, likely(), likely(), any::<bool>());
    let setup = (0..3_usize, [0..4_usize, 0..3], any::<[bool; 5]>(), prop::bool::weighted(0.7), any::<[bool; 3]>());
    for_all(
        600,
        &(prop::collection::vec(message, 1..40), setup),
        |(planted, (matching, caps, switches, timed, ids))| {
            let [last, window, filter, barred, merge] = switches;
            let setup = Setup {
                matching,
                caps,
                last,
                timed,
                window: window && timed,
                filter,
                barred,
                merge: merge && timed,
                ids,
            };
            let mut all = vec![Message { file: 0, sender: 3, text: 0, second: 0, id: 0, received: true, paid: true }];
            for (file, sender, text, second, id, received, paid, again) in planted {
                all.push(Message { file, sender, text, second, id, received, paid });
                all.extend(again.then_some(Message {
                    file: (file + text) % 3,
                    sender,
                    text,
                    second,
                    id,
                    received,
                    paid,
                }));
            }
            all.sort_by_key(|message| (message.file, message.second));
            let (expected, rules) = (model(&all, setup), rules(setup));
            let index = |(file, line): (&str, u64)| {
                all.partition_point(|one| one.file < file.parse().unwrap()) + usize::try_from(line).unwrap() - 2
            };
            let choice = |at: usize| TEXTS[all[at].text].1[matching];

            let mut outcomes = Vec::new();
            for audit in [true, false] {
                let (mut run, mut found, mut findings) = (Run::default(), Vec::new(), Findings::default());
                run.audit = audit;
                poll::count(inputs(&all, setup), &rules, run, &mut findings, |outcome, audit| {
                    outcomes.push(outcome.clone());
                    audit.map_or(Ok(()), |audit| {
                        audit.for_each(|record| {
                            if let Some(other) = record.counted_instead.map(index) {
                                let is_full = expected
                                    .iter()
                                    .zip(0..)
                                    .filter(|&(&(fate, _), at)| {
                                        fate == Fate::Counted && all[at].sender == all[other].sender
                                    })
                                    .count()
                                    == caps[0];
                                assert!(
                                    expected[other].0 == Fate::Counted && all[other].sender == all[found.len()].sender
                                );
                                assert!(is_full || choice(other) == choice(found.len()));
                            }
                            found.push((record.fate, record.copy_of.map(index)));
                            Ok(())
                        })
                    })
                })
                .unwrap();
                assert!(!audit || found == expected, "{found:?} against {expected:?}");
                let merged = model(&all, Setup { merge: timed, ..setup });
                let is_counted = |at: usize| expected[at].0 == Fate::Counted;
                let twice = (0..all.len()).any(|at| is_counted(at) && merged[at].1.is_some_and(is_counted));
                assert_eq!(findings.iter().any(|finding| finding.code() == Code::Overlap), twice);
            }
            // The ledger is read under other rules than it is counted by.
            let ledger = Ledger::read(inputs(&all, setup), &Rules::default(), Run::default(), &mut Findings::default());
            let tallied = ledger.unwrap().tally(&rules);
            let with = |fate| (0..all.len()).filter(|&at| expected[at].0 == fate).collect::<Vec<_>>();
            let senders: BTreeSet<_> = [Fate::InvalidContent, Fate::Repeat, Fate::Counted]
                .into_iter()
                .flat_map(with)
                .map(|at| all[at].sender)
                .collect();
            let votes = [0, 1]
                .map(|wanted| with(Fate::Counted).into_iter().filter(|&at| choice(at) == Some(wanted)).count() as u64);
            for outcome in outcomes.iter().chain([&tallied]) {
                assert_eq!((outcome.votes(), outcome.participants()), (&votes[..], senders.len() as u64));
                assert!(Fate::ALL.iter().all(|&fate| outcome.messages(fate) == with(fate).len() as u64));
            }
        },
    );
}
