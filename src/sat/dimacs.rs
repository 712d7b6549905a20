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
    /// The last line that was read, with its line feed if it has one.
    pub text: String,
    pub number: u64,
}

impl<R: BufRead> Lines<R> {
    pub fn new(input: R) -> Self {
        Self { input, text: String::new(), number: 0 }
    }

    /// Returns whether there was another line.
    pub fn advance(&mut self) -> io::Result<bool> {
        let mut bytes = std::mem::take(&mut self.text).into_bytes();
        bytes.clear();
        self.number += 1;
        if self.input.by_ref().take(MAX_LINE).read_until(b'\n', &mut bytes)? as u64 == MAX_LINE {
            return Err(io::Error::other("the line is longer than 64 MiB"));
        }
        let has_line = !bytes.is_empty();
        self.text = String::from_utf8(bytes)
            .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned());
        // Files that were joined keep their byte order marks.
        if !self.text.is_ascii() {
            self.text.retain(|c| c != '\u{feff}');
        }
        Ok(has_line)
    }
}

/// Reads the comments, the header and the clauses, in that order.
pub(crate) struct DimacsReader<R> {
    lines: Lines<R>,
    /// How much of the last line has been read.
    used: usize,
    header: String,
    size: Option<FormulaSize>,
    clause: Vec<Lit>,
}

/// Python's `/` makes `12006.0` of a count.
fn count(word: &str) -> Option<u64> {
    word.parse().ok().filter(|count: &f64| *count >= 0.0).map(|count| count as u64)
}

impl<R: BufRead> DimacsReader<R> {
    pub fn new(input: R) -> Self {
        let (lines, header, clause) = (Lines::new(input), String::new(), Vec::new());
        Self { lines, used: 0, header, size: None, clause }
    }

    pub fn error(&self, cause: impl ToString) -> DimacsError {
        DimacsError { line: self.lines.number, cause: cause.to_string() }
    }

    fn advance(&mut self) -> Result<bool, DimacsError> {
        self.used = 0;
        self.lines.advance().map_err(|error| self.error(error))
    }

    /// The next comment without its `c`, or `None` once the header is reached.
    pub fn comment(&mut self) -> Result<Option<String>, DimacsError> {
        while self.size.is_none() {
            if !self.advance()? {
                return Err(self.error("there is no `p cnf` header"));
            }
            let line = self.lines.text.trim();
            if let Some(comment) = line.strip_prefix('c') {
                return Ok(Some(comment.trim().to_owned()));
            }
            match Vec::from_iter(line.split_whitespace().take(4))[..] {
                [] => {}
                ref words @ ["p", "cnf", ..] => {
                    let [variables, clauses] = [2, 3].map(|k| count(words.get(k)?));
                    let (variables, clauses) = variables.zip(clauses).ok_or_else(|| {
                        self.error("the header lacks a count: expected `p cnf VARIABLES CLAUSES`")
                    })?;
                    (self.header, self.used) = (words.join(" "), self.lines.text.len());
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

    /// The header's words, once it has been read.
    pub fn header(&self) -> &str {
        &self.header
    }

    /// For WCNF, which has none.
    pub fn expect_no_header(&mut self) {
        self.size = Some(FormulaSize { variables: MOST_VARIABLES, clauses: 0 });
    }

    /// The next word that is in no comment.
    pub fn word(&mut self) -> Result<Option<&str>, DimacsError> {
        loop {
            let rest = self.lines.text[self.used..].trim_start();
            if !rest.is_empty() && !rest.starts_with('c') {
                let start = self.lines.text.len() - rest.len();
                self.used = start + rest.find(char::is_whitespace).unwrap_or(rest.len());
                return Ok(Some(&self.lines.text[start..self.used]));
            }
            // SATLIB's files end with `%`.
            if !self.advance()? || self.lines.text.trim_start().starts_with('%') {
                return Ok(None);
            }
        }
    }

    /// The next clause and the line on which it starts, however many the header promises.
    pub fn clause(&mut self) -> Result<Option<(&[Lit], u64)>, DimacsError> {
        let highest = self.size()?.variables.saturating_add(UNDECLARED).min(MOST_VARIABLES);
        let mut start = None;
        self.clause.clear();
        while let Some(word) = self.word()? {
            let lit = match word.parse().map(|number| (number, Lit::from_dimacs(number))) {
                Ok((0, _)) => None,
                Ok((_, Some(lit))) if lit.variable() as u64 <= highest => Some(lit),
                _ => {
                    let cause = format!("{word:.20?} is not a literal");
                    return Err(self.error(cause));
                }
            };
            let start = *start.get_or_insert(self.lines.number);
            let Some(lit) = lit else { return Ok(Some((&self.clause, start))) };
            self.clause.push(lit);
        }
        start.map_or(Ok(None), |_| {
            Err(self.error("the file ends inside a clause: expected a 0 after each"))
        })
    }

    /// Sends every clause to `sink`. Too few show a file that was cut short; more were added.
    pub fn read_clauses(mut self, sink: &mut dyn ClauseSink) -> Result<(), DimacsError> {
        let (expected, mut found) = (self.size()?.clauses, 0);
        while let Some((clause, _)) = self.clause()? {
            sink.add_clause(clause);
            found += 1;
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
        let cause =
            |text: &[u8]| DimacsReader::new(text).read_clauses(&mut Vec::new()).unwrap_err().cause;
        assert_eq!(cause(b"p cnf 2 2\n1 2 0\n"), "the header promises 2 clauses, but 1 follow");
        assert!(cause(b"p cnf 2 2.0\n1 2 0\n-1").starts_with("the file ends inside a clause"));
    }
}
