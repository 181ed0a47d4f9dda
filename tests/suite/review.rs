//! `tallygram review`: the verdict, other readings, the facts and the inputs.

use std::fs;

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::review_votes::{BASE, Dice, Vote, assert_says, json, votes};
use crate::support::{Folder, project, run};

fn sha256(bytes: impl AsRef<[u8]>) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

#[test]
fn the_verdict_comes_first() {
    let cases: [(&[&str], _, _, _); 5] = [
        (
            &["2", "1", "2", "2"],
            json!("2"),
            2,
            "Choice 2 won by 2 votes.\nOf 4 counted votes, Choice 2 has 3 (75.0%) and Choice 1 has 1 (25.0%).\n",
        ),
        (&["3"], json!("3"), 1, "Choice 3 won by 1 vote.\nOf 1 counted vote, Choice 3 has 1 (100.0%).\n"),
        (&["1", "2"], Value::Null, 0, "No winner: Choice 1 and Choice 2 are tied.\n"),
        (
            &["1", "2", "4"],
            Value::Null,
            0,
            "No winner: 3 choices are tied.\nOf 3 counted votes, Choice 1, Choice 2 and Choice 4 have 1 (33.3%) each.\n",
        ),
        (&["hello"], Value::Null, 0, "No winner: no vote counts.\n"),
    ];
    for (texts, winner, margin, start) in cases {
        let (review, text) = (Vote::of(texts).review(""), Vote::of(texts).run("review"));
        assert_eq!(
            (&review["winner"], &review["margin"], &review["announced"]),
            (&winner, &json!(margin), &Value::Null)
        );
        assert!(text.status == 0 && text.out.starts_with(start), "{text:?}");
    }
}

#[test]
fn it_has_every_field_of_poll_whatever_the_threads() {
    let poll = json(&run("poll --rules fixtures/show/rules.toml --format json", ""));
    let review =
        |threads| run(&format!("review --rules fixtures/show/rules.toml --format json --threads {threads}"), "");
    let one = json(&review(1));
    poll.as_object().unwrap().iter().for_each(|(field, value)| assert_eq!(&one[field], value, "{field}"));
    assert_eq!(review(1), review(7));
}

#[test]
fn each_reading_is_what_poll_gives_with_its_flags() {
    let texts = ["yes", "no", "maybe", "Yes!", "no.", "no thanks", "maybe so", "what"];
    let (mut dice, mut vote) = (Dice(3), Vote::default());
    (0..600)
        .for_each(|_| vote.add(dice.below(900), BASE + dice.below(60), texts[usize::try_from(dice.below(8)).unwrap()]));
    let cases = [
        ("", "--match tidy; --match first-word; --votes-per-sender all; --keep last"),
        ("votes-per-sender = 'all'\nmatch = 'first-word'", "--match exact; --match tidy; --votes-per-sender 1"),
        (
            "match = 'tidy'\nvotes-per-sender = 3\nvotes-per-choice = 2\nkeep = 'last'\nuntil = '2026-03-13T19:10Z'\nbarred = 'staff'",
            "--match exact; --match first-word; --votes-per-sender 1; --votes-per-sender all --votes-per-choice all; \
             --keep first; --until 2026-03-13T19:09:00Z; --until 2026-03-13T19:11:00Z; --barred none",
        ),
        (
            "from = '2026-03-13T19:09Z'\nuntil = '2026-03-13T19:10Z'\nvotes-per-sender = 'all'",
            "--match tidy; --match first-word; --votes-per-sender 1; --until 2026-03-13T19:11:00Z",
        ),
    ];
    for (rules, changes) in cases {
        let rules = format!("version = 1\nchoices = ['yes', 'no', 'maybe']\n{rules}\n[[source]]\nfiles = 'vote.csv'\n");
        let folder =
            Folder::with(&[("vote.csv", &vote.csv()), ("rules.toml", &rules), ("staff", &format!("+{BASE}\n"))]);
        let result =
            |arguments: &str| json(&folder.shell(&format!("tallygram {arguments} --rules rules.toml --format json")));
        let review = result("review");
        let readings = review["readings"].as_array().unwrap();
        let flags: Vec<_> = readings.iter().map(|reading| reading["change"].as_str().unwrap()).collect();
        assert_eq!(flags.join("; "), changes);
        for (reading, flags) in readings.iter().zip(flags) {
            assert_eq!(reading["votes"], votes(&result(&format!("poll {flags}"))), "{flags}");
            assert_ne!(reading["votes"], votes(&review), "{flags} changes nothing, and so shows nothing");
        }
    }
}

