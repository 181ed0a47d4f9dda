//! What all readers of tables have in common, and what none of them leaves out in silence.

use proptest::prelude::*;
use serde_json::{Value, json};
use tallygram::Source;
use tallygram::check::{self, Columns, Event};
use tallygram::diagnostic::Findings;
use tallygram::{poll, spam};

use crate::support::invariants::state_defaults;
use crate::support::saved::gzip;
use crate::support::writers::{Cell, Row, every_format, ods, ods_rows, row, sheet, xlsx, zip};
use crate::support::{Folder, expect, for_all, run};

const ONE: &str = "100% 0% Participants:1";

/// The senders that `poll`, the numbers that `check --column`, and the sources that `spam --graph` find in a file.
fn keys_of_each_reader(bytes: &[u8]) -> [Vec<u64>; 3] {
    let (source, mut findings) = (|| Source::new("t", bytes), Findings::default());
    let (mut senders, mut options) = (Vec::new(), poll::Options::default());
    options.audit = true;
    state_defaults(&mut options);
    options.columns.sender = "from".parse().unwrap();
    options.columns.content = "to".parse().unwrap();
    let counted = poll::recount(vec![source()], &options, &mut findings, |event| {
        if let poll::Event::Message(record) = event {
            senders.push(record.complete.unwrap().into());
        }
        Ok(())
    });

    let (mut numbers, columns) = (Vec::new(), Columns::new("from".parse().unwrap()));
    let checked = check::column(vec![source()], &columns, &check::Options::default(), &mut findings, |event| {
        if let Event::Row(row) = event {
            numbers.extend(row.number().map(|number| u64::from(number.complete())));
        }
        Ok(())
    });

    let network = spam::read_network(source(), Vec::new(), &spam::Options::default(), &mut findings);
    assert!(counted.is_ok() && checked.is_ok() && network.is_ok(), "{findings:#?}");
    let sources =
        network.unwrap().people().filter_map(|person| person.name().strip_prefix('+')?.parse().ok()).collect();
    [senders, numbers, sources]
}

#[test]
fn poll_check_and_edge_lists_take_the_same_rows_of_any_file_for_data() {
    let separator = prop::sample::select(&[",", ";", "\t", "|", "#"][..]);
    let titles = prop::sample::subsequence(vec!["The final", "", "Round two (draft)"], 0..=3);
    let kinds = prop::collection::vec(0..12_usize, 1..25);
    for_all(
        150,
        &(separator, any::<[bool; 3]>(), titles, kinds, 0..6_usize),
        |(separator, switches, titles, kinds, format)| {
            let [has_sep_line, is_quoted, has_note] = switches;
            let header = row(&["from", "to", "note"][..2 + usize::from(has_note)]);
            let mut rows: Vec<Row> = titles.iter().map(|title| row(&[title])).chain([header.clone()]).collect();
            let mut expected = Vec::new();
            for (kind, number) in [0].into_iter().chain(kinds).zip(12_025_550_100..) {
                rows.push(match kind {
                    6 => header.clone(),
                    7 => row(&[""]),
                    8 => row(&["Total", ""]),
                    9 => row(&["(12 rows)"]),
                    10 => row(&[titles.first().unwrap_or(&"")]),
                    11 => row(&["------", ""]),
                    _ => {
                        expected.push(number);
                        row(&[&format!("+{number}"), ["Sum", "1", "Total"][kind % 3], "a b"][..header.len()])
                    }
                });
            }
            let cell = |cell: &Cell| match cell {
                Cell::Text(text) if is_quoted && !text.is_empty() => format!("\"{text}\""),
                Cell::Text(text) => text.clone(),
                _ => unreachable!(),
            };
            let lines = rows.iter().map(|row| row.iter().map(cell).collect::<Vec<_>>().join(separator) + "\n");
            let sep_line = (has_sep_line || separator == "#").then(|| format!("sep={separator}\n"));
            let text: String = sep_line.into_iter().chain(lines).collect();
            let bytes = match format {
                0 => xlsx(&[("S", &sheet(&rows))]),
                1 => ods(&ods_rows(&rows)),
                2 => zip(&[("a.csv", text.as_bytes())]),
                3 => gzip(text.replace('\n', "\r\n").as_bytes()),
                _ => text.into(),
            };
            assert_eq!(keys_of_each_reader(&bytes), [(); 3].map(|()| expected.clone()));
        },
    );
}

