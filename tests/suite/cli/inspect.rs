//! `tallygram inspect`: from a folder of unknown files to a rules file.

use std::fs;

use toml::{Table, Value};

use crate::support::writers::{row, sheet, xlsx, zip};
use crate::support::{Folder, project};

/// Sixty messages, one a second. Of each six senders three vote for Ann, two for Bo and one for Cy.
fn rows(row: impl Fn(&str, &str, &str) -> String) -> String {
    let votes = ["Ann", "Ann", "Ann", "Bo", "Bo", "Cy"];
    (0..60).map(|n| row(&format!("+4477009001{n:02}"), votes[n % 6], &format!("2026-03-13T19:40:{n:02}Z"))).collect()
}

const RESULT: &str = "50%\n33%\n16%\nParticipants:60\n";

fn export(header: &str) -> String {
    format!("{header}\n{}", rows(|sender, vote, time| format!("{time},{vote},{sender}\n")))
}

/// The draft for everything in the folder, as text and as a table. It is saved there as `rules.toml`.
fn draft(folder: &Folder, options: &str) -> (String, Table) {
    let ran = folder.shell(&format!("tallygram inspect . {options} > rules.toml"));
    assert_eq!(ran.status, 0, "{ran:?}");
    let text = fs::read_to_string(folder.path().join("rules.toml")).unwrap();
    let table = text.parse().unwrap();
    (text, table)
}

fn count(folder: &Folder) -> String {
    folder.shell("tallygram poll --rules rules.toml").out
}

/// The sender's, the content's and the time's column of each source.
fn columns(draft: &Table) -> Vec<String> {
    let keys = ["phone-column", "sender-column", "content-column", "time-column"];
    let of = |source: &Value| keys.iter().filter_map(|key| source.get(key)).map(|value| format!("{value} ")).collect();
    draft["source"].as_array().unwrap().iter().map(of).map(|text: String| text.trim().replace('"', "")).collect()
}

#[test]
fn the_example_show_gets_the_columns_of_its_own_rules() {
    let folder = Folder::with(&[]);
    for name in ["alpha-1.csv", "alpha-2.csv", "beta.xlsx", "gamma.jsonl", "staff.txt"] {
        fs::copy(project("fixtures/show").join(name), folder.path().join(name)).unwrap();
    }
    let (text, table) = draft(&folder, "");
    assert_eq!(columns(&table), ["Handset Payload Logged", "Subscriber Message [Day, Clock]", "msisdn to ts"]);
    assert_eq!(table["country"].as_str(), Some("US"));
    assert_eq!(table["choices"], Value::from(vec!["Iris", "Kofi", "Luz", "Omar"]));
    assert_eq!(table["source"][0]["id-column"].as_str(), Some("Ticket"));
    for shown in ["2026-05-08 18:57:33 to", "no zone", "staff.txt: it is a list of numbers", "`55521`", "`billed`"] {
        assert!(text.contains(shown), "{shown}: {text}");
    }
    assert!(!text.contains("555501"), "{text}");
    assert!(text.lines().any(|line| line.starts_with("# time-zone") && line.contains("FILL IN")), "{text}");
    assert!(folder.shell("tallygram poll --rules rules.toml").summary().starts_with("error assumed-utc"));
    assert_eq!(folder.shell("tallygram poll --rules rules.toml --time-zone America/Chicago").status, 0);
}

#[test]
fn unknown_and_missing_headers_are_guessed_and_marked() {
    for (header, expected) in [("Wann,Was,Wer", "Wer Was Wann"), ("", "3 2 1")] {
        let folder = Folder::with(&[("a.csv", export(header).trim_start())]);
        let (text, table) = draft(&folder, "");
        assert_eq!((columns(&table), count(&folder)), (vec![expected.to_owned()], RESULT.into()));
        assert!(text.lines().filter(|line| line.contains("-column =")).all(|line| line.ends_with("# a guess")));
        assert!(text.contains("60 rows") && text.contains("2026-03-13 19:40:00 to 2026-03-13 19:40:59 UTC"), "{text}");
    }
}

