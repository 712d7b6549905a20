//! What the gate goes by, besides the puzzle. Every format writes it, so that a puzzle which is
//! read back passes the gate exactly if it did before.

use serde::{Serialize, Serializer};
use serde_json::{Map, Value};

use super::entry::{Entry, Unread};
use crate::puzzle::{Grid, Shape};

/// The name under which a link's metadata has what this program adds to it.
pub(crate) const OWN_METADATA: &str = "sudoku-sat";

/// It is `pub` only because a sealed trait names it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Unconfirmed<'a> {
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub unread: &'a [String],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub inferred: &'a [String],
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unread_title: Option<&'a str>,
    /// Only beside one of the others, which it can confirm.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "on_one_line")]
    pub(crate) stored_solution: Option<&'a Grid>,
}

fn on_one_line<S: Serializer>(grid: &Option<&Grid>, serializer: S) -> Result<S::Ok, S::Error> {
    grid.map(Grid::to_string).serialize(serializer)
}

/// One of its fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GateField {
    Unread,
    Inferred,
    UnreadTitle,
    StoredSolution,
}

impl GateField {
    const ALL: [Self; 4] = [Self::Unread, Self::Inferred, Self::UnreadTitle, Self::StoredSolution];

    /// In puzzle text and in the settings comment.
    pub fn name(self) -> &'static str {
        ["unread", "inferred", "unread-title", "stored-solution"][self as usize]
    }

    /// JSON has `_` for `-`.
    pub fn named(name: &str) -> Option<Self> {
        let letters = || name.chars().map(|c| if c == '_' { '-' } else { c });
        Self::ALL.into_iter().find(|field| field.name().chars().eq(letters()))
    }

    /// Gives an entry back what a link has kept of it.
    pub fn restore_all(members: &Map<String, Value>, entry: &mut Entry) {
        for (name, value) in members {
            let texts = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
            for text in texts.iter().filter_map(Value::as_str) {
                Self::named(name).unwrap_or(Self::Unread).restore(text, entry);
            }
        }
    }

    /// Gives an entry back what was written of it.
    pub fn restore(self, text: &str, entry: &mut Entry) {
        match self {
            Self::Unread => entry.leave_unread(Unread::Words, text),
            Self::Inferred => entry.inferred.push(text.to_owned()),
            Self::UnreadTitle => entry.unread_title = Some(text.to_owned()),
            Self::StoredSolution => match grid_on_one_line(text, entry.puzzle.shape()) {
                None => entry.leave_unread(Unread::Words, &format!("{} {text}", self.name())),
                grid => entry.stated_solution = grid,
            },
        }
    }
}

fn grid_on_one_line(text: &str, shape: Shape) -> Option<Grid> {
    let words = text.split(if shape.highest() > 9 { " " } else { "" });
    let digits: Vec<_> =
        words.filter(|word| !word.is_empty()).map(|word| shape.digit(word.parse().ok()?)).collect();
    (digits.len() == shape.cell_count()).then(|| Grid::from_digits(shape, digits.into_iter()))
}

impl<'a> Unconfirmed<'a> {
    pub fn of(entry: &'a Entry) -> Self {
        let doubts = Self {
            unread: &entry.unread,
            inferred: &entry.inferred,
            unread_title: entry.unread_title.as_deref(),
            stored_solution: None,
        };
        let stored_solution = entry.stated_solution.as_ref().filter(|_| !doubts.is_empty());
        Self { stored_solution, ..doubts }
    }

    /// Whether the entry was read whole.
    pub fn is_empty(self) -> bool {
        self.unread.is_empty() && self.inferred.is_empty() && self.unread_title.is_none()
    }

    /// Each piece, with the name that it is written under.
    pub(crate) fn pieces(self) -> impl Iterator<Item = (&'static str, String)> {
        let texts = [
            self.unread.to_vec(),
            self.inferred.to_vec(),
            Vec::from_iter(self.unread_title.map(str::to_owned)),
            Vec::from_iter(self.stored_solution.map(Grid::to_string)),
        ];
        let fields = GateField::ALL.into_iter().zip(texts);
        fields.flat_map(|(field, texts)| texts.into_iter().map(move |text| (field.name(), text)))
    }
}
