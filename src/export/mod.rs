//! The round trip to other SAT tools: clauses, DIMACS files, their answers, and proofs.

mod blame;
mod cell_map;
mod clause_source;
mod cnf;
mod decode;
mod error;
mod file;
mod header;
mod numbering;
mod prove;
mod words;

pub use cnf::Cnf;
pub(crate) use decode::decode_foreign;
pub use decode::{Decoded, decode};
pub use error::DecodeError;
pub use file::{EncodeError, encode};
pub(crate) use file::{Presentation, write_dimacs};
pub(crate) use header::NOT_OURS;
pub(crate) use numbering::Numbering;
pub use prove::{ProveError, ProveOptions, prove};
