//! `check --explain`: a valid number with its parts marked, as a diagnostic marks a fault.

use std::io::{self, Write};
use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use crate::diagnostic::escape;
use crate::phone::ast::{Field, TokenKind};
use crate::phone::{Number, Parser, Spans, grammar};
use crate::text::{self, Class};

/// Some bytes of the text, and what they are.
type Mark = (Range<usize>, String);

pub fn write(out: &mut impl Write, phones: &Parser, written: &[u8], number: Number) -> io::Result<()> {
    let Ok((_, field)) = grammar::field(written) else { return Ok(()) };
    draw(out, written, &marks(written, &field, phones.spans_of(&field, number).unwrap_or_default(), number))?;
    if number.country_filled_in() {
        writeln!(out, "country code {}, by default", phones.country())?;
    }
    match (number.country(), number.area()) {
        (None, _) => writeln!(out, "the text leaves open where the country code ends")?,
        (_, None) => writeln!(out, "the text leaves open where the area code ends")?,
        (_, Some(area)) if number.area_filled_in() => writeln!(out, "area code {area}, by default")?,
        _ => {}
    }
    writeln!(out, "complete form {number}")
}

/// The parts that are written, from left to right.
fn marks(written: &[u8], field: &Field<'_>, spans: Spans, number: Number) -> Vec<Mark> {
    let digits_in = |span: &Range<usize>| -> String {
        text::plain(&String::from_utf8_lossy(&written[span.clone()])).filter(char::is_ascii_digit).collect()
    };
    // From the first digit of the text to the last one before `end`.
    let digits_before = |end: usize| {
        let digits = text::chars(&written[..end]).filter(|&(_, c)| text::is_digit(c));
        digits.map(|(at, c)| at..at + c.len_utf8()).reduce(|first, last| first.start..last.end)
    };
    let as_written =
        |span: Option<Range<usize>>, name| span.map(|span| (span.clone(), format!("{name} {}", digits_in(&span))));

    let mut marks = vec![
        as_written(spans.country.as_ref().and_then(|country| digits_before(country.start)), "exit prefix"),
        as_written(spans.country, "country code"),
        as_written(spans.trunk_prefix, "trunk prefix"),
    ];
    if spans.local.is_some() {
        marks.extend([as_written(spans.area, "area code"), as_written(spans.local, "local number")]);
    } else if let Some((span, country)) = spans.national.zip(number.country()) {
        // A country's own rule may have changed these digits, so they are taken from the result.
        marks.push(Some((span, format!("area code and local number {}", &number.to_string()[country.len()..]))));
    } else {
        let last_group = field.tokens().filter(|token| token.kind == TokenKind::Group).last();
        let all = last_group.and_then(|group| digits_before(group.span.end));
        marks.push(as_written(all, "country code, area code and local number"));
    }
    let extension = field.extension.map(|extension| text::skip(Class::SEPARATOR, extension.as_str().as_bytes()));
    marks.push(as_written(extension.map(|extension| text::span_of(written, extension)), "extension"));
    marks.into_iter().flatten().collect()
}

/// Writes the text with a line under each mark. The last label follows its line, and the others hang below theirs.
fn draw(out: &mut impl Write, written: &[u8], marks: &[Mark]) -> io::Result<()> {
    let column = |at: usize| escape(&written[..at]).width();
    let pad = |line: &mut String, at: usize| line.push_str(&" ".repeat(column(at).saturating_sub(line.len())));
    let bars = |marks: &[Mark]| {
        let mut line = String::new();
        for (span, _) in marks {
            pad(&mut line, span.start);
            line.push('|');
        }
        line
    };
    let Some(((_, last_label), hanging)) = marks.split_last() else { return Ok(()) };

    let mut underlines = String::new();
    for (span, _) in marks {
        pad(&mut underlines, span.start);
        // Two parts that touch are told apart by their lines.
        let stroke = if underlines.ends_with('^') { "-" } else { "^" };
        underlines += &stroke.repeat(column(span.end).saturating_sub(underlines.len()));
    }
    writeln!(out, "{}\n{underlines} {last_label}", escape(written))?;
    if !hanging.is_empty() {
        writeln!(out, "{}", bars(hanging))?;
    }
    for (index, (span, label)) in hanging.iter().enumerate().rev() {
        let mut line = bars(&hanging[..index]);
        pad(&mut line, span.start);
        writeln!(out, "{line}{label}")?;
    }
    Ok(())
}
