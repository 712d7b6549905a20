//! Ends a run tidily on Ctrl-C and its like. If no handler can be set, a signal still ends the run.

use super::new_file::keep_unfinished;
use crate::cleanup;

fn interrupt() -> ! {
    keep_unfinished();
    cleanup::exit(130)
}

#[cfg(unix)]
pub(super) fn handle() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};
    // `nohup` has a hang-up ignored, and a handler would undo that.
    let hang_up = (!is_ignored(SIGHUP)).then_some(SIGHUP);
    if let Ok(mut signals) =
        signal_hook::iterator::Signals::new([SIGINT, SIGTERM].into_iter().chain(hang_up))
    {
        let _ = std::thread::Builder::new()
            .spawn(move || signals.forever().next().map(|_| interrupt()));
    }
    // With any handler, a write past the limit on file size is an error like another.
    let _ = signal_hook::flag::register(SIGXFSZ, std::sync::Arc::default());
}

#[cfg(unix)]
#[expect(unsafe_code, reason = "no safe interface tells how a signal is handled")]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
pub(super) fn handle() {
    let _ = ctrlc::set_handler(|| interrupt());
}
