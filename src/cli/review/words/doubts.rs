//! Could a mistake in the settings or the files have changed the outcome?

use super::outcome::question;
use super::phrase::{Answer, agreeing, at_most, figure, listed};
use super::view::{LONG_COLUMNS, View};
use crate::app::review::facts::UncountedText;
use crate::app::review::{Cause, Doubt};
use crate::app::table::UnreadKind;
use crate::cli::review::audience::Audience;
use crate::diagnostic::pluralize;

/// How many doubts one list has room for.
const MAX_LISTED: usize = 12;

pub const INTRODUCTION: &str = "A mistake in the settings or the files may have lost these messages. Each set is too small to change the outcome by itself.";

/// The material doubts, if there are any.
pub fn answer(view: &View<'_>) -> Option<Answer> {
    let material = view.review.doubts.iter().filter(|doubt| doubt.is_material).count() as u64;
    (material > 0).then(|| Answer {
        topic: "Doubts",
        gist: format!("{} could change {}.", pluralize(figure(material), "doubt"), question(view)),
        details: list(view, true),
        is_notable: true,
    })
}

/// The doubts that are too small to change the outcome.
pub fn minor(view: &View<'_>) -> Vec<String> {
    list(view, false)
}

fn list(view: &View<'_>, is_material: bool) -> Vec<String> {
    let doubts: Vec<_> = view.review.doubts.iter().filter(|doubt| doubt.is_material == is_material).collect();
    at_most(MAX_LISTED, doubts.into_iter().map(|doubt| describe(view, doubt)), "smaller doubt", "the review's JSON")
}

/// What may have been lost, how that compares with the margin, and what to check.
fn describe(view: &View<'_>, doubt: &Doubt) -> String {
    let count = doubt.messages.unwrap_or(0);
    let messages = pluralize(figure(count), "message");
    let (loss, advice) = match &doubt.cause {
        Cause::UnmatchedText(text) => (
            format!("{} sent {}", pluralize(figure(count), "sender"), unmatched(view, text, count)),
            "Check --choices, --alias and --match.",
        ),
        Cause::UnusableSenders => (
            format!(
                "{messages} {} no usable sender",
                agreeing(count, "names a choice but has", "name a choice but have")
            ),
            "Check --country, the column of senders, and whether they are ids (--sender-kind id).",
        ),
        Cause::SilentSource { parts, times, .. } => {
            let when = times.map(|[first, last]| match (view.clock.full(first), view.clock.full(last)) {
                (first, last) if first == last => format!(", dated {first}"),
                (first, last) => format!(", dated from {first} to {last}"),
            });
            (
                format!("Nothing counts in {}, with {messages}{}", names(view, parts), when.unwrap_or_default()),
                "Check the time zone, the format of times and the columns.",
            )
        }
        Cause::Gap { parts, times, .. } => (
            format!(
                "There is no message in {} {}, when about {} were to be expected",
                names(view, parts),
                view.clock.span(times.start, times.end),
                figure(count)
            ),
            "Check that no file or page of the export is missing, and when voting was open.",
        ),
        Cause::UnreadInput { input, name, kind, .. } => {
            unread(&view.audience.show(&view.table_name(*input, name), LONG_COLUMNS), *kind, count)
        }
    };
    let margin = match view.review.decision.margin {
        _ if !doubt.is_material => String::new(),
        0 => "; the outcome is undecided".into(),
        margin => format!("; the margin is {}", figure(margin)),
    };
    format!("{loss}{margin}. {advice}")
}

fn unread(name: &str, kind: UnreadKind, rows: u64) -> (String, &'static str) {
    match kind {
        UnreadKind::MissingPages => (
            format!("More pages follow {name}, and nobody knows how many messages they hold"),
            "Fetch the other pages.",
        ),
        UnreadKind::UnmatchedLines => (
            format!(
                "{name} has {} that only nearly {} the pattern",
                pluralize(figure(rows), "line"),
                agreeing(rows, "matches", "match")
            ),
            "Check --pattern against those lines.",
        ),
        _ => (
            format!("{name} was passed over, with {}", pluralize(figure(rows), "row")),
            "If it holds votes, name its columns; if not, choose the right sheet with --sheet.",
        ),
    }
}

/// The public sees a text only if many sent it, and only with its digits masked.
fn unmatched(view: &View<'_>, text: &str, senders: u64) -> String {
    let shown = match view.audience {
        _ if text.is_empty() => return "an empty text".into(),
        Audience::Public if !view.may_quote(senders) => return "one text that names no choice".into(),
        Audience::Public => UncountedText::mask(text),
        Audience::Private => text.into(),
    };
    format!("{}, which names no choice", view.quote(&shown))
}

fn names(view: &View<'_>, parts: &[usize]) -> String {
    listed(parts.iter().map(|&part| view.parts[part].clone()), "and")
}
