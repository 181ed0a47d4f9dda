//! What does the vote decide, and would a variant of the rules change that?

use super::announced;
use super::phrase::{Answer, agreeing, capitalised, figure, listed};
use super::table::{Bar, Cell, Column, Note, Row, Table};
use super::view::View;
use crate::app::recount::{Cutoff, Keep, Matching};
use crate::app::review::standing::{Share, Standing};
use crate::app::review::variants::{Change, Variant};
use crate::cli::review::audience::Audience;
use crate::diagnostic::pluralize;

pub const VARIANTS_INTRODUCTION: &str =
    "Each line is a full recount with one rule changed. The flags repeat it with tallygram poll.";

/// The first line of the verdict, without a full stop.
pub fn headline(view: &View<'_>) -> String {
    match &view.review.decision.choices {
        _ if !view.review.is_settled() => "The result is not settled".into(),
        Some(_) => result(view),
        None => format!("The outcome is undecided: {}", result(view)),
    }
}

/// The sentences that follow the headline.
pub fn summary(view: &View<'_>) -> Vec<String> {
    let mut sentences = Vec::new();
    if !view.review.is_settled() {
        sentences.push(format!("As counted, {}.", result(view)));
    }
    sentences.push(votes_at_the_line(view));
    if let Some((roll, turnout)) = view.review.rules.roll.as_ref().zip(view.review.turnout()) {
        let (roll, participants) = (figure(roll.len()), figure(view.review.outcome.participants()));
        sentences.push(format!("Of {roll} on the roll, {participants} took part: a turnout of {turnout}."));
    }
    sentences
}

/// `Ben has the most votes, by a margin of 856`
fn result(view: &View<'_>) -> String {
    let standing = &view.review.standing;
    match &view.review.decision.choices {
        _ if standing.total() == 0 => "no vote counts".into(),
        Some(choices) => {
            selected(view, choices, agreeing(choices.len() as u64, "has", "have"), Some(view.review.decision.margin))
        }
        None => tie(view, standing, "are"),
    }
}

/// `Amira would have the most votes, by a margin of 344`, for a count that might have been.
pub fn hypothetical(view: &View<'_>, other: &Standing, with_margin: bool) -> String {
    let decision = view.review.cutoff.decide(&other.votes);
    let would = if view.review.outcome_changes(other) { "would" } else { "would still" };
    match &decision.choices {
        _ if other.total() == 0 => "no vote would count".into(),
        Some(choices) => selected(view, choices, &format!("{would} have"), with_margin.then_some(decision.margin)),
        None => tie(view, other, "would be"),
    }
}

fn selected(view: &View<'_>, choices: &[usize], verb: &str, margin: Option<u64>) -> String {
    let votes = format!("{} {verb} the {} votes", view.names(choices), extreme(view.review.cutoff));
    match margin {
        Some(margin) if view.labels.len() > 1 => format!("{votes}, by a margin of {}", figure(margin)),
        _ => votes,
    }
}

fn extreme(cutoff: Cutoff) -> &'static str {
    if matches!(cutoff, Cutoff::Top(_)) { "most" } else { "fewest" }
}

/// What the vote selects: `most votes`, or `bottom two` if it selects several choices.
fn selection(cutoff: Cutoff) -> String {
    const NUMBERS: [&str; 9] = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    let end = if matches!(cutoff, Cutoff::Top(_)) { "top" } else { "bottom" };
    match cutoff.count() {
        1 => format!("{} votes", extreme(cutoff)),
        count @ 2..=10 => format!("{end} {}", NUMBERS[count - 2]),
        count => format!("{end} {count}"),
    }
}

/// `who has the most votes` or `who is in the bottom two`
pub fn question(view: &View<'_>) -> String {
    let cutoff = view.review.cutoff;
    format!("who {} the {}", if cutoff.count() == 1 { "has" } else { "is in" }, selection(cutoff))
}

/// The choices, beginning with those that the cutoff selects, so that its line lies after the first `count()`.
fn from_the_selected_end(view: &View<'_>, standing: &Standing) -> Vec<usize> {
    let mut ranking = standing.ranking();
    if matches!(view.review.cutoff, Cutoff::Bottom(_)) {
        ranking.reverse();
    }
    ranking
}

/// The last choice that the cutoff selects, and the first that it does not, if there is one.
fn beside_the_line(view: &View<'_>, standing: &Standing) -> Vec<usize> {
    from_the_selected_end(view, standing).into_iter().skip(view.review.cutoff.count() - 1).take(2).collect()
}

/// `Bram and Cleo are tied for a place in the bottom two`
fn tie(view: &View<'_>, standing: &Standing, verb: &str) -> String {
    let tied = match beside_the_line(view, standing).first() {
        Some(&choice) => standing.choices_with(standing.votes[choice]),
        None => Vec::new(),
    };
    let place = if view.review.cutoff.count() == 1 { "" } else { "a place in " };
    format!("{} {verb} tied for {place}the {}", view.names(&tied), selection(view.review.cutoff))
}

