//! The verdict on a formula, and its reasons in words.

use serde::Serialize;

use super::formula::Formula;
use crate::export::{ClauseLines, Meaning, Numbering, candidate_in_words};
use crate::puzzle::{Cell, DigitSet, Grid, Puzzle, Violation, join_words, name_cells, shorten};
use crate::solve::verify;
use crate::solve::{Faults, SolveError};
use crate::stop::GaveUp;

/// What came of looking for one kind of fault.
pub(super) enum Finding<T> {
    None,
    /// Among this many random solutions.
    NoneInSample(usize),
    Fault(T),
    /// For this reason.
    Undecided(String),
}

impl<T> Finding<T> {
    pub fn unless_stopped(result: Result<Self, SolveError>) -> Result<Self, SolveError> {
        match result {
            Err(SolveError::GaveUp(why)) => Ok(Self::Undecided(why.to_string())),
            Err(SolveError::TooLarge(why)) => Ok(Self::Undecided(why.to_string())),
            other => other,
        }
    }

    fn fault(self) -> Option<T> {
        if let Self::Fault(fault) = self { Some(fault) } else { None }
    }

    /// Why it is not known for certain whether the formula has this fault.
    fn doubt(&self, fault: &str) -> Option<String> {
        match self {
            Self::None | Self::Fault(_) => None,
            Self::NoneInSample(tried) => Some(format!(
                "whether it is {fault} was only sampled: it allows each of {tried} random solutions"
            )),
            Self::Undecided(why) => Some(format!("whether it is {fault} is not known: {why}")),
        }
    }
}

/// How a formula's models compare with a puzzle's solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(into = "&'static str")]
#[non_exhaustive]
pub enum CnfStatus {
    /// They are the same. See [`CnfReport::complete`].
    Correct,
    /// Some model is no solution.
    TooWeak,
    /// Some solution is no model.
    TooStrong,
    /// It is both too weak and too strong.
    Both,
    /// No fault was found, but the search for one did not finish.
    Unknown,
}

impl From<CnfStatus> for &'static str {
    fn from(status: CnfStatus) -> Self {
        match status {
            CnfStatus::Correct => "correct",
            CnfStatus::TooWeak => "too-weak",
            CnfStatus::TooStrong => "too-strong",
            CnfStatus::Both => "both",
            CnfStatus::Unknown => "unknown",
        }
    }
}

/// The result of [`check_cnf`](crate::check_cnf()).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CnfReport {
    /// The verdict.
    pub status: CnfStatus,
    /// A model that is no solution: the digits of each cell, in reading order.
    pub allows: Option<Vec<DigitSet>>,
    /// A solution that the formula rules out.
    pub forbids: Option<Grid>,
    /// The line of a clause that does so by itself.
    pub line: Option<u64>,
    /// False if the search for one kind of fault was stopped, or tried only random solutions.
    pub complete: bool,
    /// The puzzle that it was judged against. `None` if the time ran out before the file was read.
    pub puzzle: Option<Puzzle>,
    /// The numbering that was used. `None` also if the file lists the variables of each cell.
    pub numbering: Option<Numbering>,
    /// What was not stated, and so was taken from the file.
    pub(crate) assumed: Vec<String>,
    /// The usual mistakes that were recognised, such as a miscounted header.
    pub(crate) slips: Vec<String>,
    /// Why `allows` is no solution, and the cells that show it.
    pub(crate) weakness: Option<(String, Vec<Cell>)>,
    /// What rules `forbids` out, and the cells that it names.
    pub(crate) strength: Option<(String, Vec<Cell>)>,
    /// What was left open, or that nothing is wrong.
    pub(crate) remarks: Vec<String>,
}

impl CnfReport {
    pub(super) fn unread(why: &GaveUp) -> Self {
        Self {
            status: CnfStatus::Unknown,
            allows: None,
            forbids: None,
            line: None,
            complete: false,
            puzzle: None,
            numbering: None,
            assumed: Vec::new(),
            slips: Vec::new(),
            weakness: None,
            strength: None,
            remarks: vec![format!("{why} while the file was being read")],
        }
    }

