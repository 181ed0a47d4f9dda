//! `tallygram review --report`. How the page looks in a browser is tested by `.ci/browser`.

use std::fs;

use crate::support::pages::{command, of, report, rows, section, show, text_of};
use crate::support::votes::{BASE, Dice, Vote, assert_says};
use crate::support::{Folder, project};

#[test]
fn the_sections_are_in_order_and_nothing_is_fetched() {
    let page = report(&Folder::with(&[]), &show());
    let sections = page.split(" id=\"").skip(1).map(|rest| rest.split('"').next().unwrap());
    let order = [
        "verdict", "result", "doubts", "race", "messages", "readings", "signs", "facts", "privacy", "rules", "inputs",
        "repeat",
    ];
    assert_eq!(sections.collect::<Vec<_>>(), order);
    for fetching in ["<script", "src=", "href=", "url(", "@import", "http:", "https:"] {
        assert!(!page.contains(fetching), "{fetching}");
    }
    assert_says(&page, &["not fraud", "the rules <", "the barred senders <", env!("CARGO_PKG_VERSION")]);
}

/// So many senders, ten seconds apart, who vote for each of so many choices in turn.
fn in_turn(senders: u64, choices: u64) -> Vote {
    Vote((0..senders).map(|n| (10 * n, BASE + 997 * n, (1 + n % choices).to_string())).collect())
}

/// The second choice is behind by 5 after the first day, and gains 3 on each of the next.
#[test]
fn the_race_gives_the_stretch_in_which_the_lead_changed_and_ends_at_the_result() {
    let mut vote = Vote::default();
    for (day, texts) in (0..).zip(["1111112", "12222", "12222", "12222"]) {
        texts.chars().zip(0..).for_each(|(text, n)| vote.add(86_400 * day + n, BASE + 997 * (10 * day + n), text));
    }
    let page = of(&vote, "--choices 2");
    assert_says(
        &text_of(&page),
        &["took the lead for good between 18:00 on 15 March 2026 and 00:00 UTC on 16 March 2026"],
    );
    assert_eq!(rows(&page, "race").last().unwrap()[1..], ["13", "9"]);
}

#[test]
fn every_line_of_the_race_is_named_and_the_leaders_is_drawn() {
    let mut vote = in_turn(260, 26);
    (0..9).for_each(|n| vote.add(100, BASE + 500 + n, 13));
    let page = of(&vote, "--choices 26 --outcome bottom-2");
    let (chart, legend) = section(&page, "race").split_once("<ul class=\"legend\">").unwrap();
    let legend = legend.split("</ul>").next().unwrap();
    assert_eq!([chart.matches("class=\"line ").count(), legend.matches("<li>").count()], [8, 8]);
    assert_says(&text_of(legend), &["Choice 13: 19"]);
}

#[test]
fn no_line_breaks_within_a_flag() {
    assert_says(&of(&in_turn(5, 2), "--choices 2"), &["<span class=\"flag\">--choices</span> 2"]);
}

#[test]
fn two_runs_give_the_same_bytes_wherever_and_however_they_run() {
    let [one, other] = [(); 2].map(|()| Folder::with(&[]));
    for folder in [&one, &other] {
        assert_eq!(folder.shell(&format!("cp -r {} show", project("fixtures/show").display())).status, 0);
    }
    let page = report(&one, "--rules show/rules.toml --threads 1");
    assert!(page == report(&other, "--threads=7 --format json --rules show/rules.toml --color never --audit a.csv"));
    assert!(page == report(&one, "--rules show/rules.toml"), "an earlier report is replaced");
    assert!(!report(&one, &show()).contains("fixtures"));
}

#[test]
fn its_command_is_printed_as_it_was_typed_and_repeats_it() {
    let rules = "version = 1\nbarred = 'staff.txt'\n[[source]]\nfiles = '../data/it*.csv'\n";
    let folder = Folder::with(&[
        ("it's a.csv", &Vote::of(&["b b", "a", "b b", "b b", "b b"]).csv()),
        ("-b.csv", &Vote::of(&["x"; 5]).csv()),
        ("r.toml", rules),
        ("staff.txt", "+989129999999\n"),
    ]);
    assert_eq!(
        folder.shell("mkdir data rules here && mv it* data && mv ./-b.csv here && mv r.toml staff.txt rules").status,
        0
    );
    let flags = "--time-zone -03:00 --loose --choices='a,b b' --alias a=c --announced 'b b>a' --rules ../rules/r.toml";
    let files = "-- -b.csv '../data/it'\\''s a.csv'";
    let cases = [
        (format!("--color never review --threads 2 --report r.html {flags}"), format!("{flags} --report report.html")),
        (format!("review {flags} --report=r.html {files}"), format!("{flags} --report report.html {files}")),
    ];
    for (typed, printed) in cases {
        assert_eq!(folder.shell(&format!("cd here && tallygram {typed}")).status, 0, "{typed}");
        let page = fs::read_to_string(folder.path().join("here/r.html")).unwrap();
        assert_eq!(command(&page), format!("tallygram review {printed}"));
        assert_says(&page, &["from the same folder"]);
        assert_eq!(folder.shell(&format!("cd here && {} && cmp r.html report.html", command(&page))).status, 0);
    }
}

