//! What a command's code for one puzzle writes its results and messages to.

use std::fmt::Display;
use std::io::Write;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::advice;
use super::destination::Destination;
use super::files::{self, Protected};
use super::new_file::{NewFile, cannot_write};
use super::printer::Turn;
use super::report::{Exit, Report};
use super::source::Item;
use crate::formats::escape::printable;
use crate::formats::fpuzzles;
use crate::render::html;
use crate::render::{Format, Page, Source};
use crate::{
    Agreement, AnalysisOptions, Answer, ConfirmError, DecidedBy, Entry, Evidence, GaveUp, Puzzle,
    SolveError, SolveOptions, Stats, confirm,
};

/// What a job's output and messages are about.
#[derive(Clone, Copy)]
pub(super) struct Subject<'a> {
    /// The name of the input, unless the puzzle is a new one.
    pub origin: Option<&'a str>,
    pub line: Option<u64>,
    pub source: Source<'a>,
}

impl<'a> Subject<'a> {
    pub fn of(origin: &'a str, entry: &'a Entry) -> Self {
        Self { origin: Some(origin), line: Some(entry.line), source: source_of(entry) }
    }

    pub fn of_item(item: &'a Item) -> Self {
        let (line, source) = match &item.entry {
            Ok(entry) => (Some(entry.line), source_of(entry)),
            Err(error) => (
                error.line(),
                Source {
                    columns: error.columns.as_deref(),
                    label: error.label(),
                    ..Source::default()
                },
            ),
        };
        Self { origin: item.origin.as_deref(), line, source }
    }

    /// What the input has for a table's own columns. A new puzzle has none.
    pub fn input(self) -> Option<Source<'a>> {
        self.origin.map(|_| self.source)
    }
}

fn source_of(entry: &Entry) -> Source<'_> {
    Source {
        columns: entry.columns.as_deref(),
        label: entry.label.as_deref(),
        credits: entry.credits.as_deref(),
        puzzle: Some(&entry.puzzle),
        unread: &entry.unread,
        inferred: &entry.inferred,
    }
}

pub(super) struct Job<'a> {
    /// The puzzle's place in the input, from 1.
    pub index: u64,
    destination: &'a Destination,
    subject: Subject<'a>,
    report: &'a mut Report,
    turn: &'a Turn<'a>,
    /// This puzzle's file in the output directory, once it has been begun.
    own_file: Option<NewFile>,
    /// What belongs at the end of a booklet.
    appendix: Vec<u8>,
    start: Instant,
    stats: Option<Stats>,
    has_rows: bool,
    outcome: &'static str,
    /// The answer by which the gate passed a puzzle that was only partly read.
    pub confirmed_by: Option<Answer>,
}

impl<'a> Job<'a> {
    pub fn new(
        destination: &'a Destination,
        subject: Subject<'a>,
        index: u64,
        report: &'a mut Report,
        turn: &'a Turn<'a>,
    ) -> Self {
        report.totals.puzzles += 1;
        if destination.style.format == Format::Html
            && (index == 1 || destination.directory.is_some())
        {
            report.out.extend(html::start().bytes());
        }
        Self {
            index,
            destination,
            subject,
            report,
            turn,
            own_file: None,
            appendix: Vec::new(),
            start: Instant::now(),
            stats: None,
            has_rows: false,
            outcome: "",
            confirmed_by: None,
        }
    }

    /// Answers an unreadable puzzle itself, and gives any other to `work`.
    pub fn take_up(&mut self, item: &Item, work: &impl Fn(&Entry, &mut Self)) {
        match &item.entry {
            Ok(entry) => {
                self.report.totals.read += 1;
                self.pass_on_notes(entry);
                if self.suits_format(&entry.puzzle) {
                    work(entry, self);
                }
            }
            Err(error) => {
                let message = advice::locate(self.subject.origin.unwrap_or_default(), error);
                self.report.messages.push(format!("error: {}", printable(&message)));
                self.no_result("invalid", Exit::BadInput, &message);
            }
        }
    }

