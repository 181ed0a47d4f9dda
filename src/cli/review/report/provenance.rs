//! The end of the report: which files were read, and the command that repeats the review.

use super::command::CommandLine;
use crate::cli::inputs::is_stdin;
use crate::cli::redact::{redact, redact_label};
use crate::cli::review::audience::{is_unprintable, isolated};
use crate::cli::review::setup::Role;
use crate::cli::review::words::phrase::figure;
use crate::cli::review::words::view::View;
use crate::diagnostic::pluralize;

/// An input with fewer distinct senders has no hash on the page, since trying every number would find them.
const MIN_SENDERS: u64 = 10;
/// How many columns an argument may have for each item that the page has room for.
const COLUMNS_AN_ITEM: usize = 10;

#[derive(Default)]
pub struct Provenance {
    pub files: Vec<ListedFile>,
    pub command: String,
    /// Each reason why the command cannot be run as it is printed, with the remedy.
    pub obstacles: Vec<&'static str>,
}

pub struct ListedFile {
    pub name: String,
    pub about: String,
    /// Its SHA-256, or why that is not shown.
    pub hash: Result<String, &'static str>,
}

impl Provenance {
    /// Lists no more than so many inputs, and as many arguments.
    pub fn new(view: &View<'_>, command: &CommandLine, items: usize) -> Self {
        let mut page = Self::default();
        for (index, file) in view.setup.files.iter().enumerate() {
            if index < items || file.role != Role::Input {
                page.files.push(listed_file(view, index));
            }
        }

        let mut has_unprintable = false;
        let mut is_abridged = command.arguments.len() > items;
        let mut arguments = Vec::new();
        for argument in command.arguments.iter().take(items) {
            let shown = isolated(argument, COLUMNS_AN_ITEM * items);
            has_unprintable |= is_unprintable(argument);
            is_abridged |= shown != isolated(argument, usize::MAX);
            arguments.push(shown);
        }
        let comment = match command.arguments.len() - arguments.len() {
            0 => String::new(),
            left_out => format!(" # and {}", pluralize(figure(left_out), "more argument")),
        };
        page.command = format!("tallygram review {}{comment}", arguments.join(" "));

        if command.has_cut_path {
            page.obstacles.push("An absolute path is cut to the file's name. Write the file's own path in its place.");
        }
        if view.setup.files.iter().any(|file| is_stdin(&file.location) || !file.location.is_file()) {
            page.obstacles.push("Some data came from standard input or a pipe. Supply the same bytes in the same way.");
        }
        if command.has_secret {
            page.obstacles
                .push("Something that could identify a person is hidden. Write that name or value in full again.");
        }
        if has_unprintable {
            page.obstacles.push("A name or value has characters that cannot be printed. Write it as it really is.");
        }
        if is_abridged {
            page.obstacles.push("It is too long for this page, and is cut. Write it in full again.");
        }
        page
    }
}

/// A file's size is left out, since it changes with the length of a single vote or number.
fn listed_file(view: &View<'_>, index: usize) -> ListedFile {
    const FEW_PEOPLE: &str = "No fingerprint is shown: with so few people in it, one could reveal them.";
    const LIST: &str = "No fingerprint is shown: one could reveal who is on the list.";
    const HIDDEN_RULES: &str = "No fingerprint is shown: one could reveal what this page hides of the rules.";
    let (review, file) = (view.review, &view.setup.files[index]);
    let (about, obstacle) = match file.role {
        Role::Input => (
            pluralize(figure(review.ledger.inputs()[index].messages), "message"),
            (review.facts.senders[index] < MIN_SENDERS).then_some(FEW_PEOPLE),
        ),
        Role::Barred => ("the barred senders".into(), Some(LIST)),
        Role::Roll => ("the roll".into(), Some(LIST)),
        Role::Rules => ("the rules".into(), has_secret_settings(view).then_some(HIDDEN_RULES)),
    };
    ListedFile { name: view.files[index].clone(), about, hash: obstacle.map_or(Ok(file.digest.to_string()), Err) }
}

/// Whether the report hides any setting that a rules file may hold.
fn has_secret_settings(view: &View<'_>) -> bool {
    let (rules, setup) = (view.review.rules, view.setup);
    let mut labels = [rules.choices.labels(), rules.choices.keywords(), setup.title.as_slice()].concat();
    labels.extend(rules.choices.aliases().iter().flatten().cloned());
    labels.extend(rules.windows.iter().map(|window| window.name.clone()));

    let mut names: Vec<_> = rules.by.iter().chain(&rules.cap_per).map(ToString::to_string).collect();
    names.extend(setup.files.iter().map(|file| view.audience.visible_path(&file.path).into()));
    for part in view.review.ledger.parts() {
        names.push(view.table_name(part.input, &part.name));
        names.push(view.audience.visible_path(part.source_name()).into());
    }
    for condition in &setup.conditions {
        names.extend(condition.values.iter().chain([&condition.column]).cloned());
    }
    labels.iter().any(|label| redact_label(label) != *label)
        || names.iter().any(|name| redact(name) != *name)
        || setup.conditions.iter().any(|condition| !view.names_values(condition))
        || (0..view.parts.len()).any(|part| !view.names_parts([part]))
}
