//! How to solve.

use std::time::Duration;

use crate::encode::EncodeOptions;
use crate::sat::SatSolver;
use crate::schedule::SpareCores;
use crate::stop::{Cancel, Deadline};

/// Which solver decides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Engine {
    /// Encode the puzzle and run a SAT solver
    #[default]
    Sat,
    /// Search with the built-in backtracker
    Backtrack,
    /// Start both, and take the first verdict; the other checks it only if the cross-check is `always`
    Race,
}

/// Whether the other engine checks the verdict.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum CrossCheck {
    /// Within a budget; past it, check varisat's proof instead
    #[default]
    Auto,
    /// However long it takes
    Always,
    /// Not at all; grids are still verified
    Never,
}

/// The options of [`solve`](crate::solve()) and [`count`](crate::count).
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SolveOptions {
    /// Which solver decides.
    pub engine: Engine,
    /// The SAT solver, whether it decides or cross-checks.
    pub solver: SatSolver,
    /// The formula to give it. `None` picks whatever is fastest.
    pub encoding: Option<EncodeOptions>,
    /// Whether the other engine checks the verdict.
    pub cross_check: CrossCheck,
    /// Stop at one solution, without asking whether there is another.
    pub first: bool,
    /// Give up after this long.
    pub timeout: Option<Duration>,
    /// Give up when this is cancelled.
    pub cancel: Option<Cancel>,
    /// For the cross-check, the race, and the cubes of a hard puzzle. They can change which solutions
    /// of an ambiguous puzzle come first, but never the verdict.
    pub spare_cores: SpareCores,
}

impl SolveOptions {
    /// The deadline of work that starts now.
    pub(crate) fn deadline(&self) -> Deadline {
        Deadline::new(self.timeout, self.cancel.as_ref())
    }

    /// The defaults, with a time limit.
    pub fn within(timeout: Option<Duration>) -> Self {
        Self { timeout, ..Self::default() }
    }
}
