//! What a command's code for one puzzle writes its results and messages to.

mod failure;
mod output;

use std::fmt::Display;
use std::time::{Duration, Instant};

use super::advice;
use super::destination::Destination;
use super::feed::Item;
use super::new_file::NewFile;
use super::printer::PrinterHandle;
use super::report::{Exit, Outcome, Report};
use crate::commands::{self, Failure, Message, Options};
use crate::render::EntryInfo;
use crate::render::html::Section;
use crate::{Agreement, AnalysisOptions, Attempt, DecidedBy, Entry, Evidence, Stats};

type Reported<'e, T> = Result<commands::Report<'e, T>, Failure>;

/// What a job's output and messages are about.
#[derive(Clone, Copy)]
pub(super) struct Subject<'a> {
    /// The name of the input, unless the puzzle is a new one.
    pub origin: Option<&'a str>,
    pub line: Option<u64>,
    pub info: EntryInfo<'a>,
}

impl<'a> Subject<'a> {
    pub fn of(origin: &'a str, entry: &'a Entry) -> Self {
        Self { origin: Some(origin), line: Some(entry.line), info: entry.into() }
    }

    pub fn of_item(item: &'a Item) -> Self {
        let (line, info) = match &item.entry {
            Ok(entry) => (Some(entry.line).filter(|&line| line > 0), entry.into()),
            Err(error) => (
                error.line(),
                EntryInfo {
                    columns: error.columns.as_deref(),
                    label: error.label(),
                    ..EntryInfo::default()
                },
            ),
        };
        Self { origin: item.origin.as_deref(), line, info }
    }

    /// What the input has for a table's own columns. A new puzzle has none.
    pub fn input(self) -> Option<EntryInfo<'a>> {
        self.origin.map(|_| self.info)
    }
}

pub(super) struct Job<'a> {
    /// The puzzle's place in the input, from 1.
    pub index: u64,
    destination: &'a Destination,
    subject: Subject<'a>,
    report: &'a mut Report,
    printer: &'a PrinterHandle<'a>,
    /// This puzzle's file in the output directory, once it has been begun.
    own_file: Option<NewFile>,
    /// Its part of a booklet.
    pub section: Section,
    start: Instant,
    stats: Option<Stats>,
    /// Whether the start of its file or its table row has been seen to.
    has_begun: bool,
    pub attempt: Option<Attempt>,
}

impl<'a> Job<'a> {
    pub fn new(
        destination: &'a Destination,
        subject: Subject<'a>,
        index: u64,
        report: &'a mut Report,
        printer: &'a PrinterHandle<'a>,
    ) -> Self {
        report.totals.puzzles += 1;
        Self {
            index,
            destination,
            subject,
            report,
            printer,
            own_file: None,
            section: Section::default(),
            start: Instant::now(),
            stats: None,
            has_begun: false,
            attempt: None,
        }
    }

    /// Answers an unreadable puzzle itself, and gives any other to `work`.
    pub fn run(&mut self, item: &Item, work: &dyn Fn(&Entry, &mut Self)) {
        match &item.entry {
            Ok(entry) => {
                self.report.totals.read += 1;
                self.pass_on_notes(entry);
                self.attempt.clone_from(&item.attempt);
                work(entry, self);
            }
            Err(error) => {
                let message = advice::locate(self.subject.origin.unwrap_or_default(), error);
                self.report.messages.push(format!("error: {message}"));
                self.no_result("invalid", Exit::BadInput, &message);
            }
        }
    }

    /// For an input that is no puzzle, so that a table shows none.
    pub fn forget_puzzle(&mut self) {
        self.subject.info.puzzle = None;
    }

    pub fn pass_on_notes(&mut self, entry: &Entry) {
        entry.notes.iter().for_each(|note| self.say("note", advice::note(entry, note)));
    }

    fn place(&self) -> String {
        match (self.subject.origin, self.subject.line) {
            (Some(origin), Some(line)) => format!("{origin}:{line}"),
            (Some(origin), None) => origin.to_owned(),
            (None, _) => format!("puzzle {}", self.index),
        }
    }

    /// A message about this puzzle, for standard error.
    pub fn say(&mut self, level: &str, message: impl Display) {
        if level == "error" || !self.destination.is_quiet {
            self.report.messages.push(format!("{level}: {}: {message}", self.place()));
        }
    }

    /// A message that is shown only if this turns out to be the only puzzle.
    pub fn hint(&mut self, message: &str) {
        if self.index == 1 {
            self.report.totals.hints.push(message.to_owned());
        }
    }

    /// Shows what long work is at, beside the spinner.
    pub fn show_step(&self, step: impl FnOnce() -> String) {
        self.printer.shared.show_step(step);
    }

    /// Says the messages of a command's report, or else answers with its failure.
    pub fn accept<'e, T>(&mut self, result: Reported<'e, T>) -> Option<commands::Report<'e, T>> {
        let report = result.map_err(|failure| self.fail_with(failure)).ok()?;
        for Message { severity, text, option } in &report.messages {
            self.say(severity.name(), advice::with_flag(text, *option));
        }
        Some(report)
    }

    /// Runs a command with its progress shown.
    pub fn watch<T>(&self, options: &Options<'_>, work: impl FnOnce(&Options<'_>) -> T) -> T {
        let (solving, as_read) = (options.solving.clone(), options.as_read);
        work(&Options { solving, as_read, progress: Some(&self.progress()) })
    }

    /// The same for an analysis with this time limit.
    pub fn analyze<T>(
        &self,
        timeout: Option<Duration>,
        work: impl FnOnce(&AnalysisOptions<'_>) -> T,
    ) -> T {
        let progress = self.progress();
        work(&AnalysisOptions { timeout, progress: Some(&progress), ..AnalysisOptions::default() })
    }

    fn progress(&self) -> impl Fn(&str, usize) + Sync {
        let printer = self.printer.shared;
        move |step, left| {
            printer.show_step(|| {
                if left > 0 { format!("({step}: {left} to go)") } else { format!("({step})") }
            })
        }
    }

    /// Records the outcome, for the summary and the exit code.
    pub fn outcome(&mut self, (outcome, exit): Outcome) {
        self.report.totals.count(outcome, 1);
        self.report.totals.exit = self.report.totals.exit.max(exit);
    }

    /// Call it before the result is written.
    pub fn add_stats(&mut self, stats: Stats) {
        self.report.totals.stats += stats;
        self.report.totals.has_stats = true;
        self.stats = Some(stats);
    }

    /// Counts what reached the verdict, for `--stats`.
    pub fn decided_by(&mut self, who: DecidedBy) {
        self.report.totals.settled += u64::from(who == DecidedBy::Presolve);
    }

    /// Says so if a verdict was to be checked, and nothing backs it.
    pub fn evidence(&mut self, evidence: Evidence, agreement: Agreement) {
        if evidence == Evidence::None {
            self.cross_check(agreement);
        }
    }

    pub fn cross_check(&mut self, agreement: Agreement) {
        if agreement == Agreement::Inconclusive {
            self.report.totals.count("not cross-checked (the budget ran out)", 1);
            let way = Some("--cross-check always").filter(|way| advice::is_untried(way));
            let way =
                way.map(|way| format!("; `{way}` lets it run to the end")).unwrap_or_default();
            self.hint(&format!("note: the cross-check gave up, so it is inconclusive{way}"));
        }
    }

    /// What is left of a time limit for this puzzle.
    pub fn time_left(&self, timeout: Option<Duration>) -> Option<Duration> {
        timeout.map(|timeout| timeout.saturating_sub(self.start.elapsed()))
    }
}
