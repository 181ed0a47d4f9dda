//! `tallygram review --report`. How the page looks in a browser is tested by `.ci/browser`.

use std::fs;

use crate::review_votes::{BASE, Dice, Vote, assert_says};
use crate::support::{Folder, csv_rows, project};

/// Runs `tallygram review` in `folder`, and reads its report.
#[track_caller]
fn report(folder: &Folder, arguments: &str) -> String {
    let ran = folder.shell(&format!("tallygram review {arguments} --report out.html"));
    assert!([0, 3].contains(&ran.status), "{ran:?}");
    fs::read_to_string(folder.path().join("out.html")).unwrap()
}

fn of(vote: &Vote, flags: &str) -> String {
    report(&Folder::with(&[("vote.csv", &vote.csv())]), &format!("vote.csv {flags}"))
}

fn show() -> String {
    format!("--rules {}", project("fixtures/show/rules.toml").display())
}

/// The command at the foot of a page.
fn command(page: &str) -> String {
    let command = page.split("<pre>").nth(1).unwrap().split("</pre>").next().unwrap();
    let entities = [("<bdi>", ""), ("</bdi>", ""), ("&#39;", "'"), ("&#34;", "\""), ("&#62;", ">"), ("&#38;", "&")];
    entities.iter().fold(command.into(), |command: String, (entity, text)| command.replace(entity, text))
}

#[test]
fn the_sections_are_in_order_and_nothing_is_fetched() {
    let page = report(&Folder::with(&[]), &show());
    let sections = page.split(" id=\"").skip(1).map(|rest| rest.split('"').next().unwrap());
    let order = ["verdict", "result", "race", "messages", "readings", "signs", "facts", "rules", "inputs", "repeat"];
    assert_eq!(sections.collect::<Vec<_>>(), order);
    for fetching in ["<script", "src=", "href=", "url(", "@import", "http:", "https:"] {
        assert!(!page.contains(fetching), "{fetching}");
    }
    assert_says(&page, &["not fraud", "the rules,", "the barred numbers,", env!("CARGO_PKG_VERSION")]);
}

#[test]
fn the_race_says_when_the_lead_changed_and_ends_at_the_result() {
    let texts = ["a", "a", "b", "b", "b", "x"];
    let vote = Vote((0..).zip(texts).map(|(turn, text)| (600 * turn + 30, BASE + turn, text.into())).collect());
    let page = of(&vote, "--choices a,b");
    let race = page.split(" id=\"race\"").nth(1).unwrap().split("</section>").next().unwrap();
    assert_says(race, &["took the lead for good at about 19:41 UTC"]);
    let last_row = race.rsplit("<tr").next().unwrap();
    let texts = last_row.split('<').filter_map(|tag| tag.split_once('>')?.1.parse::<u64>().ok());
    assert_eq!(texts.collect::<Vec<_>>(), [3, 2], "{last_row}");
}

#[test]
fn two_runs_give_the_same_bytes_wherever_and_however_they_run() {
    let (one, other) = (Folder::with(&[]), Folder::with(&[]));
    let page = report(&one, &format!("{} --threads 1", show()));
    assert!(other.shell(&format!("cp -r {} copy", project("fixtures/show").display())).status == 0);
    assert!(page == report(&other, "--threads=7 --format json --rules copy/rules.toml --audit a.csv"));
    assert!(page == report(&one, &show()), "an earlier report is replaced");
    assert!(!page.contains("fixtures") && !page.contains(env!("CARGO_MANIFEST_DIR")));
}

#[test]
fn its_command_repeats_it() {
    let folder =
        Folder::with(&[("it's a.csv", &Vote::of(&["b b", "a", "b b"]).csv()), ("-b.csv", &Vote::of(&["c"]).csv())]);
    let flags = "--loose --time-zone -03:00 --choices 'a,b b' --alias a=c --alias 'b b=d' --announced 'b b>a'";
    let page = report(&folder, &format!("\"$PWD/it's a.csv\" --threads 2 ./-b.csv {flags}"));
    let command = command(&page);
    assert!(!command.contains("--threads") && !command.contains("--report"), "{command}");
    assert!(page == report(&folder, command.strip_prefix("tallygram review").unwrap()), "{command}");
}

