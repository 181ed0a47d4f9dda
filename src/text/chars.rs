//! Single characters, in bytes that need not be UTF-8.

/// The character that `input` begins with, unless it begins with broken UTF-8.
#[inline]
pub(crate) fn first_char(input: &[u8]) -> Option<char> {
    #[cold]
    fn decode(input: &[u8]) -> Option<char> {
        let head = input.get(..4).unwrap_or(input);
        head.utf8_chunks().next()?.valid().chars().next()
    }
    match *input.first()? {
        byte @ 0..0x80 => Some(char::from(byte)),
        _ => decode(input),
    }
}

/// Whether `c` is a decimal digit of any script.
pub(crate) fn is_digit(c: char) -> bool {
    to_ascii(c).is_ascii_digit()
}

/// An invisible mark: direction, zero-width, soft hyphen or variation selector.
#[inline]
pub(crate) const fn is_mark(c: char) -> bool {
    matches!(c,
        '\u{AD}' | '\u{61C}' | '\u{180E}' | '\u{FEFF}'
        | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{2069}'
        | '\u{FE00}'..='\u{FE0F}' | '\u{E0100}'..='\u{E01EF}')
}

/// White space or an invisible mark.
#[inline]
pub(crate) fn is_blank(c: char) -> bool {
    c.is_whitespace() || is_mark(c)
}

/// The ASCII character that `c` stands for, if it is a digit, a dash or a full-width `+()`.
pub(crate) const fn to_ascii(c: char) -> char {
    match c {
        '\u{2010}'..='\u{2015}' | '\u{2212}' | '\u{FE58}' | '\u{FE63}' | '\u{FF0D}' => '-',
        '\u{FF0B}' => '+',
        '\u{FF08}' => '(',
        '\u{FF09}' => ')',
        _ => match super::digits::to_ascii(c) {
            Some(digit) => digit,
            None => c,
        },
    }
}

/// The characters of `text`, without invisible marks and with [`to_ascii`] applied.
pub(crate) fn plain(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|&c| !is_mark(c)).map(to_ascii)
}

/// Each character of `text` with its offset. Bytes that are not UTF-8 are passed over.
pub(crate) fn chars(text: &[u8]) -> impl Iterator<Item = (usize, char)> {
    (0..text.len()).filter_map(|at| Some((at, first_char(&text[at..])?)))
}

/// How many columns `text` fills: one for each character, and for each byte that is part of none.
pub(crate) fn columns(text: &[u8]) -> usize {
    let widths = text.utf8_chunks().map(|chunk| chunk.valid().chars().count() + chunk.invalid().len());
    widths.sum()
}

/// `text` without the characters of `class` at either end.
#[inline]
pub(crate) fn trim(mut text: &[u8], class: impl Fn(char) -> bool) -> &[u8] {
    while let Some(c) = first_char(text).filter(|&c| class(c)) {
        text = &text[c.len_utf8()..];
    }
    while let Some(start) = text.iter().rposition(|byte| !(0x80..0xC0).contains(byte))
        && first_char(&text[start..]).is_some_and(|c| class(c) && start + c.len_utf8() == text.len())
    {
        text = &text[..start];
    }
    text
}

/// The part of `input` that a parser took, given the `rest` it left.
#[inline]
pub(crate) fn taken<'a>(input: &'a [u8], rest: &[u8]) -> &'a [u8] {
    &input[..input.len() - rest.len()]
}

/// Where `part`, a slice of `whole`, lies in it.
pub(crate) fn span_of(whole: &[u8], part: &[u8]) -> std::ops::Range<usize> {
    let start = part.as_ptr().addr().saturating_sub(whole.as_ptr().addr()).min(whole.len());
    start..whole.len().min(start + part.len())
}

/// Persian yeh and kaf for the Arabic ones, which keyboards and windows-1256 put in their place.
pub(crate) fn to_persian(c: char) -> char {
    match c {
        '\u{64A}' | '\u{649}' => '\u{6CC}',
        '\u{643}' => '\u{6A9}',
        _ => c,
    }
}
