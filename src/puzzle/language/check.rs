//! Checks a statement's names, and that lists and numbers are not mixed up. It looks at all of it, even
//! at a rule that is defined and never used.

use super::built_in::BUILT_IN_RULES;
use super::geometry;
use super::program::{Global, Named, Program, UnknownKind, Visible, arguments};
use crate::puzzle::error::SyntaxError;
use crate::puzzle::kinds::{RULE_KINDS, RuleKind};
use crate::puzzle::rule::RuleIndex;
use crate::puzzle::shape::Shape;
use crate::puzzle::syntax::{
    Action, Clause, Comparison, Declaration, Expression, Name, Node, Sort, Step,
};

type Checked<T> = Result<T, SyntaxError>;

/// As much as can be told before a rule is used.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Type {
    /// A number, a condition or a cell.
    Single,
    List,
    Layer,
    Areas,
    Route,
    Any,
}

use Type::{Any, List, Single};

/// Each with what it takes, what it gives, and how it is used.
#[rustfmt::skip]
const FUNCTIONS: &[(&str, &[Type], Type, &str)] = &[
    ("abs", &[Single], Single, "r1c1 - r1c2"),
    ("value", &[Any], Any, "r1c1"),
    ("row_number", &[Single], Single, "r1c1"),
    ("column_number", &[Single], Single, "r1c1"),
    ("cell", &[Single, Single], Single, "1, 2"),
    ("len", &[List], Single, "grid"),
    ("reverse", &[List], List, "grid"),
    ("adjacent", &[List], List, "row(r1c1)"),
    ("windows", &[Single, Single], List, "2, 2"),
    ("row", &[Single], List, "r1c1"),
    ("column", &[Single], List, "r1c1"),
    ("box", &[Single], List, "r1c1"),
    ("neighbours", &[Single], List, "r1c1"),
    ("neighbors", &[Single], List, "r1c1"),
    ("around", &[Single], List, "r1c1"),
    ("position", &[Type::Route, Single], Single, "walk, r1c1"),
    ("ray", &[Single, Single, Single], List, "r1c1, 1, 0"),
];

/// Each takes a list, or its items.
pub(super) const AGGREGATES: [&str; 9] =
    ["sum", "product", "min", "max", "count", "all", "any", "distinct", "run"];

pub(super) fn is_function(name: &str) -> bool {
    AGGREGATES.contains(&name) || FUNCTIONS.iter().any(|function| function.0 == name)
}

struct Checker<'a> {
    program: &'a Program,
    shape: Shape,
    visible: Visible,
    locals: Vec<(Name, Type)>,
    /// The rule that is being defined.
    defining: Option<Name>,
}

pub(super) fn check(step: &Step, rule: RuleIndex, program: &Program, shape: Shape) -> Checked<()> {
    Checker { program, shape, visible: 0..rule, locals: Vec::new(), defining: None }
        .step(step, true)
}

fn nearest<'a>(typed: &str, names: impl Iterator<Item = &'a str>) -> String {
    let ranked = names.map(|name| (strsim::damerau_levenshtein(typed, name), name));
    let near = ranked.min().filter(|&(edits, _)| 2 * edits <= typed.len());
    near.map(|(_, name)| format!("; the nearest is `{name}`")).unwrap_or_default()
}

fn fault<T>(at: usize, cause: impl ToString) -> Checked<T> {
    Err(SyntaxError::new(at, cause))
}

