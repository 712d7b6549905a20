//! What follows from the houses and the stated sums together, but from no one of them.

use std::collections::{BTreeMap, BTreeSet};

use super::board::CellIndex;
use super::groups::Groups;
use crate::puzzle::{House, HouseKind, Shape};
use crate::stop::{Deadline, GaveUp};

/// Beyond this many cells, working these out takes longer than it can save.
const MOST_CELLS: usize = 1300;
/// A sum of up to this many cells prunes enough to be kept, whatever its total.
const SHORT: usize = 6;
/// So does a longer one whose total is this many standard deviations from the usual.
const IMPROBABLE: f64 = 2.0;

/// The digits' indices, each times its weight, add up to the total.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Equation {
    /// By rising cell, with no weight of 0.
    pub terms: Vec<(CellIndex, i64)>,
    pub total: i64,
}

impl Equation {
    /// From a total of the numbers that the digits count for.
    pub fn new(cells: &[CellIndex], weights: &[i64], total: i64, shape: Shape) -> Self {
        let mut terms = BTreeMap::new();
        cells
            .iter()
            .zip(weights)
            .for_each(|(&cell, weight)| *terms.entry(cell).or_insert(0) += weight);
        let total = total - shape.lowest() * weights.iter().sum::<i64>();
        Self::of(terms.into_iter(), total)
    }

    /// An equation and its negation are one, so the first weight is made positive.
    fn of(terms: impl Iterator<Item = (CellIndex, i64)>, total: i64) -> Self {
        let terms: Vec<_> = terms.filter(|&(_, weight)| weight != 0).collect();
        let sign = terms.first().map_or(1, |(_, weight)| weight.signum());
        Self {
            terms: terms.into_iter().map(|(cell, weight)| (cell, sign * weight)).collect(),
            total: sign * total,
        }
    }

    /// How many standard deviations its total lies from that of random digits.
    fn improbability(&self, side: usize) -> f64 {
        let (mean, variance) = ((side - 1) as f64 / 2.0, (side * side - 1) as f64 / 12.0);
        let weights = || self.terms.iter().map(|&(_, weight)| weight as f64);
        (self.total as f64 - mean * weights().sum::<f64>()).abs()
            / (variance * weights().map(|weight| weight * weight).sum::<f64>()).sqrt()
    }
}

/// An equation that others are being added to or taken from.
#[derive(Clone)]
struct Tally {
    weights: Vec<i64>,
    total: i64,
    is_used: Vec<bool>,
}

impl Tally {
    fn add(&mut self, all: &[Equation], number: usize, sign: i64) {
        all[number].terms.iter().for_each(|&(cell, weight)| self.weights[cell] += sign * weight);
        self.total += sign * all[number].total;
        self.is_used[number] = true;
    }

    /// Adds or takes whichever equation cancels the most, for as long as any does.
    fn shorten(mut self, all: &[Equation], mut keep: impl FnMut(Equation)) {
        let gain = |tally: &Self, number: usize, sign: i64| -> i64 {
            let change = |&(cell, weight): &(CellIndex, i64)| {
                tally.weights[cell].abs().min(2)
                    - (tally.weights[cell] + sign * weight).abs().min(2)
            };
            all[number].terms.iter().map(change).sum()
        };
        loop {
            let moves = (0..all.len())
                .filter(|&number| !self.is_used[number])
                .flat_map(|number| [(number, 1), (number, -1)]);
            let best =
                moves.map(|(number, sign)| (gain(&self, number, sign), number, sign)).max_by_key(
                    |&(gain, number, _)| (gain * 64 / all[number].terms.len().max(1) as i64, gain),
                );
            let best = best.filter(|&(gain, ..)| gain > 0);
            // The last point at which nothing sticks out is often one set of cells that all differ.
            if best.is_none_or(|(gain, number, _)| gain < all[number].terms.len() as i64) {
                keep(Equation::of(self.weights.iter().copied().enumerate(), self.total));
            }
            let Some((_, number, sign)) = best else { return };
            self.add(all, number, sign);
        }
    }
}

/// Each run of neighbouring full houses of one kind, by their numbers.
fn runs(houses: &[House], side: usize) -> Vec<Vec<usize>> {
    let full: Vec<usize> = (0..houses.len()).filter(|&k| houses[k].cells.len() == side).collect();
    let families = full
        .chunk_by(|&a, &b| (houses[a].kind, houses[a].grid) == (houses[b].kind, houses[b].grid));
    families
        .flat_map(|family| (1..=family.len()).flat_map(|length| family.windows(length)))
        .map(<[usize]>::to_vec)
        .collect()
}

