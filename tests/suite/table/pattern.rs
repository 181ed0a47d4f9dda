//! Logs that are read by a pattern.

use proptest::prelude::*;
use tallygram::Source;
use tallygram::check::{self, Columns, Event, Options, Pattern};
use tallygram::diagnostic::Findings;

use crate::support::ebnf::Grammar;
use crate::support::notes::{check, poll_of_two};
use crate::support::{for_all, run};

#[test]
fn the_examples_of_the_page_hold() {
    check("pattern", poll_of_two);
    Grammar::of(&["pattern"]).assert_quoted("src/app/table/pattern/grammar.rs");
}

/// The cells of `line` under `pattern`, if it matches.
fn cells(pattern: &Pattern, line: &str) -> Option<Vec<String>> {
    let mut columns = Columns::new("1".parse().unwrap());
    columns.pattern = Some(pattern.clone());
    let mut cells = None;
    let source = Source::new("log", line.as_bytes());
    let _ = check::column(vec![source], &columns, &Options::default(), &mut Findings::default(), |event| {
        if let Event::Row(row) = event {
            cells = Some(row.cells.clone());
        }
        Ok(())
    });
    cells
}

/// The same by the page's words, for a line and literals that have only single spaces.
fn by_the_rules(literals: &[String], line: &str) -> Option<Vec<String>> {
    let [first, between @ .., last] = literals else { unreachable!() };
    let mut rest = line.strip_prefix(first)?;
    let mut cells = Vec::new();
    for literal in between {
        let (cell, after) = rest.split_once(literal)?;
        cells.push(cell.to_owned());
        rest = after;
    }
    cells.push(rest.strip_suffix(last)?.to_owned());
    Some(cells)
}

#[test]
fn a_field_takes_the_shortest_text_up_to_the_next_literal() {
    let literals = ("[a{]?", prop::collection::vec("[ab}] ?| [ab]?|[ab]{2}", 0..3), "(a|b}| a)?");
    let matched = std::cell::Cell::new(0);
    for_all(1500, &(literals, "[ab{]( ?[ab}]){0,9}"), |((first, between, last), line)| {
        let literals = [vec![first], between, vec![last]].concat();
        let escaped = literals.iter().map(|literal| literal.replace('{', "{{").replace('}', "}}"));
        let text: String = escaped.enumerate().map(|(at, literal)| format!("{{c{at}}}{literal}")).collect();
        let pattern: Pattern = text["{c0}".len()..].parse().unwrap();
        let expected = by_the_rules(&literals, &line);
        matched.set(matched.get() + usize::from(expected.is_some()));
        assert_eq!(cells(&pattern, &line), expected, "{pattern} on {line}");
    });
    assert!(matched.get() > 100);
}

#[test]
fn a_long_log_gives_one_result_and_one_stop_on_any_threads() {
    let line = |index: usize| match index % 1000 {
        998 => "PING\n".to_owned(),
        999 => format!("{} IN from=+12025550101 body=2\n", 1_773_430_000 + index),
        _ => format!("{} IN from=+1202{} text={}\n", 1_773_430_000 + index, 5_550_000 + index, index % 4 / 3 + 1),
    };
    let log: String = (0..20_000).map(line).collect();
    for threads in [1, 5] {
        let command =
            format!("poll --choices 2 --threads {threads} --pattern '{{time}} IN from={{from}} text={{text}}'");
        let stop = run(&command, &log);
        assert!(stop.summary() == "error unmatched-lines 1000:20" && stop.err.contains("matches 20 lines"), "{stop:?}");
        assert_eq!(run(&format!("{command} --accept unread-input"), &log).summary(), "75% 24% Participants:19960");
    }
}

#[test]
fn the_pattern_that_the_help_shows_reads_such_a_log() {
    let log = (10..40).map(|minute| format!("2026-03-13T19:{minute}Z from=+12025550101 text=2\n")).collect::<String>();
    let refusal = run("poll --choices 2", &log);
    assert_eq!(refusal.summary(), "error other-format 1:1");
    let example = refusal.err.split("such as ").nth(1).unwrap().split("; or,").next().unwrap();
    assert_eq!(run(&format!("poll --choices 2 --pattern {example}"), &log).summary(), "0% 100% Participants:1");
}
