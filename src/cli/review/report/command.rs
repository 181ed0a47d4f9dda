//! The command that repeats a review: the one that was typed, less all that cannot change the report.

use std::any::TypeId;
use std::env;
use std::path::{Path, PathBuf};

use clap::Arg;

use crate::app::recount::{Filter, Ledger};
use crate::app::review::announced::grammar::announcement;
use crate::app::review::readings::shell_quoted;
use crate::cli::inputs::is_stdin;
use crate::cli::redact::MASK;
use crate::cli::review::audience::{Audience, has_secret};
use crate::cli::review::setup::names_senders;
use crate::cli::review::words::phrase::figure;
use crate::diagnostic::pluralize;

/// These options change how a review is run or where it goes, but nothing that it says.
const LEFT_OUT: [&str; 6] = ["audit", "color", "deny-warnings", "format", "report", "threads"];
const REPORT: &str = "--report report.html";

#[derive(Default)]
pub struct CommandLine {
    /// Each file, and each option with its value, quoted for a shell, and the audience to show it for.
    pub arguments: Vec<(String, Audience)>,
    /// Whether an absolute path was cut to the file's name.
    pub has_cut_path: bool,
    /// Whether the values of a filter were replaced by their number.
    pub has_counted_values: bool,
    /// Whether something was read that is no stored file.
    pub is_piped: bool,
}

impl CommandLine {
    /// The program's own arguments, which clap has accepted by the options in `definition`.
    /// `read` is every file that the review read.
    pub fn as_typed(definition: &clap::Command, read: &[PathBuf], ledger: &Ledger) -> Self {
        let mut typed = env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
        let is_piped = read.iter().any(|path| is_stdin(path) || !path.is_file());
        let mut command = Self { is_piped, ..Self::default() };
        let mut is_after_subcommand = false;
        let mut has_double_dash = false;
        while let Some(word) = typed.next() {
            match word.strip_prefix("--") {
                Some("") => {
                    has_double_dash = true;
                    break;
                }
                Some(option) => command.add_option(option, &mut typed, definition, ledger),
                None if is_after_subcommand => command.add_file(&word),
                None => is_after_subcommand = true,
            }
        }
        let report = if has_double_dash { format!("{REPORT} --") } else { REPORT.into() };
        command.arguments.push((report, Audience::Public));
        for file in typed {
            command.add_file(&file);
        }
        command
    }

    fn add_file(&mut self, path: &str) {
        let path = self.without_folders(path);
        self.arguments.push((shell_quoted(&path), Audience::Public));
    }

    /// Adds `option`, which is a name or `name=value`. If its value stands apart, that is the next word of `rest`.
    fn add_option(
        &mut self,
        option: &str,
        rest: &mut impl Iterator<Item = String>,
        definition: &clap::Command,
        ledger: &Ledger,
    ) {
        let name = option.split_once('=').map_or(option, |(name, _)| name);
        let has_name =
            |arg: &&Arg| arg.get_long() == Some(name) || arg.get_all_aliases().is_some_and(|all| all.contains(&name));
        let arg = definition.get_arguments().find(has_name);
        // The options of the program as a whole are not in the subcommand's definition.
        let takes_value = arg.map_or(name == "color", |arg| arg.get_action().takes_values());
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
        if name == "where"
            && let Ok(filter) = value.parse::<Filter>()
            && names_senders(&filter, ledger)
        {
            value = format!("{}={MASK} ({})", &filter.column, pluralize(figure(filter.values.len()), "value"));
            self.has_counted_values = true;
        }
        let argument = format!("--{name}{joint}{}", if takes_value { shell_quoted(&value) } else { value.clone() });
        // Announced figures identify nobody, however long they are, so they are not redacted.
        let is_harmless = name == "announced" && has_no_secret_name(&value);
        self.arguments.push((argument, if is_harmless { Audience::Private } else { Audience::Public }));
    }

    fn without_folders(&mut self, path: &str) -> String {
        let name = Path::new(path).file_name().filter(|_| Path::new(path).has_root());
        self.has_cut_path |= name.is_some();
        name.map_or(path.into(), |name| name.to_string_lossy().into())
    }
}

fn has_no_secret_name(announced: &str) -> bool {
    announcement(announced).is_ok_and(|(_, read)| !read.form.names().iter().any(|name| has_secret(name.0)))
}
