//! Checks a DRAT or LRAT proof from first step to last. The formats are those of Wetzler, Heule and
//! Hunt, "DRAT-trim", and of Cruz-Filipe and others, "Efficient Certified RAT Verification".

use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufRead};

use super::dimacs::Lines;
use super::solver::{ProofFormat, Refutation};
use crate::cnf::{ClauseSink, Lit, Propagator};

/// A proof may bring in variables of its own, but a number this far past the formula's is damage.
const MOST_NEW_VARIABLES: u64 = 1 << 24;

/// A line of a proof: its numbers, and whether it deletes clauses.
type Step = (Vec<i64>, bool);

trait Checker: ClauseSink {
    /// Returns whether the step follows.
    fn take(&mut self, step: &Step) -> bool;

    fn is_refuted(&self) -> bool;
}

/// Whether `proof` refutes the formula with this many variables that `load` writes.
pub(super) fn check(
    load: &dyn Fn(&mut dyn ClauseSink),
    variables: u64,
    format: ProofFormat,
    mut proof: impl BufRead,
) -> io::Result<Refutation> {
    let highest = variables + MOST_NEW_VARIABLES;
    let mut checker: Box<dyn Checker> = match format {
        ProofFormat::Drat => Box::new(Drat { highest, ..Drat::default() }),
        ProofFormat::Lrat => Box::new(Lrat::default()),
    };
    load(&mut *checker);
    // Text has no zero byte, and each binary step ends with one.
    let steps: Box<dyn Iterator<Item = io::Result<Option<Step>>>> = if proof
        .fill_buf()?
        .contains(&0)
    {
        Box::new(proof.split(0).map(|bytes| Ok(binary_step(&bytes?))))
    } else {
        let mut lines = Lines::new(proof);
        Box::new(std::iter::from_fn(move || {
            loop {
                match lines.advance() {
                    Ok(true) if lines.text.starts_with('c') || lines.text.trim().is_empty() => {}
                    more => return more.map(|it| it.then(|| text_step(&lines.text))).transpose(),
                }
            }
        }))
    };
    for (number, step) in (1..).zip(steps) {
        if checker.is_refuted() {
            break;
        }
        match step? {
            Some(step) if checker.take(&step) => {}
            Some(_) => {
                return Ok(Refutation::Rejected(format!(
                    "step {number} does not follow from the clauses before it"
                )));
            }
            None => {
                return Ok(Refutation::Rejected(format!("step {number} is not a list of numbers")));
            }
        }
    }
    Ok(if checker.is_refuted() {
        Refutation::Checked
    } else {
        Refutation::Rejected("it ends in no contradiction".to_owned())
    })
}

fn text_step(line: &str) -> Option<Step> {
    let numbers = line.split_whitespace().filter(|&word| word != "d").map(|word| word.parse().ok());
    Some((numbers.collect::<Option<_>>()?, line.contains('d')))
}

/// After `a` or `d`, each literal is twice its variable, plus one if it is negative, seven bits to a byte.
fn binary_step(bytes: &[u8]) -> Option<Step> {
    let [kind @ (b'a' | b'd'), rest @ ..] = bytes else { return None };
    let literal = |bytes: &[u8]| {
        let code =
            bytes.iter().take(8).rev().fold(0, |code, byte| code << 7 | i64::from(byte & 0x7f));
        if code % 2 == 0 { code / 2 } else { -code / 2 }
    };
    Some((
        rest.split_inclusive(|byte| byte & 0x80 == 0).map(literal).chain([0]).collect(),
        *kind == b'd',
    ))
}

fn clause_of(numbers: &[i64]) -> Option<Vec<Lit>> {
    numbers.iter().map(|&number| Lit::from_dimacs(number)).collect()
}

#[derive(Default)]
struct Drat {
    propagator: Propagator,
    highest: u64,
    /// The clauses by a hash of their literals. To delete a wrong one could only make the check stricter.
    by_hash: HashMap<u64, u32>,
    hasher: RandomState,
}

