//! Text as people save it.

use std::io::Write;

use flate2::{Compression, write::GzEncoder};

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

pub fn ways_to_save(text: &str) -> Vec<Vec<u8>> {
    let (crlf, marked) = (text.replace('\n', "\r\n"), format!("\u{FEFF}{}", text.replace('\n', "\r\n")));
    let (head, tail) = text.as_bytes().split_at(5);
    let binary = [
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        [gzip(head), gzip(tail)].concat(),
        gzip(&utf16(&marked, u16::to_le_bytes)),
    ];
    let plain = [
        text.replace('\n', "\r"),
        text.replacen('\n', "\r\n", 1),
        text.trim_end().into(),
        format!("{crlf}\x1A"),
        format!("{crlf}\x1A\r\n"),
        format!("{}\x1A", text.trim_end()),
        format!("\n\n{}", text.replace('\n', "\n \t\n")),
        text.replace('\n', " \t\n"),
        crlf,
        marked,
    ];
    plain.into_iter().map(String::into_bytes).chain(binary).collect()
}
