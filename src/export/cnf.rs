//! A puzzle's formula for use elsewhere: as clauses and a variable map, or as a DIMACS file.

use std::fmt;
use std::io::{self, Write};

use super::header::Header;
use crate::cnf::{ClauseSink, Counting, FormulaSize, Lit};
use crate::encode::{EncodeOptions, Formula, TooLarge};
use crate::model::{Var, lower};
use crate::puzzle::{Cell, Digit, DigitSet, Grid, Puzzle, Violation, verify};
use crate::sat::DimacsWriter;
use crate::stop::{Deadline, GaveUp};

/// Why no file was written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum EncodeError {
    /// The formula is past the size limit. Nothing was written.
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    /// Writing failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Streams a puzzle's formula as a DIMACS file that [`decode`](crate::decode) can read back.
///
/// # Errors
/// If the formula is too large, or writing fails.
pub fn encode(
    puzzle: &Puzzle,
    options: &EncodeOptions,
    mut out: impl Write,
) -> Result<FormulaSize, EncodeError> {
    Ok(Cnf::new(puzzle, options)?.write_dimacs(&mut out)?)
}

/// The size of a puzzle's formula, even one that is too large to write.
pub(crate) fn measure(puzzle: &Puzzle, options: EncodeOptions) -> Result<FormulaSize, TooLarge> {
    let model = unhurried(lower(puzzle, Deadline::NEVER));
    Ok(unhurried(Formula::of_any_size(model, options.into(), Deadline::NEVER)?).size())
}

fn unhurried<T>(result: Result<T, GaveUp>) -> T {
    result.expect("there was no deadline")
}

/// A puzzle's formula, to hand to a SAT solver of one's own. Literals are numbered as in DIMACS:
/// a variable from 1, negated if it is false.
///
/// ```
/// use sudoku_sat::{Cnf, Digit, EncodeOptions, Puzzle};
/// use varisat::{ExtendFormula, Lit, Solver};
///
/// let puzzle: Puzzle = ".1....2..3....4.".parse()?;
/// let cnf = Cnf::new(&puzzle, &EncodeOptions::default())?;
/// let (cell, digit) = ("r1c2".parse()?, Digit::new(1).unwrap());
/// assert_eq!(cnf.variable(cell, digit), Some(5));
/// assert_eq!(cnf.candidate(5), Some((cell, digit)));
///
/// let mut solver = Solver::new();
/// cnf.for_each_clause(|clause| {
///     let lits: Vec<Lit> = clause.iter().map(|&lit| Lit::from_dimacs(lit as isize)).collect();
///     solver.add_clause(&lits);
/// });
/// assert!(solver.solve()?);
/// let model = solver.model().unwrap().into_iter().map(|lit| lit.to_dimacs() as i32);
/// assert_eq!(cnf.solution(model).unwrap().to_string(), "2134342143121243");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Cnf {
    formula: Formula,
    header: Header,
    options: EncodeOptions,
}

impl Cnf {
    /// The formula that [`encode`] writes for the same options.
    ///
    /// # Errors
    /// If it is past the size limit.
    pub fn new(puzzle: &Puzzle, options: &EncodeOptions) -> Result<Self, TooLarge> {
        Self::until(puzzle, *options, Deadline::NEVER).map(unhurried)
    }

    pub(crate) fn until(
        puzzle: &Puzzle,
        options: EncodeOptions,
        deadline: &Deadline,
    ) -> Result<Result<Self, GaveUp>, TooLarge> {
        let formula = match lower(puzzle, deadline) {
            Ok(model) => Formula::new(model, options.into(), deadline)?,
            Err(why) => Err(why),
        };
        Ok(formula.map(|formula| {
            let (puzzle, map) = (puzzle.clone(), formula.map().clone());
            Self { formula, options, header: Header { label: None, puzzle, map, excluded: None } }
        }))
    }

    /// Counts the variables and clauses.
    pub fn size(&self) -> FormulaSize {
        self.write_clauses(&mut Counting(Deadline::NEVER))
    }

    /// Makes each clause in turn. None is kept, since there can be millions.
    pub fn for_each_clause(&self, each: impl FnMut(&[i32])) {
        self.write_clauses(&mut Numbers { each, buffer: Vec::new() });
    }

    /// The digits that the formula leaves a cell: all of them, unless it is simplified. A cell
    /// with only one has no variable.
    ///
    /// # Panics
    /// If the cell is outside the grid.
    pub fn candidates(&self, cell: Cell) -> DigitSet {
        let shape = self.header.puzzle.shape();
        assert!(shape.contains(cell), "{cell} is outside the grid");
        self.formula.map().domain(Var::of(shape, cell))
    }

    /// The variable that is true where the cell holds the digit, if there is one.
    pub fn variable(&self, cell: Cell, digit: Digit) -> Option<i32> {
        let shape = self.header.puzzle.shape();
        let lit =
            shape.contains(cell).then(|| self.formula.map().lit(Var::of(shape, cell), digit))?;
        (lit != Lit::TRUE && lit != Lit::FALSE).then(|| lit.to_dimacs())
    }

    /// The cell and digit that a variable stands for; `None` for an auxiliary variable.
    pub fn candidate(&self, variable: i32) -> Option<(Cell, Digit)> {
        let (var, digit) = self.formula.map().candidate(variable.try_into().ok()?)?;
        Some((var.cell(self.header.puzzle.shape()), digit))
    }

    /// The grid in a solver's model. Variables that it leaves out are false.
    ///
    /// # Errors
    /// If that grid does not solve the puzzle.
    pub fn solution(&self, model: impl IntoIterator<Item = i32>) -> Result<Grid, Vec<Violation>> {
        let (puzzle, map) = (&self.header.puzzle, self.formula.map());
        let lits = model.into_iter().filter_map(|number| Lit::from_dimacs(number.into()));
        let assignment = lits.filter(|lit| lit.variable() <= map.variables()).collect();
        let grid = map.decode(puzzle.shape(), &assignment);
        verify(puzzle, &grid).map(|()| grid)
    }

    pub(crate) fn labelled(mut self, label: Option<String>) -> Self {
        self.header.label = label;
        self
    }

    /// Ends the formula with the clause that rules out this solution, if there is one.
    pub(super) fn excluding(mut self, solution: Option<&Grid>) -> Self {
        self.header.excluded = solution.cloned();
        self
    }

    pub(super) fn write_clauses(&self, sink: &mut dyn ClauseSink) -> FormulaSize {
        let mut size = self.formula.write(sink);
        if let Some(solution) = &self.header.excluded {
            sink.add_clause(&self.formula.map().excluding(solution));
            size.clauses += 1;
        }
        size
    }

    /// The header must be exact, so the clauses are counted first and then made again.
    pub(crate) fn write_dimacs(&self, out: &mut dyn Write) -> io::Result<FormulaSize> {
        let size = self.size();
        self.header.write(self.options, out)?;
        let mut writer = DimacsWriter::new(out, size);
        self.write_clauses(&mut writer);
        writer.finish().map(|()| size)
    }
}

impl fmt::Debug for Cnf {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cnf")
            .field("puzzle", &self.header.puzzle)
            .field("options", &self.options)
            .finish_non_exhaustive()
    }
}

/// Hands clauses on as DIMACS numbers.
struct Numbers<F> {
    each: F,
    buffer: Vec<i32>,
}

impl<F: FnMut(&[i32])> ClauseSink for Numbers<F> {
    fn add_clause(&mut self, clause: &[Lit]) {
        self.buffer.clear();
        self.buffer.extend(clause.iter().map(|lit| lit.to_dimacs()));
        (self.each)(&self.buffer);
    }
}