    /// Answers `incomplete` for a puzzle that was only partly read, unless it is confirmed or there
    /// is no `gate`.
    pub fn passes_gate(&mut self, entry: &Entry, gate: Option<&SolveOptions>) -> bool {
        match gate.map_or(Ok(None), |options| confirm(entry, options)) {
            Ok(answer) => {
                self.confirmed_by = answer;
                return true;
            }
            Err(ConfirmError::Incomplete(why)) => {
                let message = advice::incomplete(&why);
                self.say("error", &message);
                self.no_result("incomplete", Exit::BadInput, &message);
            }
            Err(ConfirmError::Solve(error)) => self.fail_to_solve(error),
        }
        false
    }

    /// Answers with an error if the output's format cannot hold the puzzle.
    pub fn suits_format(&mut self, puzzle: &Puzzle) -> bool {
        if self.destination.style.format != Format::Link {
            return true;
        }
        if puzzle.alphabet().symbols().is_some() {
            self.hint("note: a link has numbers for digits, and no other symbols");
        }
        let misfit = fpuzzles::publish(puzzle, None, None, &[]).err();
        misfit
            .map(|what| {
                self.fail(
                    Exit::BadInput,
                    format_args!("a link cannot carry {what}; --format text holds any puzzle"),
                )
            })
            .is_none()
    }

    pub fn pass_on_notes(&mut self, entry: &Entry) {
        entry.notes.iter().for_each(|note| self.say("note", advice::note(entry, note)));
    }

