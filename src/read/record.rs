//! One record, which is a row of a data set or a JSON object, and its one result.

use std::borrow::Cow;

use itertools::Itertools;

use super::schema::Schema;
use crate::formats::brackets::Node;
use crate::formats::grid::cells;
use crate::formats::grid::flat::Plain;
use crate::formats::json::{Parts, lists};
use crate::formats::line::record::{check_zeros, is_digits, is_packed_grid, read_whole};
use crate::formats::statement::Statement;
use crate::formats::{Columns, Entry, Field, FieldRole, Override, Place, ReadOptions, ReadResult};
use crate::formats::{editors, split_path};
use crate::puzzle::{Shape, join_words, quote};

/// Reads a text as any input is read.
type ReadText = fn(Field<'_>, &ReadOptions) -> Vec<ReadResult>;

/// The values of a record, in the order of its schema's names.
pub(super) struct Record<'a> {
    pub values: &'a [Node<'a>],
    /// A row's values are plain text, and an object's are JSON.
    pub is_object: bool,
    pub start: Place,
}

impl Record<'_> {
    fn text(&self, k: usize) -> Cow<'_, str> {
        let value = self.values.get(k);
        value.map_or("".into(), |it| if self.is_object { it.text() } else { it.source.text.into() })
    }

    /// Calls `read` with a value's text and place.
    fn with<T>(&self, k: usize, read: impl FnOnce(Field<'_>) -> T) -> T {
        let place = |it: &Node<'_>| if self.is_object { it.field() } else { it.source }.place;
        read(Field { text: &self.text(k), place: self.values.get(k).map_or(self.start, place) })
    }
}

/// Reads the records of one input.
pub(super) struct Records {
    pub options: ReadOptions,
    /// That of the last record, which the next one usually shares.
    pub schema: Schema,
    read_text: ReadText,
}

/// The one result of a text that must hold one puzzle.
pub(super) fn only(mut results: Vec<ReadResult>, text: Field<'_>) -> ReadResult {
    let fault = match results.len() {
        1 => return results.remove(0),
        0 if text.is_empty() => text.place.error("the puzzle's field is empty: expected its cells"),
        0 => text.error("is no puzzle: expected a grid"),
        count => text.error(format!("has {count} puzzles: expected one")),
    };
    Err(results.into_iter().find_map(Result::err).unwrap_or(fault))
}

impl Records {
    pub fn new(options: &ReadOptions, read_text: ReadText) -> Self {
        Self { options: options.clone(), schema: Schema::default(), read_text }
    }

    /// The one puzzle in a field's text. The usual forms take a short way.
    pub fn field(&self, text: Field<'_>, options: &ReadOptions) -> ReadResult {
        let plain = Plain::new(text.text.as_bytes()).or_else(|| lists::plain_9x9(text.text));
        if let Some(plain) = plain.filter(|_| options.allows_plain_9x9()) {
            return Ok(plain.entry(text.place.line));
        }
        // `'0…` or `="0…"` keeps a spreadsheet from dropping zeros.
        let (bare, list) = (text.trim_by(|c| " '=\"".contains(c)), Node::new(text));
        let is_packed = is_digits(bare.text) && is_packed_grid(bare.text);
        if is_packed && text.text.len() != Shape::CLASSIC.cell_count() {
            return read_whole(bare, options);
        }
        let is_list = text.text.starts_with("[[") && list.is_closed();
        let grid = is_list.then(|| lists::grid(&list, &list.items(), options)).flatten();
        grid.unwrap_or_else(|| only((self.read_text)(text, options), text))
    }

    /// The same for a value of JSON. The line breaks in a string are not the file's.
    pub fn value(&self, node: &Node<'_>, options: &ReadOptions) -> ReadResult {
        let (text, place) = (node.text(), node.field().place);
        let read = self.field(Field { text: &text, place }, options);
        let read = read.map(|entry| Entry { line: place.line, ..entry });
        read.map_err(|error| if matches!(text, Cow::Owned(_)) { error.at(place) } else { error })
    }

    /// Takes the names of these keys for those of the next record.
    pub fn expect(&mut self, members: &[Node<'_>]) {
        if !self.schema.names.iter().map(String::as_str).eq(members.iter().map(Node::name)) {
            let names = members.iter().map(|member| member.name().to_owned()).collect();
            self.schema = Schema::new(names, &self.options);
        }
    }

    pub fn object(&mut self, object: &Node<'_>, members: &[Node<'_>]) -> ReadResult {
        if let Some(lone) = members.iter().find(|member| member.key.is_none()) {
            return Err(lone.source.error("has no key: a quote or a colon may be missing"));
        } else if editors::is_editors(members) {
            return editors::read_object(object, members);
        }
        self.expect(members);
        self.read(&Record { values: members, is_object: true, start: object.source.place })
    }

