//! Each kind of result as a record, which a [`Writer`](crate::Writer) prints in any format.
//!
//! A record serializes as the JSON fields that the manual lists for its command:
//!
//! ```
//! use sudoku_sat::record::AnswerRecord;
//! use sudoku_sat::{Puzzle, SolveOptions, solve};
//!
//! let (puzzle, options): (Puzzle, _) = (".1....2..3....4.".parse()?, SolveOptions::default());
//! let answer = solve(&puzzle, &options)?;
//! let json = serde_json::to_value(AnswerRecord::new(&puzzle, &answer, &options.solver))?;
//! assert_eq!((&json["status"], &json["solution"][0][0]), (&"unique".into(), &2.into()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cnf_report;
mod comparison;
mod counting;
mod explanation;
mod formula;
mod hint;
mod puzzle;
mod solving;

pub use cnf_report::CnfRecord;
pub use comparison::RunRecord;
pub use counting::{CountRecord, EstimateRecord};
pub use explanation::ExplanationRecord;
pub use formula::{ProofRecord, SizeRecord};
pub use hint::{GradeRecord, HintRecord};
pub use puzzle::{CandidatesRecord, CopyRecord, GeneratedRecord, PuzzleRecord};
use serde::Serialize;
use serde_json::{Map, Value};
pub use solving::{AnswerRecord, FailureRecord, SolutionRecord, VerificationRecord};

pub(crate) use super::page::View;
use super::table::fields_of;
use crate::puzzle::Placement;
use crate::puzzle::{Cell, Grid, Puzzle};

/// One of the records in this module.
pub trait Record: View {}

impl<R: View> Record for R {}

/// A record's fields, with its solution on one line in the puzzle's alphabet.
fn with_solution_as_text(
    record: &impl Serialize,
    puzzle: &Puzzle,
    solution: Option<&Grid>,
) -> Map<String, Value> {
    let mut cells = fields_of(record);
    cells.insert("solution".to_owned(), solution.map(|grid| puzzle.spell(grid)).into());
    cells
}

/// By their names. A puzzle with none has no such field.
fn unknowns(puzzle: &Puzzle, solution: Option<&Grid>) -> Map<String, Value> {
    let all = solution.into_iter().flat_map(|solution| puzzle.unknowns(solution));
    all.map(|unknown| (unknown.name, serde_json::json!(unknown.value))).collect()
}

/// Each as `[row, column]`, from 1.
fn pairs(cells: &[Cell]) -> Vec<[usize; 2]> {
    cells.iter().map(|cell| [cell.row() + 1, cell.column() + 1]).collect()
}

/// Each as `[row, column, digit]`, from 1.
fn triples(list: &[Placement]) -> Vec<[usize; 3]> {
    list.iter().map(|(cell, digit)| [cell.row() + 1, cell.column() + 1, digit.value()]).collect()
}
