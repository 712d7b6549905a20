//! Runs a statement's loops and definitions while the solution is not known, and leaves constraints.

mod call;
mod conversion;
mod drawing;
mod expression;
mod function;
mod graphs;
mod unknowns;

use std::collections::{BTreeSet, HashMap, HashSet};

use super::built_in;
use super::constraint::{Constraint, Origin};
use super::flatten::Flattener;
use super::program::{Global, Path, Program, Scoped, Visible};
use super::term::{Term, Terms};
use super::value::Value;
use crate::puzzle::Puzzle;
use crate::puzzle::cell::Cell;
use crate::puzzle::cosmetic::Cosmetic;
use crate::puzzle::error::SyntaxError;
use crate::puzzle::house::HouseKind;
use crate::puzzle::rule::{Rule, RuleIndex};
use crate::puzzle::shape::Shape;
use crate::puzzle::syntax::{Action, Expression, Name, Sort, Step};

/// Of all a puzzle's statements together. Each number, name, sign and item of a list is one.
const MOST_STEPS: usize = 5_000_000;
/// How deep statements, expressions and the names that they use may stand inside each other.
const DEEPEST: usize = 200;

type Expanding<T> = Result<T, SyntaxError>;

fn fault<T>(at: usize, cause: impl ToString) -> Expanding<T> {
    Err(SyntaxError::new(at, cause))
}

/// What it takes to show the statements to a player, besides their named rules.
#[derive(Clone, Debug, Default)]
pub(super) struct Shown {
    pub cosmetics: Vec<(RuleIndex, Cosmetic)>,
    /// The built-in rules that they use.
    pub built_in: BTreeSet<Name>,
    /// The statements that say more than named and built-in rules do.
    pub formulas: BTreeSet<RuleIndex>,
}

/// What the statements so far have come to.
#[derive(Clone, Debug)]
pub(super) struct Expanded {
    pub program: Program,
    pub flat: Flattener,
    /// The named rules that they ask for whatever the solution is, each with its statement.
    pub drawn: Vec<(RuleIndex, Rule)>,
    pub shown: Shown,
    /// Whether some constraints depend on which other marks the puzzle has.
    pub has_read_marks: bool,
    pub steps: usize,
    /// By a name and the rule that declares it, if any does.
    named: HashMap<(Name, Option<RuleIndex>), Value>,
    /// By a `value` statement and a cell.
    values: HashMap<(usize, Cell), Value>,
    /// The flags of the areas' pairs.
    pairs: HashMap<(usize, [Cell; 2]), Cell>,
    /// The other way round, and with the flags of neighbours.
    ends: HashMap<Cell, (usize, [Cell; 2])>,
    used_sums: HashSet<Term>,
    /// By a path, the position of each cell.
    positions: HashMap<usize, Vec<Term>>,
}

impl Expanded {
    pub fn new(shape: Shape) -> Self {
        let (program, drawn, named, values, pairs, ends, used_sums, positions) = Default::default();
        Self {
            program,
            flat: Flattener::new(shape),
            drawn,
            shown: Shown::default(),
            has_read_marks: false,
            steps: 0,
            named,
            values,
            pairs,
            ends,
            used_sums,
            positions,
        }
    }
}

/// The names of one statement or definition.
#[derive(Default)]
struct Frame {
    locals: Vec<(Name, Value)>,
    visible: Visible,
    /// Inside a `value` statement, how many came before it.
    values: Option<usize>,
}

pub(super) struct Expander<'a> {
    puzzle: &'a Puzzle,
    done: &'a mut Expanded,
    rule: RuleIndex,
    frame: Frame,
    path: Path,
    depth: usize,
    /// Whether the statement at hand holds only in some solutions.
    is_conditional: bool,
    /// Whether it is for an item of a list whose items depend on the solution.
    is_uncertain: bool,
    /// Whether it is part of a rule in `built_in.txt`.
    is_built_in: bool,
}

impl<'a> Expander<'a> {
    pub fn new(puzzle: &'a Puzzle, done: &'a mut Expanded, rule: RuleIndex) -> Self {
        let (frame, path) = (Frame { visible: 0..rule, ..Frame::default() }, vec![rule]);
        Self {
            puzzle,
            done,
            rule,
            frame,
            path,
            depth: 0,
            is_conditional: false,
            is_uncertain: false,
            is_built_in: false,
        }
    }

    /// Runs `each` on the statements that the rule stands for. An error in a built-in one is the rule's.
    fn top_level(&mut self, each: fn(&mut Self, &Step) -> Expanding<()>) -> Expanding<()> {
        let Rule::Statement(statement) = &self.puzzle.rules[self.rule] else { return Ok(()) };
        let whole = statement.step();
        let (steps, visible) = self.done.program.top_level(whole, self.rule);
        self.frame.visible = visible.clone();
        let (Action::Rule(name, _), true) = (&whole.action, visible.contains(&self.rule)) else {
            return each(self, whole);
        };
        if let Some(cause) = built_in::misfit(name, self.puzzle.shape(), 0) {
            return fault(whole.at, format!("`{name}` does not fit: {cause}"));
        }
        self.done.shown.built_in.insert(name.clone());
        self.inside(name, whole.at, visible, Vec::new(), |own| {
            own.built_in(|own| steps.iter().try_for_each(|it| each(own, it)))
        })
    }

