//! Gives unknowns their variables.

use std::ops::Range;

use super::{Expander, Expanding, fault};
use crate::puzzle::cell::Cell;
use crate::puzzle::language::constraint::{Origin, VariablePurpose};
use crate::puzzle::language::flatten::MOST_VALUES;
use crate::puzzle::language::geometry;
use crate::puzzle::language::program::{Declared, UnknownKind};
use crate::puzzle::language::term::Term;
use crate::puzzle::language::value::Value;
use crate::puzzle::syntax::{Declaration, Expression, Node, Sort};

const WIDEST_RANGE: i64 = 1_000_000;

/// The numbers that an unknown may be.
struct Domain {
    low: i64,
    high: i64,
    /// Each run of them, by its ends.
    runs: Vec<(i64, i64)>,
}

impl Expander<'_> {
    /// Returns the positions of the new unknowns.
    pub(super) fn declare(
        &mut self,
        declaration: &Declaration,
        is_top: bool,
        at: usize,
    ) -> Expanding<Range<usize>> {
        if self.is_uncertain {
            return fault(
                at,
                "an unknown cannot be declared for the items of a list that depends on the solution",
            );
        }
        let (first, is_hidden) =
            (self.done.program.unknowns.len(), declaration.is_hidden || !is_top);
        for name in &declaration.names {
            let (name, rule, kind) = (name.clone(), self.rule, UnknownKind::Number);
            let (numbers, edges, constant) = Default::default();
            let blank = Declared { name, rule, is_hidden, kind, numbers, edges, constant };
            let unknown = self.with_variables(blank, &declaration.sort, at)?;
            self.done.program.unknowns.push(unknown);
        }
        self.done.program.declared_at.insert([&self.path[..], &[at]].concat(), first);
        Ok(first..self.done.program.unknowns.len())
    }

    fn with_variables(
        &mut self,
        mut unknown: Declared,
        sort: &Sort,
        at: usize,
    ) -> Expanding<Declared> {
        let shape = self.puzzle.shape();
        if let Sort::Number(range) | Sort::Layer(range) = sort {
            let (domain, is_layer) = (self.domain(range)?, matches!(sort, Sort::Layer(_)));
            unknown.kind = if is_layer { UnknownKind::Layer } else { UnknownKind::Number };
            for _ in 0..if is_layer { shape.cell_count() } else { 1 } {
                self.add_number(&mut unknown, &domain, at)?;
            }
            return Ok(unknown);
        }
        unknown.edges =
            geometry::edges(shape, matches!(sort, Sort::Route { is_diagonal: true, .. }));
        for _ in 0..unknown.edges.len() {
            self.add_number(&mut unknown, &Domain { low: 0, high: 1, runs: vec![(0, 1)] }, at)?;
        }
        let flags = Vec::from_iter(unknown.numbers.iter().map(|parts| parts[0].1));
        let edges = (&unknown.edges[..], &flags[..]);
        unknown.kind = match sort {
            Sort::Route { ends: Some(ends), .. } => {
                UnknownKind::Path([self.end(&ends[0])?, self.end(&ends[1])?])
            }
            Sort::Regions => self.new_areas(edges, (shape.side(), shape.side()), true, at)?,
            Sort::Areas(None) => self.new_areas(edges, (1, shape.cell_count()), false, at)?,
            Sort::Areas(Some(sizes)) => match self.domain(sizes)? {
                Domain { low: low @ 1.., high, runs } if runs.len() == 1 => {
                    self.new_areas(edges, (low as usize, high as usize), false, at)?
                }
                _ => {
                    return fault(
                        sizes.at,
                        "expected a range of sizes from 1 up, such as `2..5` or `4..4`",
                    );
                }
            },
            _ => UnknownKind::Loop,
        };
        Ok(unknown)
    }

    fn end(&mut self, end: &Expression) -> Expanding<Cell> {
        let value = self.value(end)?;
        match self.each_cell(&value, end.at, &mut |_, cell| Ok(Value::Cell(cell)))? {
            Value::Cell(cell) => Ok(cell),
            _ => fault(
                end.at,
                "a path's end must be a cell of the grid that does not depend on the solution",
            ),
        }
    }

    /// A wide range is counted from its start, in decimal figures.
    fn add_number(&mut self, unknown: &mut Declared, domain: &Domain, at: usize) -> Expanding<()> {
        let (&Domain { low, high, ref runs }, flat) = (domain, &mut self.done.flat);
        let purpose =
            if unknown.is_hidden { VariablePurpose::Hidden } else { VariablePurpose::Shown };
        let is_wide = high - low >= MOST_VALUES;
        let weights = (0..=(high - low).max(1).ilog10()).map(|place| 10i64.pow(place));
        let figures = weights.map(|weight| (weight, (0, ((high - low) / weight).min(9))));
        let ranges = if is_wide { figures.collect() } else { vec![(1, (low, high))] };
        let parts = Vec::from_iter(
            ranges.into_iter().map(|(weight, range)| (weight, flat.variable(range, purpose).0)),
        );
        let first = parts[0].1;
        unknown.constant = if is_wide { low } else { 0 };
        unknown.numbers.push(parts);
        if is_wide {
            let number = flat.number_of(unknown, unknown.numbers.len() - 1);
            let runs = runs
                .iter()
                .map(|&(low, high)| flat.terms.within(number.clone(), low, high))
                .collect();
            let is_allowed = flat.terms.any(runs);
            let constraints = flat.require(&is_allowed, true);
            flat.constraints.extend(constraints.into_iter().map(|it| (Origin::Defines(first), it)));
        } else {
            let offset = flat.variables[flat.variables.len() - 1].offset;
            let is_listed =
                |number: i64| runs.iter().any(|&(low, high)| (low..=high).contains(&number));
            flat.narrow(first, |digit| is_listed(offset + digit.index() as i64));
        }
        self.spend(1 + runs.len(), at)
    }

    fn domain(&mut self, range: &Expression) -> Expanding<Domain> {
        let at = range.at;
        let fixed = |own: &mut Self, value: &Value| match own.number(value, at)? {
            (number, is_defined)
                if is_defined.constant() == Some(1) && number.constant().is_some() =>
            {
                Ok(number.range.0)
            }
            _ => fault(
                at,
                "an unknown's range cannot depend on the solution; `require` can narrow it",
            ),
        };
        let mut runs = Vec::new();
        if let Node::Range(ends) = &range.node {
            let [low, high] = [self.value(&ends[0])?, self.value(&ends[1])?];
            runs.push((fixed(self, &low)?, fixed(self, &high)?));
        } else {
            let list = self.value(range)?;
            for (when, item) in self.items(&list, at)?.0 {
                let item = self.only_where(when, item);
                runs.push(fixed(self, &item).map(|number| (number, number))?);
            }
        }
        runs.sort_unstable();
        runs.dedup_by(|next, run| (next.0 <= run.1 + 1).then(|| run.1 = next.1).is_some());
        match runs.first().zip(runs.last()).map(|(first, last)| (first.0, last.1)) {
            Some((low, high)) if high - low > WIDEST_RANGE => {
                fault(at, format!("this range is wider than the limit of {WIDEST_RANGE}"))
            }
            Some((low, high)) if low <= high => Ok(Domain { low, high, runs }),
            _ => fault(at, "this range has no numbers in it"),
        }
    }

    pub(super) fn unknown(&mut self, unknown: usize) -> Value {
        match self.done.program.unknowns[unknown].kind {
            UnknownKind::Number => Value::Number(self.unknown_at(unknown, 0)),
            _ => Value::Declared(unknown),
        }
    }

    pub(super) fn unknown_at(&mut self, unknown: usize, place: usize) -> Term {
        self.done.flat.number_of(&self.done.program.unknowns[unknown], place)
    }
}
