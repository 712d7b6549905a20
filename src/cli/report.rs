//! What a run has to say besides its results: messages, totals and the exit code.

use std::io::{self, Write};
use std::time::Duration;

use crate::Stats;
pub(super) use crate::commands::{Exit, Outcome};
use crate::formats::escape::printable;

#[derive(Debug, thiserror::Error)]
#[error("interrupted")]
pub(super) struct Interrupted;

/// Writes a message to standard error, as one line. Whatever text of the user's is in it stays text.
pub(super) fn say(message: &str) {
    say_all(&[message]);
}

pub(super) fn say_all(messages: &[impl AsRef<str>]) {
    let lines: Vec<String> = messages.iter().map(|line| printable(line.as_ref()) + "\n").collect();
    // With standard error closed there is nowhere left to report it.
    let _ = io::stderr().write_all(lines.concat().as_bytes());
}

#[derive(Default)]
pub(super) struct Totals {
    pub puzzles: u64,
    /// How many of them could be read, or made.
    pub read: u64,
    pub exit: Exit,
    /// How often each outcome came, in order of first appearance.
    outcomes: Vec<(&'static str, u64)>,
    /// Messages that are for a single puzzle only; in a batch the summary stands for them.
    pub hints: Vec<String>,
    pub stats: Stats,
    pub has_stats: bool,
    /// How many verdicts presolve reached by itself.
    pub settled: u64,
    pub read_time: Duration,
}

impl Totals {
    pub fn count(&mut self, outcome: &'static str, times: u64) {
        match self.outcomes.iter_mut().find(|(known, _)| *known == outcome) {
            Some((_, total)) => *total += times,
            None => self.outcomes.push((outcome, times)),
        }
    }

    pub fn add(&mut self, other: Self) {
        self.puzzles += other.puzzles;
        self.read += other.read;
        self.exit = self.exit.max(other.exit);
        other.outcomes.into_iter().for_each(|(outcome, times)| self.count(outcome, times));
        self.hints.extend(other.hints);
        self.stats += other.stats;
        self.has_stats |= other.has_stats;
        self.settled += other.settled;
        self.read_time += other.read_time;
    }

    pub fn sum_up(&self, elapsed: Duration) {
        if self.puzzles == 1 {
            self.hints.iter().for_each(|hint| say(hint));
        } else if !self.outcomes.is_empty() {
            let outcomes: Vec<_> =
                self.outcomes.iter().map(|(outcome, times)| format!("{times} {outcome}")).collect();
            say(&format!("{} puzzles in {elapsed:.2?}: {}", self.puzzles, outcomes.join(", ")));
        }
    }

    pub fn show_stats(&self, elapsed: Duration) {
        // Only solving and encoding have sizes, and steps to time.
        if !self.has_stats {
            return say_all(&[
                format!("read time: {:.2?}", self.read_time),
                format!("total time: {elapsed:.2?}"),
            ]);
        }
        let Stats {
            formula,
            solver_runs,
            effort,
            guesses,
            encode_time,
            solve_time,
            cross_check_time,
            ..
        } = self.stats;
        let counts = [
            ("variables", Some(formula.variables)),
            ("clauses", Some(formula.clauses)),
            ("SAT solver runs", Some(solver_runs)),
            ("conflicts", effort.conflicts),
            ("decisions", effort.decisions),
            ("backtracker's guesses", Some(guesses)),
        ];
        for (name, count) in counts {
            count.inspect(|count| say(&format!("{name}: {count}")));
        }
        let times = [
            ("read", self.read_time),
            ("encode", encode_time),
            ("solve", solve_time),
            ("cross-check", cross_check_time),
        ];
        times.iter().for_each(|(step, time)| say(&format!("{step} time: {time:.2?}")));
        if self.settled > 0 {
            let which = if self.puzzles == 1 {
                "the puzzle".to_owned()
            } else {
                format!("{} of {} puzzles", self.settled, self.puzzles)
            };
            say(&format!(
                "note: simplifying settled {which}, and for that no SAT solver had anything to decide; it gets more with --simplify=units, and the whole formula with --encoding and no --simplify"
            ));
        }
    }
}

/// The output of some puzzles in a row, until its turn comes to be written.
#[derive(Default)]
pub(super) struct Report {
    pub out: Vec<u8>,
    /// Whether it has added to a booklet, which is written at the end.
    pub has_section: bool,
    pub messages: Vec<String>,
    pub totals: Totals,
    /// An error after which the run cannot go on.
    pub fatal: Option<anyhow::Error>,
}