    pub fn read(&self, record: &Record<'_>) -> ReadResult {
        let (schema, is_object) = (&self.schema, record.is_object);
        let is_text = |&&k: &&usize| !(is_object && record.values[k].is_list());
        let mut labels = schema.labels.iter().filter(is_text).map(|&k| (k, record.text(k)));
        let label = labels.find(|(_, text)| !text.trim().is_empty()).map(|(k, text)| {
            let words = || text.split_whitespace().join(" ");
            if is_object && schema.names[k] == "label" { text.to_string() } else { words() }
        });
        let mut puzzle = schema.puzzles.first().copied();
        let read = self.entry(record, &mut puzzle);
        let texts = |values: &[Node<'_>]| values.iter().map(|it| it.source.text.into()).collect();
        let columns = if is_object && schema.is_own {
            let own = record.values.iter().filter(|it| it.name() == "fields");
            let fields: Vec<_> = own.flat_map(Node::items).collect();
            let names = fields.iter().map(|it| it.name().to_owned()).collect();
            Columns { names, values: texts(&fields), is_object, puzzle: None }
        } else {
            Columns { names: schema.names.clone(), values: texts(record.values), is_object, puzzle }
        };
        let has_fields = !is_object || columns.values.len() > usize::from(columns.puzzle.is_some());
        let (columns, line) = (has_fields.then(|| columns.into()), record.start.line);
        match read {
            Ok(entry) => Ok(Entry { line, label: label.or(entry.label), columns, ..entry }),
            Err(error) => Err(error.labelled(label).in_row(columns)),
        }
    }

    /// Sets `puzzle` to the field that it is in.
    fn entry(&self, record: &Record<'_>, puzzle: &mut Option<usize>) -> ReadResult {
        let schema = &self.schema;
        let parts = Parts::read(if record.is_object { record.values } else { &[] }, &self.options)?;
        let options = parts.as_ref().map_or(&self.options, |parts| &parts.options);
        let read = |k: usize, options: &ReadOptions| match record.is_object {
            true => self.value(&record.values[k], options),
            false => record.with(k, |text| self.field(text, options)),
        };
        let givens = match (&schema.puzzles[..], &options.puzzle_field) {
            // The rest of a path names a field of the record that is in this field.
            (&[k], Some(path)) => {
                let puzzle_field =
                    split_path(&schema.names, path).and_then(|it| it.1).map(str::to_owned);
                *puzzle = Some(k).filter(|_| puzzle_field.is_none());
                Some(read(k, &ReadOptions { puzzle_field, ..options.clone() }))
            }
            ([], _) if parts.as_ref().is_some_and(Parts::have_cells) => None,
            _ => Some(self.choose(|k| read(k, options), record.start, puzzle)),
        };
        if let (Some(Err(_)), Some(k), Some(solution)) = (&givens, *puzzle, schema.solution) {
            record.with(k, |text| check_zeros(text, &record.text(solution)))?;
        }
        let mut entry = Parts::join(parts.as_ref(), givens.transpose()?)?;
        let cell_count = entry.puzzle.shape().cell_count();
        if let Some(k) = schema.solution.filter(|&k| record.text(k).len() >= cell_count) {
            let is_own = parts.is_some() && schema.is_own;
            cells::state_solution(&mut entry, |like| read(k, if is_own { options } else { like }));
        }
        // Beside a whole definition, `rules` is this program's own description of it.
        let is_defined = parts.is_some_and(|parts| parts.have_rules());
        let is_part = |k: usize| Parts::KEYS.contains(&&*schema.names[k]);
        let keys = schema
            .keys
            .iter()
            .filter(|(k, key)| !(is_defined && (key.holds_rules() || is_part(*k))));
        let statements = keys.flat_map(|(k, key)| record.with(*k, |text| key.statements(text)));
        Statement::apply_all(&Vec::from_iter(statements), entry)
    }

    /// The one puzzle in the fields that could hold it. A full grid there may be the answer key.
    fn choose(
        &self,
        read: impl Fn(usize) -> ReadResult,
        at: Place,
        puzzle: &mut Option<usize>,
    ) -> ReadResult {
        let Schema { names, puzzles, .. } = &self.schema;
        let mut all = puzzles.iter().map(|&k| (k, read(k))).collect_vec();
        let rank = |(k, read): &(usize, ReadResult)| match read {
            Ok(entry) if !entry.puzzle.givens().is_full() => Some(0),
            Err(_) => Some(1),
            Ok(_) => (FieldRole::of(&names[*k]) != FieldRole::LikePuzzle).then_some(2),
        };
        let best = all.iter().zip(0..).filter_map(|(field, at)| Some((rank(field)?, at))).min();
        let sound = || all.iter().filter(|(_, read)| read.is_ok()).map(|&(k, _)| &names[k]);
        let list =
            |names: Vec<&String>| join_words(names.iter().take(12).map(|it| quote(it)).collect());
        let others = || list(names.iter().collect());
        let cause = match (best, &self.options.puzzle_field) {
            _ if sound().count() > 1 => {
                format!("{} could each be the puzzle", list(sound().collect()))
            }
            (Some((_, best)), _) => {
                *puzzle = Some(all[best].0);
                return all.swap_remove(best).1;
            }
            _ if names.is_empty() => return Err(at.error("this record is empty")),
            (_, Some(path)) => {
                return Err(at.error(format!(
                    "it has no field {}, only {}",
                    quote(path),
                    others()
                )));
            }
            _ => format!("it has no field such as `puzzle` or `grid`, only {}", others()),
        };
        Err(at.error(cause).unless(Override::PuzzleField))
    }
}
