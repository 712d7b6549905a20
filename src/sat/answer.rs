//! Reads what SAT solvers print: the competition format, minisat's result file, z3's forms, and
//! the list that PySAT prints. MaxSAT solvers may give a model as a string of bits, and leave
//! out the closing 0 of one that is literals.

use std::io::BufRead;
use std::ops::ControlFlow;

use super::dimacs::Lines;
use crate::cnf::{Assignment, Lit};

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum SolverAnswer {
    Satisfiable,
    Unsatisfiable,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum AnswerError {
    #[error("the solver gave up without an answer")]
    GaveUp,
    #[error("there is no answer in it: expected `s SATISFIABLE` or `s UNSATISFIABLE`")]
    Missing,
    #[error(
        "it says satisfiable but holds no model; \
         minisat writes its model only to a result file: `minisat FORMULA RESULT`"
    )]
    NoModel,
    #[error("it is truncated: the model stops before its end")]
    Truncated,
    #[error("it sets variable {found}, and this formula has only {variables}")]
    ForeignVariable { found: u64, variables: u64 },
    #[error("line {line}: {cause}")]
    Malformed { line: u64, cause: String },
}

/// A model whose closing 0 has not come yet.
#[derive(Default)]
struct OpenModel {
    model: Assignment,
    lines: usize,
    ends_with_line_feed: bool,
}

struct Parser<'a> {
    variables: u64,
    each: &'a mut dyn FnMut(Assignment) -> ControlFlow<()>,
    models: u64,
    /// How often the solver has said "satisfiable". A model may come before or after that.
    promises: u64,
    /// The caller wants no more models.
    has_enough: bool,
    open: Option<OpenModel>,
    /// The start of a string of bits that runs over several lines.
    bits: Vec<bool>,
    unsatisfiable: bool,
    gave_up: bool,
}

/// Reads the answer to a formula with this many variables, and hands over each model as it ends.
/// The text decides, not an exit code.
pub(crate) fn read_answer(
    input: impl BufRead,
    variables: u64,
    each: &mut dyn FnMut(Assignment) -> ControlFlow<()>,
) -> Result<SolverAnswer, AnswerError> {
    let mut parser = Parser {
        variables,
        each,
        models: 0,
        promises: 0,
        has_enough: false,
        open: None,
        bits: Vec::new(),
        unsatisfiable: false,
        gave_up: false,
    };
    let mut lines = Lines::new(input);
    while !parser.has_enough {
        match lines.advance() {
            Ok(true) => parser.line(&lines.text, lines.number)?,
            Ok(false) => return parser.finish(),
            Err(e) => {
                return Err(AnswerError::Malformed { line: lines.number, cause: e.to_string() });
            }
        }
    }
    Ok(SolverAnswer::Satisfiable)
}

