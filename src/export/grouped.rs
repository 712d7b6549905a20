//! Formulas in which the givens and rules can be told apart: GCNF for tools that find a minimal
//! unsatisfiable subset (MUS), and WCNF for MaxSAT solvers.

use std::io::{self, BufWriter, Write};

use super::cell_map::CellMap;
use super::cnf::{Cnf, too_large};
use super::dialect::Dialect;
use super::file::{EncodeError, Presentation, write_dimacs};
use super::numbering::Numbering;
use super::unknown_map::UnknownMap;
use super::words::candidate_in_words;
use crate::cnf::{ClauseSink, Counting, FormulaSize, Lit};
use crate::encode::{ClauseSelection, EncodeOptions, Formula, FormulaError};
use crate::formats::escape::printable;
use crate::model::lower;
use crate::puzzle::{Grid, Premise, Puzzle, shorten};
use crate::stop::Deadline;

/// Clauses that hold or fail together. Their auxiliary variables are their own.
struct Group {
    meaning: String,
    clauses: Clauses,
}

enum Clauses {
    Units(Vec<Lit>),
    Of(Box<Formula>, ClauseSelection),
}

/// Writes the unsimplified formula of `cnf`'s puzzle in a dialect, with its encoding, numbering, label and excluded
/// solution. Comments say what each group or soft clause stands for.
///
/// ```
/// use sudoku_sat::{Cnf, Dialect, EncodeOptions, write_grouped};
///
/// let (cnf, mut text) = (Cnf::new(&".1....2..3....4.".parse()?, &EncodeOptions::default())?, Vec::new());
/// write_grouped(cnf, Dialect::Gcnf, &mut text)?;
/// let text = String::from_utf8(text)?;
/// assert!(text.contains("c group 1: the given r1c2 is 1") && text.contains("{1} 5 0"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If writing fails.
pub fn write_grouped(
    cnf: Cnf,
    dialect: Dialect,
    out: &mut dyn Write,
) -> Result<FormulaSize, EncodeError> {
    if dialect == Dialect::Cnf {
        return Ok(write_dimacs(cnf, Presentation::default(), out)?);
    }
    let (options, mut header) = (EncodeOptions { simplify: None, ..cnf.options }, cnf.header);
    let numbering = header.map.numbering().unwrap_or(Numbering::Textbook);
    (header.map, header.dialect) = (CellMap::Whole(numbering), dialect);
    let (puzzle, shape) = (&header.puzzle, header.puzzle.shape());
    let groups = groups(puzzle, options, dialect).map_err(too_large)?;
    let mut names: Vec<Lit> = header.map.variables(shape).map(|(lit, ..)| lit).collect();
    // All groups share the variables of the unknowns and statements too.
    let Clauses::Of(always, _) = &groups[0].clauses else {
        unreachable!("the first group is a formula")
    };
    let shared = always.map().variables() - names.len();
    names.extend((1..=shared).map(|k| Lit::positive(numbering.highest(shape) + k)));
    let renamed = |lit: Lit| {
        if lit.is_constant() { lit } else { names[lit.variable() - 1].with_sign(lit.is_positive()) }
    };
    header.unknowns = UnknownMap::of(always, renamed);
    let excluded: Option<Vec<Lit>> = header
        .excluded
        .as_ref()
        .map(|grid| header.lits_of(grid).into_iter().map(|lit| !lit).collect());

    let mut size = FormulaSize {
        variables: (numbering.highest(shape) + shared) as u64,
        clauses: excluded.is_some().into(),
    };
    let mut first_auxiliary = Vec::new();
    for group in &groups {
        first_auxiliary.push(size.variables as usize + 1);
        let own = group.clauses.write(&mut Counting(Deadline::NEVER));
        size += FormulaSize { variables: own.variables.saturating_sub(names.len() as u64), ..own };
    }

    header.write(options, out)?;
    let mut out = BufWriter::new(out);
    for (number, Group { meaning, .. }) in groups.iter().enumerate() {
        match (dialect, number) {
            (Dialect::Gcnf, _) => writeln!(out, "c group {number}: {meaning}")?,
            (_, 0) => {}
            _ => writeln!(out, "c soft clause {number}: {meaning}")?,
        }
    }
    if dialect == Dialect::Gcnf {
        writeln!(out, "p gcnf {} {} {}", size.variables, size.clauses, groups.len() - 1)?;
    }
    for (number, (group, first_auxiliary)) in groups.iter().zip(first_auxiliary).enumerate() {
        let prefix = match (dialect, number) {
            (Dialect::Gcnf, _) => format!("{{{number}}}"),
            (_, 0) => "h".to_owned(),
            _ => "1".to_owned(),
        };
        let mut lines =
            Lines { out: &mut out, prefix, names: &names, first_auxiliary, result: Ok(()) };
        group.clauses.write(&mut lines);
        excluded
            .iter()
            .filter(|_| number == 0)
            .for_each(|clause| lines.write(clause.iter().copied()));
        lines.result?;
    }
    out.flush()?;
    Ok(size)
}

