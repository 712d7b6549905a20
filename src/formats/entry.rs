//! A puzzle as it was read.

use std::borrow::Cow;
use std::ops::Range;

use super::columns::Columns;
use super::error::ReadError;
use super::options::Override;
use super::title::may_state_rule;
use crate::formats::FormatError;
use crate::puzzle::{Grid, Puzzle, Shape};

/// A puzzle, and what the input said about it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// Its id, name or rating. This is the input's own text: escape it before showing it.
    pub label: Option<String>,
    /// The line where it starts, from 1.
    pub line: u64,
    /// What the reader had to assume. Each note comes once in an input, at its first puzzle.
    pub notes: Vec<String>,
    /// The solution that the input gives for it, unchecked.
    pub stated_solution: Option<Grid>,
    /// The boxes are oblong, and nothing said which way they lie.
    pub(crate) boxes_assumed: bool,
    /// What the input has that may state a rule, and that was not read: drawings, and rules in
    /// prose. While there is any, [`confirm`](crate::confirm) must pass first.
    pub unread: Vec<String>,
    /// The rules that were inferred from drawings or prose, as puzzle text. They are in the puzzle,
    /// and need [`confirm`](crate::confirm) too.
    pub inferred: Vec<String>,
    /// Which kinds of thing are unread.
    pub ignored: Ignored,
    /// The title of a bare grid, if it names a variant. That needs [`confirm`](crate::confirm) too.
    pub unread_title: Option<String>,
    pub(crate) columns: Option<Box<Columns>>,
    pub(crate) credits: Option<Box<Credits>>,
    /// The notes that an option can override.
    pub(crate) overrides: Vec<(String, Override)>,
}

/// What a setter has published with a puzzle, besides its title.
#[derive(Clone, Debug, Default)]
pub(crate) struct Credits {
    pub author: Option<String>,
    /// The rules in the setter's own words.
    pub description: Option<String>,
    /// Puzzle text that lists and draws the marks that stand for no rule yet.
    pub drawings: Vec<String>,
}

/// The kinds of thing in [`Entry::unread`].
///
/// ```
/// use sudoku_sat::{ReadOptions, Reader};
///
/// let grid = "[[{},{},{},{}],[{},{},{},{}],[{},{},{},{}],[{},{},{},{}]]";
/// let json = format!(r#"{{"grid": {grid}, "ruleset": "The corners are odd."}}"#);
/// let entry = Reader::new(json.as_bytes(), &ReadOptions::default()).next().unwrap()?;
/// assert_eq!(entry.unread, ["The corners are odd."]);
/// assert!(entry.ignored.prose && !entry.ignored.drawings);
/// # Ok::<(), sudoku_sat::ReadError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ignored {
    /// Lines, shapes or cages that are tied to no rule.
    pub drawings: bool,
    /// Rules in words.
    pub prose: bool,
    /// Colours or other marks that only point at cells.
    pub colours: bool,
}

/// One of the kinds in [`Ignored`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unread {
    Drawing,
    Words,
    Colours,
}

/// More would tell nobody anything new.
const MOST_UNREAD: usize = 1000;

/// An entry with no label, as if it stood on the first line.
impl From<Puzzle> for Entry {
    fn from(puzzle: Puzzle) -> Self {
        Self::new(puzzle, 1)
    }
}

impl Entry {
    pub(crate) fn new(puzzle: Puzzle, line: u64) -> Self {
        Self {
            puzzle,
            line,
            label: None,
            notes: Vec::new(),
            stated_solution: None,
            boxes_assumed: false,
            unread: Vec::new(),
            inferred: Vec::new(),
            ignored: Ignored::default(),
            unread_title: None,
            columns: None,
            credits: None,
            overrides: Vec::new(),
        }
    }

    /// Its record's other columns or keys, each as a name and its text. Escape them before showing them.
    pub fn fields(&self) -> impl Iterator<Item = (Cow<'_, str>, Cow<'_, str>)> {
        self.columns.iter().flat_map(|columns| columns.fields())
    }

    /// Keeps the author's name and the rules in the setter's words, to be shown.
    pub(crate) fn credit(&mut self, author: Option<&str>, prose: Option<&str>) {
        let [author, prose] = [author, prose]
            .map(|text| text.map(str::trim).filter(|text| !text.is_empty()).map(str::to_owned));
        if author.is_some() || prose.is_some() {
            let credits = self.credits.get_or_insert_default();
            credits.author = author.or(credits.author.take());
            credits.description = prose.or(credits.description.take());
        }
    }

    pub(crate) fn leave_unread(&mut self, kind: Unread, text: &str) {
        *match kind {
            Unread::Drawing => &mut self.ignored.drawings,
            Unread::Words => &mut self.ignored.prose,
            Unread::Colours => &mut self.ignored.colours,
        } = true;
        if self.unread.len() < MOST_UNREAD && !self.unread.iter().any(|known| known == text) {
            self.unread.push(text.to_owned());
        }
    }

    /// Takes note of a title that names a variant. It is forgotten if the puzzle turns out to be one.
    pub(crate) fn heed_title(&mut self, title: &str) {
        if self.unread_title.is_none() && may_state_rule(title) {
            self.unread_title = Some(title.to_owned());
        }
    }

    /// Gives it the title that its format stores.
    pub(crate) fn entitle(&mut self, title: Option<String>) {
        title.iter().for_each(|title| self.heed_title(title));
        self.label = title;
    }

    /// Puts the puzzle under the regions and rules of a variant that is stated beside it.
    pub(crate) fn take_rules_of(&mut self, variant: &Puzzle) -> Result<(), FormatError> {
        let (own, shape) = (&self.puzzle, variant.shape());
        if !shape.is_like(own.shape()) {
            let sizes = [own.shape(), shape].map(Shape::size);
            return Err(
                format!("the grid is {}, but these rules are for {}", sizes[0], sizes[1]).into()
            );
        }
        let mut both = own.clone().under_rules_of(variant);
        if own.has_irregular_regions() && own.regions() != both.regions() {
            if both.has_irregular_regions() {
                return Err("its regions are stated twice, and differ".into());
            }
            both.set_regions(own.regions())?;
        }
        for rule in own.rules().iter().filter(|rule| !variant.rules().contains(rule)) {
            both.add_rule(rule.clone())?;
        }
        self.puzzle = both;
        Ok(())
    }

    /// Notes an assumption that an option can override.
    pub(crate) fn assume(&mut self, note: String, option: Override) {
        self.overrides.push((note.clone(), option));
        self.notes.push(note);
    }

    /// What was assumed of boxes does not matter if the regions are to be found.
    pub(crate) fn without_idle_notes(mut self) -> Self {
        if self.boxes_assumed && self.puzzle.has_unknown_regions() {
            self.boxes_assumed = false;
            let is_of_boxes =
                |note: &String| self.overrides.contains(&(note.clone(), Override::Boxes));
            self.notes.retain(|note| !is_of_boxes(note));
        }
        self
    }
}

/// A puzzle, or the error that stands in its place.
pub(crate) type ReadResult = Result<Entry, ReadError>;

/// A puzzle that is one word or column of its line, such as a link, and the bytes that it takes up.
pub(crate) type InLine = (Range<usize>, ReadResult);
