//! At-most-one encodings with auxiliary variables, from RustSAT.

use rustsat::encodings::am1::{Bimander, Bitwise, Commander, Encode, Ladder, Pairwise, TwoProduct};
use rustsat::instances::{BasicVarManager, Cnf, ManageVars};
use rustsat::types::Var;

use super::options::Amo;
use crate::cnf::Lit;

/// The encoding of one length, over variables from 0: first the inputs, then the auxiliary variables.
pub(super) struct Template {
    pub auxiliaries: usize,
    clauses: Cnf,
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
        Self { auxiliaries: variables.n_used() as usize - length, clauses }
    }

    /// The clauses over these inputs and auxiliary variables.
    pub fn clauses(&self, lits: &[Lit]) -> impl Iterator<Item = impl Iterator<Item = Lit>> {
        self.clauses
            .iter()
            .map(|clause| clause.iter().map(|lit| lits[lit.vidx()].with_sign(lit.is_pos())))
    }
}
