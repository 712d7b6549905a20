//! Phrases: regular expressions over a sentence's tokens, and their matcher.
//!
//! | To match | Write |
//! |---|---|
//! | these words | `"add up to"`. A word also matches with an `s`, and `"2"` matches "two" |
//! | one of these runs of words | `"sum to\|add up to"` |
//! | one phrase after another | `seq![a, b]` |
//! | any one of them | `any![a, b]` |
//! | such a sequence, or nothing | `opt![a, b]` |
//! | such a sequence, any number of times | `many![a, b]` |
//!
//! The matcher follows all ways through a phrase at once, so it never backtracks.

use std::ops::Range;

use super::captures::Captures;
use crate::formats::infer::tokens::Token;
use crate::puzzle::{Puzzle, Shape};

/// The grammar is built once and lives as long as the program, so its phrases are shared by
/// copying.
#[derive(Clone, Copy)]
pub(super) struct Phrase(&'static Node);

struct Node {
    matches: Matches,
    /// The tokens that it can start with.
    first: WordFilter,
    may_be_empty: bool,
}

enum Matches {
    Words(&'static str),
    Sequence(Box<[Phrase]>),
    Choice(Box<[Phrase]>),
    Optional(Phrase),
    Repeat(Phrase),
    Shared(Phrase),
    Colour,
    AnyColour,
    Number,
    ListedNumber,
    AnyNumber,
    NumberOfGrid(fn(Shape) -> i64),
    Note(fn(&mut Captures)),
    Provided(fn(&Puzzle) -> bool),
}

/// A Bloom filter, to pass over the phrases that cannot start at a token.
type WordFilter = u128;
const COLOURS: WordFilter = 1;
const NUMBERS: WordFilter = 2;

/// That of the first word of a text.
fn filter_of(text: &[u8]) -> WordFilter {
    let word = text.iter().copied().take_while(|&byte| byte != b' ');
    4 << (word.fold(0_u32, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.into())) % 126)
}

macro_rules! seq {
    ($($part:expr),+ $(,)?) => { Phrase::sequence(&[$(Phrase::from($part)),+]) };
}
macro_rules! any {
    ($($choice:expr),+ $(,)?) => { Phrase::choice(&[$(Phrase::from($choice)),+]) };
}
macro_rules! opt {
    ($($part:expr),+ $(,)?) => { seq![$($part),+].optional() };
}
macro_rules! many {
    ($($part:expr),+ $(,)?) => { seq![$($part),+].repeated() };
}
/// Functions for named phrases, each of which is built when it is first used, and then shared.
macro_rules! phrases {
    ($($(#[$comment:meta])* $name:ident = $phrase:expr;)*) => {$(
        $(#[$comment])*
        pub(super) fn $name() -> Phrase {
            static PHRASE: std::sync::OnceLock<Phrase> = std::sync::OnceLock::new();
            *PHRASE.get_or_init(|| Phrase::from($phrase).shared())
        }
    )*};
}
pub(super) use {any, many, opt, phrases, seq};

impl From<&'static str> for Phrase {
    fn from(runs: &'static str) -> Self {
        let first =
            runs.as_bytes().split(|&byte| byte == b'|').fold(0, |all, run| all | filter_of(run));
        Self::new(Matches::Words(runs), first, false)
    }
}

impl Phrase {
    fn new(matches: Matches, first: WordFilter, may_be_empty: bool) -> Self {
        Self(Box::leak(Box::new(Node { matches, first, may_be_empty })))
    }

    pub fn sequence(parts: &[Self]) -> Self {
        if let [only] = *parts {
            return only;
        }
        let needed = parts.iter().position(|part| !part.0.may_be_empty);
        let leading = parts.iter().take(needed.map_or(parts.len(), |at| at + 1));
        let first = leading.fold(0, |all, part| all | part.0.first);
        Self::new(Matches::Sequence(parts.into()), first, needed.is_none())
    }

    pub fn choice(choices: &[Self]) -> Self {
        let first = choices.iter().fold(0, |all, choice| all | choice.0.first);
        let may_be_empty = choices.iter().any(|choice| choice.0.may_be_empty);
        Self::new(Matches::Choice(choices.into()), first, may_be_empty)
    }

    pub fn optional(self) -> Self {
        Self::new(Matches::Optional(self), self.0.first, true)
    }

    pub fn repeated(self) -> Self {
        assert!(!self.0.may_be_empty, "it would repeat for ever");
        Self::new(Matches::Repeat(self), self.0.first, true)
    }

    /// The same, for a phrase that many wordings have: it is matched only once in each place.
    pub fn shared(self) -> Self {
        Self::new(Matches::Shared(self), self.0.first, self.0.may_be_empty)
    }

    /// Captures the name of a colour. A second one must be the same.
    pub fn colour() -> Self {
        Self::new(Matches::Colour, COLOURS, false)
    }

    /// A colour that has no say in any rule.
    pub fn any_colour() -> Self {
        Self::new(Matches::AnyColour, COLOURS, false)
    }

    /// Captures a number. A second one must be the same.
    pub fn number() -> Self {
        Self::new(Matches::Number, NUMBERS, false)
    }

    /// Adds a number to the captured list.
    pub fn listed_number() -> Self {
        Self::new(Matches::ListedNumber, NUMBERS, false)
    }

    /// A number that has no say in the rule, as that of an item in a list.
    pub fn any_number() -> Self {
        Self::new(Matches::AnyNumber, NUMBERS, false)
    }

    /// Only the number that is right for the puzzle's grid.
    pub fn number_of_grid(number: fn(Shape) -> i64) -> Self {
        Self::new(Matches::NumberOfGrid(number), NUMBERS, false)
    }

    /// No token. It records that the match went this way.
    pub fn note(note: fn(&mut Captures)) -> Self {
        Self::new(Matches::Note(note), 0, true)
    }

    /// No token, and only in a puzzle that passes the test.
    pub fn provided(test: fn(&Puzzle) -> bool) -> Self {
        Self::new(Matches::Provided(test), 0, true)
    }
}

/// One way through a phrase: the next token, and what was captured before it.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Thread {
    pub at: usize,
    pub found: Captures,
}

pub(super) struct Matcher<'a> {
    tokens: &'a [Token],
    /// One for each token, and an empty one for the end.
    filters: Vec<WordFilter>,
    puzzle: &'a Puzzle,
    /// A stack of sets.
    threads: Vec<Thread>,
    /// For each token, the shared phrases that were tried there, with what had been captured.
    tried: Vec<Vec<(Phrase, Captures, Vec<Thread>)>>,
}

