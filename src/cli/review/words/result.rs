//! Who won, and by how many?

use tallygram::review::{Share, Standing};

use super::announced;
use super::phrase::{amount, figure};
use super::table::{Bar, Column, Row, Table};
use crate::cli::review::case::Case;

pub fn headline(case: &Case) -> String {
    let standing = &case.review.standing;
    match standing.leaders()[..] {
        [] => "No winner: no vote counts".into(),
        [winner] => format!("{} won by {}", case.name(winner), amount(standing.margin(), "vote")),
        [one, other] => format!("No winner: {} and {} are tied", case.name(one), case.name(other)),
        ref leaders => format!("No winner: {} choices are tied", leaders.len()),
    }
}

/// The figures behind the headline.
pub fn summary(case: &Case) -> String {
    let (standing, messages) = (&case.review.standing, case.review.outcome.total());
    let total = amount(standing.total(), "counted vote");
    let got = |choice| format!("{} ({})", figure(standing.votes_for(choice)), standing.share(choice));
    match (&standing.leaders()[..], standing.ranking().get(1)) {
        ([], _) if messages == 0 => "There are no messages.".into(),
        ([], _) => format!("Of {}, none is a vote under these rules.", amount(messages, "message")),
        (&[winner], Some(&next)) if standing.votes_for(next) > 0 => {
            format!("Of {total}, {} has {} and {} has {}.", case.name(winner), got(winner), case.name(next), got(next))
        }
        (&[winner], _) => format!("Of {total}, {} has {}.", case.name(winner), got(winner)),
        (leaders, _) => {
            format!("Of {total}, {} have {} each.", case.names(leaders), got(leaders[0]))
        }
    }
}

/// `Amira would win by 344 votes`, for a count that might have been.
pub fn would_be(case: &Case, other: &Standing) -> String {
    let (margin, is_same) = (amount(other.margin(), "vote"), !case.review.winner_changes(other));
    match other.leaders()[..] {
        [] => "no vote would count".into(),
        [winner] if is_same => format!("{} would still win, by {margin}", case.name(winner)),
        [winner] => format!("{} would win by {margin}", case.name(winner)),
        ref leaders => format!("{} would be tied", case.names(leaders)),
    }
}

/// Each choice's votes, beside what was announced.
pub fn table(case: &Case) -> Table {
    let (standing, comparison) = (&case.review.standing, case.review.announced.as_ref());
    let announced_share = |choice| announced::share(&comparison?.claim, choice, standing);
    let ranking = standing.ranking();
    let longest =
        ranking.iter().flat_map(|&choice| [Some(standing.share(choice)), announced_share(choice)]).flatten().max();
    let scaled = |share: Share| Share::of(share.tenths().into(), longest.map_or(0, Share::tenths).into());

    let row = |&choice: &usize| {
        let mut row =
            Row::of([case.label(choice), figure(standing.votes_for(choice)), standing.share(choice).to_string()]);
        row.cells.extend(comparison.map(|comparison| announced::cell(comparison, choice, standing)));
        let bar = Bar { length: scaled(standing.share(choice)), mark: announced_share(choice).map(scaled) };
        Row { is_marked: standing.leaders().contains(&choice), bar: Some(bar), ..row }
    };
    let mut columns = vec![Column::words("Choice"), Column::figures("Votes"), Column::figures("Share")];
    columns.extend(comparison.map(|_| Column::figures("Announced")));
    Table { columns, rows: ranking.iter().map(row).collect() }
}
