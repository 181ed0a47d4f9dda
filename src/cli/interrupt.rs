//! Cleans up when the program is interrupted or told to end.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

type Cleanups = BTreeMap<u64, Box<dyn Fn() + Send>>;

static CLEANUPS: Mutex<Cleanups> = Mutex::new(BTreeMap::new());

/// As long as this lives, an interrupt runs its function before the program ends.
pub(crate) struct OnInterrupt(u64);

impl OnInterrupt {
    pub fn new(cleanup: impl Fn() + Send + 'static) -> Self {
        static NEXT_KEY: AtomicU64 = AtomicU64::new(0);
        let key = NEXT_KEY.fetch_add(1, Ordering::Relaxed);
        #[cfg(unix)]
        if key == 0 {
            watch_signals();
        }
        cleanups().insert(key, Box::new(cleanup));
        Self(key)
    }
}

impl Drop for OnInterrupt {
    fn drop(&mut self) {
        cleanups().remove(&self.0);
    }
}

fn cleanups() -> MutexGuard<'static, Cleanups> {
    CLEANUPS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// If the watcher cannot be started, the signals end the program as they always do.
#[cfg(unix)]
fn watch_signals() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    let (ready, is_ready) = std::sync::mpsc::channel::<()>();
    let _ = std::thread::Builder::new().spawn(move || {
        let hangup = ends_on_hangup().then_some(SIGHUP);
        let signals = signal_hook::iterator::Signals::new([SIGINT, SIGQUIT, SIGTERM].into_iter().chain(hangup));
        drop(ready);
        if let Some(signal) = signals.ok().and_then(|mut signals| signals.forever().next()) {
            // The lock is held to the end, so that nothing new is begun.
            let cleanups = cleanups();
            cleanups.values().for_each(|cleanup| cleanup());
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
    let _ = is_ready.recv();
}

/// Whether `SIGHUP` would end the program. Under `nohup` it does not, and to watch it would undo that.
#[cfg(unix)]
fn ends_on_hangup() -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status.lines().find_map(|line| u128::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    match ignored {
        // The lowest bit is that of `SIGHUP`.
        Some(signals) => signals & 1 == 0,
        // Other systems do not tell, but `nohup` never leaves standard error on a terminal.
        None => std::io::IsTerminal::is_terminal(&std::io::stderr()),
    }
}
