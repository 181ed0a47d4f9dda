//! Doubts: messages that a mistake in the settings or the files may have lost.

use serde_json::{Value, json};

use crate::support::pages::{command, of, report, section, text_of};
use crate::support::votes::{BASE, Vote, assert_says, json};
use crate::support::{Folder, run};

const HOUR: &str = "--from 2026-03-13T19:00Z --until 2026-03-13T20:00Z";

/// The sizes of the doubts of one kind, each with whether it is material.
fn doubts(review: &Value, kind: &str) -> Vec<(u64, bool)> {
    let doubts = review["doubts"].as_array().unwrap().iter().filter(|doubt| doubt["doubt"] == kind);
    doubts.map(|doubt| (doubt["messages"].as_u64().unwrap(), doubt["material"] == true)).collect()
}

/// A message from a new sender at each of these seconds. The two choices take turns.
fn at(seconds: impl IntoIterator<Item = u64>) -> Vote {
    Vote(
        seconds
            .into_iter()
            .zip(0..)
            .map(|(second, n)| (second, BASE + n * 7919 % 100_000 * 50, (1 + n % 2).to_string()))
            .collect(),
    )
}

#[test]
fn a_doubt_is_material_from_the_size_of_the_margin() {
    for (unusable, is_material) in [(2, false), (3, true)] {
        let votes: String = (0..3).map(|n| format!("+{},1\n", BASE + n)).collect();
        let input = format!("from,text\n{votes}{}SHOP,hello\n", "SHOP,2\n".repeat(unusable));
        assert_eq!(
            doubts(&json(&run("review --sender-kind phone --format json", &input)), "unusable-senders"),
            [(unusable as u64, is_material)]
        );
        let ran = run("review --sender-kind phone", &input);
        assert_eq!(
            (ran.status, ran.out.starts_with("The result is not settled.\nAs counted, Choice 1")),
            (0, is_material)
        );
        assert_says(
            &ran.out,
            &[if is_material { "3 messages name a choice but have no usable sender. Check" } else { "Smaller doubts" }],
        );
    }
}

#[test]
fn all_texts_that_name_no_choice_are_one_doubt() {
    let mut vote = Vote::of(&["1", "1", "1", "5", "5", "5", "Zed", "zed", "a", "b", "c", "d"]);
    (0..20).for_each(|second| vote.add(second, BASE, "flood"));
    let doubt =
        json!({"doubt": "unmatched-text", "messages": 29, "material": true, "accepted": false, "text": "flood"});
    assert_eq!(vote.review("--choices 4")["doubts"], json!([doubt]));
}

#[test]
fn doubts_are_measured_against_the_margin_of_the_outcome() {
    let vote = Vote::of(&["1", "1", "1", "1", "1", "2", "2", "3", "x"]);
    assert_eq!(doubts(&vote.review("--choices 3"), "unmatched-text"), [(1, false)]);
    assert_eq!(doubts(&vote.review("--choices 3 --outcome bottom-1"), "unmatched-text"), [(1, true)]);
}

#[test]
fn a_file_in_another_zone_is_a_silent_source() {
    let folder = Folder::with(&[("a.csv", &Vote::of(&["1"]).csv()), ("b.csv", &at(3600..3630).csv())]);
    let review = json(&folder.shell(&format!("tallygram review a.csv b.csv {HOUR} --format json")));
    let silent = json!({
        "doubt": "silent-source", "messages": 30, "material": true, "accepted": false, "file": "b.csv", "files": ["b.csv"],
        "from": "2026-03-13T20:00:00Z", "until": "2026-03-13T20:00:29Z",
    });
    assert_eq!(review["doubts"], json!([silent]));
    let said = "Nothing counts in b.csv, with 30 messages, dated from 20:00 UTC on 13 March 2026 to 20:00:29 UTC";
    assert_says(&folder.shell(&format!("tallygram review a.csv b.csv {HOUR}")).out, &[said]);
}

