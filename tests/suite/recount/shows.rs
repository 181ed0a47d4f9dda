//! The rules that real shows have: ids, windows, groups, a roll and an outcome; and one voter's messages.

use serde_json::{Value, json};

use crate::support::saved::ways_to_save;
use crate::support::votes::assert_says;
use crate::support::writers::{row, sheet, xlsx};
use crate::support::{Folder, csv_rows, expect, run};

/// Sender 101 writes in each window, 102 between them, and 103 twice in the second.
const EVENING: &str = "phone,text,time,Round
+12025550101,1,2026-03-13T19:10:00Z,a
+12025550102,1,2026-03-13T19:30:00Z,A
+12025550101,2,2026-03-13T20:00:00Z,b
+447700900103,2,2026-03-13T20:10:00Z,
+447700900103,1,2026-03-13T20:11:00Z,b
";
const WINDOWS: &str =
    "--window 2026-03-13T20:00Z..2026-03-13T20:30Z --window early=2026-03-13T19:00Z..2026-03-13T19:30Z";

fn result(folder: &Folder, arguments: &str) -> Value {
    let ran = folder.shell(&format!("tallygram poll --choices 2 --format json {arguments}"));
    assert_eq!(ran.status, 0, "{ran:?}");
    serde_json::from_str(&ran.out).unwrap()
}

fn votes(figures: &Value) -> Value {
    figures["choices"].as_array().unwrap().iter().map(|choice| choice["votes"].clone()).collect()
}

/// Each group's key, votes and participants.
fn groups(folder: &Folder, arguments: &str) -> Value {
    let summary = |group: &Value| json!([group["key"], votes(group), group["participants"]]);
    result(folder, arguments)["groups"].as_array().unwrap().iter().map(summary).collect()
}

#[test]
fn ids_are_compared_exactly_except_for_the_case_of_an_address() {
    let table = "account,text\nu-1,1\nU-1,1\n u-1 ,2\n007,1\n7,1\nÄnn@x.org,2\nänn@X.org,1\n,1\nNULL,1\n1.2E+17,1\n\"=a,b\",2\n";
    let folder = Folder::with(&[("t", table)]);
    let ran = folder.shell("tallygram poll t --choices 2 --sender-kind id --sender-column account --audit a");
    assert_eq!(ran.summary(), "66% 33% Participants:6; warning unsettled 9:1");
    let audit = csv_rows(&folder.shell("cat a").out);
    assert_eq!(
        audit.iter().map(|row| &*row[5]).collect::<Vec<_>>(),
        ["id:u-1", "id:U-1", "id:u-1", "id:007", "id:7", "id:änn@x.org", "id:änn@x.org", "", "", "", "id:=a,b"]
    );
    expect(
        "poll --choices 2 --sender-kind id",
        &[
            ("u-1:1\nu-2:2\nu-1:2\n", "50% 50% Participants:2"),
            ("u-1:1\n2026-03-13 19:41:03 1\n", "error other-format 2:1"),
            ("1\n661:1\n0\n", "usage"),
        ],
    );
}

#[test]
fn an_id_is_never_the_number_that_it_looks_like_and_stays_one_sender_across_blocks() {
    let many: String = (0..60_000).map(|row| format!("98216{:05},{}\n", row % 25_000, 1 + row / 25_000 % 2)).collect();
    let rules = "version = 1\n[[source]]\nfiles = 'sms'\n[[source]]\nfiles = 'app'\nsender-kind = 'id'\n";
    let folder =
        Folder::with(&[("sms", "phone,text\n+9821600001,2\n"), ("app", &format!("sender,text\n{many}")), ("r", rules)]);
    let poll = result(&folder, "--rules r");
    assert_eq!((votes(&poll), &poll["participants"]), (json!([25_000, 1]), &json!(25_001)));
}

#[test]
fn senders_that_vote_and_could_be_ids_are_pointed_to_the_option() {
    assert!(!run("poll", "sender,text\n+12025550101,1\nBank,Your balance\n").err.contains("--sender-kind"));
    for sender in ["3f2a9c1e-77", "ann@example.org", "u-17", "Bank"] {
        let table = format!("sender,text\n+12025550101,1\n{sender},1\n");
        assert!(run("poll", &table).err.contains("--sender-kind id"), "{sender}");
        assert_eq!(run("poll --choices 1 --sender-kind id", &table).summary(), "100% Participants:2");
    }
    assert!(run("poll", "sender,text\nann@example.org,1\nu-17,2\n").err.contains("--sender-kind id"));
    assert!(!run("poll", "phone,text\n66x2,1\n").err.contains("--sender-kind"));
}

