//! Work shared between threads, with results in the order that one thread would give.

use std::num::NonZeroUsize;
use std::sync::{Mutex, PoisonError};
use std::{iter, panic, thread};

use crate::error::Halt;
use crate::input::{Block, Reader};

/// A slow pipe gives a block for each line, and each result has some size of its own.
const MOST_BLOCKS: usize = 1024;

/// How many lines, and how many bytes, one round of [`in_rounds`] takes at most.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Round {
    pub lines: usize,
    pub bytes: usize,
    /// Whether a round also ends when the input has nothing more for the moment.
    pub prompt: bool,
}

/// `items.map(work).collect()`, on up to `threads` threads.
///
/// The caller's thread takes part, so the work is done even if no other can be started.
pub(crate) fn map<T, U: Send>(
    threads: NonZeroUsize,
    items: impl Iterator<Item = T> + Send,
    work: impl Fn(T) -> U + Sync,
) -> Vec<U> {
    let helpers = threads.get().min(items.size_hint().1.unwrap_or(usize::MAX)).saturating_sub(1);
    let queue = Mutex::new(items.fuse().enumerate());
    let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    let worker = || iter::from_fn(next).map(|(index, item)| (index, work(item))).collect::<Vec<_>>();
    let mut results = thread::scope(|scope| {
        let helpers: Vec<_> =
            (0..helpers).map_while(|_| thread::Builder::new().spawn_scoped(scope, worker).ok()).collect();
        let mut results = worker();
        for helper in helpers {
            results.extend(helper.join().unwrap_or_else(|cause| panic::resume_unwind(cause)));
        }
        results
    });
    results.sort_unstable_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, result)| result).collect()
}

/// Applies `work` to every block in parallel, and hands the results to `take` a round at a time.
/// The blocks before a fault are taken before the fault is returned.
pub(crate) fn in_rounds<U: Send>(
    threads: NonZeroUsize,
    reader: &mut Reader<'_>,
    round: Round,
    work: impl Fn(Block) -> U + Sync,
    mut take: impl FnMut(Vec<U>) -> Result<(), Halt>,
) -> Result<(), Halt> {
    let mut end = None;
    loop {
        let (mut lines, mut bytes) = (0, 0);
        let blocks = iter::from_fn(|| {
            if lines >= round.lines || bytes >= round.bytes || (round.prompt && bytes > 0 && reader.is_drained()) {
                return None;
            }
            match reader.next_block() {
                Ok(Some(block)) => {
                    (lines, bytes) = (lines + block.lines, bytes + block.bytes.len());
                    Some(block)
                }
                last => {
                    end = Some(last.map(drop));
                    None
                }
            }
        });
        take(map(threads, blocks.take(MOST_BLOCKS), &work))?;
        if let Some(end) = end {
            return end;
        }
    }
}

/// Runs `produce`, and `consume` on all that it sends, in order: side by side if a second thread
/// can be had. Once `consume` has failed, sending fails too, and `consume`'s error is the result.
#[cfg(feature = "cli")]
pub(crate) fn relay<T: Send, R>(
    produce: impl FnOnce(&mut dyn FnMut(T) -> std::io::Result<()>) -> R,
    consume: impl FnMut(T) -> std::io::Result<()> + Send,
) -> std::io::Result<R> {
    let consume = Mutex::new(consume);
    let take = |item| consume.lock().unwrap_or_else(PoisonError::into_inner)(item);
    thread::scope(|scope| {
        let (sender, receiver) = std::sync::mpsc::sync_channel(2);
        let Ok(consumer) = thread::Builder::new().spawn_scoped(scope, move || receiver.into_iter().try_for_each(take))
        else {
            return Ok(produce(&mut { take }));
        };
        let produced = produce(&mut move |item| sender.send(item).map_err(|_| std::io::ErrorKind::Other.into()));
        consumer.join().unwrap_or_else(|cause| panic::resume_unwind(cause)).map(|()| produced)
    })
}
