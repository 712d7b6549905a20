//! The library's errors with this program's flags in them.

use crate::{ReadError, TooLarge};

pub(super) fn too_large(error: &TooLarge) -> String {
    error.message(["--simplify", "--amo product", "--engine backtrack"])
}

/// Puts an input's name before a message about it: `name:3:7: cause` or `name: cause`.
pub(super) fn locate(origin: &str, error: &ReadError) -> String {
    format!("{origin}:{}{error}", if error.line().is_some() { "" } else { " " })
}
