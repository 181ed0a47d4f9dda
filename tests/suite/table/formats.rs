//! One poll gives one result in every format; and what JSON and XML have of their own.

use std::num::NonZeroUsize;

use proptest::prelude::*;
use tallygram::diagnostic::Findings;
use tallygram::jiff::tz::TimeZone;
use tallygram::poll::{self, Fate, Rules, Run};
use tallygram::{Error, Source};

use crate::support::invariants::Trickle;
use crate::support::writers::{Cell, Row, every_format, row, separated};
use crate::support::{Folder, csv_rows, expect, for_all, run};

/// What an audit says of a message, but for its place.
type Audited = (Option<String>, Option<u64>, Vec<u8>, Fate);

/// The audit, or `None` for invalid input; and every diagnostic.
fn audit(bytes: &[u8], threads: usize, step: usize) -> (Option<Vec<Audited>>, Vec<String>) {
    let (mut rules, mut run, mut findings) = (Rules::default(), Run::default(), Findings::default());
    (rules.until, rules.skip_invalid) = (Some("2026-03-13T19:00:50Z".parse().unwrap()), true);
    (run.audit, run.threads) = (true, NonZeroUsize::new(threads).unwrap());
    rules.choices = "4".parse::<poll::Choices>().unwrap().with_matching(poll::Matching::Exact).unwrap();
    (rules.time_zone, rules.merge_overlap) = (Some(TimeZone::UTC), Some(false));
    let mut layout = poll::Layout::default();
    layout.phones = layout.phones.with_country("98".parse().unwrap());
    layout.time_zone = Some("UTC".parse().unwrap());
    (layout.columns.id, layout.columns.time) = ("sid".parse().unwrap(), "date_sent".parse().unwrap());
    let mut records = Vec::new();
    let result = poll::count(
        vec![poll::Input::new(Source::new("t", Trickle(bytes, step)), layout)],
        &rules,
        run,
        &mut findings,
        |_, audit| {
            audit.unwrap().for_each(|one| {
                records.push((one.time.map(String::from), one.complete.map(u64::from), one.content.to_vec(), one.fate));
                Ok(())
            })
        },
    );
    assert!(matches!(result, Ok(()) | Err(Error::Invalid)), "{result:?}");
    (result.ok().map(|()| records), findings.iter().map(ToString::to_string).collect())
}

const BODIES: [&str; 9] = ["1", "2", "3", "4", "", "a, \"b\"\n<c> & ;d", "\"", "۱", "😀\\"];

/// A sender, a body, a second, whether it was received, and an id.
type Planted = (u64, usize, u32, bool, u8);

fn table(messages: &[Planted]) -> Vec<Row> {
    let cells = |&(sender, body, second, received, id): &Planted| {
        let sender = if id % 2 == 0 {
            Cell::Number(989_125_550_000 + sender)
        } else {
            Cell::Text(format!("0912 555 {sender:04}"))
        };
        let body = if body < 2 { Cell::Number(body as u64 + 1) } else { BODIES[body].into() };
        let id = if id < 4 { format!("m{id}") } else { String::new() };
        vec![sender, body, Cell::Time(second), if received { "inbound" } else { "outbound-api" }.into(), Cell::Text(id)]
    };
    [row(&["from", "body", "date_sent", "direction", "sid"])].into_iter().chain(messages.iter().map(cells)).collect()
}

/// The fates by the rules, for messages that are in the order of time.
fn fates(messages: &[Planted]) -> Vec<Fate> {
    let (mut ids, mut voted) = (std::collections::HashSet::new(), std::collections::HashSet::new());
    let fate = |&(sender, body, second, received, id): &Planted| match () {
        () if !received => Fate::NotReceived,
        () if id < 4 && !ids.insert((sender, id)) => Fate::Duplicate,
        () if second >= 50 => Fate::OutsideWindow,
        () if body > 3 && BODIES[body] != "۱" => Fate::InvalidContent,
        () if voted.insert(sender) => Fate::Counted,
        () => Fate::Repeat,
    };
    messages.iter().map(fate).collect()
}

fn assert_alike_in_every_format(messages: &[Planted], ways: &[(usize, usize)]) {
    let formats = every_format(&table(messages));
    let expected = audit(&formats[0].1, 1, usize::MAX).0.unwrap();
    assert_eq!(expected.iter().map(|record| record.3).collect::<Vec<_>>(), fates(messages));
    for (name, bytes) in &formats {
        let plain = audit(bytes, 1, usize::MAX);
        assert!(plain.0.as_ref() == Some(&expected), "{name}: {:?}", plain.1);
        for &(threads, step) in ways {
            assert!(audit(bytes, threads, step) == plain, "{name} on {threads} threads, {step} bytes at a time");
        }
    }
}

