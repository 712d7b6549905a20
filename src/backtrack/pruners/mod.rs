//! Ways to rule out candidates. They know no rule, only the kinds of test that rules are defined in.

mod cases;
mod combination;
mod common_peers;
mod count;
mod graph;
mod house;
mod pruner;
mod scan;
mod setup;
mod sum;
mod table;
mod trial;

pub(super) use pruner::Watcher;
pub(super) use setup::Setup;
