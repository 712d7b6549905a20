//! Runs a job for each puzzle of a stream, on several threads, in memory that does not grow.
//!
//! Each worker in turn takes a chunk of puzzles from the source, works through it, and hands its
//! report to the printer. One more thread writes what is finished of a chunk that has got stuck.

use std::io::{self, IsTerminal};

use std::sync::mpsc;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use indicatif::ProgressBar;

use super::args::{InputArgs, OutputArgs};
use super::destination::{Destination, Fields};
use super::feed::{Chunk, Feed, Item, Source};
use super::inputs::Inputs;
use super::job::{Job, Subject};
use super::new_file::NewFile;
use super::printer::Printer;
use super::report::{Exit, Report};
use super::spinner::show_progress;
use crate::{Entry, Format, SpareCores, WriteError};

/// How long finished answers wait for a slow puzzle in their chunk.
const LONGEST_WAIT: Duration = Duration::from_millis(50);

type Work<'a> = dyn Fn(&Entry, &mut Job<'_>) + Sync + 'a;

type Printing<'a> = Box<dyn FnOnce(&Batch, &Printer) + 'a>;

pub(super) struct Batch {
    destination: Destination,
    file: Option<NewFile>,
    threads: usize,
    cores: SpareCores,
}

impl Batch {
    pub fn new(args: &OutputArgs, inputs: &[std::ffi::OsString], fields: Fields) -> Result<Self> {
        let (destination, file) = Destination::new(args, inputs, fields)?;
        let threads = args.threads();
        let cores = if threads > 1 { SpareCores::new(threads) } else { SpareCores::default() };
        Ok(Self { destination, file, threads, cores })
    }

    /// The cores of the workers that have no puzzle.
    pub fn spare_cores(&self) -> SpareCores {
        self.cores.clone()
    }

    pub fn set_booklet(&self, layout: crate::Booklet) {
        self.destination.set_booklet(layout);
    }

    pub fn format(&self) -> Format {
        self.destination.format
    }

    /// Runs `work` on every puzzle in the inputs.
    pub fn answer(
        self,
        input: &InputArgs,
        work: impl Fn(&Entry, &mut Job<'_>) + Sync,
    ) -> Result<Exit> {
        self.run(Inputs::new(&input.inputs, input.reading.options()), work)
    }

    pub fn run(
        self,
        mut source: impl Source,
        work: impl Fn(&Entry, &mut Job<'_>) + Sync,
    ) -> Result<Exit> {
        self.run_from(&mut source, &work)
    }

    /// It is not generic, so that it is compiled once and not for each command.
    pub fn run_from(self, source: &mut dyn Source, work: &Work<'_>) -> Result<Exit> {
        let feed = &Feed::new(source);
        self.printing(Box::new(|batch, printer| {
            let worker = || batch.work_through(feed, printer, work);
            let (finished, watched) = mpsc::channel::<()>();
            std::thread::scope(|scope| {
                let write_finished_parts = move || {
                    while watched.recv_timeout(LONGEST_WAIT) == Err(mpsc::RecvTimeoutError::Timeout)
                    {
                        printer.write_finished_parts();
                    }
                };
                // Without it, answers wait for the rest of their chunk.
                let _ = std::thread::Builder::new().spawn_scoped(scope, write_finished_parts);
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
        }))
    }

    /// For the commands that have exactly one thing to answer.
    pub fn run_one(self, subject: Subject<'_>, work: impl FnOnce(&mut Job<'_>)) -> Result<Exit> {
        self.printing(Box::new(|batch, printer| {
            let mut report = Report::default();
            report.totals.read = 1;
            let handle = printer.handle();
            batch.work_on(Job::new(&batch.destination, subject, 1, &mut report, &handle), work);
            handle.submit(report);
        }))
    }

    /// Runs `work` under a spinner, and then sums up.
    fn printing(mut self, work: Printing<'_>) -> Result<Exit> {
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

    fn work_through(&self, feed: &Feed<'_>, printer: &Printer, work: &Work<'_>) {
        let (mut chunk, mut handle) = (Chunk::default(), printer.handle());
        // The first puzzle decides a table's columns, whichever worker is done first.
        let see_first = |item: &Item| _ = self.destination.table(Subject::of_item(item).input());
        while feed.refill(&mut chunk, see_first) {
            let (mut report, _core) = (Report::default(), self.cores.occupy());
            (handle.number, report.totals.read_time) = (chunk.number, chunk.read_time);
            for (item, index) in chunk.items.iter().zip(chunk.first_index..) {
                if report.fatal.is_none() {
                    let job = Job::new(
                        &self.destination,
                        Subject::of_item(item),
                        index,
                        &mut report,
                        &handle,
                    );
                    self.work_on(job, |job| job.run(item, work));
                    handle.offer(&mut report);
                }
            }
            chunk.finish();
            handle.submit(report);
        }
    }

    fn work_on(&self, mut job: Job<'_>, work: impl FnOnce(&mut Job<'_>)) {
        if self.format() == Format::Svg && job.index > 1 && self.destination.directory.is_none() {
            let why = WriteError::SecondPicture;
            return job.abort(anyhow!("{why}; name a directory for several, as in `-o pictures/`"));
        }
        work(&mut job);
        job.finish();
    }
}