impl<'a> Matcher<'a> {
    pub fn new(tokens: &'a [Token], puzzle: &'a Puzzle) -> Self {
        let filter = |token: &Token| {
            let classes = token.colour.map_or(0, |_| COLOURS) | token.number.map_or(0, |_| NUMBERS);
            filter_of(token.text.as_bytes()) | filter_of(token.stem.as_bytes()) | classes
        };
        let filters = tokens.iter().map(filter).chain([0]).collect();
        Self {
            tokens,
            filters,
            puzzle,
            threads: Vec::new(),
            tried: vec![Vec::new(); tokens.len() + 1],
        }
    }

    /// Each way in which the phrase matches from this token on.
    pub fn matches(&mut self, phrase: Phrase, start: usize) -> &[Thread] {
        self.threads.clear();
        self.threads.push(Thread { at: start, found: Captures::default() });
        self.advance(phrase, 0..1, 1);
        &self.threads[1..]
    }

    /// Takes the threads in `from` through the phrase, and adds them to the set that starts at
    /// `set` and is the top of the stack.
    fn advance(&mut self, phrase: Phrase, from: Range<usize>, set: usize) {
        let Phrase(node) = phrase;
        let can_start = |thread: &Thread| self.filters[thread.at] & node.first != 0;
        if !node.may_be_empty && !self.threads[from.clone()].iter().any(can_start) {
            return;
        }
        match &node.matches {
            Matches::Choice(choices) => {
                choices.iter().for_each(|&choice| self.advance(choice, from.clone(), set));
            }
            &Matches::Optional(inner) => {
                from.clone().for_each(|index| self.add(self.threads[index], set));
                self.advance(inner, from, set);
            }
            Matches::Sequence(parts) => {
                let top = self.threads.len();
                let last = parts.iter().fold(from, |from, &part| self.advance_apart(part, from));
                self.merge(top, last, set);
            }
            &Matches::Repeat(inner) => {
                let (top, mut from) = (self.threads.len(), from);
                self.threads.extend_from_within(from.clone());
                while !from.is_empty() {
                    let new = self.threads.len();
                    self.advance(inner, from, top);
                    from = new..self.threads.len();
                }
                self.merge(top, top..self.threads.len(), set);
            }
            &Matches::Shared(inner) => from.for_each(|index| self.recall(inner, index, set)),
            leaf => from.for_each(|index| self.step(leaf, self.threads[index], set)),
        }
    }

