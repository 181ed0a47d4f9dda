//! How `stress` treats solutions that misbehave, and the user's own input.

use std::fs;

use crate::support::{Folder, Ran, expect, project, run};

const POLL: &str = "1\n101:1\n0\n";

/// Runs a shell script as the solution to a poll that cannot be shrunk.
fn stress(options: &str, script: &str) -> (Ran, Folder) {
    let folder = Folder::with(&[("poll.in", POLL), ("solution.sh", script)]);
    (folder.shell(&format!("tallygram stress poll --input poll.in {options} -- sh solution.sh")), folder)
}

/// Whether a process of those that the solution noted in `pids` goes on running.
fn leaves_a_process(folder: &Folder) -> bool {
    assert!(!fs::read_to_string(folder.path().join("pids")).unwrap().is_empty());
    // A killed process needs a moment to go, and is then a zombie until somebody waits for it.
    let script = r"for pid in $(cat pids); do
        tries=0
        while kill -0 $pid && ! grep -q ') Z' /proc/$pid/stat; do
            tries=$((tries + 1)); [ $tries -lt 100 ] || exit 1; sleep 0.1
        done
    done";
    folder.shell(script).status != 0
}

#[test]
fn each_way_to_misbehave_is_named_and_leaves_no_process() {
    for (options, script, what) in [
        ("", "cat > /dev/null; echo 42", "gave a wrong answer"),
        ("", "echo 42", "ended without reading its standard input"),
        ("", "exit 7", "crashed (exit status: 7)"),
        ("", "kill -KILL $$", "crashed (signal: 9 (SIGKILL))"),
        ("", "yes", "printed without end"),
        ("", "trap '' PIPE; yes | tr -d '\\n'; sleep 100", "printed without end"),
        ("--timeout 0.5", "trap '' TERM INT; sleep 100", "did not end within 0.5 seconds"),
        ("--timeout 0.5", "yes >&2", "did not end within 0.5 seconds"),
    ] {
        let (ran, folder) = stress(options, &format!("sleep 100 & echo $$ $! >> pids; {script}"));
        assert_eq!((ran.status, &*ran.out), (3, POLL), "{script}");
        assert!(ran.err.starts_with(&format!("In run 1, on poll.in, the solution {what}.\n")), "{}", ran.err);
        assert!(ran.err.len() < 2000 && !leaves_a_process(&folder), "{script}");
    }
}

#[test]
fn an_interrupt_ends_the_solution() {
    let hangup = cfg!(target_os = "linux").then_some(("HUP", "129\n"));
    for (signal, status) in [("TERM", "143\n"), ("QUIT", "131\n")].into_iter().chain(hangup) {
        let script = format!("sleep 100 & echo $$ $! > pids; kill -{signal} $PPID; wait");
        let folder = Folder::with(&[("solution.sh", &script)]);
        let ran = folder.shell("ulimit -c 0; tallygram stress spam --timeout 100 -- sh solution.sh; echo $?");
        assert_eq!(ran.out, status);
        assert!(!leaves_a_process(&folder), "{signal}");
    }
}

#[test]
fn a_hangup_that_is_ignored_stays_ignored() {
    let folder = Folder::with(&[("poll.in", POLL), ("solution.sh", "kill -HUP $PPID; exit 7")]);
    assert_eq!(folder.shell("trap '' HUP; tallygram stress poll --input poll.in -- sh solution.sh").status, 3);
}

#[test]
fn input_that_fills_the_pipe_need_not_be_read() {
    let input = format!("5000\n{}0\n", "+98(21)6616-5555:1\n".repeat(5000));
    let ran = run("stress poll --input - -- true", input);
    assert!(ran.err.contains("ended without reading its standard input"), "{}", ran.err);
    assert_eq!((ran.status, &*ran.out), (3, POLL));
}

#[test]
fn a_command_that_cannot_start_is_no_verdict() {
    let ran = run("stress poll -- './no such program'", "");
    assert!(ran.status == 2 && ran.out.is_empty() && ran.err.contains("cannot run `./no such program`"), "{ran:?}");
    for options in ["", "--runs 0 -- true", "--timeout 0 -- true", "--timeout nan -- true", "--input none.in -- true"] {
        expect(&format!("stress poll {options}"), &[("", "usage")]);
    }
}

