//! Keeps the README and the manual true.

use std::fs;

use tallygram::diagnostic::Code;

use crate::support::{Folder, files, project, run};

/// In a `console` block, each `$ ` line is run, and must print the lines that follow it.
#[test]
fn every_command_prints_what_the_page_shows() {
    let (mut commands, mut wrong) = (0, Vec::new());
    for path in files("docs").into_iter().chain([project("README.md")]).filter(|path| path.extension().unwrap() == "md")
    {
        let folder = Folder::with(&[]);
        std::os::unix::fs::symlink(project("fixtures"), folder.path().join("fixtures")).unwrap();
        let page = fs::read_to_string(&path).unwrap();
        for block in page.split("```console").skip(1).map(|block| block.split("```").next().unwrap()) {
            for step in block.split("\n$ ").skip(1) {
                let (command, shown) = step.split_once('\n').unwrap_or((step, ""));
                let ran = folder.shell(&format!("exec 2>&1; {}", command.replace("cargo run -q --", "tallygram")));
                if ran.out.trim_end() != shown.trim_end() {
                    wrong.push(format!("{}: `{command}` printed:\n{}", path.display(), ran.out));
                }
                commands += 1;
            }
        }
    }
    assert!(commands > 10 && wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn the_readme_quotes_the_grammar_as_it_stands() {
    let [readme, grammar] =
        ["README.md", "src/phone/grammar.rs"].map(|path| fs::read_to_string(project(path)).unwrap());
    assert!(grammar.contains(readme.split("```rust\n").nth(1).unwrap().split("```").next().unwrap()));
}

#[test]
fn the_reference_lists_every_diagnostic_code_and_no_other() {
    let page = fs::read_to_string(project("docs/diagnostics.md")).unwrap();
    let listed: Vec<_> =
        page.lines().skip_while(|line| !line.starts_with("## ")).filter(|line| line.starts_with("| `")).collect();
    let codes: Vec<_> = Code::ALL.iter().map(|code| format!("| `{code}` | {} |", code.rule())).collect();
    assert_eq!(listed, codes);
}

#[test]
fn the_picture_is_drawn_from_todays_output() {
    let dot = run("spam --graph fixtures/spam/office.csv fixtures/spam/office.messages --format dot", "").out;
    let picture = fs::read_to_string(project("docs/spread.svg")).unwrap();
    assert_eq!(picture.matches("class=\"edge\"").count(), dot.matches(" -> ").count());
    assert_eq!(picture.matches("class=\"node\"").count(), dot.matches("[label=").count());
}
