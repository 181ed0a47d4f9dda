//! Inputs of many blocks: threads, limits and depth. Nothing here is timed.

use std::fmt::Write;

use crate::support::by_hand::by_hand;
use crate::support::saved::gzip;
use crate::support::{Folder, expect, run};

const MIB: usize = 1 << 20;

/// A fixed sequence that looks random.
fn scattered(count: u32) -> impl Iterator<Item = u32> {
    (0..count).map(|index| index.wrapping_mul(2_654_435_761).rotate_left(13).wrapping_mul(2_246_822_519) >> 8)
}

#[test]
fn one_two_and_seven_threads_give_the_same_output_and_audit() {
    let messages: Vec<_> =
        scattered(60_000).map(|n| (100_000 + n % 20_011, Some(n as usize % 5).filter(|&choice| choice > 0))).collect();
    let (mut log, mut faulty, mut numbers, mut edges) = (String::new(), String::new(), String::new(), String::new());
    for (line, (sender, choice)) in messages.iter().enumerate() {
        let slip = if line % 2000 == 1999 { "x" } else { "" };
        writeln!(log, "021{sender}:{}", choice.unwrap_or(0)).unwrap();
        writeln!(faulty, "021{sender}{slip}:1").unwrap();
        writeln!(numbers, "021{sender}{slip}").unwrap();
        writeln!(edges, "{sender} p{}", line % 5003).unwrap();
    }
    let groups = "2\n2 0\n0\n1 1 2 a b c\n0\nAnn\nBob\n".repeat(3000) + "1\n5 0\n";
    let folder = Folder::with(&[
        ("log", &log),
        ("faulty", &faulty),
        ("numbers", &numbers),
        ("edges", &edges),
        ("m", "p7 1 2 a b c\n"),
        ("groups", &groups),
    ]);
    let tally = |last| {
        let (_, percentages, participants) = by_hand(&messages, 1, last);
        format!(
            "{}% {}% {}% {}% Participants:{participants}",
            percentages[0], percentages[1], percentages[2], percentages[3]
        )
    };

    for (command, start) in [
        ("poll log THREADS", tally(false)),
        ("poll log --keep last --country 98 THREADS", tally(true)),
        ("poll log --audit audit THREADS && cksum audit", tally(false)),
        ("poll faulty THREADS", "error letter 2000:10; error letter 4000:10".into()),
        ("poll faulty --skip-invalid --format json THREADS", "{\"poll\":1".into()),
        ("check --file numbers THREADS", "021100000 9821100000".into()),
        ("spam --graph edges m --undirected THREADS", "100000: ".into()),
        ("spam groups THREADS", "Ann: b Bob: a Ann: b".into()),
    ] {
        let [one, two, seven] = [1, 2, 7].map(|threads| {
            folder.shell(&format!("tallygram {}", command.replace("THREADS", &format!("--threads {threads}"))))
        });
        assert!(one == two && one == seven, "{command}");
        assert!(one.summary().starts_with(&start), "{command}");
    }
}

#[test]
fn a_contest_poll_may_be_far_larger_than_the_contests() {
    let mut text = String::from("140000\n");
    (0..140_000).for_each(|line| writeln!(text, "{}:{}", 1000 + line % 100_000, 1 + line / 75_000).unwrap());
    expect("poll --choices 2", &[(&(text + "0\n"), "75% 25% Participants:100000")]);
}

#[test]
fn keeping_the_last_reads_a_long_log_back_in_order() {
    // The messages fill many pages of their shard.
    let log = "661:1\n662:2\n".to_owned() + &"663:1\n".repeat(1_100_000) + "661:2\n";
    expect("poll --country 98 --choices 2 --keep last", &[(&log, "33% 66% Participants:3")]);
}

#[test]
fn a_chain_of_a_million_people_needs_no_deep_stack() {
    let mut edges = String::new();
    (0..999_999).for_each(|person| writeln!(edges, "{person} {}", person + 1).unwrap());
    let ran = Folder::with(&[("e", &edges), ("m", "0 1 2 a b c\n")]).shell("tallygram spam --graph e m --summary");
    assert_eq!(ran.out, "group 1, message 1 from 0: reached 1000000, mails 999999; a 1, b 999999, c 0\n");
}

