//! The report is published, so it must identify nobody.

use std::fs;

use serde_json::json;
use sha2::{Digest, Sha256};

use crate::support::ebnf::Grammar;
use crate::support::notes::unescape;
use crate::support::pages::{command, fingerprints, of, report, rows, show, text_of, without_fingerprints};
use crate::support::votes::{BASE, Vote, assert_says};
use crate::support::{Folder, csv_rows, project};

#[test]
fn the_grammar_is_quoted_from_its_page() {
    Grammar::of(&["redaction"]).assert_quoted("src/cli/redact.rs");
}

#[test]
fn the_examples_of_its_page_hold() {
    let page = fs::read_to_string(project("grammar-notes/redaction.md")).unwrap();
    let rows = page.split("## Choices").next().unwrap().lines();
    let examples: Vec<_> = rows
        .filter_map(|row| {
            row.strip_prefix("| `")?.trim_end_matches(" the same |").strip_suffix("` |")?.split_once("` | `")
        })
        .collect();
    assert!(examples.len() > 20);
    for (text, shown) in examples {
        let (in_a_name, in_a_title) = shown.split_once("` | `").unwrap_or((shown, shown));
        let text = unescape(text);
        let rows: String = (0..5).map(|n| format!("+{},{},\"{text}\"\n", BASE + n, 1 + n % 2)).collect();
        let rules = format!("version = 1\ntitle = {}\n", json!(text));
        let folder = Folder::with(&[("v.csv", &format!("from,text,note\n{rows}")), ("r.toml", &rules)]);
        let page = report(&folder, "v.csv --rules r.toml --by note --time-column none");
        assert_eq!(page.split("<title>").nth(1).unwrap().split("</title>").next().unwrap(), in_a_title);
        assert_eq!(self::rows(&page, "groups")[0][0], in_a_name);
    }
}

#[test]
fn no_senders_number_is_in_the_page() {
    let folder = Folder::with(&[]);
    let page = report(&folder, &format!("{} --audit audit.csv", show()));
    let audit = csv_rows(&fs::read_to_string(folder.path().join("audit.csv")).unwrap());
    let runs: Vec<_> = page.split(|c: char| !c.is_ascii_digit()).filter(|run| run.len() >= 7).collect();
    assert!(audit.len() > 1000 && page.contains("••••"));
    for number in audit.iter().map(|row| &row[5]).filter(|number| !number.is_empty()) {
        assert!(!runs.iter().any(|run| run.contains(&number[number.len() - 7..])), "{number}");
    }
}

/// The number and the address belong to nobody who voted.
#[test]
fn every_kind_of_string_from_the_user_is_redacted() {
    for secret in ["202-555-0199", "kim@example.org"] {
        let label = format!("{} {secret}", "long".repeat(9));
        let rows: String =
            (0..12).map(|n| format!("2026-03-13T19:0{}:01Z,+{},{label},{secret}\n", n % 9, BASE + n)).collect();
        let late = format!("time,from,text,about {secret}\n2026-03-13T21:00:01Z,+{BASE},b,{secret}\n");
        let folder = Folder::with(&[
            (&format!("{secret}.csv"), &format!("time,from,text,about {secret}\n{rows}")),
            (&format!("late {secret}.csv"), &late),
            (&format!("{secret}.toml"), &format!("version = 1\ntitle = 'For {secret}'\n")),
            (&format!("{secret}.txt"), "+989129999999\n"),
        ]);
        let arguments = "*.csv --rules S.toml --barred S.txt --choices 'LABEL,b' --alias 'b=or S' --keyword 'xS' \
                         --where 'about S=S' --announced 'LABEL=3' --by 'about S' \
                         --by source --by window --cap-per 'about S' --window 'w S=2026-03-13T19:00Z..2026-03-13T20:00Z'";
        let page = report(&folder, &arguments.replace('S', secret).replace("LABEL", &label));
        assert!(
            ["555", "0199", "kim", "example"]
                .iter()
                .all(|piece| !text_of(&without_fingerprints(&page)).contains(piece)),
            "{page}"
        );
        assert!(!page.contains(secret));
    }
}

#[test]
fn labels_that_are_hidden_alike_are_numbered() {
    let page = of(&Vote::of(&["09020505102"]), "--choices 09020505101,09020505102");
    assert_says(&text_of(&page), &["•••• (choice 2) has the most votes"]);
}

#[test]
fn a_filters_value_is_shown_only_if_five_senders_are_known_to_have_it() {
    let staff: String = (0..5).map(|n| format!("user{n},1,Staff\n")).collect();
    let csv = format!("account,text,name\n{}{staff}", "alice,1,Ann Lee\n".repeat(6));
    let rules = "version = 1\nwhere = { account = ['alice', 'bob', 'carol'] }\n";
    let folder = Folder::with(&[("v.csv", &csv), ("r.toml", rules)]);
    let cases = [
        ("--where account=alice,bob,carol", "is one of 3 values that are not shown"),
        ("--where=1=alice,bob,carol", "--where='1=••••'"),
        ("--rules r.toml", "is one of 3 values that are not shown"),
        ("--where 'name=Ann Lee'", "is a value that is not shown"),
        ("--where 'name=Ann Lee' --where name=Staff", "is one of 2 values that are not shown"),
        ("--where name=Staff", "is “Staff”"),
        ("--where name=Staff", "--where name=Staff"),
    ];
    for (filter, phrase) in cases {
        let page =
            report(&folder, &format!("v.csv --sender-kind id --sender-column account --accept one-sender {filter}"));
        assert_says(&text_of(&page).replace("&#39;", "'"), &[phrase]);
        assert!(["alice", "bob", "carol", "Ann"].iter().all(|name| !page.contains(name)), "{filter}");
        assert!(fingerprints(&page).is_empty(), "{filter}");
    }
}

