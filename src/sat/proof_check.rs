//! Checks a DRAT or LRAT proof from first step to last. The formats are those of Wetzler, Heule and
//! Hunt, "DRAT-trim", and of Cruz-Filipe and others, "Efficient Certified RAT Verification".

use std::collections::{HashMap, HashSet};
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
    fn take(&mut self, step: &Step) -> io::Result<bool>;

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
    let steps: Box<dyn Iterator<Item = io::Result<Option<Step>>>> =
        if proof.fill_buf()?.contains(&0) {
            Box::new(proof.split(0).map(|bytes| Ok(binary_step(&bytes?))))
        } else {
            let mut lines = Lines::new(proof);
            let lines = std::iter::from_fn(move || lines.next().transpose());
            let is_step = |line: &String| !line.starts_with('c') && !line.trim().is_empty();
            Box::new(
                lines
                    .filter(move |line| line.as_ref().map_or(true, is_step))
                    .map(|line| Ok(text_step(&line?))),
            )
        };
    for (number, step) in (1..).zip(steps) {
        if checker.is_refuted() {
            break;
        }
        match step? {
            Some(step) if checker.take(&step)? => {}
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
    fn take(&mut self, (numbers, is_deletion): &Step) -> io::Result<bool> {
        let clause = numbers.strip_suffix(&[0]).and_then(clause_of);
        let Some(clause) =
            clause.filter(|lits| lits.iter().all(|lit| lit.variable() as u64 <= self.highest))
        else {
            return Ok(false);
        };
        if *is_deletion {
            self.by_hash
                .remove(&self.hash(&clause))
                .inspect(|&number| self.propagator.delete(number));
            return Ok(true);
        }
        let follows = self.propagator.implies(&clause) || self.is_rat(&clause);
        self.add_clause(&clause);
        Ok(follows)
    }

    fn is_refuted(&self) -> bool {
        self.propagator.is_refuted()
    }
}

#[derive(Default)]
struct Lrat {
    /// The formula's clauses count from 1.
    clauses: HashMap<i64, Vec<Lit>>,
    is_refuted: bool,
}

impl ClauseSink for Lrat {
    fn add_clause(&mut self, clause: &[Lit]) {
        self.clauses.insert(self.clauses.len() as i64 + 1, clause.to_vec());
    }
}

impl Checker for Lrat {
    fn take(&mut self, (numbers, is_deletion): &Step) -> io::Result<bool> {
        let Some((&id, rest)) = numbers.split_first() else { return Ok(false) };
        let mut parts = rest.split(|&number| number == 0);
        if *is_deletion {
            parts.flatten().for_each(|id| drop(self.clauses.remove(id)));
            return Ok(true);
        }
        let Some((clause, hints)) = parts.next().and_then(clause_of).zip(parts.next()) else {
            return Ok(false);
        };
        let mut false_lits: HashSet<Lit> = clause.iter().copied().collect();
        for hint in hints {
            if *hint < 0 {
                return Err(io::Error::new(
                    io::ErrorKind::Unsupported,
                    "it has RAT steps, which can be checked here only in DRAT",
                ));
            }
            let Some(hinted) = self.clauses.get(hint) else { break };
            let mut open = hinted.iter().filter(|lit| !false_lits.contains(lit));
            match open.next() {
                None => {
                    self.is_refuted = clause.is_empty();
                    self.clauses.insert(id, clause);
                    return Ok(true);
                }
                Some(&unit) if open.all(|&lit| lit == unit) => false_lits.insert(!unit),
                Some(_) => break,
            };
        }
        Ok(false)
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
}
