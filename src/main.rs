//! The `tallygram` program. It has the library's public items, and no others.

#![warn(clippy::unwrap_used, clippy::expect_used, clippy::panic, clippy::print_stdout, clippy::print_stderr)]

mod cli;

fn main() -> std::process::ExitCode {
    // The library makes a diagnostic of calamine's panics at a damaged workbook.
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if !panic.location().is_some_and(|place| place.file().contains("calamine")) {
            usual(panic);
        }
    }));
    cli::run()
}
