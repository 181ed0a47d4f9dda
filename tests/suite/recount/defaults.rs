//! A setting that decides votes must be given.

use serde_json::Value;
use tallygram::Source;
use tallygram::diagnostic::{Code, Diagnostic, Findings};
use tallygram::phone::Parser;
use tallygram::poll::{Input, Layout, Ledger, Rules, Run};

use crate::support::stops::{Stop, assert_stops, counted, lettered};
use crate::support::votes::assert_says;
use crate::support::writers::{row, sheet, xlsx, xlsx_edited, zip};
use crate::support::{csv_rows, run};

#[test]
fn a_number_without_a_sign_needs_the_country() {
    assert_stops(&[
        Stop {
            files: &["phone,text\n§1,1\n(202) 555-0101,2\n"],
            arguments: "a --choices 2",
            error: "assumed-country a:3",
            ways: &[("--country US", "1 0")],
        },
        Stop {
            files: &["phone,text\n447700900101,1\n+447700900101,2\n12025550101,2\n"],
            arguments: "a --choices 2",
            error: "assumed-country a:2",
            ways: &[("--country none", "1 1")],
        },
        Stop {
            files: &["+36201234567:1\n06201234567:2\n"],
            arguments: "a --choices 2",
            error: "assumed-country a:2",
            ways: &[("--country HU", "1 0")],
        },
        Stop {
            files: &["phone,text\n+447700900101,1\n+447700900102,2\n", "+447700900109\n07700 900101\n"],
            arguments: "a --choices 2 --roll b",
            error: "assumed-country b:2",
            ways: &[("--country GB", "1 0")],
        },
        Stop {
            files: &["phone,text\n+447700900101,1\n+447700900102,2\n", "07700 900101\n"],
            arguments: "a --choices 2 --barred b",
            error: "assumed-country b:1",
            ways: &[("--country GB", "0 1")],
        },
    ]);
}

#[test]
fn times_with_and_without_an_offset_need_the_zone() {
    assert_stops(&[
        Stop {
            files: &["phone,text,time\n§1,1,2026-04-14T19:30+01:00\n§2,2,2026-04-14T20:30+01:00\n"],
            arguments: "a --choices 2 --until '2026-04-14 20:00'",
            error: "assumed-utc <command line>:1",
            ways: &[("--time-zone +01", "1 0"), ("--time-zone UTC", "1 1")],
        },
        // 1776193200 is 20:00 in London.
        Stop {
            files: &["phone,text,time\n§1,1,1776193200\n", "phone,text,time\n§1,2,2026-04-14 19:30\n"],
            arguments: "a b --choices 2",
            error: "assumed-utc b:2",
            ways: &[("--time-zone Europe/London", "0 1"), ("--time-zone UTC", "1 0")],
        },
        Stop {
            files: &["phone,text,time\n§1,1,2026-04-14T22:30Z\n§1,2,2026-04-14T23:30Z\n"],
            arguments: "a --choices 2 --cap-per day",
            error: "assumed-utc a:2",
            ways: &[("--time-zone Europe/London", "1 1"), ("--time-zone UTC", "1 0")],
        },
    ]);
}

