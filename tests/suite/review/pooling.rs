//! The report's rule: every set of voters whose votes it shows by choice is empty, or has five or more who did not all
//! choose alike.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use crate::support::Folder;
use crate::support::pages::{of, report, rows, section, show, text_of, without_fingerprints};
use crate::support::votes::{BASE, Dice, START, Vote, assert_says};

const RULES: &str = "--choices yes,no,maybe --match exact";
const CHOICES: [&str; 3] = ["yes", "no", "maybe"];

#[derive(Clone, Copy, Debug)]
struct Message {
    second: u64,
    sender: u64,
    choice: usize,
    town: u64,
}

fn page(messages: &[Message], flags: &str) -> String {
    let mut csv = String::from("time,from,text,town\n");
    for Message { second, sender, choice, town } in messages {
        writeln!(csv, "{},+{},{},town {town}", START + second, BASE + 997 * sender, CHOICES[*choice]).unwrap();
    }
    let folder = Folder::with(&[("v.csv", &csv), ("staff.txt", &format!("+{BASE}\n"))]);
    report(&folder, &format!("v.csv {RULES} {flags}"))
}

/// So many senders of one town, who vote for `yes` and `no` in turn, ten seconds apart.
fn town(town: u64, senders: u64, first_second: u64) -> Vec<Message> {
    let message = |n| Message {
        second: first_second + 10 * n,
        sender: 1000 * town + n + 1,
        choice: usize::from(n % 3 == 1),
        town,
    };
    (0..senders).map(message).collect()
}

/// Up to 90 messages in ten minutes, in order. Some polls are lopsided, and in some the towns vote one after the other.
fn random_poll(dice: &mut Dice) -> Vec<Message> {
    let (senders, dissent, in_turn) = (1 + dice.below(150), [3, 20, 60][dice.index(3)], dice.below(3) == 0);
    let seconds: BTreeSet<_> = (0..=dice.below(90)).map(|_| dice.below(600)).collect();
    let message = |second| Message {
        second,
        sender: dice.below(senders),
        choice: if dice.below(100) < dissent { 1 + dice.index(2) } else { 0 },
        town: if in_turn && dice.below(20) > 0 { second / 170 } else { dice.below(25).isqrt() },
    };
    seconds.into_iter().map(message).collect()
}

/// The votes among some messages, if a sender has `cap` of them.
fn counted(messages: &[Message], cap: usize, keeps_last: bool) -> Vec<Message> {
    let mut of_sender = BTreeMap::<_, Vec<_>>::new();
    for &message in messages {
        let votes = of_sender.entry(message.sender).or_default();
        votes.push(message);
        if votes.len() > cap {
            votes.remove(if keeps_last { 0 } else { cap });
        }
    }
    of_sender.into_values().flatten().collect()
}

fn obeys_the_rule<'a>(votes: impl Iterator<Item = &'a Message>) -> bool {
    let (mut senders, mut choices) = (BTreeSet::new(), BTreeSet::new());
    for vote in votes {
        senders.insert(vote.sender);
        choices.insert(vote.choice);
        if senders.len() >= 5 && choices.len() >= 2 {
            return true;
        }
    }
    senders.is_empty()
}

fn tally(votes: &[Message]) -> [usize; 3] {
    [0, 1, 2].map(|choice| votes.iter().filter(|vote| vote.choice == choice).count())
}

/// The cells of a row for these votes, in the page's order of the choices.
fn figures(page: &str, votes: &[Message]) -> Vec<String> {
    let choice = |row: &Vec<String>| CHOICES.iter().position(|label| *label == row[0]).unwrap();
    rows(page, "result").iter().map(|row| tally(votes)[choice(row)].to_string()).collect()
}

/// The second at which each stretch of the race ends, from `Before 19:04` or `Before 19:04:30`.
fn ends(page: &str) -> Vec<u64> {
    let second = |row: &Vec<String>| {
        let clock: Vec<u64> =
            row[0].strip_prefix("Before 19:").unwrap().split(':').map(|n| n.parse().unwrap()).collect();
        60 * clock[0] + clock.get(1).unwrap_or(&0)
    };
    rows(page, "race").iter().map(second).collect()
}