    pub(super) fn new(
        formula: &Formula<'_>,
        meaning: &Meaning,
        lines: &ClauseLines,
        allows: Finding<Vec<DigitSet>>,
        forbids: Finding<Grid>,
    ) -> Self {
        let puzzle = formula.puzzle;
        let status = match (&allows, &forbids) {
            (Finding::Fault(_), Finding::Fault(_)) => CnfStatus::Both,
            (Finding::Fault(_), _) => CnfStatus::TooWeak,
            (_, Finding::Fault(_)) => CnfStatus::TooStrong,
            (Finding::Undecided(_), _) | (_, Finding::Undecided(_)) => CnfStatus::Unknown,
            _ => CnfStatus::Correct,
        };
        let mut remarks: Vec<_> =
            allows.doubt("too weak").into_iter().chain(forbids.doubt("too strong")).collect();
        let (complete, allows, forbids) = (remarks.is_empty(), allows.fault(), forbids.fault());
        if status == CnfStatus::Correct {
            remarks.insert(
                0,
                if complete {
                    "its models are exactly the solutions"
                } else {
                    "each of its models is a solution"
                }
                .to_owned(),
            );
        }

        let is_swapped = meaning.seems_transposed && status != CnfStatus::Correct;
        let mut slips = Vec::from_iter(
            is_swapped.then(|| "its rows and columns seem to be swapped".to_owned()),
        );
        let is_given = |clause: &&[_]| matches!(clause, &&[lit] if formula.candidate(lit).is_some() && lit.is_positive());
        let givens = formula.clauses.iter().filter(is_given).count();
        if slips.is_empty()
            && forbids.is_some()
            && givens > 0
            && puzzle.givens().filled().next().is_none()
        {
            slips.push(format!("it has unit clauses that look like givens ({givens}), but was judged against a grid with none; name its puzzle too"));
        }

        let alone = forbids.as_ref().and_then(|grid| {
            let mut clauses = formula.clauses.iter().zip(0..);
            let (clause, number) = clauses.find(|(clause, _)| formula.is_false_in(clause, grid))?;
            Some((clause, lines.of(number)))
        });
        let strength = forbids.as_ref().map(|_| match alone {
            Some((clause, line)) => {
                let read: Vec<_> = clause
                    .iter()
                    .filter_map(|&lit| Some((formula.candidate(lit)?, lit.is_positive())))
                    .collect();
                let words: Vec<_> = read
                    .iter()
                    .map(|&(candidate, holds)| candidate_in_words(puzzle, candidate, holds))
                    .collect();
                let meaning = if words.is_empty() {
                    "is empty".to_owned()
                } else {
                    format!("says that {}", shorten(words.join(", or "), 300))
                };
                let clause = line
                    .map_or("its description".to_owned(), |it| format!("the clause on line {it}"));
                (
                    format!("it rules out a solution: {clause} {meaning}"),
                    read.iter().map(|((cell, _), _)| *cell).collect(),
                )
            }
            None => ("it rules out a solution, by several clauses together".to_owned(), Vec::new()),
        });
        let weakness = allows.as_deref().map(|digits| {
            let faults = faults_of(puzzle, digits);
            (
                format!("it has a model that is no solution: {}", Faults(&faults)),
                faults[0].cells().to_vec(),
            )
        });
        Self {
            status,
            allows,
            forbids,
            line: alone.and_then(|(_, line)| line),
            complete,
            puzzle: Some(puzzle.clone()),
            numbering: meaning.numbering,
            assumed: meaning.assumed.clone(),
            slips,
            weakness,
            strength,
            remarks,
        }
    }

    /// All that was found, in words. Usual mistakes come first.
    pub fn reason(&self) -> String {
        let faults = self.weakness.iter().chain(&self.strength).map(|(words, _)| words);
        self.slips
            .iter()
            .chain(faults)
            .chain(&self.remarks)
            .chain(&self.assumed)
            .map(|text| sentence(text))
            .collect::<Vec<_>>()
            .join(" ")
    }
}

pub(crate) fn sentence(text: &str) -> String {
    format!("{}{}.", text[..1].to_uppercase(), &text[1..])
}

/// Why these digits are no solution. A fault in a cell or a house hides those of other rules.
fn faults_of(puzzle: &Puzzle, digits: &[DigitSet]) -> Vec<Violation> {
    let (shape, alphabet) = (puzzle.shape(), puzzle.alphabet());
    let in_cells =
        shape.cells().zip(digits).filter(|(_, digits)| digits.len() != 1).map(|(cell, &digits)| {
            let held = join_words(digits.into_iter().map(|digit| alphabet.spell(digit)).collect());
            Violation::new(
                vec![cell],
                if digits.is_empty() {
                    format!("{cell} has no digit")
                } else {
                    format!("{cell} has {held} at once")
                },
            )
        });
    let mut faults: Vec<_> = in_cells.collect();
    for house in puzzle.houses() {
        for digit in puzzle.all_digits() {
            let places: Vec<Cell> = house
                .cells
                .iter()
                .copied()
                .filter(|&cell| digits[shape.index(cell)].contains(digit))
                .collect();
            let count = match places.len() {
                0 | 1 => continue,
                2 => "two".to_owned(),
                more => more.to_string(),
            };
            let words = format!(
                "{house} has {count} {}s, at {}",
                alphabet.spell(digit),
                name_cells(&places)
            );
            faults.push(Violation::new(places, words));
        }
    }
    if faults.is_empty() {
        faults =
            verify(puzzle, &Grid::from_digits(shape, digits.iter().map(|digits| digits.single())))
                .err()
                .unwrap_or_default();
    }
    faults
}
