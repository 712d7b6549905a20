//! The round trip to other SAT tools: clauses, DIMACS files, their answers, and proofs.

mod cell_map;
mod clause_source;
mod cnf;
mod decode;
mod diagnosis;
mod error;
mod file;
mod header;
mod numbering;
mod prove;
mod words;

pub use cnf::Cnf;
pub use decode::{Decoded, decode, decode_foreign};
pub use error::DecodeError;
pub use file::{EncodeError, Presentation, encode, write_dimacs};
#[cfg(feature = "cli")]
pub(crate) use header::NOT_OURS;
pub use numbering::Numbering;
pub use prove::{ProveError, ProveOptions, prove};
