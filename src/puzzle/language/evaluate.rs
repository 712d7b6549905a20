//! Runs a statement on a filled grid, as it was written. This is what `verify` goes by.

use std::collections::HashMap;
use std::rc::Rc;

use super::assigned::{Assigned, Links};
use super::built_in;
use super::check::{AGGREGATES, is_function};
use super::geometry::{self, Part};
use super::named::{Argument, Call, Piece, by_definition, weighted};
use super::program::{Declared, Global, Named, Path, Program, UnknownKind, Visible, arguments};
use crate::puzzle::Puzzle;
use crate::puzzle::cell::Cell;
use crate::puzzle::digit::DigitSet;
use crate::puzzle::grid::Grid;
use crate::puzzle::kinds::RuleKind;
use crate::puzzle::meaning::Definitions;
use crate::puzzle::rule::{Rule, RuleIndex};
use crate::puzzle::syntax::{
    Action, Clause, Comparison, Declaration, Definition, Expression, Name, Node, Operand, Operator,
    Sort, Step,
};

/// An unknown's links, with the areas that they make.
type Joined = (Links, Vec<Vec<Cell>>);

#[derive(Clone)]
enum Value {
    Number(i64),
    Cell(Cell),
    List(Rc<[Value]>),
    /// A layer, areas, a loop or a path.
    Declared(usize),
    /// How many different numbers a list has, and its length.
    Distinct(i64, i64),
    /// What is past the end of a list, and whatever is worked out from that.
    Nothing,
}

/// It needs a cell or an unknown that the grid leaves blank.
struct Blank;

type Evaluated<T> = Result<T, Blank>;

#[derive(Default)]
struct Frame {
    locals: Vec<(Name, Value)>,
    visible: Visible,
    /// Inside a `value` statement, how many came before it.
    values: Option<usize>,
}

pub(in crate::puzzle) struct Evaluator<'a> {
    puzzle: &'a Puzzle,
    program: &'a Program,
    grid: &'a Grid,
    assigned: Assigned,
    definitions: Definitions<'a>,
    frame: Frame,
    path: Path,
    named: HashMap<(Name, Option<RuleIndex>), Value>,
    /// By unknown.
    links: HashMap<usize, Rc<Joined>>,
    /// The cells whose digits the last `require` or named rule has read.
    read: Vec<Cell>,
}

impl From<Part> for Value {
    fn from(part: Part) -> Self {
        match part {
            Part::Number(number) => Self::Number(number),
            Part::Cell(cell) => Self::Cell(cell),
            Part::List(parts) => Self::List(parts.into_iter().map(Self::from).collect()),
        }
    }
}

impl From<Option<i64>> for Value {
    fn from(number: Option<i64>) -> Self {
        number.map_or(Self::Nothing, Self::Number)
    }
}

impl From<Vec<Cell>> for Value {
    fn from(cells: Vec<Cell>) -> Self {
        Self::List(cells.into_iter().map(Self::Cell).collect())
    }
}

impl From<bool> for Value {
    fn from(holds: bool) -> Self {
        Self::Number(holds.into())
    }
}

impl Value {
    /// A list of one stands for its item.
    fn single(&self) -> &Self {
        match self {
            Self::List(items) if items.len() == 1 => items[0].single(),
            _ => self,
        }
    }

    fn cell(&self) -> Option<Cell> {
        if let Self::Cell(cell) = self.single() { Some(*cell) } else { None }
    }

    fn items(&self) -> Option<Rc<[Self]>> {
        if let Self::List(items) = self { Some(items.clone()) } else { None }
    }
}

impl<'a> Evaluator<'a> {
    /// For a puzzle that has expanded rules.
    pub fn new(puzzle: &'a Puzzle, grid: &'a Grid) -> Self {
        let program = puzzle.program().expect("the puzzle has expanded rules");
        let (assigned, definitions) = (Assigned::new(puzzle, grid), Definitions::new(puzzle));
        let (frame, path, named, links, read) = Default::default();
        Self { puzzle, program, grid, assigned, definitions, frame, path, named, links, read }
    }

