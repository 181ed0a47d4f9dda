//! The friend graph for Graphviz, with the spread of one message highlighted.

use std::io::{self, Write};

use crate::cli::console::Out;
use crate::diagnostic::escape_controls;
use crate::spam::{Acquired, Group, Person};

/// Fills for those who are reached, by attribute: light to dark, so they differ without colour too.
const FILLS: [&str; 3] = ["#fff3d6", "#fdcc8a", "#fc8d59"];
const REACHED_COLOUR: &str = "#b30000";

/// Graphviz refuses a quoted string of 16 KiB, so a long label is joined from strings of this many characters.
const MAX_STRING_LEN: usize = 2000;

pub fn graph(out: &mut Out, number: u64, group: &Group, message_number: usize) -> io::Result<()> {
    let message = group.messages().nth(message_number - 1);
    writeln!(out, "digraph group{number} {{")?;
    if let Some(message) = message {
        writeln!(out, "  label={};", quoted(&[&format!("message {message_number} from {}", message.origin.name())]))?;
    }
    writeln!(out, "  node [shape=box, style=\"rounded,filled\", color=gray60, fillcolor=white];")?;
    writeln!(out, "  edge [color=gray60, style=dashed];")?;
    match message {
        Some(message) => message.follow().try_for_each(|(who, got)| person(out, who, Some(got), who == message.origin)),
        None => group.people().try_for_each(|who| person(out, who, None, false)),
    }?;
    writeln!(out, "}}")
}

/// One person's node, and the edges from it.
fn person(out: &mut Out, person: Person<'_>, got: Option<Acquired<'_>>, is_origin: bool) -> io::Result<()> {
    let label = got.map_or_else(|| quoted(&[person.name()]), |got| quoted(&[person.name(), got.attribute]));
    let (mut node, mut edge) = (String::new(), String::new());
    if let Some(got) = got.filter(|got| got.reached) {
        let pen = if is_origin { 3 } else { 1 };
        node = format!(", color=\"{REACHED_COLOUR}\", fillcolor=\"{}\", penwidth={pen}", FILLS[got.band as usize]);
        edge = format!(" [color=\"{REACHED_COLOUR}\", style=solid]");
    }
    writeln!(out, "  p{} [label={label}{node}];", person.number())?;
    person.friends().try_for_each(|friend| writeln!(out, "  p{} -> p{}{edge};", person.number(), friend.number()))
}

/// A label of these lines, in which nothing is read as an escape or an entity.
fn quoted(lines: &[&str]) -> String {
    let text = lines.iter().map(|line| escape_controls(line)).collect::<Vec<_>>().join("\n");
    let mut label = String::from('"');
    for (index, c) in (1..).zip(text.chars()) {
        match c {
            '\n' => label.push_str("\\n"),
            '&' => label.push_str("&amp;"),
            '"' | '\\' => label.extend(['\\', c]),
            _ => label.push(c),
        }
        if index % MAX_STRING_LEN == 0 {
            label.push_str("\" + \"");
        }
    }
    label + "\""
}
