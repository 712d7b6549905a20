//! Puts the workers' reports back in order and writes them, under a progress line.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use indicatif::ProgressBar;

use super::new_file::{Ending, NewFile, keep_unfinished};
use super::report::{Exit, Interrupted, Report, Totals, say, say_all};
use crate::cleanup;

/// How many reports may wait for an earlier one. It bounds the memory behind a slow puzzle.
const MOST_WAITING: u64 = 64;

struct State {
    file: Option<NewFile>,
    /// The number of the report whose turn it is.
    next: u64,
    waiting: BTreeMap<u64, Report>,
    is_unflushed: bool,
    totals: Totals,
    finished_parts: Vec<Arc<Mutex<FinishedPart>>>,
}

/// The finished answers of a report that is not finished, and its number.
#[derive(Default)]
struct FinishedPart {
    number: u64,
    out: Vec<u8>,
    messages: Vec<String>,
}

pub(super) struct Printer {
    state: Mutex<State>,
    advanced: Condvar,
    progress: ProgressBar,
    ending: Ending,
}

impl Printer {
    /// Writes to `file`, or else to standard output.
    pub fn new(file: Option<NewFile>, ending: Ending, progress: ProgressBar) -> Self {
        let state = State {
            file,
            is_unflushed: false,
            next: 0,
            waiting: BTreeMap::new(),
            totals: Totals::default(),
            finished_parts: Vec::new(),
        };
        Self { state: Mutex::new(state), advanced: Condvar::new(), progress, ending }
    }

    fn wait_until(&self, ready: impl Fn(u64) -> bool) -> MutexGuard<'_, State> {
        let state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        self.advanced
            .wait_while(state, |state| !ready(state.next))
            .unwrap_or_else(PoisonError::into_inner)
    }

    /// A worker's way to the printer.
    pub fn handle(&self) -> PrinterHandle<'_> {
        let offer = Arc::default();
        self.wait_until(|_| true).finished_parts.push(Arc::clone(&offer));
        PrinterHandle { shared: self, number: 0, offer }
    }

    /// Writes what is finished of the report whose turn it is, and whatever a compressor holds back.
    pub fn write_finished_parts(&self) {
        let (state, mut report) = (&mut *self.wait_until(|_| true), Report::default());
        for offer in &state.finished_parts {
            let mut offer = offer.lock().unwrap_or_else(PoisonError::into_inner);
            if offer.number == state.next {
                offer.put_before(&mut report);
            }
        }
        self.write(state, &mut report);
        if let Some(file) = state.file.as_mut().filter(|_| std::mem::take(&mut state.is_unflushed))
        {
            // A fault will show again with the next write.
            let _ = file.flush();
        }
    }

    fn submit(&self, number: u64, report: Report) {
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

    fn write(&self, state: &mut State, report: &mut Report) {
        let has_output = !report.out.is_empty() || report.has_section;
        if !has_output && report.messages.is_empty() && report.fatal.is_none() {
            return;
        }
        if let Some(file) = state.file.as_ref().filter(|_| has_output && !state.is_unflushed) {
            file.keep_if_interrupted(&self.ending);
            state.is_unflushed = true;
        }
        let mut write = || {
            let written = match &mut state.file {
                Some(file) => file.write_all(&report.out),
                None => io::stdout().write_all(&report.out).and_then(|()| io::stdout().flush()),
            };
            if written.is_ok() && !report.messages.is_empty() {
                say_all(&report.messages);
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
            cleanup::exit(state.totals.exit.max(report_fatal(&error)) as i32);
        }
    }

    pub fn show_step(&self, step: impl FnOnce() -> String) {
        if !self.progress.is_hidden() {
            self.progress.set_message(step());
        }
    }

    pub fn finish(self) -> (Totals, Option<NewFile>) {
        self.write(
            &mut self.wait_until(|_| true),
            &mut Report { out: (self.ending)(), ..Report::default() },
        );
        self.progress.finish_and_clear();
        let state = self.state.into_inner().unwrap_or_else(PoisonError::into_inner);
        (state.totals, state.file)
    }
}

impl FinishedPart {
    fn put_before(&mut self, report: &mut Report) {
        self.out.append(&mut report.out);
        self.messages.append(&mut report.messages);
        (report.out, report.messages) =
            (std::mem::take(&mut self.out), std::mem::take(&mut self.messages));
    }
}

pub(super) struct PrinterHandle<'a> {
    pub shared: &'a Printer,
    /// The number of the report at hand.
    pub number: u64,
    offer: Arc<Mutex<FinishedPart>>,
}

impl PrinterHandle<'_> {
    fn finished_part(&self) -> MutexGuard<'_, FinishedPart> {
        self.offer.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Puts the answers so far where they can be written if the next puzzle is slow.
    pub fn offer(&self, report: &mut Report) {
        let mut offer = self.finished_part();
        offer.number = self.number;
        offer.out.append(&mut report.out);
        offer.messages.append(&mut report.messages);
    }

    /// Waits for an unfinished report's turn, and writes what it has so far.
    pub fn stream(&self, report: &mut Report) {
        self.finished_part().put_before(report);
        self.shared.write(&mut self.shared.wait_until(|next| next == self.number), report);
    }

    /// Hands in a finished report, and writes all whose turn has come.
    pub fn submit(&self, mut report: Report) {
        self.finished_part().put_before(&mut report);
        self.shared.submit(self.number, report);
    }
}

/// Reports an error that ends the run. A reader that has closed the pipe has had enough, no more.
pub(super) fn report_fatal(error: &anyhow::Error) -> Exit {
    if error
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
    {
        return Exit::Done;
    }
    if error.is::<Interrupted>() {
        keep_unfinished();
        return Exit::Interrupted;
    }
    say(&format!("error: {error:#}"));
    Exit::BadInput
}
