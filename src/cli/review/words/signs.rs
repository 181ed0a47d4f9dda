//! Was the vote coordinated? Wherever a sign is shown, the text also says what it does not show.

use jiff::{RoundMode, Timestamp, TimestampRound, Unit};

use super::outcome::{comparison_table, hypothetical, question};
use super::phrase::{Answer, agreeing, distinct, figure};
use super::table::Table;
use super::view::View;
use crate::app::review::signs::{NumberRange, Pattern, Sign, Untested, Voter};
use crate::app::review::standing::Share;
use crate::cli::review::audience::Audience;
use crate::diagnostic::pluralize;

const NOT_FRAUD: &str = "A sign shows coordination, not fraud, and never changes the count.";
const INNOCENT_BLOCK: &str = "A contestant's workmates on one range of numbers look just like a block.";
const INNOCENT_ORDER: &str = "Replies to invitations that were sent in numerical order come in that order too, and so \
                              do messages that an operator held and then passed on by number.";

pub fn answer(view: &View<'_>) -> Answer {
    let signs = &view.review.signs;
    let is_untested = signs.blocks_untested.is_some() && signs.marches_untested.is_some();
    let (gist, mut details) = match &signs.found[..] {
        [] if is_untested => ("Coordination was not tested.".into(), Vec::new()),
        [] => ("No sign of coordination was found.".into(), vec!["That does not rule it out.".into()]),
        [sign] => ("There is a sign of coordination.".into(), vec![format!("{}.", heading(view, sign))]),
        found => (format!("There are {} signs of coordination.", figure(found.len())), vec![flagged(view)]),
    };
    if let Some(without) = &signs.without {
        details.push(format!("Without these senders, {}.", hypothetical(view, without, true)));
        if view.review.outcome_changes(without) {
            details.push(format!("That changes {}.", question(view)));
        }
        details.push(NOT_FRAUD.into());
        details.extend(innocent_causes(view));
    }
    details.extend(untested(view));
    Answer { topic: "Coordination", gist, details, is_notable: !signs.found.is_empty() }
}

fn flagged(view: &View<'_>) -> String {
    let signs = &view.review.signs;
    let senders = pluralize(figure(signs.flagged), "sender");
    match distinct(signs.found.iter().map(|sign| sign.choice))[..] {
        ref choices @ [largest, _, ..] => format!(
            "They cover {senders}, with {} different commonest choices; the largest sign is for {}.",
            choices.len(),
            view.name(largest)
        ),
        ref choice => format!("They cover {senders}, whose commonest choice is {}.", view.names(choice)),
    }
}

/// An honest cause for each kind of sign that was found.
fn innocent_causes(view: &View<'_>) -> impl Iterator<Item = String> {
    let cause = |sign: &Sign| if sign.pattern == Pattern::Block { INNOCENT_BLOCK } else { INNOCENT_ORDER };
    distinct(view.review.signs.found.iter().map(cause)).into_iter().map(String::from)
}

/// Which tests were not made, and which voters the tests leave out.
fn untested(view: &View<'_>) -> Vec<String> {
    const ORDER: &str = "Voting in numerical order was";
    let sentence = |subject: &str, untested: Untested| {
        let reason = match untested {
            Untested::NoTimes => "the messages have no times",
            Untested::NoSeconds => "the times have no seconds",
            Untested::NoNeighbours => {
                "nearly all the numbers are close together, which leaves none to compare them with"
            }
            Untested::NoNumbers => "no voter has a phone number",
            Untested::FewVoters if subject == ORDER => "no one choice has enough voters",
            Untested::FewVoters => "too few senders voted",
        };
        format!("{subject} not tested: {reason}.")
    };
    let signs = &view.review.signs;
    let mut sentences = Vec::new();
    if let Some(both) = signs.blocks_untested.filter(|_| signs.blocks_untested == signs.marches_untested) {
        sentences.push(sentence("Blocks of close numbers and voting in numerical order were", both));
    } else {
        sentences.extend(signs.blocks_untested.map(|untested| sentence("Blocks of close numbers were", untested)));
        sentences.extend(signs.marches_untested.map(|untested| sentence(ORDER, untested)));
    }
    if signs.voters_with_ids > 0 && signs.blocks_untested != Some(Untested::NoNumbers) {
        let voters = signs.voters_with_ids;
        let with_ids = agreeing(voters, "with an id", "with ids");
        sentences.push(format!(
            "The tests use phone numbers alone, and leave out {} {with_ids}.",
            pluralize(figure(voters), "voter")
        ));
    }
    sentences
}

/// What was looked for, and what the lack of a sign does not show.
pub fn introduction(view: &View<'_>) -> Vec<String> {
    let signs = &view.review.signs;
    let mut sentences = vec![
        "There are two signs to look for: a block of close phone numbers that agree more than their neighbours do, \
         and numbers that start voting in numerical order."
            .into(),
    ];
    sentences.extend(untested(view));
    if signs.found.is_empty() && signs.blocks_untested.is_none() {
        sentences
            .push(if signs.marches_untested.is_none() { "Neither was found." } else { "No block was found." }.into());
    }
    if signs.found.iter().map(|sign| sign.whole().senders).sum::<u64>() > signs.flagged {
        sentences.push("Some senders are in more than one sign.".into());
    }
    sentences.push("The tests cannot see scattered SIM cards, timers or paid voters.".into());
    sentences
}