#[test]
fn they_open_the_same_kinds_of_file() {
    let rows = [row(&["from", "to"]), row(&["+12025550101", "a"]), row(&["+12025550102", "b"])];
    // A backup has columns of its own, such as `address`.
    for (name, bytes) in every_format(&rows).into_iter().filter(|(name, _)| *name != "xml") {
        assert_eq!(keys_of_each_reader(&bytes), [(); 3].map(|()| vec![12_025_550_101, 12_025_550_102]), "{name}");
    }
}

#[test]
fn a_workbooks_notes_are_no_edges_and_a_zipped_list_keeps_its_declaration() {
    let people = |options: &str, bytes: &[u8]| {
        let ran = run(&format!("spam --graph - fixtures/spam/no-messages.txt {options}"), bytes);
        ran.summary().replace("; warning no-messages 1:1", "")
    };
    let book = xlsx(&[
        ("Notes", &sheet(&[row(&["made by", "Ann"])])),
        ("Edges", &sheet(&[row(&["source", "target"]), row(&["a", "b"])])),
    ]);
    assert_eq!(people("", &book), "error passed-over 1:1");
    assert_eq!(people("--sheet Edges", &book), "a: b:");
    assert_eq!(people("--sheet Notes", &book), "error not-edge-list 1:1");
    assert_eq!(people("--sheet Notes --source-column 1 --target-column 2", &book), "made by: Ann:");
    assert_eq!(people("", &zip(&[("out", b"% sym unweighted\n% 3 2 2\n1 2\n")])), "error cut-short 2:1");
}

#[test]
fn an_archive_that_hides_a_member_is_refused() {
    let (one, other) = (&b"phone,text\n661,1\n"[..], &b"phone,text\n662,2\n"[..]);
    let mut same_name = zip(&[("a1.csv", one), ("a2.csv", other)]);
    while let Some(at) = same_name.windows(6).position(|name| name == b"a2.csv") {
        same_name[at + 1] = b'1';
    }
    let joined = |first: &[u8]| [zip(&[("a.csv", first)]), zip(&[("b.csv", other)])].concat();
    for (bytes, cause) in
        [(same_name, "two members"), (joined(one), "more than one"), (joined(b"phone,text\n"), "more than one")]
    {
        let ran = run("poll", bytes);
        assert!(ran.summary() == "error broken-file 1:1" && ran.err.contains(cause), "{ran:?}");
    }
}

#[test]
fn the_members_of_an_archive_share_one_warning() {
    let names: Vec<_> = (0..300).map(|index| format!("{index}.csv")).collect();
    let members: Vec<_> = names.iter().map(|name| (&**name, &b"phone,text\n"[..])).collect();
    let ran = run("poll --country 98 --choices 2", zip(&members));
    assert_eq!(ran.summary(), "0% 0% Participants:0; warning no-messages 1:1");
    assert!(ran.err.contains("299 more parts"), "{ran:?}");
}

