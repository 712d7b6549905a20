//! Runs a job for each puzzle of a stream, on several threads, in memory that does not grow.
//!
//! Each worker in turn takes a chunk of puzzles from the source, works through it, and hands its
//! report to the printer. One more thread writes what is finished of a chunk that has got stuck.

use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::sync::{Mutex, PoisonError, mpsc};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::args::{InputArgs, OutputArgs};
use super::destination::{Destination, Fields};
use super::inputs::Inputs;
use super::job::{Job, Subject};
use super::new_file::NewFile;
use super::printer::Printer;
use super::report::{Exit, Report};
use super::source::Source;
use super::stdin::is_waiting_for_user;
use crate::render::Format;
use crate::{Entry, SolveOptions};

/// Chunks grow until one takes about this long: enough to make locking cheap, and little enough
/// to keep the workers level and the output prompt.
const CHUNK_TIME: Duration = Duration::from_millis(2);
/// How long finished answers wait for a slow puzzle in their chunk.
const PATIENCE: Duration = Duration::from_millis(50);
const LARGEST_CHUNK: usize = 256;

struct Feed<S> {
    source: S,
    chunks: u64,
    items: u64,
}

pub(super) struct Batch {
    destination: Destination,
    file: Option<NewFile>,
    threads: usize,
}

impl Batch {
    pub fn new(args: &OutputArgs, inputs: &[std::ffi::OsString], fields: Fields) -> Result<Self> {
        let (destination, file) = Destination::new(args, inputs, fields)?;
        let threads = args.jobs.or_else(|| std::thread::available_parallelism().ok());
        let threads = threads.map_or(1, NonZeroUsize::get).min(1024);
        Ok(Self { destination, file, threads })
    }

    pub fn threads(&self) -> usize {
        self.threads
    }

    pub fn format(&self) -> Format {
        self.destination.style.format
    }

    /// Runs `work` on every puzzle in the inputs that passes the gate, which solves with `options`.
    pub fn answer(
        self,
        input: &InputArgs,
        options: SolveOptions,
        work: impl Fn(&Entry, &mut Job<'_>) + Sync,
    ) -> Result<Exit> {
        let gate = input.reading.gate(options);
        self.run(Inputs::new(&input.inputs, input.reading.options()), |entry, job| {
            if job.passes_gate(entry, gate.as_ref()) {
                work(entry, job);
            }
        })
    }

    pub fn run(
        self,
        source: impl Source,
        work: impl Fn(&Entry, &mut Job<'_>) + Sync,
    ) -> Result<Exit> {
        let feed = Mutex::new(Feed { source, chunks: 0, items: 0 });
        self.printing(|batch, printer| {
            let worker = || batch.work_through(&feed, printer, &work);
            let (finished, watched) = mpsc::channel::<()>();
            std::thread::scope(|scope| {
                let write_offers = move || {
                    while watched.recv_timeout(PATIENCE) == Err(mpsc::RecvTimeoutError::Timeout) {
                        printer.write_offers();
                    }
                };
                // Without it, answers wait for the rest of their chunk.
                let _ = std::thread::Builder::new().spawn_scoped(scope, write_offers);
                std::thread::scope(|scope| {
                    // Where the system allows fewer threads, those that did start share the work.
                    for _ in 1..batch.threads {
                        if std::thread::Builder::new().spawn_scoped(scope, worker).is_err() {
                            break;
                        }
                    }
                    worker();
                });
                drop(finished);
            });
        })
    }

    /// For the commands that have exactly one thing to answer.
    pub fn run_one(self, subject: Subject<'_>, work: impl FnOnce(&mut Job<'_>)) -> Result<Exit> {
        self.printing(|batch, printer| {
            let mut report = Report::default();
            report.totals.read = 1;
            let turn = printer.turn();
            batch.work_on(Job::new(&batch.destination, subject, 1, &mut report, &turn), work);
            turn.submit(report);
        })
    }

    /// Runs `work` under a spinner, and then sums up.
    fn printing(mut self, work: impl FnOnce(&Self, &Printer)) -> Result<Exit> {
        let start = Instant::now();
        let progress = ProgressBar::hidden();
        let printer = Printer::new(self.file.take(), self.destination.ending(), progress.clone());
        let (finished, watched) = mpsc::channel::<()>();
        std::thread::scope(|scope| {
            if io::stderr().is_terminal() && !self.destination.is_quiet {
                scope.spawn(move || show_progress(&progress, &watched));
            }
            work(&self, &printer);
            drop(finished);
        });
        let (totals, file) = printer.finish();
        // With nothing read or made there is nothing worth an existing file's contents.
        file.filter(|_| totals.read > 0).map(NewFile::commit).transpose()?;
        if !self.destination.is_quiet {
            totals.sum_up(start.elapsed());
        }
        if self.destination.with_stats {
            totals.show_stats(start.elapsed());
        }
        Ok(totals.exit)
    }

    fn work_through(
        &self,
        feed: &Mutex<Feed<impl Source>>,
        printer: &Printer,
        work: &impl Fn(&Entry, &mut Job<'_>),
    ) {
        let (mut size, mut items) = (1, Vec::new());
        let mut turn = printer.turn();
        loop {
            let mut report = Report::default();
            let (chunk, first) = {
                let feed = &mut *feed.lock().unwrap_or_else(PoisonError::into_inner);
                let start = Instant::now();
                items.extend(feed.source.next());
                while !items.is_empty() && items.len() < size && feed.source.is_ready() {
                    let Some(item) = feed.source.next() else { break };
                    items.push(item);
                }
                report.totals.read_time = start.elapsed();
                if items.is_empty() {
                    return;
                }
                if feed.items == 0 {
                    self.destination.table(Subject::of_item(&items[0]).input());
                }
                let numbers = (feed.chunks, feed.items + 1);
                (feed.chunks, feed.items) = (feed.chunks + 1, feed.items + items.len() as u64);
                numbers
            };
            turn.number = chunk;
            let (start, taken) = (Instant::now(), items.len());
            for (item, index) in items.iter().zip(first..) {
                if report.fatal.is_none() {
                    let job = Job::new(
                        &self.destination,
                        Subject::of_item(item),
                        index,
                        &mut report,
                        &turn,
                    );
                    self.work_on(job, |job| job.take_up(item, work));
                    turn.offer(&mut report);
                }
            }
            items.clear();
            size = match start.elapsed() {
                took if took > 2 * CHUNK_TIME => {
                    (taken as f64 * CHUNK_TIME.div_duration_f64(took)) as usize + 1
                }
                took if took < CHUNK_TIME => LARGEST_CHUNK.min(size * 2),
                _ => size,
            };
            turn.submit(report);
        }
    }

    fn work_on(&self, mut job: Job<'_>, work: impl FnOnce(&mut Job<'_>)) {
        let Destination { style, directory, .. } = &self.destination;
        if style.format == Format::Svg && job.index > 1 && directory.is_none() {
            return job.abort(anyhow!(
                "an SVG holds one puzzle; name a directory for several, as in `-o pictures/`"
            ));
        }
        work(&mut job);
        job.finish();
    }
}

/// Shows a spinner once a second has passed, until `finished` closes.
fn show_progress(progress: &ProgressBar, finished: &mpsc::Receiver<()>) {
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