#[test]
fn a_text_that_never_changes_gives_way_to_the_short_code() {
    let rows = rows(|sender, vote, _| format!("{sender},VOTE,6300{}\n", vote.len() + usize::from(vote == "Cy") * 2));
    let folder = Folder::with(&[("a.csv", &format!("from,text,dialled\n{rows}"))]);
    assert_eq!(columns(&draft(&folder, "").1), ["from dialled"]);
    assert_eq!(count(&folder), "33%\n50%\n16%\nParticipants:60\n");
}

#[test]
fn a_file_without_messages_is_named_and_does_not_stop_the_rest() {
    let log = rows(|sender, vote, time| format!("{time} CALL from={sender} line={vote} ok\n"));
    let files = [
        ("a.csv", &*export("time,text,from")),
        ("calls.log", &log),
        ("empty.csv", ""),
        ("letter.pdf", "%PDF-1.7\n\0\0"),
        (".hidden", "x"),
    ];
    let folder = Folder::with(&files);
    folder.shell("gzip -c a.csv | head -c 200 > cut.gz; tallygram poll a.csv --choices Ann,Bo,Cy --audit audit.csv");
    let (text, table) = draft(&folder, "");
    assert_eq!((columns(&table).len(), count(&folder)), (1, RESULT.into()));
    for (name, why) in [
        ("calls.log", "needs a pattern"),
        ("empty.csv", "empty"),
        ("letter.pdf", "not text"),
        ("cut.gz", "gzip"),
        ("audit.csv", "audit-as-input"),
        ("rules.toml", "empty"),
        (".hidden", "hidden"),
    ] {
        let comment = text.split("\n\n").find(|comment| comment.starts_with(&format!("# Left out: ./{name}: ")));
        assert!(comment.is_some_and(|comment| comment.contains(why)), "{name}: {text}");
    }
    let ran = folder.shell("tallygram inspect . --deny-warnings");
    assert!(ran.status == 1 && ran.err.contains("may hold messages"), "{ran:?}");

    // With the pattern, the log is a source, and the table is still read as one.
    let (_, table) = draft(&folder, "--pattern '{time} CALL from={sender} line={text} {}'");
    assert_eq!((columns(&table).len(), count(&folder)), (2, RESULT.into()));
}

#[test]
fn without_any_source_the_status_is_1() {
    let ran = Folder::with(&[("notes.txt", "Dear auditor,\nhere are the files.\n")]).shell("tallygram inspect .");
    assert!(ran.status == 1 && ran.out.contains("Left out: ./notes.txt"), "{ran:?}");
}

#[test]
fn names_from_the_files_stay_text() {
    let header = "\"When\n[x]\",\"What \"\"''\\\",Who # 1";
    let name = "a \"b\" [1]*\nskip-invalid = true\n.csv";
    let folder = Folder::with(&[(name, &export(header)), ("x\nkeep = 'last'\n\u{1b}.pdf", "%PDF-1.7\n\0")]);
    let (text, table) = draft(&folder, "");
    assert_eq!(table.keys().collect::<Vec<_>>(), ["choices", "country", "source", "version"]);
    assert_eq!(count(&folder), RESULT, "{text}");
    assert!(!text.contains('\u{1b}'));
}

#[test]
fn no_sender_and_no_rare_text_is_shown() {
    let rows = rows(|sender, vote, time| {
        let id = format!("user-{}x", &sender[9..]);
        let text = match &sender[11..] {
            "00" => "I am Dee Example",
            end if end.ends_with('1') => "call 07700 900999",
            _ => vote,
        };
        format!("{id},{text},{time},{sender}\n")
    });
    let folder = Folder::with(&[("a.csv", &format!("account,text,time,other\n{rows}"))]);
    for options in ["", "--sender-kind id --sender-column account"] {
        let (text, _) = draft(&folder, options);
        assert!(["user-", "Dee", "900"].iter().all(|secret| !text.contains(secret)), "{text}");
    }
}

#[test]
fn a_folder_and_unknown_columns_lead_to_inspect() {
    let folder = Folder::with(&[("a.csv", &export("Wann,Was,Wer")), ("b.csv", &export("Quand,Quoi,Qui"))]);
    assert!(folder.shell("tallygram poll .").err.contains("tallygram inspect"));
    let both = folder.shell("tallygram poll a.csv b.csv").err;
    assert!(["tallygram inspect", "a.csv:1", "b.csv:1"].iter().all(|part| both.contains(part)), "{both}");
}

