//! A lenient parser for nested brackets: JSON, and the arrays of Python, numpy, C, MiniZinc and
//! their like. It keeps each value's place, which a JSON library would not.

use std::borrow::Cow;

use crate::formats::ReadError;
use crate::formats::error::Place;
use crate::formats::escape::printable_json;
use crate::formats::field::Field;

const MAX_DEPTH: usize = 32;
/// Room for a 225x225 with many candidates, in about 200 MB at worst.
const MAX_VALUES: usize = 2_000_000;
/// No grid has this many rows, so a longer list of lists or strings is a list of puzzles.
const LONGER_THAN_A_GRID: usize = 256;

pub(crate) struct Node {
    /// The name before a `:` or `=`.
    pub key: Option<String>,
    pub place: Place,
    pub value: Value,
}

pub(crate) enum Value {
    Word(String),
    Text(String),
    List { braces: bool, items: Vec<Node> },
}

impl Node {
    /// The text of anything but a list.
    pub fn field(&self) -> Option<Field<'_>> {
        match &self.value {
            Value::Word(text) | Value::Text(text) => Some(Field { text, place: self.place }),
            Value::List { .. } => None,
        }
    }

    /// The text of a value that is set.
    pub fn setting(&self) -> Option<Field<'_>> {
        self.field().filter(|field| field.text != "null")
    }

    /// The value under a key, in any case.
    pub fn get(&self, key: &str) -> Option<&Self> {
        self.items()?
            .iter()
            .find(|item| item.key.as_deref().is_some_and(|it| it.eq_ignore_ascii_case(key)))
    }

    pub fn items(&self) -> Option<&[Self]> {
        if let Value::List { items, .. } = &self.value { Some(items) } else { None }
    }

    /// The same as JSON, if it is.
    pub fn to_json(&self) -> Result<serde_json::Value, ReadError> {
        let fault = |node: &Self| node.place.error("this is not valid JSON");
        match &self.value {
            Value::Text(text) => Ok(text.as_str().into()),
            Value::Word(word) => serde_json::from_str(word).map_err(|_| fault(self)),
            Value::List { braces: false, items } => items.iter().map(Self::to_json).collect(),
            Value::List { items, .. } => {
                let mut object = serde_json::Map::new();
                for item in items {
                    let key = item.key.clone().ok_or_else(|| fault(item))?;
                    if object.insert(key, item.to_json()?).is_some() {
                        return Err(item.place.error("this key comes twice in its object"));
                    }
                }
                Ok(object.into())
            }
        }
    }

    /// Roughly as it was written, on one line.
    pub fn text(&self) -> Cow<'_, str> {
        let Value::List { braces, items } = &self.value else {
            return self.field().map_or("", |field| field.text).into();
        };
        let item = |item: &Self| {
            let key = item.key.as_ref().map(|key| format!("{key}: ")).unwrap_or_default();
            match &item.value {
                Value::Text(text) => key + &serde_json::Value::from(&**text).to_string(),
                _ => key + &item.text(),
            }
        };
        let inside = items.iter().map(item).collect::<Vec<_>>().join(", ");
        if *braces { format!("{{{inside}}}") } else { format!("[{inside}]") }.into()
    }

    /// As JSON, with each number spelt as it was. A word that JSON does not have becomes a string.
    pub fn json_text(&self) -> String {
        match &self.value {
            Value::Word(word)
                if serde_json::from_str::<serde::de::IgnoredAny>(word).is_ok()
                    && word.is_ascii() =>
            {
                word.clone()
            }
            Value::Word(text) | Value::Text(text) => printable_json(text),
            Value::List { items, braces } => {
                let has_keys =
                    items.iter().all(|item| item.key.is_some()) && (*braces || !items.is_empty());
                let key = |item: &Self| {
                    item.key
                        .as_ref()
                        .filter(|_| has_keys)
                        .map(|key| printable_json(key) + ":")
                        .unwrap_or_default()
                };
                let inside = items
                    .iter()
                    .map(|item| key(item) + &item.json_text())
                    .collect::<Vec<_>>()
                    .join(",");
                if has_keys { format!("{{{inside}}}") } else { format!("[{inside}]") }
            }
        }
    }

    pub fn is_object(&self) -> bool {
        matches!(self.value, Value::List { braces: true, .. })
    }

    fn size(&self) -> usize {
        1 + self.items().unwrap_or_default().iter().map(Self::size).sum::<usize>()
    }
}

