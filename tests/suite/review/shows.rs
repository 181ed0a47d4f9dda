//! A review under the rules of real shows: windows, groups, ids and a roll.

use jiff::Timestamp;
use serde_json::json;

use crate::support::votes::{BASE, Dice, START, Vote, assert_says, json, votes};
use crate::support::{Folder, run};

/// Voting is open for two minutes, frozen for one, and open for two more. A sender has two votes in each window.
fn rules(keep: &str, close: u64) -> String {
    let windows =
        format!("--window 'round one={START}..{}' --window two={}..{}", START + 120, START + 180, START + close);
    format!("--choices 3 --votes-per-sender 2 --cap-per window --keep {keep} {windows}")
}

fn vote() -> Vote {
    let mut dice = Dice(4);
    Vote((0..150).map(|_| (30 * dice.below(14), BASE + dice.below(9), (1 + dice.below(3)).to_string())).collect())
}

#[test]
fn each_variant_is_what_poll_gives_with_its_flags() {
    let rules = "version = 1\nchoices = 3\nvotes-per-sender = 4\ncap-per = ['window']\n[window]\n\
                 'round one' = ['2026-03-13T19:00Z', '2026-03-13T19:02Z']\ntwo = ['2026-03-13T19:03Z', '2026-03-13T19:05Z']\n";
    let folder = Folder::with(&[("v.csv", &vote().csv()), ("r.toml", rules)]);
    let result =
        |arguments: &str| json(&folder.shell(&format!("tallygram {arguments} v.csv --rules r.toml --format json")));
    let review = result("review");
    let readings = review["readings"].as_array().unwrap();
    for reading in readings {
        assert_eq!(
            reading["votes"],
            votes(&result(&format!("poll {}", reading["change"].as_str().unwrap()))),
            "{reading}"
        );
    }
    let [.., earlier, later] = &readings[..] else { panic!("{review}") };
    assert_eq!(earlier["change"], "--until 2026-03-13T19:04:00Z");
    assert_says(later["change"].as_str().unwrap(), &["--window two=2026-03-13T19:03:00Z..2026-03-13T19:06:00Z"]);
    assert!(earlier["votes"] != votes(&review) && later["votes"] != votes(&review));
}

/// The figures are those of closing in the first window, in the pause, in the last window, and after it.
#[test]
fn the_search_for_a_closing_time_obeys_the_windows_and_their_caps() {
    for keep in ["first", "last"] {
        for close in [45, 150, 225, 375] {
            let poll = format!("poll {} --until {} --format json", rules(keep, close.max(300)), START + close);
            let counts = votes(&json(&vote().run(&poll)));
            let review = vote().review(&format!(
                "{} --announced 1={},2={},3={}",
                rules(keep, 300),
                counts[0],
                counts[1],
                counts[2]
            ));
            let closing = Timestamp::from_second((START + close).cast_signed()).unwrap().to_string();
            let is_listed = review["announced"]["held"].as_array().unwrap().iter().any(|span| {
                span["from"].as_str() <= Some(&closing)
                    && (span["or_later"] == true || Some(&*closing) <= span["until"].as_str())
            });
            assert!(is_listed || counts == votes(&review), "{keep}, {close}: {}", review["announced"]);
        }
    }
}

#[test]
fn a_cap_is_reached_within_one_group() {
    let messages = [(0, 0), (1, 0), (0, 1), (200, 1)];
    let vote = Vote(messages.map(|(second, sender)| (second, BASE + sender, "1".into())).into());
    let support = json!({"choice": "1", "voters": 2, "votes_per_voter": 2.0, "at_cap": 1});
    assert_eq!(vote.review(&rules("first", 300))["facts"]["choices"][0], support);
}

#[test]
fn the_text_gives_each_group_and_each_choices_fates() {
    let input = format!("from,text,town\n+{BASE},1,Leeds\n+{},2,Leeds\n+{BASE},1,Hull\n", BASE + 1);
    let text = run("review --choices 2 --by town", input).out;
    let lines: Vec<_> = text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    let expected = [
        "Leeds 1 50.0% 1 50.0% 2 participants, 2 messages",
        "Hull 0 0.0% 0 0.0% 1 participant, 1 message, 1 over the cap",
        "Choice 1 2 1 50.0% 1 over the cap",
    ];
    assert!(expected.iter().all(|line| lines.contains(&(*line).to_owned())), "{text}");
}

#[test]
fn a_roll_gives_the_turnout() {
    let roll: String = (0..8).map(|n| format!("+{}\n", BASE + 1000 * n)).collect();
    let mut vote = Vote::of(&["1", "1", "x"]);
    vote.add(0, BASE + 1, 2);
    let folder = Folder::with(&[("v.csv", &vote.csv()), ("roll.txt", &roll)]);
    let review = json(&folder.shell("tallygram review v.csv --roll roll.txt --format json"));
    assert_eq!((&review["turnout"], &review["roll_file"]["file"]), (&json!(37.5), &json!("roll.txt")));
    let text = folder.shell("tallygram review v.csv --roll roll.txt").out;
    assert_says(&text, &["Of 8 on the roll, 3 took part: a turnout of 37.5%.", "Not on the roll"]);
}

#[test]
fn the_tests_for_coordination_use_phone_numbers_alone() {
    let accounts: String = (0..50).map(|n| format!("{},1\n", BASE + n)).collect();
    let block: String = (0..100)
        .map(|n| (n, 1))
        .chain((1..=20).map(|n| (1000 * n, 2)))
        .map(|(n, choice)| format!("+{},{choice}\n", BASE + n))
        .collect();
    let rules = "version = 1\n[[source]]\nfiles = 'texts.csv'\n[[source]]\nfiles = 'app.csv'\nsender-kind = 'id'\n";
    let folder = Folder::with(&[
        ("app.csv", &format!("from,text\n{accounts}")),
        ("texts.csv", &format!("from,text\n{block}")),
        ("r.toml", rules),
    ]);
    let ids = json(&folder.shell("tallygram review app.csv --sender-kind id --format json"));
    assert_eq!(ids["not_tested"], json!({"block": "no-numbers", "march": "no-numbers"}));

    let both = json(&folder.shell("tallygram review --rules r.toml --format json"));
    assert_eq!(both["without_signs"]["votes"], json!([50, 20, 0, 0]));
    assert_says(
        &folder.shell("tallygram review --rules r.toml").out,
        &["phone numbers alone, and leave out 50 voters with ids."],
    );
}

/// With two votes, at most one for a choice, the sender's last votes are 1; 1; 1 and 2; 2 and 3; 3 and 4; 4 and 1.
#[test]
fn the_search_for_a_closing_time_forgets_a_vote_that_its_own_choice_replaced() {
    let vote =
        Vote(["1", "1", "2", "3", "4", "1"].iter().zip(0..).map(|(text, n)| (10 * n, BASE, (*text).into())).collect());
    let review = vote.review("--keep last --votes-per-sender 2 --votes-per-choice 1 --announced 1=0,2=0,3=1,4=1");
    let held = &review["announced"]["held"][0];
    assert_eq!([&held["from"], &held["until"]], ["2026-03-13T19:00:41Z", "2026-03-13T19:00:50Z"]);
}
