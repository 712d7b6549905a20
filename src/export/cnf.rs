//! A puzzle's formula for use elsewhere, as clauses and a variable map.

use std::collections::HashMap;
use std::fmt;
use std::sync::OnceLock;

use rand::seq::SliceRandom;

use super::cell_map::CellMap;
use super::dialect::Dialect;
use super::header::Header;
use super::numbering::Numbering;
use super::unknown_map::UnknownMap;
use super::words::Words;
use crate::cnf::{ClauseSink, Counting, FormulaSize, Lit};
use crate::encode::{
    ClauseSelection, EncodeOptions, Event, Formula, FormulaError, FormulaSpec, Listener, TooLarge,
    Topic,
};
use crate::model::{Var, lower};
use crate::puzzle::{Cell, Digit, DigitSet, Grid, Puzzle, Violation};
use crate::solve::{completed, or_unchecked};
use crate::stop::Deadline;

/// The one error of work that has no deadline.
pub(super) fn too_large(error: FormulaError) -> TooLarge {
    match error {
        FormulaError::TooLarge(error) => error,
        FormulaError::GaveUp(why) => unreachable!("there was no deadline, and yet {why}"),
    }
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
    pub(super) formula: Formula,
    pub(super) header: Header,
    pub(super) options: EncodeOptions,
    pub(super) part: ClauseSelection,
    candidates: OnceLock<HashMap<usize, (Cell, Digit)>>,
}

impl Cnf {
    /// The formula that [`encode`](crate::encode()) writes for the same options.
    ///
    /// # Errors
    /// If it is past the size limit.
    pub fn new(puzzle: &Puzzle, options: &EncodeOptions) -> Result<Self, TooLarge> {
        Self::until(puzzle, *options, Deadline::NEVER).map_err(too_large)
    }

    pub(crate) fn until(
        puzzle: &Puzzle,
        options: EncodeOptions,
        deadline: &Deadline,
    ) -> Result<Self, FormulaError> {
        let formula = Formula::new(lower(puzzle, deadline)?, options.into(), deadline)?;
        Ok(Self::of(puzzle, formula, options))
    }

    /// The same past the limit of 100 million clauses too, for measuring it.
    ///
    /// # Errors
    /// If its rules are past one of their own limits.
    pub fn of_any_size(puzzle: &Puzzle, options: &EncodeOptions) -> Result<Self, TooLarge> {
        let spec = FormulaSpec::from(*options);
        if spec.reduction.is_some() {
            return Self::new(puzzle, options);
        }
        let make = || Formula::of_any_size(lower(puzzle, Deadline::NEVER)?, spec, Deadline::NEVER);
        Ok(Self::of(puzzle, make().map_err(too_large)?, *options))
    }

    fn of(puzzle: &Puzzle, formula: Formula, options: EncodeOptions) -> Self {
        let map = if options.simplify.is_some() {
            cell_map(&formula)
        } else {
            CellMap::Whole(Numbering::Textbook)
        };
        let header = Header {
            label: None,
            puzzle: puzzle.clone(),
            map,
            unknowns: UnknownMap::of(&formula, |lit| lit),
            excluded: None,
            dialect: Dialect::Cnf,
        };
        Self { formula, options, header, part: ClauseSelection::All, candidates: OnceLock::new() }
    }

    /// Counts the variables and clauses.
    pub fn size(&self) -> FormulaSize {
        self.write_clauses(&mut Counting(Deadline::NEVER), None)
    }

    /// Makes each clause in turn. None is kept, since there can be millions.
    pub fn for_each_clause(&self, each: impl FnMut(&[i32])) {
        self.write_clauses(&mut Numbers { each, buffer: Vec::new() }, None);
    }

    /// The digits that the formula leaves a cell: all of them, unless it is simplified. A digit
    /// that is settled has no variable.
    ///
    /// # Panics
    /// If the cell is outside the grid.
    pub fn candidates(&self, cell: Cell) -> DigitSet {
        let shape = self.header.puzzle.shape();
        assert!(shape.contains(cell), "{cell} is outside the grid");
        self.formula.choices(Var::of(shape, cell)).map(|(digit, _)| digit).collect()
    }

    /// The variable that is true where the cell holds the digit, if there is one.
    pub fn variable(&self, cell: Cell, digit: Digit) -> Option<i32> {
        let shape = self.header.puzzle.shape();
        let mut choices =
            shape.contains(cell).then(|| self.formula.choices(Var::of(shape, cell)))?;
        let (_, lit) = choices.find(|&(other, lit)| other == digit && !lit.is_constant())?;
        Some(lit.to_dimacs())
    }

    /// The cell and digit that a variable stands for; `None` for an auxiliary variable.
    pub fn candidate(&self, variable: i32) -> Option<(Cell, Digit)> {
        let Header { map, puzzle, .. } = &self.header;
        let all = self.candidates.get_or_init(|| map.by_variable(puzzle.shape()));
        all.get(&variable.try_into().ok()?).copied()
    }

