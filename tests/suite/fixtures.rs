//! Runs every `fixtures/**/NAME.cmd` in its folder, and compares `NAME.out` and `NAME.err`.
//! A file that is missing stands for no output.

use std::fs;

use crate::support::{files, shell};

#[test]
fn every_fixture_gives_its_expected_output() {
    let commands: Vec<_> =
        files("fixtures").into_iter().filter(|path| path.extension().is_some_and(|end| end == "cmd")).collect();
    assert!(!commands.is_empty());
    for path in commands {
        let read = |extension| fs::read_to_string(path.with_extension(extension)).unwrap_or_default();
        let ran = shell(path.parent().unwrap(), &read("cmd"), b"");
        assert_eq!(ran.out, read("out"), "{}", path.display());
        assert_eq!(ran.err, read("err"), "{}", path.display());
        assert_eq!(ran.status, i32::from(ran.err.contains("error[")), "{}", path.display());
    }
}
