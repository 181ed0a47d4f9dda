//! From a node back to text.

use std::fmt;

use super::fields::{Field, Record};
use super::nodes::{Contest, End, FriendList, Group, Message};
use super::word::{Number, Word};

impl Contest<'_> {
    /// The file's text. Unlike `to_string`, this keeps words that are not UTF-8.
    #[must_use]
    pub fn to_bytes(&self) -> Vec<u8> {
        let fields = self.groups.iter().flat_map(fields_as_counted).chain(self.end.iter().flat_map(End::fields));
        [self.gap, &text(fields)].concat()
    }
}

/// A group's fields, with a count that is true of it now.
fn fields_as_counted<'a>(group: &Group<'a>) -> impl Iterator<Item = Field<'a>> {
    let count = group.count();
    group.fields().map(move |field| match field.record {
        Record::Count => Field { word: count.word, number: Some(count), ..field },
        _ => field,
    })
}

fn text<'a>(fields: impl Iterator<Item = Field<'a>>) -> Vec<u8> {
    let (mut text, mut fields) = (Vec::new(), fields.peekable());
    while let Some(Field { word, number, ends_record, .. }) = fields.next() {
        match (word.gap, number) {
            (None, Some(built)) => text.extend(built.to_string().bytes()),
            _ => text.extend(word.text),
        }
        text.extend(match word.gap {
            // Only the last word of a file has no gap, and it needs one once another is put after it.
            Some(gap) if !gap.is_empty() || fields.peek().is_none() => gap,
            _ if ends_record => b"\n",
            _ => b" ",
        });
    }
    text
}

fn show(text: &[u8], f: &mut fmt::Formatter<'_>) -> fmt::Result {
    f.pad(&String::from_utf8_lossy(text))
}

impl fmt::Display for Contest<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        show(&self.to_bytes(), f)
    }
}

impl fmt::Display for Group<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        show(&text(fields_as_counted(self)), f)
    }
}

impl fmt::Display for FriendList<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        show(&text(self.fields()), f)
    }
}

impl fmt::Display for Message<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        show(&text(self.fields()), f)
    }
}

impl fmt::Display for End<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        show(&text(self.fields()), f)
    }
}

/// The word alone, without the white space after it.
impl fmt::Display for Word<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        show(self.text, f)
    }
}

/// The number alone, without the white space after it.
impl fmt::Display for Number<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.written(), self.value) {
            (None, Some(value)) => value.fmt(f),
            _ => self.word.fmt(f),
        }
    }
}
