//! The command that repeats a review: the one that was typed, less all that cannot change the report.

use std::any::TypeId;
use std::collections::HashSet;
use std::env;
use std::path::{Path, PathBuf};

use clap::Arg;

use crate::app::recount::Filter;
use crate::app::review::announced::grammar::announcement;
use crate::app::review::variants::shell_quoted;
use crate::cli::redact::{MASK, redact, redact_label};
use crate::cli::review::words::view::View;

/// These options change how a review is run or where it goes, but nothing that it says.
const LEFT_OUT: [&str; 6] = ["audit", "color", "deny-warnings", "format", "report", "threads"];
/// The values of these options are labels, which the user wrote for the public to read.
const LABELS: [&str; 6] = ["alias", "announced", "choices", "keyword", "title", "window"];
const REPORT: &str = "--report report.html";

#[derive(Default)]
pub struct CommandLine {
    /// Each file, and each option with its value, redacted and quoted for a shell.
    pub arguments: Vec<String>,
    /// Whether an absolute path was cut to the file's name.
    pub has_cut_path: bool,
    /// Whether something was hidden that could identify a person.
    pub has_secret: bool,
}

impl CommandLine {
    /// The program's own arguments, which clap has accepted by these `options`.
    pub fn as_typed(options: &clap::Command, view: &View<'_>) -> Self {
        let files = view.setup.files.iter().enumerate();
        let unnamed: HashSet<_> =
            files.filter(|&(index, _)| !view.names_file(index)).map(|(_, file)| file.location.as_path()).collect();
        let mut typed = env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
        let mut command = Self::default();
        let mut is_after_subcommand = false;
        let mut has_double_dash = false;
        while let Some(word) = typed.next() {
            match word.strip_prefix("--") {
                Some("") => {
                    has_double_dash = true;
                    break;
                }
                Some(option) => command.add_option(option, &mut typed, options, view),
                None if is_after_subcommand => command.add_file(&word, &unnamed),
                None => is_after_subcommand = true,
            }
        }
        command.arguments.push(if has_double_dash { format!("{REPORT} --") } else { REPORT.into() });
        for file in typed {
            command.add_file(&file, &unnamed);
        }
        command
    }

    fn add_file(&mut self, path: &str, unnamed: &HashSet<&Path>) {
        let is_unnamed = path != "-" && unnamed.contains(Path::new(path));
        let name = if is_unnamed { path.into() } else { self.without_folders(path) };
        let shown = if is_unnamed { MASK.into() } else { redact(&name) };
        self.has_secret |= shown != name;
        self.arguments.push(shell_quoted(&shown));
    }

    /// Adds `option`, which is a name or `name=value`. If its value stands apart, that is the next word of `rest`.
    fn add_option(
        &mut self,
        option: &str,
        rest: &mut impl Iterator<Item = String>,
        options: &clap::Command,
        view: &View<'_>,
    ) {
        let name = option.split_once('=').map_or(option, |(name, _)| name);
        let has_name =
            |arg: &&Arg| arg.get_long() == Some(name) || arg.get_all_aliases().is_some_and(|all| all.contains(&name));
        let arg = options.get_arguments().find(has_name);
        // The options of the program as a whole are not among the subcommand's.
        let takes_value =
            arg.map_or(name == "color", |arg| arg.get_action().takes_values() && !arg.is_require_equals_set());
        let (joint, mut value) = match option.split_once('=') {
            Some((_, value)) => ("=", value.to_owned()),
            None if takes_value => (" ", rest.next().unwrap_or_default()),
            None => ("", String::new()),
        };
        if LEFT_OUT.contains(&name) {
            return;
        }
        if arg.is_some_and(|arg| arg.get_value_parser().type_id() == TypeId::of::<PathBuf>()) {
            value = self.without_folders(&value);
        }
        let shown = public_value(name, &value, view);
        self.has_secret |= shown != value;
        self.arguments.push(format!("--{name}{joint}{}", if joint.is_empty() { shown } else { shell_quoted(&shown) }));
    }

    fn without_folders(&mut self, path: &str) -> String {
        let name = Path::new(path).file_name().filter(|_| Path::new(path).has_root());
        self.has_cut_path |= name.is_some();
        name.map_or(path.into(), |name| name.to_string_lossy().into())
    }
}

/// What the public sees of the `value` of the option with this `name`.
fn public_value(name: &str, value: &str, view: &View<'_>) -> String {
    if name == "where"
        && let Ok(filter) = value.parse::<Filter>()
        && !view.setup.conditions.iter().any(|known| known.values == filter.values && view.names_values(known))
    {
        return format!("{}={MASK}", redact(&filter.column));
    }
    match name {
        "sheet" if !names_sheet(value, view) => MASK.into(),
        // Announced figures identify nobody, however long they are.
        "announced" if has_no_secret_name(value) => value.into(),
        _ if LABELS.contains(&name) => redact_label(value),
        _ => redact(value),
    }
}

fn names_sheet(sheet: &str, view: &View<'_>) -> bool {
    let ending = format!("#{}", sheet.to_lowercase());
    let mut parts = view.review.ledger.parts().iter().enumerate();
    parts.all(|(index, part)| view.names_parts([index]) || !part.name.to_lowercase().ends_with(&ending))
}

fn has_no_secret_name(announced: &str) -> bool {
    announcement(announced).is_ok_and(|(_, read)| read.form.names().iter().all(|name| redact_label(name.0) == name.0))
}
