//! From a regular expression to its position automaton (Glushkov's construction), which has a
//! state for each symbol and no empty moves.

use std::ops::RangeInclusive;

use regex_syntax::ParserBuilder;
use regex_syntax::hir::{Class, Hir, HirKind};

use super::{MOST_MOVES, MOST_STATES, Nfa};
use crate::puzzle::error::SyntaxError;

const SIGNS: &str = "()|.[]^-*+?{},";
const MOST_NESTED: u32 = 32;

/// The states in which a part of the expression can start and end.
#[derive(Default)]
struct Ends {
    first: Vec<usize>,
    last: Vec<usize>,
    may_be_empty: bool,
}

struct Builder {
    nfa: Nfa,
    /// The numbers that lead into each state.
    reads: Vec<Vec<RangeInclusive<i64>>>,
    work: usize,
}

type Built<T> = Result<T, SyntaxError>;

pub(super) fn compile(text: &str) -> Built<Nfa> {
    let stray = text.find(|c: char| !c.is_ascii_alphanumeric() && !SIGNS.contains(c));
    if let Some(at) = stray.or(text.find("(?")) {
        return Err(SyntaxError::new(
            at,
            format!("a regex has only digits, letters and `{SIGNS}`, and no flags"),
        ));
    }
    let mut parser =
        ParserBuilder::new().unicode(false).utf8(false).nest_limit(MOST_NESTED).build();
    let hir = parser.parse(&text.to_ascii_uppercase()).map_err(|error| match error {
        regex_syntax::Error::Parse(error) => {
            SyntaxError::new(error.span().start.offset, error.kind())
        }
        error => SyntaxError::new(0, error),
    })?;
    let nfa = Nfa { starts: vec![0], accepting: Vec::new(), moves: vec![Vec::new()] };
    let mut builder = Builder { nfa, reads: vec![Vec::new()], work: 0 };
    let whole = builder.part(&hir)?;
    let start = Ends { last: vec![0], ..Ends::default() };
    builder.nfa.accepting = builder.join(start, whole)?.last;
    Ok(builder.nfa)
}

/// The numbers of the symbols for which the test holds. What takes every other sign, as `.` and
/// `[^1]` do, takes the digits that have no letter too.
fn numbers(has: impl Fn(u8) -> bool) -> Vec<RangeInclusive<i64>> {
    let symbols = (b'0'..=b'9').chain(b'A'..=b'Z').chain([b'~']).zip(0..);
    let numbers: Vec<i64> =
        symbols.filter(|&(symbol, _)| has(symbol)).map(|(_, number)| number).collect();
    let past_z = |number| if number == 36 { u8::MAX.into() } else { number };
    numbers.chunk_by(|a, b| a + 1 == *b).map(|run| run[0]..=past_z(run[run.len() - 1])).collect()
}

impl Builder {
    fn spend(&mut self, work: usize) -> Built<()> {
        self.work += work;
        if self.work > MOST_MOVES || self.reads.len() > MOST_STATES {
            return Err(SyntaxError::new(
                0,
                format!(
                    "the regex needs more than the limit of {MOST_STATES} states or {MOST_MOVES} moves"
                ),
            ));
        }
        Ok(())
    }

    fn symbol(&mut self, reads: Vec<RangeInclusive<i64>>) -> Built<Ends> {
        if reads.is_empty() {
            return Err(SyntaxError::new(0, "a part of the regex matches no digit"));
        }
        let state = self.reads.len();
        self.reads.push(reads);
        self.nfa.moves.push(Vec::new());
        Ok(Ends { first: vec![state], last: vec![state], may_be_empty: false })
    }

    fn link(&mut self, from: &[usize], to: &[usize]) -> Built<()> {
        self.spend(1 + from.len() * to.len().max(1))?;
        for (&from, &to) in from.iter().flat_map(|from| to.iter().map(move |to| (from, to))) {
            self.nfa.moves[from].extend(self.reads[to].iter().map(|numbers| (numbers.clone(), to)));
        }
        Ok(())
    }

    fn join(&mut self, mut left: Ends, mut right: Ends) -> Built<Ends> {
        self.link(&left.last, &right.first)?;
        left.first.extend(right.first.iter().filter(|_| left.may_be_empty));
        right.last.extend(left.last.iter().filter(|_| right.may_be_empty));
        Ok(Ends {
            first: left.first,
            last: right.last,
            may_be_empty: left.may_be_empty && right.may_be_empty,
        })
    }

    fn part(&mut self, hir: &Hir) -> Built<Ends> {
        let mut ends = Ends { may_be_empty: true, ..Ends::default() };
        match hir.kind() {
            HirKind::Empty => {}
            HirKind::Look(_) => {
                return Err(SyntaxError::new(0, "`^` is not needed: the whole line must match"));
            }
            HirKind::Capture(group) => return self.part(&group.sub),
            HirKind::Class(Class::Bytes(class)) => {
                return self.symbol(numbers(|byte| {
                    class.iter().any(|range| (range.start()..=range.end()).contains(&byte))
                }));
            }
            HirKind::Class(Class::Unicode(class)) => {
                return self.symbol(numbers(|byte| {
                    class.iter().any(|range| (range.start()..=range.end()).contains(&byte.into()))
                }));
            }
            HirKind::Literal(bytes) => {
                for &own in &bytes.0 {
                    let next = self.symbol(numbers(|byte| byte == own))?;
                    ends = self.join(ends, next)?;
                }
            }
            HirKind::Concat(parts) => {
                for part in parts {
                    let next = self.part(part)?;
                    ends = self.join(ends, next)?;
                }
            }
            HirKind::Alternation(parts) => {
                ends.may_be_empty = false;
                for part in parts {
                    let other = self.part(part)?;
                    ends.first.extend(other.first);
                    ends.last.extend(other.last);
                    ends.may_be_empty |= other.may_be_empty;
                }
            }
            HirKind::Repetition(repeat) => {
                let copies = repeat.max.unwrap_or(repeat.min.max(1));
                for copy in 0..copies {
                    let mut next = self.part(&repeat.sub)?;
                    next.may_be_empty |= copy >= repeat.min;
                    if repeat.max.is_none() && copy + 1 == copies {
                        self.link(&next.last, &next.first)?;
                    }
                    ends = self.join(ends, next)?;
                }
            }
        }
        Ok(ends)
    }
}
