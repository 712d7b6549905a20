//! The gate: no verdict on a puzzle that was only partly read.

use std::fmt;
use std::time::Duration;

use crate::formats::{Entry, Unconfirmed};
use crate::puzzle::{Grid, join_words, quote};
use crate::solve::{Answer, SolveError, SolveOptions, Verdict, solve, verify_until};

/// A puzzle that lacks some rules can be far harder than the whole one, and is not worth more time.
const TIME_AS_READ: Duration = Duration::from_secs(5);

/// Why an [`Entry`] may not be the puzzle that its setter meant. It displays as what was not read,
/// and why the rest cannot be trusted without it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Incomplete {
    what: String,
    why: Refusal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
enum Refusal {
    #[error("the solution stored with it breaks the rules that were read")]
    WrongSolution,
    #[error("no solution is stored with it to check the rest against")]
    NoSolution,
    #[error("what was read does not have exactly one solution")]
    NotUnique,
    #[error("this answer depends on every rule")]
    NeedsEveryRule,
}

impl fmt::Display for Incomplete {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the puzzle was only partly read: {}, and {}", self.what, self.why)
    }
}

impl std::error::Error for Incomplete {}

impl Incomplete {
    /// The solution of what was read of the refused `entry`, if five seconds show that there is
    /// exactly one. It may break the rules that were not read.
    pub fn solution_as_read(&self, entry: &Entry, options: &SolveOptions) -> Option<Grid> {
        let timeout = Some(options.timeout.map_or(TIME_AS_READ, |own| own.min(TIME_AS_READ)));
        let options = SolveOptions { first: false, timeout, ..options.clone() };
        let answer = (self.why != Refusal::NotUnique).then(|| solve(&entry.puzzle, &options))?;
        if let Verdict::Unique(grid) = answer.ok()?.verdict { Some(grid) } else { None }
    }
}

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

/// Checks that it is safe to solve an entry, count its solutions, list its candidates, mark an answer
/// to it or give a hint. For anything else, call [`confirm_rules`].
///
/// | The entry has | It passes |
/// |---|---|
/// | nothing unread or inferred | always, at no cost |
/// | [`inferred`](Entry::inferred) rules, or an [`unread_title`](Entry::unread_title) | if it has exactly one solution, and that is the stored one if there is one |
/// | something [`unread`](Entry::unread) | only if its one solution is the stored one |
///
/// The answer that showed this is returned.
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
    match &entry.stated_solution {
        _ if Unconfirmed::of(entry).is_empty() => return Ok(None),
        Some(stored) if verify_until(&entry.puzzle, stored, &options.deadline())?.is_err() => {
            return refuse(entry, Refusal::WrongSolution);
        }
        None if !entry.unread.is_empty() => return refuse(entry, Refusal::NoSolution),
        _ => {}
    }
    let answer = solve(&entry.puzzle, &SolveOptions { first: false, ..options.clone() })?;
    match answer.verdict {
        Verdict::Unique(_) => Ok(Some(answer)),
        Verdict::Unknown(why, _) => Err(SolveError::GaveUp(why).into()),
        _ => refuse(entry, Refusal::NotUnique),
    }
}

/// As [`confirm`], for work that depends on every rule, such as a grade, a formula or a proof. An
/// entry with anything [`unread`](Entry::unread) never passes.
///
/// # Errors
/// If it does not pass, or the options' time limit runs out first.
pub fn confirm_rules(
    entry: &Entry,
    options: &SolveOptions,
) -> Result<Option<Answer>, ConfirmError> {
    if entry.unread.is_empty() {
        confirm(entry, options)
    } else {
        refuse(entry, Refusal::NeedsEveryRule)
    }
}

fn refuse(entry: &Entry, why: Refusal) -> Result<Option<Answer>, ConfirmError> {
    const MOST_SHOWN: usize = 3;
    let mut pieces: Vec<String> =
        entry.unread.iter().take(MOST_SHOWN).map(|text| quote(text)).collect();
    let more = entry.unread.len() - pieces.len();
    pieces.extend((more > 0).then(|| format!("{more} more")));
    let what = match (entry.unread.len(), &entry.inferred[..], &entry.unread_title) {
        (0, [], Some(title)) => {
            format!("{} may name rules that the input does not state", quote(title))
        }
        (0, [_], _) => "one of its rules is only inferred".to_owned(),
        (0, all, _) => format!("{} of its rules are only inferred", all.len()),
        (1, ..) => format!("{} is unread", join_words(pieces)),
        _ => format!("{} are unread", join_words(pieces)),
    };
    Err(Incomplete { what, why }.into())
}