#[test]
fn a_change_of_winner_is_marked() {
    let vote = Vote::of(&["yes", "no!", "no thanks"]);
    let readings = vote.review("--choices yes,no")["readings"].clone();
    let marks =
        readings.as_array().unwrap().iter().map(|reading| json!([reading["winner"], reading["winner_differs"]]));
    assert_eq!(marks.collect::<Value>(), json!([[null, true], ["no", true], ["yes", false], ["yes", false]]));
    let said = [
        "2 of 4 other readings of the rules change the winner",
        "“no” would win by 1 vote",
        "would be tied",
        "* changed",
    ];
    assert_says(&vote.run("review --choices yes,no").out, &said);
}

#[test]
fn the_facts_are_counted() {
    let messages = [
        (0, 0, "1"),
        (1, 0, "1"),
        (2, 0, "1"),
        (3, 1, "1"),
        (61, 1, "2"),
        (62, 2, "2"),
        (63, 3, "run 07 at 2019"),
        (64, 4, "run ۱۲ at 31"),
        (200, 4, "run 555 at 00"),
        (201, 5, "7"),
        (202, 5, "0 9 1 2 5"),
    ];
    let vote = Vote(messages.map(|(second, sender, text)| (second, BASE + sender, text.into())).into());
    let facts = json!({
        "choices": [
            {"choice": "1", "voters": 2, "votes_per_voter": 1.5, "at_cap": 2},
            {"choice": "2", "voters": 2, "votes_per_voter": 1.0, "at_cap": 1},
        ],
        "minutes": [
            {"minute": "2026-03-13T19:00:00Z", "messages": 4, "counted": 3},
            {"minute": "2026-03-13T19:01:00Z", "messages": 4, "counted": 2},
            {"minute": "2026-03-13T19:03:00Z", "messages": 3, "counted": 0},
        ],
        "texts": [
            {"text": "run ## at ##", "senders": 2, "messages": 3},
            {"text": "# # # # #", "senders": 1, "messages": 1},
            {"text": "7", "senders": 1, "messages": 1},
        ],
    });
    assert_eq!(vote.review("--choices 2 --votes-per-sender 2")["facts"], facts);
}

#[test]
fn every_file_is_hashed_as_it_is_stored_and_a_pipe_too() {
    let input = Vote::of(&["1", "2"]).csv();
    let piped = json!([{"file": "<stdin>", "sha256": sha256(&input), "messages": 2, "bytes": input.len()}]);
    assert_eq!(json(&run("review --format json", &input))["inputs"], piped);

    let review = json(&run("review --rules fixtures/show/rules.toml --format json", ""));
    for file in review["inputs"].as_array().unwrap().iter().chain([&review["rules_file"], &review["barred_file"]]) {
        let stored = fs::read(project("fixtures/show").join(file["file"].as_str().unwrap())).unwrap();
        assert_eq!((&file["sha256"], &file["bytes"]), (&json!(sha256(&stored)), &json!(stored.len())));
    }
}

#[test]
fn the_rules_file_may_announce_and_the_flag_wins() {
    let folder = Folder::with(&[("v.csv", &Vote::of(&["1"]).csv()), ("r.toml", "version = 1\nannounced = '2'\n")]);
    assert_eq!(folder.shell("tallygram review v.csv --rules r.toml").status, 3);
    assert_eq!(folder.shell("tallygram review v.csv --rules r.toml --announced 1").status, 0);
}

#[test]
fn its_audit_is_that_of_poll() {
    let folder = Folder::with(&[("v.csv", &Vote::of(&["1", "x", "2"]).csv())]);
    let ran = folder.shell("tallygram poll v.csv --audit a && tallygram review v.csv --audit b && cmp a b");
    assert_eq!(ran.status, 0, "{ran:?}");
}

#[test]
fn one_contest_poll_is_reviewed_and_several_are_refused() {
    assert_eq!(json(&run("review --format json", "1\n555:2\n0\n"))["winner"], "2");
    let several = run("review", "1\n555:2\n1\n555:1\n0\n");
    assert_eq!((several.status, &*several.out), (2, ""), "{several:?}");
    let invalid = run("review", "555:1\n55:1\n");
    assert_eq!((invalid.status, &*invalid.out), (1, ""), "{invalid:?}");
}

#[test]
fn users_text_cannot_steer_the_terminal() {
    let text = Vote::of(&["a\u{1b}[2J", "a\u{202E}b\u{2069}\nNo winner"]).run("review --choices 'a\u{1b}[2J,z'").out;
    assert!(!text.contains(['\u{1b}', '\u{202E}', '\u{2068}', '\u{2069}']) && !text.contains("\nNo winner"), "{text}");
    assert_says(&text, &[r"a\u{1b}[2J", r"\u{202e}b"]);
}