#[test]
fn members_share_a_source_only_if_one_layout_fits_them_all() {
    let (known, unknown) = (export("time,text,from"), export("Wann,Was,Wer"));
    let swapped = format!("text,time,from\n{}", rows(|sender, vote, time| format!("{vote},{time},{sender}\n")));
    for (members, fits) in
        [([&known, &swapped, &known], true), ([&known, &unknown, &known], true), ([&known, &swapped, &unknown], false)]
    {
        let folder = Folder::with(&[]);
        let members: Vec<_> = ["a.csv", "b.csv", "c.csv"].into_iter().zip(members.map(String::as_bytes)).collect();
        fs::write(folder.path().join("all.zip"), zip(&members)).unwrap();
        let ran =
            folder.shell("tallygram inspect all.zip > rules.toml && tallygram poll --rules rules.toml --format csv");
        assert_eq!(ran.out.contains("\n1,Ann,30,50,60,180,0,0,0,0,120,60,"), fits, "{ran:?}");
        assert_eq!(ran.status, i32::from(!fits));
    }
}

#[test]
fn a_first_row_of_data_and_rare_keys_are_no_names_of_columns() {
    let log = rows(|sender, vote, _| format!("{sender},{vote}\n"));
    let objects = rows(|sender, vote, _| {
        format!(r#"{{"from":"{sender}","text":"{vote}","by":{{"k{}":1}}}}"#, &sender[11..]) + "\n"
    });
    let folder = Folder::with(&[("a.csv", &format!("Shop,your code is 4471\n{log}")), ("b.jsonl", &objects)]);
    let (text, table) = draft(&folder, "");
    assert_eq!(columns(&table), ["1 2", "from text"]);
    assert!(!text.contains("4471") && !text.contains("k0"), "{text}");
}

#[test]
fn texts_that_are_not_utf8_are_no_choices() {
    let folder = Folder::with(&[("a.csv", &export("time,text,from"))]);
    folder.shell(r"LC_ALL=C tr AB '\300\301' < a.csv > b.csv; rm a.csv");
    assert_eq!(draft(&folder, "").1["choices"], Value::from(vec!["Cy"]));
}

/// Each account has two messages. Taken for the id of a message, it would make every second one a duplicate.
#[test]
fn of_several_ids_the_sender_is_one_that_repeats_and_a_messages_id_must_be_named_so() {
    let rows = rows(|sender, vote, time| {
        let number: u32 = sender[11..].parse().unwrap();
        format!("k{number:03}x,q{:03}x,r{number:03}x,{vote},{time}\n", number / 2)
    });
    for (third, id) in [("user_ref", None), ("ref", Some("ref"))] {
        let (_, table) = draft(
            &Folder::with(&[("a.csv", &format!("a,b,{third},text,time\n{rows}"))]),
            "--sender-column b --sender-kind id",
        );
        assert_eq!(table["source"][0].get("id-column").and_then(Value::as_str), id);
    }
    let (_, table) = draft(&Folder::with(&[("a.csv", &format!("a,b,c,text,time\n{rows}"))]), "");
    assert_eq!(columns(&table), ["b text time"]);
}

#[test]
fn the_country_is_the_commonest_and_one_file_with_a_zone_is_not_forgotten() {
    let local = export("time,text,from").replace('Z', "");
    let abroad = "time,text,from\n2026-03-13T19:41:00Z,Ann,+12025550101\n";
    let (text, table) = draft(&Folder::with(&[("a.csv", abroad), ("b.csv", &local)]), "");
    assert_eq!(table["country"].as_str(), Some("GB"));
    assert!(text.contains("Some have no zone"), "{text}");
}

#[test]
fn only_the_named_sheet_is_inspected() {
    let sheets = ["+447700900101", "+447700900102"].map(|sender| sheet(&[row(&["from", "text"]), row(&[sender, "1"])]));
    let folder = Folder::with(&[]);
    fs::write(folder.path().join("a.xlsx"), xlsx(&[("A", &sheets[0]), ("B", &sheets[1])])).unwrap();
    let (text, table) = draft(&folder, "--sheet B");
    assert!(text.contains("with 1 row.") && table["source"][0]["sheet"].as_str() == Some("B"), "{text}");
}