/// The race and the groups are read back from the page, and compared with a count of the test's own.
#[test]
fn no_step_no_group_and_no_difference_of_them_shows_a_few_voters() {
    let windows = [(0, 200), (200, 230), (230, 410), (410, 600)];
    let windows_flags = windows.map(|(from, until)| format!("--window w{from}={}..{}", START + from, START + until));
    let window = |vote: &Message| format!("w{}", windows.iter().find(|window| vote.second < window.1).unwrap().0);
    let (mut races, mut pooled, mut both) = (0, 0, 0);
    for seed in 0..160 {
        let mut dice = Dice(seed);
        let messages = random_poll(&mut dice);
        let (cap, keep) = (1 + dice.index(2), ["first", "first", "last"][dice.index(3)]);
        let by = ["", "--by town", "--by window", "--by town --by window"][dice.index(4)];
        let group = |vote: &Message| match by {
            "--by town" => format!("town {}", vote.town),
            "--by window" => window(vote),
            _ => format!("town {}, {}", vote.town, window(vote)),
        };
        let page = page(&messages, &format!("--votes-per-sender {cap} --keep {keep} {by} {}", windows_flags.join(" ")));
        let votes = counted(&messages, cap, keep == "last");

        let (race, ends) = (rows(&page, "race"), ends(&page));
        assert!(race.is_empty() || race.len() >= 3, "seed {seed}");
        let before = |end: u64| &messages[..messages.partition_point(|message| message.second < end)];
        for ((row, &end), &start) in race.iter().zip(&ends).zip([0].iter().chain(&ends)) {
            assert_eq!(row[1..], figures(&page, &counted(before(end), cap, keep == "last")), "seed {seed}");
            let count_at = |end| tally(&counted(before(end), cap, keep == "last"));
            let step = before(end)
                .iter()
                .filter(|new| new.second >= start && count_at(new.second) != count_at(new.second + 1));
            // Someone who replaces a vote shows their earlier choice as well.
            let step: Vec<_> = step.map(|new| new.sender).collect();
            let sent = if keep == "last" { before(end) } else { &votes };
            assert!(obeys_the_rule(sent.iter().filter(|vote| step.contains(&vote.sender))), "seed {seed}, {row:?}");
        }
        assert!(race.last().is_none_or(|last| last[1..] == figures(&page, &votes)), "seed {seed}");

        let groups = rows(&page, "groups");
        let row_of = |vote: &Message| groups.iter().position(|row| row[0] == group(vote) || row[0] == "Other groups");
        for (index, row) in groups.iter().enumerate() {
            let own: Vec<_> = votes.iter().copied().filter(|vote| row_of(vote) == Some(index)).collect();
            assert_eq!(row[1..4], figures(&page, &own), "seed {seed}");
            assert!(obeys_the_rule(own.iter()), "seed {seed}, {row:?}");
        }
        assert!(groups.is_empty() || votes.iter().all(|vote| row_of(vote).is_some()), "seed {seed}");

        // Any stretches, less any groups, leave the votes that are in just one of the two.
        if keep == "first" && !race.is_empty() && !groups.is_empty() && race.len() + groups.len() <= 11 {
            let stretch = |vote: &Message| ends.partition_point(|&end| end <= vote.second);
            let places: Vec<_> = votes.iter().map(|vote| (stretch(vote), race.len() + row_of(vote).unwrap())).collect();
            for taken in 0..1_u32 << (race.len() + groups.len()) {
                let left =
                    votes.iter().zip(&places).filter(|(_, (stretch, row))| (taken >> stretch ^ taken >> row) & 1 == 1);
                assert!(obeys_the_rule(left.map(|(vote, _)| vote)), "seed {seed}, {taken:b}");
            }
            both += 1;
        }
        races += usize::from(!race.is_empty());
        pooled += usize::from(groups.last().is_some_and(|row| row[0] == "Other groups"));
    }
    assert!(races >= 30 && pooled >= 15 && both >= 8, "{races} races, {pooled} pooled, {both} with groups and a race");
}

