//! The library's errors with this program's flags in them.

use crate::TooLarge;

pub(super) fn too_large(error: &TooLarge) -> String {
    error.message(["--simplify", "--amo product", "--engine backtrack"])
}