    /// The grid in a solver's model. Variables that it leaves out are false.
    ///
    /// # Errors
    /// If that grid does not solve the puzzle.
    pub fn solution(&self, model: impl IntoIterator<Item = i32>) -> Result<Grid, Vec<Violation>> {
        let Header { puzzle, map, unknowns, .. } = &self.header;
        let highest =
            unknowns.variables().map(Lit::variable).fold(map.highest(puzzle.shape()), usize::max);
        let lits = model.into_iter().filter_map(|number| Lit::from_dimacs(number.into()));
        let assignment = lits.filter(|lit| lit.variable() <= highest).collect();
        or_unchecked(completed(puzzle, self.header.decode(&assignment), Deadline::NEVER))
    }

    /// Names the puzzle in the file's comments.
    #[must_use]
    pub fn labelled(mut self, label: Option<String>) -> Self {
        self.header.label = label;
        self
    }

    /// Ends the formula with the clause that rules out this solution, if there is one.
    #[must_use]
    pub fn excluding(mut self, solution: Option<&Grid>) -> Self {
        let puzzle = &self.header.puzzle;
        let whole = |grid: &Grid| match puzzle
            .has_unknowns()
            .then(|| completed(puzzle, grid.clone(), Deadline::NEVER))
        {
            Some(Ok(Ok(whole))) => whole,
            _ => grid.clone(),
        };
        self.header.excluded = solution.map(whole);
        self
    }

    /// Keeps only the units for the givens and candidates.
    #[must_use]
    pub fn only_givens(self) -> Self {
        Self { part: ClauseSelection::Givens, ..self }
    }

    /// Gives the cells' variables these numbers, even if some are simplified away.
    ///
    /// # Panics
    /// If it is a sum that fails [`Numbering::check`].
    #[must_use]
    pub fn numbered(mut self, numbering: Numbering) -> Self {
        let shape = self.header.puzzle.shape();
        numbering.check(shape).unwrap_or_else(|error| panic!("{error}"));
        let mut names = vec![None; self.size().variables as usize];
        for (lit, cell, digit) in self.header.map.variables(shape) {
            names[lit.variable() - 1] = Some(numbering.lit(shape, cell, digit));
        }
        let mut auxiliary = (numbering.highest(shape) + 1..).map(Lit::positive);
        self.formula.rename(
            names.into_iter().filter_map(|name| name.or_else(|| auxiliary.next())).collect(),
        );
        self.header.map = if self.options.simplify.is_some() {
            cell_map(&self.formula)
        } else {
            CellMap::Whole(numbering)
        };
        self.header.unknowns = UnknownMap::of(&self.formula, |lit| lit);
        self
    }

    /// Numbers the variables at random.
    pub(super) fn renamed(mut self, rng: &mut impl rand::Rng) -> Self {
        let mut names: Vec<Lit> = (1..=self.size().variables as usize).map(Lit::positive).collect();
        names.shuffle(rng);
        self.formula.rename(names);
        self.header.map = cell_map(&self.formula);
        self.header.unknowns = UnknownMap::of(&self.formula, |lit| lit);
        self
    }

    /// The size, and the number of clauses in each family, in the order in which they first come.
    pub fn families(&self) -> (FormulaSize, Vec<(String, u64)>) {
        let words = Words::new(&self.header.puzzle, self.formula.model());
        let (mut families, mut last) = (Vec::<(String, u64)>::new(), None);
        let mut start = |next: Option<Topic>, clauses: u64| {
            let ended = std::mem::replace(&mut last, next.map(|topic| (topic, clauses)));
            let Some((topic, before)) = ended.filter(|&(_, before)| clauses > before) else {
                return;
            };
            let name = words.family(topic);
            match families.iter_mut().find(|(known, _)| *known == name) {
                Some((_, count)) => *count += clauses - before,
                None => families.push((name, clauses - before)),
            }
        };
        let mut listen = |event| {
            if let Event::Topic(topic, size) = event {
                start(Some(topic), size.clauses);
            }
        };
        let size = self.write_clauses(&mut Counting(Deadline::NEVER), Some(&mut listen));
        start(None, size.clauses);
        (size, families)
    }

    pub(crate) fn write_clauses(
        &self,
        sink: &mut dyn ClauseSink,
        mut listener: Listener<'_>,
    ) -> FormulaSize {
        let heard = listener.as_deref_mut().map(|listener| listener as &mut dyn FnMut(Event));
        let mut size = self.formula.write_part(self.part, sink, heard);
        if let Some(solution) = &self.header.excluded {
            listener.into_iter().for_each(|listener| listener(Event::Topic(Topic::Excluded, size)));
            sink.add_clause(&self.formula.excluding(solution));
            size.clauses += 1;
        }
        size
    }
}

fn cell_map(formula: &Formula) -> CellMap {
    CellMap::Cells(
        Var::all(formula.model().cells).map(|var| formula.choices(var).collect()).collect(),
    )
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