#[test]
fn the_page_is_the_same_whatever_the_one_barred_or_late_voter_chose() {
    let flags = format!("--barred staff.txt --until {} --by town", START + 400);
    for (second, sender) in [(95, 0), (420, 77_777)] {
        let pages = [0, 1, 2].map(|choice| {
            let messages = [town(1, 40, 0), town(2, 30, 3), vec![Message { second, sender, choice, town: 1 }]].concat();
            without_fingerprints(&page(&messages, &flags))
        });
        assert!(pages[0] == pages[1] && pages[0] == pages[2], "{second}");
        assert!(rows(&pages[0], "race").len() >= 3 && rows(&pages[0], "groups").len() == 2);
        assert_says(&pages[0], &["If nobody were barred", "If voting had closed a minute later"]);
    }
}

/// Without the extra voter, `yes` leads by 3 to 2.
#[test]
fn the_page_is_the_same_whatever_the_voter_chose_who_could_change_the_outcome() {
    let flags = format!("--barred staff.txt --until {} --announced no=3", START + 400);
    for (second, sender, variant) in [(95, 0, "nobody were barred"), (420, 77, "voting had closed a minute later")] {
        let pages = [0, 1, 2].map(|choice| {
            let messages = [town(1, 5, 0), vec![Message { second, sender, choice, town: 1 }]].concat();
            without_fingerprints(&page(&messages, &flags))
        });
        assert!(pages[0] == pages[1] && pages[0] == pages[2], "{second}");
        let detail = format!("If {variant}, the outcome would rest on fewer than five voters");
        assert_says(&pages[0], &["1 of 7 variants of the rules could change who has the most votes.", &detail]);
    }
}

#[test]
fn a_variant_has_its_outcome_from_five_voters_on_however_many_votes_they_have() {
    for (late, outcome) in [(4, "Not shown"), (5, "no")] {
        let vote = |n: u64| Message { second: 410 + n, sender: 1 + n % late, choice: usize::from(n > 0), town: 1 };
        let messages = [town(1, 5, 0), (0..20).map(vote).collect()].concat();
        let page = page(&messages, &format!("--votes-per-sender all --until {}", START + 400));
        assert_eq!(rows(&page, "readings").pop().unwrap(), ["If voting had closed a minute later", outcome]);
    }
}

#[test]
fn the_page_is_the_same_if_the_last_two_voters_swap_their_choices() {
    for (earlier, pause) in (13..26).flat_map(|earlier| [(earlier, 1), (earlier, 200)]) {
        let pages = [[0, 1], [1, 0]].map(|choices| {
            let mut messages = town(1, earlier, 0);
            for (turn, choice) in (1..).zip(choices) {
                messages.push(Message { second: 10 * earlier + turn * pause, sender: turn, choice, town: 1 });
            }
            without_fingerprints(&page(&messages, &format!("--until {}", START + 10 * earlier + 2 * pause + 1)))
        });
        assert!(pages[0] == pages[1], "{earlier}, {pause}");
        assert!(earlier < 20 || !rows(&pages[0], "race").is_empty());
    }
}

#[test]
fn a_group_that_fails_takes_in_the_next_smallest() {
    let unanimous = town(4, 30, 0).into_iter().map(|message| Message { choice: 0, ..message }).collect();
    let names = |towns: &[Vec<Message>]| {
        let page = page(&towns.concat(), "--by town");
        rows(&page, "groups").into_iter().map(|row| row[..3].join(" ")).collect::<Vec<_>>()
    };
    let (large, small, abroad) = (town(1, 12, 0), town(2, 6, 0), town(3, 1, 0));
    assert_eq!(names(&[large.clone(), small.clone()]), ["town 1 8 4", "town 2 4 2"]);
    assert_eq!(names(&[large.clone(), small.clone(), abroad.clone()]), ["town 1 8 4", "Other groups 5 2"]);
    assert_eq!(names(&[large.clone(), small, unanimous]), ["town 1 8 4", "Other groups 34 2"]);
    assert_says(&page(&[large, abroad].concat(), "--by town"), &["No group is shown."]);
}

#[test]
fn voters_who_all_split_their_votes_in_one_way_chose_alike() {
    let both = town(2, 5, 0).into_iter().flat_map(|message| [0, 1].map(|choice| Message { choice, ..message }));
    let messages = [town(1, 12, 0), town(3, 9, 0), both.collect()].concat();
    let page = page(&messages, "--by town --votes-per-sender 2 --votes-per-choice 1");
    assert_eq!(rows(&page, "groups").iter().map(|row| &row[0]).collect::<Vec<_>>(), ["town 1", "Other groups"]);
}

