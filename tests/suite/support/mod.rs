//! Running the program, and describing what it did. The modules hold what several tests share.

pub mod by_hand;
pub mod ebnf;
pub mod graphs;
pub mod invariants;
pub mod notes;
pub mod pages;
pub mod phones;
pub mod saved;
pub mod stops;
pub mod votes;
pub mod writers;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use proptest::strategy::Strategy;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_tallygram");

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Every file below a folder of the project, or below any absolute one.
pub fn files(folder: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(project(folder)).unwrap().map(|entry| entry.unwrap().path());
    let mut found: Vec<_> =
        entries.flat_map(|path| if path.is_dir() { files(path.to_str().unwrap()) } else { vec![path] }).collect();
    found.sort();
    found
}

#[derive(Debug, PartialEq)]
pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

/// Runs a shell command in `folder`, with the program on its path.
pub fn shell(folder: &Path, command: &str, input: &[u8]) -> Ran {
    let path = format!("{}:{}", Path::new(PROGRAM).parent().unwrap().display(), std::env::var("PATH").unwrap());
    let mut child = Command::new("sh");
    child
        .args(["-c", command])
        .current_dir(folder)
        .env("PATH", path)
        .env_remove("CLICOLOR_FORCE")
        .env_remove("NO_COLOR");
    let mut child = child.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // The program may stop reading before the input ends.
        scope.spawn(move || stdin.write_all(input).ok());
        child.wait_with_output().unwrap()
    });
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(!err.contains("panicked"), "{command}: {err}");
    Ran { status: output.status.code().unwrap(), out, err }
}

/// Runs the program in the project's folder.
pub fn run(arguments: &str, input: impl AsRef<[u8]>) -> Ran {
    shell(&project(""), &format!("tallygram {arguments}"), input.as_ref())
}

/// A temporary folder with some files in it.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
        folder
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn shell(&self, command: &str) -> Ran {
        shell(self.path(), command, b"")
    }

    pub fn names(&self) -> Vec<String> {
        files(self.path().to_str().unwrap())
            .iter()
            .map(|path| path.file_name().unwrap().to_str().unwrap().into())
            .collect()
    }
}

impl Ran {
    /// The output on one line, then each diagnostic as `error CODE LINE:COLUMN`, with `; ` between.
    /// A usage error is `usage`. The exit status must agree with them.
    pub fn summary(&self) -> String {
        let mut parts = vec![self.out.split_whitespace().collect::<Vec<_>>().join(" ")];
        for (line, next) in self.err.lines().zip(self.err.lines().skip(1)) {
            if let Some((head, _)) = line.split_once("]: ").filter(|_| line.starts_with(['e', 'w'])) {
                let place: Vec<_> = next.rsplit(':').collect();
                parts.push(format!("{} {}:{}", head.replace('[', " "), place[1], place[0]));
            }
        }
        if self.status == 2 {
            parts.push("usage".into());
        } else {
            assert_eq!(self.status, i32::from(self.err.lines().any(|line| line.starts_with("error["))), "{self:?}");
        }
        parts.retain(|part| !part.is_empty());
        parts.join("; ")
    }
}

/// Checks the [`Ran::summary`] for each input, and shows all that differ.
#[track_caller]
pub fn expect(arguments: &str, cases: &[(&str, &str)]) {
    let beginning = |input: &str| input.chars().take(500).collect::<String>();
    let found = cases.iter().map(|&(input, expected)| (beginning(input), expected, run(arguments, input).summary()));
    let wrong: Vec<_> = found.filter(|(_, expected, found)| expected != found).collect();
    assert!(wrong.is_empty(), "tallygram {arguments}: (input, expected, found) {wrong:#?}");
}

/// Checks a property on `cases` values, which are the same on every run.
pub fn for_all<S: Strategy>(cases: u32, values: &S, property: impl Fn(S::Value)) {
    let config = Config { cases, failure_persistence: None, max_shrink_iters: 200, ..Config::default() };
    let mut runner = TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    let holds = |value| {
        property(value);
        Ok(())
    };
    runner.run(values, holds).unwrap();
}

/// The rows of a CSV text, without its header.
pub fn csv_rows(text: &str) -> Vec<Vec<String>> {
    let rows = csv::Reader::from_reader(text.as_bytes()).into_records();
    rows.map(|row| row.unwrap().iter().map(String::from).collect()).collect()
}
