//! The few countries in which one subscriber has numbers that differ by more than a trunk prefix.

use super::number::{CompleteForm, Number};
use super::prefix::Prefix;

const MEXICO: Prefix = Prefix(52);
const ARGENTINA: Prefix = Prefix(54);
const BRAZIL: Prefix = Prefix(55);
const LITHUANIA: Prefix = Prefix(370);

/// What is known of a national number, besides its digits.
#[derive(Clone, Copy, Debug)]
pub(super) struct Dialled {
    pub after_country: bool,
    pub after_trunk_prefix: bool,
}

/// A trunk prefix that the country has given up, but people still write.
pub(super) fn old_trunk_prefix(country: Prefix) -> Option<&'static str> {
    (country == LITHUANIA).then_some("8")
}

/// Whether a number of this country can lose or gain digits although it has no trunk prefix.
pub(super) fn rewrites(country: Prefix) -> bool {
    matches!(country, MEXICO | ARGENTINA)
}

/// How many of the first `digits` only say how to route the call, and are dropped.
pub(super) fn routing_digits(country: Prefix, digits: &[u8], dialled: Dialled) -> usize {
    match (country, digits.len()) {
        // The 1 that mobiles once had, and that chat services keep.
        (MEXICO, 11) if dialled.after_country && digits[0] == b'1' => 1,
        // The carrier's code.
        (BRAZIL, 12 | 13) if dialled.after_trunk_prefix => 2,
        _ => 0,
    }
}

/// The national digits as they are dialled from abroad, in pieces, where that is not as they stand.
pub(super) fn international_form(country: Prefix, digits: &[u8], dialled: Dialled) -> Option<[&[u8]; 3]> {
    // At home an Argentine mobile has 15 after its area code; from abroad, 9 before it.
    let applies = country == ARGENTINA && digits.len() == 12 && (dialled.after_trunk_prefix || dialled.after_country);
    let area = (2..=4).find(|&area| applies && digits[area..].starts_with(b"15"))?;
    Some([b"9", &digits[..area], &digits[area + 2..]])
}

/// A number that is known to be a mobile phone's, with the 9 that it may have been written without.
pub(super) fn as_mobile(number: Number) -> Number {
    const TEN_DIGITS: u64 = 10_u64.pow(10);
    const EIGHT_DIGITS: u64 = 10_u64.pow(8);
    let form = u64::from(number.complete);
    // Of ten national digits, the 9 goes before all in Argentina, and before the last eight in Brazil.
    let tail = match u16::try_from(form / TEN_DIGITS).map(Prefix) {
        Ok(ARGENTINA) => TEN_DIGITS,
        Ok(BRAZIL) if form % EIGHT_DIGITS >= 60_000_000 => EIGHT_DIGITS,
        _ => return number,
    };
    Number { complete: CompleteForm((form / tail * 10 + 9) * tail + form % tail), area: None, ..number }
}
