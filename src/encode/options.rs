//! The choices that decide which formula a puzzle becomes.

use crate::model::Model;

/// Which clauses state the rows, columns and boxes.
///
/// The first three are named as in Kwon and Jain, "Optimized CNF Encoding for Sudoku Puzzles".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Encoding {
    /// A digit in each cell, and no repeat in a row, column or box
    Minimal,
    /// Minimal, and at most one digit in each cell
    Efficient,
    /// Efficient, and every digit in each row, column and box
    #[default]
    Extended,
    /// Exactly one digit in each cell, and each digit in exactly one box-line intersection of
    /// each row, column and box
    Triad,
}

impl Encoding {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Minimal => "minimal",
            Self::Efficient => "efficient",
            Self::Extended => "extended",
            Self::Triad => "triad",
        }
    }
}

/// How "at most one of these" becomes clauses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Amo {
    /// A clause for each pair; no auxiliary variables
    #[default]
    Pairwise,
    /// A chain of auxiliary variables that says where the true one is
    Ladder,
    /// An auxiliary variable for each group of four
    Commander,
    /// Groups of four, numbered in binary
    Bimander,
    /// Each literal numbered in binary
    Bitwise,
    /// The literals set out in a square, with an auxiliary variable for each row and column
    Product,
}

impl Amo {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Pairwise => "pairwise",
            Self::Ladder => "ladder",
            Self::Commander => "commander",
            Self::Bimander => "bimander",
            Self::Bitwise => "bitwise",
            Self::Product => "product",
        }
    }
}

/// How much is deduced before a formula is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum SimplifyLevel {
    /// Only what a given rules out directly, as in Kwon and Jain
    Givens,
    /// Unit propagation on the encoding's clauses
    Units,
    /// Units, and each literal whose propagation ends in a conflict is false
    FailedLiterals,
    /// All of presolve: singles, locked candidates, subsets, basic fish and the variant rules
    #[default]
    Full,
}

impl SimplifyLevel {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Givens => "givens",
            Self::Units => "units",
            Self::FailedLiterals => "failed-literals",
            Self::Full => "full",
        }
    }
}

/// How to turn a puzzle into clauses. The default is extended, pairwise and unsimplified.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct EncodeOptions {
    /// Which clauses state the rows, columns and boxes.
    pub encoding: Encoding,
    /// How "at most one" is written.
    pub amo: Amo,
    /// How much to deduce from the givens first, to encode only the candidates that are left.
    pub simplify: Option<SimplifyLevel>,
}

/// The options in full, with what only the tuned solving path may vary.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FormulaSpec {
    pub encoding: Encoding,
    pub amo: Amo,
    /// Groups up to this size are pairwise, whatever `amo` says.
    pub pairwise_up_to: usize,
    pub presolve: Option<Depth>,
    /// A lesser level of simplifying, which works on the clauses once they are made.
    pub reduction: Option<SimplifyLevel>,
}

/// How far presolve goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Depth {
    /// It stands in for unit propagation, so the clauses stay those of the textbook.
    Singles,
    Matching,
    /// It goes further only on a classic 9x9.
    Probing,
    /// That, and then a bound on all houses and sums together.
    LinearBound,
}

impl FormulaSpec {
    /// The formula that varisat solves fastest. Triads pay once boxes are large or there are
    /// variant rules, and the product encoding keeps wide groups from costing N⁴ clauses.
    pub fn fastest(model: &Model) -> Self {
        let digits = model.groups().digits();
        let has_triads = digits > 16 || digits >= 9 && !model.is_plain();
        let encoding = if has_triads { Encoding::Triad } else { Encoding::Extended };
        Self {
            encoding,
            amo: Amo::Product,
            pairwise_up_to: 16,
            presolve: Some(Depth::Probing),
            reduction: None,
        }
    }

    /// A quicker way to the same clauses, if there is one. In the extended, pairwise formula of
    /// plain groups, unit propagation finds the singles and nothing else.
    pub fn shortened(self, model: &Model) -> Self {
        let finds_singles = self.reduction == Some(SimplifyLevel::Units)
            && (self.encoding, self.amo) == (Encoding::Extended, Amo::Pairwise)
            && model.is_plain();
        if finds_singles {
            Self { presolve: Some(Depth::Singles), reduction: None, ..self }
        } else {
            self
        }
    }
}

impl From<EncodeOptions> for FormulaSpec {
    fn from(EncodeOptions { encoding, amo, simplify }: EncodeOptions) -> Self {
        let presolve = (simplify == Some(SimplifyLevel::Full)).then_some(Depth::Matching);
        let reduction = simplify.filter(|_| presolve.is_none());
        Self { encoding, amo, pairwise_up_to: 1, presolve, reduction }
    }
}
