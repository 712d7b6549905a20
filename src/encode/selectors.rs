//! A formula in which each rule and each domain holds only while its selector literal is assumed.

use std::collections::BTreeMap;

use super::clauses::Clauses;
use super::groups::{GroupWriter, write_vars};
use super::options::EncodeOptions;
use super::primitive::{self, PrimitiveWriter};
use super::too_large::FormulaError;
use super::var_map::VarMap;
use crate::cnf::{ClauseSink, Lit};
use crate::model::{GroupIndex, Model, Var};
use crate::puzzle::{DigitSet, RuleIndex};
use crate::stop::Deadline;

/// Some rules and houses, and all their cells.
pub(crate) struct ModelPart<'a> {
    pub rules: Vec<RuleIndex>,
    pub houses: Vec<GroupIndex>,
    pub vars: &'a [Var],
}

pub(crate) struct Selectors {
    map: VarMap,
    rules: Vec<Lit>,
    houses: BTreeMap<GroupIndex, Lit>,
    domains: BTreeMap<Var, Lit>,
}

impl Selectors {
    /// Writes a model whose constraints follow from this many rules.
    pub fn write(
        model: &Model,
        rules: usize,
        sink: &mut dyn ClauseSink,
        deadline: &Deadline,
    ) -> Result<Self, FormulaError> {
        let map = VarMap::new(model, model.full_domains());
        Self::write_any(model, rules, map, None, sink, deadline)
    }

    /// Only a part of it, with a selector for each house too. The model must imply nothing from
    /// the houses.
    pub fn write_part(
        model: &Model,
        rules: usize,
        part: &ModelPart<'_>,
        sink: &mut dyn ClauseSink,
        deadline: &Deadline,
    ) -> Result<Self, FormulaError> {
        // A variable with one digit has no literals, and no clause of the part speaks of the others.
        let mut domains = vec![DigitSet::up_to(1); model.domains().len()];
        part.vars.iter().for_each(|&var| domains[var] = model.all_digits());
        let own = model
            .constraints()
            .iter()
            .filter(|it| it.rules.iter().all(|rule| part.rules.contains(rule)));
        for var in own
            .flat_map(|constraint| constraint.primitive.vars())
            .filter(|&var| !model.is_cell(var))
        {
            domains[var] = model.domains()[var.index()];
        }
        Self::write_any(model, rules, VarMap::new(model, domains), Some(part), sink, deadline)
    }

    fn write_any(
        model: &Model,
        rules: usize,
        map: VarMap,
        part: Option<&ModelPart<'_>>,
        sink: &mut dyn ClauseSink,
        deadline: &Deadline,
    ) -> Result<Self, FormulaError> {
        let has_rules = |rules: &[RuleIndex]| {
            part.is_none_or(|part| rules.iter().all(|rule| part.rules.contains(rule)))
        };
        let diagrams = primitive::unroll(model, &map, has_rules, deadline)?;
        let mut out = Clauses::new(sink, EncodeOptions::default().into(), map.variables());
        write_vars(&mut out, &map, model.groups());

        let mut domains = BTreeMap::new();
        for (var, &domain) in model.vars().zip(model.domains()).filter(|_| part.is_none()) {
            for digit in map.domain(var) - domain {
                let selector = *domains.entry(var).or_insert_with(|| out.auxiliary());
                out.add([!selector, !map.lit(var, digit)]);
            }
        }
        let rules: Vec<Lit> = (0..rules)
            .map(|rule| if model.fixed_rules.contains(&rule) { Lit::TRUE } else { out.auxiliary() })
            .collect();
        let all_of = |out: &mut Clauses<'_>, needed: &[RuleIndex]| {
            !out.any_of_open(needed.iter().map(|&rule| !rules[rule]))
        };
        let (mut writer, mut houses) = (GroupWriter::new(&map, model.groups()), BTreeMap::new());
        writer.relies_on_houses = part.is_none();
        for (index, group) in model.groups().all().iter().enumerate() {
            let selector = match part.filter(|_| group.rules.is_empty()) {
                Some(part) if part.houses.contains(&index) => {
                    *houses.entry(index).or_insert(out.auxiliary())
                }
                None if has_rules(&group.rules) => all_of(&mut out, &group.rules),
                _ => continue,
            };
            out.selected_by(selector, |out| writer.write(out, index));
        }
        let mut writer =
            PrimitiveWriter::new(&map, Some(model.groups()).filter(|_| part.is_none()));
        let constraints = model.constraints().iter().zip(&diagrams);
        for (constraint, diagrams) in
            constraints.filter(|(constraint, _)| has_rules(&constraint.rules))
        {
            if out.has_stopped() {
                break;
            }
            let selector = all_of(&mut out, &constraint.rules);
            out.selected_by(selector, |out| {
                writer.write(out, &constraint.primitive, &mut diagrams.iter())
            });
        }
        out.finish();
        Ok(Self { map, rules, houses, domains })
    }

    pub fn map(&self) -> &VarMap {
        &self.map
    }

    pub fn rule(&self, rule: RuleIndex) -> Lit {
        self.rules[rule]
    }

    pub fn house(&self, house: GroupIndex) -> Lit {
        self.houses[&house]
    }

    /// The selector of a variable whose domain lacks some digit.
    pub fn domain(&self, var: Var) -> Lit {
        self.domains[&var]
    }
}
