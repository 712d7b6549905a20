//! Ends a run tidily on Ctrl-C and its like. If no handler can be set, a signal still ends the run.

use std::sync::{Mutex, Once, PoisonError};

use super::new_file::keep_unfinished;
use super::report::Exit;
use crate::{Cancel, cleanup};

static CANCEL: Mutex<Option<Cancel>> = Mutex::new(None);

/// Has the first signal throw this switch, for a command that then sums up. A second one ends the run.
pub(super) fn cancel_first(cancel: &Cancel) {
    *CANCEL.lock().unwrap_or_else(PoisonError::into_inner) = Some(cancel.clone());
    handle();
}

/// The same for as long as anyone holds what this returns.
pub(super) fn cancel_while_held(cancel: &Cancel) -> impl Drop {
    static HOLDERS: Mutex<usize> = Mutex::new(0);
    struct Holder;
    impl Drop for Holder {
        fn drop(&mut self) {
            let mut holders = HOLDERS.lock().unwrap_or_else(PoisonError::into_inner);
            *holders -= 1;
            CANCEL.lock().unwrap_or_else(PoisonError::into_inner).take_if(|_| *holders == 0);
        }
    }
    let mut holders = HOLDERS.lock().unwrap_or_else(PoisonError::into_inner);
    *holders += 1;
    cancel_first(cancel);
    Holder
}

fn interrupt() {
    if let Some(cancel) = CANCEL.lock().unwrap_or_else(PoisonError::into_inner).take() {
        return cancel.cancel();
    }
    keep_unfinished();
    cleanup::exit(Exit::Interrupted as i32)
}

pub(super) fn handle() {
    static INSTALLED: Once = Once::new();
    INSTALLED.call_once(install);
}

#[cfg(unix)]
fn install() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};
    // `nohup` has a hang-up ignored, and a handler would undo that.
    let hang_up = (!is_ignored(SIGHUP)).then_some(SIGHUP);
    if let Ok(mut signals) =
        signal_hook::iterator::Signals::new([SIGINT, SIGTERM].into_iter().chain(hang_up))
    {
        let _ =
            std::thread::Builder::new().spawn(move || signals.forever().for_each(|_| interrupt()));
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
fn install() {
    let _ = ctrlc::set_handler(interrupt);
}
