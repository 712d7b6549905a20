//! A formula held in memory, for a solver that has to be given it more than once.

use crate::cnf::Lit;

#[derive(Default)]
pub(super) struct ClauseList {
    lits: Vec<Lit>,
    lengths: Vec<u32>,
}

impl ClauseList {
    pub fn push(&mut self, clause: &[Lit]) {
        self.lits.extend_from_slice(clause);
        self.lengths.push(clause.len() as u32);
    }

    pub fn iter(&self) -> impl Iterator<Item = &[Lit]> + Clone {
        self.lengths.iter().scan(&self.lits[..], |rest, &length| rest.split_off(..length as usize))
    }
}
