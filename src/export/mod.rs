//! The round trip to other SAT tools: clauses, DIMACS files, their answers, and proofs.

mod cnf;
mod decode;
mod header;
mod prove;

pub(crate) use cnf::measure;
pub use cnf::{Cnf, EncodeError, encode};
pub use decode::{DecodeError, Decoded, decode};
pub use prove::{ProveError, ProveOptions, prove};
