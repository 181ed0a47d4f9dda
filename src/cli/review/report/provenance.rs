//! The end of the report: which files were read, and the command that repeats the review.

use super::command::CommandLine;
use crate::app::recount::SenderList;
use crate::cli::review::audience::{Audience, has_secret, is_unprintable};
use crate::cli::review::setup::Role;
use crate::cli::review::words::phrase::figure;
use crate::cli::review::words::view::View;
use crate::diagnostic::pluralize;

/// A file with fewer distinct senders or entries has no hash on the page, since trying every number would find them.
const MIN_ENTRIES: u64 = 10;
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

        let mut has_secrets = command.has_counted_values;
        let mut has_unprintable = false;
        let mut is_abridged = command.arguments.len() > items;
        let mut arguments = Vec::new();
        for (argument, audience) in command.arguments.iter().take(items) {
            let shown = audience.show(argument, COLUMNS_AN_ITEM * items);
            has_secrets |= *audience == Audience::Public && has_secret(argument);
            has_unprintable |= is_unprintable(argument);
            is_abridged |= shown != audience.show(argument, usize::MAX);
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
        if command.is_piped {
            page.obstacles.push("Some data came from standard input or a pipe. Supply the same bytes in the same way.");
        }
        if has_secrets {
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

fn listed_file(view: &View<'_>, index: usize) -> ListedFile {
    const FEW_PEOPLE: &str = "No fingerprint is shown: with so few people in it, one could reveal them.";
    const HIDDEN_RULES: &str = "No fingerprint is shown: one could reveal what this page hides of the rules.";
    let (review, file) = (view.review, &view.setup.files[index]);
    let is_short = |list: &SenderList| (list.len() as u64) < MIN_ENTRIES;
    let content = match file.role {
        Role::Input => pluralize(figure(review.ledger.inputs()[index].messages), "message"),
        Role::Barred => "the barred senders".into(),
        Role::Roll => "the roll".into(),
        Role::Rules => "the rules".into(),
    };
    let hash = match file.role {
        Role::Input if review.facts.senders[index] < MIN_ENTRIES => Err(FEW_PEOPLE),
        Role::Barred if is_short(&review.rules.barred) => Err(FEW_PEOPLE),
        Role::Roll if review.rules.roll.as_ref().is_none_or(is_short) => Err(FEW_PEOPLE),
        Role::Rules if has_secret_settings(view) => Err(HIDDEN_RULES),
        _ => Ok(file.digest.to_string()),
    };
    ListedFile {
        name: view.files[index].clone(),
        about: format!("{content}, {}", pluralize(figure(file.digest.size()), "byte")),
        hash,
    }
}

/// Whether the report hides any setting that a rules file may hold.
fn has_secret_settings(view: &View<'_>) -> bool {
    let (rules, setup) = (view.review.rules, view.setup);
    let mut texts = [rules.choices.labels(), rules.choices.keywords(), setup.title.as_slice()].concat();
    texts.extend(rules.choices.aliases().iter().flatten().cloned());
    texts.extend(rules.by.iter().chain(&rules.cap_per).map(ToString::to_string));
    texts.extend(rules.windows.iter().map(|window| window.name.clone()));
    texts.extend(setup.files.iter().map(|file| view.audience.visible_path(&file.path).into()));
    for part in view.review.ledger.parts() {
        texts.push(view.table_name(part.input, &*part.name));
        texts.push(view.audience.visible_path(part.source_name()).into());
    }
    for condition in &setup.conditions {
        texts.extend(condition.values.iter().chain([&condition.column]).cloned());
    }
    setup.conditions.iter().any(|condition| condition.names_senders) || texts.iter().any(|text| has_secret(text))
}
