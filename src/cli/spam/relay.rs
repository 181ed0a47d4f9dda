//! Reads on this thread and prints on another; each is about half of the work.

use std::sync::mpsc;
use std::{io, mem, panic, thread};

use tallygram::diagnostic::Findings;
use tallygram::spam::{self, Group, Options};
use tallygram::{Error, Source};

/// About how many bytes of groups are handed over at once.
const BATCH: usize = 1 << 19;

pub fn read_while_printing(
    sources: Vec<Source<'_>>,
    options: &Options,
    findings: &mut Findings,
    mut print: impl FnMut(&Group) -> io::Result<()> + Send,
) -> Result<(), Error> {
    let (sender, receiver) = mpsc::sync_channel::<Vec<Group>>(2);
    thread::scope(|scope| {
        let print_all = move || receiver.into_iter().try_for_each(|batch| batch.iter().try_for_each(&mut print));
        let printer = thread::Builder::new().spawn_scoped(scope, print_all).map_err(Error::Report)?;
        // Sending fails only once printing has, and then that failure is the result.
        let send = move |batch| sender.send(batch).map_err(|_| io::Error::from(io::ErrorKind::Other));
        let (mut batch, mut size) = (Vec::new(), 0);
        let read = spam::take_groups(sources, options, findings, |group| {
            size += group.size();
            batch.push(group);
            if size < BATCH {
                return Ok(());
            }
            size = 0;
            send(mem::take(&mut batch))
        });
        let last = send(batch);
        drop(send);
        printer.join().unwrap_or_else(|cause| panic::resume_unwind(cause)).and(last).map_err(Error::Report).and(read)
    })
}