    /// Adds what the rule declares to the program.
    pub fn declare_all(&mut self) -> Expanding<()> {
        self.top_level(|own, step| {
            let (rule, visible) = (own.rule, own.frame.visible.clone());
            own.note_formula(&step.action);
            let global = |own: &mut Self, name: Name, item| {
                let scoped = Scoped { item, rule, visible: visible.clone() };
                own.done.program.globals.entry(name).or_default().push(scoped);
            };
            match &step.action {
                Action::Let(name, value) => global(own, name.clone(), Global::Let(value.clone())),
                Action::Declare(declaration) => {
                    for (name, k) in
                        declaration.names.iter().zip(own.declare(declaration, true, step.at)?)
                    {
                        global(own, name.to_lowercase().into(), Global::Unknown(k));
                        if let Sort::Regions = declaration.sort {
                            own.done.program.regions = Some(k);
                            own.done.program.missing.push(HouseKind::Box);
                            own.done.named.clear();
                        }
                    }
                }
                Action::Define(item) => {
                    let all = own.done.program.definitions.entry(item.name.clone()).or_default();
                    all.push(Scoped { item: item.clone(), rule, visible });
                }
                Action::Value(name, value) => {
                    let item = (name.clone(), value.clone());
                    own.done.program.values.push(Scoped { item, rule, visible });
                    own.done.named.clear();
                }
                Action::Without(kind) => {
                    own.done.program.missing.push(*kind);
                    own.done.named.clear();
                }
                _ => {}
            }
            Ok(())
        })
    }

    /// Adds the rule's constraints.
    pub fn expand_all(&mut self) -> Expanding<()> {
        let rule = &self.puzzle.rules[self.rule];
        if !matches!(rule, Rule::Statement(_)) {
            return self.of_rule(rule).and_then(|constraints| self.keep(constraints, 0));
        }
        self.top_level(|own, step| match &step.action {
            // A mistake in these is to show on their own line, and not where they are first used.
            Action::Let(_, value) => own.value(value).map(drop),
            Action::Value(name, value) => {
                let first = own.puzzle.shape().cell_at(0);
                let before = own.done.program.values.iter().filter(|it| it.rule < own.rule).count();
                own.frame.values = Some(before);
                let names = std::slice::from_ref(name);
                let result =
                    own.binding(names, Value::Cell(first), step.at, |own| own.holds(value));
                own.frame.values = None;
                result.map(drop)
            }
            Action::Declare(declaration) => {
                let first = own.done.program.declared_at[&vec![own.rule, step.at]];
                (first..first + declaration.names.len()).try_for_each(|unknown| {
                    own.structure(unknown, step.at)
                        .and_then(|constraints| own.keep(constraints, step.at))
                })
            }
            Action::Define(_) | Action::Without(_) => Ok(()),
            _ => own.step(step).and_then(|constraints| own.keep(constraints, step.at)),
        })
    }

    fn keep(&mut self, constraints: Vec<Constraint>, at: usize) -> Expanding<()> {
        let (origin, shape) = (Origin::Rule(self.rule), self.puzzle.shape());
        for constraint in constraints {
            let all = &mut self.done.flat.constraints;
            match all
                .last()
                .and_then(|(own, last)| last.as_cage(&constraint, shape).filter(|_| *own == origin))
            {
                Some(cage) => *all.last_mut().expect("it was just seen") = (origin, cage),
                None => all.push((origin, constraint)),
            }
        }
        self.spend(0, at)
    }

    fn terms(&mut self) -> &mut Terms {
        &mut self.done.flat.terms
    }

    /// Counts some steps, and tells of any limit that has been passed.
    fn spend(&mut self, steps: usize, at: usize) -> Expanding<()> {
        self.done.steps = self.done.steps.saturating_add(steps);
        if self.done.steps > MOST_STEPS {
            return fault(
                at,
                format!("written out, the rules are past the limit of {MOST_STEPS} steps"),
            );
        }
        self.done.flat.terms.fault.as_ref().map_or(Ok(()), |cause| fault(at, cause))
    }

    fn deeper<T>(
        &mut self,
        at: usize,
        inner: impl FnOnce(&mut Self) -> Expanding<T>,
    ) -> Expanding<T> {
        if self.depth >= DEEPEST {
            return fault(
                at,
                format!("it depends on itself, or is nested past the limit of {DEEPEST}"),
            );
        }
        self.depth += 1;
        let result = inner(self);
        self.depth -= 1;
        result
    }