    /// The expanded rules in force that the grid breaks, each as for [`Self::fault`].
    pub fn faults(puzzle: &'a Puzzle, grid: &'a Grid) -> Vec<(RuleIndex, Vec<Cell>)> {
        let mut own = None;
        let rules =
            puzzle.rules_in_force().map(|(rule, _)| rule).filter(|&rule| puzzle.is_expanded(rule));
        rules
            .filter_map(|rule| {
                Some((rule, own.get_or_insert_with(|| Self::new(puzzle, grid)).fault(rule)?))
            })
            .collect()
    }

    /// The cells at the first place where the rule is broken, whatever the blanks turn out to be.
    pub fn fault(&mut self, rule: RuleIndex) -> Option<Vec<Cell>> {
        (self.frame, self.path) = (Frame { visible: 0..rule, ..Frame::default() }, vec![rule]);
        self.read.clear();
        let holds = match &self.puzzle.rules[rule] {
            Rule::Statement(statement) => {
                let (steps, visible) = self.program.top_level(statement.step(), rule);
                self.frame.visible = visible;
                steps.iter().all(|step| self.holds(step))
            }
            rule => self.keeps(rule, &[]),
        };
        self.read.sort_unstable();
        self.read.dedup();
        (!holds).then(|| std::mem::take(&mut self.read))
    }

    /// The names that it declares end with it.
    fn holds(&mut self, step: &Step) -> bool {
        let (before, holds) = (self.frame.locals.len(), self.action(step).unwrap_or(true));
        self.frame.locals.truncate(before);
        holds
    }

    fn action(&mut self, &Step { at, ref action }: &Step) -> Evaluated<bool> {
        Ok(match action {
            Action::Block(steps) => {
                for step in steps {
                    let declares = matches!(step.action, Action::Let(..) | Action::Declare(_));
                    if !if declares { self.action(step)? } else { self.holds(step) } {
                        return Ok(false);
                    }
                }
                true
            }
            Action::Let(name, value) => {
                let value = self.value(value)?;
                self.frame.locals.push((name.clone(), value));
                true
            }
            Action::Declare(declaration) => self.declare(declaration, at)?,
            Action::For(names, list, body) => self.value(list)?.items().is_some_and(|items| {
                items.iter().enumerate().all(|(round, item)| {
                    self.path.push(round);
                    let holds = self.binding(names, item, |own| own.holds(body));
                    self.path.pop();
                    holds
                })
            }),
            Action::If(condition, then, otherwise) => match self.is_true(condition)? {
                true => self.holds(then),
                false => otherwise.as_ref().is_none_or(|otherwise| self.holds(otherwise)),
            },
            Action::Either(branches) => branches.iter().any(|branch| self.holds(branch)),
            Action::Require(condition) => {
                self.read.clear();
                self.is_true(condition)?
            }
            Action::Connected(name, condition) => {
                let (shape, mut area) = (self.puzzle.shape(), Vec::new());
                for cell in shape.cells() {
                    let holds = |own: &mut Self| own.is_true(condition);
                    area.extend(
                        self.binding(std::slice::from_ref(name), &Value::Cell(cell), holds)?
                            .then_some(cell),
                    );
                }
                let pieces = shape.pieces(&area);
                self.read = pieces.iter().map(|piece| piece[0]).collect();
                pieces.len() == 1
            }
            Action::Rule(name, operands) => {
                self.read.clear();
                self.call(name, operands, at)?
            }
            Action::Define(_) | Action::Value(..) | Action::Without(_) | Action::Draw(_) => true,
        })
    }

