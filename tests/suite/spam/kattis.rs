//! The problem packages of `docs/contests.md`, run as the Kattis tools run them.

use std::fs;

use crate::support::{files, project, shell};

const VALID: i32 = 42;
const INVALID: i32 = 43;

fn validate(problem: &str, input: &str) -> i32 {
    let folder = project(&format!("fixtures/kattis/{problem}/input_validators/strict"));
    shell(&folder, "./build >/dev/null && ./run", input.as_bytes()).status
}

#[test]
fn each_test_case_is_valid_and_the_submission_gives_its_answer() {
    for problem in ["smspoll", "chainmail"] {
        let mut inputs = files(&format!("fixtures/kattis/{problem}/data"));
        inputs.retain(|path| path.extension().unwrap() == "in");
        assert_eq!(inputs.len(), 2);
        for path in inputs {
            let input = fs::read_to_string(&path).unwrap();
            assert_eq!(validate(problem, &input), VALID, "{input}");
            let submission = project(&format!("fixtures/kattis/{problem}/submissions/accepted/tallygram"));
            let ran = shell(&submission, "./build >/dev/null && ./run", input.as_bytes());
            assert_eq!(ran.out, fs::read_to_string(path.with_extension("ans")).unwrap());
        }
    }
}

#[test]
fn a_validator_rejects_errors_and_warnings_alike() {
    let group = "2\n2 0\n0\n1 1 2 a b c\n0\nAnn\nBob\n0\n";
    for (problem, input, expected) in [
        ("chainmail", &*group.replace('\n', "\r\n"), VALID),
        ("chainmail", "", INVALID),
        ("chainmail", &group.replace("2 0", "2  0"), INVALID),
        ("chainmail", &group.replace("c\n", "c\n1 1 2 a b c\n"), INVALID),
        ("chainmail", &group.replace("Ann\n", "Ann\r\n"), INVALID),
        ("smspoll", "1\r\n6616:1\r\n0\r\n", VALID),
        ("smspoll", "2\n6616:1\n0\n", INVALID),
        ("smspoll", "1\n6616:1\r\n0\n", INVALID),
        ("smspoll", "1\n+704211834:1\n0\n", INVALID),
    ] {
        assert_eq!(validate(problem, input), expected, "{input:?}");
    }
}

#[test]
fn a_missing_program_is_no_verdict_on_the_data() {
    for problem in ["smspoll", "chainmail"] {
        let folder = project(&format!("fixtures/kattis/{problem}/input_validators/strict"));
        assert_eq!(shell(&folder, "PATH=/nowhere ./run", b"0\n").status, 2);
    }
}
