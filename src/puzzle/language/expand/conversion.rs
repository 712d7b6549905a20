//! Turns one kind of value into another: a cell into a number, or a number into a condition.

use itertools::Itertools;

use super::{Expander, Expanding, fault};
use crate::puzzle::cell::Cell;
use crate::puzzle::language::check::{LIST_FOR_NUMBER, NAME_ALONE, NUMBER_FOR_LIST};
use crate::puzzle::language::geometry::Part;
use crate::puzzle::language::term::Term;
use crate::puzzle::language::value::{Partial, Value};

impl Expander<'_> {
    pub(super) fn yes(&mut self) -> Term {
        self.terms().number(1)
    }

    pub(super) fn constant(&mut self, number: i64) -> Value {
        Value::Number(self.terms().number(number))
    }

    pub(super) fn list_of(&mut self, items: impl IntoIterator<Item = Value>) -> Value {
        let yes = self.yes();
        Value::List(items.into_iter().map(|item| (yes.clone(), item)).collect())
    }

    pub(super) fn of_part(&mut self, part: Part) -> Value {
        self.done.steps += 1;
        match part {
            Part::Number(number) => self.constant(number),
            Part::Cell(cell) => Value::Cell(cell),
            Part::List(parts) => {
                let items = Vec::from_iter(parts.into_iter().map(|part| self.of_part(part)));
                self.list_of(items)
            }
        }
    }

    /// `has_case` says whether any of the conditions holds.
    pub(super) fn choice(
        &mut self,
        cases: impl IntoIterator<Item = (Term, Value)>,
        has_case: Term,
    ) -> Value {
        let (mut all, mut conditions) = (Vec::new(), vec![has_case]);
        for (when, value) in cases {
            match (when.constant(), value) {
                (Some(0), _) => {}
                (Some(_), value) => return value,
                (None, Value::Choice(inner, is_defined)) => {
                    all.extend(
                        inner
                            .iter()
                            .map(|(own, value)| (self.terms().both(&when, own), value.clone())),
                    );
                    conditions.push(self.terms().implies(when, is_defined));
                }
                (None, value) => all.push((when, value)),
            }
        }
        self.done.steps += all.len();
        let is_defined =
            if all.is_empty() { self.terms().number(0) } else { self.terms().all(conditions) };
        Value::Choice(all.into(), is_defined)
    }

    pub(super) fn only_where(&mut self, is_defined: Term, value: Value) -> Value {
        self.choice([(is_defined.clone(), value)], is_defined)
    }

    pub(super) fn nothing(&mut self) -> Value {
        Value::Choice([].into(), self.terms().number(0))
    }

    pub(super) fn partial(&mut self, (number, is_defined): Partial<Term>) -> Value {
        self.only_where(is_defined, Value::Number(number))
    }

    /// Applies a function to each thing that the value may be.
    pub(super) fn each_case(
        &mut self,
        value: &Value,
        apply: &mut dyn FnMut(&mut Self, &Value) -> Expanding<Value>,
    ) -> Expanding<Value> {
        let Value::Choice(cases, is_defined) = value else { return apply(self, value) };
        let mut results = Vec::new();
        for (when, value) in cases.iter() {
            results.push((when.clone(), apply(self, value)?));
        }
        Ok(self.choice(results, is_defined.clone()))
    }

    /// The same for each cell that it may be.
    pub(super) fn each_cell(
        &mut self,
        value: &Value,
        at: usize,
        apply: &mut dyn FnMut(&mut Self, Cell) -> Expanding<Value>,
    ) -> Expanding<Value> {
        self.each_case(value, &mut |own, value| match (value, value.only_item()) {
            (_, Some(item)) => own.each_cell(item, at, apply),
            (&Value::Cell(cell), _) => apply(own, cell),
            (Value::List(_), _) => fault(at, LIST_FOR_NUMBER),
            _ => fault(at, "this is a number: expected a cell; `cell(row, column)` makes one"),
        })
    }

    /// The same for each number in a range that it may be. Outside the range there is no value.
    pub(super) fn each_number(
        &mut self,
        value: &Value,
        (low, high): (i64, i64),
        at: usize,
        apply: &mut dyn FnMut(&mut Self, i64) -> Expanding<Value>,
    ) -> Expanding<Value> {
        let ((term, is_defined), mut cases) = (self.number(value, at)?, Vec::new());
        for number in low.max(term.range.0)..=high.min(term.range.1) {
            self.spend(1, at)?;
            let is_it = self.terms().within(term.clone(), number, number);
            cases.push((self.terms().both(&is_defined, &is_it), apply(self, number)?));
        }
        let is_within = self.terms().within(term, low, high);
        let has_case = self.terms().both(&is_defined, &is_within);
        Ok(self.choice(cases, has_case))
    }

    /// A cell is its digit.
    pub(super) fn number(&mut self, value: &Value, at: usize) -> Expanding<Partial<Term>> {
        let number = match (value, value.only_item()) {
            (_, Some(item)) => return self.number(item, at),
            (Value::Number(term), _) => term.clone(),
            (&Value::Cell(cell), _) => self.done.flat.digit_of(cell),
            (Value::Distinct(items), _) => {
                let counted = match self.by_number(items, at)? {
                    Some(places) => places.into_iter().map(|it| self.terms().any(it)).collect(),
                    None => self.firsts(items, at)?,
                };
                self.terms().sum(counted.into_iter().map(|counts| (1, counts)), 0)
            }
            (Value::List(_), _) => return fault(at, LIST_FOR_NUMBER),
            (Value::Declared(_), _) => return fault(at, NAME_ALONE),
            (Value::Choice(cases, is_defined), _) => {
                let (mut numbers, mut conditions) = (Vec::new(), vec![is_defined.clone()]);
                for (when, value) in cases.iter() {
                    let (number, is_defined) = self.number(value, at)?;
                    conditions.push(self.terms().implies(when.clone(), is_defined));
                    numbers.push([when.clone(), number]);
                }
                let last = numbers.pop().map_or_else(|| self.terms().number(0), |[_, last]| last);
                return Ok((self.terms().cases(numbers, last), self.terms().all(conditions)));
            }
        };
        Ok((number, self.yes()))
    }

    /// For each number, that each item is there and has it. `None` unless that is less work than comparing all
    /// pairs of items.
    fn by_number(
        &mut self,
        items: &[(Term, Term)],
        at: usize,
    ) -> Expanding<Option<Vec<Vec<Term>>>> {
        let ends = items.iter().flat_map(|(_, number)| [number.range.0, number.range.1]);
        let range = ends.minmax().into_option();
        let Some((low, high)) = range.filter(|(low, high)| high - low < items.len() as i64) else {
            return Ok(None);
        };
        self.spend(items.len() * (high - low) as usize, at)?;
        let terms = self.terms();
        let places = |value| {
            let has_it = |(when, number): &(Term, Term)| {
                let is_it = terms.within(number.clone(), value, value);
                terms.both(when, &is_it)
            };
            items.iter().map(has_it).collect()
        };
        Ok(Some((low..=high).map(places).collect()))
    }

    /// For each item, that it is there and no earlier one has its number.
    fn firsts(&mut self, items: &[(Term, Term)], at: usize) -> Expanding<Vec<Term>> {
        self.spend(items.len().pow(2), at)?;
        let terms = self.terms();
        let is_first = |(k, (when, number)): (usize, &(Term, Term))| {
            let differs = |(own, earlier): &(Term, Term)| {
                let is_equal = terms.equal(earlier.clone(), number.clone());
                let is_repeat = terms.both(own, &is_equal);
                terms.not(is_repeat)
            };
            let all = items[..k].iter().map(differs).chain([when.clone()]).collect();
            terms.all(all)
        };
        Ok(items.iter().enumerate().map(is_first).collect())
    }

    /// What has no value is false.
    pub(super) fn condition(&mut self, value: &Value, at: usize) -> Expanding<Term> {
        match (value, value.only_item()) {
            (_, Some(item)) => self.condition(item, at),
            (Value::Distinct(items), _) => {
                if let Some(places) = self.by_number(items, at)? {
                    let is_once = |places: Vec<Term>| {
                        let count = self.terms().sum(places.into_iter().map(|it| (1, it)), 0);
                        let count = self.limited_by_area(count);
                        self.terms().within(count, 0, 1)
                    };
                    let all = places.into_iter().map(is_once).collect();
                    return Ok(self.terms().all(all));
                }
                let firsts = self.firsts(items, at)?.into_iter().zip(items.iter());
                let terms = self.terms();
                let all = firsts.map(|(it, (when, _))| terms.implies(when.clone(), it)).collect();
                Ok(terms.all(all))
            }
            (Value::Choice(cases, is_defined), _) => {
                let mut all = vec![is_defined.clone()];
                for (when, value) in cases.iter() {
                    let holds = self.condition(value, at)?;
                    all.push(self.terms().implies(when.clone(), holds));
                }
                Ok(self.terms().all(all))
            }
            _ => self.number(value, at).map(|(number, _)| self.terms().truth(number)),
        }
    }

    pub(super) fn items(
        &mut self,
        value: &Value,
        at: usize,
    ) -> Expanding<Partial<Vec<(Term, Value)>>> {
        let (mut items, is_defined) = match value {
            Value::List(items) => (items.to_vec(), self.yes()),
            Value::Choice(_, is_defined) => (Vec::new(), is_defined.clone()),
            Value::Declared(_) => return fault(at, NAME_ALONE),
            _ => return fault(at, NUMBER_FOR_LIST),
        };
        if let Value::Choice(cases, _) = value {
            for (when, list) in cases.iter() {
                for (own, item) in self.items(list, at)?.0 {
                    items.push((self.terms().both(when, &own), item));
                }
            }
        }
        self.spend(items.len(), at).map(|()| (items, is_defined))
    }
}
