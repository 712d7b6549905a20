//! The sentences that are understood.
//!
//! A sentence is one or more clauses (`clauses`), and a clause is a match of one `Wording`: a
//! `Phrase` with its meaning. Every token must be matched, in its order. Each family of rules has a
//! file of wordings, which it builds from the phrases in `common` and the word orders in `noun`.
//!
//! To add a wording, widen a phrase or add to its family's list. A new rule needs no more than a
//! wording whose meaning is a `Formula`, as in `totals`. A named rule has a `Meaning` of its own, with
//! an arm in `join` to infer it and one in `in_puzzle` to check it.

mod arrows;
mod cages;
mod captures;
mod circles;
mod clauses;
mod common;
mod edges;
mod groups;
mod lines;
mod names;
mod noun;
mod ordinary;
mod outside;
mod pairs;
mod phrase;
mod quantities;
mod region_sums;
mod remarks;
mod shading;
mod thermometers;
mod totals;
mod unknowns;
mod whole_grid;
mod wording;

use std::sync::LazyLock;

pub(super) use clauses::Antecedent;
use wording::Wording;

use super::meaning::Assertion;
use super::tokens::Token;
use crate::puzzle::Puzzle;

/// Of two that match the same tokens, the earlier counts.
static WORDINGS: LazyLock<Vec<Wording>> = LazyLock::new(|| {
    let families = [
        ordinary::wordings(),
        whole_grid::wordings(),
        cages::wordings(),
        arrows::wordings(),
        thermometers::wordings(),
        lines::wordings(),
        region_sums::wordings(),
        edges::wordings(),
        circles::wordings(),
        outside::wordings(),
        shading::wordings(),
        unknowns::wordings(),
        // These say in the rule language what no named rule above does.
        pairs::wordings(),
        totals::wordings(),
        remarks::wordings(),
        names::wordings(),
    ];
    families.into_iter().flatten().collect()
});

/// What a sentence says, and what the next one may refer to. `None` unless all of it is understood.
pub(super) fn parse(
    tokens: &[Token],
    antecedent: Antecedent,
    puzzle: &Puzzle,
) -> Option<(Vec<Assertion>, Antecedent)> {
    clauses::parse(&WORDINGS, tokens, antecedent, puzzle)
}
