//! The announced result: its grammar, what matches it, and when it held.

use std::fs;

use jiff::Timestamp;
use proptest::collection::vec;
use proptest::sample::select;
use serde_json::{Value, json};
use tallygram::poll::Rules;
use tallygram::review::Review;

use crate::support::ebnf::Grammar;
use crate::support::votes::{BASE, START, Vote, assert_says, json, ledger, votes};
use crate::support::{for_all, project, run};

/// How what was `announced` compares with so many votes for `a`, `b` and `c`.
fn comparison(votes: &[usize], announced: &str) -> Value {
    Vote::counting(votes).review(&format!("--choices a,b,c --announced '{announced}'"))["announced"].take()
}

#[test]
fn the_grammar_is_that_of_its_page() {
    let grammar = Grammar::of(&["announced"]).terminal("DIGIT", "07۵").terminal("BLANK", " \u{200F}").any("CHARACTER");
    let grammar = grammar.terminal("letters of a label", "aب");
    grammar.assert_quoted("src/app/review/announced/grammar.rs");
    let (ledger, rules) = (ledger("6616:1\n"), Rules::default());
    let is_unreadable = |message: String| {
        ["cannot be read", "is empty"].iter().any(|cause| message.starts_with(&format!("the announced result {cause}")))
    };
    grammar.assert_parser("announcement", 400, |text| {
        !Review::of(&ledger, &rules, Some(text)).is_err_and(|error| is_unreadable(error.to_string()))
    });
}

#[test]
fn the_examples_of_its_page_hold() {
    let page = fs::read_to_string(project("grammar-notes/announced.md")).unwrap();
    let examples = page
        .split("## Choices")
        .next()
        .unwrap()
        .lines()
        .filter_map(|line| line.strip_prefix("| `")?.split_once("` | "));
    let vote = Vote::of(&["Amira", "Amira", "Ben", "Ben", "Ben", "Cy"]);
    let check = |(announced, result): (&str, &str)| {
        let ran = vote.run(&format!("review --choices Amira,Ben,Cy --announced '{announced}'"));
        match result.trim_end_matches(" |") {
            "matches" => assert_eq!(ran.status, 0, "{announced}: {ran:?}"),
            "differs" => assert_eq!(ran.status, 3, "{announced}: {ran:?}"),
            fault => {
                assert_eq!((ran.status, &*ran.out), (2, ""), "{announced}");
                assert_says(&ran.err, &[fault, "counts", "percentages", "ranking", "winner"]);
            }
        }
    };
    assert_eq!(examples.map(check).count(), 30);
}

#[test]
fn a_fault_is_shown_where_the_form_that_got_furthest_stopped() {
    for (announced, rest) in [("a=1,b=2>c", ">c"), ("a>b=3", "=3"), ("1%,2%,c=", "=")] {
        let ran = Vote::of(&["1"]).run(&format!("review --announced '{announced}'"));
        assert_says(&ran.err, &[&format!("the announced result cannot be read at `{rest}`;")]);
    }
}

#[test]
fn percentages_are_all_rounded_or_all_cut() {
    // 16.66…, 16.66… and 66.66…; then 12.5, 0 and 87.5.
    let (sixths, eighths) = ([1, 1, 4], [1, 0, 7]);
    let cases = [
        (&sixths, "17%,17%,67%", vec![]),
        (&sixths, "16%,16%,66%", vec![]),
        (&sixths, "17%,17%,66%", vec!["c"]),
        (&sixths, "17%,16%,66%", vec!["a"]),
        (&sixths, "16.7%,16.67%,66.666666667%", vec![]),
        (&sixths, "c=66.8%,a=15%", vec!["c", "a"]),
        (&eighths, "13%,0%,88%", vec![]),
        (&eighths, "12%,0%,87%", vec![]),
        (&eighths, "12.50%,0.0%,87.5%", vec![]),
        (&eighths, "12.4%", vec!["a"]),
        (&[0, 0, 0], "0%,0%,1%", vec!["c"]),
    ];
    for (votes, announced, differing) in cases {
        assert_eq!(comparison(votes, announced)["differing"], json!(differing), "{announced}");
    }
}

