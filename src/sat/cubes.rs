//! Splits a formula into cubes: short lists of assumptions that together cover all its models.
//!
//! Short random searches with unit propagation alone, the dives, show which choices the dead ends
//! come from. Those are split first, with a look at what each would leave. The idea is that of
//! Heule, Kullmann, Wieringa and Biere, "Cube and Conquer", with weights as in Boussemart, Hemery,
//! Lecoutre and Sais, "Boosting Systematic Search by Weighting Constraints".

use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use crate::cnf::{ClauseList, Lit, Propagator};
use crate::seed::Seed;
use crate::stop::{Deadline, GaveUp};

pub(super) type Cube = Vec<Lit>;

const DIVES: usize = 100;
const DEAD_ENDS_PER_DIVE: usize = 3;
/// A dead end adds this to the choice that was guessed last, and shares 1 among those that it rests on.
const BLAME_FOR_GUESS: f64 = 0.2;
/// What a choice of yes or no weighs at the start, where any other weighs 1.
const WEIGHT_OF_QUESTION: f64 = 0.3;
/// More take longer to find than they save.
const CUBES: usize = 64;
/// So many of the heaviest choices are tried for each split.
const LOOKAHEAD: usize = 8;
/// The work for a cube is taken to be e to the power of this times its size.
const GROWTH: f64 = 0.1;

struct Splitter {
    propagator: Propagator,
    /// Of the literals of each, exactly one is true in a model.
    choices: Vec<Vec<Lit>>,
    /// By variable.
    choice_of: Vec<Option<usize>>,
    weights: Vec<f64>,
    rng: ChaCha8Rng,
}

/// In the order of the tree that they are the leaves of. Those that unit propagation refutes are
/// left out. The choices are as `ClauseSink::declare_choice` takes them.
pub(super) fn split(
    clauses: &ClauseList,
    choices: &[Vec<Lit>],
    deadline: &Deadline,
) -> Result<Vec<Cube>, GaveUp> {
    let mut splitter = Splitter::new(clauses, choices, deadline);
    if splitter.propagator.is_refuted() {
        return Ok(Vec::new());
    }
    for _ in 0..DIVES {
        deadline.check()?;
        splitter.dive(&mut { DEAD_ENDS_PER_DIVE });
    }
    let count = choices.iter().filter(|lits| lits.len() > 1).count().max(1);
    let scale = count as f64 / splitter.weights.iter().sum::<f64>();
    splitter.weights.iter_mut().for_each(|weight| *weight *= scale);

    let mut cubes = vec![(splitter.size(), Cube::new())];
    // Where most children are refuted, the cubes hardly grow in number.
    for _ in 0..2 * CUBES {
        deadline.check()?;
        let largest = (0..cubes.len()).max_by(|&a, &b| cubes[a].0.total_cmp(&cubes[b].0));
        let Some(largest) = largest.filter(|&it| cubes[it].0 > 0.0 && cubes.len() < CUBES) else {
            break;
        };
        let children = splitter.children(&cubes[largest].1);
        cubes.splice(largest..=largest, children);
    }
    Ok(cubes.into_iter().map(|(_, cube)| cube).collect())
}

impl Splitter {
    fn new(clauses: &ClauseList, choices: &[Vec<Lit>], deadline: &Deadline) -> Self {
        let mut propagator = Propagator::default();
        clauses.send_until(&mut propagator, deadline);
        let variables = choices.iter().flatten().map(|lit| lit.variable()).max().unwrap_or(0);
        let mut choice_of = vec![None; variables + 1];
        for (choice, lits) in choices.iter().enumerate() {
            lits.iter().for_each(|lit| choice_of[lit.variable()] = Some(choice));
        }
        let with_weight = |lits: &Vec<Lit>| match lits[..] {
            [lit] => (vec![lit, !lit], WEIGHT_OF_QUESTION),
            _ => (lits.clone(), 1.0),
        };
        let (choices, weights) = choices.iter().map(with_weight).unzip();
        Self { propagator, choices, choice_of, weights, rng: Seed::new(0).rng() }
    }

    fn open(&self, choice: usize) -> impl Iterator<Item = Lit> + '_ {
        self.choices[choice].iter().copied().filter(|&lit| self.propagator.is_open(lit))
    }

    /// The choices that are not yet made, each with its weight for each literal that it has left.
    fn ranked(&self) -> impl Iterator<Item = (f64, usize)> + '_ {
        let counts = (0..self.choices.len()).map(|choice| (self.open(choice).count(), choice));
        counts
            .filter(|&(count, _)| count > 0)
            .map(|(count, choice)| (self.weights[choice] / count as f64, choice))
    }

    /// The logarithm of the ways to make the open choices, where heavy ones count for more.
    fn size(&self) -> f64 {
        let bits = |choice| (self.open(choice).count().max(1) as f64).ln();
        (0..self.choices.len()).map(|choice| self.weights[choice] * bits(choice)).sum()
    }

    /// Searches depth first, until it has met this many dead ends or a model.
    fn dive(&mut self, dead_ends: &mut usize) {
        let Some((_, choice)) = self.ranked().max_by(|a, b| a.0.total_cmp(&b.0)) else {
            return *dead_ends = 0;
        };
        let mut lits: Vec<Lit> = self.open(choice).collect();
        lits.shuffle(&mut self.rng);
        let level = self.propagator.level();
        for lit in lits {
            if self.propagator.assume(&[lit]) {
                self.dive(dead_ends);
            } else {
                *dead_ends -= 1;
                self.blame(choice);
            }
            self.propagator.backtrack(level);
            if *dead_ends == 0 {
                break;
            }
        }
    }

    /// Makes the choices heavier that the last conflict rests on.
    fn blame(&mut self, guessed: usize) {
        let choice_of = |lit: Lit| self.choice_of.get(lit.variable()).copied().flatten();
        let causes = self.propagator.causes_of_conflict(|lit| choice_of(lit).is_some());
        let mut blamed: Vec<usize> = causes.into_iter().filter_map(choice_of).collect();
        blamed.sort_unstable();
        blamed.dedup();
        blamed.iter().for_each(|&choice| self.weights[choice] += 1.0 / blamed.len() as f64);
        self.weights[guessed] += BLAME_FOR_GUESS;
    }

    /// The cubes, with their sizes, of the choice that leaves the least to search.
    fn children(&mut self, cube: &Cube) -> Vec<(f64, Cube)> {
        let root = self.propagator.level();
        self.propagator.assume(cube);
        let (mut ranked, level) = (Vec::from_iter(self.ranked()), self.propagator.level());
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        let (size, mut best) = (self.size(), (f64::INFINITY, Vec::new()));
        for (_, choice) in ranked.into_iter().take(LOOKAHEAD) {
            let mut children = Vec::new();
            for lit in Vec::from_iter(self.open(choice)) {
                if self.propagator.assume(&[lit]) {
                    children.push((self.size(), [&cube[..], &[lit]].concat()));
                }
                self.propagator.backtrack(level);
            }
            let work = children.iter().map(|child| (GROWTH * (child.0 - size)).exp()).sum();
            if work < best.0 {
                best = (work, children);
            }
        }
        self.propagator.backtrack(root);
        best.1
    }
}
