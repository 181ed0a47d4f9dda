//! Runs the examples in `grammar-notes/`.

use crate::support::invariants::audited_time;
use crate::support::notes::{check, check_command, poll_of_two};

#[test]
fn time() {
    check("time", |input, option| {
        let read = audited_time(input.as_bytes(), |options| match option.split_once(' ') {
            Some(("--time-zone", zone)) => options.time_zone = Some(zone.parse().unwrap()),
            Some((_, format)) => options.time_format = Some(format.trim_matches('\'').parse().unwrap()),
            None => {}
        });
        read.unwrap_or_else(|code| code.to_string())
    });
}

#[test]
fn polls() {
    check_command("poll-contest", "poll --choices 2");
    check_command("poll-log", "poll");
    check("table", poll_of_two);
}
