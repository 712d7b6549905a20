//! The round trip to other SAT tools: clauses, DIMACS files, their answers, and proofs.

mod cell_map;
mod clause_source;
mod cnf;
mod decode;
mod decoded;
mod detect;
mod diagnosis;
mod dialect;
mod error;
mod file;
mod foreign;
mod grouped;
mod grouped_answer;
mod header;
mod linear_sum;
mod numbering;
mod prove;
mod unknown_map;
mod words;

pub use cnf::Cnf;
pub use decode::{decode, decode_foreign};
pub use decoded::Decoded;
#[cfg(feature = "cli")]
pub(crate) use detect::STATE_IT;
pub use dialect::Dialect;
pub use error::DecodeError;
pub use file::{EncodeError, Presentation, encode, write_dimacs};
pub use foreign::Intended;
#[cfg(feature = "cli")]
pub(crate) use foreign::is_dimacs;
pub(crate) use foreign::{ClauseLines, ForeignCnf, Meaning, description, open};
pub use grouped::write_grouped;
pub use linear_sum::LinearSum;
pub use numbering::{Numbering, NumberingError};
pub use prove::{ProveError, ProveOptions, prove};
pub(crate) use words::candidate_in_words;