/// The votes on each side of the line.
fn votes_at_the_line(view: &View<'_>) -> String {
    let standing = &view.review.standing;
    let messages = view.review.outcome.total();
    if standing.total() == 0 {
        let none = format!("Of {}, none is a vote under these rules.", pluralize(figure(messages), "message"));
        return if messages == 0 { "There are no messages.".into() } else { none };
    }
    let mut sides = beside_the_line(view, standing);
    sides.dedup_by_key(|choice| standing.votes[*choice]);
    let sides = sides.into_iter().map(|choice| {
        let votes = format!("{} ({})", figure(standing.votes[choice]), standing.share(choice));
        match standing.choices_with(standing.votes[choice])[..] {
            [_] => format!("{} has {votes}", view.name(choice)),
            ref level => format!("{} have {votes} each", view.names(level)),
        }
    });
    let place = if view.review.cutoff == Cutoff::default() { "Of" } else { "At the line, of" };
    format!(
        "{place} {}, {}.",
        pluralize(figure(standing.total()), "counted vote"),
        sides.collect::<Vec<_>>().join(", and ")
    )
}

/// Each choice's votes, beside what was announced.
pub fn table(view: &View<'_>) -> Table {
    let standing = &view.review.standing;
    let comparison = view.review.announced.as_ref();
    let announced_share = |choice| announced::share(&comparison?.claim, choice, standing);
    let ranking = standing.ranking();
    let shares = ranking.iter().flat_map(|&choice| [Some(standing.share(choice)), announced_share(choice)]);
    let largest = shares.flatten().max().map_or(0, |share| share.tenths);
    let scaled = |share: Share| Share::of(share.tenths.into(), largest.into());

    let row = |&choice: &usize| {
        let is_selected = view.review.decision.choices.as_ref().is_some_and(|choices| choices.contains(&choice));
        let mut name = Cell::from(view.long_labels[choice].clone());
        if is_selected && view.review.cutoff != Cutoff::default() {
            name.note = Some(Note::Plain(selection(view.review.cutoff)));
        }
        let mut row = Row::new(name, [figure(standing.votes[choice]), standing.share(choice).to_string()]);
        row.cells.extend(comparison.map(|comparison| announced::cell(view, comparison, choice)));
        let bar = Bar { length: scaled(standing.share(choice)), mark: announced_share(choice).map(scaled) };
        Row { is_highlighted: is_selected, bar: Some(bar), ..row }
    };
    Table::new("Choice", ["Votes", "Share"].into_iter().chain(comparison.map(|_| "Announced")), ranking.iter().map(row))
}

/// The choices that a table or chart has room for, from most votes to fewest: the `room` nearest to the outcome's line,
/// and always those on both sides of it, and those that are `shown` anyway.
pub fn nearest_choices(view: &View<'_>, room: usize, mut shown: Vec<usize>) -> Vec<usize> {
    let standing = &view.review.standing;
    shown.extend(beside_the_line(view, standing));
    shown.sort_unstable();
    shown.dedup();

    let mut rest: Vec<_> = from_the_selected_end(view, standing).into_iter().enumerate().collect();
    rest.retain(|(_, choice)| !shown.contains(choice));
    rest.sort_by_key(|&(place, _)| (2 * place + 1).abs_diff(2 * view.review.cutoff.count()));
    shown.extend(rest.into_iter().map(|(_, choice)| choice).take(room.saturating_sub(shown.len())));
    standing.ranking().into_iter().filter(|choice| shown.contains(choice)).collect()
}

/// The note for a table or a chart that has only these choices.
pub fn left_out(view: &View<'_>, shown: &[usize]) -> Option<String> {
    let others: Vec<_> = view.review.standing.ranking().into_iter().filter(|choice| !shown.contains(choice)).collect();
    if others.is_empty() {
        return None;
    }
    let choices = pluralize(figure(others.len()), "choice");
    Some(format!("For lack of room, this leaves out {choices}: {}.", view.names(&others)))
}

/// The true count above some counts that might have been. Without figures, it has only the outcome of each.
pub fn comparison_table(view: &View<'_>, title: &str, others: Vec<(Cell, &Standing)>, with_figures: bool) -> Table {
    const ROOM: usize = 6;
    let mut shown = Vec::new();
    if with_figures {
        let changed = others.iter().filter(|(_, other)| view.review.outcome_changes(other));
        shown = nearest_choices(view, ROOM, changed.flat_map(|(_, other)| beside_the_line(view, other)).collect());
    }
    let row = |(name, other): (Cell, &Standing)| {
        let (text, margin) = decided(view, other);
        let is_highlighted = view.review.outcome_changes(other);
        let note = match (is_highlighted, with_figures) {
            (true, true) => Some(Note::Alert(format!("changed, {margin}"))),
            (true, false) => Some(Note::Alert("changed".into())),
            (false, true) => Some(Note::Plain(margin)),
            (false, false) => None,
        };
        let votes = shown.iter().map(|&choice| figure(other.votes[choice]).into());
        Row { is_highlighted, ..Row::new(name, votes.chain([Cell { text, note }])) }
    };
    let rows = [(String::from("As counted").into(), &view.review.standing)].into_iter().chain(others).map(row);
    let mut table = Table::new(title, shown.iter().map(|&choice| &view.labels[choice]), rows);
    table.columns.push(decided_column(view));
    table.notes.extend(left_out(view, &shown).filter(|_| with_figures));
    table
}

