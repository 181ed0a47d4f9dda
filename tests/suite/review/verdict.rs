//! `tallygram review`: the verdict, variants of the rules, the facts and the inputs.

use std::fs;

use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use tallygram::poll::Rules;
use tallygram::review::Review;

use crate::support::votes::{BASE, Dice, Vote, assert_says, json, ledger, votes};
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
            "Choice 2 has the most votes, by a margin of 2.\nOf 4 counted votes, Choice 2 has 3 (75.0%), and Choice 1 has 1 (25.0%).\n",
        ),
        (
            &["3", "3", "1", "2"],
            json!("3"),
            1,
            "Choice 3 has the most votes, by a margin of 1.\nOf 4 counted votes, Choice 3 has 2 (50.0%), and Choice 1 and Choice 2 have 1 (25.0%) each.\n",
        ),
        (&["1", "2"], Value::Null, 0, "The outcome is undecided: Choice 1 and Choice 2 are tied for the most votes.\n"),
        (
            &["1", "2", "4"],
            Value::Null,
            0,
            "The outcome is undecided: Choice 1, Choice 2 and Choice 4 are tied for the most votes.\nOf 3 counted votes, Choice 1, Choice 2 and Choice 4 have 1 (33.3%) each.\n",
        ),
        (&[], Value::Null, 0, "The outcome is undecided: no vote counts.\nThere are no messages.\n"),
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
fn each_variant_is_what_poll_gives_with_its_flags() {
    let texts = ["yes", "no", "maybe", "Yes!", "no.", "no thanks", "maybe so", "what"];
    let (mut dice, mut vote) = (Dice(3), Vote::default());
    (0..600)
        .for_each(|_| vote.add(dice.below(900), BASE + dice.below(60), texts[usize::try_from(dice.below(8)).unwrap()]));
    let cases = [
        ("match = 'exact'", "--match tidy; --match first-word; --votes-per-sender all; --keep last"),
        ("votes-per-sender = 'all'\nmatch = 'first-word'", "--match exact; --match tidy; --votes-per-sender 1"),
        (
            "match = 'tidy'\nvotes-per-sender = 3\nvotes-per-choice = 2\nkeep = 'last'\nuntil = '2026-03-13T19:10Z'\nbarred = 'staff'",
            "--match exact; --match first-word; --votes-per-sender 1; --votes-per-sender all --votes-per-choice all; \
             --keep first; --until 2026-03-13T19:09:00Z; --until 2026-03-13T19:11:00Z; --barred none",
        ),
        (
            "match = 'exact'\nfrom = '2026-03-13T19:09Z'\nuntil = '2026-03-13T19:10Z'\nvotes-per-sender = 'all'",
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
    let readings = vote.review("--choices yes,no --match exact")["readings"].clone();
    let marks =
        readings.as_array().unwrap().iter().map(|reading| json!([reading["winner"], reading["winner_differs"]]));
    assert_eq!(marks.collect::<Value>(), json!([[null, true], ["no", true], ["yes", false], ["yes", false]]));
    let said = [
        "2 of 4 variants of the rules change who has the most votes",
        "“no” would have the most votes, by a margin of 1",
        "would be tied",
        "* changed",
    ];
    assert_says(&vote.run("review --choices yes,no --match exact").out, &said);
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
fn no_file_appears_if_the_review_cannot_be_printed() {
    let folder = Folder::with(&[("v.csv", &Vote::of(&["1"]).csv())]);
    let ran = folder.shell("tallygram review v.csv --audit a.csv --report r.html > /dev/full");
    assert_eq!((ran.status, folder.names()), (2, vec!["v.csv".to_owned()]), "{ran:?}");
}

#[test]
fn a_report_that_is_replaced_keeps_its_permissions_and_an_audit_stays_private() {
    let folder = Folder::with(&[("v.csv", &Vote::of(&["1"]).csv())]);
    let review = "tallygram review v.csv --audit a.csv --report r.html > /dev/null && stat -c %a a.csv r.html";
    let ran = folder.shell(&format!("umask 022; {review} && chmod 660 a.csv && chmod 600 r.html && {review}"));
    assert_eq!(ran.out, "600\n644\n600\n600\n", "{ran:?}");
}

#[test]
fn an_audit_with_an_added_column_is_not_replaced() {
    let folder = Folder::with(&[("v.csv", &Vote::of(&["1"]).csv())]);
    let review = "tallygram review v.csv --audit a.csv";
    assert_eq!(folder.shell(&format!("{review} && sed -i 's/$/\\r/' a.csv && {review}")).status, 0);
    let ran = folder.shell(&format!("sed -i '1s/$/,checked/' a.csv && {review}"));
    assert_says(&ran.err, &["is not an earlier audit"]);
    assert_says(&fs::read_to_string(folder.path().join("a.csv")).unwrap(), &[",checked"]);
}

#[test]
fn only_this_polls_traffic_is_counted_by_the_minute() {
    let rows = [
        (5, "19:00", "a", "inbound"), // Another round.
        (6, "19:01", "b", "outbound"),
        (2, "19:02", "b", "inbound"),
        (1, "19:03", "b", "inbound"),
        (4, "19:30", "b", "inbound"), // After the close.
    ];
    let rows = rows.iter().flat_map(|&(count, time, round, way)| vec![(time, round, way); count]).zip(BASE..);
    let rows: String = rows
        .map(|((time, round, way), number)| format!("{number},2026-03-13T{time}:09Z,+{number},1,{round},{way}\n"))
        .collect();
    let input = format!("id,time,from,text,round,direction\n{rows}{rows}");
    let arguments = "review --where round=b --until 2026-03-13T19:10Z --id-column id";
    let minutes = json(&run(&format!("{arguments} --format json"), &input))["facts"]["minutes"].clone();
    let minutes: Vec<_> = minutes.as_array().unwrap().iter().map(|minute| &minute["messages"]).collect();
    assert_eq!(minutes, [2, 1, 4]);
    assert_says(&run(arguments, &input).out, &["The busiest minute began at 19:02 UTC and had 2 messages."]);
}

#[test]
fn facts_that_say_nothing_are_left_out() {
    let apart = Vote((0..3).map(|n| (90 * n + 1, BASE + n, "1".into())).collect());
    let dates: String = (0..9).map(|n| format!("2026-03-{},+{},1\n", 13 + n * n / 30, BASE + n)).collect();
    for input in [apart.csv(), format!("date,from,text\n{dates}")] {
        let ran = run("review --time-column 1", input);
        assert!(
            ran.status == 0 && ["busiest", "00:00", "At the cap"].iter().all(|fact| !ran.out.contains(fact)),
            "{ran:?}"
        );
    }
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

#[test]
fn the_library_gives_the_programs_fields_from_winner_to_facts() {
    let log = "6616:1\n7070:1\n8080:2\n7070:2\n9090:x\n";
    let (ledger, rules) = (ledger(log), Rules::default());
    let review = serde_json::to_string(&Review::of(&ledger, &rules, Some("2>1")).unwrap()).unwrap();
    let fields = review.strip_prefix('{').unwrap().strip_suffix('}').unwrap();
    assert_says(
        &run("review --announced '2>1' --format json", log).out,
        &[&format!("\"title\":null,{fields},\"inputs\":")],
    );
}
