//! A CNF file that someone else wrote, and what its variables mean.

use std::io::{BufRead, BufReader, Read};

use super::cell_map::CellMap;
use super::detect::{Detected, detect};
use super::error::DecodeError;
use super::header::Header;
use super::numbering::Numbering;
use crate::cnf::{Assignment, ClauseList, ClauseSink, FormulaSize, Lit};
use crate::formats::decompress::as_text;
use crate::puzzle::{DigitSet, Grid, Puzzle};
use crate::sat::DimacsReader;
use crate::stop::Deadline;

/// The puzzle that someone else's formula should state.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Intended<'a> {
    /// This one, with its givens.
    Puzzle(&'a Puzzle),
    /// One with the shape and rules of this one. The formula's positive unit clauses are the givens.
    Rules(&'a Puzzle),
    /// The one that the file describes. Failing that, an ordinary Sudoku of the size that its
    /// clauses fit, with its positive unit clauses as the givens.
    Any,
}

impl<'a> From<&'a Puzzle> for Intended<'a> {
    fn from(puzzle: &'a Puzzle) -> Self {
        Self::Puzzle(puzzle)
    }
}

pub(crate) struct ForeignCnf {
    pub clauses: ClauseList,
    pub lines: ClauseLines,
    /// What the header says, which may be wrong.
    pub declared: FormulaSize,
    /// The highest variable in any clause.
    pub highest: usize,
    /// What is wrong with the header, if anything.
    pub miscount: Option<String>,
}

/// Where each clause starts.
#[derive(Default)]
pub(crate) struct ClauseLines {
    /// Only the clauses that are not on the line after the one before, each with its line.
    listed: Vec<(u64, u64)>,
    count: u64,
}

impl ClauseLines {
    /// Clauses count from 0. `None` past the file's last.
    pub fn of(&self, clause: u64) -> Option<u64> {
        let &(first, line) = self.listed.iter().rfind(|&&(first, _)| first <= clause)?;
        (clause < self.count).then_some(line + clause - first)
    }

    fn push(&mut self, line: u64) {
        if self.listed.last().is_none_or(|&(first, its)| its + self.count - first != line) {
            self.listed.push((self.count, line));
        }
        self.count += 1;
    }
}

/// What a formula was taken to say.
pub(crate) struct Meaning {
    pub puzzle: Puzzle,
    pub map: CellMap,
    /// `None` if the file lists the variables of each cell.
    pub numbering: Option<Numbering>,
    /// In words, whatever was not stated.
    pub assumed: Vec<String>,
    pub seems_transposed: bool,
}

pub(crate) fn open(cnf: impl Read) -> Result<DimacsReader<impl BufRead>, DecodeError> {
    let text = as_text(cnf).map_err(|error| DecodeError::BadFormula(error.to_string()))?;
    Ok(DimacsReader::new(BufReader::new(text)))
}

/// What the file's comments say. Whoever states the numbering can do without damaged ones.
pub(crate) fn description(
    reader: &mut DimacsReader<impl BufRead>,
    stated: Option<Numbering>,
) -> Result<Option<Header>, DecodeError> {
    match Header::read(reader) {
        Err(_) if stated.is_some() && reader.size().is_ok() => Ok(None),
        description => Ok(description?),
    }
}

#[cfg(feature = "cli")]
pub(crate) fn is_dimacs(text: impl Read) -> bool {
    open(text).is_ok_and(|mut reader| reader.size().is_ok())
}

fn as_described(
    own: &Header,
    puzzle: &Puzzle,
    stated: Option<Numbering>,
) -> Result<Meaning, String> {
    let (shape, expected) = (own.puzzle.shape(), puzzle.shape());
    if shape.side() != expected.side() || !shape.cells().eq(expected.cells()) {
        return Err(format!(
            "its comments describe a {} grid, not this {}",
            shape.size(),
            expected.size()
        ));
    } else if let Some(stated) = stated.filter(|&stated| !own.map.follows(stated, shape)) {
        let described =
            own.map.numbering().map_or("one of its own".to_owned(), |it| it.to_string());
        return Err(format!("its comments describe its numbering as {described}, not {stated}"));
    }
    Ok(Meaning {
        puzzle: puzzle.clone(),
        map: own.map.clone(),
        numbering: stated.or(own.map.numbering()),
        assumed: Vec::new(),
        seems_transposed: false,
    })
}

