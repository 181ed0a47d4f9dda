//! Runs every `fixtures/**/NAME.cmd` in its folder, and compares `NAME.out` and `NAME.err`.
//! A file that is missing stands for no output.

use std::fs;

use crate::support::{Ran, files, shell};

#[test]
fn every_fixture_gives_its_expected_output() {
    let commands: Vec<_> =
        files("fixtures").into_iter().filter(|path| path.extension().is_some_and(|end| end == "cmd")).collect();
    assert!(!commands.is_empty());
    let mut wrong = Vec::new();
    for path in commands {
        let read = |extension| fs::read_to_string(path.with_extension(extension)).unwrap_or_default();
        let ran = shell(path.parent().unwrap(), &read("cmd"), b"");
        let expected = Ran { status: read("err").contains("error[").into(), out: read("out"), err: read("err") };
        if ran != expected {
            wrong.push(format!("{} exited with {} and printed:\n{}{}", path.display(), ran.status, ran.out, ran.err));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