#[test]
fn texts_that_could_be_votes_need_the_matching_and_the_choices() {
    assert_stops(&[
        Stop {
            files: &["phone,text\n§1,no\n§2,hello\n§3,Yes!\n§4,yes please\n"],
            arguments: "a --choices yes,no",
            error: "lost-replies a:4",
            ways: &[("--match tidy", "1 1"), ("--match exact", "0 1"), ("--match first-word", "2 1")],
        },
        Stop {
            files: &["phone,text\n§1,no\n§2,yes please\n"],
            arguments: "a --choices yes,no",
            error: "lost-replies a:3",
            ways: &[("--match first-word", "1 1"), ("--match tidy", "0 1")],
        },
        Stop {
            files: &["phone,text\n§1,1\n§2,5\n§3,6\n"],
            arguments: "a",
            error: "assumed-choices a:3",
            ways: &[("--choices 6", "1 0 0 0 1 1"), ("--choices 4", "1 0 0 0")],
        },
        Stop {
            files: &["phone,text\n§1,Ann\n§2,Bo\n§3,ann\n"],
            arguments: "a",
            error: "assumed-choices a:2",
            ways: &[("--choices Ann,Bo", "2 1"), ("--choices 4", "0 0 0 0")],
        },
        Stop {
            files: &["phone,text\n§1,1\n§2,2\n§3,2\n"],
            arguments: "a --outcome bottom-1",
            error: "assumed-choices <command line>:1",
            ways: &[("--choices 4", "1 2 0 0"), ("--choices 2", "1 2")],
        },
    ]);
    // Neither of two missing settings hides the other.
    let folder = lettered(&["phone,text\n§1,1\n§2,5 please\n"]);
    assert_says(&folder.shell("tallygram poll a").err, &["--choices 5"]);
    assert_says(&folder.shell("tallygram poll a --choices 5").err, &["--match first-word"]);
    assert_eq!(counted(&folder, "a --choices 5 --match first-word"), "1 0 0 0 1");
}

#[test]
fn a_text_that_is_not_utf8_needs_the_encoding() {
    let table = b"phone,text\n+12025550101,no\n+12025550102,s\xED\n";
    assert_stops(&[Stop {
        files: &[table],
        arguments: "a --choices sí,no",
        error: "not-utf8 a:3",
        ways: &[("--encoding windows-1252", "1 1"), ("--encoding utf-8", "0 1")],
    }]);
    let towns = b"phone,text,town\n+12025550101,1,K\xF6ln\n+12025550102,2,Bonn\n";
    for (arguments, votes) in [("a --choices 2 --where town=Köln,Bonn", "1 1"), ("a --choices 2 --by town", "1 1")] {
        let ways = &[("--encoding windows-1252", votes)];
        assert_stops(&[Stop { files: &[towns], arguments, error: "not-utf8 a:2", ways }]);
    }
    let contacts = b"name,phone\nZo\xEB,+12025550101\n";
    let stop = run("check --column phone", contacts);
    assert!(stop.status == 1 && stop.err.contains("<stdin>:2:") && stop.err.contains("--encoding"), "{stop:?}");
    assert_says(&run("check --column phone --encoding windows-1252", contacts).out, &["Zoë"]);
}

const EARLY: &str = "phone,text,time\n§1,1,2026-04-14T20:00Z\n";
const WHOLE: &str = "phone,text,time\n§1,1,2026-04-14T20:00Z\n§2,2,2026-04-14T20:01Z\n";

#[test]
fn records_that_may_be_one_message_need_a_decision() {
    assert_stops(&[
        Stop {
            files: &[EARLY, WHOLE],
            arguments: "a b --choices 2 --votes-per-sender 2",
            error: "overlap b:2",
            ways: &[("--merge-overlap", "1 1"), ("--merge-overlap=false", "2 1")],
        },
        Stop {
            files: &[&format!("{EARLY}{WHOLE}")],
            arguments: "a --choices 2 --votes-per-sender 2",
            error: "overlap a:4",
            ways: &[("--merge-overlap", "1 1"), ("--merge-overlap=false", "2 1")],
        },
        // The original is a repeat in its own source, and only its copy counts.
        Stop {
            files: &[&format!("{EARLY}§1,2,2026-04-14T19:00Z\n"), EARLY],
            arguments: "a b --choices 2 --cap-per source",
            error: "overlap b:2",
            ways: &[("--merge-overlap", "0 1"), ("--merge-overlap=false", "1 1")],
        },
        Stop {
            files: &["phone,text,sid\n§1,1,m7\n§1,2,m7\n"],
            arguments: "a --choices 2 --votes-per-sender 2",
            error: "doubtful-ids a:3",
            ways: &[("--id-column none", "1 1"), ("--id-column sid", "1 0")],
        },
    ]);
}