const UNRUNNABLE: &str = "cannot be run as it is printed";

/// Two exports of one name, a rules file and a barred list, in three folders.
fn scattered() -> Folder {
    let folder = Folder::with(&[("a", &Vote::of(&["1"]).csv()), ("b", &Vote::of(&["x", "2", "2"]).csv())]);
    let ran = folder.shell(&format!(
        "mkdir d1 d2 here && mv a d1/export.csv && mv b d2/export.csv && echo 'version = 1' > d1/r.toml && echo +{BASE} > bar.txt"
    ));
    assert_eq!(ran.status, 0, "{ran:?}");
    folder
}

#[test]
fn different_files_have_different_names_in_a_command_that_runs() {
    let folder = scattered();
    let cases = [
        ("here", "../d1/export.csv ../d2/export.csv", "d1/export.csv d2/export.csv"),
        (".", "d1/export.csv --rules d1/r.toml --barred bar.txt", "--rules d1/r.toml --barred bar.txt d1/export.csv"),
    ];
    for (place, arguments, shown) in cases {
        let ran =
            folder.shell(&format!("out=$PWD/out.html; cd {place} && tallygram review {arguments} --report \"$out\""));
        assert_eq!(ran.status, 0, "{ran:?}");
        let page = fs::read_to_string(folder.path().join("out.html")).unwrap();
        assert_eq!(command(&page), format!("tallygram review {shown}"));
        assert!(!page.contains(UNRUNNABLE) && page == report(&folder, shown), "{shown}");
    }
    let text = folder.shell("cp d2/export.csv . && tallygram review --rules d1/r.toml d1/export.csv export.csv").out;
    assert_says(&text, &["  d1/export.csv\n", "  export.csv\n"]);
}

#[test]
fn a_command_that_cannot_be_run_says_why() {
    let folder = scattered();
    let cases = [
        ("cd here && tallygram review ../d1/export.csv --barred ../bar.txt", "start from different folders"),
        ("cat d1/export.csv | tallygram review", "standard input"),
        ("cp d1/export.csv 09120000000.csv && tallygram review 09120000000.csv", "are masked"),
        ("cp d1/export.csv 'a\nb.csv' && tallygram review 'a\nb.csv'", "cannot be printed"),
    ];
    for (line, why) in cases {
        assert_eq!(folder.shell(&format!("out=$PWD/out.html; {line} --report \"$out\"")).status, 0, "{line}");
        let page = fs::read_to_string(folder.path().join("out.html")).unwrap();
        assert_says(&page, &[UNRUNNABLE, why]);
        assert_eq!(page.split("<footer").nth(1).unwrap().matches("<li>").count(), 1, "{line}");
    }
    assert!(!report(&folder, "--rules d1/r.toml d1/export.csv --barred none").contains(UNRUNNABLE));
}

