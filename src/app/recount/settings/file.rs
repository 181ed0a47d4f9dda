//! Reads a rules file. It is a stored format: every later release reads version 1.

use std::fmt::Display;
use std::ops::Range;
use std::path::Path;

use serde::Deserialize;
use toml::de::{DeTable, DeValue, ValueDeserializer};
use toml::{Spanned, Value};

use super::keys::{LayoutSettings, SENDER_COLUMN, Settings, SourceSettings};
use super::values::{self, Read};
use crate::app::error::{Error, ReadError};
use crate::app::input::{Block, LIMIT, Reader, Source, Unit};
use crate::app::recount::places::Places;
use crate::diagnostic::{Code, Diagnostic, Spot, escape, quote};

/// The flags that say how to run, and are no rule.
const NO_RULES: [&str; 8] = ["audit", "color", "deny-warnings", "explain", "format", "report", "rules", "threads"];

const SOURCE_FORM: &str = "each source is a table that begins with `[[source]]`";

type Key<'a> = Spanned<toml::de::DeString<'a>>;
type Entry<'a> = Spanned<DeValue<'a>>;

impl Settings {
    /// Reads a rules file. The paths in it are relative to `folder`.
    ///
    /// # Errors
    ///
    /// [`Error::Rules`] with the place of a fault, or a failure to read.
    pub fn read(source: Source<'_>, folder: &Path) -> Result<Self, Error> {
        let read = Reader::open(source, Unit::Line, false)
            .and_then(|mut reader| Ok(File(reader.head(LIMIT + 1)?).settings(folder)?));
        read.map_err(|failure| match failure {
            ReadError::Fault(fault) => Error::Rules(fault),
            ReadError::Error(error) => error,
        })
    }
}

/// The whole text of a rules file.
struct File(Block);

impl File {
    fn settings(&self, folder: &Path) -> Result<Settings, Diagnostic> {
        if self.0.bytes.len() > LIMIT {
            return Err(self.invalid(0..0, "a rules file can be at most 1 MiB long"));
        }
        let text = str::from_utf8(&self.0.bytes).map_err(|error| {
            let at = error.valid_up_to();
            Code::NotUtf8.at(self.spot(at..at + 1)).with_help("save the rules file as UTF-8")
        })?;
        let table = DeTable::parse(text).map_err(|error| self.not_toml(&error, text))?.into_inner();
        self.check_version(&table)?;

        let mut settings = Settings { folder: folder.into(), ..Settings::default() };
        let known = [Settings::KEYS, LayoutSettings::KEYS, &["version", "source"]].concat();
        let mut places = Places::default();
        for (key, entry) in in_order(&table) {
            match &**key.get_ref() {
                "version" => {}
                "source" => settings.sources = self.sources(entry)?,
                _ => self.apply(key, entry, &known, &mut places, |key, value| {
                    settings.set(key, value.clone()).or_else(|| settings.layout.set(key, value))
                })?,
            }
        }
        settings.places = places;
        for list in [&mut settings.barred, &mut settings.roll].into_iter().flatten() {
            if list != Path::new("none") {
                *list = folder.join(&list);
            }
        }
        Ok(settings)
    }

    fn check_version(&self, table: &DeTable<'_>) -> Result<(), Diagnostic> {
        let Some(entry) = table.get("version") else {
            let fault = self.invalid(0..0, "the rules file does not say its version");
            return Err(fault.with_help("begin it with the line `version = 1`"));
        };
        match self.value("version", entry)? {
            Value::Integer(1) => Ok(()),
            Value::Integer(version @ 2..) => {
                let why = format!("the rules file is of version {version}, and this release reads version 1");
                Err(self.invalid(entry.span(), why).with_help("install a later release of tallygram"))
            }
            _ => Err(self.bad_value("version", entry, "give the number 1, without quotes")),
        }
    }

    fn sources(&self, entry: &Entry<'_>) -> Result<Vec<SourceSettings>, Diagnostic> {
        let sources = entry.get_ref().as_array().ok_or_else(|| self.invalid(entry.span(), SOURCE_FORM))?;
        sources.iter().map(|source| self.source(source)).collect()
    }

    fn source(&self, entry: &Entry<'_>) -> Result<SourceSettings, Diagnostic> {
        let table = entry.get_ref().as_table().ok_or_else(|| self.invalid(entry.span(), SOURCE_FORM))?;
        let mut source = SourceSettings::default();
        let known = [LayoutSettings::KEYS, SourceSettings::KEYS].concat();
        let mut places = Places::default();
        for (key, entry) in in_order(table) {
            if key.get_ref() == "files" {
                let patterns = entry.get_ref().as_array().map_or(std::slice::from_ref(entry), |patterns| patterns);
                source.files = patterns.iter().map(|pattern| self.pattern(pattern)).collect::<Result<_, _>>()?;
            } else {
                self.apply(key, entry, &known, &mut places, |key, value| source.set(key, value))?;
            }
        }
        if source.files.is_empty() {
            return Err(self.invalid(entry.span(), "this source names no `files`"));
        }
        Ok(SourceSettings { places, ..source })
    }

