//! Who sent a message, and lists of senders.

use std::borrow::Cow;
use std::str::FromStr;
use std::sync::Arc;

use foldhash::HashSet;

use crate::app::error::Error;
use crate::diagnostic::{Diagnostic, Spot};
use crate::phone::CompleteForm;
use crate::text;

/// What a source's senders are: parsed from `phone`, `id` or `none`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum SenderKind {
    /// Phone numbers; but a count stops if a name or an address has sent a vote.
    #[default]
    Unstated,
    /// Phone numbers, which are compared by their complete forms.
    Phone,
    /// Accounts, e-mail addresses or hashes. They are compared exactly, except that case does not matter
    /// in one that holds an `@`.
    Id,
    /// A table has no senders, and each of its rows is a voter.
    None,
}

impl SenderKind {
    #[inline]
    pub(crate) fn is_phone(self) -> bool {
        matches!(self, Self::Unstated | Self::Phone)
    }
}

impl FromStr for SenderKind {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text {
            "phone" => Ok(Self::Phone),
            "id" => Ok(Self::Id),
            "none" => Ok(Self::None),
            _ => Err(Error::Usage("give phone, id or none".into())),
        }
    }
}

/// A usable sender, in the form in which senders are compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Sender<'a> {
    Number(CompleteForm),
    /// An id as [`canonical_id`] gives it.
    Id(&'a [u8]),
}

impl<'a> Sender<'a> {
    #[inline]
    pub fn id(self) -> Option<&'a [u8]> {
        match self {
            Self::Number(_) => None,
            Self::Id(id) => Some(id),
        }
    }

    #[inline]
    pub fn number(self) -> Option<CompleteForm> {
        match self {
            Self::Number(number) => Some(number),
            Self::Id(_) => None,
        }
    }
}

/// The form in which a sender's id is compared, or `None` if the text identifies nobody.
pub(crate) fn canonical_id(written: &[u8]) -> Option<Cow<'_, [u8]>> {
    let id = text::trim(written, text::is_blank);
    if !is_id(id) {
        return None;
    }
    Some(match str::from_utf8(id) {
        _ if !id.contains(&b'@') => id.into(),
        Ok(address) => address.to_lowercase().into_bytes().into(),
        Err(_) => id.to_ascii_lowercase().into(),
    })
}

/// Digits without leading zeros and without the `.0` that a spreadsheet adds; any other text as it is.
#[inline]
pub(crate) fn as_number(id: &[u8]) -> &[u8] {
    let digits = id.strip_suffix(b".0").unwrap_or(id);
    if digits.is_empty() || !digits.iter().all(u8::is_ascii_digit) {
        return id;
    }
    &digits[digits.iter().position(|&digit| digit != b'0').unwrap_or(digits.len() - 1)..]
}

/// Whether a cell identifies something. A blank, a null and a destroyed number do not.
#[inline]
pub(crate) fn is_id(cell: &[u8]) -> bool {
    const NULLS: [&str; 11] = ["", "null", "(null)", "none", "nil", "nan", "n/a", "#n/a", "na", "-", "\\N"];
    let is_null = cell.len() <= 6 && NULLS.iter().any(|null| cell.eq_ignore_ascii_case(null.as_bytes()));
    !is_null && !is_destroyed(cell)
}

/// Whether a cell is what a spreadsheet has left of a long number, such as `1.23457E+17`. Many ids end up as that text.
#[inline]
pub(crate) fn is_destroyed(cell: &[u8]) -> bool {
    matches!(cell, [b'1'..=b'9', b'.' | b',', .., b'E' | b'e', b'+', _, _])
}

/// Whether a sender that is no phone number is likelier an id than a name or a mistyped number: an address,
/// or one word with a digit and either several letters or a letter in front.
pub(crate) fn looks_like_id(sender: &[u8]) -> bool {
    let sender = sender.trim_ascii();
    let letters = sender.iter().filter(|byte| byte.is_ascii_alphabetic()).count();
    let is_code = sender.iter().any(u8::is_ascii_digit) && (letters > 1 || sender[0].is_ascii_alphabetic());
    !sender.contains(&b' ') && (is_code || sender.contains(&b'@'))
}

/// A set of senders: those who are barred, or those on the roll. By default it is empty.
///
/// It is collected from complete forms.
#[derive(Clone, Debug, Default)]
pub struct SenderList(Arc<Entries>);

#[derive(Clone, Debug, Default)]
struct Entries {
    numbers: HashSet<CompleteForm>,
    ids: HashSet<Box<[u8]>>,
    /// An entry may match in several forms, so this can be less than the sizes of the sets.
    len: usize,
    faults: ListFaults,
}

/// What is wrong with a list if the poll is a real one. The contest's numbers have a country, and are made up.
#[derive(Clone, Debug, Default)]
pub(crate) struct ListFaults {
    /// The first entry that needs a country, where none was named.
    pub unsigned: Option<Spot>,
    /// The error for the first entry that no phone could have.
    pub impossible: Option<Diagnostic>,
}

impl SenderList {
    /// This list with some ids added. Blank and null ones are left out.
    #[must_use]
    pub fn with_ids(mut self, ids: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Self {
        for id in ids {
            self.insert(canonical_id(id.as_ref()).as_deref().map(Sender::Id));
        }
        self
    }

    /// How many distinct entries it has.
    pub(crate) fn len(&self) -> usize {
        self.0.len
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.0.len == 0
    }

    #[inline]
    pub(crate) fn includes(&self, sender: Sender<'_>) -> bool {
        match sender {
            Sender::Number(number) => self.0.numbers.contains(&number),
            Sender::Id(id) => self.0.ids.contains(as_number(id)),
        }
    }

    pub(crate) fn faults(&self) -> &ListFaults {
        &self.0.faults
    }

    pub(crate) fn faults_mut(&mut self) -> &mut ListFaults {
        &mut Arc::make_mut(&mut self.0).faults
    }

    /// Adds one entry, which matches each of these forms. It is a new one unless its first form is known.
    pub(crate) fn insert<'a>(&mut self, forms: impl IntoIterator<Item = Sender<'a>>) {
        let entries = Arc::make_mut(&mut self.0);
        for (index, form) in forms.into_iter().enumerate() {
            let is_new = match form {
                Sender::Number(number) => entries.numbers.insert(number),
                Sender::Id(id) => entries.ids.insert(as_number(id).into()),
            };
            entries.len += usize::from(is_new && index == 0);
        }
    }
}

impl FromIterator<CompleteForm> for SenderList {
    fn from_iter<I: IntoIterator<Item = CompleteForm>>(numbers: I) -> Self {
        let numbers: HashSet<_> = numbers.into_iter().collect();
        Self(Arc::new(Entries { len: numbers.len(), numbers, ..Entries::default() }))
    }
}
