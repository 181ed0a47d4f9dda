//! Signs of coordination: planted ones are found, and what only looks like one is not.

use serde_json::{Value, json};

use crate::support::votes::{BASE, Dice, Vote, assert_says, json, votes};
use crate::support::{Folder, run};

/// Where no honest sender is.
const FREE: u64 = BASE + 5_200_000;

/// Each range as its sign, choice, first and last number above [`FREE`], and senders.
fn ranges(review: &Value) -> Vec<(&str, &str, u64, u64, u64)> {
    let offset = |number: &Value| number.as_str().unwrap().parse::<u64>().unwrap().wrapping_sub(FREE);
    let signs = review["signs"].as_array().unwrap().iter();
    signs
        .map(|s| {
            let (sign, choice) = (s["sign"].as_str().unwrap(), s["choice"].as_str().unwrap());
            (sign, choice, offset(&s["first"]), offset(&s["last"]), s["senders"].as_u64().unwrap())
        })
        .collect()
}

/// An honest vote, and these numbers above [`FREE`] voting at any time.
fn planted(seed: u64, offsets: impl IntoIterator<Item = u64>, choice: impl Fn(u64) -> u64) -> Vote {
    let (mut vote, mut dice) = (Vote::honest(seed), Dice(!seed));
    offsets.into_iter().for_each(|offset| vote.add(dice.below(3600), FREE + offset, choice(offset)));
    vote
}

/// The review of a log in which these numbers above [`FREE`] are the only voters.
fn only(voters: impl Iterator<Item = (u64, u64)>) -> Value {
    let log: String = voters.map(|(offset, choice)| format!("+{}:{choice}\n", FREE + offset)).collect();
    json(&run("review --format json", log))
}

/// So many scattered voters for 2, far above the rest.
fn scattered(count: u64) -> impl Iterator<Item = (u64, u64)> {
    (0..count).map(|n| (500_000 + 1000 * n, 2))
}

#[test]
fn honest_votes_raise_no_sign() {
    for seed in 0..12 {
        let review = Vote::honest(seed).review("");
        assert_eq!((&review["signs"], &review["without_signs"]), (&json!([]), &Value::Null), "seed {seed}");
        assert_eq!(review["not_tested"], json!({"block": null, "march": null}));
    }
}

#[test]
fn a_block_is_found_exactly_and_changes_no_count() {
    for (seed, gap) in [(1, 1), (2, 3), (3, 10), (4, 20)] {
        let review = planted(seed, (0..300).map(|n| gap * n), |_| 3).review("");
        assert_eq!(ranges(&review), [("block", "3", 0, gap * 299, 300)]);
        let honest = votes(&Vote::honest(seed).review(""));
        assert_eq!(review["without_signs"]["votes"], honest);
        assert_eq!(votes(&review)[2], honest[2].as_u64().unwrap() + 300);
    }
}

/// All of `n` agree with the chance 0.8^n. 0.8^20 is above the error rate before it is divided at all.
#[test]
fn the_chance_is_binomial_and_must_be_under_the_divided_error_rate() {
    let alone = |senders| only((0..senders).map(|n| (n, 1)).chain(scattered(10)));
    assert_eq!(alone(30)["signs"], json!([]), "0.8^30 is 0.00124");
    assert_eq!(alone(31)["signs"][0]["log10_p"], -3.0, "0.8^31 is 0.00099");
    assert_eq!(ranges(&planted(1, 0..40, |_| 3).review("")), [], "among a thousand tests, 0.8^40 is not rare");
}

/// By exact fractions, 900 or more of 1,000 agree with the chance 10^-17.1; just 900 with 10^-17.3.
#[test]
fn the_chance_is_that_of_as_many_or_more() {
    let chain = (0..1000).map(|n| (n, if n % 10 == 4 { 2 } else { 1 }));
    assert_eq!(only(chain.chain(scattered(200)))["signs"][0]["log10_p"], -17.1);
}

/// That the only 10 dissenters are the 10 neighbours has the chance 1 / C(5010, 10), which is 10^-30.4. That 2 of them
/// are has the chance C(10, 2) / C(5010, 2), which is 10^-5.4; and that the only one is, 10 / 5010.
#[test]
fn a_chain_must_also_differ_from_its_neighbours_by_fishers_test() {
    let with_dissenters = |dissenters| {
        let neighbours = scattered(10).zip(0..).map(|((offset, _), n)| (offset, if n < dissenters { 2 } else { 1 }));
        only((0..5000).map(|n| (n, 1)).chain(neighbours))["signs"].clone()
    };
    assert_eq!(with_dissenters(10)[0]["log10_p"], -30.4);
    assert_eq!(with_dissenters(2)[0]["log10_p"], -5.4);
    assert_eq!(with_dissenters(1), json!([]));
}

