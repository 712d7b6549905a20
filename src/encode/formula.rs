//! A model's formula, ready to be written as often as needed.

use std::cell::Cell;

use super::clauses::Clauses;
use super::groups::{GroupWriter, write_vars};
use super::meaning::{Event, Listener, Topic};
use super::options::{Depth, Encoding, FormulaSpec, SimplifyLevel};
use super::primitive::PrimitiveWriter;
use super::reduce::Reducer;
use super::renaming::{Renamed, Renaming};
use super::too_large::{FormulaError, MOST_CLAUSES, TooLarge};
use super::var_map::VarMap;
use super::{locked_candidates, primitive, triads};
use crate::cnf::{Assignment, ClauseSink, Counting, FormulaSize, Lit};
use crate::model::{Diagram, Model, Primitive, Var};
use crate::presolve::{place_singles, presolve, presolve_and_bound, presolve_and_probe};
use crate::puzzle::{Digit, DigitSet, Grid, Shape};
use crate::stop::{Deadline, GaveUp};

/// Which of a formula's clauses to write.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ClauseSelection {
    All,
    /// Only the units for givens and candidates.
    Givens,
    /// Only what the variant rules add to the houses and to what the puzzle declares.
    VariantRules,
}

pub(crate) struct Formula {
    model: Model,
    spec: FormulaSpec,
    map: VarMap,
    diagrams: Vec<Vec<Diagram>>,
    /// Simplifying met a contradiction, so the formula is the empty clause.
    refuted: bool,
    /// From the map's variables to the formula's, if they are not the same.
    renaming: Option<Renaming>,
}

impl Formula {
    /// Refuses a formula past the size limit before any of it is written.
    pub fn new(model: Model, spec: FormulaSpec, deadline: &Deadline) -> Result<Self, FormulaError> {
        Self::of_any_size(model, spec, deadline)?.finished(deadline)
    }

    /// The formula of the same model after the linear bound, for a puzzle that has proved hard.
    pub fn bounded(self, deadline: &Deadline) -> Result<Self, FormulaError> {
        let spec = FormulaSpec { presolve: Some(Depth::LinearBound), ..self.spec };
        Self::of_any_size(self.model, spec, deadline)
    }

    /// What [`Self::new`] does after [`Self::of_any_size`].
    pub fn finished(self, deadline: &Deadline) -> Result<Self, FormulaError> {
        if !self.may_be_large() && self.spec.reduction.is_none() {
            return Ok(self);
        }
        let size = self.write(&mut Counting(deadline));
        if size.clauses > MOST_CLAUSES {
            return Err(TooLarge::clauses(size.clauses, self.spec).into());
        }
        deadline.check()?;
        Ok(self.reduced(size.variables as usize, deadline)?)
    }

    /// The same without the limit, and before any reduction of its clauses.
    pub fn of_any_size(
        model: Model,
        spec: FormulaSpec,
        deadline: &Deadline,
    ) -> Result<Self, FormulaError> {
        let vars = model.domains().len();
        let domains = match spec.presolve {
            None => Some(model.full_domains()),
            Some(Depth::Singles) => place_singles(&model),
            Some(Depth::Matching) => presolve(&model, deadline)?,
            Some(Depth::Probing) => presolve_and_probe(&model, deadline)?,
            Some(Depth::LinearBound) => presolve_and_bound(&model, deadline)?,
        };
        let refuted = domains.is_none();
        let domains = domains.unwrap_or_else(|| vec![DigitSet::EMPTY; vars]);
        let map = VarMap::new(&model, domains);
        let advise = |error: FormulaError| error.advising_to_simplify(spec.presolve.is_none());
        primitive::check_pairs(&model, &map).map_err(|error| advise(error.into()))?;
        let diagrams = primitive::unroll(&model, &map, |_| true, deadline)
            .map_err(|over| advise(over.into()))?;
        // Presolve passes over automata that are too large for it, so they get their say here.
        let refuted = refuted
            || map.variables() == 0
                && model
                    .constraints()
                    .iter()
                    .any(|constraint| !constraint.primitive.holds(map.domains(), map.all_digits()));
        Ok(Self { model, spec, map, diagrams, refuted, renaming: None })
    }

