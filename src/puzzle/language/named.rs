//! A named rule whose operands are expressions: how they become its words, and which of its
//! definitions applies.

use super::program::Program;
use crate::puzzle::Puzzle;
use crate::puzzle::cell::Cell;
use crate::puzzle::error::SyntaxError;
use crate::puzzle::fit::check_rule;
use crate::puzzle::house::HouseKind;
use crate::puzzle::kinds::{Form, RuleKind, Word};
use crate::puzzle::meaning::Definitions;
use crate::puzzle::pattern::Pattern;
use crate::puzzle::rule::{Area, Indexer, Line, Outside, Relation, Rule};
use crate::puzzle::syntax::{Expression, Node, Operand, Operator};

/// What an operand comes to. A list gives several, with a stroke between each two inner lists.
#[derive(Clone)]
pub(super) enum Piece<N> {
    Literal(String),
    Cell(Cell),
    Number(N),
}

#[derive(Clone)]
enum Slot {
    Text(String),
    /// Positions in the call's lists, and for the second its weight.
    Number(usize),
    Extra(usize, i64),
}

#[derive(Clone)]
pub(super) struct Call<N> {
    pattern: Option<Pattern>,
    kind: &'static RuleKind,
    at: usize,
    slots: Vec<(usize, Slot)>,
    /// Those that stand where the rule takes numbers.
    pub numbers: Vec<N>,
    /// Those that stand where it takes cells.
    pub extras: Vec<N>,
}

/// The weight that an operand of a sum has before it, and the rest: `-a` or `2*a`.
pub(super) fn weighted<'a>(
    kind: &RuleKind,
    place: usize,
    operand: &'a Expression,
) -> (i64, &'a Expression) {
    let (Node::Arithmetic(first, rest), Form::Sum, 1..) = (&operand.node, &kind.form, place) else {
        return (1, operand);
    };
    match (weighted(kind, place, first), &rest[..]) {
        ((_, Expression { node: Node::Number(0), .. }), [(Operator::Subtract, rest)]) => (-1, rest),
        ((sign, Expression { node: Node::Number(weight), .. }), [(Operator::Multiply, rest)]) => {
            (sign * weight, rest)
        }
        _ => (1, operand),
    }
}

impl<N> Call<N> {
    /// `pieces` has an entry for each operand.
    pub fn new(
        kind: &'static RuleKind,
        at: usize,
        operands: &[Operand],
        pieces: Vec<Vec<Piece<N>>>,
    ) -> Self {
        let pattern = operands.first().and_then(|first| first.pattern.clone());
        let mut call =
            Self { pattern, kind, at, slots: Vec::new(), numbers: Vec::new(), extras: Vec::new() };
        let (count, mut has_cells) = (pieces.iter().map(Vec::len).sum::<usize>(), false);
        for (place, (operand, pieces)) in operands.iter().zip(pieces).enumerate() {
            let takes_numbers = match kind.form {
                Form::Dot(..) => place == 0 && count > 2,
                Form::Squares => true,
                _ if kind.form.takes_digits() => place + 1 < operands.len(),
                _ => kind.form.takes_number() && place == 0 && pieces.len() == 1,
            };
            let weight = operand.value.as_ref().map_or(1, |it| weighted(kind, place, it).0);
            for piece in pieces.into_iter().filter(|_| operand.pattern.is_none()) {
                let slot = match piece {
                    Piece::Literal(text) => Slot::Text(text),
                    Piece::Cell(cell) if weight == 1 => Slot::Text(cell.to_string()),
                    Piece::Cell(cell) => Slot::Text(format!("{weight}*{cell}")),
                    Piece::Number(number) if takes_numbers && !has_cells => {
                        call.numbers.push(number);
                        Slot::Number(call.numbers.len() - 1)
                    }
                    Piece::Number(number) => {
                        call.extras.push(number);
                        Slot::Extra(call.extras.len() - 1, weight)
                    }
                };
                has_cells |= matches!(&slot, Slot::Text(text) if text.starts_with(['r', 'R']));
                call.slots.push((operand.at, slot));
            }
        }
        call
    }

