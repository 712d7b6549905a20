//! Which SAT solver to run.

use std::fmt;
use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::str::FromStr;

use super::conquer::CubeAndConquer;
use super::dimacs::DimacsWriter;
use super::external::External;
use super::program::{Folder, Program};
use super::proof_check;
use super::solver::{ProofFormat, Refutation, SatError, SearchLimits, Solver};
use super::varisat::{Varisat, write_drat, write_lrat};
use crate::cnf::{ClauseSink, FormulaSize};
use crate::schedule::SpareCores;
use crate::stop::{Deadline, GaveUp};

/// Enough for the first step of a proof.
const START_OF_PROOF: u64 = 1 << 20;

/// Which SAT solver to run. The default is the built-in varisat.
///
/// It parses from `varisat`, the name of a known program (`cadical`, `kissat`, `minisat`,
/// `glucose`, `picosat`, `cryptominisat5`, `z3`), or a command in which `{}` is the CNF file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SatSolver(Option<Program>);

/// Why a text names no [`SatSolver`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SatSolverError(&'static str);

impl SatSolver {
    pub(crate) fn is_external(&self) -> bool {
        self.0.is_some()
    }

    pub(crate) fn name(&self) -> &str {
        self.0.as_ref().map_or("varisat", Program::name)
    }

    /// Has an external solver print its statistics, which costs it a little time.
    #[must_use]
    pub fn with_statistics(mut self) -> Self {
        self.0.iter_mut().for_each(|program| program.wants_statistics = true);
        self
    }

    /// Solves the formula of this size that `load` writes and, if it has no model, leaves a proof
    /// of that in `proof`, once it has been checked.
    pub(crate) fn refute(
        &self,
        load: &dyn Fn(&mut dyn ClauseSink),
        size: FormulaSize,
        format: ProofFormat,
        proof: &mut dyn Write,
        deadline: &Deadline,
    ) -> Result<Refutation, SatError> {
        let folder = Folder::new()?;
        let is_refuted = match (&self.0, format) {
            (Some(program), _) => refute_with(program, load, size, format, &folder, deadline)?,
            (None, ProofFormat::Drat) => {
                write_drat(load, &mut File::create(folder.proof())?, deadline)?
            }
            (None, ProofFormat::Lrat) => {
                write_lrat(load, &mut File::create(folder.proof())?, deadline)?
            }
        };
        if !is_refuted {
            return Ok(Refutation::HasModel);
        }
        let written =
            || File::open(folder.proof()).map(|file| BufReader::new(deadline.guard(file)));
        let checked = proof_check::check(load, size.variables, format, written()?)?;
        if checked == Refutation::Checked {
            io::copy(&mut written()?, proof)?;
        }
        Ok(checked)
    }

    /// A solver with no clauses yet, which gives up once the deadline has passed.
    pub(crate) fn start(&self, deadline: &Deadline) -> Box<dyn Solver + '_> {
        self.start_within(SearchLimits::new(deadline))
    }

    pub(crate) fn start_within(&self, limits: SearchLimits<'_>) -> Box<dyn Solver + '_> {
        match &self.0 {
            None => Box::new(Varisat::new(limits)),
            Some(program) => Box::new(External::new(program, limits.deadline)),
        }
    }

    /// The same for a hard formula, which varisat then solves in cubes, and with no assumptions.
    pub(crate) fn start_in_cubes(
        &self,
        cores: &SpareCores,
        limits: SearchLimits<'_>,
    ) -> Box<dyn Solver + '_> {
        match &self.0 {
            None => Box::new(CubeAndConquer::new(cores.clone(), limits)),
            Some(_) => self.start_within(limits),
        }
    }
}

/// Returns whether the program says that there is no model. Its proof is then in the folder.
fn refute_with(
    program: &Program,
    load: &dyn Fn(&mut dyn ClauseSink),
    size: FormulaSize,
    format: ProofFormat,
    folder: &Folder,
    deadline: &Deadline,
) -> Result<bool, SatError> {
    let arguments = program.to_prove(format)?;
    let mut writer = DimacsWriter::new(deadline.guard(File::create(folder.formula())?), size);
    load(&mut writer);
    writer.finish()?;
    if program.run(&arguments, folder, size.variables, deadline)?.is_some() {
        return Ok(false);
    }
    let mut start = Vec::new();
    let written = File::open(folder.proof())
        .and_then(|file| file.take(START_OF_PROOF).read_to_end(&mut start));
    let name = program.name();
    if written.is_err() || start.is_empty() {
        return Err(GaveUp::NoAnswer(format!("`{name}` wrote no proof")).into());
    }
    if !format.may_start_with(&start) {
        let format = format.name().to_uppercase();
        return Err(
            GaveUp::NoAnswer(format!("the proof that `{name}` wrote is not in {format}")).into()
        );
    }
    Ok(true)
}

/// Its name and any arguments.
impl fmt::Display for SatSolver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.as_ref().map_or_else(|| self.name().to_owned(), Program::command_line).fmt(f)
    }
}

impl FromStr for SatSolver {
    type Err = SatSolverError;

    fn from_str(text: &str) -> Result<Self, SatSolverError> {
        match text {
            "varisat" => Ok(Self(None)),
            _ => Program::parse(text).map(|program| Self(Some(program))).map_err(SatSolverError),
        }
    }
}
