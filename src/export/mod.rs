//! The round trip to other SAT tools: clauses, DIMACS files, their answers, and proofs.

mod cell_map;
mod cnf;
mod decode;
mod file;
mod header;
mod numbering;
mod prove;
mod words;

pub use cnf::Cnf;
pub use decode::{DecodeError, Decoded, decode};
pub use file::{EncodeError, encode};
pub(crate) use file::{Layout, write_dimacs};
pub(crate) use numbering::Numbering;
pub use prove::{ProveError, ProveOptions, prove};