impl Drat {
    fn hash(&self, clause: &[Lit]) -> u64 {
        clause.iter().fold(0, |sum, lit| sum.wrapping_add(self.hasher.hash_one(lit)))
    }

    /// Whether each resolvent on its first literal is implied: a resolution asymmetric tautology.
    fn is_rat(&mut self, clause: &[Lit]) -> bool {
        let Some(&pivot) = clause.first().filter(|&&lit| self.propagator.value(lit).is_none())
        else {
            return false;
        };
        let resolvent = |other: &[Lit]| {
            other.iter().filter(|&&lit| lit != !pivot).chain(clause).copied().collect()
        };
        let resolvents: Vec<Vec<Lit>> = self
            .propagator
            .clauses()
            .filter(|other| other.contains(&!pivot))
            .map(resolvent)
            .collect();
        resolvents.iter().all(|resolvent| self.propagator.implies(resolvent))
    }
}

impl ClauseSink for Drat {
    fn add_clause(&mut self, clause: &[Lit]) {
        if let Some(number) = self.propagator.add(clause) {
            self.by_hash.insert(self.hash(clause), number);
        }
    }
}

impl Checker for Drat {
    fn take(&mut self, (numbers, is_deletion): &Step) -> bool {
        let clause = numbers.strip_suffix(&[0]).and_then(clause_of);
        let Some(clause) =
            clause.filter(|lits| lits.iter().all(|lit| lit.variable() as u64 <= self.highest))
        else {
            return false;
        };
        if *is_deletion {
            self.by_hash
                .remove(&self.hash(&clause))
                .inspect(|&number| self.propagator.delete(number));
            return true;
        }
        let follows = self.propagator.implies(&clause) || self.is_rat(&clause);
        self.add_clause(&clause);
        follows
    }

    fn is_refuted(&self) -> bool {
        self.propagator.is_refuted()
    }
}

#[derive(Default)]
struct Lrat {
    /// The formula's clauses count from 1.
    clauses: BTreeMap<i64, Vec<Lit>>,
    /// No clause with a lower number has the literal. RAT steps are mostly on new variables.
    first_with: HashMap<Lit, i64>,
    is_refuted: bool,
}

impl Lrat {
    fn insert(&mut self, id: i64, clause: Vec<Lit>) {
        for &lit in &clause {
            let first = self.first_with.entry(lit).or_insert(id);
            *first = id.min(*first);
        }
        self.clauses.insert(id, clause);
    }

    /// Propagates each hinted clause in turn. Returns whether one is false, or `None` if one is no unit.
    fn propagate(&self, hints: &[i64], false_lits: &mut HashSet<Lit>) -> Option<bool> {
        for hint in hints {
            let mut open = self.clauses.get(hint)?.iter().filter(|lit| !false_lits.contains(lit));
            let Some(&unit) = open.next() else { return Some(true) };
            open.all(|&lit| lit == unit).then_some(())?;
            false_lits.insert(!unit);
        }
        Some(false)
    }

    /// The positive hints come first. If they end in no conflict, the step is RAT on its first literal:
    /// each clause with the opposite one is satisfied, or has hints of its own after its negated number.
    fn follows(&self, clause: &[Lit], hints: &[i64]) -> bool {
        let mut false_lits: HashSet<Lit> = clause.iter().copied().collect();
        let (shared, rest) = hints.split_at(hints.iter().take_while(|&&hint| hint > 0).count());
        let pivot = match (self.propagate(shared, &mut false_lits), clause.first()) {
            (Some(false), Some(&pivot)) => pivot,
            (outcome, _) => return outcome == Some(true),
        };
        let own: HashMap<i64, &[i64]> =
            rest.chunk_by(|_, &next| next > 0).map(|it| (it[0].wrapping_neg(), &it[1..])).collect();
        let later =
            self.first_with.get(&!pivot).into_iter().flat_map(|&id| self.clauses.range(id..));
        later.filter(|(_, other)| other.contains(&!pivot)).all(|(id, other)| {
            let mut others = other.iter().copied().filter(|&lit| lit != !pivot);
            let mut false_lits: HashSet<Lit> =
                false_lits.iter().copied().chain(others.clone()).collect();
            others.any(|lit| false_lits.contains(&!lit))
                || own.get(id).and_then(|hints| self.propagate(hints, &mut false_lits))
                    == Some(true)
        })
    }
}

