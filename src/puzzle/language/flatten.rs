//! Turns conditions into small constraints. A part that has many variables gets an auxiliary variable
//! for its value, which all who need it share.

use std::collections::HashMap;

use itertools::Itertools;

use super::calculation::Calculation;
use super::constraint::{Constraint, Origin, Variable, VariablePurpose};
use super::program::Declared;
use super::term::{Binary, Operation, Term, Terms};
use crate::puzzle::cell::Cell;
use crate::puzzle::digit::{Digit, DigitSet};
use crate::puzzle::graph::Areas;
use crate::puzzle::rule::Rule;
use crate::puzzle::shape::Shape;

/// A term with a wider range gets no variable. It is worked out by an automaton over its parts.
pub(super) const MOST_VALUES: i64 = 128;
const MOST_VARIABLES: usize = 200_000;
/// The steps of a test that is tried on all its variables' digits, and of one that is an automaton.
const LONGEST_TABLE: usize = 200;
const LONGEST_AUTOMATON: usize = 20_000;
/// Three variables are one table if they have no more combinations than this.
const MOST_TRIPLES: usize = 4096;

#[derive(Clone, Debug)]
pub(super) struct Flattener {
    pub shape: Shape,
    pub terms: Terms,
    pub variables: Vec<Variable>,
    /// A variable is defined before it is used.
    pub constraints: Vec<(Origin, Constraint)>,
    pub areas: Vec<Areas<Cell>>,
    auxiliary: HashMap<Term, Term>,
}

/// Conditions that are to hold or not, of which any one makes this one hold or not. `not (a and b)` has two.
fn ways_to(condition: &Term, holds: bool) -> Vec<(&Term, bool)> {
    match (condition.denied(), &condition.operation, holds) {
        _ if condition.size > LONGEST_TABLE => vec![(condition, holds)],
        (Some(inner), ..) => ways_to(inner, !holds),
        (_, Operation::All(parts), false) | (_, Operation::Any(parts), true) => {
            parts.iter().flat_map(|part| ways_to(part, holds)).collect()
        }
        _ => vec![(condition, holds)],
    }
}

impl Flattener {
    pub fn new(shape: Shape) -> Self {
        let (terms, variables, constraints, areas, auxiliary) = Default::default();
        Self { shape, terms, variables, constraints, areas, auxiliary }
    }

    /// Whether all its values are digits of the grid.
    pub fn are_digits(&self, (low, high): (i64, i64)) -> bool {
        self.shape.lowest() <= low && high <= self.shape.highest()
    }

    pub fn digit_of(&mut self, cell: Cell) -> Term {
        self.terms.variable(cell, self.shape.lowest(), (self.shape.lowest(), self.shape.highest()))
    }

    fn digits(&self, cell: Cell) -> DigitSet {
        cell.extra_index().map_or(DigitSet::up_to(self.shape.side()), |k| self.variables[k].digits)
    }

    /// One whose values are digits counts them as the cells do, so that named rules can take it.
    pub fn variable(&mut self, (low, high): (i64, i64), purpose: VariablePurpose) -> (Cell, Term) {
        if self.variables.len() >= MOST_VARIABLES {
            let cause = format!("the rules need more than the limit of {MOST_VARIABLES} variables");
            self.terms.fault.get_or_insert(cause);
        }
        let offset = if self.are_digits((low, high)) { self.shape.lowest() } else { low };
        let digits = (low..=high).map(|number| Digit::from_index((number - offset) as usize));
        self.variables.push(Variable { offset, digits: digits.collect(), purpose });
        let cell = Cell::extra(self.variables.len() - 1);
        (cell, self.terms.variable(cell, offset, (low, high)))
    }

    /// Leaves a new variable only some of its digits.
    pub fn narrow(&mut self, cell: Cell, keep: impl Fn(Digit) -> bool) {
        let (digits, k) = (self.digits(cell), self.shape.index(cell) - self.shape.cell_count());
        self.variables[k].digits = digits.filter(keep);
    }