#[test]
fn pages_that_all_say_that_more_follow_stop_the_count() {
    let page =
        |key: &str, value: &str| format!("{{\"{key}\": {value}, \"messages\": [{{\"from\": 661, \"text\": 1}}]}}\n");
    let apis = [
        ("next_page_uri", "\"/2\"", "null"),
        ("truncated", "true", "false"),
        ("has_more", "true", "false"),
        ("request_status", "\"TRUNCATED\"", "\"SUCCESS\""),
    ];
    for (key, more, last) in apis {
        let empty = format!("{{\"messages\": [], \"{key}\": {last}}}");
        let folder = Folder::with(&[
            ("1", &page(key, more)),
            ("2", &(page(key, more) + "\n")),
            ("3", &page(key, last)),
            ("4", &empty),
        ]);
        let summary = |files: &str| folder.shell(&format!("tallygram poll --country 98 --choices 2 {files}")).summary();
        assert_eq!(summary("1 2"), "error missing-pages 1:1");
        assert_eq!(summary("3 1 2"), ONE);
        assert_eq!(summary("1 4"), format!("{ONE}; warning no-messages 1:1"));
    }
    let two_apis = page("truncated", "true") + &page("next_page_uri", "null");
    expect("poll --country 98 --choices 2", &[(&two_apis, "error missing-pages 1:1")]);
}