/// The choices that the cutoff selects in some count, and by what margin, for a cell of a table.
pub fn decided(view: &View<'_>, standing: &Standing) -> (String, String) {
    let decision = view.review.cutoff.decide(&standing.votes);
    match &decision.choices {
        Some(choices) => {
            let labels = choices.iter().map(|&choice| view.labels[choice].clone());
            (listed(labels, "and"), format!("by {}", figure(decision.margin)))
        }
        None => ("Undecided".into(), if standing.total() == 0 { "no votes" } else { "a tie" }.into()),
    }
}

pub fn decided_column(view: &View<'_>) -> Column {
    Column { title: capitalised(&selection(view.review.cutoff)), is_figure: false }
}

/// Whether the audience sees the votes and the margin under each variant of the rules. The public does not, since a
/// variant can differ from the count by one person's vote.
fn shows_variants_in_full(view: &View<'_>) -> bool {
    view.audience == Audience::Private
}

pub fn variants_answer(view: &View<'_>) -> Answer {
    let variants = &view.review.variants;
    let is_withheld = |variant: &Variant| view.withheld.variants.contains(&variant.change);
    let changing: Vec<_> = variants
        .iter()
        .filter(|variant| is_withheld(variant) || view.review.outcome_changes(&variant.standing))
        .collect();
    let verb = if view.review.decision.choices.is_some() { "change" } else { "decide" };
    let effect = if view.withheld.variants.is_empty() {
        format!("{verb}{} {}", if changing.len() > 1 { "" } else { "s" }, question(view))
    } else {
        format!("could {verb} {}", question(view))
    };
    let gist = match (changing.len(), variants.len()) {
        (_, 0) => "No variant of the rules applies.".into(),
        (0, 1) => format!("No variant of the rules that was tried {effect}."),
        (0, all) => format!("None of {all} variants of the rules {effect}."),
        (_, 1) => format!("The one variant of the rules {effect}."),
        (some, all) => format!("{some} of {all} variants of the rules {effect}."),
    };
    let details = changing.iter().map(|variant| {
        let result = if is_withheld(variant) {
            "the outcome would rest on fewer than five voters, so it is not shown".into()
        } else {
            hypothetical(view, &variant.standing, shows_variants_in_full(view))
        };
        format!("If {}, {result}.", supposition(view, variant.change))
    });
    Answer { topic: "Variants", gist, details: details.collect(), is_notable: !changing.is_empty() }
}

pub fn variants_table(view: &View<'_>) -> Table {
    // The flags for a later closing repeat every window, and so have no bound of their own.
    let flag_columns = if view.audience == Audience::Public { 2000 } else { usize::MAX };
    let variants = view.review.variants.iter().map(|variant| {
        let flags = Note::Flags(view.audience.label(&variant.flags, flag_columns));
        (Cell::with_note(format!("If {}", supposition(view, variant.change)), flags), &variant.standing)
    });
    let mut table = comparison_table(view, "Variant", variants.collect(), shows_variants_in_full(view));
    for (row, variant) in table.rows[1..].iter_mut().zip(&view.review.variants) {
        if view.withheld.variants.contains(&variant.change) {
            row.is_highlighted = true;
            row.cells[1] = Cell::with_note("Not shown", Note::Alert("could change".into()));
        }
    }
    table
}

fn supposition(view: &View<'_>, change: Change) -> &'static str {
    match change {
        Change::Matching(Matching::Exact) => "only exact texts counted",
        Change::Matching(Matching::Tidy) if view.review.rules.choices.matching() == Matching::FirstWord => {
            "extra words spoilt a vote"
        }
        Change::Matching(Matching::Tidy) => "stray punctuation were ignored",
        Change::Matching(Matching::FirstWord) => "more words could follow the answer",
        Change::OneVote if !view.review.rules.cap_per.is_empty() => "the cap were one vote",
        Change::OneVote => "each sender had one vote",
        Change::NoCap => "a sender's votes had no cap",
        Change::Keep(Keep::First) => "a sender's earliest votes counted",
        Change::Keep(Keep::Last) => "a sender's latest votes counted",
        Change::CloseEarlier(_) => "voting had closed a minute earlier",
        Change::CloseLater(_) => "voting had closed a minute later",
        Change::NobodyBarred => "nobody were barred",
    }
}
