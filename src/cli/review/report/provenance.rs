//! The end of the report: which files were read, and the command that repeats the review.

use crate::cli::review::case::{File, Role};
use crate::cli::review::command::CommandLine;
use crate::cli::review::user_text::UserText;
use crate::cli::review::words::{View, amount};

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
        let files = view.case.files.iter().zip(&view.files).enumerate();
        let files = files.filter(|&(index, (file, _))| index < items || !matches!(file.role, Role::Input { .. }));

        let arguments = &command.arguments[..command.arguments.len().min(items)];
        let left_out = (command.arguments.len() - arguments.len()) as u64;
        let show = |argument: &UserText, columns| argument.show(view.audience, columns);
        let shown: Vec<_> = arguments.iter().map(|argument| show(argument, COLUMNS_AN_ITEM * items)).collect();
        let is_abridged =
            left_out > 0 || arguments.iter().zip(&shown).any(|(whole, shown)| show(whole, usize::MAX) != *shown);
        let comment =
            if left_out > 0 { format!(" # and {}", amount(left_out, "more argument")) } else { String::new() };

        let obstacles = [
            (
                command.has_cut_path,
                "An absolute path is cut to the file's name. Write the file's own path in its place.",
            ),
            (command.is_piped, "Some data came from standard input or a pipe. Supply the same bytes in the same way."),
            (
                command.has_counted_values || arguments.iter().any(UserText::has_secret),
                "Something that could identify a person is hidden. Write that name or value in full again.",
            ),
            (
                arguments.iter().any(UserText::is_unprintable),
                "A name or value has characters that cannot be printed. Write it as it really is.",
            ),
            (is_abridged, "It is too long for this page, and is cut. Write it in full again."),
        ];
        Self {
            files: files.map(|(_, (file, name))| listed(view, file, name)).collect(),
            command: format!("tallygram review {}{comment}", shown.join(" ")),
            obstacles: obstacles.into_iter().filter_map(|(applies, obstacle)| applies.then_some(obstacle)).collect(),
        }
    }
}

fn listed(view: &View<'_>, file: &File, name: &str) -> ListedFile {
    let too_few = |entries: u64| {
        (entries < MIN_ENTRIES).then_some("No fingerprint is shown: with so few people in it, one could reveal them.")
    };
    let (content, withheld) = match file.role {
        Role::Input { messages, senders } => (amount(messages, "message"), too_few(senders)),
        Role::Barred => ("the barred senders".into(), too_few(view.case.rules.barred.len() as u64)),
        Role::Roll => ("the roll".into(), too_few(view.case.rules.roll.as_ref().map_or(0, |roll| roll.len() as u64))),
        Role::Rules => {
            let reason = "No fingerprint is shown: one could reveal what this page hides of the rules.";
            ("the rules".into(), view.case.has_secret_settings().then_some(reason))
        }
    };
    ListedFile {
        name: name.into(),
        about: format!("{content}, {}", amount(file.digest.size(), "byte")),
        hash: withheld.map_or_else(|| Ok(file.digest.to_string()), Err),
    }
}
