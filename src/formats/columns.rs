//! A row of a data set as it stood, to be written out again beside its result.

use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Columns {
    pub names: Arc<[String]>,
    pub values: Vec<String>,
}
