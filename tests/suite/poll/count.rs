//! Counting, and the contest format.

use std::fmt::Write;

use proptest::prelude::*;
use tallygram::Source;
use tallygram::diagnostic::Findings;
use tallygram::poll::{self, Event, Fate, Keep, Options};

use crate::support::by_hand::{CONTENTS, by_hand};
use crate::support::invariants::state_defaults;
use crate::support::{Folder, expect, for_all, run};

#[test]
fn the_evaluator_agrees_with_a_count_by_hand() {
    let messages = prop::collection::vec((100..160_u32, 0..3_usize, prop::sample::select(&CONTENTS[..])), 1..200);
    for_all(150, &(messages, 0..4_usize, any::<[bool; 3]>()), |(messages, limit, [last, contest, audit])| {
        let mut text = if contest { format!("{}\n", messages.len()) } else { String::new() };
        for (sender, spelling, (content, _)) in &messages {
            writeln!(text, "{}{sender}:{content}", ["", "021-", "+98(21)"][*spelling]).unwrap();
        }
        let mut options = Options::default();
        if !contest && (limit != 1 || last) {
            // A rule of its own makes a log real input.
            state_defaults(&mut options);
        }
        options.votes_per_sender = ["all", "1", "2", "3"][limit].parse().unwrap();
        (options.keep, options.audit) = (if last { Keep::Last } else { Keep::First }, audit);
        let mut outcomes = Vec::new();
        poll::recount(vec![Source::new("poll", text.as_bytes())], &options, &mut Findings::default(), |event| {
            outcomes.extend(if let Event::Poll(outcome) = event { Some(outcome.clone()) } else { None });
            Ok(())
        })
        .unwrap();

        let plain: Vec<_> = messages.iter().map(|&(sender, _, (_, choice))| (sender, choice)).collect();
        let [outcome] = &outcomes[..] else { panic!("one poll") };
        let found = (outcome.votes().to_vec(), outcome.percentages().collect(), outcome.participants());
        assert_eq!(found, by_hand(&plain, if limit == 0 { usize::MAX } else { limit }, last));
        assert_eq!(outcome.total(), messages.len() as u64);
        assert_eq!(
            outcome.messages(Fate::InvalidContent),
            plain.iter().filter(|message| message.1.is_none()).count() as u64
        );
    });
}

#[test]
fn a_poll_in_a_pipe_is_answered_before_the_next_is_written() {
    // The writer waits for the answer. Were that held back, `timeout` would end the program without it.
    let writer = "{ printf '1\\n'; sleep 0.1; printf '661:1\\n1\\n'; read answer < back; printf '661:%s\\n0\\n' ${answer%%00%}; }";
    let reader = "{ read first; echo $first > back; cat; }";
    let ran =
        Folder::with(&[]).shell(&format!("mkfifo back; {writer} | timeout 20 tallygram poll --choices 1 | {reader}"));
    assert_eq!(ran.summary(), "Participants:1 100% Participants:1");
}

#[test]
fn only_messages_without_a_count_are_pointed_to_the_log() {
    let is_pointed = |flags, text| run(&format!("poll {flags}"), text).err.contains("--input log");
    assert!(
        is_pointed("--input contest", "661:1\n")
            && !is_pointed("--input contest", "x\n")
            && !is_pointed("--strict", "661:1\n")
    );
}

#[test]
fn percentages_are_exact_where_floating_point_is_not() {
    let log: String =
        (0..100).map(|sender| format!("{}:{}\n", 1000 + sender, if sender < 29 { 1 } else { 2 })).collect();
    expect("poll", &[(&log, "29% 71% 0% 0% Participants:100")]);
}

#[test]
fn a_zero_after_a_dash_stays_in_the_number() {
    expect("poll", &[("+98(21)66-06:1\n6606:2\n", "100% 0% 0% 0% Participants:1")]);
}

#[test]
fn content_that_is_not_text_is_invalid_and_no_error() {
    assert_eq!(
        run("poll", b"6616:\xff\n6616:\0\0\0\0\0\0\n6616:1\xff\n6616:2\n").summary(),
        "0% 100% 0% 0% Participants:1; warning unsettled 1:6"
    );
}

