//! From settings to the rules, the files and their layouts.

use std::collections::{HashMap, HashSet};
use std::ffi::OsStr;
use std::hash::BuildHasher;
use std::path::{Path, PathBuf};
use std::{fmt, fs, io};

use glob::{MatchOptions, Pattern};
use jiff::Timestamp;

use super::keys::{LayoutSettings, Settings, SourceSettings};
use crate::app::country::DefaultCountry;
use crate::app::error::Error;
use crate::app::findings::Findings;
use crate::app::input::{Digest, Hasher, Source, UnchangedFile};
use crate::app::recount::layout::{Columns, Input, Layout, Origin};
use crate::app::recount::places::{Places, invalid_rule};
use crate::app::recount::read::ListLayout;
use crate::app::recount::rules::{Dimension, Rules, Window, Zones, span};
use crate::app::recount::sender::{SenderKind, SenderList};
use crate::app::recount::vote::Choices;
use crate::app::table::Column;
use crate::app::time::{self, Fault, Moment, Resolver};
use crate::diagnostic::{Code, Spot, escape, quote};
use crate::phone::{self, Reading};

/// A poll that is ready to be read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Plan {
    /// The rules, with the barred list and the roll.
    pub rules: Rules,
    /// Each input's path and layout.
    pub files: Vec<(PathBuf, LayoutSettings)>,
    /// The path and digest of the barred list.
    pub(crate) barred_list: Option<(PathBuf, Digest)>,
    /// The same of the roll.
    pub(crate) roll: Option<(PathBuf, Digest)>,
    /// How a sender is written in a list for this poll.
    pub(crate) list_layout: ListLayout,
    /// The settings that it was made from.
    pub(crate) settings: Settings,
}

impl Plan {
    /// Every file that is read, and so must not be written.
    pub(crate) fn paths(&self) -> Vec<PathBuf> {
        let others = [&self.settings.file, &self.barred_list, &self.roll].into_iter().flatten().map(|(path, _)| path);
        self.files.iter().map(|(path, _)| path).chain(others).cloned().collect()
    }
}

impl Settings {
    /// Reads the rules file at `path`, and gives its digest too.
    ///
    /// # Errors
    ///
    /// As [`Settings::read`].
    pub fn open(path: &Path) -> Result<(Self, Digest), Error> {
        let (source, hasher) = open_hashed(path).map_err(|cause| Error::Read(shown(path), cause))?;
        let settings = Self::read(source, path.parent().unwrap_or(Path::new("")))?;
        let digest = hasher.digest();
        Ok((Self { file: Some((path.into(), digest)), ..settings }, digest))
    }

    /// These settings with each key of `flags` in place of their own, and of every source's layout.
    pub(crate) fn overridden_by(mut self, flags: &Self) -> Self {
        let taken = [self.take_from(flags), self.layout.take_from(&flags.layout)].concat();
        self.places.0.retain(|key, _| !taken.iter().any(|taken| key.split('.').next() == Some(taken)));
        for source in &mut self.sources {
            source.layout.take_from(&flags.layout);
        }
        self
    }

