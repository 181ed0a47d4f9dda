//! Votes that were seen must be read, and losses under the given rules are added up.

use serde_json::{Value, json};
use tallygram::Source;
use tallygram::diagnostic::{Code, Diagnostic, Findings};
use tallygram::poll::{self, DoubtKind, Rules, Run};

use crate::support::Folder;
use crate::support::stops::{Stop, assert_stops, counted, lettered};
use crate::support::votes::{assert_says, json};
use crate::support::writers::{row, sheet, xlsx, xlsx_edited, zip};

const ACCEPTED: (&str, &str) = ("--accept unread-input", "1 0");

fn page(members: &str, sender: u8) -> String {
    format!(r#"{{{members}, "messages": [{{"from": "§{sender}", "text": "1"}}]}}"#)
}

#[test]
fn what_a_text_shows_to_be_unread_stops_the_count() {
    let sms = "<sms address='§1' date='1776193200000' type='1' body='1'/>";
    assert_stops(&[
        Stop {
            files: &[page(r#""next_page_uri": "/2""#, 1)],
            arguments: "a --choices 2",
            error: "missing-pages a:1",
            ways: &[ACCEPTED],
        },
        Stop {
            files: &[page(r#""next": "/2""#, 1)],
            arguments: "a --choices 2",
            error: "missing-pages a:1",
            ways: &[ACCEPTED],
        },
        Stop {
            files: &[page(r#""page": 1, "next": "/2""#, 1), page(r#""page": 3, "next": null"#, 2)],
            arguments: "a b --choices 2",
            error: "missing-pages b:1",
            ways: &[("--accept unread-input", "2 0")],
        },
        Stop {
            files: &[page(r#""total": 3"#, 1)],
            arguments: "a --choices 2",
            error: "missing-pages a:1",
            ways: &[ACCEPTED],
        },
        Stop {
            files: &["phone,text,,phone,text\n§1,1,,§2,2\n".into()],
            arguments: "a --choices 2 --phone-column 1 --content-column 2",
            error: "unread-column a:2",
            ways: &[ACCEPTED],
        },
        Stop {
            files: &[format!("<smses count='2'>\n{sms}</smses>")],
            arguments: "a --choices 2",
            error: "count-mismatch a:1",
            ways: &[ACCEPTED],
        },
        Stop {
            files: &["phone,text\n§1,1\n§2,\"x\n§3,2\n§4,y\"\n".into()],
            arguments: "a --choices 2",
            error: "rows-in-cell a:3",
            ways: &[ACCEPTED],
        },
        Stop {
            files: &["START\nIN from=§1 text=1\nIN from=§2 body=2\n".into()],
            arguments: "a --choices 2 --pattern 'IN from={sender} text={text}'",
            error: "unmatched-lines a:3",
            ways: &[ACCEPTED],
        },
    ]);
    let whole = lettered(&[page(r#""page": 2, "total": 2"#, 1), page(r#""page": 1, "next": "/2""#, 2)]);
    assert_eq!(whole.shell("tallygram poll a b --choices 2").summary(), "100% 0% Participants:2");
    let draft = whole.shell("tallygram inspect a b").out;
    assert!(draft.contains("[[source]]") && !draft.contains("unread-input"), "{draft}");
}

#[test]
fn what_a_workbook_or_archive_leaves_unread_stops_the_count() {
    let votes = sheet(&[row(&["phone", "text"]), row(&["+12025550101", "1"])]);
    let others = sheet(&[row(&["wer", "was"]), row(&["+12025550102", "2"])]);
    let beside = sheet(&[row(&["phone", "text"]), row(&["+12025550101", "1", "", "+12025550102", "2"])]);
    let formula = |value| format!("{votes}<row><c t=\"str\"><v>+12025550102</v></c><c><f>1+1</f>{value}</c></row>");
    let recalculate = |workbook: String| workbook.replace("</sheets>", "</sheets><calcPr fullCalcOnLoad=\"1\"/>");
    let member = ("1.csv", &b"phone,text\n+12025550101,1\n"[..]);
    let arguments = "a --choices 2";
    assert_stops(&[
        Stop {
            files: &[xlsx(&[("Votes", &votes), ("More", &others)])],
            arguments,
            error: "passed-over a#More:1",
            ways: &[ACCEPTED, ("--sheet Votes", "1 0")],
        },
        Stop {
            files: &[zip(&[member, ("2.csv", b"wer,was\n+12025550102,2\n")])],
            arguments,
            error: "passed-over a#2.csv:1",
            ways: &[ACCEPTED],
        },
        Stop {
            files: &[zip(&[member, ("2.csv", b"\x01\x02\0\0\x03\x04")])],
            arguments,
            error: "passed-over a#2.csv:1",
            ways: &[ACCEPTED],
        },
        Stop { files: &[xlsx(&[("S", &beside)])], arguments, error: "unread-column a#S:2", ways: &[ACCEPTED] },
        Stop {
            files: &[xlsx(&[("S", &formula("<v/>"))])],
            arguments,
            error: "unsaved-formula a#S:3",
            ways: &[ACCEPTED],
        },
        Stop {
            files: &[xlsx_edited(&[("S", &formula("<v>0</v>"))], recalculate)],
            arguments,
            error: "unsaved-formula a#S:3",
            ways: &[ACCEPTED],
        },
    ]);
    let notes = sheet(&[row(&["Exported by", "the office"])]);
    let harmless = lettered(&[xlsx(&[("Notes", &notes), ("S", &formula("<v>1</v>"))])]);
    assert_eq!(harmless.shell("tallygram poll a --choices 2").summary(), "100% 0% Participants:2");
}

const OPEN_FORM: &str = "sender,text\nanonymous,1\nanonymous,2\nanonymous,2\nanonymous,2\nanonymous,1\n";

#[test]
fn five_messages_from_one_id_and_none_from_another_stop_the_count() {
    assert_stops(&[Stop {
        files: &[OPEN_FORM],
        arguments: "a --choices 2 --sender-kind id",
        error: "one-sender a:2",
        ways: &[("--accept one-sender", "1 0")],
    }]);
    let folder = lettered(&[OPEN_FORM, OPEN_FORM.strip_suffix("anonymous,1\n").unwrap(), "sender,text\nann,2\n"]);
    assert_says(&folder.shell("tallygram poll a --sender-kind id").err, &["--sender-kind none"]);
    for (arguments, votes) in
        [("a --sender-kind none", "2 3"), ("b --sender-kind id", "1 0"), ("a c --sender-kind id", "1 1")]
    {
        assert_eq!(counted(&folder, &format!("--choices 2 {arguments}")), votes, "{arguments}");
    }
}

/// Choice 1 leads by `margin` votes in `a`. Of the three messages that `a` loses, each is in a doubt of its own, and
/// so is the one in the silent source `b`. `c` is the roll.
fn with_four_losses(margin: usize) -> Folder {
    let time = "2026-04-14T19:00Z";
    let votes: String = (0..margin).map(|sender| format!("§{sender},1,{time}\n")).collect();
    let table = format!("phone,text,time\n{votes}§7,hello,{time}\n,2,{time}\n§9,2,{time}\n");
    lettered(&[&*table, "phone,text,time\n§8,2,2026-04-15T19:00Z\n", "§0\n§1\n§2\n§3\n§4\n§7\n§8\n"])
}

const RULES: &str = "a b --choices 2 --roll c --until 2026-04-15T00:00Z";

/// Whether the result is settled, each doubt as `NAME MESSAGES` with its marks, and the warnings.
fn doubts(folder: &Folder, arguments: &str) -> (bool, Vec<String>, String) {
    let ran = folder.shell(&format!("tallygram poll --format json {arguments}"));
    let poll = json(&ran);
    let describe = |doubt: &Value| {
        let marks = ["material", "accepted"].into_iter().filter(|mark| doubt[mark].as_bool().unwrap());
        marks
            .fold(format!("{} {}", doubt["doubt"].as_str().unwrap(), doubt["messages"]), |text, mark| text + " " + mark)
    };
    let doubts = poll["doubts"].as_array().unwrap().iter().map(describe).collect();
    (poll["outcome"]["settled"].as_bool().unwrap(), doubts, ran.err)
}

#[test]
fn doubts_are_material_if_together_they_reach_the_margin() {
    let all = ["silent-source 1", "unmatched-text 1", "unusable-senders 1", "not-on-roll 1"];
    assert_eq!(doubts(&with_four_losses(5), RULES), (true, all.map(String::from).into(), String::new()));

    let folder = with_four_losses(4);
    let (is_settled, found, warning) = doubts(&folder, RULES);
    assert_eq!((is_settled, found), (false, all.map(|doubt| format!("{doubt} material")).into()));
    assert_eq!(warning.matches("warning[").count(), 1);
    assert_says(
        &warning,
        &["[unsettled]", "4 messages may have been lost, and the margin is 4 votes", "--accept not-on-roll"],
    );
    assert!(folder.shell(&format!("tallygram review {RULES}")).out.starts_with("The result is not settled"));
    assert!(!with_four_losses(5).shell(&format!("tallygram review {RULES}")).out.contains("not settled"));

    // A tie without a loss is no doubt.
    let tie = lettered(&["phone,text\n§1,1\n§2,2\n"]);
    assert_eq!(doubts(&tie, "a"), (true, Vec::new(), String::new()));
}

#[test]
fn no_message_is_in_two_doubts() {
    // Nothing counts in `b`, and each of its messages has a cause of its own, but for the last.
    let folder = lettered(&["phone,text\n§1,1\n", "phone,text\n§2,hello\n,2\n§9,2\n§9,hello\n", "§1\n§2\n"]);
    let (_, found, warning) = doubts(&folder, "a b --choices 2 --roll c");
    let each = ["silent-source", "unmatched-text", "unusable-senders", "not-on-roll"];
    assert_eq!(found, each.map(|doubt| format!("{doubt} 1 material")));
    assert_says(&warning, &["4 messages may have been lost", "--> b:2:", "+12025550102,hello"]);
}

#[test]
fn with_groups_and_an_outcome_the_margin_is_the_smallest() {
    let folder = lettered(&["phone,text,week\n§1,1,a\n§2,1,a\n§3,1,a\n§4,1,b\n§5,hello,a\n"]);
    for (flags, is_settled) in
        [("", true), ("--by week", true), ("--outcome top-1", true), ("--by week --outcome top-1", false)]
    {
        let (found, _, warning) = doubts(&folder, &format!("a --choices 2 {flags}"));
        assert_eq!((found, warning.contains("the margin is 1 vote")), (is_settled, !is_settled), "{flags}");
    }
}

#[test]
fn an_accepted_doubt_is_kept_but_unsettles_nothing() {
    let folder = with_four_losses(4);
    folder.shell("printf 'version = 1\\naccept = [\"not-on-roll\"]\\n' > rules");
    let expected = ["silent-source 1", "unmatched-text 1", "unusable-senders 1", "not-on-roll 1 accepted"];
    for ruling in ["--accept not-on-roll", "--rules rules"] {
        let arguments = format!("{RULES} {ruling}");
        assert_eq!(doubts(&folder, &arguments), (true, expected.map(String::from).into(), String::new()));
        assert_eq!(counted(&folder, &arguments), "4 0");
        let review = folder.shell(&format!("tallygram review {arguments}")).out;
        assert!(review.contains("accepted") && !review.contains("not settled"), "{review}");
    }
    // A ruling on another doubt changes nothing.
    assert!(!doubts(&folder, &format!("{RULES} --accept gap")).0);
}

#[test]
fn an_accepted_stop_stays_in_the_json_and_inspect_repeats_the_ruling() {
    let folder = lettered(&[page(r#""next": "/2""#, 1)]);
    let poll = json(&folder.shell("tallygram poll a --accept unread-input --format json"));
    let doubt = json!({"doubt": "unread-input", "messages": null, "material": false, "file": "a", "files": ["a"], "accepted": true});
    assert_eq!((&poll["doubts"], &poll["outcome"]["settled"]), (&json!([doubt]), &json!(true)));

    assert_says(&folder.shell("tallygram inspect a").out, &["FILL IN", "--accept unread-input"]);
    let draft = folder.shell("tallygram inspect a --accept unread-input | tee rules").out;
    assert!(draft.contains("\naccept = \"unread-input\"\n") && !draft.contains("a count stops:"), "{draft}");
    assert_eq!(counted(&folder, "--rules rules --choices 2"), "1 0");
}

#[test]
fn the_library_takes_the_same_rulings() {
    let page = r#"{"next": "/2", "messages": [{"from": "+12025550101", "text": "1"}, {"from": "+12025550102", "text": "hi"}]}"#;
    let count = |accept: &[DoubtKind]| {
        let (mut rules, mut findings) = (Rules::default(), Findings::default());
        rules.accept = accept.into();
        let inputs = vec![Source::new("a", page.as_bytes()).into()];
        let result = poll::count(inputs, &rules, Run::default(), &mut findings, |_, _| Ok(()));
        (result.is_ok(), findings.iter().map(Diagnostic::code).collect::<Vec<_>>())
    };
    assert_eq!(count(&[]), (false, vec![Code::MissingPages]));
    assert_eq!(count(&[DoubtKind::UnreadInput]), (true, vec![Code::Unsettled]));
    assert_eq!(count(&[DoubtKind::UnreadInput, DoubtKind::UnmatchedText]), (true, vec![]));
}
