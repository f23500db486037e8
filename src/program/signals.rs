//! Lets a command save its work when it is told to end.

/// Calls `handler`, on a thread of its own, at each Ctrl-C, SIGTERM or SIGHUP. Under `nohup` a hang-up stays ignored.
/// A process can have only one handler.
pub fn on_interrupt(handler: impl FnMut() + Send + 'static) -> anyhow::Result<()> {
    #[cfg(unix)]
    let was_ignored = ignore_hangups();
    ctrlc::set_handler(handler)?;
    #[cfg(unix)]
    if was_ignored {
        ignore_hangups();
    }
    Ok(())
}

/// Tells whether they were ignored before.
#[cfg(unix)]
fn ignore_hangups() -> bool {
    // SAFETY: ignoring a signal installs no code, and the old handler is compared but never called.
    unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) == libc::SIG_IGN }
}