#[test]
fn choices_can_be_counted_or_labelled() {
    expect(
        "poll --country 98 --choices 12",
        &[(
            "661:12\n662:13\n663:۱۲\n664:1\n",
            "33% 0% 0% 0% 0% 0% 0% 0% 0% 0% 0% 66% Participants:4; warning unsettled 2:5",
        )],
    );
    expect(
        "poll --country 98 --choices 01,7 --match exact",
        &[("661:01\n662:1\n663:۰۱\n664:7\n", "66% 33% Participants:4; warning unsettled 2:5")],
    );
    expect(
        "poll --country 98 --choices 'Sí, n'",
        &[("661:SÍ\n662:si\u{301} \n663:N\n664:si\n", "66% 33% Participants:4; warning unsettled 4:5")],
    );
    expect("poll --country 98 --choices 'یک,دو'", &[("661:يك\n", "100% 0% Participants:1")]);
    let hundred: Vec<_> = (0..100).map(|label| label.to_string()).collect();
    assert_eq!(
        run(&format!("poll --country 98 --choices {}", hundred[1..].join(",")), "661:99").out.lines().nth(98),
        Some("100%")
    );
    for choices in ["0", "100", "04", "four", "a,", "a,A", &hundred.join(",")] {
        expect(&format!("poll --choices {choices}"), &[("661:1\n", "usage")]);
    }
    for limit in ["0", "10001", "x"] {
        expect(&format!("poll --votes-per-sender {limit}"), &[("661:1\n", "usage")]);
    }
}

#[test]
fn the_largest_limit_and_the_largest_number_do_not_spill_into_each_other() {
    let log = "+999(999)99999999:1\n".repeat(10_001) + "+987654321098765:2\n";
    let ran = run("poll --loose --votes-per-sender 10000 --choices 2 --format csv", log);
    assert_eq!(ran.out.lines().nth(1), Some("1,1,10000,99,2,10002,0,0,0,0,1,10001,0,0,0,0"));
}

#[test]
fn no_part_of_a_poll_is_printed_from_a_file_cut_off_inside_it() {
    let whole = "2\n6616:1\n7070:2\n2\n8080:3\n9090:44\n0\n";
    let (first, second) = ("50%\n50%\n0%\n0%\nParticipants:2\n", "0%\n0%\n100%\n0%\nParticipants:2\n");
    for length in 0..=whole.len() {
        let ran = run("poll", &whole[..length]);
        let expected = match length {
            0..16 => (1, String::new()),
            16 => (0, first.into()),
            17..33 => (1, first.into()),
            _ => (0, format!("{first}{second}")),
        };
        assert_eq!((ran.status, ran.out), expected, "{length}");
    }
}

#[test]
fn a_wrong_count_names_both_numbers_and_both_places() {
    for (input, words) in [
        (
            "3\n661:1\n0\n",
            [
                "the count is 3, but the poll has 1 message\n",
                "<stdin>:1:1",
                "<stdin>:3:1",
                "the poll ends at this count",
            ],
        ),
        (
            "1\n661:1\n662:1\n663:1\n0\n",
            ["the count is 1, but the poll has 3 messages", "<stdin>:1:1", "<stdin>:3:1", "this is message 2"],
        ),
        (
            "1000000000000000000\n661:1\n",
            ["is 1000000000000000000, but", "<stdin>:1:1", "<stdin>:2:6", "the input ends here"],
        ),
    ] {
        let ran = run("poll", input);
        assert!(ran.out.is_empty() && words.iter().all(|words| ran.err.contains(words)), "{ran:?}");
    }
}

#[test]
fn after_an_error_only_faults_are_reported_and_at_most_twenty() {
    let ran = run("poll --choices 1", format!("1\n661:1\n25\n{}1\n662:1\n0\n", "66:1\n".repeat(25)));
    assert_eq!(ran.out, "100%\nParticipants:1\n");
    assert_eq!(ran.err.matches("error[local-too-short]").count(), 20);
    assert!(ran.err.ends_with("error: 5 more errors not shown\n"));
    let ran = run("poll --skip-invalid", "66:1\n".repeat(21));
    assert!(ran.status == 0 && ran.err.ends_with("warning: 1 more warning not shown\n"));
}

