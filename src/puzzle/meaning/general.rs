//! The meanings of the rules that a setter defines: tables, patterns and conditions.

use std::collections::HashSet;
use std::rc::Rc;

use crate::puzzle::cell::Cell;
use crate::puzzle::check::{Check, Checks, all, any, holds, pairs_within, scan, weighted_sum};
use crate::puzzle::condition::{Comparison, Proposition};
use crate::puzzle::digit::Digit;
use crate::puzzle::pattern::{BREAK, Pattern};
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
    let (nfa, accepting) = (pattern.nfa(), pattern.nfa().accepting.clone());
    let starts = nfa.starts.iter().map(|&state| vec![state as i64]).collect();
    let follows_break: Vec<bool> =
        parts.iter().flat_map(|part| (0..part.len()).map(|k| k == 0)).collect();
    let step = move |position: usize, state: &[i64], digit| {
        let state = state[0] as usize;
        let before = if position > 0 && follows_break[position] {
            nfa.after(state, BREAK).collect()
        } else {
            vec![state]
        };
        before
            .into_iter()
            .flat_map(|state| nfa.after(state, digit))
            .map(|next| vec![next as i64])
            .collect::<Vec<_>>()
    };
    scan(&parts.concat(), starts, step, move |state| accepting.contains(&(state[0] as usize)))
}

pub(super) fn proposition(whole: &Proposition) -> Vec<Check> {
    let cells = whole.cells();
    let (own, named) = (whole.clone(), cells.clone());
    let plain = holds(&cells, move |d| {
        own.holds(&|cell| named.iter().position(|&other| other == cell).map_or(0, |k| d[k]))
    });
    match whole {
        Proposition::All(propositions) => propositions.iter().flat_map(proposition).collect(),
        Proposition::Any(propositions) => vec![any(propositions.iter().map(proposition).collect())],
        // A cell's weight is what it adds by being 1 and not 0.
        Proposition::Compare(left, Comparison::Equal, right)
            if left.is_linear() && right.is_linear() =>
        {
            let with_one_in = |one: Option<Cell>| {
                let number_in = |cell| i64::from(Some(cell) == one);
                left.value(&number_in) - right.value(&number_in)
            };
            let constant = with_one_in(None);
            let weights = cells.iter().map(|&cell| with_one_in(Some(cell)) - constant).collect();
            vec![plain.only_for_verifying(), weighted_sum(&cells, weights, -constant).implied()]
        }
        _ => vec![plain],
    }
}
