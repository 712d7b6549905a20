//! The primitives of a rule of one's own. Each comparison becomes a program for a stack machine,
//! and the stack between two cells is an automaton's state.

use std::collections::BTreeSet;

use super::houses;
use crate::model::primitive::Primitive;
use crate::model::var::Var;
use crate::puzzle::{Comparison, Proposition, Shape, Term};

/// The primitives that say that a proposition is true, or that it is false.
pub(super) fn proposition(shape: Shape, whole: &Proposition, is_true: bool) -> Vec<Primitive> {
    let each = |propositions: &[Proposition]| {
        propositions.iter().map(|part| proposition(shape, part, is_true)).collect::<Vec<_>>()
    };
    match (whole, is_true) {
        (Proposition::Not(inner), _) => proposition(shape, inner, !is_true),
        (Proposition::All(propositions), true) | (Proposition::Any(propositions), false) => {
            each(propositions).into_iter().flatten().collect()
        }
        (Proposition::Any(propositions), true) | (Proposition::All(propositions), false) => {
            vec![Primitive::Any(each(propositions))]
        }
        (&Proposition::Compare(ref left, comparison, ref right), _) => {
            let mut program = Program { shape, reads: Vec::new(), steps: vec![Vec::new()] };
            program.add(left, 1);
            program.add(right, -1);
            vec![
                program
                    .into_primitive(move |difference| has_sign(comparison, difference) == is_true),
            ]
        }
    }
}

fn has_sign(comparison: Comparison, difference: i64) -> bool {
    let signs: &[i64] = match comparison {
        Comparison::Equal => &[0],
        Comparison::Unequal => &[-1, 1],
        Comparison::Less => &[-1],
        Comparison::AtMost => &[-1, 0],
        Comparison::Greater => &[1],
        Comparison::AtLeast => &[0, 1],
    };
    signs.contains(&difference.signum())
}

#[derive(Clone, Copy)]
enum Step {
    Push(i64),
    /// Takes the top two, and leaves the first plus this many times the second.
    Add(i64),
    Multiply,
    Remainder,
    Abs,
}

/// It starts with a 0 on the stack.
struct Program {
    shape: Shape,
    /// The variables whose numbers are pushed.
    reads: Vec<Var>,
    /// The steps before the first of those, and after each.
    steps: Vec<Vec<Step>>,
}

fn run(steps: &[Step], mut stack: Vec<i64>) -> Vec<i64> {
    for &step in steps {
        let mut pop = || stack.pop().expect("each step has its operands");
        let result = match step {
            Step::Push(number) => number,
            Step::Add(times) => times * pop() + pop(),
            Step::Multiply => pop() * pop(),
            Step::Abs => pop().abs(),
            Step::Remainder => match (pop().abs(), pop()) {
                (0, number) => number,
                (divisor, number) => (number % divisor + divisor) % divisor,
            },
        };
        stack.push(result);
    }
    stack
}

impl Program {
    fn emit(&mut self, step: Step) {
        self.steps[self.reads.len()].push(step);
    }

    /// Adds a multiple of a term to the top of the stack. Sums within sums so share one total.
    fn add(&mut self, term: &Term, times: i64) {
        match term {
            Term::Sum(terms) => return terms.iter().for_each(|term| self.add(term, times)),
            Term::Number(number) => self.emit(Step::Push(*number)),
            Term::Cell(cell) => {
                self.reads.push(Var::of(self.shape, *cell));
                self.steps.push(Vec::new());
            }
            Term::Product(factors) => {
                if let [Term::Number(number), other] | [other, Term::Number(number)] = &factors[..]
                {
                    return self.add(other, times * number);
                }
                self.emit(Step::Push(1));
                for factor in factors {
                    self.push(factor);
                    self.emit(Step::Multiply);
                }
            }
            Term::Remainder(terms) => {
                terms.iter().for_each(|term| self.push(term));
                self.emit(Step::Remainder);
            }
            Term::Abs(term) => {
                self.push(term);
                self.emit(Step::Abs);
            }
        }
        self.emit(Step::Add(times));
    }

    fn push(&mut self, term: &Term) {
        self.emit(Step::Push(0));
        self.add(term, 1);
    }

    fn result(&self, number_of: impl Fn(Var) -> i64) -> i64 {
        let read = |stack: Vec<i64>, (&var, steps): (&Var, &Vec<Step>)| {
            run(steps, [stack, vec![number_of(var)]].concat())
        };
        self.reads.iter().zip(&self.steps[1..]).fold(run(&self.steps[0], vec![0]), read)[0]
    }

    fn into_primitive(self, accepts: impl Fn(i64) -> bool + Send + Sync + 'static) -> Primitive {
        let numbers = houses::numbers(self.shape);
        match Vec::from_iter(BTreeSet::from_iter(self.reads.clone()))[..] {
            [] => Primitive::Any(accepts(self.result(|_| 0)).then(Vec::new).into_iter().collect()),
            [only] => numbers.among(only, |x| accepts(self.result(|_| x))),
            [a, b] => numbers
                .pair(a, b, move |x, y| accepts(self.result(|var| if var == a { x } else { y }))),
            _ => {
                let Self { reads, steps, .. } = self;
                let start = run(&steps[0], vec![0]);
                let step = move |position: usize, stack: &Vec<i64>, x| {
                    [run(&steps[position + 1], [&stack[..], &[x]].concat())]
                };
                numbers.machine(reads, start, Vec::len, step, move |stack| accepts(stack[0]))
            }
        }
    }
}
