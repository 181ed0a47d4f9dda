//! Generated files are valid, reach the limits, and depend on the arguments alone.

use std::collections::HashSet;
use std::fs;

use tallygram::{poll, spam};

use crate::support::{Folder, expect, project, run};

/// Generates a file for each of so many seeds, and validates them all.
fn validate(problem: &str, options: &str, seeds: usize) {
    let folder = Folder::with(&[]);
    let ran = folder.shell(&format!(
        "set -e; n=0; while [ $n -lt {seeds} ]; do tallygram generate {problem} {options} --seed $n > $n.in; n=$((n + 1)); done
         tallygram {problem} --strict --deny-warnings *.in"
    ));
    assert_eq!((ran.status, &*ran.err), (0, ""));
    let different: HashSet<_> = folder.names().iter().map(|name| fs::read(folder.path().join(name)).unwrap()).collect();
    assert_eq!(different.len(), seeds);
}

#[test]
fn files_are_valid_and_differ_by_seed() {
    validate("poll", "--cases 100", 10);
    validate("spam", "--cases 100", 10);
    validate("spam", "--size max", 5);
}

#[test]
#[ignore = "takes a minute"]
fn a_thousand_seeds_are_valid() {
    for problem in ["poll", "spam"] {
        validate(problem, "", 1000);
        validate(problem, "--size max", 10);
    }
}

#[test]
fn the_same_arguments_give_the_same_file() {
    for problem in ["poll", "spam"] {
        let explicit = run(&format!("generate {problem} --seed 0 --cases 10 --size small"), "");
        assert_eq!(run(&format!("generate {problem}"), ""), explicit);
    }
    expect("generate poll --cases 0", &[("", "usage")]);
}

#[test]
fn the_largest_size_reaches_the_limits_and_a_small_case_follows() {
    let text = run("generate poll --size max --cases 2", "").out;
    let (_, contest) = poll::grammar::contest(text.as_bytes()).unwrap();
    let counts: Vec<_> = contest.polls.iter().map(|poll| poll.log.messages().count()).collect();
    assert!(matches!(counts[..], [10_000, 1..=100]), "{counts:?}");
    assert!(contest.polls[0].log.messages().any(|message| message.content.len() == 30));

    let text = run("generate spam --size max --cases 2", "").out;
    let cases = spam::grammar::parse(&text).unwrap().groups;
    let sizes: Vec<_> = cases.iter().map(|case| (case.names.len(), case.messages.len())).collect();
    assert!(matches!(sizes[..], [(20, 100), (2..=6, 0..=4)]), "{sizes:?}");
    assert!(text.split_whitespace().any(|word| word.len() == 20));
}

#[test]
fn each_kattis_package_generates_data_that_an_independent_solution_agrees_with() {
    for (package, problem) in [("smspoll", "poll"), ("chainmail", "spam")] {
        let ran = Folder::with(&[]).shell(&format!(
            "set -e; cp -R '{0}/kattis/{package}' package; '{0}/kattis/generate.sh' {problem} package
             cd package/data/secret
             for name in small-1 small-2 small-3 max; do
                 awk -f '{0}/solutions/{problem}.awk' $name.in | cmp - $name.ans
             done",
            project("fixtures").display()
        ));
        assert_eq!((ran.status, &*ran.out, &*ran.err), (0, "", ""));
    }
}
