//! Reads a rules file. It is a stored format: every later release reads version 1.

use std::ops::Range;
use std::path::Path;

use serde::Deserialize;
use toml::de::{DeTable, DeValue, ValueDeserializer};
use toml::{Spanned, Value};

use super::keys::{LayoutSettings, Settings, SourceSettings};
use super::values::{self, Read};
use crate::diagnostic::{Code, Diagnostic, Spot, escape, quote};
use crate::error::{Error, ReadError};
use crate::input::{Block, LIMIT, Reader, Source, Unit};

/// The flags that say how to run, and are no rule.
const NO_RULES: [&str; 6] = ["audit", "color", "format", "report", "rules", "threads"];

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
            return Err(self.fault(0..0, "a rules file can be at most 1 MiB long"));
        }
        let text = str::from_utf8(&self.0.bytes).map_err(|error| {
            Diagnostic::new(Code::NotUtf8, self.spot(error.valid_up_to()..error.valid_up_to() + 1))
                .with_help("save the rules file as UTF-8")
        })?;
        let table = DeTable::parse(text).map_err(|error| self.not_toml(&error, text))?.into_inner();
        self.check_version(&table)?;

        let mut settings = Settings { folder: folder.into(), ..Settings::default() };
        for (key, entry) in in_order(&table) {
            match &**key.get_ref() {
                "version" => {}
                "source" => settings.sources = self.sources(entry)?,
                name => {
                    let mut set =
                        |value: Value| settings.set(name, value.clone()).or_else(|| settings.layout.set(name, value));
                    let known = [Settings::KEYS, LayoutSettings::KEYS, &["version", "source"]].concat();
                    self.apply(name, entry, &mut set).unwrap_or_else(|| Err(self.unknown(name, key.span(), &known)))?;
                    settings.places.insert(name.into(), self.spot(entry.span()));
                    for (label, _) in entry.get_ref().as_table().into_iter().flatten() {
                        settings.places.insert(format!("{name}.{}", label.get_ref()), self.spot(label.span()));
                    }
                }
            }
        }
        settings.barred =
            settings.barred.take().map(|path| if path == Path::new("none") { path } else { folder.join(path) });
        Ok(settings)
    }

    fn check_version(&self, table: &DeTable<'_>) -> Result<(), Diagnostic> {
        let Some(entry) = table.get("version") else {
            return Err(self
                .fault(0..0, "the rules file does not say its version")
                .with_help("begin it with the line `version = 1`"));
        };
        match self.value(entry)? {
            Value::Integer(1) => Ok(()),
            Value::Integer(version @ 2..) => Err(self
                .fault(
                    entry.span(),
                    format!("the rules file is of version {version}, and this release reads version 1"),
                )
                .with_help("install a later release of tallygram")),
            _ => Err(self.fault(entry.span(), "`version`: give the number 1, without quotes")),
        }
    }

    fn sources(&self, entry: &Entry<'_>) -> Result<Vec<SourceSettings>, Diagnostic> {
        let misshapen =
            |entry: &Entry<'_>| self.fault(entry.span(), "each source is a table that begins with `[[source]]`");
        let sources = entry.get_ref().as_array().ok_or_else(|| misshapen(entry))?;
        sources
            .iter()
            .map(|source| {
                let mut read = SourceSettings { files: Vec::new(), layout: LayoutSettings::default() };
                for (key, entry) in in_order(source.get_ref().as_table().ok_or_else(|| misshapen(source))?) {
                    let name = &**key.get_ref();
                    if name == "files" {
                        let patterns =
                            entry.get_ref().as_array().map_or(std::slice::from_ref(entry), |patterns| patterns);
                        let pattern = |one: &Entry<'_>| {
                            Ok((
                                values::text(self.value(one)?)
                                    .map_err(|why| self.fault(one.span(), format!("`files`: {why}")))?,
                                self.spot(one.span()),
                            ))
                        };
                        read.files = patterns.iter().map(pattern).collect::<Result<_, Diagnostic>>()?;
                    } else {
                        let known = [LayoutSettings::KEYS, &["files"]].concat();
                        self.apply(name, entry, &mut |value| read.layout.set(name, value))
                            .unwrap_or_else(|| Err(self.unknown(name, key.span(), &known)))?;
                    }
                }
                if read.files.is_empty() {
                    Err(self.fault(source.span(), "this source names no `files`"))
                } else {
                    Ok(read)
                }
            })
            .collect()
    }

    /// Gives `set` a key's value; `None` if it knows no such key.
    fn apply(
        &self,
        key: &str,
        entry: &Entry<'_>,
        set: &mut dyn FnMut(Value) -> Option<Read<()>>,
    ) -> Option<Result<(), Diagnostic>> {
        // A table's entries are tried one by one first, so that a fault has the line of its own.
        let alone = entry.get_ref().as_table().into_iter().flatten().map(|(name, inner)| {
            (
                inner.span(),
                self.value(inner).map(|value| toml::Table::from_iter([(name.get_ref().to_string(), value)]).into()),
            )
        });
        for (span, value) in alone.chain([(entry.span(), self.value(entry))]) {
            let result = match value {
                Ok(value) => set(value)?.map_err(|why| self.fault(span, format!("`{key}`: {why}"))),
                Err(fault) => Err(fault),
            };
            if result.is_err() {
                return Some(result);
            }
        }
        Some(Ok(()))
    }

    fn value(&self, entry: &Entry<'_>) -> Result<Value, Diagnostic> {
        Value::deserialize(ValueDeserializer::from(entry.clone()))
            .map_err(|error| self.fault(entry.span(), escape(error.message().as_bytes())))
    }

    fn unknown(&self, key: &str, span: Range<usize>, known: &[&str]) -> Diagnostic {
        let nearest = known.iter().min_by_key(|known| {
            strsim::damerau_levenshtein(known, &key.to_lowercase().chars().take(100).collect::<String>())
        });
        let help = match key {
            _ if NO_RULES.contains(&key) => format!("that is no rule: pass --{key} on the command line"),
            _ if Settings::KEYS.contains(&key) => {
                "it belongs to the whole poll: move it above the first line that begins with `[`".into()
            }
            "files" => "put a line `[[source]]` above it".into(),
            _ => format!("the nearest key is `{}`", nearest.unwrap_or(&"")),
        };
        self.fault(span, format!("{} is no key here", quote(key))).with_label("not known").with_optional_help(help)
    }

    fn not_toml(&self, error: &toml::de::Error, text: &str) -> Diagnostic {
        let span = error.span().unwrap_or(0..0);
        let line = text
            .get(..span.start)
            .and_then(|before| text[before.rfind('\n').map_or(0, |end| end + 1)..].lines().next())
            .unwrap_or_default();
        let help = match line {
            _ if line.contains(['“', '”', '‘', '’']) => {
                Some("a word processor has curled the quotes; type them as \" or '")
            }
            _ if line.contains('\\') => Some("write a path with / for \\, or between single quotes"),
            _ => None,
        };
        self.fault(span, format!("this is not TOML: {}", escape(error.message().as_bytes())))
            .with_optional_help(help.map(String::from))
    }

    fn fault(&self, span: Range<usize>, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(Code::InvalidRules, self.spot(span)).with_message(message)
    }

    fn spot(&self, span: Range<usize>) -> Spot {
        let last = self.0.bytes.len() - 1;
        self.0.spot(&self.0.bytes[span.start.min(last)..span.end.clamp(span.start.min(last), last)])
    }
}

/// A table's keys and values as they stand in the file, so that the first fault is the one reported.
fn in_order<'t, 'a>(table: &'t DeTable<'a>) -> Vec<(&'t Spanned<toml::de::DeString<'a>>, &'t Entry<'a>)> {
    let mut entries: Vec<_> = table.iter().collect();
    entries.sort_by_key(|(key, _)| key.span().start);
    entries
}