/// Half the error rate lies between 0.8^34 and 0.8^35.
#[test]
fn a_second_chain_halves_the_error_rate() {
    for (senders, signs) in [(34, 0), (35, 1)] {
        let mixed = (0..20).map(|n| (200_000 + n, 3 + n % 2));
        let review = only((0..senders).map(|n| (n, 1)).chain(mixed).chain(scattered(10)));
        assert_eq!(ranges(&review).len(), signs, "{senders}");
    }
}

#[test]
fn fewer_than_twenty_neighbours_on_one_side_do_not_excuse_a_block() {
    for (below, signs) in [(5, 1), (19, 1), (20, 0)] {
        let alike = (0..below).map(|n| 1000 * n).chain(100_000..100_100).map(|offset| (offset, 1));
        assert_eq!(ranges(&only(alike.chain(scattered(100)))).len(), signs, "{below}");
    }
}

/// Every 12th number of a wide range votes, three in five for 3. Amid them every 8th votes for 3: 84% of that chain.
#[test]
fn no_dissent_is_excused_where_bystanders_are_over_a_third_of_a_chain() {
    let honest = (0..4000).map(|n| (12 * n + 1, if n % 5 < 3 { 3 } else { 1 }));
    let denser = (0..3000).map(|n| (12_000 + 8 * n, 3));
    assert_eq!(ranges(&only(honest.chain(denser).chain(scattered(100)))), []);
}

/// One number in 18 of a wide range votes for 1 or 2. Amid them, every third votes for 3: 86% of that chain.
#[test]
fn a_block_is_found_in_a_range_so_busy_that_its_neighbours_are_a_chain_too() {
    let (honest, stuffed) = ((0..2000).map(|n| 18 * n + 1), (0..3000).map(|n| 12_000 + 3 * n));
    let review = planted(1, honest.chain(stuffed), |offset| if offset % 3 == 0 { 3 } else { 1 + offset / 18 % 2 });
    assert_eq!(ranges(&review.review("")), [("block", "3", 12_000, 20_997, 3000)]);
}

#[test]
fn a_chain_needs_a_twentieth_of_its_numbers_and_its_leader_nine_tenths() {
    assert_eq!(ranges(&planted(1, (0..300).map(|n| 21 * n), |_| 3).review("")), []);
    let dissenting = |every| planted(1, 0..2000, move |offset| if offset % every == 4 { 1 } else { 3 }).review("");
    assert_eq!(ranges(&dissenting(10)), [("block", "3", 0, 1999, 1800)]);
    assert_eq!(ranges(&dissenting(9)), []);
}

#[test]
fn a_range_that_agrees_no_more_than_its_neighbours_on_one_side_is_no_block() {
    let with = |side: fn(u64) -> u64| planted(1, (10_000..10_300).chain((1..=200).map(|n| 10_300 + 300 * n)), side);
    assert_eq!(ranges(&with(|_| 3).review("")), []);
    let unlike = with(|offset| if offset < 10_300 { 3 } else { 2 }).review("");
    assert_eq!(ranges(&unlike), [("block", "3", 10_000, 10_299, 300)]);
}

#[test]
fn short_runs_join_a_block_that_is_in_reach_and_so_on_from_those() {
    let runs = [0..200, 90_000..90_010, 150_000..150_009, 180_000..180_012, 280_012..280_030];
    let review = planted(1, runs.into_iter().flatten(), |_| 3).review("");
    let joined = [(0, 199, 200), (90_000, 90_009, 10), (180_000, 180_011, 12)];
    assert_eq!(ranges(&review), joined.map(|(first, last, senders)| ("block", "3", first, last, senders)));
    assert_eq!(review["without_signs"]["senders"], 222);
}

#[test]
fn a_bystander_beside_a_block_is_not_flagged() {
    let review = planted(1, (100..400).chain([0, 450]), |_| 3).review("");
    assert_eq!(ranges(&review), [("block", "3", 100, 399, 300)]);
}

#[test]
fn nor_is_the_home_region_that_a_block_lies_in() {
    for gap in [30, 15, 6] {
        let region = (1..=300).map(|n| 3000 + gap * n);
        let choice = |offset| if offset > 3000 && offset % (5 * gap) == 0 { 1 } else { 3 };
        let review = planted(1, (0..3000).chain(region), choice).review("");
        assert_eq!(ranges(&review), [("block", "3", 0, 2999, 3000)], "one number in {gap}");
    }
}

