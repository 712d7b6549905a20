//! Someone's answers to a list of puzzles. Among puzzles, a line of prose is a title. Here it is an
//! answer that cannot be read, since to skip it would shift all the others.

use std::io::{self, Read};

use super::Reader;
use super::lines::Lines;
use crate::formats::error::{Place, quote};
use crate::formats::field::{Field, OwnedField};
use crate::formats::line::record::read_whole;
use crate::formats::{Entry, FieldRole, ReadError, ReadOptions};
use crate::puzzle::{Grid, Puzzle};

/// So many lines show whether a file has an answer on each.
const LINES_TO_TELL: usize = 1000;

/// One answer, which can be read once its puzzle is known.
#[derive(Clone, Debug)]
pub struct Attempt(Content);

#[derive(Clone, Debug)]
enum Content {
    Text(String),
    Read(Result<Grid, ReadError>),
}

impl From<&str> for Attempt {
    fn from(text: &str) -> Self {
        Self(Content::Text(text.to_owned()))
    }
}

/// An answer may repeat its puzzle first.
fn answer_in(entry: Entry) -> Grid {
    entry.stated_solution.unwrap_or_else(|| entry.puzzle.into_givens())
}

impl Attempt {
    /// Its grid, which [`verify`](crate::verify) then checks. It is read in the puzzle's shape and
    /// alphabet if it can be; a grid of another size is still a grid.
    ///
    /// # Errors
    /// If it is not exactly one grid.
    pub fn grid(&self, puzzle: &Puzzle) -> Result<Grid, ReadError> {
        let text = match &self.0 {
            Content::Read(result) => return result.clone(),
            Content::Text(text) if text.trim().is_empty() => {
                return Err(ReadError::whole("it is empty"));
            }
            Content::Text(text) => text,
        };
        // The full stop of a sentence is no blank cell.
        let ends_in_grid = |rest: &&str| {
            rest.bytes().rev().take_while(u8::is_ascii_digit).count() == puzzle.shape().cell_count()
        };
        let text = text.trim_end().strip_suffix('.').filter(ends_in_grid).unwrap_or(text);
        let (options, read) = (ReadOptions::for_answer(puzzle), |options| {
            Reader::new(text.as_bytes(), options).only()
        });
        // Starting a reader takes longer than marking an answer.
        let is_packed = text.len() == puzzle.shape().cell_count()
            && text.bytes().all(|byte| byte.is_ascii_digit());
        let entry =
            if is_packed { read_whole(Field::alone(text), &options) } else { read(&options) };
        let plain = ReadOptions { is_answer: true, ..ReadOptions::default() };
        entry.or_else(|error| read(&plain).or(Err(error))).map(answer_in).map_err(|error| {
            match error.line() {
                Some(_) => error.without_place(),
                None => ReadError::whole(format!("{} is not one grid", quote(text))),
            }
        })
    }
}

/// How a file sets out its answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Layout {
    Lines,
    /// An empty line is an answer too.
    EveryLine,
    /// Empty lines separate the answers.
    Paragraphs,
    /// As puzzles are read.
    Grids,
}

/// The answers in a file, in order.
///
/// ```
/// use sudoku_sat::{Attempts, Puzzle, verify};
///
/// let puzzle: Puzzle = ".1....2..3....4.".parse()?;
/// let file = "2134342143121243\nI give up\n1234341221434321\n";
/// let attempts = Attempts::new(|| Ok(file.as_bytes()), &puzzle, 3)?;
/// let marks: Vec<_> = attempts.map(|it| it.grid(&puzzle).ok().map(|grid| verify(&puzzle, &grid).is_ok())).collect();
/// assert_eq!(marks, [Some(true), None, Some(false)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Attempts<'a>(Box<dyn Iterator<Item = Attempt> + Send + 'a>);

impl Iterator for Attempts<'_> {
    type Item = Attempt;

    fn next(&mut self) -> Option<Attempt> {
        self.0.next()
    }
}

