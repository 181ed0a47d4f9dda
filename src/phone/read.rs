//! The three steps in a row: parse, validate, evaluate.

use nom::Finish;

use super::ast::tree::Field;
use super::number::Number;
use super::settings::{Reading, Settings};
use super::shape::{BrokenRule, Shape};
use super::validate::{validate, validate_bare};
use super::{evaluate, grammar, loose};

/// The number that is the whole of `text`. It costs nothing to find that there is none.
pub(super) fn number(settings: Settings, text: &[u8]) -> Option<Number> {
    // Most fields are a number with nothing around it, and that rule alone builds half the tree.
    match &grammar::number(text) {
        Ok(([], number)) if settings.reading != Reading::Strict => {
            of_shape(settings, validate_bare(settings.reading, number).as_ref().ok()?).ok()
        }
        _ => of_field(settings, &field(text)?),
    }
}

/// The tree of a text that is one field and nothing else.
pub(super) fn field(text: &[u8]) -> Option<Field<'_>> {
    grammar::field(text).finish().ok().and_then(|(rest, field)| rest.is_empty().then_some(field))
}

pub(super) fn of_field(settings: Settings, field: &Field<'_>) -> Option<Number> {
    of_shape(settings, validate(settings.reading, field).as_ref().ok()?).ok()
}

pub(super) fn of_shape(settings: Settings, shape: &Shape) -> Result<Number, BrokenRule> {
    match settings.reading {
        Reading::Strict | Reading::Default => evaluate::by_rules(settings, shape),
        Reading::Loose => loose::by_plans(settings, shape),
    }
}