#[test]
fn nested_keys_are_columns_with_dotted_names_after_all_others() {
    let object = |text, second| {
        format!(r#"{{"m":{{"from":661,"body":{{"text":"{text}"}}}},"ts":{{"$date":{second}}},"items":[],"n":2}}"#)
    };
    let objects = [object(2, 1_773_430_870), object(1, 1_773_430_860)];
    for text in [objects.join("\n"), format!("[{}]", objects.join(",\n")), objects[1].clone()] {
        expect(
            "poll --country 98 --choices 2 --phone-column m.from --content-column m.body.text --time-column 'ts.$date'",
            &[(&text, ONE)],
        );
        expect(
            "poll --country 98 --choices 2 --phone-column m.from --content-column 4 --time-column none",
            &[(&text, "0% 100% Participants:1")],
        );
    }
    let ran = run("check --column m.from --country 98 --format json", &objects[0]);
    let printed: Value = serde_json::from_str(&ran.out).unwrap();
    assert_eq!((&printed["complete"], printed.get("m.from"), &printed["n"]), (&json!("9821661"), None, &json!("2")));
    let hidden_times = r#"{"from":661,"text":1,"meta":{"n":1,"at":1773430860}}"#;
    assert!(run("poll --country 98 --from 2026-03-13T00:00Z", hidden_times).err.contains("pass --time-column 5 "));
}

#[test]
fn a_row_with_an_empty_array_is_still_a_row() {
    let message = "{\"from\":661,\"text\":1,\"data\":[]}\n";
    expect(
        "poll --country 98 --choices 2",
        &[
            (message, ONE),
            (&message.repeat(2), ONE),
            ("{\"data\":[],\"page\":2}", "0% 0% Participants:0; warning no-messages 1:1"),
        ],
    );
}

#[test]
fn json_of_another_shape_is_told_which_shapes_are_read() {
    let shapes = [
        r#"{"phone":{"0":"661","1":"662"},"text":{"0":"1","1":"2"}}"#,
        r#"{"phone":["661","662"],"text":["1","2"]}"#,
        r#"{"columns":["phone","text"],"data":[["661","1"]]}"#,
        r#"{"m1":{"from":661,"text":1},"m2":{"from":662,"text":2}}"#,
    ];
    for shape in shapes {
        let ran = run("poll", shape);
        assert!(ran.summary() == "error other-format 1:1" && ran.err.contains("one object a line"), "{ran:?}");
    }
}

#[test]
fn the_help_for_further_header_rows_and_unreadable_times_leads_to_a_count() {
    let survey = "time,phone,text\nRecorded at,Your number,Who?\n\"{id:t}\",{id:QID2},q\n2026-03-13 19:40,661,1\n";
    let unreadable = "phone,text,created at\n661,1,ten to eight\n";
    for (input, option) in [(survey, "--skip-invalid"), (unreadable, "--time-column none")] {
        let refusal = run("poll --country 98 --choices 2", input);
        assert!(refusal.status == 1 && refusal.err.contains(option), "{refusal:?}");
        assert!(run(&format!("poll --country 98 --choices 2 {option}"), input).summary().starts_with(ONE));
    }
}

#[test]
fn telerivets_sessions_and_services_are_filtered() {
    let rows = ["sms,1", "ussd_session,2", "service,2"].map(|end| format!("661,1773430860,incoming,{end}\n"));
    let ran = run(
        "poll --country 98 --format json",
        format!("from_number,time_created,direction,message_type,content\n{}", rows.concat()),
    );
    assert_eq!(serde_json::from_str::<Value>(&ran.out).unwrap()["fates"]["filtered"], 2);
}

#[test]
fn a_total_or_a_header_is_no_account_but_an_account_may_begin_like_a_footer() {
    let cases = [
        ("from,text\nann,1\nfrom,text\nTotal,7\n", ONE),
        ("from,text\nprinted_press,1\n", ONE),
        ("from,text\nann,1\nTotal,1\n", "error passed-over 3:1"),
    ];
    expect("poll --country 98 --choices 2 --sender-kind id", &cases);
    let by_position = [("ann,1\n", ONE), ("account,vote\nann,1\n", ONE)];
    expect("poll --country 98 --choices 2 --sender-kind id --phone-column 1 --content-column 2", &by_position);
}

#[test]
fn edges_in_json_are_whole_and_have_one_label_at_each_end() {
    for (edges, expected) in [
        (r#"{"data": [{"source": "a", "target": "b"}], "next_page_uri": "/2"}"#, "error[missing-pages]"),
        (r#"[{"source": "a", "target": ["b", "c"]}]"#, "an array or an object"),
        ("a b\nb \"c\n", "error[broken-quote]"),
    ] {
        let ran = Folder::with(&[("e", edges), ("m", "a 1 2 x y z\n")]).shell("tallygram spam --graph e m");
        assert!(ran.err.contains(expected), "{edges}: {ran:?}");
    }
}

#[test]
fn a_hole_of_zero_bytes_is_refused() {
    for start in ["from,text\n", ""] {
        let row = if start.is_empty() { "+12025550101:1" } else { "+12025550101,1" };
        let ran = run("poll", format!("{start}{}{row}{}", format!("{row}\n").repeat(1000), "\0".repeat(512)));
        assert!(ran.status == 1 && ran.err.contains("only zero bytes"), "{ran:?}");
    }
}

#[test]
fn a_phone_number_beside_a_sheets_table_stops_the_count() {
    for (beside, expected) in [("+12025550102", "error unread-column 2:4"), ("a remark", ONE)] {
        let book = xlsx(&[("S", &sheet(&[row(&["from", "text"]), row(&["+12025550101", "1", "", beside])]))]);
        assert_eq!(run("poll --country 98 --choices 2", book).summary(), expected);
    }
}

#[test]
fn the_count_in_a_row_of_totals_is_no_phone_number() {
    let ran = run("check --column phone --country 98", "name,phone\nTotal,55501010\nTotal,200\n");
    assert_eq!(
        ran.out.lines().skip(1).map(|row| row.split(',').nth(2).unwrap()).collect::<Vec<_>>(),
        ["982155501010", ""]
    );
}

#[test]
fn json_that_is_cut_short_is_called_so_and_a_nested_time_is_offered_by_its_own_column() {
    assert!(run("poll", r#"[{"from": 661, "text": 1}, {"from": 662, "te"#).err.contains("cut short"));
    let nested = r#"{"from": 661, "text": 1, "meta": {"seen": "2026-03-13T19:00:00Z"}}"#;
    assert!(run("poll --country 98 --from 2026-03-13T00:00Z", nested).err.contains("pass --time-column 4 "));
}

#[test]
fn the_separator_is_one_under_which_the_given_positions_exist() {
    expect(
        "poll --country 98 --choices 2 --phone-column 2 --content-column 3",
        &[("Lee,Ann;661;1\nLee,Ann;661;2\n", ONE)],
    );
}

#[test]
fn half_an_emoji_in_a_json_key_is_no_error() {
    let line = concat!(r#"{"from": 661, "text": 1, "x\ud83d": 0}"#, "\n");
    expect("poll --country 98 --choices 2", &[(&line.repeat(2), ONE)]);
}
