//! The progress line on a terminal.

use std::sync::mpsc;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::stdin::is_waiting_for_user;

/// Shows a spinner once a second has passed, until `finished` closes.
pub(super) fn show_progress(progress: &ProgressBar, finished: &mpsc::Receiver<()>) {
    let is_running = |pause| finished.recv_timeout(pause) == Err(mpsc::RecvTimeoutError::Timeout);
    // The time that a person takes to paste is not work.
    while is_running(Duration::from_secs(1)) {
        if is_waiting_for_user() {
            continue;
        }
        if let Ok(style) =
            ProgressStyle::with_template("{spinner} {elapsed}, {human_pos} done {msg}")
        {
            progress.set_style(style);
        }
        progress.set_draw_target(ProgressDrawTarget::stderr());
        while is_running(Duration::from_millis(100)) && !is_waiting_for_user() {
            progress.tick();
        }
        progress.finish_and_clear();
        progress.set_draw_target(ProgressDrawTarget::hidden());
        progress.reset();
    }
}
