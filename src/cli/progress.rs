//! A progress bar on a terminal's standard error, for work that takes over a second.

use std::io::{self, IsTerminal};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

const DELAY: Duration = Duration::from_secs(1);

pub(crate) struct Progress {
    /// Counts the bytes read. It stays hidden until [`Progress::start`] has waited.
    pub bar: ProgressBar,
}

impl Progress {
    pub fn new() -> Self {
        Self { bar: ProgressBar::hidden() }
    }

    /// Shows the bar in a second, unless the work is done by then. `size` is unknown for a pipe.
    pub fn start(&self, size: Option<u64>) {
        if !io::stderr().is_terminal() {
            return;
        }
        let template = if size.is_some() {
            "{spinner} {bar:30} {bytes} of {total_bytes}, {elapsed}"
        } else {
            "{spinner} {bytes}, {elapsed}"
        };
        let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_spinner());
        let bar = self.bar.clone().with_style(style);
        bar.set_length(size.unwrap_or(0));
        // The work matters more than its progress bar, so a thread that cannot start is no error.
        let _ = thread::Builder::new().spawn(move || {
            thread::sleep(DELAY);
            if !bar.is_finished() {
                bar.set_draw_target(ProgressDrawTarget::stderr());
            }
            while !bar.is_finished() {
                bar.tick();
                thread::sleep(DELAY / 10);
            }
        });
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