    /// Returns whether each of the unknowns is what it was declared to be.
    fn declare(&mut self, declaration: &Declaration, at: usize) -> Evaluated<bool> {
        let Some(&first) = self.program.declared_at.get(&[&self.path[..], &[at]].concat()) else {
            return Ok(false);
        };
        let unknowns = first..first + declaration.names.len();
        let sound = unknowns
            .clone()
            .map(|k| self.is_sound(k, &declaration.sort))
            .collect::<Evaluated<Vec<_>>>()?;
        for (name, k) in declaration.names.iter().zip(unknowns) {
            self.frame.locals.push((name.to_lowercase().into(), self.unknown(k)?));
        }
        self.read.clear();
        Ok(!sound.contains(&false))
    }

    fn is_sound(&mut self, k: usize, sort: &Sort) -> Evaluated<bool> {
        let (unknown, shape) = (&self.program.unknowns[k], self.puzzle.shape());
        if let Sort::Number(range) | Sort::Layer(range) = sort {
            return self.are_within(&self.assigned.numbers(unknown).ok_or(Blank)?, range);
        }
        let (links, areas) = &*self.links(k)?;
        let has_wall = |area: &Vec<Cell>| {
            area.iter().any(|&a| {
                shape.neighbours(a).any(|b| area.contains(&b) && !links.of(a).contains(&b))
            })
        };
        Ok(match sort {
            Sort::Route { ends: Some(ends), .. } => {
                let ends = self.value(&ends[0])?.cell().zip(self.value(&ends[1])?.cell());
                ends.is_some_and(|ends| links.is_route(Some(ends.into())))
            }
            Sort::Route { .. } => links.is_route(None),
            _ if areas.iter().any(has_wall) => false,
            Sort::Areas(Some(sizes)) => {
                self.are_within(&Vec::from_iter(areas.iter().map(|area| area.len() as i64)), sizes)?
            }
            Sort::Regions => {
                let digits = |area: &Vec<Cell>| {
                    area.iter().map(|&cell| self.grid.get(cell)).collect::<Option<DigitSet>>()
                };
                let all = areas.iter().map(digits).collect::<Option<Vec<_>>>().ok_or(Blank)?;
                areas
                    .iter()
                    .zip(all)
                    .all(|(area, digits)| [area.len(), digits.len()] == [shape.side(); 2])
            }
            _ => true,
        })
    }

    fn are_within(&mut self, numbers: &[i64], range: &Expression) -> Evaluated<bool> {
        if let Node::Range(ends) = &range.node {
            let ends = self.number_of(&ends[0])?.zip(self.number_of(&ends[1])?);
            return Ok(
                ends.is_some_and(|(low, high)| numbers.iter().all(|it| (low..=high).contains(it)))
            );
        }
        let list = self.value(range)?;
        Ok(self
            .numbers(&list)?
            .is_some_and(|allowed| numbers.iter().all(|it| allowed.contains(it))))
    }

    fn unknown(&self, k: usize) -> Evaluated<Value> {
        match &self.program.unknowns[k] {
            unknown @ Declared { kind: UnknownKind::Number, .. } => {
                self.assigned.number(unknown, 0).map(Value::Number).ok_or(Blank)
            }
            _ => Ok(Value::Declared(k)),
        }
    }

    fn links(&mut self, k: usize) -> Evaluated<Rc<Joined>> {
        if let Some(known) = self.links.get(&k) {
            return Ok(known.clone());
        }
        let links =
            self.assigned.links(&self.program.unknowns[k], self.puzzle.shape()).ok_or(Blank)?;
        let areas = links.areas();
        Ok(self.links.entry(k).or_insert((links, areas).into()).clone())
    }

    fn area_of(&mut self, k: usize, cell: Cell) -> Evaluated<Vec<Cell>> {
        Ok(self.links(k)?.1.iter().find(|area| area.contains(&cell)).cloned().unwrap_or_default())
    }

    /// A layer, a loop or a path with a cell in square brackets after it.
    fn at_cell(&mut self, k: usize, cell: Cell) -> Evaluated<Value> {
        let unknown = &self.program.unknowns[k];
        Ok(match unknown.kind {
            UnknownKind::Layer => Value::Number(
                self.assigned.number(unknown, self.puzzle.shape().index(cell)).ok_or(Blank)?,
            ),
            UnknownKind::Path([start, _]) if cell == start => true.into(),
            _ => (!self.links(k)?.0.of(cell).is_empty()).into(),
        })
    }

