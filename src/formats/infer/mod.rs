//! Rules that are only drawn, and only stated in prose. Geometry turns drawings into marks, prose is turned into
//! statements, and neither knows of the other. A rule is inferred where a statement meets its marks.

mod arrows;
mod colour;
mod colour_filter;
mod drawing;
mod geometry;
mod in_puzzle;
mod join;
mod lines;
mod mark;
mod patterns;
mod prose;
mod split;
mod statement;
#[cfg(test)]
mod tests;
mod texts;
mod vocabulary;

pub(crate) use colour::Colour;
pub(crate) use drawing::{Drawing, Point};

use super::text::rule_line;
use super::{Entry, Unread};

/// Adds the rules that an editor's drawings and prose state together, and leaves what is left of either unread.
pub(crate) fn read(entry: &mut Entry, prose: Option<&str>, drawings: Vec<Drawing>) {
    let own = entry.puzzle.rules_in_words(super::fpuzzles::look);
    // This program's own sentences say just what the data does.
    let others: Vec<&str> = prose
        .unwrap_or_default()
        .lines()
        .filter(|line| !own.iter().any(|own| own == line))
        .collect();
    let sentences = prose::sentences(&others.join("\n"));
    let marks = geometry::marks(drawings, entry.puzzle.shape());
    let joined = join::join(&mut entry.puzzle, &sentences, marks);
    entry.inferred.extend(joined.rules.iter().map(|rule| rule_line(rule, entry.puzzle.shape())));
    joined.marks.iter().for_each(|mark| entry.leave_unread(Unread::Drawing, &mark.to_string()));
    joined.sentences.iter().for_each(|text| entry.leave_unread(Unread::Words, text));
    entry.credit(None, prose);
}
