//! Could a mistake in the settings or the files have changed the outcome?

use super::outcome::question;
use super::phrase::{Answer, agreeing, figure, listed};
use super::view::{LONG_COLUMNS, View};
use crate::app::recount::{Doubt, DoubtKind};
use crate::app::review::facts::UncountedText;
use crate::cli::review::audience::Audience;
use crate::diagnostic::{join_list, pluralize};

/// How many texts, or stretches of time, one sentence has room for.
const MAX_LISTED: usize = 3;

pub const INTRODUCTION: &str = "A mistake in the settings or the files may have lost these messages. They were accepted as they are, or are together too few to change the outcome.";

/// The doubts that have not been accepted, if together they are material. Or else, which kinds were accepted.
pub fn answer(view: &View<'_>) -> Option<Answer> {
    let doubts = &view.review.doubts;
    if view.review.is_settled() {
        let accepted = doubts.by_kind().filter(|same| doubts.is_accepted(&same[0]));
        let kinds: Vec<_> = accepted.map(|same| same[0].kind.to_string()).collect();
        let subject = agreeing(kinds.len() as u64, "A doubt was", "Some doubts were");
        let gist = format!("{subject} accepted: {}.", listed(kinds.iter().cloned(), "and"));
        return (!kinds.is_empty()).then_some(Answer { topic: "Doubts", gist, details: Vec::new(), is_notable: true });
    }
    let is_public = view.audience == Audience::Public;
    let is_in_group = doubts.margin < view.review.decision.margin;
    let margin = match doubts.margin {
        // The group with the smallest margin may be one that is not shown.
        _ if is_in_group && is_public => ", at least in one group".into(),
        margin if is_in_group => format!(": the smallest margin of a group is {}", figure(margin)),
        0 => ": the outcome is undecided".into(),
        margin => format!(": the margin is {}", figure(margin)),
    };
    let lost = pluralize(figure(doubts.open_messages()), "message");
    Some(Answer {
        topic: "Doubts",
        gist: format!("{lost} that may have been lost could change {}{margin}.", question(view)),
        // The report has them further down, so that its first screen has room for the announcement.
        details: if is_public { Vec::new() } else { material(view) },
        is_notable: true,
    })
}

pub fn material(view: &View<'_>) -> Vec<String> {
    list(view, true)
}

/// The doubts that were accepted, or are too small to matter.
pub fn minor(view: &View<'_>) -> Vec<String> {
    list(view, false)
}

/// One sentence for each kind of doubt, and what to check or that it was accepted.
fn list(view: &View<'_>, are_material: bool) -> Vec<String> {
    let mut sentences = Vec::new();
    for doubts in view.review.doubts.by_kind() {
        let is_accepted = view.review.doubts.is_accepted(&doubts[0]);
        if are_material == (!is_accepted && !view.review.is_settled()) {
            let kind = doubts[0].kind;
            let ending = if is_accepted {
                format!("This doubt ({kind}) was accepted")
            } else {
                format!("Check {}", kind.advice())
            };
            sentences.push(format!("{}. {ending}.", describe(view, doubts)));
        }
    }
    sentences
}

/// What the doubts of one kind may have lost.
fn describe(view: &View<'_>, doubts: &[Doubt]) -> String {
    let count = doubts.iter().filter_map(|doubt| doubt.messages).sum();
    let messages = pluralize(figure(count), "message");
    let names = agreeing(count, "names", "name");
    match doubts[0].kind {
        DoubtKind::UnmatchedText => format!("{messages} {names} no choice{}", commonest_texts(view)),
        DoubtKind::UnusableSenders => {
            format!("{messages} {names} a choice but {} no usable sender", agreeing(count, "has", "have"))
        }
        DoubtKind::NotOnRoll => format!("{messages} {names} a choice but came from a sender who is not on the roll"),
        DoubtKind::OneSender => format!("All {messages} that have an id are from one sender"),
        DoubtKind::UnreadInput if doubts.iter().any(|doubt| doubt.messages.is_none()) => {
            format!("Not all of {} was read, and nobody knows how many messages are missing", tables(view, doubts))
        }
        DoubtKind::UnreadInput => format!(
            "{} of {} {} not read",
            pluralize(figure(count), "row"),
            tables(view, doubts),
            agreeing(count, "was", "were")
        ),
        DoubtKind::SilentSource => {
            let ends = || doubts.iter().filter_map(|doubt| doubt.times).flatten();
            let when = match ends()
                .min()
                .zip(ends().max())
                .map(|(first, last)| (view.clock.full(first), view.clock.full(last)))
            {
                Some((first, last)) if first == last => format!(", dated {first}"),
                Some((first, last)) => format!(", dated from {first} to {last}"),
                None => String::new(),
            };
            format!("Nothing counts in {}, with {messages}{when}", tables(view, doubts))
        }
        DoubtKind::Gap => {
            let silence = |gap: &Doubt| {
                let [from, until] = gap.times?;
                Some(format!("in {} {}", tables(view, std::slice::from_ref(gap)), view.clock.span(from, until)))
            };
            let silences = join_list(doubts.iter().filter_map(silence), "and", MAX_LISTED);
            format!("There is no message {silences}, when about {} were to be expected", figure(count))
        }
    }
}

/// The public sees a text only if many sent it.
fn commonest_texts(view: &View<'_>) -> String {
    let may_show = |text: &&UncountedText| view.may_quote(text.senders);
    let shown =
        |text: &UncountedText| if text.masked.is_empty() { "an empty text".into() } else { view.quote(&text.masked) };
    let texts: Vec<_> = view.review.facts.texts.iter().filter(may_show).take(MAX_LISTED).map(shown).collect();
    if texts.is_empty() { String::new() } else { format!(", such as {}", listed(texts.into_iter(), "and")) }
}

/// A sheet or member that was not read has no known senders, so the public sees only the name of its file.
fn tables(view: &View<'_>, doubts: &[Doubt]) -> String {
    let mut names = Vec::new();
    for (input, name) in doubts.iter().flat_map(|doubt| &doubt.tables) {
        let part = view.parts_of(*input).find(|&part| view.review.ledger.parts()[part].name == *name);
        names.push(match part {
            Some(part) => view.parts[part].clone(),
            None if view.audience == Audience::Public => view.files[*input].clone(),
            None => view.audience.show(&view.table_name(*input, name), LONG_COLUMNS),
        });
    }
    names.dedup();
    listed(names.into_iter(), "and")
}