    /// Finds the sources' files, and reads the barred list and the roll. If there are `paths`, they take the
    /// place of the sources, and have the layout at the top.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] for a faulty list, which `findings` then show. If the settings contradict each other
    /// or a file is missing: [`Error::Rules`] with the line of a rules file, or else [`Error::Usage`].
    pub fn resolve(&self, paths: &[PathBuf], findings: &mut Findings) -> Result<Plan, Error> {
        let mut rules = self.rules_without_lists()?;
        let mut files = match paths {
            [] => self.source_files(&mut rules.zones)?,
            _ => paths.iter().map(|path| (path.clone(), self.layout.clone())).collect(),
        };
        mark_copies(&mut files);
        if self.roll_column.is_some() && self.roll.is_none() {
            return Err(self.blame("roll-column", "--roll-column needs --roll"));
        }
        let list_layout = self.list_layout(&files);
        let roll_layout = ListLayout { is_roll: true, column: self.roll_column.clone(), ..list_layout.clone() };
        let mut plan = Plan { rules, files, barred_list: None, roll: None, list_layout, settings: self.clone() };
        if let Some(path) = unless_none(self.barred.as_deref()) {
            let (list, digest) = self.read_list("barred", path, &plan.list_layout, None, findings)?;
            plan.rules.barred = list;
            plan.barred_list = Some((path.into(), digest));
        }
        if let Some(path) = unless_none(self.roll.as_deref()) {
            let (list, digest) =
                self.read_list("roll", path, &roll_layout, self.layout.encoding.as_deref(), findings)?;
            if list.is_empty() {
                return Err(self.blame("roll", format!("the roll {} is empty, so nobody could vote", shown(path))));
            }
            plan.rules.roll = Some(list);
            plan.roll = Some((path.into(), digest));
        }
        Ok(plan)
    }

    /// The error for what is wrong with a key's value. It shows the place, if a rules file gave it.
    pub(crate) fn blame(&self, key: &str, why: impl fmt::Display) -> Error {
        self.places.blame(key, why)
    }

    pub(crate) fn rules_without_lists(&self) -> Result<Rules, Error> {
        let contest = Rules::default();
        let choices = self.resolved_choices()?;
        let mut zones = Zones::default();
        let [from, until] = self.span([&self.from, &self.until], &self.places, &mut zones)?;
        let rules = Rules {
            choices,
            votes_per_sender: self.votes_per_sender.unwrap_or(contest.votes_per_sender),
            votes_per_choice: self.votes_per_choice.unwrap_or(contest.votes_per_choice),
            cap_per: distinct(self.cap_per.iter().flatten()),
            keep: self.keep.unwrap_or_default(),
            from,
            until,
            windows: self.resolved_windows(&mut zones)?,
            time_zone: self.layout.time_zone.clone().map(Into::into),
            merge_overlap: self.merge_overlap,
            skip_invalid: self.skip_invalid.unwrap_or_default(),
            by: distinct(self.by.iter().flatten()),
            outcome: self.outcome,
            accept: self.accept.clone().unwrap_or_default(),
            zones,
            places: self.places.clone(),
            ..contest
        };
        rules.check().map(|()| rules)
    }

    fn resolved_choices(&self) -> Result<Choices, Error> {
        let labels = self.choices.clone().unwrap_or_default();
        let aliases = self.aliases.as_deref().unwrap_or_default();
        let mut choices = labels.clone().with_aliases(aliases).map_err(|why| {
            // The alias to blame is the first with which they no longer fit together.
            let counts: Vec<_> = (1..=aliases.len()).collect();
            let fitting = counts.partition_point(|&count| labels.clone().with_aliases(&aliases[..count]).is_ok());
            let first_why = labels.clone().with_aliases(aliases.iter().take(fitting + 1)).err().unwrap_or(why);
            self.places.blame_entry("alias", aliases.get(fitting).map_or("", |alias| &alias.label), first_why)
        })?;
        for keyword in self.keywords.iter().flatten() {
            choices = choices.with_keyword(keyword).map_err(|why| self.blame("keyword", why))?;
        }
        match self.matching {
            Some(matching) => choices.with_matching(matching).map_err(|why| self.blame("match", why)),
            None => Ok(choices),
        }
    }

    fn resolved_windows(&self, zones: &mut Zones) -> Result<Vec<Window>, Error> {
        let mut windows = Vec::new();
        for (window, position) in self.windows.iter().flatten().zip(1_usize..) {
            let name = window.name.clone().unwrap_or_else(|| position.to_string());
            let place = self.places.of_entry("window", &name);
            let from = self.timestamp("--window", &window.from, place, zones)?;
            windows.push(Window { name, from, until: self.timestamp("--window", &window.until, place, zones)? });
        }
        windows.sort_by_key(|window| window.from);
        Ok(windows)
    }

