//! The rules of a real show, their warnings, and the rules file.

use std::fs;

use serde_json::{Value, json};
use tallygram::Error;
use tallygram::diagnostic::Code;
use tallygram::poll::Recount;

use crate::support::notes::check;
use crate::support::votes::assert_says;
use crate::support::{Folder, csv_rows, expect, project, run};

/// The votes, participants and fates that are not 0.
fn figures(arguments: &str) -> Value {
    let mut poll: Value = serde_json::from_str(&run(&format!("poll {arguments} --format json"), "").out).unwrap();
    poll["fates"].as_object_mut().unwrap().retain(|_, count| *count != 0);
    let votes: Vec<_> = poll["choices"].as_array().unwrap().iter().map(|choice| &choice["votes"]).collect();
    json!({"votes": votes, "participants": poll["participants"], "fates": poll["fates"]})
}

#[test]
fn the_example_show_has_the_result_that_was_planted() {
    let expected: Value = serde_json::from_slice(&fs::read(project("fixtures/show/expected.json")).unwrap()).unwrap();
    assert_eq!(figures("--rules fixtures/show/rules.toml"), expected);
}

#[test]
fn a_rules_file_of_version_1_is_read_whole() {
    let fates = json!({"not-received": 1, "filtered": 1, "duplicate": 2, "outside-window": 2, "invalid-sender": 1,
        "barred": 1, "invalid-content": 1, "repeat": 1, "counted": 5});
    assert_eq!(
        figures("--rules fixtures/rules/version-1.toml"),
        json!({"votes": [3, 2], "participants": 4, "fates": fates})
    );
}

#[test]
fn the_rules_file_is_read_as_its_page_says() {
    check("rules-file", |input, options| {
        let folder = Folder::with(&[("r.toml", input)]);
        let file = folder.path().join("r.toml");
        run(&format!("poll fixtures/rules/small.csv --country 98 --rules {} {options}", file.display()), "").summary()
    });
}

#[test]
fn a_fault_in_the_rules_file_says_what_to_do() {
    for (line, advice) in [
        ("Votes_per_senders = 3", "the nearest key is `votes-per-sender`"),
        ("threads = 3", "pass --threads on the command line"),
        ("files = 'a'", "`[[source]]`"),
        ("[[source]]\nfiles = 'a'\nkeep = 'last'", "the whole poll"),
        ("title = “Final”", "curled"),
        ("barred = \"C:\\lists\"", "single quotes"),
        ("[[source]]\nfiles = ['a', 'north-*.csv']", "no file matches `north-*.csv`"),
        ("[[source]]\nfiles = ['a', '?']", "a is named a second time"),
        ("[[source]]\nfiles = '[a'", "is no valid wildcard"),
    ] {
        let ran = Folder::with(&[("r.toml", &format!("version = 1\n{line}\n")), ("a", "661:1\n")])
            .shell("tallygram poll --rules r.toml");
        assert!(ran.status == 2 && ran.err.contains(advice) && ran.err.contains("r.toml:"), "{ran:?}");
    }
}

#[test]
fn paths_are_relative_to_the_rules_file_and_flags_win_in_every_source() {
    let folder = Folder::with(&[]);
    fs::create_dir_all(folder.path().join("show [1]/old.csv")).unwrap();
    let rules = "version = 1\nchoices = 2\nbarred = 'staff'\n[[source]]\nfiles = ['*.csv', 'b[1].txt']\ncountry = 'US'\ncontent-column = 3\n";
    for (name, text) in [
        ("r", rules),
        ("staff", "202 555 0101\n"),
        (".a.csv", "?"),
        ("a.csv", "phone,text,to\n2025550101,1,1\n2025550102,1,2\n"),
        ("b[1].txt", "phone,text,to\n2025550103,1,2\n"),
    ] {
        fs::write(folder.path().join("show [1]").join(name), text).unwrap();
    }
    let summary = |flags: &str| folder.shell(&format!("tallygram poll --rules show*/r {flags}")).summary();
    assert_eq!(summary(""), "0% 100% Participants:2");
    assert_eq!(summary("--content-column text --barred none"), "100% 0% Participants:3");
    assert_eq!(summary("--audit show*/staff"), "usage");
}

#[test]
fn a_faulty_barred_number_stops_the_run() {
    let folder = Folder::with(&[
        ("v", "+982155501010:1\n+982155501011:2\n"),
        ("bad", "+982155501010\n\n66x2 # Sam\n"),
        ("good", "\u{FEFF}# staff\r\n 0098 21 5550 1010\r\n"),
        ("empty", ""),
    ]);
    let summary = |list: &str| folder.shell(&format!("tallygram poll v --choices 2 --barred {list}")).summary();
    assert_eq!(
        ["bad", "good", "empty", "lost"].map(summary),
        ["error letter 3:3", "0% 100% Participants:1", "50% 50% Participants:2; warning empty-input 1:1", "usage"]
    );
}

