//! Expands an expression.

use super::{Expander, Expanding, fault};
use crate::puzzle::language::check::{AGGREGATES, NAME_ALONE, is_function};
use crate::puzzle::language::geometry;
use crate::puzzle::language::program::{Global, UnknownKind};
use crate::puzzle::language::term::{Binary, Operation, Term};
use crate::puzzle::language::value::{Partial, Value};
use crate::puzzle::syntax::{Clause, Comparison, Expression, Name, Node, Operator};

impl Expander<'_> {
    pub(super) fn value(&mut self, expression: &Expression) -> Expanding<Value> {
        let value = self.deeper(expression.at, |own| own.value_of(expression))?;
        self.spend(1, expression.at).map(|()| value)
    }

    pub(super) fn holds(&mut self, expression: &Expression) -> Expanding<Term> {
        let value = self.value(expression)?;
        self.condition(&value, expression.at)
    }

    fn value_of(&mut self, &Expression { at, ref node }: &Expression) -> Expanding<Value> {
        Ok(match node {
            Node::Number(number) => self.constant(*number),
            Node::Cell(cell) => Value::Cell(*cell),
            Node::Name(name) => self.named(name, at)?,
            Node::Arithmetic(first, rest) => self.arithmetic(first, rest)?,
            Node::Compare(first, rest) => {
                let (mut left, mut all) = ((self.value(first)?, first.at), Vec::new());
                for (comparison, operand) in rest {
                    let right = (self.value(operand)?, operand.at);
                    all.push(self.compare(&left, *comparison, &right)?);
                    left = right;
                }
                Value::Number(self.terms().all(all))
            }
            Node::Not(inner) => self.holds(inner).map(|it| Value::Number(self.terms().not(it)))?,
            Node::And(parts) | Node::Or(parts) => {
                let (is_all, mut all) = (matches!(node, Node::And(_)), Vec::<Term>::new());
                for part in parts {
                    if all.last().is_none_or(|last| last.constant() != Some((!is_all).into())) {
                        all.push(self.holds(part)?);
                    }
                }
                Value::Number(if is_all { self.terms().all(all) } else { self.terms().any(all) })
            }
            Node::If(parts) => match self.holds(&parts[0])? {
                when if when.constant().is_some() => {
                    self.value(&parts[2 - when.range.0 as usize])?
                }
                when => {
                    let otherwise = (self.terms().not(when.clone()), self.value(&parts[2])?);
                    let cases = [(when, self.value(&parts[1])?), otherwise];
                    let always = self.yes();
                    self.choice(cases, always)
                }
            },
            Node::Range(ends) => self.range(ends, at)?,
            Node::List(items) => {
                let items =
                    items.iter().map(|item| self.value(item)).collect::<Expanding<Vec<_>>>()?;
                self.list_of(items)
            }
            Node::Joined(parts) => {
                let (mut items, mut conditions) = (Vec::new(), Vec::new());
                for part in parts {
                    let value = self.value(part)?;
                    let value = if value.is_list() { value } else { self.list_of([value]) };
                    let (own, is_defined) = self.items(&value, part.at)?;
                    items.extend(own);
                    conditions.push(is_defined);
                }
                let is_defined = self.terms().all(conditions);
                self.only_where(is_defined, Value::List(items.into()))
            }
            Node::Each(item, clauses) => {
                let (mut items, mut conditions, always) = (Vec::new(), Vec::new(), self.yes());
                self.each(item, clauses, &always, &mut items, &mut conditions)?;
                let is_defined = self.terms().all(conditions);
                self.only_where(is_defined, Value::List(items.into()))
            }
            Node::Index(parts) => {
                let (list, index) = (self.value(&parts[0])?, self.value(&parts[1])?);
                self.each_case(&list, &mut |own, list| own.index(list, at, &index, parts[1].at))?
            }
            Node::Call(name, arguments) => {
                let values = arguments.iter().map(|it| Ok((self.value(it)?, it.at)));
                match &values.collect::<Expanding<Vec<_>>>()?[..] {
                    cells if !is_function(name) => {
                        let unknown = self.named(name, at)?;
                        self.link(&unknown, cells, at)?
                    }
                    [(list, at)] if AGGREGATES.contains(&&**name) => {
                        self.aggregate(name, list, *at)?
                    }
                    all if AGGREGATES.contains(&&**name) => {
                        let list = self.list_of(all.iter().map(|(value, _)| value.clone()));
                        self.aggregate(name, &list, at)?
                    }
                    all => self.function(name, all)?,
                }
            }
        })
    }

    fn named(&mut self, name: &Name, at: usize) -> Expanding<Value> {
        if let Some((_, value)) = self.frame.locals.iter().rfind(|(own, _)| own == name) {
            return Ok(value.clone());
        }
        let global = self.done.program.global(name, &self.frame.visible).cloned();
        let key = (name.clone(), global.as_ref().map(|global| global.rule));
        if let Some(known) = self.done.named.get(&key) {
            return Ok(known.clone());
        }
        let value = match global {
            Some(global) => match &global.item {
                Global::Unknown(unknown) => self.unknown(*unknown),
                Global::Let(value) => {
                    self.inside(name, at, global.visible, Vec::new(), |own| own.value(value))?
                }
            },
            None => {
                let part = geometry::named(name, self.puzzle, &self.done.program);
                let fixed = self.of_part(part.expect("its names were checked"));
                match self.done.program.regions.filter(|_| matches!(&**name, "boxes" | "houses")) {
                    Some(regions) => Value::List(
                        [self.items(&fixed, at)?.0, self.all_areas(regions)].concat().into(),
                    ),
                    None => fixed,
                }
            }
        };
        self.done.named.insert(key, value.clone());
        Ok(value)
    }

    /// The name of areas, a loop or a path, with cells in brackets after it.
    fn link(&mut self, name: &Value, cells: &[(Value, usize)], at: usize) -> Expanding<Value> {
        let Some(unknown) = name.declared() else { return fault(at, "this name is no function") };
        match (&self.done.program.unknowns[unknown].kind, cells) {
            (UnknownKind::Areas(_), [(a, at)]) => {
                self.each_cell(a, *at, &mut |own, a| Ok(own.area_of(unknown, a)))
            }
            (
                UnknownKind::Areas(_) | UnknownKind::Loop | UnknownKind::Path(_),
                [(a, a_at), (b, b_at)],
            ) => self.each_cell(a, *a_at, &mut |own, a| {
                own.each_cell(b, *b_at, &mut |own, b| Ok(Value::Number(own.joins(unknown, a, b))))
            }),
            _ => fault(at, NAME_ALONE),
        }
    }

    fn arithmetic(
        &mut self,
        first: &Expression,
        rest: &[(Operator, Expression)],
    ) -> Expanding<Value> {
        let value = self.value(first)?;
        let (first, is_defined) = self.operand(&value, first.at)?;
        // A chain has only `+` and `-`, or only the others.
        let (mut sum, mut conditions) = (vec![(1, first)], vec![is_defined]);
        for (operator, operand) in rest {
            let value = self.value(operand)?;
            let (number, is_defined) = self.operand(&value, operand.at)?;
            conditions.push(is_defined);
            let binary = match operator {
                Operator::Add | Operator::Subtract => {
                    sum.push((if *operator == Operator::Add { 1 } else { -1 }, number));
                    continue;
                }
                Operator::Multiply => Binary::Product,
                Operator::Remainder => Binary::Remainder,
                Operator::Divide => {
                    conditions.push(self.terms().truth(number.clone()));
                    Binary::Quotient
                }
            };
            sum[0].1 = self.terms().binary(binary, sum[0].1.clone(), number);
        }
        let result = (self.terms().sum(sum, 0), self.terms().all(conditions));
        Ok(self.partial(result))
    }

    /// A wide sum that is used again gets a variable, so that what is learned of it serves all its uses.
    fn operand(&mut self, value: &Value, at: usize) -> Expanding<Partial<Term>> {
        const NARROWEST: i64 = 16;
        let (number, is_defined) = self.number(value, at)?;
        let is_wide = matches!(&number.operation, Operation::Sum(terms, _) if terms.len() > 1)
            && number.range.1 - number.range.0 >= NARROWEST
            && number.cells.is_none();
        let is_used_again = is_wide && !self.done.used_sums.insert(number.clone());
        let own = is_used_again.then(|| self.done.flat.variable_for(&number)).flatten();
        Ok((own.unwrap_or(number), is_defined))
    }

    fn compare(
        &mut self,
        left: &(Value, usize),
        comparison: Comparison,
        right: &(Value, usize),
    ) -> Expanding<Term> {
        let (low, high, holds) = match comparison {
            Comparison::Equal => (0, 0, true),
            Comparison::Unequal => (0, 0, false),
            Comparison::Less => (i64::MIN, -1, true),
            Comparison::AtMost => (i64::MIN, 0, true),
            Comparison::Greater => (1, i64::MAX, true),
            Comparison::AtLeast => (0, i64::MAX, true),
            Comparison::Is(holds) => {
                let result = self.each_cell(&left.0, left.1, &mut |own, a| {
                    own.each_cell(&right.0, right.1, &mut |own, b| {
                        Ok(own.constant(((a == b) == holds).into()))
                    })
                })?;
                return self.condition(&result, left.1);
            }
            Comparison::In(holds) | Comparison::IsIn(holds) => {
                let is_by_digit = matches!(comparison, Comparison::In(_));
                let same = if is_by_digit { Comparison::Equal } else { Comparison::Is(true) };
                let ((items, has_items), mut found) = (self.items(&right.0, right.1)?, Vec::new());
                for (when, item) in items {
                    let is_same = self.compare(left, same, &(item, right.1))?;
                    found.push(self.terms().both(&when, &is_same));
                }
                let (is_in, (_, is_defined)) =
                    (self.terms().any(found), self.number(&left.0, left.1)?);
                let wanted = if holds { is_in } else { self.terms().not(is_in) };
                return Ok(self.terms().all(vec![has_items, is_defined, wanted]));
            }
        };
        let ((a, has_a), (b, has_b)) =
            (self.operand(&left.0, left.1)?, self.operand(&right.0, right.1)?);
        let terms = self.terms();
        let difference = terms.difference(a, b);
        let is_within = terms.within(difference, low, high);
        let wanted = if holds { is_within } else { terms.not(is_within) };
        Ok(terms.all(vec![has_a, has_b, wanted]))
    }

    fn range(&mut self, [first, last]: &[Expression; 2], at: usize) -> Expanding<Value> {
        let ends = [self.value(first)?, self.value(last)?];
        let ((low, has_low), (high, has_high)) =
            (self.number(&ends[0], first.at)?, self.number(&ends[1], last.at)?);
        self.spend(usize::try_from(high.range.1 - low.range.0).unwrap_or(0), at)?;
        let terms = self.terms();
        let item = |number| {
            let is_in = [
                terms.within(low.clone(), i64::MIN, number),
                terms.within(high.clone(), number, i64::MAX),
            ];
            (terms.all(is_in.into()), Value::Number(terms.number(number)))
        };
        let items = (low.range.0..=high.range.1).map(item).collect();
        let is_defined = terms.both(&has_low, &has_high);
        Ok(self.only_where(is_defined, Value::List(items)))
    }

    /// Adds the items that these clauses give where `when` holds, and what their lists need to have a value.
    fn each(
        &mut self,
        item: &Expression,
        clauses: &[Clause],
        when: &Term,
        items: &mut Vec<(Term, Value)>,
        conditions: &mut Vec<Term>,
    ) -> Expanding<()> {
        match clauses.split_first() {
            _ if when.constant() == Some(0) => {}
            None => items.push((when.clone(), self.value(item)?)),
            Some((Clause::If(condition), rest)) => {
                let holds = self.holds(condition)?;
                let when = self.terms().both(when, &holds);
                self.each(item, rest, &when, items, conditions)?;
            }
            Some((Clause::For(names, list), rest)) => {
                let value = self.value(list)?;
                let (members, is_defined) = self.items(&value, list.at)?;
                conditions.push(self.terms().implies(when.clone(), is_defined));
                for (own, member) in members {
                    let when = self.terms().both(when, &own);
                    self.binding(names, member, list.at, |own| {
                        own.each(item, rest, &when, items, conditions)
                    })?;
                }
            }
        }
        Ok(())
    }

    /// Runs `inner` with a name for the item, or one for each of its parts.
    pub(super) fn binding<T>(
        &mut self,
        names: &[Name],
        item: Value,
        at: usize,
        inner: impl FnOnce(&mut Self) -> Expanding<T>,
    ) -> Expanding<T> {
        let before = self.frame.locals.len();
        for (k, name) in names.iter().enumerate() {
            let part = self.each_case(&item, &mut |_, item| match item {
                _ if names.len() == 1 => Ok(item.clone()),
                Value::List(parts)
                    if parts.len() == names.len()
                        && parts.iter().all(|it| it.0.constant().is_some()) =>
                {
                    Ok(parts[k].1.clone())
                }
                _ => fault(
                    at,
                    format!(
                        "each item of this must be a list of {}, for `{}`",
                        names.len(),
                        names.join(", ")
                    ),
                ),
            })?;
            self.frame.locals.push((name.clone(), part));
        }
        let result = inner(self);
        self.frame.locals.truncate(before);
        result
    }

    fn index(
        &mut self,
        list: &Value,
        at: usize,
        index: &Value,
        index_at: usize,
    ) -> Expanding<Value> {
        if let Some(unknown) = list.declared() {
            return self.each_cell(
                index,
                index_at,
                &mut |own, cell| match own.done.program.unknowns[unknown].kind {
                    UnknownKind::Layer => {
                        Ok(Value::Number(own.unknown_at(unknown, own.puzzle.shape().index(cell))))
                    }
                    UnknownKind::Areas(_) => fault(at, NAME_ALONE),
                    _ => Ok(Value::Number(own.visits(unknown, cell))),
                },
            );
        } else if let Value::List(items) = list
            && items.iter().all(|(when, _)| when.constant().is_some())
        {
            let item = |_: &mut Self, place: i64| Ok(items[place as usize - 1].1.clone());
            return self.each_number(index, (1, items.len() as i64), index_at, &mut { item });
        }
        let ((items, _), (wanted, is_defined)) =
            (self.items(list, at)?, self.number(index, index_at)?);
        self.spend(items.len().pow(2), at)?;
        let (terms, mut cases) = (self.terms(), Vec::new());
        let mut place = terms.number(1);
        for (when, item) in items {
            let is_it = terms.equal(place.clone(), wanted.clone());
            cases.push((terms.all(vec![is_defined.clone(), when.clone(), is_it]), item));
            place = terms.sum([(1, place), (1, when)], 0);
        }
        let has_case = terms.any(cases.iter().map(|(when, _)| when.clone()).collect());
        Ok(self.choice(cases, has_case))
    }
}
