//! Exports: their columns, and the order and window that their times give.

use crate::support::{Folder, expect, run};

const FIRST: &str = "100% 0% Participants:1";
const SECOND: &str = "0% 100% Participants:1";

/// One sender votes 2, then 1; by the times, in `table`'s time column, it is the other way round.
#[test]
fn each_products_columns_are_found_among_their_lookalikes() {
    for table in [
        "From,To,Body,SentDate,Direction\n@,300,2,LATE,inbound\n@,300,1,EARLY,inbound\n300,@,2,EARLY,outbound-api",
        "body,date_sent,direction,from,date\n2,LATE,inbound,@,EARLY\n1,EARLY,inbound,@,LATE",
        "sender,message,date,text\n@,2,LATE,1\n@,1,EARLY,2",
        "number,mobile,messageText,receivedDateTime\n300,@,2,LATE\n301,@,1,EARLY",
        "UpdatedInDB,ReceivingDateTime,Text,SenderNumber,TextDecoded\nEARLY,LATE,0032,@,2\nLATE,EARLY,0031,@,1",
        "URN Value,Text,Date,Direction\n@,2,LATE,IN\n@,1,EARLY,INCOMING\n777,2,EARLY,OUT",
        "Message Type,Message Date,Message Content,Sender Number\nReceived,LATE,2,@\nReceived,EARLY,1,@\nSent,,2,* N/A *",
        "from_number,content,time_created,direction,message_type\n@,2,LATE,incoming,sms\n@,1,EARLY,incoming,sms",
        "from,text,date,Direction\n@,2,LATE,in\n@,1,EARLY,in\n777,2,EARLY,sent",
        "Message Date,Type,Sender ID,Text\nLATE,Incoming,@,2\nEARLY,Incoming,@,1\nEARLY,Notification,,2",
        "فرستنده,پيام,تاریخ\n@,۲,LATE\n@,۱,EARLY",
        "PHONE_NUMBER, Vote ,Time Stamp,Type\n@,2,LATE,SMS\n@,1,EARLY,SMS",
    ] {
        let table =
            table.replace('@', "09125550101").replace("EARLY", "2026-03-13 19:00").replace("LATE", "2026-03-13 20:00");
        expect("poll --country 98 --choices 2", &[(&table, FIRST)]);
    }
}

#[test]
fn vonage_senders_are_always_international() {
    let rows = "\ninbound,4532123456,1,2026-03-13T19:00Z\ninbound,+4532123456,2,2026-03-13T20:00Z\n";
    expect("poll --choices 2", &[(&format!("direction,from,message_body,date_received{rows}"), FIRST)]);
    expect(
        "poll --country 98 --choices 2",
        &[(&format!("direction,from,body,date_sent{rows}"), "50% 50% Participants:2")],
    );
}

fn timed(rows: &[(&str, u8)]) -> String {
    rows.iter().fold("phone,text,time\n".into(), |table, (time, vote)| format!("{table}661,{vote},{time}\n"))
}

#[test]
fn ties_keep_the_order_of_arrival() {
    let [a, b, c] = ["2026-03-13 19:00", "2026-03-13 20:00", "2026-03-13 21:00"];
    let falling: Vec<_> = (1..=9).rev().map(|minute| format!("2026-03-13 19:0{minute}")).collect();
    let nearly = |skip| {
        timed(
            &[("2026-03-13 19:00:01", 1)]
                .into_iter()
                .chain(falling[skip..].iter().map(|time| (&**time, 1)))
                .chain([(a, 1), (a, 2)])
                .collect::<Vec<_>>(),
        )
    };
    let cases = [
        (&*timed(&[(a, 1), (a, 2), (b, 2)]), FIRST),
        (&timed(&[(b, 1), (a, 1), (a, 2)]), SECOND),
        (&timed(&[(b, 2), (c, 2), (a, 1), (a, 2)]), FIRST),
        (&nearly(0), SECOND),
        (&nearly(1), FIRST),
        (&timed(&[(a, 1), (a, 2)]), "error coarse-times 2:7"),
        (&timed(&[("2026-03-14", 1), ("2026-03-13", 2)]), SECOND),
    ];
    expect("poll --country 98 --choices 2", &cases);
    expect("poll --country 98 --choices 2 --time-column time", &[(&timed(&[(a, 1), (a, 2)]), FIRST)]);
    expect("poll --country 98 --choices 2 --keep last", &[(&timed(&[(b, 1), (b, 2), (a, 2)]), FIRST)]);
}

#[test]
fn the_window_includes_its_start_and_not_its_end() {
    let table = "phone,text,time\n661,1,2026-03-13T19:59:59Z\n661,2,2026-03-13T20:00Z\n662,1,2026-03-13T21:00Z\n";
    expect("poll --country 98 --choices 2 --from 2026-03-13T20:00Z --until 2026-03-13T21:00Z", &[(table, SECOND)]);
    expect("poll --country 98 --choices 2 --until '1404/12/22 23:30' --time-zone +03:30", &[(table, FIRST)]);
    expect("poll --country 98 --choices 2 --until '13/03/2026 15:00' --time-zone -05:00", &[(table, FIRST)]);
    expect("poll --country 98 --choices 2 --until '2026-03-13 20:00'", &[(table, "error assumed-utc 1:9")]);
    for window in [
        "--from 2026-03-14 --until 2026-03-13",
        "--from 03/04/2026",
        "--from 2026-02-30",
        "--from soon",
        "--time-zone Mars",
    ] {
        expect(&format!("poll {window}"), &[(table, "usage")]);
    }
}