    /// The `from` and `until` of the poll, or of one source.
    fn span(
        &self,
        ends: [&Option<Moment>; 2],
        places: &Places,
        zones: &mut Zones,
    ) -> Result<[Option<Timestamp>; 2], Error> {
        let mut end = |key: &str, moment: &Option<Moment>| {
            moment
                .as_ref()
                .map(|moment| self.timestamp(&format!("--{key}"), moment, places.0.get(key), zones))
                .transpose()
        };
        let (from, until) = (end("from", ends[0])?, end("until", ends[1])?);
        if span(from, until).is_empty() {
            Err(places.blame("until", "--from must come before --until"))
        } else {
            Ok([from, until])
        }
    }

    /// The instant of a time that is written in the format and zone at the top.
    fn timestamp(
        &self,
        flag: &str,
        moment: &Moment,
        place: Option<&Spot>,
        zones: &mut Zones,
    ) -> Result<Timestamp, Error> {
        let resolved = Resolver::new(self.layout.time_format.as_ref(), self.layout.time_zone.as_ref()).moment(moment);
        let text = moment.to_string();
        zones.add(&resolved, || place.cloned().unwrap_or_else(|| Spot::on_command_line(flag, &text)));
        match resolved.readings {
            [Ok(one), Ok(other)] if one == other => Ok(time::timestamp(one)),
            [Ok(only), Err(Fault::NoSuchDay)] | [Err(Fault::NoSuchDay), Ok(only)] => Ok(time::timestamp(only)),
            _ => {
                let why = match resolved.fault() {
                    None => "day and month could be swapped; write the year first",
                    Some(Fault::AmbiguousClock) => Code::AmbiguousClock.rule(),
                    Some(Fault::ShortYear) => "write the year first, with four digits",
                    Some(Fault::UnknownZone) => {
                        "write an offset, or pass --time-zone with the place that has this time"
                    }
                    Some(_) => "there is no such time",
                };
                Err(invalid_rule(place, format!("{flag} {}: {why}", quote(text))))
            }
        }
    }

    fn source_files(&self, zones: &mut Zones) -> Result<Vec<(PathBuf, LayoutSettings)>, Error> {
        let mut files = Vec::new();
        let mut seen = HashSet::new();
        for (index, source) in self.sources.iter().enumerate() {
            let mut layout = self.source_layout(index, source, zones)?;
            for (pattern, spot) in &source.files {
                let paths = matches(&self.folder, pattern).map_err(|why| invalid_rule(Some(spot), why))?;
                layout.origin.wildcard = (paths.len() > 1).then_some(files.len());
                for path in paths {
                    if !seen.insert(file_identity(&path)) {
                        let why = format!("{} is named a second time, and would count twice", shown(&path));
                        return Err(invalid_rule(Some(spot), why));
                    }
                    files.push((path, layout.clone()));
                }
            }
        }
        Ok(files)
    }

    fn source_layout(&self, index: usize, source: &SourceSettings, zones: &mut Zones) -> Result<LayoutSettings, Error> {
        let [from, until] = self.span([&source.from, &source.until], &source.places, zones)?;
        let patterns: Vec<_> = source.files.iter().map(|(pattern, _)| &**pattern).collect();
        let name = source.name.clone().unwrap_or_else(|| patterns.join(", "));
        let origin = Origin { name: Some(name), from, until, source: Some(index), ..Origin::default() };
        let mut layout = LayoutSettings { origin, ..self.layout.clone() };
        layout.take_from(&source.layout);
        Ok(layout)
    }

