//! A record's own columns or keys, kept as they stood, to be written out again beside its result.

use std::borrow::Cow;
use std::sync::Arc;

use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Columns {
    pub names: Arc<[String]>,
    pub values: Vec<String>,
    pub source: Source,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    /// A whole row of a data set, with its puzzle in this column.
    Row { puzzle: usize },
    /// The keys of an object, other than its puzzle's. Each value is JSON.
    Object,
}

impl Columns {
    /// Each name with its value as it is kept. A row may be longer or shorter than its header.
    fn stored(&self) -> impl Iterator<Item = (Cow<'_, str>, &str)> {
        (0..self.names.len().max(self.values.len())).map(|k| {
            let name =
                self.names.get(k).map_or_else(|| format!("column_{}", k + 1).into(), Cow::from);
            (name, self.values.get(k).map_or("", String::as_str))
        })
    }

    /// Each name with its value as text.
    pub fn all(&self) -> impl Iterator<Item = (Cow<'_, str>, Cow<'_, str>)> {
        self.stored().map(|(name, value)| match self.source {
            Source::Object if value == "null" => (name, "".into()),
            Source::Object if value.starts_with('"') => {
                (name, serde_json::from_str::<String>(value).unwrap_or_default().into())
            }
            _ => (name, value.into()),
        })
    }

    fn is_field(&self, column: usize) -> bool {
        self.source != Source::Row { puzzle: column }
    }

    /// The same without the puzzle.
    pub fn fields(&self) -> impl Iterator<Item = (Cow<'_, str>, Cow<'_, str>)> {
        self.all().enumerate().filter(|&(k, _)| self.is_field(k)).map(|(_, field)| field)
    }

    /// The field that names the puzzle, or the only field if there is just one.
    pub fn label<'a>(fields: impl Iterator<Item = (&'a str, &'a str)> + Clone) -> Option<String> {
        let filled = fields.filter(|(_, value)| !value.trim().is_empty());
        let named = |name: &str| filled.clone().find(|(own, _)| own.eq_ignore_ascii_case(name));
        let is_id = |name: &str| name.is_empty() || name.to_ascii_lowercase().ends_with("_id");
        let (_, label) = ["label", "title", "name", "id"]
            .into_iter()
            .find_map(named)
            .or_else(|| filled.clone().find(|(name, _)| is_id(name)))
            .or_else(|| filled.clone().next().filter(|_| filled.clone().count() == 1))?;
        Some(label.split_whitespace().collect::<Vec<_>>().join(" "))
    }
}

/// An object with its fields. A name that comes twice gets its column's number after it.
impl Serialize for Columns {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        #[serde(untagged)]
        enum Value<'a> {
            Text(&'a str),
            Json(&'a RawValue),
        }
        let fields = self.stored().enumerate().filter(|&(k, _)| self.is_field(k)).map(
            |(k, (name, value))| {
                let is_repeat = self.names.iter().take(k).any(|earlier| *earlier == name);
                let json = (self.source == Source::Object)
                    .then(|| serde_json::from_str(value).ok())
                    .flatten();
                (
                    if is_repeat { format!("{name}_{}", k + 1).into() } else { name },
                    json.map_or(Value::Text(value), Value::Json),
                )
            },
        );
        serializer.collect_map(fields)
    }
}