#[test]
fn one_poll_in_every_format_has_one_set_of_fates_on_any_threads_and_through_a_slow_pipe() {
    let message = (0..8_u64, 0..BODIES.len(), 0..60_u32, prop::bool::weighted(0.9), 0..10_u8);
    for_all(8, &prop::collection::vec(message, 2..40), |mut messages| {
        messages.sort_by_key(|message| message.2);
        assert_alike_in_every_format(&messages, &[(2, usize::MAX), (7, 61), (1, 1)]);
    });
}

fn many(count: u32) -> Vec<Planted> {
    let message = |index: u32| {
        let dice = index.wrapping_mul(2_654_435_761) >> 7;
        (u64::from(dice % 1999), (dice % 9) as usize, index * 60 / count, !dice.is_multiple_of(11), (dice % 23) as u8)
    };
    (0..count).map(message).collect()
}

#[test]
fn so_does_a_poll_of_many_chunks() {
    assert_alike_in_every_format(&many(4500), &[(7, 4099)]);
}

#[test]
fn an_audit_of_many_pages_is_in_input_order_on_any_threads() {
    let messages = many(17_000);
    let (records, _) = audit(&separated(&table(&messages), b','), 2, usize::MAX);
    assert!(records.unwrap().iter().map(|record| record.3).eq(fates(&messages)));
}

#[test]
fn a_file_that_is_cut_short_is_never_a_smaller_count() {
    for (name, bytes) in every_format(&table(&many(6))) {
        // Text that ends at the end of a row is a whole file, and one that ends in its last cell may be.
        if ["csv", "tsv", "joined csv"].contains(&name) {
            continue;
        }
        assert!(audit(&bytes, 1, usize::MAX).0.is_some(), "{name}");
        let is_whole = |cut: &[u8]| {
            cut.len() >= bytes.trim_ascii_end().len() || (name == "jsonl" && cut.trim_ascii_end().ends_with(b"}"))
        };
        for length in (4..bytes.len()).step_by(7).chain([bytes.len() - 2]).filter(|&length| !is_whole(&bytes[..length]))
        {
            assert_eq!(audit(&bytes[..length], 1, usize::MAX).0, None, "{name} cut to {length}");
        }
    }
}

const ONE: &str = "100% 0% Participants:1";

#[test]
fn json_is_read_in_all_its_shapes() {
    let object = r#"{"from": 661, "text": "1"}"#;
    let shapes = [
        "@",
        "\u{FEFF}@\r\n\r\n\u{FEFF}@\r\n\x1A",
        "[\n@\n]\x1A",
        r#"{"found":[@]}"#,
        "{\"messages\":[@],\"page\":0}\n{\"messages\":[],\"page\":1}\n{\"messages\":[@]}",
        "{\n\"return\": {\"status\": 200, \"tags\": [\"a\", 1.5, true, -1]}, \"entries\": [@]}",
        "{\"from\": 661, \"text\": \"1\", \"labels\": [{\"a\": 1}], \"media\": []}\n@",
        "{\"from\": \"\\u0036\\u00361\", \"note\": \"\\ud83d\", \"te\\u0078t\": 1}\n@",
    ];
    for shape in shapes {
        let summary = run("poll --country 98 --choices 2", shape.replace('@', object)).summary();
        assert_eq!(summary.trim_end_matches("; warning no-messages 1:1"), ONE, "{shape}");
    }
    expect("poll --country 98 --choices 2 --input json", &[(" \n\n{\"from\":661,\"text\":1}", ONE)]);
    expect("poll --country 98 --choices 2", &[("[]", "0% 0% Participants:0; warning no-messages 1:1")]);
}

#[test]
fn json_that_is_no_table_is_named() {
    let first = "{\"from\":661,\"text\":\"1\"}\n";
    let many = first.repeat(3000);
    let cases = [
        (&*format!("{first}{{\"from\":662,\"text\":\"1\",\"text\":\"2\"}}\n"), "error broken-file 2:34"),
        (&format!("{first}[661, 1]\n"), "error broken-file 2:1"),
        (&format!("{first}{{\"from\":662,\"text\":1}} x\n"), "error broken-file 2:23"),
        (&format!("{first}{{\"from\":\"66x2\",\"text\":1}}\n"), "error letter 2:12"),
        (&format!("[{first},\n7]"), "error broken-file 3:1"),
        (&format!("{{\n\"a\":[{first}],\n\"b\":[{first}]}}"), "error broken-file 5:1"),
        (&format!("[{first}]\n{{\"page\": 2}}"), "error other-format 3:1"),
        ("{\n\"from\": 661,\n\"text\": 1\n}\n", "error other-format 1:1"),
        ("[[661, 1]]", "error other-format 1:1"),
        (&format!("{many}{{\"from\":662,\"body\":1}}\n"), "error repeated-header 3001:20"),
        (&format!("```json\n{first}```\n"), "error other-format 1:1"),
        ("{\"who\":661,\"text\":1}\n", "error missing-column 1:1"),
        (&format!("{many}{{\"from\":662,\"text\":1,\"at\":\"2026-03-13T19:00Z\"}}\n"), "error unnamed-times 3001:27"),
        (&format!("{many}{{\"from\":662,\"text\":1,\"direction\":\"out\"}}\n"), "error unknown-direction 3001:34"),
        (&format!("{many}{{\"from\":662,\"text\":1,\"note\":\"out\"}}\n"), "100% 0% Participants:2"),
        (&format!("[{first},{{\"text\":\"{}\"}}]", "x".repeat(1 << 20)), "error too-large 2:1"),
        (&"{\"a\":\n".repeat(200), "error broken-file 128:1"),
    ];
    expect("poll --country 98 --choices 2", &cases);
    assert!(run("poll", b"{\"from\":661,\"text\":\"s\xED\"}\n").err.contains("--encoding"));
    assert!(run("poll", b"[\n{\"from\":661,\"text\":\"s\xED\"}]").err.contains("--encoding"));
}

