//! What real files hold that the contest's do not, and how a real vote is shown.

use std::fs::{self, File};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::process::Command;

use tallygram::Source;
use tallygram::diagnostic::Findings;
use tallygram::poll::{Input, Layout, Ledger, Rules, Run, SenderKind};

use crate::support::stops::{counted, lettered};
use crate::support::votes::{assert_says, json};
use crate::support::writers::{Cell, row, sheet, xlsx};
use crate::support::{Folder, PROGRAM, csv_rows};

#[test]
fn what_gateways_phones_and_forms_write_is_read() {
    let mms = |attributes: &str, text: &str, more: &str| {
        format!(
            "<mms date='1776193200000' {attributes}><parts><part ct='text/plain' text='{text}'/></parts>{more}</mms>\n"
        )
    };
    let in_group = "<addrs><addr type='151' address='§1'/><addr type='137' address='§4'/></addrs>";
    let backup = [
        "<smses count='4'>\n<sms address='§1' date='1776193100000' type='1' body='1'/>\n",
        &mms("address='§2' msg_box='1'", "&#50;", ""),
        &mms("address='§3' msg_box='2'", "1", ""),
        &mms("address='§1~§4' msg_box='1'", "2", in_group),
        "</smses>",
    ];
    let two_votes = "--votes-per-sender 2";
    for (text, flags, votes) in [
        (&*backup.concat(), "", "1 2"),
        ("phone,text,sid\n§1,1,1001\n§1,1,1001.0\n§1,1,01001\n§1,2,1002\n", two_votes, "1 1"),
        ("sender,text\n007,1\n7,2\n", "--sender-kind id", "1 1"),
        ("phone,text,,\n§1,1,a,b\n§2,2\n", "", "1 1"),
        ("phone,note\n§1,x,1\n§2,x,2,y,z\n", "--content-column 3", "1 1"),
        ("phone,text,time\n§1,2,2026/03/13 3:29 p. m.\n§1,1,2026/03/13 11:00 a. m.\n", "", "1 0"),
        ("phone,text,time\n§1,2,20260313T1930Z\n§1,1,20260313T1929Z\n", "", "1 0"),
        ("phone,text\nNHS111,Your appointment\n§1,1\n", "", "1 0"),
        ("phone,text\nNHS111,2\nsms:§1,1\n", "--sender-kind phone", "1 0"),
        ("phone,text\n§1,02\n§2,1\n", "--match tidy", "1 1"),
        ("phone,text\n§1,\"1, 2\"\n§2,\"2, please\"\n", "--match first-word", "0 1"),
    ] {
        assert_eq!(counted(&lettered(&[text]), &format!("a --choices 2 {flags}")), votes, "{text}");
    }
    let mistyped = lettered(&["phone,text\ntel:202x,1\n"]).shell("tallygram poll a --country US");
    assert_eq!(mistyped.summary(), "error letter 2:8");
}

#[test]
fn a_sender_whose_digits_match_an_entry_of_the_roll_is_that_entry() {
    let roll = xlsx(&[("S", &sheet(&[row(&["pin"]), vec![Cell::Number(12345)], vec![Cell::Number(777)]]))]);
    let folder = lettered(&[&b"sender,text\n012345,1\n12345,2\n777.0,2\n1234,2\n"[..], &roll]);
    assert_eq!(counted(&folder, "a --choices 2 --sender-kind id --roll b --roll-column pin"), "1 1");
}

#[test]
fn a_key_for_ids_that_first_appears_late_stops_the_count() {
    let late = "{\"from\": \"§2\", \"text\": \"2\", \"message_id\": \"m1\"}\n";
    let folder = lettered(&["{\"from\": \"§1\", \"text\": \"1\"}\n".repeat(2000) + late + late]);
    let stop = folder.shell("tallygram poll a --choices 2 --votes-per-sender 2");
    assert!(stop.status == 1 && stop.out.is_empty(), "{stop:?}");
    assert_says(&stop.err, &["--> a:2001:", "`message_id`", "--id-column none"]);
    assert_eq!(counted(&folder, "a --choices 2 --votes-per-sender 2 --id-column none"), "2 2");
}

/// Two people give one answer in one second.
const FORM: &str = "Timestamp,Vote,Class
2026-04-14T19:00:00Z,1,x
2026-04-14T19:00:00Z,1,x
2026-04-14T19:01:00Z,2,y
2026-04-14T19:02:00Z,hello,y
";

