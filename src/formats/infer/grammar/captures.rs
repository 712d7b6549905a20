//! What is recorded while a phrase is matched.

use crate::formats::infer::colour::Colour;
use crate::formats::infer::meaning::HouseKinds;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Captures {
    pub colour: Option<Colour>,
    pub number: Option<u32>,
    /// Those of a list such as "7, 8 or 9", as bits.
    pub numbers: u128,
    pub measure: Measure,
    pub test: Test,
    pub is_denied: bool,
    pub houses: HouseKinds,
    pub reference: Option<Reference>,
    /// The subject is a total or a clue, so a "they" after it is not the digits.
    pub is_about_total: bool,
}

/// How a clause that does not name its marks refers to those of the clause before it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reference {
    /// "… and sum to 10"
    NoSubject,
    /// "They sum to 10."
    They,
    /// "Cages: digits do not repeat."
    NoPlace,
    /// "These digits sum to 10", "Digits on this line …"
    These,
}

/// The marks that a clause is about, and that the next one may refer to.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum MarkKind {
    Cage,
    Arrow,
    Thermometer,
    Line,
    /// Of a line, between the borders of boxes.
    Segment,
    /// Of a line, to be found by the solver.
    Group,
    Dot,
    X,
    V,
    Circle,
    Square,
    Shading,
    /// A doubler or a negator.
    Modifier,
    Column,
    Diagonal,
    OutsideClue,
}

/// What is worked out from two digits.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Measure {
    #[default]
    Sum,
    Difference,
    Product,
    /// The larger divided by the smaller.
    Ratio,
}

/// What is said of a number.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Test {
    /// It goes by the captured list, and the next five by the captured number.
    #[default]
    Among,
    MultipleOf,
    AtLeast,
    AtMost,
    Above,
    Below,
    Odd,
    Even,
    Prime,
    Square,
}
