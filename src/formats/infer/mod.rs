//! Rules that are only drawn, and only stated in prose. Geometry turns drawings into marks, a
//! grammar turns sentences into assertions, and neither knows of the other. A rule is inferred
//! where an assertion meets its marks.

mod arrows;
mod colour;
mod colour_filter;
mod drawing;
mod formula;
mod geometry;
mod grammar;
mod in_puzzle;
mod join;
mod lines;
mod lists;
mod mark;
mod meaning;
mod prose;
mod split;
#[cfg(test)]
mod tests;
mod texts;
mod tokens;

use std::collections::HashSet;

pub(crate) use colour::Colour;
pub(crate) use drawing::{Drawing, Point};
use mark::Form;
use prose::Prose;

use super::text::rule_line;
use super::{Entry, Unread};

/// Adds the rules that drawings and prose state together, and leaves what is left of either unread.
/// The puzzle must have its regions and its other rules by now.
pub(crate) fn read(entry: &mut Entry, prose: Option<&str>, drawings: Vec<Drawing>) {
    let (puzzle, shape) = (&entry.puzzle, entry.puzzle.shape());
    let read = prose.map_or_else(Prose::default, |text| {
        let in_words = puzzle.rules_in_words(super::fpuzzles::look);
        let own: HashSet<String> = in_words.into_iter().chain(puzzle.describe_rules()).collect();
        Prose::read(text, puzzle, |text| own.contains(text))
    });
    let joined = join::join(&mut entry.puzzle, &read, geometry::marks(drawings, shape));
    entry.inferred.extend(joined.rules.iter().map(|rule| rule_line(rule, shape)));
    for mark in &joined.marks {
        let kind =
            if matches!(mark.form, Form::Shade(_)) { Unread::Colours } else { Unread::Drawing };
        entry.leave_unread(kind, &mark.to_string());
    }
    if !joined.drawings.is_empty() {
        entry.credits.get_or_insert_default().drawings.extend(joined.drawings);
    }
    joined.sentences.iter().for_each(|text| entry.leave_unread(Unread::Words, text));
    entry.credit(None, prose);
}