#[test]
fn a_command_that_cannot_be_run_says_why() {
    let folder = Folder::with(&[("v.csv", &Vote::of(&["1"; 5]).csv())]);
    let cases = [
        ("tallygram review \"$PWD/v.csv\"", "is cut to the file"),
        ("cat v.csv | tallygram review", "standard input"),
        ("cp v.csv 09120000000.csv && tallygram review 09120000000.csv", "is hidden"),
        ("cp v.csv 'a\nb.csv' && tallygram review 'a\nb.csv'", "cannot be printed"),
    ];
    for (line, why) in cases {
        assert_eq!(folder.shell(&format!("{line} --report out.html")).status, 0, "{line}");
        let page = fs::read_to_string(folder.path().join("out.html")).unwrap();
        assert_says(&page, &["cannot be run as it is printed", why]);
        assert_eq!(page.split("<footer").nth(1).unwrap().matches("<li>").count(), 1, "{line}");
        assert!(!page.contains(folder.path().to_str().unwrap()));
    }
}

#[test]
fn files_that_would_look_alike_are_numbered() {
    let folder = Folder::with(&[
        ("07700900001.csv", &Vote::of(&["1"; 5]).csv()),
        ("07700900002.csv", &Vote::of(&["2"; 5]).csv()),
    ]);
    assert_says(
        &text_of(&report(&folder, "0*.csv")),
        &["••••.csv (file 1)", "••••.csv (file 2)", "••••.csv (source 2)"],
    );
}

/// An honest vote, and so many consecutive numbers that each send `texts`.
fn with_block(first: u64, senders: u64, texts: &[&str]) -> Vote {
    let (mut dice, mut vote) = (Dice(5), Vote::honest(1));
    for number in first..first + senders {
        let start = dice.below(3000);
        (start..).zip(texts).for_each(|(second, text)| vote.add(second, number, *text));
    }
    vote
}

#[test]
fn a_range_gives_no_single_number_away() {
    let cases = [
        (5_501_000, 300, "+98912550••••."),
        (5_509_850, 300, "+9891255•••••."),
        (5_499_850, 300, "+989125••••••."),
        (5_501_000, 6000, "+9891255•••••."),
    ];
    for (first, senders, shown) in cases {
        assert_says(
            &of(&with_block(BASE + first, senders, &["1"]), ""),
            &[&format!("They lie among the numbers {shown}")],
        );
    }
}

#[test]
fn a_sign_speaks_of_commonest_choices_and_not_of_every_vote() {
    let page = of(&with_block(BASE + 5_500_000, 200, &["2", "1", "1"]), "--votes-per-sender 3");
    assert_says(
        &page,
        &[
            "The commonest choice is Choice\u{A0}<bdi>1</bdi> for all 200 voters",
            "For all choices together they cast 600 votes",
        ],
    );
}

#[test]
fn each_source_has_its_own_fates() {
    let (one, other) = (Vote::of(&["1", "x", "x", "x", "x"]), Vote::of(&["2", "2", "3", "4", "1"]));
    let page = report(&Folder::with(&[("a.csv", &one.csv()), ("b.csv", &other.csv())]), "a.csv b.csv");
    let rows = [("a.csv", "4\u{A0}naming no choice", 5, 1), ("b.csv", "1\u{A0}over the cap", 5, 4)];
    for (name, lost, messages, counted) in rows {
        let cell = "<td class=\"figure\">";
        assert_says(&page, &[&format!("{name}</bdi> <small>{lost}</small></th>{cell}{messages}</td>{cell}{counted} ")]);
    }
}