#[test]
fn day_and_month_are_never_guessed() {
    let open = [("03/04/2026 20:00", 1), ("04/03/2026 20:00", 2)];
    let settled = |by| timed(&[open[0], open[1], (by, 1)]);
    let cases = [
        (&*timed(&open), "error ambiguous-date 2:7"),
        (&settled("13/04/2026 20:00"), SECOND),
        (&settled("04/13/2026 20:00"), FIRST),
        (&timed(&[("03/04/2026 20:00", 1), ("03/04/2026 19:00", 2)]), SECOND),
        (&timed(&[("13/04/2026 20:00", 1), ("04/13/2026 20:00", 2)]), "error mixed-dates 3:7"),
    ];
    expect("poll --country 98 --choices 2", &cases);
    expect("poll --country 98 --choices 2 --time-format dmy", &[(&timed(&open), SECOND)]);
    expect("poll --country 98 --choices 2 --time-format mdy", &[(&timed(&open), FIRST)]);
    expect("poll --country 98 --choices 2 --from 2026-04-01", &[(&timed(&open[..1]), "error ambiguous-date 2:7")]);
}

#[test]
fn files_are_merged_by_time() {
    let folder = Folder::with(&[
        ("tehran", &timed(&[("2026-03-20T23:00+03:30", 1)])),
        ("utc", &timed(&[("2026-03-20T20:00Z", 2)])),
        ("naive", &timed(&[("2026-03-20 22:00", 2)])),
        ("open", &timed(&[("03/04/2026 20:00", 2)])),
        ("june", &timed(&[("05/06/2026 20:00", 1)])),
        ("june2", &timed(&[("05/06/2026 20:02", 1)])),
        ("june3", &timed(&[("05/06/2026 20:03", 1)])),
        ("june4", &timed(&[("05/06/2026 20:04", 1)])),
        // After `open` if both are read alike, but 3 May or 5 March against 3 April or 4 March.
        ("may", &timed(&[("03/05/2026 20:00", 1)])),
    ]);
    for (arguments, expected) in [
        ("utc tehran", FIRST),
        ("naive tehran", "error assumed-utc 2:7"),
        ("naive tehran --time-zone Asia/Tehran", SECOND),
        ("tehran june open --time-zone UTC", "error ambiguous-date 2:7"),
        ("june open", SECOND),
        ("may open", "error ambiguous-date 2:7"),
        ("open may", "error ambiguous-date 2:7"),
        ("june june2 june3 open", SECOND),
        ("june june2 june3 june4 open", "error ambiguous-date 2:7"),
    ] {
        assert_eq!(
            folder.shell(&format!("tallygram poll --country 98 --choices 2 {arguments}")).summary(),
            expected,
            "{arguments}"
        );
    }
}

#[test]
fn times_under_an_unknown_header_stop_the_count() {
    for cell in [
        "2026-03-13 19:00",
        "1773433151",
        "1773433151000",
        "19:30:24",
        "3/13/26 19:30",
        "46094.8125",
        "Fri Mar 13 19:50:00 2026",
        "13 mars 2026 à 19h30",
        "13. März 2026",
        "2026年3月13日",
        "19.30.24",
        "20260313193024",
        "260313193024",
        "1773433151000000",
        "/Date(1773433151000)/",
        "1404/12/22",
        "\"Fri, 13 Mar 2026 20:19:11 +0000\"",
    ] {
        expect(
            "poll --country 98 --choices 2",
            &[(&format!("phone,text,x\n661,1,\n661,2,{cell}\n"), "error unnamed-times 3:7")],
        );
    }
    for cell in [
        "9125550190",
        "3000190",
        "0.0075",
        "12345.6",
        "1.2.3",
        "19:30x",
        "late",
        "46094",
        "2025550101",
        "10.0.0.1",
        "25:61",
        "at 25:00",
        "at 19:60",
        "v1.22.333",
    ] {
        expect("poll --country 98 --choices 2", &[(&format!("phone,text,x\n661,1,\n661,2,{cell}\n"), FIRST)]);
    }
}

#[test]
fn a_direction_far_down_a_type_column_is_not_missed() {
    let table = format!("phone,text,type\n{}662,2,sent\n", "661,1,SMS\n".repeat(200));
    expect("poll --country 98 --choices 2", &[(&table, "error unknown-direction 202:7")]);
    expect("poll --country 98 --choices 2 --where type=sms", &[(&table, FIRST)]);
    expect("poll --country 98 --choices 2 --direction-column none", &[(&table, "50% 50% Participants:2")]);
}

#[test]
fn rows_keep_their_line_numbers_across_blocks_and_quoted_line_breaks() {
    let table = format!("phone,text\n{}\n66,1\n", "661,\"a\nb\"\n".repeat(20_000));
    expect("poll --country 98 --choices 2", &[(&table, "error local-too-short 40003:1")]);
}

#[test]
fn a_missing_column_lists_the_headers_and_the_flag() {
    let ran = run("poll", "who,text\n661,1\n");
    assert!(ran.err.contains("1 `who` and 2 `text`") && ran.err.contains("--phone-column"), "{}", ran.err);
    assert!(run("poll", b"\xdd\xd1,\xe3\xca\n661,1\n").err.contains("--encoding"));
}
