//! Whether a reading allows the way a number is spelt: rule 5, and what each reading adds to it.
//!
//! A tree that passes gives its [`Shape`], which is the only way to get one.

use super::ast::leaf::{Digits, Separator, Sign};
use super::ast::tree::{Field, Number, Parts};
use super::settings::Reading;
use super::shape::{self, Shape};
use crate::diagnostic::Code;
use crate::text::{self, Class};

/// Text that the reading does not allow.
#[derive(Clone, Copy, Debug)]
pub(super) struct Misspelling<'a> {
    pub code: Code,
    pub at: &'a [u8],
    /// Whether it is a separator that touches one of the area's parentheses.
    pub by_parenthesis: bool,
}

impl<'a> Misspelling<'a> {
    fn new(code: Code, at: &'a [u8]) -> Self {
        Self { code, at, by_parenthesis: false }
    }
}

type Checked<'a> = Result<(), Misspelling<'a>>;

/// Where a separator stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Place {
    Start,
    AfterPlus,
    BetweenDigits,
    InsideParenthesis,
    OutsideParenthesis,
    End,
}

/// The rule that one character of a separator breaks, if any.
fn broken_rule(reading: Reading, place: Place, class: Class, after_dash: bool) -> Option<Code> {
    let (space, dash, dot) = (class.is(Class::SPACE), class.is(Class::DASH), class.is(Class::DOT_OR_SLASH));
    let loose = reading == Reading::Loose;
    match place {
        Place::Start if dash || dot => Some(Code::LeadingSeparator),
        Place::End if dash || dot => Some(Code::TrailingSeparator),
        Place::AfterPlus if dash || dot || (space && !loose) => Some(Code::SeparatorAfterPlus),
        _ if loose => None,
        _ if dot => Some(Code::DotOrSlash),
        Place::BetweenDigits if dash && after_dash => Some(Code::DoubleDash),
        Place::InsideParenthesis | Place::OutsideParenthesis if dash => Some(Code::DashByParenthesis),
        Place::InsideParenthesis if space => Some(Code::SpaceInParentheses),
        _ => None,
    }
}

/// The shape of `field`, if `reading` allows its spelling.
pub(super) fn validate<'a>(reading: Reading, field: &Field<'a>) -> Result<Shape, Misspelling<'a>> {
    let mut shape = Shape::default();
    separator(reading, Place::Start, field.before)?;
    if let Some(quoting) = field.quoting {
        only_loose(reading, Code::SpreadsheetMark, text::trim(quoting.opening.0, text::is_blank))?;
    }
    if let Some(scheme) = field.scheme {
        only_loose(reading, Code::Scheme, scheme.0)?;
    }
    number(reading, &field.number, &mut shape)?;
    if let Some(domain) = field.domain {
        only_loose(reading, Code::EmailAddress, domain.0)?;
        shape.sign = shape::Sign::Plus;
    }
    separator(reading, Place::End, field.after)?;
    if reading == Reading::Strict {
        strict_alphabet(field)?;
    }
    Ok(shape)
}

/// The same for a number with nothing around it, but for the strict reading's alphabet.
#[inline]
pub(super) fn validate_bare<'a>(reading: Reading, bare: &Number<'a>) -> Result<Shape, Misspelling<'a>> {
    let mut shape = Shape::default();
    number(reading, bare, &mut shape).map(|()| shape)
}

#[inline]
fn number<'a>(reading: Reading, number: &Number<'a>, shape: &mut Shape) -> Checked<'a> {
    let rest = match number {
        Number::Unsigned(parts) => Some(parts),
        Number::Signed { sign: written, parts } => {
            shape.sign = sign(reading, *written)?;
            if shape.sign == shape::Sign::Zeros && !written.separator().0.is_empty() {
                shape.push_separator();
            }
            Some(parts)
        }
        Number::CountryInParentheses { opening, sign: written, country, parts, .. } => {
            shape.sign = sign(Reading::Loose, *written)?;
            separator(reading, Place::Start, opening.inside())?;
            only_loose(reading, Code::CountryInParentheses, opening.0)?;
            digits(reading, *country, shape)?;
            parts.as_ref()
        }
    };
    rest.map_or(Ok(()), |rest| parts(reading, rest, shape))
}

