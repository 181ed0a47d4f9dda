//! The report is published, so it must identify nobody.

use std::fs;

use serde_json::json;
use sha2::{Digest, Sha256};

use crate::support::ebnf::Grammar;
use crate::support::notes::unescape;
use crate::support::pages::{command, of, report, show, text_of};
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
    let examples: Vec<_> =
        rows.filter_map(|row| row.strip_prefix("| `")?.strip_suffix("` |")?.split_once("` | `")).collect();
    assert!(examples.len() > 20);
    for (text, shown) in examples {
        let rules = format!("version = 1\ntitle = {}\n", json!(unescape(text)));
        let folder = Folder::with(&[("v.csv", &Vote::of(&["1"]).csv()), ("r.toml", &rules)]);
        let page = report(&folder, "v.csv --rules r.toml");
        assert_eq!(page.split("<title>").nth(1).unwrap().split("</title>").next().unwrap(), shown);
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
    for secret in ["555-0199", "kim@example.org"] {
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
                .all(|piece| !text_of(&page).replace(&hashes(&page), "").contains(piece)),
            "{page}"
        );
        assert!(!page.contains(secret));
    }
}

/// The one hash on a page, which may hold any digits.
fn hashes(page: &str) -> String {
    page.split("<code>").filter_map(|rest| rest.split('<').next().filter(|code| code.len() == 64)).collect()
}

#[test]
fn labels_that_are_hidden_alike_are_numbered() {
    let page = of(&Vote::of(&["09020505102"]), "--choices 09020505101,09020505102");
    assert_says(&text_of(&page), &["•••• (choice 2) has the most votes"]);
}

#[test]
fn the_values_of_a_filter_on_senders_are_only_counted() {
    let rules = "version = 1\nwhere = { account = ['alice', 'bob', 'carol'] }\n";
    let folder = Folder::with(&[("v.csv", "account,text\nalice,1\n"), ("r.toml", rules)]);
    for filter in ["--where account=alice,bob,carol", "--where=1=alice,bob,carol", "--rules r.toml"] {
        let page = report(&folder, &format!("v.csv --sender-kind id --sender-column account {filter}"));
        assert_says(&page, &["on a list of 3 senders"]);
        assert!(
            ["alice", "bob", "carol"].iter().all(|name| !page.contains(name)) && hashes(&page).is_empty(),
            "{filter}"
        );
    }
}

#[test]
fn small_groups_are_only_counted() {
    let rows: String = (0..9).map(|n| format!("+{},1,{}\n", BASE + n, if n < 5 { "Leeds" } else { "Hull" })).collect();
    let folder = Folder::with(&[("v.csv", &format!("from,text,town\n{rows}"))]);
    let page = report(&folder, "v.csv --by town");
    assert_says(&page, &["Leeds", "1 group with fewer than five participants is not shown."]);
    assert!(!page.contains("Hull"));
    assert_says(&report(&folder, "v.csv --by from"), &["9 groups with fewer than five participants are not shown."]);
    assert!(!report(&folder, "\"$PWD/v.csv\" --by source").contains(folder.path().to_str().unwrap()));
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
fn a_file_that_could_be_guessed_from_its_hash_has_none() {
    let list = |entries| (0..entries).map(|n| format!("+{}\n", BASE + 500 + n)).collect::<String>();
    let chatty = Vote((0..50).map(|n| (n, BASE + n % 9, "1".into())).collect());
    let cases = [
        ("few.csv", chatty.csv(), "few.csv", false),
        ("ten.csv", Vote::of(&["1"; 10]).csv(), "ten.csv", true),
        ("few.txt", list(9) + &list(9), "v.csv --barred few.txt", false),
        ("ten.txt", list(10), "v.csv --barred ten.txt", true),
        ("r.toml", "version = 1\ntitle = 'For 555-0199'".into(), "v.csv --rules r.toml", false),
        ("r.toml", "version = 1\nalias = { 1 = '09020505101' }".into(), "v.csv --rules r.toml", false),
        ("r.toml", "version = 1\ntitle = 'Of 2026-03-13'".into(), "v.csv --rules r.toml", true),
    ];
    for (name, content, arguments, is_shown) in cases {
        let folder = Folder::with(&[("v.csv", &Vote::of(&["1"]).csv()), (name, &content)]);
        let hash: String = Sha256::digest(&content).iter().map(|byte| format!("{byte:02x}")).collect();
        assert_eq!(report(&folder, arguments).contains(&hash), is_shown, "{content}");
        assert_says(&folder.shell(&format!("tallygram review {arguments} --format json")).out, &[&hash]);
    }
}

#[test]
fn the_votes_of_a_short_barred_list_are_not_shown() {
    for (entries, is_shown) in [(4, false), (5, true)] {
        let votes: String = (0..9).map(|n| format!("+{},1\n", BASE + n)).collect();
        let list: String = (0..entries).map(|n| format!("+{}\n", BASE + 100 + n)).collect();
        let folder = Folder::with(&[("v.csv", &format!("from,text\n{votes}+{},2\n", BASE + 100)), ("staff", &list)]);
        let page = report(&folder, "v.csv --barred staff");
        assert_eq!([page.contains("1\u{A0}barred"), page.contains("If nobody were barred")], [is_shown; 2]);
    }
}