    /// Areas, a loop or a path with cells in round brackets after it.
    fn link(&mut self, name: &Value, cells: &[Value]) -> Evaluated<Value> {
        let cells: Option<Vec<Cell>> = cells.iter().map(Value::cell).collect();
        let (&Value::Declared(k), Some(cells)) = (name.single(), cells) else {
            return Ok(Value::Nothing);
        };
        Ok(match (&self.program.unknowns[k].kind, &cells[..]) {
            (UnknownKind::Areas(_), &[cell]) => self.area_of(k, cell)?.into(),
            (UnknownKind::Areas(_), &[a, b]) => self.area_of(k, a)?.contains(&b).into(),
            (_, &[a, b]) => self.links(k)?.0.of(a).contains(&b).into(),
            _ => Value::Nothing,
        })
    }

    fn binding<T>(
        &mut self,
        names: &[Name],
        item: &Value,
        inner: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let (before, parts) = (self.frame.locals.len(), item.items().unwrap_or_default());
        let part = |k: usize| if names.len() == 1 { Some(item) } else { parts.get(k) };
        let values = (0..names.len()).map(|k| part(k).cloned().unwrap_or(Value::Nothing));
        self.frame.locals.extend(names.iter().cloned().zip(values));
        let result = inner(self);
        self.frame.locals.truncate(before);
        result
    }

    fn inside<T>(&mut self, frame: Frame, inner: impl FnOnce(&mut Self) -> T) -> T {
        let (outer, result) = (std::mem::replace(&mut self.frame, frame), inner(self));
        self.frame = outer;
        result
    }

    fn run(
        &mut self,
        definition: &Definition,
        visible: Visible,
        values: Vec<Value>,
        at: usize,
    ) -> bool {
        let locals = definition.parameters.iter().cloned().zip(values).collect();
        self.path.push(at);
        let holds =
            self.inside(Frame { locals, visible, values: None }, |own| own.holds(&definition.body));
        self.path.pop();
        holds
    }

    fn call(&mut self, name: &Name, operands: &[Operand], at: usize) -> Evaluated<bool> {
        let named = self.program.rule(name, &self.frame.visible).expect("its names were checked");
        let (definition, visible) = match &named {
            Named::Defined(own) => (&*own.item, own.visible.clone()),
            Named::BuiltIn(definition) => (*definition, 0..0),
            Named::Kind(kind) => return self.of_kind(kind, operands, at),
        };
        let Ok(arguments) = arguments(definition, operands, at) else { return Ok(false) };
        let values = arguments.iter().map(|it| self.value(it)).collect::<Evaluated<_>>()?;
        Ok(self.run(definition, visible, values, at))
    }

    fn of_kind(
        &mut self,
        kind: &'static RuleKind,
        operands: &[Operand],
        at: usize,
    ) -> Evaluated<bool> {
        let mut pieces = Vec::new();
        for (place, operand) in operands.iter().enumerate() {
            let mut own = Vec::from_iter(operand.literal.clone().map(Piece::Literal));
            if let Some(expression) = operand.value.as_ref().filter(|_| own.is_empty()) {
                let value = self.value(weighted(kind, place, expression).1)?;
                if !self.add_pieces(&value, &mut own)? {
                    return Ok(false);
                }
            }
            pieces.push(own);
        }
        let call = Call::new(kind, at, operands, pieces);
        if let Ok(rules) = call.rules(&call.numbers, Cell::extra, self.puzzle) {
            return Ok(rules.iter().all(|rule| self.keeps(rule, &call.extras)));
        }
        // An unknown total may be one that could not be typed, such as a negative one.
        let rules =
            call.rules(&[1], Cell::extra, self.puzzle).ok().filter(|_| call.numbers.len() == 1);
        let Some([rule]) = rules.as_deref() else { return Ok(false) };
        let uses = by_definition(rule, true, (self.puzzle, self.program))
            .filter(|_| !rule.depends_on_others());
        Ok(uses.is_some_and(|uses| self.keeps_uses(uses, call.numbers[0], &call.extras)))
    }

