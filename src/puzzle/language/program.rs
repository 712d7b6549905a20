//! What a puzzle's statements declare: names, unknowns, values, and houses that are missing.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use super::built_in;
use crate::puzzle::cell::Cell;
use crate::puzzle::error::SyntaxError;
use crate::puzzle::house::HouseKind;
use crate::puzzle::kinds::RuleKind;
use crate::puzzle::rule::RuleIndex;
use crate::puzzle::syntax::{Action, Definition, Expression, Name, Operand, Step};

/// The rules whose names some code can see: those before its own. A built-in rule sees only its own.
pub(super) type Visible = Range<RuleIndex>;

/// The rule, and then the place of each call and the round of each `for` that lead to a statement.
pub(super) type Path = Vec<usize>;

#[derive(Clone, Debug)]
pub(super) enum Global {
    Let(Arc<Expression>),
    /// A position in [`Program::unknowns`].
    Unknown(usize),
}

/// Something with the names that it can see.
#[derive(Clone, Debug)]
pub(super) struct Scoped<T> {
    pub item: T,
    pub rule: RuleIndex,
    pub visible: Visible,
}

#[derive(Clone, Debug)]
pub(super) enum UnknownKind {
    Number,
    Layer,
    /// A position among the expansion's areas.
    Areas(usize),
    Loop,
    Path([Cell; 2]),
}

#[derive(Clone, Debug)]
pub(super) struct Declared {
    pub name: String,
    pub rule: RuleIndex,
    pub is_hidden: bool,
    pub kind: UnknownKind,
    /// The neighbours that areas may join, or a loop or path step between, in reading order.
    pub edges: Vec<[Cell; 2]>,
    /// One, one for each cell, or one for each edge. A wide range takes several variables, as a number takes figures.
    pub numbers: Vec<Vec<(i64, Cell)>>,
    /// What those add to.
    pub constant: i64,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Program {
    /// For each name, its meanings in the order in which it got them.
    pub globals: HashMap<Name, Vec<Scoped<Global>>>,
    pub definitions: HashMap<Name, Vec<Scoped<Arc<Definition>>>>,
    pub unknowns: Vec<Declared>,
    /// The first of the unknowns that each statement declares.
    pub declared_at: HashMap<Path, usize>,
    /// Each may use the one before it.
    pub values: Vec<Scoped<(Name, Arc<Expression>)>>,
    pub missing: Vec<HouseKind>,
    /// The unknown that stands in for the boxes.
    pub regions: Option<usize>,
}

/// What a rule's name stands for.
pub(super) enum Named {
    Defined(Scoped<Arc<Definition>>),
    BuiltIn(&'static Definition),
    Kind(&'static RuleKind),
}

fn last_visible<'a, T>(
    all: Option<&'a Vec<Scoped<T>>>,
    visible: &Visible,
) -> Option<&'a Scoped<T>> {
    all?.iter().rfind(|scoped| visible.contains(&scoped.rule))
}

impl Program {
    pub fn global(&self, name: &str, visible: &Visible) -> Option<&Scoped<Global>> {
        last_visible(self.globals.get(name), visible)
    }

    pub fn rule(&self, name: &str, visible: &Visible) -> Option<Named> {
        let defined =
            last_visible(self.definitions.get(name), visible).cloned().map(Named::Defined);
        defined
            .or_else(|| built_in::named(name).map(Named::BuiltIn))
            .or_else(|| RuleKind::named(name).map(Named::Kind))
    }

    /// The statements that a rule of the puzzle stands for, and the names that they see. Those of a
    /// built-in rule for the whole grid stand in its place, so that they can declare things.
    pub fn top_level<'a>(&self, step: &'a Step, rule: RuleIndex) -> (&'a [Step], Visible) {
        if let Action::Rule(name, operands) = &step.action
            && let Some(Named::BuiltIn(definition)) = self.rule(name, &(0..rule))
            && let Action::Block(steps) = &definition.body.action
            && operands.is_empty()
            && definition.parameters.is_empty()
        {
            return (steps, rule..rule + 1);
        }
        (std::slice::from_ref(step), 0..rule)
    }
}

/// An expression for each parameter. The last takes all the operands that are left, as a list.
pub(super) fn arguments(
    Definition { name, parameters, .. }: &Definition,
    operands: &[Operand],
    at: usize,
) -> Result<Vec<Expression>, SyntaxError> {
    if operands.len() < parameters.len() || parameters.is_empty() && !operands.is_empty() {
        let wanted = match parameters.is_empty() {
            true => "nothing".to_owned(),
            false => parameters.join(", "),
        };
        return Err(SyntaxError::new(at, format!("`{name}` takes {wanted} after its name")));
    }
    let Some(last) = parameters.len().checked_sub(1) else { return Ok(Vec::new()) };
    let (first, rest) = operands.split_at(last);
    first.iter().map(Operand::expression).chain([Operand::joined(rest, at)]).collect()
}
