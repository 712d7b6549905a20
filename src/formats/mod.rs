//! A file or folder for each format, with its reader and, where there is one, its writer.

mod columns;
pub(crate) mod decompress;
mod entry;
pub(crate) mod error;
pub(crate) mod escape;
pub(crate) mod facts;
pub(crate) mod field;
mod figure;
pub(crate) mod foreign;
pub(crate) mod fpuzzles;
pub(crate) mod grid;
pub(crate) mod iss;
pub(crate) mod json;
pub(crate) mod killer_line;
pub(crate) mod line;
pub(crate) mod link;
pub(crate) mod look_alikes;
pub(crate) mod opensudoku;
mod options;
pub(crate) mod prose;
pub(crate) mod settings;
pub(crate) mod solo;
pub(crate) mod statement;
pub(crate) mod sudokumaker;
pub(crate) mod sudokupad;
pub(crate) mod svg;
pub(crate) mod text;
pub(crate) mod words;

pub(crate) use columns::{Columns, Source};
pub(crate) use entry::{Credits, InLine, Unread};
pub use entry::{Entry, Ignored};
pub(crate) use error::FormatError;
pub use error::ReadError;
pub(crate) use figure::Figure;
pub(crate) use options::Override;
pub use options::{InputFormat, ReadOptions};
