//! Rules beyond rows, columns and boxes.

use std::fmt;

use super::{Cell, name_cells};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Rule {
    ExtraRegion(Vec<Cell>),
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self::ExtraRegion(cells) = self;
        write!(f, "extra region {}", name_cells(cells))
    }
}
