//! A formula held in memory, for work that needs it more than once.

use crate::cnf::{ClauseSink, Lit};

#[derive(Default)]
pub(crate) struct ClauseList {
    lits: Vec<Lit>,
    lengths: Vec<u32>,
}

impl ClauseSink for ClauseList {
    fn add_clause(&mut self, clause: &[Lit]) {
        self.lits.extend_from_slice(clause);
        self.lengths.push(clause.len() as u32);
    }
}

impl ClauseList {
    pub fn iter(&self) -> impl Iterator<Item = &[Lit]> + Clone {
        self.lengths.iter().scan(&self.lits[..], |rest, &length| rest.split_off(..length as usize))
    }
}