fn is_opener(c: char) -> bool {
    matches!(c, '[' | '{' | '(')
}

fn is_closer(c: char) -> bool {
    matches!(c, ']' | '}' | ')')
}

/// The byte offset of the first bracket that opens data, and not a remark such as `(hard)`.
pub(crate) fn find_start(line: Field<'_>) -> Option<usize> {
    let opens_data = |at: usize| {
        let inside =
            line.text[at..].trim_start_matches(|c| is_opener(c) || matches!(c, ' ' | '\t' | '|'));
        let first = Field { text: inside.split(is_closer).next().unwrap_or_default(), ..line };
        let words =
            first.split(|c| matches!(c, ' ' | '\t' | ',')).filter(|word| !word.text.is_empty());
        let is_smiley = line.text[..at].ends_with(':') && line.text[at..].starts_with('(');
        match inside.chars().next() {
            None | Some('#' | '%' | '/') => {
                !is_smiley && (inside.is_empty() || !line.text[at..].starts_with('('))
            }
            Some('"' | '\'') => true,
            // Three numbers in round brackets are a fact.
            Some(_) => {
                let fewest = if line.text[at..].starts_with('(')
                    && !line.text[at + 1..].starts_with(is_opener)
                {
                    4
                } else {
                    3
                };
                words.take(fewest).filter(|word| word.is_cell()).count() == fewest
            }
        }
    };
    let data =
        line.text.match_indices(is_opener).take(64).map(|(at, _)| at).find(|&at| opens_data(at))?;
    // In `vec![vec![1, 2` the data is inside a bracket that opened earlier.
    let mut open = Vec::new();
    for (at, c) in line.text[..data].char_indices() {
        if is_closer(c) {
            open.pop();
        } else if is_opener(c) && (c != '(' || line.text[..at].ends_with(char::is_alphanumeric)) {
            open.push(at);
        }
    }
    Some(open.first().copied().unwrap_or(data))
}

/// Takes lines until the first bracket is closed.
#[derive(Default)]
pub(crate) struct Parser {
    open: Vec<Node>,
    key: Option<String>,
    values: usize,
    in_comment: bool,
    /// A value that is ready: a part of a long list, or at last the outermost one.
    finished: Option<Node>,
}

impl Parser {
    /// Takes text off the start of `line` until a value is ready, or the line is used up. A long
    /// list is handed over in parts, each ending in an item that passes `is_puzzle`.
    pub fn feed(
        &mut self,
        line: &mut Field<'_>,
        is_puzzle: impl Fn(&Node, &[Node]) -> bool,
    ) -> Result<Option<Node>, ReadError> {
        while let Some(c) = line.text.chars().next() {
            let (text, place) = (line.text, line.place);
            let mut length = c.len_utf8();
            if self.in_comment || text.starts_with("/*") {
                let end = text.find("*/");
                self.in_comment = end.is_none();
                length = end.map_or(text.len(), |end| end + 2);
            } else if matches!(c, '#' | '%') || text.starts_with("//") {
                length = text.len();
            } else if is_opener(c) {
                if self.open.len() == MAX_DEPTH {
                    return Err(place.error(format!(
                        "brackets are nested deeper than the limit of {MAX_DEPTH}"
                    )));
                }
                let value = Value::List { braces: c == '{', items: Vec::new() };
                self.open.push(Node { key: self.key.take(), place, value });
            } else if is_closer(c) {
                self.key = None;
                if let Some(list) = self.open.pop() {
                    self.add(list, &is_puzzle)?;
                }
            } else if matches!(c, ':' | '=') {
                self.take_key();
            } else if !is_punctuation(c) {
                let value;
                (value, length) = scalar(text);
                let place = Place {
                    column: place.column + usize::from(matches!(value, Value::Text(_))),
                    ..place
                };
                let key = self.key.take();
                self.add(Node { key, place, value }, &is_puzzle)?;
            }
            *line = line.part(length, text.len());
            if self.finished.is_some() {
                break;
            }
        }
        Ok(self.finished.take())
    }

