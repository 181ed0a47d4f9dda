//! Where the messages went, and the facts that carry no verdict.

use crate::app::recount::{Fate, Group};
use crate::app::review::Share;
use crate::app::review::facts::{PartFates, UncountedText};

use super::phrase::{agreeing, amount, capitalised, figure};
use super::table::{Bar, Cell, Note, Row, Table};
use super::view::{MIN_PUBLIC_PEOPLE, NAME_COLUMNS, View};
use crate::cli::review::user_text::{Audience, UserText};

pub const INTRODUCTION: &str = "These carry no verdict: honest votes have bursts, keen fans and odd texts too.";

/// A fate in a few words, and what it means.
fn describe(fate: Fate) -> (&'static str, &'static str) {
    match fate {
        Fate::Counted => ("counted", "a vote"),
        Fate::Repeat => ("over the cap", "the sender's votes were used up"),
        Fate::InvalidContent => ("naming no choice", "the text is not a vote"),
        Fate::Barred => ("barred", "the sender is on the barred list"),
        Fate::NotOnRoll => ("not on the roll", "the sender may not vote"),
        Fate::InvalidSender => ("without a usable sender", "the sender is blank or not a phone number"),
        Fate::OutsideWindow => ("outside the window", "it came while voting was closed"),
        Fate::Duplicate => ("duplicate", "a second copy of one message"),
        Fate::Filtered => ("filtered out", "the rules leave out such rows"),
        Fate::NotReceived => ("not received", "the show sent it, or it never arrived"),
        _ => (fate.name(), ""),
    }
}

/// The fates that some message met, beginning with the votes.
fn met(messages: impl Fn(Fate) -> u64) -> Vec<Fate> {
    Fate::TRIED.iter().rev().copied().filter(|&fate| fate == Fate::Counted || messages(fate) > 0).collect()
}

/// `12 over the cap`, and so on for each fate but the votes.
fn uncounted(messages: impl Fn(Fate) -> u64) -> impl Iterator<Item = String> {
    let fates = met(&messages).into_iter().filter(|&fate| fate != Fate::Counted);
    fates.map(move |fate| format!("{}\u{A0}{}", figure(messages(fate)), describe(fate).0))
}

pub fn messages(view: &View<'_>) -> String {
    let outcome = &view.review.outcome;
    format!(
        "Of {} read, {} counted. {} took part.",
        amount(outcome.total(), "message"),
        figure(outcome.messages(Fate::Counted)),
        amount(outcome.participants(), "sender")
    )
}

pub fn fates(view: &View<'_>) -> Table {
    let outcome = &view.review.outcome;
    let row = |fate: Fate| {
        let (name, meaning) = describe(fate);
        let share = Share::of(outcome.messages(fate), outcome.total());
        let name = Cell::with_note(capitalised(name), Note::Plain(meaning.into()));
        let row = Row::new(name, [figure(outcome.messages(fate)), share.to_string()]);
        Row { is_highlighted: fate == Fate::Counted, bar: Some(Bar { length: share, mark: None }), ..row }
    };
    Table::new("Fate", ["Messages", "Share"], met(|fate| outcome.messages(fate)).into_iter().map(row))
}

/// A row that says what became of some messages.
fn fates_row(name: String, messages: impl Fn(Fate) -> u64 + Copy) -> Row {
    let total = Fate::ALL.iter().copied().map(messages).sum();
    let uncounted: Vec<_> = uncounted(messages).collect();
    let name = Cell { text: name, note: (!uncounted.is_empty()).then(|| Note::Plain(uncounted.join(", "))) };
    let share = Note::Plain(Share::of(messages(Fate::Counted), total).to_string());
    Row::new(name, [figure(total).into(), Cell::with_note(figure(messages(Fate::Counted)), share)])
}

/// The fates of the messages that name each choice, unless they were all counted.
pub fn fates_by_choice(view: &View<'_>) -> Option<Table> {
    let outcome = &view.review.outcome;
    let is_hidden = |fate| fate == Fate::Barred && view.hides_barred_votes();
    let messages = |choice, fate| if is_hidden(fate) { 0 } else { outcome.messages_for(choice, fate) };
    let row = |choice: usize| fates_row(view.labels[choice].clone(), |fate| messages(choice, fate));
    let mut table = Table::new("Choice", ["Messages", "Counted"], view.review.standing.ranking().into_iter().map(row));
    table.notes.extend(view.hides_barred_votes().then(|| "The few barred senders are left out here.".into()));
    table.rows.iter().any(|row| row.cells[0].note.is_some()).then_some(table)
}

/// The fates of each file or sheet, if there are several. Past fifty, the rest share a row.
pub fn fates_by_source(view: &View<'_>) -> Option<Table> {
    const MAX_ROWS: usize = 50;
    let row = |name, parts: &[PartFates]| fates_row(name, |fate| parts.iter().map(|part| part.messages(fate)).sum());
    let parts = &view.review.facts.parts;
    let (named, rest) = parts.split_at(if parts.len() > MAX_ROWS { MAX_ROWS - 1 } else { parts.len() });
    let rows = view.parts.iter().zip(named).map(|(name, part)| row(name.clone(), &[*part]));
    let rest = (!rest.is_empty()).then(|| row(amount(rest.len() as u64, "other source"), rest));
    (parts.len() > 1).then(|| Table::new("Source", ["Messages", "Counted"], rows.chain(rest)))
}