/// A run, and 300 more senders `gap` apart of whom one in `every` dissents.
#[test]
fn a_block_goes_on_where_it_is_a_quarter_as_dense_or_nine_tenths_agree() {
    for (gap, every, senders) in [(3, 5, 240), (3, 2, 0), (15, 10, 270), (15, 6, 0)] {
        let more = (1..=300).map(|n| 2999 + gap * n);
        let choice = |offset: u64| if offset > 2999 && (offset - 2999) / gap % every == 1 { 1 } else { 3 };
        let review = planted(1, (0..3000).chain(more), choice).review("");
        let last = if senders > 0 { 2999 + 300 * gap } else { 2999 };
        assert_eq!(ranges(&review), [("block", "3", 0, last, 3000 + senders)], "{gap}, {every}");
    }
}

#[test]
fn a_march_is_found_up_or_down_and_through_delays() {
    for (seed, upwards, delay) in [(1, true, 1), (2, false, 1), (3, true, 8), (4, false, 8)] {
        let (mut vote, mut dice) = (Vote::honest(seed), Dice(seed));
        for turn in 0..2000 {
            let place = if upwards { turn } else { 1999 - turn };
            vote.add(1000 + turn / 3 + dice.below(delay), FREE + 100 * place, 2);
        }
        let review = vote.review("");
        let [("march", "2", first, last, senders)] = ranges(&review)[..] else { panic!("{:?}", ranges(&review)) };
        let inside = (0..2000)
            .filter(|place| (first.cast_signed()..=last.cast_signed()).contains(&(100 * place)))
            .count() as u64;
        assert!(inside >= 1900 && 10 * inside >= 9 * senders, "seed {seed}: {inside} of 2000, among {senders}");
        assert_says(&vote.run("review").out, &[if upwards { "rising order" } else { "falling order" }, "not fraud"]);
        let verdict = vote.run("review").out.split("\nResult\n").next().unwrap().to_owned();
        assert_says(&verdict, &["voted for Choice 2 in numerical order", "Replies to invitations"]);
    }
}

/// The voters around it are for the same choice and begin at any time, so a few may fit its order by chance.
#[test]
fn a_march_ends_where_the_order_does() {
    for seed in 0..6 {
        let (mut vote, mut dice) = (Vote::default(), Dice(seed));
        for place in 0..1300 {
            let second = if (403..903).contains(&place) { 1000 + place + dice.below(3) } else { dice.below(36_000) };
            vote.add(second, FREE + 100 * place, 2);
        }
        let review = vote.review("");
        let [("march", "2", first, last, _)] = ranges(&review)[..] else { panic!("{:?}", ranges(&review)) };
        assert!((first / 100).abs_diff(403) <= 4 && (last / 100).abs_diff(902) <= 4, "seed {seed}: {first} to {last}");
    }
}

/// 2,000 numbers that are dialled in ten minutes, every tenth for choice 1 and the rest for 2. Between them are 1,000
/// voters for 1 and 1,000 for 3, who begin at any time but while the dialler runs if they are `apart`.
fn with_decoys(seed: u64, upwards: bool, apart: bool) -> Vote {
    let (mut vote, mut dice) = (Vote::honest(seed), Dice(!seed));
    for turn in 0..2000 {
        let number = FREE + 100 * if upwards { turn } else { 1999 - turn };
        vote.add(1000 + turn * 3 / 10 + dice.below(2), number, if turn % 10 == 5 { 1 } else { 2 });
        let second = if apart { (1700 + dice.below(2800)) % 3600 } else { dice.below(3600) };
        vote.add(second, number + 50, if turn % 2 == 0 { 1 } else { 3 });
    }
    vote
}

#[test]
fn the_decoys_of_a_march_are_found_without_the_voters_that_they_hide_among() {
    for (seed, upwards) in [(1, true), (2, false)] {
        let review = with_decoys(seed, upwards, true).review("");
        let decoys: Vec<_> = ranges(&review).into_iter().filter(|range| range.1 != "2").collect();
        assert!((190..=200).contains(&decoys.len()), "seed {seed}: {decoys:?}");
        for (sign, choice, first, last, senders) in decoys {
            assert_eq!((sign, choice, first % 100, last, senders), ("march", "1", 0, first, 1));
        }
    }
}

