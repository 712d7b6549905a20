//! Rules that are only drawn, and only stated in prose. Geometry turns drawings into marks, prose is turned into
//! statements, and neither knows of the other. A rule is inferred where a statement meets its marks.

mod colour;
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
mod vocabulary;

pub(crate) use colour::Colour;
pub(crate) use drawing::{Drawing, Point};

use super::text::rule_line;
use super::words::RuleWords;
use super::{Entry, Unread};

/// Adds the rules that an editor's drawings and prose state together, and leaves what is left of either unread.
pub(crate) fn read(
    entry: &mut Entry,
    title: Option<String>,
    prose: Option<&str>,
    drawings: Vec<Drawing>,
) {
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
    for text in joined.sentences {
        if !RuleWords::find(text).is_some_and(|words| words.adds_nothing_to(&entry.puzzle)) {
            entry.leave_unread(Unread::Words, text);
        }
    }
    entry.rule_words.extend(
        sentences.iter().filter_map(|sentence| RuleWords::find(sentence.heading.as_ref()?)),
    );
    // Where the rules are written out, a title is only a title.
    if prose.is_none()
        || joined.rules.is_empty()
            && !others.is_empty()
            && sentences.iter().all(prose::Sentence::is_remark)
    {
        entry.rule_words.extend(title.as_deref().and_then(RuleWords::find));
    }
    entry.credit(None, prose);
    entry.label = title;
}
