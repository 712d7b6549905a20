//! What `explain` found, in words and in JSON.

use serde::Serialize;

use super::{View, pairs, triples};
use crate::analyze::Explanation;
use crate::formats::{Figure, grid};
use crate::puzzle::{Cell, Grid, Puzzle, list_cells};
use crate::puzzle::{Placement, Premise};
use crate::render::Format;
use crate::render::page::Page;
use crate::solve::{Agreement, Verdict};

/// What [`explain`](crate::explain) found.
#[derive(Debug, Serialize)]
pub struct ExplanationRecord<'a> {
    #[serde(skip)]
    words: Words<'a>,
    status: &'static str,
    complete: bool,
    cross_check: Agreement,
    reasons: Vec<String>,
    conflict: Vec<[usize; 3]>,
    conflict_rules: Vec<String>,
    repairs: Vec<[usize; 3]>,
    moves: Vec<[[usize; 2]; 2]>,
    culprits: Vec<String>,
    removals: Vec<[usize; 3]>,
    unfixed: Vec<[usize; 2]>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    unfixed_unknowns: &'a [String],
    additions: Vec<[usize; 3]>,
    redundant: Vec<[usize; 3]>,
    redundant_rules: Vec<String>,
}

impl<'a> ExplanationRecord<'a> {
    /// For the puzzle that was explained.
    pub fn new(puzzle: &'a Puzzle, found: &'a Explanation) -> Self {
        let words = Words { puzzle, found };
        Self {
            status: found.verdict.status(),
            complete: found.complete,
            cross_check: found.cross_check,
            reasons: words.reasons(),
            conflict: triples(&conflicting_givens(found)),
            conflict_rules: words.other_premises(&found.conflict),
            repairs: triples(&found.repairs),
            moves: found.moves.iter().map(|cells| cells.map(|cell| pairs(&[cell])[0])).collect(),
            culprits: words.other_premises(&found.culprits),
            removals: triples(&found.removals),
            unfixed: pairs(&found.unfixed),
            unfixed_unknowns: &found.unfixed_unknowns,
            additions: triples(&found.additions),
            redundant: triples(&found.redundant),
            redundant_rules: words.other_premises(&found.redundant_rules),
            words,
        }
    }
}

impl View for ExplanationRecord<'_> {
    #[rustfmt::skip]
    const COLUMNS: &'static [&'static str] = &[
        "status", "complete", "cross_check", "reasons", "conflict", "conflict_rules", "repairs",
        "culprits", "removals", "unfixed", "additions", "redundant", "redundant_rules", "moves",
    ];

    fn write_text(&self, page: &mut Page<'_>) {
        let words @ Words { puzzle, found } = &self.words;
        let givens = conflicting_givens(found).into_iter().chain(found.redundant.iter().copied());
        let marked: Vec<Cell> =
            givens.map(|(cell, _)| cell).chain(found.unfixed.iter().copied()).collect();
        let figure = Figure { marked: &marked, ..Figure::puzzle(puzzle) };
        let (opening, mut rest) = match found.verdict {
            Verdict::Unsolvable => words.unsolvable(),
            Verdict::Multiple(..) => words.ambiguous(),
            _ => words.unique(),
        };
        if !found.complete {
            rest.push("This was stopped early: a set may have more members than it needs, and a list may lack some.".to_owned());
        }
        match page.format {
            Format::Svg => page.figure(figure),
            Format::Html => page.printable_with(figure, "", &[opening, rest].concat()),
            Format::Grid | Format::Text => {
                page.heading();
                page.lines(opening);
                if !marked.is_empty() {
                    page.lines(grid::write::drawn(figure, page.color));
                }
                page.lines(rest);
            }
            _ => page.line([opening, rest].concat().join(" ").replace("   ", " ")),
        }
    }
}

fn conflicting_givens(found: &Explanation) -> Vec<Placement> {
    found.conflict.iter().filter_map(|premise| premise.given()).collect()
}

/// Of more unfixed cells, as a draft has, only their number is told.
const MOST_LISTED: usize = 24;

/// The lines before the grid, and those after it.
type Text = (Vec<String>, Vec<String>);

#[derive(Debug)]
struct Words<'a> {
    puzzle: &'a Puzzle,
    found: &'a Explanation,
}