    /// Returns whether it has a value.
    fn add_pieces(&mut self, value: &Value, pieces: &mut Vec<Piece<i64>>) -> Evaluated<bool> {
        match value {
            Value::Cell(cell) => pieces.push(Piece::Cell(*cell)),
            Value::List(items) => {
                for (k, item) in items.iter().enumerate() {
                    pieces.extend(
                        (k > 0 && item.items().is_some()).then(|| Piece::Literal("/".to_owned())),
                    );
                    if !self.add_pieces(item, pieces)? {
                        return Ok(false);
                    }
                }
            }
            _ => match self.number(value)? {
                Some(number) => pieces.push(Piece::Number(number)),
                None => return Ok(false),
            },
        }
        Ok(true)
    }

    /// `extras` has the numbers of its extra cells.
    fn keeps(&mut self, rule: &Rule, extras: &[i64]) -> bool {
        let (shape, grid) = (self.puzzle.shape(), self.grid);
        match rule {
            Rule::Require(condition) => self.holds(condition.0.step()),
            Rule::Either(branches) => {
                branches.iter().any(|rules| rules.iter().all(|it| self.keeps(it, extras)))
            }
            _ if rule.needs_definition(self.program)
                || extras.iter().any(|&it| shape.digit(it).is_none()) =>
            {
                by_definition(rule, false, (self.puzzle, self.program))
                    .is_some_and(|uses| self.keeps_uses(uses, 0, extras))
            }
            _ => {
                let number_in = |cell: Cell| match cell.extra_index() {
                    Some(k) => Some(extras[k]),
                    None => grid.get(cell).map(|digit| shape.number(digit)),
                };
                let broken =
                    self.definitions.checks(rule).find(|check| check.is_broken(&number_in));
                broken
                    .map(|check| self.read.extend(check.cells.iter().filter(|it| !it.is_extra())))
                    .is_none()
            }
        }
    }

    fn keeps_uses(
        &mut self,
        uses: Vec<(&str, Vec<Argument>)>,
        number: i64,
        extras: &[i64],
    ) -> bool {
        fn value(argument: Argument, number: i64, extras: &[i64]) -> Value {
            match argument {
                Argument::Number(own) => Value::Number(own),
                Argument::Unknown => Value::Number(number),
                Argument::Cell(cell) => {
                    cell.extra_index().map_or(Value::Cell(cell), |k| Value::Number(extras[k]))
                }
                Argument::List(items) => {
                    Value::List(items.into_iter().map(|it| value(it, number, extras)).collect())
                }
            }
        }
        uses.into_iter().all(|(name, arguments)| {
            let values = arguments.into_iter().map(|it| value(it, number, extras)).collect();
            self.run(built_in::definition(name), 0..0, values, 0)
        })
    }

    /// A cell is its digit.
    fn number(&mut self, value: &Value) -> Evaluated<Option<i64>> {
        Ok(match *value.single() {
            Value::Number(number) | Value::Distinct(number, _) => Some(number),
            Value::Cell(cell) => {
                self.read.push(cell);
                Some(self.puzzle.shape().number(self.grid.get(cell).ok_or(Blank)?))
            }
            _ => None,
        })
    }

    fn number_of(&mut self, expression: &Expression) -> Evaluated<Option<i64>> {
        self.value(expression).and_then(|value| self.number(&value))
    }

    fn numbers(&mut self, list: &Value) -> Evaluated<Option<Vec<i64>>> {
        list.items().map_or(Ok(None), |items| items.iter().map(|item| self.number(item)).collect())
    }

