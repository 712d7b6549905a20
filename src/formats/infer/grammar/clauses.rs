//! Reads a sentence as clauses with punctuation or conjunctions between them, from its first token
//! to its last.

use std::collections::HashMap;

use super::captures::{Captures, MarkKind, Reference};
use super::phrase::{Matcher, Phrase, any, many, opt, phrases, seq};
use super::wording::{Role, Wording};
use crate::formats::infer::colour::Colour;
use crate::formats::infer::meaning::{Assertion, Meaning};
use crate::formats::infer::tokens::Token;
use crate::puzzle::Puzzle;

/// No wording is longer, and this bounds the time that a sentence can take.
const MOST_TOKENS: usize = 120;

phrases! {
    that_is = any![
        "ie|that is|in other words|so",
        seq!["meaning|which means|this means", opt!["that"]],
    ];
    conjunction = any![
        "and|but|while|whereas|also|additionally|in addition|furthermore|finally",
        "note|note that|please note that|as usual|as always",
        that_is(),
    ];
    /// Figures alone state no rule.
    example = {
        let number = Phrase::any_number();
        let figures = seq![number, many![opt![",|-|/|and|or|, or"], number]];
        seq!["eg|for example|for instance|such as", opt![",|:|."], figures]
    };
    opening = seq![
        many!["-|*|+|•|·|●|▪|◦|‣|►|→|#|>"],
        opt![opt!["("], Phrase::any_number(), ")|.|. )|) .|:"],
        many![any!["(", seq![conjunction(), opt![",|:|."]]]],
        opt!["usually shown as", Phrase::any_colour(), "line|dot|circle", ","],
        opt!["in this puzzle|within the grid|in the grid", opt![","]],
    ];
    between_statements = {
        let one = any![",|;|:|-|(|)|.", conjunction(), example()];
        seq![one, many![one]]
    };
    between_names = seq![opt![")"], ",|and|, and|/|+|with|(|:|-|: ("];
    after_heading = any![")", seq![opt![")"], ":|-|- -|=|(|: (", opt![that_is(), opt![","]]]];
    /// "Green lines are whispers, where neighbours differ by 5 or more."
    after_naming = any![between_statements(), seq![opt![","], "where|whereby|in which"]];
    before_gloss = seq!["(", opt![that_is(), opt![","]]];
    closing = seq![many![any![".|!|)|;|,|:|-", seq![opt!["("], example()]]], opt!["and"]];
    gloss_opening = seq![opt!["("], that_is()];
    heading_alone = seq![opt![")"], ":|-"];
}

/// What may stand between two clauses. A name is kept apart from a statement, since "thermometers
/// and arrows sum to 10" is not a name and then a statement about arrows.
fn separator(before: Role, after: Role) -> Option<Phrase> {
    use Role::{Heading, Name, Statement, StatementByName, WholeSentence};
    Some(match (before, after) {
        (WholeSentence, _) | (_, WholeSentence) | (Statement, Heading) => return None,
        (Name, Name | StatementByName | Heading) => between_names(),
        (Name | Heading, _) => after_heading(),
        (Statement, Name) => before_gloss(),
        (StatementByName, Statement) => after_naming(),
        (Statement | StatementByName, _) => between_statements(),
    })
}

/// What the next clause may refer to.
#[derive(Clone, Copy, Default, PartialEq)]
pub(in crate::formats::infer) struct Antecedent {
    marks: Option<MarkKind>,
    colour: Option<Colour>,
    is_about_total: bool,
    is_in_earlier_sentence: bool,
}

impl Antecedent {
    /// Whether a clause about these marks can refer to it so.
    fn allows(self, reference: Reference, marks: Option<MarkKind>) -> bool {
        let needs_digits = matches!(reference, Reference::NoSubject | Reference::They);
        let needs_same_sentence = matches!(reference, Reference::NoSubject | Reference::NoPlace);
        marks.is_some()
            && self.marks == marks
            && !(needs_digits && self.is_about_total)
            && !(needs_same_sentence && self.is_in_earlier_sentence)
    }
}

#[derive(Clone)]
struct Clause<'a> {
    wording: &'a Wording,
    end: usize,
    found: Captures,
    /// Empty until its references are resolved.
    meanings: Vec<Meaning>,
}

struct Parser<'a> {
    wordings: &'a [Wording],
    matcher: Matcher<'a>,
    length: usize,
    puzzle: &'a Puzzle,
    /// Those that start at each token, the longest first.
    clauses_at: HashMap<usize, Vec<Clause<'a>>>,
    /// The ends of clauses from which the end of the sentence cannot be reached.
    dead_ends: Vec<(usize, Role, Antecedent)>,
}

