//! A formula as a DIMACS file: plain, with its clauses explained, or shuffled.

use std::cell::RefCell;
use std::io::{self, Write};

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::cnf::Cnf;
use super::words::{Literals, Words};
use crate::cnf::{ClauseList, ClauseSink, FormulaSize, Lit};
use crate::encode::{ClauseSelection, EncodeOptions, Event, TooLarge, Topic};
use crate::puzzle::Puzzle;
use crate::sat::DimacsWriter;

/// Short lines are safe with any parser.
const SHOWN_PER_LINE: usize = 16;

/// Why no file was written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum EncodeError {
    /// The formula is past the size limit. Nothing was written.
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    /// Writing failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Streams a puzzle's formula as a DIMACS file that [`decode`](crate::decode) can read back.
///
/// # Errors
/// If the formula is too large, or writing fails.
pub fn encode(
    puzzle: &Puzzle,
    options: &EncodeOptions,
    mut out: impl Write,
) -> Result<FormulaSize, EncodeError> {
    Ok(write_dimacs(Cnf::new(puzzle, options)?, Presentation::default(), &mut out)?)
}

/// How [`write_dimacs`] sets the clauses out.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Presentation {
    /// A comment before each clause and each auxiliary variable says what it means.
    pub is_annotated: bool,
    /// The seed by which variables, clauses and literals get a random order.
    pub shuffle: Option<u64>,
}

/// Writes a formula as a DIMACS file, which [`decode`](crate::decode) can read back.
///
/// # Errors
/// If writing fails.
pub fn write_dimacs(
    mut cnf: Cnf,
    presentation: Presentation,
    out: &mut dyn Write,
) -> io::Result<FormulaSize> {
    let mut rng = presentation.shuffle.map(ChaCha8Rng::seed_from_u64);
    if let Some(rng) = &mut rng {
        cnf = cnf.renamed(rng);
    }
    // The header must be exact, so the clauses are counted first and then made again.
    let size = cnf.size();
    write_comments(&cnf, size, out)?;
    let mut writer = DimacsWriter::new(out, size);
    if !presentation.is_annotated && rng.is_none() {
        cnf.write_clauses(&mut writer, None);
        return writer.finish().map(|()| size);
    }
    let words = Words::new(&cnf.header.puzzle, cnf.formula.model());
    let literals = presentation.is_annotated.then(|| Literals::new(&words, &cnf.formula));
    let held = rng.is_some().then(Default::default);
    let file = RefCell::new(File { writer, words: &words, literals, topic: Topic::Given, held });
    let mut listen = |event| {
        let File { writer, literals, topic, .. } = &mut *file.borrow_mut();
        match (event, literals) {
            (Event::Topic(next, _), _) => *topic = next,
            (Event::Auxiliary(lit, role), Some(literals)) => {
                writer.comment(&literals.auxiliary(lit, &role, *topic))
            }
            (Event::Auxiliary(..), None) => {}
        }
    };
    cnf.write_clauses(&mut &file, Some(&mut listen));
    let mut file = file.into_inner();
    if let Some((rng, (clauses, topics))) = rng.as_mut().zip(file.held.take()) {
        let mut all: Vec<_> = clauses.iter().zip(topics).collect();
        // The clause against a solution stays last, where it is easy to take away.
        let movable = all.len() - usize::from(cnf.header.excluded.is_some());
        all[..movable].shuffle(rng);
        for (clause, topic) in all {
            let mut lits = clause.to_vec();
            lits.shuffle(rng);
            file.write(&lits, topic);
        }
    }
    file.writer.finish().map(|()| size)
}

/// All of them stand before the `p` line, where every solver takes them.
fn write_comments(cnf: &Cnf, size: FormulaSize, out: &mut dyn Write) -> io::Result<()> {
    let (map, shape) = (&cnf.header.map, cnf.header.puzzle.shape());
    // Givens alone are no formula of the puzzle, so there is nothing to decode.
    if cnf.part == ClauseSelection::Givens {
        let numbering = map.numbering().map_or("shuffled".to_owned(), |it| it.to_string());
        return writeln!(
            out,
            "c the givens of a {} Sudoku, in the {numbering} numbering",
            shape.size()
        );
    }
    cnf.header.write(cnf.options, out)?;
    // A model counter must count only over the variables of the cells and unknowns, if the formula has others.
    let shown = || map.variables(shape).map(|(lit, ..)| lit).chain(cnf.header.unknowns.variables());
    if shown().count() as u64 == size.variables {
        return Ok(());
    }
    let shown = Vec::from_iter(shown());
    let mut out = io::BufWriter::new(out);
    for lits in shown.chunks(SHOWN_PER_LINE) {
        writeln!(
            out,
            "c p show {} 0",
            lits.iter().map(Lit::to_string).collect::<Vec<_>>().join(" ")
        )?;
    }
    out.flush()
}

struct File<'a, W> {
    writer: DimacsWriter<W>,
    words: &'a Words<'a>,
    literals: Option<Literals<'a>>,
    topic: Topic,
    /// The clauses and their topics, if they are to be shuffled.
    held: Option<(ClauseList, Vec<Topic>)>,
}

impl<W: Write> File<'_, W> {
    fn write(&mut self, clause: &[Lit], topic: Topic) {
        if let Some(literals) = &self.literals {
            self.writer.comment(&format!(
                "{}: {}",
                self.words.topic(topic),
                literals.clause(clause)
            ));
        }
        self.writer.add_clause(clause);
    }
}

impl<W: Write> ClauseSink for &RefCell<File<'_, W>> {
    fn add_clause(&mut self, clause: &[Lit]) {
        let file = &mut *self.borrow_mut();
        match &mut file.held {
            Some((clauses, topics)) => {
                clauses.add_clause(clause);
                topics.push(file.topic);
            }
            None => file.write(clause, file.topic),
        }
    }

    fn has_stopped(&mut self) -> bool {
        self.borrow_mut().writer.has_stopped()
    }
}