/// The first is what always holds. Their literals are in the textbook numbering.
fn groups(
    puzzle: &Puzzle,
    options: EncodeOptions,
    dialect: Dialect,
) -> Result<Vec<Group>, FormulaError> {
    let (shape, deadline) = (puzzle.shape(), Deadline::NEVER);
    let of = |puzzle: Puzzle, part| {
        Ok::<_, FormulaError>(Clauses::Of(
            Formula::of_any_size(lower(&puzzle, deadline)?, options.into(), deadline)?.into(),
            part,
        ))
    };
    let only =
        |rule: Option<usize>| puzzle.stripped(Grid::empty(shape), |other| Some(other) == rule);
    let lit = |cell, digit| Numbering::Textbook.lit(shape, cell, digit);
    let always =
        if dialect == Dialect::Gcnf { only(None) } else { puzzle.with_givens(Grid::empty(shape)) };
    let regions = if puzzle.has_irregular_regions() { "regions" } else { "boxes" };
    let mut groups = vec![Group {
        meaning: format!("rows, columns and {regions}"),
        clauses: of(always, ClauseSelection::All)?,
    }];
    for premise in numbered_premises(puzzle, dialect) {
        let (meaning, clauses) = match premise {
            Premise::Given(cell, digit) => (
                format!("the given {}", candidate_in_words(puzzle, (cell, digit), true)),
                Clauses::Units(vec![lit(cell, digit)]),
            ),
            Premise::Candidates(cell) => {
                let others = (puzzle.all_digits() - puzzle.pencil_marks(cell)).into_iter();
                let units = others.map(|digit| !lit(cell, digit)).collect();
                (format!("the candidates of {cell}"), Clauses::Units(units))
            }
            Premise::Rule(rule) => (
                shorten(printable(&format!("the {}", puzzle.describe(&puzzle.rules()[rule]))), 200),
                of(only(Some(rule)), ClauseSelection::VariantRules)?,
            ),
        };
        groups.push(Group { meaning, clauses });
    }
    Ok(groups)
}

/// What the groups or soft clauses stand for, from number 1 on.
pub(super) fn numbered_premises(puzzle: &Puzzle, dialect: Dialect) -> Vec<Premise> {
    let givens = puzzle.givens().filled().map(|(cell, digit)| Premise::Given(cell, digit));
    let marks = puzzle.marked_cells().map(|(cell, _)| Premise::Candidates(cell));
    let rules = (0..puzzle.rules().len()).filter(|&rule| puzzle.can_lose(rule)).map(Premise::Rule);
    givens.chain(marks.chain(rules).filter(|_| dialect == Dialect::Gcnf)).collect()
}

impl Clauses {
    fn write(&self, sink: &mut dyn ClauseSink) -> FormulaSize {
        match self {
            Self::Of(formula, part) => formula.write_part(*part, sink, None),
            Self::Units(lits) => {
                lits.chunks(1).for_each(|unit| sink.add_clause(unit));
                FormulaSize { variables: 0, clauses: lits.len() as u64 }
            }
        }
    }
}

/// Writes the clauses of one group, with its variables renumbered.
struct Lines<'a> {
    out: &'a mut dyn Write,
    prefix: String,
    /// For the variables that the groups share.
    names: &'a [Lit],
    first_auxiliary: usize,
    result: io::Result<()>,
}

impl Lines<'_> {
    fn write(&mut self, clause: impl Iterator<Item = Lit>) {
        if self.result.is_ok() {
            let lits: String = clause.map(|lit| format!(" {lit}")).collect();
            self.result = writeln!(self.out, "{}{lits} 0", self.prefix);
        }
    }
}

impl ClauseSink for Lines<'_> {
    fn add_clause(&mut self, clause: &[Lit]) {
        let (names, first) = (self.names, self.first_auxiliary);
        let name = |index: usize| {
            names.get(index).copied().unwrap_or_else(|| Lit::positive(first + index - names.len()))
        };
        self.write(clause.iter().map(|lit| name(lit.variable() - 1).with_sign(lit.is_positive())));
    }

    fn has_stopped(&mut self) -> bool {
        self.result.is_err()
    }
}