    /// The same into a new set, which it returns.
    fn advance_apart(&mut self, phrase: Phrase, from: Range<usize>) -> Range<usize> {
        let set = self.threads.len();
        if !from.is_empty() {
            self.advance(phrase, from, set);
        }
        set..self.threads.len()
    }

    /// The same for one thread, from memory if it has been there before.
    fn recall(&mut self, phrase: Phrase, index: usize, set: usize) {
        let (Thread { at, found }, top) = (self.threads[index], self.threads.len());
        match self.tried[at].iter().find(|it| std::ptr::eq(it.0.0, phrase.0) && it.1 == found) {
            Some((.., threads)) => self.threads.extend(threads),
            None => {
                self.advance(phrase, index..index + 1, top);
                self.tried[at].push((phrase, found, self.threads[top..].to_vec()));
            }
        }
        self.merge(top, top..self.threads.len(), set);
    }

    /// Drops the threads from `top` on, but for those in `kept`, which join the set below.
    fn merge(&mut self, mut top: usize, kept: Range<usize>, set: usize) {
        for index in kept {
            if !self.threads[set..top].contains(&self.threads[index]) {
                self.threads[top] = self.threads[index];
                top += 1;
            }
        }
        self.threads.truncate(top);
    }

    fn add(&mut self, thread: Thread, set: usize) {
        if !self.threads[set..].contains(&thread) {
            self.threads.push(thread);
        }
    }

    fn step(&mut self, leaf: &Matches, Thread { at, mut found }: Thread, set: usize) {
        let rest = &self.tokens[at..];
        let (colour, number) = rest.first().map_or((None, None), |it| (it.colour, it.number));
        let length = match *leaf {
            Matches::Words(runs) => {
                for length in runs
                    .as_bytes()
                    .split(|&byte| byte == b'|')
                    .filter_map(|run| length_of(run, rest))
                {
                    self.add(Thread { at: at + length, found }, set);
                }
                return;
            }
            Matches::Colour if colour.is_some_and(|it| *found.colour.get_or_insert(it) == it) => 1,
            Matches::Number if number.is_some_and(|it| *found.number.get_or_insert(it) == it) => 1,
            Matches::ListedNumber => match number.and_then(|it| 1_u128.checked_shl(it)) {
                Some(bit) => {
                    found.numbers |= bit;
                    1
                }
                None => return,
            },
            Matches::AnyColour if colour.is_some() => 1,
            Matches::AnyNumber if number.is_some() => 1,
            Matches::NumberOfGrid(of) if number.map(i64::from) == Some(of(self.puzzle.shape())) => {
                1
            }
            Matches::Provided(test) if test(self.puzzle) => 0,
            Matches::Note(note) => {
                note(&mut found);
                0
            }
            _ => return,
        };
        self.add(Thread { at: at + length, found }, set);
    }
}

/// The number of words in a run, if the tokens start with them.
fn length_of(run: &[u8], tokens: &[Token]) -> Option<usize> {
    let mut words = run.split(|&byte| byte == b' ');
    words.try_fold(0, |at, word| tokens.get(at)?.is(word).then_some(at + 1))
}
