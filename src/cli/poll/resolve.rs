//! From a poll's options to its rules and inputs.

use std::fs;
use std::path::{Path, PathBuf};

use tallygram::diagnostic::Findings;
use tallygram::poll::{Barred, Input, LayoutSettings, Rules, Run, Settings};
use tallygram::{Digest, Error, Source};

use super::arguments::PollOptions;
use crate::cli::console::Console;
use crate::cli::inputs::{self, Inputs};

/// A poll that is ready to be read.
pub struct Resolved {
    /// The rules file's, with the flags in their place.
    pub settings: Settings,
    pub rules: Rules,
    pub run: Run,
    /// Each input's path and layout, and the inputs themselves in that order.
    pub files: Vec<(PathBuf, LayoutSettings)>,
    pub inputs: Vec<Input<'static>>,
    pub rules_file: Option<(PathBuf, Digest)>,
    pub barred_list: Option<(PathBuf, Digest)>,
    /// Whether some input is a pipe or terminal, whose writer may be waiting for each result.
    pub interactive: bool,
}

impl Resolved {
    /// Every file that is read, and so must not be written.
    pub fn paths(&self) -> Vec<PathBuf> {
        let others = self.rules_file.iter().chain(&self.barred_list).map(|(path, _)| path);
        self.files.iter().map(|(path, _)| path).chain(others).cloned().collect()
    }
}

impl PollOptions {
    /// Reads the rules file and the barred list, whose faults are shown, and finds the inputs.
    pub fn resolve(&self, console: &mut Console) -> Result<Resolved, Error> {
        let (mut settings, mut rules_file) = (Settings::default(), None);
        if let Some(path) = &self.rules {
            let bytes = whole(path)?;
            settings =
                Settings::read(Source::new(&inputs::shown(path), &bytes[..]), path.parent().unwrap_or(Path::new("")))?;
            rules_file = Some((path.clone(), Digest::of(&bytes)));
        }
        let settings = settings.overridden_by(&self.flags());
        let (mut rules, mut barred_list) = (settings.rules()?, None);
        let mut files = if self.paths.is_empty() { settings.files()? } else { Vec::new() };
        if files.is_empty() {
            files.extend(inputs::or_stdin(&self.paths).into_iter().map(|path| (path, settings.layout.clone())));
        }

        if let Some(path) = settings.barred_list() {
            let bytes =
                whole(path).map_err(|error| settings.blame("barred", format!("{:#}", anyhow::Error::from(error))))?;
            // A list without countries is in the poll's own, even if only the sources name that.
            let home = [&settings.layout]
                .into_iter()
                .chain(files.iter().map(|(_, layout)| layout))
                .find(|layout| layout.country.is_some());
            let (source, mut findings) = (Source::new(&inputs::shown(path), &bytes[..]), Findings::default());
            let read = Barred::read(source, &home.unwrap_or(&settings.layout).phones(), &mut findings);
            console.show(&findings);
            (rules.barred, barred_list) = (read?, Some((path.to_owned(), Digest::of(&bytes))));
        }

        let paths: Vec<_> = files.iter().map(|(path, _)| path.clone()).collect();
        let Inputs { sources, interactive } = inputs::open(&paths, &self.files, console, false)?;
        let inputs = sources
            .into_iter()
            .zip(&files)
            .map(|(source, (_, layout))| layout.input(source))
            .collect::<Result<_, _>>()?;
        let mut run = Run::default();
        (run.threads, run.audit) = (self.files.threads(), self.audit.is_some());
        Ok(Resolved { settings, rules, run, files, inputs, rules_file, barred_list, interactive })
    }
}

fn whole(path: &Path) -> Result<Vec<u8>, Error> {
    fs::read(path).map_err(|error| Error::Read(inputs::shown(path), error))
}