#[test]
fn no_rule_is_ignored_in_silence() {
    let (table, log) = ("phone,text,status\n661,1,paid\n662,2,free\n663,2,failed\n", "661:1\n");
    for (flags, input, expected) in [
        ("--where state=paid", table, "error missing-column 1:1"),
        ("--id-column ref", table, "error missing-column 1:1"),
        ("--where status=billed", table, "usage"),
        ("--where status=PAID --where 3=free", table, "50% 50% Participants:2"),
        ("--where status=paid,free --where text=2", table, "0% 100% Participants:1"),
        ("--merge-overlap", table, "usage"),
        ("--time-column 3 --time-column none", table, "usage"),
        ("--where status=paid", log, "usage"),
        ("--where status", table, "usage"),
        ("--id-column 1", log, "usage"),
        ("--id-column 1", "1\n661:1\n0\n", "usage"),
        ("--sheet a", log, "usage"),
        ("--alias 3=x", log, "usage"),
        ("--alias 1=", log, "usage"),
        ("--alias 1=x --alias 2=X", log, "usage"),
        ("--alias 1=① --alias 2=v1 --keyword v", log, "usage"),
        ("--alias 2=① --match tidy", log, "usage"),
        ("--keyword ' '", log, "usage"),
    ] {
        expect(&format!("poll --country 98 --choices 2 {flags}"), &[(input, expected)]);
    }
}

#[test]
fn ids_are_found_by_name_but_a_bare_id_only_in_a_known_layout() {
    let duplicates = |header: &str, id: &str, flags: &str| {
        let row = format!("661,1,2026-03-13T19:00Z,in,{id},sms\n");
        csv_rows(&run(&format!("poll --country 98 --format csv {flags}"), format!("{header}\n{row}{row}")).out)[0][13]
            == "1"
    };
    for (header, is_id) in [
        ("phone,text,time,direction,Message ID,x", true),
        ("phone,text,time,direction,id,x", false),
        ("from,text,date,direction,id,x", false),
        ("from,text,date,direction,id,linkId", true),
        ("from_number,content,time_created,direction,id,message_type", true),
    ] {
        assert_eq!(duplicates(header, "7", ""), is_id, "{header}");
    }
    let header = "phone,text,time,direction,sid,x";
    assert!(
        ["", "NULL", "\\N", "1.23457E+17"].iter().all(|id| !duplicates(header, id, ""))
            && !duplicates(header, "7", "--id-column none")
    );
}

#[test]
fn ids_that_disagree_with_the_messages_are_questioned() {
    let file = |text, id| format!("phone,text,time,sid\n661,{text},2026-03-13T19:00Z,{id}\n");
    let folder = Folder::with(&[
        ("a", &file(1, "7")),
        ("reused", &file(2, "7")),
        ("padded", &file(1, "007")),
        ("float", &file(1, "7.0")),
        ("other", &file(1, "8")),
    ]);
    for (arguments, expected) in [
        ("padded float", "100% 0% Participants:1"),
        ("reused", "error doubtful-ids 2:1"),
        ("reused --id-column sid", "100% 0% Participants:1"),
        ("reused --id-column none", "50% 50% Participants:1"),
        ("other", "100% 0% Participants:1"),
        ("other --merge-overlap", "error doubtful-ids 2:1"),
    ] {
        let ran = folder.shell(&format!("tallygram poll --country 98 --choices 2 --votes-per-sender 2 a {arguments}"));
        assert_eq!(ran.summary(), expected, "{arguments}");
    }
}

#[test]
fn a_gateways_tests_and_calls_are_filtered_unless_they_are_asked_for() {
    let table = "from_number,content,time_created,direction,message_type,simulated\n\
        661,1,1773430860,incoming,sms,false\n662,2,1773430861,incoming,sms,TRUE\n663,2,1773430862,incoming,call,false\n";
    expect("poll --country 98 --choices 2", &[(table, "100% 0% Participants:1")]);
    expect("poll --country 98 --choices 2 --where simulated=true", &[(table, "0% 100% Participants:1")]);
    let chart = run("poll --country 98 --format chart", table).out;
    assert!(chart.contains("filtered") && chart.contains("repeat") && !chart.contains("barred"), "{chart}");
}