    /// The rules that it is with these numbers, and these cells for its extra operands.
    pub fn rules(
        &self,
        numbers: &[i64],
        extra: impl Fn(usize) -> Cell,
        puzzle: &Puzzle,
    ) -> Result<Vec<Rule>, SyntaxError> {
        let words = self.slots.iter().map(|(at, slot)| {
            let text = match *slot {
                Slot::Text(ref text) => text.into(),
                Slot::Number(k) => numbers[k].to_string().into(),
                Slot::Extra(k, 1) => extra(k).to_string().into(),
                Slot::Extra(k, weight) => format!("{weight}*{}", extra(k)).into(),
            };
            Word { text, at: *at, may_be_extra: matches!(slot, Slot::Extra(..)) }
        });
        let end = self.slots.last().map_or(self.at, |&(at, _)| at);
        let misfit = |cause| {
            SyntaxError::new(self.at, format!("`{}` does not fit: {cause}", self.kind.name))
        };
        let rules = match self.kind.form {
            Form::Named(named) if self.slots.is_empty() => {
                named.rules(puzzle.shape()).map_err(misfit)?
            }
            _ => self.kind.read(self.pattern.clone(), words, end, puzzle.shape())?,
        };
        for rule in &rules {
            if rule.goes_by_places() && rule.cells().iter().any(|cell| cell.is_extra()) {
                let cause = format!("`{}` takes only cells of the grid", self.kind.name);
                return Err(SyntaxError::new(self.at, cause));
            }
            check_rule(puzzle, rule).map_err(misfit)?;
        }
        Ok(rules)
    }

    /// Where plain numbers stand in place of cells, as in `odd (1,2)`.
    pub fn numbers_for_cells(&self, operands: &[Operand]) -> Option<usize> {
        let is_number = |item: &Expression| matches!(item.node, Node::Number(_));
        let is_extra =
            |at| self.slots.iter().any(|it| it.0 == at && matches!(it.1, Slot::Extra(..)));
        let is_plain = |operand: &&Operand| {
            let node = operand.value.as_ref().map(|value| &value.node);
            matches!(node, Some(Node::List(items)) if items.iter().all(is_number))
        };
        operands.iter().filter(is_plain).map(|operand| operand.at).find(|&at| is_extra(at))
    }

    pub fn name(&self) -> &'static str {
        self.kind.name
    }
}

impl Rule {
    fn goes_by_places(&self) -> bool {
        matches!(
            self,
            Self::Maximum(_)
                | Self::Minimum(_)
                | Self::Indexer(..)
                | Self::Outside { .. }
                | Self::Line(Line::RegionSum, _)
        )
    }

    /// Whether it speaks of totals, differences, ratios or order.
    fn goes_by_value(&self) -> bool {
        use Line::{Entropic, Modular, Modulo, Palindrome, ValueIndex};
        match self {
            Self::Line(line, _) => {
                !matches!(line, Entropic | Modular | Modulo(_) | Palindrome | ValueIndex)
            }
            Self::Outside { clue, .. } => *clue != Outside::NumberedRoom,
            Self::Cage { total, .. } => total.is_some(),
            Self::Arrow { .. } | Self::Dot(..) | Self::Sum { .. } | Self::EqualSums(_) => true,
            _ => self.depends_on_others() || matches!(self, Self::Area(Area::Rellik(_), _)),
        }
    }

    /// Whether the engines cannot take it as it stands.
    pub(super) fn needs_definition(&self, program: &Program) -> bool {
        let lacks = |kinds: &[HouseKind]| kinds.iter().any(|kind| program.missing.contains(kind));
        match self {
            Self::Require(_) | Self::Statement(_) => true,
            Self::DutchFlatmates | Self::Line(Line::Sequence | Line::ValueIndex, _) => true,
            Self::Either(branches) => {
                branches.iter().flatten().any(|it| it.needs_definition(program))
            }
            _ if !program.values.is_empty() && self.goes_by_value() => true,
            // The engines' forms of these rest on the line's having no repeat.
            Self::Outside { clue: Outside::LittleKiller, .. } => false,
            Self::Outside { .. } | Self::DistinctLines => {
                lacks(&[HouseKind::Row, HouseKind::Column])
            }
            Self::Indexer(..) => !program.missing.is_empty(),
            Self::DisjointGroups | Self::Line(Line::RegionSum, _) => program.regions.is_some(),
            _ => false,
        }
    }
}