#[test]
fn the_winner_differs_only_where_the_announcement_says_so() {
    let cases = [
        ([5, 9, 1], "b", true, "same"),
        ([5, 9, 1], "a", false, "differs"),
        ([5, 9, 1], "b>c>a", false, "same"),
        ([5, 9, 1], "a>b", false, "differs"),
        ([5, 9, 1], "a>c", true, "unsaid"),
        ([5, 9, 1], "a=5,b=8", false, "same"),
        ([5, 9, 1], "a=9,b=9", false, "differs"),
        ([5, 9, 1], "a=50", false, "unsaid"),
        ([5, 9, 1], "a=45%", false, "unsaid"),
        ([5, 9, 1], "a=45%,c=20%", false, "differs"),
        ([5, 9, 1], "a=51%", false, "differs"),
        ([5, 9, 1], "45%,45%,10%", false, "same"),
        ([500, 501, 0], "50%,50%", true, "same"),
        ([4, 4, 1], "a", false, "differs"),
        ([4, 4, 1], "a>b", false, "differs"),
        ([4, 4, 1], "a=3,b=3", false, "same"),
        ([4, 4, 1], "a=5,b=4", false, "differs"),
        ([0, 0, 0], "a", false, "differs"),
        ([0, 0, 0], "a=1,b=0", false, "differs"),
    ];
    for (votes, announced, matches, winner) in cases {
        assert_eq!(comparison(&votes, announced)["matches"], matches, "{announced} of {votes:?}");
        assert_eq!(Vote::counting(&votes).winner("a,b,c", announced), winner, "{announced} of {votes:?}");
    }
}

/// 40%, 11% and 11% are at least 39.5%, 10.5% and 10.5%, which leaves the fourth choice just enough for a tie.
#[test]
fn a_choice_that_is_left_out_loses_only_if_too_little_is_left_for_it() {
    for (announced, winner) in [("a=40%,c=11%,d=11%", "unsaid"), ("a=40%,c=11%,d=12%", "differs")] {
        assert_eq!(Vote::counting(&[5, 9, 1, 1]).winner("a,b,c,d", announced), winner, "{announced}");
    }
}

#[test]
fn a_count_stopped_early_or_late_is_told() {
    let vote = Vote(vec![
        (0, BASE, "1".into()),
        (600, BASE + 1, "2".into()),
        (700, BASE + 2, "2".into()),
        (4000, BASE + 3, "2".into()),
    ]);
    let rules = "--choices 2 --until 2026-03-13T20:00Z";
    let early = vote.run(&format!("review {rules} --announced 1=1,2=0"));
    assert_eq!(early.status, 3);
    assert_says(
        &early.out,
        &[
            "its outcome differs",
            "It puts Choice 1 first",
            "Its figure for Choice 2 differs",
            "between 19:00:01 and 19:10:00 UTC, from 50 minutes to about 60 minutes early",
        ],
    );
    let late = &vote.review(&format!("{rules} --announced 25%,75%"))["announced"];
    let held = json!([{"from": "2026-03-13T20:06:41Z", "until": "2026-03-13T20:06:41Z", "or_earlier": false, "or_later": true}]);
    assert_eq!(
        *late,
        json!({"matches": false, "winner_differs": false, "outcome_differs": false, "participants_differ": false, "held": held, "differing": ["1", "2"]})
    );
    assert_says(&vote.run(&format!("review {rules} --announced 1=7")).out, &["No other closing time"]);
}

#[test]
fn a_near_miss_is_explained_and_still_differs() {
    let (rounding, sign) = ("Each figure is its true share rounded up or down", "write % after each");
    let (lopsided, even, spread) =
        (["a", "a", "a", "a", "b", "c"], ["a", "b", "c", "a", "b", "c"], ["a", "a", "b", "b", "b", "c"]);
    let cases = [
        (lopsided, "67%,17%,16%", 3, true, false),
        (even, "34%,33%,33%", 3, true, false),
        (lopsided, "68%,16%,16%", 3, false, false),
        (spread, "b=51%", 3, false, false),
        (lopsided, "67%,17%,17%", 0, false, false),
        (spread, "a=33,b=50,c=17", 3, false, true),
        (lopsided, "a=67,b=17,c=16", 3, false, true),
        (spread, "a=33,b=40,c=17", 3, false, false),
    ];
    for (texts, announced, status, is_near, lacks_sign) in cases {
        let ran = Vote::of(&texts).run(&format!("review --choices a,b,c --announced {announced}"));
        assert_eq!(
            (ran.status, ran.out.contains(rounding), ran.out.contains(sign)),
            (status, is_near, lacks_sign),
            "{announced}"
        );
    }
}

#[test]
fn zeros_speak_only_of_their_choices_and_hold_at_any_time_before_a_vote() {
    let vote = Vote::of(&["Cy", "Ann", "Bob", "Bob"]);
    let said = |flags| vote.run(&format!("review --choices Ann,Bob,Cy --announced {flags}")).out;
    let some = said("Ann=0,Bob=0");
    assert_says(
        &some,
        &["the most votes at zero", "It has Ann and Bob at zero, and leaves out Cy.", "at 19:00:01 UTC or earlier"],
    );
    assert!(!some.contains("nobody a vote") && !some.contains("its outcome differs"), "{some}");
    assert_says(&said("0%,0%,0%"), &["It has every choice at zero.", "at 19:00:00 UTC or earlier"]);
    assert_says(&said("0%,0%,0% --from 2026-03-13T18:00Z"), &["between 18:00:01 and 19:00:00 UTC"]);
    assert_says(&said("0%,0%,0% --from 2026-03-13T19:00Z"), &["No other closing time"]);
    let first = "2026-03-13T19:00:00Z";
    assert_eq!(
        vote.review("--choices Ann,Bob,Cy --announced Ann=0,Bob=0,Cy=0")["announced"]["held"],
        json!([{"from": first, "until": first, "or_earlier": true, "or_later": false}])
    );
}

