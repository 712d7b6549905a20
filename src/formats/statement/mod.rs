//! What stands beside a grid and says something about it: on a line of its own, in its label, in a
//! column or under a JSON key. Each statement is applied, refused, or left unread.

mod item;
mod key;
mod line;
mod program;

pub(crate) use item::{Item, Statement};
pub(crate) use key::{Key, truth};
pub(crate) use program::{Likeness, likeness, words};
