//! The way in: a reading and the defaults, applied to a text or to its tree.

use super::ast::tree::Field;
use super::error::Error;
use super::number::Number;
use super::prefix::Prefix;
use super::settings::{Reading, Settings};
use super::spans::Spans;
use super::validate::validate;
use super::{correct, explain, lookalike, loose, read};

/// Reads phone numbers. By default: the default reading, country 98 and area 21.
#[derive(Clone, Copy, Debug, Default)]
pub struct Parser(pub(super) Settings);

impl Parser {
    /// With another reading.
    #[must_use]
    pub fn with_reading(self, reading: Reading) -> Self {
        Self(self.0.with_reading(reading))
    }

    /// With another default country. Only country 98 comes with a default area.
    #[must_use]
    pub fn with_country(self, country: Prefix) -> Self {
        Self(Settings { named_country: Some(country), ..self.0 })
    }

    /// For a number from `country`: the default area stays only if that is the default country.
    pub(crate) fn moved_to(self, country: Prefix) -> Self {
        let named_area = self.0.named_area.filter(|_| country == self.country());
        Self(Settings { named_country: Some(country), named_area, ..self.0 })
    }

    /// Whether `text` has a sign or its like, and so needs no default country.
    pub(crate) fn states_country(text: &[u8]) -> bool {
        read::field(text).is_some_and(|field| validate(Reading::Loose, &field).is_ok_and(|shape| shape.is_signed()))
    }

    /// With this default area.
    #[must_use]
    pub fn with_area(self, area: Prefix) -> Self {
        Self(Settings { named_area: Some(area), ..self.0 })
    }

    /// Whether the loose reading takes bare digits to begin with a calling code, whatever their
    /// length: for a gateway that is known to leave out the `+`. A leading `0` or `(` is still national.
    #[must_use]
    pub fn with_always_international(self, always_international: bool) -> Self {
        Self(Settings { always_international, ..self.0 })
    }

    /// Whether every number is known to be a mobile phone's, as the sender of a text message is. The
    /// loose reading then supplies the `9` of an Argentine or Brazilian mobile, and refuses short codes.
    #[must_use]
    pub fn with_mobile_senders(self, mobile_senders: bool) -> Self {
        Self(Settings { mobile_senders, ..self.0 })
    }

    /// The reading in force.
    #[must_use]
    pub fn reading(&self) -> Reading {
        self.0.reading
    }

    /// The default country.
    #[must_use]
    pub fn country(&self) -> Prefix {
        self.0.country()
    }

    /// Whether the default country is 98 only because none was named.
    #[must_use]
    pub fn country_is_assumed(&self) -> bool {
        self.0.named_country.is_none()
    }

    /// The default area, if there is one.
    #[must_use]
    pub fn area(&self) -> Option<Prefix> {
        self.0.area()
    }

    /// Reads one number. A valid one costs no allocation.
    ///
    /// # Errors
    ///
    /// The rule that `text` breaks, and where.
    pub fn parse(&self, text: impl AsRef<[u8]>) -> Result<Number, Error> {
        self.number(text.as_ref()).map_or_else(|| explain::explained(self.0, text.as_ref()), Ok)
    }

    /// [`parse`](Self::parse), for a caller that need not know why a text is invalid. It never allocates.
    #[must_use]
    pub fn number(&self, text: &[u8]) -> Option<Number> {
        read::number(self.0, text)
    }

    /// Validates and evaluates a tree that was parsed or built in code: an
    /// [`ast::Number`](super::ast::Number) or an [`ast::Field`](Field).
    ///
    /// # Errors
    ///
    /// The rule that the tree breaks, and where in its printed text.
    pub fn evaluate<'a>(&self, tree: impl Into<Field<'a>>) -> Result<Number, Error> {
        let field = tree.into();
        self.number_of(&field).map_or_else(|| explain::explained(self.0, field.to_string().as_bytes()), Ok)
    }

    /// [`evaluate`](Self::evaluate), for a caller that need not know why a tree is invalid. It never allocates.
    #[must_use]
    pub fn number_of(&self, field: &Field<'_>) -> Option<Number> {
        read::of_field(self.0, field)
    }

    /// Where the country, area and local number stand in the tree's text; `None` if it is invalid.
    #[must_use]
    pub fn spans<'a>(&self, tree: impl Into<Field<'a>>) -> Option<Spans> {
        let field = tree.into();
        let shape = validate(self.0.reading, &field).ok()?;
        let number = read::of_shape(self.0, &shape).ok()?;
        Some(Spans::new(&field, loose::without_decimals(self.0, &shape).ok()?.len(), &number))
    }

    /// Whether a sender that is no number is no subscriber either, and so no misspelling of one: it is
    /// empty, a name, an address other than `…@s.whatsapp.net`, or a short code where there is no default area.
    #[must_use]
    pub fn is_no_subscriber(&self, text: &[u8]) -> bool {
        lookalike::is_no_subscriber(self.0, text)
    }

    /// A valid spelling of the invalid `text`, where there is just one thing it can mean.
    #[must_use]
    pub fn correction(&self, text: impl AsRef<[u8]>) -> Option<String> {
        correct::correction(self.0, text.as_ref())
    }
}
