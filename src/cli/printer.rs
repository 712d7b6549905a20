//! Puts the workers' reports back in order and writes them, under a progress line.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use indicatif::ProgressBar;

use super::files::NewFile;
use super::report::{Exit, Report, Totals, say};
use crate::cleanup;

/// How many reports may wait for an earlier one. It bounds the memory behind a slow puzzle.
const MOST_WAITING: u64 = 64;

struct State {
    file: Option<NewFile>,
    /// The number of the report whose turn it is.
    next: u64,
    waiting: BTreeMap<u64, Report>,
    totals: Totals,
}

pub(super) struct Printer {
    state: Mutex<State>,
    advanced: Condvar,
    progress: ProgressBar,
}

impl Printer {
    /// Writes to `file`, or else to standard output.
    pub fn new(file: Option<NewFile>, progress: ProgressBar) -> Self {
        let state = State { file, next: 0, waiting: BTreeMap::new(), totals: Totals::default() };
        Self { state: Mutex::new(state), advanced: Condvar::new(), progress }
    }

    fn wait_until(&self, ready: impl Fn(u64) -> bool) -> MutexGuard<'_, State> {
        let state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        self.advanced
            .wait_while(state, |state| !ready(state.next))
            .unwrap_or_else(PoisonError::into_inner)
    }

    /// Takes a finished report, and writes all whose turn has come.
    pub fn submit(&self, number: u64, report: Report) {
        let state = &mut *self.wait_until(|next| number < next + MOST_WAITING);
        state.waiting.insert(number, report);
        while let Some(mut report) = state.waiting.remove(&state.next) {
            state.totals.add(std::mem::take(&mut report.totals));
            self.write(state, &mut report);
            self.progress.set_position(state.totals.puzzles);
            state.next += 1;
        }
        self.advanced.notify_all();
    }

    /// Waits for an unfinished report's turn, and writes what it has so far.
    pub fn stream(&self, number: u64, report: &mut Report) {
        self.write(&mut self.wait_until(|next| next == number), report);
    }

    fn write(&self, state: &mut State, report: &mut Report) {
        let mut write = || {
            let written = match &mut state.file {
                Some(file) => file.write_all(&report.out),
                None => io::stdout().write_all(&report.out).and_then(|()| io::stdout().flush()),
            };
            if written.is_ok() && !report.messages.is_empty() {
                say(&report.messages.join("\n"));
            }
            written
        };
        let written =
            if self.progress.is_hidden() { write() } else { self.progress.suspend(write) };
        report.out.clear();
        report.messages.clear();
        // Other workers may be deep in a puzzle or waiting for input, so the process ends here.
        let error =
            written.err().map(|error| anyhow::Error::new(error).context("cannot write the output"));
        if let Some(error) = error.or(report.fatal.take()) {
            self.progress.finish_and_clear();
            cleanup::exit(state.totals.exit.max(complain(&error)) as i32);
        }
    }

    pub fn show_step(&self, step: impl FnOnce() -> String) {
        if !self.progress.is_hidden() {
            self.progress.set_message(step());
        }
    }

    pub fn finish(self) -> (Totals, Option<NewFile>) {
        self.progress.finish_and_clear();
        let state = self.state.into_inner().unwrap_or_else(PoisonError::into_inner);
        (state.totals, state.file)
    }
}

/// Reports an error that ends the run. A reader that has closed the pipe has had enough, no more.
pub(super) fn complain(error: &anyhow::Error) -> Exit {
    if error
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
    {
        return Exit::Done;
    }
    say(&format!("error: {error:#}"));
    Exit::BadInput
}
