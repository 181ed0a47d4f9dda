//! From settings to the rules, the files and their layouts.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::keys::{LayoutSettings, Settings};
use crate::diagnostic::{Code, Diagnostic, Spot, escape, quote};
use crate::error::Error;
use crate::input::Source;
use crate::phone::{self, Reading};
use crate::poll::layout::{Columns, Input, Layout};
use crate::poll::rules::Rules;
use crate::records::Column;

impl Settings {
    /// These settings with each key of `flags` in place of their own, and of every source's.
    #[must_use]
    pub fn overridden_by(mut self, flags: &Self) -> Self {
        let taken = [self.take_from(flags), self.layout.take_from(&flags.layout)].concat();
        self.places.retain(|key, _| !taken.iter().any(|taken| key.split('.').next() == Some(taken)));
        self.sources.iter_mut().for_each(|source| _ = source.layout.take_from(&flags.layout));
        self
    }

    /// The rules, with nobody barred: [`Barred::read`](crate::poll::Barred::read) reads that list.
    ///
    /// # Errors
    ///
    /// If the settings contradict each other: see [`Settings::blame`].
    pub fn rules(&self) -> Result<Rules, Error> {
        let mut choices = self.choices.clone().unwrap_or_default();
        for alias in self.aliases.iter().flatten() {
            let key = Some(format!("alias.{}", alias.label)).filter(|key| self.places.contains_key(key));
            choices = choices.with_alias(alias).map_err(|why| self.blame(key.as_deref().unwrap_or("alias"), why))?;
        }
        for keyword in self.keywords.iter().flatten() {
            choices = choices.with_keyword(keyword).map_err(|why| self.blame("keyword", why))?;
        }
        let contest = Rules::default();
        let mut rules = Rules {
            choices: choices
                .with_matching(self.matching.unwrap_or_default())
                .map_err(|why| self.blame("match", why))?,
            votes_per_sender: self.votes_per_sender.unwrap_or(contest.votes_per_sender),
            votes_per_choice: self.votes_per_choice.unwrap_or(contest.votes_per_choice),
            keep: self.keep.unwrap_or_default(),
            merge_overlap: self.merge_overlap.unwrap_or_default(),
            skip_invalid: self.skip_invalid.unwrap_or_default(),
            outcome: self.outcome,
            ..contest
        };
        let choices = rules.choices.labels().len();
        if let Some(cutoff) = self.outcome.filter(|cutoff| cutoff.count() >= choices) {
            return Err(self
                .blame("outcome", format!("--outcome {cutoff} leaves none of the {choices} choices across the line")));
        }
        let (format, zone) = (self.layout.time_format.as_ref(), self.layout.time_zone.as_ref());
        rules
            .set_window([self.from.as_ref(), self.until.as_ref()], format, zone)
            .map_err(|(key, why)| self.blame(key, why))?;
        if let Some(assumed) = &mut rules.zones.assumed {
            let own = |key: &&str| assumed.excerpt().starts_with(&format!("--{key}"));
            *assumed =
                ["from", "until"].into_iter().find(own).and_then(|key| self.places.get(key)).unwrap_or(assumed).clone();
        }
        Ok(rules)
    }

    /// The list of barred senders, if there is one.
    #[must_use]
    pub fn barred_list(&self) -> Option<&Path> {
        self.barred.as_deref().filter(|path| *path != Path::new("none"))
    }

    /// The files of all sources, each pattern's by name, with their layouts.
    ///
    /// # Errors
    ///
    /// [`Error::Rules`] for a pattern that matches nothing, or a file that two of them match.
    pub fn files(&self) -> Result<Vec<(PathBuf, LayoutSettings)>, Error> {
        let (mut files, mut seen) = (Vec::new(), HashSet::new());
        for source in &self.sources {
            let mut layout = self.layout.clone();
            layout.take_from(&source.layout);
            for (pattern, spot) in &source.files {
                for path in self.matches(pattern).map_err(|why| fault(spot, why))? {
                    if !seen.insert(path.canonicalize().unwrap_or_else(|_| path.clone())) {
                        let name = escape(path.as_os_str().as_encoded_bytes());
                        return Err(fault(spot, format!("{name} is named a second time, and would count twice")));
                    }
                    files.push((path, layout.clone()));
                }
            }
        }
        Ok(files)
    }

    /// The error for what is wrong with a key's value: [`Error::Rules`] with its place if a rules file
    /// gave it, and [`Error::Usage`] otherwise.
    #[must_use]
    pub fn blame(&self, key: &str, why: impl std::fmt::Display) -> Error {
        self.places.get(key).map_or_else(|| Error::Usage(why.to_string()), |spot| fault(spot, why.to_string()))
    }

    fn matches(&self, pattern: &str) -> Result<Vec<PathBuf>, String> {
        // A file's own name may hold the signs of a pattern.
        let plain = self.folder.join(pattern);
        if plain.exists() {
            return Ok(vec![plain]);
        }
        let whole = Path::new(&glob::Pattern::escape(&self.folder.to_string_lossy())).join(pattern);
        let options = glob::MatchOptions { require_literal_leading_dot: true, ..glob::MatchOptions::new() };
        let found = glob::glob_with(&whole.to_string_lossy(), options)
            .map_err(|why| format!("{} is no pattern: {}", quote(pattern), why.msg))?;
        let mut paths = found.collect::<Result<Vec<_>, _>>().map_err(|why| escape(why.to_string().as_bytes()))?;
        paths.retain(|path| !path.is_dir());
        if paths.is_empty() { Err(format!("no file matches {}", quote(pattern))) } else { Ok(paths) }
    }
}

fn fault(spot: &Spot, message: String) -> Error {
    Error::Rules(Diagnostic::new(Code::InvalidRules, spot.clone()).with_message(message))
}

impl LayoutSettings {
    /// How senders are read.
    #[must_use]
    pub fn phones(&self) -> phone::Parser {
        let reading = match (self.strict, self.loose) {
            (Some(true), _) => Reading::Strict,
            (_, Some(true)) => Reading::Loose,
            _ => Reading::Default,
        };
        let parser = phone::Parser::default().with_reading(reading);
        let parser = self.country.map_or(parser, |country| parser.with_country(country.code()));
        self.area.map_or(parser, |area| parser.with_area(area))
    }

    /// `source` in this layout.
    ///
    /// # Errors
    ///
    /// [`Error::Usage`] for an unknown encoding, or more than two columns of times.
    pub fn input<'a>(&self, source: Source<'a>) -> Result<Input<'a>, Error> {
        let Self {
            kind,
            sheet,
            phone_column,
            content_column,
            direction_column,
            id_column,
            filters,
            time_format,
            time_zone,
            ..
        } = self.clone();
        let (time, clock) = match self.time_columns.as_deref().unwrap_or_default() {
            [] => Default::default(),
            [time] => (time.clone(), Column::Detect),
            [date, clock] if ![date, clock].contains(&&Column::Absent) => (date.clone(), clock.clone()),
            _ => return Err(Error::Usage("--time-column takes one column, or the date's and the clock's".into())),
        };
        let [sender, content, direction, id] =
            [phone_column, content_column, direction_column, id_column].map(Option::unwrap_or_default);
        let columns = Columns { sender, content, time, direction, clock, id };
        let layout = Layout {
            kind,
            phones: self.phones(),
            sheet,
            columns,
            filters: filters.unwrap_or_default(),
            time_format,
            time_zone,
        };
        Ok(Input::new(if let Some(label) = &self.encoding { source.with_encoding(label)? } else { source }, layout))
    }
}
