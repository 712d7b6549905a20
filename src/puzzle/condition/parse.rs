//! Reads a condition by recursive descent.

use super::{Comparison, Proposition, Term};

const MOST_TOKENS: usize = 1000;
const MOST_NESTED: usize = 32;
const LARGEST_NUMBER: i64 = 1_000_000_000_000_000;

/// The longer of two that start alike comes first.
const COMPARISONS: [(&str, Comparison); 11] = [
    ("==", Comparison::Equal),
    ("=", Comparison::Equal),
    ("!=", Comparison::Unequal),
    ("<>", Comparison::Unequal),
    ("≠", Comparison::Unequal),
    ("<=", Comparison::AtMost),
    ("≤", Comparison::AtMost),
    ("<", Comparison::Less),
    (">=", Comparison::AtLeast),
    ("≥", Comparison::AtLeast),
    (">", Comparison::Greater),
];

/// Why a text is no [`Condition`](super::Condition) or [`Pattern`](crate::Pattern).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct SyntaxError {
    offset: usize,
    cause: String,
}

impl SyntaxError {
    pub(crate) fn new(offset: usize, cause: impl ToString) -> Self {
        Self { offset, cause: cause.to_string() }
    }

    /// Where the fault starts in the text, in bytes.
    pub fn offset(&self) -> usize {
        self.offset
    }
}

type Parsed<T> = Result<T, SyntaxError>;

/// Brackets may hold either, so only what follows them tells which was wanted.
enum Value {
    Term(Term),
    Proposition(Proposition),
}

/// A value and the offset where it starts.
struct Operand(usize, Value);

impl Operand {
    fn term(self) -> Parsed<Term> {
        match self.1 {
            Value::Term(term) => Ok(term),
            Value::Proposition(_) => {
                Err(SyntaxError::new(self.0, "this is true or false: expected a number"))
            }
        }
    }

    fn proposition(self) -> Parsed<Proposition> {
        match self.1 {
            Value::Proposition(proposition) => Ok(proposition),
            Value::Term(_) => Err(SyntaxError::new(
                self.0,
                "this is a number: expected a comparison such as `r1c1 > 5`",
            )),
        }
    }
}

struct Parser<'a> {
    text: &'a str,
    /// Where the next token starts.
    at: usize,
    tokens: usize,
    depth: usize,
}

pub(super) fn proposition(text: &str) -> Parsed<Proposition> {
    let mut parser = Parser { text, at: text.len() - text.trim_start().len(), tokens: 0, depth: 0 };
    let whole = parser.any()?;
    if !parser.peek().is_empty() {
        return Err(parser.expected("one of `+ - * % = != < <= > >= and or`"));
    }
    whole.proposition()
}

