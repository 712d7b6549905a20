//! The rule that an arrow stands for. It starts in a circle or a pill, or branches off one that
//! does.

use std::collections::HashMap;

use super::mark::{Form, Mark};
use crate::puzzle::{Cell, Rule};

/// Each branch repeats its stem and its bulb, so long ones would make the rules outgrow the
/// picture.
const LONGEST_STEM: usize = 100;
const LONGEST_BULB: usize = 10;

/// For each cell where an arrow may start: its bulb, and the cells that lead from there.
pub(super) struct ArrowStarts(HashMap<Cell, (Vec<Cell>, Vec<Cell>)>);

impl ArrowStarts {
    pub fn new(marks: &[Mark]) -> Self {
        let mut bulbs = HashMap::new();
        let round =
            marks.iter().filter(|mark| matches!(mark.form, Form::Circle(_) | Form::Pill(_)));
        for bulb in round.map(Mark::cells).filter(|bulb| bulb.len() <= LONGEST_BULB) {
            for &cell in &bulb {
                bulbs.entry(cell).or_insert_with(|| (bulb.clone(), Vec::new()));
            }
        }
        let mut starts = bulbs.clone();
        for mark in marks {
            if let Form::Arrow(stem) = &mark.form
                && let Some((bulb, _)) = bulbs.get(&stem[0])
            {
                for (length, &cell) in stem.iter().enumerate().take(LONGEST_STEM) {
                    starts.entry(cell).or_insert_with(|| (bulb.clone(), stem[..length].to_vec()));
                }
            }
        }
        Self(starts)
    }

    /// The rule, and the cells of its bulb.
    pub fn rule(&self, arrow: &[Cell]) -> Option<(Rule, Vec<Cell>)> {
        let (bulb, stem) = self.0.get(&arrow[0])?;
        let shaft = stem.iter().chain(arrow).copied().filter(|cell| !bulb.contains(cell)).collect();
        Some((Rule::Arrow { bulb: bulb.clone(), shaft }, bulb.clone()))
    }
}
