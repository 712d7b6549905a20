//! The round trip to other SAT tools: clauses, DIMACS files, their answers, and proofs.

mod cell_map;
mod clause_source;
mod cnf;
mod decode;
mod diagnosis;
mod dialect;
mod error;
mod file;
mod foreign;
mod grouped;
mod header;
mod maxsat;
mod misnumbering;
mod numbering;
mod prove;
mod words;

pub use cnf::Cnf;
pub use decode::{Decoded, decode, decode_foreign};
pub use dialect::Dialect;
pub use error::DecodeError;
pub use file::{EncodeError, Presentation, encode, write_dimacs};
pub(crate) use foreign::ForeignCnf;
#[cfg(feature = "cli")]
pub(crate) use foreign::is_dimacs;
pub use grouped::write_grouped;
#[cfg(feature = "cli")]
pub(crate) use header::NOT_OURS;
pub(crate) use misnumbering::misnumbering;
pub use numbering::Numbering;
pub use prove::{ProveError, ProveOptions, prove};
pub(crate) use words::candidate_in_words;