#[test]
fn an_invalid_input_is_refused_with_the_fault_that_strict_gives() {
    for (problem, input) in [
        ("poll", "2\n6616:1\n0\n"),
        ("poll", "1\n66 16:1\n0\n"),
        ("poll", "6616:1\n"),
        ("poll", ""),
        ("spam", "1\n0\n0\nAnn\n0\n"),
        ("spam", POLL),
    ] {
        let ran = run(&format!("stress {problem} --input - -- true"), input);
        assert_eq!((ran.status, &*ran.out), (1, ""));
        assert_eq!(ran.err, run(&format!("{problem} --strict"), input).err);
    }
}

#[test]
fn white_space_alone_passes_with_one_warning() {
    let solution = "--runs 3 -- sh -c 'awk -f fixtures/solutions/spam.awk | sed \"s/ $//\"'";
    let ran = run(&format!("stress spam {solution}"), "");
    assert_eq!((ran.status, ran.err.matches("warning: ").count()), (0, 1), "{}", ran.err);
    assert_eq!(run(&format!("stress spam --deny-warnings {solution}"), "").status, 1);
}

#[test]
fn the_report_shows_both_outputs_the_reasons_and_no_control_characters() {
    let (ran, _) = stress("", r"cat > /dev/null; printf '100%%\n\033[2J\n'; echo oops >&2");
    for part in [
        "Expected output:\n  100%\n  0%\n  0%\n  0%\n  Participants:1\n",
        "Actual output:\n  100%\n  \\u{1b}[2J\n",
        "Line 2 should have `0%`, but the solution printed `\\u{1b}[2J`.\n",
        "Its standard error ends with:\n  oops\n",
        "101 is the sender 9821101\n",
        "counted: it is a vote for `1`\n",
    ] {
        assert!(ran.err.contains(part), "{part} is not in {}", ran.err);
    }
    let ran = run("stress spam --input - -- cat", "2\n2 0\n0\n1 1 2 a b c\n0\nA\nB\n0\n");
    assert!(ran.err.contains("person 2) has 0 friends"), "{}", ran.err);
}

#[test]
fn shrinking_keeps_the_kind_of_failure() {
    // Without the long number it would still fail, but by a wrong answer.
    let ran = run("stress poll --input - -- awk '/66165555/ { exit 1 }'", "2\n7070:1\n66165555:1\n1\n8080:2\n0\n");
    assert_eq!((ran.status, &*ran.out), (3, "1\n66165555:1\n0\n"));
}

#[test]
fn crlf_stays_only_if_the_failure_needs_it() {
    let input = "2\r\n6616:1\r\n7070:1\r\n0\r\n";
    assert_eq!(
        run("stress poll --input - -- awk -f fixtures/solutions/poll.awk", input).out,
        POLL.replace('\n', "\r\n")
    );
    assert_eq!(run("stress poll --input - -- cat", input).out, POLL);
}

#[test]
fn a_threshold_falls_with_the_friends_and_a_chain_gets_shorter() {
    // Person 1 starts a chain to person 10, whose ten friends meet the first threshold exactly.
    let chain: String = (2..=10).map(|next| format!("{next} 0\n")).collect();
    let lists = format!("{chain}11 12 13 14 15 16 17 18 19 20 0\n{}", "0\n".repeat(10));
    let input = format!("20\n{lists}1 10 15 low mid high\n0\n{}0\n", "Name\n".repeat(20));
    let wrong = fs::read_to_string(project("fixtures/solutions/spam.awk")).unwrap().replace("t < t1", "t <= t1");
    let folder = Folder::with(&[("spam.in", &input), ("wrong.awk", &wrong)]);
    let ran = folder.shell("tallygram stress spam --input spam.in -- awk -f wrong.awk");
    assert_eq!((ran.status, ran.out.lines().count()), (3, 8), "{}", ran.out);
}
