//! What comes of a formula: its size, a proof, or a solver's models.

use serde::{Serialize, Serializer};
use serde_json::{Map, Value};

use super::{View, triples, with_solution_as_text};
use crate::analyze::Placement;
use crate::cnf::FormulaSize;
use crate::export::Decoded;
use crate::formats::Figure;
use crate::formats::Unconfirmed;
use crate::puzzle::{Grid, Puzzle};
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
    #[serde(skip_serializing_if = "Option::is_none")]
    check: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solutions: Option<&'a [Grid]>,
    #[serde(skip_serializing_if = "<[_]>::is_empty", serialize_with = "as_triples")]
    dropped: &'a [Placement],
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
        Self { puzzle, status, solution, check: None, solutions: Some(solutions), dropped: &[] }
    }

    /// All that [`decode`](crate::decode) found. If givens were dropped, the status is `repaired`.
    pub fn decoded(Decoded { puzzle, verdict, solutions, dropped, .. }: &'a Decoded) -> Self {
        let status = if dropped.is_empty() { verdict.status() } else { "repaired" };
        Self { status, dropped, ..Self::with_solutions(puzzle, verdict, solutions) }
    }
}

impl View for ProofRecord<'_> {
    const COLUMNS: &'static [&'static str] =
        &["status", "solution", "check", "solutions", "dropped"];

    fn cells(&self, _: Unconfirmed<'_>) -> Map<String, Value> {
        with_solution_as_text(self, self.puzzle, self.solution)
    }

    fn write_text(&self, page: &mut Page<'_>) {
        if !self.dropped.is_empty() && !page.format.is_picture() && page.format != Format::Link {
            let spell = |&(cell, digit): &Placement| {
                format!("{cell}={}", self.puzzle.alphabet().spell(digit))
            };
            page.line(format_args!(
                "# drop {}",
                self.dropped.iter().map(spell).collect::<Vec<_>>().join(" ")
            ));
        }
        page.verdict(self.puzzle, self.solution, self.status);
        let others =
            self.solutions.filter(|_| !page.format.is_picture()).into_iter().flatten().skip(1);
        others.for_each(|grid| page.another_figure(Figure::solution(self.puzzle, grid)));
    }
}
