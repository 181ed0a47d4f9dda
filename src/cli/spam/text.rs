//! The contest's own output, and sentences for people.

use std::borrow::Cow;
use std::io::{self, Write};

use crate::cli::console::Out;
use crate::cli::report::text::{inert, is_printable_ascii};
use crate::diagnostic::counted;
use crate::spam::{Chains, Person, Spread};

pub fn people(out: &mut Out, spread: &Spread<'_>) -> io::Result<()> {
    // A copy of a fixed size is a single instruction; what it takes too much is overwritten.
    const COPY: usize = 16;
    let group = spread.group;
    let mut attributes = Cow::Borrowed(&group.attributes);
    if !is_printable_ascii(attributes.spaced().0.as_bytes()) {
        attributes.to_mut().clear();
        group.attributes.iter().for_each(|word| attributes.to_mut().push(&inert(word)));
    }
    let (words, bounds) = attributes.spaced();
    let words = [words.as_bytes(), &[0; COPY]].concat();
    let mut line = vec![0; words.len()];

    for person in group.friends.people() {
        let mut length = 0;
        for (three, (_, _, band)) in bounds.windows(4).step_by(3).zip(spread.bands(person)) {
            let (start, size) = (three[band], three[band + 1] - three[band]);
            if size <= COPY {
                line[length..][..COPY].copy_from_slice(&words[start..][..COPY]);
            } else {
                line[length..][..size].copy_from_slice(&words[start..][..size]);
            }
            length += size;
        }
        [inert(group.name(person)).as_bytes(), b": ", &line[..length], b"\n"]
            .iter()
            .try_for_each(|part| out.write_all(part))?;
    }
    Ok(())
}

pub fn summary(out: &mut Out, group: u64, spread: &Spread<'_>) -> io::Result<()> {
    for (message, summary) in (1..).zip(spread.summaries()) {
        let attributes =
            summary.attributes.map(|(attribute, people)| format!("{} {people}", inert(attribute))).join(", ");
        let (origin, reached, mails) = (inert(summary.origin), summary.reached, summary.mails);
        writeln!(
            out,
            "group {group}, message {message} from {origin}: reached {reached}, mails {mails}; {attributes}"
        )?;
    }
    Ok(())
}

pub fn explanation(out: &mut Out, number: u64, spread: &Spread<'_>, person: Person, chains: &Chains) -> io::Result<()> {
    let group = spread.group;
    let name = |person| inert(group.name(person));
    let friends = counted(group.friends.of(person).len() as u64, "friend");
    writeln!(out, "{} (group {number}, person {}) has {friends}", name(person), person + 1)?;
    for (index, (message, (reached, t, band))) in group.messages.iter().zip(spread.bands(person)).enumerate() {
        let chain = if reached {
            chains.from(message.origin).map(name).collect::<Vec<_>>().join(" -> ")
        } else {
            "never reached".into()
        };
        writeln!(out, "  message {} from {}: {chain}", index + 1, name(message.origin))?;
        let [first, second] = message.thresholds;
        let test = match band {
            0 => format!("T < {first}"),
            1 => format!("{first} <= T < {second}"),
            _ => format!("T >= {second}"),
        };
        writeln!(out, "    T = {t}, and {test}: {}", inert(group.attributes_of(index)[band]))?;
    }
    Ok(())
}
