//! The `tallygram` program.

fn main() -> std::process::ExitCode {
    tallygram::run()
}
