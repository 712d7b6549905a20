//! Someone's answers to a list of puzzles. Among puzzles, a line of prose is a title. Here it is an
//! answer that cannot be read, since to skip it would shift all the others.

use std::io::{self, Read};

use itertools::Itertools;

use super::Reader;
use super::lines::Lines;
use super::reply;
use crate::formats::{Entry, FieldRole, OwnedField, ReadError, ReadOptions};
use crate::puzzle::{Grid, Puzzle, quote};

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

impl From<Grid> for Attempt {
    fn from(grid: Grid) -> Self {
        Self(Content::Read(Ok(grid)))
    }
}

/// An answer may repeat its puzzle first.
fn answer_in(entry: Entry) -> Grid {
    entry.stated_solution.unwrap_or_else(|| entry.puzzle.into_givens())
}

impl Attempt {
    /// Its grid, which [`verify`](crate::verify) then checks: the last whole grid of the puzzle's shape, whatever stands
    /// around it. The puzzle itself counts only if there is no other. A lone grid of another size is still a grid.
    ///
    /// # Errors
    /// If it has no grid.
    pub fn grid(&self, puzzle: &Puzzle) -> Result<Grid, ReadError> {
        let text = match &self.0 {
            Content::Read(result) => return result.clone(),
            Content::Text(text) if text.trim().is_empty() => {
                return Err(ReadError::whole("it is empty"));
            }
            Content::Text(text) => text,
        };
        let mut grids = reply::grids(text, puzzle);
        let repeated = grids.iter().find(|grid| *grid == puzzle.givens()).cloned();
        grids.retain(|grid| grid != puzzle.givens());
        if grids.len() == 1 {
            return Ok(grids.remove(0));
        }
        let read = |options: &ReadOptions| Entry::read(text.as_bytes(), options);
        let entry = read(&ReadOptions::for_answer(puzzle));
        // A record names its answer, and in puzzle text a later grid is a map of regions or of unknowns.
        let is_object = text.trim_start().starts_with('{') && text.trim_end().ends_with('}');
        let is_record = |it: &Entry| {
            is_object
                && it.stated_solution.as_ref().unwrap_or(it.puzzle.givens()) != puzzle.givens()
                || it.puzzle.rules() == puzzle.rules() && !it.puzzle.has_ordinary_rules()
        };
        if let Some(last) = grids.pop().filter(|_| !entry.as_ref().is_ok_and(is_record)) {
            return Ok(last);
        }
        let plain = ReadOptions { is_answer: true, ..ReadOptions::default() };
        match entry.or_else(|error| read(&plain).or(Err(error))) {
            Ok(entry) => Ok(answer_in(entry)),
            Err(error) => repeated.ok_or_else(|| match error.line() {
                Some(_) => error.without_place(),
                None => ReadError::whole(format!("{} has no whole grid", quote(text))),
            }),
        }
    }
}

/// How a file sets out its answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Layout {
    /// All of it is one reply.
    Whole,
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
        let has_digits = |it: Grid| it.shape().is_like(first.shape()) && it.filled().count() > 0;
        let is_whole = |it: &OwnedField| Attempt::from(&*it.text).grid(first).is_ok_and(has_digits);
        let start = lines.look_ahead(LINES_TO_TELL);
        let has_whole_lines = start.iter().any(is_whole);
        let mut listed = start.iter().filter(|it| is_answer(it) && !it.field().is_empty());
        let is_list = listed.clone().count() > 1 && listed.all(is_whole);
        while lines.next().is_some() {}
        lines.fault.map_or(Ok(()), Err)?;
        let mut reader = Reader::new(open()?, &options);
        let is_data_set = count == 1
            && reader.has_records()
            && reader.by_ref().take(LINES_TO_TELL).flatten().count() > 1;
        let layouts: &[Layout] = if count == 1 && !is_list && !is_data_set {
            &[Layout::Whole]
        } else if reader.has_records() {
            &[Layout::Grids]
        } else if !has_whole_lines && reader.take(LINES_TO_TELL).any(|entry| entry.is_ok()) {
            &[Layout::Grids, Layout::Paragraphs]
        } else {
            &[Layout::Lines, Layout::EveryLine]
        };
        let mut found = Vec::new();
        for &layout in layouts {
            found.push(Self::laid_out(open()?, layout, &options).count() as u64);
            if found.contains(&count) {
                return Ok(Self::laid_out(open()?, layout, &options));
            }
        }
        let found = format!("the number of answers is {}", found[0]);
        Err(ReadError::whole(format!("{found}, but the number of puzzles is {count}")))
    }

    fn laid_out(input: impl Read + Send + 'a, layout: Layout, options: &ReadOptions) -> Self {
        if layout == Layout::Grids {
            let grids = Reader::new(input, options).map(|entry| entry.map(answer_in));
            return Self(Box::new(grids.map(|grid| Attempt(Content::Read(grid)))));
        }
        let mut lines = Lines::new(Box::new(input));
        let mut lines = std::iter::from_fn(move || lines.next());
        if layout == Layout::Whole {
            let text = lines.by_ref().map(|line| line.text).join("\n");
            return Self(Box::new(std::iter::once(Attempt(Content::Text(text)))));
        }
        let mut lines = lines.filter(is_answer).peekable();
        // The answers up to the next line that is not empty, so empty lines at the end are none.
        let next = move || {
            let empty = lines.peeking_take_while(|line| line.field().is_empty()).count();
            let mut text = lines.next()?.text;
            let goes_on =
                |line: &OwnedField| layout == Layout::Paragraphs && !line.field().is_empty();
            lines.peeking_take_while(goes_on).for_each(|line| text.extend(["\n", &line.text]));
            let missing = if layout == Layout::EveryLine { empty } else { 0 };
            Some(std::iter::repeat_n(String::new(), missing).chain([text]))
        };
        Self(Box::new(std::iter::from_fn(next).flatten().map(|text| Attempt(Content::Text(text)))))
    }
}

/// Whether a line is more than a comment, a header, or a bracket around the whole list.
fn is_answer(line: &OwnedField) -> bool {
    let text = line.text.trim();
    let is_header = line.place.line == 1 && !text.contains(' ') && FieldRole::of(text).is_answer();
    !is_header && !["[", "]", "#"].contains(&text) && !text.starts_with("# ")
}
