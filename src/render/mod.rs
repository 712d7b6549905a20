//! From results to text, JSON and SVG.

mod explanation;
mod page;
#[cfg(test)]
mod reading_back;
mod results;
mod style;
mod svg;

pub(crate) use page::Page;
pub(crate) use style::{Format, Style};