#[test]
fn users_text_stays_text() {
    let (label, text) = ("<i>\"a\"&amp;</svg>", "<u onclick='x'>\u{7}\u{202E}\u{2069}x");
    let mut vote = Vote::of(&[text; 5]);
    (0..200).for_each(|n| vote.add(n * 37 % 200, BASE + 100_000 + n, label));
    (0..10).for_each(|n| vote.add(n, BASE + 200_000 + 1000 * n, "مریم"));
    let rules = "version = 1\ntitle = \"</title><em>\\u0000\"\n";
    let folder = Folder::with(&[("<s>\n.csv", &vote.csv()), ("<q>.toml", rules)]);
    let page = report(
        &folder,
        &format!("'<s>\n.csv' --rules '<q>.toml' --choices '{label},مریم' --alias 'مریم=<a>' --keyword '<tt>'"),
    );
    for markup in ["<i>", "\"a\"", "&amp;<", "<u ", "<em>", "<s>", "<q>", "<a>", "<tt>", "\u{7}", "\u{0}", "\u{202E}"] {
        assert!(!page.contains(markup), "{markup:?}");
    }
    assert_eq!(page.matches("<svg").count(), page.matches("</svg>").count());
    assert_says(&page, &["&#60;i&#62;&#34;a&#34;&#38;amp;", "<bdi>مریم</bdi>", r"\u{202e}", "A block of 200"]);
}

#[test]
fn small_and_odd_polls_get_true_sentences() {
    let far = Vote(vec![(0, BASE, "1".into()), (200_000_000, BASE + 1, "2".into())]);
    let alike =
        ["north", "south"].map(|end| format!("The amateur choir of the parish of Saint Mary, {end}").replace(',', ""));
    let tied = of(&Vote::of(&[&alike[0], &alike[1]]), &format!("--choices '{}'", alike.join(",")));
    let cases = [
        (tied, "Saint Mary north and The amateur"),
        (of(&Vote::of(&["I", "II", "I"]), "--choices I,II"), "“I” has the most votes, by a margin of 1"),
        (of(&Vote::of(&["Nobody"]), "--choices Nobody,Kim"), "“Nobody” has the most votes"),
        (of(&Vote::of(&["x"]), "--choices 4 --announced 1=0"), "No vote counts, so there is no race to show"),
        (of(&Vote::of(&["1"]), "--from 2030-01-01T00:00Z"), "Outside the window"),
        (of(&Vote::of(&["1"]), "--time-column none"), "The messages have no times, so there is no race to show"),
        (of(&Vote::of(&["1"]), "--choices 1 --announced 1=18446744073709551615"), "Choice 1 has the most votes\n"),
        (of(&Vote::default(), "--choices 2"), "There are no messages."),
        (of(&Vote::default(), "--choices 2 --by country"), "No vote counts, so no group has a result."),
        (of(&Vote::of(&["1"]), "--choices 2"), "No race is shown."),
        (of(&in_turn(8, 2), "--choices 2"), "No race is shown."),
        (of(&in_turn(300, 1), "--choices 2"), "No race is shown."),
        (of(&in_turn(300, 99), "--choices 99"), "For lack of room, this leaves out 91 choices"),
        (of(&far, ""), "Time (UTC), from 13 March 2026"),
    ];
    for (page, phrase) in cases {
        assert_says(&text_of(&page), &[phrase]);
        assert!(!page.contains("NaN") && !page.contains("inf%") && page.ends_with("</html>"), "{phrase}");
    }
}

#[test]
fn dates_without_a_time_of_day_get_no_clock() {
    let rows: String = (0..40)
        .map(|n| format!("2026-03-{},+{},{}\n", 25 + n / 6, BASE + n, 1 + u64::from((n > 11) != (n % 6 == 0))))
        .collect();
    let folder = Folder::with(&[("v.csv", &format!("date,from,text\n{rows}"))]);
    let text = text_of(&report(&folder, "v.csv --time-column date"));
    assert_says(&text, &["took the lead for good on 29 March 2026", "Before 1 April 2026", "31 March 202644"]);
    assert!(!text.contains(":00"), "{text}");
}

#[test]
fn a_signs_times_and_the_traffic_are_text_too() {
    let mut vote = Vote::default();
    (0..100).for_each(|n| vote.add(600 + n * 37 % 100 * 6, BASE + n, 1));
    (0..120).for_each(|n| vote.add(30 * n + 1, BASE + 1000 * (n + 1), 2));
    let page = of(&vote, "");
    assert_says(&page, &["came from 19:10 to 19:20 UTC, half of them from 19:12 to 19:18 UTC."]);
    assert_says(&page, &["19:10</th><td class=\"figure\">60</td>"]);
}

#[test]
fn it_stays_under_500_kb_with_thousands_of_values_in_a_filter() {
    let values: Vec<_> = (0..5000).map(|n| format!("{}{n}", "x".repeat(120))).collect();
    let folder = Folder::with(&[("v.csv", "from,text,round\n+989120000001,1,a\n"), ("values", &values.join("\n"))]);
    let page = report(&folder, "v.csv --where round=a $(sed 's/^/--where round=/' values)");
    assert!(page.len() < 500_000, "{}", page.len());
    assert_says(&page, &["one of 5,001 values", "too long for this page"]);
}