    pub fn page(&mut self) -> Page<'_> {
        let (style, Source { label, credits, unread, inferred, .. }) =
            (self.destination.style, self.subject.source);
        Page {
            out: &mut self.report.out,
            style,
            index: self.index,
            label,
            credits,
            unread,
            inferred,
        }
    }

    pub fn appendix(&mut self) -> Page<'_> {
        let (style, label) = (self.destination.style, self.subject.source.label);
        Page {
            out: &mut self.appendix,
            style,
            index: self.index,
            label,
            credits: None,
            unread: &[],
            inferred: &[],
        }
    }

    pub fn files(&self) -> &Protected {
        &self.destination.protected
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
        self.turn.printer.show_step(step);
    }

    /// Runs an analysis in what is left of the time limit, with its progress shown.
    pub fn analyze<T>(
        &self,
        timeout: Option<Duration>,
        work: impl FnOnce(&AnalysisOptions<'_>) -> T,
    ) -> T {
        self.analyze_within(self.time_left(timeout), work)
    }

    pub fn analyze_within<T>(
        &self,
        timeout: Option<Duration>,
        work: impl FnOnce(&AnalysisOptions<'_>) -> T,
    ) -> T {
        let printer = self.turn.printer;
        let progress = |step: &str, left| {
            printer.show_step(|| {
                if left > 0 { format!("({step}: {left} to go)") } else { format!("({step})") }
            })
        };
        work(&AnalysisOptions { timeout, progress: Some(&progress), ..AnalysisOptions::default() })
    }

    /// Records that a limit stopped work which has a result even so. `caveat` says what that lacks.
    pub fn cut_short(&mut self, caveat: &str) {
        self.say(
            "warning",
            format_args!("stopped early by the time limit or a size limit; {caveat}"),
        );
        self.outcome("cut short", Exit::GaveUp);
    }

    /// Records the outcome, for the summary and the exit code.
    pub fn outcome(&mut self, outcome: &'static str, exit: Exit) {
        self.outcome = outcome;
        self.report.totals.count(outcome, 1);
        self.report.totals.exit = self.report.totals.exit.max(exit);
    }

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
            self.hint("note: the cross-check gave up, so it is inconclusive; `--cross-check always` lets it run to the end");
        }
    }

    fn no_result(&mut self, status: &'static str, exit: Exit, error: &str) {
        if self.subject.origin.is_none() {
            self.report.totals.read -= 1;
        }
        self.outcome(status, exit);
        self.page().failure(status, error);
    }

    /// Answers with a status word in place of a result.
    pub fn fail(&mut self, exit: Exit, error: impl Display) {
        self.say("error", &error);
        let status = if exit == Exit::BadInput { "invalid" } else { "unknown" };
        self.no_result(status, exit, &error.to_string());
    }

    /// Answers that the puzzle's verdict leaves nothing to do.
    pub fn refuse(&mut self, status: &'static str, why: &str) {
        self.say("error", why);
        self.no_result(status, Exit::No, why);
    }

    pub fn give_up(&mut self, why: &GaveUp) {
        self.fail(Exit::GaveUp, format_args!("gave up: {why}"));
        self.suggest_after(why, "a longer --timeout");
    }

    /// Says what to try if time ran out.
    pub fn suggest_after(&mut self, why: &GaveUp, what: &str) {
        if *why == GaveUp::TimedOut {
            self.hint(&format!("hint: try {what}"));
        }
    }

    pub fn fail_to_solve(&mut self, error: SolveError) {
        match error {
            SolveError::CannotRun(_) => self.abort(error.into()),
            SolveError::GaveUp(why) => self.give_up(&why),
            SolveError::TooLarge(error) => self.fail(Exit::BadInput, advice::too_large(&error)),
            SolveError::Disagreement(_) | SolveError::BadModel(_) => {
                self.fail(Exit::Untrustworthy, error)
            }
        }
    }

    /// Ends the whole run, once the puzzles before this one have been answered.
    pub fn abort(&mut self, error: anyhow::Error) {
        self.report.fatal = Some(error);
    }

    /// Writes out what there is so far, for results that would be too many to hold.
    pub fn stream(&mut self) {
        self.make_rows();
        if self.destination.directory.is_none() {
            self.turn.stream(self.report);
        } else if let Err(error) = self.write_own_file() {
            self.abort(error);
            self.turn.stream(self.report);
        }
    }

    /// Completes this puzzle's file, if each has its own.
    pub fn finish(mut self) {
        if self.destination.with_stats {
            let (took, stats) = (self.start.elapsed(), self.stats);
            self.page().add_stats(took, stats);
        }
        self.make_rows();
        if self.destination.style.format == Format::Html {
            let appendix = std::mem::take(&mut self.appendix);
            match self.destination.directory {
                Some(_) => self.report.out.extend(html::end(&appendix)),
                None => self.destination.keep_for_the_end(self.index, appendix),
            }
        }
        let written = self.write_own_file();
        if let Err(error) =
            written.and_then(|()| self.own_file.take().map_or(Ok(()), NewFile::commit))
        {
            self.abort(error);
        }
    }

    /// Turns the records so far into a table's rows, if that is the format.
    fn make_rows(&mut self) {
        let Some(table) = self.destination.table(self.subject.input()) else { return };
        let (records, is_first) =
            (std::mem::take(&mut self.report.out), !std::mem::replace(&mut self.has_rows, true));
        if is_first && (self.index == 1 || self.destination.directory.is_some()) {
            table.write_header(&mut self.report.out);
        }
        let left =
            table.write_rows(&mut self.report.out, &records, self.subject.source, self.outcome);
        if is_first && !left.is_empty() {
            let names = left.join(", ");
            self.say(
                "warning",
                format_args!("the table has the first puzzle's columns, and no place for {names}"),
            );
        }
    }

    fn write_own_file(&mut self) -> Result<()> {
        let Destination { style, protected, directory: Some(directory), .. } = self.destination
        else {
            return Ok(());
        };
        let path = files::numbered(directory, self.index, style.format.extension());
        let text = std::mem::take(&mut self.report.out);
        let written = match &mut self.own_file {
            Some(file) => file.write_all(&text),
            unmade => unmade.insert(protected.create(&path)?).write_all(text.trim_ascii_start()),
        };
        written.with_context(|| cannot_write(&path))
    }

    /// What is left of a time limit for this puzzle.
    pub fn time_left(&self, timeout: Option<Duration>) -> Option<Duration> {
        timeout.map(|timeout| timeout.saturating_sub(self.start.elapsed()))
    }
}
