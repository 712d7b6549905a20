//! Patterns that a line of digits must match: finite automata, stated outright or by a regular
//! expression.

mod regex;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::error::SyntaxError;

/// Enough for any automaton that fits in a link.
const MOST_STATES: usize = 100_000;
const MOST_MOVES: usize = 2_000_000;

/// What an automaton reads between two parts of a line.
pub(crate) const BREAK: i64 = -1;

/// A finite automaton over digits, for [`Rule::Match`](super::Rule::Match). It displays as the text
/// that it was made from.
///
/// ```
/// use sudoku_sat::{Grid, Pattern, Puzzle, Rule, Shape, SolveOptions, count};
///
/// let mut puzzle = Puzzle::new(Grid::empty(Shape::with_side(4)?));
/// let row = puzzle.shape().cells().take(4).collect();
/// puzzle.add_rule(Rule::Match(Pattern::regex(".*12.*")?, vec![row]))?;
/// assert_eq!(count(&puzzle, &SolveOptions::default(), None, |_| ())?.count, 72);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Pattern {
    text: Arc<str>,
    is_regex: bool,
    nfa: Arc<Nfa>,
}

/// A nondeterministic automaton with no empty moves. Its states are numbers from 0.
#[derive(Default)]
pub(crate) struct Nfa {
    pub starts: Vec<usize>,
    pub accepting: Vec<usize>,
    /// For each state: some numbers, and the state that each of them leads to.
    pub moves: Vec<Vec<(RangeInclusive<i64>, usize)>>,
}

impl Nfa {
    pub fn after(&self, state: usize, number: i64) -> impl Iterator<Item = usize> + '_ {
        let moves = self.moves.get(state).into_iter().flatten();
        moves.filter(move |(numbers, _)| numbers.contains(&number)).map(|&(_, next)| next)
    }

    /// The states that so many breaks in a row lead to.
    pub fn after_breaks(&self, states: Vec<usize>, breaks: usize) -> Vec<usize> {
        (0..breaks).fold(states, |states, _| {
            let mut next: Vec<usize> =
                states.into_iter().flat_map(|state| self.after(state, BREAK)).collect();
            // Otherwise they could multiply with each break.
            next.sort_unstable();
            next.dedup();
            next
        })
    }

    /// The text that [`Pattern::automaton`] reads.
    pub fn listing(&self) -> String {
        let list =
            |states: &[usize]| states.iter().map(usize::to_string).collect::<Vec<_>>().join(",");
        let mut text = format!("start={} accept={}", list(&self.starts), list(&self.accepting));
        for (from, moves) in self.moves.iter().enumerate() {
            for (numbers, to) in moves {
                text += &match numbers.clone().into_inner() {
                    (BREAK, _) => format!(" {from}:/>{to}"),
                    (low, high) if low == high => format!(" {from}:{low}>{to}"),
                    (low, high) => format!(" {from}:{low}-{high}>{to}"),
                };
            }
        }
        text
    }

    /// Takes one word of a listing.
    fn take(&mut self, word: &str) -> Option<()> {
        let state = |text: &str| text.parse().ok().filter(|&state: &usize| state < MOST_STATES);
        let states = |list: &str| list.split_terminator(',').map(state).collect::<Option<Vec<_>>>();
        if let Some(list) = word.strip_prefix("start=") {
            self.starts.extend(states(list)?);
        } else if let Some(list) = word.strip_prefix("accept=") {
            self.accepting.extend(states(list)?);
        } else {
            let (from, rest) = word.split_once(':')?;
            let (read, to) = rest.split_once('>')?;
            let (from, to) = (state(from)?, state(to)?);
            self.moves.resize_with(self.moves.len().max(from + 1), Vec::new);
            for range in read.split(',') {
                let number = |text: &str| text.parse::<u8>().ok().map(i64::from);
                let (low, high) = range.split_once('-').unwrap_or((range, range));
                let numbers =
                    if range == "/" { BREAK..=BREAK } else { number(low)?..=number(high)? };
                self.moves[from].push((Some(numbers).filter(|numbers| !numbers.is_empty())?, to));
            }
        }
        Some(())
    }
}

