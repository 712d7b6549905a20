//! Singles: a digit with one place in a house, and a cell with one digit.

use crate::logic::board::Board;
use crate::logic::deduction::Deduction;
use crate::puzzle::DigitSet;

pub(in crate::logic) fn hidden(board: &Board<'_>) -> Option<Deduction> {
    let mut found = None;
    for group in board.full_groups() {
        let (mut once, mut twice) = (DigitSet::EMPTY, DigitSet::EMPTY);
        for &var in board.cells(group) {
            (once, twice) = (once | board.marks[var], twice | (once & board.marks[var]));
        }
        let Some(digit) = (once - twice).lowest() else { continue };
        if once.single().is_some() {
            found = Some((("last digit", 10), group, digit));
            break;
        }
        found.get_or_insert((
            ("hidden single", if board.is_box(group) { 12 } else { 15 }),
            group,
            digit,
        ));
    }
    let (name, group, digit) = found?;
    let var = board.places(group, digit).next()?;
    let rules = board.rules_against(board.open_in(group).map(|other| (other, digit)));
    Some(Deduction::placing(name, (var, digit), board.cells(group).to_vec(), move |words| {
        let (house, digit) = (words.group(group), words.digit(digit));
        format!("In {house}, only one cell can take the {digit}{}", words.given(&rules))
    }))
}

pub(in crate::logic) fn naked(board: &Board<'_>) -> Option<Deduction> {
    let (var, digit) = board.open().find_map(|var| Some((var, board.marks[var].single()?)))?;
    let rules = board.rules_against(board.all_digits().into_iter().map(|other| (var, other)));
    Some(Deduction::placing(("naked single", 23), (var, digit), vec![var], move |words| {
        format!("Every digit but one is ruled out for {}{}", words.cell(var), words.given(&rules))
    }))
}

/// A naked single in pencil marks that are written down already, which takes no looking for.
pub(in crate::logic) fn written(board: &Board<'_>) -> Option<Deduction> {
    let mut written = board.open().filter(|&var| board.is_written[var]);
    let (var, digit) = written.find_map(|var| Some((var, board.marks[var].single()?)))?;
    Some(Deduction::placing(("naked single", 10), (var, digit), vec![var], move |words| {
        format!("{} has one pencil mark left", words.cell(var))
    }))
}
