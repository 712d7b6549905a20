//! The meanings of the rules that a setter defines: tables and patterns.

use std::collections::HashSet;
use std::rc::Rc;

use crate::puzzle::cell::Cell;
use crate::puzzle::check::{Check, Checks, all, holds, pairs_within, scan};
use crate::puzzle::digit::Digit;
use crate::puzzle::pattern::Pattern;
use crate::puzzle::shape::Shape;

pub(super) fn table<'a>(
    allowed: &[[Digit; 2]],
    cells: &'a [Cell],
    reach: usize,
    shape: Shape,
) -> Checks<'a> {
    let allowed: Rc<HashSet<[i64; 2]>> =
        Rc::new(allowed.iter().map(|pair| pair.map(|digit| shape.number(digit))).collect());
    all(pairs_within(cells, reach).map(move |pair| {
        let allowed = allowed.clone();
        holds(&pair, move |d| allowed.contains(d))
    }))
}

/// The memory is a state of the automaton.
pub(super) fn matches(pattern: &Pattern, parts: &[Vec<Cell>]) -> Check {
    let (cells, nfa) = (parts.concat(), pattern.nfa());
    // For each cell, the breaks between it and the next cell or the end.
    let (mut leading, mut breaks) = (0, Vec::<usize>::new());
    for (k, part) in parts.iter().enumerate() {
        *breaks.last_mut().unwrap_or(&mut leading) += usize::from(k > 0);
        breaks.extend(part.iter().map(|_| 0));
    }
    let memories = |states: Vec<usize>| states.into_iter().map(|state| vec![state as i64]);
    let starts = memories(nfa.after_breaks(nfa.starts.clone(), leading)).collect();
    let accepting = nfa.accepting.clone();
    let step = move |position: usize, state: &[i64], digit| {
        memories(nfa.after_breaks(nfa.after(state[0] as usize, digit).collect(), breaks[position]))
    };
    scan(&cells, starts, step, move |state| accepting.contains(&(state[0] as usize)))
}