#[test]
fn senders_that_may_be_others_need_their_kind_or_column() {
    assert_stops(&[
        Stop {
            files: &["from,text\n§1,1\nann@example.org,2\nBo,2\n"],
            arguments: "a --choices 2",
            error: "names-only a:3",
            ways: &[("--sender-kind id", "1 2"), ("--sender-kind phone", "1 0")],
        },
        Stop {
            files: &["Mobile No,Sender,text\n§1,Ann,1\n§2,Ann,2\n"],
            arguments: "a --choices 2",
            error: "names-only a:2",
            ways: &[("--phone-column 1", "1 1")],
        },
        Stop {
            files: &["number,handset,text\n§0,§1,1\n§0,§2,2\n§0,§3,2\n"],
            arguments: "a --choices 2",
            error: "doubtful-senders a:2",
            ways: &[("--phone-column handset", "1 2"), ("--phone-column number", "1 0")],
        },
        Stop {
            files: &["phone,text,is_from_me\n§1,1,0\n§2,2,1\n"],
            arguments: "a --choices 2",
            error: "unknown-direction a:3",
            ways: &[("--where is_from_me=0", "1 0"), ("--direction-column none", "1 1")],
        },
        Stop {
            files: &["phone,text,Richtung\n§1,1,Eingehend\n§2,2,Ausgehend\n"],
            arguments: "a --choices 2",
            error: "unknown-direction a:3",
            ways: &[("--direction-column Richtung", "1 0"), ("--direction-column none", "1 1")],
        },
        Stop {
            files: &["phone,text,way\n§1,1,MO\n§2,2,MT\n"],
            arguments: "a --choices 2",
            error: "unknown-direction a:3",
            ways: &[("--direction-column way", "1 0"), ("--direction-column none", "1 1")],
        },
    ]);
}

#[test]
fn times_that_are_not_read_need_their_columns_if_the_order_matters() {
    let logged = "phone,text,logged\n§1,2,2026-04-14T20:05Z\n§1,1,2026-04-14T20:00Z\n";
    assert_stops(&[
        Stop {
            files: &[logged],
            arguments: "a --choices 2",
            error: "unnamed-times a:2",
            ways: &[("--time-column logged", "1 0"), ("--time-column none", "0 1")],
        },
        Stop {
            files: &[logged],
            arguments: "a --choices 2 --votes-per-sender 2 --until 2026-04-14T20:01Z",
            error: "unnamed-times a:2",
            ways: &[("--time-column logged", "1 0")],
        },
        Stop {
            files: &[logged],
            arguments: "a --choices 2 --votes-per-sender 2 --by day --time-zone UTC",
            error: "unnamed-times a:2",
            ways: &[("--time-column logged", "1 1")],
        },
        Stop {
            files: &["phone,text,date,Uhr\n§1,2,2026-04-14,20:05\n§1,1,2026-04-14,20:00\n"],
            arguments: "a --choices 2",
            error: "unnamed-times a:2",
            ways: &[("--time-column date --time-column Uhr", "1 0"), ("--time-column none", "0 1")],
        },
        Stop {
            files: &["phone,text,date,time,half\n§1,1,2026-04-14,11:50,AM\n§1,2,2026-04-14,1:10,PM\n"],
            arguments: "a --choices 2",
            error: "unnamed-times a:2",
            ways: &[("--time-column date --time-column time --time-column half", "1 0")],
        },
        Stop {
            files: &["phone,text,time,tz\n§1,1,2026-04-14 20:00,+02:00\n§1,2,2026-04-14 19:00,-05:00\n"],
            arguments: "a --choices 2",
            error: "unnamed-times a:2",
            ways: &[("--time-column time --time-column tz", "1 0"), ("--time-column time", "0 1")],
        },
        Stop {
            files: &["phone,text,date\n§1,1,2026-04-14\n§1,2,2026-04-14\n"],
            arguments: "a --choices 2",
            error: "coarse-times a:2",
            ways: &[("--time-column date", "1 0"), ("--time-column none", "1 0")],
        },
    ]);
}