#[test]
fn it_stays_under_500_kb_with_thousands_of_groups() {
    let rows: String = (0..10_000).map(|n| format!("+{},{},town {}\n", BASE + 997 * n, n % 20 + 1, n / 5)).collect();
    let page = report(&Folder::with(&[("v.csv", &format!("from,text,town\n{rows}"))]), "v.csv --choices 20 --by town");
    assert!(page.len() < 500_000, "{}", page.len());
    assert_says(&page, &["more groups. The review", "1,800 groups"]);
}

#[test]
fn it_stays_under_500_kb_with_99_choices_many_signs_and_many_files() {
    let (mut dice, mut votes) = (Dice(1), vec![Vote::default(); 2000]);
    for n in 0..30_000 {
        let (number, choice) = (BASE + n % 300 + n / 300 * 200_000, n / 300 % 99 + 1);
        votes[usize::try_from(n).unwrap() % 2000].add(dice.below(18_000), number, choice);
    }
    let folder = Folder::with(&[]);
    (0..).zip(votes).for_each(|(n, vote)| {
        fs::write(folder.path().join(format!("the-export-of-the-operator-with-the-number-{n:04}.csv")), vote.csv())
            .unwrap();
    });
    let page = report(&folder, "*.csv --choices 99");
    assert!(page.len() < 500_000, "{}", page.len());
    assert_says(
        &page,
        &["largest of 100 signs", "of 2000 files", "more arguments", "too long for this page", "1,951 other sources"],
    );
}

#[test]
fn it_replaces_only_a_report_or_an_empty_file_and_only_after_a_whole_review() {
    let vote = Vote::of(&["1"]).csv();
    let files = [
        ("bad.log", "55:1\n"),
        ("empty.html", ""),
        ("mine.html", "<!DOCTYPE html>\n<p>mine"),
        ("r.toml", "version = 1\n"),
        ("staff", "+989129999999\n"),
        ("v.csv", &vote),
    ];
    let folder = Folder::with(&files);
    let status = |arguments| folder.shell(&format!("tallygram review {arguments}")).status;
    for refused in [
        "v.csv --report mine.html",
        "v.csv --report v.csv",
        "v.csv --rules r.toml --report r.toml",
        "v.csv --barred staff --report staff",
        "v.csv --report -",
        "v.csv --report no/such.html",
        "v.csv --announced 9 --report new.html",
        "v.csv --audit new --report ./new",
    ] {
        assert_eq!(status(refused), 2, "{refused}");
    }
    assert_eq!(status("bad.log --report empty.html"), 1);
    assert_eq!(folder.names(), files.map(|(name, _)| name));
    files.iter().for_each(|(name, text)| assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), *text));

    assert_eq!(status("v.csv --announced 2 --report empty.html"), 3);
    assert!(fs::read_to_string(folder.path().join("empty.html")).unwrap().trim_end().ends_with("</html>"));
}

/// Six votes for `a` and five for `b`, with a text, a name and a stranger that are not counted.
fn with_three_doubts(flags: &str) -> String {
    let votes: String = (0..11).map(|n| format!("+{},{}\n", BASE + n, ["a", "b"][usize::from(n % 2 == 1)])).collect();
    let roll: String = (0..12).map(|n| format!("+{}\n", BASE + n)).collect();
    let csv = format!("from,text\n{votes}+{},it is me Kim\nSHOP,a\n+{},b\n", BASE + 11, BASE + 99);
    let folder = Folder::with(&[("v.csv", &csv), ("roll.txt", &roll)]);
    report(&folder, &format!("v.csv --choices a,b --match exact --sender-kind phone --roll roll.txt {flags}"))
}

#[test]
fn the_verdict_has_one_sentence_of_doubt_and_no_flag() {
    let page = with_three_doubts("--announced b");
    let verdict = text_of(section(&page, "verdict"));
    let doubt = "Doubts\n3 messages that may have been lost could change who has the most votes: the margin is 1. \n";
    assert_says(&verdict, &[doubt, "The announced result does not match"]);
    assert!(!verdict.contains("--") && !page.contains("Kim"), "{verdict}");
    assert_eq!(section(&page, "doubts").matches("<li>").count(), 3);
}

#[test]
fn it_says_which_doubts_were_accepted() {
    let some = with_three_doubts("--accept not-on-roll");
    assert_says(&text_of(&some), &["2 messages that may have been lost", "This doubt (not-on-roll) was accepted."]);
    let all = with_three_doubts("--accept not-on-roll --accept unmatched-text --accept unusable-senders");
    let accepted = "Some doubts were accepted: unmatched-text, unusable-senders and not-on-roll.";
    assert_says(&text_of(section(&all, "verdict")), &["“a” has the most votes", accepted]);
}