/// The result in each group of `--by`, in at most so many rows. The public sees no small group, whose result could
/// show how a person voted.
pub fn groups(view: &View<'_>, max_rows: usize) -> Option<Table> {
    let is_shown =
        |group: &&Group| view.audience == Audience::Private || group.outcome.participants() >= MIN_PUBLIC_PEOPLE;
    let (shown, small): (Vec<_>, Vec<_>) = view.case.ledger.outcome().groups().iter().partition(is_shown);
    let ranking = view.review.standing.ranking();
    let name =
        |value: Option<&UserText>| value.map_or("(none)".into(), |value| value.show(view.audience, NAME_COLUMNS));
    let row = |group: &&Group| {
        let outcome = &group.outcome;
        let key: Vec<_> = view.case.key(group).iter().map(Option::as_ref).map(name).collect();
        let sizes = [amount(outcome.participants(), "participant"), amount(outcome.total(), "message")];
        let about: Vec<_> = sizes.into_iter().chain(uncounted(|fate| outcome.messages(fate))).collect();
        let votes = ranking.iter().map(|&choice| outcome.votes()[choice]).map(|votes| {
            Cell::with_note(figure(votes), Note::Plain(Share::of(votes, outcome.messages(Fate::Counted)).to_string()))
        });
        Row::new(Cell::with_note(key.join(", "), Note::Plain(about.join(", "))), votes)
    };
    let dimensions: Vec<_> = view.case.by.iter().map(Some).map(name).collect();
    let choices = ranking.iter().map(|&choice| &view.labels[choice]);
    let mut table = Table::new(&format!("By {}", dimensions.join(", ")), choices, shown.iter().take(max_rows).map(row));
    if shown.len() > max_rows {
        let left_out = amount((shown.len() - max_rows) as u64, "more group");
        table.notes.push(format!("This table leaves out {left_out}. The review's JSON lists them all."));
    }
    if let count @ 1.. = small.len() as u64 {
        let verb = agreeing(count, "is", "are");
        table.notes.push(format!("{} with fewer than five participants {verb} not shown.", amount(count, "group")));
    }
    (!dimensions.is_empty()).then_some(table)
}

/// Each choice's voters. If each has one vote for it, that would only repeat the result, and there is no table.
pub fn support(view: &View<'_>) -> Option<Table> {
    let all = &view.review.facts.support;
    let rules = &view.case.rules;
    let is_capped = rules.votes_per_sender.get().or(rules.votes_per_choice.get()).is_some();
    let row = |choice: usize| {
        let support = all[choice];
        let at_cap = is_capped.then(|| Share::of(support.at_cap, support.voters).to_string());
        let means = [format!("{:.2}", support.votes_per_voter())].into_iter().chain(at_cap);
        let means = means.map(|mean| if support.voters == 0 { "–".into() } else { mean });
        Row::new(view.labels[choice].clone(), [figure(support.voters)].into_iter().chain(means))
    };
    let columns = ["Voters", "Votes each"].into_iter().chain(is_capped.then_some("At the cap"));
    let says_something = all.iter().any(|support| support.votes > support.voters);
    says_something.then(|| Table::new("Choice", columns, view.review.standing.ranking().into_iter().map(row)))
}

/// The busiest minute beside a usual one, if it stands out at all.
pub fn busiest_minute(view: &View<'_>) -> Option<String> {
    let peak = view.review.facts.peak.filter(|peak| peak.messages > peak.median)?;
    Some(format!(
        "The busiest minute began at {} and had {}. Of those with any, a typical one had {}.",
        view.clock.zoned(peak.start),
        amount(peak.messages, "message"),
        figure(peak.median)
    ))
}

/// The commonest texts that name no choice, if the audience may see any.
pub fn texts(view: &View<'_>) -> Option<Table> {
    const TEXT_COLUMNS: usize = 70;
    let is_public = view.audience == Audience::Public;
    let mut texts: Vec<_> = view.review.facts.texts.iter().collect();
    texts.retain(|text| !is_public || text.senders >= UncountedText::PUBLIC_FROM);
    let row = |text: &&UncountedText| {
        let shown = UserText::new(&text.masked).show(view.audience, TEXT_COLUMNS);
        Row::new(
            if text.masked.is_empty() { "(empty)".into() } else { shown },
            [text.senders, text.messages].map(figure),
        )
    };
    let mut table = Table::new("Text", ["Senders", "Messages"], texts.iter().map(row));
    table.notes.extend(is_public.then(|| "A text is shown only if five or more senders sent it.".into()));
    table.notes.extend(texts.iter().any(|text| text.masked.contains('#')).then(|| "Digits are masked with #.".into()));
    (!texts.is_empty()).then_some(table)
}
