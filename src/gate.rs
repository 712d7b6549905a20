//! The gate: no verdict on a puzzle that was only partly read.

use std::fmt;
use std::str::FromStr;

use crate::formats::error::{Place, quote};
use crate::formats::{Entry, ReadError, ReadOptions};
use crate::puzzle::{Puzzle, join_words, verify};
use crate::read::Reader;
use crate::solve::{Answer, SolveError, SolveOptions, Verdict, solve};

/// Why an [`Entry`] may not be the puzzle that its setter meant. It displays as what was not read,
/// and why the rest cannot be trusted without it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Incomplete {
    what: String,
    why: &'static str,
}

impl fmt::Display for Incomplete {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the puzzle was only partly read: {}, and {}", self.what, self.why)
    }
}

impl std::error::Error for Incomplete {}

/// Why [`confirm`] did not pass an entry.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ConfirmError {
    /// What was not read may matter.
    #[error(transparent)]
    Incomplete(#[from] Incomplete),
    /// The solving that would tell failed or gave up.
    #[error(transparent)]
    Solve(#[from] SolveError),
}

/// Checks that it is safe to answer for an entry. One that was read whole passes at no cost.
///
/// One with something [`unread`](Entry::unread) or [`inferred`](Entry::inferred) passes if, as read,
/// it has exactly one solution, and either that is the solution stored with it, or none is stored
/// and no drawing is unread. The answer that showed this is returned.
///
/// ```
/// use sudoku_sat::{ConfirmError, ReadOptions, Reader, SolveOptions, confirm};
///
/// let read = |text: &str| Reader::new(text.as_bytes(), &ReadOptions::default()).next().unwrap();
/// let options = SolveOptions::default();
/// assert!(confirm(&read(".1....2..3....4. Thermo 3")?, &options).is_ok());
///
/// let draft = read("................ Thermo 3")?;
/// assert!(matches!(confirm(&draft, &options), Err(ConfirmError::Incomplete(_))));
/// # Ok::<(), sudoku_sat::ReadError>(())
/// ```
///
/// # Errors
/// If it does not pass, or the options' time limit runs out first.
pub fn confirm(entry: &Entry, options: &SolveOptions) -> Result<Option<Answer>, ConfirmError> {
    if entry.unread.is_empty() && entry.inferred.is_empty() {
        return Ok(None);
    }
    let refuse = |why| Err(Incomplete { what: what_is_missing(entry), why }.into());
    match &entry.stated_solution {
        Some(stored) if verify(&entry.puzzle, stored).is_err() => {
            return refuse("the solution stored with it breaks the rules that were read");
        }
        None if entry.ignored.drawings => {
            return refuse("no solution is stored with it to check the rest against");
        }
        _ => {}
    }
    let answer = solve(&entry.puzzle, &SolveOptions { first: false, ..options.clone() })?;
    match answer.verdict {
        Verdict::Unique(_) => Ok(Some(answer)),
        Verdict::Unknown(why, _) => Err(SolveError::GaveUp(why).into()),
        _ => refuse("what was read does not have exactly one solution"),
    }
}

fn what_is_missing(entry: &Entry) -> String {
    const MOST_SHOWN: usize = 3;
    let mut pieces: Vec<String> =
        entry.unread.iter().take(MOST_SHOWN).map(|text| quote(text)).collect();
    let more = entry.unread.len() - pieces.len();
    pieces.extend((more > 0).then(|| format!("{more} more")));
    match (entry.unread.len(), entry.inferred.len()) {
        (0, 1) => "one of its rules is only inferred".to_owned(),
        (0, count) => format!("{count} of its rules are only inferred"),
        (1, _) => format!("{} is unread", join_words(pieces)),
        _ => format!("{} are unread", join_words(pieces)),
    }
}

impl FromStr for Puzzle {
    type Err = ReadError;

    /// Reads a text that holds exactly one puzzle, in any form that [`Reader`] knows. One that was
    /// only partly read must pass [`confirm`], which may have to solve it.
    fn from_str(text: &str) -> Result<Self, ReadError> {
        let entry = Reader::new(text.as_bytes(), &ReadOptions::default()).only()?;
        match confirm(&entry, &SolveOptions::default()) {
            Ok(_) => Ok(entry.puzzle),
            Err(error) => Err(Place::start_of(entry.line).error(error).labelled(entry.label)),
        }
    }
}
