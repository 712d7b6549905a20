//! Counts the cores that nothing runs on.

use std::sync::Arc;
use std::sync::atomic::{AtomicIsize, Ordering::Relaxed};

/// The cores that a search may use beside the caller's. The default is none.
///
/// Clones share them: a core that one call has taken is spare again for all when it is done.
///
/// ```
/// use sudoku_sat::{SolveOptions, SpareCores, solve};
///
/// let mut options = SolveOptions::default();
/// options.spare_cores = SpareCores::new(std::thread::available_parallelism()?.get() - 1);
/// assert_eq!(solve(&"size 6\nanti-knight".parse()?, &options)?.verdict.status(), "multiple");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct SpareCores(Option<Arc<AtomicIsize>>);

/// A core in use. It is spare again when this is dropped.
pub(crate) struct Core(Arc<AtomicIsize>);

impl SpareCores {
    /// This many.
    pub fn new(count: usize) -> Self {
        Self(Some(Arc::new(AtomicIsize::new(count.try_into().unwrap_or(isize::MAX)))))
    }

    /// Whether one may ever be spare.
    pub(crate) fn are_any(&self) -> bool {
        self.0.is_some()
    }

    /// One that is spare now.
    pub(crate) fn take(&self) -> Option<Core> {
        let spare = self.0.as_ref()?;
        spare.fetch_update(Relaxed, Relaxed, |count| (count > 0).then(|| count - 1)).ok()?;
        Some(Core(spare.clone()))
    }

    /// For work that runs even if none is spare. Others then wait the longer for one.
    #[cfg(feature = "cli")]
    pub(crate) fn occupy(&self) -> Option<Core> {
        self.0.clone().inspect(|spare| _ = spare.fetch_sub(1, Relaxed)).map(Core)
    }
}

impl Drop for Core {
    fn drop(&mut self) {
        self.0.fetch_add(1, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_core_is_spare_again_for_every_clone() {
        let cores = SpareCores::new(1);
        let taken = cores.clone().take();
        assert!(taken.is_some() && cores.take().is_none());
        drop(taken);
        assert!(cores.take().is_some() && SpareCores::default().take().is_none());
    }
}
