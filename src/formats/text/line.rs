//! Tells a line of puzzle text from prose, and applies it.

use super::frame::Frame;
use super::map::Map;
use super::names::{self, Form};
use super::operands::Read;
use super::rule;
use crate::formats::error::Place;
use crate::formats::field::{Field, OwnedField};
use crate::formats::{Entry, ReadError};
use crate::puzzle::{Alphabet, Grid, Layout, NamedRule, Puzzle, Shape, has_cell_name};

#[derive(Clone, Debug)]
pub(crate) enum Item {
    /// It starts like a rule. Whether it is a sound one shows once the grid is known.
    Rule(OwnedField),
    Frame(Frame),
    Map(Map),
    Title(String),
    Author(String),
    /// The rules in the setter's own words.
    Description(String),
    Fault(ReadError),
}

impl Item {
    /// `title "…"`, `author "…"` or `description "…"`, in which any sign is just text.
    pub fn credit(line: Field<'_>) -> Option<Item> {
        let (name, value) = line.text.trim().split_once(' ')?;
        let item = match name {
            "title" => Item::Title,
            "author" => Item::Author,
            "description" => Item::Description,
            _ => return None,
        };
        serde_json::from_str(value).ok().map(item)
    }

    /// For a line without its remark.
    pub fn on_line(line: Field<'_>) -> Option<Item> {
        let line = line.trim_by(|c| c.is_whitespace() || c == ',');
        if !line.text.starts_with(|c: char| c.is_ascii_alphabetic()) {
            return None;
        } else if let Some(frame) = Frame::on_line(line) {
            return Some(Item::Frame(frame));
        }
        let is_rule = match rule::split_name(line) {
            Some((_, form, rest)) if form.has_cells() => {
                has_cell_name(rest.text)
                    || matches!(form, Form::Either | Form::Clone)
                        && matches!(line.text, "either" | "clone")
                    || matches!(form, Form::Require | Form::Either)
                        && rule::read(line, Shape::CLASSIC, 0).is_ok()
                        && !rest.is_empty()
            }
            // With a capital or in several words it may be a title as well, and gets a note.
            Some((name, Form::Named(_) | Form::Alone(_), rest)) if is_option(name) => {
                line.text == name && rest.is_empty()
            }
            Some((_, Form::Alone(_), rest)) => rest.is_empty(),
            Some((name, _, rest)) => {
                line.text.starts_with(name)
                    || !rest.is_empty() && !rest.text.contains(char::is_alphabetic)
            }
            None => return near_miss(line).map(|cause| Item::Fault(line.place.error(cause))),
        };
        is_rule.then(|| Item::Rule(line.into()))
    }
}

fn is_option(name: &str) -> bool {
    NamedRule::ALL.iter().any(|rule| rule.name() == name)
}

/// Why a line in lower case that is one slip from a rule with no cells, or from a frame, is none.
fn near_miss(line: Field<'_>) -> Option<String> {
    /// Shorter words are a slip away from too many others.
    const SHORTEST: usize = 7;
    let (word, rest) = line.text.split_once(' ').unwrap_or((line.text, ""));
    if word == "layout" && !rest.contains(' ') && rest.starts_with(char::is_alphabetic) {
        return Some(format!(
            "there is no such layout: expected {}",
            Layout::ALL.map(Layout::name).join(", ")
        ));
    }
    let numbers = rest.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty()).count();
    let is_pair = numbers == 2 && !rest.contains(char::is_alphabetic);
    match word {
        "box" if is_pair => return Some("expected the boxes as in `box 2x3`".to_owned()),
        "digits" if is_pair => return Some("expected the digits as in `digits 0-8`".to_owned()),
        "alphabet"
            if !rest.contains(|c: char| c == ' ' || c.is_lowercase()) && !rest.is_empty() =>
        {
            return rest.parse::<Alphabet>().err().map(|error| error.to_string());
        }
        _ => {}
    }
    let is_plain = word.len() >= SHORTEST
        && word.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-')
        && !rest.contains(char::is_alphabetic);
    let (edits, (_, form)) = is_plain.then(|| names::nearest(word))?;
    let takes_numbers = matches!(form, Form::Ban(..) | Form::Squares);
    (edits == 1 && !form.has_cells() && takes_numbers != rest.is_empty())
        .then(|| rule::unknown(word))
}

/// Why a line that seems to state a rule does not read as one.
pub(crate) fn suggestion(line: Field<'_>) -> ReadError {
    let cause = match rule::split_name(line) {
        Some((name, form, _)) => format!(
            "this is not how the rule is typed: expected `{name}{}` or the like",
            form.example()
        ),
        None => rule::unknown(line.text),
    };
    line.place.error(cause)
}

impl Item {
    /// A frame has had its say by now, in how the grid was read.
    pub fn apply(&self, entry: &mut Entry) -> Read<()> {
        match self {
            Self::Rule(line) => rule::apply(line.field(), &mut entry.puzzle)?,
            Self::Map(map) => map.apply(&mut entry.puzzle)?,
            Self::Frame(_) => {}
            Self::Title(title) => entry.label = Some(title.clone()),
            Self::Author(author) => entry.credits_mut().author = Some(author.clone()),
            Self::Description(prose) => entry.describe(prose),
            Self::Fault(error) => return Err(error.clone()),
        }
        Ok(())
    }
}

/// The empty puzzle in a text that [`write_definition`](super::write_definition) wrote.
pub(crate) fn definition(text: &str) -> Result<Puzzle, String> {
    let read = || {
        let mut lines = text
            .lines()
            .zip(1..)
            .map(|(text, line)| Field { text, place: Place::start_of(line) })
            .peekable();
        let mut frame = Frame::default();
        while let Some(part) = lines.peek().and_then(|&line| Frame::on_line(line)) {
            frame.add(&part).map_err(ReadError::whole)?;
            lines.next();
        }
        let shape = frame
            .shape(None)
            .map_err(ReadError::whole)?
            .ok_or_else(|| ReadError::whole("it has no size"))?;
        let mut puzzle = Puzzle::new(Grid::empty(shape));
        while let Some(line) = lines.next() {
            let Some(mut map) = Map::after(line, Some(shape)) else {
                rule::apply(line, &mut puzzle)?;
                continue;
            };
            while lines.next_if(|&row| map.take(row)).is_some() {}
            map.apply(&mut puzzle)?;
        }
        Ok(puzzle)
    };
    read().map_err(|error: ReadError| format!("the puzzle's definition is damaged ({error})"))
}
