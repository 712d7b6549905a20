//! Expands the language's functions and aggregates.

use super::{Expander, Expanding};
use crate::puzzle::cell::Cell;
use crate::puzzle::language::geometry;
use crate::puzzle::language::term::{Binary, Term};
use crate::puzzle::language::value::Value;

const ANY_NUMBER: (i64, i64) = (i64::MIN, i64::MAX);

impl Expander<'_> {
    /// Each argument comes with its place.
    pub(super) fn function(
        &mut self,
        name: &str,
        arguments: &[(Value, usize)],
    ) -> Expanding<Value> {
        let (&(ref first, at), puzzle) = (&arguments[0], self.puzzle);
        let shape = puzzle.shape();
        match (name, &arguments[1..]) {
            ("abs", _) => {
                let (number, is_defined) = self.number(first, at)?;
                let result = (self.terms().abs(number), is_defined);
                Ok(self.partial(result))
            }
            ("value", _) => self.counted_as(first, at),
            ("len", _) => {
                let (items, is_defined) = self.items(first, at)?;
                let length = self.terms().sum(items.into_iter().map(|(when, _)| (1, when)), 0);
                let length = self.limited_by_area(length);
                Ok(self.partial((length, is_defined)))
            }
            ("reverse", _) => self.each_case(first, &mut |own, list| {
                Ok(Value::List(own.items(list, at)?.0.into_iter().rev().collect()))
            }),
            ("adjacent", _) => self.each_case(first, &mut |own, list| own.adjacent(list, at)),
            ("cell", [(column, column_at)]) => {
                self.each_number(first, (1, shape.rows() as i64), at, &mut |own, row| {
                    own.each_number(
                        column,
                        (1, shape.columns() as i64),
                        *column_at,
                        &mut |own, column| {
                            Ok(geometry::cell(row, column, puzzle)
                                .map_or_else(|| own.nothing(), Value::Cell))
                        },
                    )
                })
            }
            ("windows", [(width, width_at)]) => {
                self.each_number(first, ANY_NUMBER, at, &mut |own, height| {
                    own.each_number(width, ANY_NUMBER, *width_at, &mut |own, width| {
                        let mut windows = Vec::new();
                        for window in geometry::windows(height, width, puzzle) {
                            windows.push(own.of_part(window));
                            own.spend(1, at)?;
                        }
                        Ok(own.list_of(windows))
                    })
                })
            }
            ("ray", [(down, down_at), (right, right_at)]) => {
                self.each_cell(first, at, &mut |own, cell| {
                    own.each_number(down, ANY_NUMBER, *down_at, &mut |own, down| {
                        own.each_number(right, ANY_NUMBER, *right_at, &mut |own, right| {
                            Ok(own.of_part(geometry::of_cell(name, cell, &[down, right], puzzle)))
                        })
                    })
                })
            }
            ("position", [(cell, cell_at)]) => self.each_cell(cell, *cell_at, &mut |own, cell| {
                own.position(first, cell, at).map(Value::Number)
            }),
            _ => self.each_cell(first, at, &mut |own, cell| {
                Ok(match own.done.program.regions.filter(|_| name == "box") {
                    Some(regions) => own.area_of(regions, cell),
                    None => own.of_part(geometry::of_cell(name, cell, &[], puzzle)),
                })
            }),
        }
    }

    /// A number counts as itself, and a list item by item.
    fn counted_as(&mut self, value: &Value, at: usize) -> Expanding<Value> {
        self.each_case(value, &mut |own, value| match value {
            &Value::Cell(cell) => own.value_of_cell(cell, at),
            Value::List(items) => {
                let counted =
                    |(when, item): &(Term, Value)| Ok((when.clone(), own.counted_as(item, at)?));
                Ok(Value::List(items.iter().map(counted).collect::<Expanding<_>>()?))
            }
            _ => Ok(value.clone()),
        })
    }

    fn value_of_cell(&mut self, cell: Cell, at: usize) -> Expanding<Value> {
        let count = self.frame.values.unwrap_or(self.done.program.values.len());
        let Some(last) = count.checked_sub(1) else {
            return Ok(Value::Number(self.done.flat.digit_of(cell)));
        };
        if let Some(known) = self.done.values.get(&(last, cell)) {
            return Ok(known.clone());
        }
        let rule = self.done.program.values[last].clone();
        let (name, expression) = &rule.item;
        let locals = vec![(name.clone(), Value::Cell(cell))];
        let value = self.inside("value", at, rule.visible.clone(), locals, |own| {
            own.frame.values = Some(last);
            let value = own.value(expression)?;
            own.number(&value, expression.at).map(|number| own.partial(number))
        })?;
        self.done.values.insert((last, cell), value.clone());
        Ok(value)
    }

    /// Two items are next to each other where those between them are left out.
    fn adjacent(&mut self, list: &Value, at: usize) -> Expanding<Value> {
        let ((items, _), mut pairs) = (self.items(list, at)?, Vec::new());
        for (k, (when, first)) in items.iter().enumerate() {
            let mut is_waiting = when.clone();
            for (own, second) in &items[k + 1..] {
                if is_waiting.constant() == Some(0) {
                    break;
                }
                self.spend(1, at)?;
                let pair = self.list_of([first.clone(), second.clone()]);
                pairs.push((self.terms().both(&is_waiting, own), pair));
                let is_absent = self.terms().not(own.clone());
                is_waiting = self.terms().both(&is_waiting, &is_absent);
            }
        }
        Ok(Value::List(pairs.into()))
    }

    pub(super) fn aggregate(&mut self, name: &str, list: &Value, at: usize) -> Expanding<Value> {
        let (items, is_defined) = self.items(list, at)?;
        let (mut numbers, mut conditions) = (Vec::new(), vec![is_defined]);
        for (when, item) in items {
            let number = match name {
                "count" | "all" | "any" | "run" => self.condition(&item, at)?,
                _ => {
                    let (number, is_defined) = self.number(&item, at)?;
                    conditions.push(self.terms().implies(when.clone(), is_defined));
                    number
                }
            };
            numbers.push((when, number));
        }
        self.spend(if name == "run" { numbers.len().pow(2) } else { 0 }, at)?;
        let terms = self.terms();
        // What an item that is left out counts as.
        let neutral = match name {
            "product" | "all" => 1,
            "min" => numbers.iter().map(|(_, it)| it.range.1).max().unwrap_or(0),
            "max" => numbers.iter().map(|(_, it)| it.range.0).min().unwrap_or(0),
            _ => 0,
        };
        let neutral = terms.number(neutral);
        let counted = |(when, number): &(Term, Term)| match name {
            "all" => terms.implies(when.clone(), number.clone()),
            _ => terms.cases(vec![[when.clone(), number.clone()]], neutral.clone()),
        };
        let mut all = Vec::from_iter(numbers.iter().map(counted));
        let result = match name {
            "distinct" => {
                let is_defined = terms.all(conditions);
                return Ok(self.only_where(is_defined, Value::Distinct(numbers.into())));
            }
            "sum" | "count" => terms.sum(all.into_iter().map(|number| (1, number)), 0),
            "all" => terms.all(all),
            "any" => terms.any(all),
            "product" => all.into_iter().fold(neutral, |a, b| terms.binary(Binary::Product, a, b)),
            "run" => {
                let (mut goes_on, mut reached) = (terms.number(1), Vec::new());
                for (when, holds) in numbers {
                    let is_no_stop = terms.implies(when.clone(), holds);
                    goes_on = terms.both(&goes_on, &is_no_stop);
                    reached.push((1, terms.both(&goes_on, &when)));
                }
                terms.sum(reached, 0)
            }
            _ => {
                conditions.push(terms.any(numbers.into_iter().map(|(when, _)| when).collect()));
                let binary = if name == "min" { Binary::Min } else { Binary::Max };
                while all.len() > 1 {
                    let join = |pair: &[Term]| {
                        terms.binary(binary, pair[0].clone(), pair[pair.len() - 1].clone())
                    };
                    all = all.chunks(2).map(join).collect();
                }
                all.pop().unwrap_or(neutral)
            }
        };
        let is_defined = terms.all(conditions);
        let result = self.limited_by_area(result);
        Ok(self.partial((result, is_defined)))
    }
}