    fn pattern(&self, entry: &Entry<'_>) -> Result<(String, Spot), Diagnostic> {
        let pattern = values::text(self.value("files", entry)?).map_err(|why| self.bad_value("files", entry, why))?;
        Ok((pattern, self.spot(entry.span())))
    }

    /// Gives `set` a key's value, and notes where it stands. `set` returns `None` for a key that is not `known`.
    fn apply(
        &self,
        written_key: &Key<'_>,
        entry: &Entry<'_>,
        known: &[&'static str],
        places: &mut Places,
        mut set: impl FnMut(&str, Value) -> Option<Read<()>>,
    ) -> Result<(), Diagnostic> {
        let written = &**written_key.get_ref();
        let key = if written == SENDER_COLUMN { "phone-column" } else { written };
        if places.0.insert(key.into(), self.spot(entry.span())).is_some() {
            let why = format!("`{SENDER_COLUMN}` is another name for `phone-column`, and both are given");
            return Err(self.invalid(written_key.span(), why));
        }
        let mut set = |value, entry: &Entry<'_>| match set(key, value) {
            Some(result) => result.map_err(|why| self.bad_value(written, entry, why)),
            None => Err(self
                .invalid(written_key.span(), format!("{} is no key here", quote(key)))
                .with_label("not known")
                .with_help(hint(key, known))),
        };
        // A table's entries are tried one by one first, so that a fault has the line of its own.
        for (name, inner) in entry.get_ref().as_table().into_iter().flatten() {
            set(toml::Table::from_iter([(name.get_ref().to_string(), self.value(written, inner)?)]).into(), inner)?;
            places.0.insert(format!("{key}.{}", name.get_ref()), self.spot(name.span()));
        }
        set(self.value(written, entry)?, entry)
    }

    fn value(&self, key: &str, entry: &Entry<'_>) -> Result<Value, Diagnostic> {
        Value::deserialize(ValueDeserializer::from(entry.clone()))
            .map_err(|error| self.bad_value(key, entry, escape(error.message().as_bytes())))
    }

    fn bad_value(&self, key: &str, entry: &Entry<'_>, why: impl Display) -> Diagnostic {
        self.invalid(entry.span(), format!("{}: {why}", quote(key)))
    }

    fn not_toml(&self, error: &toml::de::Error, text: &str) -> Diagnostic {
        let span = error.span().unwrap_or(0..0);
        let line_start = text.get(..span.start).and_then(|before| before.rfind('\n')).map_or(0, |end| end + 1);
        let line = text[line_start..].lines().next().unwrap_or_default();
        let fault = self.invalid(span, format!("this is not TOML: {}", escape(error.message().as_bytes())));
        if line.contains(['“', '”', '‘', '’']) {
            fault.with_help("a word processor has curled the quotes; type them as \" or '")
        } else if line.contains('\\') {
            fault.with_help("write a path with / for \\, or between single quotes")
        } else {
            fault
        }
    }

    fn invalid(&self, span: Range<usize>, why: impl Into<String>) -> Diagnostic {
        Code::InvalidRules.at(self.spot(span)).with_message(why)
    }

    fn spot(&self, span: Range<usize>) -> Spot {
        let last = self.0.bytes.len() - 1;
        self.0.spot(&self.0.bytes[span.start.min(last)..span.end.clamp(span.start.min(last), last)])
    }
}

/// What an unknown key is likeliest to be.
fn hint(key: &str, known: &[&'static str]) -> String {
    if NO_RULES.contains(&key) {
        format!("that is no rule: pass --{key} on the command line")
    } else if Settings::KEYS.contains(&key) {
        "it belongs to the whole poll: move it above the first line that begins with `[`".into()
    } else if SourceSettings::KEYS.contains(&key) {
        "put a line `[[source]]` above it".into()
    } else {
        let key: String = key.to_lowercase().chars().take(100).collect();
        let known = known.iter().copied().chain([SENDER_COLUMN]);
        let nearest = known.min_by_key(|known| strsim::damerau_levenshtein(known, &key));
        format!("the nearest key is `{}`", nearest.unwrap_or_default())
    }
}

/// A table's keys and values as they stand in the file, so that the first fault is the one reported.
fn in_order<'t, 'a>(table: &'t DeTable<'a>) -> Vec<(&'t Key<'a>, &'t Entry<'a>)> {
    let mut entries: Vec<_> = table.iter().collect();
    entries.sort_by_key(|(key, _)| key.span().start);
    entries
}
