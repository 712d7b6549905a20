//! A puzzle as it was read.

use super::columns::Columns;
use super::options::Overrule;
use crate::puzzle::{Grid, Puzzle};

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
    /// What the input has besides, which might state more rules.
    pub ignored: Ignored,
    pub(crate) columns: Option<Box<Columns>>,
    pub(crate) credits: Option<Box<Credits>>,
    /// The notes that an option can overrule.
    pub(crate) overrules: Vec<(String, Overrule)>,
}

/// What a setter has published with a puzzle, besides its title.
#[derive(Clone, Debug, Default)]
pub(crate) struct Credits {
    pub author: Option<String>,
    /// The rules in the setter's own words.
    pub description: Option<String>,
}

/// What a reader passed over because only a person can tell what it means. The puzzle that its
/// setter meant may have more rules, or other ones.
///
/// ```
/// use sudoku_sat::{ReadOptions, Reader};
///
/// let grid = "[[{},{},{},{}],[{},{},{},{}],[{},{},{},{}],[{},{},{},{}]]";
/// let json = format!(r#"{{"grid": {grid}, "ruleset": "The corners are odd."}}"#);
/// let entry = Reader::new(json.as_bytes(), &ReadOptions::default()).next().unwrap()?;
/// assert!(entry.ignored.prose && !entry.ignored.drawings);
/// # Ok::<(), sudoku_sat::ReadError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ignored {
    /// Lines, shapes or colours that are tied to no rule.
    pub drawings: bool,
    /// Rules in words.
    pub prose: bool,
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
            ignored: Ignored::default(),
            columns: None,
            credits: None,
            overrules: Vec::new(),
        }
    }

    pub(crate) fn credits_mut(&mut self) -> &mut Credits {
        self.credits.get_or_insert_default()
    }

    /// Takes the author's name and the rules in prose, where they are not empty.
    pub(crate) fn credit(&mut self, author: Option<&str>, prose: Option<&str>) {
        let [author, prose] =
            [author, prose].map(|text| text.map(str::trim).filter(|text| !text.is_empty()));
        author.inspect(|&author| self.credits_mut().author = Some(author.to_owned()));
        prose.inspect(|prose| self.describe(prose));
    }

    /// Keeps rules in prose, to be shown. They are not applied.
    pub(crate) fn describe(&mut self, prose: &str) {
        self.ignored.prose = true;
        self.credits_mut().description = Some(prose.to_owned());
    }

    /// Notes an assumption that an option can overrule.
    pub(crate) fn assume(&mut self, note: String, overrule: Overrule) {
        self.overrules.push((note.clone(), overrule));
        self.notes.push(note);
    }
}