impl<'a> Attempts<'a> {
    /// For `count` puzzles, of which `first` is one. The file is counted before it is read, so `open` is
    /// called several times, and must start from the beginning each time.
    ///
    /// # Errors
    /// If the file cannot be read, or has another number of answers.
    pub fn new<R: Read + Send + 'a>(
        mut open: impl FnMut() -> io::Result<R>,
        first: &Puzzle,
        count: u64,
    ) -> Result<Self, ReadError> {
        let mut open = || open().map_err(ReadError::whole);
        let (mut lines, options) = (Lines::new(Box::new(open()?)), ReadOptions::for_answer(first));
        // A line such as `size 4` is an empty grid by itself, but only starts an answer.
        let is_answer =
            |grid: Grid| grid.shape().is_like(first.shape()) && grid.filled().next().is_some();
        let is_whole =
            |line: &OwnedField| Attempt::from(&*line.text).grid(first).is_ok_and(is_answer);
        let has_whole_lines = lines.look_ahead(LINES_TO_TELL).iter().any(is_whole);
        while lines.next().is_some() {}
        lines.fault.map_or(Ok(()), Err)?;
        let mut reader = Reader::new(open()?, &options);
        let layouts: &[Layout] = match reader.has_records() {
            true => &[Layout::Grids],
            false if !has_whole_lines && reader.take(LINES_TO_TELL).any(|entry| entry.is_ok()) => {
                &[Layout::Grids, Layout::Paragraphs]
            }
            false => &[Layout::Lines, Layout::EveryLine],
        };
        let mut found = None;
        for &layout in layouts {
            let own = Self::laid_out(open()?, layout, first).count() as u64;
            if own == count {
                return Ok(Self::laid_out(open()?, layout, first));
            }
            found.get_or_insert(own);
        }
        Err(ReadError::whole(format!(
            "the number of answers is {}, but the number of puzzles is {count}",
            found.unwrap_or(0)
        )))
    }

    fn laid_out(input: impl Read + Send + 'a, layout: Layout, first: &Puzzle) -> Self {
        if layout == Layout::Grids {
            return Self(Box::new(
                Reader::new(input, &ReadOptions::for_answer(first))
                    .map(|entry| Attempt(Content::Read(entry.map(answer_in)))),
            ));
        }
        let (mut lines, mut empty) = (Lines::new(Box::new(input)), 0);
        // Each line that is not empty, with the number of empty ones before it.
        let filled = std::iter::from_fn(move || lines.next()).filter(is_answer).filter_map(
            move |OwnedField { text, .. }| {
                empty += usize::from(text.trim().is_empty());
                (!text.trim().is_empty()).then(|| (std::mem::take(&mut empty), text))
            },
        );
        let mut filled = filled.peekable();
        let texts: Box<dyn Iterator<Item = String> + Send> =
            match layout {
                Layout::EveryLine => Box::new(filled.flat_map(|(empty, text)| {
                    std::iter::repeat_n(String::new(), empty).chain([text])
                })),
                Layout::Paragraphs => Box::new(std::iter::from_fn(move || {
                    let (_, mut text) = filled.next()?;
                    while let Some((_, more)) = filled.next_if(|(empty, _)| *empty == 0) {
                        text.extend(["\n", &more]);
                    }
                    Some(text)
                })),
                _ => Box::new(filled.map(|(_, text)| text)),
            };
        Self(Box::new(texts.map(|text| Attempt(Content::Text(text)))))
    }
}

/// Whether a line is more than a comment, a header, or a bracket around the whole list.
fn is_answer(line: &OwnedField) -> bool {
    let text = line.text.trim();
    let is_header =
        line.place == Place::start_of(1) && !text.contains(' ') && FieldRole::of(text).is_answer();
    !is_header && !["[", "]"].contains(&text) && !text.starts_with("# ") && text != "#"
}