    fn list_layout(&self, files: &[(PathBuf, LayoutSettings)]) -> ListLayout {
        let layouts = || files.iter().map(|(_, layout)| layout).chain(files.is_empty().then_some(&self.layout));
        let kind = |layout: &LayoutSettings| layout.sender_kind.unwrap_or_default();
        let mut with_phones = layouts().filter(|layout| kind(layout).is_phone());
        // A list without countries is in the poll's own, even if only the sources name that, provided that they agree.
        let phones = with_phones.next().map(|first| {
            let sources_agree =
                self.layout.country.is_none() && with_phones.all(|other| other.country == first.country);
            if sources_agree { first.phones() } else { self.layout.phones() }
        });
        let has_ids = layouts().any(|layout| kind(layout) == SenderKind::Id);
        ListLayout { phones, has_ids, is_roll: false, column: None }
    }

    fn read_list(
        &self,
        key: &str,
        path: &Path,
        layout: &ListLayout,
        encoding: Option<&str>,
        findings: &mut Findings,
    ) -> Result<(SenderList, Digest), Error> {
        if layout.phones.is_none() && !layout.has_ids {
            return Err(self.blame(key, format!("--{key} needs senders, and with --sender-kind none there are none")));
        }
        let (source, hasher) =
            open_hashed(path).map_err(|cause| self.blame(key, format!("cannot read {}: {cause}", shown(path))))?;
        let list = SenderList::read(in_encoding(source, encoding)?, layout, findings)?;
        Ok((list, hasher.digest()))
    }
}

impl LayoutSettings {
    /// How senders are read.
    pub(crate) fn phones(&self) -> phone::Parser {
        let reading = match (self.strict, self.loose) {
            (Some(true), _) => Reading::Strict,
            (_, Some(true)) => Reading::Loose,
            _ => Reading::Default,
        };
        let parser = phone::Parser::default().with_reading(reading);
        let parser = self.country.map_or(parser, |country| country.apply(parser));
        self.area.map_or(parser, |area| parser.with_area(area))
    }

    /// `source` in this layout.
    ///
    /// # Errors
    ///
    /// [`Error::Usage`] for an unknown encoding, or options that contradict each other.
    pub fn input<'a>(&self, source: Source<'a>) -> Result<Input<'a>, Error> {
        let settings = self.clone();
        let time_columns = settings.time_columns.unwrap_or_default();
        if time_columns.len() > 1 && time_columns.contains(&Column::Absent) {
            return Err(Error::Usage("--time-column none cannot stand beside other columns of times".into()));
        }
        if self.strict == Some(true) && self.country == Some(DefaultCountry::None) {
            return Err(Error::Usage("--strict reads numbers by the contest's rules, which need a country".into()));
        }
        let mut time_columns = time_columns.into_iter();
        let columns = Columns {
            sender: settings.phone_column.unwrap_or_default(),
            content: settings.content_column.unwrap_or_default(),
            time: time_columns.next().unwrap_or_default(),
            direction: settings.direction_column.unwrap_or_default(),
            clock: time_columns.next().unwrap_or_default(),
            after_clock: time_columns.collect(),
            id: settings.id_column.unwrap_or_default(),
        };
        let layout = Layout {
            kind: settings.kind,
            phones: self.phones(),
            sheets: settings.sheets.unwrap_or_default(),
            pattern: settings.pattern,
            columns,
            filters: settings.filters.unwrap_or_default(),
            time_format: settings.time_format,
            time_zone: settings.time_zone,
            sender_kind: settings.sender_kind.unwrap_or_default(),
            origin: settings.origin,
        };
        Ok(Input::new(in_encoding(source, self.encoding.as_deref())?, layout))
    }
}

/// Marks each regular file that has the bytes of an earlier one. Only files of one size are read for that.
fn mark_copies(files: &mut [(PathBuf, LayoutSettings)]) {
    let size = |path: &Path| fs::metadata(path).ok().filter(fs::Metadata::is_file).map(|file| file.len());
    let mut sizes = HashMap::<_, usize>::new();
    for size in files.iter().filter_map(|(path, _)| size(path)) {
        *sizes.entry(size).or_default() += 1;
    }
    let mut originals = HashMap::new();
    for (path, layout) in files {
        if size(path).is_some_and(|size| sizes.get(&size) > Some(&1))
            && let Ok(digest) = fs::File::open(&path).and_then(Digest::of_reader)
        {
            layout.origin.copy_of = originals.insert(digest, shown(path));
        }
    }
}