#[test]
fn nothing_counts_between_windows_and_each_choice_has_its_own_fates() {
    let poll = result(&Folder::with(&[("t", EVENING)]), &format!("t {WINDOWS}"));
    let fates =
        |choice: usize| ["counted", "repeat", "outside-window"].map(|fate| &poll["choices"][choice]["fates"][fate]);
    assert_eq!(json!([fates(0), fates(1)]), json!([[1, 1, 1], [1, 1, 0]]));
    assert!(poll.get("groups").is_none() && poll.get("roll").is_none());
}

#[test]
fn groups_are_listed_in_their_natural_order_with_null_last() {
    let folder = Folder::with(&[("t", EVENING)]);
    assert_eq!(
        groups(&folder, &format!("t {WINDOWS} --by window --cap-per window")),
        json!([[{"window": "early"}, [1, 0], 1], [{"window": "1"}, [0, 2], 2], [{"window": null}, [0, 0], 0]])
    );
    assert_eq!(
        groups(&folder, "t --by ROUND --cap-per 4"),
        json!([[{"ROUND": "a"}, [2, 0], 2], [{"ROUND": "b"}, [1, 1], 2], [{"ROUND": null}, [0, 1], 1]])
    );
    assert_eq!(
        groups(&folder, "t --by day --by country --by source --by day --time-zone +04:00"),
        json!([
            [{"day": "2026-03-13", "country": "1", "source": "t"}, [2, 0], 2],
            [{"day": "2026-03-14", "country": "1", "source": "t"}, [0, 0], 1],
            [{"day": "2026-03-14", "country": "44", "source": "t"}, [0, 1], 1],
        ])
    );
}