    /// The term that stands for a variable.
    pub fn number_in(&mut self, cell: Cell) -> Term {
        let Variable { offset, digits, .. } =
            self.variables[self.shape.index(cell) - self.shape.cell_count()];
        let numbers = || digits.into_iter().map(|digit| offset + digit.index() as i64);
        self.terms.variable(
            cell,
            offset,
            (numbers().min().unwrap_or(0), numbers().max().unwrap_or(0)),
        )
    }

    /// An unknown's number, or that of one of its cells or edges.
    pub fn number_of(&mut self, unknown: &Declared, place: usize) -> Term {
        let parts = Vec::from_iter(
            unknown.numbers[place].iter().map(|&(weight, cell)| (weight, self.number_in(cell))),
        );
        self.terms.sum(parts, unknown.constant)
    }

    /// The variable whose second digit says that a condition holds.
    pub fn flag_for(&mut self, condition: &Term) -> Cell {
        if let Some(&Operation::Variable(cell, _)) =
            self.variable_for(condition).as_ref().map(|it| &it.operation)
        {
            return cell;
        }
        let (cell, _) = self.variable((0, 1), VariablePurpose::Auxiliary);
        self.narrow(cell, |digit| condition.constant() == Some(digit.index() as i64));
        cell
    }

    /// That some numbers differ, if each is always there and always a digit.
    pub fn as_group(&mut self, items: &[(Term, Term)]) -> Option<Constraint> {
        let is_digit = |(when, number): &(Term, Term)| {
            when.constant() == Some(1) && self.are_digits(number.range)
        };
        if items.len() < 2
            || !items.iter().all(is_digit)
            || !items.iter().map(|(_, it)| it).all_unique()
        {
            return None;
        }
        let cells = items.iter().map(|(_, number)| self.cell_for(number)).collect();
        Some(Constraint::Rule(Rule::ExtraRegion(cells)))
    }

    /// The cell or variable that has the value of a term whose values are digits.
    pub fn cell_for(&mut self, term: &Term) -> Cell {
        match self.variable_for(term).as_ref().map(|it| &it.operation) {
            Some(&Operation::Variable(cell, _)) => cell,
            _ => self.new_auxiliary(term, term.range).0,
        }
    }

    /// `None` if it has too many values.
    pub fn variable_for(&mut self, term: &Term) -> Option<Term> {
        self.variable_within(term, term.range)
    }

    /// The same for a term that stays in this range in every solution.
    pub fn variable_within(&mut self, term: &Term, range: (i64, i64)) -> Option<Term> {
        if matches!(term.operation, Operation::Number(_) | Operation::Variable(..)) {
            return Some(term.clone());
        } else if let Some(known) = self.auxiliary.get(term) {
            return Some(known.clone());
        }
        (range.1 - range.0 < MOST_VALUES).then(|| self.new_auxiliary(term, range).1)
    }

    fn new_auxiliary(&mut self, term: &Term, range: (i64, i64)) -> (Cell, Term) {
        let (cell, own) = self.variable(range, VariablePurpose::Auxiliary);
        self.auxiliary.insert(term.clone(), own.clone());
        let definition = match &term.operation {
            _ if self.terms.fault.is_some() => Vec::new(),
            Operation::Number(_) => Vec::new(),
            _ if self.is_table(term, 2) => self.equation(term.clone(), own.clone()),
            Operation::All(_) | Operation::Any(_) => {
                let [yes, no] = [true, false].map(|holds| {
                    Constraint::any(vec![self.require(&own, !holds), self.opened(term, holds)])
                });
                [yes, no].concat()
            }
            Operation::Cases(cases, otherwise) => {
                let some = self.terms.any(cases.iter().map(|[when, _]| when.clone()).collect());
                let last = [self.terms.not(some), otherwise.clone()];
                let of_case = |[when, value]: &[Term; 2]| {
                    let is_equal = self.terms.equal(own.clone(), value.clone());
                    let rule = self.terms.implies(when.clone(), is_equal);
                    self.require(&rule, true)
                };
                cases.iter().chain([&last]).flat_map(of_case).collect()
            }
            _ => {
                let flat = self.over_variables(term);
                self.equation(flat, own.clone())
            }
        };
        self.constraints.extend(definition.into_iter().map(|it| (Origin::Defines(cell), it)));
        (cell, own)
    }