impl Words<'_> {
    /// The names of the rules and candidate lists among these.
    fn other_premises(&self, premises: &[Premise]) -> Vec<String> {
        premises.iter().filter_map(|premise| premise.describe(self.puzzle)).collect()
    }

    fn reasons(&self) -> Vec<String> {
        self.found.reasons.iter().map(ToString::to_string).collect()
    }

    fn unsolvable(&self) -> Text {
        let Explanation { repairs, moves, removals, conflict, culprits, .. } = self.found;
        let (givens, others) = (conflicting_givens(self.found), self.other_premises(conflict));
        let indented = |lines: Vec<String>| lines.into_iter().map(|line| format!("  {line}"));
        let mut opening = vec!["No solution.".to_owned()];
        opening.extend(self.reasons().iter().take(10).map(|reason| format!("Reason: {reason}.")));
        let minimal = if self.found.complete { ", though any fewer can" } else { "" };
        if conflict.is_empty() {
            opening.push("No grid fits these regions.".to_owned());
        } else {
            opening.push(format!("These cannot stand together{minimal}:"));
            opening.extend(
                (!givens.is_empty())
                    .then(|| format!("  the givens {}", self.puzzle.spell_placements(&givens))),
            );
            opening.extend(indented(others));
        }

        let mut rest = Vec::new();
        if !repairs.is_empty() || !moves.is_empty() {
            let spell = |grid: &Grid, cell| {
                grid.get(cell).map(|digit| self.puzzle.alphabet().spell(digit)).unwrap_or_default()
            };
            let change = |&(cell, digit): &Placement| {
                format!(
                    "{cell}: {} → {}",
                    spell(self.puzzle.givens(), cell),
                    self.puzzle.alphabet().spell(digit)
                )
            };
            rest.push("Any one of these changes leaves exactly one solution:".to_owned());
            let moved = |&[from, to]: &[Cell; 2]| {
                format!("move the {} from {from} to {to}", spell(self.puzzle.givens(), from))
            };
            rest.extend(indented(
                repairs.iter().map(change).chain(moves.iter().map(moved)).collect(),
            ));
        } else if !removals.is_empty() {
            rest.push("No change of one given leaves exactly one solution.".to_owned());
            rest.push(format!(
                "The fewest givens to remove for any solution: {}",
                self.puzzle.spell_placements(removals)
            ));
        }
        if !culprits.is_empty() {
            rest.push("Without any one of these there is a solution:".to_owned());
            rest.extend(indented(self.other_premises(culprits)));
        }
        (opening, rest)
    }

    fn ambiguous(&self) -> Text {
        let Explanation { unfixed, unfixed_unknowns: unknowns, additions, .. } = self.found;
        let mut opening = vec!["Several solutions.".to_owned()];
        opening.push(match unfixed.is_empty() && !unknowns.is_empty() {
            true => "They all have the same digits.".to_owned(),
            false if unfixed.len() > MOST_LISTED => {
                let all = self.puzzle.shape().cell_count();
                format!("{} of the {all} cells are not fixed.", unfixed.len())
            }
            false => {
                format!("These {} cells are not fixed: {}", unfixed.len(), list_cells(unfixed))
            }
        });
        opening.extend(
            (!unknowns.is_empty())
                .then(|| format!("These unknowns are not fixed: {}", unknowns.join(", "))),
        );
        let advice = match &additions[..] {
            [] if unknowns.is_empty() || !self.found.complete => None,
            [] => Some("The same digits allow other values of the unknowns, so add a clue about those, and not a given.".to_owned()),
            _ => Some(format!(
                "Adding these givens leaves exactly one solution: {}",
                self.puzzle.spell_placements(additions)
            )),
        };
        (opening, advice.into_iter().collect())
    }

    fn unique(&self) -> Text {
        let mut opening = vec!["Exactly one solution.".to_owned()];
        let Explanation { redundant, redundant_rules, complete, .. } = self.found;
        if !redundant.is_empty() {
            opening.push(format!(
                "Any one of these givens is redundant: {}",
                self.puzzle.spell_placements(redundant)
            ));
        } else if *complete && self.puzzle.givens().filled().next().is_some() {
            opening.push("No given is redundant.".to_owned());
        }
        let mut rest: Vec<String> =
            self.other_premises(redundant_rules).iter().map(|rule| format!("  {rule}")).collect();
        if !rest.is_empty() {
            rest.insert(0, "Any one of these rules can go:".to_owned());
        } else if *complete && !self.puzzle.rules().is_empty() {
            rest.push("No rule can go.".to_owned());
        }
        (opening, rest)
    }
}
