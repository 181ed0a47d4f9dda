//! The chain-mail evaluator, and the contest format.

use std::fmt::Write;

use proptest::prelude::*;
use tallygram::Source;
use tallygram::diagnostic::Findings;
use tallygram::spam::{self, Group, Options, Spread};

use crate::support::graphs::{graphs, plain_search};
use crate::support::{Folder, expect, for_all, run};

#[test]
fn the_evaluator_agrees_with_one_breadth_first_search_for_each_message() {
    let messages = prop::collection::vec((any::<prop::sample::Index>(), -1..4_i64, 0..4_i64), 0..150);
    for_all(100, &(graphs(), messages), |(friends, messages)| {
        let (mut contest, mut edges, mut lines) = (format!("{}\n", friends.len()), String::new(), String::new());
        // A self-loop for everyone fixes the order of first appearance.
        (1..=friends.len()).for_each(|person| writeln!(edges, "{person} {person}").unwrap());
        for (person, list) in (1..).zip(&friends) {
            for friend in list {
                write!(contest, "{} ", friend + 1).unwrap();
                writeln!(edges, "{person} {}", friend + 1).unwrap();
            }
            contest += "0\n";
        }
        let mut expected = vec![Vec::new(); friends.len()];
        for (origin, low, more) in &messages {
            let (origin, high) = (origin.index(friends.len()), low + more);
            writeln!(lines, "{} {low} {high} low mid high", origin + 1).unwrap();
            for (person, distance) in plain_search(&friends, origin).into_iter().enumerate() {
                let t = i64::try_from(distance.map_or(0, |_| friends[person].len())).unwrap();
                let attribute = if t < *low {
                    "low"
                } else if t < high {
                    "mid"
                } else {
                    "high"
                };
                expected[person].push((distance.is_some(), t.unsigned_abs(), attribute));
            }
        }
        write!(contest, "{lines}0\n{}0\n", "Name\n".repeat(friends.len())).unwrap();

        let mut checked = 0;
        let mut check = |group: &Group| {
            let spread = Spread::new(group);
            let found =
                spread.people().map(|(_, got)| got.map(|got| (got.reached, got.t, got.attribute)).collect::<Vec<_>>());
            assert_eq!(found.collect::<Vec<_>>(), expected);
            for (index, summary) in spread.summaries().iter().enumerate() {
                let column = || expected.iter().map(|row| row[index]);
                assert_eq!(summary.reached, column().filter(|got| got.0).count() as u64);
                assert_eq!(summary.mails, column().map(|got| got.1).sum::<u64>());
                assert!(
                    summary
                        .attributes
                        .iter()
                        .all(|&(word, count)| column().filter(|got| got.2 == word).count() as u64 == count)
                );
            }
            checked += 1;
            Ok(())
        };
        let (options, findings) = (Options::default(), &mut Findings::default());
        spam::read_groups(vec![Source::new("contest", contest.as_bytes())], &options, findings, &mut check).unwrap();
        let lines = vec![Source::new("messages", lines.as_bytes())];
        check(&spam::read_network(Source::new("edges", edges.as_bytes()), lines, &options, findings).unwrap()).unwrap();
        assert_eq!(checked, 2);
    });
}

const GROUPS: &str =
    "3\n2 3 0\n3 0\n0\n2 1 2 a b c\n1 0 2 d e f\n0\nAnn\nBob\nCy\n2\n2 0\n1 0\n1 1 1 g h i\n0\nDee\nEve\n0\n";
const FIRST: &str = "Ann: a f \nBob: b e \nCy: a e \n";
const SECOND: &str = "Dee: i \nEve: i \n";

#[test]
fn no_part_of_a_group_is_printed_from_a_file_cut_off_inside_it() {
    let (first_ends, second_ends) = (GROUPS.find("2\n2 0").unwrap(), GROUPS.len() - 2);
    for length in 0..=GROUPS.len() {
        let expected = match length {
            _ if length < first_ends => (1, String::new()),
            _ if length < second_ends => (i32::from(length > first_ends), FIRST.into()),
            _ => (0, format!("{FIRST}{SECOND}")),
        };
        let ran = run("spam", &GROUPS[..length]);
        assert_eq!((ran.status, ran.out), expected, "{length}");
    }
}

/// Each line in turn loses its last word, or has it twice.
#[test]
fn a_slip_of_one_word_never_gives_a_wrong_answer_in_silence() {
    let lines: Vec<Vec<_>> = GROUPS.lines().map(|line| line.split(' ').collect()).collect();
    for (number, line) in lines.iter().enumerate().take(lines.len() - 1) {
        let last = line.len() - 1;
        for slipped in [line[..last].to_vec(), [&line[..], &line[last..]].concat()] {
            let mut text = lines.clone();
            text[number] = slipped;
            let text: String = text.iter().map(|line| line.join(" ") + "\n").collect();
            let ran = run("spam", &text);
            let right_so_far = ["", FIRST, &format!("{FIRST}{SECOND}")].contains(&&*ran.out);
            // Without its count the second group is a valid other one, so that can only be a warning.
            let pointed_out = ran.err.contains("warning[likely-slip]");
            assert!((right_so_far && !ran.err.is_empty()) || pointed_out, "{text}{ran:?}");
        }
    }
}

