//! `--outcome`: every answer tests the line that the vote decides.

use serde_json::json;

use crate::support::votes::{BASE, Vote, assert_says};

/// Ada, Bram, Cleo and Dev get so many votes, each from a scattered number.
fn vote(votes: [usize; 4]) -> Vote {
    let texts: Vec<_> =
        ["Ada", "Bram", "Cleo", "Dev"].into_iter().zip(votes).flat_map(|(name, votes)| vec![name; votes]).collect();
    Vote::of(&texts)
}

const CHOICES: &str = "--choices Ada,Bram,Cleo,Dev";

#[test]
fn the_headline_is_about_the_line() {
    let cases = [
        (
            [9, 2, 5, 1],
            "bottom-2",
            json!(["Bram", "Dev"]),
            3,
            "Bram and Dev have the fewest votes, by a margin of 3.\nAt the line, of 17 counted votes, Bram has 2 (11.8%), and Cleo has 5 (29.4%).\n",
        ),
        ([9, 2, 5, 1], "bottom-1", json!(["Dev"]), 1, "Dev has the fewest votes, by a margin of 1.\n"),
        ([9, 9, 5, 1], "top-2", json!(["Ada", "Bram"]), 4, "Ada and Bram have the most votes, by a margin of 4.\n"),
        (
            [9, 5, 5, 1],
            "bottom-2",
            json!(null),
            0,
            "The outcome is undecided: Bram and Cleo are tied for a place in the bottom two.\n",
        ),
    ];
    for (votes, cutoff, choices, margin, start) in cases {
        let flags = format!("{CHOICES} --outcome {cutoff}");
        assert_eq!(
            vote(votes).review(&flags)["outcome"],
            json!({"choices": choices, "margin": margin, "settled": true})
        );
        let text = vote(votes).run(&format!("review {flags}")).out;
        assert!(text.starts_with(start), "{text}");
    }
}

#[test]
fn a_variant_that_keeps_the_winner_may_change_the_outcome() {
    let mut vote = vote([9, 2, 4, 1]);
    (0..3).for_each(|n| vote.add(n, BASE + 1 + n, "Bram!"));
    let flags = format!("{CHOICES} --match exact --outcome bottom-2");
    let tidy = &vote.review(&flags)["readings"][0];
    assert_eq!((&tidy["winner_differs"], &tidy["outcome_differs"]), (&json!(false), &json!(true)));
    assert_eq!(tidy["outcome"], json!({"choices": ["Cleo", "Dev"], "margin": 1}));
    assert_says(
        &vote.run(&format!("review {flags}")).out,
        &["change who is in the bottom two", "Cleo and Dev would have the fewest votes"],
    );
}

#[test]
fn a_block_that_saves_the_last_contestant_changes_the_outcome() {
    let mut vote = vote([200, 60, 50, 10]);
    (0..100).for_each(|n| vote.add(n * 37 % 100, BASE + 900_000 + n, "Dev"));
    let flags = format!("{CHOICES} --outcome bottom-1 --time-column none");
    assert_eq!(vote.review(&flags)["without_signs"]["outcome"], json!({"choices": ["Dev"], "margin": 40}));
    assert_says(&vote.run(&format!("review {flags}")).out, &["That changes who has the fewest votes."]);
}

#[test]
fn an_announcement_of_names_claims_the_selected_set() {
    for (announced, status) in [("Dev,Bram", 0), ("Dev,Cleo", 3), ("Dev", 2), ("Dev,Bram,Cleo", 2), ("Dev,dev", 2)] {
        let ran = vote([9, 2, 5, 1]).run(&format!("review {CHOICES} --outcome bottom-2 --announced {announced}"));
        assert_eq!(ran.status, status, "{announced}: {ran:?}");
    }
    assert_eq!(vote([9, 2, 5, 1]).run(&format!("review {CHOICES} --outcome bottom-1 --announced Dev")).status, 0);
}

#[test]
fn the_outcome_differs_only_where_the_announcement_says_so() {
    let cases = [
        ([9, 2, 5, 1], "b,d", false, "unsaid"),
        ([9, 2, 5, 1], "c,d", true, "unsaid"),
        ([9, 2, 5, 1], "a,d", true, "differs"),
        ([9, 5, 5, 1], "b,d", true, "unsaid"),
        ([9, 2, 5, 1], "a=5,b=1,c=9,d=2", false, "differs"),
        ([9, 2, 5, 1], "a=9,b=6,c=5,d=1", true, "same"),
        ([9, 2, 5, 1], "b=4,c=4", true, "unsaid"),
        ([9, 2, 5, 1], "b=20%,c=20%", false, "unsaid"),
        ([9, 2, 5, 1], "d>b", false, "unsaid"),
        ([9, 2, 5, 1], "d>c", true, "unsaid"),
        ([9, 5, 5, 1], "a>c>b>d", true, "same"),
        ([9, 5, 5, 1], "a=8,b=4,c=4,d=1", false, "same"),
    ];
    for (votes, announced, differs, winner) in cases {
        let vote = Vote::counting(&votes);
        let found =
            &vote.review(&format!("--choices a,b,c,d --outcome bottom-2 --announced '{announced}'"))["announced"];
        assert_eq!(found["outcome_differs"], differs, "{announced}");
        assert_eq!(found["winner_differs"], winner == "differs", "{announced}");
        // Only a review of who comes first says that the winner is left out, and that takes no list of names.
        if announced.contains(['=', '>']) {
            assert_eq!(vote.winner("a,b,c,d", announced), winner, "{announced}");
        }
    }
}

#[test]
fn a_table_keeps_both_sides_of_the_line_and_says_what_it_leaves_out() {
    let texts: Vec<_> = (1..=20).flat_map(|choice| vec![choice.to_string(); 21 - choice]).collect();
    let vote = Vote::of(&texts.iter().map(String::as_str).collect::<Vec<_>>());
    let text = vote.run("review --choices 20 --outcome top-10").out;
    let header = text.lines().find(|line| line.starts_with("  Variant")).unwrap();
    let columns: Vec<_> = header.split_whitespace().filter_map(|word| word.parse::<u8>().ok()).collect();
    assert_eq!(columns, [8, 9, 10, 11, 12, 13]);
    assert_says(&text, &["this leaves out 14 choices"]);
}
