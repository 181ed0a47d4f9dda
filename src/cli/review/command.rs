//! The command that repeats a review.

use std::any::TypeId;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};

use super::paths::Names;
use crate::cli::inputs::is_stdin;

/// These change how a review is run or where it goes, but nothing that it says.
const LEFT_OUT: [&str; 4] = ["threads", "format", "report", "audit"];

/// The arguments as they were typed. It must be flattened before the others, as clap hands each value out only once.
#[derive(Debug)]
pub struct Typed(ArgMatches);

/// The words of a command, quoted for a shell, with its paths shortened.
pub struct Words {
    /// All that stands before the files.
    pub options: Vec<String>,
    pub files: Vec<String>,
    /// Whether there is no one folder from which all its paths start.
    pub is_scattered: bool,
    /// Whether something was read that is no stored file.
    pub is_piped: bool,
}

impl Typed {
    /// The options are in the order of `definition`. `read` is all that the review reads.
    pub fn words(&self, definition: &Command, names: &Names, read: &[PathBuf]) -> Words {
        let (mut options, mut files) = (vec!["tallygram".into(), "review".into()], Vec::new());
        let is_stored = |path: &Path| !is_stdin(path) && path.is_file();
        let mut starts = BTreeSet::new();
        let mut shortened = |path: &Path| {
            starts.extend(names.start(path).filter(|_| is_stored(path)));
            let name = names.short(path);
            // A file must not turn into standard input, or into no list at all.
            if ["-", "none"].contains(&&*name) && path.as_os_str() != &*name { format!("./{name}") } else { name }
        };
        let is_typed = |arg: &&Arg| self.0.value_source(arg.get_id().as_str()) == Some(ValueSource::CommandLine);
        let is_shown = |arg: &&Arg| arg.get_long().is_none_or(|flag| !LEFT_OUT.contains(&flag));
        for arg in definition.get_arguments().filter(is_typed).filter(is_shown) {
            let is_path = arg.get_value_parser().type_id() == TypeId::of::<PathBuf>();
            let values = self.0.get_raw(arg.get_id().as_str()).into_iter().flatten();
            let values =
                values.map(|value| if is_path { shortened(Path::new(value)) } else { value.to_string_lossy().into() });
            match arg.get_long() {
                Some(flag) if !arg.get_action().takes_values() => options.push(format!("--{flag}")),
                Some(flag) => options.extend(values.map(|value| {
                    format!("--{flag}{}{}", if value.starts_with('-') { '=' } else { ' ' }, quoted(&value))
                })),
                None => files.extend(values.map(|file| {
                    quoted(&if file.starts_with('-') && file != "-" { format!("./{file}") } else { file })
                })),
            }
        }
        Words { options, files, is_scattered: starts.len() > 1, is_piped: !read.iter().all(|path| is_stored(path)) }
    }
}

fn quoted(word: &str) -> String {
    let is_plain = !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric() || "%+,-./:=@_".contains(c));
    if is_plain { word.into() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}

impl FromArgMatches for Typed {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self(matches.clone()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        self.0.clone_from(matches);
        Ok(())
    }
}

impl Args for Typed {
    fn augment_args(command: Command) -> Command {
        command
    }

    fn augment_args_for_update(command: Command) -> Command {
        command
    }
}