#[test]
fn a_choice_without_decoys_is_not_flagged_for_voting_during_a_march() {
    for seed in 0..4 {
        let review = with_decoys(seed, true, false).review("");
        let mut choices: Vec<_> = ranges(&review).into_iter().map(|range| range.1).filter(|&c| c != "1").collect();
        choices.dedup();
        assert_eq!(choices, ["2"], "seed {seed}");
    }
}

#[test]
fn a_file_sorted_by_number_within_each_second_is_no_march() {
    let mut vote = Vote::default();
    (0..3000).for_each(|n| vote.add(7, BASE + 997 * n, 1));
    let review = vote.review("");
    assert_eq!((&review["signs"], &review["not_tested"]["march"]), (&json!([]), &Value::Null));
}

#[test]
fn what_was_not_tested_is_said() {
    let mut minutes = Vote::default();
    (0..200).for_each(|n| minutes.add(60 * n, BASE + 997 * n, 1));
    let log: String = minutes.0.iter().map(|(_, number, _)| format!("+{number}:1\n")).collect();
    let cases = [
        (minutes.csv(), json!({"block": null, "march": "no-seconds"}), "not tested: the times have no seconds"),
        (log, json!({"block": null, "march": "no-times"}), "not tested: the messages have no times"),
        (
            Vote::of(&["1"; 19]).csv(),
            json!({"block": "few-voters", "march": "few-voters"}),
            "Coordination was not tested",
        ),
        (
            Vote::of(&["1", "2", "3", "4"].repeat(31)).csv(),
            json!({"block": null, "march": "few-voters"}),
            "order was not tested: no one choice has enough voters",
        ),
    ];
    for (input, untested, phrase) in cases {
        let review = json(&run("review --format json", &input));
        assert_eq!((&review["not_tested"], &review["signs"]), (&untested, &json!([])));
        assert_says(&run("review", &input).out, &[phrase]);
    }
}

/// A log of 100 consecutive numbers from `BASE`, of which 98 vote for 1, and of these others.
fn staff_and(others: impl Iterator<Item = (u64, u64)>) -> String {
    let staff = (0..100).map(|n| (n, if n % 50 == 7 { 2 } else { 1 }));
    staff.chain(others).map(|(n, choice)| format!("+{}:{choice}\n", BASE + n)).collect()
}

#[test]
fn an_electorate_on_one_range_of_numbers_is_no_block() {
    let with_outsiders = |count| staff_and((1..=count).map(|n| (n * 100_003, 2)));
    let second_range = |choice| staff_and((0..100).map(|n| (500_000 + n, if n % 2 == 0 { choice } else { 1 })));
    let cases = [
        (with_outsiders(0), 0, json!("no-neighbours")),
        (with_outsiders(9), 0, json!("no-neighbours")),
        (with_outsiders(10), 1, Value::Null),
        (second_range(1), 0, Value::Null),
        (second_range(2), 1, Value::Null),
    ];
    for (case, (log, signs, untested)) in cases.into_iter().enumerate() {
        let review = json(&run("review --format json", &log));
        assert_eq!((ranges(&review).len(), &review["not_tested"]["block"]), (signs, &untested), "case {case}");
    }
    assert_says(&run("review", with_outsiders(0)).out, &["Coordination was not tested", "none to compare them with"]);
}

#[test]
fn the_result_without_a_sign_is_that_of_barring_its_senders() {
    let honest = Vote::honest(5).review("")["winner"].clone();
    assert_ne!(honest, "2");
    let mut vote = planted(5, 0..900, |_| 2);
    (0..900).for_each(|n| vote.add(3600, FREE + n, 2));
    (0..50).for_each(|n| vote.add(3601, FREE + n, 1));
    let barred: String = (0..900).map(|n| format!("+{}\n", FREE + n)).collect();
    let folder = Folder::with(&[("vote.csv", &vote.csv()), ("barred.txt", &barred)]);
    let poll = json(&folder.shell("tallygram poll vote.csv --votes-per-sender 3 --barred barred.txt --format json"));

    let review = vote.review("--votes-per-sender 3");
    assert_eq!((&review["winner"], &review["signs"][0]["votes"]), (&json!("2"), &json!(1850)));
    assert_eq!(review["without_signs"]["votes"], votes(&poll));
    assert_eq!(review["without_signs"]["winner"], honest);
    let text = vote.run("review --votes-per-sender 3");
    assert_eq!(text.status, 0);
    assert_says(
        &text.out,
        &["A block of 900 consecutive numbers", "not fraud", "workmates", "That changes who has the most votes."],
    );
}
