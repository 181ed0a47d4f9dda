//! Everything that the text, the JSON and the report are made from.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::{Path, PathBuf};

use crate::app::error::Error;
use crate::app::findings::Findings;
use crate::app::input::Digest;
use crate::app::recount::{Dimension, Filter, Group, LayoutSettings, Ledger, Rules};
use crate::app::review::announced::Claim;
use crate::app::review::{Change, Review};
use crate::diagnostic::{Code, Diagnostic};
use jiff::Timestamp;

use super::user_text::{UserText, shell_quoted};
use crate::cli::console::Console;
use crate::cli::inputs::is_stdin;
use crate::cli::poll::arguments::Resolved;

/// A reviewed poll, with every string that came from the user wrapped in a [`UserText`].
pub struct Case {
    pub review: Review,
    pub ledger: Ledger,
    pub rules: Rules,
    /// When voting was open. An end that is not set is the least or the greatest timestamp.
    pub open: Vec<Range<Timestamp>>,
    pub title: Option<UserText>,
    pub choices: Vec<Choice>,
    pub keywords: Vec<UserText>,
    pub conditions: Vec<Condition>,
    /// The dimensions of `--by` and of `--cap-per`.
    pub by: Vec<UserText>,
    pub cap_per: Vec<UserText>,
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
    pub digest: Digest,
    pub role: Role,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Input { messages: u64, senders: u64 },
    Rules,
    Barred,
    Roll,
}

impl Case {
    /// Reads the inputs, shows what was wrong with them, and reviews the poll.
    pub fn read(resolved: Resolved, claim: Option<Claim>, console: &mut Console) -> Result<Self, Error> {
        let folder = rules_folder(&resolved);
        let Resolved { settings, rules, run, files: layouts, inputs, rules_file, barred_list, roll, .. } = resolved;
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
        let others = [(rules_file, Role::Rules), (barred_list, Role::Barred), (roll, Role::Roll)];
        let others = others
            .iter()
            .filter_map(|(file, role)| file.as_ref().map(|(path, digest)| File::new(path, &folder, digest, *role)));
        let files: Vec<_> = inputs.chain(others).collect();

        Ok(Self {
            open: rules.spans(),
            title: settings.title.map(UserText::new),
            choices: choices(&rules),
            keywords: wrapped(rules.choices.keywords()),
            by: rules.by.iter().map(|dimension| UserText::new(dimension.to_string())).collect(),
            cap_per: rules.cap_per.iter().map(|dimension| UserText::new(dimension.to_string())).collect(),
            conditions: conditions(&layouts, &ledger),
            parts: ledger.parts().iter().map(|part| table_name(&files, &ledger, part.input(), part.name())).collect(),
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

    /// What a table is called that the library knows by this `name`, and that is in the `input` with this index.
    pub fn table_name(&self, input: usize, name: &str) -> UserText {
        table_name(&self.files, &self.ledger, input, name)
    }

    /// A group's value in each dimension.
    pub fn key(&self, group: &Group) -> Vec<Option<UserText>> {
        let value = |(dimension, value): (_, &Option<String>)| match dimension {
            // A source without a name is called by its files.
            &Dimension::Source => value.as_ref().map(|name| UserText::path(Path::new(name))),
            _ => value.as_ref().map(UserText::new),
        };
        self.rules.by.iter().zip(&group.key).map(value).collect()
    }

    /// The flags that make `change` for `tallygram poll`.
    pub fn flags(&self, change: Change) -> UserText {
        let windows = change.applied(&self.rules).map(|rules| rules.windows).filter(|new| *new != self.rules.windows);
        let windows = windows.iter().flat_map(|windows| windows.iter()).map(|window| {
            format!("--window {} ", shell_quoted(&format!("{}={}..{}", window.name, window.from, window.until)))
        });
        UserText::new(windows.chain([change.to_string()]).collect::<String>())
    }

    /// Whether the report hides any setting that a rules file may hold.
    pub fn has_secret_settings(&self) -> bool {
        let choices = self.choices.iter().flat_map(|choice| choice.aliases.iter().chain([&choice.label]));
        let conditions = self.conditions.iter().flat_map(|filter| filter.values.iter().chain([&filter.column]));
        let files = self.files.iter().map(|file| &file.path).chain(&self.parts);
        let windows = self.rules.windows.iter().map(|window| UserText::new(&window.name));
        let sources = self.ledger.parts().iter().map(|part| UserText::path(Path::new(part.source_name())));
        let others = [&self.keywords, &self.by, &self.cap_per].into_iter().flatten().chain(&self.title);
        self.conditions.iter().any(|condition| condition.names_senders)
            || choices.chain(conditions).chain(files).chain(others).any(UserText::has_secret)
            || windows.chain(sources).any(|name| name.has_secret())
    }
}

impl File {
    fn new(path: &Path, rules_folder: &Path, digest: &Digest, role: Role) -> Self {
        let path = if is_stdin(path) { Path::new("<stdin>") } else { path.strip_prefix(rules_folder).unwrap_or(path) };
        Self { path: UserText::path(path), digest: *digest, role }
    }
}

/// The path of an input as it was given, and then the sheet or member that `name` ends with.
fn table_name(files: &[File], ledger: &Ledger, input: usize, name: &str) -> UserText {
    files[input].path.followed_by(name.strip_prefix(&*ledger.inputs()[input].name).unwrap_or_default())
}

/// Whether `filter` selects rows by their sender.
pub fn names_senders(filter: &Filter, ledger: &Ledger) -> bool {
    ledger.parts().iter().any(|part| part.filters_sender(filter))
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
