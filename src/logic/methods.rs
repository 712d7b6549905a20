//! Every way to find a step, in the order in which they are tried. For classic Sudoku, the ratings and the order are those
//! of Sudoku Explainer.

use super::board::Board;
use super::clues::{Clues, cage, outside, pairs, partners, rule_of_45, shared_house, total};
use super::deduction::Deduction;
use super::techniques::{
    almost_locked, bivalue_grave, fish, locked, single, strong_links, subset, unique_loop, wing,
};

#[derive(Clone, Copy)]
pub(super) enum Method {
    Pattern(fn(&Board<'_>) -> Option<Deduction>),
    /// For a puzzle with variant rules, as are `OneRule`, `TwoRules` and `ClueChains`.
    Clue(fn(&Board<'_>, &Clues) -> Option<Deduction>),
    OneRule,
    TwoRules,
    Cycles,
    ClueChains,
    ForcingChains,
}

use Method::{Clue, ClueChains, Cycles, ForcingChains, OneRule, Pattern, TwoRules};

/// Each with the lowest rating that it gives, in tenths.
pub(super) const METHODS: [(usize, Method); 46] = [
    (10, Clue(|board, _| single::written(board))),
    (10, Pattern(single::hidden)),
    (12, Clue(|board, clues| cage::last_cell(board, &clues.cages))),
    (16, Clue(|board, clues| rule_of_45::find(board, &clues.blocks, true))),
    (17, Pattern(locked::direct)),
    (20, Pattern(|board| subset::direct(board, 2))),
    (23, Pattern(single::naked)),
    (23, Clue(|board, clues| cage::combinations(board, &clues.cages, cage::FEW_SETS))),
    (23, Clue(|board, clues| pairs::find(board, &clues.pairs))),
    (23, Clue(|board, clues| total::find(board, &clues.totals, false))),
    (24, Clue(|board, clues| partners::different(board, &clues.pairs))),
    (25, Pattern(|board| subset::direct(board, 3))),
    (25, Clue(|board, clues| cage::combinations(board, &clues.cages, usize::MAX))),
    (26, Pattern(locked::find)),
    (26, Clue(|board, clues| total::find(board, &clues.totals, true))),
    (26, Clue(|board, clues| outside::find(board, &clues.outside))),
    (27, Clue(|board, clues| cage::must_hold(board, &clues.cages))),
    (28, Clue(|board, clues| cage::locked_in(board, &clues.cages))),
    (28, Clue(|board, clues| partners::locked(board, &clues.pairs))),
    (29, Clue(|board, clues| total::locked(board, &clues.totals))),
    (30, Pattern(|board| subset::naked(board, 2))),
    (30, OneRule),
    (30, Clue(|board, clues| rule_of_45::find(board, &clues.blocks, false))),
    (32, Pattern(|board| fish::find(board, 2))),
    (32, Clue(|board, clues| shared_house::find(board, &clues.cages, 2))),
    (34, Pattern(|board| subset::hidden(board, 2))),
    (36, Pattern(|board| subset::naked(board, 3))),
    (37, Clue(|board, clues| shared_house::find(board, &clues.cages, 3))),
    (38, Pattern(|board| fish::find(board, 3))),
    (40, Pattern(|board| subset::hidden(board, 3))),
    (40, Pattern(|board| strong_links::find(board, 2))),
    (42, Pattern(|board| wing::find(board, 2))),
    (44, Pattern(|board| wing::find(board, 3))),
    (45, Pattern(unique_loop::find)),
    (50, Pattern(|board| subset::naked(board, 4))),
    (52, Pattern(|board| fish::find(board, 4))),
    (54, Pattern(|board| subset::hidden(board, 4))),
    (54, Pattern(|board| strong_links::find(board, 3))),
    (55, Pattern(|board| almost_locked::find(board, 3))),
    (55, TwoRules),
    (56, Pattern(bivalue_grave::find)),
    (62, Pattern(|board| almost_locked::find(board, 4))),
    (62, Pattern(|board| almost_locked::find(board, 5))),
    (65, Cycles),
    (75, ClueChains),
    (75, ForcingChains),
];
