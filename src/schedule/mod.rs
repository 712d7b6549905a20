//! Which search runs when: on a core that is spare, or in turns with another on one core.

mod cores;
mod turns;

pub(crate) use cores::Core;
pub use cores::SpareCores;
pub(crate) use turns::TimeShare;
