//! Reads each sentence of some prose as a whole or not at all.

use super::colour::Colour;
use super::grammar::{Antecedent, parse};
use super::meaning::Assertion;
use super::split::{cut_example, cut_heading, cut_in_two, cut_remark, split};
use super::tokens::{Token, tokens};
use crate::puzzle::Puzzle;

const MOST_IN_HEADING: usize = 6;
/// No setter writes so much. Each statement is tried on all the drawings, so they must be few.
const MOST_BYTES: usize = 20_000;

/// Words by which a sentence that is not understood may change what the others mean. Like those
/// below, they can only keep a rule from being inferred.
const CHANGES: &str = "doubler doubled halver halved negator negated tripled multiplier lie liar \
    lying false wrong wrogn incorrect invalid broken mistake except however unless instead almost \
    count value worth contribute schrodinger schrödinger ambiguous ambiguously affect skipped";
/// Words by which a heading may deny its rule, or limit it to some cases.
const LIMITS: &str = "not no non never anti only if when either or some sometimes in on for of \
    odd even row column box";

pub(super) struct Sentence {
    pub text: String,
    /// `None` unless all of it is understood.
    pub assertions: Option<Vec<Assertion>>,
}

/// What the sentences that are not understood may be about.
#[derive(Default)]
pub(super) struct Doubts {
    /// There is such a sentence, and it is no mere example.
    pub exist: bool,
    /// They may deny or change what the others state.
    pub may_change_others: bool,
    pub mention_cages: bool,
    pub colours: Vec<Colour>,
}

#[derive(Default)]
pub(super) struct Prose {
    pub sentences: Vec<Sentence>,
    pub doubts: Doubts,
    antecedent: Antecedent,
}

fn has_any(tokens: &[Token], words: &str) -> bool {
    tokens.iter().any(|token| words.split(' ').any(|word| token.is(word.as_bytes())))
}

/// Whether a heading is no more than the setter's own name for the rule after it.
fn is_plain_heading(heading: &str) -> bool {
    let tokens = tokens(heading);
    let is_plain = |token: &Token| {
        token.text.chars().all(|c| c.is_alphabetic() || "():-•'".contains(c))
            && token.number.is_none()
    };
    tokens.len() <= MOST_IN_HEADING && tokens.iter().all(is_plain) && !has_any(&tokens, LIMITS)
}

impl Prose {
    /// `is_own` tells this program's own lines and sentences, which say just what the data does.
    pub fn read(text: &str, puzzle: &Puzzle, is_own: impl Fn(&str) -> bool) -> Self {
        let mut prose = Self::default();
        let lines: Vec<&str> = text.lines().filter(|line| !is_own(line.trim())).collect();
        if lines.iter().map(|line| line.len()).sum::<usize>() > MOST_BYTES {
            prose.sentences.push(Sentence { text: text.to_owned(), assertions: None });
            prose.doubts = Doubts { exist: true, may_change_others: true, ..Doubts::default() };
        } else {
            let texts = lines.into_iter().flat_map(split).filter(|text| !is_own(text));
            let mut texts = texts.peekable();
            while let Some(text) = texts.next() {
                if prose.add(text, puzzle) {
                    continue;
                }
                // A sentence may go on in the next line.
                let is_open = text.ends_with(|c: char| c.is_alphanumeric() || c == ',');
                if texts
                    .next_if(|next| is_open && prose.add(&format!("{text} {next}"), puzzle))
                    .is_none()
                {
                    prose.add_in_parts(text, puzzle);
                }
            }
        }
        prose
    }

    /// For a sentence that is not understood as a whole. It stays in one piece unless a part is.
    fn add_in_parts(&mut self, text: &str, puzzle: &Puzzle) {
        const MOST_PARTS: usize = 12;
        let (mut parts, mut rest) = (Vec::new(), text);
        while let Some((part, after)) = cut_in_two(rest).filter(|_| parts.len() < MOST_PARTS) {
            parts.push(part);
            rest = after;
        }
        parts.push(rest);
        let mut parted = Self { antecedent: self.antecedent, ..Self::default() };
        let has_part = parts.len() > 1 && parts.iter().any(|part| parted.add(part, puzzle));
        for part in if has_part { parts } else { vec![text] } {
            if !has_part || !self.add(part, puzzle) {
                self.leave_unread(part);
                self.antecedent = Antecedent::default();
            }
        }
    }

    /// Adds the sentence, if it is understood. A heading, an example or a remark that is not is unread by
    /// itself, since it too may state a rule.
    fn add<'a>(&mut self, text: &'a str, puzzle: &Puzzle) -> bool {
        let read = |text: &str| parse(&tokens(text), self.antecedent, puzzle);
        let read_but_example = |text: &'a str| {
            let mut cuts = [cut_example, cut_remark].into_iter().filter_map(|cut| cut(text));
            let cut = || cuts.find_map(|(rest, it)| Some((read(&rest)?, Some(it))));
            read(text).map(|read| (read, None)).or_else(cut)
        };
        let after_heading = || {
            let (heading, rest) = cut_heading(text).filter(|cut| is_plain_heading(cut.0))?;
            // A heading that is understood was tried with the rest, and does not go with it.
            read(heading).is_none().then_some(())?;
            Some((Some(heading), read_but_example(rest)?))
        };
        let found = read_but_example(text).map(|read| (None, read)).or_else(after_heading);
        let Some((heading, ((assertions, antecedent), example))) = found else { return false };
        heading.into_iter().for_each(|heading| self.leave_unread(heading));
        self.sentences.push(Sentence { text: text.to_owned(), assertions: Some(assertions) });
        example.into_iter().for_each(|example| self.leave_unread(example));
        self.antecedent = antecedent;
        true
    }

    fn leave_unread(&mut self, text: &str) {
        self.sentences.push(Sentence { text: text.to_owned(), assertions: None });
        // An example has the words of the rule that it shows, which is stated elsewhere.
        let tokens = cut_example(text).map_or_else(|| tokens(text), |(rest, _)| tokens(&rest));
        // Rows in which digits repeat are no Sudoku at all.
        let lifts_rows = ["may can", "repeat", "row"].iter().all(|words| has_any(&tokens, words))
            && !has_any(&tokens, "not");
        self.doubts.exist |=
            tokens.iter().any(|token| token.text.starts_with(char::is_alphanumeric));
        self.doubts.may_change_others |= has_any(&tokens, CHANGES) || lifts_rows;
        self.doubts.mention_cages |= has_any(&tokens, "cage");
        self.doubts.colours.extend(tokens.iter().filter_map(|token| token.colour));
    }
}
