//! Ways to rule out candidates. They know no rule, only the kinds of test that rules are defined in.

mod cases;
mod combination;
mod house;
mod onlookers;
mod pruner;
mod scan;
mod setup;
mod sum;
mod table;
mod trial;

pub(super) use pruner::Watched;
pub(super) use setup::Setup;
