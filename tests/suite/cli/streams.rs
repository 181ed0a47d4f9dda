//! Streams, exit statuses and the drawing of diagnostics.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use crate::support::{Folder, PROGRAM, Ran, expect, run};

const EVERY_OUTPUT: [&str; 7] = [
    "poll fixtures/poll/final.csv --country IR --choices 4 --match exact",
    "spam fixtures/spam/club.in --format json",
    "check 6616",
    "check --file fixtures/check/spellings.txt --loose",
    "man",
    "completions bash",
    "--help",
];

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    for arguments in EVERY_OUTPUT {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = Command::new(PROGRAM).args(arguments.split(' ')).stdout(writer).output().unwrap();
        assert!(output.status.success() && !String::from_utf8_lossy(&output.stderr).contains("error"), "{arguments}");
    }
    let folder = Folder::with(&[("groups", &"1 0 0 Ann ".repeat(50_000))]);
    let ran = folder.shell("(tallygram spam groups; echo $? >&2) | head -1");
    assert_eq!(ran, Ran { status: 0, out: "Ann: \n".into(), err: "0\n".into() });
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_reported() {
    for arguments in EVERY_OUTPUT {
        let ran = run(&format!("{arguments} >/dev/full"), "");
        assert!(ran.status == 2 && ran.err.contains("cannot write the result: No space left"), "{arguments}: {ran:?}");
    }
    assert_eq!(run("check 66 2>/dev/full", "").status, 1);
}

#[test]
fn a_file_that_cannot_be_read_is_named() {
    // Not even the superuser can read the start of a process's memory.
    let unreadable = cfg!(target_os = "linux").then_some("/proc/self/mem");
    for path in ["no-such-file", "fixtures"].into_iter().chain(unreadable) {
        for subcommand in ["poll", "spam", "spam --graph", "check --file", "check -q --file"] {
            let ran = run(&format!("{subcommand} {path}"), "");
            assert!(
                ran.summary() == "usage" && ran.err.starts_with(&format!("error: cannot read {path}: ")),
                "{ran:?}"
            );
        }
    }
}

#[test]
fn a_result_is_printed_while_the_input_is_still_open() {
    for (subcommand, input, line) in
        [("poll", "1\n661:1\n1\n", "100%\n"), ("spam", "1 0 0 A\n1\n", "A: \n"), ("check", "661\n", "661\t9821661\n")]
    {
        let mut child =
            Command::new(PROGRAM).arg(subcommand).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        child.stdin.as_mut().unwrap().write_all(input.as_bytes()).unwrap();
        let mut first = String::new();
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut first).unwrap();
        child.kill().unwrap();
        child.wait().unwrap();
        assert_eq!(first, line);
    }
}

#[test]
fn check_goes_on_after_an_invalid_number() {
    expect("check 661 -6616 662", &[("", "661 9821661 662 9821662; error leading-separator 2:1")]);
    expect(
        "check -",
        &[("661\n\n 66\n662", "661 9821661 662 9821662; error local-too-short 3:2"), ("\n", "error empty-input 1:1")],
    );
    expect("check --strict", &[("661 \n\n", "error space-in-number 1:4; error empty-number 2:1")]);
    assert_eq!(run("check", "66\n".repeat(30)).err.matches("error[").count(), 30);
    assert_eq!(run("check", "66\t16").out, "66\\t16\t98216616\n");
}

#[test]
fn quiet_prints_nothing() {
    for (arguments, status) in [("661", 0), ("661 66", 1), ("--format csv 66", 1), ("", 1)] {
        assert_eq!(run(&format!("check -q {arguments}"), ""), Ran { status, out: String::new(), err: String::new() });
    }
}

#[test]
fn colour_is_only_for_a_terminal_or_on_request() {
    let folder = Folder::with(&[]);
    for (command, coloured) in [
        ("tallygram check 66", false),
        ("tallygram check 66 --color always", true),
        ("CLICOLOR_FORCE=1 tallygram check 66", true),
        ("CLICOLOR_FORCE=1 NO_COLOR=1 tallygram check 66", false),
        ("CLICOLOR_FORCE=1 tallygram check 66 --color never", false),
    ] {
        assert_eq!(folder.shell(command).err.contains('\x1B'), coloured, "{command}");
    }
}

#[test]
fn a_long_line_is_cut_around_the_fault_and_keeps_its_column() {
    let ran = run("check", format!("{0}\x1B{0}", "۶".repeat(500)));
    assert_eq!(ran.summary(), "error unexpected-character 1:501");
    assert!(ran.err.contains(&format!("1 | ...{0}\\u{{1b}}{0}...\n", "۶".repeat(30))), "{}", ran.err);
}

#[test]
fn each_subcommands_help_ends_with_examples() {
    let manual = run("man", "").out;
    for subcommand in ["poll", "spam", "check", "completions", "man"] {
        let help = run(&format!("{subcommand} --help"), "").out;
        assert!(
            help.rsplit("\n\n").next().unwrap().starts_with(&format!("Examples:\n  tallygram {subcommand}")),
            "{help}"
        );
        assert!(manual.contains(&format!(".SH \"TALLYGRAM {}\"", subcommand.to_uppercase())));
    }
    for shell in ["bash", "zsh", "fish", "PowerShell"] {
        assert!(run(&format!("completions {shell}"), "").out.contains("votes-per-sender"));
    }
    expect("", &[("", "usage")]);
}