#[test]
fn a_sheet_that_is_hidden_or_called_sent_counts_only_if_it_is_named() {
    let [one, two] =
        [["+12025550101", "1"], ["+12025550102", "2"]].map(|message| sheet(&[row(&["phone", "text"]), row(&message)]));
    let hide = |workbook: String| workbook.replace("name=\"Old\"", "name=\"Old\" state=\"hidden\"");
    assert_stops(&[
        Stop {
            files: &[xlsx(&[("Inbox", &one), ("Sent", &two)])],
            arguments: "a --choices 2",
            error: "doubtful-sheet a#Sent:1",
            ways: &[("--sheet Inbox", "1 0"), ("--sheet Inbox --sheet Sent", "1 1")],
        },
        Stop {
            files: &[xlsx_edited(&[("Old", &two), ("Ann's votes", &one)], hide)],
            arguments: "a --choices 2",
            error: "doubtful-sheet a#Old:1",
            ways: &[(r"--sheet 'Ann'\''s votes'", "1 0"), ("--sheet Old", "0 1")],
        },
    ]);
}

#[test]
fn a_sheet_that_may_be_a_summary_a_copy_or_the_replies_counts_only_if_it_is_named() {
    let table =
        |text: &str| sheet(&text.split('/').map(|line| row(&line.split(',').collect::<Vec<_>>())).collect::<Vec<_>>());
    let (votes, summary) = (table("Vote/yes/yes/no"), table("Vote,Count/yes,2/no,1"));
    let timed = table("Vote,Timestamp/yes,2026-06-12 19:30/yes,2026-06-12 19:31/no,2026-06-12 19:32");
    let (one, two) = (table("phone,text/+12025550101,yes"), table("phone,text/+12025550102,no"));
    let (anonymous, capped) = ("a --choices yes,no --sender-kind none", "a --choices yes,no --votes-per-sender 3");
    for (sheets, arguments, place, expected) in [
        ([("S", &*votes), ("Summary", &summary)], anonymous, "Summary", "2 1"),
        ([("S", &timed), ("Summary", &summary)], anonymous, "Summary", "2 1"),
        ([("Summary", &summary), ("S", &votes)], anonymous, "S", "2 1"),
        ([("S", &one), ("Sent SMS", &two)], capped, "Sent SMS", "1 0"),
        ([("Messages_sent", &two), ("S", &one)], capped, "Messages_sent", "1 0"),
        ([("S", &one), ("S (2)", &one)], capped, "S (2)", "1 0"),
    ] {
        let error = &format!("doubtful-sheet a#{place}:1");
        assert_stops(&[Stop { files: &[xlsx(&sheets)], arguments, error, ways: &[("--sheet S", expected)] }]);
    }
    assert_eq!(counted(&lettered(&[xlsx(&[("May", &votes), ("June", &votes)])]), anonymous), "4 2");
    let archive = zip(&[("all.csv", b"Vote,Town\nyes,Ely\n"), ("sum.csv", b"Vote,Count\nyes,1\n")]);
    assert_says(&counted(&lettered(&[archive]), anonymous), &["doubtful-sheet", "unpack"]);
}

#[test]
fn tables_without_times_need_their_ids_if_a_copy_would_count() {
    assert_stops(&[
        Stop {
            files: &["Response ID,Vote\nR_1,1\nR_2,1\n", "Response ID,Vote\nR_1,1\nR_2,1\nR_3,2\n"],
            arguments: "a b --choices 2 --sender-kind none",
            error: "doubtful-ids b:2",
            ways: &[("--id-column 1", "2 1"), ("--id-column none", "4 1")],
        },
        Stop {
            files: &["phone,text,id\n§1,1,7\n", "phone,text,id\n§1,1,7\n§2,2,8\n"],
            arguments: "a b --choices 2 --votes-per-sender 2",
            error: "doubtful-ids b:2",
            ways: &[("--id-column id", "1 1"), ("--id-column none", "2 1")],
        },
    ]);
    assert_eq!(counted(&lettered(&["phone,text,id\n§1,1,7\n", "phone,text,id\n§1,2,7\n"]), "a b --choices 2"), "1 0");
}