/// What must stand wherever signs are shown.
pub fn caution(view: &View<'_>) -> Vec<String> {
    let nobody = "Nor does it show who arranged it, or that a contestant knew.";
    [NOT_FRAUD.into(), nobody.into()].into_iter().chain(innocent_causes(view)).collect()
}

/// `A block of 400 consecutive numbers voted for Ben`
pub fn heading(view: &View<'_>, sign: &Sign) -> String {
    let senders = figure(sign.whole().senders);
    let name = view.name(sign.choice);
    let is_unbroken = matches!(sign.ranges[..], [range] if range.last - range.first < range.senders);
    match sign.pattern {
        Pattern::March { .. } => format!("{senders} numbers voted for {name} in numerical order"),
        Pattern::Block if is_unbroken => format!("A block of {senders} consecutive numbers voted for {name}"),
        Pattern::Block => format!("A block of {senders} close numbers voted for {name}"),
    }
}

/// The details of a sign. It knows only each sender's commonest choice, and so must not be said to show all their votes.
pub fn particulars(view: &View<'_>, sign: &Sign) -> Vec<String> {
    let whole = sign.whole();
    let name = view.name(sign.choice);
    let (ranges, there, tested) = match sign.ranges.len() {
        1 => (String::new(), "from the first of them to the last", "That"),
        ranges => (format!("in {} ranges ", figure(ranges)), "in those ranges", "In at least one, that"),
    };
    let place = match view.audience {
        Audience::Private => format!("between +{} and +{}", whole.first, whole.last),
        Audience::Public => public_whereabouts(whole),
    };
    let pattern = if let Pattern::March { upwards } = sign.pattern {
        let direction = if upwards { "rising" } else { "falling" };
        format!("Their commonest choice is {name}, and they began to vote in roughly {direction} order of number.")
    } else {
        let part =
            if whole.senders == whole.voters { "all".into() } else { format!("{} of the", figure(whole.senders)) };
        format!(
            "The commonest choice is {name} for {part} {} {there}. \
             {tested} is more agreement than chance explains, even among neighbours.",
            pluralize(figure(whole.voters), "voter")
        )
    };
    let votes = format!(
        "For all choices together they cast {}, or {} of all that count.",
        pluralize(figure(whole.votes), "vote"),
        Share::of(whole.votes, view.review.standing.total())
    );
    [format!("They lie {ranges}{place}."), pattern].into_iter().chain(times(view, sign)).chain([votes]).collect()
}

/// When the senders of a sign began to vote. It is to the minute, so that it does not single out the first or last.
fn times(view: &View<'_>, sign: &Sign) -> Option<String> {
    let mut times: Vec<_> = view.review.signs.flagged_by(sign).filter_map(Voter::time).collect();
    times.sort_unstable();
    let span = |left_out: usize| {
        let minute = |time: &Timestamp, mode| time.round(TimestampRound::new().smallest(Unit::Minute).mode(mode)).ok();
        let start = minute(times.get(left_out)?, RoundMode::Floor)?;
        let end = minute(times.iter().nth_back(left_out)?, RoundMode::Ceil)?;
        let preposition = if view.clock.has_only_dates { "on" } else { "at" };
        Some(if start == end {
            format!("{preposition} {}", view.clock.zoned(start))
        } else {
            view.clock.span(start, end)
        })
    };
    let (all, half) = (span(0)?, span(times.len() / 4)?);
    let half = if half == all { String::new() } else { format!(", half of them {half}") };
    Some(format!("Their first valid messages came {all}{half}."))
}

/// Where a range lies, given by the leading digits that all its numbers share.
///
/// Showing both ends would give away the round numbers between them. And so that no number in it can be guessed, at
/// least four digits are hidden, and enough that the range fills at most a tenth of what is shown.
fn public_whereabouts(range: NumberRange) -> String {
    let conceals = |&hidden: &u32| {
        let room = 10_u64.pow(hidden);
        range.first / room == range.last / room && range.last - range.first < room / 10
    };
    match (4..19).find(conceals).map(|hidden| (range.first / 10_u64.pow(hidden), hidden)) {
        Some((shared @ 1.., hidden)) => format!("among the numbers +{shared}{}", "•".repeat(hidden as usize)),
        _ => "among numbers that are too far apart to name".into(),
    }
}

/// The result without the flagged senders, beside the true one.
pub fn table(view: &View<'_>) -> Option<Table> {
    let signs = &view.review.signs;
    let name = format!("Without the {}", pluralize(figure(signs.flagged), "flagged sender"));
    Some(comparison_table(view, "Result", vec![(name.into(), signs.without.as_ref()?)], true))
}