#[test]
fn a_line_row_or_word_may_be_one_mebibyte_and_no_more() {
    let text = |start: &str, length: usize, end: &str| format!("{start}{}{end}", "x".repeat(length));
    let cases = [
        (&*text("662:1\n661:", MIB - 4, "\r\n"), "100% Participants:2; warning unsettled 2:5"),
        (&text("662:1\n661:", MIB - 3, "\n"), "error line-too-long 2:1"),
        (&text("phone,text\n661,\"\n", MIB - 7, "\"\n"), "0% Participants:1; warning unsettled 2:5"),
        (&text("phone,text\n661,\"\n", MIB - 6, "\"\n"), "error line-too-long 2:1"),
    ];
    expect("poll --country 98 --choices 1", &cases);
    assert_eq!(run("spam", text("1 0 0 ", MIB, " 0")).out.len(), MIB + 3);
    expect("spam", &[(&text("1 0 0 ", MIB + 1, " 0"), "error line-too-long 1:7")]);
}

#[test]
fn a_friend_list_may_be_longer_than_any_other_line() {
    let list = format!("2\n2{}", " ".repeat(2 * MIB));
    expect(
        "spam",
        &[
            (&format!("{list}0\n0\n0\nA\nB\n0\n"), "A: B:"),
            (&format!("{list}9 0\n0\n0\nA\nB\n0\n"), "error person-out-of-range 2:2097154"),
        ],
    );
}

#[test]
#[cfg(target_os = "linux")]
fn endless_lines_and_huge_counts_are_refused_under_a_memory_cap() {
    let folder = Folder::with(&[("count", "1000000000000000000\n661:1\n"), ("people", "4000000000\n3999999999 0\n")]);
    std::fs::write(folder.path().join("bomb"), gzip(&vec![b'7'; MIB]).repeat(1024)).unwrap();
    let capped = |command: &str| folder.shell(&format!("ulimit -v 262144; {command}")).summary();
    for subcommand in ["poll", "spam", "check --file"] {
        assert_eq!(capped(&format!("yes 7 | tr -d '\\n' | tallygram {subcommand} -")), "error line-too-long 1:1");
        assert_eq!(capped(&format!("tallygram {subcommand} bomb")), "error line-too-long 1:1");
    }
    assert_eq!(capped("tallygram poll count"), "error count-mismatch 1:1");
    assert_eq!(capped("tallygram spam count"), "error count-too-large 1:1");
    assert_eq!(capped("tallygram spam people"), "error cut-short 2:13");
}

#[test]
fn one_senders_flood_is_sorted_by_time_like_any_other_shard() {
    // The flood runs backwards in time, with the month first, and only its earliest message is for choice 2.
    let mut table = String::from("phone,text,time\n662,1,03/14/2026 20:00\n");
    for second in (0..50_000).rev() {
        let (choice, clock) = (1 + u8::from(second == 0), format!("{:02}:{:02}", second / 3600, second / 60 % 60));
        writeln!(table, "661,{choice},{}/2026 {clock}:{:02}", if second == 0 { "02/03" } else { "03/02" }, second % 60)
            .unwrap();
    }
    expect("poll --country 98 --choices 2", &[(&table, "50% 50% Participants:2")]);
    expect("poll --country 98 --choices 2 --keep last", &[(&table, "100% 0% Participants:2")]);
}

#[test]
fn a_large_contest_poll_with_blank_lines_and_a_stray_one_is_read_whole() {
    let text = format!("200001\n{0}stray\n{0}1\n662:2\n0\n", "021-661:1\n\n".repeat(100_000));
    let expected = "100% 0% Participants:1 0% 100% Participants:1; warning missing-colon 200002:1";
    assert_eq!(run("poll --choices 2 --skip-invalid", text).summary(), expected);
}