    fn equation(&mut self, a: Term, b: Term) -> Vec<Constraint> {
        let difference = self.terms.difference(a, b);
        self.linear(&difference, 0).unwrap_or_else(|| {
            let is_zero = self.terms.within(difference, 0, 0);
            self.test(&is_zero, true)
        })
    }

    /// That a sum of three or more variables makes a total. `None` if it is no such sum.
    fn linear(&self, term: &Term, total: i64) -> Option<Vec<Constraint>> {
        /// The engines' bounds could overflow past this.
        const HEAVIEST: i64 = 1 << 40;
        let ((terms, constant), mut cells) = (term.as_sum(), Vec::new());
        let mut total = total - constant;
        for (weight, term) in terms {
            let (Operation::Variable(cell, offset), ..HEAVIEST) = (&term.operation, weight.abs())
            else {
                return None;
            };
            total -= weight * offset;
            cells.push((weight, *cell));
        }
        (cells.len() > 2).then(|| vec![Constraint::Sum(cells, total)])
    }

    fn is_table(&self, term: &Term, most: usize) -> bool {
        let combinations = |cells: &[Cell]| cells.iter().map(|&it| self.digits(it).len()).product();
        term.size <= LONGEST_TABLE
            && term.cells.as_ref().is_some_and(|cells| {
                cells.len() <= most && (cells.len() < 3 || MOST_TRIPLES >= combinations(cells))
            })
    }

    /// The same term with a variable for each of its parts, or where a part is too wide, for each of that
    /// one's.
    fn over_variables(&mut self, term: &Term) -> Term {
        if term.size > LONGEST_AUTOMATON * LONGEST_TABLE || self.terms.fault.is_some() {
            self.terms.fault.get_or_insert("its arithmetic has too many steps".to_owned());
            return self.terms.number(0);
        }
        let is_sum = matches!(term.operation, Operation::Sum(..));
        let is_product = |it: &Term| matches!(it.operation, Operation::Binary(Binary::Product, _));
        let is_wide_product = is_product(term) && term.range.1 - term.range.0 >= MOST_VALUES;
        let part = |part: &Term| match part {
            _ if !is_sum && self.is_table(part, 1) => part.clone(),
            // One automaton sees more of a long product than a table for its start would.
            _ if is_wide_product && is_product(part) && !self.is_table(part, 2) => {
                self.over_variables(part)
            }
            _ => self.variable_for(part).unwrap_or_else(|| self.over_variables(part)),
        };
        let parts = term.operation.parts().into_iter().map(part).collect();
        self.terms.with_parts(term, parts)
    }

    /// That a condition holds, or that it does not.
    pub fn require(&mut self, condition: &Term, holds: bool) -> Vec<Constraint> {
        match condition.denied() {
            Some(inner) => self.require(inner, !holds),
            None if self.is_table(condition, 2) => self.test(condition, holds),
            None => self.opened(condition, holds),
        }
    }

    /// The same by way of its parts.
    fn opened(&mut self, condition: &Term, holds: bool) -> Vec<Constraint> {
        match (&condition.operation, holds) {
            _ if self.terms.fault.is_some() => Vec::new(),
            (Operation::All(parts), true) | (Operation::Any(parts), false) => {
                parts.iter().flat_map(|part| self.part(part, holds)).collect()
            }
            (Operation::All(parts) | Operation::Any(parts), _) => {
                let mut ways = Vec::from_iter(parts.iter().flat_map(|part| ways_to(part, holds)));
                if ways.iter().any(|(way, _)| !self.is_table(way, 1)) {
                    if self.is_table(condition, 3) {
                        return self.test(condition, holds);
                    }
                    ways = parts.iter().map(|part| (part, holds)).collect();
                }
                Constraint::any(
                    ways.into_iter().map(|(way, holds)| self.part(way, holds)).collect(),
                )
            }
            (&Operation::Within(ref term, low, high), _) => self.within(term, low, high, holds),
            _ => self.within(condition, 1, 1, holds),
        }
    }

