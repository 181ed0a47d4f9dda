//! What libphonenumber's metadata knows of a number that our grammar has read.

use rlibphonenumber::{PHONE_NUMBER_UTIL, PhoneNumber, PhoneNumberType};

use crate::phone::Number;

/// The range of numbers in which one lies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct NumberRange {
    /// Its region, such as `CA` for Toronto; if the digits do not tell, the main region of the calling code.
    pub region: Option<&'static str>,
    /// What it is for, such as `mobile`, `fixed` or `toll-free`; `None` if it is not in use.
    pub kind: Option<&'static str>,
}

impl NumberRange {
    /// The first call loads the metadata, which takes some milliseconds.
    pub(super) fn of(number: Number) -> Self {
        let Some((plan, national_len)) = number.complete().plan() else { return Self::default() };
        let digits = number.to_string();
        let national = &digits[digits.len() - national_len..];
        let zeros = national.bytes().take_while(|&digit| digit == b'0').fold(0, |count, _| count + 1);
        let theirs = PhoneNumber {
            country_code: u16::from(plan.code).into(),
            national_number: national.parse().unwrap_or_default(),
            italian_leading_zero: Some(zeros > 0),
            number_of_leading_zeros: Some(zeros),
            ..PhoneNumber::default()
        };
        let found = PHONE_NUMBER_UTIL.get_region_for_number(&theirs).map(|region| region.as_region_str());
        let region = plan.regions.iter().copied().find(|&region| Some(region) == found.as_deref());
        let kind = found.and_then(|_| name_of(PHONE_NUMBER_UTIL.get_number_type(&theirs)));
        Self { region: region.or(number.region()), kind }
    }

    /// Whether the range is in use. That does not say whether somebody has this very number.
    #[must_use]
    pub fn is_assigned(self) -> bool {
        self.kind.is_some()
    }
}

fn name_of(kind: PhoneNumberType) -> Option<&'static str> {
    Some(match kind {
        PhoneNumberType::FixedLine => "fixed",
        PhoneNumberType::Mobile => "mobile",
        PhoneNumberType::FixedLineOrMobile => "fixed-or-mobile",
        PhoneNumberType::TollFree => "toll-free",
        PhoneNumberType::PremiumRate => "premium-rate",
        PhoneNumberType::SharedCost => "shared-cost",
        PhoneNumberType::VoIP => "voip",
        PhoneNumberType::PersonalNumber => "personal",
        PhoneNumberType::Pager => "pager",
        PhoneNumberType::UAN => "universal-access",
        PhoneNumberType::VoiceMail => "voicemail",
        PhoneNumberType::Unknown => return None,
    })
}
