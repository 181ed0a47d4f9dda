//! Text as people save it.

use crate::support::saved::{gzip, utf16, ways_to_save};
use crate::support::{expect, run};

#[test]
fn every_format_gives_the_clean_files_result_however_it_is_saved() {
    let shares = "50%\n50%\nParticipants:2\n";
    for (arguments, text, expected) in [
        ("poll --country 98 --choices 2", "2\n6616:1\n7070:۲\n0\n", shares),
        ("poll --country 98 --choices 2", "6616:1\n7070:۲\n", shares),
        (
            "poll --country 98 --choices 2 --match first-word",
            "phone,text\n6616,1\n6616,1\n6616,1\n6616,\"2\nx\"\n7070,۲\n",
            shares,
        ),
        ("poll --country 98 --choices 2", "phone\ttext\n6616\t1\n7070\t۲\n", shares),
        ("spam", "1\n0\n1 0 1 a b c\n0\nZoë\n0\n", "Zoë: b \n"),
        ("spam --graph - fixtures/spam/no-messages.txt", "from to\nZoë Al\n", "Zoë: \nAl: \n"),
        ("spam --graph fixtures/spam/pair.csv", "Bob 0 1 a ë c\nBob 0 0 a b c\n", "Mary Ann: ë c \nBob: ë c \n"),
        ("check", "6616\n۷۰۷۰\n", "6616\t98216616\n۷۰۷۰\t98217070\n"),
    ] {
        let clean = run(arguments, text);
        assert_eq!(clean.out, expected);
        for saved in ways_to_save(text) {
            assert_eq!(run(arguments, &saved), clean, "{arguments}: {:?}", String::from_utf8_lossy(&saved));
        }
    }
}

#[test]
fn lines_are_counted_alike_with_every_line_end() {
    let cases = ["661:1\n\n66:1\n", "661:1\r\n\r\n66:1\r\n", "661:1\r\r66:1\r", "\u{FEFF}661:1\r\n\r66:1"];
    expect("poll", &cases.map(|text| (text, "error local-too-short 3:1")));
}

#[test]
fn strict_takes_none_of_it() {
    let cases = [
        ("\u{FEFF}0\n", "error not-plain-text 1:1"),
        ("1\r661:1\r0\r", "error not-plain-text 1:2"),
        ("0\n\x1A", "error text-after-end 2:1"),
    ];
    expect("poll --strict", &cases);
    expect("spam --strict", &[("0\r", "error not-plain-text 1:1")]);
    assert_eq!(run("poll --strict", gzip(b"0\n")).summary(), "error binary-file 1:1");
}

#[test]
fn a_legacy_encoding_is_read_when_it_is_named() {
    let (table, _, _) = encoding_rs::WINDOWS_1256.encode("فرستنده,پيام\n6616,بله\n");
    assert_eq!(
        run("poll --country 98 --choices بله,نه --encoding windows-1256", &table).summary(),
        "100% 0% Participants:1"
    );
    assert_eq!(run("check --encoding utf-16le", utf16("6616", u16::to_le_bytes)).summary(), "6616 98216616");
    assert_eq!(run("check --encoding latin1", "\u{FEFF}۶۶۱").summary(), "۶۶۱ 9821661");
    assert_eq!(run("check --encoding klingon", "6616").summary(), "usage");
    assert_eq!(run("check", b"66\xa016").summary(), "error not-utf8 1:3");
}

#[test]
fn what_is_not_text_is_refused() {
    for (bytes, name) in [
        (&b"%PDF-1.7\n"[..], "this is not text"),
        (b"\x89PNG\r\n\x1A\n", "this is not text"),
        (b"SQLite format 3\0", "this is not text"),
        (b"\xFF\xFE\0\0", "UTF-32"),
        (b"\x01\x02\x03\x04 some other thing", "this is not text"),
        (&utf16("6616:1\n", u16::to_le_bytes), "--encoding utf-16le"),
        (&utf16("6616:1\n", u16::to_be_bytes), "--encoding utf-16be"),
        (&gzip(&gzip(b"6616:1\n")), "this is not text"),
    ] {
        for subcommand in ["poll", "spam", "check"] {
            let ran = run(subcommand, bytes);
            assert!(ran.summary() == "error binary-file 1:1" && ran.err.contains(name), "{ran:?}");
        }
    }
}

#[test]
fn a_workbook_is_named_where_no_table_is_read() {
    for bytes in [&b"PK\x03\x04\x14\0"[..], b"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1"] {
        for subcommand in ["poll --input log", "poll --strict", "spam", "check"] {
            let ran = run(subcommand, bytes);
            assert!(ran.summary() == "error binary-file 1:1" && ran.err.contains("a workbook or zip"), "{ran:?}");
        }
    }
}

#[test]
fn a_header_that_begins_like_a_signature_is_text() {
    for start in ["BM", "MZ", "ID3", "GIF", "% share"] {
        expect("poll --country 98 --choices 1", &[(&format!("{start},phone,text\nx,661,1\n"), "100% Participants:1")]);
    }
}

#[test]
fn damaged_gzip_is_invalid_input_and_gives_no_result() {
    let mut packed = gzip(b"6616:1\n7070:2\n");
    assert_eq!(run("poll", &packed[..packed.len() - 3]).summary(), "error broken-gzip 3:1");
    let checksum = packed.len() - 8;
    packed[checksum] ^= 1;
    assert_eq!(run("poll", &packed).summary(), "error broken-gzip 3:1");
}