#[test]
fn a_number_of_an_impossible_length_gets_a_warning_however_many_there_are() {
    for (file, flags) in [
        ("phone,text\n+447400123451,1\n+7400123451,2\n", ""),
        ("phone,text\n447400123451,1\n+7400123451,2\n", "--country none"),
        ("\n+447400123451:1\n+7400123451:2\n", ""),
    ] {
        let ran = lettered(&[file]).shell(&format!("tallygram poll a --choices 2 {flags}"));
        assert_eq!(ran.summary(), "50% 50% Participants:2; warning impossible-length 3:1");
    }
}

#[test]
fn a_column_that_is_called_utc_is_read_in_utc() {
    // London is an hour ahead in June.
    let flags = "--choices 2 --from '2026-06-12 20:00' --until '2026-06-12 21:00' --time-zone Europe/London";
    for (name, votes) in [("Time (UTC)", "1 0"), ("created_utc", "1 0"), ("Time (UTC+1)", "0 1")] {
        let folder = lettered(&[format!("phone,text,{name}\n§1,1,2026-06-12 19:30\n§2,2,2026-06-12 20:30\n")]);
        assert_eq!(counted(&folder, &format!("a {flags} --time-column 3")), votes, "{name}");
    }
}

#[test]
fn a_stop_names_the_way_to_the_right_count() {
    let folder = lettered(&[
        "phone,text,Datum\n§1,2,2026-06-12 19:30\n",
        "phone,text,time\n§1,1,2026-06-12 19:10\n",
        "sender,text\nanonymous,2\nanonymous,1\nanonymous,1\n",
    ]);
    assert_says(&counted(&folder, "a b --choices 2"), &["none were found in a; name its --time-column, by position"]);
    assert_eq!(counted(&folder, "a b --choices 2 --time-column 3"), "1 0");
    assert_says(&counted(&folder, "c --choices 2"), &["--sender-kind id", "--sender-kind none"]);
    assert_eq!(counted(&folder, "c --choices 2 --sender-kind none"), "2 1");
    let named = lettered(&["from,text\n§1,1\nBo,2!\n"]);
    assert_says(&counted(&named, "a --choices 2"), &["error[names-only]", "--sender-kind id"]);
    assert_eq!(counted(&named, "a --choices 2 --sender-kind id --match tidy"), "1 1");
    assert_says(&run("poll", "202-555-0101:1\n").err, &["pass --loose", "--country"]);
}

#[test]
fn a_roll_is_refused_if_any_source_has_no_senders() {
    let sources = "[[source]]\nfiles = 'a'\n[[source]]\nfiles = 'b'\nsender-kind = 'none'\n";
    let rules = format!("version = 1\nroll = 'c'\n{sources}");
    let ran = lettered(&["phone,text\n§1,1\n", "Vote,Town\n2,Ely\n", "§1\n", &rules]).shell("tallygram poll --rules d");
    assert!(ran.status == 2 && ran.out.is_empty(), "{ran:?}");
    assert_says(&ran.err, &["--roll needs senders", "b has none", "--> d:2:"]);
}

#[test]
fn an_edge_list_whose_ends_are_a_guess_needs_their_columns() {
    let named = "--source-column 2 --target-column 3";
    for (edges, error, options, friends) in [
        ("id,user,pal\n1,5,6\n", "unknown-header 1:1", "--source-column user --target-column pal", "5: b 6: a"),
        ("20 5 6\n40 6 7\n", "dropped-words 1:6", named, "5: b 6: b 7: a"),
        ("x,5,6\ny,6,7\n", "adjacency-list 1:5", named, "5: b 6: b 7: a"),
        (
            "5\t6\n6\tDunn\nCy Dunn\n",
            "mixed-separators 3:1",
            "--source-column 1 --target-column 2",
            "5: b 6: b Dunn: a Cy: a",
        ),
    ] {
        let folder = lettered(&[edges, "5 1 2 a b c\n"]);
        let stop = folder.shell("tallygram spam --graph a b");
        assert_eq!(stop.summary(), format!("error {error}"));
        assert_says(&stop.err, &["--> a:", "--source-column"]);
        assert_eq!(folder.shell(&format!("tallygram spam --graph a b {options}")).summary(), friends);
    }
    for weighted in ["5 6 0.5\n", "5;6;0,5\n", "5,6,1e-3\n"] {
        assert_eq!(lettered(&[weighted, "5 1 2 a b c\n"]).shell("tallygram spam --graph a b").summary(), "5: b 6: a");
    }
}