#[test]
fn input_that_was_not_read_stops_the_review_unless_it_is_accepted() {
    let page = format!(r#"{{"messages": [{{"from": "+{BASE}", "body": "1"}}], "next_page_uri": "/2"}}"#);
    let log = format!("VOTE from=+{BASE} text=1\nVOTE from=+{BASE}\nVOTE from=\nrestarted\n");
    let folder = Folder::with(&[
        ("page.json", &page),
        ("votes.log", &log),
        ("a.csv", &Vote::of(&["1"; 4]).csv()),
        ("b.csv", "wer,was\n+12025550101,1\n+12025550102,1\n+12025550103,2\n"),
    ]);
    let mut archive = zip::ZipWriter::new(std::fs::File::create(folder.path().join("all.zip")).unwrap());
    for name in ["a.csv", "b.csv"] {
        archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        std::io::copy(&mut std::fs::File::open(folder.path().join(name)).unwrap(), &mut archive).unwrap();
    }
    archive.finish().unwrap();

    let cases = [
        ("page.json", Value::Null, "page.json", "Not all of page.json was read"),
        ("votes.log --pattern 'VOTE from={sender} text={text}'", json!(2), "votes.log", "2 rows of votes.log were not"),
        ("all.zip", json!(3), "all.zip#b.csv", "3 rows of all.zip#b.csv were not read"),
    ];
    for (arguments, messages, file, said) in cases {
        let review = |flags: &str| folder.shell(&format!("tallygram review {arguments} {flags}"));
        let stopped = review("");
        assert_eq!((stopped.status, &*stopped.out), (1, ""), "{arguments}");
        let doubt = json!({
            "doubt": "unread-input", "messages": messages, "material": false, "accepted": true,
            "file": file, "files": [file],
        });
        assert_eq!(json(&review("--accept unread-input --format json"))["doubts"], json!([doubt]));
        assert_says(&review("--accept unread-input").out, &[said]);
    }
}

#[test]
fn the_report_says_that_a_doubt_was_accepted() {
    let vote = Vote::of(&["1", "hello", "hi"]);
    assert_says(&of(&vote, "--choices 2"), &["The result is not settled"]);
    let page = of(&vote, "--choices 2 --accept unmatched-text");
    assert!(!page.contains("not settled"));
    assert_says(&text_of(section(&page, "verdict")), &["A doubt was accepted: unmatched-text."]);
    assert_says(&text_of(&page), &["2 messages name no choice. This doubt (unmatched-text) was accepted."]);
}

#[test]
fn the_report_says_what_a_sender_is_without_a_country_or_without_senders() {
    let folder = Folder::with(&[("a.csv", "from,text\n447911123456,1\n+447911123456,1\n"), ("b.csv", "text\n1\n1\n")]);
    for (arguments, took_part, rule) in [
        ("a.csv --country none", "1 sender took part", "A sender is a phone number, however it is written."),
        ("b.csv --sender-kind none", "2 senders took part", "No sender is recorded, so each row counts as one."),
    ] {
        let page = report(&folder, arguments);
        assert_says(&text_of(&page), &[took_part, rule]);
        assert_says(&command(&page), &[arguments.split_once(".csv").unwrap().1]);
    }
}

#[test]
fn one_sources_gap_is_not_filled_by_another() {
    let other = at(0..1200).csv().replace("time,from,text", "time,from,body");
    let folder = Folder::with(&[("a1.csv", &at(0..400).csv()), ("a3.csv", &at(800..1200).csv()), ("b.csv", &other)]);
    let review = json(&folder.shell("tallygram review a1.csv a3.csv b.csv --format json"));
    assert_eq!(
        (doubts(&review, "gap"), &review["doubts"][0]["files"]),
        (vec![(400, true)], &json!(["a1.csv", "a3.csv"]))
    );
}

#[test]
fn only_time_in_which_a_source_was_open_is_a_silence() {
    let rules = "version = 1\n[window]\na = ['2026-03-13T19:00Z', '2026-03-13T19:10Z']\n\
                 b = ['2026-03-13T19:30Z', '2026-03-13T19:35Z']\n[[source]]\nfiles = 'v.csv'\n";
    let cases = [
        (at((0..600).chain(1800..2100)), "", vec![]),
        (at(0..600), "", vec![(300, true)]),
        (at(0..600), "until = '2026-03-13T19:10Z'", vec![]),
    ];
    for (vote, own, gaps) in cases {
        let folder = Folder::with(&[("v.csv", &vote.csv()), ("r.toml", &format!("{rules}{own}"))]);
        assert_eq!(doubts(&json(&folder.shell("tallygram review --rules r.toml --format json")), "gap"), gaps);
    }
}

#[test]
fn a_gap_has_the_messages_of_the_quieter_stretch_beside_it() {
    let vote = at((0..1200).chain((1800..3600).step_by(3)));
    let gap = json!({
        "doubt": "gap", "messages": 200, "material": true, "accepted": false, "file": "<stdin>", "files": ["<stdin>"],
        "from": "2026-03-13T19:20:00Z", "until": "2026-03-13T19:30:00Z",
    });
    assert_eq!(vote.review("")["doubts"], json!([gap]));
    assert_says(&vote.run("review").out, &["from 19:20 to 19:30 UTC, when about 200 were to be expected"]);
}

/// One message a second, but only in the first and the last 100 seconds of the hour.
#[test]
fn a_stretch_that_is_shorter_than_the_gap_counts_by_its_rate() {
    assert_eq!(doubts(&at((0..100).chain(3500..3600)).review(HOUR), "gap"), [(3400, true)]);
    assert_eq!(doubts(&at(0..9).review(HOUR), "gap"), []);
}

#[test]
fn a_gap_needs_fifty_messages() {
    for (silence, expected) in [(49, vec![]), (50, vec![(50, true)])] {
        assert_eq!(doubts(&at((0..100).chain(100 + silence..200 + silence)).review(""), "gap"), expected);
    }
}

#[test]
fn a_silence_at_an_end_of_the_window_is_compared_with_one_stretch() {
    assert_eq!(doubts(&at(0..3000).review(HOUR), "gap"), [(600, true)]);
    assert_eq!(doubts(&at(400..3600).review(HOUR), "gap"), [(400, true)]);
    assert_eq!(doubts(&at(400..3000).review(""), "gap"), []);
}

/// The last ten messages take 91 seconds, so the silence counts from 455 seconds on.
#[test]
fn a_poll_that_dies_down_has_no_gap() {
    for (last, gaps) in [(3145, 0), (3144, 1)] {
        let vote = at((0..last - 90).chain((last - 90..=last).step_by(10)));
        assert_eq!(doubts(&vote.review(HOUR), "gap").len(), gaps, "{last}");
    }
}

#[test]
fn a_time_covers_its_whole_minute_or_day() {
    let minutes = |missing: std::ops::Range<u64>| {
        at((0..60).filter(|minute| !missing.contains(minute)).flat_map(|minute| [60 * minute; 100]))
    };
    assert_eq!(doubts(&minutes(0..0).review(HOUR), "gap"), []);
    assert_eq!(doubts(&minutes(20..25).review(HOUR), "gap"), [(500, true)]);

    let days: String = (0..700).map(|n| format!("2026-03-{},+{},1\n", 25 + n / 100, BASE + 997 * n)).collect();
    // In London, one of these days has 23 hours.
    let review =
        run("review --time-column date --time-zone Europe/London --format json", format!("date,from,text\n{days}"));
    assert_eq!(doubts(&json(&review), "gap"), []);
}

#[test]
fn honest_votes_are_settled() {
    let show = json(&run("review --rules fixtures/show/rules.toml --format json", ""));
    for review in (0..3).map(|seed| Vote::honest(seed).review(HOUR)).chain([show]) {
        assert!(
            review["doubts"].as_array().unwrap().iter().all(|doubt| doubt["material"] == false),
            "{}",
            review["doubts"]
        );
    }
}
