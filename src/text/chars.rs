//! Single characters, in bytes that need not be UTF-8.

/// The zero of each script but ASCII, in order: general category Nd of Unicode 16. The other nine digits follow it.
const ZEROS: [u32; 75] = [
    0x660, 0x6F0, 0x7C0, 0x966, 0x9E6, 0xA66, 0xAE6, 0xB66, 0xBE6, 0xC66, 0xCE6, 0xD66, 0xDE6, 0xE50, 0xED0, 0xF20,
    0x1040, 0x1090, 0x17E0, 0x1810, 0x1946, 0x19D0, 0x1A80, 0x1A90, 0x1B50, 0x1BB0, 0x1C40, 0x1C50, 0xA620, 0xA8D0,
    0xA900, 0xA9D0, 0xA9F0, 0xAA50, 0xABF0, 0xFF10, 0x104A0, 0x10D30, 0x10D40, 0x11066, 0x110F0, 0x11136, 0x111D0,
    0x112F0, 0x11450, 0x114D0, 0x11650, 0x116C0, 0x116D0, 0x116DA, 0x11730, 0x118E0, 0x11950, 0x11BF0, 0x11C50,
    0x11D50, 0x11DA0, 0x11F50, 0x16130, 0x16A60, 0x16AC0, 0x16B50, 0x16D70, 0x1CCF0, 0x1D7CE, 0x1D7D8, 0x1D7E2,
    0x1D7EC, 0x1D7F6, 0x1E140, 0x1E2F0, 0x1E4F0, 0x1E5F1, 0x1E950, 0x1FBF0,
];

/// The character that `input` begins with, unless it begins with broken UTF-8.
#[inline]
pub(crate) fn first_char(input: &[u8]) -> Option<char> {
    #[cold]
    fn decode(input: &[u8]) -> Option<char> {
        let head = input.get(..4).unwrap_or(input);
        head.utf8_chunks().next()?.valid().chars().next()
    }
    match *input {
        [byte @ 0..0x80, ..] => Some(char::from(byte)),
        // Persian and Arabic digits have two bytes, and whole files are written in them.
        [high @ 0xC2..0xE0, low @ 0x80..0xC0, ..] => {
            char::from_u32(u32::from(high & 0x1F) << 6 | u32::from(low & 0x3F))
        }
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
        _ => match ascii_digit(c) {
            Some(digit) => digit,
            None => c,
        },
    }
}

/// The ASCII digit that `c` stands for, if it is a digit of another script.
const fn ascii_digit(c: char) -> Option<char> {
    let (code, mut zeros) = (c as u32, ZEROS.as_slice());
    while let [zero, later @ ..] = zeros {
        match code.checked_sub(*zero) {
            None => break,
            Some(value @ 0..10) => return char::from_digit(value, 10),
            Some(_) => zeros = later,
        }
    }
    None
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

/// Replaces the Arabic yeh and kaf with the Persian ones, since keyboards and windows-1256 mix them up.
pub(crate) fn to_persian(c: char) -> char {
    match c {
        '\u{64A}' | '\u{649}' => '\u{6CC}',
        '\u{643}' => '\u{6A9}',
        _ => c,
    }
}
