//! What statements and expressions are parsed into. Each `at` is a byte offset in the statement's text.

use std::sync::Arc;

use crate::puzzle::cell::Cell;
use crate::puzzle::cosmetic::CosmeticKind;
use crate::puzzle::house::HouseKind;
use crate::puzzle::pattern::Pattern;

/// In lower case.
pub(crate) type Name = Arc<str>;

#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub at: usize,
    pub action: Action,
}

#[derive(Clone, Debug)]
pub(crate) enum Action {
    Block(Vec<Step>),
    Let(Name, Arc<Expression>),
    For(Vec<Name>, Expression, Box<Step>),
    /// What holds if the condition does, and what if it does not.
    If(Expression, Box<Step>, Option<Box<Step>>),
    Either(Vec<Step>),
    Require(Expression),
    /// A named rule, which is built in or defined.
    Rule(Name, Vec<Operand>),
    Define(Arc<Definition>),
    Declare(Declaration),
    /// What the cell of this name counts as.
    Value(Name, Arc<Expression>),
    Without(HouseKind),
    /// The cells of this name for which the condition holds.
    Connected(Name, Expression),
    Draw(Drawing),
}

#[derive(Clone, Debug)]
pub(crate) struct Drawing {
    pub kind: CosmeticKind,
    pub colour: Option<u32>,
    pub text: String,
    pub operands: Vec<Operand>,
}

#[derive(Debug)]
pub(crate) struct Definition {
    pub name: Name,
    pub parameters: Vec<Name>,
    pub body: Step,
}

#[derive(Clone, Debug)]
pub(crate) struct Declaration {
    /// As they were typed.
    pub names: Vec<String>,
    pub is_hidden: bool,
    pub sort: Sort,
}

/// What kind of unknown is declared.
#[derive(Clone, Debug)]
pub(crate) enum Sort {
    /// These two with their range.
    Number(Expression),
    Layer(Expression),
    /// With the range of their sizes.
    Areas(Option<Expression>),
    Regions,
    /// A loop, or a path between two ends.
    Route {
        ends: Option<Box<[Expression; 2]>>,
        is_diagonal: bool,
    },
}

/// One of the things after a rule's name.
#[derive(Clone, Debug)]
pub(crate) struct Operand {
    pub at: usize,
    /// Its text, unless it has a name or brackets in it.
    pub literal: Option<String>,
    /// `None` for `/`, and for what only some built-in rules take, such as `r1c0`.
    pub value: Option<Expression>,
    /// If it is a regex or an automaton.
    pub pattern: Option<Pattern>,
}

#[derive(Clone, Debug)]
pub(crate) struct Expression {
    pub at: usize,
    pub node: Node,
}

#[derive(Clone, Debug)]
pub(crate) enum Node {
    Number(i64),
    Cell(Cell),
    Name(Name),
    /// From left to right.
    Arithmetic(Box<Expression>, Vec<(Operator, Expression)>),
    /// `a < b < c` says two things.
    Compare(Box<Expression>, Vec<(Comparison, Expression)>),
    Not(Box<Expression>),
    And(Vec<Expression>),
    Or(Vec<Expression>),
    /// The condition, and the values if it holds and if not.
    If(Box<[Expression; 3]>),
    Range(Box<[Expression; 2]>),
    List(Vec<Expression>),
    /// A list of things side by side. Those that are lists give their items.
    Joined(Vec<Expression>),
    /// `E for x in L if C`.
    Each(Box<Expression>, Vec<Clause>),
    Call(Name, Vec<Expression>),
    Index(Box<[Expression; 2]>),
}

#[derive(Clone, Debug)]
pub(crate) enum Clause {
    For(Vec<Name>, Expression),
    If(Expression),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

/// The last three say whether they are to hold, or to fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Comparison {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    In(bool),
    Is(bool),
    IsIn(bool),
}

impl Operand {
    pub fn is_stroke(&self) -> bool {
        self.literal.as_deref() == Some("/")
    }
}