impl ForeignCnf {
    /// Reads the clauses, up to the deadline. If that has passed, some may be missing.
    pub fn read(
        mut reader: DimacsReader<impl BufRead>,
        deadline: &Deadline,
    ) -> Result<Self, DecodeError> {
        /// A small file is read to its end, so that its faults are found however short the time.
        const PERIOD: u64 = 1 << 14;
        let (declared, header) = (reader.size()?, reader.header().to_owned());
        let (mut clauses, mut lines) = (ClauseList::default(), ClauseLines::default());
        while let Some((clause, line)) = reader.clause()? {
            clauses.add_clause(clause);
            lines.push(line);
            if lines.count % PERIOD == 0 && deadline.has_passed() {
                break;
            }
        }
        let highest = clauses.iter().flatten().map(|lit| lit.variable()).max().unwrap_or(0);
        let right = format!("p cnf {} {}", declared.variables.max(highest as u64), lines.count);
        let miscount = (header != right).then(|| {
            format!(
                "the header is `{header}`, but should be `{right}`; many solvers refuse such a file"
            )
        });
        Ok(Self { clauses, lines, declared, highest, miscount })
    }

    #[cfg(feature = "cli")]
    pub fn size(&self) -> FormulaSize {
        FormulaSize { variables: self.highest as u64, clauses: self.lines.count }
    }

    /// By the file's own description, or else by its clauses. Either must agree with what is stated.
    pub fn meaning(
        &self,
        description: Option<Header>,
        intended: Intended<'_>,
        stated: Option<Numbering>,
    ) -> Result<Meaning, DecodeError> {
        let expected = match intended {
            Intended::Puzzle(puzzle) | Intended::Rules(puzzle) => Some(puzzle),
            Intended::Any => description.as_ref().map(|own| &own.puzzle),
        };
        let mut meaning = match description.as_ref().zip(expected) {
            Some((own, puzzle)) => as_described(own, puzzle, stated),
            None => self.as_detected(expected, stated),
        }
        .map_err(DecodeError::BadFormula)?;
        match (intended, description.as_ref().map(|own| own.puzzle.givens())) {
            (Intended::Puzzle(_), _) => {}
            (_, Some(givens)) if givens.filled().next().is_some() => {
                meaning.puzzle =
                    meaning.puzzle.with_givens(givens.reshaped(meaning.puzzle.shape()));
                meaning.assumed.push("its comments describe the puzzle".to_owned());
            }
            _ => self.take_units_as_givens(&mut meaning),
        }
        self.settle_unused(&mut meaning);
        Ok(meaning)
    }

    fn as_detected(
        &self,
        expected: Option<&Puzzle>,
        stated: Option<Numbering>,
    ) -> Result<Meaning, String> {
        let Detected { numbering, puzzle, seems_transposed } =
            detect(&self.clauses, expected, stated)?;
        let (size, boxes) = (puzzle.shape().size(), puzzle.shape());
        let assumed = [
            stated.is_none().then(|| format!("its clauses fit the numbering {numbering}")),
            expected
                .is_none()
                .then(|| format!("it was taken for a {size} Sudoku with boxes of {boxes}")),
        ];
        let (map, assumed) = (CellMap::Whole(numbering), assumed.into_iter().flatten().collect());
        Ok(Meaning { puzzle, map, numbering: Some(numbering), assumed, seems_transposed })
    }

    fn take_units_as_givens(&self, Meaning { puzzle, map, assumed, .. }: &mut Meaning) {
        let units = self.clauses.iter().filter(|it| matches!(it, [lit] if lit.is_positive()));
        let (units, shape): (Assignment, _) = (units.flatten().copied().collect(), puzzle.shape());
        let givens =
            Grid::from_fn(shape, |cell| map.digits(shape, cell, &units).into_iter().next());
        match givens.filled().count() {
            0 => {}
            count => assumed
                .push(format!("its positive unit clauses were taken for the givens ({count})")),
        }
        *puzzle = puzzle.with_givens(givens);
    }

    /// Kwon and Jain's reduction leaves out each variable that the givens settle: a given, the other
    /// digits of its cell, and its digit elsewhere in its houses.
    fn settle_unused(&self, Meaning { puzzle, map, .. }: &mut Meaning) {
        let (shape, givens) = (puzzle.shape(), puzzle.givens());
        let used: Assignment = self.clauses.iter().flatten().copied().collect();
        let mut possible = puzzle.all_candidates();
        for house in puzzle.houses() {
            let given: DigitSet = house.cells.iter().filter_map(|&cell| givens.get(cell)).collect();
            for &cell in house.cells.iter().filter(|&&cell| givens.get(cell).is_none()) {
                possible[shape.index(cell)] = possible[shape.index(cell)] - given;
            }
        }
        let choices = shape.cells().zip(possible).map(|(cell, possible)| {
            let settled = |(digit, lit): (_, Lit)| match used.value(lit) {
                None if givens.get(cell) == Some(digit) => Some((digit, Lit::TRUE)),
                None if !possible.contains(digit) => None,
                _ => Some((digit, lit)),
            };
            map.choices(shape, cell).into_iter().filter_map(settled).collect()
        });
        *map = CellMap::Cells(choices.collect());
    }
}