    fn reduced(mut self, variables: usize, deadline: &Deadline) -> Result<Self, GaveUp> {
        let values = match self.spec.reduction {
            None | Some(SimplifyLevel::Full) => return Ok(self),
            Some(SimplifyLevel::Givens) => Some(self.values_from_givens(variables)),
            Some(level) => {
                let mut reducer = Reducer::new(variables, deadline);
                self.write(&mut reducer);
                reducer.run(level == SimplifyLevel::FailedLiterals)?
            }
        };
        self.refuted = values.is_none();
        let values = values.unwrap_or_else(|| vec![Some(false); variables]);
        self.renaming = Some(Renaming::around(values.into_iter()));
        Ok(self)
    }

    /// Each given is true, and what it rules out in its cell and its groups is false.
    fn values_from_givens(&self, variables: usize) -> Vec<Option<bool>> {
        let (mut values, groups) = (vec![None; variables], self.model.groups());
        let mut set = |var, digit, value| {
            let known = &mut values[self.map.lit(var, digit).variable() - 1];
            // Givens that clash both stay true, and so falsify a clause.
            *known = Some(value || *known == Some(true));
        };
        for (var, &domain) in self.model.vars().zip(&self.model.domains()[..self.model.cells]) {
            (self.model.all_digits() - domain).into_iter().for_each(|digit| set(var, digit, false));
            if let Some(digit) = domain.single() {
                let peers = groups.of(var).iter().flat_map(|&group| &groups.all()[group].vars);
                peers
                    .filter(|&&peer| self.model.is_cell(peer))
                    .for_each(|&peer| set(peer, digit, peer == var));
            }
        }
        values
    }

    /// Gives the variables other numbers, by a table over their present ones.
    pub fn rename(&mut self, names: Vec<Lit>) {
        let names = Renaming::new(names);
        self.renaming = Some(match &self.renaming {
            Some(first) => first.then(&names),
            None => names,
        });
    }

    /// Whether the limit is within reach. Smaller formulas are spared the count.
    fn may_be_large(&self) -> bool {
        const LARGEST_PLAIN: usize = 64;
        const LARGEST_VARIANT: usize = 16;
        const MOST_UNCOUNTED: usize = 50_000;
        let is_plain = self.model.constraints().is_empty()
            && self.model.groups().all().last().is_none_or(|group| group.rules.is_empty());
        self.model.groups().digits() > if is_plain { LARGEST_PLAIN } else { LARGEST_VARIANT }
            || self.map.variables() > MOST_UNCOUNTED && !is_plain
    }

    /// Whether the formula is satisfiable, if simplifying has left nothing to decide.
    pub fn settled(&self) -> Option<bool> {
        // What the givens alone settle may still break a clause.
        let has_open = !self.refuted && self.spec.reduction == Some(SimplifyLevel::Givens)
            || self.renaming.as_ref().map_or(self.map.variables(), Renaming::highest) > 0;
        (!has_open).then_some(!self.refuted)
    }

    /// The map before any renaming, for a spec that has none.
    pub fn map(&self) -> &VarMap {
        &self.map
    }

    pub fn model(&self) -> &Model {
        &self.model
    }

    fn named(&self, lit: Lit) -> Lit {
        self.renaming.as_ref().map_or(lit, |renaming| renaming.lit(lit))
    }

