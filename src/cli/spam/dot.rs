//! The friend graph for Graphviz, with the spread of one message highlighted.

use std::io::{self, Write};

use crate::cli::console::Out;
use crate::cli::report::text::inert;
use crate::spam::Spread;

/// Fills for those who are reached, by attribute: light to dark, so they differ without colour too.
const FILLS: [&str; 3] = ["#fff3d6", "#fdcc8a", "#fc8d59"];
const REACHED: &str = "#b30000";

/// Graphviz refuses a quoted string of 16 KiB, but joins shorter ones.
const PIECE: usize = 2000;

pub fn graph(out: &mut Out, number: u64, spread: &Spread<'_>, message: usize) -> io::Result<()> {
    let group = spread.group;
    let origin = group.messages.get(message).map(|message| message.origin);
    writeln!(out, "digraph group{number} {{")?;
    if let Some(origin) = origin {
        writeln!(out, "  label={};", quoted(&[&format!("message {} from {}", message + 1, group.name(origin))]))?;
    }
    writeln!(out, "  node [shape=box, style=\"rounded,filled\", color=gray60, fillcolor=white];")?;
    writeln!(out, "  edge [color=gray60, style=dashed];")?;
    for person in group.friends.people() {
        let (name, band) = (group.name(person), spread.bands(person).nth(message));
        let label =
            band.map_or_else(|| quoted(&[name]), |(_, _, band)| quoted(&[name, group.attributes_of(message)[band]]));
        let (mut node, mut edge) = (String::new(), String::new());
        if let Some((true, _, band)) = band {
            let pen = if origin == Some(person) { 3 } else { 1 };
            node = format!(", color=\"{REACHED}\", fillcolor=\"{}\", penwidth={pen}", FILLS[band]);
            edge = format!(" [color=\"{REACHED}\", style=solid]");
        }
        writeln!(out, "  p{} [label={label}{node}];", person + 1)?;
        for friend in group.friends.of(person) {
            writeln!(out, "  p{} -> p{}{edge};", person + 1, friend + 1)?;
        }
    }
    writeln!(out, "}}")
}

/// A label of these lines, in which nothing is read as an escape or an entity.
fn quoted(lines: &[&str]) -> String {
    let text = lines.iter().map(|line| inert(line)).collect::<Vec<_>>().join("\n");
    let mut label = String::from('"');
    for (index, c) in (1..).zip(text.chars()) {
        match c {
            '\n' => label.push_str("\\n"),
            '&' => label.push_str("&amp;"),
            '"' | '\\' => label.extend(['\\', c]),
            _ => label.push(c),
        }
        if index % PIECE == 0 {
            label.push_str("\" + \"");
        }
    }
    label + "\""
}
