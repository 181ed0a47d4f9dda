//! The examples in `grammar-notes/`.

use std::fs;

use super::{project, run};

fn page(name: &str) -> String {
    fs::read_to_string(project(&format!("grammar-notes/{name}.md"))).unwrap()
}

/// The rows of the tables under "Accepted" and "Refused", without their backticks.
pub fn examples(name: &str) -> Vec<Vec<String>> {
    let page = page(name);
    let (_, examples) = page.split_once("## Accepted").unwrap();
    let rows = examples.lines().take_while(|&line| line != "## Choices").filter(|line| line.starts_with("| `"));
    let rows: Vec<_> =
        rows.map(|row| row.split('|').skip(1).map(|cell| cell.trim().trim_matches('`').to_owned()).collect()).collect();
    assert!(rows.len() > 5 && examples.contains("## Refused"));
    rows
}

/// The text that `\n`, `\t` and `\u{…}` stand for.
pub fn unescape(text: &str) -> String {
    let mut pieces = text.split("\\u{");
    let first = pieces.next().unwrap().to_owned();
    let text = pieces.fold(first, |text, piece| {
        let (code, rest) = piece.split_once('}').unwrap();
        format!("{text}{}{rest}", char::from_u32(u32::from_str_radix(code, 16).unwrap()).unwrap())
    });
    text.replace("\\n", "\n").replace("\\t", "\t")
}

/// Checks rows of input, options and result.
pub fn check(name: &str, result: impl Fn(&str, &str) -> String) {
    let found = examples(name).into_iter().map(|row| (result(&unescape(&row[0]), &row[1]), row));
    let wrong: Vec<_> = found.filter(|(found, row)| *found != row[2]).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

/// The result of `poll` with two choices and the contest's country, unless the `options` give others.
pub fn poll_of_two(input: &str, options: &str) -> String {
    let unless_given = |flag, value| if options.contains(flag) { String::new() } else { format!("{flag} {value}") };
    run(&format!("poll {} {} {options}", unless_given("--choices", 2), unless_given("--country", 98)), input).summary()
}

pub fn check_command(name: &str, command: &str) {
    check(name, |input, options| run(&format!("{command} {options}"), input).summary());
}