impl ClauseSink for Lrat {
    fn add_clause(&mut self, clause: &[Lit]) {
        self.insert(self.clauses.len() as i64 + 1, clause.to_vec());
    }
}

impl Checker for Lrat {
    fn take(&mut self, (numbers, is_deletion): &Step) -> bool {
        let Some((&id, rest)) = numbers.split_first() else { return false };
        let mut parts = rest.split(|&number| number == 0);
        if *is_deletion {
            parts.flatten().for_each(|id| drop(self.clauses.remove(id)));
            return true;
        }
        let step = parts.next().and_then(clause_of).zip(parts.next());
        let Some((clause, _)) = step.filter(|(clause, hints)| self.follows(clause, hints)) else {
            return false;
        };
        self.is_refuted = clause.is_empty();
        self.insert(id, clause);
        true
    }

    fn is_refuted(&self) -> bool {
        self.is_refuted
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn holds(format: ProofFormat, proof: &[u8]) -> bool {
        let load = |sink: &mut dyn ClauseSink| {
            for clause in [[1, 2], [-1, 2], [1, -2], [-1, -2]] {
                sink.add_clause(&clause_of(&clause).unwrap());
            }
        };
        check(&load, 2, format, proof).unwrap() == Refutation::Checked
    }

    #[test]
    fn drat_steps_must_follow_and_reach_a_contradiction() {
        for proof in [&b"2 0\n0\n"[..], b"c note\n3 -1 0\n-2 0\n", b"a\x04\0d\x02\x04\0a\0"] {
            assert!(holds(ProofFormat::Drat, proof), "{proof:?}");
        }
        for proof in [
            &b"0\n"[..],
            b"1 2 0\n",
            b"d 1 2 0\n2 0\n0\n",
            b"3 0\n-3 0\n0\n",
            b"2\n",
            b"two 0\n",
            b"999999999 0\n2 0\n",
        ] {
            assert!(!holds(ProofFormat::Drat, proof), "{proof:?}");
        }
    }

    #[test]
    fn lrat_steps_must_follow_from_their_hints() {
        assert!(holds(ProofFormat::Lrat, b"5 2 0 1 2 0\n5 d 1 2 0\n6 0 5 3 4 0\n"));
        for proof in [
            &b"5 2 0 1 2 0\n"[..],
            b"5 2 0 1 3 0\n6 0 5 3 4 0\n",
            b"5 2 0 1 2 0\n5 d 3 0\n6 0 5 3 4 0\n",
            b"5 0 1 2 3 4 0\n",
        ] {
            assert!(!holds(ProofFormat::Lrat, proof), "{proof:?}");
        }
    }

    #[test]
    fn an_lrat_step_is_rat_if_each_opposite_clause_is_blocked_or_hinted() {
        let with = |steps: &str| {
            holds(ProofFormat::Lrat, format!("{steps}\n20 2 0 1 2 0\n21 0 20 3 4 0\n").as_bytes())
        };
        // A definition of variable 3 as 1 and 2, and then a unit with hints for both clauses with -1.
        assert!(with("5 -3 1 0 0\n6 -3 2 0 0\n7 3 -1 -2 0 0"));
        assert!(with("5 1 0 -2 1 -4 3 0"));
        for steps in ["5 1 0 0", "5 1 0 -2 1 0", "5 1 0 -2 1 -4 0", "5 3 0 0\n6 -3 0 0", "5 0 0"] {
            assert!(!with(steps), "{steps}");
        }
    }
}