    /// The digits that are not ruled out, each with its literal or with true.
    pub fn choices(&self, var: Var) -> impl Iterator<Item = (Digit, Lit)> + '_ {
        let named = self.map.choices(var).map(|(digit, lit)| (digit, self.named(lit)));
        named.filter(|&(_, lit)| lit != Lit::FALSE)
    }

    /// The grid in an assignment. A cell without its one digit stays blank for `verify` to catch.
    pub fn decode(&self, shape: Shape, assignment: &Assignment) -> Grid {
        match &self.renaming {
            None => self.map.decode(shape, assignment),
            Some(names) => self.map.decode(shape, &names.restore(assignment, self.map.variables())),
        }
    }

    /// The clause that every solution but `solution` satisfies.
    pub fn excluding(&self, solution: &Grid) -> Vec<Lit> {
        let lits = self.map.excluding(solution).into_iter().map(|lit| self.named(lit));
        lits.filter(|&lit| lit != Lit::FALSE).collect()
    }

    pub fn write(&self, sink: &mut dyn ClauseSink) -> FormulaSize {
        self.write_part(ClauseSelection::All, sink, None)
    }

    pub fn write_part(
        &self,
        part: ClauseSelection,
        sink: &mut dyn ClauseSink,
        listener: Listener<'_>,
    ) -> FormulaSize {
        let Some(renaming) = self.renaming.as_ref().filter(|_| !self.refuted) else {
            return self.write_unnamed(part, sink, listener);
        };
        let (clauses, has_listener, mut listener) = (Cell::new(0), listener.is_some(), listener);
        let mut pass_on = |event| {
            let renamed = match event {
                Event::Topic(topic, size) => {
                    Event::Topic(topic, FormulaSize { clauses: clauses.get(), ..size })
                }
                Event::Auxiliary(lit, _) if renaming.lit(lit).is_constant() => return,
                Event::Auxiliary(lit, role) => {
                    Event::Auxiliary(renaming.lit(lit), role.renamed(renaming))
                }
            };
            if let Some(listener) = &mut listener {
                listener(renamed);
            }
        };
        self.write_unnamed(
            part,
            &mut Renamed::new(renaming, sink, &clauses),
            has_listener.then_some(&mut pass_on),
        );
        let size = FormulaSize { variables: renaming.highest() as u64, clauses: clauses.get() };
        sink.declare_variables(size.variables);
        size
    }

    fn write_unnamed(
        &self,
        part: ClauseSelection,
        sink: &mut dyn ClauseSink,
        listener: Listener<'_>,
    ) -> FormulaSize {
        let variables = if self.refuted { 0 } else { self.map.variables() };
        let listener = listener.map(|listener| listener as &mut dyn FnMut(Event));
        let mut out = Clauses::new(sink, self.spec, variables).with_listener(listener);
        if self.refuted {
            out.about(Topic::Refuted);
            out.add([]);
        } else if variables > 0 {
            if part != ClauseSelection::VariantRules {
                self.write_domains(&mut out);
            }
            if part == ClauseSelection::All {
                write_vars(&mut out, &self.map, self.model.groups());
            }
            if part != ClauseSelection::Givens {
                self.write_groups(&mut out, part);
                self.write_constraints(&mut out, part);
            }
        }
        out.finish()
    }

    /// A unit clause for each given, then one for each digit that candidates rule out. After
    /// presolve the map says it all.
    fn write_domains(&self, out: &mut Clauses<'_>) {
        if self.spec.presolve.is_some() {
            return;
        }
        let domains = || self.model.vars().zip(self.model.domains());
        out.about(Topic::Given);
        for (var, digit) in domains().filter_map(|(var, domain)| Some((var, domain.single()?))) {
            out.add([self.map.lit(var, digit)]);
        }
        out.about(Topic::Candidates);
        for (var, &domain) in domains().filter(|(_, domain)| domain.len() != 1) {
            for digit in self.map.domain(var) - domain {
                out.add([!self.map.lit(var, digit)]);
            }
        }
    }

    fn write_groups(&self, out: &mut Clauses<'_>, part: ClauseSelection) {
        let groups = self.model.groups();
        let mut is_written = groups
            .all()
            .iter()
            .map(|group| part == ClauseSelection::VariantRules && group.rules.is_empty())
            .collect::<Vec<_>>();
        if self.spec.encoding == Encoding::Triad && part == ClauseSelection::All {
            triads::write(out, &self.map, groups)
                .into_iter()
                .for_each(|house| is_written[house] = true);
        }
        let mut writer = GroupWriter::new(&self.map, groups);
        for group in (0..is_written.len()).filter(|&group| !is_written[group]) {
            if out.has_stopped() {
                return;
            }
            writer.write(out, group);
        }
    }

    fn write_constraints(&self, out: &mut Clauses<'_>, part: ClauseSelection) {
        let mut writer = PrimitiveWriter::new(&self.map, Some(self.model.groups()));
        for (k, (constraint, diagrams)) in
            self.model.constraints().iter().zip(&self.diagrams).enumerate()
        {
            if out.has_stopped() {
                return;
            }
            if part == ClauseSelection::VariantRules
                && (constraint.defines.is_some()
                    || self.model.fixed_rules.iter().any(|it| constraint.rules == [*it]))
            {
                continue;
            }
            out.about(Topic::Constraint(k));
            writer.write(out, &constraint.primitive, &mut diagrams.iter());
            if let Primitive::Combination(cage, _) = &constraint.primitive {
                locked_candidates::write(out, &self.map, self.model.groups(), cage);
            }
        }
    }
}
