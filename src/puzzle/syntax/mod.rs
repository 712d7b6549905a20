//! The rule language as it is written: its text, and the tree that is parsed from it. `language/` gives
//! the tree its meaning, and `docs/language.md` teaches it.

mod drawing;
mod expression;
mod operand;
mod scanner;
mod statement;
mod tree;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;
use std::sync::Arc;

pub(crate) use operand::run_of_cells;
pub(crate) use scanner::{code_of, open_brackets};
pub(crate) use statement::is_keyword;
pub(crate) use tree::{
    Action, Clause, Comparison, Declaration, Definition, Drawing, Expression, Name, Node, Operand,
    Operator, Sort, Step,
};

use self::scanner::Scanner;
use super::cell::Cell;
use super::error::SyntaxError;

/// One statement of the rule language, with any comments in it. It parses from text,
/// and displays as it was typed. [`Puzzle::add_rule`](crate::Puzzle::add_rule) checks its names.
///
/// ```
/// use sudoku_sat::{Puzzle, Rule, SolveOptions, solve};
///
/// let mut puzzle: Puzzle = ".1....2..3....4.".parse()?;
/// for line in ["unknown total in 1..20", "sum total r1c1 r2c2  # the corner"] {
///     puzzle.add_rule(Rule::Statement(line.parse()?))?;
/// }
/// let answer = solve(&puzzle, &SolveOptions::default())?;
/// let unknowns = puzzle.unknowns(answer.verdict.solution().unwrap());
/// assert_eq!(unknowns[0].to_string(), "total = 6");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Statement {
    text: Arc<str>,
    step: Arc<Step>,
    /// Those that it names, in the order in which they first come.
    cells: Arc<[Cell]>,
}

/// What a [`Rule::Require`](super::Rule::Require) asks: an expression of the rule language. It parses from
/// text, and displays as it was typed.
///
/// ```
/// use sudoku_sat::{Grid, Puzzle, Rule, Shape, SolveOptions, count};
///
/// let mut puzzle = Puzzle::new(Grid::empty(Shape::with_side(4)?));
/// puzzle.add_rule(Rule::Require("r1c1 * r1c2 = 12".parse()?))?;
/// assert_eq!(count(&puzzle, &SolveOptions::default(), None, |_| ())?.count, 48);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Condition(pub(crate) Statement);

impl Statement {
    fn parse(
        text: &str,
        whole: fn(&mut Scanner<'_>) -> Result<Step, SyntaxError>,
    ) -> Result<Self, SyntaxError> {
        let mut scanner = Scanner::new(text);
        let step = whole(&mut scanner)?.into();
        let mut cells = scanner.finish()?;
        let mut seen = std::collections::HashSet::new();
        cells.retain(|&cell| seen.insert(cell));
        Ok(Self { text: text.into(), step, cells: cells.into() })
    }

    pub(crate) fn step(&self) -> &Step {
        &self.step
    }

    pub(crate) fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// On one line, without its comments.
    pub(crate) fn brief(&self) -> String {
        let lines = self.text.lines().map(|line| code_of(line).trim()).filter(|it| !it.is_empty());
        let joined = lines.fold(String::new(), |all, line| match all.chars().last() {
            None => line.to_owned(),
            Some(last) if "{[(:,;".contains(last) || line.starts_with('}') => all + " " + line,
            Some(_) => all + "; " + line,
        });
        joined.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// Whether it gives a named rule something other than numbers and cells.
    pub(crate) fn has_expressions(&self) -> bool {
        !matches!(&self.step.action, Action::Rule(_, all) if all.iter().all(|it| it.literal.is_some()))
    }
}

impl fmt::Debug for Statement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text.fmt(f)
    }
}

impl FromStr for Statement {
    type Err = SyntaxError;

    fn from_str(text: &str) -> Result<Self, SyntaxError> {
        Self::parse(text.trim_end(), statement::whole)
    }
}

impl FromStr for Condition {
    type Err = SyntaxError;

    fn from_str(text: &str) -> Result<Self, SyntaxError> {
        if let Some(at) = text.find(['#', '\n']).filter(|&at| !text[at..].trim().is_empty()) {
            return Err(SyntaxError::new(at, "a condition is one line, with no comment"));
        }
        let require = |scanner: &mut Scanner<'_>| {
            Ok(Step { at: 0, action: Action::Require(expression::expression(scanner)?) })
        };
        Statement::parse(text.trim_end(), require).map(Self)
    }
}

impl fmt::Display for Statement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.text.trim_start())
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl PartialEq for Statement {
    fn eq(&self, other: &Self) -> bool {
        self.text.split_whitespace().eq(other.text.split_whitespace())
    }
}

impl Eq for Statement {}

impl Hash for Statement {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.text.split_whitespace().for_each(|word| word.hash(state));
    }
}