#[test]
fn strict_enforces_the_contests_limits() {
    let poll = |count: usize, content: &str| format!("{count}\n{}0\n", format!("661:{content}\n").repeat(count));
    let cases = [
        (&*poll(10_000, "1"), "100% Participants:1"),
        (&poll(10_001, "1"), "error count-out-of-range 1:1"),
        (&poll(1, &"a:+-()Z9".repeat(4)[..30]), "0% Participants:1"),
        (&poll(1, &"a".repeat(31)), "error content-too-long 2:35"),
        ("1\r\n661:1\r\n0\r\n", "100% Participants:1"),
        ("1\n+3110205904:1\n0\n", "100% Participants:1; warning ambiguous-country 2:5"),
        ("1\n661:1\n0\n\n", "100% Participants:1; error text-after-end 4:1"),
        ("1\n661:1\n0", "100% Participants:1; error not-plain-text 3:2"),
        ("1\n661:aé\n0\n", "error content-character 2:6"),
        ("\n1\n661:1\n0\n", "error layout 1:1"),
        ("", "error empty-input 1:1"),
    ];
    expect("poll --strict --choices 1", &cases);
}

#[test]
fn several_files() {
    let folder = Folder::with(&[
        ("a.in", "1\n661:1\n0\n"),
        ("b.in", "1\n661:2\n0\n"),
        ("a.log", "661:1\n"),
        ("b.log", "661:2\n9125550101:2\n"),
        ("a.csv", "phone,text\n09125550101,1\n"),
        ("timed.csv", "phone,text,time\n661,1,2026-03-13T20:00Z\n"),
        ("empty", ""),
    ]);
    for (arguments, expected) in [
        ("a.in b.in", "100% 0% Participants:1 0% 100% Participants:1"),
        ("a.in empty b.in", "100% 0% Participants:1; error empty-input 1:1"),
        ("a.log b.log", "50% 50% Participants:2"),
        ("a.log b.log a.csv", "50% 50% Participants:2"),
        ("a.csv b.log a.log", "50% 50% Participants:2"),
        ("b.log a.log a.csv", "0% 100% Participants:2"),
        ("b.log a.log a.csv --keep last", "100% 0% Participants:2"),
        ("a.log empty", "error empty-input 1:1"),
        ("a.in a.log", "usage"),
        ("a.csv timed.csv", "usage"),
        ("a.csv timed.csv --time-column none", "100% 0% Participants:2"),
        ("a.log --from 2026-01-01", "usage"),
        ("a.in --until 2026-01-01", "usage"),
        ("a.in --strict --input log", "usage"),
        ("a.in --strict --skip-invalid", "usage"),
        ("a.in --strict --input contest", "100% 0% Participants:1"),
    ] {
        assert_eq!(
            folder.shell(&format!("tallygram poll --country 98 --choices 2 {arguments}")).summary(),
            expected,
            "{arguments}"
        );
    }
    // Without a rule, logs are read as the contest's are, unless there is a table among them.
    assert_eq!(folder.shell("tallygram poll a.log b.log").summary(), "error local-too-long 2:1");
    assert_eq!(folder.shell("tallygram poll a.log b.log a.csv").summary(), "error assumed-country 1:1");
}

#[test]
fn each_faulty_input_shows_its_first_error() {
    let folder = Folder::with(&[("a", &"66:1\n".repeat(30)), ("b", "661:1\n6x6:1\n66:1\n")]);
    let ran = folder.shell("tallygram poll a b");
    assert!(ran.summary().ends_with("error local-too-short 20:1; error letter 2:2"), "{ran:?}");
    assert!(ran.err.ends_with("error: 11 more errors not shown\n"));
}

#[test]
fn strict_warns_once_for_each_file_of_ambiguous_countries_and_of_mixed_line_ends() {
    let folder = Folder::with(&[("a", "2\n+3110205904:1\n+3110205905:1\n1\r\n+3110205904:1\n0\n")]);
    let ran = folder.shell("tallygram poll --strict --choices 1 a a");
    let warnings = "; warning ambiguous-country 2:5; warning mixed-line-ends 4:1";
    assert!(ran.summary().ends_with(&format!("Participants:1{}", warnings.repeat(2))), "{ran:?}");
    assert!(ran.err.contains("3 numbers"), "{ran:?}");
}

#[test]
fn the_polls_before_a_failure_to_read_still_stand() {
    let text = format!("1\n661:1\n900\n66:1\n661:{}\n", "x".repeat(1 << 20));
    let ran = run("poll --choices 1", text);
    assert_eq!(ran.summary(), "100% Participants:1; error local-too-short 4:1; error line-too-long 5:1");
}
