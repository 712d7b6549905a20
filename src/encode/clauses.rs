//! The builder through which every clause passes on its way to a sink.

use std::collections::HashMap;

use super::amo::Template;
use super::meaning::{Event, Listener, Role, Topic};
use super::options::{Amo, FormulaSpec};
use crate::cnf::{ClauseSink, FormulaSize, Lit};

/// Counts clauses, hands out auxiliary variables and resolves the constants.
pub(super) struct Clauses<'a> {
    sink: &'a mut dyn ClauseSink,
    listener: Listener<'a>,
    spec: FormulaSpec,
    size: FormulaSize,
    buffer: Vec<Lit>,
    /// Each clause holds only while this selector literal is true.
    selector: Lit,
    /// What an at-most-one of each length adds, so that counting takes N³ steps and not N⁴.
    amo_sizes: HashMap<usize, FormulaSize>,
    amo_templates: HashMap<usize, Template>,
    shared: HashMap<Vec<Lit>, Lit>,
}

impl<'a> Clauses<'a> {
    pub fn new(sink: &'a mut dyn ClauseSink, spec: FormulaSpec, variables: usize) -> Self {
        let size = FormulaSize { variables: variables as u64, clauses: 0 };
        let (amo_sizes, amo_templates, shared) = Default::default();
        Self {
            sink,
            listener: None,
            spec,
            size,
            buffer: Vec::new(),
            selector: Lit::TRUE,
            amo_sizes,
            amo_templates,
            shared,
        }
    }

    pub fn with_listener(self, listener: Listener<'a>) -> Self {
        Self { listener, ..self }
    }

    pub fn has_listener(&self) -> bool {
        self.listener.is_some()
    }

    /// Says what the next clauses are for.
    pub fn about(&mut self, topic: Topic) {
        if let Some(listener) = &mut self.listener {
            listener(Event::Topic(topic, self.size));
        }
    }

    pub fn auxiliary_for(&mut self, role: impl FnOnce() -> Role) -> Lit {
        let lit = self.auxiliary();
        if let Some(listener) = &mut self.listener {
            listener(Event::Auxiliary(lit, role()));
        }
        lit
    }

    pub fn spec(&self) -> FormulaSpec {
        self.spec
    }

    pub fn finish(self) -> FormulaSize {
        self.sink.declare_variables(self.size.variables);
        self.size
    }

    pub fn declare_choice(&mut self, lits: &[Lit]) {
        self.sink.declare_choice(lits);
    }

    pub fn has_stopped(&mut self) -> bool {
        self.sink.has_stopped()
    }

    pub fn auxiliary(&mut self) -> Lit {
        self.size.variables += 1;
        Lit::positive(self.size.variables as usize)
    }

    /// Adds a clause, in which constants may stand.
    pub fn add(&mut self, lits: impl IntoIterator<Item = Lit>) {
        self.buffer.clear();
        for lit in lits {
            match lit {
                Lit::TRUE => return,
                Lit::FALSE => {}
                _ => self.buffer.push(lit),
            }
        }
        if self.selector != Lit::TRUE {
            self.buffer.push(!self.selector);
        }
        self.size.clauses += 1;
        self.sink.add_clause(&self.buffer);
    }

    /// Adds clauses that hold only while `selector` is true.
    pub fn selected_by<T>(&mut self, selector: Lit, write: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.selector, selector);
        let result = write(self);
        self.selector = outer;
        result
    }

    pub fn is_unconditional(&self) -> bool {
        self.selector == Lit::TRUE
    }

    /// An auxiliary variable for each of several alternatives. A lone alternative needs none.
    pub fn choice(&mut self, count: usize, role: impl Fn(usize) -> Role) -> Vec<Lit> {
        (0..count)
            .map(|k| if count == 1 { Lit::TRUE } else { self.auxiliary_for(|| role(k)) })
            .collect()
    }

    /// A literal that is true exactly when one of `lits` is.
    pub fn any_of(&mut self, lits: &[Lit]) -> Lit {
        match *lits {
            [] => Lit::FALSE,
            [lit] => lit,
            _ if lits.contains(&Lit::TRUE) => Lit::TRUE,
            _ => {
                let any = self.auxiliary_for(|| Role::AnyOf(lits.to_vec()));
                lits.iter().for_each(|&lit| self.add([!lit, any]));
                self.add(lits.iter().copied().chain([!any]));
                any
            }
        }
    }

    /// The same for those of them that are not known to be false.
    pub fn any_of_open(&mut self, lits: impl IntoIterator<Item = Lit>) -> Lit {
        self.any_of(&Vec::from_iter(lits.into_iter().filter(|&lit| lit != Lit::FALSE)))
    }

    /// The same, with one auxiliary variable for all who ask. No selector switches its definition off.
    pub fn shared_any_of(&mut self, mut lits: Vec<Lit>) -> Lit {
        lits.sort_unstable();
        if let Some(&known) = self.shared.get(&lits) {
            return known;
        }
        let any = self.selected_by(Lit::TRUE, |out| out.any_of(&lits));
        if lits.len() > 1 && !any.is_constant() {
            self.declare_choice(&[any]);
        }
        self.shared.insert(lits, any);
        any
    }

    pub fn is_pairwise(&self, length: usize) -> bool {
        self.spec.amo == Amo::Pairwise || length <= self.spec.pairwise_up_to
    }

    pub fn at_most_one(&mut self, lits: &[Lit]) {
        if let Some(settled) = lits.iter().position(|&lit| lit == Lit::TRUE) {
            let others = lits.iter().enumerate().filter(|&(k, _)| k != settled);
            return others.for_each(|(_, &lit)| self.add([!lit]));
        }
        let counting = self.sink.only_counts();
        if counting && let Some(&known) = self.amo_sizes.get(&lits.len()) {
            self.size += known;
            return;
        }
        let before = self.size;
        if self.is_pairwise(lits.len()) {
            for (k, &first) in lits.iter().enumerate() {
                lits[k + 1..].iter().for_each(|&second| self.add([!first, !second]));
            }
        } else {
            let template = self.amo_templates.remove(&lits.len());
            let template = template.unwrap_or_else(|| Template::new(self.spec.amo, lits.len()));
            let mut all = lits.to_vec();
            let role = |k| {
                let among = |inputs: &Vec<usize>| inputs.iter().map(|&input| lits[input]).collect();
                let [false_if, true_if] = template.forced_by(k).each_ref().map(among);
                Role::AtMostOne { true_if, false_if }
            };
            all.extend((0..template.auxiliaries).map(|k| self.auxiliary_for(|| role(k))));
            template.clauses(&all).for_each(|clause| self.add(clause));
            self.amo_templates.insert(lits.len(), template);
        }
        if counting {
            let variables = self.size.variables - before.variables;
            let clauses = self.size.clauses - before.clauses;
            self.amo_sizes.insert(lits.len(), FormulaSize { variables, clauses });
        }
    }

    pub fn exactly_one(&mut self, lits: &[Lit]) {
        self.add(lits.iter().copied());
        self.at_most_one(lits);
    }
}
