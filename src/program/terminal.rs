//! Errors and progress on the terminal.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use indicatif::{ProgressBar, ProgressStyle};

/// Text with its control characters spelled out, so that it cannot steer a terminal.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for symbol in text.chars() {
        if symbol.is_control() { shown.extend(symbol.escape_default()) } else { shown.push(symbol) }
    }
    shown
}

/// Reports a fault on standard error.
pub fn complain(fault: &dyn Display) {
    report(&format!("error: {fault:#}"));
}

/// Says on standard error that something was not done as asked, though the command goes on.
pub fn warn(news: &dyn Display) {
    report(&format!("warning: {news:#}"));
}

fn report(text: &str) {
    let lines: Vec<_> = text.lines().map(printable).collect();
    let _best_effort = writeln!(io::stderr(), "{}", lines.join("\n"));
}

/// The exit status of a program that ends with `outcome`, which is reported if it is a failure.
pub fn conclude(outcome: anyhow::Result<ExitCode>) -> ExitCode {
    outcome.unwrap_or_else(|error| {
        // A reader that has seen enough, such as `head`, is no failure.
        if error
            .chain()
            .filter_map(|cause| cause.downcast_ref::<io::Error>())
            .any(|cause| cause.kind() == ErrorKind::BrokenPipe)
        {
            return ExitCode::SUCCESS;
        }
        complain(&error);
        ExitCode::FAILURE
    })
}

/// A bar for a job of `length` `things`. It shows only on a terminal.
pub fn progress(length: u64, things: &str) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} {msg}, {eta} left");
    ProgressBar::new(length).with_message(things.to_owned()).with_style(style.expect("the template is valid"))
}
