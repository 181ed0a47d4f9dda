//! The command that repeats a review.

use std::any::TypeId;
use std::path::{Path, PathBuf};

use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};

use super::paths::Folders;

/// These change how a review is run or where it goes, but nothing that it says.
const LEFT_OUT: [&str; 4] = ["threads", "format", "report", "audit"];

/// The arguments as they were typed. It must be flattened before the others, as clap hands each value out only once.
#[derive(Debug)]
pub struct Typed(ArgMatches);

impl Typed {
    /// The words of the command, quoted for a shell: the options in the order of `definition`, and apart from them
    /// the files.
    pub fn words(&self, definition: &Command, folders: &Folders) -> (Vec<String>, Vec<String>) {
        let (mut options, mut files) = (vec!["tallygram".into(), "review".into()], Vec::new());
        let is_typed = |arg: &&Arg| self.0.value_source(arg.get_id().as_str()) == Some(ValueSource::CommandLine);
        for arg in definition.get_arguments().filter(is_typed) {
            let is_path = arg.get_value_parser().type_id() == TypeId::of::<PathBuf>();
            let values = self.0.get_raw(arg.get_id().as_str()).into_iter().flatten();
            let values = values
                .map(|value| if is_path { folders.short(Path::new(value)) } else { value.to_string_lossy().into() });
            match arg.get_long() {
                Some(flag) if LEFT_OUT.contains(&flag) => {}
                Some(flag) if !arg.get_action().takes_values() => options.push(format!("--{flag}")),
                Some(flag) => options.extend(values.map(|value| {
                    format!("--{flag}{}{}", if value.starts_with('-') { '=' } else { ' ' }, quoted(&value))
                })),
                None => files.extend(values.map(|file| {
                    quoted(&if file.starts_with('-') && file != "-" { format!("./{file}") } else { file })
                })),
            }
        }
        (options, files)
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