#[test]
fn lost_replies_that_reach_the_margin_are_one_warning_with_the_commonest() {
    let log = |lost: &[&str], votes: usize| {
        let texts = lost.iter().copied().chain(vec!["1"; votes]);
        texts.zip(600..).map(|(text, sender)| format!("{sender}:{text}\n")).collect::<String>()
    };
    let warning = run("poll", log(&["a", "b", " b", "", "c", "d", "e", "b"], 8)).err;
    assert_says(
        &warning,
        &["8 messages may have been lost", "such as `b`, an empty one, `a`, `c` and `d`\n", "--alias"],
    );
    assert_eq!(run("poll", log(&["a"; 8], 9)).err, "");
    assert_eq!(run("poll", "1\n661:a\n0\n").err, "");
    // What could not have counted anyway is no loss.
    let table = "phone,text,time,direction\n661,1,2026-03-13T19:00Z,in\n661,a,2026-03-13T19:01Z,out\n661,b,2026-03-14T19:00Z,in\n";
    assert_eq!(run("poll --country 98 --until 2026-03-14T00:00Z", table).err, "");
}

#[test]
fn a_log_keeps_the_contests_country_only_until_an_option_sets_a_rule() {
    let log = "+12025550101:1\n661:1\n";
    let (counted, asked) = ("100% 0% 0% 0% Participants:2", "error assumed-country 2:1");
    for (flags, expected) in [
        ("", counted),
        ("--skip-invalid", counted),
        ("--choices 4 --country IR", counted),
        ("--choices 4", asked),
        ("--match exact", asked),
        ("--loose", asked),
        ("--keep last", asked),
        ("--votes-per-sender 2", asked),
        ("--cap-per source", asked),
        ("--outcome top-1", asked),
    ] {
        expect(&format!("poll {flags}"), &[(log, expected)]);
    }
}

#[test]
fn one_call_counts_a_rules_file_with_its_lists_and_its_error_has_the_diagnostics() {
    let rules = "version = 1\nchoices = 2\ncountry = 98\nbarred = 'staff'\n[[source]]\nfiles = 'v'\n";
    let folder =
        Folder::with(&[("r", rules), ("staff", "55501010\n"), ("v", "55501010:1\n662:2\n"), ("none", "version = 1\n")]);
    let recount = |name| Recount::from_rules_file(folder.path().join(name)).map_err(Box::new);
    assert_eq!(recount("r").unwrap().outcome.votes(), [0, 1]);
    assert!(matches!(recount("none").unwrap_err().error, Error::Usage(_)));

    fs::write(folder.path().join("v"), "662:2\n66x2:1\n").unwrap();
    let failure = recount("r").unwrap_err();
    let first = failure.findings.iter().next().unwrap();
    assert!(matches!(failure.error, Error::Invalid));
    assert_eq!((first.code(), first.spot().line()), (Code::Letter, 2));
    assert_eq!(failure.to_string(), first.to_string());
}

#[test]
fn a_pattern_finds_names_that_are_not_utf8_and_a_hard_link_is_the_same_file() {
    let folder = Folder::with(&[
        ("r", "version = 1\nchoices = 2\ncountry = 98\n[[source]]\nfiles = '**/v*.log'\n"),
        ("v1.log", "661:1\n"),
    ]);
    let setup = "mkdir -p a/b .old; echo 662:2 > \"a/b/v$(printf '\\377').log\"; echo 663:2 > .old/v.log; touch \"$(printf '\\376')\"";
    assert_eq!(folder.shell(&format!("{setup}; tallygram poll --rules r")).summary(), "50% 50% Participants:2");
    let linked = folder.shell("ln v1.log v2.log; tallygram poll --rules r");
    assert!(linked.status == 2 && linked.err.contains("v2.log is named a second time"), "{linked:?}");
}

#[test]
fn a_retry_takes_its_place_in_an_overlap() {
    let row = "661,1,2026-03-13T19:00Z";
    let folder = Folder::with(&[
        ("a", &format!("phone,text,time,sid\n{row},m1\n{row},m1\n")),
        ("b", &format!("phone,text,time\n{row}\n{row}\n")),
    ]);
    let audit = folder
        .shell("tallygram poll a b --country 98 --merge-overlap --votes-per-sender all --audit audit >out; cat audit");
    let fates: Vec<_> = csv_rows(&audit.out).iter().map(|row| row[8..].join(" ")).collect();
    assert_eq!(fates, ["counted  ", "duplicate a 2", "duplicate a 2", "duplicate a 2"]);
}

#[test]
fn thousands_of_aliases_each_vote_for_their_own_choice() {
    let aliases = |choice| (0..5000).map(|alias| format!("'name {alias}-{choice}!',")).collect::<String>();
    let rules =
        format!("version = 1\nchoices = 2\nmatch = 'tidy'\n[alias]\n1 = [{}]\n2 = [{}]\n", aliases(1), aliases(2));
    let folder = Folder::with(&[("r", &rules), ("v", "661:Name 4999-2\n662:name 7-2!\n663:name 0-1\n")]);
    assert_eq!(folder.shell("tallygram poll --country 98 --rules r v").summary(), "33% 66% Participants:3");
}