#[test]
fn the_participants_must_hold_at_a_closing_time_too() {
    let vote = Vote::of(&["1", "x", "x", "2"]);
    let held = |participants| {
        let announced = &vote.review(&format!("--announced 1=1,2=0,participants={participants}"))["announced"];
        announced["held"].as_array().unwrap().iter().map(|span| span["until"].clone()).collect::<Vec<_>>()
    };
    assert_eq!(held(2), ["2026-03-13T19:00:02Z"]);
    assert_eq!(held(4), [""; 0]);
    let ran = vote.run("review --announced 1=1,2=1,participants=2");
    assert_eq!(ran.status, 3);
    assert_says(&ran.out, &["It gives 2 participants, and the count has 4."]);
}

#[test]
fn a_choice_may_be_called_participants() {
    let ran = Vote::of(&["jury", "participants", "jury"])
        .run("review --choices jury,participants --announced jury=2,participants=1");
    assert_eq!(ran.status, 0, "{ran:?}");
}

#[test]
fn a_ranking_that_leaves_choices_out_claims_no_places() {
    let vote = Vote::of(&["Ann", "Bob", "Bob", "Cy", "Cy", "Cy"]);
    let said = |ranking| vote.run(&format!("review --choices Ann,Bob,Cy --announced '{ranking}'")).out;
    assert_says(&said("Cy>Bob>Ann"), &["place 1"]);
    assert!(!said("Bob>Ann").contains("place 1"));
    assert_says(&said("Ann>Cy"), &["Of the choices that it names, it puts Ann first."]);
}

#[test]
fn closing_times_are_as_fine_as_the_messages() {
    let input = "time,from,text\n2026-03-13T19:00:00.250Z,+989120000001,1\n2026-03-13T19:00:00.750Z,+989120000002,1\n";
    let span = &json(&run("review --announced 1=1 --format json", input))["announced"]["held"][0];
    assert_eq!(
        (&span["from"], &span["until"]),
        (&json!("2026-03-13T19:00:00.251Z"), &json!("2026-03-13T19:00:00.75Z"))
    );
}

/// `poll` is run at every closing time, and must give the announced counts at just those that are listed.
#[test]
fn the_closing_times_are_those_at_which_poll_gives_the_announcement() {
    const LAST: u64 = 9;
    let messages = vec((0..LAST, 0..3_u64, select(&["1", "1", "2", "2", "3", "x"][..])), 8..24);
    let rules =
        (select(&["1", "2", "4", "all"][..]), select(&["1", "2", "all"][..]), select(&["first", "last", "last"][..]));
    for_all(40, &(messages, rules, 1..=LAST), |(messages, (cap, choice_cap, keep), moment)| {
        let vote =
            Vote(messages.into_iter().map(|(second, sender, text)| (second, BASE + sender, text.into())).collect());
        let rules = format!(
            "--choices 3 --votes-per-sender {cap} --votes-per-choice {choice_cap} --keep {keep} --from {START}"
        );
        let closed =
            |second| votes(&json(&vote.run(&format!("poll {rules} --until {} --format json", START + second))));
        let counts: Vec<_> = (1..=LAST).map(closed).collect();
        let announced = &counts[usize::try_from(moment).unwrap() - 1];
        // The real closing time must give other counts, or none is sought.
        let Some(real) = (1..).zip(&counts).find(|(_, count)| *count != announced) else {
            return;
        };

        let figures = format!("1={},2={},3={}", announced[0], announced[1], announced[2]);
        let review = vote.review(&format!("{rules} --until {} --announced {figures}", START + real.0));
        let second =
            |time: &Value| time.as_str().unwrap().parse::<Timestamp>().unwrap().as_second().cast_unsigned() - START;
        let spans = review["announced"]["held"].as_array().unwrap().iter();
        let listed = spans.flat_map(|span| {
            second(&span["from"])..=if span["or_later"] == true { LAST } else { second(&span["until"]) }
        });
        let right = (1..).zip(&counts).filter(|(_, count)| *count == announced).map(|(second, _)| second);
        assert_eq!(listed.collect::<Vec<u64>>(), right.collect::<Vec<u64>>());
    });
}
