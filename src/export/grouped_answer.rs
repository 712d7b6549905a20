//! Answers to WCNF and GCNF files: a MaxSAT solver's models, which drop givens, and a minimal
//! unsatisfiable subset (MUS), which lists soft clauses or groups by their numbers.

use std::io::BufRead;
use std::ops::ControlFlow;

use super::decoded::Decoded;
use super::diagnosis::{broken_clause, other_solution};
use super::dialect::Dialect;
use super::error::DecodeError;
use super::grouped::numbered_premises;
use super::header::Header;
use crate::cnf::{Assignment, ClauseList, ClauseSink};
use crate::puzzle::{Grid, Premise, only, without};
use crate::sat::{AnswerError, DimacsError, DimacsReader, MOST_VARIABLES, read_answer};
use crate::solve::{Faults, Verdict, completed, or_unchecked};
use crate::stop::Deadline;

pub(super) fn decode(
    header: Header,
    reader: DimacsReader<impl BufRead>,
    answer: impl BufRead,
) -> Result<Decoded, DecodeError> {
    let is_gcnf = header.dialect == Dialect::Gcnf;
    let hard = if is_gcnf { ClauseList::default() } else { hard_clauses(reader)? };
    let highest = hard.iter().flatten().map(|lit| lit.variable() as u64).max();
    let mut models = Vec::new();
    let said = read_answer(answer, highest.unwrap_or(MOST_VARIABLES), &mut |model| {
        models.push(model);
        ControlFlow::Continue(())
    });
    if said == Err(AnswerError::NoModel) {
        let cause = match is_gcnf {
            true => "it says that the formula is satisfiable, so there is no MUS to name",
            false => "it holds no model; have the solver print one, as `rc2.py -vv` does",
        };
        return Err(DecodeError::BadAnswer(cause.to_owned()));
    }
    said?;
    let premises = numbered_premises(&header.puzzle, header.dialect);
    let subset = |list: &Assignment| -> Option<Vec<Premise>> {
        list.lits()
            .map(|it| premises.get(it.variable() - 1).filter(|_| it.is_positive()).copied())
            .collect()
    };
    match models.last().map(subset) {
        None if is_gcnf => refuted(header, premises.clone(), &premises, false),
        None => refuted(header, Vec::new(), &premises, false),
        Some(Some(mus)) => refuted(header, mus, &premises, true),
        Some(None) if is_gcnf => Err(DecodeError::wrong(format!(
            "it is no list of groups: expected numbers from 1 to {}",
            premises.len()
        ))),
        Some(None) => repaired(header, &hard, &models),
    }
}

fn hard_clauses(mut reader: DimacsReader<impl BufRead>) -> Result<ClauseList, DimacsError> {
    let mut hard = ClauseList::default();
    reader.expect_no_header();
    while let Some(is_hard) = reader.word()?.map(|weight| weight == "h") {
        let clause = reader.clause()?.filter(|_| is_hard);
        clause.into_iter().for_each(|(clause, _)| hard.add_clause(clause));
    }
    Ok(hard)
}

/// For the claim that the `chosen` ones of the `numbered` premises leave no model.
fn refuted(
    header: Header,
    chosen: Vec<Premise>,
    numbered: &[Premise],
    is_mus: bool,
) -> Result<Decoded, DecodeError> {
    let kept = without(&Premise::all(&header.puzzle), &without(numbered, &chosen));
    if let Some((grid, _)) = other_solution(&only(&header.puzzle, &kept), header.excluded.as_ref())?
    {
        let what = if is_mus { "all that it lists" } else { "the rules" };
        return Err(DecodeError::wrong(format!("it says unsatisfiable, but {grid} keeps {what}")));
    }
    let verdict = header.excluded.clone().map_or(Verdict::Unsolvable, Verdict::Unique);
    let solutions = Vec::from_iter(header.excluded.clone());
    Ok(Decoded { mus: is_mus.then_some(chosen), ..Decoded::new(header, verdict, solutions) })
}

/// The models' grids keep the rules, but perhaps not the givens.
fn repaired(
    header: Header,
    hard: &ClauseList,
    models: &[Assignment],
) -> Result<Decoded, DecodeError> {
    let (puzzle, shape) = (&header.puzzle, header.puzzle.shape());
    let (rules, mut grids) = (puzzle.with_givens(Grid::empty(shape)), Vec::new());
    for model in models {
        let grid = or_unchecked(completed(&rules, header.decode(model), Deadline::NEVER));
        let grid = grid.map_err(|faults| DecodeError::wrong(Faults(&faults)))?;
        if header.excluded.as_ref() == Some(&grid) {
            return Err(DecodeError::wrong("its grid is the one that a hard clause excludes"));
        } else if let Some(number) = broken_clause(model, |sink| {
            hard.iter().for_each(|it| sink.add_clause(it));
            Ok(())
        })? {
            return Err(DecodeError::wrong(format!("its model breaks hard clause {number}")));
        }
        grids.extend((!grids.contains(&grid)).then_some(grid));
    }
    // Some solvers print better and better models, and others start with the best.
    grids.sort_by_key(|grid| puzzle.keeping_givens_of(grid).1.len());
    let (puzzle, dropped) = puzzle.keeping_givens_of(&grids[0]);
    Ok(Decoded {
        puzzle,
        dropped,
        ..Decoded::new(header, Verdict::Solved(grids[0].clone()), grids)
    })
}