    /// A large part that is shared would be written out again and again, so it gets a variable.
    fn part(&mut self, part: &Term, holds: bool) -> Vec<Constraint> {
        let is_large = part.size > LONGEST_AUTOMATON || self.auxiliary.contains_key(part);
        let own = is_large.then(|| self.variable_for(part)).flatten();
        self.require(own.as_ref().unwrap_or(part), holds)
    }

    fn within(&mut self, term: &Term, low: i64, high: i64, holds: bool) -> Vec<Constraint> {
        if let Some(each_case) = self.case_by_case(term, low, high, holds) {
            return self.require(&each_case, true);
        }
        let is_sum = matches!(term.operation, Operation::Sum(..));
        let is_equation = holds && low == high;
        let mut flat = match &term.operation {
            _ if self.is_table(term, 3) && self.linear(term, 0).is_none() => term.clone(),
            Operation::Cases(..) => {
                self.variable_for(term).unwrap_or_else(|| self.over_variables(term))
            }
            _ => self.over_variables(term),
        };
        if let Some(sum) = self.linear(&flat, low).filter(|_| is_equation) {
            return sum;
        } else if is_sum && !self.is_table(&flat, 3) {
            flat = self.variable_for(&flat).unwrap_or(flat);
        }
        let condition = self.terms.within(flat, low, high);
        self.test(&condition, holds)
    }

    /// Where one term that has cases is compared with little else, a comparison for each case.
    fn case_by_case(&mut self, term: &Term, low: i64, high: i64, holds: bool) -> Option<Term> {
        let (mut terms, constant) = term.as_sum();
        let has_cases = |(_, it): &(_, Term)| matches!(it.operation, Operation::Cases(..));
        let (weight, chosen) = terms.swap_remove(terms.iter().position(has_cases)?);
        let rest = self.terms.sum(terms, constant);
        let Operation::Cases(cases, otherwise) = &chosen.operation else { return None };
        if !self.is_table(&rest, 1) || self.is_table(&chosen, 2) || chosen.size > LONGEST_AUTOMATON
        {
            return None;
        }
        let some = self.terms.any(cases.iter().map(|[when, _]| when.clone()).collect());
        let last = [self.terms.not(some), otherwise.clone()];
        let of_case = |[when, value]: &[Term; 2]| {
            let whole = self.terms.sum([(1, rest.clone()), (weight, value.clone())], 0);
            let is_within = self.terms.within(whole, low, high);
            let wanted = if holds { is_within } else { self.terms.not(is_within) };
            self.terms.implies(when.clone(), wanted)
        };
        let all = cases.iter().chain([&last]).map(of_case).collect();
        Some(self.terms.all(all))
    }

    fn test(&mut self, condition: &Term, holds: bool) -> Vec<Constraint> {
        if condition.size > LONGEST_AUTOMATON {
            let cause =
                format!("its arithmetic has more than the limit of {LONGEST_AUTOMATON} steps");
            self.terms.fault.get_or_insert(cause);
            return Vec::new();
        }
        let test = Calculation::new(condition, holds);
        match test.cells[..] {
            [] if test.passes(|_| 0) => Vec::new(),
            [] => vec![Constraint::FALSE],
            [cell] => match self.digits(cell).filter(|digit| test.passes(|_| digit.index() as i64))
            {
                digits if digits == self.digits(cell) => Vec::new(),
                digits if digits.is_empty() => vec![Constraint::FALSE],
                digits => vec![Constraint::Clause(vec![(cell, digits)])],
            },
            _ => vec![Constraint::Test(test.into())],
        }
    }
}
