//! A puzzle's rules as they were typed, with their comments.

use std::ops::Range;
use std::sync::Arc;

use super::Puzzle;
use super::rule::{Rule, RuleIndex};

/// A line, or several in braces, and the rules that came of it. A comment has none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Typed {
    rules: Range<RuleIndex>,
    text: Arc<str>,
}

impl Puzzle {
    /// Says that the rules from this one on were typed so.
    pub(crate) fn keep_text(&mut self, first: RuleIndex, text: &str) {
        self.typed.push(Typed { rules: first..self.rules.len(), text: text.into() });
    }

    /// Named rules alone have one way to be written, so only a puzzle in the rule language keeps its text.
    pub(crate) fn drop_needless_text(&mut self) {
        if self.rules.iter().all(|rule| rule.statements().is_empty()) {
            self.typed = Vec::new();
        }
    }

    /// For a rule that is taken out of the list.
    pub(super) fn drop_text_of(&mut self, rule: RuleIndex) {
        self.typed.retain(|typed| !typed.rules.contains(&rule));
        for Typed { rules, .. } in self.typed.iter_mut().filter(|typed| typed.rules.start > rule) {
            *rules = rules.start - 1..rules.end - 1;
        }
    }

    /// The rules in order: as they were typed where that is known, and else as `write` gives them.
    pub(crate) fn rule_texts(&self, write: impl Fn(&Rule) -> String) -> Vec<String> {
        let (mut texts, mut next) = (Vec::new(), 0);
        for Typed { rules, text } in &self.typed {
            texts
                .extend(self.rules[next..rules.start].iter().map(&write).chain([text.to_string()]));
            next = rules.end;
        }
        texts.extend(self.rules[next..].iter().map(write));
        texts
    }
}
