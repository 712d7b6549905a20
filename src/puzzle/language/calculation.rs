//! A condition as steps for a stack machine. The stack between two variables is an automaton's state.

use super::term::{Binary, Operation, Term};
use crate::puzzle::cell::Cell;

#[derive(Clone, Copy, Debug)]
enum Instruction {
    Push(i64),
    /// Takes the top two, and leaves the first plus this many times the second.
    Add(i64),
    Binary(Binary),
    Abs,
    Within(i64, i64),
}

/// A test of some variables' digits, which it takes by their indices.
#[derive(Debug)]
pub(crate) struct Calculation {
    /// Each variable once.
    pub cells: Vec<Cell>,
    /// In the order in which they are needed. One may come several times.
    pub reads: Vec<Cell>,
    /// For each of those, its place in `cells`, and what its first digit counts for.
    sources: Vec<(usize, i64)>,
    /// Those before the first read, and after each.
    instructions: Vec<Vec<Instruction>>,
    holds: bool,
}

/// Only a digit outside its variable's domain can overflow it, and then the result is not used.
fn run(instructions: &[Instruction], stack: &mut Vec<i64>) {
    for &instruction in instructions {
        let mut pop = || stack.pop().expect("each instruction has its operands");
        let result = match instruction {
            Instruction::Push(number) => number,
            Instruction::Add(times) => times.wrapping_mul(pop()).wrapping_add(pop()),
            Instruction::Binary(binary) => {
                let second = pop();
                binary.apply(pop(), second)
            }
            Instruction::Abs => pop().wrapping_abs(),
            Instruction::Within(low, high) => (low..=high).contains(&pop()).into(),
        };
        stack.push(result);
    }
}

impl Calculation {
    /// That the condition holds, or that it does not.
    pub(super) fn new(condition: &Term, holds: bool) -> Self {
        let (cells, reads, sources) = Default::default();
        let mut own = Self { cells, reads, sources, instructions: vec![Vec::new()], holds };
        own.push(condition);
        own
    }

    fn emit(&mut self, instruction: Instruction) {
        self.instructions[self.reads.len()].push(instruction);
    }

    fn push(&mut self, term: &Term) {
        match &term.operation {
            Operation::Number(number) => self.emit(Instruction::Push(*number)),
            &Operation::Variable(cell, offset) => {
                let place =
                    self.cells.iter().position(|&own| own == cell).unwrap_or(self.cells.len());
                self.cells.extend((place == self.cells.len()).then_some(cell));
                self.reads.push(cell);
                self.sources.push((place, offset));
                self.instructions.push(Vec::new());
            }
            Operation::Sum(terms, constant) => {
                self.emit(Instruction::Push(*constant));
                for (weight, term) in terms {
                    self.push(term);
                    self.emit(Instruction::Add(*weight));
                }
            }
            Operation::Binary(binary, terms) => self.fold(*binary, terms),
            Operation::All(terms) => self.fold(Binary::Min, terms),
            Operation::Any(terms) => self.fold(Binary::Max, terms),
            Operation::Abs(term) => {
                self.push(term);
                self.emit(Instruction::Abs);
            }
            Operation::Within(term, low, high) => {
                self.push(term);
                self.emit(Instruction::Within(*low, *high));
            }
            // Each case adds its condition times how far its value is from the usual one.
            Operation::Cases(cases, otherwise) => {
                self.push(otherwise);
                for [when, value] in cases {
                    [when, value, otherwise].into_iter().for_each(|term| self.push(term));
                    let steps = [Instruction::Add(-1), Instruction::Binary(Binary::Product)];
                    steps.into_iter().chain([Instruction::Add(1)]).for_each(|it| self.emit(it));
                }
            }
        }
    }

    fn fold(&mut self, binary: Binary, terms: &[Term]) {
        self.push(&terms[0]);
        for term in &terms[1..] {
            self.push(term);
            self.emit(Instruction::Binary(binary));
        }
    }

    /// The stack before the first read.
    pub fn start(&self) -> Vec<i64> {
        let mut stack = Vec::new();
        run(&self.instructions[0], &mut stack);
        stack
    }

    /// The stack after the read at this position.
    pub fn read(&self, position: usize, mut stack: Vec<i64>, index: i64) -> Vec<i64> {
        stack.push(self.sources[position].1 + index);
        run(&self.instructions[position + 1], &mut stack);
        stack
    }

    pub fn accepts(&self, stack: &[i64]) -> bool {
        (stack[0] != 0) == self.holds
    }

    /// `index_of` takes a place in `cells`.
    pub fn passes(&self, index_of: impl Fn(usize) -> i64) -> bool {
        let read = |stack, (position, &(place, _))| self.read(position, stack, index_of(place));
        self.accepts(&self.sources.iter().enumerate().fold(self.start(), read))
    }
}
