//! What may stand between the digits of a number: rule 5, and what the readings add to it.

use super::Reading;
use super::stop::{Refusal, refuse};
use crate::diagnostic::Code;
use crate::text::{self, Class};

const PUNCTUATION: Class = Class::DASH.or(Class::DOT_OR_SLASH);
const SEPARATOR: Class = PUNCTUATION.or(Class::SPACE);

/// A stretch of spaces, marks, dashes, dots and slashes, perhaps empty.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Gap<'a> {
    pub text: &'a [u8],
    /// The kinds of character in it.
    pub kinds: Class,
}

/// Where a gap stands.
#[derive(Clone, Copy, Debug)]
pub(super) enum Place {
    Start,
    AfterPlus,
    BetweenDigits,
    InsideParenthesis,
    OutsideParenthesis,
    End,
}

impl<'a> Gap<'a> {
    pub const KINDS: Class = SEPARATOR.or(Class::MARK);

    /// Whether the digits on either side belong to different groups.
    #[inline(always)]
    pub fn separates(self) -> bool {
        self.kinds.is(SEPARATOR)
    }

    /// Refuses the gap if the reading does not allow it in this place.
    #[inline(always)]
    pub fn allow(self, reading: Reading, place: Place) -> Result<(), Refusal<'a>> {
        let forbidden = match (place, reading) {
            (Place::Start | Place::End, _) | (Place::AfterPlus, Reading::Loose) => PUNCTUATION,
            (_, Reading::Loose) => return Ok(()),
            (Place::BetweenDigits, _) => Class::DOT_OR_SLASH,
            (Place::OutsideParenthesis, _) => PUNCTUATION,
            (Place::AfterPlus | Place::InsideParenthesis, _) => SEPARATOR,
        };
        // Only a longer gap can hold two dashes.
        if self.kinds.is(forbidden) || self.text.len() > 1 { inspect(self.text, place, forbidden) } else { Ok(()) }
    }
}

/// Refuses the first character that is forbidden, or is a second dash.
#[cold]
fn inspect(gap: &[u8], place: Place, forbidden: Class) -> Result<(), Refusal<'_>> {
    let mut after_dash = false;
    for (at, c) in text::chars(gap) {
        let class = Class::of(c);
        let code = match place {
            _ if class.is(Class::DASH) && after_dash => Code::DoubleDash,
            _ if !class.is(forbidden) => {
                after_dash |= class.is(Class::DASH);
                continue;
            }
            Place::Start => Code::LeadingSeparator,
            Place::End => Code::TrailingSeparator,
            Place::AfterPlus => Code::SeparatorAfterPlus,
            _ if class.is(Class::SPACE) => Code::SpaceInParentheses,
            _ if class.is(Class::DASH) => Code::DashByParenthesis,
            _ => Code::DotOrSlash,
        };
        return Err(refuse(code, &gap[at..at + c.len_utf8()]));
    }
    Ok(())
}
