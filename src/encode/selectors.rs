//! A formula in which each rule and each domain holds only while its selector literal is assumed.

use std::collections::BTreeMap;

use super::clauses::Clauses;
use super::groups::{GroupWriter, write_vars};
use super::options::EncodeOptions;
use super::primitive;
use super::too_large::TooLarge;
use super::var_map::VarMap;
use crate::cnf::{ClauseSink, Lit};
use crate::model::{GroupIndex, Model, Var};
use crate::puzzle::RuleIndex;

pub(crate) struct Selectors {
    map: VarMap,
    rules: Vec<Lit>,
    /// By group; true where a house always holds.
    houses: Vec<Lit>,
    domains: BTreeMap<Var, Lit>,
}

impl Selectors {
    /// Writes a model whose constraints follow from this many rules.
    pub fn write(model: &Model, rules: usize, sink: &mut dyn ClauseSink) -> Result<Self, TooLarge> {
        Self::write_any(model, rules, false, sink)
    }

    /// The same with a selector for each house too. The model must imply nothing from the houses.
    pub fn write_with_houses(
        model: &Model,
        rules: usize,
        sink: &mut dyn ClauseSink,
    ) -> Result<Self, TooLarge> {
        Self::write_any(model, rules, true, sink)
    }

    fn write_any(
        model: &Model,
        rules: usize,
        selects_houses: bool,
        sink: &mut dyn ClauseSink,
    ) -> Result<Self, TooLarge> {
        let map = VarMap::textbook(model.domains().len(), model.groups().digits());
        let diagrams = primitive::unroll(model, &map)?;
        let mut out = Clauses::new(sink, EncodeOptions::default().into(), map.variables());
        write_vars(&mut out, &map, model.groups());

        let mut domains = BTreeMap::new();
        for (var, &domain) in model.vars().zip(model.domains()) {
            for digit in model.all_digits() - domain {
                let selector = *domains.entry(var).or_insert_with(|| out.auxiliary());
                out.add([!selector, !map.lit(var, digit)]);
            }
        }
        let rules: Vec<Lit> = (0..rules).map(|_| out.auxiliary()).collect();
        let all_of = |out: &mut Clauses<'_>, needed: &[RuleIndex]| {
            !out.any_of(&needed.iter().map(|&rule| !rules[rule]).collect::<Vec<_>>())
        };
        let (mut writer, mut houses) = (GroupWriter::new(&map, model.groups()), Vec::new());
        writer.leans_on_houses = !selects_houses;
        for (index, group) in model.groups().all().iter().enumerate() {
            let selector = match group.rules.is_empty() && selects_houses {
                true => out.auxiliary(),
                false => all_of(&mut out, &group.rules),
            };
            houses.extend(group.rules.is_empty().then_some(selector));
            out.selected_by(selector, |out| writer.write(out, index));
        }
        for (constraint, diagrams) in model.constraints().iter().zip(&diagrams) {
            if out.has_stopped() {
                break;
            }
            let selector = all_of(&mut out, &constraint.rules);
            out.selected_by(selector, |out| {
                primitive::write(out, &map, &constraint.primitive, &mut diagrams.iter())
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
        self.houses[house]
    }

    /// The selector of a variable whose domain lacks some digit.
    pub fn domain(&self, var: Var) -> Lit {
        self.domains[&var]
    }
}