impl Pattern {
    /// The whole line must match. The digits from 10 are the letters, in either case.
    ///
    /// # Errors
    /// If it has more than `( ) | . [ ] [^ ] * + ? {n} {n,} {n,m}` and digits, or is too large.
    pub fn regex(text: &str) -> Result<Self, SyntaxError> {
        Ok(Self { nfa: Arc::new(regex::compile(text)?), text: text.into(), is_regex: true })
    }

    /// An automaton as a list, such as `start=0 accept=1 0:1-4>0 0:5,9>1`. A move is a state, the
    /// digits that it reads or `/` for a break, and the next state.
    ///
    /// # Errors
    /// If a word is none of those, or there are more than 100,000 states.
    pub fn automaton(text: &str) -> Result<Self, SyntaxError> {
        let (mut nfa, mut at) = (Nfa::default(), 0);
        for word in text.split(' ') {
            if !word.is_empty() && nfa.take(word).is_none() {
                let cause = format!(
                    "`{word:.40}` is no part of an automaton: expected `start=0`, `accept=1,2` or a move such as `0:1-4>2`, with states below {MOST_STATES}"
                );
                return Err(SyntaxError::new(at, cause));
            }
            at += word.len() + 1;
        }
        Ok(Self { text: nfa.listing().into(), is_regex: false, nfa: Arc::new(nfa) })
    }

    pub(crate) fn is_regex(&self) -> bool {
        self.is_regex
    }

    pub(crate) fn nfa(&self) -> Arc<Nfa> {
        self.nfa.clone()
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Pattern").field(&self.text).finish()
    }
}

impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl Eq for Pattern {}

impl Hash for Pattern {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.text.hash(state);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn matches(pattern: &Pattern, line: &str) -> bool {
        let read = |states: Vec<usize>, symbol: char| {
            let number = symbol.to_digit(36).map_or(BREAK, i64::from);
            states.into_iter().flat_map(|state| pattern.nfa.after(state, number)).collect()
        };
        line.chars()
            .fold(pattern.nfa.starts.clone(), read)
            .iter()
            .any(|state| pattern.nfa.accepting.contains(state))
    }

    #[test]
    fn a_regex_matches_whole_lines() {
        for (regex, yes, no) in [
            ("12", "12", "123"),
            ("(1|23)*", "1231", "121"),
            ("(1?2?)*3", "2113", "31"),
            ("[^1-8]+", "9a0", "98"),
            ("[9-B].", "a1", "c1"),
            ("g{2,3}", "ggg", "gggg"),
            ("1{2,}2{1}", "1112", "12"),
            ("(1|)2?", "", "11"),
            (".*", "05z", "1/"),
        ] {
            let pattern = Pattern::regex(regex).unwrap();
            assert!(matches(&pattern, yes) && !matches(&pattern, no), "{regex}");
        }
    }

    #[test]
    fn what_is_no_regex_of_digits_is_refused() {
        for regex in
            ["(1", "1{3,2}", "^1", r"\d", "1 2", "1-2", "(?i)a", "(.{1000}){1000}", "(.?){9000}"]
        {
            assert!(Pattern::regex(regex).is_err(), "{regex}");
        }
    }

    #[test]
    fn a_listing_reads_back() {
        let pattern = Pattern::automaton("start=0  accept=1 0:1-4>0 0:5,9>1 1:/>0").unwrap();
        assert!(matches(&pattern, "145/9") && !matches(&pattern, "59"));
        assert_eq!(Pattern::automaton(&pattern.to_string()), Ok(pattern));
        assert_eq!(Pattern::automaton("start=0 0:4-1>0").unwrap_err().offset(), 8);
    }
}
