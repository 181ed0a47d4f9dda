//! A review as JSON. Fields are only ever added.

use serde::{Serialize, Serializer};

use super::announced::{Closings, Comparison, Winner};
use super::answers::Review;
use super::standing::Standing;

/// An object with these fields, in this order. A field may have one serde attribute.
macro_rules! object {
    ($($(#[$attribute:meta])? $field:ident: $value:expr),* $(,)?) => {{
        #[allow(non_camel_case_types, reason = "each type parameter is named after its field")]
        mod fields {
            #[derive(serde::Serialize)]
            pub struct Object<$($field),*> { $($(#[$attribute])? pub $field: $field),* }
        }
        fields::Object { $($field: $value),* }
    }};
}
pub(crate) use object;

impl Serialize for Review<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let variants = self.variants.iter().map(|variant| {
            object! { change: &variant.flags, #[serde(flatten)] count: recount(self, &variant.standing) }
        });
        let without_signs = self.signs.without.as_ref().map(|without| {
            object! { #[serde(flatten)] count: recount(self, without), senders: self.signs.flagged }
        });
        let fields = object! {
            winner: self.standing.winner().map(|winner| label(self, winner)),
            margin: self.standing.margin(),
            turnout: self.turnout().map(|share| f64::from(share.tenths) / 10.0),
            doubts: self.doubts.fields(|input, name| <[_; 2]>::from(self.split_table_name(input, name)).concat()),
            announced: self.announced.as_ref().map(|comparison| announced(self, comparison)),
            readings: variants.collect::<Vec<_>>(),
            signs: ranges(self),
            without_signs: without_signs,
            not_tested: object! { block: self.signs.blocks_untested, march: self.signs.marches_untested },
            facts: facts(self),
        };
        fields.serialize(serializer)
    }
}

fn label<'a>(review: &Review<'a>, choice: usize) -> &'a str {
    &review.rules.choices.labels()[choice]
}

fn labels<'a>(review: &Review<'a>, choices: &[usize]) -> Vec<&'a str> {
    choices.iter().map(|&choice| label(review, choice)).collect()
}

/// A count that might have been.
fn recount(review: &Review<'_>, standing: &Standing) -> impl Serialize {
    let decision = review.cutoff.decide(&standing.votes);
    object! {
        votes: &standing.votes,
        winner: standing.winner().map(|winner| label(review, winner)),
        margin: standing.margin(),
        winner_differs: standing.winner() != review.standing.winner(),
        outcome: object! { choices: decision.choices.map(|choices| labels(review, &choices)), margin: decision.margin },
        outcome_differs: review.outcome_changes(standing),
    }
}

fn announced(review: &Review<'_>, comparison: &Comparison) -> impl Serialize {
    let span = |span: &Closings| {
        object! {
            from: span.from.or(span.until).map(|time| time.to_string()),
            until: span.until.or(span.from).map(|time| time.to_string()),
            or_earlier: span.from.is_none(),
            or_later: span.until.is_none(),
        }
    };
    object! {
        matches: comparison.matches(),
        winner_differs: comparison.winner == Winner::Differs,
        outcome_differs: comparison.outcome_differs,
        participants_differ: comparison.participants_differ,
        held: comparison.held.iter().flatten().map(span).collect::<Vec<_>>(),
        differing: labels(review, &comparison.differing),
    }
}

/// A record for each range of numbers. Those of one sign have one `group`.
fn ranges(review: &Review<'_>) -> impl Serialize {
    let mut records = Vec::new();
    for (sign, group) in review.signs.found.iter().zip(1_u64..) {
        for range in &sign.ranges {
            records.push(object! {
                sign: sign.pattern.name(),
                choice: label(review, sign.choice),
                first: range.first.to_string(),
                last: range.last.to_string(),
                senders: range.senders,
                votes: range.votes,
                log10_p: rounded(sign.log10_p, 10.0),
                group: group,
            });
        }
    }
    records
}

fn facts(review: &Review<'_>) -> impl Serialize {
    let facts = &review.facts;
    let choices = facts.support.iter().enumerate().map(|(choice, support)| {
        object! {
            choice: label(review, choice),
            voters: support.voters,
            votes_per_voter: rounded(support.votes_per_voter(), 100.0),
            at_cap: support.at_cap,
        }
    });
    let minutes = facts
        .minutes
        .iter()
        .map(|minute| object! { minute: minute.start.to_string(), messages: minute.messages, counted: minute.counted });
    let texts =
        facts.texts.iter().map(|text| object! { text: &text.masked, senders: text.senders, messages: text.messages });
    object! { choices: choices.collect::<Vec<_>>(), minutes: minutes.collect::<Vec<_>>(), texts: texts.collect::<Vec<_>>() }
}

/// Rounds to one part in `parts`. Further digits would differ from one machine to the next, and say nothing.
fn rounded(value: f64, parts: f64) -> f64 {
    (value * parts).round() / parts
}
