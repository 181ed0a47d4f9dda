//! The audit file: what it holds, and that it appears whole or not at all.

use std::collections::BTreeSet;
use std::fs;
use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};

use proptest::prelude::*;
use tallygram::poll::Fate;

use crate::support::by_hand::{CONTENTS, by_hand};
use crate::support::{Folder, PROGRAM, csv_rows, for_all};

const DEFAULTS: &str = "--country 98 --choices 4 --match exact --time-zone UTC";

#[test]
fn the_fates_add_up_and_the_tally_can_be_rebuilt_from_the_audit_alone() {
    let row = (98..108_u32, prop::sample::select(&CONTENTS[..]), prop::bool::weighted(0.9));
    let rows = (prop::collection::vec(row, 40), Just((10..50).collect::<Vec<u8>>()).prop_shuffle());
    for_all(25, &(rows, 1..3_usize, any::<bool>()), |((rows, minutes), limit, last)| {
        // Senders below 100 are too short to be numbers.
        let mut table = String::from("from,body,date,direction\n");
        table.extend(rows.iter().zip(&minutes).map(|((sender, (content, _), received), minute)| {
            format!("{sender},{content},2026-03-13T20:{minute}Z,{}\n", if *received { "in" } else { "out" })
        }));
        let keep = if last { "last" } else { "first" };
        let options =
            format!("{DEFAULTS} --skip-invalid --from 2026-03-13T20:15Z --votes-per-sender {limit} --keep {keep}");
        let folder = Folder::with(&[("t", &table)]);
        let result = csv_rows(&folder.shell(&format!("tallygram poll t {options} --format csv --audit a")).out);
        let audit = csv_rows(&fs::read_to_string(folder.path().join("a")).unwrap());

        let with = |fate: &'static str| audit.iter().filter(move |row| row[8] == fate);
        let fates: Vec<_> = Fate::ALL.iter().map(|fate| with(fate.name()).count()).collect();
        assert_eq!(fates.iter().map(usize::to_string).collect::<Vec<_>>(), result[0][6..]);
        assert_eq!((fates.iter().sum::<usize>(), &*result[0][5]), (rows.len(), "40"));
        let votes: Vec<_> =
            result.iter().map(|choice| with("counted").filter(|row| row[7] == choice[1]).count() as u64).collect();
        let senders: BTreeSet<_> =
            ["counted", "repeat", "invalid-content"].into_iter().flat_map(with).map(|row| &row[5]).collect();
        assert!(
            result
                .iter()
                .zip(&votes)
                .all(|(row, votes)| row[2] == votes.to_string() && row[4] == senders.len().to_string())
        );
        for repeat in with("repeat") {
            assert!(with("counted").any(|counted| counted[1..3] == repeat[9..11] && counted[5] == repeat[5]));
        }

        let mut arrived: Vec<_> =
            minutes.iter().zip(&rows).filter(|(minute, row)| **minute >= 15 && row.2 && row.0 >= 100).collect();
        arrived.sort();
        let (expected, _, participants) =
            by_hand(&arrived.iter().map(|(_, row)| (row.0, row.1.1)).collect::<Vec<_>>(), limit, last);
        assert_eq!((votes, senders.len() as u64), (expected, participants));
    });
}

