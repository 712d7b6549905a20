//! At-most-one encodings with auxiliary variables, from RustSAT.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};

use rustsat::encodings::am1::{Bimander, Bitwise, Commander, Encode, Ladder, Pairwise, TwoProduct};
use rustsat::instances::{BasicVarManager, Cnf, ManageVars};
use rustsat::types::Var;

use super::options::Amo;
use crate::cnf::Lit;

/// The encoding of one length, over variables from 0: first the inputs, then the auxiliary variables.
pub(super) struct Template {
    pub auxiliaries: usize,
    clauses: Cnf,
    length: usize,
    forced_by: OnceCell<Vec<[Vec<usize>; 2]>>,
}

impl Template {
    pub fn new(amo: Amo, length: usize) -> Self {
        match amo {
            Amo::Pairwise => Self::of::<Pairwise>(length),
            Amo::Ladder => Self::of::<Ladder>(length),
            Amo::Commander => Self::of::<Commander>(length),
            Amo::Bimander => Self::of::<Bimander>(length),
            Amo::Bitwise => Self::of::<Bitwise>(length),
            Amo::Product => Self::of::<TwoProduct>(length),
        }
    }

    fn of<E: Encode + FromIterator<rustsat::types::Lit>>(length: usize) -> Self {
        let mut encoding: E = (0..length as u32).map(rustsat::types::Lit::positive).collect();
        let mut variables = BasicVarManager::from_next_free(Var::new(length as u32));
        let mut clauses = Cnf::new();
        encoding.encode(&mut clauses, &mut variables).expect("one group's clauses fit in memory");
        Self {
            auxiliaries: variables.n_used() as usize - length,
            clauses,
            length,
            forced_by: OnceCell::new(),
        }
    }

    /// The inputs that make an auxiliary variable false, and those that make it true.
    pub fn forced_by(&self, auxiliary: usize) -> &[Vec<usize>; 2] {
        let all = self.forced_by.get_or_init(|| {
            let mut implies = HashMap::<_, Vec<_>>::new();
            for clause in self.clauses.iter().filter(|clause| clause.len() == 2) {
                implies.entry(!clause[0]).or_default().push(clause[1]);
                implies.entry(!clause[1]).or_default().push(clause[0]);
            }
            let mut all = vec![[Vec::new(), Vec::new()]; self.auxiliaries];
            for input in 0..self.length {
                let (mut waiting, mut seen) =
                    (vec![rustsat::types::Lit::positive(input as u32)], HashSet::new());
                while let Some(lit) = waiting.pop() {
                    waiting.extend(
                        implies.get(&lit).into_iter().flatten().filter(|&&next| seen.insert(next)),
                    );
                    if let Some(auxiliary) = lit.vidx().checked_sub(self.length) {
                        all[auxiliary][usize::from(lit.is_pos())].push(input);
                    }
                }
            }
            all
        });
        &all[auxiliary]
    }

    /// The clauses over these inputs and auxiliary variables.
    pub fn clauses(&self, lits: &[Lit]) -> impl Iterator<Item = impl Iterator<Item = Lit>> {
        self.clauses
            .iter()
            .map(|clause| clause.iter().map(|lit| lits[lit.vidx()].with_sign(lit.is_pos())))
    }
}
