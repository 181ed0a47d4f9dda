//! Was the vote coordinated? Whatever shows a sign also says what it does not show.

use tallygram::review::Share;
use tallygram::review::signs::{NumberRange, Pattern, Sign, Untested};

use super::phrase::{Answer, amount, figure};
use super::readings::compared;
use super::result::would_be;
use super::table::Table;
use crate::cli::review::case::Case;

const NOT_FRAUD: &str = "A sign shows coordination, not fraud, and never changes the count.";
const INNOCENT_BLOCK: &str = "A contestant's workmates on one range of numbers look just like a block.";
const INNOCENT_MARCH: &str = "An operator that passes on held messages in order of number looks just like a march.";

pub fn answer(case: &Case) -> Answer {
    let signs = &case.review.signs;
    let (gist, mut details) = match (&signs.found[..], signs.blocks_untested.and(signs.marches_untested)) {
        ([], Some(_)) => ("Coordination was not tested.".into(), Vec::new()),
        ([], None) => ("No sign of coordination was found.".into(), vec!["That does not rule it out.".into()]),
        ([sign], _) => ("There is a sign of coordination.".into(), vec![format!("{}.", heading(case, sign))]),
        (found, _) => (format!("There are {} signs of coordination.", figure(found.len() as u64)), vec![flagged(case)]),
    };
    if let Some(without) = &signs.without {
        details.push(format!("Without these senders, {}.", would_be(case, without)));
        details.push(NOT_FRAUD.into());
        details.extend(innocent(case).next());
    }
    details.extend(untested(case));
    Answer { topic: "Coordination", gist, details, is_notable: !signs.found.is_empty() }
}

fn flagged(case: &Case) -> String {
    let signs = &case.review.signs;
    let mut choices = Vec::new();
    for sign in &signs.found {
        if !choices.contains(&sign.choice) {
            choices.push(sign.choice);
        }
    }
    let whom = match choices[..] {
        [largest, _, ..] => {
            format!(
                "with {} different commonest choices; the largest sign is for {}",
                choices.len(),
                case.name(largest)
            )
        }
        _ => format!("whose commonest choice is {}", case.names(&choices)),
    };
    format!("They cover {}, {whom}.", amount(signs.flagged, "sender"))
}

/// An honest cause for each kind of sign that was found.
fn innocent(case: &Case) -> impl Iterator<Item = String> {
    let has = |block| case.review.signs.found.iter().any(|sign| (sign.pattern == Pattern::Block) == block);
    [(has(true), INNOCENT_BLOCK), (has(false), INNOCENT_MARCH)]
        .into_iter()
        .filter(|&(has, _)| has)
        .map(|(_, cause)| cause.into())
}

fn untested(case: &Case) -> Vec<String> {
    let why = |untested| match untested {
        Untested::NoTimes => "the messages have no times",
        Untested::NoSeconds => "the times have no seconds",
        Untested::NoNeighbours => "nearly all the numbers are close together, which leaves none to compare them with",
        _ => "too few senders voted",
    };
    let signs = &case.review.signs;
    if let Some(untested) = signs.blocks_untested.filter(|&untested| signs.marches_untested == Some(untested)) {
        return vec![format!(
            "Blocks of close numbers and voting in numerical order were not tested: {}.",
            why(untested)
        )];
    }
    let blocks =
        signs.blocks_untested.map(|untested| format!("Blocks of close numbers were not tested: {}.", why(untested)));
    let marches =
        signs.marches_untested.map(|untested| format!("Voting in numerical order was not tested: {}.", why(untested)));
    blocks.into_iter().chain(marches).collect()
}

/// What was looked for, and what a sign or the lack of one does not show.
pub fn introduction(case: &Case) -> Vec<String> {
    let mut sentences = vec![
        "There are two signs to look for: a block, in which close phone numbers agree more than their neighbours do, \
         and a march, in which numbers start voting in numerical order."
            .into(),
    ];
    sentences.extend(untested(case));
    let signs = &case.review.signs;
    match (signs.found.is_empty(), signs.blocks_untested, signs.marches_untested) {
        (false, ..) => {}
        (_, None, None) => sentences.push("Neither was found.".into()),
        (_, None, _) => sentences.push("No block was found.".into()),
        _ => {}
    }
    if signs.found.iter().map(|sign| sign.whole().senders).sum::<u64>() > signs.flagged {
        sentences.push("Some senders are in more than one sign.".into());
    }
    sentences.push("The tests cannot see scattered SIM cards, timers or paid voters.".into());
    sentences
}

/// What must stand wherever signs are shown.
pub fn caution(case: &Case) -> Vec<String> {
    let who = "Nor does it show who arranged it, or that a contestant knew.".into();
    [NOT_FRAUD.into(), who].into_iter().chain(innocent(case)).collect()
}

/// `A block of 400 consecutive numbers voted for Ben`
pub fn heading(case: &Case, sign: &Sign) -> String {
    let (senders, name) = (figure(sign.whole().senders), case.name(sign.choice));
    let is_unbroken = matches!(sign.ranges[..], [range] if range.last - range.first < range.senders);
    match sign.pattern {
        Pattern::March { .. } => format!("A march of {senders} numbers voted for {name}"),
        _ if is_unbroken => format!("A block of {senders} consecutive numbers voted for {name}"),
        _ => format!("A block of {senders} close numbers voted for {name}"),
    }
}

/// A sign's particulars. `whereabouts` says where its numbers lie. A sign knows only each sender's commonest choice,
/// and so must not be said to show all their votes.
pub fn particulars(case: &Case, sign: &Sign, whereabouts: fn(NumberRange) -> String) -> Vec<String> {
    let (whole, standing, name) = (sign.whole(), &case.review.standing, case.name(sign.choice));
    let (place, there, tested) = match sign.ranges.len() {
        1 => (format!("They lie {}.", whereabouts(whole)), "from the first of them to the last", "That"),
        ranges => {
            (format!("They lie in {ranges} ranges {}.", whereabouts(whole)), "in those ranges", "In at least one, that")
        }
    };
    let pattern = if let Pattern::March { upwards } = sign.pattern {
        let way = if upwards { "rising" } else { "falling" };
        format!("Their commonest choice is {name}, and they began to vote in roughly {way} order of number.")
    } else {
        let part =
            if whole.senders == whole.voters { "all".into() } else { format!("{} of the", figure(whole.senders)) };
        format!(
            "The commonest choice is {name} for {part} {} {there}. \
             {tested} is more agreement than chance explains, even among neighbours.",
            amount(whole.voters, "voter")
        )
    };
    let votes = format!(
        "For all choices together they cast {}, or {} of all that count.",
        amount(whole.votes, "vote"),
        Share::of(whole.votes, standing.total())
    );
    vec![place, pattern, votes]
}

/// The result without the flagged senders, beside the true one.
pub fn table(case: &Case) -> Option<Table> {
    let signs = &case.review.signs;
    let name = format!("Without the {}", amount(signs.flagged, "flagged sender"));
    Some(compared(case, "Result", vec![(name.into(), signs.without.as_ref()?)]))
}