#[test]
fn a_senders_number_is_masked_however_it_is_spelt() {
    let vote =
        Vote(vec![(0, 447_700_900_001, "1".into()), (1, 447_700_900_002, "1".into()), (2, 4_520_123_456, "1".into())]);
    let spellings = [
        ("+44 7700 900001", "+44 7700 90••••"),
        ("(07700) 900-001 2026-03-13", "(07700) 90•-••• 2026-03-13"),
        ("0_77.00_90.00.01", "0_77.00_90.••.••"),
        ("۰۷۷۰۰ ۹۰۰۰۰۱", "۰۷۷۰۰ ۹۰••••"),
        ("20 12 34 56", "20 12 •• ••"),
        ("+44 7700 900003", "+44 7700 900003"),
    ];
    for (spelt, shown) in spellings {
        let (name, rules) = (format!("{spelt}.csv"), format!("version = 1\ntitle = 'For {spelt}'"));
        let page =
            report(&Folder::with(&[(&name, &vote.csv()), ("r.toml", &rules)]), &format!("'{name}' --rules r.toml"));
        assert_says(&page, &[&format!("For {shown}<"), &format!("{shown}.csv")]);
        assert_eq!(page.contains(spelt), spelt == shown, "{spelt}");
    }
    let folder = Folder::with(&[("07700900001.csv", &vote.csv()), ("07700900002.csv", &Vote::of(&["2"]).csv())]);
    assert_eq!(command(&report(&folder, "*.csv")), "tallygram review 0770090••••~1.csv 0770090••••~2.csv");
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

#[test]
fn nor_is_one_that_stands_in_a_text_a_file_name_or_the_title() {
    let mut vote = Vote::default();
    for sender in 0..5 {
        let texts =
            ["call 09120000003", "۰۹۱۲۰۰۰۰۰۰۳", "0 9 1 2 0 0 0 0 0 0 3", if sender < 4 { "only four" } else { "1" }];
        texts.iter().for_each(|text| vote.add(1, BASE + sender, text));
    }
    (0..9).for_each(|_| vote.add(2, BASE, "one sender"));
    let folder = Folder::with(&[
        ("09120000001-20260313.csv", &vote.csv()),
        ("r.toml", "version = 1\ntitle = 'For +989120000002'"),
    ]);
    let page = report(
        &folder,
        "09120000001-20260313.csv --rules r.toml --where from=+989120000000,+989120000001,+989120000002,+989120000003,+989120000004",
    );
    assert_says(&page, &["call ##", "# # # # #", "0912000••••-20260313.csv", "For +98912000••••"]);
    for secret in ["912000000", "۰۹۱۲", "0 9 1 2", "only four", "one sender"] {
        assert!(!page.contains(secret), "{secret}");
    }
}

#[test]
fn each_source_has_its_own_fates() {
    let (one, other) = (Vote::of(&["1", "x", "x"]), Vote::of(&["2", "2", "3", "4"]));
    let page = report(&Folder::with(&[("a.csv", &one.csv()), ("b.csv", &other.csv())]), "a.csv b.csv");
    let rows = [("a.csv", "2\u{A0}naming no choice", 3, 1), ("b.csv", "1\u{A0}over the cap", 4, 3)];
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
fn small_and_odd_polls_get_a_sensible_page() {
    let far = Vote(vec![(0, BASE, "1".into()), (200_000_000, BASE + 1, "2".into())]);
    let alike = ["Contestant number 1", "Contestant number 2"];
    let cases = [
        (of(&Vote::of(&alike), &format!("--choices '{}'", alike.join(","))), "…</bdi><bdi>ber 2</bdi>"),
        (of(&Vote::of(&["1", "2"]), ""), "No winner: Choice\u{A0}<bdi>1</bdi> and Choice\u{A0}<bdi>2</bdi> are tied"),
        (of(&Vote::of(&["x"]), "--announced 1=0"), "No vote counts, so there is no race to show"),
        (of(&Vote::of(&["1"]), "--from 2030-01-01T00:00Z"), "Outside the window"),
        (of(&Vote::of(&["1"]), "--time-column none"), "The messages have no times, so there is no race to show"),
        (of(&Vote::of(&["1"]), "--choices 1 --announced 1=18446744073709551615"), "won by 1 vote"),
        (of(&far, ""), "Time (UTC), from 13 March 2026"),
    ];
    for (page, phrase) in cases {
        assert_says(&page, &[phrase]);
        assert!(!page.contains("NaN") && !page.contains("inf%"), "{phrase}");
    }
}

#[test]
fn it_stays_under_500_kb_with_99_choices_many_signs_and_many_files() {
    let (mut dice, mut votes) = (Dice(1), vec![Vote::default(); 2000]);
    for n in 0..30_000 {
        let (number, choice) = (BASE + n % 300 + n / 300 * 200_000, n / 300 % 99 + 1);
        votes[usize::try_from(n).unwrap() % 2000].add(dice.below(18_000), number, choice);
    }
    let folder = Folder::with(&[]);
    (0..)
        .zip(votes)
        .for_each(|(n, vote)| fs::write(folder.path().join(format!("operator-{n:04}.csv")), vote.csv()).unwrap());
    let page = report(&folder, "*.csv --choices 99");
    assert!(page.len() < 500_000, "{}", page.len());
    assert_says(
        &page,
        &["largest of 100 signs", "of 2000 files", "more files", "It leaves out files", "1,951 other sources"],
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