#[test]
fn rows_are_in_input_order_and_text_stays_text() {
    let folder = Folder::with(&[
        ("a", "phone,text,time\n+98216616,=1+1,2026-03-13T23:30:00.5+03:30\n6616,\"2\n\",2026-03-13T20:01Z\n"),
        ("b", "phone;text;time\n6616;1;2026-03-13T20:02Z\nBank;\"x;@y\";\n7070;\t1;03/04/2026 20:00\n"),
    ]);
    let expected = "\
poll,file,line,time,sender,complete,content,choice,fate,counted_file,counted_line
1,a,2,2026-03-13T20:00:00.5Z,'+98216616,98216616,'=1+1,,invalid-content,,
1,a,3,2026-03-13T20:01:00Z,6616,98216616,\"2\n\",2,counted,,
1,b,2,2026-03-13T20:02:00Z,6616,98216616,1,1,repeat,a,3
1,b,3,,Bank,,\"x;@y\",,invalid-sender,,
1,b,4,03/04/2026 20:00,7070,98217070,\"'\t1\",1,counted,,
";
    assert_eq!(folder.shell(&format!("tallygram poll a b {DEFAULTS} --audit audit >out && cat audit")).out, expected);
    assert_eq!(fs::metadata(folder.path().join("audit")).unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn polls_are_numbered_through_all_contest_files() {
    let folder = Folder::with(&[("a", "1\n661:1\n\n1\nx\n0\n")]);
    let audit = csv_rows(&folder.shell("tallygram poll a a --skip-invalid --audit audit >out && cat audit").out);
    let rows: Vec<_> =
        audit.iter().map(|row| [&row[0], &row[2], &row[4], &row[8]].map(String::as_str).join(" ")).collect();
    assert_eq!(rows, ["1 2 661 counted", "2 5 x invalid-sender", "3 2 661 counted", "4 5 x invalid-sender"]);
}

#[test]
fn a_failed_run_leaves_an_earlier_audit_as_it_was() {
    let folder = Folder::with(&[("good", "661:1\n"), ("bad", "1\n661:1\n1\n66:1\n0\n")]);
    let earlier = folder.shell("tallygram poll good --audit audit > /dev/null; cat audit").out;
    assert_eq!(folder.shell("tallygram poll bad --audit audit").status, 1);
    assert_eq!(folder.shell("tallygram poll bad --audit other").status, 1);
    assert_eq!(folder.shell("tallygram poll good --audit other > /dev/full").status, 2);
    let full = folder.shell("trap '' XFSZ; ulimit -f 16; yes 6616:1 | head -5000 | tallygram poll --audit audit");
    assert!(full.status == 2 && full.out.is_empty() && full.err.contains("cannot write the audit file"), "{full:?}");
    assert_eq!(folder.shell("cat audit").out, earlier);
    assert_eq!(folder.names(), ["audit", "bad", "good"]);
}

#[test]
fn only_an_empty_file_or_an_earlier_audit_is_replaced() {
    let export = "phone,text\n+98661,1\n";
    let folder = Folder::with(&[("a.csv", export), ("b.csv", export), ("empty", ""), ("short", "poll,file\n")]);
    for (audit, status) in [("*.csv", 2), ("short b.csv", 2), ("empty b.csv", 0), ("empty a.csv", 0)] {
        assert_eq!(folder.shell(&format!("tallygram poll --audit {audit}")).status, status, "{audit}");
    }
    assert_eq!(folder.shell("cat a.csv short").out, format!("{export}poll,file\n"));
    assert!(folder.shell("cat empty").out.contains("1,a.csv,2,"));
}

#[test]
fn a_killed_run_leaves_no_audit() {
    let folder = Folder::with(&[]);
    let mut command = Command::new(PROGRAM);
    command.args(["poll", "--audit", "audit"]).current_dir(folder.path()).stdin(Stdio::piped()).stdout(Stdio::null());
    let mut child = command.spawn().unwrap();
    // Far more than a pipe holds, so rows have been written by the time that this returns.
    child.stdin.as_mut().unwrap().write_all(format!("100\n{}", "6616:1\n".repeat(100)).repeat(300).as_bytes()).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(folder.names().iter().all(|name| name.starts_with(".tallygram-")));
}

#[test]
fn the_audit_is_never_an_input() {
    let folder = Folder::with(&[("votes", "6616:1\n")]);
    folder.shell("ln votes hard; ln -s votes soft; mkdir folder");
    for arguments in [
        "votes --audit ./votes",
        "votes --audit hard",
        "votes --audit soft",
        "--audit votes <votes",
        "votes --audit folder",
        "votes --audit -",
        "votes --audit no/where",
    ] {
        assert_eq!(folder.shell(&format!("tallygram poll {arguments}")).summary(), "usage", "{arguments}");
    }
    assert_eq!(folder.shell("cat votes").out, "6616:1\n");
}

#[test]
fn a_closed_pipe_does_not_cost_the_audit() {
    let folder = Folder::with(&[("polls", &("1\n6616:1\n".repeat(1000) + "0\n"))]);
    assert_eq!(
        folder.shell("tallygram poll polls --choices 99 --audit audit | head -1; wc -l <audit").summary(),
        "100% 1001"
    );
}
