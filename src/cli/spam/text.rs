//! The output that people read: the contest's lines, summaries, charts and explanations.

use std::borrow::Cow;
use std::io::{self, Write};

use crate::cli::console::Out;
use crate::cli::report::chart::bars;
use crate::cli::report::text::is_printable_ascii;
use crate::diagnostic::{escape_controls, pluralize};
use crate::spam::{Band, Explanation, Group, Message, Reason, Spread};

pub fn people(out: &mut impl Write, spread: &Spread<'_>) -> io::Result<()> {
    let attributes = Attributes::new(spread.messages());
    let mut line = vec![0; attributes.text.len()];
    for (name, acquired) in spread.people() {
        let line = attributes.join(acquired.map(|got| got.band), &mut line);
        [escape_controls(name).as_bytes(), b": ", line, b"\n"].iter().try_for_each(|part| out.write_all(part))?;
    }
    Ok(())
}

/// Short attributes are copied as this many bytes, which is one instruction; the next copy overwrites the
/// excess. That saves an eighth of a run on contest groups, compared with copying each word's own length.
const COPY: usize = 16;

/// The attributes of a group, ready to be joined into the contest's lines.
struct Attributes {
    /// Each attribute and a space, and room for a last copy.
    text: Vec<u8>,
    /// For each message, where its three attributes begin and the last one ends.
    bounds: Vec<[usize; 4]>,
}

impl Attributes {
    fn new(messages: &[Message<'_>]) -> Self {
        let mut attributes = Self::spelt(messages, |word| word.into());
        if !is_printable_ascii(&attributes.text) {
            attributes = Self::spelt(messages, escape_controls);
        }
        attributes.text.extend([0; COPY]);
        attributes
    }

    fn spelt(messages: &[Message<'_>], spell: impl Fn(&str) -> Cow<'_, str>) -> Self {
        let mut text = Vec::with_capacity(COPY * (3 * messages.len() + 1));
        let bounds = messages.iter().map(|message| {
            let mut bounds = [text.len(); 4];
            for (word, end) in message.attributes.iter().zip(&mut bounds[1..]) {
                text.extend_from_slice(spell(word).as_bytes());
                text.push(b' ');
                *end = text.len();
            }
            bounds
        });
        Self { bounds: bounds.collect(), text }
    }

    /// The attribute in each message's band, each followed by a space. `line` is as long as the text.
    fn join<'l>(&self, bands: impl Iterator<Item = Band>, line: &'l mut [u8]) -> &'l [u8] {
        let mut length = 0;
        for (bounds, band) in self.bounds.iter().zip(bands) {
            let (start, end) = (bounds[band as usize], bounds[band as usize + 1]);
            if end - start <= COPY {
                line[length..][..COPY].copy_from_slice(&self.text[start..][..COPY]);
            } else {
                line[length..][..end - start].copy_from_slice(&self.text[start..end]);
            }
            length += end - start;
        }
        &line[..length]
    }
}

pub fn summary(out: &mut Out, group: u64, spread: &Spread<'_>) -> io::Result<()> {
    for (message, summary) in (1..).zip(spread.summaries()) {
        let attributes =
            summary.attributes.map(|(attribute, people)| format!("{} {people}", escape_controls(attribute))).join(", ");
        let (origin, reached, mails) = (escape_controls(summary.origin), summary.reached, summary.mails);
        writeln!(
            out,
            "group {group}, message {message} from {origin}: reached {reached}, mails {mails}; {attributes}"
        )?;
    }
    Ok(())
}

/// A bar for each attribute of each message.
pub fn chart(out: &mut Out, number: u64, group: &Group) -> io::Result<()> {
    let people = group.people().len();
    let before = |message| if number > 1 || message > 1 { "\n" } else { "" };
    if group.messages().len() == 0 {
        writeln!(out, "{}Group {number} has no messages", before(1))?;
    }
    for (message, summary) in (1..).zip(Spread::new(group).summaries()) {
        let (origin, reached, mails) =
            (escape_controls(summary.origin), summary.reached, pluralize(summary.mails, "mail"));
        writeln!(
            out,
            "{}Group {number}, message {message} from {origin}: reached {reached} of {people}, {mails}",
            before(message)
        )?;
        bars(out, &summary.attributes)?;
    }
    Ok(())
}

pub fn explanation(out: &mut impl Write, group: u64, explanation: &Explanation<'_, '_>) -> io::Result<()> {
    let person = explanation.person();
    let friends = pluralize(person.friends().len(), "friend");
    writeln!(out, "{} (group {group}, person {}) has {friends}", escape_controls(person.name()), person.number())?;
    for (number, Reason { message, chain, acquired }) in (1..).zip(explanation.reasons()) {
        let names: Vec<_> = chain.iter().map(|link| escape_controls(link.name())).collect();
        let chain = if acquired.reached { names.join(" -> ") } else { "never reached".into() };
        writeln!(out, "  message {number} from {}: {chain}", escape_controls(message.origin.name()))?;
        let [t1, t2] = message.thresholds;
        let test = match acquired.band {
            Band::Low => format!("T < {t1}"),
            Band::Middle => format!("{t1} <= T < {t2}"),
            Band::High => format!("T >= {t2}"),
        };
        writeln!(out, "    T = {}, and {test}: {}", acquired.t, escape_controls(acquired.attribute))?;
    }
    Ok(())
}
