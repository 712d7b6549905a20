//! Parses things that stand side by side: the operands of a named rule, or the cells after `let … =`.

use super::expression::factor;
use super::scanner::{Parsed, Scanner};
use super::tree::{Expression, Node, Operand, Operator};
use crate::puzzle::cell::{Cell, parse_cell_name};
use crate::puzzle::error::SyntaxError;

/// Runs of cells multiply, so a short line could ask for any number.
const MOST_CELLS: usize = 1_000_000;

/// A run whose ends are not in line.
pub(crate) struct RunError {
    pub may_slant: bool,
}

impl RunError {
    pub fn at(self, offset: usize, word: &str) -> SyntaxError {
        let ways =
            if self.may_slant { "a row, a column or a diagonal" } else { "a row or a column" };
        SyntaxError::new(offset, format!("`{word:.40}` does not run along {ways}; list its cells"))
    }
}

/// The cells of a run such as `r1c1-r1c4` or `r1c1-r1c3-r3c3`. `None` if the word is no run.
pub(crate) fn run_of_cells(word: &str, may_slant: bool) -> Option<Result<Vec<Cell>, RunError>> {
    let ends = word.split(['-', '–', '.']).filter(|name| !name.is_empty());
    let ends: Vec<Cell> = ends.map(|name| name.parse().ok()).collect::<Option<_>>()?;
    let mut cells = vec![*ends.first().filter(|_| ends.len() > 1)?];
    for pair in ends.windows(2) {
        let [down, right] =
            [Cell::row, Cell::column].map(|of| of(pair[1]) as isize - of(pair[0]) as isize);
        if down * right != 0 && !(may_slant && down.abs() == right.abs()) {
            return Some(Err(RunError { may_slant }));
        }
        let along = |from: usize, way: isize, k| from.saturating_add_signed(k * way.signum());
        let cell = |k| Cell::new(along(pair[0].row(), down, k), along(pair[0].column(), right, k));
        cells.extend((1..=down.abs().max(right.abs())).map(cell));
    }
    Some(Ok(cells))
}

/// The text from the next token up to a space or a separator.
pub(super) fn word<'a>(scanner: &Scanner<'a>) -> &'a str {
    let rest = scanner.rest();
    &rest[..rest.find(|c: char| c.is_whitespace() || ",/;}#".contains(c)).unwrap_or(rest.len())]
}

/// Takes so many bytes as they are.
pub(super) fn literal(scanner: &mut Scanner<'_>, length: usize) -> Operand {
    let (at, literal) = (scanner.at, Some(scanner.rest()[..length].to_owned()));
    scanner.move_to(at + length);
    Operand { at, literal, value: None, pattern: None }
}

/// Up to the end of the statement.
pub(super) fn operands(scanner: &mut Scanner<'_>) -> Parsed<Vec<Operand>> {
    each_operand(scanner, operand)
}

pub(super) fn each_operand(
    scanner: &mut Scanner<'_>,
    operand: fn(&mut Scanner<'_>) -> Parsed<Operand>,
) -> Parsed<Vec<Operand>> {
    let mut all = Vec::new();
    while !scanner.is_at_end_of_statement() && !scanner.is_at("else") {
        if !scanner.take(",") {
            all.push(operand(scanner)?);
        }
        if scanner.cells.len() > MOST_CELLS {
            let cause = format!("a rule has at most {MOST_CELLS} numbers and cells");
            return Err(SyntaxError::new(scanner.at, cause));
        }
    }
    Ok(all)
}

pub(super) fn operand(scanner: &mut Scanner<'_>) -> Parsed<Operand> {
    let (at, word) = (scanner.at, word(scanner));
    if word.is_empty() {
        return Ok(literal(scanner, 1));
    } else if let Some(run) = run_of_cells(word, true) {
        let cells = run.map_err(|error| error.at(at, word))?;
        let items = cells.iter().map(|&cell| Expression { at, node: Node::Cell(cell) }).collect();
        scanner.cells.extend(cells);
        let value = Some(Expression { at, node: Node::List(items) });
        return Ok(Operand { value, ..literal(scanner, word.len()) });
    } else if parse_cell_name(word).is_some() && word.parse::<Cell>().is_err() {
        return Ok(literal(scanner, word.len()));
    }
    let mut value = factor(scanner)?;
    // The weight of a cell in a sum.
    if scanner.at == scanner.end && scanner.take("*") {
        let node = Node::Arithmetic(value.into(), vec![(Operator::Multiply, factor(scanner)?)]);
        value = Expression { at, node };
    }
    let typed = &scanner.text[at..scanner.end];
    if scanner.at == scanner.end && !self::word(scanner).is_empty() {
        return Err(scanner.expected("a space; arithmetic needs brackets here, as in `(k + 1)`"));
    }
    let is_plain = |part: &str| part.parse::<u64>().is_ok() || parse_cell_name(part).is_some();
    let is_literal = typed.trim_start_matches('-').split('*').all(is_plain);
    Ok(Operand {
        at,
        literal: is_literal.then(|| typed.to_owned()),
        value: Some(value),
        pattern: None,
    })
}

impl Operand {
    /// Some operands as one list, or as a list of lists if `/` parts them.
    pub fn joined(operands: &[Self], at: usize) -> Parsed<Expression> {
        let part = |part: &[Self]| {
            let node = Node::Joined(part.iter().map(Self::expression).collect::<Parsed<_>>()?);
            Ok(Expression { at: part.first().map_or(at, |first| first.at), node })
        };
        let mut parts = operands.split(Self::is_stroke).map(part).collect::<Parsed<Vec<_>>>()?;
        Ok(if parts.len() == 1 {
            parts.remove(0)
        } else {
            Expression { at, node: Node::List(parts) }
        })
    }

    pub fn expression(&self) -> Parsed<Expression> {
        self.value.clone().ok_or_else(|| {
            let text = self.literal.as_deref().unwrap_or_default();
            let cause =
                format!("`{text:.40}` is out of place: expected a number, a cell or a name");
            SyntaxError::new(self.at, cause)
        })
    }
}
