//! From results to text, JSON, tables, SVG and HTML.

mod comparison;
mod entry_info;
mod format;
pub(crate) mod html;
pub(crate) mod link;
mod page;
#[cfg(test)]
mod reading_back;
pub mod record;
mod stats;
mod svg;
mod table;
mod unknowns;
mod writer;

pub use comparison::write_comparison;
#[cfg(feature = "cli")]
pub(crate) use entry_info::EntryInfo;
pub use format::Format;
pub use html::{Booklet, PerPage};
#[cfg(feature = "cli")]
pub(crate) use page::Page;
#[cfg(feature = "cli")]
pub(crate) use stats::StatsRecord;
#[cfg(feature = "cli")]
pub(crate) use table::Table;
pub use writer::{WriteError, Writer};
