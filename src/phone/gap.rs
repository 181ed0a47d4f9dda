//! What may stand between the digits of a number: rule 5, and what the readings add to it.

use super::Reading;
use super::stop::{Refusal, refuse};
use crate::diagnostic::Code;
use crate::text;

/// A stretch of spaces, marks, dashes, dots and slashes, perhaps empty.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Gap<'a> {
    pub text: &'a [u8],
    pub pieces: Pieces,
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

/// The kinds of character in a gap, as a set. Invisible marks are of no kind.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Pieces(u8);

const SPACE: u8 = 1;
const DASH: u8 = 2;
const SECOND_DASH: u8 = DASH << 1;
const DOT_OR_SLASH: u8 = 8;

impl Pieces {
    #[inline(always)]
    pub fn of(c: char) -> Option<Self> {
        match text::to_ascii(c) {
            '-' => Some(Self(DASH)),
            '.' | '/' => Some(Self(DOT_OR_SLASH)),
            c if text::is_space(c) => Some(Self(SPACE)),
            c => text::is_mark(c).then_some(Self(0)),
        }
    }

    #[inline(always)]
    pub fn and(self, next: Self) -> Self {
        Self(self.0 | next.0 | (self.0 & next.0 & DASH) << 1)
    }
}

impl<'a> Gap<'a> {
    /// Whether the digits on either side belong to different groups.
    #[inline(always)]
    pub fn separates(self) -> bool {
        self.pieces.0 != 0
    }

    /// Refuses the gap if the reading does not allow it in this place.
    #[inline(always)]
    pub fn allow(self, reading: Reading, place: Place) -> Result<(), Refusal<'a>> {
        let allowed = match (place, reading) {
            (Place::Start | Place::End, _) | (Place::AfterPlus, Reading::Loose) => SPACE,
            (_, Reading::Loose) => u8::MAX,
            (Place::BetweenDigits, _) => SPACE | DASH,
            (Place::OutsideParenthesis, _) => SPACE,
            (Place::AfterPlus | Place::InsideParenthesis, _) => 0,
        };
        if self.pieces.0 & !allowed == 0 { Ok(()) } else { Err(first_offence(self.text, place, !allowed)) }
    }
}

#[cold]
fn first_offence(gap: &[u8], place: Place, forbidden: u8) -> Refusal<'_> {
    let mut seen = Pieces::default();
    let offender = text::chars(gap).find(|&(_, c)| {
        seen = seen.and(Pieces::of(c).unwrap_or_default());
        seen.0 & forbidden != 0
    });
    let code = match (place, seen.0 & forbidden) {
        (Place::Start, _) => Code::LeadingSeparator,
        (Place::End, _) => Code::TrailingSeparator,
        (Place::AfterPlus, _) => Code::SeparatorAfterPlus,
        (_, SPACE) => Code::SpaceInParentheses,
        (_, DASH) => Code::DashByParenthesis,
        (_, SECOND_DASH) => Code::DoubleDash,
        _ => Code::DotOrSlash,
    };
    refuse(code, offender.map_or(gap, |(at, c)| &gap[at..at + c.len_utf8()]))
}
