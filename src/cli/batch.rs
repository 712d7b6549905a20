//! Runs a job for each puzzle of a stream, on several threads, in memory that does not grow.
//!
//! Each worker in turn takes a chunk of puzzles from the source, works through it, and hands its
//! report to the printer. One thread runs the very same loop, with no other thread beside it.

use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::args::{InputArgs, OutputArgs};
use super::files::{self, NewFile, Protected};
use super::inputs::{Inputs, Item, is_waiting_for_user};
use super::job::Job;
use super::printer::Printer;
use super::report::{Exit, Report};
use crate::Entry;
use crate::render::{Format, Style};

/// Chunks grow until one takes about this long: enough to make locking cheap, and little enough
/// to keep the workers level and the output prompt.
const CHUNK_TIME: Duration = Duration::from_millis(2);
const LARGEST_CHUNK: usize = 256;

pub(super) trait Source: Iterator<Item = Item> + Send {
    /// Whether `next` would return at once. A chunk never waits for input to fill up.
    fn is_ready(&self) -> bool;
}

/// Items that are all at hand.
pub(super) struct Ready<I>(pub I);

impl<I: Iterator<Item = Item>> Iterator for Ready<I> {
    type Item = Item;
    fn next(&mut self) -> Option<Item> {
        self.0.next()
    }
}

impl<I: Iterator<Item = Item> + Send> Source for Ready<I> {
    fn is_ready(&self) -> bool {
        true
    }
}

struct Feed<S> {
    source: S,
    chunks: u64,
    items: u64,
}

pub(super) struct Batch {
    pub style: Style,
    pub protected: Protected,
    file: Option<NewFile>,
    /// Where each puzzle gets a file of its own.
    directory: Option<PathBuf>,
    threads: usize,
    with_stats: bool,
}

/// Runs `work` on every puzzle that the inputs hold.
pub(super) fn run(
    input: &InputArgs,
    output: &OutputArgs,
    work: impl Fn(&Entry, &mut Job<'_>) + Sync,
) -> Result<Exit> {
    Batch::new(output, &input.inputs)?
        .run(Inputs::new(&input.inputs, input.reading.options()), work)
}

impl Batch {
    pub fn new(args: &OutputArgs, inputs: &[std::ffi::OsString]) -> Result<Self> {
        let protected = Protected::new(inputs);
        let path = args.output.as_ref().filter(|path| path.as_os_str() != "-");
        let directory = path.filter(|path| files::is_directory(path)).cloned();
        directory.iter().try_for_each(|directory| files::create_directory(directory))?;
        let file =
            path.filter(|_| directory.is_none()).map(|path| protected.create(path)).transpose()?;
        let by_extension =
            path.filter(|_| directory.is_none()).and_then(|path| Format::for_file(path));
        let on_terminal = path.is_none() && io::stdout().is_terminal();
        let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
        let style = Style {
            on_terminal,
            format: args.format.or(by_extension).unwrap_or(if on_terminal {
                Format::Grid
            } else {
                Format::Line
            }),
            color: on_terminal
                && !is_set("NO_COLOR")
                && std::env::var_os("TERM").is_none_or(|term| term != "dumb"),
        };
        let threads = args.jobs.or_else(|| std::thread::available_parallelism().ok());
        let threads = threads.map_or(1, NonZeroUsize::get).min(1024);
        Ok(Self { style, protected, file, directory, threads, with_stats: args.stats })
    }

    pub fn run(
        mut self,
        source: impl Source,
        work: impl Fn(&Entry, &mut Job<'_>) + Sync,
    ) -> Result<Exit> {
        let start = Instant::now();
        let progress = ProgressBar::hidden();
        let printer = Printer::new(self.file.take(), progress.clone());
        let feed = Mutex::new(Feed { source, chunks: 0, items: 0 });
        let worker = || self.work_through(&feed, &printer, &work);
        let (finished, watched) = mpsc::channel::<()>();
        std::thread::scope(|scope| {
            if io::stderr().is_terminal() {
                scope.spawn(move || show_progress(&progress, &watched));
            }
            // Where the system allows fewer threads, those that did start share the work.
            let start = |_| std::thread::Builder::new().spawn_scoped(scope, worker).ok();
            let others: Vec<_> = (1..self.threads).map_while(start).collect();
            worker();
            others.into_iter().for_each(|other| {
                other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            });
            drop(finished);
        });
        let (totals, file) = printer.finish();
        // With nothing read there is nothing worth an existing file's contents.
        file.filter(|_| totals.read > 0).map(NewFile::commit).transpose()?;
        totals.sum_up(start.elapsed(), self.with_stats);
        Ok(totals.exit)
    }

    /// For the commands that take exactly one puzzle.
    pub fn run_one(
        self,
        origin: Arc<str>,
        entry: Entry,
        work: impl Fn(&Entry, &mut Job<'_>) + Sync,
    ) -> Result<Exit> {
        let item = Item { origin: Some(origin), entry: Ok(entry) };
        Self { threads: 1, ..self }.run(Ready([item].into_iter()), work)
    }

    fn work_through(
        &self,
        feed: &Mutex<Feed<impl Source>>,
        printer: &Printer,
        work: &impl Fn(&Entry, &mut Job<'_>),
    ) {
        let (mut size, mut items, mut out_size) = (1, Vec::new(), 0);
        loop {
            let mut report = Report { out: Vec::with_capacity(out_size), ..Report::default() };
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
                let numbers = (feed.chunks, feed.items + 1);
                (feed.chunks, feed.items) = (feed.chunks + 1, feed.items + items.len() as u64);
                numbers
            };
            let (start, taken) = (Instant::now(), items.len());
            for (item, index) in items.iter().zip(first..) {
                if report.fatal.is_none() {
                    self.work_on(
                        item,
                        Job::new(self, item, index, &mut report, (printer, chunk)),
                        work,
                    );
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
            out_size = report.out.len();
            printer.submit(chunk, report);
        }
    }

    fn work_on(&self, item: &Item, mut job: Job<'_>, work: &impl Fn(&Entry, &mut Job<'_>)) {
        if self.style.format == Format::Svg && job.index > 1 && self.directory.is_none() {
            return job.abort(anyhow!(
                "an SVG holds one puzzle; name a directory for several, as in `-o pictures/`"
            ));
        }
        job.run(item, work);
        if let Some(directory) = &self.directory {
            let extension = self.style.format.extension();
            let (path, text) =
                (files::numbered(directory, job.index, extension), job.take_output());
            if let Err(error) =
                self.protected.write(&path, |file| file.write_all(text.trim_ascii_start()))
            {
                job.abort(error);
            }
        }
    }

    /// Whether results go out as one stream, which a job may write to before it has finished.
    pub fn streams(&self) -> bool {
        self.directory.is_none()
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
