//! A value of JSON or of source code, as its text with its place. Its parts are found on demand.

use std::borrow::Cow;

use serde::de::{Deserializer, IgnoredAny, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::tokens::{OPENERS, Tokens, end_of_value, nesting};
use crate::formats::escape::printable_json;
use crate::formats::field::Field;

#[derive(Clone, Debug)]
pub(crate) struct Node<'a> {
    /// The name before a `:` or `=`.
    pub key: Option<Cow<'a, str>>,
    pub source: Field<'a>,
}

/// Takes an object's keys in order, with any that come twice.
struct Members<'a>(Field<'a>);

impl<'a> Visitor<'a> for Members<'a> {
    type Value = Vec<Node<'a>>;

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'a>>(mut self, mut map: M) -> Result<Self::Value, M::Error> {
        let mut members = Vec::new();
        while let Some((key, value)) = map.next_entry::<&RawValue, &RawValue>()? {
            self.0 = self.0.after_lines(self.0.range_of(value.get()).start);
            let key = Some(Node::new(Field::alone(key.get())).text());
            members.push(Node { key, source: Field { text: value.get(), ..self.0 } });
        }
        Ok(members)
    }
}

impl<'a> Node<'a> {
    pub fn new(source: Field<'a>) -> Self {
        Self { key: None, source }
    }

    pub fn name(&self) -> &str {
        self.key.as_deref().unwrap_or_default()
    }

    /// Whether it is in brackets of any kind.
    pub fn is_list(&self) -> bool {
        self.source.text.starts_with(OPENERS)
    }

    /// Whether it is one whole value, with nothing after it.
    pub fn is_closed(&self) -> bool {
        let text = self.source.text;
        end_of_value(self.source) == Some(text.len())
            && text.starts_with('{') == text.ends_with('}')
    }

    pub fn is_string(&self) -> bool {
        self.source.text.starts_with(['"', '\''])
    }

    /// A string without its quotes, or any other value as it stands.
    pub fn field(&self) -> Field<'a> {
        let Some(quote) = self.source.text.get(..1).filter(|_| self.is_string()) else {
            return self.source;
        };
        let rest = self.source.after(1);
        Field { text: rest.text.strip_suffix(quote).unwrap_or(rest.text), ..rest }
    }

    /// The same with any escapes undone. A null is empty.
    pub fn text(&self) -> Cow<'a, str> {
        let text = if self.source.text == "null" { "" } else { self.field().text };
        let unescaped = (self.is_string() && text.contains('\\'))
            .then(|| serde_json::from_str(&format!("\"{text}\"")).ok().map(Cow::Owned));
        unescaped.flatten().unwrap_or(text.into())
    }

    /// The members of a JSON object that is all of the text.
    pub fn members(&self) -> serde_json::Result<Vec<Self>> {
        let mut parser = serde_json::Deserializer::from_str(self.source.text);
        let members = parser.deserialize_map(Members(self.source))?;
        parser.end().map(|()| members)
    }

    /// What stands in its brackets.
    pub fn items(&self) -> Vec<Self> {
        let (mut items, mut key, mut depth) = (Vec::<Self>::new(), None, 0);
        for token in Tokens(self.source).filter(|_| self.is_list()) {
            let before = depth;
            depth += nesting(token);
            match (before, depth) {
                (1, 1) if matches!(token.text, ":" | "=") => {
                    let name = items.pop_if(|item| !item.is_list() && item.key.is_none());
                    key = name.map(|name| name.text());
                }
                (1, 1..) => items.push(Self { key: key.take(), source: token }),
                (2, 1) => items.last_mut().into_iter().for_each(|list| {
                    let [start, end] = [list.source, token].map(|it| self.source.range_of(it.text));
                    list.source.text = &self.source.text[start.start..end.end];
                }),
                _ => {}
            }
        }
        items
    }

    /// The value under a key, in any case, or at a place in a list, from 0.
    pub fn get(&self, step: &str) -> Option<Self> {
        let is_it = |(k, item): &(usize, Self)| match &item.key {
            Some(key) => key.eq_ignore_ascii_case(step),
            None => step.parse() == Ok(*k),
        };
        self.items().into_iter().enumerate().find(is_it).map(|(_, item)| item)
    }

    /// On one line, with each number spelt as it was. A word that JSON lacks becomes a string.
    pub fn to_json(&self) -> String {
        /// Deeper lists stay as text.
        const DEEPEST: usize = 32;
        self.to_json_within(DEEPEST)
    }

    fn to_json_within(&self, depth: usize) -> String {
        let (text, items) = (self.source.text, self.items());
        if !self.is_list() || depth == 0 {
            let is_json = !self.is_list() && !self.is_string();
            let is_json = is_json && serde_json::from_str::<IgnoredAny>(text).is_ok();
            return if is_json { text.to_owned() } else { printable_json(&self.text()) };
        }
        let has_keys = text.starts_with('{') && items.iter().all(|item| item.key.is_some());
        let member = |item: &Self| match has_keys {
            true => format!("{}:{}", printable_json(item.name()), item.to_json_within(depth - 1)),
            false => item.to_json_within(depth - 1),
        };
        let inside = items.iter().map(member).collect::<Vec<_>>().join(",");
        if has_keys { format!("{{{inside}}}") } else { format!("[{inside}]") }
    }
}
