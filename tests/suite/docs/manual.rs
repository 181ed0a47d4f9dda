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
fn the_reference_says_of_every_code_whether_it_stops_the_run_and_what_to_do() {
    let page = fs::read_to_string(project("docs/diagnostics.md")).unwrap();
    let mut listed = Vec::new();
    for row in page.lines().filter_map(|line| line.strip_prefix("| `")?.strip_suffix(" |")) {
        let [code, kind, advice] = row.split(" | ").collect::<Vec<_>>()[..] else { panic!("not three cells: {row}") };
        assert!(kind.starts_with("error") || kind.starts_with("warning"), "{row}");
        assert!(advice.ends_with('.'), "{row}");
        listed.push(code.trim_end_matches('`'));
    }
    let mut codes: Vec<_> = Code::ALL.iter().map(|code| code.name()).collect();
    listed.sort_unstable();
    codes.sort_unstable();
    assert_eq!(listed, codes);
}

#[test]
fn the_readme_links_to_every_page() {
    let readme = fs::read_to_string(project("README.md")).unwrap();
    let (_, table) = readme.split_once("## Manual").unwrap();
    for page in files("docs").iter().filter(|path| path.extension().unwrap() == "md") {
        let link = format!("(docs/{})", page.file_name().unwrap().display());
        assert!(table.contains(&link), "{link}");
    }
}

#[test]
fn the_short_help_fits_a_screen_and_the_long_help_has_the_rest() {
    for (subcommand, common, rare) in [
        ("poll", "--choices", "--cap-per"),
        ("review", "--announced", "--cap-per"),
        ("inspect", "--country", "--id-column"),
        ("spam", "--graph", "--source-column"),
    ] {
        let [short, long] = ["-h", "--help"].map(|flag| run(&format!("{subcommand} {flag}"), "").out);
        assert!(short.lines().count() <= 30, "{short}");
        assert!(short.contains(common) && !short.contains(rare), "{short}");
        assert!(long.contains(common) && long.contains(rare), "{long}");
    }
}

#[test]
fn the_picture_is_drawn_from_todays_output() {
    let dot = run("spam --graph fixtures/spam/office.csv fixtures/spam/office.messages --format dot", "").out;
    let picture = fs::read_to_string(project("docs/spread.svg")).unwrap();
    assert_eq!(picture.matches("class=\"edge\"").count(), dot.matches(" -> ").count());
    assert_eq!(picture.matches("class=\"node\"").count(), dot.matches("[label=").count());
}