impl Parser<'_> {
    fn hand_over(&mut self, model: Assignment) {
        self.models += 1;
        self.has_enough = self.has_enough || (self.each)(model).is_break();
    }

    fn line(&mut self, line: &str, number: u64) -> Result<(), AnswerError> {
        let starts_like_list = |text: &str| {
            text.trim_start_matches(['[', ' ', '-'])
                .starts_with(|c: char| c.is_ascii_digit() || c == ']')
        };
        if starts_like_list(line)
            && line.contains(['[', ',', ']'])
            && !line.contains(char::is_alphabetic)
        {
            // Only a closing bracket ends a list, so this line must not pass for a whole one of z3's.
            let literals = line.replace(['[', ','], " ").replace(" 0]", "]").replace(']', " 0");
            return self.literals(literals.trim_end(), number);
        }
        let head: Vec<&str> = line.split_whitespace().take(3).collect();
        match head[..] {
            // No literal is this long.
            ["v", bits]
                if (bits.len() > 10 || !self.bits.is_empty())
                    && bits.bytes().all(|bit| b"01".contains(&bit)) =>
            {
                self.bits.extend(bits.bytes().map(|bit| bit == b'1'));
                if self.bits.len() as u64 >= self.variables {
                    let lit = |(variable, bit)| Lit::positive(variable).with_sign(bit);
                    let model = (1..).zip(std::mem::take(&mut self.bits)).map(lit).collect();
                    self.hand_over(model);
                }
                Ok(())
            }
            ["s", "OPTIMUM", "FOUND"] => self.status("SAT"),
            ["v", ..] => self.literals(&line.trim_start()[1..], number),
            ["p", "cnf", ..] => Err(AnswerError::Malformed {
                line: number,
                cause: "this is a formula, not an answer to one".to_owned(),
            }),
            ["c", "UNKNOWN"] => self.status("UNKNOWN"),
            ["s", "SOLUTIONS", "0"] => self.status("UNSAT"),
            ["s", word] => self.status(word),
            _ if !head.is_empty() && head.iter().all(|word| word.parse::<i64>().is_ok()) => {
                self.literals(line, number)
            }
            [word] => self.status(word),
            _ => Ok(()),
        }
    }

    fn status(&mut self, word: &str) -> Result<(), AnswerError> {
        match word.to_ascii_uppercase().as_str() {
            "SAT" | "SATISFIABLE" | "TRUE" => {
                self.close()?;
                self.promises += 1;
            }
            "UNSAT" | "UNSATISFIABLE" | "FALSE" => self.unsatisfiable = true,
            "UNKNOWN" | "INDET" | "INDETERMINATE" | "TIMEOUT" => self.gave_up = true,
            _ => {}
        }
        Ok(())
    }

    fn literals(&mut self, text: &str, line: u64) -> Result<(), AnswerError> {
        let malformed = |cause| AnswerError::Malformed { line, cause };
        // With no closing 0, the next model shows itself by starting over.
        let first =
            text.split_whitespace().next().and_then(|it| Lit::from_dimacs(it.parse().ok()?));
        if first.zip(self.open.as_ref()).is_some_and(|(lit, open)| open.model.value(lit).is_some())
        {
            self.close()?;
        }
        let mut open = self.open.take().unwrap_or_default();
        open.lines += 1;
        open.ends_with_line_feed = text.ends_with('\n');
        let mut words = text.split_whitespace().peekable();
        while let Some(word) = words.next() {
            let number: i64 = match word.parse() {
                Ok(number) => number,
                Err(_) if word == "-" && words.peek().is_none() => {
                    return Err(AnswerError::Truncated);
                }
                Err(_) => return Err(malformed(format!("{word:.20?} is not a literal"))),
            };
            if number == 0 {
                self.hand_over(std::mem::take(&mut open).model);
                if words.peek().is_none() || self.has_enough {
                    return Ok(());
                }
                continue;
            }
            let (found, variables) = (number.unsigned_abs(), self.variables);
            let lit = Lit::from_dimacs(number).filter(|_| found <= variables);
            let lit = lit.ok_or(AnswerError::ForeignVariable { found, variables })?;
            if open.model.value(lit) == Some(false) {
                // The last number of a text that was cut short may have lost digits.
                let cut = words.peek().is_none() && !open.ends_with_line_feed;
                let cause = format!("variable {found} is both true and false");
                return Err(if cut { AnswerError::Truncated } else { malformed(cause) });
            }
            open.model.assign(lit);
        }
        self.open = Some(open);
        Ok(())
    }

    /// z3 prints no closing 0, but puts the whole model on one complete line.
    fn close(&mut self) -> Result<(), AnswerError> {
        if let Some(open) = self.open.take() {
            let is_one_line = open.ends_with_line_feed && open.lines == 1;
            if !is_one_line && open.model.lits().all(|it| (it.variable() as u64) < self.variables) {
                return Err(AnswerError::Truncated);
            }
            self.hand_over(open.model);
        }
        Ok(())
    }

    fn finish(mut self) -> Result<SolverAnswer, AnswerError> {
        self.close()?;
        match self {
            Self { bits, .. } if !bits.is_empty() => Err(AnswerError::Truncated),
            Self { promises: 1.., models: 0, variables: 0, .. } => {
                self.hand_over(Assignment::default());
                Ok(SolverAnswer::Satisfiable)
            }
            Self { promises: 1.., models: 0, .. } => Err(AnswerError::NoModel),
            Self { promises, models, .. } if promises > models => Err(AnswerError::Truncated),
            // Solvers that list every model end with "unsatisfiable".
            Self { models: 1.., .. } => Ok(SolverAnswer::Satisfiable),
            Self { unsatisfiable: true, .. } => Ok(SolverAnswer::Unsatisfiable),
            Self { gave_up: true, .. } => Err(AnswerError::GaveUp),
            _ => Err(AnswerError::Missing),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The models, of which a refutation has none.
    fn read(text: &str) -> Result<Vec<Assignment>, AnswerError> {
        let mut models = Vec::new();
        let answer = read_answer(text.as_bytes(), 4, &mut |model| {
            models.push(model);
            ControlFlow::Continue(())
        })?;
        assert_eq!(answer == SolverAnswer::Unsatisfiable, models.is_empty());
        Ok(models)
    }

    fn models(models: &[&[i64]]) -> Result<Vec<Assignment>, AnswerError> {
        let model = |lits: &&[i64]| lits.iter().filter_map(|&n| Lit::from_dimacs(n)).collect();
        Ok(models.iter().map(model).collect())
    }

    #[test]
    fn every_solver_s_form_gives_the_model() {
        for text in [
            "c cadical\ns SATISFIABLE\nv 1 -2\nc in between\nv 3 0\nc exit 10\n",
            "s SATISFIABLE\r\nv 1 -2 \r\nv 3 \r\nv 0 \r\n",
            "SAT\n1 -2 3 0\n",
            "s SATISFIABLE\nv 1 -2 3 \n",
            "sat\n1 -2 3\n",
            "1 -2 3 0",
            "v 1 -2 3 0\ns SATISFIABLE\n",
            "s SATISFIABLE\nv 1 -2 3 0\ns SOLUTIONS 1\n",
            "True\n[1, -2, 3]\n",
            "[1,\n -2,\n 3]",
            "o 1\ns OPTIMUM FOUND\nv 1 -2 3\n",
        ] {
            assert_eq!(read(text), models(&[&[1, -2, 3]]), "{text}");
        }
    }

    #[test]
    fn models_may_be_empty_or_several() {
        assert_eq!(read("s SATISFIABLE\nv 0\n"), models(&[&[]]));
        assert_eq!(read("s SATISFIABLE\nv \n"), models(&[&[]]));
        let listed = "s SATISFIABLE\nv 1 0\ns SATISFIABLE\nv -1 0\ns UNSATISFIABLE\n";
        assert_eq!(read(listed), models(&[&[1], &[-1]]));
        let unclosed = "s OPTIMUM FOUND\nv 1 2\nv 3 -4\nv 1 -2\nv 3 4\n";
        assert_eq!(read(unclosed), models(&[&[1, 2, 3, -4], &[1, -2, 3, 4]]));
    }

    #[test]
    fn refutations_are_matched_as_whole_words() {
        for text in [
            "s UNSATISFIABLE\n",
            "UNSAT\n",
            "unsat",
            "s SOLUTIONS 0\n",
            "False\nNone\n",
            "restarts : 1\n\nUNSATISFIABLE\n",
        ] {
            assert_eq!(read(text), models(&[]), "{text}");
        }
        assert_eq!(read("c is it UNSATISFIABLE\nnot SAT\n"), Err(AnswerError::Missing));
    }

    #[test]
    fn giving_up_is_no_refutation() {
        for text in ["s UNKNOWN\n", "c UNKNOWN\n", "INDET\n", "s INDETERMINATE\n", "timeout\n"] {
            assert_eq!(read(text), Err(AnswerError::GaveUp), "{text}");
        }
    }

    #[test]
    fn damaged_answers_each_have_their_error() {
        for text in [
            "s SATISFIABLE\nv 1 -2",
            "s SATISFIABLE\nv 1\nv 2\n",
            "SAT\n1 2 3 -",
            "[1, 2,\n",
            "v -1 1",
        ] {
            assert_eq!(read(text), Err(AnswerError::Truncated), "{text}");
        }
        assert_eq!(read("SATISFIABLE\n"), Err(AnswerError::NoModel));
        assert_eq!(read("v 5 0"), Err(AnswerError::ForeignVariable { found: 5, variables: 4 }));
        assert!(matches!(read("\nv 1 -1 0\n"), Err(AnswerError::Malformed { line: 2, .. })));
        assert!(matches!(read("v 1 x 0\n"), Err(AnswerError::Malformed { line: 1, .. })));
    }
}
