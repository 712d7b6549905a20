//! Child processes and temporary files that must not outlive an interrupted run.

use std::collections::BTreeMap;
use std::fs;
use std::io;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, Once, OnceLock, PoisonError};

/// Process groups sort first, so that no child still writes to a folder as it is removed.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Resource {
    ProcessGroup(u32),
    Path(PathBuf),
}

impl Resource {
    fn remove(&self) {
        // Already gone is the only likely failure, and that is the goal.
        match self {
            Self::ProcessGroup(leader) => kill_group(*leader),
            Self::Path(path) => drop(fs::remove_file(path).or_else(|_| fs::remove_dir_all(path))),
        }
    }
}

#[cfg(unix)]
fn kill_group(leader: u32) {
    use rustix::process::{Pid, Signal, kill_process_group};
    if let Some(leader) = Pid::from_raw(leader as i32) {
        let _ = kill_process_group(leader, Signal::KILL);
    }
}

/// Elsewhere, the console hands Ctrl-C to the children itself.
#[cfg(not(unix))]
fn kill_group(_: u32) {}

static RESOURCES: Mutex<BTreeMap<u64, Resource>> = Mutex::new(BTreeMap::new());

fn resources() -> MutexGuard<'static, BTreeMap<u64, Resource>> {
    RESOURCES.lock().unwrap_or_else(PoisonError::into_inner)
}

static PREPARE: OnceLock<fn()> = OnceLock::new();

/// Has `prepare` run before anything is tracked. The program sets its signal handler then, so a
/// run with nothing to clean up pays nothing, and a library user's handlers are left alone.
#[cfg(feature = "cli")]
pub(crate) fn before_first_resource(prepare: fn()) {
    PREPARE.get_or_init(|| prepare);
}

/// Removes its resource when dropped, unless `exit` does so first.
pub(crate) struct Guard(u64);

/// Runs `create` and registers what it made, with no gap for an interruption between the two.
pub(crate) fn track<T>(
    create: impl FnOnce() -> io::Result<(T, Resource)>,
) -> io::Result<(T, Guard)> {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    static PREPARED: Once = Once::new();
    PREPARED.call_once(|| PREPARE.get().into_iter().for_each(|prepare| prepare()));
    let mut resources = resources();
    let (value, resource) = create()?;
    let key = NEXT.fetch_add(1, Ordering::Relaxed);
    resources.insert(key, resource);
    Ok((value, Guard(key)))
}

impl Drop for Guard {
    fn drop(&mut self) {
        let mut resources = resources();
        if let Some(resource) = resources.remove(&self.0) {
            resource.remove();
        }
    }
}

/// Removes every resource and ends the process. The lock is held so that none is added meanwhile.
#[cfg(feature = "cli")]
pub(crate) fn exit(code: i32) -> ! {
    let resources = resources();
    let mut all: Vec<&Resource> = resources.values().collect();
    all.sort();
    all.into_iter().for_each(Resource::remove);
    std::process::exit(code)
}
