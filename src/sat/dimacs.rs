//! The DIMACS CNF file format, written and read as a stream.

use std::io::{self, BufRead, Read, Write};

use crate::cnf::{ClauseSink, FormulaSize, Lit};

/// More than any formula within the size limit has.
pub(crate) const MOST_VARIABLES: u64 = 1 << 28;
/// Whoever adds clauses by hand may forget the header. A number further out is a slip.
const UNDECLARED: u64 = 1 << 20;
const CHUNK: usize = 1 << 16;
/// A blocking clause of the largest grid takes half a megabyte.
const MAX_LINE: u64 = 64 << 20;

/// Writes the header, then each clause it receives.
pub(crate) struct DimacsWriter<W> {
    out: W,
    text: Vec<u8>,
    result: io::Result<()>,
}

impl<W: Write> DimacsWriter<W> {
    pub fn new(out: W, size: FormulaSize) -> Self {
        let text = format!("p cnf {} {}\n", size.variables, size.clauses).into_bytes();
        Self { out, text, result: Ok(()) }
    }

    /// A comment among the clauses, which not every solver takes.
    pub fn comment(&mut self, text: &str) {
        self.text.extend([b"c ", text.as_bytes(), b"\n"].concat());
    }

    fn drain(&mut self) {
        if self.result.is_ok() {
            self.result = self.out.write_all(&self.text);
        }
        self.text.clear();
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.drain();
        self.result.and_then(|()| self.out.flush())
    }
}

impl<W: Write> ClauseSink for DimacsWriter<W> {
    fn add_clause(&mut self, clause: &[Lit]) {
        let mut number = itoa::Buffer::new();
        for lit in clause {
            if !lit.is_positive() {
                self.text.push(b'-');
            }
            self.text.extend_from_slice(number.format(lit.variable()).as_bytes());
            self.text.push(b' ');
        }
        self.text.extend_from_slice(b"0\n");
        if self.text.len() >= CHUNK {
            self.drain();
        }
    }

    fn has_stopped(&mut self) -> bool {
        self.result.is_err()
    }
}

#[derive(Debug, thiserror::Error)]
#[error("line {line}: {cause}")]
pub(crate) struct DimacsError {
    pub line: u64,
    pub cause: String,
}

/// Lines of text, numbered and bounded in length.
pub(super) struct Lines<R> {
    input: R,
    bytes: Vec<u8>,
    pub number: u64,
}

impl<R: BufRead> Lines<R> {
    pub fn new(input: R) -> Self {
        Self { input, bytes: Vec::new(), number: 0 }
    }

    /// The next line with its line feed, if it has one.
    pub fn next(&mut self) -> io::Result<Option<String>> {
        self.bytes.clear();
        self.number += 1;
        match self.input.by_ref().take(MAX_LINE).read_until(b'\n', &mut self.bytes)? as u64 {
            0 => Ok(None),
            MAX_LINE => Err(io::Error::other("the line is longer than 64 MiB")),
            _ => Ok(Some(String::from_utf8_lossy(&self.bytes).replace('\u{feff}', ""))),
        }
    }
}

/// Reads the comments, the header and the clauses, in that order.
pub(crate) struct DimacsReader<R> {
    lines: Lines<R>,
    size: Option<FormulaSize>,
}

impl<R: BufRead> DimacsReader<R> {
    pub fn new(input: R) -> Self {
        Self { lines: Lines::new(input), size: None }
    }

    pub fn error(&self, cause: impl ToString) -> DimacsError {
        DimacsError { line: self.lines.number, cause: cause.to_string() }
    }

    fn line(&mut self) -> Result<Option<String>, DimacsError> {
        self.lines.next().map_err(|error| self.error(error))
    }

