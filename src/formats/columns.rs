//! A record's own columns or keys, kept as they stood, to be written out again beside its result.

use std::borrow::Cow;
use std::sync::Arc;

use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use super::brackets::Node;
use super::field::Field;

/// What a column or a key holds, going by its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum FieldRole {
    Puzzle,
    /// The puzzle, unless another field is named as that: `input`, `start_grid`.
    LikePuzzle,
    /// An answer key.
    Solution,
    /// An answer key, or someone's attempt.
    Answer,
    /// Someone's attempt.
    Reply,
    Other,
}

impl FieldRole {
    pub fn of(name: &str) -> Self {
        const PUZZLE: &str = "puzzle quiz quizz quizze question problem given grid board sudoku";
        const LIKE_PUZZLE: &str =
            "unsolved input initial start clue mission masked cell value link";
        const SOLVED: &str = "solution solved full final complete completed filled correct truth \
            gold expected target answer key";
        const REPLY: &str = "reply response completion prediction predicted attempt guess";
        const ANSWER_HAS: &str = "ground model llm student final string str text";
        let mut spaced = String::new();
        for (before, c) in std::iter::once(' ').chain(name.chars()).zip(name.chars()) {
            spaced.extend((before.is_lowercase() && c.is_uppercase()).then_some(' '));
            spaced.push(if c.is_alphanumeric() { c.to_ascii_lowercase() } else { ' ' });
        }
        let words: Vec<&str> = spaced.split_whitespace().collect();
        let is_in = |list: &str, word: &str| {
            list.split_whitespace().any(|own| own == word || Some(own) == word.strip_suffix('s'))
        };
        let has = |list: &str| words.iter().any(|word| is_in(list, word));
        // `solution_time` is no solution.
        let lists = [PUZZLE, SOLVED, REPLY, ANSWER_HAS, "output"];
        let is_grid = words.iter().all(|word| lists.iter().any(|list| is_in(list, word)));
        match words[..] {
            [word] | ["initial", word] if is_in(PUZZLE, word) => Self::Puzzle,
            // Alone, these say whether an answer is right, or are an id.
            ["correct" | "complete" | "completed" | "filled" | "key"] => Self::Other,
            _ if is_grid && has(REPLY) => Self::Reply,
            _ if is_grid && has("answer output") && !has("key correct expected gold") => {
                Self::Answer
            }
            _ if is_grid && has(SOLVED) => Self::Solution,
            _ if has(SOLVED) || has(REPLY) || has("id") || words.len() > 3 => Self::Other,
            _ if has(PUZZLE) || has(LIKE_PUZZLE) => Self::LikePuzzle,
            _ => Self::Other,
        }
    }

    pub fn is_answer(self) -> bool {
        matches!(self, Self::Solution | Self::Answer | Self::Reply)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Columns {
    pub names: Arc<[String]>,
    pub values: Vec<String>,
    /// They are the keys of an object, and each value is as it stood there, with any quotes.
    pub is_object: bool,
    /// The one that holds the puzzle.
    pub puzzle: Option<usize>,
}

impl Columns {
    /// A row may be longer or shorter than its header.
    fn places(&self) -> std::ops::Range<usize> {
        0..self.names.len().max(self.values.len())
    }

    fn name(&self, k: usize) -> Cow<'_, str> {
        self.names.get(k).map_or_else(|| format!("column_{}", k + 1).into(), Cow::from)
    }

    /// A value as text.
    pub fn text(&self, k: usize) -> Cow<'_, str> {
        let value = self.values.get(k).map_or("", String::as_str);
        match Node::new(Field::alone(value)) {
            _ if !self.is_object => value.into(),
            list if list.is_list() => list.to_json().into(),
            scalar => scalar.text(),
        }
    }

    /// Each name with its value as text.
    pub fn all(&self) -> impl Iterator<Item = (Cow<'_, str>, Cow<'_, str>)> {
        self.places().map(|k| (self.name(k), self.text(k)))
    }

    /// The same without the puzzle.
    pub fn fields(&self) -> impl Iterator<Item = (Cow<'_, str>, Cow<'_, str>)> {
        self.places().filter(|&k| self.puzzle != Some(k)).map(|k| (self.name(k), self.text(k)))
    }

    /// The text of a field, or of what a path such as `result.grid` leads to.
    #[cfg(feature = "cli")]
    pub fn get(&self, path: &str) -> Option<String> {
        let (k, rest) = split_path(&self.names, path)?;
        let Some(rest) = rest else { return Some(self.text(k).into_owned()) };
        let text = self.text(k);
        let end =
            rest.split('.').try_fold(Node::new(Field::alone(&text)), |node, step| node.get(step));
        Some(end?.text().into_owned())
    }
}

/// The name that a path starts with, and the rest of the path. A name may have dots of its own.
pub(crate) fn split_path<'a>(names: &[String], path: &'a str) -> Option<(usize, Option<&'a str>)> {
    let place = |name: &str| names.iter().position(|own| own.eq_ignore_ascii_case(name));
    let start = || path.split_once('.').and_then(|(name, rest)| Some((place(name)?, Some(rest))));
    place(path).map(|k| (k, None)).or_else(start)
}

/// An object with its fields. A name that comes twice gets its column's number after it.
impl Serialize for Columns {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        #[serde(untagged)]
        enum Value<'a> {
            Text(Cow<'a, str>),
            Json(Box<RawValue>),
        }
        let field = |k: usize| {
            let name = self.name(k);
            let is_repeat = self.names.iter().take(k).any(|earlier| *earlier == name);
            let json = self.values.get(k).filter(|_| self.is_object).and_then(|value| {
                RawValue::from_string(Node::new(Field::alone(value)).to_json()).ok()
            });
            (
                if is_repeat { format!("{name}_{}", k + 1).into() } else { name },
                json.map_or_else(|| Value::Text(self.text(k)), Value::Json),
            )
        };
        serializer.collect_map(self.places().filter(|&k| self.puzzle != Some(k)).map(field))
    }
}