#[derive(Clone)]
pub(super) enum Argument {
    Number(i64),
    /// The rule's own number, where that is not known.
    Unknown,
    Cell(Cell),
    List(Vec<Argument>),
}

/// The rule as uses of definitions in `built_in.txt`, if it has any.
pub(super) fn by_definition(
    rule: &Rule,
    has_unknown_number: bool,
    (puzzle, program): (&Puzzle, &Program),
) -> Option<Vec<(&'static str, Vec<Argument>)>> {
    let list = |cells: &[Cell]| Argument::List(cells.iter().copied().map(Argument::Cell).collect());
    let own =
        |number: i64| if has_unknown_number { Argument::Unknown } else { Argument::Number(number) };
    let (name, cells) = (RuleKind::of(rule).name, rule.cells());
    let sum = |total, weights: Vec<i64>| {
        let weights = Argument::List(weights.into_iter().map(Argument::Number).collect());
        ("sum", vec![total, weights, list(&cells)])
    };
    let related = |holds: bool, relation, [a, b]: [Cell; 2]| {
        let (name, number) = match relation {
            Relation::Difference(by) => ("white", by),
            Relation::Ratio(times) => ("black", times),
            Relation::V => ("pair-sum", 5),
            Relation::X => ("pair-sum", 10),
            Relation::Sum(total) => ("pair-sum", total),
            Relation::Greater => return ("thermo", vec![list(&[b, a])]),
        };
        let holds = Argument::Number(holds.into());
        (name, vec![holds, own(number.into()), Argument::Cell(a), Argument::Cell(b)])
    };
    Some(vec![match *rule {
        Rule::Dot(pair, relation) => related(true, relation, pair),
        _ if rule.depends_on_others() => {
            let definitions = Definitions::new(puzzle);
            let relations = definitions.banned_by(rule);
            let of_pair = |[a, b]: [Cell; 2]| match rule {
                Rule::Maximum(_) => vec![related(true, Relation::Greater, [a, b])],
                Rule::Minimum(_) => vec![related(true, Relation::Greater, [b, a])],
                _ => relations.iter().map(|&relation| related(false, relation, [a, b])).collect(),
            };
            let pairs = definitions.checks(rule).map(|check| [check.cells[0], check.cells[1]]);
            return Some(pairs.flat_map(of_pair).collect());
        }
        Rule::DutchFlatmates => (name, Vec::new()),
        Rule::ExtraRegion(_) => (name, vec![list(&cells)]),
        Rule::Cage { total: Some(total), .. } => (name, vec![own(total.into()), list(&cells)]),
        Rule::Sum { ref terms, total } => {
            sum(own(total.into()), terms.iter().map(|&(weight, _)| weight.into()).collect())
        }
        Rule::Arrow { ref bulb, ref shaft }
            if bulb.len() == 1 || puzzle.shape().highest() < 10 && bulb.len() < 10 =>
        {
            let places = (0..bulb.len() as u32).rev().map(|place| -(10i64.pow(place)));
            sum(Argument::Number(0), places.chain(shaft.iter().map(|_| 1)).collect())
        }
        Rule::EqualSums(ref parts) => {
            (name, vec![Argument::List(parts.iter().map(|part| list(part)).collect())])
        }
        Rule::Line(Line::SumLoop(_), _) => return None,
        Rule::Line(line, _) if rule.goes_by_value() || line == Line::ValueIndex => (
            name,
            line.number().map(|it| own(it.into())).into_iter().chain([list(&cells)]).collect(),
        ),
        Rule::Outside { clue: Outside::FullRank | Outside::TiedRank, .. } => return None,
        Rule::Outside { first, direction, value, .. } => {
            (name, vec![own(value.into()), list(&puzzle.shape().ray(first, direction))])
        }
        Rule::Indexer(Indexer::Box, _) if program.regions.is_some() => return None,
        Rule::Indexer(indexer, cell) => {
            let house = puzzle.indexed_by(indexer, cell);
            let place = house.iter().position(|&other| other == cell)? as i64 + 1;
            ("index", vec![Argument::Number(place), Argument::Cell(cell), list(&house)])
        }
        _ => return None,
    }])
}