/// What a sentence says, and what the next one may refer to. `None` unless all of it is understood.
pub(super) fn parse(
    wordings: &[Wording],
    tokens: &[Token],
    mut antecedent: Antecedent,
    puzzle: &Puzzle,
) -> Option<(Vec<Assertion>, Antecedent)> {
    let length = Some(tokens.len()).filter(|&length| length <= MOST_TOKENS)?;
    let (matcher, clauses_at) = (Matcher::new(tokens, puzzle), HashMap::new());
    let mut parser =
        Parser { wordings, matcher, length, puzzle, clauses_at, dead_ends: Vec::new() };
    // "That is, …" goes on with the sentence before it.
    antecedent.is_in_earlier_sentence &= parser.ends(gloss_opening(), 0).is_empty();
    let mut starts = parser.ends(opening(), 0).into_iter();
    let mut clauses = starts.find_map(|start| parser.clauses_from(start, None, antecedent))?;
    let is_heading = tokens.last().is_some_and(|token| token.is(b":"));
    let next = Antecedent { is_in_earlier_sentence: !is_heading, ..clauses[0].antecedent() };
    clauses.reverse();
    Some((assertions(&clauses)?, next))
}

impl Clause<'_> {
    fn antecedent(&self) -> Antecedent {
        let Captures { colour, is_about_total, .. } = self.found;
        Antecedent {
            marks: self.wording.marks,
            colour,
            is_about_total,
            is_in_earlier_sentence: false,
        }
    }

    fn is_name(&self) -> bool {
        matches!(self.wording.role, Role::Name | Role::StatementByName)
    }
}

impl<'a> Parser<'a> {
    fn ends(&mut self, phrase: Phrase, start: usize) -> Vec<usize> {
        self.matcher.matches(phrase, start).iter().map(|thread| thread.at).collect()
    }

    fn clauses_at(&mut self, start: usize) -> Vec<Clause<'a>> {
        let find = || {
            let mut clauses = Vec::new();
            for wording in self.wordings {
                for thread in self.matcher.matches(wording.phrase, start) {
                    let (end, found) = (thread.at, thread.found);
                    clauses.push(Clause { wording, end, found, meanings: Vec::new() });
                }
            }
            clauses.retain(|clause| clause.end > start);
            clauses.sort_by_key(|clause| std::cmp::Reverse(clause.end));
            clauses
        };
        self.clauses_at.entry(start).or_insert_with(find).clone()
    }

    /// The clauses from this token to the end, the last first. The first of them has the role, if
    /// one is asked for.
    fn clauses_from(
        &mut self,
        start: usize,
        role: Option<Role>,
        antecedent: Antecedent,
    ) -> Option<Vec<Clause<'a>>> {
        self.clauses_at(start).into_iter().find_map(|mut clause| {
            role.is_none_or(|role| role == clause.wording.role).then_some(())?;
            if let Some(reference) = clause.found.reference {
                antecedent.allows(reference, clause.wording.marks).then_some(())?;
                clause.found.colour = clause.found.colour.or(antecedent.colour);
            }
            clause.meanings = (clause.wording.interpret)(clause.found, self.puzzle.shape())?;
            let mut clauses = self.clauses_after(&clause)?;
            clauses.push(clause);
            Some(clauses)
        })
    }

    fn clauses_after(&mut self, clause: &Clause<'a>) -> Option<Vec<Clause<'a>>> {
        let state @ (end, role, antecedent) =
            (clause.end, clause.wording.role, clause.antecedent());
        let closing = if role == Role::Heading { heading_alone() } else { closing() };
        if self.ends(closing, end).contains(&self.length) {
            return Some(Vec::new());
        } else if self.dead_ends.contains(&state) {
            return None;
        }
        self.dead_ends.push(state);
        let roles = [Role::Statement, Role::StatementByName, Role::Name, Role::Heading];
        roles.into_iter().find_map(|next| {
            let starts = self.ends(separator(role, next)?, end);
            starts.into_iter().find_map(|start| self.clauses_from(start, Some(next), antecedent))
        })
    }
}

fn may_share_marks(a: &Assertion, b: &Assertion) -> bool {
    a.colour.zip(b.colour).is_none_or(|(a, b)| a == b)
}

/// `None` if the clauses contradict each other.
fn assertions(clauses: &[Clause<'_>]) -> Option<Vec<Assertion>> {
    let mut all = Vec::<Assertion>::new();
    for clause in clauses {
        for meaning in clause.meanings.iter().cloned() {
            let (colour, is_name) = (clause.found.colour, clause.is_name());
            let mut own = Assertion { meaning, colour, is_name };
            // A name gives way to the words that explain it, and lends them its colour.
            let is_explained = |name: &mut Assertion| {
                name.is_name
                    && !is_name
                    && may_share_marks(&own, name)
                    && own.meaning.explains(&name.meaning)
            };
            let names: Vec<_> = all.extract_if(.., is_explained).collect();
            own.colour = colour.or(names.iter().find_map(|name| name.colour));
            all.push(own);
        }
    }
    let contradicts = |own: &Assertion, other: &Assertion| {
        let is_misnamed = own.is_name && !other.is_name && own.meaning.is_rival_of(&other.meaning);
        let repeats = own.meaning == Meaning::RepeatsOnLines && other.meaning.is_distinct_line();
        may_share_marks(own, other) && (is_misnamed || repeats)
    };
    (!all.iter().any(|own| all.iter().any(|other| contradicts(own, other)))).then_some(all)
}