#[test]
fn a_slip_is_reported_where_it_is() {
    for (from, to, expected) in [
        ("2 3 0\n", "2 3\n", "error likely-slip 2:3"),
        ("2 3 0\n", "2 0 3 0\n", "error likely-slip 2:3"),
        ("a b c\n", "a b\n", "error likely-slip 5:9"),
        ("a b c\n", "a b c x\n", "error likely-slip 5:11"),
        ("Bob\n", "Bob Lee\n", "error likely-slip 9:1"),
        ("f\n0\n", "f\n", "error expected-number 7:1"),
        ("f\n0\n", "f\n0 0\n", "error likely-slip 7:1"),
        ("Bob\n", "", "error missing-name 10:1"),
        ("3 0\n0\n2 1", "3 0\n0 0\n2 1", "error likely-slip 4:1"),
        ("3 0\n0\n2 1 2 a b c", "3 0\n0 0\n2 1 2 0 b c", "error likely-slip 4:1"),
        ("3\n2 3", "4\n2 3", "error expected-number 5:7"),
    ] {
        let ran = run("spam", GROUPS.replacen(from, to, 1));
        let errors =
            ran.summary().split("; ").filter(|part| !part.starts_with("warning")).collect::<Vec<_>>().join("; ");
        assert_eq!(errors, expected, "{to}");
    }
    assert!(run("spam", GROUPS.replacen("2 3 0", "2 3", 1)).err.contains("seems to lack its `0`"));
    expect("spam", &[("1\n0\n0\nAnn 1\n0\n0\nBob\n0\n", "Ann: Bob:; warning names-share-line 4:1")]);
    // Where lines are broken freely, they show nothing.
    expect(
        "spam",
        &[("3\n2\n3\n0 3\n0 0 2\n1 x", "error expected-number 6:3"), ("1 0 1 x", "error expected-number 1:7")],
    );
}

#[test]
fn lines_may_be_broken_anywhere() {
    for space in [" ", "\n", "\t\r\n ", "\u{A0}"] {
        let ran = run("spam", GROUPS.replace([' ', '\n'], space));
        assert_eq!((ran.out, ran.err), (format!("{FIRST}{SECOND}"), String::new()), "{space:?}");
    }
}

#[test]
fn strict_enforces_the_contests_limits() {
    let group = |people: usize, messages: usize, name: &str| {
        format!(
            "{people}\n2 0\n{}{}0\n{}0\n",
            "0\n".repeat(people - 1),
            (0..messages).map(|threshold| format!("1 0 {threshold} a b c\n")).collect::<Vec<_>>().concat(),
            format!("{name}\n").repeat(people)
        )
    };
    for valid in [group(20, 100, "A"), group(2, 0, &"z".repeat(20)), GROUPS.replace('\n', "\r\n")] {
        let ran = run("spam --strict", &valid);
        assert_eq!((ran.status, ran.err, ran.out), (0, String::new(), run("spam", &valid).out));
    }
    let cases = [
        (&*group(21, 0, "A"), "error count-out-of-range 1:1"),
        (&group(2, 101, "A"), "error too-many-messages 104:1"),
        (&group(2, 0, &"z".repeat(21)), "error invalid-word 5:1; error invalid-word 6:1"),
        (&GROUPS.replace("Bob", "B0b"), "error invalid-word 9:1"),
        (&GROUPS.replace("2 1 2 a", "3 1 2 a"), "error friendless-originator 5:1"),
        (&GROUPS.replacen("2 3 0", "2 2 0", 1), "error repeated-friend 2:3"),
        (&GROUPS.replacen("2 3 0", "1 3 0", 1), "error own-friend 2:1"),
        (&GROUPS.replacen("2 3 0", "2  3 0", 1), "error layout 2:2"),
        (&GROUPS.replacen("2 3 0", "2\n3 0", 1), "error layout 2:2"),
        (&GROUPS.replacen("2 3 0", "02 3 0", 1), "error layout 2:1"),
        (&GROUPS.replacen("Ann\n", "Ann ", 1), "error layout 8:4"),
        (&GROUPS.replacen("Ann\n", "Ann\n\n", 1), "error layout 9:1"),
        (&format!(" {GROUPS}"), "error layout 1:1"),
        (&format!("+{GROUPS}"), "error layout 1:1"),
        ("2\n0\n0\n0\nAnn\nB0b", "error invalid-word 6:1; error cut-short 6:4"),
        ("0\n", ""),
        ("00\n", "error layout 1:1"),
        ("0", "error not-plain-text 1:2"),
        ("0\n\n", "error text-after-end 2:1"),
        ("0 0\n", "error text-after-end 1:3"),
    ];
    expect("spam --strict", &cases);
}