#[test]
fn without_senders_each_row_is_a_voter() {
    let later = format!("{FORM}2026-04-14T19:03:00Z,2,y\n");
    let folder = lettered(&[FORM, &later, "Vote\n1\n2\n2\n", "sid,Vote\nr1,1\nr1,1\nr2,1\n"]);
    assert_says(&folder.shell("tallygram poll a").err, &["error[missing-column]", "--sender-kind none"]);
    let stop = folder.shell("tallygram poll a b --sender-kind none");
    assert_eq!(stop.summary(), "error overlap 2:1");
    for (arguments, votes) in [
        ("a", "2 1"),
        ("a --votes-per-sender 1 --votes-per-choice 1 --cap-per Class --keep last", "2 1"),
        ("a --until 2026-04-14T19:01Z", "2 0"),
        ("a b --merge-overlap", "2 2"),
        ("a b --merge-overlap=false", "4 3"),
        ("c", "1 2"),
        ("d", "2 0"),
    ] {
        assert_eq!(counted(&folder, &format!("--choices 2 --sender-kind none {arguments}")), votes, "{arguments}");
    }

    let poll = json(&folder.shell("tallygram poll a --sender-kind none --by Class --format json --audit audit"));
    let participants = [&poll, &poll["groups"][0], &poll["groups"][1]].map(|figures| &figures["participants"]);
    assert_eq!(participants, [4, 2, 2]);
    let audit: Vec<_> = csv_rows(&folder.shell("cat audit").out).iter().map(|row| row[4..9].join(",")).collect();
    assert_eq!(audit, [",,1,1,counted", ",,1,1,counted", ",,2,2,counted", ",,hello,,invalid-content"]);
    let review = json(&folder.shell("tallygram review a --sender-kind none --format json"));
    assert_eq!((&review["choices"], &review["participants"]), (&poll["choices"], &poll["participants"]));

    assert_says(&folder.shell("tallygram inspect a | tee rules").out, &["\nsender-kind = \"none\""]);
    assert_eq!(counted(&folder, "--rules rules --choices 2"), "2 1");

    let mut layout = Layout::default();
    layout.sender_kind = SenderKind::None;
    let (inputs, rules) = (vec![Input::new(Source::new("a", FORM.as_bytes()), layout)], Rules::default());
    let ledger = Ledger::read(inputs, &rules, Run::default(), &mut Findings::default()).unwrap();
    assert_eq!((ledger.outcome().votes(), ledger.outcome().participants()), (&[2, 1, 0, 0][..], 4));
    assert_eq!(ledger.fold(&rules, Vec::new, |voters, messages| voters.push(messages.len())).concat(), [1; 4]);
}

#[test]
fn inspect_drafts_the_numbers_of_a_numbered_poll_and_no_keyword_of_a_carrier() {
    let rows = (10..70).zip(["01", "1", "02", "STOP", "HELP", "2"].into_iter().cycle());
    let table = rows.fold("phone,text\n".to_owned(), |table, (n, text)| format!("{table}+120255501{n},{text}\n"));
    let folder = lettered(&[table]);
    assert_says(&folder.shell("tallygram inspect a | tee rules").out, &["\nchoices = [\"1\", \"2\"]"]);
    assert_eq!(counted(&folder, "--rules rules"), "20 20");
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs `script` from util-linux; CI runs it"]
fn a_terminal_gets_the_chart_of_real_input_and_a_pipe_the_figures() {
    let folder = lettered(&["phone,text\n§1,1\n", "661:1\n"]);
    let on_terminal = |arguments| folder.shell(&format!("script -qec 'tallygram poll {arguments}' /dev/null")).out;
    assert_says(&on_terminal("a"), &["Poll 1: 1 vote, 1 participant"]);
    for arguments in ["a | cat", "a --format text", "b"] {
        assert_says(&on_terminal(arguments), &["100%\r\n0%\r\n0%\r\n0%\r\nParticipants:1\r\n"]);
    }
}

#[test]
fn an_audit_is_private_even_in_place_of_a_readable_file() {
    let folder = lettered(&["661:1\n", ""]);
    assert_eq!(folder.shell("chmod 644 b; tallygram poll a --audit b").status, 0);
    assert_eq!(fs::metadata(folder.path().join("b")).unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn an_interrupt_leaves_no_temporary_file() {
    for (name, number) in [("INT", 2), ("TERM", 15)] {
        let folder = Folder::with(&[]);
        folder.shell("mkfifo votes");
        let arguments = ["poll", "votes", "--audit", "audit"];
        let mut child = Command::new(PROGRAM).args(arguments).current_dir(folder.path()).spawn().unwrap();
        // This waits until the program opens the pipe, which it does after it has begun the audit.
        let _writer = File::create(folder.path().join("votes")).unwrap();
        assert_eq!(folder.names().len(), 2);
        folder.shell(&format!("kill -{name} {}", child.id()));
        assert_eq!((child.wait().unwrap().signal(), folder.names()), (Some(number), vec!["votes".to_owned()]));
    }
}

#[test]
fn control_characters_in_a_files_name_are_spelled_out() {
    let (name, table) = ("x\u{1b}[2J\u{9b}.csv", "phone,text\n+12025550101,1\n");
    let folder = Folder::with(&[(name, table), ("y\u{1b}[2J.pdf", "%PDF-1.7\n\0")]);
    for command in [
        "inspect .",
        "poll x* x*",
        "poll x* --by round",
        "poll x* --from 2026-04-14",
        "poll x* --audit x*",
        "poll x* --roll x*z",
        "poll --rules x*",
        "man x*",
    ] {
        let ran = folder.shell(&format!("tallygram {}", command.replace("x*z", &format!("'{name}z'"))));
        let printed = ran.out + &ran.err;
        assert!(printed.contains("\\u{") && !printed.contains(['\u{1b}', '\u{9b}']), "{command}: {printed:?}");
    }
}