#[test]
fn a_backup_is_read_with_its_halves_of_emoji_and_without_its_pictures() {
    let sms = |number, kind, body| {
        format!("<sms address='{number}' date='17734308{number}0{kind}' type='{kind}' body='{body}'/>\n")
    };
    let pictures = format!("<mms address='664'><parts><part data='{}'/></parts></mms>\n<mms/>\n", "A".repeat(2 << 20));
    let rows = [
        sms(661, 2, "1"),
        sms(661, 1, "&#55357;&#56832;"),
        pictures,
        sms(662, 1, "&#xD83D;&#xDE00;"),
        sms(663, 1, "&#128512;"),
    ];
    let backup = format!("<!-- made by a phone -->\n<smses>\n{}{}</smses>", rows.concat(), sms(664, 1, "&#49;"));
    expect("poll --country 98 --choices 1,😀", &[(&backup, "25% 75% Participants:4")]);
    let one = sms(661, 1, "1");
    let cases = [
        (&*format!("<smses>{one}</smses><smses>{}</smses>", sms(662, 2, "2")), ONE),
        ("<smses count='0'/>", "0% 0% Participants:0; warning no-messages 1:1"),
        (&format!("<smses>\n{one}"), "error broken-file 3:1"),
        (&format!("<smses count='1'>{one}</smses>"), ONE),
        (&format!("<smses count='2'>{one}</smses>"), "error count-mismatch 1:1"),
        (&format!("<smses>\n{one}sms address='662'/>\n</smses>"), "error broken-file 4:1"),
        (&format!("<smses>\n<thread>{one}</thread></smses>"), "error broken-file 2:1"),
        (&format!("<smses>\n{}</smses>", sms(661, 1, "&nbsp;")), "error broken-file 2:1"),
        (&format!("<smses>\n{}</smses>", sms(661, 7, "1")), "error unknown-direction 2:46"),
        (&format!("<smses>{}", "<a>".repeat(100)), "error too-large 1:1"),
        ("<?xml version='1.0'?>\n<calls/>", "error other-format 2:1"),
        ("<html><table><tr><td>661", "error other-format 1:1"),
    ];
    expect("poll --country 98 --choices 2", &cases);
    assert!(run("poll", b"<smses><sms address='661' body='s\xED'/></smses>").err.contains("--encoding"));
}

#[test]
fn a_messages_place_is_the_line_on_which_it_begins() {
    let folder = Folder::with(&[
        (
            "a.json",
            "{\"messages\": [\n  {\n    \"from\": 661,\n    \"text\": 1\n  },\n\n  {\"from\": 662, \"text\": 1}\n]}",
        ),
        (
            "b.xml",
            "<smses>\n<sms address='663'\n body='1' type='1' date='1773430860000'/>\n<sms address='664' type='1' date='1773430860000'/></smses>",
        ),
    ]);
    let rows = csv_rows(
        &folder.shell("tallygram poll --country 98 a.json b.xml --time-column none --audit audit >out; cat audit").out,
    );
    assert_eq!(
        rows.iter().map(|row| row[1..3].join(":")).collect::<Vec<_>>(),
        ["a.json:2", "a.json:7", "b.xml:2", "b.xml:4"]
    );
}

#[test]
#[cfg(target_os = "linux")]
fn files_are_opened_one_at_a_time_and_pipes_filled_in_turn() {
    let folder = Folder::with(&[]);
    for minute in 0..1440 {
        let text =
            if minute < 720 { format!("{}:1\n", 1000 + minute) } else { format!("phone,text\n{},2\n", 1000 + minute) };
        std::fs::write(folder.path().join(format!("{minute:04}.txt")), text).unwrap();
    }
    assert_eq!(
        folder.shell("ulimit -n 256; tallygram poll --country 98 --choices 2 *.txt").summary(),
        "50% 50% Participants:1440"
    );
    // The log is more than a pipe holds, and only the table after it makes its reading loose.
    let fill = "mkfifo a b; { yes 989125550101:1 | head -90000 > a; printf 'phone,text\\n661,2\\n' > b; } &";
    assert_eq!(
        folder.shell(&format!("{fill} tallygram poll --country 98 --choices 2 a b")).summary(),
        "50% 50% Participants:2"
    );
}
