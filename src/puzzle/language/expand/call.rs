//! Expands the use of a named rule.

use super::{Expander, Expanding, fault};
use crate::puzzle::cell::Cell;
use crate::puzzle::kinds::RuleKind;
use crate::puzzle::language::built_in;
use crate::puzzle::language::constraint::Constraint;
use crate::puzzle::language::named::{Argument, Call, Piece, by_definition, weighted};
use crate::puzzle::language::program::{Named, Visible, arguments};
use crate::puzzle::language::term::Term;
use crate::puzzle::language::value::Value;
use crate::puzzle::rule::Rule;
use crate::puzzle::syntax::{Definition, Name, Operand};

type Constraints = Expanding<Vec<Constraint>>;

impl Expander<'_> {
    pub(super) fn call(&mut self, name: &Name, operands: &[Operand], at: usize) -> Constraints {
        let named =
            self.done.program.rule(name, &self.frame.visible).expect("its names were checked");
        let (definition, visible) = match &named {
            Named::Defined(own) => (&*own.item, own.visible.clone()),
            Named::BuiltIn(definition) => (*definition, 0..0),
            Named::Kind(kind) => {
                let mut values = Vec::new();
                for (place, operand) in operands.iter().enumerate() {
                    let value = operand.value.as_ref().filter(|_| operand.literal.is_none());
                    values
                        .push(value.map(|it| self.value(weighted(kind, place, it).1)).transpose()?);
                }
                return self.of_kind(kind, operands, values, at);
            }
        };
        let values = arguments(definition, operands, at)?.into_iter().map(|it| self.value(&it));
        let values = values.collect::<Expanding<Vec<_>>>()?;
        if let (Named::BuiltIn(_), Some(Value::List(cells))) = (&named, values.last())
            && let Some(cause) = built_in::misfit(name, self.puzzle.shape(), cells.len())
        {
            return fault(at, format!("`{name}` does not fit: {cause}"));
        }
        if let Named::Defined(_) = named {
            return self.run(definition, visible, values, at);
        }
        self.done.shown.built_in.insert(name.clone());
        self.built_in(|own| own.run(definition, visible, values, at))
    }

    fn run(
        &mut self,
        definition: &Definition,
        visible: Visible,
        values: Vec<Value>,
        at: usize,
    ) -> Constraints {
        let locals = definition.parameters.iter().cloned().zip(values).collect();
        self.path.push(at);
        let result =
            self.inside(&definition.name, at, visible, locals, |own| own.step(&definition.body));
        self.path.pop();
        result
    }

    /// `values` has those of the operands that are not literal.
    fn of_kind(
        &mut self,
        kind: &'static RuleKind,
        operands: &[Operand],
        values: Vec<Option<Value>>,
        at: usize,
    ) -> Constraints {
        let mut pieces = Vec::new();
        for (place, (operand, value)) in operands.iter().zip(&values).enumerate() {
            let Some(value) = value else {
                pieces.push(Vec::from_iter(operand.literal.clone().map(Piece::Literal)));
                continue;
            };
            // A cell that the solution picks gives a rule for each that it may be.
            if let Some(cases) = self.first_choice(value) {
                let some = self.terms().any(cases.iter().map(|(when, _)| when.clone()).collect());
                let mut all = self.done.flat.require(&some, true);
                for (when, chosen) in cases {
                    let mut values = values.clone();
                    values[place] = Some(chosen);
                    let inner = |own: &mut Self| {
                        own.deeper(at, |own| own.of_kind(kind, operands, values, at))
                    };
                    all.extend(self.only_if(&when, inner)?);
                }
                return Ok(all);
            }
            pieces.push(self.pieces(value, operand.at)?);
        }
        self.spend(pieces.iter().map(Vec::len).sum(), at)?;
        let call = Call::new(kind, at, operands, pieces);
        match call.numbers_for_cells(operands) {
            Some(at) => fault(at, "these are numbers: expected a cell, as in r1c2"),
            None => self.of_call(&call, at),
        }
    }

    /// What the value is for each case of the first choice in it, unless that is only between numbers.
    fn first_choice(&mut self, value: &Value) -> Option<Vec<(Term, Value)>> {
        match value {
            Value::Choice(cases, _)
                if cases.len() > 1 && cases.iter().all(|it| matches!(it.1, Value::Number(_))) =>
            {
                let (number, is_defined) = self.number(value, 0).ok()?;
                Some(vec![(is_defined, Value::Number(number))])
            }
            Value::Choice(cases, _) => Some(cases.to_vec()),
            Value::List(items) => items.iter().enumerate().find_map(|(k, (_, item))| {
                let with = |(when, chosen)| {
                    let mut items = items.to_vec();
                    items[k].1 = chosen;
                    (when, Value::List(items.into()))
                };
                Some(self.first_choice(item)?.into_iter().map(with).collect())
            }),
            _ => None,
        }
    }

    fn pieces(&mut self, value: &Value, at: usize) -> Expanding<Vec<Piece<Term>>> {
        let Value::List(items) = value else {
            return Ok(vec![match *value {
                Value::Cell(cell) => Piece::Cell(cell),
                _ => Piece::Number(self.number(value, at)?.0),
            }]);
        };
        let mut pieces = Vec::new();
        for (k, (when, item)) in items.iter().enumerate() {
            if when.constant().is_none() {
                let cause = "which items this list has depends on the solution, and a named rule needs to \
                             know its cells; say it with `require`, as in `require sum(…) = 10`";
                return fault(at, cause);
            }
            pieces.extend((k > 0 && item.is_list()).then(|| Piece::Literal("/".to_owned())));
            pieces.extend(self.pieces(item, at)?);
        }
        Ok(pieces)
    }

    fn of_call(&mut self, call: &Call<Term>, at: usize) -> Constraints {
        let unknown = call.numbers.iter().position(|number| number.constant().is_none());
        if unknown.is_some() || !call.extras.is_empty() {
            self.needs_formula();
        }
        if let Some(k) = unknown {
            // Any number tells what kind of rule it is.
            let rules =
                call.rules(&[1], Cell::extra, self.puzzle).ok().filter(|_| call.numbers.len() == 1);
            if call.extras.is_empty() && !self.is_conditional {
                rules.iter().flatten().for_each(|rule| self.draw_without_number(rule));
            }
            if let Some([rule]) = rules.as_deref()
                && !rule.depends_on_others()
                && let Some(uses) = by_definition(rule, true, (self.puzzle, &self.done.program))
            {
                return self.by_uses(uses, call.numbers.first(), &call.extras, at);
            }
            return self.number_by_number(call, k, at);
        }
        let numbers = Vec::from_iter(call.numbers.iter().map(|number| number.range.0));
        let rules = call.rules(&numbers, Cell::extra, self.puzzle)?;
        if call.extras.is_empty() && !self.is_conditional && !self.is_built_in {
            self.done.drawn.extend(rules.iter().map(|rule| (self.rule, rule.clone())));
        }
        let no_digit = call.extras.iter().find(|extra| !self.done.flat.are_digits(extra.range));
        if no_digit.is_none() && !rules.iter().any(|rule| rule.needs_definition(&self.done.program))
        {
            let cells = Vec::from_iter(call.extras.iter().map(|it| self.done.flat.cell_for(it)));
            // Two operands may turn out to be one, which some rules refuse.
            if let Ok(rules) = call.rules(&numbers, |k| cells[k], self.puzzle) {
                return Ok(rules.into_iter().map(Constraint::Rule).collect());
            }
        }
        let mut all = Vec::new();
        for rule in &rules {
            all.extend(match (by_definition(rule, false, (self.puzzle, &self.done.program)), no_digit) {
                (None, Some(extra)) => {
                    let (name, (low, high)) = (call.name(), extra.range);
                    return fault(at, format!("`{name}` takes only digits, and one of these may be {low} to {high}"));
                }
                (uses, _) => self.restated(rule, uses, &call.extras, at)?,
            });
        }
        Ok(all)
    }

    /// The rule holds with one of the values that this number of it may have.
    fn number_by_number(&mut self, call: &Call<Term>, k: usize, at: usize) -> Constraints {
        let (mut branches, number) = (Vec::new(), &call.numbers[k]);
        for value in number.range.0..=number.range.1 {
            self.spend(50, at)?;
            let mut call = call.clone();
            call.numbers[k] = self.terms().number(value);
            let least = Vec::from_iter(
                call.numbers
                    .iter()
                    .map(|it| it.constant().unwrap_or(self.puzzle.shape().highest())),
            );
            if call.rules(&least, Cell::extra, self.puzzle).is_ok() {
                let is_it = self.terms().within(number.clone(), value, value);
                let rule = self.conditionally(|own| own.of_call(&call, at))?;
                branches.push([self.done.flat.require(&is_it, true), rule].concat());
            }
        }
        Ok(Constraint::any(branches))
    }

    /// A rule of the puzzle's own list, or a part of one.
    pub(super) fn of_rule(&mut self, rule: &Rule) -> Constraints {
        match rule {
            Rule::Require(condition) => self.step(condition.0.step()),
            Rule::Either(branches) => {
                let branch = |rules: &Vec<Rule>| {
                    let all = rules.iter().map(|rule| self.conditionally(|own| own.of_rule(rule)));
                    Ok(all.collect::<Expanding<Vec<_>>>()?.concat())
                };
                Ok(Constraint::any(branches.iter().map(branch).collect::<Expanding<_>>()?))
            }
            _ if rule.needs_definition(&self.done.program) => self.restated(
                rule,
                by_definition(rule, false, (self.puzzle, &self.done.program)),
                &[],
                0,
            ),
            _ => Ok(vec![Constraint::Rule(rule.clone())]),
        }
    }

    fn restated(
        &mut self,
        rule: &Rule,
        uses: Option<Vec<(&'static str, Vec<Argument>)>>,
        extras: &[Term],
        at: usize,
    ) -> Constraints {
        self.done.has_read_marks |= rule.depends_on_others();
        let Some(uses) = uses else {
            let why = match self.done.program.values.is_empty() {
                true if self.done.program.regions.is_some() => "with unknown regions",
                true => "where houses are missing, or with one operand twice",
                false => "under `value`",
            };
            return fault(
                at,
                format!("the {} cannot be used {why}; say it with `require`", rule.kind()),
            );
        };
        self.by_uses(uses, None, extras, at)
    }

    fn by_uses(
        &mut self,
        uses: Vec<(&'static str, Vec<Argument>)>,
        number: Option<&Term>,
        extras: &[Term],
        at: usize,
    ) -> Constraints {
        let mut all = Vec::new();
        for (name, arguments) in uses {
            let values = arguments.iter().map(|it| self.argument(it, number, extras)).collect();
            all.extend(self.built_in(|own| own.run(built_in::definition(name), 0..0, values, at))?);
        }
        Ok(all)
    }

    fn argument(&mut self, argument: &Argument, number: Option<&Term>, extras: &[Term]) -> Value {
        match argument {
            Argument::Number(number) => self.constant(*number),
            Argument::Unknown => {
                Value::Number(number.expect("the rule has an unknown number").clone())
            }
            Argument::Cell(cell) => {
                cell.extra_index().map_or(Value::Cell(*cell), |k| Value::Number(extras[k].clone()))
            }
            Argument::List(items) => {
                let items =
                    Vec::from_iter(items.iter().map(|it| self.argument(it, number, extras)));
                self.list_of(items)
            }
        }
    }
}
