//! The record that `check` gives of one number, in JSON and CSV alike.

use std::borrow::Cow;

use serde::Serialize;
use tallygram::diagnostic::Diagnostic;
use tallygram::phone::Number;

#[derive(Debug, Default, Serialize)]
pub struct Record<'a> {
    pub input: Cow<'a, str>,
    pub valid: bool,
    pub complete: Option<String>,
    pub e164: Option<String>,
    pub country: Option<String>,
    pub area: Option<String>,
    pub local: Option<String>,
    pub filled: Vec<&'static str>,
    pub error: Option<Fault<'a>>,
    pub possible: bool,
    pub region: Option<&'static str>,
}

#[derive(Debug, Serialize)]
pub struct Fault<'a> {
    pub code: &'static str,
    pub message: &'a str,
    pub column: usize,
    pub help: Option<&'a str>,
}

impl<'a> Record<'a> {
    pub fn new(written: &'a [u8], result: &'a Result<Number, Diagnostic>) -> Self {
        let input = String::from_utf8_lossy(written);
        match result {
            Ok(number) => {
                let filled = [("country", number.country_filled_in()), ("area", number.area_filled_in())];
                Self {
                    input,
                    valid: true,
                    complete: Some(number.complete().to_string()),
                    e164: Some(format!("+{}", number.complete())),
                    country: number.country(),
                    area: number.area(),
                    local: number.local(),
                    filled: filled.into_iter().filter_map(|(part, is)| is.then_some(part)).collect(),
                    error: None,
                    possible: number.is_possible(),
                    region: number.region(),
                }
            }
            Err(fault) => Self { input, error: Some(fault.into()), ..Self::default() },
        }
    }
}

impl<'a> From<&'a Diagnostic> for Fault<'a> {
    fn from(fault: &'a Diagnostic) -> Self {
        let (code, wording) = (fault.code().name(), fault.wording());
        Self { code, message: &wording.message, column: fault.spot().column(), help: wording.help.as_deref() }
    }
}