    fn truth(&mut self, value: &Value) -> Evaluated<bool> {
        match value.single() {
            Value::Distinct(different, length) => Ok(different == length),
            _ => Ok(self.number(value)?.is_some_and(|number| number != 0)),
        }
    }

    fn is_true(&mut self, expression: &Expression) -> Evaluated<bool> {
        self.value(expression).and_then(|value| self.truth(&value))
    }

    fn value(&mut self, expression: &Expression) -> Evaluated<Value> {
        Ok(match &expression.node {
            Node::Number(number) => Value::Number(*number),
            Node::Cell(cell) => Value::Cell(*cell),
            Node::Name(name) => self.named(name)?,
            Node::Arithmetic(first, rest) => {
                let mut result = self.number_of(first)?;
                for (operator, operand) in rest {
                    result = result
                        .zip(self.number_of(operand)?)
                        .and_then(|(a, b)| calculate(a, *operator, b));
                }
                result.into()
            }
            Node::Compare(first, rest) => {
                let mut left = self.value(first)?;
                for (comparison, operand) in rest {
                    let right = self.value(operand)?;
                    if !self.compare(&left, *comparison, &right)? {
                        return Ok(false.into());
                    }
                    left = right;
                }
                true.into()
            }
            Node::Not(inner) => (!self.is_true(inner)?).into(),
            Node::And(parts) | Node::Or(parts) => {
                let deciding = matches!(expression.node, Node::Or(_));
                for part in parts {
                    if self.is_true(part)? == deciding {
                        return Ok(deciding.into());
                    }
                }
                (!deciding).into()
            }
            Node::If(parts) => {
                let chosen = if self.is_true(&parts[0])? { &parts[1] } else { &parts[2] };
                self.value(chosen)?
            }
            Node::Range(ends) => match self.number_of(&ends[0])?.zip(self.number_of(&ends[1])?) {
                Some((low, high)) => Value::List((low..=high).map(Value::Number).collect()),
                None => Value::Nothing,
            },
            Node::List(items) => {
                Value::List(items.iter().map(|it| self.value(it)).collect::<Evaluated<_>>()?)
            }
            Node::Joined(parts) => {
                let parts = parts.iter().map(|it| self.value(it)).collect::<Evaluated<Vec<_>>>()?;
                let items =
                    |part: Value| part.items().map_or_else(|| vec![part], |items| items.to_vec());
                Value::List(parts.into_iter().flat_map(items).collect())
            }
            Node::Each(item, clauses) => {
                let mut items = Vec::new();
                if self.each(item, clauses, &mut items)? {
                    Value::List(items.into())
                } else {
                    Value::Nothing
                }
            }
            Node::Index(parts) => {
                let (list, index) = (self.value(&parts[0])?, self.value(&parts[1])?);
                match *list.single() {
                    Value::Declared(k) => {
                        index.cell().map_or(Ok(Value::Nothing), |cell| self.at_cell(k, cell))?
                    }
                    _ => {
                        let place =
                            self.number(&index)?.and_then(|it| usize::try_from(it - 1).ok());
                        place.and_then(|k| list.items()?.get(k).cloned()).unwrap_or(Value::Nothing)
                    }
                }
            }
            Node::Call(name, arguments) => {
                let mut values =
                    arguments.iter().map(|it| self.value(it)).collect::<Evaluated<Vec<_>>>()?;
                match (AGGREGATES.contains(&&**name), values.len()) {
                    (true, 1) => self.aggregate(name, &values.remove(0))?,
                    (true, _) => self.aggregate(name, &Value::List(values.into()))?,
                    _ if is_function(name) => self.function(name, &values)?,
                    _ => self.named(name).and_then(|unknown| self.link(&unknown, &values))?,
                }
            }
        })
    }

