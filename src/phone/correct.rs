//! The corrected spelling of an invalid number, where there is just one.

use super::error::Error;
use super::explain::explained;
use super::lookalike::LONGEST_SEARCHED;
use super::read;
use super::settings::{Reading, Settings};
use crate::diagnostic::Code;
use crate::text;

/// Mends one fault after another. A spelling is offered only if it is valid, and is the same
/// number as the loose reading makes of the original.
pub(super) fn correction(settings: Settings, text: &[u8]) -> Option<String> {
    let text = str::from_utf8(text).ok().filter(|text| text.len() <= LONGEST_SEARCHED)?;
    if read::number(settings, text.as_bytes()).is_some() {
        return None;
    }
    let meant = read::number(settings.with_reading(Reading::Loose), text.as_bytes());

    let mut mended = Some(text::plain(text).collect::<String>());
    while let Some(spelling) = &mended
        && let Err(error) = explained(settings, spelling.as_bytes())
    {
        mended = mend(spelling, &error);
    }
    let mended = mended.map(|spelling| spelling.trim().to_owned());
    let Some(meant) = meant else { return mended };
    let same = |spelling: &String| {
        read::number(settings, spelling.as_bytes()).filter(|number| number.complete() == meant.complete())
    };

    // Failing that, the plainest spelling will do, unless the rules would move it to another country.
    let complete = meant.complete().to_string();
    let national = meant.country().filter(|_| meant.country_filled_in());
    let national = national.map(|country| format!("0{}", &complete[country.len()..]));
    let mut plainest = national.into_iter().chain([format!("+{complete}")]);
    mended
        .filter(|spelling| same(spelling).is_some())
        .or_else(|| plainest.find(|spelling| same(spelling).is_some_and(|number| number.country() == meant.country())))
}

/// The text with this fault mended. Each step leaves fewer characters, letters or dots, so mending ends.
fn mend(text: &str, error: &Error) -> Option<String> {
    let span = error.span();
    let fault = text.get(span.clone()).filter(|fault| !fault.is_empty())?;
    let after = &text[span.end..];
    let replacement = match error.code() {
        Code::SpreadsheetMark => return Some(after.trim_end().trim_end_matches('"').to_owned()),
        Code::DoubleZero => "+".to_owned(),
        Code::CountryInParentheses => fault.replace(['(', ')'], ""),
        Code::Letter if fault.eq_ignore_ascii_case("o") => "0".to_owned(),
        Code::DotOrSlash if after.starts_with(|c: char| c.is_ascii_digit()) => "-".to_owned(),
        Code::DashByParenthesis
        | Code::DecimalNumber
        | Code::DotOrSlash
        | Code::DoubleDash
        | Code::DoublePlus
        | Code::Extension
        | Code::LeadingSeparator
        | Code::Scheme
        | Code::SeparatorAfterPlus
        | Code::SeparatorAfterTrunk
        | Code::SeparatorInArea
        | Code::SeparatorInCountry
        | Code::SpaceInNumber
        | Code::SpaceInParentheses
        | Code::TrailingSeparator
        | Code::TrunkAndParentheses => String::new(),
        _ => return None,
    };
    Some(format!("{}{replacement}{after}", &text[..span.start]))
}
