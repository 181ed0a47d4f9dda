//! The settings that decide votes and were not given. Real input is counted only once they are.

use jiff::tz::Offset;

use crate::app::findings::Findings;
use crate::app::recount::cutoff::Cutoff;
use crate::app::recount::doubt::DoubtKind;
use crate::app::recount::losses::Losses;
use crate::app::recount::places::setting;
use crate::app::recount::rules::{Rules, Zones};
use crate::app::recount::vote::{Choices, MAX_CHOICES, Matching};
use crate::diagnostic::{Code, Diagnostic, Spot, quote};
use crate::phone::{self, CompleteForm};

/// The readings of a text that the rules have not ruled out.
pub(super) struct WiderChoices {
    /// The poll's choices under each wider way of matching, unless one was given.
    matchings: Vec<Choices>,
    /// The numbers up to 99 under the widest way of matching that may apply, unless the choices were given.
    numbers: Option<Choices>,
}

impl WiderChoices {
    pub fn new(choices: &Choices) -> Self {
        let wider = Matching::ALL[1..].iter().filter(|_| !choices.is_matching_stated);
        let numbers = || {
            let matching = if choices.is_matching_stated { choices.matching() } else { Matching::FirstWord };
            let mut numbers = Choices::numbered(MAX_CHOICES).with_matching(matching).ok()?;
            for keyword in choices.keywords() {
                numbers = numbers.with_keyword(keyword).ok()?;
            }
            Some(numbers)
        };
        Self {
            matchings: wider.filter_map(|&matching| choices.clone().with_matching(matching).ok()).collect(),
            numbers: if choices.are_stated { None } else { numbers() },
        }
    }

    /// Whether `text` is a vote under any of them.
    pub fn have_vote(&self, text: &[u8]) -> bool {
        self.matchings.iter().chain(&self.numbers).any(|choices| choices.vote(text).is_some())
    }
}

/// What the messages show of the missing settings. Their likeliest values are known only once all is read.
#[derive(Debug, Default)]
pub(super) struct Missing {
    /// The first number that needs a country, and whether it could be one that lacks only its `+`.
    unsigned: Option<(Spot, bool)>,
    /// The first number that states its country, where none was named.
    pub signed: Option<CompleteForm>,
    pub zones: Zones,
    /// The first text that is a number above the default choices, and the largest such number.
    large_number: Option<(Spot, usize)>,
    /// Whether any received text names a choice.
    pub has_choice: bool,
}

impl Missing {
    /// Notes a sender whose complete form depends on the country.
    pub fn add_unsigned(&mut self, sender: &[u8], spot: impl FnOnce() -> Spot) {
        let international = || phone::Parser::default().without_country().number(sender);
        let is_international = || international().is_some_and(|number| number.is_possible() && sender.len() > 10);
        self.unsigned.get_or_insert_with(|| (spot(), is_international()));
    }

    /// Notes a text that names no choice, and could under a setting that was not given.
    pub fn add_text(&mut self, text: &[u8], wider: &WiderChoices, spot: &dyn Fn() -> Spot, findings: &mut Findings) {
        if let Some(index @ 4..) = wider.numbers.as_ref().and_then(|numbers| numbers.vote(text)) {
            let (_, largest) = self.large_number.get_or_insert_with(|| (spot(), 0));
            *largest = (index + 1).max(*largest);
        }
        if findings.has_asked(Code::LostReplies) {
            return;
        }
        if let Some((choices, index)) = wider.matchings.iter().find_map(|wider| Some((wider, wider.vote(text)?))) {
            let (label, matching) = (quote(&choices.labels()[index]), choices.matching());
            let question = Code::LostReplies
                .at(spot())
                .with_message(format!("{} is no vote as it stands, but could be one for {label}", quote(text)))
                .with_help(format!("pass {} to count such texts, or --match exact not to", setting("match", matching)));
            findings.ask(question);
        }
    }

    pub fn merge(&mut self, later: Self) {
        self.unsigned = self.unsigned.take().or(later.unsigned);
        self.signed = self.signed.or(later.signed);
        self.zones.merge(later.zones);
        if let Some((spot, number)) = later.large_number {
            let (_, largest) = self.large_number.get_or_insert((spot, 0));
            *largest = number.max(*largest);
        }
        self.has_choice |= later.has_choice;
    }

