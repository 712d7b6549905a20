//! From results to text, JSON, SVG and HTML.

mod explanation;
mod hint;
pub(crate) mod html;
mod page;
#[cfg(test)]
mod reading_back;
mod results;
mod stats;
mod style;
mod svg;
mod table;

pub(crate) use page::Page;
pub(crate) use results::PUZZLE_FIELDS;
pub(crate) use style::{Format, Style};
pub(crate) use table::{Source, Table};
