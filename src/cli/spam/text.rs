//! The contest's own output, and sentences for people.

use std::io::{self, Write};

use tallygram::diagnostic::counted;
use tallygram::spam::{Band, Explanation, Reason, Spread};

use super::attributes::Attributes;
use crate::cli::console::Out;
use crate::cli::report::text::inert;

pub fn people(out: &mut Out, spread: &Spread<'_>) -> io::Result<()> {
    let attributes = Attributes::new(spread.messages());
    let mut line = attributes.line();
    for (name, acquired) in spread.people() {
        let line = attributes.join(acquired.map(|got| got.band), &mut line);
        [inert(name).as_bytes(), b": ", line, b"\n"].iter().try_for_each(|part| out.write_all(part))?;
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

pub fn explanation(out: &mut Out, group: u64, explanation: &Explanation<'_, '_>) -> io::Result<()> {
    let person = explanation.person();
    let friends = counted(person.friends().len() as u64, "friend");
    writeln!(out, "{} (group {group}, person {}) has {friends}", inert(person.name()), person.number())?;
    for (number, Reason { message, chain, acquired, .. }) in (1..).zip(explanation.reasons()) {
        let names: Vec<_> = chain.iter().map(|link| inert(link.name())).collect();
        let chain = if acquired.reached { names.join(" -> ") } else { "never reached".into() };
        writeln!(out, "  message {number} from {}: {chain}", inert(message.origin.name()))?;
        let [t1, t2] = message.thresholds;
        let test = match acquired.band {
            Band::Low => format!("T < {t1}"),
            Band::Middle => format!("{t1} <= T < {t2}"),
            Band::High => format!("T >= {t2}"),
        };
        writeln!(out, "    T = {}, and {test}: {}", acquired.t, inert(acquired.attribute))?;
    }
    Ok(())
}
