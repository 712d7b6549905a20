//! A puzzle without its givens, as puzzle text. Comments and JSON carry a variant so.

use super::frame::Frame;
use super::map::Map;
use super::rule;
use crate::formats::FormatError;
use crate::formats::ReadError;
use crate::formats::error::Place;
use crate::formats::field::Field;
use crate::puzzle::{Grid, Puzzle, code_of, open_brackets};

/// The puzzle in a text that [`write_definition`](super::write_definition) or
/// [`write_statements`](super::write_statements) wrote.
pub(crate) fn definition(text: &str) -> Result<Puzzle, FormatError> {
    let read = || {
        let mut lines = text
            .lines()
            .zip(1..)
            .map(|(text, line)| Field { text, place: Place::start_of(line) })
            .peekable();
        let mut frame = Frame::default();
        while let Some(part) = lines.peek().and_then(|&line| Frame::on_line(line)?.ok()) {
            frame.add(&part).map_err(ReadError::whole)?;
            lines.next();
        }
        let shape = frame
            .shape(None)
            .map_err(ReadError::whole)?
            .ok_or_else(|| ReadError::whole("it has no size"))?;
        let mut puzzle = Puzzle::new(Grid::empty(shape));
        puzzle.set_alphabet(frame.alphabet()).map_err(ReadError::whole)?;
        while let Some(line) = lines.next() {
            let Some(mut map) = Map::after(line, Some(shape)) else {
                let (mut open, mut all) = (open_brackets(line.text), line.text.to_owned());
                while let Some(next) = lines.next_if(|_| open > 0) {
                    open += open_brackets(next.text);
                    all.extend(["\n", next.text]);
                }
                match code_of(line.text).trim() {
                    "" => puzzle.keep_text(puzzle.rules().len(), line.text),
                    _ => rule::apply(Field { text: &all, ..line }, &mut puzzle)?,
                }
                continue;
            };
            while lines.next_if(|&row| map.take(row)).is_some() {}
            map.apply(&mut puzzle)?;
        }
        puzzle.drop_needless_text();
        Ok(puzzle)
    };
    read()
        .map_err(|error: ReadError| format!("the puzzle's definition is damaged ({error})").into())
}