#[test]
fn what_can_only_be_a_mistake_is_a_usage_error() {
    let dates = "phone,text,date\n§1,1,2026-04-14\n§2,2,2026-04-15\n";
    let folder = lettered(&[WHOLE, WHOLE, "# nobody\n", "§1\n+1202555010\n", dates, "phone,text\n", "phone,text\n"]);
    for (arguments, words) in [
        ("a a", "a is named again"),
        ("a b", "b has the same bytes as a"),
        ("a --roll c", "the roll c is empty"),
        ("a --where text=3", "no row passes --where `text=3`"),
        ("a --barred d", "--> d:2:1"),
        ("a --roll d", "--> d:2:1"),
        ("e --until '2026-04-15 12:00'", "--> e:3:"),
        ("e --from '2026-04-14 12:00'", "--> e:2:"),
        ("a --sender-kind none --roll d", "--roll needs senders"),
        ("a --accept everything", "unmatched-text"),
    ] {
        let ran = folder.shell(&format!("tallygram poll --choices 2 {arguments}"));
        assert!(ran.status == 2 && ran.out.is_empty() && ran.err.contains(words), "{arguments}: {ran:?}");
    }
    for (arguments, votes) in [
        ("a f g --time-column none", "1 1"),
        ("a --barred d --sender-kind id", "0 1"),
        ("e --until 2026-04-15", "1 0"),
        ("a --where text=2", "0 1"),
    ] {
        assert_eq!(counted(&folder, &format!("--choices 2 {arguments}")), votes, "{arguments}");
    }
}

#[test]
fn a_result_that_hangs_on_nothing_gets_neither_a_stop_nor_a_warning() {
    let zoned = "phone,text,time\n§1,1,2026-04-14T19:00Z\n§2,1,1776193200\n";
    let local = "phone,text,time\n§1,1,2026-04-14 19:00\n§2,1,2026-04-14 19:05\n";
    for (files, flags) in [
        (&["phone,text\n§1,1\n0012025550102,1\n"][..], ""),
        (&["phone,text\n§1,1\n§2,1\n§2,hello\n"], ""),
        (&["phone,text\n§1,1\n§2,1\n§2,100\n"], ""),
        (&["phone,text\n§1,1\n§2,1\nNHS111,Your appointment\n"], ""),
        (&["phone,text,birthday\n§1,1,1980-04-14\n§2,1,1975-01-15\n"], ""),
        (&["phone,text,state\n§1,1,IN\n§2,1,TX\n"], ""),
        (&["phone,text,is_from_me\n§1,1,0\n§2,1,0\n"], ""),
        (&["phone,text,date\n§1,1,2026-04-14\n§1,1,2026-04-14\n§2,1,2026-04-14\n"], ""),
        (&["phone,text,direction\n§1,1,in\n§2,1,in\n55501,1!,out\n"], ""),
        (&[zoned], "--until 2026-04-14T20:00Z"),
        (&[local], "--until '2026-04-14 20:00' --cap-per day"),
        (&[zoned, "phone,text,time\n§1,1,2026-04-14T19:00Z\n"], "b"),
        (&["phone,text\n§1,1\n§2,1\n§3,2!\n", "§3\n"], "--barred b"),
    ] {
        let ran = lettered(files).shell(&format!("tallygram poll a {flags}"));
        assert_eq!((&*ran.out, &*ran.err), ("100%\n0%\n0%\n0%\nParticipants:2\n", ""), "{files:?}");
    }
}

