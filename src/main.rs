//! The engine program.

fn main() -> std::process::ExitCode {
    outflank::cli::main()
}
