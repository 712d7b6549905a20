//! Linear equations between cells, and the one place where they are added and subtracted.

use super::var::Var;

/// The variables' numbers, each times its weight, make the total.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Equation {
    /// Each variable once: those that are added, and then those that are subtracted.
    pub terms: Vec<(i64, Var)>,
    pub total: i64,
}

impl Equation {
    /// Merges the terms of one variable. If all would be subtracted, the signs are turned.
    pub fn new(terms: impl IntoIterator<Item = (i64, Var)>, total: i64) -> Self {
        let mut terms = Vec::from_iter(terms);
        terms.sort_by_key(|&(_, var)| var);
        terms.dedup_by(|(weight, var), (merged, first)| {
            *merged += if var == first { *weight } else { 0 };
            var == first
        });
        terms.retain(|&(weight, _)| weight != 0);
        terms.sort_by_key(|&(weight, _)| weight < 0);
        let sign = terms.first().map_or(1, |(weight, _)| weight.signum());
        terms.iter_mut().for_each(|(weight, _)| *weight *= sign);
        Self { terms, total: sign * total }
    }

    /// The variables simply add up to the total.
    pub fn plain(vars: &[Var], total: i64) -> Self {
        Self::new(vars.iter().map(|&var| (1, var)), total)
    }

    /// The variables of some whole houses, each of which has every number in this range.
    pub fn of_houses(vars: &[Var], lowest: i64, highest: i64) -> Self {
        Self::plain(vars, vars.len() as i64 * (lowest + highest) / 2)
    }

    /// This one plus `factor` times each of the others.
    pub fn plus<'a>(&self, factor: i64, others: impl IntoIterator<Item = &'a Self>) -> Self {
        let (mut terms, mut total) = (self.terms.clone(), self.total);
        for other in others {
            terms.extend(other.terms.iter().map(|&(weight, var)| (factor * weight, var)));
            total += factor * other.total;
        }
        Self::new(terms, total)
    }

    /// Of itself and its negation, the one that adds its first variable.
    pub fn normalized(self) -> Self {
        match self.terms.iter().min_by_key(|&&(_, var)| var) {
            Some((..0, _)) => {
                Self::new(self.terms.iter().map(|&(weight, var)| (-weight, var)), -self.total)
            }
            _ => self,
        }
    }

    pub fn vars(&self) -> Vec<Var> {
        self.terms.iter().map(|&(_, var)| var).collect()
    }

    pub fn is_plain(&self) -> bool {
        self.terms.iter().all(|&(weight, _)| weight == 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_house_less_its_cages_leaves_the_innies_less_the_outies() {
        let vars = Vec::from_iter(Var::all(6));
        let house = Equation::of_houses(&vars[1..5], 1, 4);
        let cages = [Equation::plain(&vars[..3], 7), Equation::plain(&vars[3..4], 1)];
        let left = house.plus(-1, &cages);
        assert_eq!(left, Equation { terms: vec![(1, vars[4]), (-1, vars[0])], total: 2 });
        assert_eq!(left.normalized().total, -2);
        let outie = house.plus(-1, [&Equation::plain(&vars[1..], 13)]);
        assert_eq!(outie, Equation::plain(&vars[5..], 3));
    }
}
