//! Where a rules file states each setting, so that an error can show the line.

use std::collections::BTreeMap;
use std::fmt;

use crate::app::error::Error;
use crate::diagnostic::{Code, Spot, escape};

/// Where a rules file gives each key. An entry of a table, such as one window, is `key.name`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Places(pub BTreeMap<String, Spot>);

impl Places {
    /// The place of one entry of a key's table, or else that of the key.
    pub fn of_entry(&self, key: &str, name: &str) -> Option<&Spot> {
        self.0.get(&format!("{key}.{name}")).or_else(|| self.0.get(key))
    }

    /// The error for a key's value.
    pub fn blame(&self, key: &str, why: impl fmt::Display) -> Error {
        invalid_rule(self.0.get(key), why)
    }

    /// The error for one entry of a key's table.
    pub fn blame_entry(&self, key: &str, name: &str, why: impl fmt::Display) -> Error {
        invalid_rule(self.of_entry(key, name), why)
    }
}

/// The error for a setting that cannot be obeyed. It shows the setting's place if a rules file gave it.
pub(crate) fn invalid_rule(place: Option<&Spot>, why: impl fmt::Display) -> Error {
    match place {
        Some(spot) => Error::Rules(Code::InvalidRules.at(spot.clone()).with_message(why.to_string())),
        None => Error::Usage(why.to_string()),
    }
}

/// A setting as a help suggests it: as a flag, and as a line of a rules file.
pub(crate) fn setting(key: &str, value: impl fmt::Display) -> String {
    let value = escape(value.to_string().as_bytes());
    let word = if value.contains(|c: char| !c.is_alphanumeric() && !",-+:/_=".contains(c)) {
        format!("'{}'", value.replace('\'', r"'\''"))
    } else {
        value.clone()
    };
    format!("--{key} {word} (`{key} = {value:?}` in a rules file)")
}