    pub fn is_closed(&self) -> bool {
        self.open.is_empty()
    }

    /// Whether a line starts the next record of a log or of JSON Lines, which shows that the open
    /// one was cut off.
    pub fn is_interrupted_by(&self, line: Field<'_>) -> bool {
        let is_object = Node::is_object;
        let (Some(outermost), Some(innermost)) = (self.open.first(), self.open.last()) else {
            return false;
        };
        if line.text.starts_with("{\"") {
            let is_list_of_objects = !is_object(innermost)
                && innermost.items().is_some_and(|items| items.iter().all(is_object));
            return self.key.is_none()
                && !is_list_of_objects
                && is_object(outermost)
                && outermost.key.is_none()
                && outermost.place.column == 1;
        }
        let is_name =
            |name: &str| !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_');
        !is_object(outermost)
            && line.text.split_once('=').is_some_and(|(name, rest)| {
                is_name(name.trim_end()) && rest.trim_start().starts_with('[')
            })
    }

    /// The value before a `:` or `=` was a name for the next one.
    fn take_key(&mut self) {
        if let Some(Node { value: Value::List { items, .. }, .. }) = self.open.last_mut()
            && let Some(name) = items.pop_if(|item| item.field().is_some() && item.key.is_none())
        {
            self.key = name.field().map(|field| field.text.to_owned());
        }
    }

    fn add(
        &mut self,
        node: Node,
        is_puzzle: impl Fn(&Node, &[Node]) -> bool,
    ) -> Result<(), ReadError> {
        self.values += 1;
        if self.values > MAX_VALUES {
            return Err(node
                .place
                .error(format!("one puzzle has more values than the limit of {MAX_VALUES}")));
        }
        let length = self.open.last().and_then(Node::items).map_or(0, <[Node]>::len);
        let is_row = node.items().is_some_and(|cells| cells.len() >= length);
        let ends_part = length >= LONGER_THAN_A_GRID
            && !is_row
            && node.key.is_none()
            && is_puzzle(&node, &self.open);
        let Some(Node { value: Value::List { items, .. }, .. }) = self.open.last_mut() else {
            self.finished = Some(node);
            return Ok(());
        };
        items.push(node);
        if ends_part {
            let (place, items) = (items[0].place, std::mem::take(items));
            let part = Node { key: None, place, value: Value::List { braces: false, items } };
            self.values = self.values.saturating_sub(part.size() - 1);
            self.finished = Some(part);
        }
        Ok(())
    }

    /// At the end of the input: the whole puzzles inside the open brackets, and the error.
    pub fn abandon(mut self) -> (Vec<Node>, Option<ReadError>) {
        let error = self.open.first().map(|list| {
            list.place.error("this bracket is never closed: expected the rest of the grid")
        });
        let outermost = self.open.drain(..).next();
        if let Some(Node { value: Value::List { braces: false, items }, .. }) = outermost {
            let is_nested = |item: &Node| {
                item.items()
                    .unwrap_or_default()
                    .iter()
                    .any(|inner| inner.key.is_some() || inner.items().is_some())
            };
            return (items.into_iter().filter(is_nested).collect(), error);
        }
        (Vec::new(), error)
    }
}

fn is_punctuation(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '|')
}

/// The word or string at the start of `text`, and its length there.
fn scalar(text: &str) -> (Value, usize) {
    let Some(quote) = text.chars().next().filter(|c| matches!(c, '"' | '\'')) else {
        let ends_word = |c| {
            is_punctuation(c)
                || is_opener(c)
                || is_closer(c)
                || matches!(c, ':' | '=' | '"' | '#' | '%')
        };
        let end = text.find(ends_word).unwrap_or(text.len());
        return (Value::Word(text[..end].to_owned()), end);
    };
    let mut escaped = false;
    let close = text[1..].find(|c| {
        let closes = c == quote && !escaped;
        escaped = c == '\\' && !escaped;
        closes
    });
    let (inside, length) = close.map_or((&text[1..], text.len()), |at| (&text[1..=at], at + 2));
    let unescaped =
        inside.contains('\\').then(|| serde_json::from_str(&format!("\"{inside}\"")).ok());
    (Value::Text(unescaped.flatten().unwrap_or_else(|| inside.to_owned())), length)
}