#[test]
fn one_run_names_all_the_settings_that_are_missing_on_any_threads() {
    let clean = "§1,1,2026-04-14T19:00Z,0\n".repeat(9000);
    let late = "2025550102,2,2026-04-14 19:00,0\n§3,2!,1776193200,0\n§4,7,1776193200,1\nAnn,1,1776193200,0\n";
    let folder = lettered(&[format!("phone,text,time,is_from_me\n{clean}{late}{clean}{late}")]);
    let [one, two] = [1, 2].map(|threads| folder.shell(&format!("tallygram poll a --threads {threads}")));
    assert_eq!(one, two);
    let mut errors: Vec<_> = one.summary().split("; ").map(|error| error.replace("error ", "")).collect();
    errors.sort();
    let expected = [
        "assumed-choices 9004:14",
        "assumed-country 9002:1",
        "assumed-utc 9002:14",
        "lost-replies 9003:14",
        "names-only 9005:1",
        "unknown-direction 9004:27",
    ];
    assert_eq!(errors, expected);
    // The former defaults are not questioned once they are stated.
    let former = "--country 98 --time-zone UTC --match exact --choices 4 --sender-kind phone --direction-column none";
    assert_eq!(counted(&folder, &format!("a {former}")), "1 1 0 0");
    assert_eq!(folder.shell("tallygram review a").summary(), one.summary());
}

#[test]
fn without_a_country_every_number_begins_with_its_calling_code() {
    // As national numbers, the Danish one would be American, or Iranian.
    let table = "phone,text\n4532123456,1\n+45 32 12 34 56,2\n12025550101,2\n";
    let folder = lettered(&[table, "12025550101\n", "phone,text\n07700900101,1\n"]);
    let audit = folder.shell("tallygram poll a --country none --audit audit >out && cat audit").out;
    let numbers: Vec<_> = csv_rows(&audit).into_iter().map(|row| row[5].clone()).collect();
    assert_eq!(numbers, ["4532123456", "4532123456", "12025550101"]);
    assert_eq!(counted(&folder, "a --choices 2 --country none --barred b"), "1 0");
    let national = folder.shell("tallygram poll c --country none");
    assert!(national.status == 1 && national.err.contains("--> c:2:"), "{national:?}");

    let draft = folder.shell("tallygram inspect a --country none | tee rules").out;
    assert_says(&draft, &["\ncountry = \"none\"\n"]);
    assert_eq!(counted(&folder, "--rules rules --choices 2"), "1 1");
    let review: Value =
        serde_json::from_str(&folder.shell("tallygram review --rules rules --format json").out).unwrap();
    assert_eq!(review["participants"], 2);

    let read = |phones| {
        let (mut layout, mut findings) = (Layout::default(), Findings::default());
        layout.phones = phones;
        let inputs = vec![Input::new(Source::new("a", table.as_bytes()), layout)];
        let ledger = Ledger::read(inputs, &Rules::default(), Run::default(), &mut findings);
        (ledger.ok().map(|ledger| ledger.outcome().votes().to_vec()), findings.iter().map(Diagnostic::code).collect())
    };
    assert_eq!(read(Parser::default().without_country()), (Some(vec![1, 1, 0, 0]), vec![]));
    assert_eq!(read(Parser::default()), (None, vec![Code::AssumedCountry]));
}

#[test]
fn inspect_drafts_each_setting_that_a_count_needs_or_marks_its_line() {
    let rows = |row: fn(usize) -> String| (10..30).map(row).collect::<String>();
    let national = format!("phone,text\n{}", rows(|n| format!("07700 9001{n},1\n")));
    let worded = format!("phone,text\n{}+12025550199,1 please\n", rows(|n| format!("+120255501{n},1\n")));
    let own = format!("phone,text,is_from_me\n{}", rows(|n| format!("+120255501{n},{},{}\n", n % 3, n % 2)));
    for (table, line) in [(&national, "# country = "), (&worded, "# match = "), (&own, "--where is_from_me=0")] {
        let draft = lettered(&[table]).shell("tallygram inspect a").out;
        assert_says(&draft, &[line, "FILL IN"]);
    }
    let tidy = lettered(&[worded.replace(" please", "!")]);
    assert!(!tidy.shell("tallygram inspect a | tee rules").out.contains("FILL IN"));
    assert_eq!(counted(&tidy, "--rules rules"), "21");
}