    fn named(&mut self, name: &Name) -> Evaluated<Value> {
        if let Some((_, value)) = self.frame.locals.iter().rfind(|(own, _)| own == name) {
            return Ok(value.clone());
        }
        let global = self.program.global(name, &self.frame.visible);
        let key = (name.clone(), global.map(|global| global.rule));
        let value = match (self.named.get(&key), global.map(|it| (&it.item, it.visible.clone()))) {
            (Some(known), _) => return Ok(known.clone()),
            (_, Some((Global::Unknown(k), _))) => self.unknown(*k)?,
            (_, Some((Global::Let(value), visible))) => {
                self.inside(Frame { visible, ..Frame::default() }, |own| own.value(value))?
            }
            (_, None) => {
                let fixed = Value::from(
                    geometry::named(name, self.puzzle, self.program)
                        .expect("its names were checked"),
                );
                let mut items = fixed.items().unwrap_or_default().to_vec();
                if let Some(regions) =
                    self.program.regions.filter(|_| matches!(&**name, "boxes" | "houses"))
                {
                    items.extend(self.links(regions)?.1.iter().cloned().map(Value::from));
                }
                Value::List(items.into())
            }
        };
        self.named.insert(key, value.clone());
        Ok(value)
    }

    fn compare(&mut self, left: &Value, comparison: Comparison, right: &Value) -> Evaluated<bool> {
        let order =
            |own: &mut Self| Ok(own.number(left)?.zip(own.number(right)?).map(|(a, b)| a.cmp(&b)));
        Ok(match comparison {
            Comparison::Equal => order(self)?.is_some_and(|it| it.is_eq()),
            Comparison::Unequal => order(self)?.is_some_and(|it| it.is_ne()),
            Comparison::Less => order(self)?.is_some_and(|it| it.is_lt()),
            Comparison::AtMost => order(self)?.is_some_and(|it| it.is_le()),
            Comparison::Greater => order(self)?.is_some_and(|it| it.is_gt()),
            Comparison::AtLeast => order(self)?.is_some_and(|it| it.is_ge()),
            Comparison::Is(holds) => {
                left.cell().zip(right.cell()).is_some_and(|(a, b)| (a == b) == holds)
            }
            Comparison::IsIn(holds) => {
                left.cell().zip(right.items()).is_some_and(|(cell, items)| {
                    items.iter().any(|item| item.cell() == Some(cell)) == holds
                })
            }
            Comparison::In(holds) => match self.number(left)?.zip(right.items()) {
                Some((number, items)) => {
                    let numbers =
                        items.iter().map(|it| self.number(it)).collect::<Evaluated<Vec<_>>>()?;
                    numbers.contains(&Some(number)) == holds
                }
                None => false,
            },
        })
    }

    /// Returns whether each list that it goes through has a value.
    fn each(
        &mut self,
        item: &Expression,
        clauses: &[Clause],
        items: &mut Vec<Value>,
    ) -> Evaluated<bool> {
        match clauses.split_first() {
            None => items.push(self.value(item)?),
            Some((Clause::If(condition), rest)) => {
                return Ok(!self.is_true(condition)? || self.each(item, rest, items)?);
            }
            Some((Clause::For(names, list), rest)) => {
                let Some(members) = self.value(list)?.items() else { return Ok(false) };
                for member in members.iter() {
                    if !self.binding(names, member, |own| own.each(item, rest, items))? {
                        return Ok(false);
                    }
                }
            }
        }
        Ok(true)
    }

    fn aggregate(&mut self, name: &str, list: &Value) -> Evaluated<Value> {
        if let ("count" | "all" | "any" | "run", Some(items)) = (name, list.items()) {
            let truths =
                items.iter().map(|item| self.truth(item)).collect::<Evaluated<Vec<_>>>()?;
            return Ok(match name {
                "count" => Value::Number(truths.iter().filter(|&&it| it).count() as i64),
                "run" => Value::Number(truths.iter().take_while(|&&it| it).count() as i64),
                "all" => (!truths.contains(&false)).into(),
                _ => truths.contains(&true).into(),
            });
        }
        let Some(mut numbers) = self.numbers(list)? else { return Ok(Value::Nothing) };
        Ok(match name {
            "sum" => numbers.into_iter().try_fold(0, i64::checked_add).into(),
            "product" => numbers.into_iter().try_fold(1, i64::checked_mul).into(),
            "min" => numbers.into_iter().min().into(),
            "max" => numbers.into_iter().max().into(),
            _ => {
                let length = numbers.len() as i64;
                numbers.sort_unstable();
                numbers.dedup();
                Value::Distinct(numbers.len() as i64, length)
            }
        })
    }

