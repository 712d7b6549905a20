//! What comes of a formula: its size, a proof, or a solver's models.

use serde::{Serialize, Serializer};
use serde_json::{Map, Value};

use super::{View, triples, unknowns, with_solution_as_text};
use crate::cnf::FormulaSize;
use crate::export::Decoded;
use crate::formats::escape::printable;
use crate::formats::{Figure, Unconfirmed};
use crate::puzzle::{Grid, Placement, Puzzle};
use crate::render::Format;
use crate::render::page::Page;
use crate::solve::Verdict;

/// What [`Cnf::families`](crate::Cnf::families) found.
#[derive(Debug, Serialize)]
pub struct SizeRecord {
    variables: u64,
    clauses: u64,
    families: Map<String, Value>,
}

impl SizeRecord {
    /// Each family is a name and a number of clauses.
    pub fn new(
        FormulaSize { variables, clauses }: FormulaSize,
        families: &[(String, u64)],
    ) -> Self {
        let families = families.iter().map(|(name, count)| (name.clone(), Value::from(*count)));
        Self { variables, clauses, families: families.collect() }
    }
}

impl View for SizeRecord {
    const COLUMNS: &'static [&'static str] = &["variables", "clauses", "families"];

    fn write_text(&self, page: &mut Page<'_>) {
        page.status(&format!("{} variables, {} clauses", self.variables, self.clauses));
    }
}

/// What [`prove`](crate::prove) or [`decode`](crate::decode) found.
#[derive(Debug, Serialize)]
pub struct ProofRecord<'a> {
    #[serde(skip)]
    puzzle: &'a Puzzle,
    status: &'static str,
    solution: Option<&'a Grid>,
    #[serde(skip_serializing_if = "Map::is_empty")]
    unknowns: Map<String, Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    check: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solutions: Option<&'a [Grid]>,
    #[serde(skip_serializing_if = "<[_]>::is_empty", serialize_with = "as_triples")]
    dropped: &'a [Placement],
    #[serde(flatten)]
    mus: Option<Mus>,
}

/// The givens of a minimal unsatisfiable subset, and the names of the rest.
#[derive(Debug, Serialize)]
struct Mus {
    #[serde(serialize_with = "as_triples")]
    mus: Vec<Placement>,
    mus_rules: Vec<String>,
}

fn as_triples<S: Serializer>(list: &[Placement], serializer: S) -> Result<S::Ok, S::Error> {
    triples(list).serialize(serializer)
}

impl<'a> ProofRecord<'a> {
    /// A verdict with the command that checks its proof.
    pub fn proved(puzzle: &'a Puzzle, verdict: &'a Verdict, check: &'a str) -> Self {
        Self { check: Some(check), solutions: None, ..Self::with_solutions(puzzle, verdict, &[]) }
    }

    /// A verdict with every solution behind it. A picture holds only the first.
    pub fn with_solutions(puzzle: &'a Puzzle, verdict: &'a Verdict, solutions: &'a [Grid]) -> Self {
        let (status, solution) = (verdict.status(), verdict.solution());
        Self {
            puzzle,
            status,
            solution,
            unknowns: unknowns(puzzle, solution),
            check: None,
            solutions: Some(solutions),
            dropped: &[],
            mus: None,
        }
    }

    /// All that [`decode`](crate::decode) found. If givens were dropped, the status is `repaired`.
    pub fn decoded(Decoded { puzzle, verdict, solutions, dropped, mus, .. }: &'a Decoded) -> Self {
        let status = if dropped.is_empty() { verdict.status() } else { "repaired" };
        let mus = mus.as_ref().map(|premises| Mus {
            mus: premises.iter().filter_map(|premise| premise.given()).collect(),
            mus_rules: premises.iter().filter_map(|premise| premise.describe(puzzle)).collect(),
        });
        Self { status, dropped, mus, ..Self::with_solutions(puzzle, verdict, solutions) }
    }
}

impl View for ProofRecord<'_> {
    const COLUMNS: &'static [&'static str] =
        &["status", "solution", "check", "solutions", "dropped", "mus", "mus_rules"];

    fn cells(&self, _: Unconfirmed<'_>) -> Map<String, Value> {
        with_solution_as_text(self, self.puzzle, self.solution)
    }

    fn write_text(&self, page: &mut Page<'_>) {
        let has_comments = !page.format.is_picture() && page.format != Format::Link;
        let comment = |page: &mut Page<'_>, key: &str, text: &str| {
            page.lines(
                (has_comments && !text.is_empty()).then(|| format!("# {key} {}", printable(text))),
            );
        };
        if let Some(Mus { mus, mus_rules }) = &self.mus {
            comment(page, "MUS:", &self.puzzle.spell_placements(mus));
            mus_rules.iter().for_each(|rule| comment(page, "MUS:", rule));
        }
        comment(page, "drop", &self.puzzle.spell_placements(self.dropped));
        page.verdict(self.puzzle, self.solution, self.status);
        let mut givens = self.puzzle.givens().clone();
        self.dropped.iter().for_each(|&(cell, digit)| givens.set(cell, Some(digit)));
        let whole = self.puzzle.with_givens(givens);
        for grid in
            self.solutions.filter(|_| !page.format.is_picture()).into_iter().flatten().skip(1)
        {
            let (puzzle, dropped) = whole.keeping_givens_of(grid);
            comment(page, "drop", &puzzle.spell_placements(&dropped));
            page.another_figure(Figure::solution(&puzzle, grid));
        }
    }
}