    /// The next comment without its `c`, or `None` once the header is reached.
    pub fn comment(&mut self) -> Result<Option<String>, DimacsError> {
        while self.size.is_none() {
            let line = self.line()?.ok_or_else(|| self.error("there is no `p cnf` header"))?;
            let mut words = line.split_whitespace();
            match (words.next(), words.next()) {
                (None, _) => {}
                (Some(word), _) if word.starts_with('c') => {
                    return Ok(Some(line.trim()[1..].trim().to_owned()));
                }
                (Some("p"), Some("cnf")) => {
                    let mut count = || words.next().and_then(|word| word.parse().ok());
                    let counts = count().zip(count());
                    let (variables, clauses) = counts.ok_or_else(|| self.error("bad header"))?;
                    self.size = Some(FormulaSize { variables, clauses });
                }
                _ => return Err(self.error("expected a comment or the `p cnf` header")),
            }
        }
        Ok(None)
    }

    /// The size in the header. Skips any comments before it.
    pub fn size(&mut self) -> Result<FormulaSize, DimacsError> {
        while self.comment()?.is_some() {}
        Ok(self.size.unwrap_or_default())
    }

    /// For a file written by hand, whose header often has the wrong number of clauses.
    pub fn distrust_count(&mut self) {
        self.size.iter_mut().for_each(|size| size.clauses = 0);
    }

    /// Sends every clause to `sink`. Too few show a file that was cut short; more were added.
    pub fn read_clauses(self, sink: &mut dyn ClauseSink) -> Result<(), DimacsError> {
        self.read_with_lines(&mut |clause, _| sink.add_clause(clause))
    }

    /// The same, with the line on which each clause starts.
    pub fn read_with_lines(mut self, each: &mut dyn FnMut(&[Lit], u64)) -> Result<(), DimacsError> {
        let mut start = 0;
        let (expected, mut found, mut clause) = (self.size()?.clauses, 0, Vec::new());
        let highest = self.size()?.variables.saturating_add(UNDECLARED).min(MOST_VARIABLES);
        // SATLIB's files end with `%`.
        while let Some(line) = self.line()?.filter(|line| line.trim() != "%") {
            for word in line.split_whitespace().take_while(|word| !word.starts_with('c')) {
                if clause.is_empty() {
                    start = self.lines.number;
                }
                match word.parse().map(|number| (number, Lit::from_dimacs(number))) {
                    Ok((_, Some(lit))) if lit.variable() as u64 <= highest => clause.push(lit),
                    Ok((0, _)) => {
                        each(&clause, start);
                        clause.clear();
                        found += 1;
                    }
                    _ => return Err(self.error(format!("{word:.20?} is not a literal"))),
                }
            }
        }
        if !clause.is_empty() && found >= expected {
            return Err(self.error("the file ends inside a clause: expected a 0 after each"));
        }
        if found < expected {
            let cause = format!("the header promises {expected} clauses, but {found} follow");
            return Err(self.error(cause));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_written_reads_back() {
        let clauses = vec![vec![Lit::positive(1), !Lit::positive(30)], vec![]];
        let mut text = b"c note\n".to_vec();
        let mut writer = DimacsWriter::new(&mut text, FormulaSize { variables: 30, clauses: 2 });
        clauses.iter().for_each(|clause| writer.add_clause(clause));
        writer.finish().unwrap();
        assert_eq!(text, b"c note\np cnf 30 2\n1 -30 0\n0\n");

        let (mut reader, mut read) = (DimacsReader::new(&text[..]), Vec::new());
        assert_eq!(reader.comment().unwrap().as_deref(), Some("note"));
        reader.read_clauses(&mut read).unwrap();
        assert_eq!(read, clauses);
    }

    #[test]
    fn a_file_cut_short_is_refused() {
        let reader = DimacsReader::new(&b"p cnf 2 2\n1 2 0\n-1"[..]);
        let error = reader.read_clauses(&mut Vec::new()).unwrap_err();
        assert_eq!(error.cause, "the header promises 2 clauses, but 1 follow");
    }
}