impl Checker<'_> {
    fn scoped<T>(&mut self, inner: impl FnOnce(&mut Self) -> Checked<T>) -> Checked<T> {
        let (before, result) = (self.locals.len(), inner(self));
        self.locals.truncate(before);
        result
    }

    fn bind(&mut self, names: &[Name]) {
        self.locals.extend(names.iter().map(|name| (name.clone(), Any)));
    }

    fn inner(&mut self, step: &Step) -> Checked<()> {
        self.scoped(|own| own.step(step, false))
    }

    fn step(&mut self, &Step { at, ref action }: &Step, is_top: bool) -> Checked<()> {
        match action {
            Action::Define(_)
            | Action::Value(..)
            | Action::Without(_)
            | Action::Declare(Declaration { sort: Sort::Regions, .. })
                if !is_top =>
            {
                fault(at, "this is for the whole puzzle, and needs a line of its own")
            }
            Action::Block(steps) => {
                self.scoped(|own| steps.iter().try_for_each(|step| own.step(step, false)))
            }
            Action::Let(name, value) => {
                let kind = self.type_of(value)?;
                self.locals.push((name.clone(), kind));
                Ok(())
            }
            Action::For(names, list, body) => self.scoped(|own| {
                own.expect(list, List)?;
                own.bind(names);
                own.step(body, false)
            }),
            Action::If(condition, then, otherwise) => {
                self.expect(condition, Single)?;
                [Some(then), otherwise.as_ref()]
                    .into_iter()
                    .flatten()
                    .try_for_each(|it| self.inner(it))
            }
            Action::Either(branches) => branches.iter().try_for_each(|branch| self.inner(branch)),
            Action::Require(condition) => self.expect(condition, Single),
            Action::Rule(name, operands) => {
                let values = match self.program.rule(name, &self.visible) {
                    Some(Named::Defined(own)) => arguments(&own.item, operands, at)?,
                    Some(Named::BuiltIn(own)) if own.parameters.is_empty() && !is_top => {
                        return fault(at, format!("`{name}` needs a line of its own"));
                    }
                    Some(Named::BuiltIn(own)) => arguments(own, operands, at)?,
                    // It has its own words for a literal operand that is wrong.
                    Some(Named::Kind(_)) => operands
                        .iter()
                        .filter(|it| it.literal.is_none())
                        .filter_map(|it| it.value.clone())
                        .collect(),
                    None => return fault(at, self.no_such_rule(name)),
                };
                values.iter().try_for_each(|value| self.type_of(value).map(drop))
            }
            Action::Define(definition) => {
                self.defining = Some(definition.name.clone());
                self.bind(&definition.parameters);
                self.step(&definition.body, false)
            }
            Action::Declare(declaration) => {
                let kind = match &declaration.sort {
                    Sort::Number(range) => self.expect(range, List).map(|()| Single)?,
                    Sort::Layer(range) => self.expect(range, List).map(|()| Type::Layer)?,
                    Sort::Areas(Some(sizes)) => self.expect(sizes, List).map(|()| Type::Areas)?,
                    Sort::Areas(None) | Sort::Regions => Type::Areas,
                    Sort::Route { ends, .. } => self
                        .all_single(ends.iter().flat_map(|ends| &ends[..]))
                        .map(|_| Type::Route)?,
                };
                for name in declaration.names.iter().map(|name| Name::from(name.to_lowercase())) {
                    let known = self.program.global(&name, &self.visible).map(|it| &it.item);
                    if is_function(&name) && matches!(kind, Type::Areas | Type::Route)
                        || is_top && (known.is_some() || self.locals.iter().any(|it| it.0 == name))
                    {
                        return fault(at, format!("`{name}` has a meaning already"));
                    }
                    self.locals.push((name, kind));
                }
                Ok(())
            }
            Action::Value(name, value) => {
                self.locals.push((name.clone(), Single));
                self.expect(value, Single)
            }
            Action::Connected(name, condition) => self.scoped(|own| {
                own.locals.push((name.clone(), Single));
                own.expect(condition, Single)
            }),
            Action::Draw(drawing) => {
                let mut values = drawing.operands.iter().filter_map(|it| it.value.as_ref());
                values.try_for_each(|value| self.type_of(value).map(drop))
            }
            Action::Without(_) => Ok(()),
        }
    }

    fn no_such_rule(&self, name: &Name) -> String {
        if self.defining.as_ref() == Some(name) {
            return format!("`{name}` cannot use itself; `for` repeats a statement");
        }
        let own = self.program.definitions.keys().map(|name| &**name);
        let mut all = Vec::from_iter(RULE_KINDS.iter().flat_map(RuleKind::names));
        all.extend(own.chain(BUILT_IN_RULES));
        format!("`{name}` is no rule's name{}", nearest(name, all.into_iter()))
    }

    fn expect(&mut self, expression: &Expression, wanted: Type) -> Checked<()> {
        match (self.type_of(expression)?, wanted) {
            (List, Single) => fault(expression.at, LIST_FOR_NUMBER),
            (Single, List) => fault(expression.at, NUMBER_FOR_LIST),
            (Type::Layer | Type::Areas | Type::Route, Single | List) => {
                fault(expression.at, NAME_ALONE)
            }
            _ => Ok(()),
        }
    }

    fn all_single<'e>(&mut self, all: impl IntoIterator<Item = &'e Expression>) -> Checked<Type> {
        all.into_iter().try_for_each(|it| self.expect(it, Single)).map(|()| Single)
    }

    fn type_of(&mut self, &Expression { at, ref node }: &Expression) -> Checked<Type> {
        match node {
            Node::Cell(cell) if !self.shape.contains(*cell) => {
                fault(at, format!("{cell} is outside the {} grid", self.shape.size()))
            }
            Node::Number(_) | Node::Cell(_) => Ok(Single),
            Node::Name(name) => self.type_of_name(name, at),
            Node::Arithmetic(first, rest) => {
                self.all_single([&**first].into_iter().chain(rest.iter().map(|(_, it)| it)))
            }
            Node::Compare(first, rest) => {
                self.expect(first, Single)?;
                rest.iter().try_for_each(|(comparison, operand)| match comparison {
                    Comparison::In(_) | Comparison::IsIn(_) => self.expect(operand, List),
                    _ => self.expect(operand, Single),
                })?;
                Ok(Single)
            }
            Node::Not(inner) => self.all_single([&**inner]),
            Node::And(parts) | Node::Or(parts) => self.all_single(parts),
            Node::If(parts) => {
                self.expect(&parts[0], Single)?;
                let types = [self.type_of(&parts[1])?, self.type_of(&parts[2])?];
                Ok(if types[0] == types[1] { types[0] } else { Any })
            }
            Node::Range(ends) => self.all_single(&ends[..]).map(|_| List),
            Node::List(items) | Node::Joined(items) => {
                items.iter().try_for_each(|item| self.type_of(item).map(drop)).map(|()| List)
            }
            Node::Each(item, clauses) => self.scoped(|own| {
                for clause in clauses {
                    match clause {
                        Clause::For(names, list) => {
                            own.expect(list, List).map(|()| own.bind(names))?
                        }
                        Clause::If(condition) => own.expect(condition, Single)?,
                    }
                }
                own.type_of(item).map(|_| List)
            }),
            Node::Index(parts) => match self.type_of(&parts[0])? {
                Single => fault(at, NUMBER_FOR_LIST),
                Type::Areas => fault(at, NAME_ALONE),
                _ => self.expect(&parts[1], Single).map(|()| Any),
            },
            Node::Call(name, arguments) => self.type_of_call(name, arguments, at),
        }
    }

    fn type_of_name(&self, name: &str, at: usize) -> Checked<Type> {
        let local = self.locals.iter().rfind(|(own, _)| &**own == name).map(|&(_, kind)| kind);
        let global = || {
            self.program.global(name, &self.visible).map(|global| match global.item {
                Global::Unknown(k) => match self.program.unknowns[k].kind {
                    UnknownKind::Number => Single,
                    UnknownKind::Layer => Type::Layer,
                    UnknownKind::Areas(_) => Type::Areas,
                    UnknownKind::Loop | UnknownKind::Path(_) => Type::Route,
                },
                Global::Let(_) => Any,
            })
        };
        let built_in = geometry::NAMES.contains(&name).then_some(List);
        local.or_else(global).or(built_in).ok_or_else(|| {
            let own = self.locals.iter().map(|(name, _)| name).chain(self.program.globals.keys());
            let near = nearest(name, own.map(|name| &**name).chain(geometry::NAMES));
            let advice = if near.is_empty() { "; `let` or `for` gives a name one" } else { &near };
            SyntaxError::new(at, format!("`{name}` has no meaning here{advice}"))
        })
    }

    fn type_of_call(&mut self, name: &str, arguments: &[Expression], at: usize) -> Checked<Type> {
        match (self.type_of_name(name, at), arguments.len()) {
            (Ok(Type::Areas), 1) => return self.all_single(arguments).map(|_| List),
            (Ok(Type::Areas | Type::Route), 2) => return self.all_single(arguments),
            (Ok(Type::Areas | Type::Route | Type::Layer), _) if !is_function(name) => {
                return fault(at, NAME_ALONE);
            }
            (Ok(Any), 1 | 2) if !is_function(name) => {
                return self.all_single(arguments).map(|_| Any);
            }
            _ => {}
        }
        if AGGREGATES.contains(&name) {
            return match arguments {
                [list] => self.expect(list, List).map(|()| Single),
                items => self.all_single(items),
            };
        }
        let Some(&(_, takes, gives, example)) = FUNCTIONS.iter().find(|it| it.0 == name) else {
            let near = nearest(name, FUNCTIONS.iter().map(|it| it.0).chain(AGGREGATES));
            return fault(at, format!("`{name}` is no function{near}"));
        };
        if takes.len() != arguments.len() {
            return fault(at, format!("`{name}` is used as in `{name}({example})`"));
        }
        arguments.iter().zip(takes).try_for_each(|(it, &wanted)| self.expect(it, wanted))?;
        Ok(gives)
    }
}

pub(super) const LIST_FOR_NUMBER: &str =
    "this is a list: expected a number or a cell; `sum(…)`, `all(…)` or `for` goes through a list";
pub(super) const NUMBER_FOR_LIST: &str =
    "this is one number or cell: expected a list, such as `[r1c1, r1c2]` or `1..9`";
pub(super) const NAME_ALONE: &str = "expected cells after this name: `shade[r1c1]` for a layer, `island(r1c1, r1c2)` \
                                     for areas, and `track[r1c1]` or `track(r1c1, r1c2)` for a loop or path";