#[test]
fn every_format_shows_the_groups_and_the_outcome() {
    let print = |format| run(&format!("poll --choices 2 --by round --outcome bottom-1 --format {format}"), EVENING).out;
    let whole = "66%\n33%\nParticipants:3\nOutcome bottom-1: 2, by 1 vote\n";
    let each = "\nround=a\n100%\n0%\nParticipants:2\nOutcome bottom-1: 2, by 2 votes\n\
        \nround=b\n0%\n0%\nParticipants:2\nOutcome bottom-1: undecided, with a tie across the line\n\
        \nno round\n0%\n100%\nParticipants:1\nOutcome bottom-1: 1, by 1 vote\n";
    assert_eq!(print("text"), format!("{whole}{each}"));
    assert!(print("chart").contains("\nround=a: 2 votes, 2 participants\n"));
    assert!(print("json").contains(r#""outcome":{"choices":["2"],"margin":1,"settled":true}"#));
    assert!(print("json").contains(r#""outcome":{"choices":["2"],"margin":2}"#));
    assert!(print("chart").contains("\nOutcome bottom-1: 2, by 2 votes\n"));
    assert!(print("csv").lines().next().unwrap().ends_with(",not-on-roll,selected,group,by:round"));
    let ends: Vec<_> =
        csv_rows(&print("csv")).iter().map(|row| format!("{} {}", row[2], row[16..].join(","))).collect();
    assert_eq!(
        ends,
        ["2 false,,", "1 true,,", "2 false,1,a", "0 true,1,a", "0 ,2,b", "0 ,2,b", "0 true,3,", "1 false,3,"]
    );

    let hostile = "phone,text,round\n+98661,1,\"=x,\u{1b}[2J\"\n";
    assert!(run("poll --by round", hostile).out.contains("=x,\\u{1b}[2J"));
    assert!(run("poll --by round --format csv", hostile).out.contains(",1,\"'=x,"));
    assert!(
        run("poll --choices 2 --outcome top-1", "+98661:1\n+98662:2\n")
            .out
            .ends_with("undecided, with a tie across the line\n")
    );
}

#[test]
fn a_contest_poll_and_a_log_can_be_grouped_too() {
    let lines = "+12025550101:1\n+447700900123:2\n";
    let expected = "50% 50% Participants:2 country=1 100% 0% Participants:1 country=44 0% 100% Participants:1";
    expect("poll --choices 2 --by country", &[(lines, expected), (&format!("2\n{lines}0\n"), expected)]);
}

#[test]
fn a_column_with_the_name_of_a_dimension_needs_its_prefix() {
    let folder = Folder::with(&[
        ("t", "phone,text,Country\n+12025550101,1,Canada\n"),
        ("u", "phone,text,Country\n+12025550101,1,\n"),
    ]);
    let ran = folder.shell("tallygram poll t u --choices 1 --by country");
    assert!(ran.summary().ends_with("country=1 100% Participants:1; warning shadowed-column 1:1"), "{ran:?}");
    assert!(ran.err.contains("--by column:country"));
    assert_eq!(groups(&folder, "t --by column:country"), json!([[{"column:country": "Canada"}, [1, 0], 1]]));
}

#[test]
fn ten_thousand_groups_are_the_most() {
    let table =
        |rows| (0..rows).fold("phone,text,n\n".to_owned(), |table, row| table + &format!("6{row:05},1,n{row}\n"));
    assert_eq!(run("poll --country 98 --choices 1 --by n", table(10_000)).out.matches("\nn=").count(), 10_000);
    expect("poll --country 98 --choices 1 --by n", &[(&table(10_001), "usage")]);
    expect("poll --country 98 --choices 1 --cap-per n", &[(&table(10_001), "100% Participants:10001")]);
}

#[test]
fn day_and_month_must_be_known_if_a_group_depends_on_them() {
    let table = "phone,text,time\n+989125550101,1,03/04/2026 20:00\n";
    expect("poll --choices 1", &[(table, "100% Participants:1")]);
    expect("poll --choices 1 --by day", &[(table, "error ambiguous-date 2:17")]);
    let month_first = format!("{table}+98662,1,03/14/2026 20:00\n");
    assert!(run("poll --by day", month_first).out.contains("day=2026-03-04"));
}

#[test]
fn a_rule_that_cannot_be_obeyed_names_its_flag() {
    let (log, untimed) = ("661:1\n", "phone,text\n661,1\n");
    let overlapping = format!("{WINDOWS} --window x=2026-03-13T19:29Z..2026-03-13T19:40Z");
    for (flags, input, words) in [
        (&*overlapping, EVENING, "--window `x` begins before `early` ends"),
        ("--window a=2026-03-14..2026-03-13", EVENING, "--window `a` must begin before it ends"),
        ("--window a=2026-03-11..2026-03-12 --window a=2026-03-13..2026-03-14", EVENING, "given twice"),
        ("--window 03/04/2026..2026-12-01", EVENING, "--window `03/04/2026`: day and month could be swapped"),
        ("--window 2026-03-13", EVENING, "FROM..UNTIL"),
        (WINDOWS, untimed, "--window needs times"),
        (WINDOWS, "1\n661:1\n0\n", "--window needs times"),
        ("--by window", EVENING, "--by window needs --window"),
        ("--cap-per day", untimed, "--cap-per `day` needs times"),
        ("--by question", EVENING, "--by `question`: <stdin> has no such column; its columns are `phone`"),
        ("--by x", "phone,text,x,X\n661,1,a,b\n", "several such columns"),
        ("--cap-per round", log, "--cap-per `round` needs a table"),
        ("--by column:", log, "--by"),
        ("--outcome top-4", log, "--outcome top-4 needs more than 4 choices"),
        ("--outcome bottom-0", log, "--outcome"),
        ("--roll-column 1", log, "--roll-column needs --roll"),
    ] {
        let ran = run(&format!("poll {flags}"), input);
        assert!(ran.status == 2 && ran.out.is_empty() && ran.err.contains(words), "{flags}: {ran:?}");
    }
}

#[test]
fn a_source_has_a_name_and_may_close_early() {
    let rules = "version = 1\ntime-zone = '+01:00'\nby = 'source'\ncap-per = ['source']
        [[source]]\nfiles = ['a*', 'b']\n
        [[source]]\nname = 'app'\nfiles = 'c'\ntime-zone = 'UTC'\nfrom = '2026-03-13 20:20'\nuntil = '2026-03-13 21:05'\n";
    let header = EVENING.lines().next().unwrap();
    let folder = Folder::with(&[("r", rules), ("a1", EVENING), ("b", header), ("c", &format!("{EVENING}\n"))]);
    assert_eq!(
        groups(&folder, "--rules r --merge-overlap=false"),
        json!([[{"source": "a*, b"}, [2, 1], 3], [{"source": "app"}, [1, 1], 2]])
    );
}

#[test]
fn only_those_on_the_roll_take_part_and_the_barred_list_comes_first() {
    let folder = Folder::with(&[
        ("v", "+12025550100:1\n+12025550101:2\n+12025550102:2\n+12025550103:2\n"),
        ("roll", "(202) 555-0100 # Ann\n+1 202 555 0100\n202-555-0102\n\n202-555-0199\n"),
        ("staff", "2025550101\n"),
    ]);
    let poll = result(&folder, "v --country US --roll roll --barred staff");
    let figures = json!([
        votes(&poll),
        poll["participants"],
        poll["roll"],
        poll["fates"]["not-on-roll"],
        poll["fates"]["barred"]
    ]);
    assert_eq!(figures, json!([[1, 1], 2, 3, 1, 1]));
    assert_eq!(folder.shell("tallygram poll v --country US --roll roll --audit roll").summary(), "usage");
}

#[test]
fn a_roll_reads_the_same_however_it_was_saved() {
    for (kind, [ann, bo, cy]) in
        [("phone", ["(202) 555-0100", "+12025550101", "202.555.0199"]), ("id", ["Zoë@example.org", "u-1", "printed"])]
    {
        let folder = Folder::with(&[("v", &format!("sender,text\n{ann},1\n{bo},2\n+12025550102,2\n"))]);
        let list = format!("{ann}\n{bo}\n{cy}\n");
        let table = format!("Name,Member\nAnn,{ann}\nBo,{bo}\nLapsed,\nCy,{cy}\nBo again,{bo}\n");
        let tables = [
            table.replace(',', ";"),
            table.replace(',', "\t"),
            format!("sep=|\n{}", table.replace(',', "|")),
            format!("Members on 1 May\n\n{}Total,\n", table.replace("Bo,", ",\n\nBo,")),
            format!("{table}{table}"),
            format!("Member\n{list}"),
            [ann, bo, cy].map(|member| json!({"member": member}).to_string() + "\n").concat(),
        ];
        let plain = ways_to_save(&list).into_iter().map(|saved| (saved, ""));
        let tables = ways_to_save(&table).into_iter().chain(tables.map(String::into_bytes));
        for (saved, flags) in plain.chain(tables.map(|saved| (saved, "--roll-column member"))) {
            std::fs::write(folder.path().join("roll"), &saved).unwrap();
            let poll = result(
                &folder,
                &format!(
                    "v --country US --sender-kind {kind} --roll roll {flags} --accept not-on-roll --deny-warnings"
                ),
            );
            let figures = json!([votes(&poll), poll["roll"], poll["fates"]["not-on-roll"]]);
            assert_eq!(figures, json!([[1, 1], 3, 1]), "{}", String::from_utf8_lossy(&saved));
        }
    }
}

#[test]
fn no_row_of_a_roll_is_lost_in_silence() {
    for (roll, flags, expected) in [
        ("name,phone\nAnn,@\n", "member", "error missing-column 1:1"),
        ("name,phone\nAnn,66x1\n", "phone", "error letter 2:7"),
        ("name,phone\nAnn,@\nLee, Bo,662\n", "phone", "error row-width 3:9"),
        ("name,phone\nAnn,@\nphone,name\n", "phone", "error repeated-header 3:1"),
        ("name,phone\n", "phone", "usage"),
        ("Ann,@\nBo,+12025550102\n", "2", "100% Participants:1"),
        ("account\n@\n1.23457E+17\n", "account --sender-kind id", "error destroyed-number 3:1"),
        // The votes of an account of that name would be in the doubt `not-on-roll`.
        ("account\n@\nsum\n", "account --sender-kind id", "100% Participants:1"),
    ] {
        let folder = Folder::with(&[("v", "+12025550101:1\n"), ("roll", &roll.replace('@', "+12025550101"))]);
        let ran = folder.shell(&format!("tallygram poll v --choices 1 --roll roll --roll-column {flags}"));
        assert_eq!(ran.summary(), expected, "{roll}");
    }
}

#[test]
fn an_entry_that_is_no_number_is_an_error_only_if_no_source_has_ids() {
    let rules = "version = 1\nroll = 'roll'\ncountry = 'US'\n[[source]]\nfiles = 'sms'\n[[source]]\nfiles = 'app'\nsender-kind = 'id'\n";
    let folder = Folder::with(&[
        ("r", rules),
        ("roll", "# members\n2025550100\nann#12 # the first Ann\nBo@Example.org\n"),
        ("sms", "+12025550100:1\n+12025550101:1\n"),
        ("app", "sender,text\n2025550100,2\n+12025550100,2\nann#12,2\nann,2\nbo@example.org,2\n"),
    ]);
    let poll = result(&folder, "--rules r");
    assert_eq!(json!([votes(&poll), poll["roll"]]), json!([[1, 3], 3]));
    assert!(folder.shell("tallygram poll --rules r sms").summary().starts_with("error letter 3:1"));
    let latin = folder.shell("printf 'Zo\\353\\n' > roll; tallygram poll --rules r");
    assert_eq!(latin.summary(), "error not-utf8 1:1");
    for row in ["Ann,2025550100", "\"ann\"", "2025550100 2025550101"] {
        let ran = folder.shell(&format!("echo '{row}' > roll; tallygram poll --rules r"));
        assert_eq!(ran.summary(), "error other-format 1:1", "{row}");
    }
}

#[test]
fn a_list_that_could_match_nobody_for_want_of_a_country_stops_the_count() {
    let folder = Folder::with(&[("v", "+447700900101:1\n"), ("list", "# staff\n07700900101\n")]);
    for (flags, expected) in [
        ("--barred list", "error assumed-country 2:1"),
        ("--roll list", "error assumed-country 2:1"),
        ("--barred list --country IR", "100% Participants:1"),
        ("--barred list --country GB", "0% Participants:0"),
    ] {
        assert_eq!(folder.shell(&format!("tallygram poll v --choices 1 {flags}")).summary(), expected, "{flags}");
    }
    assert!(folder.shell("tallygram review v --barred list").err.contains("assumed-country"));
}

#[test]
fn a_sheet_of_a_roll_is_passed_over_only_if_it_holds_no_senders() {
    for (second, status) in [("+12025550102", 1), ("see the office", 0)] {
        let sheets =
            [[row(&["phone"]), row(&["+12025550101"])], [row(&["mobile"]), row(&[second])]].map(|rows| sheet(&rows));
        let folder = Folder::with(&[("v", "+12025550102:1\n")]);
        std::fs::write(folder.path().join("roll"), xlsx(&[("A", &sheets[0]), ("B", &sheets[1])])).unwrap();
        assert_eq!(folder.shell("tallygram poll v --roll roll --roll-column phone").status, status, "{second}");
    }
}

#[test]
fn an_id_can_be_explained_as_the_audit_spells_it() {
    let ran = run("poll --sender-kind id --explain id:ann", "sender,text\nann,1\n");
    assert!(ran.out.contains("1 message, 1 vote"), "{ran:?}");
}

#[test]
fn one_voters_messages_are_explained_in_the_polls_zone() {
    let folder = Folder::with(&[("t", EVENING), ("u", &format!("{EVENING}\n")), ("staff", "+447700900103\n")]);
    let explain =
        |flags: &str| folder.shell(&format!("tallygram poll t --choices 2 --time-zone Europe/Paris {flags}")).out;
    assert_eq!(
        explain("--country GB --explain '07700 900103' --keep last --cap-per day"),
        "`07700 900103`: 2 messages, 1 vote

t:5  2026-03-13 21:10:00 CET  `2`
  repeat: it names `2`, but later messages, such as t:6, used the sender's 1 vote \
(--votes-per-sender 1 --cap-per day --keep last)

t:6  2026-03-13 21:11:00 CET  `1`
  counted: it is a vote for `1`
"
    );
    for (flags, words) in [
        (&*format!("+12025550102 {WINDOWS}"), "`early` had closed at 2026-03-13 20:30:00 CET, and `1` opened only at"),
        ("+12025550102 --until 2026-03-13T19:20Z", "voting had closed at 2026-03-13 20:20:00 CET (--until)"),
        ("+12025550102 --from 2026-03-13T19:40Z", "(--from)"),
        ("+12025550102 --where round=b", "filtered: its row does not pass the filters (--where `round=b`)"),
        ("+12025550102 --roll staff", "not-on-roll: "),
        ("+447700900103 --barred staff", "barred: "),
        ("+12025550102 u --merge-overlap", "duplicate: it is another record of the message at t:3"),
        (
            "+12025550102 u --merge-overlap=false --votes-per-sender 5 --votes-per-choice 1",
            "1 vote for this choice (--votes-per-choice 1)",
        ),
        ("+12025550102 --sender-kind id", "1 message, 1 vote"),
        ("+12025550199", "No message came from `+12025550199`.\n"),
        ("Ann", "which is no phone number"),
    ] {
        let explained = explain(&format!("--explain {flags}"));
        assert!(explained.contains(words) && !explained.contains("Participants"), "{flags}: {explained}");
    }
    assert_eq!(folder.shell("tallygram poll t --explain 661 --format json").summary(), "usage");
    assert!(run("poll --explain 661", "661:\u{1b}[2J\n").out.contains("<stdin>:1  `\\u{1b}[2J`\n  invalid-content"));
}

#[test]
fn a_source_that_gives_no_vote_is_named_with_its_times() {
    let late =
        "phone,text,time\n661,1,2026-03-14T01:00:00Z\n662,1,2026-03-14T00:30:00Z\nBank,hi,2026-03-13T19:00:00Z\n";
    let rules = "version = 1\n[[source]]\nfiles = 'part-*'\n";
    let (other, again) = (late.replace("66", "77"), format!("{EVENING}\n"));
    let folder =
        Folder::with(&[("part-1", EVENING), ("part-2", late), ("other", &other), ("again", &again), ("r", rules)]);
    let poll =
        |files| folder.shell(&format!("tallygram poll --country 98 --choices 2 --until 2026-03-14T00:00Z {files}"));
    let two = poll("part-1 part-2 other");
    assert_eq!(two.summary(), "66% 33% Participants:3; warning unsettled 2:5");
    let times = "dated 2026-03-13T19:00:00Z to 2026-03-14T01:00:00Z";
    assert_says(&two.err, &["6 messages in part-2 and other", "part-2:2:5", times, "--accept silent-source"]);
    // The files of one wildcard are judged together, and a file of nothing but duplicates is not silent.
    for files in ["--rules r", "part-1 again --merge-overlap", "part-1 part-2 --accept silent-source"] {
        assert_eq!(poll(files).summary(), "66% 33% Participants:3", "{files}");
    }
    assert_eq!(run("poll", "1\n661:x\n0\n").err, "");
}

#[test]
fn unmatched_texts_are_a_warning_if_they_could_change_the_outcome() {
    // The choices have 20, 17 and 2 votes.
    let votes: String = (0..39)
        .map(|sender| format!("7{sender:02}:{}\n", 1 + u8::from(sender >= 20) + u8::from(sender >= 37)))
        .collect();
    let warning =
        |lost: &str, flags: &str| run(&format!("poll --country 98 --choices 3 {flags}"), format!("{votes}{lost}")).err;
    let three = "661:five\n662: Five\n663:hi\n";
    assert_says(
        &warning(three, ""),
        &["3 messages whose text names no choice, such as `Five` and `hi`", "<stdin>:40:5"],
    );
    assert_eq!(warning(three, "--outcome bottom-1"), "");
    assert_eq!(warning("661:five\n662:five\n", ""), "");
}

#[test]
fn a_common_text_is_found_among_more_distinct_ones_than_are_followed() {
    let line = |n: u32| match n % 4 {
        0 if n >= 60_000 => format!("{}:five\n", 1_000_000 + n),
        0 | 1 => format!("{}:x{n}\n", 1_000_000 + n),
        _ => format!("{}:{}\n", 1_000_000 + n, 1 + n % 2),
    };
    let warning = run("poll", (0..64_000).map(line).collect::<String>()).err;
    assert_says(&warning, &["32000 messages whose text names no choice, such as `five`"]);
}
