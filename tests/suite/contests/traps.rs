//! A right solution passes, and a copy of it with one mistake is caught and shrunk under the default options.

use std::fs;

use crate::support::{Folder, project, run, shell};

/// The name of a mistake, the right text, the wrong text, and the most lines that the smallest input may have.
type Trap = (&'static str, &'static str, &'static str, usize);

const IS_VOTE: &str = "content ~ /^[1-4]$/";
const BAND: &str = "t < t1 ? 1 : t < t2 ? 2 : 3";

const SPELLINGS: &[Trap] = &[
    ("no default country", r#"return "98" digits(phone)"#, "return digits(phone)", 4),
    ("no default area", r#""9821" digits(phone)"#, r#""98" digits(phone)"#, 4),
    ("the trunk zero stays", "digits(substr(phone, 2))", "digits(phone)", 4),
    ("the trunk zero stays after a country", "return country digits(rest)", "return digits(text)", 4),
    ("any early zero is a trunk zero", " && is_national(rest)", "", 4),
    ("parentheses stay", "/[^0-9]/", "/[^0-9()]/", 4),
    ("dashes stay", "/[^0-9]/", "/[^0-9-]/", 4),
    ("the country is ignored", "return digits(text)\n", "return \"98\" substr(digits(text), 3)\n", 4),
    (
        "the border counts",
        "if (!(sender in seen))",
        // Two spellings with parentheses are taken for two senders if their local numbers differ in length.
        r#"if (match($0, /[)][0-9-]*:/)) {
               size = length(digits(substr($0, RSTART, RLENGTH)))
               if (!((NR + left, sender) in border)) border[NR + left, sender] = size
               if (border[NR + left, sender] != size) sender = sender "/" size
           }
           if (!(sender in seen))"#,
        4,
    ),
];

const CONTENTS: &[Trap] = &[
    ("an invalid message uses the vote", "seen[sender] = 1", "seen[sender] = 1; if (!is_vote) voted[sender] = 1", 4),
    ("`1:` is a vote", IS_VOTE, "content ~ /^[1-4]:?$/", 3),
    ("`+1` is a vote", IS_VOTE, "content ~ /^[+]?[1-4]$/", 3),
    ("`01` is a vote", IS_VOTE, "content ~ /^0?[1-4]$/", 3),
    ("`5` is a vote", IS_VOTE, "content ~ /^[1-5]$/", 4),
    ("`12` is a vote", IS_VOTE, "content ~ /^[1-4][0-9]?$/", 4),
    ("an empty message is skipped", "if (!(sender in seen))", r#"if (content != "" && !(sender in seen))"#, 3),
    (
        "no vote divides by zero",
        "total ? int(100 * votes[choice] / total) : 0",
        r#"total ? int(100 * votes[choice] / total) : "nan""#,
        3,
    ),
    ("participants are not cleared", r#"split("", seen)"#, "", 5),
    ("voters are not cleared", r#"split("", voted)"#, "", 5),
];

const FLOATING_POINT: Trap = ("floating point", "100 * votes[choice] / total", "votes[choice] / total * 100", 102);

const CHAIN_MAIL: &[Trap] = &[
    ("friends go both ways", "likes[person, friend] = 1", "likes[person, friend] = likes[friend, person] = 1", 10),
    (
        "a cycle forwards again",
        "if (person in reached) return",
        "if (person in reached) { friends[person] += person == origin; return }",
        8,
    ),
    ("everyone is reached", "(person in reached) ? friends[person] : 0", "friends[person]", 10),
    ("T equal to T1 is low", "t < t1", "t <= t1", 8),
    ("T equal to T2 is middle", "t < t2", "t <= t2", 8),
    ("equal thresholds give the middle", BAND, "t < t1 ? 1 : t == t1 || t < t2 ? 2 : 3", 8),
    ("never reached is low", BAND, "t < t1 || !(person in reached) ? 1 : t < t2 ? 2 : 3", 10),
    ("no friends is low", BAND, "t < t1 || !friends[person] ? 1 : t < t2 ? 2 : 3", 8),
    ("no messages, no output", "print name", "if (person in line) print name", 7),
    ("a name has 19 letters", "name = take()", "name = substr(take(), 1, 19)", 7),
    ("an attribute has 19 letters", "attribute[band] = take()", "attribute[band] = substr(take(), 1, 19)", 8),
    ("friends are not cleared", r#"split("", likes)"#, "", 18),
    (
        "a larger case is not cleared",
        "friends[person] = 0",
        "if (people >= before) friends[person] = 0; if (person == people) before = people",
        16,
    ),
];

/// Only large files find these. A case of N people has 2 N + 2 lines besides its messages, and the file's `0` follows.
const MANY_PEOPLE: &[Trap] = &[
    ("a number has one digit", "(origin = take() + 0)", "(origin = substr(take(), 1, 1) + 0)", 24),
    ("there is room for 19 people", "other <= people", "other <= people && other < 20", 44),
];

fn catch(problem: &str, traps: &[Trap]) {
    let right = fs::read_to_string(project(&format!("fixtures/solutions/{problem}.awk"))).unwrap();
    for &(name, old, new, most_lines) in traps {
        assert_eq!(right.matches(old).count(), 1, "{name}");
        let folder = Folder::with(&[("right.awk", &right), ("wrong.awk", &right.replace(old, new))]);
        let ran = folder.shell(&format!("tallygram stress {problem} -- awk -f wrong.awk"));
        let (headline, lines) = (ran.err.lines().next().unwrap(), ran.out.lines().count());
        println!("{name}: {lines} lines. {headline}");
        assert!(ran.status == 3 && headline.ends_with("wrong answer.") && lines <= most_lines, "{name}: {ran:?}");

        let answer = |command: &str| shell(folder.path(), command, ran.out.as_bytes());
        let ours = answer(&format!("tallygram {problem} --strict --deny-warnings"));
        assert_eq!(answer("awk -f right.awk"), ours, "{name}");
        assert_ne!(answer("awk -f wrong.awk").out, ours.out, "{name}");
    }
}

#[test]
fn mistakes_about_spellings_are_caught() {
    catch("poll", SPELLINGS);
}

#[test]
fn mistakes_about_contents_and_counting_are_caught() {
    catch("poll", CONTENTS);
}

#[test]
fn mistakes_about_chain_mail_are_caught() {
    catch("spam", CHAIN_MAIL);
}

#[test]
#[ignore = "takes hundreds of runs for each mistake"]
fn mistakes_that_need_many_people_are_caught() {
    catch("poll", &[FLOATING_POINT]);
    catch("spam", MANY_PEOPLE);
}

fn pass(problem: &str, options: &str, runs: usize) {
    let ran = run(&format!("stress {problem} {options} -- awk -f fixtures/solutions/{problem}.awk"), "");
    assert_eq!((ran.status, &*ran.out, ran.err), (0, "", format!("The solution passed {runs} runs.\n")));
}

#[test]
fn right_solutions_pass() {
    pass("poll", "--runs 9", 9);
    pass("spam", "--runs 20", 20);
}

#[test]
#[ignore = "takes a minute"]
fn right_solutions_pass_with_the_default_options() {
    pass("poll", "", 200);
    pass("spam", "", 200);
}