impl<'a> Parser<'a> {
    fn peek(&self) -> &'a str {
        let rest = &self.text[self.at..];
        let word = rest.find(|c: char| !c.is_ascii_alphanumeric()).unwrap_or(rest.len());
        let sign = COMPARISONS.iter().find(|(sign, _)| rest.starts_with(sign));
        let symbol =
            sign.map_or(rest.chars().next().map_or(0, char::len_utf8), |(sign, _)| sign.len());
        &rest[..word.max(symbol)]
    }

    fn advance(&mut self) -> Parsed<()> {
        self.tokens += 1;
        if self.tokens > MOST_TOKENS {
            return Err(SyntaxError::new(
                self.at,
                format!(
                    "the condition is past the limit of {MOST_TOKENS} numbers, cells and signs"
                ),
            ));
        }
        self.at = self.text.len() - self.text[self.at + self.peek().len()..].trim_start().len();
        Ok(())
    }

    fn take(&mut self, spellings: &[&str]) -> Parsed<bool> {
        let is_next = spellings.iter().any(|word| word.eq_ignore_ascii_case(self.peek()));
        if is_next { self.advance().map(|()| true) } else { Ok(false) }
    }

    fn expected(&self, what: &str) -> SyntaxError {
        let found = match self.peek() {
            "" => "the condition ends here".to_owned(),
            token => format!("`{token:.40}` is out of place"),
        };
        SyntaxError::new(self.at, format!("{found}: expected {what}"))
    }

    fn nested(
        &mut self,
        start: usize,
        inner: impl FnOnce(&mut Self) -> Parsed<Value>,
    ) -> Parsed<Operand> {
        self.depth += 1;
        if self.depth > MOST_NESTED {
            return Err(SyntaxError::new(
                start,
                format!("the nesting is past the limit of {MOST_NESTED}"),
            ));
        }
        let value = inner(self)?;
        self.depth -= 1;
        Ok(Operand(start, value))
    }

    fn joined(
        &mut self,
        word: &str,
        part: fn(&mut Self) -> Parsed<Operand>,
        join: fn(Vec<Proposition>) -> Proposition,
    ) -> Parsed<Operand> {
        let first = part(self)?;
        if !self.peek().eq_ignore_ascii_case(word) {
            return Ok(first);
        }
        let (start, mut propositions) = (first.0, vec![first.proposition()?]);
        while self.take(&[word])? {
            propositions.push(part(self)?.proposition()?);
        }
        Ok(Operand(start, Value::Proposition(join(propositions))))
    }

    fn any(&mut self) -> Parsed<Operand> {
        self.joined(
            "or",
            |parser| parser.joined("and", Self::negation, Proposition::All),
            Proposition::Any,
        )
    }

    fn negation(&mut self) -> Parsed<Operand> {
        let start = self.at;
        if !self.take(&["not"])? {
            return self.comparisons();
        }
        self.nested(start, |parser| {
            Ok(Value::Proposition(Proposition::Not(parser.negation()?.proposition()?.into())))
        })
    }

    fn comparison(&self) -> Option<Comparison> {
        COMPARISONS.iter().find(|(sign, _)| *sign == self.peek()).map(|&(_, comparison)| comparison)
    }

    /// `a < b < c` says two things.
    fn comparisons(&mut self) -> Parsed<Operand> {
        let first = self.sum()?;
        if self.comparison().is_none() {
            return Ok(first);
        }
        let (start, mut left, mut propositions) = (first.0, first.term()?, Vec::new());
        while let Some(comparison) = self.comparison() {
            self.advance()?;
            let right = self.sum()?.term()?;
            propositions.push(Proposition::Compare(left, comparison, right.clone()));
            left = right;
        }
        Ok(Operand(
            start,
            Value::Proposition(if propositions.len() == 1 {
                propositions.remove(0)
            } else {
                Proposition::All(propositions)
            }),
        ))
    }

    fn sum(&mut self) -> Parsed<Operand> {
        let (first, is_next) =
            (self.product()?, |parser: &Self| matches!(parser.peek(), "+" | "-" | "−"));
        if !is_next(self) {
            return Ok(first);
        }
        let (start, mut terms) = (first.0, vec![first.term()?]);
        while is_next(self) {
            let is_minus = self.peek() != "+";
            self.advance()?;
            let term = self.product()?.term()?;
            terms.push(if is_minus { term.negated() } else { term });
        }
        Ok(Operand(start, Value::Term(Term::Sum(terms))))
    }

    fn product(&mut self) -> Parsed<Operand> {
        let (first, is_next) =
            (self.factor()?, |parser: &Self| matches!(parser.peek(), "*" | "×" | "%"));
        if !is_next(self) {
            return Ok(first);
        }
        let (start, mut factors, depth) = (first.0, vec![first.term()?], self.depth);
        while is_next(self) {
            let is_remainder = self.peek() == "%";
            self.advance()?;
            // Each remainder holds all before it.
            self.depth += usize::from(is_remainder);
            let factor = self.nested(self.at, |parser| Ok(parser.factor()?.1))?.term()?;
            if is_remainder {
                factors = vec![Term::Remainder([Term::Product(factors), factor].into())];
            } else {
                factors.push(factor);
            }
        }
        self.depth = depth;
        Ok(Operand(start, Value::Term(Term::Product(factors))))
    }

    fn factor(&mut self) -> Parsed<Operand> {
        let (start, token) = (self.at, self.peek());
        if self.take(&["-", "−"])? {
            return self
                .nested(start, |parser| Ok(Value::Term(parser.factor()?.term()?.negated())));
        } else if self.take(&["abs"])? {
            return Ok(Operand(start, Value::Term(Term::Abs(self.brackets()?.term()?.into()))));
        } else if token == "(" {
            return self.brackets();
        }
        let term =
            if !token.is_empty() && token.bytes().all(|byte| byte.is_ascii_digit()) {
                let number = token.parse().ok().filter(|&number| number <= LARGEST_NUMBER);
                Term::Number(number.ok_or_else(|| {
                    SyntaxError::new(start, "this number is past the limit of 10^15")
                })?)
            } else {
                Term::Cell(
                    token.parse().map_err(|_| {
                        self.expected("a number, a cell such as r1c2, `abs` or `(`")
                    })?,
                )
            };
        self.advance()?;
        Ok(Operand(start, Value::Term(term)))
    }

    fn brackets(&mut self) -> Parsed<Operand> {
        let start = self.at;
        if !self.take(&["("])? {
            return Err(self.expected("`(`"));
        }
        let inside = self.nested(start, |parser| Ok(parser.any()?.1))?;
        if self.take(&[")"])? { Ok(inside) } else { Err(self.expected("`)`")) }
    }
}
