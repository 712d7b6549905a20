//! Whole-number arithmetic over variables, simplified as it is built. Equal terms are one term, and a
//! condition is a term that is 0 or 1.

use std::collections::HashMap;
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::Arc;

use crate::puzzle::cell::Cell;

/// Two sides of 10^18 each, and their difference, stay well inside an `i64`.
const LARGEST: i128 = 4_000_000_000_000_000_000;
const MOST_TERMS: usize = 1_000_000;
const DEEPEST: usize = 400;
/// A term with more variables than this does not list them.
const FEW: usize = 3;

#[derive(Clone, Debug)]
pub(super) struct Term(Arc<TermData>);

#[derive(Debug)]
pub(super) struct TermData {
    id: usize,
    pub operation: Operation,
    /// No value is outside it.
    pub range: (i64, i64),
    /// Rising, if they are few.
    pub cells: Option<Vec<Cell>>,
    /// How many steps it takes to work out, with shared parts counted each time.
    pub size: usize,
    depth: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Operation {
    Number(i64),
    /// With the number that its first digit counts for.
    Variable(Cell, i64),
    /// Multiples of terms that are no sums, and a number.
    Sum(Vec<(i64, Term)>, i64),
    Binary(Binary, [Term; 2]),
    Abs(Term),
    Within(Term, i64, i64),
    All(Vec<Term>),
    Any(Vec<Term>),
    /// Conditions of which at most one holds, each with its value, and the value if none does.
    Cases(Vec<[Term; 2]>, Term),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Binary {
    Product,
    /// Rounded down. Division by 0 gives 0.
    Quotient,
    /// Never negative. Division by 0 leaves all of the number.
    Remainder,
    Min,
    Max,
}

impl Binary {
    pub fn apply(self, a: i64, b: i64) -> i64 {
        match self {
            Self::Product => a.saturating_mul(b),
            Self::Quotient if b == 0 => 0,
            Self::Quotient => a.wrapping_mul(b.signum()).wrapping_div_euclid(b.wrapping_abs()),
            Self::Remainder => a.checked_rem_euclid(b).unwrap_or(a),
            Self::Min => a.min(b),
            Self::Max => a.max(b),
        }
    }
}

impl Deref for Term {
    type Target = TermData;
    fn deref(&self) -> &TermData {
        &self.0
    }
}

impl PartialEq for Term {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Eq for Term {}

impl Hash for Term {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.id.hash(state);
    }
}

impl Term {
    pub fn constant(&self) -> Option<i64> {
        (self.range.0 == self.range.1).then_some(self.range.0)
    }

    pub fn is_condition(&self) -> bool {
        self.range.0 >= 0 && self.range.1 <= 1
    }

    /// The condition that this one denies.
    pub fn denied(&self) -> Option<&Self> {
        match &self.operation {
            Operation::Sum(terms, 1) if terms.len() == 1 && terms[0].0 == -1 => {
                Some(&terms[0].1).filter(|inner| inner.is_condition())
            }
            _ => None,
        }
    }

    /// Flags without each of which it is 0.
    pub fn needed_flags(&self) -> Vec<Cell> {
        match &self.operation {
            Operation::Variable(cell, 0) if self.is_condition() => vec![*cell],
            Operation::All(parts) => parts.iter().flat_map(Self::needed_flags).collect(),
            Operation::Cases(cases, otherwise)
                if cases.len() == 1 && otherwise.constant() == Some(0) =>
            {
                cases[0][0].needed_flags()
            }
            _ => Vec::new(),
        }
    }

    pub fn as_sum(&self) -> (Vec<(i64, Self)>, i64) {
        match &self.operation {
            Operation::Number(number) => (Vec::new(), *number),
            Operation::Sum(terms, constant) => (terms.clone(), *constant),
            _ => (vec![(1, self.clone())], 0),
        }
    }
}

impl Operation {
    pub fn parts(&self) -> Vec<&Term> {
        match self {
            Self::Number(_) | Self::Variable(..) => Vec::new(),
            Self::Sum(terms, _) => terms.iter().map(|(_, term)| term).collect(),
            Self::Binary(_, terms) => terms.iter().collect(),
            Self::Abs(term) | Self::Within(term, ..) => vec![term],
            Self::All(terms) | Self::Any(terms) => terms.iter().collect(),
            Self::Cases(cases, otherwise) => cases.iter().flatten().chain([otherwise]).collect(),
        }
    }
}

/// Makes terms. Past a limit it notes a fault, and gives 0.
#[derive(Clone, Debug, Default)]
pub(super) struct Terms {
    known: HashMap<Operation, Term>,
    pub fault: Option<String>,
}

fn hull(numbers: impl IntoIterator<Item = i128>) -> (i128, i128) {
    numbers.into_iter().fold((i128::MAX, i128::MIN), |(low, high), it| (low.min(it), high.max(it)))
}

fn ends(term: &Term) -> [i128; 2] {
    [term.range.0.into(), term.range.1.into()]
}

impl Terms {
    fn refuse(&mut self, cause: String) -> Term {
        self.fault.get_or_insert(cause);
        self.number(0)
    }

    fn too_large(&mut self) -> Term {
        self.refuse("its values could pass the limit of 10^18".to_owned())
    }

    fn make(&mut self, operation: Operation, (low, high): (i128, i128)) -> Term {
        if low.abs().max(high.abs()) > LARGEST {
            return self.too_large();
        } else if let Some(known) = self.known.get(&operation) {
            return known.clone();
        } else if low == high && !matches!(operation, Operation::Number(_)) {
            return self.number(low as i64);
        }
        let parts = operation.parts();
        let depth = 1 + parts.iter().map(|part| part.depth).max().unwrap_or(0);
        if depth > DEEPEST {
            return self.refuse(format!("its arithmetic is nested past the limit of {DEEPEST}"));
        } else if self.known.len() > MOST_TERMS && low != high {
            return self
                .refuse(format!("the rules have more than the limit of {MOST_TERMS} terms"));
        }
        let own =
            if let Operation::Variable(cell, _) = operation { vec![cell] } else { Vec::new() };
        let cells = parts.iter().try_fold(own, |mut cells, part| {
            cells.extend(part.cells.as_ref()?);
            cells.sort_unstable();
            cells.dedup();
            (cells.len() <= FEW).then_some(cells)
        });
        let size = parts.iter().fold(1, |size, part| part.size.saturating_add(size));
        let (id, range) = (self.known.len(), (low as i64, high as i64));
        let term =
            Term(TermData { id, operation: operation.clone(), range, cells, size, depth }.into());
        self.known.insert(operation, term.clone());
        term
    }

    pub fn number(&mut self, number: i64) -> Term {
        self.make(Operation::Number(number), (number.into(), number.into()))
    }

    pub fn variable(&mut self, cell: Cell, offset: i64, (low, high): (i64, i64)) -> Term {
        self.make(Operation::Variable(cell, offset), (low.into(), high.into()))
    }

    pub fn sum(&mut self, parts: impl IntoIterator<Item = (i64, Term)>, constant: i64) -> Term {
        let (mut terms, mut constant, mut bound) = (Vec::new(), i128::from(constant), 0i128);
        for (weight, part) in parts {
            let (inner, number) = part.as_sum();
            let times = |number: i64| i128::from(weight) * i128::from(number);
            terms.extend(inner.into_iter().map(|(own, term)| (times(own), term)));
            constant = constant.saturating_add(times(number));
        }
        terms.sort_by_key(|(_, term)| term.id);
        terms.dedup_by(|(weight, term), (merged, first)| {
            *merged = merged.saturating_add(if term == first { *weight } else { 0 });
            term == first
        });
        terms.retain(|&(weight, _)| weight != 0);
        let mut range = (constant, constant);
        for (weight, term) in &terms {
            let (low, high) = hull(ends(term).map(|end| end.saturating_mul(*weight)));
            bound = bound.saturating_add(low.saturating_abs().max(high.saturating_abs()));
            range = (range.0.saturating_add(low), range.1.saturating_add(high));
        }
        match &terms[..] {
            _ if bound.saturating_add(constant.saturating_abs()) > LARGEST => self.too_large(),
            [(1, term)] if constant == 0 => term.clone(),
            _ => {
                let terms = terms.into_iter().map(|(weight, term)| (weight as i64, term)).collect();
                self.make(Operation::Sum(terms, constant as i64), range)
            }
        }
    }

    pub fn difference(&mut self, a: Term, b: Term) -> Term {
        self.sum([(1, a), (-1, b)], 0)
    }

    pub fn binary(&mut self, binary: Binary, a: Term, b: Term) -> Term {
        let ([a_low, a_high], [b_low, b_high]) = (ends(&a), ends(&b));
        let range = match (binary, a.constant(), b.constant()) {
            (Binary::Product, Some(weight), _) => return self.sum([(weight, b)], 0),
            (Binary::Product, _, Some(weight)) => return self.sum([(weight, a)], 0),
            (_, Some(a), Some(b)) => return self.number(binary.apply(a, b)),
            (Binary::Min | Binary::Max, ..) if a_high <= b_low || b_high <= a_low => {
                return if (a_high <= b_low) == (binary == Binary::Min) { a } else { b };
            }
            (Binary::Product, ..) => {
                hull(ends(&a).into_iter().flat_map(|x| ends(&b).map(|y| x * y)))
            }
            (Binary::Quotient, ..) if b_low > 0 => {
                hull(ends(&a).into_iter().flat_map(|x| ends(&b).map(|y| x.div_euclid(y))))
            }
            (Binary::Quotient, ..) => hull([a_low, a_high, -a_low, -a_high]),
            (Binary::Remainder, ..) => {
                let by_zero = ends(&a).into_iter().filter(|_| (b_low..=b_high).contains(&0));
                hull([0, (b_low.abs().max(b_high.abs()) - 1).max(0)].into_iter().chain(by_zero))
            }
            (Binary::Min, ..) => (a_low.min(b_low), a_high.min(b_high)),
            (Binary::Max, ..) => (a_low.max(b_low), a_high.max(b_high)),
        };
        self.make(Operation::Binary(binary, [a, b]), range)
    }

    pub fn abs(&mut self, term: Term) -> Term {
        match ends(&term) {
            [low, _] if low >= 0 => term,
            [_, ..=0] => self.sum([(-1, term)], 0),
            [low, high] => self.make(Operation::Abs(term), (0, high.max(-low))),
        }
    }

    /// Whether the term is from `low` to `high`.
    pub fn within(&mut self, term: Term, low: i64, high: i64) -> Term {
        let (low, high) = (low.max(term.range.0), high.min(term.range.1));
        if low > high || (low, high) == term.range {
            return self.number((low <= high).into());
        }
        // A sum and its negation, whatever is added to them, are compared as one term.
        let (terms, constant) = term.as_sum();
        let sign = terms[0].0.signum();
        let [a, b] = [low, high].map(|end| sign * (end - constant));
        let (low, high) = (a.min(b), a.max(b));
        let terms = Vec::from_iter(terms.into_iter().map(|(weight, it)| (sign * weight, it)));
        let term = self.sum(terms.clone(), 0);
        let (least, most) = term.range;
        if term.is_condition() {
            return if low == 1 { term } else { self.not(term) };
        }
        // A sum is at an end of its range just when each of its terms is.
        for (end, rest, is_low) in
            [(least, (least + 1, most), true), (most, (least, most - 1), false)]
        {
            if terms.len() > 2 && [(end, end), rest].contains(&(low, high)) {
                let at_end = |(weight, term): &(i64, Term)| {
                    let end = if (*weight > 0) == is_low { term.range.0 } else { term.range.1 };
                    self.within(term.clone(), end, end)
                };
                let all = terms.iter().map(at_end).collect();
                let all = self.all(all);
                return if (low, high) == rest { self.not(all) } else { all };
            }
        }
        self.make(Operation::Within(term, low, high), (0, 1))
    }

    pub fn equal(&mut self, a: Term, b: Term) -> Term {
        let difference = self.difference(a, b);
        self.within(difference, 0, 0)
    }

    pub fn not(&mut self, condition: Term) -> Term {
        self.sum([(-1, condition)], 1)
    }

    /// Whether it is other than 0.
    pub fn truth(&mut self, term: Term) -> Term {
        let is_zero = self.within(term, 0, 0);
        self.not(is_zero)
    }

    pub fn all(&mut self, conditions: Vec<Term>) -> Term {
        self.junction(conditions, true)
    }

    pub fn any(&mut self, conditions: Vec<Term>) -> Term {
        self.junction(conditions, false)
    }

    pub fn both(&mut self, a: &Term, b: &Term) -> Term {
        self.all(vec![a.clone(), b.clone()])
    }

    pub fn implies(&mut self, condition: Term, consequence: Term) -> Term {
        let denied = self.not(condition);
        self.any(vec![denied, consequence])
    }

    fn junction(&mut self, conditions: Vec<Term>, is_all: bool) -> Term {
        let mut parts = Vec::new();
        for condition in conditions {
            match (&condition.operation, is_all) {
                (&Operation::Number(number), _) if (number == 1) == is_all => {}
                (Operation::Number(_), _) => return condition,
                (Operation::All(inner), true) | (Operation::Any(inner), false) => {
                    parts.extend_from_slice(inner)
                }
                _ => parts.push(condition),
            }
        }
        parts.sort_by_key(|part| part.id);
        parts.dedup();
        match parts.len() {
            0 => self.number(is_all.into()),
            1 => parts.remove(0),
            _ => self
                .make(if is_all { Operation::All(parts) } else { Operation::Any(parts) }, (0, 1)),
        }
    }

    /// At most one of the conditions may hold.
    pub fn cases(&mut self, mut cases: Vec<[Term; 2]>, otherwise: Term) -> Term {
        if let Some([_, value]) = cases.iter().find(|[when, _]| when.constant() == Some(1)) {
            return value.clone();
        }
        cases.retain(|[when, value]| when.constant().is_none() && *value != otherwise);
        let values = || cases.iter().map(|[_, value]| value).chain([&otherwise]);
        match (&cases[..], otherwise.constant()) {
            ([], _) => otherwise,
            ([[when, value]], Some(other)) if value.constant().is_some() => {
                self.sum([(value.range.0 - other, when.clone())], other)
            }
            ([[when, value]], Some(0)) if value.is_condition() => self.both(when, value),
            _ => {
                let range = hull(values().flat_map(ends));
                self.make(Operation::Cases(cases, otherwise), range)
            }
        }
    }

    /// The same operation on other parts, which have the same values.
    pub fn with_parts(&mut self, term: &Term, parts: Vec<Term>) -> Term {
        let first = || parts[0].clone();
        match &term.operation {
            Operation::Number(_) | Operation::Variable(..) => term.clone(),
            Operation::Sum(terms, constant) => {
                self.sum(terms.iter().map(|&(weight, _)| weight).zip(parts), *constant)
            }
            Operation::Binary(binary, _) => self.binary(*binary, first(), parts[1].clone()),
            Operation::Abs(_) => self.abs(first()),
            Operation::Within(_, low, high) => self.within(first(), *low, *high),
            Operation::All(_) => self.all(parts),
            Operation::Any(_) => self.any(parts),
            Operation::Cases(..) => {
                let (cases, otherwise) = parts.as_chunks();
                self.cases(cases.to_vec(), otherwise[0].clone())
            }
        }
    }
}