    /// Runs code that stands in another text. An error there is told at the place where it is used.
    fn inside<T>(
        &mut self,
        name: &str,
        at: usize,
        visible: Visible,
        locals: Vec<(Name, Value)>,
        inner: impl FnOnce(&mut Self) -> Expanding<T>,
    ) -> Expanding<T> {
        let outer = std::mem::replace(&mut self.frame, Frame { locals, visible, values: None });
        let result = inner(self);
        self.frame = outer;
        result.map_err(|error| match error.to_string() {
            cause if cause.starts_with("in `") => SyntaxError::new(at, cause),
            cause => SyntaxError::new(at, format!("in `{name}`: {cause}")),
        })
    }

    fn conditionally<T>(&mut self, inner: impl FnOnce(&mut Self) -> T) -> T {
        self.needs_formula();
        let (before, result) = (std::mem::replace(&mut self.is_conditional, true), inner(self));
        self.is_conditional = before;
        result
    }

    /// What `inner` asks, wherever the condition holds.
    fn only_if(
        &mut self,
        when: &Term,
        inner: impl FnOnce(&mut Self) -> Expanding<Vec<Constraint>>,
    ) -> Expanding<Vec<Constraint>> {
        match when.constant() {
            Some(0) => Ok(Vec::new()),
            Some(_) => inner(self),
            None => match self.conditionally(inner)? {
                asked if asked.is_empty() => Ok(asked),
                asked => Ok(Constraint::any(vec![self.done.flat.require(when, false), asked])),
            },
        }
    }

    /// The names that it declares end with it.
    fn step(&mut self, step: &Step) -> Expanding<Vec<Constraint>> {
        let before = self.frame.locals.len();
        let result = self.deeper(step.at, |own| own.action(step));
        self.frame.locals.truncate(before);
        result
    }

    fn action(&mut self, &Step { at, ref action }: &Step) -> Expanding<Vec<Constraint>> {
        let mut all = Vec::new();
        self.note_formula(action);
        match action {
            Action::Block(steps) => {
                for step in steps {
                    all.extend(self.deeper(step.at, |own| own.action(step))?);
                }
            }
            Action::Let(name, value) => {
                let value = self.value(value)?;
                self.frame.locals.push((name.clone(), value));
            }
            Action::Declare(declaration) => {
                for (name, k) in
                    declaration.names.iter().zip(self.declare(declaration, false, at)?)
                {
                    all.extend(self.structure(k, at)?);
                    let value = self.unknown(k);
                    self.frame.locals.push((name.to_lowercase().into(), value));
                }
            }
            Action::For(names, list, body) => {
                let value = self.value(list)?;
                let (items, is_defined) = self.items(&value, list.at)?;
                all = self.done.flat.require(&is_defined, true);
                let was_uncertain = self.is_uncertain;
                self.is_uncertain |= items.iter().any(|(when, _)| when.constant().is_none());
                for (round, (when, item)) in items.into_iter().enumerate() {
                    self.path.push(round);
                    let inner =
                        |own: &mut Self| own.binding(names, item, list.at, |own| own.step(body));
                    all.extend(self.only_if(&when, inner)?);
                    self.path.pop();
                }
                self.is_uncertain = was_uncertain;
            }
            Action::If(condition, then, otherwise) => {
                let when = self.holds(condition)?;
                all = self.only_if(&when, |own| own.step(then))?;
                if let Some(otherwise) = otherwise {
                    let unless = self.terms().not(when);
                    all.extend(self.only_if(&unless, |own| own.step(otherwise))?);
                }
            }
            Action::Either(branches) => {
                let branches = branches.iter().map(|it| self.conditionally(|own| own.step(it)));
                all = Constraint::any(branches.collect::<Expanding<_>>()?);
            }
            Action::Require(condition) => all = self.require(condition)?,
            Action::Connected(name, condition) => all = self.connected(name, condition)?,
            Action::Rule(name, operands) => all = self.call(name, operands, at)?,
            Action::Draw(drawing) => self.draw(drawing, at)?,
            Action::Define(_) | Action::Value(..) | Action::Without(_) => {}
        }
        self.spend(1 + all.len(), at).map(|()| all)
    }

    fn note_formula(&mut self, action: &Action) {
        use Action::{Connected, Declare, Require, Value};
        match action {
            Declare(declaration) if matches!(declaration.sort, Sort::Regions) => {}
            Require(_) | Connected(..) | Declare(_) | Value(..) => self.needs_formula(),
            _ => {}
        }
    }

    /// Notes that a player must be shown this statement, unless it is part of a built-in rule.
    fn needs_formula(&mut self) {
        if !self.is_built_in {
            self.done.shown.formulas.insert(self.rule);
        }
    }

    fn built_in<T>(&mut self, inner: impl FnOnce(&mut Self) -> T) -> T {
        let (before, result) = (std::mem::replace(&mut self.is_built_in, true), inner(self));
        self.is_built_in = before;
        result
    }

    fn require(&mut self, condition: &Expression) -> Expanding<Vec<Constraint>> {
        let value = self.value(condition)?;
        if let Value::Distinct(items) = &value
            && let Some(group) = self.done.flat.as_group(items)
        {
            return Ok(vec![group]);
        }
        let holds = self.condition(&value, condition.at)?;
        Ok(self.done.flat.require(&holds, true))
    }
}
