//! A model's formula, ready to be written as often as needed.

use super::clauses::Clauses;
use super::groups::{GroupWriter, write_vars};
use super::options::{Encoding, Plan};
use super::too_large::{MOST_CLAUSES, TooLarge};
use super::var_map::VarMap;
use super::{primitive, triads};
use crate::cnf::{ClauseSink, Counting, FormulaSize};
use crate::model::{Diagram, Model};
use crate::presolve::{presolve, presolve_and_probe};
use crate::puzzle::DigitSet;
use crate::stop::{Deadline, GaveUp};

pub(crate) struct Formula {
    model: Model,
    plan: Plan,
    map: VarMap,
    diagrams: Vec<Option<Diagram>>,
    /// Presolve met a contradiction, so the formula is the empty clause.
    refuted: bool,
}

impl Formula {
    /// Refuses a formula past the size limit before any of it is written.
    pub fn new(
        model: Model,
        plan: Plan,
        deadline: &Deadline,
    ) -> Result<Result<Self, GaveUp>, TooLarge> {
        let formula = match Self::of_any_size(model, plan, deadline)? {
            Ok(formula) if formula.may_be_large() => formula,
            small => return Ok(small),
        };
        match formula.write(&mut Counting(deadline)).clauses {
            ..=MOST_CLAUSES => Ok(deadline.check().map(|()| formula)),
            clauses => Err(TooLarge::clauses(clauses, plan.options)),
        }
    }

    pub fn of_any_size(
        model: Model,
        plan: Plan,
        deadline: &Deadline,
    ) -> Result<Result<Self, GaveUp>, TooLarge> {
        let vars = model.domains().len();
        let domains = match (plan.options.simplify, plan.probe) {
            (false, _) => Ok(Some(vec![model.all_digits(); vars])),
            (true, false) => presolve(&model, deadline),
            (true, true) => presolve_and_probe(&model, deadline),
        };
        let domains = match domains {
            Ok(domains) => domains,
            Err(why) => return Ok(Err(why)),
        };
        let refuted = domains.is_none();
        let domains = domains.unwrap_or_else(|| vec![DigitSet::EMPTY; vars]);
        let map = VarMap::new(domains, model.groups().digits());
        let diagrams =
            primitive::check_pairs(&model, &map).and_then(|()| primitive::unroll(&model, &map));
        let diagrams = diagrams.map_err(|mut error| {
            error.can_simplify = !plan.options.simplify;
            error
        })?;
        // Presolve passes over automata that are too large for it, so they get their say here.
        let refuted =
            refuted || map.variables() == 0 && diagrams.iter().flatten().any(|d| !d.accepts);
        Ok(Ok(Self { model, plan, map, diagrams, refuted }))
    }

    /// Whether the limit is within reach. Smaller formulas are spared the count.
    fn may_be_large(&self) -> bool {
        const LARGEST_PLAIN: usize = 64;
        const LARGEST_VARIANT: usize = 16;
        let is_plain = self.model.constraints().is_empty()
            && self.model.groups().all().last().is_none_or(|group| group.rules.is_empty());
        self.model.groups().digits() > if is_plain { LARGEST_PLAIN } else { LARGEST_VARIANT }
    }

    /// Whether the formula is satisfiable, if presolve has left nothing to decide.
    pub fn settled(&self) -> Option<bool> {
        (self.map.variables() == 0).then_some(!self.refuted)
    }

    pub fn map(&self) -> &VarMap {
        &self.map
    }

    pub fn size(&self) -> FormulaSize {
        self.write(&mut Counting(Deadline::NEVER))
    }

    pub fn write(&self, sink: &mut dyn ClauseSink) -> FormulaSize {
        let mut out = Clauses::new(sink, self.plan, self.map.variables());
        match self.settled() {
            Some(true) => {}
            Some(false) => out.add([]),
            None => {
                self.write_domains(&mut out);
                write_vars(&mut out, &self.map, self.model.groups());
                self.write_groups(&mut out);
                self.write_constraints(&mut out);
            }
        }
        out.finish()
    }

    /// A unit clause for each given, then one for each digit that candidates rule out. After
    /// presolve the map says it all.
    fn write_domains(&self, out: &mut Clauses<'_>) {
        if self.plan.options.simplify {
            return;
        }
        let domains = || self.model.vars().zip(self.model.domains());
        for (var, digit) in domains().filter_map(|(var, domain)| Some((var, domain.single()?))) {
            out.add([self.map.lit(var, digit)]);
        }
        for (var, &domain) in domains().filter(|(_, domain)| domain.len() != 1) {
            for digit in self.model.all_digits() - domain {
                out.add([!self.map.lit(var, digit)]);
            }
        }
    }

    fn write_groups(&self, out: &mut Clauses<'_>) {
        let groups = self.model.groups();
        let mut is_written = vec![false; groups.all().len()];
        if self.plan.options.encoding == Encoding::Triad {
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

    fn write_constraints(&self, out: &mut Clauses<'_>) {
        for (constraint, diagram) in self.model.constraints().iter().zip(&self.diagrams) {
            if out.has_stopped() {
                return;
            }
            primitive::write(out, &self.map, &constraint.primitive, diagram.as_ref());
        }
    }
}