fn sign(reading: Reading, sign: Sign<'_>) -> Result<shape::Sign, Misspelling<'_>> {
    if sign.is_plus() {
        separator(reading, Place::AfterPlus, sign.separator()).and(Ok(shape::Sign::Plus))
    } else {
        only_loose(reading, Code::DoubleZero, text::taken(sign.0, sign.separator().0)).and(Ok(shape::Sign::Zeros))
    }
}

fn parts<'a>(reading: Reading, parts: &Parts<'a>, shape: &mut Shape) -> Checked<'a> {
    match *parts {
        Parts::Joined(all) => {
            shape.has_point = reading == Reading::Loose && has_point(all);
            digits(reading, all, shape)
        }
        Parts::Divided { country, area, local } => {
            if let Some(country) = country {
                digits(reading, country.digits, shape)?;
            }
            let start = shape.len();
            digits(reading, area.digits, shape)?;
            shape.parentheses = Some(start..shape.len());
            separator(reading, Place::InsideParenthesis, area.opening.inside())?;
            separator(reading, Place::InsideParenthesis, area.closing.inside())?;
            separator(reading, Place::OutsideParenthesis, area.closing.outside())?;
            if let Some(country) = country {
                separator(reading, Place::OutsideParenthesis, country.separator)?;
            }
            digits(reading, local, shape)
        }
    }
}

/// Checks the separators between `digits`, and adds both to `shape`.
#[inline(always)] // With `separator`, so that each place is a constant: 8% of reading a number.
fn digits<'a>(reading: Reading, digits: Digits<'a>, shape: &mut Shape) -> Checked<'a> {
    let mut rest = shape.push_group(digits.0);
    while !rest.is_empty() {
        let (next, classes) = text::many(Class::SEPARATOR, Class::NONE, Class::or, rest);
        separator(reading, Place::BetweenDigits, Separator(text::taken(rest, next)))?;
        if classes.is(Class::SPACE.or(Class::DASH).or(Class::DOT_OR_SLASH)) {
            shape.push_separator();
        }
        rest = shape.push_group(next);
    }
    Ok(())
}

#[inline(always)] // See `digits`.
fn separator(reading: Reading, place: Place, separator: Separator<'_>) -> Checked<'_> {
    let mut after_dash = false;
    for (class, at) in text::classes(separator.0) {
        if let Some(code) = broken_rule(reading, place, class, after_dash) {
            let by_parenthesis = matches!(place, Place::InsideParenthesis | Place::OutsideParenthesis);
            return Err(Misspelling { code, at, by_parenthesis });
        }
        after_dash |= class.is(Class::DASH);
    }
    Ok(())
}

/// Whether one dot, and nothing else that can be seen, stands between the digits.
fn has_point(digits: Digits<'_>) -> bool {
    let visible = text::classes(digits.0).filter(|(class, _)| !class.is(Class::DIGIT.or(Class::MARK)));
    digits.0.contains(&b'.') && visible.count() == 1
}

fn only_loose(reading: Reading, code: Code, at: &[u8]) -> Checked<'_> {
    if reading == Reading::Loose { Ok(()) } else { Err(Misspelling::new(code, at)) }
}

/// All that the strict reading adds to the default one: ASCII, and no spaces.
fn strict_alphabet<'a>(field: &Field<'a>) -> Checked<'a> {
    let mut first = None;
    field.each_leaf(&mut |_, leaf| first = first.or(text::classes(leaf).find(|(_, c)| !c[0].is_ascii_graphic())));
    first.map_or(Ok(()), |(class, at)| {
        Err(Misspelling::new(if class.is(Class::SPACE) { Code::SpaceInNumber } else { Code::NotAscii }, at))
    })
}