    /// Asks for the country, the zone and the choices, where the whole poll needs them.
    pub fn ask(&self, rules: &Rules, losses: &Losses, findings: &mut Findings) {
        let choices = self.choices(rules, losses).filter(|_| !findings.has_faults());
        for question in [self.country(rules), self.zone(rules), choices].into_iter().flatten() {
            findings.ask(question);
        }
    }

    fn country(&self, rules: &Rules) -> Option<Diagnostic> {
        let in_list = || rules.roll.iter().chain([&rules.barred]).find_map(|list| list.faults().unsigned.clone());
        let (spot, is_international) = self.unsigned.clone().or_else(|| Some((in_list()?, false)))?;
        let region = self.signed.and_then(CompleteForm::plan).and_then(|(plan, _)| plan.regions.first().copied());
        Some(country_question(spot, if is_international { Some("none") } else { region }))
    }

    fn zone(&self, rules: &Rules) -> Option<Diagnostic> {
        let mut zones = rules.zones.clone();
        // The library's caller has set the window as instants.
        let has_instants = rules.have_window() && zones.unknown.is_none();
        zones.merge(self.zones.clone());
        let question = match (zones.unknown, zones.known) {
            (Some(unknown), Some(known)) => Code::AssumedUtc
                .at(unknown)
                .with_message("this time has no zone, and is compared with times that have one")
                .with_related(known, "its zone is known"),
            (Some(unknown), None) if has_instants => Code::AssumedUtc.at(unknown),
            (None, Some(known)) if rules.day_key().is_some() && rules.time_zone.is_none() => Code::AssumedUtc
                .at(known)
                .with_message("the day on which this time falls depends on the zone")
                .with_label("which day?"),
            _ => return None,
        };
        let likeliest = zones.offset.map_or("Europe/London".into(), |offset: Offset| offset.to_string());
        let example = setting("time-zone", likeliest);
        Some(
            question
                .with_help(format!("name the zone in which the vote was held, such as {example}, even if it is UTC")),
        )
    }

    fn choices(&self, rules: &Rules, losses: &Losses) -> Option<Diagnostic> {
        if rules.choices.are_stated {
            return None;
        }
        let question = |spot: &Spot, message: &str, likeliest: String| {
            let help = format!("give their number or their labels, such as {}", setting("choices", likeliest));
            Some(Code::AssumedChoices.at(spot.clone()).with_message(message).with_help(help))
        };
        if let Some((spot, largest)) = &self.large_number {
            return question(spot, "this text could be a vote for a choice above 4", largest.to_string());
        }
        if let Some(spot) = losses.first.get(&DoubtKind::UnmatchedText).filter(|_| !self.has_choice) {
            let is_word = |text: &&str| !text.is_empty() && text.chars().all(char::is_alphanumeric);
            let words: Vec<_> =
                losses.texts.commonest().iter().map(|(text, _)| *text).filter(is_word).take(5).collect();
            let likeliest = if words.len() > 1 { words.join(",") } else { "yes,no".into() };
            return question(spot, "no text is a vote for a choice from 1 to 4", likeliest);
        }
        let cutoff @ Cutoff::Bottom(_) = rules.outcome? else { return None };
        let place = rules.places.0.get("outcome").cloned();
        let spot = place.unwrap_or_else(|| Spot::on_command_line("--outcome", &cutoff.to_string()));
        let why = "a choice that was not on offer would have the fewest votes";
        question(&spot, why, "4".into()).map(|question| question.with_label("of which choices?"))
    }
}

/// The question for a number at `spot` that has no country. `likeliest` is the value to suggest.
pub(super) fn country_question(spot: Spot, likeliest: Option<&str>) -> Diagnostic {
    let help = match likeliest {
        Some("none") => format!(
            "pass {} if every number begins with its calling code, or name the country, as in --country GB",
            setting("country", "none")
        ),
        region => format!(
            "name the country, such as {}; or pass --country none if every number begins with its calling code",
            setting("country", region.unwrap_or("GB"))
        ),
    };
    Code::AssumedCountry.at(spot).with_message("this number does not say which country it is in").with_help(help)
}
