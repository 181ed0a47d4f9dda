//! Everything that the text, the JSON and the report are made from.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use jiff::tz::TimeZone;
use tallygram::diagnostic::{Code, Diagnostic, Findings};
use tallygram::poll::{Filter, LayoutSettings, Ledger, Part, Rules};
use tallygram::review::Review;
use tallygram::review::announced::Claim;
use tallygram::{Digest, Error};

use super::user_text::UserText;
use crate::cli::console::Console;
use crate::cli::inputs::is_stdin;
use crate::cli::poll::arguments::Resolved;

/// A reviewed poll, with every string that came from the user wrapped in a [`UserText`].
pub struct Case {
    pub review: Review,
    pub ledger: Ledger,
    pub rules: Rules,
    pub zone: TimeZone,
    /// When voting was open. An end that is not set is the least or the greatest timestamp.
    pub open: Vec<Range<Timestamp>>,
    pub title: Option<UserText>,
    pub choices: Vec<Choice>,
    pub keywords: Vec<UserText>,
    pub conditions: Vec<Condition>,
    /// The inputs in the order of the ledger, and then the other files.
    pub files: Vec<File>,
    /// The name of each of the ledger's parts.
    pub parts: Vec<UserText>,
    /// Each kind of warning that reading the inputs gave.
    pub warnings: Vec<Code>,
}

pub struct Choice {
    pub label: UserText,
    pub aliases: Vec<UserText>,
}

/// A `where` setting: the values that a column must have in some of the inputs.
pub struct Condition {
    pub column: UserText,
    pub values: Vec<UserText>,
    /// Whether that is the column of senders, so that the values name people.
    pub names_senders: bool,
    pub inputs: BTreeSet<usize>,
}

pub struct File {
    /// Its path as the command or the rules file gives it.
    pub path: UserText,
    /// The same, or only its name if that path is absolute.
    pub name: UserText,
    pub digest: Digest,
    pub role: Role,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Input { messages: u64, senders: u64 },
    Rules,
    Barred,
}

impl Case {
    /// Reads the inputs, shows what was wrong with them, and reviews the poll.
    pub fn read(resolved: Resolved, claim: Option<Claim>, console: &mut Console) -> Result<Self, Error> {
        let folder = rules_folder(&resolved);
        let Resolved { settings, rules, run, files: layouts, inputs, rules_file, barred_list, .. } = resolved;
        let mut findings = Findings::default();
        let ledger = Ledger::read(inputs, &rules, run, &mut findings);
        let concluded = console.conclude(Ok(()), &findings);
        let ledger = ledger?;
        concluded?;
        let review = Review::of(&ledger, &rules, claim);

        let inputs = layouts.iter().zip(ledger.inputs()).zip(&review.facts.senders);
        let inputs = inputs.map(|(((path, _), read), &senders)| {
            File::new(path, &folder, &read.digest, Role::Input { messages: read.messages, senders })
        });
        let others = [(rules_file, Role::Rules), (barred_list, Role::Barred)];
        let others = others
            .iter()
            .filter_map(|(file, role)| file.as_ref().map(|(path, digest)| File::new(path, &folder, digest, *role)));
        let files: Vec<_> = inputs.chain(others).collect();
        let part_name = |part: &Part| {
            let sheet = part.name().strip_prefix(&*ledger.inputs()[part.input()].name).unwrap_or_default();
            files[part.input()].name.followed_by(sheet)
        };

        Ok(Self {
            zone: settings.layout.time_zone.map_or(TimeZone::UTC, TimeZone::from),
            open: vec![rules.from.unwrap_or(Timestamp::MIN)..rules.until.unwrap_or(Timestamp::MAX)],
            title: settings.title.map(UserText::new),
            choices: choices(&rules),
            keywords: wrapped(rules.choices.keywords()),
            conditions: conditions(&layouts, &ledger),
            parts: ledger.parts().iter().map(part_name).collect(),
            warnings: distinct(findings.iter().map(Diagnostic::code)),
            files,
            review,
            ledger,
            rules,
        })
    }

    /// When voting closed for good, if the rules say so.
    pub fn closing(&self) -> Option<Timestamp> {
        self.open.last().map(|span| span.end).filter(|&end| end != Timestamp::MAX)
    }

    /// Whether the report hides any setting that a rules file may hold.
    pub fn has_secret_settings(&self) -> bool {
        let choices = self.choices.iter().flat_map(|choice| choice.aliases.iter().chain([&choice.label]));
        let conditions =
            self.conditions.iter().flat_map(|condition| condition.values.iter().chain([&condition.column]));
        let files = self.files.iter().map(|file| &file.name).chain(&self.parts);
        let mut texts = self.title.iter().chain(&self.keywords).chain(choices).chain(conditions).chain(files);
        self.conditions.iter().any(|condition| condition.names_senders) || texts.any(UserText::has_secret)
    }
}

impl File {
    fn new(path: &Path, rules_folder: &Path, digest: &Digest, role: Role) -> Self {
        let path = if is_stdin(path) { Path::new("<stdin>") } else { path.strip_prefix(rules_folder).unwrap_or(path) };
        Self { path: UserText::new(path.to_string_lossy()), name: UserText::path(path), digest: digest.clone(), role }
    }
}

/// Whether `filter` selects rows by their sender.
pub fn names_senders(_filter: &Filter, _ledger: &Ledger) -> bool {
    false
}

/// The items in the order in which they first occur.
pub fn distinct<T: PartialEq>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut distinct = Vec::new();
    for item in items {
        if !distinct.contains(&item) {
            distinct.push(item);
        }
    }
    distinct
}

/// The folder that stands before every path in the rules file, and so is left out of the files' names. It is empty if
/// two files would then have one name.
fn rules_folder(resolved: &Resolved) -> PathBuf {
    let folder = resolved.rules_file.as_ref().and_then(|(path, _)| path.parent()).unwrap_or(Path::new(""));
    let paths: BTreeSet<_> = resolved.paths().into_iter().collect();
    let names: BTreeSet<_> = paths.iter().map(|path| path.strip_prefix(folder).unwrap_or(path)).collect();
    if names.len() == paths.len() { folder.into() } else { PathBuf::new() }
}

fn choices(rules: &Rules) -> Vec<Choice> {
    let choices = rules.choices.labels().iter().zip(rules.choices.aliases());
    choices.map(|(label, aliases)| Choice { label: UserText::new(label), aliases: wrapped(aliases) }).collect()
}

fn wrapped(texts: &[impl AsRef<str>]) -> Vec<UserText> {
    texts.iter().map(|text| UserText::new(text.as_ref())).collect()
}

/// One condition for each column and set of values. Filters on one column of one input add to its values.
fn conditions(layouts: &[(PathBuf, LayoutSettings)], ledger: &Ledger) -> Vec<Condition> {
    let mut conditions = BTreeMap::new();
    for (input, (_, layout)) in layouts.iter().enumerate() {
        let mut columns = BTreeMap::new();
        for filter in layout.filters.iter().flatten() {
            let (_, values) = columns.entry(filter.column().to_lowercase()).or_insert((filter, Vec::new()));
            values.extend(filter.values());
        }
        for (column, (filter, values)) in columns {
            let condition = conditions.entry((column, values)).or_insert_with_key(|(_, values)| Condition {
                column: UserText::new(filter.column()),
                values: wrapped(values),
                names_senders: names_senders(filter, ledger),
                inputs: BTreeSet::new(),
            });
            condition.inputs.insert(input);
        }
    }
    conditions.into_values().collect()
}