/// A file, and what has its digest once it has been read.
fn open_hashed(path: &Path) -> io::Result<(Source<'static>, Hasher)> {
    let mut source = Source::new(&shown(path), UnchangedFile::open(path)?);
    let hasher = source.hasher.insert(Hasher::default()).clone();
    Ok((source, hasher))
}

fn in_encoding<'a>(source: Source<'a>, label: Option<&str>) -> Result<Source<'a>, Error> {
    match label {
        Some(label) => source.with_encoding(label),
        None => Ok(source),
    }
}

fn unless_none(path: Option<&Path>) -> Option<&Path> {
    path.filter(|path| *path != Path::new("none"))
}

fn distinct<'a>(dimensions: impl Iterator<Item = &'a Dimension>) -> Vec<Dimension> {
    let mut seen = HashSet::new();
    dimensions.filter(|&dimension| seen.insert(dimension)).cloned().collect()
}

fn shown(path: &Path) -> String {
    escape(path.as_os_str().as_encoded_bytes())
}

/// What two names of one file have in common, even if they are hard links.
///
/// Only the hash of a file's handle is kept, since thousands cannot be open at once. A pipe is not opened,
/// because that would wait for its writer.
pub(crate) fn file_identity(path: &Path) -> Result<u64, PathBuf> {
    let handle = path.is_file().then(|| same_file::Handle::from_path(path).ok()).flatten();
    let hash = handle.map(|handle| foldhash::quality::FixedState::default().hash_one(handle));
    hash.ok_or_else(|| path.canonicalize().unwrap_or_else(|_| path.into()))
}

/// The files that a path or pattern names, in the order of their names.
fn matches(folder: &Path, pattern: &str) -> Result<Vec<PathBuf>, String> {
    // A file's own name may hold the signs of a pattern.
    let plain = folder.join(pattern);
    if plain.exists() {
        return Ok(vec![plain]);
    }
    Pattern::new(pattern).map_err(|why| format!("{} is no valid wildcard: {}", quote(pattern), why.msg))?;
    let mut paths = Vec::new();
    expand(folder, &Path::new(pattern).iter().collect::<Vec<_>>(), &mut paths)?;
    paths.sort();
    if paths.is_empty() { Err(format!("no file matches {}", quote(pattern))) } else { Ok(paths) }
}

/// Adds the files below `path` that the rest of a pattern matches.
///
/// The glob crate's own walk panics on a name that is not UTF-8, or passes over it, which would lose a file of votes.
fn expand(path: &Path, steps: &[&OsStr], found: &mut Vec<PathBuf>) -> Result<(), String> {
    let Some((step, rest)) = steps.split_first() else {
        found.extend((path.exists() && !path.is_dir()).then(|| path.to_owned()));
        return Ok(());
    };
    let text = step.to_string_lossy();
    let pattern = Pattern::new(&text).ok().filter(|_| Pattern::escape(&text) != text);
    let Some(pattern) = pattern else { return expand(&path.join(step), rest, found) };
    let folder = if path.as_os_str().is_empty() { Path::new(".") } else { path };
    if !folder.is_dir() {
        return Ok(());
    }
    let is_recursive = text == "**";
    if is_recursive {
        expand(path, rest, found)?;
    }
    let options = MatchOptions { require_literal_leading_dot: true, ..MatchOptions::new() };
    let unreadable = |cause| format!("cannot read {}: {cause}", shown(folder));
    for entry in fs::read_dir(folder).map_err(unreadable)? {
        let name = entry.map_err(unreadable)?.file_name();
        if pattern.matches_with(&name.to_string_lossy(), options) {
            expand(&path.join(name), if is_recursive { steps } else { rest }, found)?;
        }
    }
    Ok(())
}
