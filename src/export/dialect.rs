//! The kinds of file that a formula can be written as.

/// A kind of DIMACS file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Dialect {
    /// Plain CNF, for SAT solvers
    #[default]
    Cnf,
    /// For MUS tools: group 0 is rows, columns and boxes; each given and variant rule is a group
    Gcnf,
    /// For MaxSAT solvers: the rules are hard clauses, and each given is soft with weight 1
    Wcnf,
}

impl Dialect {
    pub(crate) const ALL: [Self; 3] = [Self::Cnf, Self::Gcnf, Self::Wcnf];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Cnf => "cnf",
            Self::Gcnf => "gcnf",
            Self::Wcnf => "wcnf",
        }
    }
}
