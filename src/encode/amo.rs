//! At-most-one encodings with helper variables, from RustSAT.

use rustsat::encodings::am1::{Bimander, Bitwise, Commander, Encode, Ladder, Pairwise, TwoProduct};
use rustsat::instances::{BasicVarManager, Cnf, ManageVars};
use rustsat::types::Var;

use super::{Amo, Clauses};
use crate::cnf::Lit;

/// The encoding of one length, over variables from 0: first the inputs, then the helpers.
pub(super) struct Template {
    helpers: usize,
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
        Self { helpers: variables.n_used() as usize - length, clauses }
    }

    pub fn write(&self, out: &mut Clauses<'_>, inputs: &[Lit]) {
        let mut lits = inputs.to_vec();
        lits.extend((0..self.helpers).map(|_| out.helper()));
        for clause in &self.clauses {
            out.add(clause.iter().map(|lit| lits[lit.vidx()].with_sign(lit.is_pos())));
        }
    }
}