#[test]
fn strict_warns_of_a_message_only_if_all_its_six_words_stand_twice_in_one_group() {
    let group = |messages: &str| format!("2\n2 0\n1 0\n1 1 2 a b c\n{messages}0\nAnn\nBob\n");
    let different = group("2 1 2 a b c\n1 0 2 a b c\n1 1 3 a b c\n1 1 2 A b c\n1 1 2 a x c\n1 1 2 a b x\n");
    assert_eq!(run("spam --strict", different.repeat(2) + "0\n").err, "");

    let repeated = group("2 1 2 a b c\n1 1 2 a b c\n") + "0\n";
    expect("spam --strict", &[(&repeated, "Ann: b b b Bob: b b b; warning repeated-message 6:1")]);
    expect("spam", &[(&repeated, "Ann: b b b Bob: b b b")]);
    assert_eq!(run("spam --strict --deny-warnings", &repeated).status, 1);
}

#[test]
fn an_edge_list_without_its_flag_gets_a_help_that_names_it() {
    for edges in
        ["1 2\n2 3\n3 1\n", "0 1\n0 2\n", "# Nodes: 2\n1 2\n", "Ann Bob\n", "from,to\n", "1\t2\t0.5\n", "1,2\n"]
    {
        assert!(run("spam", edges).err.contains("pass it with --graph"), "{edges}");
    }
    assert!(!run("spam", "2\n2 0\nAnn\n").err.contains("--graph"));
}

/// The group fills many blocks, so it is parsed several times before it is whole.
#[test]
fn a_large_group_is_read_whole_and_a_slip_in_it_is_found() {
    let people = 60_000;
    let lists: Vec<_> = (1..=people).map(|person| format!("{} 0\n", person % people + 1)).collect();
    let text = format!("{people}\n{}1 1 2 a b c\n0\n{}{GROUPS}", lists.concat(), "Name\n".repeat(people));
    assert_eq!(run("spam", &text).out, "Name: b \n".repeat(people) + FIRST + SECOND);
    expect("spam", &[(&text.replace("\n50000 0\n", "\n50000\n"), "error likely-slip 50000:1")]);
}

#[test]
fn a_repeated_friend_is_found_in_a_large_group_too() {
    let text = format!("70\n70 64 65 70 65 0\n{}1 3 4 a b c\n0\n{}0\n", "0\n".repeat(69), "N\n".repeat(70));
    let ran = run("spam", text);
    assert!(ran.out.starts_with("N: b \nN: a \n"));
    assert!(ran.summary().ends_with("a; warning repeated-friend 2:10; warning repeated-friend 2:13"));
}

#[test]
fn words_of_any_length_are_printed_whole_and_cannot_steer_a_terminal() {
    for word in ["x".repeat(15), "x".repeat(16), "é".repeat(40)] {
        assert_eq!(
            run("spam", format!("1 0 1 0 0 a b {word} 1 1 1 {word} b c 0 N 0")).out,
            format!("N: {word} {word} \n")
        );
    }
    assert_eq!(run("spam", "1 0 1 0 0 a b \x1b[2J 0 N\u{202E}\u{200C} 0").out, "N\\u{202e}\u{200C}: \\u{1b}[2J \n");
    assert_eq!(run("spam", b"1 0 0 Jos\xe9 0").summary(), "error not-utf8 1:7");
}

#[test]
fn groups_before_an_error_stand_and_later_faults_are_still_found() {
    let folder = Folder::with(&[("good", GROUPS), ("bad", "1\n2 0\n0\nA\n1\n0\n1 2 1 a b c\n0\nB\n0\n")]);
    for threads in [1, 2] {
        let summary = folder.shell(&format!("tallygram spam good bad good --threads {threads}")).summary();
        assert_eq!(
            summary,
            "Ann: a f Bob: b e Cy: a e Dee: i Eve: i; error person-out-of-range 2:1; error threshold-order 7:3"
        );
    }
}

#[test]
fn the_examples_of_the_contests_page_hold() {
    crate::support::notes::check_command("spam-contest", "spam");
}

#[test]
#[cfg(target_os = "linux")]
fn a_flood_of_white_space_inside_a_group_is_not_held_and_keeps_the_places() {
    let flood = "(echo 1 0; yes '               ' | head -2000000; echo 7 1 2 a b c 0 Ann 0)";
    let ran = Folder::with(&[]).shell(&format!("ulimit -d 24000; {flood} | tallygram spam"));
    assert!(ran.summary().starts_with("error person-out-of-range 2000002:1"), "{ran:?}");
}

#[test]
fn faults_before_a_failure_to_read_are_still_reported() {
    let text = format!("1\n0\n0\nAnn\n1\n7 0\n0\n{}", "x".repeat(2 << 20));
    expect("spam", &[(&text, "Ann:; error person-out-of-range 6:1; error line-too-long 8:1")]);
}
