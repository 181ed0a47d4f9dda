//! Work shared between threads, with results in the order that one thread would give.

use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::sync::{Arc, mpsc};
use std::{io, mem};

use rayon::iter::{IntoParallelIterator, ParallelIterator};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::app::error::Error;

/// How many unfinished or untaken items there may be for each thread.
const PENDING_PER_THREAD: usize = 4;

/// The threads of one run. With one thread, all is done on the caller's.
#[derive(Clone, Debug, Default)]
pub(crate) struct Threads(Option<Arc<ThreadPool>>);

impl Threads {
    pub fn start(count: NonZeroUsize) -> Result<Self, Error> {
        if count.get() == 1 {
            return Ok(Self(None));
        }
        match ThreadPoolBuilder::new().num_threads(count.get()).build() {
            Ok(pool) => Ok(Self(Some(Arc::new(pool)))),
            Err(cause) => Err(Error::Usage(format!("cannot start {count} threads ({cause}); pass --threads 1"))),
        }
    }

    /// `items.map(work).collect()`.
    pub fn map<T: Send, U: Send>(&self, items: impl IntoIterator<Item = T>, work: impl Fn(T) -> U + Sync) -> Vec<U> {
        let items: Vec<T> = items.into_iter().collect();
        match &self.0 {
            Some(pool) if items.len() > 1 => pool.install(|| items.into_par_iter().map(&work).collect()),
            _ => items.into_iter().map(work).collect(),
        }
    }

    /// Hands `work`'s result for each item to `take`, in order, while later items are read and worked
    /// on. The items before a failure are taken before it is returned.
    pub fn stream<T: Send, U: Send, E>(
        &self,
        items: impl Iterator<Item = Result<T, E>>,
        work: impl Fn(T) -> U + Sync,
        take: impl FnMut(U) -> Result<(), E>,
    ) -> Result<(), E> {
        self.stream_promptly(items, |_| false, work, take)
    }

    /// As [`Threads::stream`]; but after an item that is `awaited`, as by a person at a terminal, all
    /// results are taken before the next item is asked for.
    pub fn stream_promptly<T: Send, U: Send, E>(
        &self,
        mut items: impl Iterator<Item = Result<T, E>>,
        awaited: impl Fn(&T) -> bool,
        work: impl Fn(T) -> U + Sync,
        mut take: impl FnMut(U) -> Result<(), E>,
    ) -> Result<(), E> {
        let Some(pool) = &self.0 else { return items.try_for_each(|item| take(work(item?))) };
        let work = &work;
        pool.in_place_scope_fifo(|scope| {
            let mut pending = VecDeque::<mpsc::Receiver<U>>::new();
            let mut take_all_but = |pending: &mut VecDeque<mpsc::Receiver<U>>, left: usize| {
                // A result is missing only if its worker panicked, which the scope passes on.
                pending
                    .drain(..pending.len().saturating_sub(left))
                    .flat_map(|result| result.recv())
                    .try_for_each(&mut take)
            };
            for item in items {
                let item = item.or_else(|failure| take_all_but(&mut pending, 0).and(Err(failure)))?;
                let left = if awaited(&item) { 0 } else { PENDING_PER_THREAD * pool.current_num_threads() };
                let (sender, receiver) = mpsc::sync_channel(1);
                scope.spawn_fifo(move |_| drop(sender.send(work(item))));
                pending.push_back(receiver);
                take_all_but(&mut pending, left)?;
            }
            take_all_but(&mut pending, 0)
        })
    }

    /// Runs two stages side by side: `produce` on the caller's thread, and `consume` on another, which gets the items in
    /// order. They are handed over in batches, by their `size` in bytes. Once `consume` has failed, the function that
    /// `produce` is given returns an error, and the failure of `consume` is the result.
    pub fn pipeline<T: Send>(
        &self,
        produce: impl FnOnce(&mut dyn FnMut(T) -> io::Result<()>) -> Result<(), Error>,
        size: impl Fn(&T) -> usize,
        mut consume: impl FnMut(T) -> io::Result<()> + Send,
    ) -> Result<(), Error> {
        /// About how many bytes of items are handed over at once.
        const BATCH: usize = 1 << 19;
        let Some(pool) = &self.0 else { return produce(&mut consume) };
        let (sender, receiver) = mpsc::sync_channel::<Vec<T>>(2);
        let mut consumed = Ok(());
        let produced = pool.in_place_scope(|scope| {
            scope.spawn(|_| consumed = receiver.into_iter().flatten().try_for_each(consume));
            let send = move |batch| sender.send(batch).map_err(|_| io::Error::from(io::ErrorKind::Other));
            let (mut batch, mut bytes) = (Vec::new(), 0);
            let produced = produce(&mut |item| {
                bytes += size(&item);
                batch.push(item);
                if bytes < BATCH {
                    return Ok(());
                }
                bytes = 0;
                send(mem::take(&mut batch))
            });
            send(batch).map_err(Error::Report).and(produced)
        });
        consumed.map_err(Error::Report).and(produced)
    }
}