#[test]
fn windows_end_where_stretches_do_and_what_is_outside_them_is_called_so() {
    let messages = [town(1, 20, 0), town(2, 2, 205), town(3, 20, 233)].concat();
    let flags = format!("--by window --window a={START}..{} --window b={}..{}", START + 197, START + 233, START + 427);
    let page = page(&messages, &flags);
    assert!(ends(&page).contains(&197), "{:?}", ends(&page));
    assert_eq!(rows(&page, "groups").len(), 2);
    assert_says(&page, &["2 messages are outside all windows."]);
}

#[test]
fn under_keep_last_the_race_has_the_votes_that_were_later_replaced() {
    let first = town(1, 30, 0);
    let changed = first.iter().map(|early| Message { second: early.second + 3000, choice: 1 - early.choice, ..*early });
    let page = page(&[first.clone(), changed.collect(), town(2, 20, 1000), town(3, 20, 2000)].concat(), "--keep last");
    assert_eq!(rows(&page, "race")[0], ["Before 19:05", "20", "10", "0"]);
    assert_says(section(&page, "messages"), &["other votes count instead"]);
    assert_says(section(&page, "facts"), &["The table has longer periods than the chart."]);
}

#[test]
fn an_announcement_is_placed_by_the_races_stretch() {
    let messages = town(1, 60, 0);
    let flags = format!("--until {} --announced yes=15,no=7", START + 600);
    let text = text_of(&page(&messages, &flags));
    assert_says(&text, &["had voting closed at some time between 19:03 and 19:04 UTC."]);
    assert!(!text.contains("19:03:3"), "{text}");
    assert_says(&text_of(&page(&messages[..9], "--announced yes=1,no=1")), &["had voting closed earlier."]);
    let late = format!("--until {} --announced yes=40,no=20", START + 500);
    assert_says(&text_of(&page(&messages, &late)), &["had voting closed later."]);
}

#[test]
fn the_example_show_has_a_race_groups_and_variants() {
    let page = report(&Folder::with(&[]), &format!("{} --by source", show()));
    assert!(rows(&page, "race").len() >= 12 && rows(&page, "groups").len() >= 3);
    let variants = rows(&page, "readings");
    assert!(variants.iter().all(|row| row.len() == 2) && variants.iter().filter(|row| row[1] == "Iris").count() == 1);
    assert_says(&text_of(&page), &["If each sender had one vote, Iris would have the most votes. "]);
}

#[test]
fn a_signs_chart_does_not_show_who_in_its_range_dissented() {
    let pages = [[3, 50, 51], [20, 77, 140]].map(|dissenters| {
        let mut vote = Vote::honest(1);
        for n in 0..200 {
            vote.add(n * 37 % 200, BASE + 5_500_000 + n, if dissenters.contains(&n) { 2 } else { 1 });
        }
        of(&vote, "--choices 4")
    });
    let [one, other] = [0, 1].map(|page| section(&pages[page], "signs").split_once("<figure>").unwrap().1);
    assert!(one == other);
    assert_says(
        one,
        &["Voters in every 20 numbers", &format!("right: {}{}0; 0; 0; 0; 0.", "0; ".repeat(5), "20; ".repeat(10))],
    );
}

#[test]
fn only_a_group_that_is_shown_has_its_own_outcome_and_margin() {
    let messages = [town(1, 12, 0), town(2, 6, 0), town(3, 1, 0)].concat();
    let page = page(&messages, "--by town --outcome top-1");
    let outcomes: Vec<_> = rows(&page, "groups").into_iter().map(|row| row[4].clone()).collect();
    assert_eq!(outcomes, ["yes", "–"]);
    assert_says(section(&page, "groups"), &["by 4"]);

    let csv = format!("from,text,town\n+{BASE},1,a\n+{},1,b\n+{},1,b\n+{},x,b\n", BASE + 1, BASE + 2, BASE + 3);
    let folder = Folder::with(&[("v.csv", &csv)]);
    let arguments = "v.csv --choices 2 --by town --outcome top-1";
    assert_says(&folder.shell(&format!("tallygram review {arguments}")).out, &["the smallest margin of a group is 1"]);
    assert_says(&report(&folder, arguments), &["could change who has the most votes, at least in one group."]);
}
