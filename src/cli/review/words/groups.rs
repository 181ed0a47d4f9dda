//! The result in each group of `--by`.

use super::facts::uncounted;
use super::outcome::{decided, decided_column};
use super::phrase::{agreeing, figure};
use super::table::{Cell, Note, Row, Table};
use super::view::{NAME_COLUMNS, View};
use crate::app::recount::{Dimension, Fate, Group};
use crate::app::review::public::Census;
use crate::app::review::standing::{Standing, add_each};
use crate::cli::review::audience::disambiguate;
use crate::diagnostic::pluralize;

/// The groups that the audience may see, in at most so many rows, and then the pooled ones.
pub fn table(view: &View<'_>, max_rows: usize) -> Option<Table> {
    let by = &view.review.rules.by;
    if by.is_empty() {
        return None;
    }
    let all = view.review.ledger.outcome().groups();
    let shown: Vec<_> = match &view.census {
        Some(census) => census.shown.iter().map(|&group| &all[group]).collect(),
        None => all.iter().collect(),
    };
    let names = disambiguate(shown.iter().map(|group| name(view, group)).collect(), "group");
    let mut rows = Vec::new();
    for (Group { outcome, .. }, name) in shown.iter().zip(names).take(max_rows) {
        let sizes =
            [pluralize(figure(outcome.participants()), "participant"), pluralize(figure(outcome.total()), "message")];
        let about: Vec<_> = sizes.into_iter().chain(uncounted(|fate| outcome.messages(fate))).collect();
        let standing = Standing::of(outcome);
        let (selected, margin) = decided(view, &standing);
        let name = Cell::with_note(name, Note::Plain(about.join(", ")));
        rows.push(row(view, name, &standing, Cell::with_note(selected, Note::Plain(margin))));
    }

    let dimensions: Vec<_> =
        by.iter().map(|dimension| view.audience.show(&dimension.to_string(), NAME_COLUMNS)).collect();
    let choices = view.review.standing.ranking().into_iter().map(|choice| &view.labels[choice]);
    let mut table = Table::new(&format!("By {}", dimensions.join(", ")), choices, rows);
    table.columns.extend(view.review.rules.outcome.map(|_| decided_column(view)));
    if shown.len() > max_rows {
        let left_out = pluralize(figure(shown.len() - max_rows), "more group");
        table.notes.push(format!("This table leaves out {left_out}. The review's JSON lists them all."));
    }
    if let Some(census) = &view.census {
        add_pooled(&mut table, view, census);
        table.notes.extend(without_votes(view));
    }
    Some(table)
}

fn name(view: &View<'_>, group: &Group) -> String {
    let audience = view.audience;
    let value = |(dimension, value): (&Dimension, &Option<String>)| match (dimension, value) {
        (Dimension::Window, None) => "(outside all windows)".into(),
        (_, None) => "(none)".into(),
        (Dimension::Window, Some(name)) => audience.label(name, NAME_COLUMNS),
        // A source without a name is called by its files.
        (Dimension::Source, Some(path)) => audience.show(audience.visible_path(path), NAME_COLUMNS),
        (_, Some(value)) => audience.show(value, NAME_COLUMNS),
    };
    view.review.rules.by.iter().zip(&group.key).map(value).collect::<Vec<_>>().join(", ")
}

/// A group has an `outcome` of its own only if the rules state what the vote decides.
fn row(view: &View<'_>, name: Cell, standing: &Standing, outcome: Cell) -> Row {
    let cell =
        |choice| Cell::with_note(figure(standing.votes[choice]), Note::Plain(standing.share(choice).to_string()));
    Row::new(
        name,
        view.review.standing.ranking().into_iter().map(cell).chain(view.review.rules.outcome.and(Some(outcome))),
    )
}

/// Adds the row of the groups that the public sees only as one, and says why it does.
fn add_pooled(table: &mut Table, view: &View<'_>, census: &Census) {
    const RULE: &str = "Each row needs five or more voters who did not all choose alike";
    if census.pooled.is_empty() {
        return;
    }
    if census.shown.is_empty() {
        table.notes.push(format!("No group is shown. {RULE}, and so does what the rows leave of the total."));
        return;
    }
    let mut standing = Standing::empty(view.review.rules);
    for &group in &census.pooled {
        add_each(&mut standing.votes, view.review.ledger.outcome().groups()[group].outcome.votes());
    }
    let groups = pluralize(figure(census.pooled.len()), "group");
    table.rows.push(row(
        view,
        Cell::with_note("Other groups", Note::Plain(groups.clone())),
        &standing,
        String::from("–").into(),
    ));
    table.notes.push(format!("{RULE}. The last row pools {groups}."));
}

/// What the public is told of the groups that have no vote, and so no row.
fn without_votes(view: &View<'_>) -> Vec<String> {
    let window = view.review.rules.by.iter().position(|dimension| *dimension == Dimension::Window);
    let (mut outside, mut empty) = (0, 0);
    for group in view.review.ledger.outcome().groups() {
        if window.is_some_and(|window| group.key[window].is_none()) {
            outside += group.outcome.total();
        } else if group.outcome.messages(Fate::Counted) == 0 {
            empty += 1;
        }
    }
    let mut notes = Vec::new();
    if outside > 0 {
        let verb = agreeing(outside, "is", "are");
        notes.push(format!("{} {verb} outside all windows.", pluralize(figure(outside), "message")));
    }
    if empty > 0 {
        let verb = agreeing(empty, "is", "are");
        notes.push(format!("{} without a vote {verb} left out.", pluralize(figure(empty), "group")));
    }
    notes
}
