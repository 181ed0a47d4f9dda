//! Texts that are not a misspelt number, but another thing altogether.

use nom::Parser;

use super::error::Error;
use super::settings::{Reading, Settings};
use super::validate::validate;
use super::{grammar, loose, read};
use crate::diagnostic::Code;
use crate::text;

/// Texts longer than this are not searched for a second number or a correction.
pub(super) const LONGEST_SEARCHED: usize = 200;

/// An address, what a spreadsheet made of a number, a number with an extension, or two numbers.
pub(super) fn lookalike(settings: Settings, text: &[u8]) -> Option<Error> {
    if text.len() > LONGEST_SEARCHED {
        return None;
    }
    let trimmed = text::trim(text, text::is_blank);
    let all = text::span_of(text, trimmed);
    let plain: String = text::plain(str::from_utf8(trimmed).ok()?).collect();
    if plain.contains('@') && !(settings.reading == Reading::Loose && is_whatsapp_address(trimmed)) {
        return Some(Error::new(Code::EmailAddress, all));
    }
    if is_scientific(&plain) {
        return Some(Error::new(Code::DestroyedNumber, all));
    }
    if let Some(at) = decimals(trimmed).filter(|_| settings.reading != Reading::Loose) {
        return Some(Error::new(Code::DecimalNumber, all.start + at..all.end));
    }

    let is_number = |part| read::number(settings.with_reading(Reading::Loose), part).is_some();
    if is_number(text) {
        return None;
    }
    let is_whole = |part| is_number(part) && has_seven_digits(part);
    text::chars(text).find_map(|(at, c)| {
        let (before, after) = text.split_at(at);
        let second = text::trim(&after[c.len_utf8()..], text::is_blank);
        if is_extension(after) && is_number(before) {
            Some(Error::new(Code::Extension, at..all.end.max(at)))
        } else if (text::is_blank(c) || "/,;|&\u{60C}".contains(c)) && is_whole(before) && is_whole(second) {
            Some(Error::new(Code::TwoNumbers, text::span_of(text, second)))
        } else {
            None
        }
    })
}

/// Nothing, a name such as `Irancell`, an address other than `…@s.whatsapp.net`, or a short code.
pub(super) fn is_no_subscriber(settings: Settings, text: &[u8]) -> bool {
    let text = text::trim(text, text::is_blank);
    if text.contains(&b'@') {
        return !is_whatsapp_address(text);
    }
    let Some(field) = read::field(text) else {
        // Three digits in a row are more likely a number with a remark.
        let has_digits =
            String::from_utf8_lossy(text).split(|c| !text::is_digit(c)).any(|run| run.chars().count() >= 3);
        return text.is_empty() || (text::first_char(text).is_some_and(char::is_alphabetic) && !has_digits);
    };
    let shape = validate(Reading::Loose, &field).ok().and_then(|shape| loose::without_decimals(settings, &shape).ok());
    shape.is_some_and(|shape| loose::is_short_code(settings, &shape))
}

fn is_whatsapp_address(text: &[u8]) -> bool {
    let at = text.iter().position(|&byte| byte == b'@');
    at.is_some_and(|at| grammar::domain().parse(&text[at..]).is_ok_and(|(rest, _)| matches!(rest, b"" | b"\"")))
}

/// Where the `.0` or `.00` after plain or signed digits begins.
fn decimals(text: &[u8]) -> Option<usize> {
    let whole = text.strip_suffix(b".0").or(text.strip_suffix(b".00"))?;
    let digits = whole.strip_prefix(b"+").unwrap_or(whole);
    (!digits.is_empty() && digits.iter().all(u8::is_ascii_digit)).then_some(whole.len())
}

fn has_seven_digits(number: &[u8]) -> bool {
    read::field(number).is_some_and(|field| validate(Reading::Loose, &field).is_ok_and(|shape| shape.len() >= 7))
}

/// `9.89128E+11`, with a decimal point or comma.
fn is_scientific(text: &str) -> bool {
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    text.split_once(['e', 'E']).is_some_and(|(mantissa, exponent)| {
        let (whole, fraction) = mantissa.split_once(['.', ',']).unwrap_or((mantissa, "0"));
        whole.len() == 1 && [whole, fraction, exponent.strip_prefix('+').unwrap_or(exponent)].into_iter().all(is_digits)
    })
}

/// `x12`, `ext. 12`, `#12`, `;ext=12`.
fn is_extension(text: &[u8]) -> bool {
    let text = String::from_utf8_lossy(text).to_lowercase();
    let text = text.trim_start_matches([',', ';']).trim();
    let digits = ["extension", "ext", "x", "#"].iter().find_map(|word| text.strip_prefix(word));
    let digits = digits.unwrap_or("").trim_start_matches(['.', '=', ':', ' ']);
    !digits.is_empty() && digits.chars().all(text::is_digit)
}