    fn function(&mut self, name: &str, arguments: &[Value]) -> Evaluated<Value> {
        let (first, puzzle) = (&arguments[0], self.puzzle);
        let result = match name {
            "value" => return self.counted_as(first),
            "abs" => self.number(first)?.map(|number| Value::Number(number.abs())),
            "position" => match (first.single(), arguments[1].cell()) {
                (&Value::Declared(k), Some(cell)) => {
                    let UnknownKind::Path([start, _]) = self.program.unknowns[k].kind else {
                        return Ok(Value::Nothing);
                    };
                    let route = self.links(k)?.0.route(Some(start));
                    Some(Value::Number(
                        route.iter().position(|&own| own == cell).map_or(0, |k| k as i64 + 1),
                    ))
                }
                _ => None,
            },
            "box" if self.program.regions.is_some() => {
                let area = self
                    .program
                    .regions
                    .zip(first.cell())
                    .map(|(regions, cell)| self.area_of(regions, cell));
                area.transpose()?.map(Value::from)
            }
            "len" => first.items().map(|items| Value::Number(items.len() as i64)),
            "reverse" => {
                first.items().map(|items| Value::List(items.iter().rev().cloned().collect()))
            }
            "adjacent" => first.items().map(|items| {
                Value::List(items.windows(2).map(|pair| Value::List(pair.into())).collect())
            }),
            "cell" | "windows" => {
                self.number(first)?.zip(self.number(&arguments[1])?).and_then(|(a, b)| match name {
                    "cell" => geometry::cell(a, b, puzzle).map(Value::Cell),
                    _ => Some(Value::List(
                        geometry::windows(a, b, puzzle).map(Value::from).collect(),
                    )),
                })
            }
            _ => {
                let numbers = self.numbers(&Value::List(arguments[1..].into()))?;
                first
                    .cell()
                    .zip(numbers)
                    .map(|(cell, it)| geometry::of_cell(name, cell, &it, puzzle).into())
            }
        };
        Ok(result.unwrap_or(Value::Nothing))
    }

    fn counted_as(&mut self, value: &Value) -> Evaluated<Value> {
        let count = self.frame.values.unwrap_or(self.program.values.len());
        Ok(match (value, count.checked_sub(1)) {
            (Value::List(items), _) => {
                Value::List(items.iter().map(|it| self.counted_as(it)).collect::<Evaluated<_>>()?)
            }
            (Value::Cell(_), None) => self.number(value)?.into(),
            (Value::Cell(_), Some(last)) => {
                let rule = &self.program.values[last];
                let locals = vec![(rule.item.0.clone(), value.clone())];
                let frame = Frame { locals, visible: rule.visible.clone(), values: Some(last) };
                self.inside(frame, |own| own.number_of(&rule.item.1))?.into()
            }
            _ => value.clone(),
        })
    }
}

/// A quotient is rounded down. A remainder is never negative, and by 0 it is the whole number.
fn calculate(a: i64, operator: Operator, b: i64) -> Option<i64> {
    match operator {
        Operator::Add => a.checked_add(b),
        Operator::Subtract => a.checked_sub(b),
        Operator::Multiply => a.checked_mul(b),
        Operator::Divide => Some(a.checked_div(b)? - i64::from(a % b != 0 && (a < 0) != (b < 0))),
        Operator::Remainder if b == 0 => Some(a),
        Operator::Remainder => Some((a % b + b.abs()) % b.abs()),
    }
}