#[test]
fn a_file_or_a_group_of_few_senders_has_no_name() {
    let many = Vote::of(&["1", "2", "1", "2", "1", "2"]).csv();
    let few = Vote((0..8).map(|n| (n + 60, BASE + 1 + n % 4, "1".into())).collect()).csv();
    let folder = Folder::with(&[("Leeds.csv", &many), ("Ann Lee.csv", &few)]);
    let page = report(&folder, "Leeds.csv ./Ann*.csv --by source");
    assert!(!page.contains("Ann Lee"));
    assert_says(&text_of(&page), &["file 2 8 messages", "source 2", "No group is shown"]);
    assert_says(&command(&page), &["Leeds.csv '••••'"]);
    assert!(!report(&folder, "\"$PWD/Leeds.csv\" --by source").contains(folder.path().to_str().unwrap()));
}

#[test]
fn groups_that_are_hidden_alike_are_numbered() {
    let lines: String = (0..12).map(|n| format!("+{},{},555-010{}\n", BASE + n, 1 + n % 2, n / 6)).collect();
    let page = report(&Folder::with(&[("v.csv", &format!("from,text,desk\n{lines}"))]), "v.csv --by desk");
    assert_eq!(
        rows(&page, "groups").iter().map(|row| &row[0]).collect::<Vec<_>>(),
        ["•••• (group 1)", "•••• (group 2)"]
    );
}

#[test]
fn a_label_may_have_eight_digits_and_a_files_name_only_six() {
    let vote = Vote::of(&["£1.000.000"; 5]).csv();
    let page = report(&Folder::with(&[("555-0199.csv", &vote)]), "555-0199.csv --choices '£1.000.000,2025-2026'");
    assert_says(&text_of(&page), &["£1.000.000 has the most votes", "“2025-2026”"]);
    assert_says(&command(&page), &["'••••.csv' --choices '£1.000.000,2025-2026'"]);
}

#[test]
fn announced_figures_are_shown() {
    assert_says(&command(&of(&Vote::of(&["1"]), "--announced 1=12345678")), &["--announced 1=12345678"]);
}

#[test]
fn a_text_is_shown_only_if_five_sent_it_and_without_its_digits() {
    let mut vote = Vote::default();
    for sender in 0..5 {
        let texts = ["call 09120000003", "۰۹۱۲۰۰۰۰۰۰۳", "0 9 1 2 0 0 0 0 0 0 3", "to kim@example.org"];
        let rare = if sender < 4 { "only four" } else { "1" };
        texts.iter().chain([&rare]).for_each(|text| vote.add(1, BASE + sender, text));
    }
    (0..9).for_each(|_| vote.add(2, BASE, "one sender"));
    let page = of(&vote, "");
    assert_says(&page, &["call ##", "# # # # #", "to ••••"]);
    for secret in ["912000000", "۰۹۱۲", "0 9 1 2", "only four", "one sender", "kim"] {
        assert!(!page.contains(secret), "{secret}");
    }
}

#[test]
fn rows_without_senders_may_be_one_persons_so_their_text_is_not_shown() {
    let folder = Folder::with(&[("v.csv", &format!("text\n1\n{}", "jo at Mill Lane\n".repeat(5)))]);
    let page = report(&folder, "v.csv --choices 2 --sender-kind none");
    assert!(!page.contains("Mill"));
    assert_says(&page, &["5 messages name no choice.", "none is known to have come from five or more senders"]);
}

#[test]
fn a_file_that_could_be_guessed_from_its_hash_has_none() {
    let list = |entries| (0..entries).map(|n| format!("+{}\n", BASE + 500 + n)).collect::<String>();
    let chatty = Vote((0..50).map(|n| (n, BASE + n % 9, "1".into())).collect());
    let cases = [
        ("few.csv", chatty.csv(), "few.csv", false),
        ("ten.csv", Vote::of(&["1"; 10]).csv(), "ten.csv", true),
        ("staff.txt", list(500), "v.csv --barred staff.txt", false),
        ("roll.txt", list(501), "v.csv --roll roll.txt", false),
        ("r.toml", "version = 1\ntitle = 'For 202-555-0199'".into(), "v.csv --rules r.toml", false),
        ("r.toml", "version = 1\nalias = { 1 = '09020505101' }".into(), "v.csv --rules r.toml", false),
        ("r.toml", "version = 1\ntitle = 'Of 2026-03-13'".into(), "v.csv --rules r.toml", true),
    ];
    for (name, content, arguments, is_shown) in cases {
        let folder = Folder::with(&[("v.csv", &Vote::of(&["1"; 5]).csv()), (name, &content)]);
        let hash: String = Sha256::digest(&content).iter().map(|byte| format!("{byte:02x}")).collect();
        assert_eq!(report(&folder, arguments).contains(&hash), is_shown, "{content}");
        assert_says(&folder.shell(&format!("tallygram review {arguments} --format json")).out, &[&hash]);
    }
}
