//! Runs somebody's solution once, with limits on its time and its output, and leaves none of its processes behind.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use crate::cli::interrupt::OnInterrupt;

/// A solution may print twice the right output and this many bytes more. As many are kept of its standard error.
const SPARE_BYTES: usize = 1 << 20;
const POLL_INTERVAL: Duration = Duration::from_micros(500);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Failure {
    WrongAnswer,
    /// The answer is wrong, and the solution has not read a byte.
    InputUnread,
    Crash(ExitStatus),
    Timeout,
    EndlessOutput,
}

#[derive(Debug, Default)]
pub(super) struct Ran {
    pub failure: Option<Failure>,
    pub out: Vec<u8>,
    /// The end of its standard error.
    pub err: Vec<u8>,
}

/// Runs `command` on `input`, and compares its output with the `expected` one word by word.
pub(super) fn run(command: &[OsString], input: &str, expected: &[u8], timeout: Duration) -> io::Result<Ran> {
    let (mut stdin, mut feed) = io::pipe()?;
    let mut process = Process::start(command, stdin.try_clone()?.into())?;
    let bytes = input.as_bytes().to_vec();
    thread::Builder::new().spawn(move || feed.write_all(&bytes))?;
    let mut ran = process.watch(timeout, 2 * expected.len() + SPARE_BYTES)?;
    drop(process);

    if ran.failure.is_none() && !words(&ran.out).eq(words(expected)) {
        // What the solution did not read is still in the pipe.
        let is_unread = io::copy(&mut stdin, &mut io::sink()).is_ok_and(|left| left == input.len() as u64);
        ran.failure = Some(if is_unread { Failure::InputUnread } else { Failure::WrongAnswer });
    }
    Ok(ran)
}

pub(super) fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}

/// A running solution. Dropping it ends it, and so does an interrupt.
struct Process {
    child: Child,
    _on_interrupt: OnInterrupt,
}

/// Some bytes that the solution has written.
enum Chunk {
    Out(Vec<u8>),
    Err(Vec<u8>),
}

impl Process {
    fn start(words: &[OsString], stdin: Stdio) -> io::Result<Self> {
        let (program, arguments) = words.split_first().ok_or(io::ErrorKind::InvalidInput)?;
        let mut command = Command::new(program);
        command.args(arguments).stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);

        // An interrupt that comes while the process is being started waits to learn its id.
        let id = Arc::new(OnceLock::<Option<u32>>::new());
        let awaited = Arc::clone(&id);
        let on_interrupt = OnInterrupt::new(move || awaited.wait().iter().copied().for_each(kill_process_group));
        let child = command.spawn();
        id.get_or_init(|| child.as_ref().ok().map(Child::id));
        Ok(Self { child: child?, _on_interrupt: on_interrupt })
    }

    /// Collects what it prints, until it has ended or passed a limit.
    fn watch(&mut self, timeout: Duration, max_output: usize) -> io::Result<Ran> {
        let start = Instant::now();
        let (sender, chunks) = mpsc::sync_channel(16);
        forward(self.child.stdout.take(), Chunk::Out, sender.clone())?;
        forward(self.child.stderr.take(), Chunk::Err, sender)?;
        let (mut ran, mut status) = (Ran::default(), None);
        ran.failure = loop {
            if status.is_none() {
                // Whatever it has left running would hold the pipes open.
                status = self.child.try_wait()?.inspect(|_| kill_process_group(self.child.id()));
            }
            match (chunks.recv_timeout(POLL_INTERVAL), status) {
                (Ok(Chunk::Out(bytes)), _) => ran.out.extend(bytes),
                (Ok(Chunk::Err(bytes)), _) => ran.err.extend(bytes),
                (Err(RecvTimeoutError::Timeout), _) => {}
                (Err(RecvTimeoutError::Disconnected), None) => thread::sleep(POLL_INTERVAL),
                (Err(RecvTimeoutError::Disconnected), Some(status)) => {
                    break if status.success() { None } else { Some(Failure::Crash(status)) };
                }
            }
            if ran.err.len() > 2 * SPARE_BYTES {
                ran.err.drain(..SPARE_BYTES);
            }
            if ran.out.len() > max_output {
                break Some(Failure::EndlessOutput);
            } else if start.elapsed() > timeout {
                break Some(Failure::Timeout);
            }
        };
        Ok(ran)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        kill_process_group(self.child.id());
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

/// Sends on all that comes through a pipe, from a thread that ends when either side is closed.
fn forward(
    pipe: Option<impl Read + Send + 'static>,
    chunk: fn(Vec<u8>) -> Chunk,
    sender: SyncSender<Chunk>,
) -> io::Result<()> {
    let mut pipe = pipe.ok_or(io::ErrorKind::BrokenPipe)?;
    let copy = move || {
        let mut buffer = [0; 1 << 14];
        while let Ok(length @ 1..) = pipe.read(&mut buffer)
            && sender.send(chunk(buffer[..length].to_vec())).is_ok()
        {}
    };
    thread::Builder::new().spawn(copy).map(drop)
}

#[cfg(unix)]
fn kill_process_group(leader: u32) {
    use rustix::process::{self, Pid, Signal};

    if let Some(leader) = leader.try_into().ok().and_then(Pid::from_raw) {
        // It fails if all have ended already.
        let _ = process::kill_process_group(leader, Signal::KILL);
    }
}

/// Other systems have no such groups, so only the solution's own process is ended there.
#[cfg(not(unix))]
fn kill_process_group(_leader: u32) {}