/// Short or tight sums that are left when stated sums and houses are taken from each other.
pub(super) fn sums(
    stated: &[Equation],
    houses: &[House],
    groups: &Groups,
    shape: Shape,
    deadline: &Deadline,
) -> Result<Vec<Equation>, GaveUp> {
    let side = shape.side();
    if stated.is_empty() || groups.cell_count() > MOST_CELLS / 2 || stated.len() > MOST_CELLS {
        return Ok(Vec::new());
    }
    // A house that is not full has no known total, and stands here as 0 = 0.
    let of_group = |cells: &Vec<CellIndex>| match cells.len() == side {
        true => Equation::of(
            cells.iter().map(|&cell| (cell, 1)).collect::<BTreeMap<_, _>>().into_iter(),
            (side * (side - 1) / 2) as i64,
        ),
        false => Equation::of(std::iter::empty(), 0),
    };
    let full =
        groups.all.iter().enumerate().filter(|(k, cells)| *k < houses.len() || cells.len() == side);
    let mut all: Vec<Equation> = full.map(|(_, cells)| of_group(cells)).collect();
    let first_stated = all.len();
    all.extend_from_slice(stated);

    let regions = || {
        (0..houses.len()).filter(|&k| {
            matches!(houses[k].kind, HouseKind::Box | HouseKind::Region)
                && houses[k].cells.len() == side
        })
    };
    let touch = |a: usize, b: usize| {
        houses[a]
            .cells
            .iter()
            .any(|&cell| houses[b].cells.iter().any(|&other| cell.distance(other) == 1))
    };
    let mut starts = runs(houses, side);
    starts.extend(
        regions().flat_map(|a| {
            regions().filter(move |&b| a < b && touch(a, b)).map(move |b| vec![a, b])
        }),
    );
    starts.extend((houses.len()..all.len()).map(|number| vec![number]));

    let mut found = BTreeSet::new();
    for start in starts {
        deadline.check()?;
        let mut tally = Tally {
            weights: vec![0; groups.cell_count()],
            total: 0,
            is_used: vec![false; all.len()],
        };
        start.iter().for_each(|&number| tally.add(&all, number, 1));
        let stated_length = (start[0] >= first_stated).then(|| all[start[0]].terms.len());
        let mut keep = |equation: Equation| {
            let (cells, length) = (
                equation.terms.iter().map(|&(cell, _)| cell).collect::<Vec<_>>(),
                equation.terms.len(),
            );
            let is_cage = || {
                length < side
                    && equation.terms.iter().all(|&(_, weight)| weight == 1)
                    && groups.all_differ(&cells)
            };
            let is_of_use = length <= SHORT
                || stated_length.is_some_and(|stated| length < stated)
                || equation.improbability(side) > IMPROBABLE
                || is_cage();
            if is_of_use && (length > 0 || equation.total != 0) && !all.contains(&equation) {
                found.insert(equation);
            }
        };
        // Other houses would only undo the start, so a block of houses first meets the sums alone.
        if stated_length.is_none() {
            let mut alone = tally.clone();
            alone.is_used[..first_stated].fill(true);
            alone.shorten(&all, &mut keep);
        }
        if start.len() == 1 {
            tally.shorten(&all, &mut keep);
        }
    }
    Ok(found.into_iter().collect())
}

/// Pairs of sets of cells that hold the same digits.
pub(super) fn leftovers(
    houses: &[House],
    groups: &Groups,
    shape: Shape,
) -> Vec<[Vec<CellIndex>; 2]> {
    let side = shape.side();
    if shape.cell_count() > MOST_CELLS {
        return Vec::new();
    }
    let apart = |a: &[CellIndex], b: &[CellIndex]| {
        [(a, b), (b, a)].map(|(own, other)| {
            own.iter().copied().filter(|cell| !other.contains(cell)).collect::<Vec<_>>()
        })
    };
    let mut found = Vec::new();
    for (number, cells) in groups.all.iter().enumerate().filter(|(_, cells)| cells.len() == side) {
        let mut met: Vec<usize> = cells
            .iter()
            .flat_map(|&cell| groups.of(cell))
            .copied()
            .filter(|&other| other > number && groups.all[other].len() == side)
            .collect();
        met.sort_unstable();
        found.extend(
            met.chunk_by(usize::eq)
                .filter(|run| (2..side).contains(&run.len()))
                .map(|run| apart(cells, &groups.all[run[0]])),
        );
    }
    let cells_of = |numbers: &[usize]| {
        numbers.iter().flat_map(|&number| &groups.all[number]).copied().collect::<Vec<_>>()
    };
    let regions: Vec<usize> = (0..houses.len())
        .filter(|&k| houses[k].kind == HouseKind::Region && houses[k].cells.len() == side)
        .collect();
    for run in runs(houses, side)
        .into_iter()
        .filter(|run| !regions.is_empty() && run.len() > 1 && !regions.contains(&run[0]))
    {
        let (lines, mut nearest) = (cells_of(&run), regions.clone());
        nearest.sort_by_cached_key(|&region| {
            groups.all[region].iter().filter(|cell| !lines.contains(cell)).count()
        });
        let sides = nearest.get(..run.len()).map(|nearest| apart(&lines, &cells_of(nearest)));
        found.extend(sides.filter(|[own, _]| (1..side).contains(&own.len())));
    }
    found
}
